"""Upper half against lower half, with transpositions and interchanges (29C, 29E5, 29E6)."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from xlrating.pairing import costs
from xlrating.pairing.conflicts import Conflict, ranks_of
from xlrating.pairing.costs import Costs, gap
from xlrating.pairing.matching import Matching, cheapest_assignment
from xlrating.pairing.players import Clash, Pair, PairingPlayer

# A large group is improved in overlapping stretches of boards, which keeps the time linear.
STRETCH = 24
STRIDE = 16
_PER_CHANGED_BOARD = 2
_ABOVE_ANY_SIZES = 1_000_000


class Halves(NamedTuple):
    """A pairing of an even number of players with one score."""

    cost: int
    total_size: int
    boards: list[Pair]
    sizes: list[int]
    """For each board, the size of its transposition (29E5c)."""
    interchanged: Sequence[PairingPlayer]
    interchange_size: int


def natural_pairs(players: Sequence[PairingPlayer]) -> list[Pair]:
    """Upper half against lower half, in order (29C1)."""
    half = len(players) // 2
    return list(zip(players[:half], players[half:], strict=True))


def pair_halves(players: Sequence[PairingPlayer], prices: Costs, top_down: bool) -> Halves:
    """The best pairing of players who are in order of rank."""
    half, least = len(players) // 2, prices.least(players)
    natural = natural_pairs(players)
    if sum(prices.of_game(*pair) for pair in natural) <= least:
        return Halves(least, 0, natural, [0] * half, (), 0)

    def split(upper: Sequence[PairingPlayer], mates: Mapping[int, int] | None = None) -> Halves:
        return _Split(players, upper, prices, top_down).pair(mates)

    best = split(players[:half])
    for down, up in _interchanges(half):
        grave = best.cost - least >= costs.CLASH[Clash.THREE_IN_A_ROW]
        if best.cost <= least + costs.INTERCHANGE or (up - down > 1 and not grave):
            break
        upper = [*players[:down], *players[down + 1 : half], players[up]]
        best = min(best, split(upper), key=_merit)
    if best.cost - least >= costs.of_conflict(Conflict.LEADING_TEAMMATES):
        sound = {a.rank: b.rank for a, b in best.boards if not prices.conflicts.between(a, b)}
        sound |= {b: a for a, b in sound.items()}
        mates = prices.conflicts.fewest(ranks_of(players), Conflict.NONE, sound).mates
        best = min(best, split([p for p in players if p.rank < mates[p.rank]], mates), key=_merit)
    return best


def _merit(halves: Halves) -> tuple[int, int]:
    return halves.cost, halves.total_size


def _interchanges(half: int) -> Iterator[tuple[int, int]]:
    """The places of a player at the foot of the upper half and of one at the head of the lower."""
    for above, below in [(1, 0), (1, 1), (2, 0)][: 1 if half > STRETCH else None]:
        if above < half and below < half:
            yield half - above, half + below


class _Split:
    """One way to cut the players in two, within which only transpositions are made."""

    def __init__(
        self,
        players: Sequence[PairingPlayer],
        upper: Sequence[PairingPlayer],
        prices: Costs,
        top_down: bool,
    ) -> None:
        in_upper, half = set(upper), len(upper)
        self.upper = upper
        self.lower = [player for player in players if player not in in_upper]
        self.prices = prices
        self.top_down = top_down
        self.interchanged = [p for at, p in enumerate(players) if (at < half) != (p in in_upper)]

    def pair(self, mates: Mapping[int, int] | None) -> Halves:
        seats = self._first_seats(mates)
        for start in range(0, max(1, len(seats) - STRETCH + STRIDE), STRIDE):
            seats[start : start + STRETCH] = self._improved(start, seats[start : start + STRETCH])
        boards = [(self.upper[board], self.lower[seat]) for board, seat in enumerate(seats)]
        sizes = [self._size(board, seat) for board, seat in enumerate(seats)]
        cost = sum(self.prices.of_game(*board) for board in boards)
        cost += sum(map(self.prices.of_changed_board, sizes))
        interchange = 0
        if self.interchanged:
            ends = self.interchanged[0], self.interchanged[-1]
            interchange = gap(*ends)  # 29E5d
            cost += self.prices.of_switch(*ends) or costs.INTERCHANGE
        return Halves(
            cost, sum(sizes) + 2 * interchange, boards, sizes, self.interchanged, interchange
        )

    def _first_seats(self, mates: Mapping[int, int] | None) -> list[int]:
        """For each board, a place in the lower half, with as few conflicts as can be."""
        if mates is None:
            barred: dict[int, int] = {}
            upper, lower = ranks_of(self.upper), ranks_of(self.lower)
            conflicts = self.prices.conflicts.worse_than(Conflict.NONE)
            for players, own_half in (self.upper, upper), (self.lower, lower):
                barred |= {player.rank: conflicts[player.rank] | own_half for player in players}
            mates = Matching(barred, upper | lower).mates
        seats = {player.rank: seat for seat, player in enumerate(self.lower)}
        empty = (seat for rank, seat in seats.items() if rank not in mates)
        return [seats[mates[p.rank]] if p.rank in mates else next(empty) for p in self.upper]

    def _size(self, board: int, seat: int) -> int:
        """The smaller of the gaps in the two halves (29E5c)."""
        upper, lower = self.upper, self.lower
        return min(gap(upper[board], upper[seat]), gap(lower[board], lower[seat]))

    def _improved(self, start: int, seats: Sequence[int]) -> list[int]:
        seats = sorted(seats)
        table = [self._row(start + at, seats, len(seats) - at - 1) for at in range(len(seats))]
        return [seats[column] for column in cheapest_assignment(table)]

    def _row(self, board: int, seats: Sequence[int], boards_below: int) -> list[int]:
        """What each seat costs at this board. The low digits only decide between equal costs."""
        games = [self.prices.of_game(self.upper[board], self.lower[seat]) for seat in seats]
        sizes = [self._size(board, seat) for seat in seats]
        if self.top_down:
            # Each board's choice is a digit, and so outweighs the choices of all below it (29E6b).
            scale, digit = len(seats) ** len(seats), len(seats) ** boards_below
            ties = [choice * digit for choice in range(len(seats))]
        else:
            scale = _ABOVE_ANY_SIZES
            ties = [
                0 if seat == board else size + _PER_CHANGED_BOARD + abs(seat - board)
                for seat, size in zip(seats, sizes, strict=True)
            ]
        return [
            (game + self.prices.of_changed_board(size)) * scale + tie
            for game, size, tie in zip(games, sizes, ties, strict=True)
        ]
