"""The worksheet functions as Calc calls them, and the watcher that fixes their formulas.

The watcher starts with the first call, or the first workbook of ours. Where LibreOffice's Python is
broken, starting it ends LibreOffice, and that must not keep other workbooks from opening.
"""

import struct
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import uno
import unohelper
from com.sun.star.awt import XCallback
from com.sun.star.document import XDocumentEventListener
from com.sun.star.sheet import XActivationEventListener
from com.sun.star.sheet.CellFlags import FORMULA
from com.sun.star.sheet.FormulaResult import ERROR
from com.sun.star.util import XModifyListener
from org.xlrating import XFunctions

from xlrating.errors import InputError
from xlrating.functions import FUNCTIONS
from xlrating.functions.declaration import LATEST_REFUSALS, Refusal, WorksheetFunction
from xlrating.hosts.libreoffice.formulas import (
    TABLE_FUNCTIONS,
    blocked,
    fixed,
    spills,
    unblocked,
)
from xlrating.hosts.libreoffice.services import (
    CONTENTS,
    faults_reported,
    formula_cells,
    is_spreadsheet,
    service,
    set_array,
)
from xlrating.locations import address
from xlrating.tables.cells.values import Value
from xlrating.workbook.status import MAKE_ROOM

# Calc keeps an error as a NaN with a code in its low bits, and 519 is #VALUE!.
VALUE_ERROR: float = struct.unpack("<d", struct.pack("<Q", 0x7FF8 << 48 | 519))[0]

_OTHER_CALENDAR = (
    "This workbook does not count its dates from 1899, so they would be misread. Choose 12/30/1899 "
    "under Tools > Options > LibreOffice Calc > Calculate, and type the dates again."
)
_unused_answers: list[tuple[object, object]] = []


class Functions(unohelper.Base, XFunctions):
    """The add-in. It has a method for each worksheet function, and Calc makes it once."""

    def __init__(self) -> None:
        self.watcher = watcher()


def _method(function: WorksheetFunction[Any]) -> Callable[..., object]:
    needs_fixing = function.name in TABLE_FUNCTIONS
    refused = ((VALUE_ERROR,),) if function.returns_table else VALUE_ERROR
    calculate = _shared_answer if needs_fixing else _answer
    options = [at for at, argument in enumerate(function.arguments.values()) if argument.optional]

    def method(addin: Functions, workbook: Any, *cells: object) -> object:
        # Asking the workbook is slow, and only an option or a table can hold a date.
        may_hold_dates = function.returns_table or any(cells[at] for at in options)
        if may_hold_dates and workbook.getPropertyValue("NullDate").Year != 1899:
            LATEST_REFUSALS.append(Refusal(function.name, _OTHER_CALENDAR))
            return refused
        if needs_fixing and not addin.watcher.may_return_table(workbook):
            return refused
        try:
            return calculate(function, cells)
        except InputError:
            return refused
        except Exception as error:
            from xlrating.commands.private_files import log_fault

            LATEST_REFUSALS.append(Refusal(function.name, log_fault(error)))
            return refused

    return method


def _answer(function: WorksheetFunction[Any], cells: tuple[object, ...]) -> object:
    # A bare 0 is a lone blank cell: where the two differ, the argument comes as rows of text.
    answer = function(*[cell or None for cell in cells])
    if function.returns_table:
        return tuple(tuple(map(_cell, row)) for row in answer)
    return _cell(answer)


def _shared_answer(function: WorksheetFunction[Any], cells: tuple[object, ...]) -> object:
    """A fixed formula makes the same call three times running, and one answer does for all."""
    call = (function, cells)
    if not _unused_answers or _unused_answers[-1][0] != call:
        _unused_answers[:] = [(call, _answer(function, cells))] * 3
    return _unused_answers.pop()[1]


def _cell(value: Value) -> Value:
    return value if isinstance(value, str) else float(value)


for _name, _function in FUNCTIONS.items():
    setattr(Functions, _name, _method(_function))


class Watcher(
    unohelper.Base, XDocumentEventListener, XModifyListener, XActivationEventListener, XCallback
):
    """Fixes formulas as workbooks open and change, and looks after those that we made."""

    def __init__(self) -> None:
        self._when_idle = service("awt.AsyncCallback")
        # By RuntimeUID, since one document comes as several objects that hash differently.
        self._watched: dict[str, Any] = {}
        # The rest hold RuntimeUIDs too.
        self._changed: set[str] = set()
        self._called_for_table: set[str] = set()
        self._fixed: set[str] = set()
        self._repaired: set[str] = set()
        documents = service("frame.GlobalEventBroadcaster")
        documents.addDocumentEventListener(self)
        for document in filter(is_spreadsheet, documents):
            self._watch(document)
            self._fix_soon(document)
        _set_autocomplete_for(service("frame.Desktop").CurrentComponent)

    def may_return_table(self, document: Any) -> bool:
        """Note that a table is being calculated, and say whether Calc can safely be given it.

        Its formula is fixed later, since no cell can be changed during a calculation. Until then
        a look-up that matches parts of cells would end LibreOffice.
        """
        if not is_spreadsheet(document):
            return True
        self._called_for_table.add(document.RuntimeUID)
        self._fix_soon(document)
        return bool(document.MatchWholeCell) or document.RuntimeUID in self._fixed

    @faults_reported(once=True)
    def documentEventOccured(self, event: Any) -> None:
        document = event.Source
        if not is_spreadsheet(document):
            return
        if event.EventName in ("OnCreate", "OnLoadFinished"):
            self._watch(document)
            if document.ExternalDocLinks.Count:
                _fix_calls_from_excel(document)
            self._fix(document, document.Sheets)
        elif event.EventName == "OnLoad":  # It now has its window.
            self._fix_soon(document)
        elif event.EventName == "OnFocus":
            _set_autocomplete_for(document)
        elif event.EventName in ("OnUnfocus", "OnUnload"):
            in_front = service("frame.Desktop").CurrentComponent
            _set_autocomplete_for(None if in_front == document else in_front)

    def modified(self, event: Any) -> None:
        self._fix_soon(event.Source)

    @faults_reported(once=True)
    def notify(self, _: object) -> None:
        """Called when LibreOffice is idle, so once for a macro's thousand changes."""
        changed, self._changed = self._changed, set()
        for key in changed & self._watched.keys():
            document = self._watched[key]
            view = document.CurrentController
            is_editable = hasattr(view, "ActiveSheet")  # A print preview is not.
            self._fix(document, [view.ActiveSheet] if is_editable else [])
            if is_editable and _is_ours(document):
                self._look_after(document, view)

    @faults_reported(once=True)
    def activeSpreadsheetChanged(self, event: Any) -> None:
        """Make room when the director turns to a sheet that asks for it."""
        top_lines = event.ActiveSheet.getCellRangeByName("A1:B3").DataArray
        if any(str(cell).endswith(MAKE_ROOM) for line in top_lines for cell in line):
            from xlrating.commands.menu import make_room_quietly
            from xlrating.hosts.libreoffice.document import CalcDocument

            make_room_quietly(CalcDocument(event.Source.Model, "Make room"))

    def disposing(self, event: Any) -> None:
        self._watched = {key: each for key, each in self._watched.items() if each != event.Source}

    def _watch(self, document: Any) -> None:
        if document.RuntimeUID not in self._watched:
            self._watched[document.RuntimeUID] = document
            document.addModifyListener(self)

    def _look_after(self, document: Any, view: Any) -> None:
        """Bring a workbook up to date once, and keep a sort from leaving a column behind."""
        from xlrating.hosts.libreoffice.document import CalcDocument
        from xlrating.workbook.fitting import repairs

        workbook = CalcDocument(document, "Repair")
        edits = workbook.filter_from_column_a(view.ActiveSheet)
        if document.RuntimeUID not in self._repaired:
            self._repaired.add(document.RuntimeUID)
            view.addActivationEventListener(self)
            edits += repairs(workbook.names())
            with _unnoticed(document):
                workbook.refresh()
        if edits:
            with _unnoticed(document):
                workbook.edit(edits)

    def _fix_soon(self, document: Any) -> None:
        if not self._changed:
            self._when_idle.addCallback(self, None)
        self._changed.add(document.RuntimeUID)

    def _fix(self, document: Any, edited_sheets: Any) -> None:
        """Looking for errors calculates a sheet, so only the edited ones are searched for them."""
        for sheet in edited_sheets:
            _fix_skipped_arguments(document, sheet)
        key = document.RuntimeUID
        if key not in self._called_for_table:
            return
        self._called_for_table.remove(key)
        tables_were_withheld = not (document.MatchWholeCell or key in self._fixed)
        for sheet in document.Sheets:
            _fix_tables(document, sheet)
        self._fixed.add(key)
        if tables_were_withheld:
            document.calculateAll()


@cache
def watcher() -> Watcher:
    """The one watcher, started if need be."""
    return Watcher()


def _is_ours(document: Any) -> bool:
    names = document.NamedRanges.ElementNames if is_spreadsheet(document) else []
    return any(name.startswith("xlrating_") for name in names)


def _set_autocomplete_for(document: Any) -> None:
    """Switch autocomplete off if this workbook is ours, or else restore the director's setting.

    It would turn 1 into 1F-0F and Lee into Leeds. Calc has one switch for all workbooks.
    """
    is_ours = _is_ours(document)
    settings = service("sheet.GlobalSheetSettings")
    # A file remembers that we switched it off, since the switch itself outlives a crash.
    profile = service("util.PathSubstitution").getSubstituteVariableValue("$(user)")
    reminder = Path(uno.fileUrlToSystemPath(profile), "xlrating-paused-autocomplete")
    if is_ours and settings.DoAutoComplete:
        reminder.touch()
        settings.DoAutoComplete = False
    elif reminder.exists() and not is_ours:
        settings.DoAutoComplete = True
        reminder.unlink()


def _fix_calls_from_excel(document: Any) -> None:
    """Fix even those that show no error yet. Left as they are, they can crash Calc as it saves."""
    for sheet in document.Sheets:
        _enter_again(document, _formulas_naming([r"\]!"], sheet.queryContentCells(FORMULA)))


def _fix_skipped_arguments(document: Any, sheet: Any) -> None:
    """Fix the calls that Calc has refused to make, since they skip an argument."""
    _enter_again(document, _formulas_naming(FUNCTIONS, sheet.queryFormulaCells(ERROR)))


def _fix_tables(document: Any, sheet: Any) -> None:
    """Fix the calls for a table, and give one that was typed into a single cell its full size."""
    _enter_again(document, _formulas_naming(TABLE_FUNCTIONS, sheet.queryContentCells(FORMULA)))


def _formulas_naming(names: Iterable[str], ranges: Any) -> Iterator[tuple[Any, str]]:
    """Each cell that may need fixing, with its formula. This runs at every edit."""
    search = ranges.createSearchDescriptor()
    search.SearchRegularExpression = True
    search.SearchString = "|".join(names)
    found = ranges.findAll(search) if ranges.Count else None
    for cells in found or ():
        first = cells.getCellByPosition(0, 0)
        is_one_formula = formula_cells(first).AbsoluteName == cells.AbsoluteName
        for y, row in enumerate([[first.Formula]] if is_one_formula else cells.FormulaArray):
            for x, formula in enumerate(row):
                if _fixed(formula) != formula or spills(unblocked(formula)[0]):
                    yield cells.getCellByPosition(x, y), formula


@lru_cache(maxsize=1 << 16)
def _fixed(formula: str) -> str:
    """As `fixed`, for a formula that is in braces if it is an array."""
    if formula.startswith("{"):
        return f"{{{fixed(formula[1:-1], is_array=True)}}}"
    return fixed(formula, is_array=False)


def _enter_again(document: Any, formulas: Iterable[tuple[Any, str]]) -> None:
    for cell, old in list(formulas):
        new = _fixed(old)
        # The first of an array's cells fixes them all.
        if new != old and cell.Formula == old:
            with _unnoticed(document):
                if new.startswith("{"):
                    set_array(formula_cells(cell), new[1:-1])
                else:
                    cell.setFormula(new)
        table, obstacle = unblocked(new)
        must_wait = _is_filled(cell, obstacle) if obstacle else cell.getError()
        if spills(table) and not must_wait:
            with _unnoticed(document):
                _spill(cell, table)


def _is_filled(neighbor: Any, cell: str) -> bool:
    """An address whose row or column has been deleted holds nothing."""
    return "#" not in cell and bool(neighbor.Spreadsheet.getCellRangeByName(cell).Formula)


def _spill(cell: Any, formula: str) -> None:
    """Enter the formula over as many cells as its table needs, or say which is in the way."""
    size = []
    for measure in ("COLUMNS", "ROWS"):
        cell.setFormula(f"={measure}({formula[1:]})")
        size.append(max(1, int(cell.Value)))
    cell.setFormula("")
    block = cell.Spreadsheet.createCursorByRange(cell)
    block.collapseToSize(*size)
    if filled := block.queryContentCells(CONTENTS).RangeAddresses:
        obstacle = address(filled[0].StartRow + 1, filled[0].StartColumn + 1)
        cell.setFormula(blocked(formula, obstacle))
    else:
        set_array(block, fixed(formula, is_array=True))


@contextmanager
def _unnoticed(document: Any) -> Iterator[None]:
    """Make a change that is no step to undo and no reason to save, in a read-only file too."""
    with ExitStack() as afterward:
        afterward.callback(document.setModified, document.isModified())
        afterward.callback(
            setattr, document, "IsChangeReadOnlyEnabled", document.IsChangeReadOnlyEnabled
        )
        document.IsChangeReadOnlyEnabled = True
        undo = document.UndoManager
        if undo.isUndoPossible():
            undo.enterHiddenUndoContext()
            afterward.callback(undo.leaveUndoContext)
        else:
            # Defining a name lifts the lock, so some steps may be recorded all the same.
            afterward.callback(lambda: undo.isUndoPossible() and undo.clear())
            undo.lock()
            afterward.callback(undo.unlock)
        yield
