"""Changes to the input sheets of an event, gathered cell by cell and handed over as few writes."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from itertools import chain, count
from typing import Any

from xlrating.event.entry import Entry
from xlrating.event.section import Game, Section
from xlrating.pairing.boards import Hall
from xlrating.tables.cells.values import Cell, Value, is_blank, text_of
from xlrating.tables.columns import Column
from xlrating.tables.entry_columns import EntryColumn
from xlrating.tables.event import read_event
from xlrating.tables.event_details import SectionColumn
from xlrating.tables.game_list import GameColumn
from xlrating.tables.input_tables import InputTables
from xlrating.tables.table import Header, key_of
from xlrating.tables.writing import game_rows
from xlrating.xlsx.workbook import Area, Write, writes_of


class EventEdits:
    """An event as it is read from its tables, and the changes to them so far."""

    def __init__(self, tables: InputTables) -> None:
        self.tables = tables
        self.event = event = read_event(tables)
        self._entries = event.entry_table.header
        self._games = games = event.games_header
        self._game_columns = [column for column in GameColumn.IN_TEMPLATE if column in games]
        self._free_rows = count(max(games.filled_rows(self._game_columns), default=games.row) + 1)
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

    def write_first_boards(self, hall: Hall) -> None:
        """Fill in those that are blank, so that each section's numbers hold from now on."""
        header = self.event.sections_header
        for section in self.event.sections:
            first = hall.first_boards.get(section.group_of or section.name)
            if first and section.row and not section.first_board:
                self.set(header, section.row, SectionColumn.FIRST_BOARD, first)

    def ungroup(self, group: Section) -> None:
        """Put a group's entries back among those who wait to be cut into quads."""
        for entry in group.entries:
            self.set_entry(entry, EntryColumn.NUMBER, "")
            self.set_entry(entry, EntryColumn.SECTION, group.group_of)

    def enter_again(self, entry: Entry, round: int) -> int:
        """Withdraw the entry from this round on, and copy it to a new row, which is returned."""
        self.set_entry(entry, EntryColumn.OUT, round)
        table, row = self._entries.table, self._entries.filled_rows()[-1] + 1
        for at, cell in enumerate(table.row(entry.row), 1):
            if not is_blank(cell):
                self._cells[table.sheet][row, at] = _as_value(cell)
        if entry.byes:
            for at, is_past in (entry.row, True), (row, False):
                byes = {n: bye for n, bye in entry.byes.items() if (n < round) is is_past}
                self.set(self._entries, at, EntryColumn.BYES, text_of(EntryColumn.BYES.spell(byes)))
        return row

    def replace_games(self, section: Section, old: Iterable[Game], new: Iterable[Game]) -> None:
        """The new games take the old ones' rows, and then those under the last that is in use."""
        cleared = sorted({game.row for game in old})
        self.clear_games(cleared)
        for cells, row in zip(
            game_rows(section, new), chain(cleared, self._free_rows), strict=False
        ):
            for column in self._game_columns:
                self.set(self._games, row, column, cells[column.heading])

    def clear_games(self, rows: Iterable[int]) -> None:
        """Empty these rows of Games, but for any columns of the director's own."""
        for row in rows:
            for column in self._game_columns:
                self.set(self._games, row, column, "")

    @property
    def changes_games(self) -> bool:
        return bool(self._cells[self._games.table.sheet])

    def writes(self) -> list[Write]:
        return [write for sheet, cells in self._cells.items() for write in writes_of(sheet, cells)]

    def first_result(self) -> Area | None:
        """The first Result cell that was written and left empty, where typing goes on."""
        sheet, column = self._games.table.sheet, self._games.columns.get(GameColumn.RESULT)
        empty = (cell for cell, value in self._cells[sheet].items() if value == "")
        return next((Area(sheet, *cell) for cell in empty if cell[1] == column), None)


def _as_value(cell: Cell) -> Value:
    if isinstance(cell, date):
        return f"{cell:%Y-%m-%d}"
    return cell if isinstance(cell, str | float | int) else str(cell)
