"""A club's season: its members, a log of games, a leaderboard and a chart of ratings."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date, timedelta

from xlrating.limits import MAX_ENTRIES
from xlrating.rating.club import SEASON_COLUMNS
from xlrating.tables.cells.values import Cell, Rows, is_blank
from xlrating.tables.entry_columns import PLAIN, EntryColumn
from xlrating.tables.event_details import DETAIL_HEADINGS, Detail, Formulas
from xlrating.tables.game_list import GameColumn
from xlrating.tables.input_tables import CLUB_SHEETS, Role
from xlrating.workbook.capacity import Capacity
from xlrating.workbook.contents import club as block
from xlrating.workbook.examples import REPORT_DETAILS, invented_id, invented_name
from xlrating.workbook.room import FIRST_PRINTED_ROW, output_name
from xlrating.workbook.sheets import styles, workings
from xlrating.workbook.sheets.book import Book, Sheet, quote
from xlrating.workbook.sheets.charts import line_chart
from xlrating.workbook.sheets.input_sheets import (
    HEADER_ROW,
    InputSheet,
    add_input_sheet,
    offer,
    only_columns,
    show_status,
    start_sheet,
    style_of,
)
from xlrating.workbook.status import NOT_FITTED
from xlrating.xlsx.references import spell_area

_ORDINARY_PLAYERS = 150
_MEMBER_NAMES = "member_names"
_STEPS = (
    "On Club, type the club's name, and choose US Chess rules or classic Elo.",
    "On Entries, list the members with their ratings at the start of the season. With their IDs, "
    "Chess > Look up ratings fills those in. Give a newcomer an age, which sets the start.",
    "On Games, log each game: the date, White, Black, and 1, 0 or = for White's score. The order "
    "of the rows does not matter, and a fixed result corrects everything after it.",
    "The games of one day are rated together, as one event. To rate several days as one, or to "
    "split a day, give each event a name of its own under Event.",
    "Read or print Leaderboard. Ratings, game counts, peaks and floors carry from event to event.",
    "On Rating history, pick up to five players to chart. With none picked, it shows the leaders.",
    "To have a month's games rated by US Chess, choose Chess > Rating report.",
)
_SHEETS = {
    Role.EVENT: InputSheet(
        CLUB_SHEETS[Role.EVENT],
        "Only the rating report needs any of these.",
        [
            replace(Detail.NAME, hint="The club and season, such as Rook Street Club 2026."),
            replace(
                Detail.RULES,
                hint="Blank is US Chess, by date.",
                choices=[Formulas.OF_2001.value, Formulas.ELO.value],
            ),
            Detail.TIME_CONTROL,
            Detail.ONLINE,
            Detail.AFFILIATE, Detail.CITY, Detail.STATE, Detail.ZIP_CODE, Detail.CHIEF_TD,
        ],
    ),
    Role.ENTRIES: InputSheet(
        CLUB_SHEETS[Role.ENTRIES],
        "Ratings at the start of the season: 1523, 1234P12 if provisional, or Unr. The columns "
        "after Rating are optional, and are never printed.",
        [
            EntryColumn.NAME, EntryColumn.ID, *PLAIN, EntryColumn.AGE, EntryColumn.BIRTH_DATE,
            EntryColumn.START_RATING, EntryColumn.NOTES,
        ],
    ),
    Role.GAMES: InputSheet(
        CLUB_SHEETS[Role.GAMES],
        "Type White's score: 1, 0 or = (or d). X or F is a forfeit, which is not rated. Event is "
        "optional: all games with one name are rated together.",
        [
            GameColumn.DATE,
            GameColumn.EVENT,
            replace(GameColumn.WHITE, choices=_MEMBER_NAMES),
            replace(GameColumn.BLACK, choices=_MEMBER_NAMES),
            GameColumn.RESULT,
        ],
    ),
}  # fmt: skip
_LEADERBOARD = {
    "Name": (28, styles.NAME),
    "Rating": (8, styles.PLAIN.strong),
    "Change": (8.5, styles.CHANGE),
    "Note": (50, styles.HINT),
}
_FIRST_ROW = 4
"""Of the leaderboard and the chart: below the line for the director, the title and the notes."""


def build(tables: Mapping[Role, Rows], capacity: Capacity) -> bytes:
    """The club workbook. Its lists have no end, so only the leaderboard needs room."""
    capacity.check("club", players=MAX_ENTRIES)
    tables = {**tables, Role.ENTRIES: only_columns(tables.get(Role.ENTRIES, ()), _is_for_a_club)}
    book = Book()
    show_status(start_sheet(book, "A club's season", _STEPS), 2, Role.EVENT)
    for role, design in _SHEETS.items():
        sheet = add_input_sheet(book, role, design, tables.get(role, ()))
        if role is Role.ENTRIES:
            book.define(_MEMBER_NAMES, sheet.area(HEADER_ROW + 1, 1, 2000))
    _add_leaderboard(book)
    _add_history(book)
    workings.add_workings(book, block.CHECKS_FORMULA, [block.LEADERBOARD])
    capacity = Capacity(capacity.players or _ORDINARY_PLAYERS)
    return book.content(lambda workbook: block.fit_club(workbook, capacity))


def _is_for_a_club(cells: Sequence[Cell]) -> bool:
    """A list of players comes with an event's columns, such as Byes, even where they are empty."""
    column = EntryColumn.named(cells[0])
    return not (column and column.printed and all(map(is_blank, cells[1:])))


def _add_leaderboard(book: Book) -> None:
    """The array is left empty, for `fit_club` to enter."""
    sheet = book.sheet("Leaderboard", row_height=20)
    for column, heading in enumerate(SEASON_COLUMNS, 1):
        sheet.column(column, *_LEADERBOARD.get(heading, (7.5, styles.PLAIN)))
    _top(sheet, block.BOARD_ADVICE, block.BOARD_TITLE)
    sheet.formula(3, 1, _line(block.BASIS), styles.HINT)
    width = len(SEASON_COLUMNS)
    sheet.when(sheet.area(_FIRST_ROW, 1, 1, width), f'$A${_FIRST_ROW}<>""', styles.HEADING)
    sheet.when(sheet.below(_FIRST_ROW + 1, 1, width), f'$B{_FIRST_ROW + 1}<>""', styles.RULED)
    book.define(output_name(block.LEADERBOARD), sheet.area(_FIRST_ROW, 1))
    sheet.freeze(_FIRST_ROW)
    sheet.set_paper(f"{FIRST_PRINTED_ROW}:{_FIRST_ROW}")


def _add_history(book: Book) -> None:
    sheet = book.sheet("Rating history", is_input=True)  # Excel keeps the name History for itself.
    for column, width in enumerate((27, 3, 105), 1):
        sheet.column(column, width, styles.WORDS)
    _top(sheet, block.CHART_ADVICE, block.CHART_TITLE)
    note = "Estimated ratings after each event. An empty cell is the next leader."
    sheet.put(3, 1, note, styles.HINT)
    pick = replace(GameColumn.WHITE, heading="Players to chart", choices=_MEMBER_NAMES)
    sheet.put(_FIRST_ROW, 1, pick.heading, style_of(pick).heading)
    picked = sheet.area(_FIRST_ROW + 1, 1, block.FOLLOWED)
    for row in range(picked.row, picked.row + picked.height):
        sheet.put(row, 1, None, style_of(pick))
    offer(sheet, picked, pick)
    book.define(block.FOLLOWED_NAME, picked)
    place = sheet.area(_FIRST_ROW, 3, 22)
    plot = workings.block_head(0, 1, block.PLOT_HEIGHT)._replace(width=block.PLOT_WIDTH)
    line_chart(sheet, place, plot, "mmm d")
    sheet.set_paper(landscape=True)
    sheet.print_only(sheet.area(FIRST_PRINTED_ROW, 1, place.row + place.height - 1, place.column))


def _top(sheet: Sheet, advice: int, title: int) -> None:
    for row, height in enumerate((17, 28, 20), 1):
        sheet.row(row, height)
    failure = workings.failure(block.LEADERBOARD)
    sheet.formula(1, 1, _line(advice, failure), styles.ADVICE)
    sheet.when(sheet.area(1, 1, 1, 30), f'AND($A$1<>"",$A$1<>{quote(NOT_FITTED)})', styles.CAUTION)
    sheet.formula(2, 1, _line(title, quote(sheet.name)), styles.TITLE)


def _line(column: int, failed: str = '""') -> str:
    cell = spell_area(workings.block_head(column))
    return f'IF({workings.failure(block.LEADERBOARD)}="",{cell}&"",{failed})'


def example() -> dict[Role, Rows]:
    """Twelve invented members meet for twenty weeks. The stronger side usually wins."""
    ratings = (1840, 1765, 1702, 1688, 1610, 1575, 1490, 1433, "1380P10", 1295, 1210, None)
    strengths = (1800, 1850, 1640, 1700, 1760, 1560, 1480, 1400, 1620, 1300, 1250, 1350)
    members: list[list[Cell]] = [
        [invented_name(person), invented_id(person), rating, None, None]
        for person, rating in enumerate(ratings)
    ]
    members[0][3], members[-1][4] = 2012, "adult"
    luck = random.Random(5)
    games: list[list[Cell]] = []
    for week in range(20):
        day = date(2026, 1, 6) + timedelta(weeks=week)
        present = sorted(range(len(members)), key=lambda _: luck.random())[:10]
        for white, black in zip(present[::2], present[1::2], strict=True):
            lead = strengths[white] - strengths[black] + 900 * (luck.random() - 0.5)
            decided = "1-0" if lead > 0 else "0-1"
            result = "½-½" if abs(lead) < 60 else decided
            games.append([day, invented_name(white), invented_name(black), result])
    return {
        Role.EVENT: [
            DETAIL_HEADINGS,
            [Detail.NAME.heading, "Rook Street Club (invented players)"],
            [Detail.TIME_CONTROL.heading, "G/75;d5"],
            *([detail.heading, entry] for detail, entry in REPORT_DETAILS.items()),
        ],
        Role.ENTRIES: [["Name", "ID", "Rating", "Peak", "Age"], *members],
        Role.GAMES: [["Date", "White", "Black", "Result"], *games],
    }
