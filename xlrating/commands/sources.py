"""What a command works on: the workbook that is open, or else the file that is named."""

from collections.abc import Callable

from xlrating.commands.dialog import Request
from xlrating.errors import InputError
from xlrating.event.section import Event
from xlrating.rating.event import RatedTable
from xlrating.reading import content_in, read_file, read_workbook_file
from xlrating.tables.cells.values import Read
from xlrating.workbook.templates import event_tables
from xlrating.xlsx.workbook import Workbook


def workbook_of(request: Request) -> Workbook:
    """The open workbook, or the file's."""
    return request.workbook or read_workbook_file(request.options["file"])


def require_event_workbook(workbook: Workbook) -> None:
    """Refuse any but an event workbook, for a command that edits one."""
    event_tables(workbook)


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
