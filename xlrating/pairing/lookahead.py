"""Keeping a small section from a round after which no pairing is left.

Six players are stuck in round 4 if each of three has met each of the other three. That cannot
happen while the rounds number at most half the players (Dirac's theorem).
"""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations

from xlrating.event.result import Outcome
from xlrating.pairing.costs import GameSet
from xlrating.pairing.matching import each_of, set_of
from xlrating.pairing.players import Round, free_in

BYE = 0
_MOST_GAMES_AHEAD = 200
_MOST_STEPS = 5000
_MOST_PAIRINGS = 40

Lineup = list[tuple[int, int]]
"""One round's games, as in `GameSet`, from the top board down."""


def dead_ends(round: Round, seated: Sequence[int], pair: Callable[[GameSet], Lineup]) -> GameSet:
    """The games to rule out so that as many later rounds as can be have no rematch.

    `pair` pairs the `seated` numbers by the usual rules, without the games that it is given.
    """
    later = [
        [entry.number for entry in free_in(round.section, index) if not entry.house]
        for index in round.later_indexes[: 2 * _MOST_GAMES_AHEAD // max(1, len(seated))]
    ]
    if not later or 2 * (round.number + len(later)) <= min(map(len, later)):
        return frozenset()
    search = _LaterRounds(round, [seated, *later])
    usual = pair(frozenset())
    for horizon in range(len(later), 0, -1):
        is_safe = partial(search.can_follow, fields=later[:horizon])
        if is_safe(usual):
            break
        if way_out := search.first_lineup([seated, *later[:horizon]]):
            nearest = _nearest(usual, pair, is_safe)
            every_game = [*combinations(sorted(seated), 2), *((number, BYE) for number in seated)]
            return nearest or frozenset(every_game) - frozenset(way_out)
    return frozenset()


def _nearest(
    usual: Lineup, pair: Callable[[GameSet], Lineup], is_safe: Callable[[Lineup], bool]
) -> GameSet:
    """Rule out as few games as will do, the lowest boards first."""
    queue = deque(frozenset([game]) for game in reversed(usual))
    for _ in range(_MOST_PAIRINGS):
        if not queue:
            break
        lineup = pair(ruled_out := queue.popleft())
        if ruled_out.isdisjoint(lineup):
            if is_safe(lineup):
                return ruled_out
            queue += [ruled_out | {game} for game in reversed(lineup)]
    return frozenset()


class _GaveUp(Exception):
    """The search has taken too many steps."""


class _LaterRounds:
    """A search for rounds without a rematch, in which the bye is one more opponent."""

    def __init__(self, round: Round, fields: Sequence[Sequence[int]]) -> None:
        self._numbers = [BYE, *sorted(set().union(*fields))]
        self._seats = {number: seat for seat, number in enumerate(self._numbers)}
        self._met = [1 << seat for seat in self._seats.values()]
        for entry in round.section.entries:
            met = list(round.meetings[entry.number])
            if any(result and result.outcome is Outcome.FULL_BYE for result in entry.results):
                met.append(BYE)
            self._met = self._after([(entry.number, other) for other in met])
        self._steps = 0

    def can_follow(self, lineup: Lineup, fields: Sequence[Sequence[int]]) -> bool:
        """Dead ends are found quickly, so a search that runs long counts as a yes."""
        try:
            return self._schedule(self._after(lineup), fields) is not None
        except _GaveUp:
            return True

    def first_lineup(self, fields: Sequence[Sequence[int]]) -> Lineup:
        """The first of these rounds, in some way of pairing them all; empty if none is found."""
        try:
            games = self._schedule(self._met.copy(), fields) or []
        except _GaveUp:
            return []
        first = [sorted(self._numbers[seat] for seat in game) for game in games]
        return [(a, b) if a else (b, a) for a, b in first[: (len(fields[0]) + 1) // 2]]

    def _after(self, lineup: Lineup) -> list[int]:
        met = self._met.copy()
        for one, other in lineup:
            if one in self._seats and other in self._seats:
                met[self._seats[one]] |= 1 << self._seats[other]
                met[self._seats[other]] |= 1 << self._seats[one]
        return met

    def _schedule(self, met: list[int], fields: Sequence[Sequence[int]]) -> Lineup | None:
        rounds = [set_of(map(self._seats.__getitem__, field)) | len(field) % 2 for field in fields]
        for seat, opponents in enumerate(met):
            if sum(field >> seat & 1 for field in rounds) > len(met) - opponents.bit_count():
                return None
        self._steps = 0
        return self._seat(met, 0, rounds)

    def _seat(self, met: list[int], waiting: int, rounds: Sequence[int]) -> Lineup | None:
        if not waiting:
            return self._seat(met, rounds[0], rounds[1:]) if rounds else []
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise _GaveUp
        one = min(each_of(waiting), key=lambda seat: (waiting & ~met[seat]).bit_count())
        for other in each_of(waiting & ~met[one]):
            met[one] ^= 1 << other
            met[other] ^= 1 << one
            rest = self._seat(met, waiting & ~(1 << one | 1 << other), rounds)
            met[one] ^= 1 << other
            met[other] ^= 1 << one
            if rest is not None:
                return [(one, other), *rest]
        return None
