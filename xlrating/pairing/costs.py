"""The priorities of rules 27A and 29E5 as costs, so that whole pairings can be compared.

A switch changes two boards. So one of up to 80 points is free, one of up to 200 costs more than
two boards that fail to alternate and less than one imbalance, and a larger one is worth making
only against three colors in a row or a conflict.
"""

from collections import Counter
from collections.abc import Sequence

from xlrating.pairing.conflicts import Conflict, Conflicts
from xlrating.pairing.players import Clash, PairingPlayer, clash_of, imbalance

ALTERNATION_LIMIT = 80  # 29E5a
EQUALIZATION_LIMIT = 200  # 29E5b

CLASH = {
    Clash.NONE: 0,
    Clash.NO_ALTERNATION: 10,
    Clash.IMBALANCE: 25,
    Clash.THREE_IN_A_ROW: 200,
}
_PAST_ALTERNATION_LIMIT = 12
_PAST_BOTH_LIMITS = 45
"""These two are for each board that a switch changes."""
INTERCHANGE = 1
"""Enough that a transposition within 80 points comes first (29E5e)."""
OTHER_OPPONENT = 2
"""For a player from above who does not meet the highest one available."""
FOR_OTHER_BOARDS = 15
"""The more so if that player's own colors gain nothing by it."""
UNRATED_DROP = 90  # 29D1c
FURTHER_DROP = 100_000
"""Equal scores come before colors (27A2), and before parting teammates who lead (28N1c)."""


def of_conflict(conflict: int) -> int:
    """The cost of putting up with a conflict. One outweighs 127 of the kind below it."""
    return 100 * 128**conflict if conflict else 0


def gap(one: PairingPlayer, other: PairingPlayer) -> int:
    """The size of switching two players. With an unrated one it is within every limit (29E5g)."""
    if one is other:
        return 0
    return abs(one.rating - other.rating) if one.rating and other.rating else ALTERNATION_LIMIT


def clash_between(one: PairingPlayer, other: PairingPlayer) -> Clash:
    """What a game between the two would do to their colors."""
    if one.due is None or one.due is not other.due:
        return Clash.NONE
    if one.rank < other.rank:
        return clash_of(one.colors, other.colors)
    return clash_of(other.colors, one.colors)


class Costs:
    """The costs of one round's games and switches."""

    def __init__(self, conflicts: Conflicts, rating_limits: bool) -> None:
        self.conflicts = conflicts
        self._rating_limits = rating_limits
        self._barred = conflicts.worse_than(Conflict.NONE)

    def of_game(self, one: PairingPlayer, other: PairingPlayer) -> int:
        cost = CLASH[clash_between(one, other)] if one.due is other.due else 0
        if self._barred[one.rank] >> other.rank & 1:
            cost += of_conflict(self.conflicts.between(one, other))
        return cost

    def of_changed_board(self, size: int) -> int:
        if size <= ALTERNATION_LIMIT or not self._rating_limits:
            return 0
        return _PAST_ALTERNATION_LIMIT if size <= EQUALIZATION_LIMIT else _PAST_BOTH_LIMITS

    def of_switch(self, one: PairingPlayer, other: PairingPlayer) -> int:
        return 2 * self.of_changed_board(gap(one, other))

    def least(self, players: Sequence[PairingPlayer]) -> int:
        """What no switch in a group can save: over half are due one color, or are of one team."""
        boards = len(players) // 2
        cost = 0
        for color, count in Counter(player.due for player in players if player.due).items():
            if (clashes := count - boards) > 0:  # 29E6a
                even = sum(p.due is color and not imbalance(p.colors) for p in players)
                mild = min(clashes, even)
                cost += mild * CLASH[Clash.NO_ALTERNATION]
                cost += (clashes - mild) * CLASH[Clash.IMBALANCE]
        for count in Counter(player.team for player in players if player.team).values():
            leading = players[0].score >= self.conflicts.leading_score
            conflict = Conflict.LEADING_TEAMMATES if leading else Conflict.TEAMMATES
            cost += max(0, count - boards) * of_conflict(conflict)
        return cost
