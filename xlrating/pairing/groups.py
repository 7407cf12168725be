"""The score groups, paired from the top down (29B to 29D)."""

from collections.abc import Iterator, Sequence
from itertools import combinations, groupby, islice
from typing import NamedTuple

from xlrating.pairing import costs
from xlrating.pairing.conflicts import Conflict, Conflicts, ranks_of
from xlrating.pairing.costs import Costs
from xlrating.pairing.halves import Halves, pair_halves
from xlrating.pairing.matching import Matching, each_of, first_of
from xlrating.pairing.options import PairingOptions
from xlrating.pairing.players import Pair, PairingPlayer

MOST_CHOICES = 8
# A set of players takes longer to try in a large field, so fewer sets are tried there.
_EFFORT = 4000


class Drop(NamedTuple):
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
    rest: list[PairingPlayer]


class PairedGroup(NamedTuple):
    arrivals: Sequence[PairingPlayer]
    """Dropped from higher groups."""
    residents: Sequence[PairingPlayer]
    next_group: Sequence[PairingPlayer]
    field: Matching
    """Of this group and all below it."""
    plan: Plan
    halves: Halves

    @property
    def boards(self) -> list[Pair]:
        return self.plan.seated + self.halves.boards


def pair_groups(
    players: Sequence[PairingPlayer], conflicts: Conflicts, options: PairingOptions
) -> Iterator[PairedGroup]:
    """Pair an even number of players, who are in order of rank."""
    prices = Costs(conflicts, options.rating_limits)
    groups = [list(group) for _, group in groupby(players, key=lambda player: player.score)]
    arrivals: list[PairingPlayer] = []
    field, tolerated = None, None
    for index, residents in enumerate(groups):
        # Teammates further down are no reason to break up a leading group (28N1c).
        leading = residents[0].score >= conflicts.leading_score
        bearable = Conflict.TEAMMATES if leading else Conflict.LEADING_TEAMMATES
        if field is None or bearable != tolerated:
            tolerated = bearable
            field = conflicts.pairable(arrivals + [p for g in groups[index:] for p in g], tolerated)
        next_group = groups[index + 1] if index + 1 < len(groups) else []
        plans = list(_Planner(arrivals, residents, next_group, field, prices).plans())
        plan, halves = _best(plans, prices, options.top_down)
        yield PairedGroup(arrivals, residents, next_group, field, plan, halves)
        arrivals = sorted(plan.drop.players, key=lambda player: player.rank)
        field = plan.drop.below


def _best(plans: Sequence[Plan], prices: Costs, top_down: bool) -> tuple[Plan, Halves]:
    """The cheapest plan, and of equals the earliest. Those that cannot win are not worked out."""
    hopes = sorted((plan.cost + prices.least(plan.rest), at) for at, plan in enumerate(plans))
    tried: dict[tuple[int, int], Halves] = {}
    for hope, at in hopes[: 2 + 2 * _BOARDS_TO_TRY // (len(plans[0].rest) + 1)]:
        if tried and (hope, at) > min(tried):
            break
        halves = pair_halves(plans[at].rest, prices, top_down)
        tried[plans[at].cost + halves.cost, at] = halves
    cost, at = min(tried)
    return plans[at], tried[cost, at]


class _Planner:
    def __init__(
        self,
        arrivals: Sequence[PairingPlayer],
        residents: Sequence[PairingPlayer],
        next_group: Sequence[PairingPlayer],
        field: Matching,
        prices: Costs,
    ) -> None:
        self.arrivals = arrivals
        self.candidates = in_dropping_order(arrivals, residents)
        self.next_group = Matching(field.barred, ranks_of(next_group))
        self.field = field
        self.prices = prices
        self.by_rank = prices.conflicts.players

    def plans(self) -> Iterator[Plan]:
        drops = possible_drops(self.candidates, self.field)
        for drop in drops:
            cost = self._cost_of_drop(drop.players, drops[0].players)
            waiting = [player for player in self.arrivals if player not in drop.players]
            for extra, seated, rest in self._seatings(waiting, drop.staying):
                yield Plan(cost + extra, drop, seated, [self.by_rank[r] for r in each_of(rest)])

    def _cost_of_drop(
        self, players: Sequence[PairingPlayer], natural: Sequence[PairingPlayer]
    ) -> int:
        """The switch of odd players, and what awaits them in the next group (29D1)."""
        spared = [player for player in natural if player not in players]
        instead = [player for player in players if player not in natural]
        cost = sum(map(self.prices.of_switch, spared, instead))
        below = self.next_group.changed(add=ranks_of(players))
        cost += costs.FURTHER_DROP * below.single.bit_count()
        for player in players:
            cost += costs.FURTHER_DROP * (player in self.arrivals)
            cost += costs.UNRATED_DROP * (player in instead and not player.rating)
        return cost + sum(self._cost_below(player, below) for player in players[:_DROPS_FOLLOWED])

    def _cost_below(self, player: PairingPlayer, below: Matching) -> int:
        opponents = list(self._opponents(player, below, self.next_group.members))
        if not opponents:
            return costs.FURTHER_DROP
        # Of another odd player and another opponent, the smaller switch is made (29D1b).
        highest = self.by_rank[first_of(self.next_group.members)]
        forced = self.prices.of_switch(highest, opponents[0][1])
        # Groups are paired from the top down, so a lower group's colors count for less.
        return forced + min(price for price, _, _ in opponents) // 2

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
                for price, opponent, others in opponents:
                    for extra, more, rest in self._seatings(waiting[index:], others):
                        yield cost + price + extra, [*seated, (player, opponent), *more], rest
                return
            price, opponent, staying = min(opponents, key=lambda choice: choice[0])
            cost += price
            seated.append((player, opponent))
        yield cost, seated, staying.members

    def _opponents(
        self, player: PairingPlayer, group: Matching, among: int
    ) -> Iterator[tuple[int, PairingPlayer, Matching]]:
        """The highest-rated opponents who leave the rest pairable, with the cost of each (29D1)."""
        natural, natural_cost = None, 0
        for opponent, rest in islice(self._legal(player, group, among), MOST_OPPONENTS):
            cost = game = self.prices.of_game(player, opponent)
            if natural is None:
                natural, natural_cost = opponent, game
            else:
                cost += self.prices.of_switch(natural, opponent) + costs.OTHER_OPPONENT
                cost += costs.FOR_OTHER_BOARDS * (game >= natural_cost)
            yield cost, opponent, rest

    def _legal(
        self, player: PairingPlayer, group: Matching, among: int
    ) -> Iterator[tuple[PairingPlayer, Matching]]:
        untried = among & ~group.barred[player.rank] & ~(1 << player.rank)
        others = group.changed(remove=1 << player.rank)
        unwelcome = self.prices.conflicts.worse_than(Conflict.NONE)[player.rank]
        while untried:
            rank = first_of(untried & ~unwelcome or untried)
            untried &= ~(1 << rank)
            rest = others.changed(remove=1 << rank)
            if rest.single.bit_count() <= group.single.bit_count():
                yield self.by_rank[rank], rest
            else:
                untried &= others.dispensable()
