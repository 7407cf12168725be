"""Show the new ratings of any file, and write its event as a workbook if asked (Open results)."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from xlrating.commands.dialog import Reply, Request
from xlrating.commands.printing import tables_reply
from xlrating.commands.sources import read_option
from xlrating.errors import InputError
from xlrating.event.kind import Kind, System
from xlrating.event.section import Event, Section
from xlrating.functions.arguments import read_rules
from xlrating.rating.event import RatedTable, rate_event
from xlrating.rating.rules import rules_on
from xlrating.reading import read_opened
from xlrating.reading.containers import OpenedFile, open_file
from xlrating.tables.cells.settings import names_a_system, read_kind
from xlrating.tables.cells.values import read_date
from xlrating.tables.writing import rows_for
from xlrating.workbook.status import is_mistake
from xlrating.workbook.templates import EVENT, template_of


def is_overruled(request: Request) -> bool:
    return any(request.options[name] is not None for name in ("date", "rules", "kind"))


def overrule(event: Event, request: Request) -> None:
    """Change the event, in place, as --date, --rules and --kind ask."""
    day = read_option(request, "date", lambda text: rules_on(read_date(text)).day)
    if rules := read_option(request, "rules", read_rules):
        event.rules_2001 = rules.approximate
        day = day if rules.approximate else rules.day
    if day:
        _end_on(event, day)
    if kind := read_option(request, "kind", read_kind):
        names_system = names_a_system(request.options["kind"])
        for section in event.sections:
            section.kind = _overruled(section.kind or Kind(), kind, names_system)


def _end_on(event: Event, day: date) -> None:
    parts: list[Event | Section] = [event, *event.sections]
    for part in parts:
        part.end_date = day
        part.start_date = part.start_date and min(part.start_date, day)


def _overruled(stated: Kind, given: Kind, names_system: bool) -> Kind:
    """`--kind match` adds to what the file says; only a system's name replaces the system."""
    if names_system:
        quick_side = stated.dual and given.system is System.QUICK
        stated = replace(stated, system=given.system, dual=given.dual or quick_side)
    online = stated.online or given.online
    return replace(
        stated,
        dual=stated.dual and not online,
        online=online,
        match=stated.match or given.match,
        half_k=stated.half_k or given.half_k,
        bonus_threshold=(
            stated.bonus_threshold if given.bonus_threshold is None else given.bonus_threshold
        ),
    )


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
            not_rated = [f"{one.name} is not rated." for one in found.sections if not one.rated]
            mistakes = map(str, filter(is_mistake, found.all_problems()))
            reply = replace(reply, cautions=[*reply.cautions, *not_rated, *mistakes])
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
    from xlrating.commands.sources import check_new_workbook, faults_of
    from xlrating.workbook.capacity import Capacity
    from xlrating.workbook.catalog import build
    from xlrating.workbook.copying import is_ours, whole_copy

    check_new_workbook(request.options["output"], request, file.path)
    if file.workbook and template_of(file.workbook) is EVENT and is_overruled(request):
        raise InputError(
            "-o copies an event workbook whole, so --date, --rules and --kind do not apply. "
            "Change its settings on Event."
        )
    if file.workbook and is_ours(file.workbook) and not is_overruled(request):
        with faults_of(file.path):
            return whole_copy(file.content, file.workbook, None, Capacity())
    assert isinstance(found, Event)
    return build("swiss", rows_for(found)), ()
