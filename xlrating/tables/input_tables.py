"""The five tables that a director types into, and how they are found in a workbook."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum

from xlrating.errors import InputError
from xlrating.tables.cells.values import Rows
from xlrating.tables.table import InputTable
from xlrating.xlsx.workbook import Workbook

FORMAT_VERSION = 2


class Role(Enum):
    """What an input table holds. Each value is also the name that its sheet is given."""

    EVENT = "Event"
    SECTIONS = "Sections"
    ENTRIES = "Entries"
    GAMES = "Games"
    PRIZES = "Prizes"

    @property
    def defined_name(self) -> str:
        """The name for the table's rows, by which formulas and commands alike find it."""
        return f"xlrating_{FORMAT_VERSION}_{self.name.lower()}"


CLUB_SHEETS = {Role.EVENT: "Club", Role.ENTRIES: "Entries", Role.GAMES: "Games"}
"""The club workbook's tables, and the names of their sheets."""
CARD_NAME = f"xlrating_{FORMAT_VERSION}_card"
"""The calculator's two tables, one above the other."""
WALL_CHART_NAME = f"xlrating_{FORMAT_VERSION}_wall_chart"
"""Only identifies that template, whose sheet is read as any wall chart is."""


@dataclass(frozen=True, slots=True)
class InputTables:
    event: InputTable
    sections: InputTable
    entries: InputTable
    games: InputTable
    prizes: InputTable

    @classmethod
    def of(cls, tables: Mapping[Role, Rows]) -> "InputTables":
        """Rows that are in no workbook yet, each table as if at the top of its own sheet."""
        return cls(*(InputTable(role.value, tables[role]) for role in Role))

    def __iter__(self) -> Iterator[InputTable]:
        return iter((self.event, self.sections, self.entries, self.games, self.prizes))


def card_table(workbook: Workbook) -> InputTable:
    """The calculator's typed columns, without the steps beside them."""
    sheet, top, left, _, width = workbook.names[CARD_NAME]
    rows = workbook.sheets[sheet][top - 1 :]
    return InputTable(sheet, [row[: left - 1 + width] for row in rows], top)


def input_tables(workbook: Workbook) -> InputTables:
    """The tables of an event workbook, whatever their sheets are now called."""
    return InputTables(*(input_table(workbook, role) for role in Role))


def input_table(workbook: Workbook, role: Role) -> InputTable:
    """One table: all of its sheet from the row where its name begins."""
    area = workbook.names.get(role.defined_name)
    if area is None or area.sheet not in workbook.sheets:
        raise InputError(
            f"The workbook has lost its {role.value} sheet. Undo the deletion, or go back to an "
            "earlier copy."
        )
    rows: Rows = workbook.sheets[area.sheet][area.row - 1 :]
    return InputTable(area.sheet, rows, area.row)
