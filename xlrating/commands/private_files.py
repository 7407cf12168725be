"""What the menu keeps in a folder that no other user can open: dated copies, pages' paths, logs."""

import json
import os
import platform
import time
import traceback
from collections.abc import Iterable
from datetime import datetime
from hashlib import sha256
from pathlib import Path

from xlrating import __version__
from xlrating.commands.dialog import Document
from xlrating.errors import FileError

COPIES_KEPT = 5
"""Of each workbook."""
DAYS_KEPT = 60
"""A copy may hold children's birth dates, so it does not stay for good."""
_COPIES = "????-??-?? *"


def private_folder() -> Path:
    """Make the folder if it is not there. On Windows, all of LOCALAPPDATA is private."""
    home = os.environ.get("XDG_DATA_HOME") or os.environ.get("LOCALAPPDATA")
    folder = Path(home or Path.home() / ".local/share", "xlrating")
    folder.mkdir(parents=True, exist_ok=True)
    if os.name == "posix":
        folder.chmod(0o700)
    return folder


def save_dated_copy(document: Document, suffix: str) -> None:
    """Save the workbook as it is on the screen, and only then delete the copies that are old."""
    path = document.path or Path("Untitled.xlsx")
    folder, suffix = _folder_of(path), suffix or path.suffix
    folder.mkdir(parents=True, exist_ok=True)
    # A crash in the middle must not leave half a file as the newest copy.
    draft = folder / f"draft{suffix}"
    document.save_copy(draft)
    draft.chmod(0o600)
    draft.replace(folder / f"{datetime.now():%Y-%m-%d %H.%M.%S} {path.stem}{suffix}")
    for old in _newest_first(folder.glob(_COPIES))[COPIES_KEPT:]:
        old.unlink()
    for file in folder.parent.glob("*/*"):
        if time.time() - file.stat().st_mtime > DAYS_KEPT * 24 * 3600:
            file.unlink()


def dated_copies() -> list[Path]:
    """The copies of every workbook, the newest first."""
    return _newest_first(private_folder().glob(f"workbooks/*/{_COPIES}"))


def remember_page(workbook: Path, page: Path) -> None:
    """Note where a workbook was posted. Kept in the workbook, this could be set by its sender."""
    note = _page_note(workbook)
    note.parent.mkdir(parents=True, exist_ok=True)
    note.write_text(json.dumps([str(page), _digest(page.read_bytes())]), encoding="ascii")


def forget_page(workbook: Path) -> None:
    _page_note(workbook).unlink(missing_ok=True)


def posted_page(workbook: Path) -> Path | None:
    """The page that this workbook was last posted to. Refused if it is no longer as we wrote it."""
    if not (note := _page_note(workbook)).exists():
        return None
    name, digest = json.loads(note.read_bytes())
    page = Path(name)
    if not page.is_file() or _digest(page.read_bytes()) != digest:
        forget_page(workbook)
        raise FileError(f"{page} has been moved or changed. Choose Print or post again.")
    return page


def write_log(name: str, lines: Iterable[str]) -> Path:
    """Write a file for a bug report, without the user's name, which paths give away."""
    system = f"Python {platform.python_version()}, {platform.platform()}"
    text = "\n".join([f"xlrating {__version__}, {system}", *lines, ""])
    home = Path.home()
    # In an error's text, each backslash may be doubled.
    for spelling in (repr(str(home))[1:-1], str(home), home.as_uri()):
        text = text.replace(spelling, "~")
    path = private_folder() / name
    path.write_text(text, encoding="utf-8")
    return path


def log_fault(error: Exception) -> str:
    """Log where our own code failed, and return what to tell the director."""
    message = f"This is a fault in xlrating: {error!r}\nPlease report it"
    try:
        return f"{message}, with the file {write_log('fault.log', stack_of(error))}."
    except OSError:
        return f"{message}."


def stack_of(error: BaseException) -> list[str]:
    """Where an error arose. Its text is left out, since that may name a player."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [f"  {Path(f.filename).name}, line {f.lineno}, in {f.name}" for f in frames]
    earlier = stack_of(error.__context__) if error.__context__ else []
    return [*earlier, type(error).__name__, *lines]


def _folder_of(workbook: Path) -> Path:
    return private_folder() / "workbooks" / _digest(os.fsencode(workbook))[:16]


def _page_note(workbook: Path) -> Path:
    return _folder_of(workbook) / "page.json"


def _newest_first(files: Iterable[Path]) -> list[Path]:
    """By the file's time, since the one in its name goes back an hour each fall."""
    return sorted(files, key=lambda file: file.stat().st_mtime_ns, reverse=True)


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()
