"""The sheet that a template opens with: the steps, the key and the version."""

from collections.abc import Sequence
from textwrap import wrap

from xlrating import __version__
from xlrating.rating.rules import CHANGES
from xlrating.tables.input_tables import FORMAT_VERSION
from xlrating.workbook.sheets import styles
from xlrating.workbook.sheets.book import Book, Sheet

_WIDTH = 108
_FOOTNOTES = (
    "New ratings are estimates. Only US Chess issues official ratings.",
    f"xlrating {__version__}, workbook format {FORMAT_VERSION}. "
    f"It knows the US Chess rule changes up to {max(CHANGES)}.",
)


def start_sheet(book: Book, title: str, steps: Sequence[str], notes: Sequence[str] = ()) -> Sheet:
    """Row 2 is left for a status line."""
    sheet = book.sheet("Start")
    sheet.column(1, 5)
    sheet.column(2, _WIDTH)
    sheet.row(1, 28)
    sheet.put(1, 1, title, styles.TITLE)
    for row, step in enumerate(steps, 4):
        sheet.put(row, 1, row - 3, styles.SUBTITLE._replace(align="center"))
        sheet.put(row, 2, step, styles.PROSE)
        sheet.row(row, 8 + 15 * len(wrap(step, _WIDTH)))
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
