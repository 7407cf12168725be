"""The simplest template: a wall chart, and USCF_SECTION beside it.

The commands read it as they read any wall chart, and so a copy of it too.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from xlrating.functions.section import NO_PROBLEMS
from xlrating.limits import MAX_ROUNDS
from xlrating.locations import address
from xlrating.tables.cells.values import Rows, cell_at
from xlrating.tables.chart_layout import RATING_COLUMNS
from xlrating.tables.columns import Column, Look
from xlrating.tables.entry_columns import EntryColumn, round_named
from xlrating.tables.event_details import Detail
from xlrating.tables.input_tables import WALL_CHART_NAME, Role
from xlrating.workbook.capacity import MOST_PLAYERS, Capacity, check_size
from xlrating.workbook.examples import invented_id, invented_name
from xlrating.workbook.sheets import styles
from xlrating.workbook.sheets.book import Book, Sheet, quote
from xlrating.workbook.sheets.input_sheets import input_table, offer, only_columns, style_of
from xlrating.workbook.sheets.styles import PLAIN
from xlrating.workbook.status import HAS_NO_ADD_IN, NO_ADD_IN, NOT_FITTED
from xlrating.workbook.templates import printed_rows_cell, printing
from xlrating.xlsx.references import spell_cells, spell_fixed
from xlrating.xlsx.workbook import Area

_ORDINARY_PLAYERS, _ORDINARY_ROUNDS = 200, 6
HEADER_ROW = 6
_KEPT: list[Column[Any]] = [
    EntryColumn.NAME, EntryColumn.ID, EntryColumn.RATING, EntryColumn.GAMES, EntryColumn.PEAK,
    EntryColumn.FLOOR,
]  # fmt: skip
_TITLES: list[Column[Any]] = [
    replace(Detail.NAME, heading="Event"),
    replace(Detail.NAME, heading="Section", hint="Such as Open. For another, copy this sheet."),
    Detail.TIME_CONTROL,
    replace(Detail.LAST_DAY, heading="Date", hint="The last day, such as 2026-03-28."),
]
DATE_CELL = "$B$4"
KIND_FORMULA = 'IF($B$3="","",USCF_SYSTEM($B$3))'
"""The rating system that the time control decides."""
_STATUS_ROW = len(_TITLES)
"""Beside the date, where no reader takes it for the name of the event."""
HELP = (
    "Type W12, D12 or L12 for each game, in one player's row or both; X, F, B, H or U if unplayed."
)
FAILED = "The date or the time control cannot be read, or a cell holds an error."
_NO_ROOM = "The formula on the right does not reach the last rows. Extend its range."
_ANSWER = {
    "No": (5, styles.Style(ink=styles.GRAY)),
    "Name": (24, styles.NAME),
    "Score": (7, styles.SCORE),
    "New rating": (8, PLAIN.strong),
    "Change": (8, styles.CHANGE),
    "Note": (70, styles.HINT),
    "Unrounded": (11, styles.Style("0.00")),
}


def build(tables: Mapping[Role, Rows], capacity: Capacity) -> bytes:
    """The one sheet. Its entries may have results, under R1, R2, …"""
    capacity.check("wall_chart", players=MOST_PLAYERS, rounds=MAX_ROUNDS)
    rows = _chart_rows(tables.get(Role.ENTRIES, ()))
    rounds = capacity.rounds or max(
        filter(None, map(round_named, rows[0])), default=_ORDINARY_ROUNDS
    )
    room = max(capacity.players or _ORDINARY_PLAYERS, len(rows) + 10)
    check_size(room, rounds)
    book = Book()
    sheet, chart = chart_sheet(
        book, "Wall chart", tables, room, rounds, (), [EntryColumn.START_RATING]
    )
    answer = _answer(sheet, chart)
    _status(sheet, chart, answer)
    sheet.set_paper(f"{HEADER_ROW}:{HEADER_ROW}", landscape=True)
    return book.content(lambda _: printing(answer, len(rows) - 1))


def chart_sheet(
    book: Book,
    name: str,
    tables: Mapping[Role, Rows],
    room: int,
    rounds: int,
    before_rounds: Sequence[Column[Any]] = (),
    after_rounds: Sequence[Column[Any]] = (),
) -> tuple[Sheet, Area]:
    """A sheet with the titles and a chart numbered for so many players, and the chart's area."""
    columns: list[Column[Any]] = [
        replace(EntryColumn.NUMBER, width=12),
        EntryColumn.NAME,
        EntryColumn.ID,
        EntryColumn.RATING,
        *before_rounds,
        *(Column(f"R{number}", width=6.5, look=Look.CODE) for number in range(1, rounds + 1)),
        *after_rounds,
    ]
    rows = _chart_rows(tables.get(Role.ENTRIES, ()), columns)
    sheet = book.sheet(name, is_input=True)
    chart = input_table(sheet, HEADER_ROW, columns, rows)._replace(height=1 + room)
    for number in range(len(rows), room + 1):
        sheet.put(HEADER_ROW + number, 1, number, PLAIN.input)
    _titles(sheet, tables.get(Role.EVENT, ()))
    book.define(WALL_CHART_NAME, sheet.area(HEADER_ROW, 1))
    sheet.freeze(HEADER_ROW, 2)
    return sheet, chart


def _chart_rows(entries: Rows, more: Sequence[Column[Any]] = ()) -> Rows:
    """Numbered, and with only the columns that bear on ratings and may be printed."""
    wanted = {*_KEPT, *more}
    rows = only_columns(
        entries, lambda cells: EntryColumn.named(cells[0]) in wanted or round_named(cells[0])
    )
    return [[number or "No", *row] for number, row in enumerate(rows or [[]])]


def _titles(sheet: Sheet, details: Rows) -> None:
    given = {cell_at(row, 0): cell_at(row, 1) for row in details}
    sheet.row(HEADER_ROW - 1, 6)
    for row, title in enumerate(_TITLES, 1):
        sheet.row(row, 18)
        sheet.put(row, 1, title.heading, styles.WORDS.strong)
        style = style_of(title)._replace(align="left", shrink=True)
        sheet.put(row, 2, given.get(title.heading), style)
        offer(sheet, sheet.area(row, 2), title)


def _answer(sheet: Sheet, chart: Area) -> Area:
    """An empty column stands before it, so that sorting the chart leaves it alone."""
    answer = chart._replace(column=chart.width + 2, width=len(RATING_COLUMNS))
    sheet.column(answer.column - 1, 2)
    for column, heading in enumerate(RATING_COLUMNS, answer.column):
        width, style = _ANSWER.get(heading, (8, PLAIN))
        sheet.column(column, width, style._replace(shrink=heading != "Note"))
        sheet.put(HEADER_ROW, column, None, style.heading)
    # In a hidden cell, since inside the array Calc would work it out again for each of its cells.
    printed = printed_rows_cell(answer)
    sheet.formula(printed.row + 2, printed.column, KIND_FORMULA, PLAIN)
    kind = spell_fixed(sheet.area(printed.row + 2, printed.column))
    sheet.array(answer, f"USCF_SECTION({spell_cells(chart)},{DATE_CELL},{kind})", PLAIN.heading)
    corner = address(answer.row, answer.column)
    sheet.when(answer, f"ISERROR({corner})", styles.INVISIBLE_ERROR)
    sheet.when(answer, f'{corner}<>""', styles.RULED)
    return answer


def _status(sheet: Sheet, chart: Area, answer: Area) -> None:
    """Hidden columns after the answer hold the last printed row, and the first problem."""
    printed = printed_rows_cell(answer)

    def has_names_below(last_row: str) -> str:
        return f"COUNTA(B:B)>COUNTA(B1:INDEX(B:B,{last_row}))"

    lines = {
        f"ISERROR({spell_fixed(sheet.area(answer.row, answer.column))})": quote(FAILED),
        has_names_below(f"ROW(A{chart.row + chart.height - 1})"): quote(_NO_ROOM),
        has_names_below(spell_fixed(sheet.area(printed.row, printed.column))): quote(NOT_FITTED),
    }
    status_line(sheet, chart, printed._replace(row=printed.row + 1), {}, lines)


def status_line(
    sheet: Sheet, chart: Area, check: Area, first: Mapping[str, str], last: Mapping[str, str]
) -> str:
    """Show the chart's first mistake above it, mark its cell, and return the line's address.

    USCF_CHECK goes into three hidden columns from `check`. `first` and `last` give other lines by
    their conditions, both as formulas, which come before and after a mistake.
    """
    sheet.array(check._replace(height=1, width=3), f"USCF_CHECK({spell_cells(chart)})")
    sheet.column(check.column, 8, hidden=True, count=3)
    text, row, column_in_chart = (
        spell_fixed(sheet.area(check.row, check.column + n)) for n in range(3)
    )
    lines = {
        f"IF(ISERROR({text}),{HAS_NO_ADD_IN},FALSE)": quote(NO_ADD_IN),
        **first,
        f"ISERROR({text})": quote(FAILED),
        f'{text}&""<>{quote(NO_PROBLEMS)}': f'{text}&""',
        **last,
        f"COUNTA(B{chart.row}:D{chart.row + chart.height - 1})<4": quote(HELP),
    }
    formula = '""'
    for condition, line in reversed(lines.items()):
        formula = f"IF({condition},{line},{formula})"
    cell = sheet.formula(_STATUS_ROW, 3, formula, styles.ADVICE)
    status = spell_fixed(cell)
    is_urgent = f'AND({status}<>"",{status}<>{quote(HELP)},{status}<>{quote(NOT_FITTED)})'
    sheet.when(cell._replace(width=20), is_urgent, styles.ALARM)
    top = spell_fixed(sheet.area(chart.row, 1))
    is_first_problem = f"AND(ROW()=ROW({top})-1+N({row}),COLUMN()=N({column_in_chart}))"
    sheet.when(chart, is_first_problem, styles.ALARM)
    return status


def example() -> dict[Role, Rows]:
    """Nine invented players, after four rounds."""
    chart = {
        1987: "W5 W3 D2 W4", 1915: "W6 W4 D1 W3", 1822: "W7 L1 W6 L2", 1766: "W8 L2 W5 L1",
        1731: "L1 W9 L4 W7", "1689P18": "L2 W7 L3 W8", 1605: "L3 L6 B L5", 1548: "L4 B D9 L6",
        1462: "B L5 D8 H",
    }  # fmt: skip
    details = ("Spring Swiss (invented)", "Open", "G/75;d5", date(2026, 3, 28))
    return {
        Role.EVENT: [[title.heading, cell] for title, cell in zip(_TITLES, details, strict=True)],
        Role.ENTRIES: [
            ["Name", "ID", "Rating", "R1", "R2", "R3", "R4"],
            *(
                [invented_name(person), invented_id(person), rating, *results.split()]
                for person, (rating, results) in enumerate(chart.items())
            ),
        ],
    }
