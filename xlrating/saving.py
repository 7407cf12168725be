"""Writing files so that a failure leaves what was there before."""

import errno
import os
import shutil
import stat
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from uuid import uuid4

from xlrating.errors import FileError

_LOCK_FILES = {"Excel": "~${}", "LibreOffice": ".~lock.{}#"}
"""What each program puts beside a file while it has it open."""
_FIXES = {
    errno.ENOENT: "Check that the folder exists.",
    errno.ENOTDIR: "Check that the folder exists.",
    errno.ENOSPC: "Make room on the disk, or choose another.",
    errno.EFBIG: "Make room on the disk, or choose another.",
    errno.ENAMETOOLONG: "Choose a shorter name.",
    errno.EACCES: "Close it if another program has it open, or choose another folder.",
}


def save(files: Mapping[Path, bytes], *, overwrite: bool = False) -> None:
    """Write all of the files or none of them."""
    check_targets(files, overwrite=overwrite)
    # The scratch files outlive the undo, which restores the old files from them.
    with ExitStack() as scratch, ExitStack() as undo:
        drafts = {}
        for path, content in files.items():
            with _explained(path):
                drafts[path] = _draft(path.resolve(), content, scratch)
        for path, draft in drafts.items():
            with _explained(path):
                _swap_in(draft, path.resolve(), scratch, undo)
        undo.pop_all()


def check_targets(paths: Iterable[Path], *, overwrite: bool) -> None:
    """Refuse any path that `save` would refuse. A slow command asks this before it begins."""
    for path in paths:
        with _explained(path), suppress(FileNotFoundError):
            mode = path.stat().st_mode
            if not stat.S_ISREG(mode):
                raise FileError(f"{path} is a folder or a device. Give the name of a file.")
            if not overwrite:
                raise FileError(f"{path} already exists. Choose another name, or add --force.")
            if not (mode & stat.S_IWUSR and os.access(path, os.W_OK)):
                raise FileError(f"{path} is read-only. Make it writable, or choose another name.")
            _refuse_if_open(path)


def refuse_own_source(target: Path, source: Path) -> None:
    """Refuse to write a new file over the one that it is made from, under any of its names."""
    with suppress(OSError):
        if target.samefile(source):
            raise FileError(
                f"{target} is the file that is being read, and all else in it would be lost. "
                "Choose another name."
            )


def _refuse_if_open(path: Path) -> None:
    """The program's next save would undo ours, and ours would miss what it has not saved."""
    for file in (path, path.resolve()):
        for program, pattern in _LOCK_FILES.items():
            lock = file.with_name(pattern.format(file.name))
            if os.path.lexists(lock):
                raise FileError(
                    f"{path} is open in {program}. Close it there and try again. If it is not "
                    f"open anywhere, delete the hidden file {lock.name} beside it."
                )


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        fix = _FIXES.get(error.errno or 0, "Choose another name or folder.")
        cause = error.strerror or error
        raise FileError(f"Cannot write {path}: {cause}. Nothing was changed. {fix}") from error


def _scratch_file(beside: Path, scratch: ExitStack) -> Path:
    """On Windows, a file from a temporary folder would stay readable by its owner alone."""
    file = beside.with_name(f".xlrating-{uuid4().hex[:12]}")
    file.touch(exist_ok=False)
    scratch.callback(file.unlink, missing_ok=True)
    if beside.exists():
        shutil.copymode(beside, file)
    return file


def _draft(path: Path, content: bytes, scratch: ExitStack) -> Path:
    draft = _scratch_file(path, scratch)
    with draft.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    return draft


def _swap_in(draft: Path, path: Path, scratch: ExitStack, undo: ExitStack) -> None:
    if path.exists():
        old = _scratch_file(path, scratch)
        shutil.copy2(path, old)
        draft.replace(path)
        undo.callback(old.replace, path)
    else:
        draft.replace(path)
        undo.callback(path.unlink)
