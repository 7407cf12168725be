"""Small steps in LibreOffice's API, which both the functions and the menu take."""

from typing import Any

import uno
from com.sun.star.sheet.CellFlags import DATETIME, FORMULA, STRING, VALUE

from xlrating.hosts.libreoffice.formulas import PREFIX

CONTENTS = VALUE | DATETIME | STRING | FORMULA


def service(name: str) -> Any:
    """Create one of the services whose names begin with `com.sun.star`."""
    context = uno.getComponentContext()
    return context.ServiceManager.createInstanceWithContext(f"com.sun.star.{name}", context)


def is_spreadsheet(document: Any) -> bool:
    """Whether this is a workbook, and not a letter or the Start Center."""
    return hasattr(document, "Sheets")


def formula_cells(cell: Any) -> Any:
    """The cell, or all the cells of the array formula that it is a part of."""
    cursor = cell.Spreadsheet.createCursorByRange(cell)
    cursor.collapseToCurrentArray()
    return cursor


def set_array(cells: Any, formula: str) -> None:
    """Enter an array formula, with our functions' short names, since Redo knows no others."""
    cells.setArrayFormula(formula.replace(PREFIX, ""))
