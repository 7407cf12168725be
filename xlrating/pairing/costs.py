"""Who should not meet whom, and the priorities of rules 27A and 29E5 as costs.

A switch changes two boards. So one of up to 80 points is free, one of up to 200 costs more than
two boards that fail to alternate, but is made against one imbalance even if both boards then fail
to alternate. A larger one is worth making only against three colors in a row or a conflict.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum
from itertools import groupby

from xlrating.event.entry import kept_apart
from xlrating.event.result import Color
from xlrating.event.section import NEVER
from xlrating.pairing.matching import Barred, Matching, each_of, first_of, set_of
from xlrating.pairing.players import Clash, Pair, PairingPlayer, Round, clash_of, imbalance

GameSet = frozenset[tuple[int, int]]
"""Pairs of numbers, the smaller first; a bye is a number and 0."""


class Conflict(IntEnum):
    """Why two should not meet, the weakest reason first. A third meeting is `REMATCH` + 1."""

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
    """The conflicts among a round's players, who are numbered by rank in sets and matchings."""

    def __init__(
        self, round: Round, players: Sequence[PairingPlayer], dead_ends: GameSet = frozenset()
    ):
        self.players = players
        self.dead_ends = dead_ends
        self.leading_score = _leading_score(round, players)
        """From this score up, nobody leaves a group on account of teammates."""
        kinds: dict[int, dict[int, int]] = defaultdict(lambda: defaultdict(int))
        self.teams = _teams(players)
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
            met = round.meetings[player.entry.number]
            for number in met:
                if number in ranks:
                    kinds[Conflict.REMATCH + met.count(number) - 1][player.rank] |= (
                        1 << ranks[number]
                    )
        self.kinds = dict(sorted(kinds.items(), reverse=True))
        """The kinds of conflict that occur, the worst first, each with whom it keeps apart."""
        self._barred: dict[int, Barred] = {}

    def _add_teams(self, kinds: Mapping[int, dict[int, int]]) -> None:
        for team in self.teams:
            everyone = list(each_of(team))
            trailing = [rank for rank in everyone if self.players[rank].score < self.leading_score]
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
        """Pair an even set, with as few as possible of each conflict worse than `tolerated`."""
        matching = Matching(self.worse_than(tolerated), members, mates)
        for kind in reversed(self.kinds):
            if matching.single and kind > tolerated:
                matching = Matching(self.worse_than(kind), members, matching.mates)
        return matching

    def pairable(self, players: Sequence[PairingPlayer], tolerated: int) -> Matching:
        """A pairing of them all, which allows only the conflicts that cannot be avoided.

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


def _teams(players: Iterable[PairingPlayer]) -> list[int]:
    teams: dict[str, int] = defaultdict(int)
    for player in players:
        if player.team:
            teams[player.team] |= 1 << player.rank
    return list(teams.values())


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
    return ((plus + round.number - 1) / 2 + added) * round.games_each


ALTERNATION_LIMIT = 80  # 29E5a
EQUALIZATION_LIMIT = 200  # 29E5b

CLASH = {
    Clash.NONE: 0,
    Clash.NO_ALTERNATION: 10,
    Clash.IMBALANCE: 45,
    Clash.THREE_IN_A_ROW: 300,
}
_PAST_ALTERNATION_LIMIT = 12
_PAST_BOTH_LIMITS = 60
"""These two are for each board that a switch changes."""
INTERCHANGE = 1
"""Enough that a transposition within 80 points comes first (29E5e)."""
OTHER_OPPONENT = 2
"""For a player from above who does not meet the highest one available."""
FOR_OTHER_BOARDS = 15
"""Added to that if the player's own color gains nothing by it."""
UNRATED_DROP = 90  # 29D1c
FURTHER_DROP = 100_000
"""Equal scores come before colors (27A2), and before parting teammates who lead (28N1c)."""


def of_conflict(conflict: int) -> int:
    """The cost of a game with this conflict. One outweighs 127 of the kind below it."""
    return 100 * 128**conflict if conflict else 0


def gap(one: PairingPlayer, other: PairingPlayer) -> int:
    """The size of switching two players. With an unrated one it is within every limit (29E5g)."""
    if one is other:
        return 0
    return abs(one.rating - other.rating) if one.rating and other.rating else ALTERNATION_LIMIT


def gaps(one: PairingPlayer, others: Sequence[PairingPlayer]) -> list[int]:
    """The `gap` to each of the others. Large groups spend their time here, hence the shortcut."""
    rating = one.rating
    return [abs(rating - p.rating) if rating and p.rating else gap(one, p) for p in others]


def clash_between(one: PairingPlayer, other: PairingPlayer) -> Clash:
    """What a game between the two would do to their colors."""
    if one.due is None or one.due is not other.due:
        return Clash.NONE
    if one.rank < other.rank:
        return clash_of(one.colors, other.colors)
    return clash_of(other.colors, one.colors)


def color_harm(boards: Iterable[Pair]) -> tuple[int, int, int]:
    """How many players get a third color running, an imbalance, and any color that is not due."""
    thirds = imbalances = clashes = 0
    for one, other in boards:
        if clash := clash_between(one, other):
            thirds += clash is Clash.THREE_IN_A_ROW
            imbalances += bool(imbalance(one.colors) and imbalance(other.colors))
            clashes += 1
    return thirds, imbalances, clashes


class Costs:
    """The costs of one round's games and switches."""

    def __init__(self, conflicts: Conflicts, rating_limits: bool) -> None:
        self.conflicts = conflicts
        self._rating_limits = rating_limits
        self._barred = conflicts.worse_than(Conflict.NONE)
        players = conflicts.players
        self._due_each_color = [ranks_of(p for p in players if p.due is color) for color in Color]
        self._balanced = ranks_of(p for p in players if not imbalance(p.colors))

    def of_game(self, one: PairingPlayer, other: PairingPlayer) -> int:
        cost = CLASH[clash_between(one, other)] if one.due is other.due else 0
        if self._barred[one.rank] >> other.rank & 1:
            cost += of_conflict(self.conflicts.between(one, other))
        return cost

    def of_games(self, one: PairingPlayer, others: Sequence[PairingPlayer]) -> list[int]:
        """The cost against each of the others. Most are free, which is quick to see."""
        due, barred = one.due, self._barred[one.rank]
        return [self.of_game(one, p) if p.due is due or barred >> p.rank & 1 else 0 for p in others]

    def of_changed_board(self, size: int) -> int:
        if size <= ALTERNATION_LIMIT or not self._rating_limits:
            return 0
        return _PAST_ALTERNATION_LIMIT if size <= EQUALIZATION_LIMIT else _PAST_BOTH_LIMITS

    def of_switch(self, one: PairingPlayer, other: PairingPlayer) -> int:
        return 2 * self.of_changed_board(gap(one, other))

    def least(self, players: int) -> int:
        """The cost that no switch avoids, as over half a set are due one color or on one team."""
        boards = players.bit_count() // 2
        cost = 0
        for due in self._due_each_color:
            if (clashes := (players & due).bit_count() - boards) > 0:  # 29E6a
                mild = min(clashes, (players & due & self._balanced).bit_count())
                cost += mild * CLASH[Clash.NO_ALTERNATION]
                cost += (clashes - mild) * CLASH[Clash.IMBALANCE]
        for team in self.conflicts.teams:
            if (meetings := (players & team).bit_count() - boards) > 0:
                score = self.conflicts.players[first_of(players)].score
                leading = score >= self.conflicts.leading_score
                conflict = Conflict.LEADING_TEAMMATES if leading else Conflict.TEAMMATES
                cost += meetings * of_conflict(conflict)
        return cost
