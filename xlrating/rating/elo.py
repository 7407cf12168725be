"""Classic Elo and FIDE: new = old + K * (score - expected), with expected scores from a table."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from statistics import fmean

from xlrating.rating.formulas import expectancy, nearest

NEW_PLAYER_GAMES = 30
"""A player with fewer games is new. Elo's text leaves the word open; this is FIDE's limit."""

# The largest rating difference at which the stronger player expects 50%, 51%, ... 99%.
_LARGEST_DIFFERENCES = (
    3, 10, 17, 25, 32, 39, 46, 53, 61, 68, 76, 83, 91, 98, 106, 113, 121, 129, 137, 145,
    153, 162, 170, 179, 188, 197, 206, 215, 225, 235, 245, 256, 267, 278, 290, 302, 315, 328, 344,
    357, 374, 391, 411, 432, 456, 484, 517, 559, 619, 735,
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Method:
    """How the expected score is worked out."""

    logistic: bool = False
    """The curve, game by game, in place of the table on the average opponent."""
    half_points: bool = False


def expected_percent(lead: float) -> int:
    """The percentage that Elo's table expects of a player this many points ahead."""
    edge = bisect_left(_LARGEST_DIFFERENCES, nearest(abs(lead)))
    return 50 + edge if lead >= 0 else 50 - edge


def expected_score(rating: float, opponents: Sequence[float], method: Method) -> float:
    """The points expected against these opponents."""
    if not opponents:
        return 0.0
    if method.logistic:
        expected = expectancy(rating, opponents)
    else:
        expected = len(opponents) * expected_percent(rating - fmean(opponents)) / 100
    return nearest(2 * expected) / 2 if method.half_points else expected


def k_factor(rating: float, new_player: bool) -> int:
    """Elo's K: 25 for a new player, then 15, and 10 from 2400."""
    if new_player:
        return 25
    return 15 if rating < 2400 else 10


def new_rating(
    rating: float, opponents: Sequence[float], score: float, k: float, method: Method
) -> float:
    """The rating after these games, unrounded."""
    return rating + k * (score - expected_score(rating, opponents, method))


LARGEST_GAP = 400
UNLIMITED_RATING = 2650
UNLIMITED_SINCE = date(2025, 10, 1)


def fide_change(
    rating: float, opponents: Sequence[float], score: float, k: float, day: date
) -> float:
    """The change by FIDE's table, game by game, with a gap over 400 counted as 400."""
    leads = [rating - opponent for opponent in opponents]
    if rating < UNLIMITED_RATING or day < UNLIMITED_SINCE:
        leads = [max(-LARGEST_GAP, min(lead, LARGEST_GAP)) for lead in leads]
    # Whole hundredths, so that no binary fraction tips the month's rounding.
    return k * (100 * score - sum(map(expected_percent, leads))) / 100
