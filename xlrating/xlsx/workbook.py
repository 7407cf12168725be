"""A workbook as any host hands it over, and the edits that a command hands back."""

from collections import ChainMap
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from xlrating.locations import address, sheet_prefix
from xlrating.tables.cells.values import Cell, Rows, Value


class Area(NamedTuple):
    """A rectangle of cells. Rows and columns count from 1."""

    sheet: str
    row: int
    column: int
    height: int = 1
    width: int = 1


@dataclass(frozen=True, slots=True)
class Workbook:
    sheets: Mapping[str, Rows]
    """Each sheet's values from A1. A row may end at its last filled cell."""
    names: Mapping[str, Area] = field(default_factory=dict)
    """The defined names that stand for one rectangle, in lower case."""


@dataclass(frozen=True, slots=True)
class Write:
    """Put values into cells. Text stays text, whatever it looks like, and `""` empties a cell."""

    area: Area
    rows: Sequence[Sequence[Value]]


@dataclass(frozen=True, slots=True)
class EnterArray:
    """Empty the `old` area, and enter one array formula, as a file spells it, over the new one."""

    old: Area
    area: Area
    formula: str


@dataclass(frozen=True, slots=True)
class Mirror:
    """Empty the `old` area, and give each cell of the new one a formula that shows the source's.

    An array would be one formula, but LibreOffice drops an array's stored values on opening, and
    a workbook must be readable without the add-in.
    """

    old: Area
    area: Area
    source: Area

    def formula(self, down: int = 0, across: int = 0) -> str:
        """The formula of the first cell, or of one that is so far from it."""
        sheet, row, column, _, _ = self.source
        cell = sheet_prefix(sheet) + address(row + down, column + across)
        # LibreOffice takes all texts from an add-in for equal, until something is joined to them.
        return f'IF(ISNUMBER({cell}),{cell},IFERROR({cell}&"",""))'


@dataclass(frozen=True, slots=True)
class Store:
    """What the array formula over this area gives once all the edits are made.

    Only a file needs this. A spreadsheet program calculates the formula, and never calls `values`.
    """

    area: Area
    values: Callable[[], Sequence[Sequence[Value]]]


@dataclass(frozen=True, slots=True)
class DefineName:
    name: str
    area: Area


@dataclass(frozen=True, slots=True)
class SetPrintArea:
    area: Area
    page_starts: Sequence[int] = ()
    """The rows that begin a new page. They replace the sheet's page breaks."""


@dataclass(frozen=True, slots=True)
class SetFilter:
    """Give the sheet's sorting arrows these columns, from the header row to the sheet's end.

    The area's row is the header's only if there are no arrows yet: rows may have been inserted.
    """

    area: Area


@dataclass(frozen=True, slots=True)
class RefuseTyping:
    """Answer anything that is typed in the area with this message, in place of any earlier one."""

    area: Area
    message: str


Edit = Write | EnterArray | Mirror | Store | DefineName | SetPrintArea | SetFilter | RefuseTyping


def written(workbook: Workbook, writes: Iterable[Write]) -> Workbook:
    """The workbook as it will be once a host has made these writes."""
    changed: dict[str, list[Sequence[Cell]]] = {}
    for write in writes:
        sheet, top, left, _, width = write.area
        if sheet not in changed:
            changed[sheet] = list(workbook.sheets[sheet])
        rows = changed[sheet]
        rows += [()] * (top - 1 + len(write.rows) - len(rows))
        for index, values in enumerate(write.rows, top - 1):
            row = [*rows[index], *[None] * (left - 1 + width - len(rows[index]))]
            row[left - 1 : left - 1 + width] = values
            rows[index] = row
    # A copy would read every sheet of a file, and most are never needed.
    sheets: Mapping[str, Rows] = ChainMap(changed, workbook.sheets)  # type: ignore[arg-type]
    return Workbook(sheets, workbook.names)


def writes_of(sheet: str, cells: Mapping[tuple[int, int], Value]) -> list[Write]:
    """Values by row and column as few writes: each is a rectangle with no cell left out."""
    runs: list[tuple[int, int, list[Value]]] = []
    for row, column in sorted(cells):
        if (row, column - 1) not in cells:
            runs.append((column, row, []))
        runs[-1][2].append(cells[row, column])
    blocks: list[tuple[int, int, list[Sequence[Value]]]] = []
    below = None
    for column, row, values in sorted(runs, key=lambda run: run[:2]):
        if (column, row, len(values)) != below:
            blocks.append((row, column, []))
        blocks[-1][2].append(values)
        below = column, row + 1, len(values)
    return [
        Write(Area(sheet, top, left, len(rows), len(rows[0])), rows) for top, left, rows in blocks
    ]
