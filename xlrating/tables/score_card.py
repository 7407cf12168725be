"""The calculator's two tables: one player's details, and their games."""

from dataclasses import dataclass, field
from typing import NamedTuple

from xlrating.errors import InputError, Problem
from xlrating.event.section import Event, Section
from xlrating.limits import MAX_ROUNDS
from xlrating.tables.cells.ratings import (
    UNRATED,
    PrintedRating,
    games_behind,
    read_games,
    read_rated,
    read_rating,
)
from xlrating.tables.cells.results import read_points
from xlrating.tables.cells.values import Cell, cell_at, is_blank, text_of
from xlrating.tables.charts.player_cells import read_floor, read_peak
from xlrating.tables.details import Detail, Details, find_details, read_event_details, read_timing
from xlrating.tables.table import CellReader, InputTable, key_of

CARD_HEADINGS = ("Opponent", "Rating", "Result")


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
    given, cells = find_details(details), CellReader(games)
    event = read_event_details(given)
    time_control, kind = read_timing(given)
    event.sections = [Section([], kind=kind, time_control=time_control)]
    rating = given.entry(Detail.RATING, read_rating)
    card = ScoreCard(
        event,
        rating,
        _earlier_games(given, rating),
        given.entry(Detail.PEAK, read_peak),
        given.entry(Detail.FLOOR, read_floor),
        given.entry(Detail.TARGET, read_rated),
        _read_games(cells),
    )
    card.problems = [*dict.fromkeys(given.problems), *cells.problems]
    return card


def _earlier_games(given: Details, rating: PrintedRating | None) -> int | None:
    count = given.entry(Detail.EARLIER_GAMES, read_games)
    try:
        return games_behind(rating, count) if rating else None
    except InputError as error:
        place = given.cells.get(Detail.EARLIER_GAMES, given.cells[Detail.RATING])
        given.refuse(*place, f"{Detail.EARLIER_GAMES.value}: {error}")
        return None


def _read_games(cells: CellReader) -> list[CardGame]:
    found = cells.table.find_headings(CARD_HEADINGS)
    if found is None:
        cells.refuse(0, None, "No row holds the headings Opponent, Rating and Result. Put it back.")
        return []
    header, positions = found
    names, ratings, results = (positions[key_of(heading)] for heading in CARD_HEADINGS)
    games = [CardGame()] * MAX_ROUNDS
    for index in range(header + 1, len(cells.table.rows)):
        row, subject = cells.table.rows[index], f"Game {index - header}"
        points = cells.read(index, results, subject, read_points)
        has_rating = not is_blank(cell_at(row, ratings))
        if points is None and not (has_rating and is_blank(cell_at(row, results))):
            continue
        if index - header > MAX_ROUNDS:
            cells.refuse(
                index, None, f"Only {MAX_ROUNDS} rows of games are read. Move this one up."
            )
            break
        if not has_rating:
            cells.refuse(index, ratings, f"{subject}: {_NO_RATING}")
        name = cells.read(index, names, subject, text_of) or ""
        games[index - header - 1] = CardGame(
            name, cells.read(index, ratings, subject, _read_opponent), points
        )
    return games


_NO_RATING = (
    "the opponent has no rating. Type it in, or, for unrated opponents, use an event's workbook, "
    "which rates everyone together."
)


def _read_opponent(cell: Cell) -> float:
    if read_rating(cell) == UNRATED:
        raise InputError(_NO_RATING)
    return read_rated(cell)
