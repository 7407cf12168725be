"""One round of a Swiss: who plays, who meets whom, and with which color."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations
from typing import NamedTuple

from xlrating.event.result import Color, Outcome
from xlrating.event.section import Game, Section
from xlrating.pairing.costs import Conflict, Conflicts, GameSet, ranks_of
from xlrating.pairing.groups import pair_groups
from xlrating.pairing.matching import Matching, each_of, set_of
from xlrating.pairing.players import Pair, PairingPlayer, Round, by_rank, color_of_higher, free_in
from xlrating.pairing.reasons import board_reasons
from xlrating.pairing.switches import with_last_switches

BYE = 0
_MOST_GAMES_AHEAD = 200
_MOST_STEPS = 5000
_MOST_PAIRINGS = 40

Lineup = list[tuple[int, int]]
"""One round's games, as in `GameSet`, from the top board down."""


def dead_ends(round: Round, seated: Sequence[int], pair: Callable[[GameSet], Lineup]) -> GameSet:
    """The games to rule out so that as many later rounds as can be have no rematch.

    Six players are stuck in round 4 if each of three has met each of the other three. That cannot
    happen while the rounds number at most half the players (Dirac's theorem).

    `pair` pairs the `seated` numbers by the usual rules, without the games that it is given.
    """
    later = [
        [entry.number for entry in free_in(round.section, index) if not entry.house]
        for index in round.later_indexes[: 2 * _MOST_GAMES_AHEAD // max(1, len(seated))]
    ]
    if not later or 2 * (round.number + len(later)) <= min(map(len, later)):
        return frozenset()
    search = _LaterRounds(round, [seated, *later])
    usual = pair(frozenset())
    for horizon in range(len(later), 0, -1):
        is_safe = partial(search.can_follow, fields=later[:horizon])
        if is_safe(usual):
            break
        if way_out := search.first_lineup([seated, *later[:horizon]]):
            nearest = _nearest(usual, pair, is_safe)
            every_game = [*combinations(sorted(seated), 2), *((number, BYE) for number in seated)]
            return nearest or frozenset(every_game) - frozenset(way_out)
    return frozenset()


def _nearest(
    usual: Lineup, pair: Callable[[GameSet], Lineup], is_safe: Callable[[Lineup], bool]
) -> GameSet:
    """Rule out as few games as will do, the lowest boards first."""
    queue = deque(frozenset([game]) for game in reversed(usual))
    for _ in range(_MOST_PAIRINGS):
        if not queue:
            break
        lineup = pair(ruled_out := queue.popleft())
        if ruled_out.isdisjoint(lineup):
            if is_safe(lineup):
                return ruled_out
            queue += [ruled_out | {game} for game in reversed(lineup)]
    return frozenset()


class _GaveUp(Exception):
    """The search has taken too many steps."""


class _LaterRounds:
    """A search for rounds without a rematch, in which the bye is one more opponent."""

    def __init__(self, round: Round, fields: Sequence[Sequence[int]]) -> None:
        self._numbers = [BYE, *sorted(set().union(*fields))]
        self._seats = {number: seat for seat, number in enumerate(self._numbers)}
        self._met = [1 << seat for seat in self._seats.values()]
        for entry in round.section.entries:
            met = round.meetings[entry.number].copy()
            if any(result and result.outcome is Outcome.FULL_BYE for result in entry.results):
                met.append(BYE)
            self._met = self._after([(entry.number, other) for other in met])
        self._steps = 0

    def can_follow(self, lineup: Lineup, fields: Sequence[Sequence[int]]) -> bool:
        """Dead ends are found quickly, so a search that runs long counts as a yes."""
        try:
            return self._schedule(self._after(lineup), fields) is not None
        except _GaveUp:
            return True

    def first_lineup(self, fields: Sequence[Sequence[int]]) -> Lineup:
        """The first of these rounds, in some way of pairing them all; empty if none is found."""
        try:
            games = self._schedule(self._met.copy(), fields) or []
        except _GaveUp:
            return []
        first = [sorted(self._numbers[seat] for seat in game) for game in games]
        return [(a, b) if a else (b, a) for a, b in first[: (len(fields[0]) + 1) // 2]]

    def _after(self, lineup: Lineup) -> list[int]:
        met = self._met.copy()
        for one, other in lineup:
            if one in self._seats and other in self._seats:
                met[self._seats[one]] |= 1 << self._seats[other]
                met[self._seats[other]] |= 1 << self._seats[one]
        return met

    def _schedule(self, met: list[int], fields: Sequence[Sequence[int]]) -> Lineup | None:
        rounds = [set_of(map(self._seats.__getitem__, field)) | len(field) % 2 for field in fields]
        for seat, opponents in enumerate(met):
            if sum(field >> seat & 1 for field in rounds) > len(met) - opponents.bit_count():
                return None
        self._steps = 0
        return self._seat(met, 0, rounds)

    def _seat(self, met: list[int], waiting: int, rounds: Sequence[int]) -> Lineup | None:
        if not waiting:
            return self._seat(met, rounds[0], rounds[1:]) if rounds else []
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise _GaveUp
        one = min(each_of(waiting), key=lambda seat: (waiting & ~met[seat]).bit_count())
        for other in each_of(waiting & ~met[one]):
            met[one] ^= 1 << other
            met[other] ^= 1 << one
            rest = self._seat(met, waiting & ~(1 << one | 1 << other), rounds)
            met[one] ^= 1 << other
            met[other] ^= 1 << one
            if rest is not None:
                return [(one, other), *rest]
        return None


class _ClaimToPlay(NamedTuple):
    """The reasons to give the bye to someone else, the strongest first."""

    had_free_point: bool
    spared_newcomer: bool
    score: float
    unrated: bool
    newcomer: bool
    late: bool
    half_point_bye: bool


_REASONS = {
    "had_free_point": "has had a bye or a forfeit win (28L3)",
    "spared_newcomer": "an unrated player needs games for a rating (28L5)",
    "unrated": "an unrated player needs games for a rating (28L2)",
    "newcomer": "an unrated player needs games for a rating (28L2)",
    "late": "entered late (28L2)",
    "half_point_bye": "has asked for a half-point bye (28L4)",
}
_NEEDED = "must play so that the others can be paired (27A1)"


def choose_bye(
    round: Round, players: Sequence[PairingPlayer], conflicts: Conflicts
) -> tuple[PairingPlayer, str]:
    """The lowest eligible player without whom the others can be paired best, and the reason."""
    claims = {player: _claim_to_play(player, round) for player in players}
    everyone = fit = ranks_of(players)

    def sparing(conflict: int) -> int:
        return Matching(conflicts.worse_than(conflict - 1), everyone).dispensable()

    preferences = [sparing(kind) for kind in conflicts.kinds if kind >= Conflict.DEAD_END]
    preferences += [
        ranks_of(p for p in players if (p.entry.number, 0) not in conflicts.dead_ends),
        ranks_of(p for p in players if not claims[p].had_free_point),
    ]
    preferences += [sparing(kind) for kind in conflicts.kinds if kind == Conflict.REQUEST]
    for preferred in preferences:
        fit = fit & preferred or fit
    candidates = (player for player in reversed(players) if fit >> player.rank & 1)
    chosen, lowest = min(candidates, key=claims.__getitem__), players[-1]

    if chosen is lowest:
        why = f"{chosen} is the lowest player in the lowest score group (28L2)."
    elif fit >> lowest.rank & 1 or claims[lowest].had_free_point > claims[chosen].had_free_point:
        both = zip(_ClaimToPlay._fields, claims[lowest], claims[chosen], strict=True)
        deciding = next(name for name, theirs, own in both if theirs != own)
        why = f"{lowest} is lower, but {_REASONS[deciding]}."
    else:
        why = f"{lowest} is lower, but {_NEEDED}."
    return chosen, f"Full-point bye, as the field is odd. {why}"


def _claim_to_play(player: PairingPlayer, round: Round) -> _ClaimToPlay:
    outcomes = {result.outcome for result in player.entry.results if result}
    newcomer = not player.rating and not player.entry.record.games
    return _ClaimToPlay(
        had_free_point=Outcome.FULL_BYE in outcomes or Outcome.FORFEIT_WIN in outcomes,
        spared_newcomer=newcomer and round.options.spare_newcomers,
        score=player.score,
        unrated=not player.rating,
        newcomer=newcomer,
        late=round.number == 1 and player.entry.late,
        half_point_bye=Outcome.HALF_BYE in outcomes,  # Taken or booked.
    )


def pair_round(section: Section, round: int) -> list[Game]:
    """Pair everyone who has no result in this round: the boards by rank, and then any bye.

    `round` counts games, as `Game.round` does. So in two-game rounds it is odd, and each `Game` is
    the first of two. A house player who is not needed is left out.
    """
    this_round = Round(section, round - 1)
    everyone = this_round.players()
    seated = _with_house_player(this_round, everyone)

    def pair(ruled_out: GameSet) -> _PairedRound:
        return _PairedRound(this_round, seated, Conflicts(this_round, everyone, ruled_out))

    numbers = [player.entry.number for player in seated]
    ruled_out = dead_ends(this_round, numbers, lambda games: pair(games).lineup())
    return pair(ruled_out).games()


def _with_house_player(round: Round, everyone: Sequence[PairingPlayer]) -> list[PairingPlayer]:
    """The regular players and, in place of a bye, a house player who forces no rematch (28M1)."""
    house = [player for player in everyone if player.entry.house]
    regular = [player for player in everyone if player not in house]
    if house and len(regular) % 2:
        rematches = Conflicts(round, everyone).worse_than(Conflict.REQUEST)
        for player in house:
            if not Matching(rematches, ranks_of([*regular, player])).single:
                return by_rank([*regular, player])
    return regular


class _PairedRound:
    def __init__(self, round: Round, seated: Sequence[PairingPlayer], conflicts: Conflicts) -> None:
        self.round = round
        self.conflicts = conflicts
        is_odd = len(seated) % 2
        self.bye: PairingPlayer | None
        self.bye, self.why_bye = choose_bye(round, seated, conflicts) if is_odd else (None, "")
        playing = [player for player in seated if player is not self.bye]
        boards = list(pair_groups(playing, conflicts, round.options))
        self.switches = with_last_switches(boards, round, conflicts)
        self.boards = sorted(self.switches, key=_board_order)

    def lineup(self) -> Lineup:
        """The bye comes first, since it is the last thing that looking ahead should change."""
        numbers = [sorted(player.entry.number for player in pair) for pair in self.boards]
        bye = [(self.bye.entry.number, BYE)] if self.bye else []
        return bye + [(one, other) for one, other in numbers]

    def games(self) -> list[Game]:
        reasons = board_reasons(self.round, self.switches, self.conflicts)
        games = []
        for index, pair in enumerate(self.boards):
            white, black = (player.entry.number for player in self._colored(pair, index))
            games.append(Game(self.round.index + 1, index + 1, white, black, why=reasons[pair]))
        if self.bye:
            games.append(
                Game(self.round.index + 1, 0, self.bye.entry.number, BYE, why=self.why_bye)
            )
        return games

    def _colored(self, pair: Pair, index: int) -> Pair:
        """White and Black. Where neither has played, colors alternate down the boards (29E2)."""
        higher, lower = pair
        toss = self.round.options.first_color
        color = color_of_higher(higher.colors, lower.colors)
        color = color or (toss.opposite if index % 2 else toss)
        return (higher, lower) if color is Color.WHITE else (lower, higher)


def _board_order(pair: Pair) -> tuple[float, float, int]:
    higher, lower = pair
    return -higher.score, -lower.score, higher.rank
