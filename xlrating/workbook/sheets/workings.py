"""The hidden sheet that holds a workbook's two calls of USCF_WORKBOOK, and its table of sizes."""

from collections.abc import Sequence

from xlrating.pages.page import Topic
from xlrating.tables.input_tables import Role
from xlrating.workbook import status
from xlrating.workbook.contents.layout import GRIDS
from xlrating.workbook.fitting import FAR_ROWS
from xlrating.workbook.room import (
    CONTENTS_NAME,
    EDITION,
    EDITION_LABEL,
    ROOM_NAME,
    Size,
    input_name,
)
from xlrating.workbook.sheets import styles
from xlrating.workbook.sheets.book import Book, Sheet, quote
from xlrating.workbook.status import HAS_NO_ADD_IN, NO_ADD_IN
from xlrating.xlsx.references import spell_area
from xlrating.xlsx.workbook import Area

NAME = "Workings"
LOST_SHEET = "One of this workbook's sheets was deleted, so nothing can be calculated. Undo that."
CIRCULAR = (
    "Nothing can be calculated. If a formula on a yellow sheet refers to a blue one, it is "
    "circular: move it to a sheet of your own. Otherwise, install the latest xlrating."
)
_ROOM_TOP = 5
_CHECKS = Area(NAME, _ROOM_TOP + len(Role) + len(GRIDS) + 2, 1)
_BLOCK = Area(NAME, _CHECKS.row + status.CHECKS_HEIGHT + 1, 1)
_FAILURES = {_CHECKS: Area(NAME, 1, 2), _BLOCK: Area(NAME, 2, 2)}
"""For each array, the cell that says why its call has failed."""
_HEADINGS = (
    "Sheet", "Rows", "Columns", "Printed rows", "First row; printed columns",
    "Cells missed; page starts", "Rows counted", "Rows read", "Columns read", "Error values",
)  # fmt: skip
# A table is read to a little past the fullest of its first columns. Should that miss a cell, it is
# read much further, and should that still miss one, the sheets say so.
_COLUMNS_COUNTED, _NEAR_ROWS, _FAR_COLUMNS = 7, 15, 30


def block_head(column: int, row: int = 0, height: int = 1) -> Area:
    """Cells at the top of the output sheets' block, counted from 0."""
    return Area(NAME, _BLOCK.row + row, _BLOCK.column + column, height)


def failure(sheet: Role | Topic) -> str:
    """The cell that is empty, or says why the call that fills this sheet has failed."""
    return spell_area(_FAILURES[_CHECKS if isinstance(sheet, Role) else _BLOCK])


def line(sheet: Role | Topic, *columns: int, failed: str = '""') -> str:
    """A formula for one of the lines at a sheet's top, joined from these columns of its array."""
    if isinstance(sheet, Role):
        row = _CHECKS.row + list(Role).index(sheet)
    else:
        row = _BLOCK.row + list(GRIDS).index(sheet)
    pieces = (spell_area(Area(NAME, row, 1 + column)) for column in columns)
    return f'IF({failure(sheet)}="",{"&".join(pieces)}&"",{failed})'


def mistakes_line(role: Role) -> str:
    """The formula that counts the mistakes, or says that the output sheets cannot be calculated.

    Asking that makes LibreOffice calculate them, so it is asked only when an input holds an error.
    """
    errors = spell_area(Area(NAME, _ROOM_TOP, len(_HEADINGS), len(Role)))
    why = spell_area(_FAILURES[_BLOCK])
    counted = line(role, status.MISTAKES, failed=failure(role))
    return f'IF(IF(COUNTIF({errors},">0")>0,{why}<>"",FALSE),{why},{counted})'


def row_mark(role: Role) -> str:
    """In a conditional format, the `mark_of` the cell's row. Adding COLUMN() gives the cell's."""
    first, second = status.mark_of(role, 0, 0), status.mark_of(role, 1, 0)
    return f"{first}+ROW()*{second - first}"


def add_workings(book: Book, checks_formula: str, outputs: Sequence[Topic]) -> None:
    """The sizes and the output sheets' block are left for the template's `fit` to enter."""
    sheet = book.sheet(NAME, hidden=True)
    sheet.column(1, 22, styles.WORDS)
    roles = [role for role in Role if role.defined_name in book.names]
    is_lost = f"ISERROR({'+'.join(f'ROW(INDEX({role.defined_name},1,1))' for role in roles)})"
    why = f"IF({is_lost},{quote(LOST_SHEET)},{quote(CIRCULAR)})"
    why = f"IF({HAS_NO_ADD_IN},{quote(NO_ADD_IN)},{why})"
    for array, cell in _FAILURES.items():
        sheet.put(cell.row, 1, "Why a call has failed", styles.WORDS)
        sheet.formula(cell.row, 2, f'IF(ISERROR({spell_area(array)}),{why},"")', styles.WORDS)
    for column, heading in enumerate(_HEADINGS, 1):
        sheet.put(_ROOM_TOP - 1, column, heading, styles.WORDS.heading)
    labels = [*(role.value for role in Role), *(topic.value for topic in outputs), EDITION_LABEL]
    for row, label in enumerate(labels, _ROOM_TOP):
        sheet.put(row, 1, label, styles.WORDS)
    sheet.put(row, 2, EDITION, styles.PLAIN)
    for row, role in enumerate(Role, _ROOM_TOP):
        if role in roles:
            _name_part_in_use(book, sheet, row, role)
    sheet.array(
        _CHECKS._replace(height=status.CHECKS_HEIGHT, width=status.CHECKS_WIDTH), checks_formula
    )
    marks = sheet.area(
        _CHECKS.row + len(Role), 1, status.CHECKS_HEIGHT - len(Role), status.CHECKS_WIDTH
    )
    book.define(status.MARKS_NAME, marks)
    book.define(ROOM_NAME, sheet.area(_ROOM_TOP, 1, len(labels), 1 + len(Size._fields)))
    book.define(CONTENTS_NAME, _BLOCK)


def _name_part_in_use(book: Book, sheet: Sheet, row: int, role: Role) -> None:
    """Name the part of an input sheet that is in use, so that a call is not given all its rows."""
    whole = role.defined_name
    fitted_rows, fitted_columns, _, _, _, counted, rows, columns, errors = (
        spell_area(sheet.area(row, column)) for column in range(2, len(_HEADINGS) + 1)
    )

    # While a command rewrites the table the cell is empty, and to INDEX, 0 means all columns.
    fitted_columns = f"MAX(1,{fitted_columns})"

    def up_to(height: str, width: str) -> str:
        return f"INDEX({whole},1,1):INDEX({whole},{height},{width})"

    def missed(height: str, width: str) -> str:
        return f"COUNTA({whole})-COUNTA({up_to(height, width)})"

    used = up_to(rows, columns)
    counts = ",".join(f"COUNTA(INDEX({whole},0,{n}))" for n in range(1, _COLUMNS_COUNTED + 1))
    formulas = (
        f"ROW(INDEX({whole},1,1))",
        missed(rows, columns),
        f"MAX({fitted_rows},{counts})+{_NEAR_ROWS}",
        f"{counted}+IF({missed(counted, f'{fitted_columns}+{_FAR_COLUMNS}')}>0,{FAR_ROWS},0)",
        f"{fitted_columns}+IF({missed(rows, fitted_columns)}>0,{_FAR_COLUMNS},0)",
        f"SUMPRODUCT(--ISERROR({used}))",
    )
    for column, formula in enumerate(formulas, 5):
        sheet.formula(row, column, formula, styles.PLAIN)
    book.define(input_name(role), with_errors_as_text(used, errors))


def with_errors_as_text(cells: str, errors: str) -> str:
    """LibreOffice makes no call at all with an error value in a range, so that goes in as text."""
    return f'IF({errors}>0,IF(ISBLANK({cells}),"",IFERROR({cells},"#VALUE!")),{cells})'
