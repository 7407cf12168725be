"""Finding the players that a list of games names, and giving each their results."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from difflib import SequenceMatcher, get_close_matches
from functools import cache, lru_cache

from xlrating.errors import InputError, Problem
from xlrating.event.checks import check_size
from xlrating.event.entry import Entry
from xlrating.event.result import NOT_PAIRED, Color, Outcome, Result
from xlrating.event.section import Game, Score, Section
from xlrating.limits import MAX_ROUNDS
from xlrating.tables.cells.values import quoted
from xlrating.tables.game_list import SIDES, GameColumn, GameRow, Side
from xlrating.tables.table import Header

_WHITE, _BLACK = Color
_UNPAIRED = Outcome.UNPAIRED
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
        self.find = cache(self._find)
        self._suggestions = 0
        for entry in entries:
            self._by_number[entry.number] = entry
            self._by_name.setdefault(entry.name.casefold(), []).append(entry)

    def _find(self, side: Side) -> Entry:
        """The player that the number and the name agree on. Raises an `InputError` otherwise."""
        return self._numbered(side) if side.number else self._named(side.name)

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
                return (
                    "Another section has that name. Correct the Section or the name; or, for a "
                    "game between sections, add a section whose Format is extra games."
                )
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

    def finish(self, unlisted: Result | None = None) -> None:
        """Put the games in order. Each player gets `unlisted` in any round that no row fills."""
        section = self._section
        section.games.sort(key=lambda game: (game.round, not game.black, game.board, game.white))
        count = section.games[-1].round if section.games else 0
        extend_results(section.entries, count + -count % section.games_per_round)
        for entry in section.entries if unlisted else ():
            for index in set(range(len(entry.results))) - self.taken[entry.number]:
                entry.results[index] = unlisted

    def _seat(self, row: GameRow, white_side: Side) -> None:
        color = _WHITE
        try:
            white = self._roster.find(white_side)
            color = _BLACK
            black = row.black and self._roster.find(row.black)
        except InputError as error:
            text = f"Round {row.round}: {error}" if row.round else str(error)
            raise _Unseated(color, text) from None
        if black and (black is white or (black.member_id == white.member_id and black.identity)):
            raise _Unseated(_BLACK, "White and Black are the same player. Correct one.")
        score, opponent = row.score, black.number if black else 0
        # A ruling may count for White alone, while Black plays someone else.
        seated = black if score is None or score.black is not _UNPAIRED else None
        index = self._take_index(row, white, seated or white)
        game = Game(index + 1, row.board, white.number, opponent, score, row.why, row.row)
        self._section.games.append(game)
        white.results[index] = score and _result(score, _WHITE, opponent)
        if seated:
            seated.results[index] = score and _result(score, _BLACK, white.number)

    def _take_index(self, row: GameRow, white: Entry, black: Entry) -> int:
        """The index in `Entry.results` for this game, which both players then have taken."""
        whites, blacks = self.taken[white.number], self.taken[black.number]
        if row.round:
            games = self._section.games_per_round
            index = (row.round - 1) * games
            if games == 2 and (index in whites or index in blacks):
                index += 1
        else:
            index = max(whites | blacks, default=-1) + 1
            check_size(0, index + 1)
            extend_results((white, black), index + 1)
        if index in whites or index in blacks:
            color, player = (_WHITE, white) if index in whites else (_BLACK, black)
            text = f"{player.name or player} is paired twice in round {row.round}. Correct one."
            raise _Unseated(color, text)
        whites.add(index)
        blacks.add(index)
        return index


class _Unseated(Exception):
    """The player on one side of a game cannot be there."""

    def __init__(self, color: Color, text: str) -> None:
        super().__init__(text)
        self.color = color


def extend_results(entries: Sequence[Entry], count: int, filler: Result | None = None) -> None:
    """Give each entry at least this many results. The new ones are blank, or the `filler`."""
    for entry in entries:
        entry.results += [filler] * (count - len(entry.results))


@lru_cache(maxsize=1 << 14)
def _result(score: Score, color: Color, opponent: int) -> Result:
    outcome = score.white if color is _WHITE else score.black
    return Result(outcome, opponent, color if outcome.rated and score.colors_known else None)


def seat_extra_games(
    section: Section, header: Header, rows: Sequence[GameRow], everyone: Sequence[Entry]
) -> list[Entry]:
    """Give the section its games, and a copy of each player's entry. Returns the originals.

    The copies are numbered from 1. Each game takes the first round that both players have free,
    and a typed round only puts the games in order.
    """
    roster = _EventRoster(everyone)
    guests: dict[int, Entry] = {}
    free: dict[Side, set[int]] = defaultdict(lambda: set(range(1, MAX_ROUNDS + 1)))
    games = []

    def guest(row: GameRow, side: Side, color: Color) -> Side | None:
        try:
            entry = roster.find(side)
        except InputError as error:
            section.problems.append(
                header.problem(row.row, SIDES[color].player(header), str(error))
            )
            return None
        if entry.row not in guests:
            number = len(guests) + 1
            guests[entry.row] = replace(
                entry, number=number, results=[], byes={}, withdrawn_from=None
            )
        return Side(guests[entry.row].number, "")

    for row in sorted(rows, key=lambda row: row.round):
        if row.white and row.black:
            white, black = guest(row, row.white, _WHITE), guest(row, row.black, _BLACK)
            if white and black and (round := min(free[white] & free[black], default=0)):
                free[white].discard(round)
                free[black].discard(round)
                games.append(row._replace(round=round, white=white, black=black))
            elif white and black:
                text = f"{section.name} is full for these players. Start another such section."
                section.problems.append(header.problem(row.row, GameColumn.SECTION, text))
        elif row.white:
            text = "An extra game has two players. Add the other, or clear the row."
            section.problems.append(header.problem(row.row, GameColumn.RESULT, text))
    section.absent += [entry for entry in section.entries if entry.row not in guests]
    section.entries = list(guests.values())
    seating = Seating(section, Roster(section.entries))
    section.problems += seating.add(header, games)
    seating.finish(NOT_PAIRED)
    return [entry for entry in everyone if entry.row in guests]


class _EventRoster(Roster):
    """All the entries of an event. Numbers repeat from section to section, so names decide."""

    def _find(self, side: Side) -> Entry:
        if not side.name:
            raise InputError(f"No. {side.number} may be in any section. Type the player's name.")
        namesakes = self._by_name.get(side.name.casefold()) or [self._named(side.name)]
        meant = [entry for entry in namesakes if side.number in (0, entry.number)]
        people = {entry.identity or entry.row for entry in meant}
        if len(people) != 1:
            raise InputError(
                f"{quoted(side.name)} is listed twice, or has another number. Type the No that "
                "the player has on Entries; namesakes with one No need a middle initial."
            )
        # A re-entry has two rows, of which the first stands for both.
        return next(entry for entry in namesakes if (entry.identity or entry.row) in people)
