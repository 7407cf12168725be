"""The options that overrule what a file says of its event's date and kind."""

from dataclasses import replace
from datetime import date

from xlrating.commands.dialog import Request
from xlrating.commands.sources import read_option
from xlrating.event.kind import Kind, System
from xlrating.event.section import Event, Section
from xlrating.functions.arguments import read_rules
from xlrating.rating.rules import rules_on
from xlrating.tables.cells.dates import read_date
from xlrating.tables.cells.settings import names_a_system, read_kind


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
