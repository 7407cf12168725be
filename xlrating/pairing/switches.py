"""A last look at a round's colors, for any one switch that rule 29E5 still calls for.

The search in `groups` takes one score group at a time and tries only the likely switches. This
tries every switch, but only for the few boards that leave an imbalance or a third color running.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from operator import le, sub
from typing import NamedTuple

from xlrating.pairing.costs import (
    EQUALIZATION_LIMIT,
    Conflicts,
    color_harm,
    gap,
    gaps,
)
from xlrating.pairing.groups import natural_pairs
from xlrating.pairing.players import (
    Pair,
    PairingPlayer,
    Round,
    by_rank,
    in_rank,
    opponents_on,
)


class Switch(NamedTuple):
    """Two players of one score change places, so that `player` does not meet `opponent`."""

    opponent: PairingPlayer
    player: PairingPlayer
    other: PairingPlayer
    others_opponent: PairingPlayer

    @property
    def before(self) -> list[Pair]:
        return [in_rank(self.player, self.opponent), in_rank(self.other, self.others_opponent)]

    @property
    def after(self) -> list[Pair]:
        return [in_rank(self.other, self.opponent), in_rank(self.player, self.others_opponent)]


def with_last_switches(
    boards: Sequence[Pair], round: Round, conflicts: Conflicts
) -> dict[Pair, Switch | None]:
    """The boards once no switch helps any more, each with the switch that made it, if one did."""
    made: dict[Pair, Switch | None] = {in_rank(*board): None for board in boards}
    opponents = opponents_on(made)
    groups = {score: list(g) for score, g in groupby(by_rank(opponents), lambda p: p.score)}
    while True:
        changed_scores = set()
        for board in [board for board in made if _harm(*board)]:
            options = _switches(board, groups, opponents, round) if board in made else ()
            allowed = (switch for switch in options if _costs_nothing_more(switch, conflicts))
            if switch := min(allowed, key=_merit, default=None):
                for old in switch.before:
                    del made[old]
                made |= dict.fromkeys(switch.after, switch)
                opponents |= opponents_on(switch.after)
                changed_scores.add(switch.player.score)
        if not changed_scores:
            return made
        for score in changed_scores:
            _restore_natural(made, score, conflicts)
        opponents = opponents_on(made)


def _harm(one: PairingPlayer, other: PairingPlayer) -> int:
    """A third color running outweighs an imbalance on each of a switch's two boards."""
    if one.due is not other.due:
        return 0
    thirds, imbalances, _ = color_harm([(one, other)])
    return 3 * thirds + imbalances


def _switches(
    board: Pair,
    groups: Mapping[float, Sequence[PairingPlayer]],
    opponents: Mapping[PairingPlayer, PairingPlayer],
    round: Round,
) -> Iterator[Switch]:
    """Those within the limit that lessen the harm on this board and another."""
    harm = _harm(*board)
    for opponent, player in board, board[::-1]:
        group = groups[player.score]
        for other, size in zip(group, gaps(player, group), strict=True):
            if other not in board and round.is_within(size, EQUALIZATION_LIMIT):
                theirs = opponents[other]
                if _harm(opponent, other) + _harm(player, theirs) < harm + _harm(other, theirs):
                    yield Switch(opponent, player, other, theirs)


def _costs_nothing_more(switch: Switch, conflicts: Conflicts) -> bool:
    """It brings no new conflict, and makes no unrated player play down (29D1c)."""

    def faults(boards: Sequence[Pair]) -> list[int]:
        unrated_down = sum(not one.rating and one.score > other.score for one, other in boards)
        return [unrated_down, *sorted(conflicts.between(*board) for board in boards)]

    return all(map(le, faults(switch.after), faults(switch.before)))


def _merit(switch: Switch) -> tuple[int, ...]:
    """The greatest gain comes first, and then the smallest switch."""
    harms = map(sub, color_harm(switch.after), color_harm(switch.before))
    return *harms, gap(switch.player, switch.other)


def _restore_natural(made: dict[Pair, Switch | None], score: float, conflicts: Conflicts) -> None:
    """A new odd player, or a new opponent for one, may make a group's other switches needless."""
    own = [(one, other) for one, other in made if one.score == other.score == score]
    natural = natural_pairs(by_rank(player for board in own for player in board))
    has_conflict = any(conflicts.between(*board) for board in natural)
    if not has_conflict and color_harm(natural) <= color_harm(own):
        for board in own:
            del made[board]
        made |= dict.fromkeys(natural)
