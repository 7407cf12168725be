"""The hidden sheet that holds the two calls of an event or a club, and the sizes that they fit."""

from xlrating.pages.page import Topic
from xlrating.tables.input_tables import Role
from xlrating.workbook.blocks import looks
from xlrating.workbook.blocks.book import Book, quote
from xlrating.workbook.blocks.sheet import Sheet
from xlrating.workbook.blocks.start import HAS_NO_ADD_IN, NO_ADD_IN
from xlrating.workbook.contents import checks
from xlrating.workbook.contents.sizes import SHEETS, Space
from xlrating.workbook.room import CONTENTS_NAME, ROOM_NAME, cut_name
from xlrating.xlsx.references import spell_area
from xlrating.xlsx.workbook import Area

NAME = "Workings"
MARKS_NAME = "marked_cells"
BROKEN = "This workbook cannot be worked out. If one of its sheets was deleted, undo that."
_ROOM_TOP = 5
_CHECKS = Area(NAME, _ROOM_TOP + len(SHEETS) + 1, 1)
_CONTENTS = Area(NAME, _CHECKS.row + checks.HEIGHT + 1, 1)
_FAILURES = {_CHECKS: Area(NAME, 1, 2), _CONTENTS: Area(NAME, 2, 2)}
"""For each block, the cell that says why its call has failed."""
_HEADINGS = (
    "Sheet", "Rows", "Columns", "Printed rows", "First row; printed columns",
    "Cells missed; page starts", "Rows counted", "Rows read", "Columns read", "Error values",
)  # fmt: skip
# A table is read to a little past its fullest first columns. Should that miss a cell, it is read
# much further, and should that still miss one, the sheets say so.
_COLUMNS_COUNTED, _NEAR_ROWS, _FAR_ROWS, _FAR_COLUMNS = 7, 15, 1000, 30


def contents_head(column: int, row: int = 0, height: int = 1) -> Area:
    """Cells at the top of the output sheets' block, counted from 0."""
    return Area(NAME, _CONTENTS.row + row, _CONTENTS.column + column, height)


def failure(sheet: Role | Topic) -> str:
    """The cell that is empty, or says why the call that fills this sheet has failed."""
    return spell_area(_FAILURES[_block_for(sheet)])


def line(sheet: Role | Topic, *columns: int, failed: str = '""') -> str:
    """A formula for one of a sheet's lines, which may come in several pieces."""
    block = _block_for(sheet)
    row = block.row + list(type(sheet)).index(sheet)
    pieces = (spell_area(Area(NAME, row, block.column + column)) for column in columns)
    return f'IF({failure(sheet)}="",{"&".join(pieces)}&"",{failed})'


def row_mark(role: Role) -> str:
    """In a conditional format, the `mark_of` the cell's row. Adding COLUMN() gives the cell's."""
    first, second = checks.mark_of(role, 0, 0), checks.mark_of(role, 1, 0)
    return f"{first}+ROW()*{second - first}"


def _block_for(sheet: Role | Topic) -> Area:
    return _CHECKS if isinstance(sheet, Role) else _CONTENTS


def add_workings(book: Book, checks_call: str) -> None:
    """The output sheets' block is left for `make_room` to enter."""
    sheet = book.sheet(NAME, hidden=True)
    sheet.column(1, 22, looks.WORDS)
    why = f"IF({HAS_NO_ADD_IN},{quote(NO_ADD_IN)},{quote(BROKEN)})"
    for block, cell in _FAILURES.items():
        sheet.put(cell.row, 1, "Why a call has failed", looks.WORDS)
        sheet.formula(cell.row, 2, f'IF(ISERROR({spell_area(block)}),{why},"")', looks.WORDS)
    for column, heading in enumerate(_HEADINGS, 1):
        sheet.put(_ROOM_TOP - 1, column, heading, looks.WORDS.heading)
    for row, listed in enumerate(SHEETS, _ROOM_TOP):
        sheet.put(row, 1, listed.value, looks.WORDS)
        if isinstance(listed, Role) and listed.defined_name in book.names:
            _cut(book, sheet, row, listed)
    sheet.array(_CHECKS._replace(height=checks.HEIGHT, width=checks.WIDTH), checks_call)
    marks = sheet.area(_CHECKS.row + len(Role), 1, checks.HEIGHT - len(Role), checks.WIDTH)
    book.define(MARKS_NAME, marks)
    book.define(ROOM_NAME, sheet.area(_ROOM_TOP, 2, len(SHEETS), len(Space._fields)))
    book.define(CONTENTS_NAME, _CONTENTS)


def _cut(book: Book, sheet: Sheet, row: int, role: Role) -> None:
    """Name the part of an input sheet that is in use, so that a call is not given all its rows."""
    whole = role.defined_name
    fitted_rows, fitted_columns, _, _, _, counted, rows, columns, errors = (
        spell_area(sheet.area(row, column)) for column in range(2, len(_HEADINGS) + 1)
    )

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
        f"{counted}+IF({missed(counted, f'{fitted_columns}+{_FAR_COLUMNS}')}>0,{_FAR_ROWS},0)",
        f"{fitted_columns}+IF({missed(rows, fitted_columns)}>0,{_FAR_COLUMNS},0)",
        f"SUMPRODUCT(--ISERROR({used}))",
    )
    for column, formula in enumerate(formulas, 5):
        sheet.formula(row, column, formula, looks.PLAIN)
    book.define(cut_name(role), with_errors_as_text(used, errors))


def with_errors_as_text(cells: str, errors: str) -> str:
    """LibreOffice makes no call at all with an error value in a range, so that goes in as text."""
    return f'IF({errors}>0,IF(ISBLANK({cells}),"",IFERROR({cells},"#VALUE!")),{cells})'
