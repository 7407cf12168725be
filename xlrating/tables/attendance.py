"""Who played when: byes asked for, withdrawals, missing games, and games that cannot be meant."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from xlrating.errors import Problem, Stops
from xlrating.event.entry import Entry
from xlrating.event.result import NOT_PAIRED, Result
from xlrating.event.section import Game, Section
from xlrating.tables.columns import Column
from xlrating.tables.entry_columns import EntryColumn
from xlrating.tables.game_list import GameColumn
from xlrating.tables.players import EntryTable
from xlrating.tables.seating import extend_results
from xlrating.tables.table import Header
from xlrating.wording import first_few

LATE_ENTRY = "Late entry (28K)."
"""The Why of each round that pairing lists as missed."""

_MOST_NAMES = 4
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
        for entry in section.entries:
            if entry.withdrawn_from:
                first = section.indexes_of(entry.withdrawn_from).start
                self._book(entry, range(first, len(entry.results)), NOT_PAIRED)

    def _book(self, entry: Entry, indexes: range, result: Result) -> None:
        for index in set(indexes) - self.taken[entry.number]:
            entry.results[index] = result

    def check(self) -> Iterator[Problem]:
        """Count each earlier round that a player has no row for as unplayed, and check the rest."""
        gaps = list(self._close_gaps())
        yield from self._stray_round() or gaps
        yield from self._double_entries()
        yield from self._swiss_games()
        yield from self._absent_players()

    def _close_gaps(self) -> Iterator[Problem]:
        section, taken = self.section, self.taken
        latest = section.indexes_of(section.latest_round)
        waiting = []
        for entry in section.entries:
            if None not in entry.results:
                continue
            blanks = [index for index in range(latest.stop) if entry.results[index] is None]
            gaps = [index for index in blanks if index not in taken[entry.number]]
            unexplained = [index for index in gaps if not self._sits_out(entry, index)]
            for index in gaps:
                if index < latest.start or index not in unexplained:
                    entry.results[index] = NOT_PAIRED
            if unexplained and unexplained[0] < latest.start:
                yield self._gap(entry, unexplained)
            elif unexplained:
                waiting.append(entry)
        late = [entry for entry in waiting if not taken[entry.number]]
        missing = [entry for entry in waiting if taken[entry.number]]
        for entries, fix, stops in (
            (missing, _fix_for_gap(section.latest_round), _UNFINISHED),
            (late, "A late entry joins the next round that is paired.", Stops.REPORT),
        ):
            if entries:
                names = first_few([entry.name or entry for entry in entries], _MOST_NAMES)
                text = f"{section.name}, round {section.latest_round}: no game for {names}. {fix}"
                yield self.entry_table.header.problem(entries[0].row, EntryColumn.NAME, text, stops)

    def _sits_out(self, entry: Entry, index: int) -> bool:
        """A house player is paired only at need (28M1). An odd round robin rests one a round."""
        if not self.section.round_robin:
            return entry.house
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

    def _double_entries(self) -> Iterator[Problem]:
        """One who signed up twice would be paired twice. A re-entry leaves the first row Out."""
        seen: dict[str, Entry] = {}
        for entry in self.section.entries:
            person = entry.identity or entry.name.casefold()
            if entry.withdrawn_from or not person:
                continue
            first = seen.setdefault(person, entry)
            if first is not entry and not (first.rated_games and entry.rated_games):
                cause = (
                    f"is also entered in row {first.row}. Delete one row; for a re-entry, type "
                    "under Out in the first; for namesakes, type their IDs."
                )
                stops = Stops.PAIRING if entry.identity else Stops.NOTHING
                yield self.entry_table.problem(entry, EntryColumn.NAME, cause, stops)

    def _stray_round(self) -> list[Problem]:
        """A Swiss game that follows an empty round has a mistyped round, like 22 for 2."""
        section = self.section
        listed = {0, *map(section.round_of, section.games)}
        for game in section.games if section.swiss else ():
            if game.black and (before := section.round_of(game) - 1) not in listed:
                cause = (
                    f"there is no game in round {before}. Correct this round, or add the games "
                    "before it."
                )
                return [self._at_game(game, GameColumn.ROUND, cause, Stops.PAIRING | _UNFINISHED)]
        return []

    def _swiss_games(self) -> Iterator[Problem]:
        """A rematch (27A1), and a result that is missing from an earlier round."""
        section, latest = self.section, self.section.latest_round
        met: dict[tuple[int, int], int] = {}
        for game in section.games if section.swiss else ():
            round, white, black = section.round_of(game), game.white, game.black
            if not black or (game.score and not game.score.white.rated):
                continue
            earlier = met.setdefault((white, black) if white < black else (black, white), round)
            if earlier != round:
                cause = f"they also met in round {earlier}."
                yield self._at_game(game, GameColumn.ROUND, cause, Stops.NOTHING)
            if game.score is None and round < latest:
                yield self._at_game(game, GameColumn.RESULT, "there is no result. Type it in.")

    def _absent_players(self) -> Iterator[Problem]:
        """A game of someone who is Out, or who asks for a bye after the round was paired."""
        section = self.section
        absent = {e.number: e for e in section.entries if e.withdrawn_from or e.byes}
        last_played: dict[int, int] = {}
        for game in section.games if absent else ():
            round = section.round_of(game)
            for entry in filter(
                None, map(absent.get, (game.white, game.black) if game.black else ())
            ):
                if entry.withdrawn_from and round >= entry.withdrawn_from:
                    if game.score is None:
                        yield self._left_unplayed(game, entry)
                    elif game.score.white.rated:
                        last_played[entry.number] = round
                elif game.score is None and round in entry.byes:
                    yield self._bye_too_late(entry, round)
        for number, round in last_played.items():
            cause = f"is Out, but played in round {round}. Clear Out, or type {round + 1} there."
            yield self.entry_table.problem(absent[number], EntryColumn.OUT, cause, Stops.AWARDS)

    def _left_unplayed(self, game: Game, absent: Entry) -> Problem:
        section = self.section
        fix = f"Type {'F' if absent.number == game.white else 'X'} for the forfeit"
        if not section.has_begun(1 if section.round_robin else section.round_of(game)):
            fix += "; or undo the pairing, and pair again"
        return self._at_game(game, GameColumn.RESULT, f"{absent.name or absent} is Out. {fix}.")

    def _bye_too_late(self, entry: Entry, round: int) -> Problem:
        fix = "type a forfeit" if self.section.round_robin else "undo the pairing and pair again"
        cause = f"has a bye in round {round}, but is paired in it. Clear the bye, or {fix}."
        return self.entry_table.problem(entry, EntryColumn.BYES, cause, Stops.NOTHING)

    def _at_game(
        self, game: Game, column: Column[Any], cause: str, stops: Stops = _UNFINISHED
    ) -> Problem:
        text = f"{self.section.describe(game)}: {cause}"
        return self.games_header.problem(game.row, column, text, stops)


def _fix_for_gap(round: int) -> str:
    return (
        f"Add the game to Games; or under Byes, type {round} for half a point or {round}U for "
        f"none; or type {round} under Out."
    )
