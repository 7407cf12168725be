"""What pairing adds to a section's games: the next round of a Swiss, or a whole schedule."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from xlrating.errors import InputError, Stops, refuse_if_stopped
from xlrating.event.entry import Entry
from xlrating.event.result import NOT_PAIRED, Color, Outcome, Result
from xlrating.event.section import Format, Game, Score, Section
from xlrating.limits import MAX_ROUNDS
from xlrating.pairing.boards import Hall
from xlrating.pairing.round_robin import QUAD, ROUNDS, rounds_needed, schedule
from xlrating.pairing.swiss import pair_round
from xlrating.tables.attendance import LATE_ENTRY, NOT_HERE
from xlrating.tables.seating import extend_results

FULL_POINT = Score(Outcome.FULL_BYE, Outcome.UNPAIRED, colors_known=False)
_NO_POINT = Score(Outcome.UNPAIRED, Outcome.UNPAIRED, colors_known=False)
_TOSS = "Colors are decided by a toss (30G). If it reverses them, choose Swap two players."


class NothingToPairError(InputError):
    """The section needs no pairing now. The message says why."""


def next_round(section: Section, hall: Hall | None = None) -> list[Game]:
    """The games to add, byes included, with no question asked. Without a `hall`, it is alone.

    Raises `NothingToPairError`, or a `TableError` with the problems that stop pairing.
    """
    refuse_if_stopped(Stops.PAIRING, section.problems)
    hall = hall or Hall([section])
    if not section.has_standings:
        raise NothingToPairError("its games are typed, not paired.")
    due = rounds_due(section)
    ready = [round for round in due if not round.why_idle] or due[:1]
    return [game for round in ready for game in round.paired(hall)]


@dataclass(frozen=True)
class SectionRound:
    """One round of a section or, before the merge round, of one of its schedules.

    Pairing the first round of a round robin pairs them all.
    """

    whole: Section
    schedule: str
    section: Section
    """With only the schedule's own entries and games."""
    number: int
    is_closed: bool = False
    """It takes no more players."""

    def __str__(self) -> str:
        return f"{self.whole.name} ({self.schedule})" if self.schedule else self.whole.name

    @cached_property
    def games(self) -> list[Game]:
        """Those that the round has so far, byes included."""
        return [game for game in self.section.games if self.section.round_of(game) == self.number]

    @property
    def waiting(self) -> list[Entry]:
        """Those who are to play and have no game yet. A house player waits for nothing."""
        return [entry for entry in self.unseated() if not entry.house and self.is_here(entry)]

    @property
    def why_idle(self) -> str:
        """Empty if there is something to pair."""
        section, is_new = self.section, self.number > self.section.latest_round
        if section.round_robin:
            return "its schedule is complete." if section.latest_round else ""
        if self.number > _last_round(section):
            return f"all {section.latest_round} rounds are paired. For more, raise its Rounds."
        present = [entry for entry in self.unseated() if self.is_here(entry)]
        if self.waiting and not self.is_closed and (len(present) > 1 or (is_new and self.schedule)):
            return ""
        if not is_new:
            return f"round {self.number} is paired, and has no results yet."
        if self._takes_attendance:
            return f"too few are marked for round {self.number}. Type {self.number} under Here."
        return "fewer than two players are waiting, house players aside."

    @property
    def unfinished(self) -> list[str]:
        """What the earlier rounds still lack, in words."""
        section, before = self.section, self.number - 1
        playing = [game for game in section.still_playing if section.round_of(game) <= before]
        lacking = [f"{section.describe(game)} is still playing." for game in playing]
        if before:
            missing = replace(self, number=before).unseated()
            lacking += [
                f"{self}, round {before}: {entry} has no game."
                for entry in missing
                if entry.rated_games and not entry.house
            ]
        return list(dict.fromkeys(lacking))

    @property
    def is_posted(self) -> bool:
        """Whether most of it is paired already, so that players may be at their boards."""
        return len(numbers_in(game for game in self.games if game.black)) > len(self.waiting)

    @property
    def no_shows(self) -> list[Entry]:
        """Those who forfeited when they were last paired (28P), and are not marked as back."""
        return [e for e in self.waiting if len(e.here) != 1 and self.last_forfeited(e)]

    def last_forfeited(self, entry: Entry) -> bool:
        """Whether the player lost by forfeit the last round, before this one, that they were in."""
        earlier = entry.results[: self.section.indexes_of(self.number).start]
        paired = [r for r in earlier if r not in (NOT_PAIRED, Result(Outcome.HALF_BYE))]
        last = paired[-self.section.games_per_round :]
        return {result and result.outcome for result in last} == {Outcome.FORFEIT_LOSS}

    def is_here(self, entry: Entry) -> bool:
        """Where nobody has a mark under Here, everyone is."""
        return self.number in entry.here or not self._takes_attendance

    def paired(self, hall: Hall) -> list[Game]:
        """The rows that complete the round. A game that is still playing counts as a draw (28Q)."""
        if self.why_idle:
            raise NothingToPairError(self.why_idle)
        if self.section.round_robin:
            return _whole_schedule(self.section, hall)
        return self.completed(hall)

    def completed(self, hall: Hall) -> list[Game]:
        """The same, even if it is only a bye."""
        section, indexes = self.section, self.section.indexes_of(self.number)
        unseated = self.unseated()
        standing = _as_it_stands(section, indexes, {e.number for e in unseated if self.is_here(e)})
        scope = "Among those who were left to pair: " * (self.number == section.latest_round)
        games = [
            game._replace(
                score=None if game.black else FULL_POINT, why=game.why and scope + game.why
            )
            for game in pair_round(standing, indexes.start + 1)
        ]
        games += [
            Game(indexes.start + 1, 0, entry.number, 0, _NO_POINT, NOT_HERE)
            for entry in unseated
            if not entry.house and not self.is_here(entry)
        ]
        games = hall.seat(section, games, self._boards_in_use())
        return self._missed_rounds() + [one for game in games for one in self._both_games(game)]

    def _both_games(self, game: Game) -> list[Game]:
        """The game and, in a round of two games, the second with the colors reversed."""
        if self.section.games_per_round == 1:
            return [game]
        second = game._replace(white=game.black, black=game.white) if game.black else game
        return [game, second._replace(round=game.round + 1, why="")]

    @cached_property
    def _takes_attendance(self) -> bool:
        return self.section.takes_attendance

    def unseated(self) -> list[Entry]:
        """Those who have no row in the round, and no excuse."""
        seated = numbers_in(self.games)
        return [
            e
            for e in self.section.entries
            if e.number not in seated and not e.is_excused(self.number)
        ]

    def _boards_in_use(self) -> set[int]:
        """This round's, and those at which another schedule is playing."""
        own = {entry.number for entry in self.section.entries}
        others = (game for game in self.whole.games if game.white not in own)
        busy = (g for g in others if g.score is None or self.whole.round_of(g) == self.number)
        return {game.board for game in (*self.games, *busy)}

    def _missed_rounds(self) -> list[Game]:
        """A late entry scores nothing for the rounds before (28K). The rows say none is lost."""
        listed = numbers_in(self.section.games)
        return [
            Game(index + 1, 0, entry.number, 0, _NO_POINT, LATE_ENTRY)
            for entry in self.section.entries
            if entry.number not in listed and not entry.withdrawn_from and not entry.house
            for round in range(1, self.number)
            if round not in entry.byes
            for index in self.section.indexes_of(round)
        ]


def latest_rounds(section: Section) -> list[SectionRound]:
    """The last round to have been paired: the section's, or that of each of its schedules."""
    parts = section.schedules() or {"": section}
    return [SectionRound(section, name, part, part.latest_round) for name, part in parts.items()]


def rounds_due(section: Section, *, join_late: bool = True) -> list[SectionRound]:
    """The round to pair next or, until all have reached the merge round, each schedule's.

    Without `join_late`, those who are missing from a posted round wait for the next.
    """
    due = [_due_after(latest, join_late) for latest in latest_rounds(section)]
    if not due[0].schedule:
        return due
    apart = [
        replace(round, section=replace(round.section, planned_rounds=section.merge_round - 1))
        for round in due
        if round.number < section.merge_round
    ]
    return apart or [SectionRound(section, "", section, section.merge_round)]


def _due_after(latest: SectionRound, join_late: bool) -> SectionRound:
    """A round is completed if it has not begun, or if only some of its games were played early."""
    section = latest.section
    if section.round_robin:
        return replace(latest, number=1)
    if latest.number and not section.has_begun(latest.number):
        return replace(latest, is_closed=latest.is_posted and not join_late)
    if latest.number and (join_late or not latest.is_posted):
        listed = numbers_in(section.games)
        at_the_start = latest.number == 1 and not latest.is_posted
        if sum(at_the_start or entry.number in listed for entry in latest.waiting) > 1:
            return latest
    due = replace(latest, number=latest.number + 1)
    # All of a small schedule may have asked for the same bye.
    while due.schedule and due.number < section.merge_round and not due.unseated():
        due = replace(due, number=due.number + 1)
    return due


def numbers_in(games: Iterable[Game]) -> set[int]:
    """The players' numbers."""
    return {number for game in games for number in (game.white, game.black) if number}


def _last_round(section: Section) -> int:
    return section.planned_rounds or MAX_ROUNDS // section.games_per_round


def _as_it_stands(section: Section, indexes: range, free: Collection[int]) -> Section:
    """A copy for the pairer, in which only the `free` players lack a result in this round."""
    entries = {
        entry.number: replace(entry, results=list(entry.results)) for entry in section.entries
    }
    extend_results(list(entries.values()), indexes.stop)
    for game in section.still_playing:
        drawn = Result(Outcome.DRAW, game.black, Color.WHITE)
        entries[game.white].results[game.round - 1] = drawn
        entries[game.black].results[game.round - 1] = drawn.mirrored(game.white)
    for number, entry in entries.items():
        for index in indexes:
            entry.results[index] = None if number in free else entry.results[index] or NOT_PAIRED
    return replace(section, entries=list(entries.values()))


def _whole_schedule(section: Section, hall: Hall) -> list[Game]:
    """Every round of a quad, a round robin or a match."""
    players = [entry.number for entry in section.entries if entry.withdrawn_from != 1]
    _check_field(section, len(players))
    one_cycle = rounds_needed(len(players))
    cycles = 2 if section.format is Format.DOUBLE_ROUND_ROBIN else 1
    if section.format is Format.MATCH:
        cycles = section.planned_rounds or 1
    if cycles * one_cycle > MAX_ROUNDS:
        raise InputError(
            f"{section.name} would take {cycles * one_cycle} rounds, and the limit is "
            f"{MAX_ROUNDS}. Split it, or make it a Swiss."
        )
    games = []
    for round, white, black in schedule(len(players), cycles):
        why = _TOSS if section.format is Format.QUADS and round == ROUNDS else ""
        if black:
            games.append(Game(round, 0, players[white - 1], players[black - 1], why=why))
        else:
            games.append(Game(round, 0, players[white - 1], 0, _NO_POINT))
    return hall.seat(section, games)


def _check_field(section: Section, players: int) -> None:
    if section.format is Format.QUADS and players < QUAD - 1:
        raise NothingToPairError(
            "too few players are waiting to make a quad. To seat them, undo the pairing of a "
            "group and pair again; otherwise type 1 under their Out."
        )
    if players < 2:
        raise NothingToPairError("it has fewer than two players.")
    if section.format is Format.QUADS and players > QUAD:
        raise InputError(f"{section.name} has {players} players, and a quad seats four. Move some.")
    if section.format is Format.MATCH and players > 2:
        raise InputError(f"{section.name} has {players} players, and a match seats two. Move some.")
