"""A workbook's cells while its formulas are being calculated."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from xlrating.limits import MAX_CELLS
from xlrating.xlsx.calculation.values import Matrix, UnsureError
from xlrating.xlsx.refusals import check_room
from xlrating.xlsx.stored import Formula, Stored
from xlrating.xlsx.workbook import Area

_MOST_EMPTY_ROWS = 10_000
_MOST_EMPTY_COLUMNS = 1_000
_STORED_KINDS = (float, str, bool, type(None))


class NotReadyError(Exception):
    """A formula reads cells whose own formulas must be calculated first."""

    def __init__(self, formulas: Iterable[Formula]) -> None:
        self.formulas = list(formulas)


class SheetValues:
    """Each cell holds its value, or else the formula that has yet to give it one."""

    def __init__(self, sheets: dict[str, list[list[Any]]], formulas: Sequence[Formula]) -> None:
        self._sheets = sheets
        self._names = {name.lower(): name for name in sheets}
        self._room = MAX_CELLS
        self._failed: set[Formula] = set()
        self._spoiled: set[Area] = set()
        for formula in formulas:
            self.fill(formula.area, [[formula] * formula.area.width] * formula.area.height)
        # One depth for all, so that whole columns on two sheets stay of equal length.
        self._depth = max(map(len, sheets.values()), default=0)
        self._widths = {name: max(map(len, rows), default=0) for name, rows in sheets.items()}
        self.matrix = lru_cache(maxsize=256)(self._matrix)

    def sheet_called(self, name: str) -> str:
        """A sheet's name as its tab spells it."""
        if name.lower() not in self._names:
            raise UnsureError("it refers to another file, or to a sheet that is not there")
        return self._names[name.lower()]

    def fill(self, area: Area, values: Sequence[Sequence[Stored | Formula]]) -> None:
        sheet, top, left, height, width = area
        rows, bottom, end = self._sheets[sheet], top - 1 + height, left - 1 + width
        while len(rows) < bottom:
            rows.append([])
        for row, line in zip(rows[top - 1 : bottom], values, strict=True):
            if len(row) < end:
                self._room -= end - len(row)
                check_room(self._room)
                row += [None] * (end - len(row))
            row[left - 1 : end] = line

    def fail(self, formula: Formula) -> None:
        """Note that a formula will get no value, and so neither will any that reads it."""
        self._failed.add(formula)

    def is_free(self, area: Area, formula: Formula) -> bool:
        """Whether an area holds nothing but this formula's own cells."""
        return all(cell is None or cell is formula for row in self._rows(area) for cell in row)

    def _matrix(self, area: Area) -> Matrix:
        kept = self._without_empty_end(area)
        if kept.height * kept.width > MAX_CELLS:
            raise UnsureError(f"it reads a range of over {MAX_CELLS:,} cells")
        rows = [] if area in self._spoiled else self._rows(kept)
        odd = [cell for row in rows for cell in row if not isinstance(cell, _STORED_KINDS)]
        waiting = dict.fromkeys(cell for cell in odd if isinstance(cell, Formula))
        if not rows or not self._failed.isdisjoint(waiting):
            self._spoiled.add(area)
            raise UnsureError("it depends on a cell that was not calculated")
        if waiting:
            raise NotReadyError(waiting)
        if odd:
            raise UnsureError("it reads a date that the file stores as text")
        return Matrix(rows, is_range=True, is_cut=kept != area)

    def _without_empty_end(self, area: Area) -> Area:
        """Whole columns and rows end just past the last cell that holds anything."""
        height = max(2, self._depth + 2 - area.row)
        if area.height > height + _MOST_EMPTY_ROWS:
            area = area._replace(height=height)
        width = max(2, self._widths[area.sheet] + 2 - area.column)
        if area.width > width + _MOST_EMPTY_COLUMNS:
            area = area._replace(width=width)
        return area

    def _rows(self, area: Area) -> list[list[Any]]:
        top, left = area.row - 1, area.column - 1
        empty = [None] * area.width
        filled = self._sheets[area.sheet][top : top + area.height]
        rows = [row[left : left + area.width] for row in filled]
        for row in rows:
            row += empty[len(row) :]
        return rows + [empty] * (area.height - len(rows))
