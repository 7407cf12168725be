"""The one reader of input tables. Rows and columns count from 1, as they do on the sheet."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice, zip_longest
from typing import Any

from xlrating.errors import InputError, Problem, Stops, TableError
from xlrating.limits import MAX_ENTRIES, MAX_ROUNDS
from xlrating.locations import Location
from xlrating.tables.cells.values import Cell, Read, Rows, Table, cell_at, is_blank
from xlrating.tables.columns import HEADER_SEARCH_ROWS, Column, Columns


@dataclass(frozen=True, slots=True)
class InputTable:
    """Rows that begin in column A. The header row is found among them by its headings."""

    sheet: str
    rows: Rows
    first_row: int = 1
    """The sheet's own number for `rows[0]`."""

    @property
    def last_row(self) -> int:
        return self.first_row + len(self.rows) - 1

    def rows_below(self, row: int = 0) -> range:
        """The numbers of the rows under this one; by default, of all rows."""
        return range(max(row + 1, self.first_row), self.last_row + 1)

    def row(self, number: int) -> Sequence[Cell]:
        """The cells of a row, which has none if it is outside the table."""
        index = number - self.first_row
        return self.rows[index] if 0 <= index < len(self.rows) else ()

    def cell(self, row: int, column: int) -> Cell:
        return cell_at(self.row(row), column - 1) if column else None

    def cells_of(self, rows: Iterable[int]) -> list[Sequence[Cell]]:
        """The cells of each of these rows, all of which are in the table."""
        return [self.rows[row - self.first_row] for row in rows]


@dataclass
class Header:
    """A table's header row, and where each of the declared columns stands in it."""

    table: InputTable
    row: int = 0
    columns: dict[Column[Any], int] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    """One for each heading that means the same as an earlier one."""

    def __contains__(self, column: Column[Any]) -> bool:
        return column in self.columns

    @property
    def warnings(self) -> list[Problem]:
        """The same problems, for a table in which the first of two such columns is safe to read."""
        return [replace(problem, stops=Stops.NOTHING) for problem in self.problems]

    @property
    def unknown(self) -> dict[int, Cell]:
        """The director's own headings, by the number of their column."""
        known, headings = set(self.columns.values()), enumerate(self.table.row(self.row), 1)
        return {at: cell for at, cell in headings if at not in known and not is_blank(cell)}

    def cell(self, row: int, column: Column[Any]) -> Cell:
        """Blank if the table lacks the column."""
        return self.table.cell(row, self.columns.get(column, 0))

    def location(self, row: int, column: Column[Any] | None = None) -> Location:
        """The cell; or the whole row, if the table lacks the column."""
        return Location(self.table.sheet, row, self.columns.get(column, 0) if column else 0)

    def problem(
        self, row: int, column: Column[Any] | None, text: str, stops: Stops | None = None
    ) -> Problem:
        """A problem in a cell or a row. Unless told otherwise, it stops what its column does."""
        if stops is None:
            stops = column.stops if column else Stops.EVERYTHING
        return Problem(text, self.location(row, column), stops)

    def heading_problem(self, at: int, text: str, stops: Stops = Stops.EVERYTHING) -> Problem:
        """A problem with the heading in the column of this number."""
        return Problem(text, Location(self.table.sheet, self.row, at), stops)

    def filled_rows(
        self, columns: Iterable[Column[Any]] | None = None, rows: Sequence[int] | None = None
    ) -> list[int]:
        """The rows under the header, or those of `rows`, that hold anything in these columns."""
        rows = self.table.rows_below(self.row) if rows is None else rows
        indexes = (
            None
            if columns is None
            else sorted(self.columns[c] - 1 for c in self.columns.keys() & columns)
        )
        return [
            row
            for row, cells in zip(rows, self.table.cells_of(rows), strict=True)
            if (any(cells) or 0 in cells) and _holds_something(cells, indexes)
        ]


def _holds_something(cells: Sequence[Cell], indexes: Sequence[int] | None) -> bool:
    """A generator would double the cost of each row."""
    width = len(cells)
    for index in range(width) if indexes is None else indexes:
        if index < width and not is_blank(cells[index]):
            return True
    return False


def possible_headers(
    table: InputTable, declared: type[Columns], rows: Iterable[int] | None = None
) -> Iterator[Header]:
    """Each of the table's first rows, or of `rows`, that names any of the declared columns."""
    for row in table.rows_below()[:HEADER_SEARCH_ROWS] if rows is None else rows:
        header, cells = Header(table, row), table.row(row)
        for at, column in enumerate(declared.in_row(cells), 1):
            if column and (first := header.columns.setdefault(column, at)) != at:
                text = (
                    f'The headings "{table.cell(row, first)}" and "{table.cell(row, at)}" mean the '
                    "same. Rename the column that should not be read."
                )
                header.problems.append(header.heading_problem(at, text, column.stops))
        if header.columns:
            yield header


def find_header(table: InputTable, declared: type[Columns], *needed: Column[Any]) -> Header | None:
    """The first row that has the headings of all the `needed` columns."""
    found = possible_headers(table, declared)
    return next((header for header in found if header.columns.keys() >= set(needed)), None)


def required_header(table: InputTable, declared: type[Columns], *needed: Column[Any]) -> Header:
    """The same, but where there is none, a `TableError` says so."""
    header = find_header(table, declared, *needed)
    if header is None:
        raise no_header(find_header(table, declared) or Header(table, table.first_row), needed)
    return header


def no_header(nearest: Header, needed: Sequence[Column[Any]]) -> TableError:
    """The refusal of a table that lacks one of these headings."""
    *first, last = (column.heading for column in needed)
    text = (
        f"No row holds the headings {', '.join(first)} and {last}. "
        "Put back the one that is missing."
    )
    return TableError([nearest.problem(nearest.row, None, text)])


@dataclass(slots=True)
class RowReader:
    """Reads the cells that describe one thing: a row of a table, or an event's details."""

    table: InputTable
    locations: Mapping[Column[Any], Location]
    problems: list[Problem]
    row: int = 0

    def cell(self, column: Column[Any]) -> Cell:
        at = self.locations.get(column)
        return at and self.table.cell(at.row, at.column)

    def is_filled(self, column: Column[Any]) -> bool:
        return not is_blank(self.cell(column))

    def value(self, column: Column[Read], read: Callable[[Cell], Read] | None = None) -> Read:
        """A bad cell becomes a problem, and reads as a blank. `read` replaces the column's own."""
        read = read or column.read
        try:
            return read(self.cell(column))
        except InputError as error:
            self.refuse(column, f"{column.heading}: {error}")
            return read(None)

    def fill(self, target: object) -> None:
        """Set each attribute that one of the columns is declared to fill."""
        for column in self.locations:
            if column.field:
                setattr(target, column.field, self.value(column))

    def refuse(self, column: Column[Any], text: str, stops: Stops | None = None) -> None:
        """Note a problem. Unless told otherwise, it stops what its column does."""
        at = self.locations.get(column, Location(self.table.sheet, self.row))
        self.problems.append(Problem(text, at, column.stops if stops is None else stops))


class TableReader:
    """Reads rows under a header, one by one or, which is quicker, a column at a time."""

    def __init__(self, header: Header, rows: Sequence[int] | None = None) -> None:
        self.header = header
        self.rows = header.filled_rows() if rows is None else rows
        self.problems: list[Problem] = []
        # One stray cell far to the right must not widen every row.
        columns = islice(zip_longest(*header.table.cells_of(self.rows)), 3 * MAX_ROUNDS)
        self._by_number = dict(enumerate(columns, 1))
        self.used = {
            column for column in header.columns if any(cells := self.cells(column)) or 0 in cells
        }
        """The columns that any row fills. Most of a template's optional columns are empty."""

    def __iter__(self) -> Iterator[RowReader]:
        return map(self.row, self.rows)

    def row(self, number: int) -> RowReader:
        """The reader of one row, whose problems join the table's."""
        locations = {column: self.header.location(number, column) for column in self.header.columns}
        return RowReader(self.header.table, locations, self.problems, number)

    def cells(self, column: Column[Any]) -> Sequence[Cell]:
        """A cell for each row. They are blank if the table lacks the column."""
        cells = self._by_number.get(self.header.columns.get(column, 0))
        return cells or [self.header.cell(row, column) for row in self.rows]

    def values(
        self, column: Column[Read], read: Callable[[Cell], Read] | None = None
    ) -> list[Read]:
        """What `RowReader.value` gives for each row."""
        if column not in self.used:
            return [read(None) if read else column.blank] * len(self.rows)
        read = read or column.read
        with suppress(InputError):
            return list(map(read, self.cells(column)))
        return [self._lone_cell(row, column).value(column, read) for row in self.rows]

    def _lone_cell(self, row: int, column: Column[Any]) -> RowReader:
        locations = {column: self.header.location(row, column)}
        return RowReader(self.header.table, locations, self.problems, row)

    def doubtful_headings(
        self, declared: type[Columns], vital: Collection[Column[Any]] = ()
    ) -> Iterator[Problem]:
        """Headings that may be misspelled, or that count only beside another.

        They stop nothing, unless the table lacks one of the `vital` columns and seems to hold it.
        """
        header = self.header
        for at in self.unread_columns():
            heading = header.table.cell(header.row, at)
            meant = declared.resembled_by(heading)
            if meant and not declared.named(heading) and meant not in self.used:
                stops = meant.stops if meant in vital and meant not in header else Stops.NOTHING
                yield header.heading_problem(at, may_be_meant(heading, meant), stops)
        for column, at in header.columns.items():
            if column.needs and column in self.used and column.needs not in self.used:
                text = (
                    f"{column.heading} is read only beside {column.needs.heading}. Fill that in "
                    "too, or clear this column."
                )
                yield header.heading_problem(at, text, Stops.NOTHING)

    def unread_columns(self) -> dict[int, Sequence[Cell]]:
        """The cells of each filled column whose heading means nothing to us, by its number."""
        known = set(self.header.columns.values())
        return {
            at: cells for at, cells in self._by_number.items() if at not in known and any(cells)
        }


def may_be_meant(heading: Cell, meant: Column[Any]) -> str:
    """The question about a heading or a label that is nearly one of ours."""
    return (
        f'The heading "{heading}" may be meant as "{meant.heading}". Change it to that, '
        "or, if it holds something else, to a heading less like it."
    )


def key_of(name: Cell) -> str:
    """A section's name without its case, spaces and signs, so that `k3` finds `K-3`.

    Two numbers stay apart, so that `Grade 1-2` is not `Grade 12`.
    """
    text = "" if name is None else str(name).removesuffix(".0").casefold()
    parts = re.split(r"(?<=\d)[^\w+<>]+(?=\d)", text)
    return "-".join(re.sub(r"[^\w+<>]", "", part) for part in parts)


def padded(rows: Table, height: int) -> Table:
    """The rows, then blank ones where Excel would show #N/A. A whole column gets none."""
    if height > MAX_ENTRIES + HEADER_SEARCH_ROWS:
        return rows
    return rows + [[""] * len(rows[0]) for _ in range(height - len(rows))]


def filled_out(rows: Table, height: int, width: int) -> Table:
    """A rectangle of exactly this size, with the rows in its top left corner."""
    nothing: Table = [[]] * (height - len(rows))
    return [[*row[:width], *[""] * (width - len(row))] for row in [*rows[:height], *nothing]]
