"""The sheets that show the event: each drawn by its columns' looks and its rows' codes."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from openpyxl.styles import Border, Font, Side

from xlrating.limits import MAX_ROUNDS
from xlrating.pages.page import Topic
from xlrating.workbook.blocks import looks, workings
from xlrating.workbook.blocks.book import Book, quote
from xlrating.workbook.blocks.looks import CHANGE, MONEY, NAME, PLAIN, SCORE, WORDS, Look
from xlrating.workbook.blocks.sheet import Sheet
from xlrating.workbook.contents import contents
from xlrating.workbook.contents.layout import CODE_STEP, GRIDS, RowKind
from xlrating.workbook.room import FIRST_PRINTED_ROW, output_name
from xlrating.workbook.status import NOT_FITTED

FIRST_ROW = 4
"""Below the line for the director, the title and the notes."""


class Design(NamedTuple):
    columns: Sequence[tuple[float, Look]]
    """The width and look of each, after the codes'."""
    row_height: float = 18
    notes_height: float = 18
    titled: int = 0
    """How many of the columns the title and the notes span. With 0, all but a private one."""
    size: int = 11
    repeats: int = 0
    """How many more columns are like the last."""


_RESULT_COLUMN = 6
_NUMBER = 5, Look(ink=looks.GRAY)
_FITTED = Look(shrink=True)
_ASIDE = 120, looks.HINT._replace(indent=1)
_TIEBREAK = 11.5, SCORE._replace(shrink=True)
_TWO_LINES = Look(wrap=True)
_RANGE = 6.5, Look(ink=looks.GRAY)
DESIGNS = {
    Topic.PAIRINGS: Design(
        [(6.5, PLAIN), _NUMBER, (27, NAME), (7.5, PLAIN), (11, _FITTED), (9.5, _FITTED),
         (27, NAME._replace(indent=1)), (7.5, PLAIN), _ASIDE],
        row_height=20, titled=8, size=12,
    ),
    Topic.WALL_CHART: Design(
        [_NUMBER, (28, looks.PROSE), (7.5, PLAIN), (7, SCORE.strong),
         (7, _TWO_LINES)],
        row_height=28.5, notes_height=42, titled=8, repeats=MAX_ROUNDS,
    ),
    Topic.STANDINGS: Design(
        [(6, PLAIN), _NUMBER, (25, NAME), (7, PLAIN), (6.5, SCORE.strong), *[_TIEBREAK] * 5],
        titled=8, size=12,
    ),
    Topic.TEAMS: Design(
        [(6.5, PLAIN), (32, NAME), (7.5, SCORE.strong), *[_TIEBREAK] * 4], titled=5, size=12,
    ),
    Topic.AWARDS: Design(
        [_NUMBER, (27, NAME), (28, looks.PROSE), (11, MONEY), (24, PLAIN), _ASIDE],
        row_height=30, titled=5, size=12,
    ),
    Topic.RATINGS: Design(
        [_NUMBER, (27, NAME), (7.5, PLAIN), (7, SCORE), (7.5, PLAIN.strong), (8, CHANGE),
         _RANGE, _RANGE, (7, PLAIN), (6.5, PLAIN), (7, PLAIN), (7, PLAIN.strong), (8, CHANGE),
         _ASIDE],
        notes_height=56, titled=10, size=12,
    ),
    Topic.PLAYER: Design(
        [(7, PLAIN), (32, NAME), (10, PLAIN), (56, NAME)], notes_height=30,
    ),
    Topic.NEXT_ROUND: Design(
        [(14, NAME), (8, PLAIN), (8, PLAIN), (10, PLAIN), (26, NAME), (10, PLAIN), (26, NAME),
         (9, PLAIN), _ASIDE],
        notes_height=56, titled=8,
    ),
    Topic.MISTAKES: Design([(17, NAME), (26, NAME), (112, WORDS)], notes_height=6),
}  # fmt: skip


def add_output_sheet(book: Book, topic: Topic, first_row: int = FIRST_ROW) -> Sheet:
    """Its cells are left for `make_room` to fill."""
    design = DESIGNS[topic]
    sheet = book.sheet(topic.value, row_height=design.row_height)
    sheet.column(1, 1, looks.UNSEEN)
    if topic is Topic.PAIRINGS:
        _box_results(sheet)
    for column, (width, look) in enumerate(design.columns, 2):
        count = 1 + design.repeats * (column > len(design.columns))
        sheet.column(column, width, look._replace(size=look.size + design.size - 11), count=count)
    _top(sheet, topic, design)
    _draw_rows(sheet, first_row, len(design.columns) + design.repeats)
    book.define(output_name(topic), sheet.area(first_row, 1))
    sheet.freeze(FIRST_PRINTED_ROW)
    sheet.set_paper(f"{FIRST_PRINTED_ROW}:{FIRST_ROW - 1}", landscape=topic is Topic.MISTAKES)
    return sheet


def _top(sheet: Sheet, topic: Topic, design: Design) -> None:
    for row, height in enumerate((17, 28, design.notes_height), 1):
        sheet.row(row, height)
    advice = workings.line(topic, contents.ADVICE, failed=workings.failure(topic))
    sheet.formula(1, 2, advice, looks.STATUS._replace(ink=looks.CAUTION_INK))
    if topic is not Topic.PLAYER:
        is_urgent = f'AND($B$1<>"",$B$1<>{quote(NOT_FITTED)})'
        sheet.when(sheet.area(1, 1, 1, 30), is_urgent, looks.ALARM)
    title = workings.line(topic, contents.TITLE, failed=quote(topic.value))
    sheet.formula(2, 2, title, looks.TITLE._replace(shrink=True))
    sheet.formula(3, 2, workings.line(topic, *contents.NOTES), looks.HINT._replace(wrap=True))
    for row in 2, 3:
        sheet.merge(sheet.area(row, 2, 1, design.titled or len(design.columns)))


def _box_results(sheet: Sheet) -> None:
    line = Side("thin", color=looks.GRAY)
    box = {"border": Border(left=line, right=line, top=line, bottom=line)}
    full_width = GRIDS[Topic.PAIRINGS].public + 1
    codes = (kind * CODE_STEP + full_width for kind in (RowKind.BODY, RowKind.SHADED))
    is_game = f"OR({','.join(f'$A{FIRST_ROW}={code}' for code in codes)})"
    sheet.when(sheet.below(FIRST_ROW, _RESULT_COLUMN), is_game, box)


def _draw_rows(sheet: Sheet, top: int, width: int) -> None:
    line = Side("thin", color=looks.NAVY)
    styles: dict[RowKind, dict[str, Any]] = {
        RowKind.TITLE: {"font": Font(bold=True, color=looks.WHITE), "fill": looks.fill(looks.NAVY)},
        RowKind.CAPTION: {"font": Font(bold=True, color=looks.NAVY)},
        RowKind.UPPER_HEADING: looks.HEADING,
        RowKind.HEADING: looks.HEADING | {"border": Border(bottom=line)},
        RowKind.BODY: {"border": looks.underline(looks.FAINT)},
        RowKind.SHADED: {"border": looks.underline(looks.FAINT), "fill": looks.fill(looks.SHADE)},
    }
    for kind, style in styles.items():
        first = kind * CODE_STEP
        reached = f"AND(N($A{top})>={first}+COLUMN(),N($A{top})<{first + CODE_STEP})"
        sheet.when(sheet.below(top, 2, width), reached, style)
