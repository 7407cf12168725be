"""A whole copy of one of our workbooks, in the present format and with more room."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from xlrating.errors import FileError, InputError
from xlrating.tables.cells.values import Cell
from xlrating.tables.event_details import SectionColumn
from xlrating.tables.input_tables import (
    Role,
    input_tables,
)
from xlrating.tables.table import InputTable, find_header, key_of
from xlrating.workbook.capacity import Capacity
from xlrating.workbook.catalog import build
from xlrating.workbook.contents.club import FOLLOWED_NAME
from xlrating.workbook.format_1.additions import with_additions
from xlrating.workbook.format_1.new_tables import NewRow
from xlrating.workbook.format_1.old_tables import is_format_1
from xlrating.workbook.format_1.reading import migrate
from xlrating.workbook.templates import EVENT, WALL_CHART, template_of
from xlrating.xlsx.editing import calculate
from xlrating.xlsx.package import workbook_link
from xlrating.xlsx.sheets import read_workbook, unpacked
from xlrating.xlsx.workbook import Workbook, Write, writes_of, written

_EVENTS = ("swiss", "quads", "round_robin")


class Copy(NamedTuple):
    content: bytes
    notes: Sequence[str] = ()
    """What the director should know of it."""


def is_ours(workbook: Workbook) -> bool:
    """Whether this is a workbook of ours that holds more than a wall chart does."""
    return template_of(workbook) not in (None, WALL_CHART) or is_format_1(workbook)


def whole_copy(
    content: bytes, workbook: Workbook, template: str | None, capacity: Capacity
) -> Copy:
    """Copy a file of ours, whose cells are `workbook`. If a template is named, it must fit."""
    has_macros = workbook_link(unpacked(content).parts, "vbaProject")
    if found := template_of(workbook):
        _check_kind(found.name, template)
        if has_macros:
            raise FileError("It has macros, which a copy would lose. Use Make room on it instead.")
        writes = _section_rows(input_tables(workbook).sections, capacity) if found is EVENT else []
        edits = [*writes, *found.fit(written(workbook, writes), capacity)]
        return Copy(calculate(content, edits).content)
    if not is_format_1(workbook):
        raise FileError(
            "This is not a workbook that xlrating made. For its results, use Open results "
            "(xlrating rate -o); for its players, New event from a list (--entries)."
        )
    upgraded = _upgraded(content, workbook, template, capacity)
    lost = ["Its macros were not copied."] if has_macros else []
    return Copy(upgraded.content, [*upgraded.notes, *lost])


def _check_kind(found: str, asked: str | None) -> None:
    if asked not in (None, found) and not (found in _EVENTS and asked in _EVENTS):
        raise InputError(f"The old workbook is not of the kind {asked}. Use xlrating new {found}.")


def _upgraded(content: bytes, workbook: Workbook, template: str | None, capacity: Capacity) -> Copy:
    migration = migrate(workbook)
    _check_kind(migration.template, template)
    listed = migration.rows[Role.SECTIONS]
    for name in _new_sections(capacity, (row.cells[SectionColumn.NAME.heading] for row in listed)):
        listed.append(NewRow({SectionColumn.NAME.heading: name}))
    new = build(migration.template, migration.tables(), capacity)
    if migration.followed:
        picked = read_workbook(new).names[FOLLOWED_NAME]
        names = [[str(row.cells["Name"] or "")] for row in migration.followed[: picked.height]]
        new = calculate(new, [Write(picked, names)]).content
    whole, notes = with_additions(new, content, migration.carried_cells())
    if migration.problems:
        notes.append("Each of these old cells is now a row of Games, to fix or delete:")
        notes += map(str, migration.problems)
    # The director's own formulas may have had no stored value.
    return Copy(new if whole == new else calculate(whole).content, notes)


def _section_rows(table: InputTable, capacity: Capacity) -> list[Write]:
    """A row at the table's end for each section that it lacks."""
    header = find_header(table, SectionColumn, SectionColumn.NAME)
    if header is None:
        return []
    listed = (header.cell(row, SectionColumn.NAME) for row in table.rows_below(header.row))
    rows = enumerate(_new_sections(capacity, listed), table.last_row + 1)
    column = header.columns[SectionColumn.NAME]
    return writes_of(table.sheet, {(row, column): name for row, name in rows})


def _new_sections(capacity: Capacity, listed: Iterable[Cell]) -> list[str]:
    keys = set(map(key_of, listed))
    return [name for name in capacity.sections if key_of(name) not in keys]
