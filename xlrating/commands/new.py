"""New event: an empty workbook, one with a list's players, an example, or an upgraded copy."""

from collections.abc import Iterator
from pathlib import Path

from xlrating.commands.catalog import ASK
from xlrating.commands.dialog import Asking, Question, Reply, Request
from xlrating.commands.sources import check_new_workbook, opened_workbook
from xlrating.errors import InputError
from xlrating.event.section import Format
from xlrating.reading.entry_lists import entries_from
from xlrating.tables.cells.values import quoted, tried
from xlrating.tables.entry_columns import EntryColumn
from xlrating.tables.event_details import SectionColumn
from xlrating.tables.input_tables import Role
from xlrating.tables.writing import ByHeading
from xlrating.workbook.capacity import MOST_SECTIONS, Capacity
from xlrating.workbook.catalog import EXAMPLES, Tables, build
from xlrating.workbook.copying import whole_copy
from xlrating.xlsx.sheets import read_workbook

_LEAVE_OUT, _BRING = "Leave them out", "Bring them along"
_OUT = EntryColumn.OUT.heading
_FORMATS = {
    "swiss": {Format.SWISS},
    "quads": {Format.QUADS},
    "round_robin": {Format.ROUND_ROBIN, Format.DOUBLE_ROUND_ROBIN, Format.MATCH},
}
"""The templates that are paired, and the formats of the sections that each is for."""


def run(request: Request) -> Reply | Question:
    options = request.options
    template = options["template"]
    path = options["output"] or Path(f"{template}.xlsx")
    check_new_workbook(path, request, options["source"], options["entries"])
    names = _section_names(options["sections"] or [])
    capacity = Capacity(players=options["players"], rounds=options["rounds"], sections=names)
    if source := options["source"]:
        if options["example"] or options["entries"]:
            raise InputError("--from copies a whole workbook. Leave out --example and --entries.")
        with opened_workbook(source) as old:
            copy = whole_copy(old, read_workbook(old), template, capacity)
        return Reply(f"Wrote {path}", files={path: copy.content}, open=path, cautions=copy.notes)
    tables = EXAMPLES[template]() if options["example"] else {}
    notes: list[str] = []
    if options["entries"]:
        if options["example"] or template == "calculator":
            raise InputError("An example and the calculator take no players. Leave out --entries.")
        contacts = options["contacts"]
        found = entries_from(options["entries"], with_contacts=contacts in (True, _BRING))
        if found.contact_columns and contacts == ASK:
            return _about_contacts(found.contact_columns)
        notes = [*_who_is_out(found.players, is_paired=template in _FORMATS), *found.notes]
        if template in _FORMATS:
            tables = _settings_for(template, found.settings, capacity)
        else:
            found.players = [one | {_OUT: None} for one in found.players if one.get(_OUT) != 1]
        if any(entry for _, entry in tables.get(Role.EVENT, ())[1:]):
            notes.append("The earlier event's settings came along. Check its name and day.")
        tables = {**tables, Role.ENTRIES: found.rows}
    content = build(template, tables, capacity)
    return Reply(f"Wrote {path}", files={path: content}, open=path, cautions=notes)


def _who_is_out(players: list[ByHeading], *, is_paired: bool) -> Iterator[str]:
    """A workbook that is not paired has no column Out."""
    outs = [(str(one[EntryColumn.NAME.heading]), one.get(_OUT)) for one in players]
    if gone := ", ".join(name for name, out in outs if out == 1):
        fate = "have 1 under Out and are not paired" if is_paired else "are left out"
        yield f"Not coming, so they {fate}: {gone}."
    if asked := ", ".join(name for name, out in outs if isinstance(out, str)):
        fix = (
            "Under Out, clear the question or type 1." if is_paired else "Delete any who will not."
        )
        yield f"The list leaves in doubt whether these will play: {asked}. {fix}"


def _about_contacts(headings: list[str]) -> Question:
    text = (
        f"The list has contact details, under {', '.join(map(quoted, headings))}. They are never "
        "printed or posted, but anyone who is given the workbook could read them."
    )
    return Question("contacts", Asking.CHOICE, text, choices=(_LEAVE_OUT, _BRING))


def _settings_for(template: str, settings: Tables, capacity: Capacity) -> Tables:
    """An earlier event's sections are not taken if the director asks for another kind or size."""
    header, *rows = settings.get(Role.SECTIONS) or [[]]
    cells = (dict(zip(header, row, strict=True)).get(SectionColumn.FORMAT.heading) for row in rows)
    formats = {tried(SectionColumn.FORMAT.read, cell) for cell in cells}
    if formats & _FORMATS[template] and not (capacity.sections or capacity.rounds):
        return settings
    return {role: table for role, table in settings.items() if role is not Role.SECTIONS}


def _section_names(given: list[str]) -> list[str]:
    if len(given) == 1 and given[0].isdecimal():
        if not 1 <= float(given[0]) <= MOST_SECTIONS:
            raise InputError(f"--sections: a workbook takes from 1 to {MOST_SECTIONS} sections.")
        return [f"Section {number}" for number in range(1, int(given[0]) + 1)]
    return [name.strip() for names in given for name in names.split(",") if name.strip()]
