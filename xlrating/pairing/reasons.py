"""Why a board is not the natural one, in words that a director can repeat to a player.

The reasons are worked out from the finished boards, by comparing them with the natural ones. So
each is a fact about the round, whichever way the search came to it.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from xlrating.pairing.costs import (
    ALTERNATION_LIMIT,
    EQUALIZATION_LIMIT,
    Conflict,
    Conflicts,
    clash_between,
    color_harm,
    gap,
    ranks_of,
)
from xlrating.pairing.groups import in_dropping_order, natural_pairs
from xlrating.pairing.matching import Matching, each_of
from xlrating.pairing.players import Clash, Pair, PairingPlayer, Round, by_rank, opponents_on
from xlrating.pairing.switches import Switch
from xlrating.wording import points_text

_CONFLICTS: dict[int, tuple[str, str]] = {
    Conflict.LEADING_TEAMMATES: ("{} and {} are teammates", "28N1"),
    Conflict.TEAMMATES: ("{} and {} are teammates", "28N1"),
    Conflict.REQUEST: ("{} and {} asked not to meet", "28T"),
    Conflict.DEAD_END: ("{} and {} are kept apart to save a later round from a rematch", "27A1"),
    Conflict.REMATCH: ("{} and {} have already played", "27A1"),
}
_UNAVOIDABLE: dict[int, str] = {
    Conflict.LEADING_TEAMMATES: (
        "Teammates meet, as players on so high a score do not leave their group for that (28N1)."
    ),
    Conflict.TEAMMATES: (
        "Teammates meet, as the round cannot keep all teammates apart and leave the leaders' "
        "games alone (28N1)."
    ),
    Conflict.REQUEST: "They asked not to meet, but the round cannot be paired without it (28T).",
    Conflict.REMATCH: (
        "A rematch: no pairing of this round is without one, and this has the fewest (27A1)."
    ),
}
_ACCELERATED = "Accelerated: the top half of the field is paired as if it had an extra win (28R1)."
_FOR_OTHER_BOARDS = "for the sake of the other boards"


class Objection(NamedTuple):
    """What is wrong with a game that was not made. It is false if nothing is."""

    conflict: int
    clash: Clash
    pair: Pair

    @property
    def severity(self) -> tuple[int, int]:
        return self.conflict, 0 if self.conflict else self.clash

    @property
    def limit(self) -> int:
        """The largest switch that may be made for colors."""
        return ALTERNATION_LIMIT if self.clash is Clash.NO_ALTERNATION else EQUALIZATION_LIMIT

    def __bool__(self) -> bool:
        return any(self.severity)

    def __str__(self) -> str:
        if self.conflict:
            sentence, _ = _CONFLICTS[min(self.conflict, Conflict.REMATCH)]
            return sentence.format(*self.pair)
        one, other = self.pair
        assert one.due
        if self.clash is Clash.THREE_IN_A_ROW:
            color = one.due.opposite.name.title()
            return f"{one} against {other} would give one of them {color} three times running"
        return f"{one} and {other} are both due {one.due.name.title()}"


def board_reasons(
    round: Round, boards: Mapping[Pair, Switch | None], conflicts: Conflicts
) -> dict[Pair, str]:
    """The sentences for each board. A natural one has none."""
    opponents = opponents_on(boards)
    groups = [list(group) for _, group in groupby(by_rank(opponents), lambda player: player.score)]
    of_boards: dict[Pair, str] = {}
    of_drops: dict[PairingPlayer, str] = {}
    arrivals: list[PairingPlayer] = []
    for index in range(len(groups)):
        group = _Group(round, conflicts, opponents, arrivals, groups[index:])
        of_boards.update(group.board_reasons(boards))
        of_drops.update((player, group.drop_reason(player)) for player in group.dropped)
        arrivals = group.dropped
    remarks = dict(_remarks(conflicts.players))
    usual = _ACCELERATED if round.is_accelerated else ""
    reasons = {}
    for pair in boards:
        unavoidable = _UNAVOIDABLE.get(min(conflicts.between(*pair), Conflict.REMATCH))
        sentences = unavoidable, of_drops.get(pair[0]), of_boards.get(pair), *map(remarks.get, pair)
        reasons[pair] = " ".join(filter(None, sentences)) or usual
    return reasons


def _remarks(seated: Sequence[PairingPlayer]) -> Iterator[tuple[PairingPlayer, str]]:
    rows = Counter(player.entry.identity for player in seated if player.entry.member_id)
    for player in seated:
        if player.entry.house:
            yield player, f"{player} is the house player, so that nobody needs a bye (28M1)."
        elif player.entry.member_id and player.entry.identity and rows[player.entry.identity] > 1:
            yield player, f"{player} is paired twice: withdraw a re-entry's first row (28S)."


class _Group:
    """A score group as it was paired, beside what it would have been with no switch at all."""

    def __init__(
        self,
        round: Round,
        conflicts: Conflicts,
        opponents: Mapping[PairingPlayer, PairingPlayer],
        arrivals: Sequence[PairingPlayer],
        groups: Sequence[Sequence[PairingPlayer]],
    ) -> None:
        """`arrivals` have dropped from above, and `groups` are this one and those below it."""
        self.round = round
        self.conflicts = conflicts
        self.opponents = opponents
        self.arrivals = arrivals
        self.residents, *self.lower_groups = groups
        self.everyone = [*arrivals, *self.residents]
        score = self.residents[0].score
        self.dropped = [player for player in self.everyone if opponents[player].score < score]
        self.rest = [player for player in self.residents if opponents[player].score == score]
        """Those who meet one another, as upper half and lower half."""
        self.boards = [(p, opponents[p]) for p in self.rest if p.rank < opponents[p].rank]
        self.natural_drop = in_dropping_order(arrivals, self.residents)[: len(self.everyone) % 2]

    def drop_reason(self, player: PairingPlayer) -> str:
        """Why the player leaves this group (29D)."""
        home = self._name_of_group(player)
        if player in self.arrivals:
            passed = self._name_of_group(self.residents[0])
            if self._can_meet_none(player, (p for p in self.everyone if p is not player)):
                return f"{player} plays down from {home}, and cannot be paired in {passed} (29D2)."
            return f"{player} plays down from {home} and past {passed}, {_FOR_OTHER_BOARDS} (29D2)."
        if len(self.residents) == 1:
            return f"{player} is alone in {home}, so plays down (29D1)."
        if player in self.natural_drop and player is self.residents[-1]:
            return f"{player} is the odd player in {home}, being its lowest, so plays down (29D1)."
        if len(self.dropped) > 1:
            return f"{player} plays down from {home}, {self._obstacle or _FOR_OTHER_BOARDS} (29D2)."
        [natural] = self.natural_drop
        if player is natural:
            return f"{player} is the odd player in {home}, as unrated players stay (29D1)."
        cause = self._obstacle or self._stranded(natural) or self._preference(natural, player)
        return f"{player} plays down from {home} instead of {natural}, {cause} (29D1)."

    def board_reasons(self, switches: Mapping[Pair, Switch | None]) -> Iterator[tuple[Pair, str]]:
        """Where a board comes up twice, the later reason is the more direct."""
        yield from self._side_effects()
        yield from self._other_opponents()
        yield from self._transpositions(switches)

    def _name_of_group(self, player: PairingPlayer) -> str:
        accelerated = "accelerated " * self.round.is_accelerated
        return f"the {accelerated}{points_text(player.score)}-point group"

    def _objection(self, one: PairingPlayer, other: PairingPlayer) -> Objection:
        conflict = self.conflicts.between(one, other)
        return Objection(conflict, clash_between(one, other), (one, other))

    def _can_meet_none(self, player: PairingPlayer, others: Iterable[PairingPlayer]) -> bool:
        """A game that is only put off for a later round's sake is still a possible one."""
        possible = Conflict.NONE, Conflict.DEAD_END
        return all(self.conflicts.between(player, other) not in possible for other in others)

    def _unpairable(self, players: Iterable[PairingPlayer]) -> Objection | None:
        """If the players cannot all be paired, what parts two of those who are left over."""
        single = Matching(self.conflicts.worse_than(Conflict.NONE), ranks_of(players)).single
        left = [self.conflicts.players[rank] for rank in each_of(single)]
        return self._objection(*left[-2:]) if len(left) > 1 else None

    @cached_property
    def _obstacle(self) -> str:
        """What the natural odd player would have left unpairable, here or below."""
        if objection := self._unpairable(p for p in self.everyone if p not in self.natural_drop):
            return f"because {objection}"
        if self._unpairable([*self.natural_drop, *(p for g in self.lower_groups for p in g)]):
            return "so that the lower groups can be paired"
        return ""

    def _stranded(self, natural: PairingPlayer) -> str:
        """What the natural odd player would have run into in the next group."""
        below = self.lower_groups[0]
        if self._can_meet_none(natural, below):
            return "who has no possible game in the next group"
        objection = self._unpairable([natural, *below]) or self._objection(natural, below[0])
        return f"because {objection}" if objection.conflict else ""

    def _preference(self, natural: PairingPlayer, chosen: PairingPlayer) -> str:
        """What is gained by having `chosen` play in another group, in place of `natural`."""
        switch = Switch(self.opponents[chosen], chosen, natural, self.opponents[natural])
        comparisons = [(switch.before, switch.after)]
        if natural in self.rest:
            rest = by_rank(chosen if player is natural else player for player in self.rest)
            made, unmade = switch.before[0], switch.after[0]
            comparisons.append(([made, *self.boards], [unmade, *natural_pairs(rest)]))
        # Past the limits, only a third color running is a reason.
        kinds = None if self.round.is_within(gap(natural, chosen), EQUALIZATION_LIMIT) else 1
        if any(
            color_harm(made)[:kinds] < color_harm(unmade)[:kinds] for made, unmade in comparisons
        ):
            if natural.rating and chosen.rating:
                return f"for better colors: their ratings differ by {gap(natural, chosen)}"
            return "for better colors"
        worst = _worst(self._objection(*pair) for _, unmade in comparisons for pair in unmade)
        return f"because {worst}" if worst.conflict else _FOR_OTHER_BOARDS

    def _other_opponents(self) -> Iterator[tuple[Pair, str]]:
        """For each player from above who does not meet the highest one left."""
        left = sorted(self.residents, key=lambda player: player in self.natural_drop)
        for arrival in self.arrivals:
            if arrival not in self.dropped:
                natural, opponent = left[0], self.opponents[arrival]
                left.remove(opponent)
                if opponent is not natural:
                    yield (arrival, opponent), self._other_opponent(arrival, natural, opponent)

    def _other_opponent(
        self, arrival: PairingPlayer, natural: PairingPlayer, opponent: PairingPlayer
    ) -> str:
        objection = self._objection(arrival, natural)
        is_cured = clash_between(arrival, opponent) < objection.clash
        if objection.conflict or (is_cured and self._justifies(objection, (natural, opponent))):
            rule = self._rule(objection, (natural, opponent))
            return f"{objection}, so {opponent} is the opponent{rule}"
        elsewhere = arrival, natural, *self.dropped
        if natural in self.dropped:
            cause = "who plays down"
        elif obstacle := self._unpairable(p for p in self.everyone if p not in elsewhere):
            cause = f"because {obstacle}"
        else:
            cause = self._preference(natural, opponent)
        return f"{opponent} is the opponent instead of {natural}, {cause} (29D1)."

    def _side_effects(self) -> Iterator[tuple[Pair, str]]:
        """For the boards that change only because the halves hold other players."""
        staying = [player for player in self.residents if player not in self.natural_drop]
        expected = staying[len(self.arrivals) :]
        if expected == self.rest:
            return
        rest = set(self.rest)
        change = "a player from above has no game here"
        if leaver := next((player for player in expected if player not in rest), None):
            change = f"{leaver} plays {'down' if leaver in self.dropped else 'up'}"
        for pair in set(self.boards).difference(natural_pairs(expected)):
            yield pair, f"Upper half meets lower half of those left, as {change} (29D1)."

    def _transpositions(self, switches: Mapping[Pair, Switch | None]) -> Iterator[tuple[Pair, str]]:
        natural = natural_pairs(self.rest)
        if self.boards == natural:
            return
        objections = {player: self._objection(*pair) for pair in natural for player in pair}
        upper_half = set(self.rest[: len(natural)])
        crossed = [b for a, b in self.boards if b in upper_half]
        crossed += [a for a, _ in self.boards if a not in upper_half]
        transposed = _transposed_players(self.boards)
        for chain in _chains(natural, self.boards):
            players = [player for pair in chain for player in pair]
            worst = _worst(map(objections.__getitem__, players))
            interchanged = by_rank(player for player in crossed if player in players)
            how = "opponents were switched"
            if len(interchanged) == 2:
                how = "{} and {} changed halves".format(*interchanged)
            for pair in chain:
                switched = [transposed[pair]] if pair in transposed else []
                switched += [(interchanged[0], interchanged[-1])] if interchanged else []
                largest = max(switched, key=lambda two: gap(*two), default=None)
                own = _worst(map(objections.__getitem__, pair))
                if switch := switches[pair]:
                    yield pair, self._last_switch(switch)
                elif own.conflict or (own and not worst.conflict and self._justifies(own, largest)):
                    yield pair, f"{own}, so {how}{self._rule(own, largest)}"
                elif worst and self._justifies(worst, largest):
                    yield pair, f"{worst}, so {how}{self._rule(worst, largest)}"
                else:
                    yield pair, f"Opponents were switched {_FOR_OTHER_BOARDS} (29E5)."

    def _last_switch(self, switch: Switch) -> str:
        objection = _worst(self._objection(*pair)._replace(conflict=0) for pair in switch.before)
        rule = self._rule(objection, (switch.player, switch.other))
        return f"{objection}, so {switch.player} and {switch.other} changed places{rule}"

    def _justifies(self, objection: Objection, switched: Pair | None) -> bool:
        """Whether the objection is grave enough for a switch of these two."""
        if objection.conflict or objection.clash is Clash.THREE_IN_A_ROW or not switched:
            return True
        return self.round.is_within(gap(*switched), objection.limit)

    def _rule(self, objection: Objection, switched: Pair | None) -> str:
        """The end of a sentence: the rule, and for colors how the switch stands to its limit."""
        if objection.conflict:
            _, rule = _CONFLICTS[min(objection.conflict, Conflict.REMATCH)]
            return f" ({rule})."
        if objection.clash is Clash.THREE_IN_A_ROW:
            return " (29E5f)."
        if not switched:
            return " (29E5)."
        if not all(player.rating for player in switched):
            return ". A switch with an unrated player is always allowed (29E5g)."
        size, limit = gap(*switched), objection.limit
        if size > limit:
            return f". The ratings switched differ by {size}, and no limit is set (29E5h)."
        rule = "29E5a" if limit == ALTERNATION_LIMIT else "29E5b"
        return f". The ratings switched differ by {size}, and {limit} is allowed ({rule})."


def _worst(objections: Iterable[Objection]) -> Objection:
    return max(objections, key=lambda objection: objection.severity)


def _transposed_players(boards: Sequence[Pair]) -> dict[Pair, Pair]:
    """For each transposed board, the two players whose gap is the switch's size (29E5c)."""
    upper, lower = [higher for higher, _ in boards], by_rank(lower for _, lower in boards)
    seats = {player: seat for seat, player in enumerate(lower)}
    return {
        (one, other): min((one, upper[seats[other]]), (lower[at], other), key=lambda two: gap(*two))
        for at, (one, other) in enumerate(boards)
        if seats[other] != at
    }


def _chains(natural: Sequence[Pair], made: Sequence[Pair]) -> Iterator[list[Pair]]:
    """The changed boards, in sets that took each other's opponents."""
    natural_opponent = opponents_on(natural)
    unvisited = {player: pair for pair in made for player in pair}
    for player, opponent in made:
        if player in unvisited and natural_opponent[player] is not opponent:
            chain = []
            while player in unvisited:
                chain.append(pair := unvisited[player])
                del unvisited[pair[0]], unvisited[pair[1]]
                opponent_here = pair[1] if pair[0] is player else pair[0]
                player = natural_opponent[opponent_here]
            yield chain
