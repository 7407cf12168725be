"""A club's members and its log of games, in which each game has a date in place of a round."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date

from xlrating.errors import InputError, Problem, Stops, TableError, in_order
from xlrating.event.entry import Entry
from xlrating.event.result import Color
from xlrating.rating.rules import rules_on
from xlrating.rating.season import DatedGame
from xlrating.tables.cells.dates import date_order, read_date
from xlrating.tables.cells.values import Cell, cell_at, is_blank, text_of, tried
from xlrating.tables.charts.columns import Column
from xlrating.tables.entries import EntryTable, read_entry_table
from xlrating.tables.games import GameRow, GamesHeader, Side, read_games, required_games_header
from xlrating.tables.seating import Roster
from xlrating.tables.table import CellReader, InputTable


@dataclass
class GameLog:
    entries: list[Entry] = field(default_factory=list)
    games: list[DatedGame] = field(default_factory=list)
    """Those that were played. Forfeits and byes are left out."""
    unfinished: int = 0
    problems: list[Problem] = field(default_factory=list)
    """Those that stop the ratings."""


def read_game_log(players: InputTable, games: InputTable) -> GameLog:
    """Read the two lists. Nothing is raised."""
    try:
        members, header = read_entry_table(players), required_games_header(games, "date")
    except TableError as error:
        return GameLog(problems=error.problems)
    rows, problems = read_games(games, header)
    reader = _RowReader(games, header, Roster(members.entries), rows)
    played = [game for row in rows if (game := reader.game(row))]
    of_members = [*members.problems, *_doubles(members)]
    of_games = in_order(problems + reader.problems)
    return GameLog(
        members.entries,
        played,
        sum(bool(row.white and not row.score) for row in rows),
        [problem for problem in of_members + of_games if problem.stops & Stops.RATINGS],
    )


def _doubles(members: EntryTable) -> Iterator[Problem]:
    """Namesakes need a number each, for the games to tell them apart."""
    seen: dict[tuple[Column, object], Entry] = {}
    for entry in members.entries:
        if not entry.name:
            yield members.problem(entry, Column.NAME, "type the name.", Stops.RATINGS)
        keys = {
            Column.NUMBER: entry.number,
            Column.ID: entry.identity,
            Column.NAME: entry.name and (entry.name.casefold(), entry.number),
        }
        for column, key in keys.items():
            if key and (first := seen.setdefault((column, key), entry)) is not entry:
                cause = (
                    f"has the same {column.heading} as {first.name}, above. "
                    "Delete one of the two rows, or tell them apart."
                )
                yield members.problem(entry, column, cause, Stops.RATINGS)
                break


class _RowReader(CellReader):
    def __init__(
        self, table: InputTable, header: GamesHeader, roster: Roster, rows: list[GameRow]
    ) -> None:
        super().__init__(table)
        self._header = header
        self._roster = roster
        self._dates = header.columns["date"]
        days = {cell_at(table.rows[row.at], self._dates) for row in rows}
        self._day_first = tried(date_order, days)

    def game(self, row: GameRow) -> DatedGame | None:
        """None for a row that has no rated result, or has a problem."""
        if row.white is None or row.score is None:
            return None
        if row.black is None:
            self._check_bye(row)
            return None
        day = self.read(row.at, self._dates, "Date", self._read_day)
        if is_blank(cell_at(self.table.rows[row.at], self._dates)):
            self.refuse(row.at, self._dates, "The game has no date. Type one.")
        event = self.read(row.at, self._header.columns.get("event"), "Event", text_of)
        white = self._player(row, row.white, Color.WHITE)
        black = self._player(row, row.black, Color.BLACK)
        if white and white is black:
            position = self._header.player_column(Color.BLACK)
            self.refuse(row.at, position, "White and Black are the same player. Correct one.")
        elif day and white and black and row.score.white.rated:
            return DatedGame(day, event or "", white, black, row.score)
        return None

    def _check_bye(self, row: GameRow) -> None:
        """In a log, a result beside one name is more likely a slip than a bye."""
        for color in Color:
            columns = (self._header.names.get(color), self._header.numbers.get(color))
            cells = [cell_at(self.table.rows[row.at], at) for at in columns if at is not None]
            if all(map(is_blank, cells)):
                text = f"{color.name.title()} is missing. Type the player's name, or bye."
                self.refuse(row.at, self._header.player_column(color), text)

    def _read_day(self, cell: Cell) -> date:
        return rules_on(read_date(cell, self._day_first)).day

    def _player(self, row: GameRow, side: Side, color: Color) -> Entry | None:
        try:
            return self._roster.find(side)
        except InputError as error:
            self.refuse(row.at, self._header.player_column(color), str(error))
            return None
