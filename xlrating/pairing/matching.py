"""Two classic algorithms: Edmonds's maximum matching, and the Hungarian method.

Players are numbers, and a set of them is the bits of an int. Nearly everyone may meet nearly
everyone, so the graph is given by who may not, and one `&` looks at all of a player's opponents.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import cycle

Barred = Mapping[int, int]
"""For each player, the set of those whom they may not meet."""


def set_of(players: Iterable[int]) -> int:
    """The set of these players, who must all differ."""
    return sum(1 << player for player in players)


def first_of(players: int) -> int:
    """The lowest number in a set."""
    return (players & -players).bit_length() - 1


def each_of(players: int) -> Iterator[int]:
    """The numbers in a set, from the lowest."""
    while players:
        lowest = players & -players
        yield lowest.bit_length() - 1
        players ^= lowest


class Matching:
    """As many pairs as the members allow. Of the given `mates`, it changes as few as it must."""

    def __init__(self, barred: Barred, members: int, mates: Mapping[int, int] | None = None):
        self.barred = barred
        self.members = members
        self.mates = {a: b for a, b in (mates or {}).items() if members >> a & members >> b & 1}
        self.single = members & ~set_of(self.mates)
        self._grow()

    def changed(self, *, add: int = 0, remove: int = 0) -> "Matching":
        """The matching of a slightly different set, in time that depends on the difference."""
        other = Matching.__new__(Matching)  # The constructor would match them all anew.
        other.barred = self.barred
        other.members = (self.members | add) & ~remove
        other.mates = self.mates.copy()
        other.single = self.single | add & ~self.members
        for player in each_of(remove & self.members & ~self.single):
            if (mate := other.mates.pop(player, None)) is not None:
                del other.mates[mate]
                other.single |= 1 << mate
        other.single &= other.members
        other._grow()
        return other

    def dispensable(self) -> int:
        """The members without whom there would be just as many pairs."""
        found, open_to_search = 0, self.members
        for root in each_of(self.single):
            tree = _Tree(self, root, open_to_search)
            found, open_to_search = found | tree.outer, tree.unseen
        return found

    def _grow(self) -> None:
        for player in each_of(self.single):
            free = self.single & ~self.barred[player] & ~(1 << player)
            if free and self.single >> player & 1:
                mate = first_of(free)
                self.mates[player], self.mates[mate] = mate, player
                self.single ^= 1 << player | 1 << mate
        # Whoever a failed search reached can be of no use to a later one.
        open_to_search = self.members
        while (roots := self.single & open_to_search).bit_count() > 1:
            tree = _Tree(self, first_of(roots), open_to_search)
            if tree.end is None:
                open_to_search = tree.unseen
            else:
                self._augment(tree.end, tree.parents)

    def _augment(self, end: int, parents: Mapping[int, int]) -> None:
        player: int | None = end
        while player is not None:
            parent = parents[player]
            freed = self.mates.get(parent)
            self.mates[player], self.mates[parent] = parent, player
            self.single &= ~(1 << player | 1 << parent)
            player = freed


class _Tree:
    """The search from a single player for another, along paths that alternately make and break a
    pair. It looks at the last players first, so that the top boards are the last to be disturbed.
    """

    def __init__(self, matching: Matching, root: int, members: int) -> None:
        self.matching = matching
        self.parents: dict[int, int] = {}
        self.unseen = members & ~(1 << root)
        self.outer = 0
        """Those who could be left single in the root's place."""
        self.end: int | None = None
        self._queue: list[int] = []
        self._merged_into: dict[int, int] = {}
        self._blossoms: dict[int, int] = {}
        self._reach(root)
        for player in self._queue:
            self._branch(player)
            if self.end is not None:
                break

    def _reach(self, player: int) -> None:
        self.outer |= 1 << player
        self._blossoms[player] = 1 << player
        self._queue.append(player)
        free = self.unseen & self.matching.single & ~self.matching.barred[player]
        if free and self.end is None:
            self.end = first_of(free)
            self.parents[self.end] = player

    def _branch(self, player: int) -> None:
        allowed = ~self.matching.barred[player]
        while self.end is None and (fresh := self.unseen & allowed):
            inner = fresh.bit_length() - 1
            mate = self.matching.mates[inner]
            self.parents[inner] = player
            self.unseen &= ~(1 << inner | 1 << mate)
            self._reach(mate)
        while self.end is None and (
            across := self.outer & allowed & ~self._blossoms[self._base(player)]
        ):
            other = across.bit_length() - 1
            base = self._common_base(player, other)
            self._shrink(player, other, base)
            self._shrink(other, player, base)

    def _base(self, player: int) -> int:
        base = player
        while base in self._merged_into:
            base = self._merged_into[base]
        if base != player:
            self._merged_into[player] = base
        return base

    def _common_base(self, one: int, other: int) -> int:
        climbers: list[int | None] = [one, other]
        passed = set()
        for turn in cycle((0, 1)):
            if (player := climbers[turn]) is not None:
                if (base := self._base(player)) in passed:
                    break
                passed.add(base)
                mate = self.matching.mates.get(base)
                climbers[turn] = None if mate is None else self.parents[mate]
        return base

    def _shrink(self, player: int, across: int, base: int) -> None:
        """Fold one side of an odd cycle into the blossom at its base."""
        passed = []
        while self._base(player) != base:
            self.parents[player] = across
            across = self.matching.mates[player]
            if not self.outer >> across & 1:
                self._reach(across)
            passed += [player, across]
            player = self.parents[across]
        for inner_base in {self._base(member) for member in passed}:
            self._merged_into[inner_base] = base
            self._blossoms[base] |= self._blossoms.pop(inner_base)


def cheapest_assignment(costs: Sequence[Sequence[int]]) -> list[int]:
    """The column for each row of a square table."""
    size = len(costs)
    prices = [0] * size
    owners: dict[int, int] = {}
    waiting = []
    for row, line in enumerate(costs):
        if owners.setdefault(line.index(min(line)), row) != row:
            waiting.append(row)
    for row in waiting:
        _add_row(row, costs, prices, owners)
    return sorted(owners, key=owners.__getitem__)


def _add_row(
    row: int, costs: Sequence[Sequence[int]], prices: list[int], owners: dict[int, int]
) -> None:
    """Move rows along the cheapest chain that ends at a free column."""
    distances = [cost - price for cost, price in zip(costs[row], prices, strict=True)]
    came_from: dict[int, int] = {}
    unreached, reached = list(range(len(costs))), []
    while (column := min(unreached, key=distances.__getitem__)) in owners:
        unreached.remove(column)
        reached.append(column)
        line = costs[owners[column]]
        so_far = distances[column] - line[column] + prices[column]
        for other in unreached:
            if (distance := so_far + line[other] - prices[other]) < distances[other]:
                distances[other], came_from[other] = distance, column
    for other in reached:
        prices[other] += distances[other] - distances[column]
    while column in came_from:
        owners[column] = owners[came_from[column]]
        column = came_from[column]
    owners[column] = row
