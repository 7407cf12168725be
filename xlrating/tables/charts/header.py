"""Finding a wall chart's header row and what each of its columns holds."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from xlrating.errors import Problem, Stops
from xlrating.locations import Location
from xlrating.tables.cells.values import Cell, Rows, cell_at, is_blank, whole_in
from xlrating.tables.charts.columns import HEADER_SEARCH_ROWS, Column, meaning_of
from xlrating.tables.charts.grids import is_diagonal_mark

NO_HEADER = "No header row was found. Include the row with the headings No, Name, Rating, R1, R2, …"

_OF_PLAYERS = {Column.NAME, Column.LAST_NAME, Column.RATING}
_GAME = re.compile(r" *[WDLwdl][ -]*\d+[WBwb]? *")


@dataclass
class Header:
    """Where a table's header row and its known columns are, counted from 0."""

    row: int
    columns: dict[Column, int] = field(default_factory=dict)
    rounds: dict[int, int] = field(default_factory=dict)
    """The column of each round, by the round's number."""
    problems: list[Problem] = field(default_factory=list)

    @property
    def round_positions(self) -> list[int]:
        """The columns of the rounds, in the order of play."""
        return [position for _, position in sorted(self.rounds.items())]

    def cell(self, row: Sequence[Cell], column: Column) -> Cell:
        """The row's cell in this column; blank if the table lacks it."""
        return cell_at(row, self.columns[column]) if column in self.columns else None

    def number(self, row: Sequence[Cell]) -> int | None:
        """The player's number in this row, if it has one."""
        return whole_in(self.cell(row, Column.NUMBER))


def find_header(rows: Rows) -> Header | None:
    """The first header row that has rounds, or else the first of any kind."""
    first = None
    for header in _headers_at_top(rows):
        # Under a header, a player's row with a 1 and a lone word such as `No` is not another.
        if header.rounds and (first is None or len(header.columns) > 1):
            return header
        first = first or header
    return first


def first_header(rows: Rows) -> Header | None:
    """The header of a list of players, which needs no rounds."""
    return next(_headers_at_top(rows), None)


def _headers_at_top(rows: Rows) -> Iterator[Header]:
    for index in range(min(len(rows), HEADER_SEARCH_ROWS)):
        if header := _header_at(rows, index, _OF_PLAYERS | {Column.NUMBER}):
            yield header


def all_headers(rows: Rows) -> Iterator[Header]:
    """Every header row of a sheet that may hold several tables."""
    for index, row in enumerate(rows):
        words = [cell for cell in row if isinstance(cell, str) and not cell[-1:].isdigit()]
        if not _OF_PLAYERS.isdisjoint(map(meaning_of, words)):
            yield from filter(None, [_header_at(rows, index, _OF_PLAYERS)])


def _header_at(rows: Rows, index: int, anchors: set[Column]) -> Header | None:
    row = rows[index]
    header = Header(index)
    for position, cell in enumerate(row):
        if (meaning := meaning_of(cell)) is not None:
            _add(header, meaning, position, row)
        elif isinstance(cell, str) and _GAME.fullmatch(cell):
            return None
    if not anchors & header.columns.keys():
        return None
    below = list(islice(filter(any, rows[index + 1 : index + HEADER_SEARCH_ROWS]), 24))
    if not header.rounds:
        header.rounds = _grid_columns(header, below)
    if len(header.columns) < 2 and 1 not in header.rounds:
        return None
    if Column.NUMBER not in header.columns and _numbers_without_heading(row, below, header):
        header.columns[Column.NUMBER] = min(header.columns.values()) - 1
    return header


def _add(header: Header, meaning: Column | int, position: int, row: Sequence[Cell]) -> None:
    if isinstance(meaning, Column):
        first = header.columns.setdefault(meaning, position)
    else:
        first = header.rounds.setdefault(meaning, position)
    if first != position:
        text = (
            f'The headings "{row[first]}" and "{row[position]}" mean the same. '
            "Rename the column that should not be read."
        )
        stops = meaning.stops if isinstance(meaning, Column) else Stops.EVERYTHING
        header.problems.append(
            Problem(text, Location(row=header.row + 1, column=position + 1), stops)
        )


def _grid_columns(header: Header, below: Rows) -> dict[int, int]:
    """A grid headed by its players' names or letters is known by its diagonal."""
    for start in range(len(below[0]) if below else 0):
        size = 0
        while size < len(below) and is_diagonal_mark(cell_at(below[size], start + size)):
            size += 1
        if size > 2 and set(header.columns.values()).isdisjoint(range(start, start + size)):
            return {number + 1: start + number for number in range(size)}
    return {}


def _numbers_without_heading(row: Sequence[Cell], below: Rows, header: Header) -> bool:
    position = min(header.columns.values()) - 1
    if position < 0 or not below or not is_blank(row[position]):
        return False
    return all(whole_in(cell_at(player, position)) for player in below[:2])
