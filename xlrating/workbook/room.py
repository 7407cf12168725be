"""The room that each sheet has, as the hidden Workings sheet records it, and the edits that set it.

One array formula on Workings, the block, holds all that the output sheets show, one sheet's part
below another. An array cannot grow by itself, so a command resizes it, with the cells that link to
it and the print areas. The workbook lists its own output sheets, so a later release can add more.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import NamedTuple

from xlrating.errors import InputError
from xlrating.limits import MAX_CELLS
from xlrating.pages.page import Topic
from xlrating.tables.cells.values import Rows, Table, Value, cell_at, is_blank, text_of, whole_in
from xlrating.tables.entry_columns import EntryColumn
from xlrating.tables.game_list import GameColumn
from xlrating.tables.input_tables import FORMAT_VERSION, Role
from xlrating.tables.table import InputTable
from xlrating.xlsx.workbook import (
    Area,
    DefineName,
    Edit,
    EnterArray,
    Mirror,
    SetPrintArea,
    Store,
    Workbook,
    Write,
)

ROOM_NAME = f"xlrating_{FORMAT_VERSION}_room"
CONTENTS_NAME = f"xlrating_{FORMAT_VERSION}_contents"
FIRST_PRINTED_ROW = 2
"""Of an output sheet. The line above it is for the director."""
SPARE_ROWS = 12
EDITION_LABEL, EDITION = "Edition", 2
"""The table's last row. It rises when an output sheet's columns change, which breaks nothing."""
_SHEETS_OF_EDITION_1 = (
    "Event", "Sections", "Entries", "Games", "Prizes", "Pairings", "Wall chart", "Standings",
    "Teams", "Awards", "Ratings", "Player", "Next round", "Mistakes",
)  # fmt: skip
"""In the workbooks of release 0.2.0, the table's rows come in this order, without their names."""
_NOT_OURS = "The table of sizes on Workings is damaged, or is from a later release of xlrating."
_MOST_PAGE_BREAKS = 1026
"""Excel's limit."""


class Size(NamedTuple):
    """The part of an input sheet that is filled, or of an output sheet that links to the block."""

    rows: int = 0
    columns: int = 0
    printed_rows: int = 0
    printed_columns: int = 0
    page_starts: Sequence[int] = ()
    """The index of each row that begins a printed page."""


@dataclass(frozen=True, slots=True)
class Room:
    inputs: Mapping[Role, Size]
    outputs: Mapping[Topic, Size]
    """In the order of their parts of the block."""
    edition: int = EDITION
    first_rows: Mapping[Role, int] = field(default_factory=dict)
    """Where each input table now begins, which a formula works out."""
    cut_short: Set[Role] = frozenset()
    """The input tables that have cells too far out to be passed to the function."""


class Block(NamedTuple):
    """A template's block. Its head holds the sheets' titles and whatever else has a fixed size."""

    formula: str
    head_height: int
    head_width: int

    def height(self, room: Room) -> int:
        return self.head_height + sum(size.rows for size in room.outputs.values())

    def width(self, room: Room) -> int:
        return max(self.head_width, *(size.columns for size in room.outputs.values()))

    def filled(self, room: Room, head: Table, parts: Mapping[Topic, Table]) -> Table:
        """The whole rectangle. Rows for which a sheet has no room are left out."""
        rows = list(head)
        for topic, size in room.outputs.items():
            part = parts.get(topic, [])[: size.rows]
            rows += part + [[]] * (size.rows - len(part))
        blank: list[Value] = [""] * self.width(room)
        return [row + blank[len(row) :] for row in rows]


def output_name(topic: Topic) -> str:
    """The defined name of an output sheet's linked cells."""
    return f"xlrating_{FORMAT_VERSION}_shows_{topic.name.lower()}"


def input_name(role: Role) -> str:
    """The defined name of the part of an input table that is passed to the function."""
    return f"typed_{role.name.lower()}"


def read_room(rows: Rows) -> Room:
    """Read the table of sizes. On an input sheet's row, the last two cells are formulas."""
    if len(rows[0]) == len(Size._fields) and len(rows) == len(_SHEETS_OF_EDITION_1):
        rows = [[name, *row] for name, row in zip(_SHEETS_OF_EDITION_1, rows, strict=True)]
        rows.append([EDITION_LABEL, 1])
    table = {text_of(row[0]): _size_in(row[1:]) for row in rows}
    try:
        edition = table.pop(EDITION_LABEL).rows
        inputs = {role: table.pop(role.value) for role in Role}
        outputs = {Topic(name): size for name, size in table.items()}
        widest = max(size.columns for size in outputs.values())
    except (KeyError, ValueError):
        raise InputError(_NOT_OURS) from None
    cells = widest * sum(abs(size.rows) + 1 for size in outputs.values())
    if cells > MAX_CELLS or not 1 <= edition <= EDITION:
        raise InputError(_NOT_OURS)
    return Room(
        {role: Size(*size[:3]) for role, size in inputs.items()},
        outputs,
        edition,
        first_rows={role: size.printed_columns for role, size in inputs.items()},
        cut_short={role for role, size in inputs.items() if any(size.page_starts)},
    )


def _size_in(cells: Sequence[object]) -> Size:
    rows, columns, printed_rows, printed_columns = (
        whole_in(cell_at(cells, index)) or 0 for index in range(4)
    )
    starts = tuple(whole_in(word) or 0 for word in text_of(cell_at(cells, 4)).split())
    return Size(rows, columns, printed_rows, printed_columns, starts)


def room_of(workbook: Workbook) -> Room:
    """The room that was last made."""
    if not {ROOM_NAME, CONTENTS_NAME} <= workbook.names.keys():
        raise InputError(
            "The workbook has lost its Workings sheet. Undo the deletion, or go back to an "
            "earlier copy."
        )
    return read_room(cells_in(workbook, workbook.names[ROOM_NAME]))


def cells_in(workbook: Workbook, area: Area | None) -> Rows:
    """The values of a rectangle. A name that has been lost stands for one empty cell."""
    if area is None:
        return [[None]]
    rows = list(workbook.sheets[area.sheet][area.row - 1 : area.row - 1 + area.height])
    rows += [()] * (area.height - len(rows))
    indexes = range(area.column - 1, area.column - 1 + area.width)
    return [[cell_at(row, index) for index in indexes] for row in rows]


def input_size(table: InputTable) -> Size:
    """How far an input table is filled."""
    rows = columns = 1
    for index, row in enumerate(table.rows):
        filled = [position for position, cell in enumerate(row) if cell not in (None, "")]
        if filled:
            rows, columns = index + 1, max(columns, filled[-1] + 1)
    return Size(rows, columns, rows)


def resize(
    workbook: Workbook,
    tables: Mapping[Role, InputTable],
    room: Room,
    block: Block,
    values: Callable[[], Table],
) -> Iterator[Edit]:
    """The edits that give the sheets this room. `values` gives what the block will then hold."""
    names = workbook.names
    yield from _record(room, names[ROOM_NAME])
    old = names[CONTENTS_NAME]
    new = old._replace(height=block.height(room), width=block.width(room))
    yield EnterArray(old, new, block.formula)
    yield DefineName(CONTENTS_NAME, new)
    yield Store(new, values)
    top = new.row + block.head_height
    for topic, size in room.outputs.items():
        part = new._replace(row=top, height=size.rows, width=size.columns)
        top += size.rows
        if old_cells := names.get(output_name(topic)):
            yield from _output_sheet(topic, size, part, old_cells)
    for role, table in tables.items():
        yield _input_print_area(role, table, room.inputs[role])


def _record(room: Room, table: Area) -> Iterator[Write]:
    corner = table._replace(column=table.column + table.width - len(Size._fields))
    inputs = [room.inputs.get(role, Size())[:3] for role in Role]
    yield Write(corner._replace(height=len(inputs), width=3), inputs)
    outputs: Table = [
        [*size[:4], " ".join(map(str, size.page_starts))] for size in room.outputs.values()
    ]
    yield Write(
        corner._replace(row=corner.row + len(inputs), height=len(outputs), width=5), outputs
    )


def _output_sheet(topic: Topic, size: Size, part: Area, old: Area) -> Iterator[Edit]:
    """The edits that make a sheet show its part of the block, and print it."""
    linked = old._replace(height=size.rows, width=size.columns)
    yield Mirror(old, linked, part)
    yield DefineName(output_name(topic), linked)
    height = linked.row - FIRST_PRINTED_ROW + size.printed_rows
    printed = linked._replace(row=FIRST_PRINTED_ROW, height=height, width=size.printed_columns)
    breaks = size.page_starts[1 : 1 + _MOST_PAGE_BREAKS]
    yield SetPrintArea(printed, [linked.row + start for start in breaks])


def _input_print_area(role: Role, table: InputTable, size: Size) -> Edit:
    """Below the lines for the director, and only up to the first column that may be private."""
    header = next((row for row in table.rows if not all(map(is_blank, row))), [])
    width = size.columns
    if role is Role.ENTRIES:
        columns = enumerate(map(EntryColumn.named, header))
        private = (at for at, column in columns if not (column and column.printed))
        width = next(private, width)
    elif GameColumn.WHY.heading in header:
        width = list(header).index(GameColumn.WHY.heading)
    return SetPrintArea(Area(table.sheet, table.first_row, 1, size.printed_rows, max(1, width)))
