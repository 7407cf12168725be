"""The event's output sheets. Each is drawn by its columns' styles and its rows' codes."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from openpyxl.styles import Border, Font, Side

from xlrating.limits import MAX_ROUNDS
from xlrating.pages.page import Topic
from xlrating.pages.player import RatedGame, RatingInputs
from xlrating.workbook.contents import event as contents
from xlrating.workbook.contents.layout import CODE_STEP, GRIDS, RowKind
from xlrating.workbook.room import FIRST_PRINTED_ROW, PLAYER_NAME, output_name
from xlrating.workbook.sheets import styles, workings
from xlrating.workbook.sheets.book import Book, Sheet, quote
from xlrating.workbook.sheets.styles import CHANGE, MONEY, NAME, PLAIN, SCORE, WORDS, Style
from xlrating.workbook.status import NOT_FITTED

FIRST_ROW = 4
"""Below the line for the director, the title and the notes."""


class Design(NamedTuple):
    columns: Sequence[tuple[float, Style]]
    """The width and style of each, after the codes'."""
    row_height: float = 18
    notes_height: float = 18
    font_size: int = styles.PLAIN.size
    repeats: int = 0
    """How many more columns are like the last."""
    is_landscape: bool = False


_RESULT_COLUMN = 6
_NUMBER = 5, Style(ink=styles.GRAY)
_FITTED = Style(shrink=True)
_ASIDE = 120, styles.HINT._replace(indent=1)
_TIEBREAK = 10.25, SCORE._replace(shrink=True)
_TWO_LINES = Style(wrap=True)
_SHORT_PROSE = styles.PROSE._replace(size=9)
_RANGE = 6.5, Style(ink=styles.GRAY)
DESIGNS = {
    Topic.PAIRINGS: Design(
        [(6.5, PLAIN), (4.5, PLAIN), (25, NAME), (7, PLAIN), (9, _FITTED), (7, _FITTED),
         (25, NAME._replace(indent=1)), (7, PLAIN), _ASIDE],
        row_height=17.75, font_size=11,
    ),
    Topic.WALL_CHART: Design(
        [_NUMBER, (28, styles.PROSE), (7.5, PLAIN), (7, SCORE.strong),
         (8, _TWO_LINES)],
        row_height=28.5, notes_height=42, repeats=MAX_ROUNDS,
    ),
    Topic.STANDINGS: Design(
        [(6, PLAIN), _NUMBER, (22, NAME), (17, NAME), (6.5, PLAIN), (7, PLAIN),
         (6.5, SCORE.strong), *[_TIEBREAK] * 5],
        font_size=11, is_landscape=True,
    ),
    Topic.TEAMS: Design(
        [(6.5, PLAIN), (32, NAME), (7.5, SCORE.strong), *[_TIEBREAK] * 4], font_size=11,
    ),
    Topic.AWARDS: Design(
        [(17, _SHORT_PROSE), (21, NAME), (16, _SHORT_PROSE), (6.5, SCORE),
         (33, _SHORT_PROSE), (10.5, MONEY), (14, PLAIN)],
        row_height=26.25, font_size=11, is_landscape=True,
    ),
    Topic.RATINGS: Design(
        [_NUMBER, (27, NAME), (7.5, PLAIN), (7, SCORE), (7.5, PLAIN.strong), (8, CHANGE),
         _RANGE, _RANGE, (7, PLAIN), (6.5, PLAIN), (7, PLAIN), (7, PLAIN.strong), (8, CHANGE),
         _ASIDE],
        notes_height=56, font_size=11,
    ),
    Topic.PLAYER: Design(
        [(7, PLAIN), (32, NAME), (10, PLAIN), (56, NAME)], notes_height=30,
    ),
    Topic.NEXT_ROUND: Design(
        [(14, NAME), (8, PLAIN), (8, PLAIN), (10, PLAIN), (26, NAME), (10, PLAIN), (26, NAME),
         (9, PLAIN), _ASIDE],
        notes_height=56,
    ),
    Topic.MISTAKES: Design(
        [(17, NAME), (26, NAME), (112, WORDS)], notes_height=6, is_landscape=True,
    ),
}  # fmt: skip


def add_output_sheet(book: Book, topic: Topic, first_row: int = FIRST_ROW) -> Sheet:
    """Its cells are left for `fit_event` to fill."""
    design = DESIGNS[topic]
    sheet = book.sheet(topic.value, row_height=design.row_height)
    sheet.column(1, 1, styles.INVISIBLE)
    if topic is Topic.PAIRINGS:
        _box_results(sheet)
    for column, (width, style) in enumerate(design.columns, 2):
        count = 1 + design.repeats * (column > len(design.columns))
        size = style.size + design.font_size - PLAIN.size
        sheet.column(column, width, style._replace(size=size), count=count)
    _top(sheet, topic, design)
    _draw_rows(sheet, first_row, len(design.columns) + design.repeats)
    book.define(output_name(topic), sheet.area(first_row, 1))
    sheet.freeze(FIRST_PRINTED_ROW)
    sheet.set_paper(f"{FIRST_PRINTED_ROW}:{FIRST_ROW - 1}", landscape=design.is_landscape)
    return sheet


def _top(sheet: Sheet, topic: Topic, design: Design) -> None:
    for row, height in enumerate((17, 28, design.notes_height), 1):
        sheet.row(row, height)
    advice = workings.line(topic, contents.ADVICE, failed=workings.failure(topic))
    sheet.formula(1, 2, advice, styles.ADVICE)
    if topic is not Topic.PLAYER:
        is_urgent = f'AND($B$1<>"",$B$1<>{quote(NOT_FITTED)})'
        sheet.when(sheet.area(1, 1, 1, 30), is_urgent, styles.ALARM)
    title = workings.line(topic, contents.TITLE, failed=quote(topic.value))
    sheet.formula(2, 2, title, styles.TITLE._replace(shrink=True))
    sheet.formula(3, 2, workings.line(topic, *contents.NOTES), styles.HINT._replace(wrap=True))
    for row in 2, 3:
        sheet.merge(sheet.area(row, 2, 1, GRIDS[topic].least_printed))


def _box_results(sheet: Sheet) -> None:
    line = Side("thin", color=styles.GRAY)
    box = {"border": Border(left=line, right=line, top=line, bottom=line)}
    full_width = GRIDS[Topic.PAIRINGS].public + 1
    codes = (kind * CODE_STEP + full_width for kind in (RowKind.BODY, RowKind.SHADED))
    is_game = f"OR({','.join(f'$A{FIRST_ROW}={code}' for code in codes)})"
    sheet.when(sheet.below(FIRST_ROW, _RESULT_COLUMN), is_game, box)


def _draw_rows(sheet: Sheet, top: int, width: int) -> None:
    line = Side("thin", color=styles.NAVY)
    white = Font(bold=True, color=styles.WHITE)
    ruled: dict[str, Any] = {"border": styles.underline(styles.FAINT)}
    formats: dict[RowKind, dict[str, Any]] = {
        RowKind.TITLE: {"font": white, "fill": styles.fill(styles.NAVY)},
        RowKind.CAPTION: {"font": Font(bold=True, color=styles.NAVY)},
        RowKind.UPPER_HEADING: styles.HEADING,
        RowKind.HEADING: styles.HEADING | {"border": Border(bottom=line)},
        RowKind.BODY: ruled,
        RowKind.SHADED: ruled | {"fill": styles.fill(styles.SHADE)},
    }
    for kind, style in formats.items():
        first = kind * CODE_STEP
        reached = f"AND(N($A{top})>={first}+COLUMN(),N($A{top})<{first + CODE_STEP})"
        sheet.when(sheet.below(top, 2, width), reached, style)


_FIRST_STEP = FIRST_ROW + 3
_GAMES = "old_rating,old_games,opponents,results,rules,kind,opponent_numbers"
_HUNDREDTHS = Style("0.00")
# Each step: its label, the input that must be above 0 for it to apply, its formula, its style and
# what it means. The names are those of `RatingInputs` and `RatedGame`.
_STEPS = (
    ("Rating before", "rated_games", "shown_rating", styles.WHOLE, "The rating at the start."),
    ("Points", "rated_games", "points_won", styles.SCORE, "In rated games: no byes or forfeits."),
    (
        "Expected points", "by_standard_formula", "USCF_EXPECT(old_rating,opponents)", _HUNDREDTHS,
        "What that rating usually scores against these opponents.",
    ),
    (
        "Effective games", "by_standard_formula", "USCF_NE(old_rating,old_games,rules)",
        _HUNDREDTHS, "How many games the old rating weighs as.",
    ),
    (
        "K", "by_standard_formula", "USCF_K(old_rating,old_games,rated_games,rules,kind)",
        _HUNDREDTHS, "Rating points for each point above or below the expected.",
    ),
    (
        "Bonus", "by_standard_formula", f"USCF_BONUS({_GAMES},history)", _HUNDREDTHS,
        "For a result well above the expected.",
    ),
    (
        "Floor", "rated_games", "MAX(USCF_FLOOR(peak,rules),other_floor)", styles.WHOLE,
        "The rating cannot fall below this.",
    ),
    (
        "New rating", "rated_games", f"USCF_NEWRATING({_GAMES},D{_FIRST_STEP + 6},history)",
        styles.WHOLE.strong, "",
    ),
)  # fmt: skip


def add_player_sheet(book: Book) -> None:
    """With nobody chosen, it calls no function."""
    sheet = add_output_sheet(book, Topic.PLAYER, _FIRST_STEP + len(_STEPS) + 1)
    sheet.put(FIRST_ROW, 2, "Player", styles.WORDS.strong)
    sheet.put(FIRST_ROW, 3, None, styles.LEFT_TEXT.input)
    book.define(PLAYER_NAME, sheet.area(FIRST_ROW, 3))
    for row, name in enumerate(RatingInputs._fields):
        book.define(name, workings.block_head(contents.RATING_INPUTS, row))
    for column, name in zip(contents.RATED_GAMES, RatedGame._fields, strict=True):
        book.define(name, workings.block_head(column, 0, contents.BLOCK.head_height))

    has_answered = f'{workings.failure(Topic.PLAYER)}=""'
    for column, heading in enumerate(("", "The new rating", "Value", "Meaning"), 2):
        style = styles.PLAIN if column == 4 else styles.WORDS
        sheet.put(_FIRST_STEP - 1, column, heading, style.heading._replace(size=10))
    for row, (label, needs, formula, style, meaning) in enumerate(_STEPS, _FIRST_STEP):
        sheet.put(row, 3, label, styles.WORDS._replace(bold=style.bold))
        sheet.formula(row, 4, f'IF({has_answered},IF({needs}>0,{formula},""),"")', style)
        sheet.put(row, 5, meaning, styles.HINT)
    sheet.formula(row, 5, f'IF({has_answered},how_it_adds_up&"","")', styles.HINT)
    sheet.when(sheet.area(_FIRST_STEP, 2, len(_STEPS), 4), "1=1", styles.RULED)
