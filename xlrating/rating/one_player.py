"""One player's new rating in one pass against the opponents' old ratings, step by step."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import isinf

from xlrating.errors import InputError
from xlrating.event.entry import History
from xlrating.event.kind import Kind
from xlrating.rating.floors import ABSOLUTE_FLOOR
from xlrating.rating.formulas import MATCH_LIMIT, MOST_SPECIAL_GAMES, expectancy
from xlrating.rating.rules import Rules
from xlrating.rating.section import RatingCalculation
from xlrating.tables.cells.values import Table, Value
from xlrating.tables.table import padded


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


HEIGHT = 12
OUT_OF_REACH = "Out of reach"
"""In place of the score that a target rating needs."""
_HEADER: list[Value] = ["Step", "Value", "How"]


def steps(run: OnePass) -> Table:
    """List each step from the old rating to the new, with its value and how it came about."""
    player, games = run.calculation, run.games
    earlier = "established" if run.earlier_games is None else f"on {run.earlier_games} games"
    rows: Table = [
        ["Rating before", run.rating, f"Counted as {earlier}, under {run.rules}."],
        ["Rated games", len(games.opponents), "Byes and forfeits do not count."],
        ["Score", games.score, "From the rated games only."],
        *(_special(run) if player.special else _standard(run)),
        ["Before rounding", round(run.exact, 2), _limits(run)],
        ["New rating", run.new_rating, "An estimate: the opponents' other games move it a little."],
    ]
    return _sized(rows)


def refusal(error: InputError) -> Table:
    """Say why the input is refused, in a table of the same shape."""
    return _sized([["Refused", "", str(error)]])


def _sized(rows: Table) -> Table:
    """One height for every answer, so that a fixed block of cells always fits."""
    return padded([_HEADER.copy(), *rows], HEIGHT)


def _effective_games(run: OnePass) -> list[Value]:
    how = "The earlier games, up to a cap that rises with the rating."
    return ["Effective games", round(run.calculation.effective_games, 2), how]


def _special(run: OnePass) -> Table:
    how = "The average of the old rating and each opponent's, +400 for a win and -400 for a loss."
    if not run.rules.approximate:
        how += " A win never lowers it."
    return [
        ["Formula", "Special", f"For {MOST_SPECIAL_GAMES} earlier games or fewer. No K or bonus."],
        _effective_games(run),
        ["Change", round(run.unlimited - run.rating, 2), how],
    ]


def _standard(run: OnePass) -> Table:
    player, score = run.calculation, run.games.score
    effective, played = f"{player.effective_games:.2f}", len(player.opponents)
    k = (
        f"400 / ({effective} + {played} / 2)"
        if run.kind.half_k
        else f"800 / ({effective} + {played})"
    )
    if run.kind.dual:
        k += ", less above 2200 in a dual-rated event"
    if isinf(player.bonus_threshold):
        bonus = "None in a match, in under three games, or against too few opponents."
    else:
        bonus = f"The part of the change above {player.bonus_threshold:.2f}."
    return [
        ["Formula", "Standard", f"For more than {MOST_SPECIAL_GAMES} earlier games."],
        _effective_games(run),
        ["Expected score", round(run.expected, 3), "The sum of the winning expectancies."],
        ["K", round(player.k, 2), k],
        ["Change", round(run.change, 2), f"{player.k:.2f} × ({score:g} - {run.expected:.3f})"],
        ["Bonus", round(run.bonus, 2), bonus],
    ]


def _limits(run: OnePass) -> str:
    if run.exact == run.floor:
        return f"Held at the floor of {run.floor}."
    if run.exact != run.unlimited:
        return f"A match moves a rating by at most {MATCH_LIMIT}."
    return "The old rating plus the points above."
