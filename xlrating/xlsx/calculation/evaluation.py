"""Calculating formulas, each after those that it reads."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import repeat
from typing import Any

from xlrating.errors import InputError
from xlrating.functions import FUNCTIONS
from xlrating.limits import MAX_CELLS
from xlrating.xlsx.calculation.functions import BUILTINS, Builtin
from xlrating.xlsx.calculation.syntax import Call, Name, Node, Reference, parse
from xlrating.xlsx.calculation.values import (
    BAD_REFERENCE,
    WRONG_KIND,
    FormulaError,
    Matrix,
    UnsureError,
    as_stored,
    pass_on_errors,
    programs_differ,
    to_truth,
    to_whole,
)
from xlrating.xlsx.package import check_room
from xlrating.xlsx.references import Position, columns_in, moved, read_area, rows_in
from xlrating.xlsx.sheet_xml import ErrorValue, Formula, Stored, Uncalculated
from xlrating.xlsx.workbook import Area

Operand = Stored | Matrix | Area
"""What a part of a formula comes to."""

_MOST_EMPTY_ROWS = 10_000
_MOST_EMPTY_COLUMNS = 1_000
_STORED_KINDS = {float, str, bool, type(None), ErrorValue, Uncalculated}
_CONDITIONALS = {"IF", "IFERROR"}
_NEED_AN_ARRAY_FORMULA = {*_CONDITIONALS, "VLOOKUP"}
"""Inside SUMPRODUCT, Excel gives these one cell of a range, and LibreOffice all of them."""
_MOST_NAMES = 1_000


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
        self._formulas = formulas
        self._failed: dict[Formula, str] = {}
        self._spoiled: set[Area] = set()
        for formula in formulas:
            self.fill(formula.area, [[formula] * formula.area.width] * formula.area.height)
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
        for index, line in enumerate(values, top - 1):
            row = rows[index] = rows[index] or []
            if len(row) < end:
                self._room -= end - len(row)
                check_room(self._room)
                row += [None] * (end - len(row))
            row[left - 1 : end] = line

    def calculate_in_order(self, calculate: Callable[[Formula], None]) -> dict[Formula, str]:
        """Have `calculate` fill each formula's cells. Returns those left alone, each with why."""
        settled: set[Formula] = set()
        begun: set[Formula] = set()
        # A stack stands in for recursion, since a chain of cells can be thousands long.
        stack = list(reversed(self._formulas))
        while stack:
            formula = stack.pop()
            if formula in settled:
                continue
            begun.add(formula)
            try:
                calculate(formula)
            except NotReadyError as needed:
                if begun.isdisjoint(needed.formulas):
                    stack += [formula, *reversed(needed.formulas)]
                    continue
                self._failed[formula] = "it is part of a circular reference"
            except UnsureError as reason:
                self._failed[formula] = str(reason)
            settled.add(formula)
        return self._failed

    def _matrix(self, area: Area) -> Matrix:
        kept = self._without_empty_end(area)
        if kept.height * kept.width > MAX_CELLS:
            raise UnsureError(f"it reads a range of over {MAX_CELLS:,} cells")
        if area not in self._spoiled:
            matrix = Matrix(self._rows(kept), is_range=True, is_cut=kept != area)
            kinds = set(map(type, matrix.cells))
            if kinds <= _STORED_KINDS:
                return matrix
            if Formula not in kinds:
                raise UnsureError("it reads a date that the file stores as text")
            cells: list[Any] = matrix.cells
            waiting = dict.fromkeys(cell for cell in cells if type(cell) is Formula)
            if not any(formula in self._failed for formula in waiting):
                raise NotReadyError(waiting)
        self._spoiled.add(area)
        raise UnsureError("it depends on a cell that was not calculated")

    def _without_empty_end(self, area: Area) -> Area:
        """Whole columns and rows end just past the last cell that holds anything."""
        height = max(2, len(self._sheets[area.sheet]) + 2 - area.row)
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
        rows = [row[left : left + area.width] if row else empty for row in filled]
        for row in rows:
            if len(row) < area.width:
                row += empty[len(row) :]
        return rows + [empty] * (area.height - len(rows))


@dataclass(frozen=True, slots=True)
class _Scope:
    """What a part of a formula means depends on where it stands."""

    formula: Formula
    origin: Position
    """The cell that the text was written for."""
    takes_arrays: bool


class Evaluator:
    """Walks a formula's tree. Raises `UnsureError`, or `NotReadyError` for a cell to wait for."""

    def __init__(self, cells: SheetValues, names: Mapping[tuple[str, str], str]) -> None:
        self._cells = cells
        self._names = {(sheet, name.lower()): names[sheet, name] for sheet, name in names}
        self._names_used = 0
        self.refusals: list[str] = []
        """Why our functions refused their input. The caller empties it."""
        # A formula that is filled down often asks the same of the same range.
        self._answer = lru_cache(maxsize=256, typed=True)(_answer)
        self._apply = lru_cache(maxsize=256, typed=True)(Builtin.__call__)

    def evaluate(self, formula: Formula) -> Matrix:
        """The formula's result, whatever the size of its area."""
        self._names_used = 0
        scope = _Scope(formula, formula.origin, takes_arrays=formula.is_array)
        try:
            return _as_matrix(self._value(parse(formula.text), scope))
        except RecursionError:
            raise UnsureError("it is too deeply nested, or a name refers to itself") from None

    def _operand(self, node: Node, scope: _Scope) -> Operand:
        if isinstance(node, Reference):
            return self._area(node, scope)
        if isinstance(node, Name):
            return self._named(node, scope)
        if isinstance(node, Call):
            return self._call(node.function, node.arguments, scope)
        return node

    def _value(self, node: Node, scope: _Scope) -> Stored | Matrix:
        """What stands where one value is expected. A matrix is to be taken cell by cell."""
        result = self._operand(node, scope)
        if isinstance(result, Area):
            if not scope.takes_arrays and result.height * result.width > 1:
                raise UnsureError("it has a range in the place of a value, but is no array formula")
            result = self._cells.matrix(result)
        if not isinstance(result, Matrix):
            return result
        if result.is_cut:
            raise UnsureError("it works on each cell of whole columns or rows")
        return result.rows[0][0] if result.height * result.width == 1 else result

    def _whole(self, node: Node, scope: _Scope) -> Stored | Matrix:
        """What stands where a range is welcome."""
        result = self._operand(node, scope)
        return self._cells.matrix(result) if isinstance(result, Area) else result

    def _area(self, reference: Reference, scope: _Scope) -> Area:
        own = scope.formula.area
        row, column = scope.origin
        cells = moved(reference.cells, own.row - row, own.column - column)
        area = read_area(cells, self._cells.sheet_called(reference.sheet or own.sheet))
        assert area
        return area

    def _named(self, name: Name, scope: _Scope) -> Operand:
        sheet = self._cells.sheet_called(name.sheet or scope.formula.area.sheet)
        definition = self._names.get((sheet, name.name), self._names.get(("", name.name)))
        if definition is None:
            raise UnsureError(f"the workbook does not define the name {name.name}")
        self._names_used += 1
        if self._names_used > _MOST_NAMES:
            raise RecursionError
        return self._operand(parse(definition), _Scope(scope.formula, (1, 1), scope.takes_arrays))

    def _call(self, name: str, arguments: Sequence[Node], scope: _Scope) -> Operand:
        if name in FUNCTIONS:
            return self._ours(name, [self._whole(argument, scope) for argument in arguments])
        if name in _CONDITIONALS and not scope.formula.is_array:
            scope = replace(scope, takes_arrays=False)
        match name, arguments:
            case "IF", [condition, *branches] if len(branches) in (1, 2):
                return self._if(condition, branches, scope)
            case ":", [first, last]:
                return _joined(self._operand(first, scope), self._operand(last, scope))
            case "INDEX", [table, *indexes] if len(indexes) in (1, 2):
                numbers = [self._value(index, scope) for index in indexes]
                return _part_of(self._operand(table, scope), numbers)
            case "ROW", []:
                return _row_numbers(scope.formula.area, scope.takes_arrays)
            case "ROW", [cells]:
                return _row_numbers(self._operand(cells, scope), scope.takes_arrays)
            case "COLUMN", [] if scope.formula.area.width == 1:
                return float(scope.formula.area.column)
            case "COLUMN", [Reference() as cell] if (area := self._area(cell, scope)).width == 1:
                return float(area.column)
            case "ROWS", [cells]:
                return _height_of(self._operand(cells, scope))
        if name not in BUILTINS:
            raise UnsureError(f"xlrating does not have the function {name}")
        return self._builtin(BUILTINS[name], arguments, scope)

    def _if(self, condition: Node, branches: Sequence[Node], scope: _Scope) -> Operand:
        """Of a single condition, only the chosen branch is read."""
        test = self._value(condition, scope)
        # A branch that is skipped is 0, and one that is left out is FALSE.
        given = [0.0 if branch is None else branch for branch in branches]
        if_true, if_false = given if len(given) == 2 else (given[0], False)
        if isinstance(test, Matrix):
            return self._builtin(BUILTINS["IF"], [test, if_true, if_false], scope)
        if isinstance(test, ErrorValue):
            return test
        return self._operand(if_true if to_truth(test) else if_false, scope)

    def _builtin(self, function: Builtin, nodes: Sequence[Node], scope: _Scope) -> Stored | Matrix:
        if function.name == "SUMPRODUCT":
            scope = replace(scope, takes_arrays=True)
        arguments: list[Stored | Matrix] = []
        arrays = {}
        for node, takes_range in zip(nodes, function.takes_ranges(len(nodes)), strict=True):
            if takes_range:
                arguments.append(_as_matrix(self._whole(node, scope)))
                continue
            arguments.append(value := self._value(node, scope))
            if isinstance(value, Matrix):
                arrays[len(arguments) - 1] = value
        if not arrays:
            return self._apply(function, *arguments)
        if function.name in _NEED_AN_ARRAY_FORMULA and not scope.formula.is_array:
            raise programs_differ(f"an array in {function.name}, outside an array formula")
        return _for_each_cell(function, arguments, arrays)

    def _ours(self, name: str, arguments: Sequence[Stored | Matrix]) -> Stored | Matrix:
        answer = self._answer(name, *_of_one_length(arguments))
        if not isinstance(answer, InputError):
            return answer
        if (refusal := f"{name}: {answer}") not in self.refusals:
            self.refusals.append(refusal)
        return WRONG_KIND


def _joined(first: Operand, last: Operand) -> Operand:
    """The `:` between two ranges: the smallest range that holds both."""
    if not (isinstance(first, Area) and isinstance(last, Area) and first.sheet == last.sheet):
        raise UnsureError("it joins what are not two ranges of one sheet")
    top, left = min(first.row, last.row), min(first.column, last.column)
    below = max(rows_in(first).stop, rows_in(last).stop)
    beyond = max(columns_in(first).stop, columns_in(last).stop)
    return Area(first.sheet, top, left, below - top, beyond - left)


def _part_of(table: Operand, indexes: Sequence[Stored | Matrix]) -> Operand:
    """INDEX: a cell of a range or array. A row or column of 0 stands for all of them."""
    values = [index for index in indexes if not isinstance(index, Matrix)]
    try:
        pass_on_errors([table, *values])
        numbers = [to_whole(value) for value in values]
    except FormulaError as error:
        return error.value
    if not isinstance(table, Area | Matrix) or len(values) < len(indexes) or min(numbers) < 0:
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


def _row_numbers(area: Operand, takes_arrays: bool) -> Operand:
    """ROW: the number of each row of a range."""
    if not isinstance(area, Area) or (area.height > 1 and not takes_arrays):
        raise programs_differ("the row of what is not one cell")
    return Matrix([[float(number)] for number in rows_in(area)])


def _height_of(table: Operand) -> Operand:
    """ROWS: how many a range or an array has."""
    if isinstance(table, Area | Matrix):
        return float(table.height)
    if isinstance(table, ErrorValue):
        return table
    raise programs_differ("the size of what is not a range")


def _as_matrix(value: Stored | Matrix) -> Matrix:
    return value if isinstance(value, Matrix) else Matrix([[value]])


def _for_each_cell(
    function: Callable[..., Stored],
    arguments: Sequence[Stored | Matrix],
    arrays: Mapping[int, Matrix],
) -> Matrix:
    """Call a function once for each cell of its arrays. A single row or column is repeated."""
    height = max(array.height for array in arrays.values())
    width = max(array.width for array in arrays.values())
    if height * width > MAX_CELLS:
        raise UnsureError(f"it makes an array of over {MAX_CELLS:,} cells")
    streams: list[Any] = [repeat(argument) for argument in arguments]
    for position, array in arrays.items():
        if array.height not in (1, height) or array.width not in (1, width):
            raise programs_differ("arrays of different sizes")
        streams[position] = array.stretched(height, width).cells
    cells = list(map(lru_cache(maxsize=None, typed=True)(function), *streams))
    return Matrix([cells[start : start + width] for start in range(0, len(cells), width)])


def _of_one_length(arguments: Sequence[Stored | Matrix]) -> list[Stored | Matrix]:
    """Whole columns are cut where their own sheets end, but a function may pair them row by row."""
    cut = [one for one in arguments if isinstance(one, Matrix) and one.is_cut]
    height = max((matrix.height for matrix in cut), default=0)
    longer = {
        matrix: Matrix([*matrix.rows, *[[None] * matrix.width] * (height - matrix.height)])
        for matrix in cut
        if matrix.height < height
    }
    return [longer.get(one, one) if isinstance(one, Matrix) else one for one in arguments]


def _answer(name: str, *arguments: Stored | Matrix) -> Stored | Matrix | InputError:
    """What one of our own functions gives, or its refusal."""
    function = FUNCTIONS[name]
    if len(arguments) > len(function.arguments):
        return InputError(f"there are too many arguments. Give {', '.join(function.arguments)}.")
    try:
        answer = function(*map(_as_argument, arguments))
    except InputError as refusal:
        return refusal
    if isinstance(answer, list):
        return Matrix([[as_stored(cell) for cell in row] for row in answer])
    return as_stored(answer)


def _as_argument(value: Stored | Matrix) -> object:
    if not isinstance(value, Matrix):
        return value
    return value.rows if value.height * value.width > 1 else value.rows[0][0]
