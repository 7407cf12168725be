"""Two games against one opponent in one cell: `6--1.5`, or SwissSys's `$6`, `#6` and `%6`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from xlrating.event.result import Color, Outcome, Result
from xlrating.tables.cells.values import Cell, as_number, text_or_blank

_W, _D, _L = Outcome.WIN, Outcome.DRAW, Outcome.LOSS
_BY_POINTS = {2.0: (_W, _W), 1.5: (_W, _D), 1.0: (_W, _L), 0.5: (_L, _D), 0.0: (_L, _L)}
_BY_SIGN = {
    "$": (_W, _W),
    "#": (_W, _D),
    "%": (_D, _D),
    "W": (_W, _L),
    "D": (_L, _D),
    "L": (_L, _L),
}
_SIGNED = re.compile(r"([$#%WDL]) ?(\d{1,6}) ?([WB])?", re.ASCII)
_SCORED = re.compile(r"(\d{1,6}) ?-- ?(.+)", re.ASCII)


class TwoGames(NamedTuple):
    """A round of two games, as one player's cell gives it."""

    outcomes: tuple[Outcome, Outcome]
    opponent: int
    color: Color | None = None
    """In the first game."""


def has_signs(cells: Iterable[Cell]) -> bool:
    """Whether a cell has SwissSys's signs, beside which W is 1 point of 2, and D is ½."""
    return any(
        isinstance(cell, str) and cell.lstrip()[:1] in "$#%" and _SIGNED.fullmatch(cell.strip())
        for cell in cells
    )


def read_two_games(cell: Cell, signs: bool) -> TwoGames | None:
    """The two games in a cell; None if it is in no such form. See `has_signs` for `signs`."""
    text = text_or_blank(cell).upper()
    if signs and (match := _SIGNED.fullmatch(text)):
        return TwoGames(_BY_SIGN[match[1]], int(match[2]), Color(match[3]) if match[3] else None)
    if (match := _SCORED.fullmatch(text)) and (points := as_number(match[2])) in _BY_POINTS:
        return TwoGames(_BY_POINTS[points or 0], int(match[1]))
    return None


def as_two_rounds(cell: TwoGames | Result | None, player: int) -> list[Result | None]:
    """A result for each game. A bye or forfeit covers both; a single game leaves one unplayed."""
    if isinstance(cell, TwoGames):
        (first, second), opponent, color = cell
        # The cells do not say who won first, but the two players' must agree.
        if (first, second) == (_W, _L) and opponent < player:
            first, second = second, first
        return [
            Result(first, opponent, color),
            Result(second, opponent, color and color.opposite),
        ]
    return [cell, Result(Outcome.UNPAIRED) if cell and cell.outcome.rated else cell]
