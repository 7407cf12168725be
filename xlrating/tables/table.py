"""A table that someone typed, with its place on a sheet."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from xlrating.errors import InputError, Problem, Stops, located
from xlrating.locations import Location
from xlrating.tables.cells.values import Cell, Read, Rows, cell_at, is_blank
from xlrating.tables.charts.columns import HEADER_SEARCH_ROWS


@dataclass(frozen=True, slots=True)
class InputTable:
    """Rows that begin in column A. The header row is found among them by its headings."""

    sheet: str
    rows: Rows
    first_row: int = 1
    """The sheet's own number for `rows[0]`."""

    def from_top(self) -> "InputTable":
        """The same table, with empty rows above it, so that its rows are the sheet's own."""
        return InputTable(self.sheet, [*[()] * (self.first_row - 1), *self.rows])

    def problem(
        self, index: int, position: int | None, text: str, stops: Stops = Stops.EVERYTHING
    ) -> Problem:
        """A problem in the cell at `rows[index][position]`, or with no position in that row."""
        return Problem(text, self.location(index, position), stops)

    def location(self, index: int, position: int | None) -> Location:
        column = 0 if position is None else position + 1
        return Location(row=index + self.first_row, column=column).within(self.sheet)

    def on_sheet(self, problems: Iterable[Problem]) -> list[Problem]:
        """Problems whose rows count within the table, each moved to its cell on the sheet."""
        moved = []
        for problem in problems:
            row = problem.location.row and problem.location.row + self.first_row - 1
            moved.append(problem.moved(problem.location._replace(sheet=self.sheet, row=row)))
        return located(moved, self.sheet)

    def find_headings(self, needed: Iterable[str]) -> tuple[int, Mapping[str, int]] | None:
        """The index of the first row with these headings, and each `key_of` its headings."""
        keys = set(map(key_of, needed))
        for index, row in enumerate(self.rows[:HEADER_SEARCH_ROWS]):
            positions = {key_of(cell): at for at, cell in reversed(list(enumerate(row)))}
            if keys <= positions.keys():
                return index, positions
        return None

    def filled_rows(self, below: int) -> list[int]:
        """The indexes of the rows under `rows[below]` that hold anything."""
        indexes = range(below + 1, len(self.rows))
        return [index for index in indexes if not all(map(is_blank, self.rows[index]))]


class CellReader:
    """Reads cells of a table. One that is refused becomes a problem, and reads as None."""

    def __init__(self, table: InputTable) -> None:
        self.table = table
        self.problems: list[Problem] = []

    def refuse(
        self, index: int, position: int | None, text: str, stops: Stops = Stops.EVERYTHING
    ) -> None:
        self.problems.append(self.table.problem(index, position, text, stops))

    def read(
        self,
        index: int,
        position: int | None,
        subject: str,
        read: Callable[[Cell], Read],
        stops: Stops = Stops.EVERYTHING,
    ) -> Read | None:
        """A blank cell, or one in a column that the table lacks, also reads as None."""
        cell = None if position is None else cell_at(self.table.rows[index], position)
        try:
            return None if is_blank(cell) else read(cell)
        except InputError as error:
            self.refuse(index, position, f"{subject}: {error}", stops)
            return None


def key_of(name: Cell) -> str:
    """A heading or a section's name without its case, spaces and signs, so `k3` finds `K-3`."""
    return "" if name is None else re.sub(r"[^\w+<>]", "", str(name).removesuffix(".0").casefold())
