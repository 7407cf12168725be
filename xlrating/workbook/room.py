"""Fitting the event workbook's output sheets, and what it prints, to the event."""

from collections.abc import Iterator, Sequence

from xlrating.errors import InputError
from xlrating.event.section import Event
from xlrating.pages.page import Page, Topic
from xlrating.pages.player import PlayerSummary
from xlrating.pages.view import EventView
from xlrating.tables.cells.values import is_blank
from xlrating.tables.charts.columns import meaning_of
from xlrating.tables.entries import ENTRY_COLUMNS
from xlrating.tables.games import WHY
from xlrating.tables.input_tables import FORMAT_VERSION, Role, input_tables
from xlrating.tables.table import InputTable
from xlrating.workbook.contents.contents import HEAD_HEIGHT, block_width, output_pages
from xlrating.workbook.contents.forecast import Size, likely_rows, likely_width, sizes_of
from xlrating.workbook.contents.layout import GRIDS, leaves_of, printed_width
from xlrating.workbook.contents.sizes import Extent, Room, Space
from xlrating.xlsx.workbook import (
    Area,
    DefineName,
    Edit,
    EnterArray,
    Mirror,
    SetPrintArea,
    Workbook,
    Write,
)

ROOM_NAME = f"xlrating_{FORMAT_VERSION}_room"
CONTENTS_NAME = f"xlrating_{FORMAT_VERSION}_contents"
PLAYER_NAME = "chosen_player"
FIRST_PRINTED_ROW = 2
"""Of an output sheet. The line above it is for the director."""
SPARE_ROWS = 12
_ONE_PAGE = 24
"""Rows that fit on the paper of every sheet."""
_MOST_PAGE_BREAKS = 1026
"""Excel's limit."""


def output_name(topic: Topic) -> str:
    """The defined name of an output sheet's cells."""
    return f"xlrating_{FORMAT_VERSION}_shows_{topic.name.lower()}"


def cut_name(role: Role) -> str:
    """The defined name of an input table's rows in use."""
    return f"typed_{role.name.lower()}"


def workbook_call(*last_arguments: str) -> str:
    """A formula that calls USCF_WORKBOOK with the input tables and the room."""
    return f"USCF_WORKBOOK({','.join([*map(cut_name, Role), ROOM_NAME, *last_arguments])})"


def make_room(workbook: Workbook, event: Event, ahead: Size | None = None) -> list[Edit]:
    """The edits that fit the shown cells, print areas and page breaks to the workbook's event.

    `ahead` is an event to have room for, however little is typed yet.
    """
    names = workbook.names
    check_workings(workbook)
    tables = input_tables(workbook)
    pages = output_pages(EventView(event), tables, PlayerSummary())
    forecasts = [sizes_of(event), [ahead] if ahead else []]
    spaces = {topic: _space(topic, pages[topic], forecasts) for topic in Topic}
    if not any(section.games for section in event.sections):
        # Entries are still coming in, so the room that was made for them stays.
        for topic, space in spaces.items():
            if old := names.get(output_name(topic)):
                height, width = max(space.height, old.height), max(space.width, old.width)
                spaces[topic] = space._replace(height=height, width=width)
    room = Room(dict(zip(Role, map(extent_of, tables), strict=True)), spaces)
    typed_pages = map(input_print_area, Role, tables, room.extents.values())
    return [*record_room(room, names[ROOM_NAME]), *_arrays(room, workbook), *typed_pages]


def check_workings(workbook: Workbook) -> None:
    """Refuse a workbook that has no place to record its room."""
    if not {ROOM_NAME, CONTENTS_NAME} <= workbook.names.keys():
        raise InputError(
            "The workbook has lost its Workings sheet. Undo the deletion, or go back to an "
            "earlier copy."
        )


def _space(topic: Topic, pages: Sequence[Page], forecasts: Sequence[Sequence[Size]]) -> Space:
    leaves = [leaf for page in pages for leaf in leaves_of(page)]
    starts = [0]
    for leaf in leaves:
        starts.append(starts[-1] + len(leaf.rows) + leaf.spare_rows + 1)
    used = starts.pop() - 1
    printed = printed_width(topic, leaves)
    height = max(used, *(likely_rows(topic, sizes) for sizes in forecasts)) + SPARE_ROWS
    width = max(printed, *(likely_width(topic, sizes) for sizes in forecasts))
    # Blank rows that end the last page cost no paper, and take in a late entry.
    last_start = starts[-1] if starts else 0
    printed_height = max(used, last_start + (GRIDS[topic].paper_rows or _ONE_PAGE))
    if topic is Topic.PLAYER:
        printed_height = height
    return Space(height, width, printed_height, printed, starts or [0])


def extent_of(table: InputTable) -> Extent:
    """How far an input table is filled."""
    rows = columns = 1
    for index, row in enumerate(table.rows):
        filled = [position for position, cell in enumerate(row) if cell not in (None, "")]
        if filled:
            rows, columns = index + 1, max(columns, filled[-1] + 1)
    return Extent(rows, columns, rows)


def record_room(room: Room, area: Area) -> Iterator[Edit]:
    """The edits that write the sizes into their table on Workings."""
    extents = [extent.cells() for extent in room.extents.values()]
    yield Write(area._replace(height=len(Role), width=len(extents[0])), extents)
    spaces = [space.cells() for space in room.spaces.values()]
    yield Write(area._replace(row=area.row + len(Role), height=len(Topic)), spaces)


def _arrays(room: Room, workbook: Workbook) -> Iterator[Edit]:
    old = workbook.names[CONTENTS_NAME]
    height = HEAD_HEIGHT + sum(space.height for space in room.spaces.values())
    block = old._replace(height=height, width=block_width(room))
    yield EnterArray(old, block, workbook_call("1", f'IFERROR({PLAYER_NAME}&"","")'))
    yield DefineName(CONTENTS_NAME, block)
    top = block.row + HEAD_HEIGHT
    for topic, space in room.spaces.items():
        part = block._replace(row=top, height=space.height, width=space.width)
        top += space.height
        if old_cells := workbook.names.get(output_name(topic)):
            yield from output_sheet(topic, space, part, old_cells)


def output_sheet(topic: Topic, space: Space, part: Area, old: Area) -> Iterator[Edit]:
    """The edits that make a sheet show its part of the block, and print it."""
    shown = old._replace(height=space.height, width=space.width)
    yield Mirror(old, shown, part)
    yield DefineName(output_name(topic), shown)
    height = shown.row - FIRST_PRINTED_ROW + space.printed_height
    printed = shown._replace(row=FIRST_PRINTED_ROW, height=height, width=space.printed_width)
    breaks = space.page_starts[1 : 1 + _MOST_PAGE_BREAKS]
    yield SetPrintArea(printed, [shown.row + start for start in breaks])


def input_print_area(role: Role, table: InputTable, extent: Extent) -> Edit:
    """Below the lines for the director, and only up to the first column that may be private."""
    header = next((row for row in table.rows if not all(map(is_blank, row))), [])
    width = extent.columns
    if role is Role.ENTRIES:
        private = (at for at, cell in enumerate(header) if meaning_of(cell) not in ENTRY_COLUMNS)
        width = next(private, width)
    elif WHY in header:
        width = list(header).index(WHY)
    return SetPrintArea(Area(table.sheet, table.first_row, 1, extent.printed_rows, max(1, width)))
