"""One player's opponents and results, each in a row or column of cells."""

import re
from collections.abc import Callable, Hashable, Sequence

from xlrating.errors import InputError
from xlrating.rating.one_player import Games
from xlrating.tables.cells.ratings import read_rating
from xlrating.tables.cells.results import read_points
from xlrating.tables.cells.values import Cell, Read, as_number, cell_at, is_blank, line_of, text_of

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
