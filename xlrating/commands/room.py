"""Make room: fit the output sheets and their printed pages to what the workbook holds."""

from collections.abc import Sequence

from xlrating.commands.dialog import Reply, Request
from xlrating.commands.sources import workbook_of
from xlrating.workbook.capacity import Capacity
from xlrating.workbook.templates import WALL_CHART, event_tables, template_of
from xlrating.xlsx.workbook import Edit, Workbook, Write, written


def run(request: Request) -> Reply:
    workbook = workbook_of(request)
    edits = make_room(workbook)
    if not edits:
        event_tables(workbook)  # Says what kind of workbook is needed.
    return Reply("The sheets and their printed pages now fit.", edits)


def with_room(workbook: Workbook, writes: Sequence[Write]) -> list[Edit]:
    """The writes, and then the edits that fit the sheets to the workbook as it will then be."""
    return [*writes, *make_room(written(workbook, writes))]


def make_room(workbook: Workbook) -> list[Edit]:
    # The wall chart's sheet may have been copied into a workbook of the director's own.
    template = template_of(workbook) or WALL_CHART
    return template.fit(workbook, Capacity())
