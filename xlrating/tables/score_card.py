"""The calculator's two tables: one player's details, and their games."""

from dataclasses import dataclass, field
from typing import NamedTuple

from xlrating.errors import InputError, Problem, TableError
from xlrating.event.section import Event, Section
from xlrating.limits import MAX_ROUNDS
from xlrating.tables.cells.ratings import (
    UNRATED,
    PrintedRating,
    games_behind,
    read_rated,
    read_rating,
)
from xlrating.tables.cells.results import read_points
from xlrating.tables.cells.values import Cell, read_text
from xlrating.tables.columns import Column, Columns, Look, optional
from xlrating.tables.event_details import Detail, find_details, read_event_details, read_timing
from xlrating.tables.table import InputTable, RowReader, TableReader, required_header

_NO_RATING = (
    "the opponent has no rating. Type it in, or, for unrated opponents, use an event's workbook, "
    "which rates everyone together."
)


def _read_opponent(cell: Cell) -> float:
    if read_rating(cell) == UNRATED:
        raise InputError(_NO_RATING)
    return read_rated(cell)


class CardColumn(Columns):
    OPPONENT = Column("Opponent", read_text, width=22, look=Look.WORDS)
    RATING = Column("Rating", optional(_read_opponent), width=16)
    RESULT = Column("Result", read_points, look=Look.CODE)


class CardGame(NamedTuple):
    name: str = ""
    rating: float | None = None
    """None for an empty row, a bye or a forfeit."""
    points: float | None = None
    """None is still to be played."""


@dataclass
class ScoreCard:
    event: Event
    """With one section, which has no entries: it says which rules and kind apply."""
    rating: PrintedRating | None
    """None is not typed yet."""
    earlier_games: int | None
    peak: float | None
    floor: int | None
    target: float | None
    games: list[CardGame] = field(default_factory=list)
    """One for each row under the headings."""
    problems: list[Problem] = field(default_factory=list)


def read_score_card(details: InputTable, games: InputTable) -> ScoreCard:
    """Read the tables, which may be one above the other in the same rows. Nothing is raised."""
    given, event, problems = find_details(details), Event([]), list[Problem]()
    read_event_details(given, event)
    time_control, kind = read_timing(given)
    event.sections = [Section([], kind=kind, time_control=time_control)]
    rating = given.value(Detail.RATING)
    return ScoreCard(
        event,
        rating,
        _earlier_games(given, rating),
        given.value(Detail.PEAK),
        given.value(Detail.FLOOR),
        given.value(Detail.TARGET),
        _read_games(games, problems),
        [*dict.fromkeys(given.problems), *problems],
    )


def _earlier_games(given: RowReader, rating: PrintedRating | None) -> int | None:
    count = given.value(Detail.EARLIER_GAMES)
    try:
        return games_behind(rating, count) if rating else None
    except InputError as error:
        blamed = Detail.EARLIER_GAMES if Detail.EARLIER_GAMES in given.locations else Detail.RATING
        given.refuse(blamed, f"{Detail.EARLIER_GAMES.heading}: {error}")
        return None


def _read_games(table: InputTable, problems: list[Problem]) -> list[CardGame]:
    try:
        header = required_header(table, CardColumn, *CardColumn.ALL)
    except TableError as error:
        problems += error.problems
        return []
    games, reader = [CardGame()] * MAX_ROUNDS, TableReader(header)
    for row in reader:
        points, has_rating = row.value(CardColumn.RESULT), row.is_filled(CardColumn.RATING)
        if points is None and (row.is_filled(CardColumn.RESULT) or not has_rating):
            continue
        if row.row - header.row > MAX_ROUNDS:
            text = f"Only {MAX_ROUNDS} rows of games are read. Move this one up."
            problems.append(header.problem(row.row, None, text))
            break
        if not has_rating:
            row.refuse(CardColumn.RATING, f"Rating: {_NO_RATING}")
        name, rating = row.value(CardColumn.OPPONENT), row.value(CardColumn.RATING)
        games[row.row - header.row - 1] = CardGame(name, rating, points)
    problems[:0] = reader.problems
    return games
