"""The calculator: one player's new rating, with each step in a cell of its own."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from xlrating.limits import MAX_ROUNDS
from xlrating.locations import address
from xlrating.tables.cells.values import Cell, Rows, cell_at
from xlrating.tables.columns import Column
from xlrating.tables.event_details import DETAIL_HEADINGS, Detail
from xlrating.tables.input_tables import CARD_NAME, Role
from xlrating.tables.score_card import CardColumn
from xlrating.tables.table import key_of
from xlrating.workbook import status
from xlrating.workbook.capacity import Capacity
from xlrating.workbook.contents import calculator as block
from xlrating.workbook.contents.calculator import Figure
from xlrating.workbook.examples import invented_name
from xlrating.workbook.sheets import styles, workings
from xlrating.workbook.sheets.book import Book, Sheet, quote
from xlrating.workbook.sheets.charts import line_chart
from xlrating.workbook.sheets.input_sheets import (
    input_table,
    offer,
    only_columns,
    start_sheet,
    style_of,
)
from xlrating.workbook.sheets.styles import PLAIN, SCORE, WHOLE, Style
from xlrating.workbook.status import NO_ADD_IN, NO_MISTAKES
from xlrating.xlsx.references import spell_area, spell_cells
from xlrating.xlsx.workbook import Area

_WIDTHS = (30, 11, 11, 11, 11, 36)
_ROUNDED_EARLY = "The text calculates with its own rounded figures."
_LIVE = "Each calculated cell holds a live formula, with the rules set to 2001."


def add_worked_examples(book: Book) -> None:
    page = book.sheet("2001 examples")
    for column, width in enumerate(_WIDTHS, 1):
        page.column(column, width)
    page.row(1, 28)
    page.put(1, 1, "The worked examples of the 2001 text", styles.TITLE)
    line = f"IF(ISERROR(USCF_FLOOR(1941,2001)),{quote(NO_ADD_IN)},{quote(_LIVE)})"
    page.formula(2, 1, line, styles.HINT)
    sheet = _Examples(page)

    player, games = sheet.example("Special formula", 1500, 6, [1400, 1550, 1650], [1, 0, 0.5])
    sheet.answers([("New rating", f"USCF_NEWRATING({player},{games},2001)", "1511", "")])

    player, _ = sheet.example("Effective games", 1700, 30)
    sheet.answers([("Effective games", f"USCF_NE({player},2001)", "26.7", "")])

    player, games = sheet.example(
        "Standard formula", 1300, 45, [1250, 1400, 1500, 1550], [1, 1, 1, 0.5]
    )
    rating, opponents = player.split(",")[0], games.split(",")[0]
    sheet.answers(
        [
            ("Effective games", f"USCF_NE({player},2001)", "16.57", ""),
            ("K", f"USCF_K({player},COUNT({opponents}),2001)", "38.89", _ROUNDED_EARLY),
            ("Expected score", f"USCF_EXPECT({rating},{opponents})", "1.363", ""),
            ("Bonus", f"USCF_BONUS({player},{games},2001)", "63.11", _ROUNDED_EARLY),
            (
                "New rating",
                f"USCF_NEWRATING({player},{games},2001)",
                "1447",
                "The text says three wins and a loss, but scores 3½.",
            ),
        ]
    )

    sheet.heading("Floors")
    sheet.answers(
        [
            ("Floor from a peak of 1941", "USCF_FLOOR(1941,2001)", "1700", ""),
            (
                "Floor from a peak of 1588",
                "USCF_FLOOR(1588,2001)",
                "100",
                "Under today's rules it is 1300.",
            ),
        ]
    )
    page.set_paper()
    page.print_only(page.area(1, 1, sheet.row, len(_WIDTHS)))


class _Examples:
    def __init__(self, page: Sheet) -> None:
        self._page = page
        self.row = 2

    def heading(self, words: str) -> None:
        self.row += 1
        self._page.put(self.row, 1, words, styles.SUBTITLE)
        self._page.row(self.row, 26)

    def example(
        self,
        words: str,
        rating: int,
        games: int,
        opponents: Sequence[int] = (),
        results: Sequence[float] = (),
    ) -> tuple[str, str]:
        """The arguments for the player, and for the games."""
        self.heading(words)
        player = self._given("Rating, and earlier games", [rating, games])
        lines = (("Opponents", opponents), ("Results", results)) if opponents else ()
        played = ",".join(spell_cells(self._given(label, numbers)) for label, numbers in lines)
        return f"{address(player.row, 2)},{address(player.row, 3)}", played

    def _given(self, label: str, numbers: Sequence[float]) -> Area:
        self.row += 1
        self._page.put(self.row, 1, label, styles.WORDS)
        for column, number in enumerate(numbers, 2):
            self._page.put(self.row, column, number, styles.PLAIN)
        return self._page.area(self.row, 2, width=len(numbers))

    def answers(self, answers: Sequence[tuple[str, str, str, str]]) -> None:
        """Each is a label, a formula, the answer as printed, and a remark."""
        page = self._page
        self.row += 1
        for column, heading in enumerate(("", "Calculated", "Printed", "", "", ""), 1):
            page.put(self.row, column, heading, styles.PLAIN.heading)
        for label, formula, printed, remark in answers:
            self.row += 1
            style = Style(f"0.{'0' * len(printed.partition('.')[2])}".rstrip("."))
            page.put(self.row, 1, label, styles.WORDS)
            page.formula(self.row, 2, formula, style.strong)
            page.put(self.row, 3, float(printed), style)
            page.put(self.row, 4, remark, styles.HINT)


_STEPS = (
    "On Calculator, type your rating. If it is provisional, add its games, as in 1234P12.",
    "Type the time control and the date. They decide the rating system and the rules; or pick the "
    "2001 formulas from the list.",
    "Type each opponent's rating, and your result: W, D or L (or 1, ½, 0).",
    "Read the new rating, with every step that leads to it. Click a step to see its formula.",
    "The chart shows the new rating for every score. Type a target to see the score that it needs.",
    "The calculator sees only your games, so it is typically 3 points from the official rating. "
    "The event workbooks see everyone's, and come closer.",
    "The sheet 2001 examples works the examples of the 2001 text beside their printed answers.",
)
_DETAILS: list[Column[Any]] = [
    Detail.RATING, Detail.EARLIER_GAMES, Detail.PEAK, Detail.FLOOR, Detail.TARGET,
    Detail.TIME_CONTROL,
    replace(Detail.LAST_DAY, hint="Such as 2026-03-28. It decides the rules."),
    Detail.ONLINE, Detail.RULES,
]  # fmt: skip
_GAMES = CardColumn.ALL
_HEADINGS = [column.heading for column in _GAMES]

_PLAYER = "rating,earlier_games"
_EVENT = f"{_PLAYER},opponents,results,rules,kind,opponent_ids"
_TWO_DECIMALS, _THREE_DECIMALS = Style("0.00"), Style("0.000")
_FIGURES = {
    Figure.FORMULA: ('formula_used&""', PLAIN),
    Figure.EFFECTIVE_GAMES: (f"USCF_NE({_PLAYER},rules)", _TWO_DECIMALS),
    Figure.SCORE: ("SUM(results)", SCORE),
    Figure.EXPECTED_SCORE: ("USCF_EXPECT(rating,opponents)", _THREE_DECIMALS),
    Figure.K: (f"USCF_K({_PLAYER},COUNT(results),rules,kind)", _TWO_DECIMALS),
    Figure.BONUS: (f"USCF_BONUS({_EVENT})", _TWO_DECIMALS),
    Figure.FLOOR: ("IF(ISNUMBER(typed_floor),typed_floor,USCF_FLOOR(peak,rules))", WHOLE),
    Figure.NEW_RATING: (
        f"USCF_NEWRATING({_EVENT},rating_floor)",
        Style("0", size=15, ink=styles.NAVY, bold=True),
    ),
    Figure.CHANGE: ("rating_change", styles.CHANGE),
    Figure.PERFORMANCE: ("USCF_PERFORMANCE(opponents,results)", WHOLE),
    Figure.SCORE_NEEDED: (
        f"USCF_NEEDED({_PLAYER},paired_with,target,rules,kind)",
        SCORE._replace(shrink=True),
    ),
}

# The details stand above the games, in the first three columns. Those hold no formula, so that
# the call that reads them does not depend on itself.
_DETAILS_ROW, _GAMES_ROW = 4, 17
_EXPECTANCY, _STEP, _VALUE, _HOW = 4, 6, 7, 8
_CHART_ROWS = 14
_BLOCK = Area(workings.NAME, 3, 1, block.HEIGHT, block.WIDTH)


def build(tables: Mapping[Role, Rows], capacity: Capacity) -> bytes:
    """The calculator. It always has room for as many games as a section may have rounds."""
    capacity.check("calculator", players=MAX_ROUNDS, rounds=MAX_ROUNDS)
    book = Book()
    start_sheet(book, "Rating calculator", _STEPS)
    sheet = book.sheet(block.SHEET, is_input=True)
    # There is no place for columns of the user's own, as the steps stand beside the games.
    games = only_columns(tables.get(Role.GAMES, ()), lambda cells: cells[0] in _HEADINGS)
    input_table(sheet, _GAMES_ROW, _GAMES, games)
    for column, width in enumerate((12, 2, 17, 11, 66), _EXPECTANCY):
        sheet.column(column, width)
    _top(sheet)
    _details(sheet, tables.get(Role.EVENT, ()))
    _figures(book, sheet)
    _expectancies(sheet)
    sheet.put(_GAMES_ROW, _STEP, "New rating by score, from all the games listed", styles.SUBTITLE)
    plot = _cells(block.PLOT, 0, 1 + block.PLOT_POINTS)._replace(width=block.WIDTH - block.PLOT)
    line_chart(sheet, sheet.area(_GAMES_ROW + 1, _STEP, _CHART_ROWS, 3), plot, "General")
    rows = max(_CHART_ROWS + 2, len(games), capacity.rounds or capacity.players or 0)
    sheet.set_paper(landscape=True)
    sheet.print_only(sheet.area(1, 1, _GAMES_ROW + rows, _HOW))
    book.define(CARD_NAME, sheet.below(_DETAILS_ROW - 1, 1, len(_GAMES)))
    add_worked_examples(book)
    _add_workings(book)
    return book.content()


def _cells(column: int, row: int = 0, height: int = 1) -> Area:
    """Cells of the block, counted from 0."""
    return Area(_BLOCK.sheet, _BLOCK.row + row, _BLOCK.column + column, height)


def _top(sheet: Sheet) -> None:
    for row in range(1, _GAMES_ROW):
        sheet.row(row, {1: 28, _DETAILS_ROW - 1: 6}.get(row, 19))
    sheet.row(_GAMES_ROW, 19)
    sheet.put(1, 1, "Rating calculator", styles.TITLE)
    sheet.formula(2, 1, f'IFERROR(status_line&" "&basis,{quote(NO_ADD_IN)})', styles.STATUS)
    is_clear = f"LEFT($A$2,{len(NO_MISTAKES)})={quote(NO_MISTAKES)}"
    sheet.when(sheet.area(2, 1, 1, 30), f"NOT({is_clear})", styles.ALARM)
    mark = f"{workings.row_mark(Role.EVENT)}+COLUMN()"
    typed = sheet.area(_DETAILS_ROW, 1, _GAMES_ROW + MAX_ROUNDS, len(_GAMES))
    sheet.when(typed, f"COUNTIF({status.MARKS_NAME},{mark})>0", styles.ALARM)


def _details(sheet: Sheet, rows: Rows) -> None:
    given = {key_of(cell_at(row, 0)): cell_at(row, 1) for row in rows[1:]}
    sheet.put(_DETAILS_ROW, 1, DETAIL_HEADINGS[0], styles.WORDS.heading)
    sheet.put(_DETAILS_ROW, 2, DETAIL_HEADINGS[1], PLAIN.heading)
    for row, detail in enumerate(_DETAILS, _DETAILS_ROW + 1):
        sheet.put(row, 1, detail.heading, styles.WORDS)
        sheet.put(row, 2, given.get(key_of(detail.heading)), style_of(detail))
        offer(sheet, sheet.area(row, 2), detail)


def _figures(book: Book, sheet: Sheet) -> None:
    for column, heading in enumerate(("Step", "Value", "How"), _STEP):
        style = PLAIN if column == _VALUE else styles.WORDS
        sheet.put(_DETAILS_ROW, column, heading, style.heading)
    for index, (figure, (formula, style)) in enumerate(_FIGURES.items()):
        row = _DETAILS_ROW + 1 + index
        sheet.put(row, _STEP, figure.value, style._replace(align="left"))
        how = f'IFERROR({spell_area(_cells(block.HOW, index))}&"","")'
        sheet.formula(row, _HOW, how, styles.HINT._replace(shrink=True))
        cell = sheet.formula(row, _VALUE, f'IF({address(row, _HOW)}="","",{formula})', style)
        if figure is Figure.FLOOR:
            book.define("rating_floor", cell)
        elif figure is Figure.NEW_RATING:
            sheet.row(row, 24)
    sheet.when(sheet.area(_DETAILS_ROW + 1, _STEP, len(_FIGURES), 3), "1=1", styles.RULED)


def _expectancies(sheet: Sheet) -> None:
    sheet.put(_GAMES_ROW, _EXPECTANCY, "Expectancy", PLAIN.heading)
    opponent = f"INDEX(paired_with,ROW()-ROW({spell_area(sheet.area(_GAMES_ROW, _EXPECTANCY))}))"
    formula = f'IF(AND(ISNUMBER(rating),ISNUMBER({opponent})),USCF_EXPECT(rating,{opponent}),"")'
    for row in range(_GAMES_ROW + 1, _GAMES_ROW + 1 + MAX_ROUNDS):
        sheet.formula(row, _EXPECTANCY, formula, _THREE_DECIMALS)


def _add_workings(book: Book) -> None:
    """Each argument gets a name, so that a step's formula reads like the function's help."""
    sheet = book.sheet(workings.NAME, hidden=True)
    read = f"INDEX({CARD_NAME},1,1):INDEX({CARD_NAME},{_GAMES_ROW + 2 * MAX_ROUNDS},{len(_GAMES)})"
    sheet.formula(1, 1, f"ROW(INDEX({CARD_NAME},1,1))", PLAIN)
    sheet.formula(1, 2, f"COUNTA({CARD_NAME})-COUNTA({read})", PLAIN)
    errors = sheet.formula(1, 3, f"SUMPRODUCT(--ISERROR({read}))", PLAIN)
    book.define("typed_card", workings.with_errors_as_text(read, spell_area(errors)))
    room = spell_area(sheet.area(1, 1, 1, 2))
    sheet.array(_BLOCK, f'USCF_WORKBOOK(typed_card,"{block.CALCULATOR}","","","",{room})')
    for row, name in enumerate(block.ARGUMENTS):
        book.define(name, _cells(0, row))
    for column, name in enumerate(block.GAME_COLUMNS, 1):
        book.define(name, _cells(column, 0, block.HEIGHT))
    book.define(status.MARKS_NAME, _cells(block.MARKS, 0, block.HEIGHT))


def example() -> dict[Role, Rows]:
    """Five games against invented opponents."""
    details: dict[Column[Any], Cell] = {
        Detail.RATING: 1642,
        Detail.PEAK: 1711,
        Detail.TARGET: 1700,
        Detail.TIME_CONTROL: "G/90;+30",
        Detail.LAST_DAY: date(2026, 3, 28),
    }
    games = ((1915, "L"), (1605, "W"), (1731, "W"), (1822, "D"), (1766, "W"))
    return {
        Role.EVENT: [DETAIL_HEADINGS, *([label.heading, cell] for label, cell in details.items())],
        Role.GAMES: [_HEADINGS, *([invented_name(n), *game] for n, game in enumerate(games))],
    }
