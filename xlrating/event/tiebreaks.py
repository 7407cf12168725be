"""The tiebreaks of rule 34E, each with the sum behind it. Higher is better."""

from collections.abc import Callable, Collection, Sequence
from enum import Enum
from functools import cached_property
from itertools import accumulate
from statistics import fmean
from typing import NamedTuple

from xlrating.event.entry import Entry
from xlrating.event.result import Color, Result
from xlrating.wording import points_text

LONG_EVENT_ROUNDS = 9


class Tiebreak(Enum):
    MODIFIED_MEDIAN = "Modified Median"
    SOLKOFF = "Solkoff"
    CUMULATIVE = "Cumulative"
    MEDIAN = "Median"
    HEAD_TO_HEAD = "Result between tied players"
    MOST_BLACKS = "Most blacks"
    KASHDAN = "Kashdan"
    SONNEBORN_BERGER = "Sonneborn-Berger"
    OPPOSITION_CUMULATIVE = "Cumulative of opposition"
    OPPOSITION_PERFORMANCE = "Opposition's performance"
    AVERAGE_OPPOSITION = "Average opposition"


SWISS_ORDER = (
    Tiebreak.MODIFIED_MEDIAN,
    Tiebreak.SOLKOFF,
    Tiebreak.CUMULATIVE,
    Tiebreak.OPPOSITION_CUMULATIVE,
)
ROUND_ROBIN_ORDER = (Tiebreak.SONNEBORN_BERGER, Tiebreak.HEAD_TO_HEAD)

Tied = Collection[int]


class TiebreakSum(NamedTuple):
    """How one player's value comes about. As text: `½ + 1½ + 2 - ½ (lowest) = 3½`."""

    terms: Sequence[float]
    """One a round; for a mean, one for each opponent who counts."""
    less: Sequence[tuple[float, str]] = ()
    """What is taken off, and why."""
    mean: bool = False

    @property
    def value(self) -> float:
        if self.mean:
            return round(fmean(self.terms), 2) if self.terms else 0.0
        total = sum(self.terms, 0.0)
        for points, _ in self.less:
            total -= points
        return total

    def __str__(self) -> str:
        if not self.terms:
            return "0"
        written = "{:.10g}".format if self.mean else points_text
        added = " + ".join(map(written, self.terms)).replace("+ -", "- ")
        if self.mean:
            added = f"({added}) / {len(self.terms)}"
        taken = "".join(f" - {written(points)} ({why})" for points, why in self.less)
        return f"{added}{taken} = {written(self.value)}"


class Crosstable:
    """Entries by number, each with the same rounds. A re-entry is a new player here (34H).

    A round of two games counts once, as in SwissSys. The rulebook does not say.
    """

    def __init__(self, entries: Collection[Entry], games_per_round: int = 1) -> None:
        self.entries = {entry.number: entry for entry in entries}
        self._games_per_round = games_per_round
        self._most_games = max((len(entry.results) for entry in entries), default=0)
        self._games = {entry.number: entry.rated_games for entry in entries}
        self._points = {
            entry.number: [result.outcome.points if result else 0.0 for result in entry.results]
            for entry in entries
        }
        self.scores = {number: sum(points, 0.0) for number, points in self._points.items()}
        self._earned = {
            number: sum([game.outcome.points for game in games])
            for number, games in self._games.items()
        }

    def sums(self, tiebreak: Tiebreak, ties: Sequence[Tied]) -> dict[int, TiebreakSum]:
        """Each player's sum, given the groups of those who are still tied with one another."""
        if sum_of := self._measures.get(tiebreak):
            return {number: sum_of(number) for number in self.entries}
        among = self._head_to_head if tiebreak is Tiebreak.HEAD_TO_HEAD else self._performances
        return {n: found for tied in ties for n, found in among(set(tied)).items()}

    @cached_property
    def _measures(self) -> dict[Tiebreak, Callable[[int], TiebreakSum]]:
        """The tiebreaks that do not depend on who else is tied."""
        return {
            Tiebreak.MODIFIED_MEDIAN: self._modified_median,
            Tiebreak.SOLKOFF: lambda n: self._solkoffs[n],
            Tiebreak.CUMULATIVE: lambda n: self._cumulatives[n],
            Tiebreak.MEDIAN: lambda n: self._trimmed(n, lowest=True, highest=True),
            Tiebreak.MOST_BLACKS: lambda n: self._over_games(n, _had_black),
            Tiebreak.KASHDAN: lambda n: self._over_games(n, lambda game: 2 ** (_sign(game) + 1)),
            Tiebreak.SONNEBORN_BERGER: lambda n: self._over_games(n, self._share_of_opponent),
            Tiebreak.OPPOSITION_CUMULATIVE: lambda n: self._over_opponents(n, self._cumulated),
            Tiebreak.AVERAGE_OPPOSITION: self._average_opposition,
        }

    def _over_games(self, number: int, worth: Callable[[Result], float]) -> TiebreakSum:
        results, step = self.entries[number].results, self._games_per_round
        terms = [worth(game) if game and game.outcome.rated else 0.0 for game in results]
        return TiebreakSum([sum(terms[at : at + step]) for at in range(0, len(terms), step)])

    @cached_property
    def _opponents(self) -> dict[int, list[int]]:
        """One a round. 0 is a round that was not played, even a forfeit with a named opponent."""
        opponents = {}
        for number, entry in self.entries.items():
            met = [game.opponent if game and game.outcome.rated else 0 for game in entry.results]
            if self._games_per_round == 2:
                met = [max(met[first : first + 2]) for first in range(0, len(met), 2)]
            opponents[number] = met
        return opponents

    def _over_opponents(self, number: int, worth: dict[int, float]) -> TiebreakSum:
        return TiebreakSum([worth[met] if met else 0.0 for met in self._opponents[number]])

    @cached_property
    def _solkoffs(self) -> dict[int, TiebreakSum]:
        """In an opponent's score, each unplayed game counts half a point, whatever it scored."""
        adjusted_scores = {
            number: self._earned[number] + (self._most_games - len(games)) / 2
            for number, games in self._games.items()
        }
        return {number: self._over_opponents(number, adjusted_scores) for number in self.entries}

    def _modified_median(self, number: int) -> TiebreakSum:
        surplus = self.scores[number] - self._most_games / 2
        return self._trimmed(number, lowest=surplus >= 0, highest=surplus <= 0)

    def _trimmed(self, number: int, *, lowest: bool, highest: bool) -> TiebreakSum:
        terms = self._solkoffs[number].terms
        dropped = 2 if len(terms) >= LONG_EVENT_ROUNDS else 1
        rising = sorted(terms)
        less = [(term, "lowest") for term in rising[:dropped]] if lowest else []
        if highest:
            less += [(term, "highest") for term in rising[len(less) :][-dropped:]]
        return TiebreakSum(terms, less)

    @cached_property
    def _cumulatives(self) -> dict[int, TiebreakSum]:
        cumulatives, step = {}, self._games_per_round
        for number, points in self._points.items():
            running = list(accumulate(points + [0.0] * (-len(points) % step)))[step - 1 :: step]
            unearned = self.scores[number] - self._earned[number]
            less = [(unearned, "byes and forfeits")] if unearned else []
            cumulatives[number] = TiebreakSum(running, less)
        return cumulatives

    @cached_property
    def _cumulated(self) -> dict[int, float]:
        return {number: cumulative.value for number, cumulative in self._cumulatives.items()}

    def _share_of_opponent(self, game: Result) -> float:
        return game.outcome.points * self.scores[game.opponent]

    def _average_opposition(self, number: int) -> TiebreakSum:
        return TiebreakSum([rating for _, rating in self._rated_opposition(number)], mean=True)

    def _head_to_head(self, tied: Tied) -> dict[int, TiebreakSum]:
        def margin(game: Result) -> int:
            return _sign(game) if game.opponent in tied else 0

        return {number: self._over_games(number, margin) for number in tied}

    def _performances(self, tied: Tied) -> dict[int, TiebreakSum]:
        def performance(number: int) -> float:
            terms = [
                rating + 400 * _sign(game)
                for game, rating in self._rated_opposition(number)
                if not (number in tied and game.opponent in tied)
            ]
            return TiebreakSum(terms, mean=True).value

        met = {number: [game.opponent for game in self._games[number]] for number in tied}
        performances = {number: performance(number) for number in set().union(*met.values())}
        return {
            number: TiebreakSum([performances[n] for n in opponents if performances[n]], mean=True)
            for number, opponents in met.items()
        }

    def _rated_opposition(self, number: int) -> list[tuple[Result, float]]:
        return [
            (game, rating)
            for game in self._games[number]
            if (rating := self.entries[game.opponent].listed_rating)
        ]


def _sign(game: Result) -> int:
    """1 for a win, 0 for a draw and -1 for a loss."""
    return int(2 * game.outcome.points) - 1


def _had_black(game: Result) -> bool:
    return game.color is Color.BLACK
