"""Steps 3 to 5 of the official algorithm: the passes over a section."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from math import inf
from types import EllipsisType

from xlrating.event.entry import History
from xlrating.event.kind import Kind
from xlrating.rating.formulas import (
    LOWEST_RATING,
    MATCH_LIMIT,
    MOST_SPECIAL_GAMES,
    away_from,
    bonus_threshold,
    effective_games,
    expected_score,
    k_factor,
    linear_rating,
    nearest,
    special_rating,
    strength_of,
)
from xlrating.rating.rules import Rules

_MIXED = History.MIXED


class RatingCalculation:
    """One player's calculation, as far as it goes without the opponents' ratings.

    `opponents` has one item a rated game: that opponent's position in the list of ratings that
    `rate` is given.
    """

    __slots__ = (
        "bonus_threshold", "effective_games", "games", "history", "k", "kind", "opponents",
        "rating", "rules", "score", "special",
    )  # fmt: skip

    def __init__(
        self,
        rating: float,
        games: int | None,
        history: History,
        opponents: Sequence[int],
        score: float,
        rules: Rules,
        kind: Kind,
    ) -> None:
        self.rating = rating
        self.games = games
        self.history = history
        self.opponents = opponents
        self.score = score
        self.rules = rules
        self.kind = kind
        self.effective_games = effective = effective_games(rating, games, rules)
        # The special formula is for 8 earlier games or fewer, and for all wins or all losses.
        few_games = games is not None and games <= MOST_SPECIAL_GAMES
        self.special = few_games or (history is not _MIXED and not rules.approximate)
        if self.special:
            self.k, self.bonus_threshold = 0.0, inf
        else:
            self.k = k_factor(rating, effective, len(opponents), rules, kind)
            self.bonus_threshold = bonus_threshold(opponents, rules, kind)

    def with_inputs(
        self,
        *,
        rating: float | None = None,
        games: int | EllipsisType | None = ...,
        history: History | None = None,
        score: float | None = None,
    ) -> "RatingCalculation":
        """A copy for the same games, with these inputs changed."""
        return RatingCalculation(
            self.rating if rating is None else rating,
            self.games if games is ... else games,
            history or self.history,
            self.opponents,
            self.score if score is None else score,
            self.rules,
            self.kind,
        )

    def rate(self, strength: float, ratings: Sequence[float], strengths: Sequence[float]) -> float:
        """One pass, for a player of this strength against opponents at these ratings."""
        if not self.special:
            # The standard formula: R0 + K(S - E) + bonus.
            change = self.k * (self.score - expected_score(strength, self.opponents, strengths))
            if change > self.bonus_threshold:
                change += self.bonus(change)
            new = self.rating + change
        elif not self.opponents:
            return self.rating
        else:
            met = [ratings[opponent] for opponent in self.opponents]
            if self.rules.approximate:
                new = linear_rating(self.rating, self.games or 0, met, self.score)
            else:
                new = special_rating(
                    self.rating, self.effective_games, self.history, met, self.score
                )
        return new if new > LOWEST_RATING else LOWEST_RATING

    def rate_against(self, ratings: Sequence[float]) -> float:
        """One pass against opponents at these ratings."""
        own, *strengths = map(strength_of, [self.rating, *ratings])
        return self.rate(own, ratings, strengths)

    def bonus(self, change: float) -> float:
        """The part of a gain that counts twice."""
        return max(0.0, change - self.bonus_threshold)

    def limited(self, new: float, floor: float) -> float:
        """The last pass, held to the limit of a match and then to the floor."""
        if self.kind.match:
            new = min(max(new, self.rating - MATCH_LIMIT), self.rating + MATCH_LIMIT)
        return new if new > floor else floor

    def rounded(self, new: float) -> int:
        """The rating as it is published, by the rounding of the day."""
        if self.rules.fractional_ratings or (self.special and self.rules.approximate):
            return nearest(new)
        return away_from(self.rating, new)


class Passes:
    """The passes, with their workings kept so that a change to a few players is cheap to try."""

    def __init__(self, calculations: Sequence[RatingCalculation], rules: Rules) -> None:
        self.calculations = list(calculations)
        self._once = rules.approximate
        self._starts = [calculation.rating for calculation in calculations]
        self._own = list(map(strength_of, self._starts))
        # What each player counts as to the opponents, in step 4 and in step 5.
        self._estimates, self._estimate_strengths = self._starts.copy(), self._own.copy()
        self.interim, self._interim_strengths = self._starts.copy(), self._own.copy()
        self.results = self._starts.copy()
        """The last pass, before limits, floors and rounding."""
        everyone = range(len(calculations))
        self._run([i for i in everyone if calculations[i].games == 0], everyone, everyone)

    def replace(self, changed: Mapping[int, RatingCalculation]) -> set[int]:
        """Change some players' starts or scores. Returns everyone whose rating that can move."""
        for index, calculation in changed.items():
            self.calculations[index] = calculation
            self._starts[index] = self._estimates[index] = self.interim[index] = calculation.rating
            self._own[index] = strength_of(calculation.rating)
            self._estimate_strengths[index] = self._interim_strengths[index] = self._own[index]
        newcomers = [i for i in self.with_opponents(changed) if self.calculations[i].games == 0]
        first = self.with_opponents([*changed, *newcomers])
        second = self.with_opponents(first)
        self._run(newcomers, first, second)
        return second

    def with_opponents(self, players: Iterable[int]) -> set[int]:
        """These players and all whom they met."""
        return set().union(*(self._circles[index] for index in players))

    @cached_property
    def _circles(self) -> list[set[int]]:
        """Each player with all who met them. A one-sided game stands in only one player's list."""
        circles = [{i, *calculation.opponents} for i, calculation in enumerate(self.calculations)]
        for index, calculation in enumerate(self.calculations):
            for opponent in calculation.opponents:
                circles[opponent].add(index)
        return circles

    def _run(self, newcomers: Iterable[int], first: Iterable[int], second: Iterable[int]) -> None:
        calculations, own, results = self.calculations, self._own, self.results
        interim, interim_strengths = self.interim, self._interim_strengths
        # The 2001 formulas make one pass, against the ratings before the event.
        if not self._once:
            estimates, strengths = self._estimates, self._estimate_strengths
            for index in newcomers:  # Step 3
                estimates[index] = rating = self._first_estimate(calculations[index])
                strengths[index] = strength_of(rating)
            for index in first:  # Step 4
                interim[index] = rating = calculations[index].rate(own[index], estimates, strengths)
                interim_strengths[index] = strength_of(rating)
        for index in second:  # Step 5
            results[index] = calculations[index].rate(own[index], interim, interim_strengths)

    def _first_estimate(self, newcomer: RatingCalculation) -> float:
        """Step 3 counts the start as one game, so that the opponents meet a likelier rating."""
        if not newcomer.opponents:
            return newcomer.rating
        met = [self._starts[opponent] for opponent in newcomer.opponents]
        estimate = special_rating(newcomer.rating, 1.0, newcomer.history, met, newcomer.score)
        return max(LOWEST_RATING, estimate)
