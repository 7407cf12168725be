"""Editing an open workbook, and its selection."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import unohelper
from com.sun.star.document import XUndoAction
from com.sun.star.sheet.AddressConvention import XL_OOX
from com.sun.star.sheet.CellFlags import FORMULA
from com.sun.star.sheet.FillDateMode import FILL_DATE_DAY
from com.sun.star.sheet.FillDirection import TO_BOTTOM
from com.sun.star.sheet.FillMode import SIMPLE
from com.sun.star.sheet.FormulaLanguage import OOXML
from com.sun.star.sheet.FormulaMapGroup import ALL_EXCEPT_SPECIAL
from com.sun.star.table import CellAddress

from xlrating.errors import InputError
from xlrating.hosts.libreoffice.fixing import CONTENTS, formula_cells, set_array
from xlrating.hosts.libreoffice.services import service
from xlrating.xlsx.workbook import Area, DefineName, Edit, EnterArray, Mirror, SetPrintArea, Write

_ROWS_AROUND = 4


class _CalculationPause(unohelper.Base, XUndoAction):
    """Stands at both ends of a step to undo, so that Calc does not calculate after each part."""

    Title = ""

    def __init__(self, document: Any) -> None:
        self._document = document
        self._has_paused = False

    def undo(self) -> None:
        if self._has_paused or self._document.isAutomaticCalculationEnabled():
            self._document.enableAutomaticCalculation(self._has_paused)
            self._has_paused = not self._has_paused

    redo = undo


def apply_edits(document: Any, edits: Sequence[Edit], title: str) -> None:
    """Make all the edits, as one step to undo, or none of them."""
    _check_unlocked(document, edits)
    undo, pause = document.UndoManager, _CalculationPause(document)
    try:
        undo.enterUndoContext(title)
        undo.addUndoAction(pause)
        try:
            with _holding(document):
                _define_names(document, [edit for edit in edits if isinstance(edit, DefineName)])
                for edit in edits:
                    _apply(document, edit)
        finally:
            undo.addUndoAction(pause)
            undo.leaveUndoContext()
    except Exception:
        if undo.isUndoPossible():
            undo.undo()
            undo.clearRedo()
        raise


def select(document: Any, area: Area) -> None:
    """Put the cursor on the first of these cells, and bring it into view."""
    _go_to(document, _cells(document, area).getCellByPosition(0, 0))
    # Calc scrolls as little as it can, which would leave a new round below the window's edge.
    view = document.CurrentController
    pane = view[view.Count - 1]
    if area.row + _ROWS_AROUND > pane.VisibleRange.EndRow:
        pane.FirstVisibleRow = max(pane.FirstVisibleRow, area.row - _ROWS_AROUND)


def recalculate_selection(document: Any) -> str:
    """Calculate the first selected cell again, and return its formula."""
    selection = document.CurrentSelection
    if not hasattr(selection, "getCellByPosition"):
        return ""
    # Of an array formula's cells, only the first is ever calculated.
    cell = formula_cells(selection.getCellByPosition(0, 0)).getCellByPosition(0, 0)
    _go_to(document, cell)
    dispatch(document, ".uno:Calculate")
    cell.getError()  # Calc puts the work off until a value is wanted.
    return str(cell.Formula)


def dispatch(document: Any, command: str) -> None:
    """Run one of LibreOffice's own commands."""
    frame = document.CurrentController.Frame
    service("frame.DispatchHelper").executeDispatch(frame, command, "", 0, ())


def _go_to(document: Any, cell: Any) -> None:
    document.CurrentController.select(cell)
    # Enter never leaves a selection, so each result would be typed over the last.
    document.CurrentController.select(document.createInstance("com.sun.star.sheet.SheetCellRanges"))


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


def _cells(document: Any, area: Area) -> Any:
    top, left = area.row - 1, area.column - 1
    sheet = document.Sheets.getByName(area.sheet)
    return sheet.getCellRangeByPosition(left, top, left + area.width - 1, top + area.height - 1)


def _check_unlocked(document: Any, edits: Sequence[Edit]) -> None:
    if document.isReadonly():
        raise InputError("The workbook is read-only. Choose Edit > Edit Mode, and try again.")
    for sheet in dict.fromkeys(edit.area.sheet for edit in edits):
        if document.Sheets[sheet].isProtected():
            raise InputError(
                f"The sheet {sheet} is protected, so nothing was changed. Go to it, choose "
                "Tools > Protect Sheet to unlock it, and try again."
            )


def _parser(document: Any) -> Any:
    """Reads formulas as a file spells them."""
    parser = document.createInstance("com.sun.star.sheet.FormulaParser")
    parser.FormulaConvention = XL_OOX
    parser.OpCodeMap = service("sheet.FormulaOpCodeMapper").getAvailableMappings(
        OOXML, ALL_EXCEPT_SPECIAL
    )
    return parser


def _fill(document: Any, old: Any, cells: Any, formula: str) -> None:
    parser, first = _parser(document), cells.getCellByPosition(0, 0)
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
    parser, at = _parser(document), cells.getCellByPosition(0, 0).CellAddress
    tokens = parser.parseFormula(formula.removeprefix("="), at)
    # Entering an array is slow, and so is undoing it, and most stay as they are.
    is_in_place = old.AbsoluteName == cells.AbsoluteName
    if is_in_place and parser.printFormula(tokens, at) == parser.printFormula(old.ArrayTokens, at):
        return
    old.clearContents(CONTENTS)
    # Redo forgets an array that was entered as tokens.
    first = cells.getCellByPosition(0, 0)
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


def _define_names(document: Any, definitions: Sequence[DefineName]) -> None:
    """All together, since Calc reads every formula again whenever a name changes."""
    names = document.NamedRanges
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
