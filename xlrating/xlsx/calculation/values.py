"""The values that formulas work with, and how one kind turns into another."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain
from math import isclose

from xlrating.xlsx.sheet_xml import ErrorValue, Stored
from xlrating.xlsx.workbook import Area

NOT_AVAILABLE = ErrorValue("#N/A")
WRONG_KIND = ErrorValue("#VALUE!")
DIVISION_BY_ZERO = ErrorValue("#DIV/0!")
BAD_REFERENCE = ErrorValue("#REF!")

_WHOLE_NUMBER = re.compile(r"-?[0-9]{1,15}")
_WORD_IN_A_NUMBER = re.compile(r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec).*|[ap]m?|e|t")


class UnsureError(Exception):
    """The answer is not certain. The message says why, in words that follow "because"."""


class FormulaError(Exception):
    """The answer is certain, and is an error value."""

    def __init__(self, value: ErrorValue) -> None:
        self.value = value


def programs_differ(about: str) -> UnsureError:
    """The reason to leave a formula alone where Excel and LibreOffice might not agree."""
    return UnsureError(f"spreadsheet programs differ over {about}")


class Matrix:
    """A rectangle of values: those of a range, or an array that a formula has made."""

    def __init__(
        self, rows: Sequence[Sequence[Stored]], *, is_range: bool = False, is_cut: bool = False
    ) -> None:
        self.rows = rows
        self.height, self.width = len(rows), len(rows[0])
        self.is_range = is_range
        self.is_cut = is_cut
        """Whether the empty end of whole columns or rows is left off."""

    def stretched(self, height: int, width: int) -> "Matrix":
        """The matrix at another size: a lone row or column repeats, and other gaps are #N/A."""
        if (height, width) == (self.height, self.width):
            return self
        gaps: list[Stored] = [NOT_AVAILABLE] * width
        rows = [
            [*row] * width if self.width == 1 else [*row, *gaps][:width]
            for row in self.rows[:height]
        ]
        return Matrix(rows * height if self.height == 1 else rows + [gaps] * (height - len(rows)))

    def shown_in(self, area: Area) -> list[list[Stored]]:
        """What a formula's area shows of this result. An empty value shows as 0."""
        rows = self.stretched(area.height, area.width).rows
        return [[0.0 if value is None else value for value in row] for row in rows]

    @cached_property
    def cells(self) -> list[Stored]:
        """The values, row by row."""
        return list(chain.from_iterable(self.rows))

    @cached_property
    def filled(self) -> list[Stored]:
        """The values, without the empty cells."""
        if not self.is_range and None in self.cells:
            raise programs_differ("an empty value in an array")
        return [cell for cell in self.cells if cell is not None]

    @cached_property
    def numbers(self) -> list[float]:
        """The numbers, for a function that passes over text."""
        kinds = set(map(type, self.filled))
        if bool in kinds:
            raise programs_differ("whether TRUE and FALSE are numbers")
        if str in kinds and not self.is_range and len(self.cells) == 1:
            raise programs_differ("text that is given as a number")
        return [cell for cell in self.filled if type(cell) is float]

    @cached_property
    def errors(self) -> set[ErrorValue]:
        return {cell for cell in self.cells if type(cell) is ErrorValue}


def as_stored(value: float | str | bool) -> Stored:
    """A Python value as a cell holds it, which is never an `int`."""
    return value if isinstance(value, str | bool) else float(value)


def pass_on_errors(values: Iterable[object]) -> None:
    """Raise the error that is among the values, if there is one."""
    errors = {value for value in values if type(value) is ErrorValue}
    if len(errors) > 1:
        raise programs_differ("which of two errors comes first")
    if errors:
        raise FormulaError(errors.pop())


def could_be_number(text: str) -> bool:
    """Whether some program, in some country, might read a number, date or truth in the text."""
    text = text.strip().lower()
    if not re.search(r"\d", text):
        return text in ("true", "false")
    return all(map(_WORD_IN_A_NUMBER.fullmatch, re.findall("[a-z]+", text)))


def to_number(value: Stored) -> float:
    """A value in arithmetic. An empty cell is 0, and a word is #VALUE!."""
    if not isinstance(value, str):
        return float(value or 0)
    if _WHOLE_NUMBER.fullmatch(value):
        return float(value)
    if could_be_number(value):
        raise programs_differ("text that looks like a number or a date")
    raise FormulaError(WRONG_KIND)


def to_whole(value: Stored) -> int:
    """A value as a count or a position."""
    number = to_number(value)
    if number % 1:
        raise programs_differ("a fraction in the place of a whole number")
    return int(number)


def to_text(value: Stored) -> str:
    """A value as `&` spells it."""
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, bool):
        raise programs_differ("TRUE and FALSE as text")
    if value and not 1e-4 <= abs(value) < 1e15:
        raise programs_differ("a very large or small number as text")
    return f"{value or 0:.15g}"


def to_truth(value: Stored) -> bool:
    """A value as a condition."""
    if isinstance(value, str):
        raise programs_differ("text as a condition")
    return bool(value)


def as_shown(number: float) -> float:
    """The number to the 15 digits that a spreadsheet goes by, so that 4.35 * 100 is 435."""
    return float(f"{number:.15g}")


def are_equal(first: float, second: float) -> bool:
    """Whether two numbers are the same but for the noise of binary arithmetic."""
    if isclose(first, second, rel_tol=1e-15) and as_shown(first) == as_shown(second):
        return True
    if isclose(first, second, rel_tol=2e-14):
        raise programs_differ("numbers that agree to 14 digits")
    return False
