"""A club's members and its log of games, in which each game has a date in place of a round."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cache
from typing import Any

from xlrating.errors import InputError, Problem, Stops, TableError, in_order
from xlrating.event.entry import Entry
from xlrating.event.result import Color
from xlrating.rating.rules import rules_on
from xlrating.rating.season import DatedGame
from xlrating.tables.cells.values import Cell, date_order
from xlrating.tables.columns import Column
from xlrating.tables.entry_checks import wrong_ids
from xlrating.tables.entry_columns import EntryColumn, read_day
from xlrating.tables.game_list import (
    SIDES,
    GameColumn,
    GameRow,
    Side,
    read_games,
    required_games_header,
)
from xlrating.tables.players import EntryTable, read_entry_table
from xlrating.tables.seating import Roster
from xlrating.tables.table import InputTable, RowReader, TableReader


@dataclass
class GameLog:
    entries: list[Entry] = field(default_factory=list)
    games: list[DatedGame] = field(default_factory=list)
    """Those that were played. Forfeits and byes are left out."""
    unfinished: int = 0
    problems: list[Problem] = field(default_factory=list)
    """Those that stop the ratings."""
    doubts: list[Problem] = field(default_factory=list)
    """The other cells that could not be read."""


def read_game_log(players: InputTable, games: InputTable) -> GameLog:
    """Read the two lists. Nothing is raised."""
    try:
        members, header = read_entry_table(players), required_games_header(games, GameColumn.DATE)
    except TableError as error:
        return GameLog(problems=error.problems)
    rows, problems = read_games(header)
    scored = [row for row in rows if row.white and row.score]
    reader = TableReader(header, [row.row for row in scored])
    played = list(_rated_games(reader, scored, Roster(members.entries)))
    of_members = [*members.problems, *_doubles(members), *wrong_ids(members.entries, members)]
    problems = [*of_members, *in_order(problems + reader.problems)]
    return GameLog(
        members.entries,
        played,
        sum(bool(row.white and not row.score) for row in rows),
        [problem for problem in problems if problem.stops & Stops.RATINGS],
        [replace(bad, stops=Stops.NOTHING) for bad in problems if not bad.stops & Stops.RATINGS],
    )


def _doubles(members: EntryTable) -> Iterator[Problem]:
    """Namesakes need a number each, for the games to tell them apart."""
    seen: dict[object, Entry] = {}
    for entry in members.entries:
        if not entry.name:
            yield members.problem(entry, EntryColumn.NAME, "type the name.", Stops.RATINGS)
        keys: dict[Column[Any], object] = {
            EntryColumn.NUMBER: entry.number,
            EntryColumn.ID: entry.identity,
            EntryColumn.NAME: entry.name and (entry.name.casefold(), entry.number),
        }
        for column, key in keys.items():
            if key and (first := seen.setdefault((column, key), entry)) is not entry:
                cause = (
                    f"has the same {column.heading} as {first.name}, above. "
                    "Delete one of the two rows, or tell them apart."
                )
                yield members.problem(entry, column, cause, Stops.RATINGS)
                break


def _rated_games(reader: TableReader, rows: list[GameRow], roster: Roster) -> Iterator[DatedGame]:
    """The games of those rows that have a rated result and no problem."""
    day_first = date_order(set(reader.cells(GameColumn.DATE)))

    @cache
    def read_date(cell: Cell) -> date | None:
        day = read_day(cell, day_first)
        return day and rules_on(day).day

    def player(cells: RowReader, side: Side, color: Color) -> Entry | None:
        try:
            return roster.find(side)
        except InputError as error:
            cells.refuse(SIDES[color].player(reader.header), str(error))
            return None

    for row, cells in zip(rows, reader, strict=True):
        if not (row.white and row.black and row.score):
            # In a log, a result beside one name is more likely a slip than a bye.
            for side in SIDES.values():
                if not (cells.is_filled(side.name) or cells.is_filled(side.number)):
                    text = f"{side.name.heading} is missing. Type the player's name, or bye."
                    cells.refuse(side.player(reader.header), text)
            continue
        day, event = cells.value(GameColumn.DATE, read_date), cells.value(GameColumn.EVENT)
        if not cells.is_filled(GameColumn.DATE):
            cells.refuse(GameColumn.DATE, "The game has no date. Type one.")
        white, black = player(cells, row.white, Color.WHITE), player(cells, row.black, Color.BLACK)
        if white and white is black:
            text = "White and Black are the same player. Correct one."
            cells.refuse(SIDES[Color.BLACK].player(reader.header), text)
        elif day and white and black and row.score.white.rated:
            yield DatedGame(day, event, white, black, row.score)
