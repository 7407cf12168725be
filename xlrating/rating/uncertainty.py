"""How far a new rating can be from the published one, given what the wall chart leaves unknown.

The constants are fitted to real sections; docs/accuracy.md has the method and the coverage.
"""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from math import hypot, sqrt
from statistics import fmean, median
from typing import NamedTuple

from xlrating.event.kind import Kind, System
from xlrating.rating.formulas import LOWEST_RATING, nearest, strength_of
from xlrating.rating.rules import Rules
from xlrating.rating.section import Passes, RatedPlayer, RatingCalculation
from xlrating.rating.start import ADULT_RATING, MOST_START_GAMES, UNKNOWN_AGE_RATING, Basis

AGE_STARTS = (300.0, ADULT_RATING)
"""The lowest and highest start from age: those of a child of six and of an adult."""
GRADE_OFFSETS = (-65.0, 65.0)
"""How far a start from grade may be off, since the ages in one grade span over two years."""
OTHER_RATING_OFFSETS = (-350.0, 100.0)
"""How far a newcomer's rating in another system may lie from the level that they played at."""
NUDGE = 50.0
"""How far an old rating is moved to measure its effect: about a month's drift."""
ROUNDING_MARGIN = 0.6
"""Half a point for the player's own hidden fraction, and a little for the opponents'."""


class Drift(NamedTuple):
    """How many points below and above a figure the true one may be."""

    down: float = 0.0
    up: float = 0.0


NO_DRIFT = Drift()


class Unknown(Enum):
    """The facts that a wall chart may lack, and that make a new rating uncertain."""

    FRACTIONS = auto()
    FLOOR = auto()
    START = auto()
    OLD_RATINGS = auto()
    """The player's own rating before the section, or an opponent's."""


class RatingRange(NamedTuple):
    """The lowest and highest new rating that are likely."""

    low: int
    high: int
    widest: Unknown | None
    """The unknown that widens the range most."""
    newcomer: RatedPlayer | None
    """The nearest player whose start is unknown, who may be this one."""


def monthly_drift(rating: float) -> Drift:
    """How far the latest rating may be from this monthly one.

    The 5th and 95th percentiles of real entries, and half as much again, since the sample
    under-counts busy players.
    """
    down, up = (23, 94) if rating < 1000 else (33, 44) if rating < 1600 else (22, 23)
    return Drift(1.5 * down, 1.5 * up)


def rating_ranges(
    players: Sequence[RatedPlayer], rules: Rules, kind: Kind, drifts: Mapping[int, Drift]
) -> list[RatingRange | None]:
    """Low and High for each player of a rated section; None for one who stays unrated.

    `drifts` has, by position among the players, the doubt in each old rating that has any.
    """
    margin = ROUNDING_MARGIN if fractions_hidden(players, rules) else 0.0
    of_starts = _effects_of_starts(players, rules, kind)
    of_ratings = _effects_of_drifts(players, drifts)
    newcomers = _nearest_newcomers(players)
    return [
        _range(player, of_start, of_rating, margin, newcomer)
        for player, of_start, of_rating, newcomer in zip(
            players, of_starts, of_ratings, newcomers, strict=True
        )
    ]


def newcomers_hold_other_ratings(kind: Kind) -> bool:
    """Few play their first rated game online or at blitz, so there a start comes from a rating."""
    return kind.online or kind.system is System.BLITZ


def typical_rating(players: Sequence[RatedPlayer]) -> float:
    """The median of the old ratings."""
    ratings = [player.record.rating for player in players if player.record.rating is not None]
    return median(ratings or [UNKNOWN_AGE_RATING])


def fractions_hidden(players: Sequence[RatedPlayer], rules: Rules) -> bool:
    """Whether the ratings are rounded ones. Among decimals, the odd whole number is exact too."""
    ratings = [player.record.rating for player in players if player.record.rating is not None]
    whole = sum(rating % 1 == 0 for rating in ratings)
    return rules.fractional_ratings and 2 * whole >= len(ratings)


def _start_unknown(player: RatedPlayer) -> bool:
    return player.start is not None and player.start.basis in (Basis.DEFAULT, Basis.GRADE)


def _effects_of_starts(players: Sequence[RatedPlayer], rules: Rules, kind: Kind) -> list[Drift]:
    """Rate the section again with every unknown start low, and with every one high."""
    unknown = {index for index, player in enumerate(players) if _start_unknown(player)}
    if not unknown:
        return [NO_DRIFT] * len(players)
    typical = typical_rating(players)
    ends = []
    for end in 0, 1:
        field = [player.calculation for player in players]
        for index in unknown:
            field[index] = _extreme_start(players[index], end, typical, kind)
        ends.append(Passes(field, rules).results)
    effects = []
    for index, (player, low, high) in enumerate(zip(players, *ends, strict=True)):
        met = 1 if index in unknown else len(unknown.intersection(player.calculation.opponents))
        # Several newcomers are seldom all at one extreme.
        reach = abs(high - low) / 2 / max(1, met) ** (1 / 3)
        shift = (high + low) / 2 - player.unfloored
        effects.append(Drift(max(0.0, reach - shift), max(0.0, reach + shift)))
    return effects


def _extreme_start(player: RatedPlayer, end: int, typical: float, kind: Kind) -> RatingCalculation:
    calculation = player.calculation
    if newcomers_hold_other_ratings(kind):
        likely = (3 * player.unfloored + typical) / 4
        rating = max(LOWEST_RATING, likely + OTHER_RATING_OFFSETS[end])
        return calculation.with_inputs(rating=rating, games=MOST_START_GAMES)
    by_grade = calculation.rating + GRADE_OFFSETS[end]
    return calculation.with_inputs(rating=AGE_STARTS[end] if player.start_assumed else by_grade)


def _effects_of_drifts(players: Sequence[RatedPlayer], drifts: Mapping[int, Drift]) -> list[Drift]:
    """Nudge the doubtful old ratings in the last pass, and scale each move to the real doubt."""
    if not drifts:
        return [NO_DRIFT] * len(players)
    usual = Drift(*map(fmean, zip(*drifts.values(), strict=True)))
    met = [player.interim for player in players]
    nudged = [rating + NUDGE * (index in drifts) for index, rating in enumerate(met)]
    strengths, nudged_strengths = list(map(strength_of, met)), list(map(strength_of, nudged))
    effects = []
    for index, player in enumerate(players):
        calculation, own_slope, others_slope = player.calculation, 0.0, 0.0
        own = drifts.get(index, NO_DRIFT)
        if index in drifts:
            higher = calculation.with_inputs(rating=calculation.rating + NUDGE)
            new = higher.rate(strength_of(higher.rating), met, strengths)
            own_slope = (new - player.unfloored) / NUDGE
        if doubtful := len(drifts.keys() & calculation.opponents):
            new = calculation.rate(strength_of(calculation.rating), nudged, nudged_strengths)
            # The opponents drift each their own way, which partly cancels.
            others_slope = (new - player.unfloored) / NUDGE / sqrt(doubtful)
        down = hypot(own_slope * own.down, others_slope * usual.down)
        up = hypot(own_slope * own.up, others_slope * usual.up)
        effects.append(Drift(down, up))
    return effects


def _range(
    player: RatedPlayer,
    of_start: Drift,
    of_ratings: Drift,
    margin: float,
    newcomer: RatedPlayer | None,
) -> RatingRange | None:
    if player.new_rating is None:
        return None
    calculation = player.calculation
    if not calculation.opponents:
        low, high = (
            nearest(calculation.rating - of_ratings.down),
            nearest(calculation.rating + of_ratings.up),
        )
        return RatingRange(low, high, Unknown.OLD_RATINGS if low < high else None, None)
    down = hypot(of_start.down, of_ratings.down) + margin
    up = hypot(of_start.up, of_ratings.up) + margin
    possible_floor = player.possible_floor
    low = calculation.rounded(player.limited(player.unfloored - down))
    high = calculation.rounded(player.limited(player.unfloored + up))
    # Name the unknown that widens the range most. On a tie, the later one below wins.
    width = high - low
    widest = Unknown.FRACTIONS if width else None
    share = 1
    for unknown, points in (
        (Unknown.OLD_RATINGS, min(nearest(of_ratings.down + of_ratings.up), width)),
        (Unknown.START, min(nearest(of_start.down + of_start.up), width) if newcomer else 0),
        (Unknown.FLOOR, possible_floor - high),
    ):
        if points >= share:
            widest, share = unknown, points
    return RatingRange(low, max(high, possible_floor), widest, newcomer)


def _nearest_newcomers(players: Sequence[RatedPlayer]) -> list[RatedPlayer | None]:
    """For each player, the nearest with an unknown start, which matters up to three games away."""
    numbers = [player.entries[0].number for player in players]
    found = {index: index for index, player in enumerate(players) if _start_unknown(player)}
    for _ in range(3 if found else 0):
        nearer = found.copy()
        for index, player in enumerate(players):
            if index not in nearer:
                met = [nearer[i] for i in player.calculation.opponents if i in nearer]
                if met:
                    found[index] = min(met, key=numbers.__getitem__)
    return [players[found[index]] if index in found else None for index in range(len(players))]
