"""A sheet that is typed into, with the lines at its top and the marks on its mistakes."""

from collections.abc import Sequence
from typing import NamedTuple

from xlrating.tables.cells.values import Rows, cell_at
from xlrating.tables.details import DETAIL_HEADINGS, Detail
from xlrating.tables.input_tables import Role
from xlrating.tables.table import key_of
from xlrating.workbook.contents import checks
from xlrating.workbook.sheets import styles, workings
from xlrating.workbook.sheets.book import Book, Sheet, quote
from xlrating.workbook.sheets.fields import Field, input_table
from xlrating.workbook.sheets.styles import DATE, PLAIN, Style
from xlrating.workbook.status import NO_MISTAKES
from xlrating.xlsx.references import MAX_COLUMNS, spell_cells

HEADER_ROW = 6
"""Below the title, two lines of news, one of help, and a gap that keeps those out of a sort."""
_MARKED_COLUMNS = 100

DetailRow = tuple[Detail, Style, str, Sequence[str]]
"""A label, with its entry's style, hint and choices."""


class InputSheet(NamedTuple):
    """It holds either a list with these `fields`, or these `details`."""

    name: str
    help: str
    fields: Sequence[Field] = ()
    details: Sequence[DetailRow] = ()


def add_input_sheet(book: Book, role: Role, design: InputSheet, rows: Rows) -> Sheet:
    """The sheet for a role, holding these rows, the first of which is their header."""
    sheet = book.sheet(design.name, is_input=True)
    if design.details:
        _details(sheet, design.details, rows)
    else:
        table = input_table(sheet, HEADER_ROW, design.fields, rows)
        sheet.worksheet.auto_filter.ref = spell_cells(sheet.below(HEADER_ROW, 1, table.width))
    book.define(role.defined_name, sheet.below(HEADER_ROW - 1, 1, MAX_COLUMNS))
    _top(sheet, role, design.help)
    headings = [field.heading for field in design.fields]
    sheet.freeze(HEADER_ROW, headings.index("Name") + 1 if role is Role.ENTRIES else 0)
    sheet.set_paper(f"{HEADER_ROW}:{HEADER_ROW}")
    return sheet


def show_status(sheet: Sheet, row: int, role: Role) -> None:
    """The line that counts the mistakes and names the first."""
    sheet.row(row, 17)
    mistakes = workings.line(role, checks.MISTAKES, failed=workings.failure(role))
    sheet.formula(row, 1, mistakes, styles.STATUS)
    sheet.when(sheet.area(row, 1, 1, 30), f"$A${row}<>{quote(NO_MISTAKES)}", styles.ALARM)


def _top(sheet: Sheet, role: Role, help: str) -> None:
    for row, height in enumerate((28, 17, 17, 17, 4), 1):
        sheet.row(row, height)
    sheet.formula(1, 1, workings.line(role, checks.TITLE, failed=quote(sheet.name)), styles.TITLE)
    show_status(sheet, 2, role)
    news = styles.STATUS._replace(ink=styles.CAUTION_INK, bold=True)
    sheet.formula(3, 1, workings.line(role, checks.NEWS), news)
    sheet.put(4, 1, help, styles.HINT)

    body = sheet.below(HEADER_ROW, 1, _MARKED_COLUMNS)
    whole_row = workings.row_mark(role)
    for sign, style in ("", styles.ALARM), ("-", styles.CAUTION):
        marks = (f"{sign}({whole_row}{column})" for column in ("", "+COLUMN()"))
        found = "+".join(f"COUNTIF({checks.MARKS_NAME},{mark})" for mark in marks)
        sheet.when(body, f"{found}>0", style)


def _details(sheet: Sheet, details: Sequence[DetailRow], rows: Rows) -> None:
    """Ours, each with its hint, and then any other rows that are given."""
    given = list(rows[1:])
    columns = zip([*DETAIL_HEADINGS, ""], (20, 36, 66), strict=True)
    for column, (heading, width) in enumerate(columns, 1):
        sheet.column(column, width, styles.WORDS)
        sheet.put(HEADER_ROW, column, heading, styles.WORDS.heading)
    for row, (detail, style, hint, choices) in enumerate(details, HEADER_ROW + 1):
        own = next((cells for cells in given if _is_labeled(cells, detail)), None)
        if own is not None:
            given.remove(own)
        _detail(sheet, row, [detail.value, *(own or ())[1:]], style)
        sheet.put(row, 3, f"  {hint}" if hint else "", styles.HINT)
        Field(detail.value, 0, choices=choices).offer(sheet, sheet.area(row, 2))
    for row, cells in enumerate(given, HEADER_ROW + 1 + len(details)):
        _detail(sheet, row, cells, DATE if hasattr(cell_at(cells, 1), "isoformat") else PLAIN)


def _is_labeled(cells: Sequence[object], detail: Detail) -> bool:
    return key_of(cell_at(cells, 0)) == key_of(detail.value)


def _detail(sheet: Sheet, row: int, cells: Sequence[object], style: Style) -> None:
    """What stands to the right of the entry goes past the hints."""
    sheet.put(row, 1, cell_at(cells, 0), styles.WORDS)
    sheet.put(row, 2, cell_at(cells, 1), style.input._replace(align="left", shrink=True))
    for column, cell in enumerate(cells[2:], 4):
        sheet.put(row, column, cell, styles.WORDS)
