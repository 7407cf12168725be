"""What the club workbook shows, and fitting its sheets to the season."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from math import ceil

from xlrating.errors import InputError
from xlrating.event.section import Event
from xlrating.limits import MAX_ENTRIES
from xlrating.pages.page import Topic
from xlrating.rating.club import HISTORY_POINTS, SEASON_COLUMNS, Club, read_club
from xlrating.tables.cells.values import Cell, Rows, Table, line_of
from xlrating.tables.game_log import GameLog
from xlrating.tables.input_tables import CLUB_SHEETS, input_table
from xlrating.tables.table import filled_out
from xlrating.workbook import status
from xlrating.workbook.capacity import Capacity
from xlrating.workbook.contents.plot import plot_of, plot_shape
from xlrating.workbook.fitting import Fitting, input_sizes, rows_for
from xlrating.workbook.room import (
    ROOM_NAME,
    Block,
    Room,
    Size,
    cells_in,
    input_name,
    room_of,
)
from xlrating.workbook.status import checks_of, missed_cells, stored_checks, table_from
from xlrating.xlsx.workbook import Edit, Workbook

CLUB = "club"
"""Given to USCF_WORKBOOK in place of the sections."""
FOLLOWED_NAME = "followed_players"
FOLLOWED = 5
LEADERBOARD = Topic.STANDINGS
"""The leaderboard takes the standings' place in the room."""

# The block's first row holds these lines. The plot follows, and then the leaderboard.
BOARD_ADVICE, BOARD_TITLE, BASIS, CHART_ADVICE, CHART_TITLE = range(5)
PLOT_HEIGHT, PLOT_WIDTH = plot_shape(FOLLOWED, HISTORY_POINTS)
_TABLES = '{},"{club}",{},{}'.format(*map(input_name, CLUB_SHEETS), club=CLUB)
CHECKS_FORMULA = f'USCF_WORKBOOK({_TABLES},"",{ROOM_NAME},0)'
_BLOCK = Block(
    f'USCF_WORKBOOK({_TABLES},IFERROR({FOLLOWED_NAME}&"",""),{ROOM_NAME},1)',
    1 + PLOT_HEIGHT,
    PLOT_WIDTH,
)
_PAPER_ROWS = 30

# The two calls are given the same tables.
_read_once = lru_cache(maxsize=1)(read_club)


def club_values(ranges: Sequence[Rows], room: Room, is_block: bool, followed: Rows) -> Table:
    """What USCF_WORKBOOK gives for a club: the block, or else the checks."""
    tables = {
        role: table_from(sheet, rows, room.first_rows[role])
        for (role, sheet), rows in zip(CLUB_SHEETS.items(), ranges, strict=True)
    }
    club = _read_once(*tables.values())
    if missed := missed_cells(tables, room):
        club = Club(GameLog(problems=missed), club.formulas, club.kind)
    return _block(club, followed, room) if is_block else checks_of(_as_event(club), tables, room)


def fit_club(workbook: Workbook, capacity: Capacity | None) -> list[Edit]:
    """The edits that fit the leaderboard and the print areas. The lists themselves have no end."""
    (capacity or Capacity()).check(CLUB, players=MAX_ENTRIES)
    room = room_of(workbook)
    tables = {role: input_table(workbook, role) for role in CLUB_SHEETS}
    club = read_club(*tables.values())
    used = 1 + len(club.log.entries)
    rows = rows_for(max(used, (capacity and capacity.players) or 0), room.outputs[LEADERBOARD].rows)
    printed_rows = ceil(used / _PAPER_ROWS) * _PAPER_ROWS
    size = Size(rows, len(SEASON_COLUMNS), printed_rows, SEASON_COLUMNS.index("Note"))
    outputs = {**room.outputs, LEADERBOARD: size}
    new = replace(room, inputs=input_sizes(tables, room), outputs=outputs)
    fitting = Fitting(workbook, tables, room, new, renews_all=capacity is not None)
    followed = cells_in(workbook, workbook.names.get(FOLLOWED_NAME))
    return [
        *fitting.edits(_BLOCK, lambda: _block(club, followed, new), {}),
        *stored_checks(workbook, _as_event(club), tables, new),
    ]


def _as_event(club: Club) -> Event:
    """As much as the lines at the top of a sheet need."""
    return Event([], club.name, problems=club.problems)


def _block(club: Club, followed: Rows, room: Room) -> Table:
    board = [] if club.problems else club.leaderboard()
    history, chart_advice = _history(club, line_of(followed))
    mistakes = status.mistakes_line(club.problems, "") if club.problems else ""
    lines = [
        mistakes or _board_advice(club, len(board), room.outputs[LEADERBOARD]),
        status.title(_as_event(club), "Leaderboard"),
        f"{club.basis} Estimates, not official. Games counts all games; Played, this season's.",
        mistakes or chart_advice,
        status.title(_as_event(club), "Rating history"),
    ]
    head: Table = [[*map(status.shortened, lines)], *plot_of(history)]
    return _BLOCK.filled(room, head, {LEADERBOARD: board})


def _history(club: Club, followed: Sequence[Cell]) -> tuple[Table, str]:
    """The ratings to plot, and why there are none."""
    try:
        return club.history([*followed, *[None] * FOLLOWED][:FOLLOWED]), ""
    except InputError as error:
        return filled_out([], 1 + HISTORY_POINTS, 1 + FOLLOWED), str(error)


def _board_advice(club: Club, rows: int, size: Size) -> str:
    if rows > size.rows:
        return status.NO_ROOM
    if rows > size.printed_rows:
        return status.NOT_FITTED
    return f"Games still without a result: {club.log.unfinished}." if club.log.unfinished else ""
