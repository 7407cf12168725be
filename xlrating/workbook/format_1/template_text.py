"""Telling what the first release wrote on its sheets from what a director has added."""

import re

from xlrating.tables.cells.values import Cell, Rows
from xlrating.tables.charts.columns import meaning_of
from xlrating.workbook.format_1.old_tables import TAG
from xlrating.xlsx.workbook import Area

_LABELS = re.compile(
    "Black|Board|Bonus|Change|Date|Detail|Drawn|Effective games|Event|Expect(ancy|ed score)|Formula"
    "|Group|Groups closed|High|How|K|Lost|Low|Move to|Narrow it with|New ratings?|Norm|Note"
    "|Number of players|Games against each|Opponent|Performance|Place|Played|Players to chart"
    "|Print from round|Prov. games|Rank|Rate as|Result|Round( robin)?|Score needed|Standings|Step"
    r"|Swap colours|Time control|(First|Last) day|Value|White|Won|Your entry|Section \d+"
)
_OPENINGS = (
    "  ", "A blank cell takes", "Each row holds", "Estimates, not official", "For more sections,",
    "In any order.", "New rating by score", "New ratings are estimates", "Numbers are drawn",
    "Ratings at the start", "This is the page of Games", "Ties are broken from",
    "Type the numbers,", "W12 won against", "White's score first",
)  # fmt: skip
_FORMULAS = re.compile(
    r'IF\((ISNUMBER\(\w+\),IF\(ISNUMBER\(MATCH\(|OR\(TRIM\(INDEX\(|B\d+="","","(The|For) )'
)
_NAMES = re.compile(r"list_\d+|rating_floor|new_rating")
_COLUMNS_OF_NUMBERS = (1, 2, 5, 11)
_EXAMPLES_WIDTH = 7
_LAST_LINE_OF_START = re.compile(r"xlrating [\d.]+, workbook format 1\.")


def is_template_label(cell: Cell) -> bool:
    """Whether this is one of the template's headings, labels or hints."""
    text = str(cell)
    return bool(_LABELS.fullmatch(text) or TAG.fullmatch(text)) or text.startswith(_OPENINGS)


def is_template_value(cell: Cell, column: int) -> bool:
    """Whether this is a label, a heading of a wall chart, or the number of a seat or a round."""
    if isinstance(cell, str):
        return is_template_label(cell) or cell == "Notes" or meaning_of(cell) is not None
    return type(cell) is float and cell.is_integer() and column in _COLUMNS_OF_NUMBERS


def is_template_formula(text: str) -> bool:
    """Whether this is one of the few that did not read the hidden sheet."""
    return bool(_FORMULAS.match(text))


def is_template_name(name: str) -> bool:
    """Whether this is one of the few defined names that were not on the hidden sheet."""
    return bool(_NAMES.fullmatch(name))


def instructions(sheet: str, rows: Rows) -> Area:
    """What the template wrote on Start or on the calculator's examples. Elsewhere, just A1."""
    for number, row in enumerate(rows, 1):
        if any(_LAST_LINE_OF_START.match(str(cell)) for cell in row[:2]):
            return Area(sheet, 1, 1, number, 2)
        if "Printed" in row and "Calculated" in row:
            return Area(sheet, 1, 1, len(rows), _EXAMPLES_WIDTH)
    return Area(sheet, 1, 1)
