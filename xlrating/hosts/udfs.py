"""Every worksheet function as an xlwings UDF, and the conversion of its arguments and result.

The Excel add-in calls this module, and xlwings' own "Import Functions" works on it. xlwings'
conversion is not used, because it turns error values into blanks and is slow on a table.
"""

from collections.abc import Callable
from inspect import Signature
from itertools import chain
from typing import Any

import xlwings as xw
from xlwings.conversion import Accessor, ConversionContext, Pipeline

from xlrating.errors import InputError
from xlrating.functions import FUNCTIONS
from xlrating.functions.declaration import WorksheetFunction
from xlrating.hosts.excel.server import CATEGORY, vba_name
from xlrating.tables.cells.values import Table, Value
from xlrating.workbook.status import shortened

# COM hands over an error value as a whole number: this base plus Excel's number for the error.
_ERROR_BASE = 0x800A0000 - 2**32
_ERROR_CODES = range(_ERROR_BASE + 2000, _ERROR_BASE + 2100)
_ERRORS = {
    2000: "#NULL!", 2007: "#DIV/0!", 2015: "#VALUE!", 2023: "#REF!", 2029: "#NAME?",
    2036: "#NUM!", 2042: "#N/A", 2045: "#SPILL!", 2050: "#CALC!",
}  # fmt: skip
_PLAIN = frozenset({float, str, type(None)})


def _udf(function: WorksheetFunction[Any]) -> Callable[..., object]:
    def udf(*cells: object) -> object:
        try:
            return to_excel(function(*cells))
        except InputError:
            return error_value()

    parameters = function.__signature__.parameters.values()
    signature = Signature([each.replace(name=vba_name(each.name)) for each in parameters])
    udf.__signature__ = signature  # type: ignore[attr-defined]
    udf.__name__, udf.__doc__ = function.name, function.summary
    for name, argument in function.arguments.items():
        xw.arg(vba_name(name), Cells, doc=argument.help)(udf)
    xw.ret("raw")(udf)
    # Last, because each of the other decorators puts the category back to its default.
    xw.func(category=CATEGORY)(udf)
    return udf


class Cells(Accessor):
    """An xlwings converter for one argument."""

    @classmethod
    def reader(cls, options: dict[str, Any]) -> Pipeline:
        return Pipeline([_read])


def _read(argument: ConversionContext) -> None:
    """Our add-in sends values. The wrappers that xlwings writes send a Range."""
    if argument.range is None:
        argument.value = from_excel(argument.value)
    elif argument.range.api.Areas.Count > 1:
        # Of a reference such as (A1:A3,C1:C3), Excel gives only the first part's values.
        argument.value = "#REF!"
    else:
        argument.value = from_excel(argument.range.raw_value)


def from_excel(cells: object) -> object:
    """The same cells, with each error value as its text."""
    if isinstance(cells, tuple):
        # Excel's numbers are floats, so nearly every row is let through at the speed of C.
        return cells if _PLAIN.issuperset(map(type, cells)) else tuple(map(from_excel, cells))
    if isinstance(cells, int) and cells in _ERROR_CODES:
        return _ERRORS.get(cells - _ERROR_BASE, "#UNKNOWN!")
    return cells


def to_excel(answer: Value | Table) -> Table:
    """An answer as rows that Excel can take. xlwings passes on a single cell as a value."""
    if not isinstance(answer, list):
        return [[answer]]
    distinct = set(chain.from_iterable(answer))
    replacements = {old: new for old in distinct if (new := _for_vba(old)) is not old}
    if not replacements:
        return answer
    return [list(map(replacements.get, row, row)) for row in answer]


def _for_vba(cell: Value) -> Value:
    if isinstance(cell, str):
        # With one longer text in a table, Excel shows #VALUE! in place of the whole table.
        return shortened(cell)
    # pywin32 would send a larger int as a type that 32-bit VBA does not have.
    return cell if abs(cell) < 2**31 else float(cell)


def error_value() -> list[list[object]]:
    """A refusal, as the only error value that pywin32 can send. The add-in makes it #VALUE!."""
    import pythoncom  # Windows only, and this module also loads elsewhere.

    return [[pythoncom.ArgNotFound]]


globals().update({name: _udf(function) for name, function in FUNCTIONS.items()})
