"""Changes to the input sheets of an event, gathered cell by cell and handed over as few writes."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from xlrating.event.entry import Entry
from xlrating.event.section import Game, Section
from xlrating.tables.cells.values import Value, is_blank
from xlrating.tables.columns import Column
from xlrating.tables.entry_columns import EntryColumn
from xlrating.tables.event import InputEvent
from xlrating.tables.game_list import GameColumn
from xlrating.tables.table import Header, key_of
from xlrating.tables.writing import game_rows
from xlrating.xlsx.workbook import Area, Write, writes_of


class EventEdits:
    def __init__(self, event: InputEvent) -> None:
        self._entries = event.entry_table.header
        self._games = games = event.games_header
        self._game_columns = [column for column in GameColumn.IN_TEMPLATE if column in games]
        self._last_game_row = max(games.filled_rows(self._game_columns), default=games.row)
        self._cells: dict[str, dict[tuple[int, int], Value]] = defaultdict(dict)

    def set(self, header: Header, row: int, column: Column[Any], value: Value) -> None:
        """Change one cell. A table that lacks the column gains it, to the right of all it holds."""
        cells = self._cells[header.table.sheet]
        if column not in header:
            filled = (at for r in header.table.rows for at, c in enumerate(r, 1) if not is_blank(c))
            header.columns[column] = max(*filled, *header.columns.values()) + 1
            cells[header.row, header.columns[column]] = column.heading
        cells[row, header.columns[column]] = value

    def set_entry(self, entry: Entry, column: Column[Any], value: Value) -> None:
        self.set(self._entries, entry.row, column, value)

    def write_numbers(self, section: Section) -> None:
        """Write down the numbers and the quad that reading gave the section's entries."""
        for entry in section.entries:
            if self._entries.cell(entry.row, EntryColumn.NUMBER) != entry.number:
                self.set_entry(entry, EntryColumn.NUMBER, entry.number)
            if section.group_of and key_of(entry.section) != key_of(section.name):
                self.set_entry(entry, EntryColumn.SECTION, section.name)

    def ungroup(self, group: Section) -> None:
        """Put a group's entries back among those who wait to be cut into quads."""
        for entry in group.entries:
            self.set_entry(entry, EntryColumn.NUMBER, "")
            self.set_entry(entry, EntryColumn.SECTION, group.group_of)

    def add_games(self, section: Section, games: Iterable[Game]) -> None:
        """Add rows under the last that is in use."""
        for cells in game_rows(section, games):
            self._last_game_row += 1
            for column in self._game_columns:
                self.set(self._games, self._last_game_row, column, cells[column.heading])

    def clear_games(self, rows: Iterable[int]) -> None:
        """Empty these rows of Games, but for any columns of the director's own."""
        for row in rows:
            for column in self._game_columns:
                self.set(self._games, row, column, "")

    def writes(self) -> list[Write]:
        return [write for sheet, cells in self._cells.items() for write in writes_of(sheet, cells)]

    def first_result(self) -> Area | None:
        """The first Result cell that was written and left empty, where typing goes on."""
        sheet, column = self._games.table.sheet, self._games.columns[GameColumn.RESULT]
        empty = (cell for cell, value in self._cells[sheet].items() if value == "")
        return next((Area(sheet, *cell) for cell in empty if cell[1] == column), None)
