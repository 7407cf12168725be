"""Finding the players that a list of games names, and giving each their results."""

from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher, get_close_matches
from functools import lru_cache

from xlrating.errors import InputError, Problem
from xlrating.event.entry import Entry
from xlrating.event.result import Color, Outcome, Result
from xlrating.event.section import Game, Score, Section
from xlrating.tables.cells.values import quoted
from xlrating.tables.game_list import SIDES, GameRow, Side
from xlrating.tables.table import Header

_WHITE, _BLACK = Color
_RESPELLED = 0.75
"""How alike two names must be for one to be a correction of the other."""
_MOST_SUGGESTIONS = 20
"""Looking for a like name is slow, and only the first few problems are read."""


class Roster:
    """The players whom a row may name. Those with no number yet go by name alone."""

    def __init__(self, entries: Iterable[Entry], elsewhere: Iterable[Entry] = ()) -> None:
        """`elsewhere` are the rest of the event's entries, who must not be taken for these."""
        self._by_number: dict[int, Entry] = {}
        self._by_name: dict[str, list[Entry]] = {}
        self._elsewhere = elsewhere
        self._found: dict[Side, Entry] = {}
        self._suggestions = 0
        for entry in entries:
            self._by_number[entry.number] = entry
            self._by_name.setdefault(entry.name.casefold(), []).append(entry)

    def find(self, side: Side) -> Entry:
        """The player that the number and the name agree on. Raises an `InputError` otherwise."""
        entry = self._found.get(side)
        if entry is None:
            entry = self._numbered(side) if side.number else self._named(side.name)
            self._found[side] = entry
        return entry

    def _numbered(self, side: Side) -> Entry:
        entry = self._by_number.get(side.number)
        if entry is None:
            who = f"No. {side.number} ({side.name})" if side.name else f"No. {side.number}"
            raise InputError(
                f"{who} is not in this section's list of players. Give the player this number "
                "and section, or correct the game, or undo the pairing."
            )
        if side.name and not self._is_called(entry, side.name.casefold()):
            raise InputError(
                f"No. {side.number} is {entry.name or 'unnamed'}, not {side.name}. Correct the "
                "number or the name, or clear one of them."
            )
        return entry

    def _is_called(self, entry: Entry, name: str) -> bool:
        """A name that was since corrected in the list still counts, unless it is another's."""
        if name == entry.name.casefold():
            return True
        if SequenceMatcher(None, name[:80], entry.name.casefold()[:80]).ratio() < _RESPELLED:
            return False
        others = (other.name.casefold() for other in self._elsewhere)
        return name not in self._by_name and name not in others

    def _named(self, name: str) -> Entry:
        namesakes = self._by_name.get(name.casefold(), [])
        if len(namesakes) > 1:
            raise InputError(
                f"{quoted(name)} is listed twice. Give each a No, and type it here too."
            )
        if not namesakes:
            raise InputError(f"{quoted(name)} is not in the list of players. {self._fix(name)}")
        return namesakes[0]

    def _fix(self, name: str) -> str:
        self._suggestions += 1
        if self._suggestions <= _MOST_SUGGESTIONS:
            if any(other.name.casefold() == name.casefold() for other in self._elsewhere):
                return "Another section has that name. Correct the Section, or the name."
            for alike in get_close_matches(name.casefold()[:80], self._by_name, n=1):
                return f"Is it {quoted(self._by_name[alike][0].name)}?"
        return "Add the player, or correct the name."


class Seating:
    """Puts rows of games into a section: its `games`, and its entries' `results`."""

    def __init__(self, section: Section, roster: Roster) -> None:
        self._section = section
        self._roster = roster
        self.taken: dict[int, set[int]] = {entry.number: set() for entry in section.entries}
        """For each player's number, the indexes in `Entry.results` that a row has filled."""

    def add(self, header: Header, rows: Sequence[GameRow]) -> list[Problem]:
        """A row with no round goes into the first that follows its players' games so far."""
        problems: list[Problem] = []
        last_round = max((row.round for row in rows), default=0)
        extend_results(self._section.entries, last_round * self._section.games_per_round)
        for row in rows:
            if row.white is None:
                continue
            try:
                self._seat(row, row.white)
            except _Unseated as fault:
                side = row.white if fault.color is _WHITE else row.black
                columns = SIDES[fault.color]
                by_number = columns.number in header and not (side and side.name)
                column = columns.number if by_number else columns.player(header)
                problems.append(header.problem(row.row, column, str(fault)))
        return problems

    def finish(self) -> None:
        """Put the games in order, and give every entry room for each round."""
        section = self._section
        section.games.sort(key=lambda game: (game.round, not game.black, game.board, game.white))
        count = section.games[-1].round if section.games else 0
        extend_results(section.entries, count + -count % section.games_per_round)

    def _find(self, row: GameRow, side: Side, color: Color) -> Entry:
        try:
            return self._roster.find(side)
        except InputError as error:
            raise _Unseated(
                color, f"Round {row.round}: {error}" if row.round else str(error)
            ) from None

    def _seat(self, row: GameRow, white_side: Side) -> None:
        white = self._find(row, white_side, _WHITE)
        black = row.black and self._find(row, row.black, _BLACK)
        if black and (black is white or (black.member_id == white.member_id and black.identity)):
            raise _Unseated(_BLACK, "White and Black are the same player. Correct one.")
        score = row.score
        # A ruling may count for White alone, while Black plays someone else.
        seated = black if score is None or score.black is not Outcome.UNPAIRED else None
        index = self._free_index(row, white, seated)
        opponent = black.number if black else 0
        game = Game(index + 1, row.board, white.number, opponent, score, row.why, row.row)
        self._section.games.append(game)
        self._record(white, index, score and _result(score, _WHITE, opponent))
        if seated:
            self._record(seated, index, score and _result(score, _BLACK, white.number))

    def _free_index(self, row: GameRow, white: Entry, black: Entry | None) -> int:
        whites = self.taken[white.number]
        blacks = self.taken[black.number] if black else whites
        if not row.round:
            return max(whites | blacks, default=-1) + 1
        games = self._section.games_per_round
        for index in range((row.round - 1) * games, row.round * games):
            if index not in whites and index not in blacks:
                return index
        color, player = (_WHITE, white) if index in whites else (_BLACK, black or white)
        who = player.name or player
        raise _Unseated(color, f"{who} is paired twice in round {row.round}. Correct one.")

    def _record(self, entry: Entry, index: int, result: Result | None) -> None:
        self.taken[entry.number].add(index)
        if index >= len(entry.results):
            entry.results += [None] * (index + 1 - len(entry.results))
        entry.results[index] = result


class _Unseated(Exception):
    """The player on one side of a game cannot be there."""

    def __init__(self, color: Color, text: str) -> None:
        super().__init__(text)
        self.color = color


def extend_results(entries: Sequence[Entry], count: int) -> None:
    """Give each entry at least this many results, the new ones blank."""
    for entry in entries:
        entry.results += [None] * (count - len(entry.results))


@lru_cache(maxsize=1 << 14)
def _result(score: Score, color: Color, opponent: int) -> Result:
    outcome = score.white if color is _WHITE else score.black
    return Result(outcome, opponent, color if outcome.rated and score.colors_known else None)
