"""Who played when: byes asked for, withdrawals, missing games, and games that cannot be meant."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from xlrating.errors import Problem, Stops
from xlrating.event.entry import Entry
from xlrating.event.result import NOT_PAIRED, Outcome, Result
from xlrating.event.section import Game, Section
from xlrating.tables.columns import Column
from xlrating.tables.entry_columns import EntryColumn
from xlrating.tables.game_list import GameColumn
from xlrating.tables.players import EntryTable
from xlrating.tables.seating import extend_results
from xlrating.tables.table import Header
from xlrating.wording import first_few

LATE_ENTRY = "Late entry (28K)."
NOT_HERE = "Not marked as here."
"""The two reasons for which pairing lists a round as missed, under Why."""

_MOST_NAMES = 4
_JOINS_LATER = "A late entry joins the next round that is paired."
_UNFINISHED = Stops.AWARDS | Stops.REPORT


@dataclass(frozen=True, slots=True)
class Attendance:
    """Completes and checks a section whose rows of Games have been seated."""

    section: Section
    taken: Mapping[int, set[int]]
    """For each player's number, the indexes in `Entry.results` that a row of Games has filled."""
    entry_table: EntryTable
    games_header: Header

    def book_absences(self) -> Iterator[Problem]:
        """Enter each bye that is asked for, and the rounds after a withdrawal. Games come first."""
        section = self.section
        for entry in section.entries:
            for round, outcome in entry.byes.items():
                if round > section.planned_rounds > 0:
                    cause = f"there is no round {round} to have a bye in. Correct it."
                    yield self.entry_table.problem(entry, EntryColumn.BYES, cause, Stops.PAIRING)
                    continue
                indexes = section.indexes_of(round)
                if indexes.stop > len(entry.results):
                    extend_results(section.entries, indexes.stop)
                self._book(entry, indexes, Result(outcome))
        yield from self._byes_beside_games()
        for entry in section.entries:
            if entry.withdrawn_from:
                first = section.indexes_of(entry.withdrawn_from).start
                self._book(entry, range(first, len(entry.results)), NOT_PAIRED)

    def _book(self, entry: Entry, indexes: range, result: Result) -> None:
        for index in set(indexes) - self.taken[entry.number]:
            entry.results[index] = result

    def _byes_beside_games(self) -> Iterator[Problem]:
        """A bye replaces a round that pairing listed as missed. Any other row of Games stands."""
        section = self.section
        asking = {entry.number: entry for entry in section.entries if entry.byes}
        for index, game in enumerate(section.games if asking else ()):
            round, score = section.round_of(game), game.score
            for entry in filter(None, map(asking.get, (game.white, game.black))):
                bye = entry.byes.get(round)
                if bye is None or (score and (score.white is bye or score.white.forfeit)):
                    continue
                if score and score.white is Outcome.UNPAIRED and game.why in (LATE_ENTRY, NOT_HERE):
                    section.games[index] = game._replace(score=score._replace(white=bye))
                    entry.results[game.round - 1] = Result(bye)
                    continue
                if score is None:
                    fix = "type a forfeit" if section.round_robin else "choose Fix this round"
                    clash = f"is paired in it. Clear the bye, or {fix}"
                else:
                    clash = f"row {game.row} of Games says otherwise, and counts. Clear one of them"
                cause = f"has a bye in round {round}, but {clash}."
                yield self.entry_table.problem(entry, EntryColumn.BYES, cause, Stops.NOTHING)

    def check(self) -> Iterator[Problem]:
        """Count each earlier round that a player has no row for as unplayed, and check the rest."""
        # Until they merge, each schedule is at a round of its own.
        for schedule in self.section.schedules().values() or [self.section]:
            apart = replace(self, section=schedule)
            gaps = apart._close_gaps()
            yield from apart._stray_round() or apart._gap_problems(gaps)
            yield from apart._missing_results()
        yield from self._rematches()
        yield from self._games_after_withdrawal()
        yield from self._arrivals()

    def _close_gaps(self) -> dict[int, list[int]]:
        """Enter U where a player has no row, unless they may yet be paired in the latest round.

        Returns, by player's number, the indexes of the gaps that nothing explains.
        """
        section, unexplained = self.section, defaultdict(list)
        latest, takes_attendance = (
            section.indexes_of(section.latest_round),
            section.takes_attendance,
        )
        for entry in (entry for entry in section.entries if None in entry.results):
            for index in range(latest.stop):
                if entry.results[index] or index in self.taken[entry.number]:
                    continue
                sits_out = self._sits_out(entry, index, takes_attendance)
                if sits_out or index not in latest:
                    entry.results[index] = NOT_PAIRED
                if not sits_out:
                    unexplained[entry.number].append(index)
        return unexplained

    def _gap_problems(self, gaps: Mapping[int, list[int]]) -> Iterator[Problem]:
        """One for each player with an earlier gap. Those of the latest round are named together."""
        section, latest = self.section, self.section.latest_round
        waiting: dict[tuple[str, Stops], list[Entry]] = defaultdict(list)
        for entry in (entry for entry in section.entries if entry.number in gaps):
            if gaps[entry.number][0] not in section.indexes_of(latest):
                yield self._gap(entry, gaps[entry.number])
            elif self.taken[entry.number]:
                waiting[_fix_for_gap(latest), _UNFINISHED].append(entry)
            else:
                waiting[_JOINS_LATER, Stops.REPORT].append(entry)
        for (fix, stops), entries in waiting.items():
            names = first_few([entry.name or entry for entry in entries], _MOST_NAMES)
            text = f"{section.name}, round {latest}: no game for {names}. {fix}"
            yield self.entry_table.header.problem(entries[0].row, EntryColumn.NAME, text, stops)

    def _sits_out(self, entry: Entry, index: int, takes_attendance: bool) -> bool:
        """A house player is paired only at need (28M1), and nobody is who is not marked as here.

        A round robin of an odd number rests one player in each round.
        """
        if self.section.swiss:
            round = index // self.section.games_per_round + 1
            return entry.house or (takes_attendance and round not in entry.here)
        is_alone = sum(index not in indexes for indexes in self.taken.values()) == 1
        return len(self.taken) % 2 == 1 and is_alone and bool(self.taken[entry.number])

    def _gap(self, entry: Entry, gaps: Sequence[int]) -> Problem:
        section, played = self.section, self.taken[entry.number]
        gap = next((index for index in gaps if index > min(played, default=-1)), gaps[0])
        round = gap // section.games_per_round + 1
        if played and (gaps[-1] > min(played) or not section.swiss):
            fix, stops = _fix_for_gap(round), _UNFINISHED
        elif played:
            fix, stops = f"For a late entry, type {round}U under Byes.", Stops.NOTHING
        elif section.round_robin:
            fix = "Undo the pairing and pair again, or type the player's games."
            stops = Stops.REPORT
        else:
            fix, stops = "As a late entry, the player joins the next round.", Stops.REPORT
        cause = f"no game in round {round}. {fix}"
        return self.entry_table.problem(entry, EntryColumn.NAME, cause, stops)

    def _stray_round(self) -> list[Problem]:
        """A Swiss game that follows an empty round has a mistyped round, like 22 for 2."""
        section = self.section
        a_game_of_each = {game.round: game for game in section.games}.values()
        listed = {0, *map(section.round_of, a_game_of_each)}
        for game in section.games if section.swiss and max(listed) >= len(listed) else ():
            before = section.round_of(game) - 1
            if game.black and before not in listed and not self._all_take_off(before):
                cause = (
                    f"there is no game in round {before}. Correct this round, or add the games "
                    "before it."
                )
                return [self._at_game(game, GameColumn.ROUND, cause, Stops.PAIRING | _UNFINISHED)]
        return []

    def _all_take_off(self, round: int) -> bool:
        """All of a small schedule may ask for the same bye."""
        return all(entry.house or entry.is_excused(round) for entry in self.section.entries)

    def _missing_results(self) -> Iterator[Problem]:
        section, latest = self.section, self.section.latest_round
        for game in _one_a_row(section.still_playing) if section.swiss else ():
            if section.round_of(game) < latest:
                yield self._at_game(game, GameColumn.RESULT, "there is no result. Type it in.")

    def _rematches(self) -> Iterator[Problem]:
        """Rule 27A1. A forfeit is no meeting."""
        met: dict[tuple[int, int], int] = {}
        for game in _one_a_row(self.section.games) if self.section.swiss else ():
            round, white, black = self.section.round_of(game), game.white, game.black
            if not black or (game.score and not game.score.white.rated):
                continue
            earlier = met.setdefault((white, black) if white < black else (black, white), round)
            if earlier != round:
                cause = f"they also met in round {earlier}."
                yield self._at_game(game, GameColumn.ROUND, cause, Stops.NOTHING)

    def _games_after_withdrawal(self) -> Iterator[Problem]:
        section = self.section
        out = {entry.number: entry for entry in section.entries if entry.withdrawn_from}
        last_played: dict[int, int] = {}
        for game in _one_a_row(section.games) if out else ():
            round = section.round_of(game)
            for entry in filter(None, map(out.get, (game.white, game.black) if game.black else ())):
                if round < (entry.withdrawn_from or 0):
                    continue
                if game.score is None:
                    yield self._left_unplayed(game, entry)
                elif game.score.white.rated:
                    last_played[entry.number] = round
        for number, round in last_played.items():
            cause = f"is Out, but played in round {round}. Clear Out, or type {round + 1} there."
            yield self.entry_table.problem(out[number], EntryColumn.OUT, cause, Stops.AWARDS)

    def _arrivals(self) -> Iterator[Problem]:
        """Someone who is marked for a round that was paired without them."""
        marked = {e.number: e for e in self.section.entries if len(e.here) == 1}
        for game in self.section.games if marked else ():
            entry, round = marked.get(game.white), self.section.round_of(game)
            if entry and game.why == NOT_HERE and round in entry.here and round not in entry.byes:
                cause = (
                    f"is Here, but round {round} was paired without them. Choose Fix this round."
                )
                yield self.entry_table.problem(entry, EntryColumn.HERE, cause, Stops.NOTHING)

    def _left_unplayed(self, game: Game, absent: Entry) -> Problem:
        section = self.section
        fix = f"Type {'F' if absent.number == game.white else 'X'} for the forfeit"
        if section.swiss:
            fix += "; or choose Fix this round"
        elif not section.has_begun(1):
            fix += "; or undo the pairing, and pair again"
        return self._at_game(game, GameColumn.RESULT, f"{absent.name or absent} is Out. {fix}.")

    def _at_game(
        self, game: Game, column: Column[Any], cause: str, stops: Stops = _UNFINISHED
    ) -> Problem:
        text = f"{self.section.describe(game)}: {cause}"
        return self.games_header.problem(game.row, column, text, stops)


def _one_a_row(games: Sequence[Game]) -> Iterable[Game]:
    """A row that holds two games has one problem at most, which names the first."""
    return reversed({game.row: game for game in reversed(games)}.values())


def _fix_for_gap(round: int) -> str:
    return (
        f"Add the game to Games; or under Byes, type {round} for half a point or {round}U for "
        f"none; or type {round} under Out."
    )
