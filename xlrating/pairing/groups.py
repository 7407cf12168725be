"""The score groups, paired from the top down, each as upper half against lower (29B to 29E)."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, groupby, islice
from typing import NamedTuple

from xlrating.event.section import PairingOptions
from xlrating.pairing.costs import (
    CLASH,
    FOR_OTHER_BOARDS,
    FURTHER_DROP,
    INTERCHANGE,
    OTHER_OPPONENT,
    UNRATED_DROP,
    Conflict,
    Conflicts,
    Costs,
    gap,
    gaps,
    of_conflict,
    ranks_of,
)
from xlrating.pairing.matching import Matching, cheapest_assignment, each_of, first_of
from xlrating.pairing.players import Clash, Pair, PairingPlayer, by_rank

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


def natural_pairs(players: Sequence[PairingPlayer]) -> list[Pair]:
    """Upper half against lower half, in order (29C1)."""
    half = len(players) // 2
    return list(zip(players[:half], players[half:], strict=True))


def pair_halves(players: Sequence[PairingPlayer], costs: Costs, top_down: bool) -> Halves:
    """The best pairing of players who are in order of rank."""
    half, least = len(players) // 2, costs.least(ranks_of(players))
    natural = natural_pairs(players)
    if sum(costs.of_game(*pair) for pair in natural) <= least:
        return Halves(least, 0, natural)

    def split(upper: Sequence[PairingPlayer], mates: Mapping[int, int] | None = None) -> Halves:
        return _Split(players, upper, costs, top_down).pair(mates)

    best = split(players[:half])
    for down, up in _interchanges(half):
        serious = best.cost - least >= CLASH[Clash.THREE_IN_A_ROW]
        if best.cost <= least + INTERCHANGE or (up - down > 1 and not serious):
            break
        upper = [*players[:down], *players[down + 1 : half], players[up]]
        best = min(best, split(upper), key=_merit)
    if best.cost - least >= of_conflict(Conflict.LEADING_TEAMMATES):
        sound = {a.rank: b.rank for a, b in best.boards if not costs.conflicts.between(a, b)}
        sound |= {b: a for a, b in sound.items()}
        mates = costs.conflicts.fewest(ranks_of(players), Conflict.NONE, sound).mates
        best = min(best, split([p for p in players if p.rank < mates[p.rank]], mates), key=_merit)
    return best


def _merit(halves: Halves) -> tuple[int, int]:
    return halves.cost, halves.total_size


def _interchanges(half: int) -> Iterator[tuple[int, int]]:
    """The indexes of a player at the foot of the upper half and of one at the head of the lower."""
    for above, below in [(1, 0), (1, 1), (2, 0)][: 1 if half > STRETCH else None]:
        if above < half and below < half:
            yield half - above, half + below


class _Split:
    """One way to cut the players in two, within which only transpositions are made."""

    def __init__(
        self,
        players: Sequence[PairingPlayer],
        upper: Sequence[PairingPlayer],
        costs: Costs,
        top_down: bool,
    ) -> None:
        in_upper, half = set(upper), len(upper)
        self.upper = upper
        self.lower = [player for player in players if player not in in_upper]
        self.costs = costs
        self.top_down = top_down
        self.interchanged = [p for at, p in enumerate(players) if (at < half) != (p in in_upper)]

    def pair(self, mates: Mapping[int, int] | None) -> Halves:
        seats = self._first_seats(mates)
        for start in range(0, max(1, len(seats) - STRETCH + STRIDE), STRIDE):
            seats[start : start + STRETCH] = self._improved(start, seats[start : start + STRETCH])
        boards = [(self.upper[board], self.lower[seat]) for board, seat in enumerate(seats)]
        sizes = [self._sizes(board, [seat])[0] for board, seat in enumerate(seats) if seat != board]
        cost = sum(self.costs.of_game(*board) for board in boards)
        cost += sum(map(self.costs.of_changed_board, sizes))
        interchange = 0
        if self.interchanged:
            ends = self.interchanged[0], self.interchanged[-1]
            interchange = gap(*ends)  # 29E5d
            cost += self.costs.of_switch(*ends) or INTERCHANGE
        return Halves(cost, sum(sizes) + 2 * interchange, boards)

    def _first_seats(self, mates: Mapping[int, int] | None) -> list[int]:
        """For each board, an index in the lower half, with as few conflicts as can be."""
        if mates is None:
            barred: dict[int, int] = {}
            upper, lower = ranks_of(self.upper), ranks_of(self.lower)
            conflicts = self.costs.conflicts.worse_than(Conflict.NONE)
            for players, own_half in (self.upper, upper), (self.lower, lower):
                barred |= {player.rank: conflicts[player.rank] | own_half for player in players}
            mates = Matching(barred, upper | lower).mates
        seats = {player.rank: seat for seat, player in enumerate(self.lower)}
        empty = (seat for rank, seat in seats.items() if rank not in mates)
        return [seats[mates[p.rank]] if p.rank in mates else next(empty) for p in self.upper]

    def _sizes(self, board: int, seats: Sequence[int]) -> list[int]:
        """For each seat at this board, the smaller of the gaps in the two halves (29E5c)."""
        in_upper = gaps(self.upper[board], [self.upper[seat] for seat in seats])
        in_lower = gaps(self.lower[board], [self.lower[seat] for seat in seats])
        return [
            one if one < other else other for one, other in zip(in_upper, in_lower, strict=True)
        ]

    def _improved(self, start: int, seats: Sequence[int]) -> list[int]:
        seats = sorted(seats)
        table = [self._row(start + at, seats, len(seats) - at - 1) for at in range(len(seats))]
        return [seats[column] for column in cheapest_assignment(table)]

    def _row(self, board: int, seats: Sequence[int], boards_below: int) -> list[int]:
        """What each seat costs at this board. The low digits only decide between equal costs."""
        games = self.costs.of_games(self.upper[board], [self.lower[seat] for seat in seats])
        sizes = self._sizes(board, seats)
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
        of_changed_board = self.costs.of_changed_board
        return [
            (game + of_changed_board(size)) * scale + tie
            for game, size, tie in zip(games, sizes, ties, strict=True)
        ]


MOST_CHOICES = 8
# A set of players takes longer to try in a large field, so fewer sets are tried there.
_EFFORT = 4000


class Drop(NamedTuple):
    """The players who leave a score group, with proof that all the others can still be paired."""

    players: Sequence[PairingPlayer]
    staying: Matching
    below: Matching
    """Of the dropped players and all the lower groups."""


def in_dropping_order(
    arrivals: Sequence[PairingPlayer], residents: Sequence[PairingPlayer]
) -> list[PairingPlayer]:
    """The lowest-rated first, then the unrated (29D1), then any needed for those from above."""
    opponents, others = residents[: len(arrivals)], residents[len(arrivals) :]
    lowest_first = sorted(others, key=lambda player: (not player.rating, -player.rank))
    return [*lowest_first, *reversed(opponents), *reversed(arrivals)]


def possible_drops(candidates: Sequence[PairingPlayer], field: Matching) -> list[Drop]:
    """A few ways to drop the fewest players (29D2), the most natural first.

    `candidates` is the group in dropping order, and `field` pairs it and all below it.
    """
    members = ranks_of(candidates)
    group = Matching(field.barred, members)
    certain = _certain_drop(candidates, group, field)
    tries = MOST_CHOICES + _EFFORT // field.members.bit_count()
    for size in range(group.single.bit_count(), len(certain.players) + 1, 2):
        drops: list[Drop] = []
        for players, staying in _leaving_pairs(candidates, size, group):
            if tries <= 0 or len(drops) == MOST_CHOICES:
                break
            below = field.changed(remove=staying.members)
            if below.single:
                tries -= 1
            else:
                drops.append(Drop(players, staying, below))
        if drops:
            return drops
        if size > MOST_CHOICES:
            break
    return [certain]


def _leaving_pairs(
    candidates: Sequence[PairingPlayer], size: int, group: Matching
) -> Iterator[tuple[Sequence[PairingPlayer], Matching]]:
    """The first sets of this size without which the group can be paired."""
    if size and size == group.single.bit_count():
        dispensable = group.dispensable()
        candidates = [player for player in candidates if dispensable >> player.rank & 1]
    tries = 1 if size > MOST_CHOICES else MOST_CHOICES + _EFFORT // group.members.bit_count()
    for players in islice(_earliest_sets(candidates, size), tries):
        staying = group.changed(remove=ranks_of(players))
        if not staying.single:
            yield players, staying


def _earliest_sets(
    candidates: Sequence[PairingPlayer], size: int
) -> Iterator[Sequence[PairingPlayer]]:
    if not size:
        yield ()
        return
    for last in range(size - 1, len(candidates)):
        for others in combinations(candidates[:last], size - 1):
            yield (*others, candidates[last])


def _certain_drop(candidates: Sequence[PairingPlayer], group: Matching, field: Matching) -> Drop:
    """The drop that is left when the group's own pairs are broken only as the field needs."""
    below = field.changed(remove=group.members & ~group.single)
    if below.single:
        mates = Matching(field.barred, field.members, below.mates | group.mates).mates
        players = [player for player in candidates if not group.members >> mates[player.rank] & 1]
        staying = Matching(field.barred, group.members & ~ranks_of(players), mates)
        return Drop(players, staying, field.changed(remove=staying.members))
    players = [player for player in candidates if group.single >> player.rank & 1]
    return Drop(players, group.changed(remove=group.single), below)


MOST_OPPONENTS = 6
_DROPS_FOLLOWED = 2
_BOARDS_TO_TRY = 120


class Plan(NamedTuple):
    """The choices that come before the halves: who drops, and who meets those from above."""

    cost: int
    drop: Drop
    seated: list[Pair]
    rest: int
    """The set of those who are left to be cut in halves."""


def pair_groups(
    players: Sequence[PairingPlayer], conflicts: Conflicts, options: PairingOptions
) -> Iterator[Pair]:
    """Pair an even number of players, who are in order of rank."""
    costs = Costs(conflicts, options.rating_limits)
    groups = [list(group) for _, group in groupby(players, key=lambda player: player.score)]
    arrivals: list[PairingPlayer] = []
    field, tolerated = None, None
    for index, residents in enumerate(groups):
        # Teammates further down are no reason to break up a leading group (28N1c).
        leading = residents[0].score >= conflicts.leading_score
        allowed = Conflict.TEAMMATES if leading else Conflict.LEADING_TEAMMATES
        if field is None or allowed != tolerated:
            tolerated = allowed
            field = conflicts.pairable(arrivals + [p for g in groups[index:] for p in g], tolerated)
        next_group = groups[index + 1] if index + 1 < len(groups) else []
        plans = list(_Planner(arrivals, residents, next_group, field, costs).plans())
        plan, halves = _best(plans, costs, options.top_down)
        yield from plan.seated + halves.boards
        arrivals = by_rank(plan.drop.players)
        field = plan.drop.below


def _best(plans: Sequence[Plan], costs: Costs, top_down: bool) -> tuple[Plan, Halves]:
    """The cheapest plan, and of equals the earliest. Those that cannot win are not worked out."""
    bounds = sorted((plan.cost + costs.least(plan.rest), at) for at, plan in enumerate(plans))
    tried: dict[tuple[int, int], Halves] = {}
    for bound, at in bounds[: 2 + 2 * _BOARDS_TO_TRY // (plans[0].rest.bit_count() + 1)]:
        if tried and (bound, at) > min(tried):
            break
        rest = [costs.conflicts.players[rank] for rank in each_of(plans[at].rest)]
        halves = pair_halves(rest, costs, top_down)
        tried[plans[at].cost + halves.cost, at] = halves
    cost, at = min(tried)
    return plans[at], tried[cost, at]


class _Planner:
    """Lists the plans for one score group, each with its cost."""

    def __init__(
        self,
        arrivals: Sequence[PairingPlayer],
        residents: Sequence[PairingPlayer],
        next_group: Sequence[PairingPlayer],
        field: Matching,
        costs: Costs,
    ) -> None:
        self.arrivals = arrivals
        self.candidates = in_dropping_order(arrivals, residents)
        self.next_group = Matching(field.barred, ranks_of(next_group))
        self.field = field
        self.costs = costs
        self.players = costs.conflicts.players

    def plans(self) -> Iterator[Plan]:
        drops = possible_drops(self.candidates, self.field)
        for drop in drops:
            cost = self._cost_of_drop(drop.players, drops[0].players)
            waiting = [player for player in self.arrivals if player not in drop.players]
            for extra, seated, rest in self._seatings(waiting, drop.staying):
                yield Plan(cost + extra, drop, seated, rest)

    def _cost_of_drop(
        self, players: Sequence[PairingPlayer], natural: Sequence[PairingPlayer]
    ) -> int:
        """The switch of odd players, and what awaits them in the next group (29D1)."""
        spared = [player for player in natural if player not in players]
        instead = [player for player in players if player not in natural]
        cost = sum(map(self.costs.of_switch, spared, instead))
        below = self.next_group.changed(add=ranks_of(players))
        cost += FURTHER_DROP * below.single.bit_count()
        for player in players:
            cost += FURTHER_DROP * (player in self.arrivals)
            cost += UNRATED_DROP * (player in instead and not player.rating)
        return cost + sum(self._cost_below(player, below) for player in players[:_DROPS_FOLLOWED])

    def _cost_below(self, player: PairingPlayer, below: Matching) -> int:
        opponents = []
        for cost, opponent, _ in self._opponents(player, below, self.next_group.members):
            opponents.append((cost, opponent))
            if cost <= OTHER_OPPONENT:
                break  # No later one costs less.
        if not opponents:
            return FURTHER_DROP
        # Of another odd player and another opponent, the smaller switch is made (29D1b).
        highest = self.players[first_of(self.next_group.members)]
        forced = self.costs.of_switch(highest, opponents[0][1])
        # Groups are paired from the top down, so a lower group's colors count for less.
        return forced + min(cost for cost, _ in opponents) // 2

    def _seatings(
        self, waiting: Sequence[PairingPlayer], staying: Matching
    ) -> Iterator[tuple[int, list[Pair], int]]:
        """Seat those from above in order of rank. Only the last two are tried in several ways."""
        cost = 0
        seated: list[Pair] = []
        for index, player in enumerate(waiting, 1):
            if not staying.members >> player.rank & 1:
                continue
            opponents = self._opponents(player, staying, staying.members)
            if len(waiting) - index < 2:
                for game_cost, opponent, others in opponents:
                    for extra, more, rest in self._seatings(waiting[index:], others):
                        yield cost + game_cost + extra, [*seated, (player, opponent), *more], rest
                return
            game_cost, opponent, staying = min(opponents, key=lambda choice: choice[0])
            cost += game_cost
            seated.append((player, opponent))
        yield cost, seated, staying.members

    def _opponents(
        self, player: PairingPlayer, group: Matching, among: int
    ) -> Iterator[tuple[int, PairingPlayer, Matching]]:
        """The highest-rated opponents who leave the rest pairable, with the cost of each (29D1)."""
        natural, natural_cost = None, 0
        for opponent, rest in islice(self._legal(player, group, among), MOST_OPPONENTS):
            cost = game = self.costs.of_game(player, opponent)
            if natural is None:
                natural, natural_cost = opponent, game
            else:
                cost += self.costs.of_switch(natural, opponent) + OTHER_OPPONENT
                cost += FOR_OTHER_BOARDS * (game >= natural_cost)
            yield cost, opponent, rest

    def _legal(
        self, player: PairingPlayer, group: Matching, among: int
    ) -> Iterator[tuple[PairingPlayer, Matching]]:
        untried = among & ~group.barred[player.rank] & ~(1 << player.rank)
        others = group.changed(remove=1 << player.rank)
        unwelcome = self.costs.conflicts.worse_than(Conflict.NONE)[player.rank]
        while untried:
            rank = first_of(untried & ~unwelcome or untried)
            untried &= ~(1 << rank)
            rest = others.changed(remove=1 << rank)
            if rest.single.bit_count() <= group.single.bit_count():
                yield self.players[rank], rest
            else:
                untried &= others.dispensable()
