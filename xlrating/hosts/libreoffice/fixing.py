"""Finding the formulas of an open workbook that need fixing, and entering them again."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from typing import Any

from com.sun.star.sheet.CellFlags import DATETIME, FORMULA, STRING, VALUE
from com.sun.star.sheet.FormulaResult import ERROR

from xlrating.functions import FUNCTIONS
from xlrating.hosts.libreoffice.formulas import (
    PREFIX,
    TABLE_FUNCTIONS,
    blocked,
    fixed,
    spills,
    unblocked,
)
from xlrating.locations import address

CONTENTS = VALUE | DATETIME | STRING | FORMULA


def fix_skipped_arguments(document: Any, sheet: Any) -> None:
    """Fix the calls that Calc has refused to make."""
    _fix(document, _formulas_naming(FUNCTIONS, sheet.queryFormulaCells(ERROR)))


def fix_tables(document: Any, sheet: Any) -> None:
    """Fix the calls for a table, and give one that was typed into a single cell its full size."""
    _fix(document, _formulas_naming(TABLE_FUNCTIONS, sheet.queryContentCells(FORMULA)))


def formula_cells(cell: Any) -> Any:
    """The cell, or all the cells of the array formula that it is a part of."""
    cursor = cell.Spreadsheet.createCursorByRange(cell)
    cursor.collapseToCurrentArray()
    return cursor


def set_array(cells: Any, formula: str) -> None:
    """Enter an array formula, with our functions' short names, since Redo knows no others."""
    cells.setArrayFormula(formula.replace(PREFIX, ""))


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


def _fix(document: Any, formulas: Iterable[tuple[Any, str]]) -> None:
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
            undo.lock()
            afterward.callback(undo.unlock)
        yield
