"""What the club workbook shows, and fitting its sheets to the season."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from xlrating.errors import InputError
from xlrating.event.section import Event
from xlrating.pages.page import Topic
from xlrating.rating.club import HISTORY_POINTS, SEASON_COLUMNS, Club, read_club
from xlrating.tables.cells.values import Cell, Rows, Table
from xlrating.tables.game_log import GameLog
from xlrating.tables.input_tables import CLUB_SHEETS, Role, input_table
from xlrating.tables.shapes import filled_out
from xlrating.workbook import status
from xlrating.workbook.contents.checks import lines_and_marks, missed_cells, table_from
from xlrating.workbook.contents.plot import plot_of, plot_shape
from xlrating.workbook.contents.sizes import Extent, Room, Space
from xlrating.workbook.room import (
    CONTENTS_NAME,
    ROOM_NAME,
    SPARE_ROWS,
    check_workings,
    cut_name,
    extent_of,
    input_print_area,
    output_name,
    output_sheet,
    record_room,
)
from xlrating.xlsx.workbook import DefineName, Edit, EnterArray, Workbook

CLUB = "club"
"""Given to USCF_WORKBOOK in place of the sections."""
FOLLOWED_NAME = "followed_players"
FOLLOWED = 5
LEADERBOARD = Topic.STANDINGS
"""The leaderboard takes the standings' place in the room."""

# The block's first row holds these lines. The plot follows, and then the leaderboard.
BOARD_ADVICE, BOARD_TITLE, BASIS, CHART_ADVICE, CHART_TITLE = range(5)
PLOT_HEIGHT, WIDTH = plot_shape(FOLLOWED, HISTORY_POINTS)
_ONE_PAGE = 30


def club_call(shown: bool = False) -> str:
    """A formula that calls USCF_WORKBOOK with the club's tables and the room."""
    details, entries, games = map(cut_name, CLUB_SHEETS)
    followed = f'IFERROR({FOLLOWED_NAME}&"","")' if shown else '""'
    return f'USCF_WORKBOOK({details},"{CLUB}",{entries},{games},{followed},{ROOM_NAME},{shown:d})'


def club_block(typed: Sequence[Rows], followed: Sequence[Cell], room: Room, shown: bool) -> Table:
    """The checks for the input sheets or, if `shown`, the leaderboard and the plot."""
    tables = {
        role: table_from(sheet, rows, room.extents[role])
        for (role, sheet), rows in zip(CLUB_SHEETS.items(), typed, strict=True)
    }
    club = _read_once(*tables.values())
    if missed := missed_cells(tables, room.extents):
        club = Club(GameLog(problems=missed), club.formulas, club.kind)
    event = Event([], club.name, problems=club.problems)
    if not shown:
        return lines_and_marks(event, tables, room.extents)
    space = room.spaces[LEADERBOARD]
    board = [] if club.problems else club.leaderboard()
    history, chart_advice = _history(club, followed)
    mistakes = status.mistakes_line(club.problems, "") if club.problems else ""
    lines = [
        mistakes or _board_advice(club, len(board), space),
        status.title(event, "Leaderboard"),
        f"{club.basis} Estimates, not official. Games counts all games; Played, this season's.",
        mistakes or chart_advice,
        status.title(event, "Rating history"),
    ]
    block: Table = [[*map(status.shortened, lines)], *plot_of(history), *board[: space.height]]
    return filled_out(block, 1 + PLOT_HEIGHT + space.height, WIDTH)


# Both calls are given the same tables.
_read_once = lru_cache(maxsize=1)(read_club)


def _history(club: Club, followed: Sequence[Cell]) -> tuple[Table, str]:
    """The ratings to plot, and why there are none."""
    try:
        return club.history([*followed, *[None] * FOLLOWED][:FOLLOWED]), ""
    except InputError as error:
        return filled_out([], 1 + HISTORY_POINTS, 1 + FOLLOWED), str(error)


def _board_advice(club: Club, rows: int, space: Space) -> str:
    if rows > space.height:
        return status.NO_ROOM
    if rows > space.printed_height:
        return status.NOT_FITTED
    return f"Games still without a result: {club.log.unfinished}." if club.log.unfinished else ""


def club_room(workbook: Workbook, players: int = 0) -> list[Edit]:
    """The edits that fit the leaderboard and the print areas, with room for so many players."""
    check_workings(workbook)
    tables = {role: input_table(workbook, role) for role in CLUB_SHEETS}
    rows = 1 + len(read_club(*tables.values()).log.entries)
    array = workbook.names.get(output_name(LEADERBOARD))
    height = max(rows + SPARE_ROWS, players + 1, array.height if array else 0)
    width = len(SEASON_COLUMNS)
    space = Space(height, width, max(rows, _ONE_PAGE), SEASON_COLUMNS.index("Note"), [0])
    extents = {role: extent_of(table) for role, table in tables.items()}

    old = workbook.names[CONTENTS_NAME]
    block = old._replace(height=1 + PLOT_HEIGHT + height, width=WIDTH)
    board = block._replace(row=block.row + 1 + PLOT_HEIGHT, height=height, width=width)
    return [
        *record_room(_room(extents, space), workbook.names[ROOM_NAME]),
        EnterArray(old, block, club_call(shown=True)),
        DefineName(CONTENTS_NAME, block),
        *(output_sheet(LEADERBOARD, space, board, array) if array else ()),
        *(input_print_area(role, tables[role], extents[role]) for role in tables),
    ]


def _room(extents: Mapping[Role, Extent], leaderboard: Space) -> Room:
    return Room(
        dict.fromkeys(Role, Extent(0, 0, 0)) | dict(extents),
        dict.fromkeys(Topic, Space(0, 0, 0, 0)) | {LEADERBOARD: leaderboard},
    )
