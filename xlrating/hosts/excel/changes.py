"""`USCF_WORKBOOK` for our add-in, which sends and takes only the cells that have changed.

Every cell that passes through COM costs time, and one result changes a few in a hundred. So both
sides hold the last tables under one tag; vba/Changes.bas is the other side. A table's changes are
the word `CHANGES`, and then the row, column and value of each cell, counted from 0.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

import xlwings as xw

from xlrating.errors import InputError
from xlrating.functions import USCF_WORKBOOK
from xlrating.hosts.udfs import Cells, error_value, to_excel
from xlrating.tables.cells.values import Rows, Table, Value

CHANGES = "changes"
_SEND_ALL = [[False]]


@dataclass(frozen=True)
class _LastAnswer:
    tag: str = ""
    """New at each answer, and unlike any other server's."""
    arguments: Sequence[Any] = ()
    blocks: dict[int, Table] = field(default_factory=dict)
    """A workbook calls twice: 0 is the block of its checks, and 1 that of its output sheets."""


_held = _LastAnswer()


@xw.func
@xw.arg("cells", Cells)
@xw.ret("raw")
def exchange(*cells: Any) -> object:
    """Take the add-in's tag, if it has one, and then each argument, whole or as changes.

    Returns a new tag, which block this is, and that block, whole or as changes.
    """
    global _held
    tag, *sent = cells
    if tag and tag != _held.tag:
        return _SEND_ALL
    held = _held if tag else _LastAnswer()
    arguments = [
        _changed(held.arguments[index], given) if _is_changes(given) else given
        for index, given in enumerate(sent)
    ]
    try:
        block = USCF_WORKBOOK(*arguments)
    except InputError:
        return error_value()
    which = 1 if arguments[list(USCF_WORKBOOK.arguments).index("shown")] else 0
    _held = _LastAnswer(uuid4().hex, arguments, held.blocks | {which: block})
    changes = differences(held.blocks.get(which), block)
    return [[_held.tag, which, *(to_excel([changes])[0] if changes else [to_excel(block)])]]


def differences(before: Table | None, after: Table) -> list[Value] | None:
    """The changes that make one table into another, if they are of one size."""
    if not before or (len(before), len(before[0])) != (len(after), len(after[0])):
        return None
    found: list[Value] = [CHANGES]
    for row, (old, new) in enumerate(zip(before, after, strict=True)):
        if old != new:
            for column, value in enumerate(new):
                if value != old[column]:
                    found += row, column, value
    return found


def _is_changes(given: object) -> bool:
    return isinstance(given, tuple) and given[0] == CHANGES


def _changed(table: Rows, changes: Sequence[Any]) -> Rows:
    rows = list(table)
    for row, column, value in zip(changes[1::3], changes[2::3], changes[3::3], strict=True):
        rows[row] = (*rows[row][:column], value, *rows[row][column + 1 :])
    return rows
