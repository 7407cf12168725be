"""Make room: fit the output sheets and their printed pages to the event."""

from collections.abc import Sequence

from xlrating.commands.dialog import Reply, Request
from xlrating.commands.sources import require_event_workbook, workbook_of
from xlrating.tables.event import read_event
from xlrating.tables.input_tables import input_tables, is_club, is_event_workbook
from xlrating.workbook.contents.club import club_room
from xlrating.workbook.contents.wall_chart import wall_chart_room
from xlrating.workbook.room import make_room
from xlrating.xlsx.workbook import Edit, Workbook, Write, written


def run(request: Request) -> Reply:
    workbook = workbook_of(request)
    if is_club(workbook):
        return Reply("The sheets now fit the season.", club_room(workbook))
    if not is_event_workbook(workbook) and (edits := list(wall_chart_room(workbook))):
        return Reply("Each wall chart now prints the rows in use.", edits)
    require_event_workbook(workbook)
    return Reply("The sheets now fit the event.", with_room(workbook, []))


def with_room(workbook: Workbook, writes: Sequence[Write]) -> list[Edit]:
    """The writes, and then the edits that fit the sheets to the event as it will be after them."""
    after = written(workbook, writes)
    if is_club(after):
        return [*writes, *club_room(after)]
    return [*writes, *make_room(after, read_event(input_tables(after)))]
