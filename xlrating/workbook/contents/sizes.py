"""The table on Workings that records what the sheets were last fitted to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from xlrating.errors import InputError
from xlrating.limits import MAX_CELLS
from xlrating.pages.page import Topic
from xlrating.tables.cells.values import Rows, Value, text_of, whole_in
from xlrating.tables.input_tables import Role

SHEETS: list[Role | Topic] = [*Role, *Topic]
"""In the order of the table's rows."""
_NOT_OURS = "this is not the table that Make room writes on Workings."


class Extent(NamedTuple):
    """An input sheet's row. Formulas work the last two out."""

    rows: int
    columns: int
    printed_rows: int
    first_row: int = 0
    cells_missed: int = 0
    """Filled cells that lie outside the range that the function is given."""

    def cells(self) -> list[Value]:
        return [self.rows, self.columns, self.printed_rows]


class Space(NamedTuple):
    """An output sheet's row: the size of its part of the block, and of that which is printed."""

    height: int
    width: int
    printed_height: int
    printed_width: int
    page_starts: Sequence[int] = ()

    def cells(self) -> list[Value]:
        starts = " ".join(map(str, self.page_starts))
        return [self.height, self.width, self.printed_height, self.printed_width, starts]


@dataclass(frozen=True, slots=True)
class Room:
    extents: Mapping[Role, Extent]
    spaces: Mapping[Topic, Space]


def read_room(rows: Rows) -> Room:
    """Read the table, without its headings and the names of its sheets."""
    if len(rows) != len(SHEETS) or len(rows[0]) != len(Space._fields):
        raise InputError(_NOT_OURS)
    extents, spaces = {}, {}
    for sheet, row in zip(SHEETS, rows, strict=True):
        first, second, third, fourth = (whole_in(cell) or 0 for cell in row[:4])
        last = [whole_in(word) or 0 for word in text_of(row[4]).split()]
        if isinstance(sheet, Role):
            extents[sheet] = Extent(first, second, third, fourth, sum(last))
        else:
            spaces[sheet] = Space(first, second, third, fourth, last)
    widest = max(space.width for space in spaces.values())
    if widest * sum(abs(space.height) + 1 for space in spaces.values()) > MAX_CELLS:
        raise InputError(_NOT_OURS)
    return Room(extents, spaces)
