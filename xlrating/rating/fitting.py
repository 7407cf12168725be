"""Fitting what a crosstable hides (starts, histories, game counts) to the ratings that it shows.

The starts are fitted by weighted least squares (Gauss-Newton). Each step gives less weight to
the players who are far off, so that a hidden floor does not distort the fit.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from math import inf, log1p

from xlrating.event.entry import ESTABLISHED_GAMES, History, Published
from xlrating.event.kind import Kind
from xlrating.event.section import Section
from xlrating.rating.floors import HIGHEST_PERSONAL_FLOOR
from xlrating.rating.formulas import HIGHEST_SPECIAL_RATING, LOWEST_RATING, nearest, strength_of
from xlrating.rating.rules import Rules
from xlrating.rating.section import (
    Passes,
    RatedPlayer,
    RatingCalculation,
    rate_section,
    uses_quick_records,
)
from xlrating.rating.start import ADULT_RATING, MOST_START_GAMES
from xlrating.rating.uncertainty import fractions_hidden, typical_rating

CLOSE = 1.25
"""What rounding the ratings before and after the event can account for."""


class Evidence:
    """A rated section beside its published ratings. A player is an index into `players`."""

    def __init__(
        self, players: Sequence[RatedPlayer], published: Sequence[Published | None], rules: Rules
    ) -> None:
        self.players = players
        self.published = published
        self.passes = Passes([player.calculation for player in players], rules)
        self.unknown_starts = {
            index
            for index, player in enumerate(players)
            if player.start_estimated and player.calculation.opponents
        }
        self.fractions_hidden = fractions_hidden(players, rules)
        self._floors = [player.known_floor for player in players]
        self._on_floor = list(map(_may_be_a_floor, players, published))

    def predicted(self, index: int) -> float:
        """The player's new rating from the inputs now being tried."""
        limited = self.passes.calculations[index].limited
        return limited(self.passes.results[index], self._floors[index])

    def gap(self, index: int) -> float | None:
        """Published less predicted. None where the published figure tells nothing."""
        return self.gap_from(index, self.predicted(index))

    def gap_from(self, index: int, rating: float) -> float | None:
        """Published less this rating. A floor says only that the rating was no higher."""
        published = self.published[index]
        if published is None or not self.players[index].calculation.opponents:
            return None
        gap = published.rating - rating
        return None if gap > 0 and self._on_floor[index] else gap

    def rough_gaps(self) -> Callable[[int, RatingCalculation], float]:
        """A quick way to try other inputs for one player, with all the others held as they are."""
        ratings = self.passes.interim.copy()
        strengths = list(map(strength_of, ratings))

        def rough_gap(index: int, calculation: RatingCalculation) -> float:
            rating = calculation.rate(strength_of(calculation.rating), ratings, strengths)
            return self.gap_from(index, calculation.limited(rating, self._floors[index])) or 0.0

        return rough_gap

    def is_off(self, index: int) -> bool:
        """Whether the gap is more than rounding can account for."""
        return abs(self.gap(index) or 0.0) > CLOSE

    def misfit(self, players: Iterable[int]) -> float:
        """How badly these players' published ratings fit."""
        return sum(misfit_of(self.gap(index) or 0.0) for index in players)


def evidence_of(section: Section, rules: Rules, kind: Kind) -> Evidence:
    """Rate the section as it stands, and set each person's published rating beside the result."""
    players = rate_section(section, rules, kind)
    quick = uses_quick_records(section, kind)
    published = []
    for player in players:
        figures = (entry.published_quick if quick else entry.published for entry in player.entries)
        published.append(next(filter(None, figures), None))
    return Evidence(players, published, rules)


def misfit_of(gap: float) -> float:
    """The cost of a gap. It grows slowly, so one large gap cannot outweigh many small ones."""
    return log1p(gap * gap)


def _may_be_a_floor(player: RatedPlayer, published: Published | None) -> bool:
    if published is None:
        return False
    if published.rating <= HIGHEST_PERSONAL_FLOOR:
        return not player.calculation.kind.online
    before = player.record.rating
    return (
        before is not None and published.rating % 100 == 0 and published.rating <= nearest(before)
    )


TOLERANCES = (30.0, 15.0, 8.0, 4.0, 2.0, 1.0, 1.0, 1.0)
"""For each step, the gap in points at which a published rating loses half its weight."""
NUDGE = 5.0
SLOPES_HOLD_FOR = 25.0
"""How far a start may move before its slopes are measured again, which is the slow part."""
LONGEST_STEP = 300.0
LOWEST_FIRST_GUESS = 450.0
SWEEPS = 30

Slopes = dict[int, float]
"""How far each player's new rating moves for one point of a start."""


def guess_starts(evidence: Evidence) -> None:
    """Make a first guess at each start. The published game count shows its weight."""
    typical = min(max(typical_rating(evidence.players), LOWEST_FIRST_GUESS), ADULT_RATING)
    guesses = {}
    for index in evidence.unknown_starts:
        calculation, published = evidence.passes.calculations[index], evidence.published[index]
        if published is None:
            continue
        games = MOST_START_GAMES
        if published.games is not None:
            games = max(0, published.games - len(calculation.opponents))
        guesses[index] = calculation.with_inputs(
            rating=published.rating if games else typical, games=games
        )
    evidence.passes.replace(guesses)


def fit_starts(
    evidence: Evidence,
    newcomers: Collection[int],
    tolerances: Collection[float] = TOLERANCES,
    tick: Callable[[], None] = lambda: None,
) -> None:
    """Move these players' starts to where they fit best. `tick` is called for each, each step."""
    passes = evidence.passes
    first = {index: passes.calculations[index].rating for index in sorted(newcomers)}
    slopes: dict[int, Slopes] = {}
    measured_at = dict.fromkeys(first, inf)
    for tolerance in tolerances:
        for index in first:
            rating = passes.calculations[index].rating
            if abs(rating - measured_at[index]) > SLOPES_HOLD_FOR:
                slopes[index], measured_at[index] = _slopes(evidence, index), rating
            tick()
        drift = {index: passes.calculations[index].rating - first[index] for index in first}
        moved = {}
        for index, step in _solve(evidence, slopes, drift, tolerance).items():
            calculation = passes.calculations[index]
            rating = calculation.rating + max(-LONGEST_STEP, min(step, LONGEST_STEP))
            highest = HIGHEST_SPECIAL_RATING if calculation.games else ADULT_RATING
            moved[index] = calculation.with_inputs(rating=max(LOWEST_RATING, min(rating, highest)))
        passes.replace(moved)


def _slopes(evidence: Evidence, newcomer: int) -> Slopes:
    passes = evidence.passes
    calculation = passes.calculations[newcomer]
    reached = passes.replace({newcomer: calculation.with_inputs(rating=calculation.rating + NUDGE)})
    nudged = {index: evidence.predicted(index) for index in reached}
    passes.replace({newcomer: calculation})
    moves = ((index, rating - evidence.predicted(index)) for index, rating in nudged.items())
    return {index: move / NUDGE for index, move in moves if abs(move) > 1e-4}


def _solve(
    evidence: Evidence, slopes: Mapping[int, Slopes], drift: Mapping[int, float], tolerance: float
) -> dict[int, float]:
    """The weighted least-squares step, one start at a time, since each touches few players."""
    gaps, weights = {}, {}
    for index in set().union(*slopes.values()):
        gap = evidence.gap(index)
        gaps[index] = gap or 0.0
        weights[index] = 0.0 if gap is None else 1 / (1 + (gap / tolerance) ** 2)
    # A light pull to the first guess settles the starts that the ratings leave open.
    pull = (max(0.5, tolerance / 3) / LONGEST_STEP) ** 2
    steps = dict.fromkeys(slopes, 0.0)
    for _ in range(SWEEPS):
        largest = 0.0
        for newcomer, column in slopes.items():
            along, stiffness = -pull * (drift[newcomer] + steps[newcomer]), pull
            for index, slope in column.items():
                along += weights[index] * slope * gaps[index]
                stiffness += weights[index] * slope * slope
            move = along / stiffness
            for index, slope in column.items():
                gaps[index] -= slope * move
            steps[newcomer] += move
            largest = max(largest, abs(move))
        if largest < 0.1:
            break
    return steps


def fit_records(evidence: Evidence) -> bool:
    """Try other game counts and histories, and keep those that fit. Returns whether any did."""
    passes, found = evidence.passes, False
    rough_gap = evidence.rough_gaps()
    for index, player in enumerate(evidence.players):
        if player.start is not None or not evidence.is_off(index):
            continue
        calculation = passes.calculations[index]
        # The records kept so far have moved the opponents a little since `rough_gap` was made.
        drift = (evidence.gap(index) or 0.0) - rough_gap(index, calculation)
        gaps = {
            other: abs(rough_gap(index, other) + drift) for other in _other_records(calculation)
        }
        if gaps and min(gaps.values()) <= CLOSE:
            passes.replace({index: min(gaps, key=gaps.__getitem__)})
            found = True
    return found


def _other_records(calculation: RatingCalculation) -> Iterator[RatingCalculation]:
    if calculation.games is None:
        counts = range(ESTABLISHED_GAMES, int(calculation.effective_games))
        yield from (calculation.with_inputs(games=games) for games in counts)
    elif calculation.history is History.MIXED:
        yield calculation.with_inputs(history=History.ALL_WINS)
        yield calculation.with_inputs(history=History.ALL_LOSSES)
