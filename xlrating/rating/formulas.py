"""The single formulas of the US Chess system, each a function of numbers.

The steps are those of Glickman and Doan, "The US Chess Rating System" (2020), section 1.
"""

from collections.abc import Iterable, Sequence
from math import ceil, exp, floor, inf, log, sqrt

from xlrating.event.entry import History
from xlrating.event.kind import Kind, System
from xlrating.rating.rules import Rules

LOWEST_RATING = 100.0
HIGHEST_SPECIAL_RATING = 2700.0
MOST_EFFECTIVE_GAMES = 50
MOST_SPECIAL_GAMES = 8
MATCH_LIMIT = 50
TOLERANCE = 1e-7
_LOG_STRENGTH_PER_POINT = log(10) / 400
_MIXED = History.MIXED
_ANCHOR_OFFSETS = {History.ALL_WINS: -400.0, History.ALL_LOSSES: 400.0}


def strength_of(rating: float) -> float:
    """10^(rating/400). A winning expectancy is one strength over the sum of the two."""
    return exp(rating * _LOG_STRENGTH_PER_POINT)


def expected_score(own: float, opponents: Iterable[int], strengths: Sequence[float]) -> float:
    """The sum of the winning expectancies. `opponents` are positions in `strengths`."""
    expected = 0.0
    for opponent in opponents:
        expected += own / (own + strengths[opponent])
    return expected


def expectancy(rating: float, opponents: Sequence[float]) -> float:
    """The expected score against opponents with these ratings."""
    own, *strengths = map(strength_of, [rating, *opponents])
    return expected_score(own, range(len(strengths)), strengths)


def effective_games(rating: float, games: int | None, rules: Rules) -> float:
    """How many games the old rating weighs as: the earlier ones, up to the cap N* (step 2)."""
    cap = rules.games_cap
    if rating > cap.top:
        most: float = MOST_EFFECTIVE_GAMES
    else:
        gap = cap.center - rating
        most = MOST_EFFECTIVE_GAMES / sqrt(cap.base + cap.slope * gap * gap)
    return most if games is None or games > most else games


def k_factor(rating: float, effective: float, event_games: int, rules: Rules, kind: Kind) -> float:
    """K of the standard formula: the rating points for each game point above expectation."""
    k = 400.0 / (effective + event_games / 2) if kind.half_k else 800.0 / (effective + event_games)
    # In a dual-rated event, a master's regular K falls to a quarter between 2200 and 2500.
    if rating > 2200.0 and kind.dual and kind.system is System.REGULAR and rules.dual_rated_k:
        return k * max(0.25, 6.5 - 0.0025 * rating)
    return k


def bonus_threshold(opponents: Sequence[int], rules: Rules, kind: Kind) -> float:
    """The gain beyond which each point counts twice; infinite where no bonus can be earned."""
    games = len(opponents)
    if games < 3 or kind.match:
        return inf
    people = len(set(opponents))
    if people < games:
        # Three games need three opponents; in more, nobody may be met over twice.
        too_few = games == 3 or (rules.approximate and people < 3)
        if too_few or meets_anyone_thrice(opponents):
            return inf
    multiplier = rules.bonus_threshold if kind.bonus_threshold is None else kind.bonus_threshold
    return multiplier * (sqrt(games) if games > 4 else 2.0)


def meets_anyone_thrice(opponents: Sequence[int]) -> bool:
    """Whether some opponent is met three times or more, which rules out a bonus and a norm."""
    if len(set(opponents)) > len(opponents) - 2:
        return False
    ordered = sorted(opponents)
    return any(first == third for first, third in zip(ordered, ordered[2:], strict=False))


def linear_rating(rating: float, games: float, opponents: Sequence[float], score: float) -> float:
    """The special formula of 2001. On no earlier games it is the performance rating."""
    played = len(opponents)
    return (games * rating + sum(opponents) + 400.0 * (2.0 * score - played)) / (games + played)


def special_rating(
    rating: float, effective: float, history: History, opponents: Sequence[float], score: float
) -> float:
    """The special formula: the rating, nearest to the old one, that expects the real score.

    Earlier games count as `effective` games against an anchor, and expectancy is a straight line
    from 0 to 1 over 800 points. Scores here are in those 800ths, above an even score.
    """
    anchor = 0.0 if history is _MIXED else _ANCHOR_OFFSETS[history]
    # At the old rating, the earlier games are just as expected. Only the new ones fall short.
    shortfall = 400.0 * (2.0 * score - len(opponents))
    for opponent in opponents:
        lead = rating - opponent
        shortfall -= -400.0 if lead < -400.0 else 400.0 if lead > 400.0 else lead
    if shortfall > TOLERANCE:
        rating += _climb(shortfall, [met - rating for met in opponents], anchor, effective)
    elif shortfall < -TOLERANCE:
        rating -= _climb(-shortfall, [rating - met for met in opponents], -anchor, effective)
    return rating if rating < HIGHEST_SPECIAL_RATING else HIGHEST_SPECIAL_RATING


def _climb(shortfall: float, opponents: list[float], anchor: float, weight: float) -> float:
    """How far up from 0 the expected score has grown by the shortfall.

    Each game adds to the slope only within 400 points of its opponent, so the way is straight
    between those knots. Bisection could not find the near end of a level stretch.
    """
    here = 0.0
    while True:
        # The anchor is never over 400 points ahead, so its slope has begun.
        slope, knot = (weight, anchor + 400.0) if here < anchor + 400.0 else (0.0, inf)
        for opponent in opponents:
            edge = opponent - 400.0
            if here >= edge:
                edge = opponent + 400.0
                if here >= edge:
                    continue
                slope += 1.0
            if edge < knot:
                knot = edge
        if knot == inf:
            return here
        rise = slope * (knot - here)
        if slope and rise > shortfall - TOLERANCE:
            return here + shortfall / slope
        here, shortfall = knot, shortfall - rise


def nearest(rating: float) -> int:
    """The nearest whole number. Halves go up, where Python's `round` goes to even."""
    return floor(rating + (0.5 + TOLERANCE))


def away_from(old: float, new: float) -> int:
    """The whole number away from the old rating, as US Chess rounded until September 2014."""
    if new == old:
        return nearest(old)
    return ceil(new - TOLERANCE) if new > old else floor(new + TOLERANCE)
