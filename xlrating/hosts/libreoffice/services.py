"""Small steps in LibreOffice's API, which both the functions and the menu take."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import uno
from com.sun.star.awt.MessageBoxButtons import BUTTONS_OK
from com.sun.star.awt.MessageBoxType import ERRORBOX
from com.sun.star.sheet.CellFlags import DATETIME, FORMULA, STRING, VALUE

from xlrating.hosts.libreoffice.formulas import PREFIX

_reported: set[str] = set()

CONTENTS = VALUE | DATETIME | STRING | FORMULA


def service(name: str) -> Any:
    """Create one of the services whose names begin with `com.sun.star`."""
    context = uno.getComponentContext()
    return context.ServiceManager.createInstanceWithContext(f"com.sun.star.{name}", context)


def is_spreadsheet(document: Any) -> bool:
    """Whether this is a workbook, and not a letter or the Start Center."""
    return hasattr(document, "Sheets")


def front_frame() -> Any:
    """The window that the director is working in. Just after one has closed, none is current."""
    desktop = service("frame.Desktop")
    if not desktop.Frames.Count:  # Check installation has closed its workbook, the only one.
        desktop.loadComponentFromURL("private:factory/scalc", "_default", 0, ())
    return desktop.CurrentFrame or desktop.Frames[0]


def message_box(kind: Any, title: str, text: str, buttons: int = BUTTONS_OK) -> int:
    """Show a message, and return the button that closed it."""
    parent = front_frame().ContainerWindow
    box = service("awt.Toolkit").createMessageBox(parent, kind, buttons, title, text)
    answer: int = box.execute()
    box.dispose()
    return answer


@contextmanager
def faults_reported(*, once: bool = False) -> Iterator[None]:
    """LibreOffice drops an exception without a word. `once` is for one that may keep coming."""
    try:
        yield
    except Exception as error:
        from xlrating.commands.private_files import log_fault  # The functions do without it.

        message = log_fault(error)
        if not (once and message in _reported):
            _reported.add(message)
            message_box(ERRORBOX, "xlrating", message)


def formula_cells(cell: Any) -> Any:
    """The cell, or all the cells of the array formula that it is a part of."""
    cursor = cell.Spreadsheet.createCursorByRange(cell)
    cursor.collapseToCurrentArray()
    return cursor


def set_array(cells: Any, formula: str) -> None:
    """Enter an array formula, with our functions' short names, since Redo knows no others."""
    cells.setArrayFormula(formula.replace(PREFIX, ""))
