"""The operators, and the functions that the templates and the manual use.

Each parameter's type says what the function is given. `Matrix` takes a range whole. Any other takes
one value, and the function is called for each cell of an array in its place: `float`, `int`, `str`
and `bool` convert the value, `Stored` leaves it as it is, and `object` lets even an error through.

A function raises `ValueError` for arguments out of its range, where the programs' errors differ.
"""

import inspect
import math
import operator
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Sequence
from decimal import ROUND_HALF_UP, Decimal
from functools import cached_property, lru_cache, partial
from typing import Any, TypeVar
from unicodedata import normalize

from xlrating.xlsx.calculation.values import (
    DIVISION_BY_ZERO,
    NOT_AVAILABLE,
    WRONG_KIND,
    FormulaError,
    Matrix,
    UnsureError,
    are_equal,
    as_shown,
    could_be_number,
    pass_on_errors,
    programs_differ,
    to_number,
    to_text,
    to_truth,
    to_whole,
)
from xlrating.xlsx.sheet_xml import ErrorValue, Stored

Body = TypeVar("Body", bound=Callable[..., Any])

_CONVERSIONS: dict[object, Callable[[Any], object]] = {
    float: to_number,
    int: to_whole,
    str: to_text,
    bool: to_truth,
}
_MOST_ARGUMENTS = 255
_LONGEST_TEXT = 32_767
_ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_CRITERION = re.compile("(<>|<=|>=|<|>|=|)(.*)", re.DOTALL)
_PLAIN_NUMBER = re.compile(r"-?[0-9]{1,15}(\.[0-9]+)?")


class Builtin:
    """A function of values, with the conversions that its parameters ask for."""

    def __init__(self, name: str, body: Callable[..., Any]) -> None:
        self.name = name
        self._body = body
        self._fewest = 0
        self._kinds: list[object] = []
        for parameter in inspect.signature(body).parameters.values():
            if parameter.kind is not parameter.VAR_POSITIONAL:
                self._kinds.append(parameter.annotation)
                self._fewest += parameter.default is parameter.empty
            else:
                self._kinds += [parameter.annotation] * _MOST_ARGUMENTS

    def takes_ranges(self, count: int) -> list[bool]:
        """For each of so many arguments, whether the function takes it whole."""
        if not max(self._fewest, bool(self._kinds)) <= count <= len(self._kinds):
            raise UnsureError(f"xlrating does not have {self.name} with these arguments")
        return [kind is Matrix for kind in self._kinds[:count]]

    def __call__(self, *arguments: Stored | Matrix) -> Stored:
        try:
            result: Stored = self._body(*self._converted(arguments))
        except FormulaError as error:
            return error.value
        except (ArithmeticError, ValueError):
            raise programs_differ(f"{self.name} of a value that is out of its range") from None
        if isinstance(result, str) and len(result) > _LONGEST_TEXT:
            raise programs_differ("a text that is too long for a cell")
        if isinstance(result, float) and not math.isfinite(result):
            raise programs_differ("a number that is too large for a cell")
        return float(result) if type(result) is int else result

    def _converted(self, arguments: Sequence[Stored | Matrix]) -> list[object]:
        converted: list[object] = []
        errors = []
        for kind, value in zip(self._kinds, arguments, strict=False):
            try:
                if kind is not object:
                    pass_on_errors([value])
                converted.append(_CONVERSIONS[kind](value) if kind in _CONVERSIONS else value)
            except FormulaError as error:
                errors.append(error.value)
        pass_on_errors(errors)
        return converted


BUILTINS: dict[str, Builtin] = {}


def builtin(name: str) -> Callable[[Body], Body]:
    """Declare a function or operator. A test must hold it to LibreOffice's answers."""

    def declare(body: Body) -> Body:
        BUILTINS[name] = Builtin(name, body)
        return body

    return declare


@builtin("+")
def add(first: float, second: float) -> float:
    return 0.0 if are_equal(first, -second) else first + second


@builtin("-")
def subtract(first: float, second: float) -> float:
    return add(first, -second)


@builtin("*")
def multiply(first: float, second: float) -> float:
    return first * second


@builtin("/")
def divide(first: float, second: float) -> float:
    if not second:
        raise FormulaError(DIVISION_BY_ZERO)
    return first / second


@builtin("^")
def power(base: float, exponent: float) -> float:
    result = math.pow(base, exponent)
    if base == exponent == 0 or (base and abs(result) < sys.float_info.min):
        raise ValueError
    return result


@builtin("ROUND")
def round_to_nearest(number: float, digits: int) -> float:
    step = Decimal(1).scaleb(-digits)
    # Programs first clean the number of binary noise, each to a different number of digits.
    results = {Decimal(f"{number:.{kept}g}").quantize(step, ROUND_HALF_UP) for kept in (12, 15)}
    if len(results) > 1:
        raise programs_differ("rounding that turns on a number's last digits")
    return float(results.pop())


def numbers_in(*matrices: Matrix) -> list[float]:
    """The numbers of all the arguments, unless one holds an error."""
    numbers = [number for matrix in matrices for number in matrix.numbers]
    pass_on_errors(error for matrix in matrices for error in matrix.errors)
    return numbers


def total(numbers: list[float]) -> float:
    """A sum in which amounts that cancel out leave exactly 0."""
    gains = math.fsum(number for number in numbers if number > 0)
    losses = math.fsum(number for number in numbers if number < 0)
    return 0.0 if are_equal(gains, -losses) else math.fsum(numbers)


@builtin("SUM")
def sum_of(*matrices: Matrix) -> float:
    return total(numbers_in(*matrices))


@builtin("SUMPRODUCT")
def sum_of_products(*matrices: Matrix) -> float:
    if len({(matrix.height, matrix.width) for matrix in matrices}) > 1:
        raise programs_differ("ranges of different sizes")
    with_text = [matrix for matrix in matrices if str in map(type, matrix.cells)]
    if not all(matrix.is_range for matrix in with_text):
        raise programs_differ("text in an array that is multiplied")
    if with_text and any(matrix.errors for matrix in matrices):
        raise programs_differ("an error that is multiplied by text")
    numbers_in(*matrices)
    factors = [
        [cell if type(cell) is float else 0.0 for cell in matrix.cells] for matrix in matrices
    ]
    return total([math.prod(terms) for terms in zip(*factors, strict=True)])


@builtin("MAX")
def largest(*matrices: Matrix) -> float:
    return max(numbers_in(*matrices), default=0.0)


@builtin("MIN")
def smallest(*matrices: Matrix) -> float:
    return min(numbers_in(*matrices), default=0.0)


@builtin("COUNT")
def count_numbers(*matrices: Matrix) -> float:
    return sum(len(matrix.numbers) for matrix in matrices)


@builtin("COUNTA")
def count_filled(*matrices: Matrix) -> float:
    return sum(len(matrix.filled) for matrix in matrices)


def folded(text: str) -> str:
    """The text without any difference that some program overlooks, as between ß and ss."""
    return normalize("NFC", text).casefold()


@builtin("=")
def equals(first: Stored, second: Stored) -> bool:
    first, second = _comparable(first, second)
    if isinstance(first, str) and isinstance(second, str):
        if first != second and folded(first) == folded(second):
            raise programs_differ("two spellings of one letter")
        return first == second
    return not isinstance(first, str) and not isinstance(second, str) and are_equal(first, second)


@builtin("<>")
def differs(first: Stored, second: Stored) -> bool:
    return not equals(first, second)


def _comparable(first: Stored, second: Stored) -> tuple[float | str, float | str]:
    """An empty cell is the nothing of the other's kind, and case does not count."""
    if first is None:
        first = 0.0 if second is None else type(second)()
    if second is None:
        second = type(first)()
    if isinstance(first, bool) != isinstance(second, bool) and "" not in (first, second):
        raise programs_differ("whether TRUE and FALSE are numbers")
    if isinstance(first, str) and isinstance(second, str):
        return first.lower(), second.lower()
    return first, second


def _compare(holds: Callable[[Any, Any], bool], first: Stored, second: Stored) -> bool:
    if not {type(first), type(second)} <= {float, type(None)}:
        raise UnsureError("xlrating has < and > only for numbers")
    return holds(0, 0) if equals(first, second) else holds(first or 0, second or 0)


BUILTINS.update({sign: Builtin(sign, partial(_compare, test)) for sign, test in _ORDERINGS.items()})


@builtin("IF")
def choose_by(condition: bool, if_true: object, if_false: object = False) -> object:
    return if_true if condition else if_false


@builtin("IFERROR")
def unless_error(value: object, instead: object) -> object:
    result = instead if is_error(value) else value
    if result is None:
        raise programs_differ("an empty cell in IFERROR")
    return result


@builtin("AND")
def all_true(*matrices: Matrix) -> bool:
    return all(_truths(matrices))


@builtin("OR")
def any_true(*matrices: Matrix) -> bool:
    return any(_truths(matrices))


def _truths(matrices: tuple[Matrix, ...]) -> list[bool]:
    cells = [cell for matrix in matrices for cell in matrix.filled]
    truths = [to_truth(cell) for cell in cells if not is_error(cell)]
    pass_on_errors(cells)
    if not truths:
        raise FormulaError(WRONG_KIND)
    return truths


@builtin("NOT")
def opposite(condition: bool) -> bool:
    return not condition


@builtin("TRUE")
def true() -> bool:
    return True


@builtin("FALSE")
def false() -> bool:
    return False


@builtin("ISBLANK")
def is_empty(value: object) -> bool:
    return value is None


@builtin("ISTEXT")
def is_text(value: object) -> bool:
    return type(value) is str


@builtin("ISNUMBER")
def is_number(value: object) -> bool:
    if isinstance(value, bool):
        raise programs_differ("whether TRUE and FALSE are numbers")
    return type(value) is float


@builtin("ISERROR")
def is_error(value: object) -> bool:
    return type(value) is ErrorValue


@builtin("&")
def join(first: str, second: str) -> str:
    return first + second


@builtin("LEN")
def length(text: str) -> float:
    if max(text, default="") > "\uffff":
        raise programs_differ("the length of an emoji or a rare character")
    return len(text)


@builtin("MID")
def middle(text: str, start: int, count: int) -> str:
    if start < 1 or count < 0:
        raise ValueError
    return text[start - 1 : start - 1 + count] if length(text) else ""


@builtin("LEFT")
def left(text: str, count: int = 1) -> str:
    return middle(text, 1, count)


@builtin("RIGHT")
def right(text: str, count: int = 1) -> str:
    return middle(text[::-1], 1, count)[::-1]


@builtin("UPPER")
def upper(text: str) -> str:
    if len(text.upper()) != len(text):
        raise programs_differ("the capital of a letter such as ß")
    return text.upper()


@builtin("VALUE")
def number_in(value: Stored) -> float:
    if value is None or isinstance(value, bool):
        raise programs_differ("an empty cell, TRUE or FALSE in VALUE")
    return to_number(value)


@builtin("TRIM")
def trim(text: str) -> str:
    return re.sub(" +", " ", text).strip(" ")


class _RangeIndex:
    """Where each value stands in a range, so that a formula filled down need not search it anew."""

    def __init__(self, cells: list[Stored]) -> None:
        self.cells = cells
        self.texts: dict[str, list[int]] = defaultdict(list)
        self.numbers: dict[float, list[int]] = defaultdict(list)
        for index, cell in enumerate(cells):
            if type(cell) is str:
                self.texts[folded(cell)].append(index)
            elif type(cell) is float:
                self.numbers[as_shown(cell)].append(index)
        self.has_truths = bool in set(map(type, cells))

    @cached_property
    def has_numbers_as_text(self) -> bool:
        return any(map(could_be_number, self.texts))

    def indexes_of(self, wanted: Stored) -> list[int]:
        """Where a number or a text stands, in order."""
        if isinstance(wanted, bool) or (self.has_truths and wanted in (0, 1)):
            raise programs_differ("whether TRUE and FALSE are numbers")
        if wanted is None or wanted == "":
            if 0 in self.numbers or "" in self.texts or (wanted == "" and None in self.cells):
                raise programs_differ("a search for an empty value")
            return []
        if isinstance(wanted, float):
            found = self.numbers.get(as_shown(wanted), [])
            if found and self.cells[found[0]] != wanted:
                raise programs_differ("numbers that agree to 14 digits")
            return found
        if re.search("[*?~]", wanted):
            raise UnsureError("xlrating has no wildcards in a search")
        if self.numbers and could_be_number(wanted):
            raise programs_differ("a search for text that looks like a number")
        found = self.texts.get(folded(wanted), [])
        return found if found and equals(self.cells[found[0]], wanted) else []


@lru_cache(maxsize=64)
def _index_of(matrix: Matrix, step: int = 1) -> _RangeIndex:
    """With the range's width as the step, this indexes its first column."""
    return _RangeIndex(matrix.cells[::step])


def _first_match(index: _RangeIndex, wanted: Any, nearest: bool) -> int:
    pass_on_errors([wanted])
    if nearest:
        raise UnsureError("xlrating finds only an exact match, and not the nearest match")
    if not (found := index.indexes_of(wanted)):
        raise FormulaError(NOT_AVAILABLE)
    return found[0]


@builtin("MATCH")
def match(wanted: object, line: Matrix, nearest: bool = True) -> float:
    if min(line.height, line.width) > 1:
        raise ValueError
    return _first_match(_index_of(line), wanted, nearest) + 1


@builtin("VLOOKUP")
def look_up(wanted: object, table: Matrix, column: int, nearest: bool = True) -> Stored:
    if not 1 <= column <= table.width:
        raise ValueError
    return table.rows[_first_match(_index_of(table, table.width), wanted, nearest)][column - 1]


@builtin("COUNTIF")
def count_if(matrix: Matrix, criterion: Stored) -> float:
    """A criterion is such as `5`, `">=1400"` or `"K-3"`."""
    index = _index_of(matrix)
    sign, wanted = _read_criterion(criterion)
    if not matrix.is_range or (isinstance(wanted, float) and index.has_numbers_as_text):
        raise programs_differ("a criterion for an array, or for text that looks like a number")
    if sign in _ORDERINGS:
        if type(wanted) is not float or index.has_truths:
            raise UnsureError("xlrating has criteria with < and > only for numbers")
        holds, numbers = _ORDERINGS[sign], index.numbers
        return sum(len(numbers[number]) for number in numbers if _compare(holds, number, wanted))
    counts_empty_cells = wanted != "" if sign == "<>" else wanted == ""
    if matrix.is_cut and counts_empty_cells:
        raise UnsureError("it counts the empty cells of whole columns")
    if wanted == "":
        equal = matrix.cells.count(None) + (0 if sign else matrix.cells.count(""))
    else:
        equal = len(index.indexes_of(wanted))
    return len(matrix.cells) - equal if sign == "<>" else equal


def _read_criterion(criterion: Stored) -> tuple[str, Stored]:
    if criterion is None:
        raise programs_differ("an empty cell as a criterion")
    if not isinstance(criterion, str):
        return "", criterion
    sign, wanted = _CRITERION.findall(criterion)[0]
    if _PLAIN_NUMBER.fullmatch(wanted):
        return sign, float(wanted)
    if could_be_number(wanted) or wanted.startswith("#"):
        raise programs_differ("a criterion that looks like a date or an error")
    return sign, wanted
