"""A workbook that is open in Calc: reading it, editing it and saving a copy."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from itertools import product
from pathlib import Path
from typing import Any

import uno
import unohelper
from com.sun.star.beans import PropertyValue
from com.sun.star.document import XUndoAction
from com.sun.star.sheet.AddressConvention import XL_OOX
from com.sun.star.sheet.CellFlags import DATETIME, FORMULA
from com.sun.star.sheet.FillDateMode import FILL_DATE_DAY
from com.sun.star.sheet.FillDirection import TO_BOTTOM
from com.sun.star.sheet.FillMode import SIMPLE
from com.sun.star.sheet.FormulaLanguage import OOXML
from com.sun.star.sheet.FormulaMapGroup import ALL_EXCEPT_SPECIAL
from com.sun.star.sheet.ValidationAlertStyle import STOP
from com.sun.star.sheet.ValidationType import CUSTOM
from com.sun.star.table import CellAddress

from xlrating.errors import InputError
from xlrating.hosts.libreoffice.services import CONTENTS, formula_cells, service, set_array
from xlrating.limits import MAX_CELLS
from xlrating.tables.cells.values import Rows
from xlrating.xlsx.package import too_many_cells
from xlrating.xlsx.workbook import (
    Area,
    DefineName,
    Edit,
    EnterArray,
    Mirror,
    RefuseTyping,
    SetFilter,
    SetPrintArea,
    Workbook,
    Write,
)

_CELL_EDITS = Write, EnterArray, Mirror
_ROWS_AROUND = 4
"""How many rows to keep in view beside a selected cell."""


class CalcDocument:
    """A `Document` in Calc. Its edits appear under Edit > Undo with the title that it is given."""

    def __init__(self, document: Any, title: str) -> None:
        self._document = document
        self._title = title

    @property
    def path(self) -> Path | None:
        url = self._document.URL
        return Path(uno.fileUrlToSystemPath(url)) if url.startswith("file:") else None

    def read(self) -> Workbook:
        return Workbook(_Sheets(self._document), self.names())

    def names(self) -> dict[str, Area]:
        ranges = {name.Name.lower(): name.ReferredCells for name in self._document.NamedRanges}
        return {name: _area(cells) for name, cells in ranges.items() if cells}

    def apply(self, edits: Sequence[Edit]) -> Sequence[str]:
        _check_unlocked(self._document, edits)
        with _one_step_to_undo(self._document, self._title):
            self.edit(edits)
        return []

    def edit(self, edits: Sequence[Edit]) -> None:
        """Make the edits with no check, and no step to undo of their own."""
        with _holding(self._document):
            _define_names(self._document, edits)
            for edit in edits:
                _apply(self._document, edit)

    def type(self, cell: Area, text: str) -> None:
        target = _first_cell(_cells(self._document, cell))
        if text.startswith("="):
            target.setTokens(_parser(self._document).parseFormula(text[1:], target.CellAddress))
        else:
            target.FormulaLocal = text

    def selection(self) -> Area | None:
        selected = self._document.CurrentSelection
        return _area(selected) if hasattr(selected, "RangeAddress") else None

    def select(self, area: Area) -> None:
        self._go_to(_first_cell(_cells(self._document, area)))
        # Calc scrolls as little as it can, which would leave a new round below the window's edge.
        view = self._document.CurrentController
        pane = view[view.Count - 1]
        if area.row + _ROWS_AROUND > pane.VisibleRange.EndRow:
            pane.FirstVisibleRow = max(pane.FirstVisibleRow, area.row - _ROWS_AROUND)

    def recalculate_selection(self) -> str:
        if (selected := self.selection()) is None:
            return ""
        # Of an array formula's cells, only the first is ever calculated.
        cell = _first_cell(formula_cells(_first_cell(_cells(self._document, selected))))
        self._go_to(cell)
        self.dispatch(".uno:Calculate")
        cell.getError()  # Calc puts the work off until a value is wanted.
        return str(cell.Formula)

    def save_copy(self, path: Path) -> None:
        kind = "calc8" if path.suffix == ".ods" else "Calc MS Excel 2007 XML"
        self._document.storeToURL(path.as_uri(), (PropertyValue(Name="FilterName", Value=kind),))

    def close(self) -> None:
        self._document.close(True)

    def refresh(self) -> None:
        """Drop what Calc keeps from the file although it can go stale."""
        with _holding(self._document.NamedRanges):
            for names in (sheet.NamedRanges for sheet in self._document.Sheets):
                for name in names.ElementNames:
                    # It would be saved beside a new print area, and win.
                    if name.startswith("_xlnm.Print_Area"):
                        names.removeByName(name)
        # On opening, Calc calculates an array but not the cells that show it.
        self._document.calculateAll()

    def filter_from_column_a(self, sheet: Any) -> list[Edit]:
        """The edit that an input sheet needs once a new first column has moved its filter."""
        at = _filtered_cells(self._document, sheet.RangeAddress.Sheet)
        if at and at.StartColumn and any(a.sheet == sheet.Name for a in self.names().values()):
            return [SetFilter(Area(sheet.Name, at.StartRow + 1, 1, 1, at.EndColumn + 1))]
        return []

    def dispatch(self, command: str) -> None:
        """Run one of LibreOffice's own commands."""
        frame = self._document.CurrentController.Frame
        service("frame.DispatchHelper").executeDispatch(frame, command, "", 0, ())

    def _go_to(self, cell: Any) -> None:
        view = self._document.CurrentController
        view.select(cell)
        # Enter never leaves a selection, so each result would be typed over the last.
        view.select(self._document.createInstance("com.sun.star.sheet.SheetCellRanges"))


class _Sheets(Mapping[str, Rows]):
    """Each sheet's values, read when first asked for, since a command needs only a few."""

    def __init__(self, document: Any) -> None:
        self._used = {sheet.Name: _used_cells(sheet) for sheet in document.Sheets}
        if sum(cells.Rows.Count * cells.Columns.Count for cells in self._used.values()) > MAX_CELLS:
            raise too_many_cells()
        start = document.NullDate
        self._day_zero = datetime(start.Year, start.Month, start.Day)
        self._read: dict[str, Rows] = {}

    def __getitem__(self, name: str) -> Rows:
        if name not in self._read:
            self._read[name] = _values(self._used[name], self._day_zero)
        return self._read[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._used)

    def __len__(self) -> int:
        return len(self._used)


def _values(cells: Any, day_zero: datetime) -> Rows:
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


def _used_cells(sheet: Any) -> Any:
    """The cells from A1 to the last one in use."""
    cursor = sheet.createCursorByRange(sheet.getCellByPosition(0, 0))
    cursor.gotoEndOfUsedArea(True)
    return cursor


def _area(cells: Any) -> Area:
    at = cells.RangeAddress
    size = cells.Rows.Count, cells.Columns.Count
    return Area(cells.Spreadsheet.Name, at.StartRow + 1, at.StartColumn + 1, *size)


def _cells(document: Any, area: Area) -> Any:
    top, left = area.row - 1, area.column - 1
    sheet = document.Sheets.getByName(area.sheet)
    return sheet.getCellRangeByPosition(left, top, left + area.width - 1, top + area.height - 1)


def _first_cell(cells: Any) -> Any:
    return cells.getCellByPosition(0, 0)


class _CalculationPause(unohelper.Base, XUndoAction):
    """Stands at both ends of a step to undo, so that Calc does not calculate after each part."""

    Title = ""

    def __init__(self, document: Any) -> None:
        self._document = document
        self._has_paused = False

    def switch(self) -> None:
        if self._has_paused or self._document.isAutomaticCalculationEnabled():
            self._document.enableAutomaticCalculation(self._has_paused)
            self._has_paused = not self._has_paused

    def undo(self) -> None:
        self.switch()
        if not self._has_paused:
            self._document.calculateAll()  # Redo can leave values from halfway through.

    redo = undo


@contextmanager
def _one_step_to_undo(document: Any, title: str) -> Iterator[None]:
    """Group the changes for Edit > Undo, and take them all back if one fails."""
    undo, pause = document.UndoManager, _CalculationPause(document)
    undo.enterUndoContext(title)
    try:
        try:
            undo.addUndoAction(pause)
            pause.switch()
            yield
        finally:
            pause.switch()
            undo.addUndoAction(pause)
            undo.leaveUndoContext()
    except Exception:
        if undo.isUndoPossible():
            undo.undo()
            undo.clearRedo()
        raise


def _apply(document: Any, edit: Edit) -> None:
    cells = _cells(document, edit.area)
    match edit:
        case Write(rows=rows):
            # Undoing setDataArray leaves filled the cells that were empty. Undoing this does not.
            cells.setArrayFormula("=0")
            _check_entered(cells)
            cells.clearContents(CONTENTS)
            cells.setDataArray(tuple(map(tuple, rows)))
        case EnterArray(old=old, formula=formula):
            _enter_array(document, _cells(document, old), cells, formula)
        case Mirror(old=old):
            _fill(document, _cells(document, old), cells, edit.formula())
        case SetPrintArea(page_starts=page_starts):
            _set_pages(cells, page_starts)
        case SetFilter():
            _set_filter(document, cells)
        case RefuseTyping(message=message):
            _refuse_typing(cells, message)


def _check_unlocked(document: Any, edits: Sequence[Edit]) -> None:
    if document.isReadonly():
        raise InputError("The workbook is read-only. Choose Edit > Edit Mode, and try again.")
    for sheet in dict.fromkeys(e.area.sheet for e in edits if isinstance(e, _CELL_EDITS)):
        if document.Sheets[sheet].isProtected():
            raise InputError(
                f"The sheet {sheet} is protected, so nothing was changed. Go to it, choose "
                "Tools > Protect Sheet to unlock it, and try again."
            )


def _parser(document: Any) -> Any:
    """A parser for formulas as an .xlsx file spells them."""
    parser = document.createInstance("com.sun.star.sheet.FormulaParser")
    parser.FormulaConvention = XL_OOX
    parser.OpCodeMap = service("sheet.FormulaOpCodeMapper").getAvailableMappings(
        OOXML, ALL_EXCEPT_SPECIAL
    )
    return parser


def _fill(document: Any, old: Any, cells: Any, formula: str) -> None:
    parser, first = _parser(document), _first_cell(cells)
    tokens = parser.parseFormula(formula, first.CellAddress)
    spellings = {parser.printFormula(one, first.CellAddress) for one in (tokens, first.getTokens())}
    is_whole = old.queryContentCells(FORMULA).RangeAddresses == (cells.RangeAddress,)
    if is_whole and len(spellings) == 1:
        return
    old.clearContents(CONTENTS)
    # Filling copies formats too, so it goes only down, where they are the same.
    for column in range(cells.Columns.Count):
        cells.getCellByPosition(column, 0).setTokens(tokens)
    cells.fillSeries(TO_BOTTOM, SIMPLE, FILL_DATE_DAY, 0, 0)


def _enter_array(document: Any, old: Any, cells: Any, formula: str) -> None:
    parser, at = _parser(document), _first_cell(cells).CellAddress
    tokens = parser.parseFormula(formula.removeprefix("="), at)
    # Entering an array is slow, and so is undoing it, and most stay as they are.
    is_in_place = old.AbsoluteName == cells.AbsoluteName
    if is_in_place and parser.printFormula(tokens, at) == parser.printFormula(old.ArrayTokens, at):
        return
    old.clearContents(CONTENTS)
    # Redo forgets an array that was entered as tokens.
    first = _first_cell(cells)
    first.setTokens(tokens)
    set_array(cells, first.Formula)
    _check_entered(cells)


def _check_entered(cells: Any) -> None:
    """Calc refuses to overwrite part of an array, and says nothing."""
    if not cells.ArrayFormula:
        raise InputError(
            f"An array formula is in the way at {cells.AbsoluteName.replace('$', '')}, so "
            "nothing was changed. Move it to a sheet of your own, and try again."
        )


def _define_names(document: Any, edits: Sequence[Edit]) -> None:
    """Define them all at once, since Calc reads every formula again whenever a name changes."""
    names = document.NamedRanges
    definitions = [edit for edit in edits if isinstance(edit, DefineName)]
    wanted = {each.name: _cells(document, each.area).AbsoluteName for each in definitions}
    changed = [n for n in wanted if not names.hasByName(n) or names[n].Content != wanted[n]]
    if not changed:
        return
    with _holding(names):
        for name in changed:
            if names.hasByName(name):
                names[name].Content = wanted[name]
            else:
                names.addNewByName(name, wanted[name], CellAddress(), 0)


@contextmanager
def _holding(lockable: Any) -> Iterator[None]:
    """Put off the work that follows each change until all are made."""
    lockable.addActionLock()
    try:
        yield
    finally:
        lockable.removeActionLock()


def _set_pages(cells: Any, page_starts: Sequence[int]) -> None:
    sheet = cells.Spreadsheet
    if sheet.PrintAreas != (cells.RangeAddress,):
        sheet.setPrintAreas((cells.RangeAddress,))
    old_starts = {each.Position + 1 for each in sheet.RowPageBreaks if each.ManualBreak}
    for row in old_starts.symmetric_difference(page_starts):
        sheet.Rows[row - 1].IsStartOfNewPage = row not in old_starts


def _filtered_cells(document: Any, sheet_index: int) -> Any:
    """The address of a sheet's filter, or None."""
    filters = document.getPropertyValue("UnnamedDatabaseRanges")
    if filters.hasByTable(sheet_index) and filters.getByTable(sheet_index).AutoFilter:
        return filters.getByTable(sheet_index).DataArea
    return None


def _set_filter(document: Any, cells: Any) -> None:
    filters, wanted = document.getPropertyValue("UnnamedDatabaseRanges"), cells.RangeAddress
    wanted.EndRow = cells.Spreadsheet.Rows.Count - 1
    if old := _filtered_cells(document, wanted.Sheet):
        wanted.StartRow = old.StartRow
        if old == wanted:
            return
        filters.getByTable(wanted.Sheet).AutoFilter = False
    filters.setByTable(wanted)
    filters.getByTable(wanted.Sheet).AutoFilter = True


def _refuse_typing(cells: Any, message: str) -> None:
    rule = cells.Validation
    rule.Type, rule.Formula1 = CUSTOM, "0"
    rule.ShowErrorMessage, rule.ErrorAlertStyle, rule.ErrorMessage = True, STOP, message
    cells.Validation = rule
