"""Rows of Games that can be read, but that a director cannot have meant."""

from collections.abc import Iterator

from xlrating.errors import Problem, Stops
from xlrating.event.entry import Entry
from xlrating.event.game import Game
from xlrating.event.section import Section
from xlrating.pairing.next_round import has_begun
from xlrating.tables.charts.columns import Column
from xlrating.tables.entries import EntryTable
from xlrating.tables.games import GamesHeader
from xlrating.tables.table import InputTable

_UNFINISHED = Stops.AWARDS | Stops.REPORT


class GameChecks:
    """Checks a section whose games have been seated."""

    def __init__(self, table: InputTable, header: GamesHeader, entry_table: EntryTable) -> None:
        self._table = table
        self._round_at, self._result_at = header.columns["round"], header.results[0]
        self._entry_table = entry_table

    def stray_round(self, section: Section) -> list[Problem]:
        """A Swiss game that follows an empty round has a mistyped round, like 22 for 2."""
        listed = {0, *map(section.round_of, section.games)}
        for game in section.games if section.swiss else ():
            if game.black and (before := section.round_of(game) - 1) not in listed:
                text = (
                    f"{section.describe(game)}: there is no game in round {before}. Correct this "
                    "round, or add the games before it."
                )
                return [self._problem(game, self._round_at, text, Stops.PAIRING | _UNFINISHED)]
        return []

    def swiss_games(self, section: Section) -> Iterator[Problem]:
        """A rematch (27A1), and a result that is missing from an earlier round."""
        latest = section.latest_round
        met: dict[tuple[int, int], int] = {}
        for game in section.games if section.swiss else ():
            round, white, black = section.round_of(game), game.white, game.black
            if not black or (game.score and not game.score.white.rated):
                continue
            earlier = met.setdefault((white, black) if white < black else (black, white), round)
            if earlier != round:
                text = f"{section.describe(game)}: they also met in round {earlier}."
                yield self._problem(game, self._round_at, text, Stops.NOTHING)
            if game.score is None and round < latest:
                text = f"{section.describe(game)}: there is no result. Type it in."
                yield self._problem(game, self._result_at, text, _UNFINISHED)

    def absent_players(self, section: Section) -> Iterator[Problem]:
        """A game of someone who is Out, or who asks for a bye after the round was paired."""
        out = {entry.number: entry for entry in section.entries if entry.withdrawn_from}
        resting = {
            entry.number: (entry, byes)
            for entry in section.entries
            if (byes := self._entry_table.byes(entry, []))
        }
        last_played: dict[int, int] = {}
        for game in section.games if out or resting else ():
            round = section.round_of(game)
            for number in (game.white, game.black) if game.black else ():
                if number in out and round >= (out[number].withdrawn_from or 0):
                    if game.score is None:
                        yield self._left_unplayed(section, game, out[number])
                    elif game.score.white.rated:
                        last_played[number] = round
                elif number in resting and game.score is None and round in resting[number][1]:
                    yield self._bye_too_late(section, resting[number][0], round)
        for number, round in last_played.items():
            cause = f"is Out, but played in round {round}. Clear Out, or type {round + 1} there."
            yield self._entry_table.problem(out[number], Column.OUT, cause, Stops.AWARDS)

    def _left_unplayed(self, section: Section, game: Game, absent: Entry) -> Problem:
        forfeit = "F" if absent.number == game.white else "X"
        fix = f"Type {forfeit} for the forfeit"
        if not has_begun(section, 1 if section.round_robin else section.round_of(game)):
            fix += "; or undo the pairing, and pair again"
        text = f"{section.describe(game)}: {absent.name or absent} is Out. {fix}."
        return self._problem(game, self._result_at, text, _UNFINISHED)

    def _bye_too_late(self, section: Section, entry: Entry, round: int) -> Problem:
        fix = "type a forfeit" if section.round_robin else "undo the pairing and pair again"
        cause = f"has a bye in round {round}, but is paired in it. Clear the bye, or {fix}."
        return self._entry_table.problem(entry, Column.BYES, cause, Stops.NOTHING)

    def _problem(self, game: Game, position: int, text: str, stops: Stops) -> Problem:
        return self._table.problem(game.row - 1, position, text, stops)
