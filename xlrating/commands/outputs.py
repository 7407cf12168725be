"""Saving what a command made: its new files, and its edits to a workbook that is not open."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

from xlrating.commands.dialog import Reply, Request
from xlrating.errors import FileError, InputError
from xlrating.saving import save
from xlrating.wording import first_few

_MOST_NAMED = 5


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


def save_edits(reply: Reply, path: Path, *, erase: bool = False) -> list[str]:
    """Make the reply's edits in a workbook's file, and store its formulas' new values.

    Returns what the director should know of it. Only with `erase` is a formula of theirs replaced.
    """
    # Imported here, since these take longer to load than a text takes to rate.
    from xlrating.commands.sources import opened_workbook
    from xlrating.xlsx.editing import Editor

    with opened_workbook(path) as content:
        editor = Editor(content)
        editor.apply(reply.edits)
        if (erased := editor.erased_formulas()) and not erase:
            cells = [f"{location}: {formula}" for location, formula in erased.items()]
            ending = "Nothing was changed. Move them, or add --erase."
            raise InputError("\n".join(["This would erase formulas of yours.", *cells, ending]))
        calculation = editor.calculate()
    save({path: calculation.content}, overwrite=True)
    if not calculation.left_alone:
        return []
    stale = first_few([str(problem.location) for problem in calculation.left_alone], _MOST_NAMED)
    return [f"These formulas keep their old values until a spreadsheet recalculates them: {stale}."]
