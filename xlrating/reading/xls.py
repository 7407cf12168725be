"""The values and names of an .xls workbook, which older programs export."""

import io
from contextlib import suppress
from typing import Any

import xlrd

from xlrating.errors import FileError
from xlrating.limits import MAX_CELLS
from xlrating.tables.cells.values import Cell, Rows
from xlrating.xlsx.package import (
    check_room,
    check_unencrypted,
    encrypted,
    unreadable_cells,
)
from xlrating.xlsx.workbook import Area, Workbook

_WHOLE_WORKBOOK = -1


def read_xls(content: bytes) -> Workbook:
    """Read a workbook of Excel 97 to 2003. A row ends at its last filled cell."""
    check_unencrypted(content)
    if not (_has_stream(content, "Workbook") or _has_stream(content, "Book")):
        kind = "a Word document" if _has_stream(content, "WordDocument") else "an Office file"
        raise FileError(f"This is {kind}, not a workbook. Copy its table into a workbook.")
    try:
        _check_small_streams(content)
        # It prints its warnings unless it is given somewhere else to put them.
        book = xlrd.open_workbook(
            file_contents=content, logfile=io.StringIO(), ragged_rows=True, on_demand=True
        )
        return Workbook(_sheets(book), _names(book))
    except FileError:
        raise
    # xlrd raises errors of every kind, assertions too, on a file that breaks the format.
    except Exception as error:
        if "encrypted" in str(error):
            raise encrypted() from None
        raise unreadable_cells() from error


def _has_stream(content: bytes, name: str) -> bool:
    return f"{name}\0".encode("utf-16-le") in content


def _check_small_streams(content: bytes) -> None:
    """xlrd would follow a chain of small sectors that loops until the memory runs out."""
    document = xlrd.compdoc.CompDoc(content, logfile=io.StringIO())
    for stream in document.dirlist:
        is_small = stream.tot_size < document.min_size_std_stream
        if is_small and stream.name.lower() in ("workbook", "book"):
            sector, seen = stream.first_SID, set()
            while sector >= 0 and sector not in seen:
                seen.add(sector)
                sector = document.SSAT[sector]
            if sector >= 0:
                raise unreadable_cells()


def _sheets(book: Any) -> dict[str, Rows]:
    sheets: dict[str, Rows] = {}
    room = MAX_CELLS
    for name in book.sheet_names():
        sheet = book.sheet_by_name(name)
        room -= sum(1 + sheet.row_len(index) for index in range(sheet.nrows))
        check_room(room)
        sheets[name] = [[_value(cell, book.datemode) for cell in row] for row in sheet]
        book.unload_sheet(name)
    return sheets


def _value(cell: Any, datemode: int) -> Cell:
    if cell.ctype == xlrd.XL_CELL_DATE:
        # A number that is too large for a date stays a number.
        with suppress(OverflowError):
            return xlrd.xldate_as_datetime(cell.value, datemode)
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return bool(cell.value)
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return xlrd.error_text_from_code[cell.value]
    return None if cell.value == "" else cell.value


def _names(book: Any) -> dict[str, Area]:
    names = {}
    for name in book.name_obj_list:
        if name.scope == _WHOLE_WORKBOOK and (area := _area(name.result, book.sheet_names())):
            names[name.name.lower()] = area
    return names


def _area(meaning: Any, sheets: list[str]) -> Area | None:
    """None unless a name stands for one rectangle on a sheet of this file."""
    if not (meaning and meaning.kind == xlrd.oREF and len(meaning.value or ()) == 1):
        return None
    sheet, _, top, bottom, left, right = meaning.value[0].coords
    if sheet < 0:
        return None
    return Area(sheets[sheet], top + 1, left + 1, bottom - top, right - left)
