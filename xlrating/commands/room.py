"""Make room, and the same for each command that edits a workbook."""

from dataclasses import replace

from xlrating.commands.dialog import Asking, Question, Reply, Request
from xlrating.commands.sources import workbook_of
from xlrating.tables.cells.values import quoted
from xlrating.wording import counted
from xlrating.workbook.capacity import Capacity
from xlrating.workbook.fitting import erased_by
from xlrating.workbook.templates import WALL_CHART, event_tables, template_of
from xlrating.xlsx.workbook import Edit, Workbook, Write, written


def run(request: Request) -> Reply | Question:
    workbook = workbook_of(request)
    edits = make_room(workbook, Capacity())
    if not edits:
        event_tables(workbook)  # Says what kind of workbook is needed.
    reply = Reply("The sheets and their printed pages now fit.", edits)
    return _unless_it_erases(request, workbook, reply)


def fitted(request: Request, workbook: Workbook, reply: Reply) -> Reply | Question:
    """The reply, with the edits that fit the sheets to the workbook as its writes will leave it."""
    after = written(workbook, [edit for edit in reply.edits if isinstance(edit, Write)])
    edits = [*reply.edits, *make_room(after)]
    return _unless_it_erases(request, workbook, replace(reply, edits=edits))


def make_room(workbook: Workbook, capacity: Capacity | None = None) -> list[Edit]:
    # The wall chart's sheet may have been copied into a workbook of the director's own.
    template = template_of(workbook) or WALL_CHART
    return template.fit(workbook, capacity)


def _unless_it_erases(request: Request, workbook: Workbook, reply: Reply) -> Reply | Question:
    erased = {} if request.options.get("erase") else erased_by(workbook, reply.edits)
    if not erased:
        return reply
    lines = [
        f"This would erase {counted(len(erased), 'cell')} typed on a sheet that fills itself in.",
        *(f"{location}: {quoted(cell)}" for location, cell in erased.items()),
        "Nothing counts there: results go on Games, and notes on Entries. Erase and go on?",
    ]
    return Question("erase", Asking.YES_OR_NO, "\n".join(lines))
