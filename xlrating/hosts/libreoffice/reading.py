"""Reading an open workbook as it is on the screen, saved or not."""

from contextlib import suppress
from datetime import datetime, timedelta
from itertools import product
from typing import Any

from com.sun.star.sheet.CellFlags import DATETIME

from xlrating.limits import MAX_CELLS
from xlrating.tables.cells.values import Cell
from xlrating.xlsx.refusals import too_many_cells
from xlrating.xlsx.workbook import Area, Workbook


def read_document(document: Any) -> Workbook:
    """Read every sheet's values, and the defined names."""
    used = {sheet.Name: _used_cells(sheet) for sheet in document.Sheets}
    if sum(cells.Rows.Count * cells.Columns.Count for cells in used.values()) > MAX_CELLS:
        raise too_many_cells()
    start = document.NullDate
    day_zero = datetime(start.Year, start.Month, start.Day)
    sheets = {name: _values(cells, day_zero) for name, cells in used.items()}
    ranges = {name.Name.lower(): name.ReferredCells for name in document.NamedRanges}
    return Workbook(sheets, {name: _area(cells) for name, cells in ranges.items() if cells})


def _used_cells(sheet: Any) -> Any:
    """From A1."""
    cursor = sheet.createCursorByRange(sheet.getCellByPosition(0, 0))
    cursor.gotoEndOfUsedArea(True)
    return cursor


def _values(cells: Any, day_zero: datetime) -> list[list[Cell]]:
    rows: list[Any] = [list(row) for row in cells.DataArray]
    for y, row in enumerate(rows):
        for x, value in enumerate(row):
            if value == "":
                row[x] = None
            elif value is None:  # An error value, and only the cell's text says which.
                row[x] = cells.getCellByPosition(x, y).String
    for at in cells.queryContentCells(DATETIME).RangeAddresses:
        rows_of_dates = range(at.StartRow, at.EndRow + 1)
        for y, x in product(rows_of_dates, range(at.StartColumn, at.EndColumn + 1)):
            with suppress(OverflowError):
                rows[y][x] = day_zero + timedelta(days=rows[y][x])
    return rows


def _area(cells: Any) -> Area:
    at = cells.RangeAddress
    size = cells.Rows.Count, cells.Columns.Count
    return Area(cells.Spreadsheet.Name, at.StartRow + 1, at.StartColumn + 1, *size)
