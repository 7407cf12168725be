"""The edits that give a workbook's sheets their room, and that guard what is typed in them.

An array cannot grow by itself, so a command resizes the block, the cells that link to it and the
print areas. That is slow in a spreadsheet, so a sheet is given room to spare, and keeps it.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from math import ceil
from typing import NamedTuple

from xlrating.limits import MAX_ROWS
from xlrating.locations import Location
from xlrating.pages.page import Topic
from xlrating.tables.cells.values import Cell, Rows, Table, is_blank, text_or_blank
from xlrating.tables.input_tables import FORMAT_VERSION, Role
from xlrating.tables.table import InputTable
from xlrating.workbook.room import (
    CONTENTS_NAME,
    FIRST_PRINTED_ROW,
    PLAYER_NAME,
    ROOM_NAME,
    Block,
    Room,
    Size,
    cells_in,
    output_name,
    parts_of,
    recorded,
    room_of,
)
from xlrating.workbook.status import printable_columns
from xlrating.xlsx.workbook import (
    Area,
    DefineName,
    Edit,
    EnterArray,
    Mirror,
    RefuseTyping,
    SetFilter,
    SetPrintArea,
    Store,
    Workbook,
    Write,
    writes_of,
)

_GUARDED_NAME = f"xlrating_{FORMAT_VERSION}_guarded"
"""Marks a workbook that has had its `_guards`."""
_NO_TYPING = (
    "This sheet fills itself in, so nothing typed here would count. Type results on Games, and "
    "players and notes on Entries."
)
_GUARDED_COLUMNS = 100
FAR_ROWS = 1000
"""A cell is still read when it lies so far below the rest of its table."""
_SPARE_PRINTED_ROWS = 12
"""Of an input sheet, for what is typed late."""
_FEW_STRAY_SPACES = 10
_MOST_PAGE_BREAKS = 1026
"""Excel's limit."""


def _guards(names: Mapping[str, Area]) -> list[Edit]:
    """The edits that make output sheets refuse typing, and a sort move whole rows.

    A filter's arrows sort only the columns that it spans, so it spans those yet to be added too.
    """
    if ROOM_NAME not in names:
        return []
    edits: list[Edit] = []
    for role in Role:
        if role is not Role.EVENT and (table := names.get(role.defined_name)):
            edits.append(SetFilter(_from_row(table.sheet, table.row + 1)))
    for topic in Topic:
        if linked := names.get(output_name(topic)):
            chosen = names.get(PLAYER_NAME) if topic is Topic.PLAYER else None
            top = chosen.row + 1 if chosen else 1
            edits.append(RefuseTyping(_from_row(linked.sheet, top), _NO_TYPING))
    return [*edits, DefineName(_GUARDED_NAME, Area(names[ROOM_NAME].sheet, 1, 1))]


def repairs(names: Mapping[str, Area]) -> list[Edit]:
    """The `_guards`, for a workbook that was made without them."""
    return [] if _GUARDED_NAME in names else _guards(names)


def _from_row(sheet: str, row: int) -> Area:
    return Area(sheet, row, 1, MAX_ROWS - row + 1, _GUARDED_COLUMNS)


def rows_for(needed: int, had: int) -> int:
    """The rows to give an output sheet: those that it has, unless they are too few."""
    return had if needed + 4 <= had else ceil(1.03 * needed) + 16


def input_sizes(tables: Mapping[Role, InputTable], had: Room, players: int = 0) -> dict[Role, Size]:
    """Each input sheet's size. So many `players` are expected, though Entries may be empty yet."""
    sizes = dict(had.inputs)
    for role, table in tables.items():
        rows, columns = _filled_size(table)
        expected = max(rows, players) if role is Role.ENTRIES else rows
        printed = had.inputs[role].printed_rows
        if not _SPARE_PRINTED_ROWS / 2 <= printed - expected <= 2 * _SPARE_PRINTED_ROWS:
            printed = expected + _SPARE_PRINTED_ROWS
        sizes[role] = Size(rows, columns, printed)
    return sizes


class Fitting(NamedTuple):
    """The change from the room that a workbook has to the room that it needs."""

    workbook: Workbook
    tables: Mapping[Role, InputTable]
    old: Room
    new: Room
    renews_all: bool
    """Whether to set again what seems to be right, in case it was changed by hand."""

    def edits(
        self, block: Block, values: Callable[[], Table], paper_rows: Mapping[Topic, int]
    ) -> Iterator[Edit]:
        """`values` gives what the block will hold. Pages break every so many `paper_rows`."""
        names = self.workbook.names
        if self.old != self.new:
            yield from recorded(self.new, names[ROOM_NAME])
        old = names[CONTENTS_NAME]
        new = old._replace(height=block.height(self.new), width=block.width(self.new))
        if self.renews_all or new != old:
            yield EnterArray(old, new, block.formula)
            yield DefineName(CONTENTS_NAME, new)
        yield Store(new, values)
        old_parts = parts_of(old, self.old)
        for topic, part in parts_of(new, self.new).items():
            if linked := names.get(output_name(topic)):
                yield from self._links(topic, linked, old_parts[topic], part)
                yield from self._output_print_area(topic, linked, paper_rows.get(topic, 0))
        for role, input_table in self.tables.items():
            yield from self._input_sheet(role, input_table)
        yield from _guards(names) if self.renews_all else repairs(names)

    def _links(self, topic: Topic, old: Area, old_part: Area, part: Area) -> Iterator[Edit]:
        new = old._replace(height=part.height, width=part.width)
        is_in_place = (old, old_part) == (new, part) and not self.renews_all
        # Reading a sheet takes time, so only the one that invites results is looked over.
        if not is_in_place or (topic is Topic.PAIRINGS and _differs(self.workbook, old, part)):
            yield Mirror(old, new, part)
            yield DefineName(output_name(topic), new)

    def _output_print_area(self, topic: Topic, linked: Area, paper_rows: int) -> Iterator[Edit]:
        size = self.new.outputs[topic]
        had = self.old.outputs[topic]
        if self.renews_all or size != had._replace(rows=size.rows, columns=size.columns):
            end = linked.row + size.printed_rows
            height, width = end - FIRST_PRINTED_ROW, size.printed_columns
            printed = linked._replace(row=FIRST_PRINTED_ROW, height=height, width=width)
            breaks = range(linked.row + paper_rows, end, paper_rows) if paper_rows else ()
            yield SetPrintArea(printed, list(breaks[:_MOST_PAGE_BREAKS]))

    def _input_sheet(self, role: Role, table: InputTable) -> Iterator[Edit]:
        size = self.new.inputs[role]
        yield from _without_stray_spaces(table, size)
        if self.renews_all or size != self.old.inputs[role]._replace(rows=size.rows):
            # The lines above the table are for the director, and may quote a private cell.
            columns = printable_columns(role, table)
            yield SetPrintArea(Area(table.sheet, table.first_row, 1, size.printed_rows, columns))


def _filled_size(table: InputTable) -> tuple[int, int]:
    """The rows and columns in use. A few spaces far below do not count; many may be formulas."""
    rows = columns = 1
    spaces = []
    for number, row in enumerate(table.rows, 1):
        if row and (filled := [n for n, cell in enumerate(row, 1) if cell not in (None, "")]):
            if number > rows + FAR_ROWS and all(map(is_blank, row)):
                spaces.append(number)
            else:
                rows, columns = number, max(columns, filled[-1])
    return max(rows, *spaces) if len(spaces) > _FEW_STRAY_SPACES else rows, columns


def _without_stray_spaces(table: InputTable, size: Size) -> list[Write]:
    """The formulas would take them for cells that are too far out to be read."""
    below = enumerate(table.rows[size.rows :], table.first_row + size.rows)
    cells = {(n, at): "" for n, row in below if row for at, cell in enumerate(row, 1) if cell}
    return writes_of(table.sheet, cells)


def _differs(workbook: Workbook, linked: Area, part: Area) -> bool:
    """Whether a linked cell has been typed over, or emptied."""
    return _shown(workbook, linked) != _shown(workbook, part)


def _shown(workbook: Workbook, area: Area) -> Rows:
    return [[None if cell == "" else cell for cell in row] for row in cells_in(workbook, area)]


def erased_by(workbook: Workbook, edits: Sequence[Edit]) -> dict[Location, Cell]:
    """What the director has typed on output sheets, in cells that these edits would fill."""
    refills = {edit.old: edit for edit in edits if isinstance(edit, Mirror)}
    if not refills:
        return {}
    erased: dict[Location, Cell] = {}
    for topic, part in parts_of(workbook.names[CONTENTS_NAME], room_of(workbook)).items():
        linked = workbook.names.get(output_name(topic))
        if linked and linked in refills:
            erased |= _typed_in(workbook, linked, part, refills[linked].area)
    return erased


def _typed_in(workbook: Workbook, old: Area, part: Area, new: Area) -> dict[Location, Cell]:
    """The filled cells of both areas that do not show the old part of the block."""
    source = cells_in(workbook, part)
    # Where rows or columns were inserted or deleted, the cells no longer lie beside their sources.
    has_moved = (old.height, old.width) != (part.height, part.width)
    anywhere = {cell for row in source for cell in row} if has_moved else set()
    both = old._replace(height=max(old.height, new.height), width=max(old.width, new.width))
    typed = {}
    for down, row in enumerate(cells_in(workbook, both)):
        for across, cell in enumerate(row):
            if down < old.height and across < old.width:
                is_link = cell in anywhere if has_moved else cell == source[down][across]
            else:
                is_link = down >= new.height or across >= new.width
            if not is_link and text_or_blank(cell):
                typed[Location(old.sheet, old.row + down, old.column + across)] = cell
    return typed
