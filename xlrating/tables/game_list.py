"""A list of games, one a row: Round, White, Black and Result, under any of their usual headings.

This is the one reader of such a list, be it the event workbook's, a club's log or another
program's pairing sheet. `seating.py` then finds the players.
"""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from xlrating.errors import InputError, Problem, Stops
from xlrating.event.result import Color, Outcome
from xlrating.event.section import Score
from xlrating.limits import MAX_ROUNDS
from xlrating.tables.cells.ratings import read_rating
from xlrating.tables.cells.results import read_bye, read_score, read_two_scores
from xlrating.tables.cells.values import (
    Cell,
    as_number,
    is_blank,
    quoted,
    read_text,
    read_whole,
    remembered,
    text_of,
    tried,
)
from xlrating.tables.columns import Column, Columns, Look, heading_words
from xlrating.tables.entry_columns import EntryColumn, read_day
from xlrating.tables.table import Header, InputTable, TableReader, find_header, key_of, no_header

BYE = "bye"
ROUND_TITLE = re.compile(r"\b(?:round|rd|rnd)\.? ?(\d{1,2})\b", re.IGNORECASE)

_SIDE = re.compile(r"(white|black|[wb] )(?: ?s )? ?(.*)")
# SwissSys prints the rating and the score so far: `Sample, Bravo (1850 2.0)`.
_WITH_RATING = re.compile(r"(.+?) ?\(([^ ()]+)(?: [\d.]+)?\)")


@remembered
def _read_round(cell: Cell) -> int:
    if is_blank(cell):
        return 0
    return read_whole(ROUND_TITLE.sub(r"\1", text_of(cell)), "a round", 1, MAX_ROUNDS)


@remembered
def _read_board(cell: Cell) -> int:
    return 0 if text_of(cell).lower() in ("", "-", BYE) else read_whole(cell, "a board's number")


@remembered
def _read_number(cell: Cell) -> int:
    return 0 if text_of(cell).lower() in ("", BYE) else read_whole(cell, "a player's number")


class GameColumn(Columns):
    SECTION = Column("Section", read_text, "sec sect", width=14, look=Look.WORDS)
    ROUND = Column("Round", _read_round, "rd rnd", width=8)
    BOARD = Column("Board", _read_board, "bd brd table", Stops.NOTHING, width=8)
    WHITE_NO = Column("White No", _read_number, width=10)
    WHITE = Column("White", read_text, width=26, look=Look.WORDS)
    BLACK_NO = Column("Black No", _read_number, width=10)
    BLACK = Column("Black", read_text, width=26, look=Look.WORDS)
    RESULT = Column("Result", read_text, width=11, look=Look.RESULT)
    WHY = Column("Why", read_text, "", Stops.NOTHING, width=90, look=Look.REMARK)
    # Those of a club's log.
    DATE = Column("Date", read_day, "day", width=12, look=Look.DATE, in_template=False)
    EVENT = Column("Event", read_text, width=20, look=Look.WORDS, in_template=False)
    # Those of other programs. Beside Black's result, `RESULT` holds only White's.
    WHITE_RATING = Column("White rating", read_text, in_template=False)
    BLACK_RATING = Column("Black rating", read_text, in_template=False)
    BLACK_RESULT = Column("Black result", read_text, in_template=False)

    @classmethod
    def resembled_by(cls, heading: Cell) -> Column[Any] | None:
        meant = super().resembled_by(heading)
        return meant if meant in (cls.SECTION, cls.ROUND, cls.BOARD, cls.EVENT) else None

    @classmethod
    def in_row(cls, cells: Sequence[Cell]) -> list[Column[Any] | None]:
        """A header names both players and the result. Some headings go by their order."""
        found: list[Column[Any] | None] = []
        results, scores, on_the_left = [], [], None
        for index, words in enumerate(map(heading_words, cells)):
            match = _SIDE.fullmatch(words)
            side = SIDES[Color(match[1][0].upper())] if match else None
            rest = match[2] if match else words
            meaning = EntryColumn.named(rest or "name")
            column = None if side else cls.named(words)
            if side and meaning is EntryColumn.NAME:
                column, on_the_left = side.name, side
            elif side and meaning is EntryColumn.NUMBER:
                column = side.number
            elif (rest == "elo" or meaning is EntryColumn.RATING) and (side := side or on_the_left):
                column = side.rating
            elif rest in ("result", "res"):
                results.append(index)
            elif rest == "score":
                scores.append(index)
            found.append(column)
        results = results or scores
        for index, column in zip(results, (cls.RESULT, cls.BLACK_RESULT), strict=False):
            found[index] = column
        has_players = all(side.name in found or side.number in found for side in SIDES.values())
        return found if has_players and len(results) in (1, 2) else []


class SideColumns(NamedTuple):
    """The columns that describe White, or Black."""

    number: Column[int]
    name: Column[str]
    rating: Column[str]

    def player(self, header: Header) -> Column[Any]:
        """The column that says who it is: the name, or else the number."""
        return self.name if self.name in header else self.number


SIDES = {
    Color.WHITE: SideColumns(GameColumn.WHITE_NO, GameColumn.WHITE, GameColumn.WHITE_RATING),
    Color.BLACK: SideColumns(GameColumn.BLACK_NO, GameColumn.BLACK, GameColumn.BLACK_RATING),
}


class Side(NamedTuple):
    """A player as one row names them: by number, by name or by both."""

    number: int
    name: str
    rating: str = ""


class GameRow(NamedTuple):
    """A row of the list, whose players are not yet found among the entries."""

    row: int
    section: str
    round: int
    """0 where the cell is blank, as for `board`."""
    board: int
    white: Side | None
    black: Side | None
    """None for a bye, whose player is `white`. Both are None in a row that has a problem."""
    score: Score | None
    why: str
    part: int = 0
    """1 or 2 where one row holds both games of a round, and so is read as two of these."""


_NOBODY = Side(0, BYE)
_Game = tuple[Side | None, Side | None, Score | None]
_NO_GAME = None, None, None
_BOTH_SCORES = (
    "Type the score of both games: 2-0, 1.5-.5, 1-1, .5-1.5 or 0-2; or X, F or 0F-0F for a forfeit."
)
_TWO_BYES: dict[float | None, str] = {2: "BB", 1: "HH", 0.5: "HU", 0: "UU"}
"""By a bye's points in a round of two games, what stands for each game."""


def find_games_header(table: InputTable) -> Header | None:
    """The first row with headings for White, Black and the result."""
    return find_header(table, GameColumn)


def required_games_header(table: InputTable, *needed: Column[Any]) -> Header:
    """The header of a table that must be a list of games, and have the `needed` columns too."""
    header = find_games_header(table) or Header(table, table.first_row)
    if not header.columns.keys() >= {GameColumn.RESULT, *needed}:
        raise no_header(header, [*needed, GameColumn.WHITE, GameColumn.BLACK, GameColumn.RESULT])
    return header


def read_games(
    header: Header,
    rows: Sequence[int] | None = None,
    has_two_games: Callable[[str], bool] = lambda _: False,
) -> tuple[list[GameRow], list[Problem]]:
    """The rows that name a player or a result, and their problems. `rows` limits what is read.

    `has_two_games` says of a section's name whether its rounds have two games.
    """
    reader = TableReader(header, rows)
    values, problems = reader.values, reader.problems
    halves = [column for column in (GameColumn.RESULT, GameColumn.BLACK_RESULT) if column in header]
    whites, blacks = (
        list(map(_side, values(side.number), values(side.name), values(side.rating)))
        for side in SIDES.values()
    )
    columns = (
        reader.rows,
        values(GameColumn.SECTION),
        values(GameColumn.ROUND),
        values(GameColumn.BOARD),
        whites,
        blacks,
        zip(*map(values, halves), strict=True),
        values(GameColumn.WHY),
    )
    unreadable = {bad.location.row for bad in problems if bad.stops is Stops.EVERYTHING}
    double = {name: key_of(name) for name in set(columns[1]) if has_two_games(name)}
    whole_rounds = _whole_rounds(*columns[:3], whites, blacks, double) if double else ()
    games: list[GameRow] = []
    for row, section, round, board, white, black, result, why in zip(*columns, strict=True):
        if not (white or black or any(result) or row in unreadable):
            continue
        try:
            if row in unreadable:
                games.append(GameRow(row, section, round, board, *_NO_GAME, why))
            elif row in whole_rounds:
                first, second = _two_games(white, black, result)
                games.append(GameRow(row, section, round, board, *first, why, 1))
                games.append(GameRow(row, section, round, board, *second, why, 2))
            else:
                games.append(GameRow(row, section, round, board, *_game(white, black, result), why))
        except InputError as error:
            text = f"{_subject(round, white, black)}: {error}"
            problems.append(header.problem(row, GameColumn.RESULT, text))
            games.append(GameRow(row, section, round, board, *_NO_GAME, why))
        if games[-1].score is None and (cause := _unsettled(games[-2:])):
            stops = Stops.PAIRING | Stops.AWARDS | Stops.REPORT
            problems.append(header.problem(row, GameColumn.RESULT, cause, stops))
    return games, [*header.warnings, *reader.doubtful_headings(GameColumn), *problems]


def _unsettled(last_two: list[GameRow]) -> str:
    """Why the last of these games cannot simply be still playing, if it cannot."""
    first, game = last_two[0], last_two[-1]
    if game.white and not game.black:
        return f"{_subject(game.round, game.white)}: a bye may be worth 1, ½ or 0. Type its points."
    if game.part == 2 and first.score:
        return (
            f"{_subject(first.round, first.white, first.black)}: this is the result of one game, "
            f"and the round has two. {_BOTH_SCORES}"
        )
    return ""


def _whole_rounds(
    rows: Sequence[int],
    sections: Sequence[str],
    rounds: Sequence[int],
    whites: Sequence[Side | None],
    blacks: Sequence[Side | None],
    double: Mapping[str, str],
) -> set[int]:
    """The rows that stand for both games of a round, since no other row has their players.

    `double` holds the key of each section whose rounds have two games.
    """
    seats = {
        row: [
            (double[section], round, side.number or side.name.casefold())
            for side in (white, black)
            if side and side is not _NOBODY
        ]
        for row, section, round, white, black in zip(
            rows, sections, rounds, whites, blacks, strict=True
        )
        if section in double
    }
    counts = Counter(seat for taken in seats.values() for seat in taken)
    return {row for row, taken in seats.items() if all(counts[seat] == 1 for seat in taken)}


def _two_games(
    white: Side | None, black: Side | None, result: tuple[str, ...]
) -> tuple[_Game, _Game]:
    """The colors change for the second game. A bye or a forfeit covers both."""
    is_bye = not (white and black) or _NOBODY in (white, black)
    if is_bye and (byes := _TWO_BYES.get(as_number(result[0]))):
        return _game(white, black, (byes[0],)), _game(white, black, (byes[1],))
    if not is_bye and (scores := read_two_scores("-".join(result))):
        return (white, black, scores[0]), (black, white, scores[1])
    try:
        first = white, black, score = _game(white, black, result)
    except InputError:
        if is_bye:
            raise
        raise InputError(f"{quoted('-'.join(result))} is not a score. {_BOTH_SCORES}") from None
    if is_bye:
        return first, first
    is_forfeit = score and score.white.forfeit
    return first, (black, white, Score(score.black, score.white) if score and is_forfeit else None)


def _game(white: Side | None, black: Side | None, result: tuple[str, ...]) -> _Game:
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
