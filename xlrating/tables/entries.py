"""A list of entries: a wall chart's columns, less the rounds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from xlrating.errors import InputError, Problem, Stops, TableError
from xlrating.event.entry import Entry
from xlrating.event.result import BY_CODE, Outcome
from xlrating.limits import MAX_ROUNDS
from xlrating.tables.cells.values import Cell, cell_at, is_blank, quoted, read_text, text_of, tried
from xlrating.tables.charts.columns import Column
from xlrating.tables.charts.header import Header, first_header
from xlrating.tables.charts.player_cells import read_entries
from xlrating.tables.table import CellReader, InputTable

ENTRY_COLUMNS = (
    Column.NUMBER,
    Column.NAME,
    Column.ID,
    Column.RATING,
    Column.SECTION,
    Column.TEAM,
    Column.GRADE,
    Column.BYES,
    Column.OUT,
)
"""Those that every event workbook has, in their order."""

_OF_A_PLAYER = (Column.NAME, Column.LAST_NAME, Column.ID, Column.RATING)
_BYE_FILLER = re.compile(r"\b(rounds?|rds?|r(?=\d)|and|none|no)|[,;&/ ]", re.IGNORECASE)
_BYE = re.compile(r"(\d{1,3})([HUB]?)", re.IGNORECASE | re.ASCII)


@dataclass(frozen=True, slots=True)
class EntryTable:
    """The entries of a table. Each one's `row` is its row on the sheet."""

    table: InputTable
    header: Header
    entries: list[Entry]
    problems: list[Problem]

    def cell(self, entry: Entry, column: Column) -> Cell:
        return self.header.cell(self.table.rows[entry.row - 1], column)

    def section_name(self, entry: Entry) -> str:
        return tried(read_text, self.cell(entry, Column.SECTION)) or ""

    def problem(self, entry: Entry, column: Column, cause: str, stops: Stops) -> Problem:
        """A problem in one of the entry's cells."""
        position = self.header.columns.get(column)
        return self.table.problem(entry.row - 1, position, f"{entry}: {cause}", stops)

    def byes(self, entry: Entry, problems: list[Problem]) -> dict[int, Outcome]:
        """The byes that the entry asks for, by round. A cell that is refused joins `problems`."""
        if is_blank(self.cell(entry, Column.BYES)):
            return {}
        cells = CellReader(self.table)
        position, subject = self.header.columns[Column.BYES], f"{entry}, Byes"
        byes = cells.read(entry.row - 1, position, subject, read_byes, Stops.PAIRING | Stops.AWARDS)
        problems += cells.problems
        return byes or {}


def read_entry_table(table: InputTable, *needed: Column) -> EntryTable:
    """Raises a `TableError` only where the headings Name, Rating or any `needed` are missing."""
    table = table.from_top()
    header = first_header(table.rows) or Header(0)
    present = {Column.NAME if column is Column.LAST_NAME else column for column in header.columns}
    missing = [column for column in (*needed, Column.NAME, Column.RATING) if column not in present]
    if missing:
        text = f"No column is headed {missing[0].heading}. Put that heading back, or add it."
        raise TableError([table.problem(header.row, None, text)])
    telling = [header.columns[column] for column in _OF_A_PLAYER if column in header.columns]
    indexes = [
        index
        for index, row in enumerate(table.rows[header.row + 1 :], header.row + 1)
        if any(row) and not all(is_blank(cell_at(row, position)) for position in telling)
    ]
    # A heading such as `Round 1` is the director's own here.
    entries, problems = read_entries(table.rows, replace(header, rounds={}), indexes)
    return EntryTable(table, header, entries, table.on_sheet(problems))


def number_in_order(entries: Sequence[Entry]) -> list[Problem]:
    """Count the players from the top where none has a number. Otherwise each needs one."""
    if not any(entry.number for entry in entries):
        for number, entry in enumerate(entries, 1):
            entry.number = number
    return [
        entry.problem("the row has no number. Type one.") for entry in entries if not entry.number
    ]


def read_byes(cell: Cell) -> dict[int, Outcome]:
    """Rounds such as `1, 4`, for half a point each. `4U` is for no point, and `4B` for one."""
    byes = [_BYE.fullmatch(word) for word in _BYE_FILLER.sub(" ", text_of(cell)).split()]
    if not all(bye and 1 <= int(bye[1]) <= MAX_ROUNDS for bye in byes):
        raise InputError(
            f"{quoted(cell)} is not a list of rounds. Type them like 1, 4; or 4U for a bye that "
            "scores nothing."
        )
    return {int(bye[1]): BY_CODE[bye[2].upper() or "H"] for bye in byes if bye}
