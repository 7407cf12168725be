"""A list of games, one a row: Round, White, Black and Result, under any of their usual headings.

This is the one reader of such a list, be it the event workbook's, a club's log or another
program's pairing sheet. `seating.py` then finds the players.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from xlrating.errors import InputError, Problem, Stops, TableError
from xlrating.event.game import Score
from xlrating.event.result import Color, Outcome
from xlrating.limits import MAX_ROUNDS
from xlrating.tables.cells.ratings import read_rating
from xlrating.tables.cells.results import read_bye, read_score
from xlrating.tables.cells.values import (
    Cell,
    Read,
    Rows,
    is_blank,
    read_text,
    read_whole,
    remembered,
    text_of,
    tried,
    whole_in,
)
from xlrating.tables.charts.columns import HEADER_SEARCH_ROWS, Column, heading_words, meaning_of
from xlrating.tables.table import InputTable

GAME_HEADINGS = ("Section", "Round", "Board", "White No", "White", "Black No", "Black", "Result")
WHY = "Why"
BYE = "bye"
ROUND_TITLE = re.compile(r"\b(?:round|rd|rnd)\.? ?(\d{1,2})\b", re.IGNORECASE)

_SIDE = re.compile(r"(white|black|[wb] )(?: ?s )? ?(.*)")
_SINGLE_COLUMNS = {
    "section": ("section", "sec", "sect"),
    "round": ("round", "rd", "rnd"),
    "board": ("board", "bd", "brd", "table"),
    "why": ("why",),
    "date": ("date", "day"),
    "event": ("event",),
}
# SwissSys prints the rating and the score so far: `Sample, Bravo (1850 2.0)`.
_WITH_RATING = re.compile(r"(.+?) ?\(([^ ()]+)(?: [\d.]+)?\)")


@dataclass(slots=True)
class GamesHeader:
    """Rows and columns count from 0."""

    row: int
    columns: dict[str, int] = field(default_factory=dict)
    """Of `section`, `round`, `board`, `why`, `date` and `event`, those that the list has."""
    names: dict[Color, int] = field(default_factory=dict)
    numbers: dict[Color, int] = field(default_factory=dict)
    ratings: dict[Color, int] = field(default_factory=dict)
    results: list[int] = field(default_factory=list)
    """One column, or White's and then Black's."""

    def player_column(self, color: Color) -> int:
        return (self.numbers | self.names)[color]

    def by_heading(self) -> dict[str, int]:
        """The position of each of the event workbook's own columns that the list has."""
        found = {name.title(): position for name, position in self.columns.items()}
        found |= {color.name.title(): position for color, position in self.names.items()}
        found |= {f"{color.name.title()} No": at for color, at in self.numbers.items()}
        found["Result"] = self.results[0]
        return {heading: found[heading] for heading in (*GAME_HEADINGS, WHY) if heading in found}


class Side(NamedTuple):
    """A player as one row names them: by number, by name or by both."""

    number: int
    name: str
    rating: str = ""


class GameRow(NamedTuple):
    at: int
    """The index in the table's rows."""
    section: str
    round: int
    """0 where the cell is blank, as for `board`."""
    board: int
    white: Side | None
    black: Side | None
    """None for a bye, whose player is `white`. Both are None in a row that has a problem."""
    score: Score | None
    why: str


_NOBODY = Side(0, BYE)
_NO_GAME = None, None, None


def find_games_header(rows: Rows) -> GamesHeader | None:
    """The first row with headings for White, Black and the result."""
    for index, row in enumerate(islice(rows, HEADER_SEARCH_ROWS)):
        header = _header_in(row, index)
        if len(header.names | header.numbers) == 2 and 0 < len(header.results) < 3:
            return header
    return None


def required_games_header(table: InputTable, *columns: str) -> GamesHeader:
    """The header of a table that must be a list of games, and have these `columns` too."""
    header = find_games_header(table.rows)
    if header is None or not header.columns.keys() >= set(columns):
        headings = ", ".join([*map(str.title, columns), "White", "Black"])
        text = f"No row holds the headings {headings} and Result. Put back the one that is missing."
        raise TableError([table.problem(header.row if header else 0, None, text)])
    return header


def _header_in(row: Sequence[Cell], index: int) -> GamesHeader:
    header = GamesHeader(index)
    scores = []
    for position, words in enumerate(map(heading_words, row)):
        side = _SIDE.fullmatch(words)
        color = Color(side[1][0].upper()) if side else None
        rest = side[2] if side else words
        meaning = meaning_of(rest) if rest else Column.NAME
        if color and meaning is Column.NAME:
            header.names.setdefault(color, position)
        elif color and meaning is Column.NUMBER:
            header.numbers.setdefault(color, position)
        elif (rest == "elo" or meaning is Column.RATING) and (color or header.names):
            # A plain Rating belongs to the player on its left.
            header.ratings[color or next(reversed(header.names))] = position
        elif rest in ("result", "res"):
            header.results.append(position)
        elif rest == "score":
            scores.append(position)
        for name in (name for name, spellings in _SINGLE_COLUMNS.items() if words in spellings):
            header.columns.setdefault(name, position)
    header.results = header.results or scores
    return header


def read_games(
    table: InputTable, header: GamesHeader, indexes: Iterable[int] | None = None
) -> tuple[list[GameRow], list[Problem]]:
    """The rows that name a player or a result, and their problems.

    `indexes` are the rows to read, unless those are all the rows under the header.
    """
    if indexes is None:
        indexes = range(header.row + 1, len(table.rows))
    columns = _Columns(table, list(indexes))
    sections = columns.read(header.columns.get("section"), "Section", read_text)
    rounds = columns.read(header.columns.get("round"), "Round", _read_round)
    boards = columns.read(header.columns.get("board"), "Board", _read_board)
    whys = columns.read(header.columns.get("why"), WHY, read_text)
    whites, blacks = (_sides(columns, header, color) for color in Color)
    results = zip(*(columns.read(at, "Result", read_text) for at in header.results), strict=True)

    problems = columns.problems
    unreadable = {problem.location.row - table.first_row for problem in problems}
    games = []
    for at, section, round, board, white, black, result, why in zip(
        columns.indexes, sections, rounds, boards, whites, blacks, results, whys, strict=True
    ):
        if not (white or black or any(result) or at in unreadable):
            continue
        try:
            game = _NO_GAME if at in unreadable else _game(white, black, result)
        except InputError as error:
            text = f"{_subject(round, white, black)}: {error}"
            problems.append(table.problem(at, header.results[0], text))
            game = _NO_GAME
        row = GameRow(at, section, round, board, *game, why)
        if row.white and not (row.black or row.score):
            text = f"{_subject(round, row.white)}: a bye may be worth 1, ½ or 0. Type its points."
            stops = Stops.PAIRING | Stops.AWARDS | Stops.REPORT
            problems.append(table.problem(at, header.results[0], text, stops))
        games.append(row)
    return games, problems


def _game(
    white: Side | None, black: Side | None, result: tuple[str, ...]
) -> tuple[Side | None, Side | None, Score | None]:
    """White, Black and the score. A bye's player is White, whichever column names them."""
    if white and black and white is not _NOBODY and black is not _NOBODY:
        return white, black, _read_halves(result)
    players = [side for side in (white, black) if side and side is not _NOBODY]
    if not players:
        raise InputError("this row names no player. Add the players, or clear it.")
    halves = result if len(result) == 2 else result[0].split("-")
    points = "".join(result)
    if white and black and len(halves) == 2 and all(halves):
        points = halves[white is _NOBODY]
    outcome = read_bye(points)
    return players[0], None, outcome and Score(outcome, Outcome.UNPAIRED, colors_known=False)


@lru_cache(maxsize=256)
def _read_halves(result: tuple[str, ...]) -> Score | None:
    return read_score("-".join(result) if any(result) else "")


class _Columns:
    """Reads a column at a time, and each different cell once: most are the same few."""

    def __init__(self, table: InputTable, indexes: list[int]) -> None:
        self.table = table
        self.indexes = indexes
        self.problems: list[Problem] = []
        self._rows = [table.rows[index] for index in indexes]

    def read(self, position: int | None, subject: str, read: Callable[[Cell], Read]) -> list[Read]:
        """A cell that is refused becomes a problem, and reads as a blank does."""
        if position is None:
            return [read(None)] * len(self._rows)
        cells = [row[position] if position < len(row) else None for row in self._rows]
        values: dict[Cell, Read] = {}
        errors: dict[Cell, str] = {}
        for cell in set(cells):
            try:
                values[cell] = read(cell)
            except InputError as error:
                values[cell], errors[cell] = read(None), f"{subject}: {error}"
        if errors:
            self.problems += [
                self.table.problem(index, position, errors[cell])
                for index, cell in zip(self.indexes, cells, strict=True)
                if cell in errors
            ]
        return list(map(values.__getitem__, cells))


def _read_round(cell: Cell) -> int:
    if is_blank(cell):
        return 0
    return read_whole(ROUND_TITLE.sub(r"\1", text_of(cell)), "a round", 1, MAX_ROUNDS)


@remembered
def _read_board(cell: Cell) -> int:
    """Nothing depends on a board, so a word there is no mistake."""
    return whole_in(cell) or 0


@remembered
def _read_number(cell: Cell) -> int:
    return 0 if text_of(cell).lower() in ("", BYE) else read_whole(cell, "a player's number")


def _sides(columns: _Columns, header: GamesHeader, color: Color) -> list[Side | None]:
    subject = color.name.title()
    numbers = columns.read(header.numbers.get(color), subject, _read_number)
    names = columns.read(header.names.get(color), subject, read_text)
    ratings = columns.read(header.ratings.get(color), subject, read_text)
    return list(map(_side, numbers, names, ratings))


@lru_cache(maxsize=1 << 13)
def _side(number: int, name: str, rating: str) -> Side | None:
    if name.lower() == BYE or name == "0":
        return Side(number, BYE) if number else _NOBODY
    if not number and name.isdecimal() and len(name) < 7:
        return Side(int(name), "", rating)
    if name.endswith(")") and not number:
        suffix = _WITH_RATING.fullmatch(name[:200])
        if suffix and tried(read_rating, suffix[2]):
            name, rating = suffix[1], suffix[2]
    return Side(number, name, rating) if number or name else None


def _subject(round: int, *sides: Side | None) -> str:
    players = " against ".join(side.name or f"No. {side.number}" for side in sides if side)
    return ", ".join(filter(None, [f"Round {round}" if round else "", players])) or "Result"
