"""Making edits in a workbook file and calculating it, while all else in it stays as it is."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from xlrating.errors import FileError, Problem, TableError
from xlrating.limits import MAX_CELLS
from xlrating.locations import Location
from xlrating.xlsx import package
from xlrating.xlsx.calculation.evaluation import Evaluator, SheetValues
from xlrating.xlsx.calculation.values import Matrix, UnsureError, as_stored
from xlrating.xlsx.mirrors import MIRROR_FORMULA, find_mirror, mirrored, with_mirrored
from xlrating.xlsx.part_editing import (
    FILTER_NAME,
    PRINT_AREA_NAME,
    break_pages,
    define_names,
    detach,
    refuse_typing,
    set_filter,
)
from xlrating.xlsx.references import Position, spell_area
from xlrating.xlsx.sheet_xml import Formula, SheetXml, Stored
from xlrating.xlsx.sheets import unpacked
from xlrating.xlsx.spellings import prefix_in, respelled
from xlrating.xlsx.workbook import (
    Area,
    DefineName,
    Edit,
    EnterArray,
    Mirror,
    RefuseTyping,
    SetFilter,
    SetPrintArea,
    Store,
    Write,
)


@dataclass(frozen=True)
class Calculation:
    content: bytes
    """The workbook with its new stored values."""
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


def calculate(content: bytes, edits: Iterable[Edit] = ()) -> Calculation:
    """Make the edits, store a new value for each formula that is certain, and name the others."""
    editor = Editor(content)
    editor.apply(edits)
    return editor.calculate()


def edited(content: bytes, edits: Iterable[Edit]) -> bytes:
    """The workbook with the edits made. Its formulas are not calculated again."""
    editor = Editor(content)
    editor.apply(edits)
    return editor.content()


class Editor:
    """A workbook file that is being changed."""

    def __init__(self, content: bytes) -> None:
        self._file = unpacked(content)
        self._parts = dict(self._file.parts)
        self._sheets: dict[str, SheetXml] = {}
        self._changed: set[str] = set()
        self._old_arrays: set[tuple[str, int, int]] = set()
        self._new_names: dict[tuple[str, str], str] = {}
        self._known: dict[Area, Store] = {}
        self._sources: dict[Area, Area] = {}
        """For each mirror that was found, the cells that it shows."""
        self._mirrored: dict[str, list[list[Stored]]] = {}

    def apply(self, edits: Iterable[Edit]) -> None:
        """Make the edits, in order."""
        for edit in edits:
            self._apply(edit)
        if self._changed:
            _forget_calculation_order(self._parts)
        if self._new_names:
            define_names(self._parts, self._new_names)

    def sheet(self, name: str) -> SheetXml:
        """A sheet, which will be saved with whatever changes are made to it."""
        self._changed.add(name)
        return self._sheet(name)

    def calculate(self) -> Calculation:
        """Store a new value for each formula whose answer is certain, and finish the file."""
        values, formulas = {}, []
        for name in self._file:
            values[name], found = self._contents(name)
            formulas += found
        _check(self._parts, formulas)
        cells = SheetValues(values, formulas)
        evaluator = Evaluator(cells, package.definitions(self._parts))
        refusals: dict[Formula, list[str]] = {}

        def store_result(formula: Formula) -> None:
            evaluator.refusals = []
            cells.fill(formula.area, self._store_result(formula, cells, evaluator))
            refusals[formula] = evaluator.refusals

        reasons = cells.calculate_in_order(store_result)
        refused, left_alone = [], []
        for formula in formulas:
            refused += [Problem(text, formula.location) for text in refusals.get(formula, [])]
            if reason := reasons.get(formula):
                left_alone.append(Problem(f"not calculated, because {reason}.", formula.location))
        mirrors = [formula.area for formula in refusals if formula.area in self._sources]
        count = len(refusals) + sum(area.height * area.width - 1 for area in mirrors)
        return Calculation(self.content(), count, refused, left_alone)

    def erased_formulas(self) -> dict[Location, str]:
        """Those that the edits have replaced, but for the mirrors and arrays that they renew."""
        return {
            Location(name, *at): f"={text}"
            for name, sheet in self._sheets.items()
            for at, text in sheet.replaced_formulas.items()
            if (name, *at) not in self._old_arrays and not MIRROR_FORMULA.fullmatch(text)
        }

    def content(self) -> bytes:
        """The finished file."""
        for name in self._changed | self._mirrored.keys():
            xml = self._sheet(name).xml()
            if name in self._mirrored:
                xml = with_mirrored(xml, self._mirrored[name])
            self._parts[self._file.part_of[name]] = xml.encode()
        return package.write_parts(self._parts)

    def _apply(self, edit: Edit) -> None:
        sheet = edit.area.sheet
        match edit:
            case Write(area, rows):
                for row, values in enumerate(rows, area.row):
                    for column, value in enumerate(values, area.column):
                        self.sheet(sheet).write(row, column, None if value == "" else value)
            case EnterArray(old, area, formula):
                self._old_arrays.add(old[:3])
                self.sheet(old.sheet).clear(old)
                self.sheet(sheet).enter(area, respelled(formula, self._prefix), is_array=True)
            case Mirror(old, area):
                self.sheet(old.sheet).clear(old)
                self.sheet(sheet).mirror(edit)
            case Store(area):
                self._known[area] = edit
            case DefineName(name, area):
                self._new_names["", name] = spell_area(area)
            case SetPrintArea(area, page_starts):
                break_pages(self.sheet(sheet), page_starts)
                self._new_names[sheet, PRINT_AREA_NAME] = spell_area(area)
            case SetFilter(area):
                filtered = set_filter(self.sheet(sheet), area)
                self._new_names[sheet, FILTER_NAME] = spell_area(filtered)
            case RefuseTyping(area, message):
                refuse_typing(self.sheet(sheet), area, message)

    def _store_result(
        self, formula: Formula, cells: SheetValues, evaluator: Evaluator
    ) -> Sequence[Sequence[Stored]]:
        area = formula.area
        if source := self._sources.get(area):
            source = source._replace(sheet=cells.sheet_called(source.sheet))
            self._mirrored[area.sheet] = mirrored(cells.matrix(source).rows)
            return self._mirrored[area.sheet]
        if area in self._known:
            known = [list(map(as_stored, row)) for row in self._known[area].values()]
            results = Matrix(known).shown_in(area)
            # Half of a block is empty texts, which a spreadsheet works out again with the array.
            stored = [[None if value == "" else value for value in row] for row in results]
            stored[0][0] = results[0][0]
        else:
            result = evaluator.evaluate(formula)
            if formula.spills and (result.height, result.width) != (area.height, area.width):
                raise UnsureError("its result has changed size")
            stored = results = result.shown_in(area)
        self.sheet(area.sheet).store(area, stored)
        return results

    def _contents(self, name: str) -> tuple[list[list[Stored]], list[Formula]]:
        """A sheet's values and formulas. All of a mirror counts as one formula."""
        sheet, mirrors = self._sheet(name), []
        xml = sheet.xml() if name in self._changed else self._file.xml(name)
        if found := find_mirror(name, xml):
            area, source, others = found
            self._sources[area] = source
            sheet, mirrors = SheetXml(name, others), [Formula(area, "", (area.row, area.column))]
        return self._file.as_stored(sheet), [*sheet.formulas(), *mirrors]

    def _sheet(self, name: str) -> SheetXml:
        if name not in self._sheets:
            if name not in self._file:
                raise FileError(f"The workbook has no sheet called {name}.")
            self._sheets[name] = SheetXml(name, self._file.xml(name))
        return self._sheets[name]

    @cached_property
    def _prefix(self) -> str:
        return prefix_in(self._parts)


def _forget_calculation_order(parts: dict[str, bytes]) -> None:
    """Excel takes a file for damaged if this list names a cell that has lost its formula."""
    workbook = package.workbook_part(parts)
    for link in package.relationships(parts, workbook):
        if link.kind == "calcChain":
            detach(parts, workbook, link)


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


class Draft:
    """One sheet's cells. Rows and columns count from 1."""

    def __init__(self) -> None:
        self.rows: list[list[Any]] = []
        self.styles: dict[Position, int] = {}
        self.formulas: list[tuple[Area, str, bool]] = []

    def put(self, row: int, column: int, value: Stored, style: int) -> None:
        self.rows += [[] for _ in range(row - len(self.rows))]
        cells = self.rows[row - 1]
        cells += [None] * (column - len(cells))
        cells[column - 1] = value
        self.styles[row, column] = style

    def enter(self, area: Area, text: str, *, is_array: bool) -> None:
        self.formulas.append((area, text, is_array))


def finished(frame: bytes, drafts: Mapping[str, Draft], edits: Iterable[Edit]) -> bytes:
    """A workbook that has no cells yet, with the drafts' cells, the edits and stored values."""
    editor = Editor(frame)
    for name, draft in drafts.items():
        for (row, column), style in draft.styles.items():
            editor.sheet(name).write(row, column, draft.rows[row - 1][column - 1], style)
        for area, text, is_array in draft.formulas:
            editor.sheet(name).enter(area, text, is_array=is_array)
    editor.apply(edits)
    calculation = editor.calculate()
    assert not calculation.left_alone, f"A template cannot be calculated: {calculation.left_alone}"
    return calculation.content
