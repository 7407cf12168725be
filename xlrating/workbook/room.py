"""The room that each sheet has, as a table on the hidden Workings sheet records it.

One array formula on Workings, the block, holds all that the output sheets show, one sheet's part
below another. The workbook lists its own output sheets, so a later release can add more.
"""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import NamedTuple

from xlrating.errors import InputError
from xlrating.limits import MAX_CELLS
from xlrating.pages.page import Topic
from xlrating.tables.cells.values import (
    Rows,
    Table,
    Value,
    cell_at,
    text_or_blank,
    whole_in,
)
from xlrating.tables.input_tables import FORMAT_VERSION, Role
from xlrating.xlsx.workbook import (
    Area,
    Workbook,
    Write,
)

ROOM_NAME = f"xlrating_{FORMAT_VERSION}_room"
CONTENTS_NAME = f"xlrating_{FORMAT_VERSION}_contents"
PLAYER_NAME = "chosen_player"
FIRST_PRINTED_ROW = 2
"""Of an output sheet. The line above it is for the director."""
EDITION_LABEL, EDITION = "Edition", 2
"""The table's last row. It rises when an output sheet's columns change, which breaks nothing."""
_SHEETS_OF_EDITION_1 = (
    "Event", "Sections", "Entries", "Games", "Prizes", "Pairings", "Wall chart", "Standings",
    "Teams", "Awards", "Ratings", "Player", "Next round", "Mistakes",
)  # fmt: skip
"""In the workbooks of release 0.2.0, the table's rows come in this order, without their names."""
_NOT_OURS = "The table of sizes on Workings is damaged, or is from a later release of xlrating."


class Size(NamedTuple):
    """The part of an input sheet that is filled, or of an output sheet that links to the block."""

    rows: int = 0
    columns: int = 0
    printed_rows: int = 0
    printed_columns: int = 0
    page_starts: Sequence[int] = ()
    """The index of each row that begins a printed page, where release 0.2.0 set them unevenly."""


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
    table = {text_or_blank(row[0]): _size_in(row[1:]) for row in rows}
    try:
        edition = table.pop(EDITION_LABEL).rows
        inputs = {role: table.pop(role.value) for role in Role}
        outputs = {Topic(name): size for name, size in table.items()}
        widest = max(size.columns for size in outputs.values())
    except (KeyError, ValueError):
        raise InputError(_NOT_OURS) from None
    cells = widest * sum(abs(size.rows) + 1 for size in outputs.values())
    last_page = max(start for size in outputs.values() for start in (0, *size.page_starts))
    if cells > MAX_CELLS or last_page > cells or not 1 <= edition <= EDITION:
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
    starts = tuple(whole_in(word) or 0 for word in text_or_blank(cell_at(cells, 4)).split())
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
    left, empty = area.column - 1, [None] * area.width
    return [[*row[left : left + area.width], *empty][: area.width] for row in rows]


def recorded(room: Room, table: Area) -> list[Write]:
    """The writes that `read_room` reads back: one for the input sheets, and one for the others."""
    corner = table._replace(column=table.column + table.width - len(Size._fields))
    inputs = [room.inputs.get(role, Size())[:3] for role in Role]
    outputs: Table = [[*size[:4], ""] for size in room.outputs.values()]
    below = corner._replace(row=corner.row + len(inputs))
    return [
        Write(corner._replace(height=len(inputs), width=3), inputs),
        Write(below._replace(height=len(outputs), width=len(Size._fields)), outputs),
    ]


def parts_of(block: Area, room: Room) -> dict[Topic, Area]:
    """Where in the block each output sheet's cells lie."""
    top = block.row + block.height - sum(size.rows for size in room.outputs.values())
    parts = {}
    for topic, size in room.outputs.items():
        parts[topic] = block._replace(row=top, height=size.rows, width=size.columns)
        top += size.rows
    return parts
