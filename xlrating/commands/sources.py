"""What a command works on: the open workbook, or a file on its way from and to the disk."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from xlrating.commands.dialog import Request
from xlrating.errors import FileError, InputError
from xlrating.event.section import Event
from xlrating.rating.event import RatedTable
from xlrating.reading import content_in, read_file, read_workbook_file
from xlrating.reading.containers import read_bytes
from xlrating.saving import check_targets, refuse_own_source
from xlrating.tables.cells.values import Read
from xlrating.workbook.format_1.old_tables import UPGRADE_FIRST, workings_sheets
from xlrating.xlsx.sheets import read_workbook
from xlrating.xlsx.workbook import Workbook


def workbook_of(request: Request) -> Workbook:
    """The open workbook, or the file's."""
    return request.workbook or read_workbook_file(request.options["file"])


def content_of(request: Request) -> Event | list[RatedTable]:
    """What the open workbook or the file holds, in whatever layout."""
    return content_in(request.workbook) if request.workbook else read_file(request.options["file"])


def event_of(request: Request) -> Event:
    """The event in the open workbook or the file. A club's season is refused."""
    event = content_of(request)
    if not isinstance(event, Event):
        raise InputError("This is a club's season or the calculator. Use an event's workbook.")
    return event


def read_option(request: Request, name: str, read: Callable[[str], Read]) -> Read | None:
    """An option's text as a value. A refusal names the option."""
    text = request.options.get(name)
    try:
        return None if text is None else read(text)
    except InputError as error:
        raise InputError(f"--{name.replace('_', '-')}: {error}") from None


def check_new_workbook(path: Path, request: Request, *sources: Path | None) -> None:
    """Refuse a name that a new workbook cannot be saved under, before the work of building it."""
    check_targets([path], overwrite=bool(request.options["force"]))
    for source in filter(None, sources):
        refuse_own_source(path, source)
    if path.suffix.lower() != ".xlsx":
        raise FileError(f"{path} would be a workbook. End its name with .xlsx.")


@contextmanager
def opened_workbook(path: Path) -> Iterator[bytes]:
    """The file's content. A fault found in it is reported under the file's name."""
    content = read_bytes(path)
    with faults_of(path):
        yield content


@contextmanager
def faults_of(path: Path) -> Iterator[None]:
    """Report a fault that is found in a file's content under the file's name."""
    try:
        yield
    except FileError as error:
        raise FileError(f"{path}: {error}") from error


def check_suffix(source: Path, copy: Path) -> None:
    """A copy is of the same kind as its source, and Excel will not open it under another ending."""
    kind = source.suffix.lower()
    if kind in (".xlsx", ".xlsm") and copy.suffix.lower() != kind:
        raise FileError(f"{copy} would be a copy of {source.name}. End its name with {kind} too.")


def refuse_format_1(content: bytes) -> None:
    """Its formulas call functions that no longer exist, so it can be read but not calculated."""
    if workings_sheets(read_workbook(content).names):
        raise FileError(UPGRADE_FIRST)
