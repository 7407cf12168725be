"""Show the new ratings of any file, and write its event as a workbook if asked (Open results)."""

from collections.abc import Sequence
from dataclasses import replace

from xlrating.commands.dialog import Reply, Request
from xlrating.commands.overruling import is_overruled, overrule
from xlrating.commands.printing import tables_reply
from xlrating.errors import InputError
from xlrating.event.section import Event
from xlrating.rating.event import RatedTable, rate_event
from xlrating.reading import read_opened
from xlrating.reading.containers import OpenedFile, open_file
from xlrating.tables.input_tables import is_event_workbook
from xlrating.tables.writing import rows_for
from xlrating.workbook.status import is_mistake


def run(request: Request) -> Reply:
    source, output, style = (request.options[name] for name in ("file", "output", "format"))
    file = open_file(source)
    found = read_opened(file)
    if isinstance(found, Event):
        overrule(found, request)
    elif is_overruled(request):
        raise InputError(
            f"{source} is not one event, so --date, --rules and --kind do not apply. "
            "Change its settings in the workbook."
        )
    reply = Reply("")
    # A menu shows no table: the ratings, or what stops them, are in the workbook.
    if style is not None:
        tables = rate_event(found) if isinstance(found, Event) else found
        reply = tables_reply(tables, style, "ratings (estimates)")
        if isinstance(found, Event):
            mistakes = map(str, filter(is_mistake, found.all_problems()))
            reply = replace(reply, cautions=[*reply.cautions, *mistakes])
    if output is None:
        return reply
    content, notes = _workbook(file, found, request)
    reply = replace(reply, files={output: content}, open=output)
    if style is None:
        return replace(reply, message=f"Wrote {output}", cautions=notes)
    return replace(reply, cautions=[f"Wrote {output}", *notes, *reply.cautions])


def _workbook(
    file: OpenedFile, found: Event | list[RatedTable], request: Request
) -> tuple[bytes, Sequence[str]]:
    """The new workbook, and any notes on it. One of our own is copied whole."""
    # Imported here, because loading the builders takes longer than rating does.
    from xlrating.commands.workbook_files import check_new_workbook, faults_of
    from xlrating.workbook.capacity import Capacity
    from xlrating.workbook.catalog import build
    from xlrating.workbook.copying import is_ours, whole_copy

    check_new_workbook(request.options["output"], request, file.path)
    if file.workbook and is_event_workbook(file.workbook) and is_overruled(request):
        raise InputError(
            "-o copies an event workbook whole, so --date, --rules and --kind do not apply. "
            "Change its settings on Event."
        )
    if file.workbook and is_ours(file.workbook) and not is_overruled(request):
        with faults_of(file.path):
            return whole_copy(file.content, file.workbook, None, Capacity())
    assert isinstance(found, Event)
    return build("swiss", rows_for(found)), ()
