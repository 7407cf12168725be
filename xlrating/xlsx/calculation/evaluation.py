"""Working out one formula from the cells that it reads."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import repeat
from typing import Any

from xlrating.errors import InputError
from xlrating.functions import FUNCTIONS
from xlrating.limits import MAX_CELLS

# These declare their functions as they are imported.
from xlrating.xlsx.calculation import arithmetic, criteria, logic, lookups, text  # noqa: F401
from xlrating.xlsx.calculation.builtin import BUILTINS, Builtin
from xlrating.xlsx.calculation.cells import SheetValues
from xlrating.xlsx.calculation.ranges import Operand, height_of, joined, part_of, row_numbers
from xlrating.xlsx.calculation.syntax import Call, Name, Node, Reference, parse
from xlrating.xlsx.calculation.values import (
    WRONG_KIND,
    Matrix,
    UnsureError,
    programs_differ,
    to_truth,
)
from xlrating.xlsx.references import Position, column_number, moved, read_area
from xlrating.xlsx.stored import ErrorValue, Formula, Stored
from xlrating.xlsx.workbook import Area

_CONDITIONALS = {"IF", "IFERROR", "IFNA"}
_NEED_AN_ARRAY_FORMULA = {*_CONDITIONALS, "VLOOKUP"}
"""Inside SUMPRODUCT, Excel gives these one cell of a range, and LibreOffice all of them."""
_MOST_NAMES = 1_000
_MIRROR = re.compile(
    r"""IF\(ISNUMBER\((('?)(\w+)\2!([A-Z]{1,2})([1-9]\d{0,5}))\),\1,IFERROR\(\1&"",""\)\)"""
)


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
        """Why our functions refused their input, in the last formula."""
        # A formula that is filled down often asks the same of the same range.
        self._answer = lru_cache(maxsize=256, typed=True)(_answer)
        self._apply = lru_cache(maxsize=256, typed=True)(Builtin.__call__)

    def evaluate(self, formula: Formula) -> Matrix:
        """The formula's result, whatever the size of its area."""
        self.refusals, self._names_used = [], 0
        if (mirror := _MIRROR.fullmatch(formula.text)) and formula.origin == formula.area[1:3]:
            return self._mirrored(*mirror.group(3, 4, 5))
        scope = _Scope(formula, formula.origin, takes_arrays=formula.is_array)
        try:
            return _as_matrix(self._value(parse(formula.text), scope))
        except RecursionError:
            raise UnsureError("it is too deeply nested, or a name refers to itself") from None

    def _mirrored(self, sheet: str, letters: str, digits: str) -> Matrix:
        """The event workbook has thousands of these, which are not worth parsing one by one."""
        source = Area(self._cells.sheet_called(sheet), int(digits), column_number(letters))
        return mirrored(self._cells.matrix(source))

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
                return joined(self._operand(first, scope), self._operand(last, scope))
            case "INDEX", [table, *places] if len(places) in (1, 2):
                numbers = [self._value(place, scope) for place in places]
                return part_of(self._operand(table, scope), numbers)
            case "ROW", []:
                return row_numbers(scope.formula.area, scope.takes_arrays)
            case "ROW", [place]:
                return row_numbers(self._operand(place, scope), scope.takes_arrays)
            case "ROWS", [place]:
                return height_of(self._operand(place, scope))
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
        answer = self._answer(name, *arguments)
        if not isinstance(answer, InputError):
            return answer
        if (refusal := f"{name}: {answer}") not in self.refusals:
            self.refusals.append(refusal)
        return WRONG_KIND


def mirrored(source: Matrix) -> Matrix:
    """What the formulas of a `Mirror` give for these cells."""
    return Matrix([[_as_mirrored(cell) for cell in row] for row in source.rows])


def _as_mirrored(cell: Stored) -> Stored:
    if isinstance(cell, bool):
        raise programs_differ("TRUE or FALSE in ISNUMBER")
    return "" if cell is None or isinstance(cell, ErrorValue) else cell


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
        return Matrix([[_as_stored(cell) for cell in row] for row in answer])
    return _as_stored(answer)


def _as_argument(value: Stored | Matrix) -> object:
    if not isinstance(value, Matrix):
        return value
    return value.rows if value.height * value.width > 1 else value.rows[0][0]


def _as_stored(value: float | str | bool) -> Stored:
    return value if isinstance(value, str | bool) else float(value)
