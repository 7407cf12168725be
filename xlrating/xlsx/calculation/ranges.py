"""The functions that give a range, or ask where one is, without reading its cells."""

from collections.abc import Sequence

from xlrating.xlsx.calculation.values import (
    BAD_REFERENCE,
    FormulaError,
    Matrix,
    UnsureError,
    pass_on_errors,
    programs_differ,
    to_whole,
)
from xlrating.xlsx.references import columns_in, rows_in
from xlrating.xlsx.stored import ErrorValue, Stored
from xlrating.xlsx.workbook import Area

Operand = Stored | Matrix | Area
"""What a part of a formula comes to."""


def joined(first: Operand, last: Operand) -> Operand:
    """The `:` between two ranges: the smallest range that holds both."""
    if not (isinstance(first, Area) and isinstance(last, Area) and first.sheet == last.sheet):
        raise UnsureError("it joins what are not two ranges of one sheet")
    top, left = min(first.row, last.row), min(first.column, last.column)
    below = max(rows_in(first).stop, rows_in(last).stop)
    beyond = max(columns_in(first).stop, columns_in(last).stop)
    return Area(first.sheet, top, left, below - top, beyond - left)


def part_of(table: Operand, places: Sequence[Stored | Matrix]) -> Operand:
    """INDEX: a cell of a range or array. A row or column of 0 stands for all of them."""
    values = [place for place in places if not isinstance(place, Matrix)]
    try:
        pass_on_errors([table, *values])
        numbers = [to_whole(value) for value in values]
    except FormulaError as error:
        return error.value
    if not isinstance(table, Area | Matrix) or len(values) < len(places) or min(numbers) < 0:
        raise programs_differ("such arguments to INDEX")
    if len(numbers) == 1:
        if min(table.height, table.width) > 1:
            raise programs_differ("INDEX of a block with no column number")
        numbers = [1, *numbers] if table.height == 1 else [*numbers, 1]
    row, column = numbers
    if row > table.height or column > table.width:
        return BAD_REFERENCE
    top, height = (row - 1, 1) if row else (0, table.height)
    left, width = (column - 1, 1) if column else (0, table.width)
    if isinstance(table, Area):
        return Area(table.sheet, table.row + top, table.column + left, height, width)
    return Matrix([line[left : left + width] for line in table.rows[top : top + height]])


def row_numbers(place: Operand, takes_arrays: bool) -> Operand:
    """ROW: the number of each row of a range."""
    if not isinstance(place, Area) or (place.height > 1 and not takes_arrays):
        raise programs_differ("the row of what is not one cell")
    return Matrix([[float(number)] for number in rows_in(place)])


def height_of(table: Operand) -> Operand:
    """ROWS: how many a range or an array has."""
    if isinstance(table, Area | Matrix):
        return float(table.height)
    if isinstance(table, ErrorValue):
        return table
    raise programs_differ("the size of what is not a range")
