"""Calculating a workbook with no spreadsheet program, and storing the values in it."""

from collections.abc import Sequence
from dataclasses import dataclass

from xlrating.errors import FileError, Problem, TableError
from xlrating.limits import MAX_CELLS, MAX_ROWS
from xlrating.locations import Location
from xlrating.xlsx import package
from xlrating.xlsx.calculation.cells import SheetValues
from xlrating.xlsx.calculation.evaluation import Evaluator
from xlrating.xlsx.calculation.order import calculate_in_order
from xlrating.xlsx.calculation.values import UnsureError
from xlrating.xlsx.names import definitions
from xlrating.xlsx.references import MAX_COLUMNS, columns_in, rows_in
from xlrating.xlsx.sheet_xml import SheetXml
from xlrating.xlsx.sheets import stored_values
from xlrating.xlsx.stored import Formula
from xlrating.xlsx.workbook import Area


@dataclass(frozen=True)
class Calculation:
    content: bytes
    """The workbook with new stored values, and nothing else changed."""
    formulas: int
    """How many were calculated."""
    refusals: list[Problem]
    """Each cell in which one of our functions refused its input."""
    left_alone: list[Problem]
    """Each formula whose answer is not certain, and which so keeps the value that it had."""


def recalculate(content: bytes) -> bytes:
    """The workbook with a new stored value for every formula, or an error that says why not."""
    calculation = calculate(content)
    if calculation.left_alone:
        raise TableError(calculation.left_alone)
    return calculation.content


def calculate(content: bytes) -> Calculation:
    """Store a new value for each formula whose answer is certain, and name the others."""
    first = _Pass(content, may_resize=True)
    calculation = first.run()
    # A formula may have read the cells that a dynamic array only later grew into.
    return _Pass(calculation.content, may_resize=False).run() if first.resized else calculation


class _Pass:
    """One calculation of every formula, each after those that it reads."""

    def __init__(self, content: bytes, *, may_resize: bool) -> None:
        self._parts = parts = package.read_parts(content)
        self._part_of = package.worksheet_parts(parts)
        values = stored_values(parts, as_shown=False)
        self._sheets = {
            name: SheetXml(name, package.part_text(parts, part))
            for name, part in self._part_of.items()
        }
        self._formulas = [found for sheet in self._sheets.values() for found in sheet.formulas()]
        _check(parts, self._formulas)
        self._cells = SheetValues(values, self._formulas)
        self._evaluator = Evaluator(self._cells, definitions(parts))
        self._refusals: dict[Formula, list[str]] = {}
        """Each formula that has been calculated has an entry."""
        self._may_resize = may_resize
        self.resized = False

    def run(self) -> Calculation:
        reasons = calculate_in_order(self._formulas, self._cells, self._calculate)
        for name in {formula.area.sheet for formula in self._refusals}:
            self._parts[self._part_of[name]] = self._sheets.pop(name).xml().encode()
        refusals, left_alone = [], []
        for formula in self._formulas:
            for refusal in self._refusals.get(formula, []):
                refusals.append(Problem(refusal, Location(label=formula.place)))
            if formula in reasons:
                text = f"not calculated, because {reasons[formula]}."
                left_alone.append(Problem(text, Location(label=formula.place)))
        content = package.write_parts(self._parts)
        return Calculation(content, len(self._refusals), refusals, left_alone)

    def _calculate(self, formula: Formula) -> None:
        result = self._evaluator.evaluate(formula)
        area = formula.area
        if formula.spills and (result.height, result.width) != (area.height, area.width):
            area = area._replace(height=result.height, width=result.width)
            self._resize(formula, area)
        rows = result.shown_in(area)
        self._cells.fill(area, rows)
        self._sheets[area.sheet].store(area, rows)
        self._refusals[formula] = self._evaluator.refusals

    def _resize(self, formula: Formula, area: Area) -> None:
        is_on_sheet = rows_in(area)[-1] <= MAX_ROWS and columns_in(area)[-1] <= MAX_COLUMNS
        if not (self._may_resize and is_on_sheet and self._cells.is_free(area, formula)):
            raise UnsureError("its result has changed size, and has no room")
        old = formula.area
        nothing = [[None] * old.width] * old.height
        self._cells.fill(old, nothing)
        self._sheets[area.sheet].store(old, nothing)
        self._sheets[area.sheet].resize_array(area)
        self.resized = True


def _check(parts: package.Parts, formulas: Sequence[Formula]) -> None:
    if sum(formula.area.height * formula.area.width for formula in formulas) > MAX_CELLS:
        raise FileError(
            f"The workbook's formulas fill more than {MAX_CELLS:,} cells. "
            "Make its array formulas smaller."
        )
    if package.counts_from_1904(parts):
        raise FileError(
            "The workbook counts its dates from 1904, so the functions would read each as four "
            "years earlier. Turn off the 1904 date system in its options, and retype the dates."
        )
    if package.workbook_setting(parts, "calcPr", "fullPrecision") in ("0", "false"):
        raise FileError(
            "The workbook calculates with numbers as they are displayed, which xlrating cannot do. "
            "Turn off that precision in its options, or calculate it in a spreadsheet program."
        )
