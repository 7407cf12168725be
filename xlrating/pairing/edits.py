"""The cells of Entries and Games that pairing writes, and those that undoing it clears."""

from collections.abc import Iterable

from xlrating.errors import TableError
from xlrating.event.game import Game
from xlrating.event.section import Section
from xlrating.tables.cells.values import Value, cell_at, is_blank
from xlrating.tables.charts.columns import Column
from xlrating.tables.entries import read_entry_table
from xlrating.tables.games import GameRow, required_games_header
from xlrating.tables.input_tables import InputTables
from xlrating.tables.table import key_of
from xlrating.tables.writing import game_rows
from xlrating.xlsx.workbook import Area, Write, writes_of


class EventEdits:
    """Gathers changes to the input tables of an event that has been read from them."""

    def __init__(self, tables: InputTables) -> None:
        self._entry_table = read_entry_table(tables.entries)
        self._games = tables.games.from_top()
        header = required_games_header(self._games)
        self._columns = header.by_heading()
        rows = range(len(self._games.rows), header.row, -1)
        self._last_row = next(row for row in rows if self._is_in_use(row))
        self._entry_cells: dict[tuple[int, int], Value] = {}
        self._game_cells: dict[tuple[int, int], Value] = {}

    def settle(self, section: Section) -> None:
        """Write down the numbers and the group that the section's entries were read with."""
        for entry in section.entries:
            if self._entry_table.cell(entry, Column.NUMBER) != entry.number:
                self._set_entry(entry.row, Column.NUMBER, entry.number)
            typed_section = self._entry_table.section_name(entry)
            if section.group_of and key_of(typed_section) != key_of(section.name):
                self._set_entry(entry.row, Column.SECTION, section.name)

    def ungroup(self, group: Section) -> None:
        """Put a group's entries back among those who wait to be cut into quads."""
        for entry in group.entries:
            self._set_entry(entry.row, Column.NUMBER, "")
            self._set_entry(entry.row, Column.SECTION, group.group_of)

    def add_games(self, section: Section, games: Iterable[Game]) -> None:
        """Add rows under the last that is in use."""
        for cells in game_rows(section, games):
            self._last_row += 1
            for heading, position in self._columns.items():
                self._game_cells[self._last_row, position + 1] = cells[heading]

    def remove_rows(self, rows: Iterable[GameRow]) -> None:
        """Empty these rows of Games, but for any columns of the director's own."""
        for row in rows:
            for position in self._columns.values():
                self._game_cells[row.at + 1, position + 1] = ""

    def writes(self) -> list[Write]:
        entries = writes_of(self._entry_table.table.sheet, self._entry_cells)
        return entries + writes_of(self._games.sheet, self._game_cells)

    def first_result(self) -> Area | None:
        """The first Result cell that was written and left empty: where typing goes on."""
        column = self._columns["Result"] + 1
        empty = (cell for cell, value in self._game_cells.items() if value == "")
        return next((Area(self._games.sheet, *cell) for cell in empty if cell[1] == column), None)

    def _is_in_use(self, row: int) -> bool:
        cells = self._games.rows[row - 1]
        return not all(is_blank(cell_at(cells, position)) for position in self._columns.values())

    def _set_entry(self, row: int, column: Column, value: Value) -> None:
        header = self._entry_table.header
        if column not in header.columns:
            text = f"No column is headed {column.heading}. Add one, for pairing to write into."
            raise TableError([self._entry_table.table.problem(header.row, None, text)])
        self._entry_cells[row, header.columns[column] + 1] = value
