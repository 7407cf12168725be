"""The worksheet functions as Calc calls them."""

import struct
from collections.abc import Callable
from typing import Any

import unohelper
from org.xlrating import XFunctions

from xlrating.errors import InputError
from xlrating.functions import FUNCTIONS
from xlrating.functions.declaration import LATEST_REFUSALS, Refusal, WorksheetFunction
from xlrating.hosts.libreoffice.formulas import LOOKED_UP
from xlrating.hosts.libreoffice.watcher import Watcher
from xlrating.tables.cells.values import Value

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
        self.watcher = Watcher()


def _method(function: WorksheetFunction[Any]) -> Callable[..., object]:
    is_looked_up = function.name in LOOKED_UP
    refused = ((VALUE_ERROR,),) if function.returns_table else VALUE_ERROR
    calculate = _shared_answer if is_looked_up else _answer
    options = [at for at, argument in enumerate(function.arguments.values()) if argument.optional]

    def method(addin: Functions, workbook: Any, *cells: object) -> object:
        # Asking the workbook is slow, and only an option or a table can hold a date.
        may_hold_dates = function.returns_table or any(cells[at] for at in options)
        if may_hold_dates and workbook.getPropertyValue("NullDate").Year != 1899:
            LATEST_REFUSALS.append(Refusal(function.name, _OTHER_CALENDAR))
            return refused
        if is_looked_up and not addin.watcher.admits_table(workbook):
            return refused
        try:
            return calculate(function, cells)
        except InputError:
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
