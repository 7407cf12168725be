"""The director's choices among the variations of the pairing rules."""

from dataclasses import dataclass
from math import inf

from xlrating.event.result import Color

PLUS_TWO = 2
NEVER = inf


@dataclass(frozen=True, slots=True)
class PairingOptions:
    double: bool = False
    """Each pairing plays two games, one with each color."""
    top_down: bool = False
    """Of equal repairs, board 1 chooses first (29E6b). Otherwise the smallest is made (29E6a)."""
    accelerated: bool = False
    """The top half is paired with a point added in rounds 1 and 2 (28R1)."""
    first_color: Color = Color.WHITE
    """The top player's color in round 1, from the coin toss (29E2)."""
    teammates_meet_from: float = PLUS_TWO
    """The plus score from which teammates meet rather than leave their group (28N1 to 28N3)."""
    ignore_teams: bool = False
    rating_limits: bool = True
    """Without them, a switch for colors may be of any size (29E5h)."""
    spare_newcomers: bool = False
    """The bye goes up a group rather than to a player who has never had a rated game (28L5)."""
