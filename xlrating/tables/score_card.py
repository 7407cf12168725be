"""One player's games: as a function's arguments, or as the calculator's two tables."""

import re
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from xlrating.errors import InputError, Problem, TableError
from xlrating.event.section import Event, Section
from xlrating.limits import MAX_ROUNDS
from xlrating.rating.one_player import Games
from xlrating.tables.cells.ratings import (
    UNRATED,
    PrintedRating,
    games_behind,
    read_rated,
    read_rating,
)
from xlrating.tables.cells.results import read_points
from xlrating.tables.cells.values import (
    Cell,
    Read,
    as_number,
    cell_at,
    is_blank,
    line_of,
    read_text,
    text_of,
)
from xlrating.tables.columns import Column, Columns, Look, optional
from xlrating.tables.event_details import Detail, find_details, read_event_details, read_timing
from xlrating.tables.table import InputTable, RowReader, TableReader, find_header, required_header

_BYE_OR_FORFEIT = re.compile(r".*\b(bye|forfeit)\b.*|\s*[bhuxf]\s*", re.IGNORECASE)


class CellLine:
    """A row or column of cells, with the name that messages call it by."""

    def __init__(self, name: str, cells: object) -> None:
        line = line_of(cells)
        self.name = name
        self.size = end = len(line)
        # Dropping the blank tail keeps a whole column cheap.
        while end and is_blank(line[end - 1]):
            end -= 1
        self.filled = line[:end]

    def __getitem__(self, index: int) -> Cell:
        return cell_at(self.filled, index)

    def read(self, index: int, read: Callable[[Cell], Read]) -> Read:
        """Read one cell, and name it if it is refused."""
        try:
            return read(self[index])
        except InputError as error:
            raise InputError(f"{self.name}, cell {index + 1}: {error}") from None

    def check_beside(self, opponents: "CellLine") -> None:
        """Refuse a line that does not have a cell for each opponent."""
        if self.size != opponents.size and len(self.filled) != len(opponents.filled):
            raise InputError(
                f"{self.name}: there are {self.size} cells for {opponents.size} opponents. "
                "Select ranges of equal length."
            )


def opponent_ratings(opponents: CellLine) -> list[float]:
    """Read the opponents' ratings. Blanks, byes and forfeits are left out."""
    return [opponents.read(index, _read_opponent) for index in _rounds_paired(opponents)]


def rated_games(opponents: CellLine, results: CellLine, ids: CellLine | None = None) -> Games:
    """Read the games that count: those that were played and have a result."""
    one_for_all = results.size == 1 and opponents.size > 1
    total = as_number(results[0]) if one_for_all else None
    if total is None:
        played, score = _game_by_game(opponents, results)
    else:
        played, score = _rounds_paired(opponents), total
        _check_total(total, len(played))
        if total and any(map(_is_scoring_bye, opponents.filled)):
            raise InputError(
                f"results: {total:g} may or may not include the bye or forfeit among the "
                "opponents. Give a result for each opponent, or clear that cell."
            )
    ratings = [opponents.read(index, _read_opponent) for index in played]
    # Calc hands over an optional argument's lone blank cell as 0.
    if ids is None or all(text_of(cell) in ("", "0") for cell in ids.filled):
        return Games(ratings, score)
    ids.check_beside(opponents)
    return Games(ratings, score, [_person(ids, index) for index in played])


def require_games(ratings: Sequence[float]) -> None:
    """Refuse a figure that has no meaning without a rated game."""
    if not ratings:
        raise InputError("opponents: there are no rated games. Give an opponent's rating.")


def _game_by_game(opponents: CellLine, results: CellLine) -> tuple[list[int], float]:
    """The positions of the games that were played, and the points from them."""
    if results.filled:
        results.check_beside(opponents)
    for index in range(len(opponents.filled)):
        opponents.read(index, text_of)  # An error value is refused even in a bye.
    played, score = [], 0.0
    for index in range(len(results.filled)):
        points = results.read(index, read_points)
        if points is not None and not _is_bye(opponents[index], points):
            played.append(index)
            score += points
    return played, score


def _check_total(total: float, games: int) -> None:
    if total % 0.5 or not 0 <= total <= games:
        raise InputError(
            f"results: {total:g} is not a possible score from {games} games. "
            "Give the points from rated games only, or a result for each opponent."
        )


def _rounds_paired(opponents: CellLine) -> list[int]:
    cells = enumerate(opponents.filled)
    return [index for index, cell in cells if not is_blank(cell) and not _is_bye(cell)]


def _is_bye(opponent: Cell, points: float = 0) -> bool:
    if not isinstance(opponent, str) or not _BYE_OR_FORFEIT.fullmatch(opponent):
        return False
    # Being unpaired scores nothing, so a U beside points must mean an unrated opponent.
    return not (points and text_of(opponent).upper() == "U")


def _is_scoring_bye(opponent: Cell) -> bool:
    return _is_bye(opponent) and text_of(opponent).upper() not in ("U", "F")


def _read_opponent(cell: Cell) -> float:
    rating = read_rating(cell).rating
    if rating is None:
        raise InputError(
            "this game's opponent has no rating. Type it in. "
            "Games against unrated players need the whole wall chart and USCF_SECTION."
        )
    return rating


def _person(ids: CellLine, index: int) -> Hashable:
    """An opponent with no ID is nobody else."""
    return ids.read(index, text_of).lower().lstrip("0") or index


_NO_RATING = (
    "the opponent has no rating. Type it in, or, for unrated opponents, use an event's workbook, "
    "which rates everyone together."
)


def _read_card_opponent(cell: Cell) -> float:
    if read_rating(cell) == UNRATED:
        raise InputError(_NO_RATING)
    return read_rated(cell)


class CardColumn(Columns):
    OPPONENT = Column("Opponent", read_text, width=22, look=Look.WORDS)
    RATING = Column("Rating", optional(_read_card_opponent), width=16)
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
    if details is games and (header := find_header(games, CardColumn, *CardColumn.ALL)):
        details = replace(details, rows=details.rows[: header.row - details.first_row])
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
        [problem for problem in dict.fromkeys(given.problems + problems) if problem.stops],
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
