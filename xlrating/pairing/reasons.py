"""Why a board is not the natural one, in words that a director can repeat to a player."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from xlrating.pairing.costs import (
    ALTERNATION_LIMIT,
    EQUALIZATION_LIMIT,
    Conflict,
    Conflicts,
    clash_between,
    gap,
    ranks_of,
)
from xlrating.pairing.groups import PairedGroup, in_dropping_order, natural_pairs
from xlrating.pairing.matching import Matching, each_of
from xlrating.pairing.players import Clash, Pair, PairingPlayer, Round
from xlrating.wording import points_text

_CONFLICTS: dict[int, tuple[str, str]] = {
    Conflict.LEADING_TEAMMATES: ("{} and {} are teammates", "28N1"),
    Conflict.TEAMMATES: ("{} and {} are teammates", "28N1"),
    Conflict.REQUEST: ("{} and {} asked not to meet", "28T"),
    Conflict.DEAD_END: ("{} against {} now would force a rematch in a later round", "27A1"),
    Conflict.REMATCH: ("{} and {} have already played", "27A1"),
}


class RejectedPairing(NamedTuple):
    """What is wrong with a board that was not made."""

    conflict: int
    clash: Clash
    pair: Pair

    @property
    def severity(self) -> tuple[int, int]:
        return self.conflict, 0 if self.conflict else self.clash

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

    def rule(self, size: int = 0, switched: Sequence[PairingPlayer] = ()) -> str:
        """The end of a sentence: the rule, and for colors how the switch stands to its limit."""
        if self.conflict:
            _, rule = _CONFLICTS[min(self.conflict, Conflict.REMATCH)]
            return f" ({rule})."
        if self.clash is Clash.THREE_IN_A_ROW:
            return " (29E5f)."
        if not all(player.rating for player in switched):
            return ". A switch with an unrated player is always allowed (29E5g)."
        limit, rule = ALTERNATION_LIMIT, "29E5a"
        if self.clash is Clash.IMBALANCE:
            limit, rule = EQUALIZATION_LIMIT, "29E5b"
        if size > limit:
            return f". The ratings switched differ by {size}; other boards gain too (29E5)."
        return f". The ratings switched differ by {size}, and {limit} is allowed ({rule})."


_UNAVOIDABLE: dict[int, str] = {
    Conflict.LEADING_TEAMMATES: (
        "Teammates meet, as players on so high a score do not leave their group for that (28N1)."
    ),
    Conflict.TEAMMATES: "Teammates meet, as the round cannot keep all teammates apart (28N1).",
    Conflict.REQUEST: "They asked not to meet, but the round cannot be paired without it (28T).",
    Conflict.REMATCH: (
        "A rematch: no pairing of this round is without one, and this has the fewest (27A1)."
    ),
}
_ACCELERATED = "Accelerated: the top half of the field is paired as if it had an extra win (28R1)."


def board_reasons(
    round: Round, groups: Sequence[PairedGroup], conflicts: Conflicts
) -> dict[Pair, str]:
    """The sentences for each board. A natural one has none."""
    reasons = {}
    remarks = dict(_remarks(conflicts.players))
    why_dropped: dict[PairingPlayer, str] = {}
    for group in groups:
        explained = _GroupReasons(round, group, conflicts)
        switches = dict(explained.switches())
        for pair in group.boards:
            sentences = [
                _UNAVOIDABLE.get(min(conflicts.between(*pair), Conflict.REMATCH)),
                *map(why_dropped.get, pair),
                switches.get(pair),
                *map(remarks.get, pair),
            ]
            usual = _ACCELERATED if round.is_accelerated else ""
            reasons[pair] = " ".join(filter(None, sentences)) or usual
        for player in group.plan.drop.players:
            why_dropped[player] = explained.drop(player)
    return reasons


def _remarks(seated: Sequence[PairingPlayer]) -> Iterator[tuple[PairingPlayer, str]]:
    rows = Counter(player.entry.identity for player in seated)
    for player in seated:
        if player.entry.house:
            yield player, f"{player} is the house player, so that nobody needs a bye (28M1)."
        elif player.entry.identity and rows[player.entry.identity] > 1:
            yield player, f"{player} is paired twice: withdraw a re-entry's first row (28S)."


class _GroupReasons:
    """Compares a group's boards with those that it would have had with no switch at all."""

    def __init__(self, round: Round, group: PairedGroup, conflicts: Conflicts) -> None:
        self.round = round
        self.group = group
        self.conflicts = conflicts
        self.everyone = [*group.arrivals, *group.residents]
        odd_players = len(self.everyone) % 2
        self.natural_drop = in_dropping_order(group.arrivals, group.residents)[:odd_players]

    def rejected(self, one: PairingPlayer, other: PairingPlayer) -> RejectedPairing:
        return RejectedPairing(
            self.conflicts.between(one, other), clash_between(one, other), (one, other)
        )

    def switches(self) -> Iterator[tuple[Pair, str]]:
        yield from self._side_effects()
        yield from self._other_opponents()
        yield from self._transpositions()

    def _score(self, player: PairingPlayer) -> str:
        accelerated = "accelerated " * self.round.is_accelerated
        return f"the {accelerated}{points_text(player.score)}-point group"

    def drop(self, player: PairingPlayer) -> str:
        """Why the player leaves this group (29D)."""
        group, home = self.group, self._score(player)
        if player in group.arrivals:
            passed = self._score(group.residents[0])
            return f"{player} plays down from {home}, and cannot be paired in {passed} (29D2)."
        if len(group.residents) == 1 and not group.arrivals:
            return f"{player} is alone in {home}, so plays down (29D1)."
        if player in self.natural_drop:
            if player.rating and not group.residents[-1].rating:
                return f"{player} is the odd player in {home}, as unrated players stay (29D1)."
            return f"{player} is the odd player in {home}, being its lowest, so plays down (29D1)."
        if len(group.plan.drop.players) > 1:
            cause = self._obstacle or "so that the others can be paired"
            return f"{player} plays down from {home}, {cause} (29D2)."
        [natural] = self.natural_drop
        cause = self._obstacle or self._stranded(natural) or _for_colors(natural, player)
        return f"{player} plays down from {home} instead of {natural}, {cause} (29D1)."

    @cached_property
    def _obstacle(self) -> str:
        """What the natural odd player would have left unpairable, here or below."""
        staying = ranks_of(self.everyone) & ~ranks_of(self.natural_drop)
        if fault := self._unpairable(staying):
            return f"because {fault}"
        if self.group.field.changed(remove=staying).single:
            return "so that the lower groups can be paired"
        return ""

    def _unpairable(self, members: int) -> RejectedPairing | None:
        single = Matching(self.conflicts.worse_than(Conflict.NONE), members).single
        left = [self.conflicts.players[rank] for rank in each_of(single)]
        return self.rejected(*left[-2:]) if len(left) > 1 else None

    def _stranded(self, natural: PairingPlayer) -> str:
        below = self.group.next_group
        if all(self.conflicts.between(natural, other) for other in below):
            return "who has no possible game in the next group"
        if fault := self._unpairable(ranks_of([natural, *below])):
            return f"because {fault}"
        if (fault := self.rejected(natural, below[0])).conflict:
            return f"because {fault}"
        return ""

    def _other_opponents(self) -> Iterator[tuple[Pair, str]]:
        """For each player from above who does not meet the highest one left."""
        seated = self.group.plan.seated
        left = sorted(self.group.residents, key=lambda player: player in self.natural_drop)
        for pair in seated:
            arrival, opponent = pair
            if opponent in left:
                natural = left[0]
                left.remove(opponent)
                if opponent is not natural:
                    yield pair, self._other_opponent(arrival, natural, opponent)

    def _other_opponent(
        self, arrival: PairingPlayer, natural: PairingPlayer, opponent: PairingPlayer
    ) -> str:
        fault, cause = self.rejected(arrival, natural), ""
        if not fault.conflict:
            others = self.group.plan.drop.staying.members & ~ranks_of([arrival, natural])
            if natural in self._dropped and not fault:
                cause = "who plays down"
            elif len(self.group.plan.seated) > 2:
                cause = "" if fault else "for the sake of the other boards"
            elif obstacle := self._unpairable(others):
                cause = f"because {obstacle}"
            elif not fault:
                cause = _for_colors(natural, opponent)
        if cause:
            return f"{opponent} is the opponent instead of {natural}, {cause} (29D1)."
        rule = fault.rule(gap(natural, opponent), [natural, opponent])
        return f"{fault}, so {opponent} is the opponent{rule}"

    @cached_property
    def _dropped(self) -> set[PairingPlayer]:
        return set(self.group.plan.drop.players)

    def _side_effects(self) -> Iterator[tuple[Pair, str]]:
        """For the boards that change only because the halves hold other players."""
        group = self.group
        staying = [player for player in group.residents if player not in self.natural_drop]
        natural = set(natural_pairs(staying[len(group.arrivals) :]))
        rest = set(group.plan.rest)
        leavers = [player for player in staying[len(group.arrivals) :] if player not in rest]
        for pair in group.halves.boards:
            if pair not in natural:
                if not leavers:
                    change = "a player from above has no game here"
                elif leavers[0] in self._dropped:
                    change = f"{leavers[0]} plays down"
                else:
                    change = f"{leavers[0]} plays up"
                yield pair, f"Upper half meets lower half of those left, as {change} (29D1)."

    def _transpositions(self) -> Iterator[tuple[Pair, str]]:
        halves, natural = self.group.halves, natural_pairs(self.group.plan.rest)
        if halves.boards == natural:
            return
        faults = {player: self.rejected(*pair) for pair in natural for player in pair}
        sizes = dict(zip(halves.boards, halves.sizes, strict=True))
        for chain in _chains(natural, halves.boards):
            players = [player for pair in chain for player in pair]
            worst = _worst([faults[player] for player in players])
            worst = worst or _worst(list(faults.values()))
            interchanged = [player for player in halves.interchanged if player in players]
            for pair in chain:
                size = max(sizes[pair], halves.interchange_size if interchanged else 0)
                own = _worst([faults[player] for player in pair])
                enough = own.conflict or (own and not worst.conflict and size <= ALTERNATION_LIMIT)
                fault = own if enough or own.severity == worst.severity else worst
                switch = "opponents were switched"
                if len(interchanged) == 2:
                    switch = "{} and {} changed halves".format(*interchanged)
                switched = [player for one in pair for player in faults[one].pair]
                yield pair, f"{fault}, so {switch}{fault.rule(size, switched)}"


def _for_colors(natural: PairingPlayer, chosen: PairingPlayer) -> str:
    if natural.rating and chosen.rating:
        return f"for better colors: their ratings differ by {gap(natural, chosen)}"
    return "for better colors"


def _worst(faults: Sequence[RejectedPairing]) -> RejectedPairing:
    return max(faults, key=lambda fault: fault.severity)


def _chains(natural: Sequence[Pair], made: Sequence[Pair]) -> Iterator[list[Pair]]:
    """The changed boards, in sets that took each other's opponents."""
    natural_opponent = dict(natural) | {lower: upper for upper, lower in natural}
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
