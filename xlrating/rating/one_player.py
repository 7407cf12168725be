"""One player's new rating in one pass, with the opponents held at their old ratings."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from xlrating.event.entry import History
from xlrating.event.kind import Kind
from xlrating.rating.floors import ABSOLUTE_FLOOR
from xlrating.rating.formulas import expectancy
from xlrating.rating.passes import RatingCalculation
from xlrating.rating.rules import Rules


@dataclass(frozen=True)
class Games:
    """A player's rated games in one event."""

    opponents: Sequence[float]
    score: float
    opponent_ids: Sequence[Hashable] | None = None

    def people(self) -> list[int]:
        """For each game, the position of the first game against that opponent.

        Without IDs, all are different people: floors and what-ifs make equal ratings common.
        """
        ids = self.opponent_ids or range(len(self.opponents))
        first: dict[Hashable, int] = {}
        return [first.setdefault(person, game) for game, person in enumerate(ids)]


@dataclass(frozen=True)
class OnePass:
    """Each step from the old rating to the new."""

    rating: float
    earlier_games: int | None
    games: Games
    rules: Rules
    kind: Kind
    floor: int = ABSOLUTE_FLOOR
    history: History = History.MIXED

    @cached_property
    def calculation(self) -> RatingCalculation:
        self.rules.check(self.kind)
        people, score = self.games.people(), self.games.score
        return RatingCalculation(
            self.rating, self.earlier_games, self.history, people, score, self.rules, self.kind
        )

    @property
    def expected(self) -> float:
        return expectancy(self.rating, self.games.opponents)

    @property
    def change(self) -> float:
        """By the standard formula, before the bonus."""
        return self.calculation.k * (self.games.score - self.expected)

    @property
    def bonus(self) -> float:
        return self.calculation.bonus(self.change)

    @cached_property
    def unlimited(self) -> float:
        return self.calculation.rate_against(self.games.opponents)

    @property
    def exact(self) -> float:
        return self.calculation.limited(self.unlimited, self.floor)

    @property
    def new_rating(self) -> int:
        return self.calculation.rounded(self.exact)

    def with_score(self, score: float) -> "OnePass":
        return replace(self, games=replace(self.games, score=score))

    def score_needed(self, target: float) -> float | None:
        """The lowest score that reaches the target, if any does."""
        scores = (halves / 2 for halves in range(2 * len(self.games.opponents) + 1))
        return next((s for s in scores if self.with_score(s).new_rating >= target), None)
