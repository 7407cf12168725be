"""The players' rows under a header, read a column at a time so that every bad cell is found."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import islice, zip_longest

from xlrating.errors import InputError, Problem, Stops
from xlrating.limits import MAX_ROUNDS
from xlrating.locations import Location
from xlrating.tables.cells.ratings import read_rating
from xlrating.tables.cells.results import read_result
from xlrating.tables.cells.values import Cell, Read, Rows, as_number, cell_at, is_blank, tried
from xlrating.tables.charts.columns import TEAMS, Column
from xlrating.tables.charts.header import Header

_SUMMARY = re.compile(r"\W*(grand )?(totals?|sum|average|avg|mean)\b", re.IGNORECASE)


def player_rows(rows: Rows, header: Header, start: int, stop: int) -> list[int]:
    """The indexes in this span that hold a player: no empty rows, and no notes at the foot."""
    # These may be filled down through unused rows.
    filled_down = {Column.SECTION, Column.GRADE, Column.ESTIMATE, Column.BYES, Column.OUT, *TEAMS}
    if header.columns.keys() & {Column.NAME, Column.LAST_NAME}:
        filled_down |= {Column.TOTAL, Column.NUMBER}
    telling = [at for column, at in header.columns.items() if column not in filled_down]
    telling += header.rounds.values()
    used = [
        index
        for index, row in enumerate(rows[start:stop], start)
        if any(row) and _holds_something(row, telling)
    ]
    end = len(used)
    while end and _is_note(rows[used[end - 1]], header):
        end -= 1
    if end < len(used) and Column.NUMBER not in header.columns:
        # A name alone is a player after all, if someone has played that row.
        end = max([end, *(n for n in opponents_in(rows, header, used[:end]) if n <= len(used))])
    return used[:end]


def _holds_something(row: Sequence[Cell], positions: Sequence[int]) -> bool:
    width = len(row)
    for position in positions:  # noqa: SIM110 (a generator would double the cost of each row)
        if position < width and not is_blank(row[position]):
            return True
    return False


def _is_note(row: Sequence[Cell], header: Header) -> bool:
    if header.number(row) is not None:
        return False
    rounds = [cell_at(row, position) for position in header.rounds.values()]
    if any(tried(read_result, cell) and not tried(as_number, cell) for cell in rounds):
        return False
    if _SUMMARY.match(str(next(cell for cell in row if not is_blank(cell)))):
        return True
    rating = header.cell(row, Column.RATING)
    rated = not is_blank(rating) and tried(read_rating, rating) is not None
    return not rated and all(tried(as_number, cell) is None for cell in rounds)


def opponents_in(rows: Rows, header: Header, indexes: Iterable[int]) -> set[int]:
    """The numbers that the results in these rows name."""
    cells = (cell_at(rows[index], at) for index in indexes for at in header.rounds.values())
    return {result.opponent for cell in cells if (result := tried(read_result, cell))} - {0}


class ChartBody:
    """The players' rows of a table, by column, with the problems met in reading them."""

    def __init__(self, rows: Rows, header: Header, indexes: Sequence[int]) -> None:
        self.header = header
        self.headings = rows[header.row]
        self.problems: list[Problem] = []
        """Those of the cells read so far, each as yet without its player and heading."""
        self.row_numbers = [index + 1 for index in indexes]
        """Of each player's row, counted from 1 at the top of the table."""
        self._rows = [rows[index] for index in indexes]
        # One stray cell far to the right must not widen every row.
        self._columns = list(islice(zip_longest(*self._rows), 3 * MAX_ROUNDS))

    def __len__(self) -> int:
        return len(self.row_numbers)

    def has(self, *columns: Column) -> bool:
        """Whether the table has any of these columns."""
        return not self.header.columns.keys().isdisjoint(columns)

    def cells(self, position: int) -> Sequence[Cell]:
        """The players' cells in the column at this position."""
        if position < len(self._columns):
            return self._columns[position]
        return [cell_at(row, position) for row in self._rows]

    def unread_positions(self) -> list[int]:
        """The columns that hold something, under a heading that means nothing to us."""
        known = {*self.header.columns.values(), *self.header.rounds.values()}
        return [at for at, cells in enumerate(self._columns) if at not in known and any(cells)]

    def read(self, column: Column, read: Callable[[Cell], Read]) -> list[Read]:
        """Read each player's cell in a column. One that the table lacks reads as blank."""
        if column not in self.header.columns:
            return [read(None)] * len(self)
        return self.read_at(self.header.columns[column], read, column.stops)

    def read_at(
        self, position: int, read: Callable[[Cell], Read], stops: Stops = Stops.EVERYTHING
    ) -> list[Read]:
        """Read each player's cell at a position. A bad one is noted, and reads as blank."""
        cells = self.cells(position)
        # Most of a template's optional columns are empty.
        if not any(cells) and 0 not in cells:
            return [read(None)] * len(cells)
        with suppress(InputError):
            return list(map(read, cells))
        values = []
        for index, cell in enumerate(cells):
            try:
                values.append(read(cell))
            except InputError as error:
                self.note(index, position, str(error), stops)
                values.append(read(None))
        return values

    def note(self, index: int, position: int, cause: str, stops: Stops) -> None:
        """Note a problem in the row of the player at this index."""
        self.problems.append(
            Problem(cause, Location(row=self.row_numbers[index], column=position + 1), stops)
        )

    def position(self, *columns: Column) -> int:
        """Where the first of these columns that the chart has is; -1 if it has none."""
        known = self.header.columns
        return next((known[column] for column in columns if column in known), -1)
