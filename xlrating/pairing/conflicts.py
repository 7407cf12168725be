"""Who should not meet whom, and how strongly."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum
from itertools import groupby

from xlrating.pairing.matching import Barred, Matching, set_of
from xlrating.pairing.options import NEVER
from xlrating.pairing.players import PairingPlayer, Round
from xlrating.pairing.requests import kept_apart

GameSet = frozenset[tuple[int, int]]
"""Pairs of numbers, the smaller first; a bye is a number and 0."""


class Conflict(IntEnum):
    """From the first to be put up with to the last. Each further meeting is one above `REMATCH`."""

    NONE = 0
    LEADING_TEAMMATES = 1
    """Kept apart only within their score group (28N1c)."""
    TEAMMATES = 2
    """28N1b"""
    REQUEST = 3
    """28T"""
    DEAD_END = 4
    """The game would leave a later round with no pairing."""
    REMATCH = 5
    """27A1"""


class Conflicts:
    """The conflicts among a round's players, who go by their ranks in sets and matchings."""

    def __init__(
        self, round: Round, players: Sequence[PairingPlayer], dead_ends: GameSet = frozenset()
    ):
        self.players = players
        self.dead_ends = dead_ends
        self.leading_score = _leading_score(round, players)
        """From this score up, nobody leaves a group on account of teammates."""
        kinds: dict[int, dict[int, int]] = defaultdict(lambda: defaultdict(int))
        self._add_teams(kinds)
        ranks = {player.entry.number: player.rank for player in players}
        for askers, avoided in kept_apart(round.section.entries):
            asking = [ranks[entry.number] for entry in askers if entry.number in ranks]
            meant = [ranks[entry.number] for entry in avoided if entry.number in ranks]
            _bar(kinds[Conflict.REQUEST], asking, meant)
        for one, other in dead_ends:
            if other:
                _bar(kinds[Conflict.DEAD_END], [ranks[one]], [ranks[other]])
        for player in players:
            for number, count in round.meetings[player.entry.number].items():
                if number in ranks:
                    kinds[Conflict.REMATCH + count - 1][player.rank] |= 1 << ranks[number]
        self.kinds = dict(sorted(kinds.items(), reverse=True))
        """Those that occur, the worst first."""
        self._barred: dict[int, Barred] = {}

    def _add_teams(self, kinds: Mapping[int, dict[int, int]]) -> None:
        teams = defaultdict(list)
        for player in self.players:
            if player.team:
                teams[player.team].append(player)
        for team in teams.values():
            everyone = [player.rank for player in team]
            trailing = [player.rank for player in team if player.score < self.leading_score]
            _bar(kinds[Conflict.LEADING_TEAMMATES], everyone, everyone)
            _bar(kinds[Conflict.TEAMMATES], trailing, trailing)

    def between(self, one: PairingPlayer, other: PairingPlayer) -> int:
        """The worst conflict of two players."""
        for kind, barred in self.kinds.items():
            if barred.get(one.rank, 0) >> other.rank & 1:
                return kind
        return Conflict.NONE

    def worse_than(self, tolerated: int) -> Barred:
        """For each player, those with whom they have a conflict worse than this."""
        if tolerated not in self._barred:
            merged = self._barred[tolerated] = dict.fromkeys(range(len(self.players)), 0)
            for kind, barred in self.kinds.items():
                if kind > tolerated:
                    merged.update((rank, merged[rank] | ranks) for rank, ranks in barred.items())
        return self._barred[tolerated]

    def fewest(self, members: int, tolerated: int, mates: Mapping[int, int]) -> Matching:
        """Pair an even set, putting up with each worse conflict only as often as it must."""
        matching = Matching(self.worse_than(tolerated), members, mates)
        for kind in reversed(self.kinds):
            if matching.single and kind > tolerated:
                matching = Matching(self.worse_than(kind), members, matching.mates)
        return matching

    def pairable(self, players: Sequence[PairingPlayer], tolerated: int) -> Matching:
        """A pairing of them all, whose bars are lifted for just those games that cannot be helped.

        It starts from each score group by itself, so that such games are between near scores.
        """
        barred = dict(self.worse_than(tolerated))
        mates: dict[int, int] = {}
        for _, group in groupby(players, key=lambda player: player.score):
            mates |= Matching(barred, ranks_of(group)).mates
        mates = self.fewest(ranks_of(players), tolerated, mates).mates
        for rank, mate in mates.items():
            barred[rank] &= ~(1 << mate)
        return Matching(barred, ranks_of(players), mates)


def ranks_of(players: Iterable[PairingPlayer]) -> int:
    """The players as a set for `Matching`."""
    return set_of(player.rank for player in players)


def _bar(barred: dict[int, int], some: Sequence[int], others: Sequence[int]) -> None:
    for ranks, opponents in (some, set_of(set(others))), (others, set_of(set(some))):
        for rank in ranks:
            barred[rank] |= opponents


def _leading_score(round: Round, players: Sequence[PairingPlayer]) -> float:
    plus = round.options.teammates_meet_from
    if plus == NEVER and round.is_last and round.number > 1 and players:
        return players[0].score  # 28N2
    # Added points are no wins, so they bring no teammates together.
    added = round.is_accelerated
    return ((plus + round.number - 1) / 2 + added) * round.games
