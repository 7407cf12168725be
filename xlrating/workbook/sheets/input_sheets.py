"""Start, and the sheets that a director types into, which follow from their declared columns."""

from collections.abc import Callable, Collection, Sequence
from itertools import zip_longest
from textwrap import wrap
from typing import Any, NamedTuple

from openpyxl.worksheet.datavalidation import DataValidation

from xlrating import __version__
from xlrating.rating.rules import CHANGES
from xlrating.tables.cells.values import Cell, Rows, cell_at, is_blank
from xlrating.tables.columns import Column, Look
from xlrating.tables.entry_columns import EntryColumn
from xlrating.tables.event_details import DETAIL_HEADINGS
from xlrating.tables.input_tables import FORMAT_VERSION, Role
from xlrating.tables.table import key_of
from xlrating.workbook import status
from xlrating.workbook.sheets import styles, workings
from xlrating.workbook.sheets.book import Book, Sheet, quote
from xlrating.workbook.sheets.styles import Style
from xlrating.workbook.status import NO_MISTAKES
from xlrating.xlsx.references import MAX_COLUMNS, spell_cells
from xlrating.xlsx.workbook import Area

HEADER_ROW = 6
"""Below the title, two lines of news, one of help, and a gap that keeps those out of a sort."""
_MARKED_COLUMNS = 100
_NOT_LISTED = "This is not in the list. Choose OK to keep it."
_LONGEST_TITLE, _LONGEST_HINT = 32, 255
"""Excel's limits."""
_STYLES = {
    Look.NUMBER: styles.PLAIN,
    Look.CODE: styles.TEXT,
    Look.WORDS: styles.LEFT_TEXT,
    Look.DATE: styles.DATE,
    Look.MONEY: styles.MONEY,
    Look.RESULT: styles.TEXT.strong,
    Look.REMARK: styles.HINT._replace(number_format="@", indent=1),
}


class InputSheet(NamedTuple):
    name: str
    help: str
    columns: Sequence[Column[Any]]
    """On the sheet of details, these are its rows."""
    folded: Collection[Column[Any]] = ()
    """The columns that start out folded away at the end, unless they hold something."""


def add_input_sheet(book: Book, role: Role, design: InputSheet, rows: Rows) -> Sheet:
    """The sheet for a role, holding these rows, the first of which is their header."""
    sheet = book.sheet(design.name, is_input=True)
    if role is Role.EVENT:
        _details(sheet, design.columns, rows)
    else:
        input_table(sheet, HEADER_ROW, design.columns, rows, design.folded)
    book.define(role.defined_name, sheet.below(HEADER_ROW - 1, 1, MAX_COLUMNS))
    _top(sheet, role, design.help)
    headings = [column.heading for column in design.columns]
    frozen = headings.index(EntryColumn.NAME.heading) + 1 if role is Role.ENTRIES else 0
    sheet.freeze(HEADER_ROW, frozen)
    sheet.set_paper(f"{HEADER_ROW}:{HEADER_ROW}")
    return sheet


def input_table(
    sheet: Sheet,
    top: int,
    columns: Sequence[Column[Any]],
    rows: Rows = (),
    folded: Collection[Column[Any]] = (),
) -> Area:
    """A header in row `top`, over columns that are ready for typing down to the sheet's end.

    `rows` start with their own header row. Any other columns that they have are the director's
    own, and follow ours. Returns the area that is filled.
    """
    filled = _with_cells(columns, rows)
    unused = [
        column for column in filled if column in folded and all(map(is_blank, filled[column]))
    ]
    shown = [column for column in filled if column not in unused]
    # A heading that takes two lines must still leave room for the filter's arrow.
    sheet.row(top, 42 if any(len(one.heading) > one.width + 1 for one in shown) else 30)
    for number, column in enumerate([*shown, *unused], 1):
        style = style_of(column)
        sheet.column(number, column.width, style)
        sheet.put(top, number, column.heading, style.heading)
        offer(sheet, sheet.below(top + 1, number), column)
        for row, cell in enumerate(filled[column], top + 1):
            if cell is not None and cell != "":
                sheet.put(row, number, cell, styles.DATE.input if _is_day(cell) else style)
    if unused:
        sheet.fold(len(shown) + 1, len(filled))
    return sheet.area(top, 1, max(1, len(rows)), len(filled))


def _with_cells(columns: Sequence[Column[Any]], rows: Rows) -> dict[Column[Any], list[Cell]]:
    header, *body = rows or [[]]
    filled: dict[Column[Any], list[Cell]] = {column: [] for column in columns}
    unclaimed = {key_of(column.heading): column for column in columns}
    for index, heading in enumerate(header):
        column = unclaimed.pop(key_of(heading), None) or Column(str(heading or ""), width=14)
        filled[column] = [cell_at(row, index) for row in body]
    return filled


def only_columns(rows: Rows, is_wanted: Callable[[Sequence[Cell]], object]) -> Rows:
    """The rows with only some columns. `is_wanted` is given each one, with its heading first."""
    return list(zip(*filter(is_wanted, zip_longest(*rows)), strict=True))


def style_of(column: Column[Any]) -> Style:
    return _STYLES[column.look].input


def offer(sheet: Sheet, area: Area, column: Column[Any]) -> None:
    """Add the column's hint and drop-down. They refuse nothing: only the one reading judges.

    Choices that are one text are the defined name of a range that holds them.
    """
    choices = column.choices
    if not (column.hint or choices):
        return
    listed = choices if isinstance(choices, str) else quote(",".join(choices))
    kind: Any = "list" if choices else None
    validation = DataValidation(
        type=kind,
        formula1=listed if choices else None,
        allow_blank=True,
        sqref=spell_cells(area),
        showInputMessage=bool(column.hint),
        promptTitle=column.heading[:_LONGEST_TITLE],
        prompt=column.hint[:_LONGEST_HINT],
        # With no message to show, LibreOffice discards what is not in the list, in silence.
        showErrorMessage=bool(choices),
        errorStyle="information",
        errorTitle=column.heading[:_LONGEST_TITLE],
        error=_NOT_LISTED,
    )
    sheet.worksheet.add_data_validation(validation)


def show_status(sheet: Sheet, row: int, role: Role) -> None:
    """The line that counts the mistakes and names the first."""
    sheet.row(row, 17)
    mistakes = workings.mistakes_line(role)
    sheet.formula(row, 1, mistakes, styles.STATUS)
    sheet.when(sheet.area(row, 1, 1, 30), f"$A${row}<>{quote(NO_MISTAKES)}", styles.ALARM)


def _top(sheet: Sheet, role: Role, help: str) -> None:
    for row, height in enumerate((28, 17, 17, 17, 4), 1):
        sheet.row(row, height)
    sheet.formula(1, 1, workings.line(role, status.TITLE, failed=quote(sheet.name)), styles.TITLE)
    show_status(sheet, 2, role)
    sheet.formula(3, 1, workings.line(role, status.NEWS), styles.ADVICE.strong)
    sheet.put(4, 1, help, styles.HINT)

    body = sheet.below(HEADER_ROW, 1, _MARKED_COLUMNS)
    # LibreOffice works the conditions out for every cell when it saves, so they stop early.
    has_marks = f"ISNUMBER(INDEX({status.MARKS_NAME},1,1))"
    whole_row = workings.row_mark(role)
    for sign, style in ("", styles.ALARM), ("-", styles.CAUTION):
        marks = (f"{sign}({whole_row}{column})" for column in ("", "+COLUMN()"))
        found = "+".join(f"COUNTIF({status.MARKS_NAME},{mark})" for mark in marks)
        sheet.when(body, f"IF({has_marks},{found}>0,FALSE)", style)


def _details(sheet: Sheet, details: Sequence[Column[Any]], rows: Rows) -> None:
    """Ours, each with its hint beside it, and then any other rows that are given."""
    given = list(rows[1:])
    columns = zip([*DETAIL_HEADINGS, ""], (20, 36, 66), strict=True)
    for column, (heading, width) in enumerate(columns, 1):
        sheet.column(column, width, styles.WORDS)
        sheet.put(HEADER_ROW, column, heading, styles.WORDS.heading)
    for row, detail in enumerate(details, HEADER_ROW + 1):
        label = key_of(detail.heading)
        own = next((cells for cells in given if key_of(cell_at(cells, 0)) == label), None)
        if own is not None:
            given.remove(own)
        _detail(sheet, row, [detail.heading, *(own or ())[1:]], style_of(detail))
        sheet.put(row, 3, detail.hint, styles.HINT._replace(indent=1))
        offer(sheet, sheet.area(row, 2), Column(detail.heading, choices=detail.choices))
    for row, cells in enumerate(given, HEADER_ROW + 1 + len(details)):
        _detail(sheet, row, cells, styles.DATE if _is_day(cell_at(cells, 1)) else styles.PLAIN)


def _detail(sheet: Sheet, row: int, cells: Sequence[Cell], style: Style) -> None:
    """What stands to the right of the entry goes past the hints."""
    sheet.put(row, 1, cell_at(cells, 0), styles.WORDS)
    sheet.put(row, 2, cell_at(cells, 1), style.input._replace(align="left", shrink=True))
    for column, cell in enumerate(cells[2:], 4):
        sheet.put(row, column, cell, styles.WORDS)


def _is_day(cell: Cell) -> bool:
    return hasattr(cell, "isoformat")


_START_WIDTH, _START_LETTERS = 108, 120
_FOOTNOTES = (
    "New ratings are estimates. Only US Chess issues official ratings.",
    f"xlrating {__version__}, workbook format {FORMAT_VERSION}. "
    f"It knows the US Chess rule changes up to {max(CHANGES)}.",
)


def start_sheet(book: Book, title: str, steps: Sequence[str], notes: Sequence[str] = ()) -> Sheet:
    """Row 2 is left for a status line."""
    sheet = book.sheet("Start")
    sheet.column(1, 5)
    sheet.column(2, _START_WIDTH)
    sheet.row(1, 28)
    sheet.put(1, 1, title, styles.TITLE)
    for row, step in enumerate(steps, 4):
        sheet.put(row, 1, row - 3, styles.SUBTITLE._replace(align="center"))
        sheet.put(row, 2, step, styles.PROSE)
        sheet.row(row, 8 + 15 * len(wrap(step, _START_LETTERS)))
    row = len(steps) + 5
    sheet.put(row, 1, None, styles.PLAIN.input)
    sheet.when(sheet.area(row + 1, 1), "1=1", styles.ALARM)
    sheet.put(row, 2, " Type in the yellow cells. Sort, paste and add rows freely.", styles.WORDS)
    sheet.put(row + 1, 2, " A mistake. The line at the top says how to fix it.", styles.WORDS)
    for at, text in enumerate([*notes, *_FOOTNOTES], row + 3):
        sheet.put(at, 2, text, styles.HINT)
    sheet.set_paper()
    sheet.print_only(sheet.area(4, 1, at - 3, 2))
    return sheet
