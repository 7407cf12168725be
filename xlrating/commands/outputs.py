"""Saving what a command made: its new files, and its edits to a workbook that is not open."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

from xlrating.commands.dialog import Reply, Request
from xlrating.errors import FileError
from xlrating.saving import save


def save_files(reply: Reply, request: Request, adapt_workbook: Callable[[bytes], bytes]) -> None:
    """Write all of the reply's files or none. A new workbook passes through `adapt_workbook`."""
    files = dict(reply.files)
    if reply.open in files and reply.open.suffix.lower() == ".xlsx":
        files[reply.open] = adapt_workbook(files[reply.open])
    with ExitStack() as undo:
        if reply.folder and not _make_folder(reply.folder):
            undo.callback(_remove_if_empty, reply.folder)
        save(files, overwrite=reply.overwrites or bool(request.options.get("force")))
        undo.pop_all()


def _make_folder(folder: Path) -> bool:
    """Returns whether it was there already."""
    try:
        existed = folder.exists()
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(f"Cannot make the folder {folder}: {error.strerror}.") from error
    return existed


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


def save_edits(reply: Reply, path: Path) -> None:
    """Make the reply's edits in a workbook's file, and store its formulas' new values."""
    # Imported here, since these take longer to load than a text takes to rate.
    from xlrating.commands.sources import opened_workbook
    from xlrating.xlsx.editing import calculate

    with opened_workbook(path) as content:
        content = calculate(content, reply.edits).content
    save({path: content}, overwrite=True)
