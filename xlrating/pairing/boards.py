"""Board numbers, which run on across the sections of one hall and hold from round to round."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import count, groupby

from xlrating.event.section import Game, Section


def with_boards(
    games: Sequence[Game],
    section: Section,
    first: int = 1,
    in_use: Collection[int] = (),
    reserved: Collection[int] = (),
) -> list[Game]:
    """One round's games, best first, with the free numbers from `first` up. Byes come last.

    A fixed board may be one that is `reserved`. Of two games that want it, the better has it.
    """
    wishes = {entry.number: entry.fixed_board for entry in section.entries}
    fixed: dict[int, Game] = {}
    for game in games:
        wanted = (wishes[game.white], wishes[game.black]) if game.black else ()
        if board := next((b for b in wanted if b and b not in fixed and b not in in_use), 0):
            fixed[board] = game
    boards = {game: board for board, game in fixed.items()}
    taken = {*fixed, *in_use, *reserved}
    free = (board for board in count(first) if board not in taken)
    seated = []
    for game in (game for game in games if game.black):
        board = boards.get(game) or next(free)
        denied = {wishes[game.white], wishes[game.black]} - {0, board}
        notes = (f"Fixed board {number} could not be given." for number in sorted(denied))
        seated.append(game._replace(board=board, why=" ".join([game.why, *notes]).strip()))
    return sorted(seated, key=lambda game: game.board) + [game for game in games if not game.black]


class Hall:
    """The boards of an event. Quads share the row of Sections that they were cut from.

    Each row has a block of numbers from its first board. One that outgrows its block takes the
    next numbers that are free. A second row that begins at 1 has a room of its own.
    """

    def __init__(self, sections: Iterable[Section]) -> None:
        self._rows: dict[str, list[Section]] = defaultdict(list)
        for section in sections:
            if section.has_standings:
                self._rows[_row_name(section)].append(section)
        self.first_boards = {name: row[0].first_board for name, row in self._rows.items()}
        """By the name on Sections, with the blank ones filled in."""
        self._in_use = {s.name: _boards_in_use(s) for row in self._rows.values() for s in row}
        self._fill_in_first_boards()

    def seat(
        self, section: Section, games: Sequence[Game], in_use: Collection[int] = ()
    ) -> list[Game]:
        """Number each round's games. `in_use` are boards that the section itself still needs."""
        name = _row_name(section)
        room = [name] if name not in self._in_hall() else self._in_hall()
        others = [other for row in room for other in self._rows[row] if other.name != section.name]
        occupied = {*in_use, *(board for other in others for board in self._held(other))}
        reserved = {board for row in room if row != name for board in self._block(row)}
        reserved -= self._held(section)
        reserved |= {entry.fixed_board for other in others for entry in other.entries}
        seated: list[Game] = []
        for _, round in groupby(games, key=lambda game: game.round):
            seated += with_boards(list(round), section, self.first_boards[name], occupied, reserved)
        self._in_use[section.name] |= {game.board for game in seated if game.black}
        return seated

    def _in_hall(self) -> list[str]:
        """The rows that have no room of their own."""
        from_one = [name for name, first in self.first_boards.items() if first == 1]
        return [name for name in self.first_boards if name not in from_one[1:]]

    def _held(self, section: Section) -> set[int]:
        """The boards that it is using, less any from before its first board was set."""
        first = self.first_boards[_row_name(section)]
        fixed = {entry.fixed_board for entry in section.entries}
        return {board for board in self._in_use[section.name] if board >= first or board in fixed}

    def _needed(self, name: str) -> int:
        fields = (sum(not e.withdrawn_from for e in one.entries) for one in self._rows[name])
        return max(1, sum(players // 2 for players in fields))

    def _block(self, name: str) -> range:
        """The numbers that are kept for a row: as many as it needs, up to the next row's first."""
        first = self.first_boards[name]
        later = (other for other in self.first_boards.values() if other > first)
        return range(first, min([first + self._needed(name), *later]))

    def _claimed(self, names: Iterable[str]) -> set[int]:
        """The numbers that are kept for these rows, or that they are using, in the hall."""
        names = [name for name in names if self.first_boards[name] and name in self._in_hall()]
        held = (self._held(section) for name in names for section in self._rows[name])
        return set().union(*held, *map(self._block, names))

    def _fill_in_first_boards(self) -> None:
        names = list(self._rows)
        for index, name in enumerate(names):
            if self.first_boards[name]:
                continue
            claimed = self._claimed(names if index else self._rivals_of_the_first_row())
            first, needed = max(self._claimed(names[:index]), default=0) + 1, self._needed(name)
            while not claimed.isdisjoint(range(first, first + needed)):
                first += 1
            # Where rounds are pasted, nothing fills the cell in, so only the games tell.
            used = set().union(*(self._in_use[section.name] for section in self._rows[name]))
            if len(used) > needed // 2 and used.isdisjoint(claimed) and index:
                first = min(used)
            self.first_boards[name] = first

    def _rivals_of_the_first_row(self) -> list[str]:
        """The rows whose numbers it must avoid: not those that have typed 1 and are not paired."""
        return [
            name
            for name, row in self._rows.items()
            if self.first_boards[name] != 1 or any(section.latest_round for section in row)
        ]


def _row_name(section: Section) -> str:
    return section.group_of or section.name


def _boards_in_use(section: Section) -> set[int]:
    """Those of its latest round, and of any game that is still to finish."""
    boards: set[int] = set()
    for part in section.schedules().values() or [section]:
        latest = part.latest_round
        current = (g for g in part.games if g.score is None or part.round_of(g) == latest)
        boards.update(game.board for game in current if game.board)
    return boards
