"""What happened to one player in one round."""

from dataclasses import dataclass
from enum import Enum


class Color(Enum):
    """The side that a player had."""

    WHITE = "W"
    BLACK = "B"

    # An Enum's own hash is written in Python, and a large event asks for it very often.
    __hash__ = object.__hash__

    @property
    def opposite(self) -> "Color":
        """The opponent's color."""
        return Color.BLACK if self is Color.WHITE else Color.WHITE


class Outcome(Enum):
    """US Chess's result codes, with the points that each scores and whether it is rated."""

    WIN = "W", 1.0, True
    DRAW = "D", 0.5, True
    LOSS = "L", 0.0, True
    FORFEIT_WIN = "X", 1.0, False
    FORFEIT_DRAW = "Z", 0.5, False
    FORFEIT_LOSS = "F", 0.0, False
    FULL_BYE = "B", 1.0, False
    HALF_BYE = "H", 0.5, False
    UNPAIRED = "U", 0.0, False
    ONE_SIDED_WIN = "N", 1.0, True
    ONE_SIDED_DRAW = "R", 0.5, True
    ONE_SIDED_LOSS = "S", 0.0, True

    opposite: "Outcome"
    """What the opponent scored, unless their own cell says otherwise."""

    __hash__ = object.__hash__

    def __init__(self, code: str, points: float, rated: bool) -> None:
        self.code = code
        self.points = points
        self.rated = rated
        self.forfeit = code in "XZF"
        self.bye = code in "BHU"
        # A director may rule a game differently for its two players.
        self.one_sided = code in "NRS"


BY_CODE = {outcome.code: outcome for outcome in Outcome}
PLAYED = {1.0: Outcome.WIN, 0.5: Outcome.DRAW, 0.0: Outcome.LOSS}
FORFEITED = {1.0: Outcome.FORFEIT_WIN, 0.5: Outcome.FORFEIT_DRAW, 0.0: Outcome.FORFEIT_LOSS}
BYES = {1.0: Outcome.FULL_BYE, 0.5: Outcome.HALF_BYE, 0.0: Outcome.UNPAIRED}
for _outcome in Outcome:
    _outcome.opposite = (PLAYED if _outcome.rated else FORFEITED)[1 - _outcome.points]


@dataclass(frozen=True, slots=True)
class Result:
    """One player's half of a game, or a bye."""

    outcome: Outcome
    opponent: int = 0
    """The opponent's number in the section; 0 is nobody."""
    color: Color | None = None

    def mirrored(self, player: int) -> "Result":
        """The same game as the opponent sees it. `player` is whose result this one is."""
        return Result(self.outcome.opposite, player, self.color and self.color.opposite)

    def __str__(self) -> str:
        color = self.color.value.lower() if self.color and self.opponent else ""
        return f"{self.outcome.code}{self.opponent or ''}{color}"


NOT_PAIRED = Result(Outcome.UNPAIRED)
