"""Writing CSV in which users' text stays text, in a spreadsheet and on a terminal."""

import csv
import io
import re
from collections.abc import Iterable

from xlrating.tables.cells.values import Cell, printable

# A spreadsheet set to split at semicolons starts a new cell there, quoted or not.
_FORMULA_START = re.compile(r"(^|;)(?=[\s\"]*[-+=@＋－＝＠])")


def csv_text(rows: Iterable[Iterable[Cell]]) -> str:
    """Write rows as CSV. Text that would run as a formula gets an apostrophe in front."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_inert, row) for row in rows)
    return text.getvalue()


def _inert(cell: Cell) -> Cell:
    if isinstance(cell, str):
        return _FORMULA_START.sub(r"\1'", printable(cell))
    return int(cell) if isinstance(cell, float) and cell.is_integer() else cell
