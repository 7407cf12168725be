"""The rating sheet: a wall chart, with each step of each player's rating in a formula to read.

To the right of the chart come the steps, then the opponents' ratings for each pass, and last
USCF_INPUTS, which sorts the chart's results into opponents and points.
"""

from collections.abc import Mapping
from typing import NamedTuple

from xlrating.errors import InputError
from xlrating.event.entry import ESTABLISHED_GAMES
from xlrating.functions.section import INPUT_COLUMNS
from xlrating.locations import address, column_letters
from xlrating.rating.floors import ABSOLUTE_FLOOR
from xlrating.tables.cells.values import Rows
from xlrating.tables.entry_columns import EntryColumn
from xlrating.tables.input_tables import Role
from xlrating.workbook.capacity import Capacity
from xlrating.workbook.sheets import styles, wall_chart
from xlrating.workbook.sheets.book import Book, Sheet, quote
from xlrating.workbook.sheets.styles import PLAIN, Style
from xlrating.workbook.sheets.wall_chart import DATE_CELL, HEADER_ROW, HELP
from xlrating.xlsx.references import spell_cells, spell_fixed
from xlrating.xlsx.workbook import Area

PLAYERS, ROUNDS = 60, 9
_USE_AN_EVENT = "Use the event workbook: save this, and choose Chess > Open results."
_TOO_MANY_PLAYERS = f"This sheet holds {PLAYERS} players. {_USE_AN_EVENT}"
_TOO_MANY_ROUNDS = f"This sheet holds rounds R1 to R{ROUNDS}, of one game each. {_USE_AN_EVENT}"
_RE_ENTRY = f"Two rows have one ID, and this sheet does not rate a re-entry. {_USE_AN_EVENT}"
_HOW = (
    "Estimates. Everyone is rated twice, the second time against the opponents' first pass. Click "
    "a figure to read its formula."
)
_CAPTION_ROW, _LAST_ROW = 3, HEADER_ROW + PLAYERS
_OPPONENT = Style(ink=styles.GRAY, shrink=True)


class _Step(NamedTuple):
    """A column of formulas, each of which shows nothing where its `condition` is false."""

    key: str
    """How the other formulas name it, in braces."""
    heading: str
    condition: str
    formula: str
    style: Style = PLAIN
    width: float = 9


_HAS_ROW = '{no}<>""'
_HAS_RATING = '{typed_rating}<>""'
_HAS_START = '{start}<>""'
_IS_STANDARD = '{formula}="standard"'
_HUNDREDTHS = Style("0.00")
_PRINTED_STEPS = (
    _Step("no", "No", '{status}=""', "{input_no}", Style(ink=styles.GRAY), 5),
    _Step("player", "Name", _HAS_ROW, '{typed_name}&""', styles.NAME, 21),
    _Step("before", "Rating", _HAS_ROW, "{input_rating}", width=7),
    _Step("score", "Rated points", _HAS_ROW, "SUM({points})", styles.SCORE, 7),
    _Step(
        "new", "New rating", _HAS_START,
        'USCF_NEWRATING({start},"",{second},{event},'
        "MAX({floor},{input_other_floor}),{input_history})",
        PLAIN.strong, 7,
    ),
    _Step("change", "Change", "ISNUMBER({before})", "{new}-{before}", styles.CHANGE, 8),
    _Step("formula", "Formula", _HAS_ROW, '{input_formula}&""'),
    # These two read only the chart's own cells, so a result does not make them calculate again.
    _Step(
        "ne", "Effective games", _HAS_RATING, "USCF_NE({typed_rating},{typed_games},{date})",
        _HUNDREDTHS,
    ),
    _Step(
        "floor", "Floor", _HAS_RATING,
        'IF({typed_floor}<>"",{typed_floor}+0,'
        'IF(OR({typed_games}="",{typed_games}>={established}),'
        "USCF_FLOOR({typed_rating},{date}),{lowest}))",
        width=7,
    ),
    _Step("k", "K", _IS_STANDARD, 'USCF_K({start},"",COUNT({points}),{date},{kind})', _HUNDREDTHS),
    _Step("e", "Expected points", _IS_STANDARD, "USCF_EXPECT({start},{second})", _HUNDREDTHS),
    _Step("bonus", "Bonus", _IS_STANDARD, 'USCF_BONUS({start},"",{second},{event})', _HUNDREDTHS),
)  # fmt: skip
# These are not printed, since an unrated child's start would give the age away.
_EARLIER_STEPS = (
    _Step("start", "Starts at", _HAS_ROW, "{input_start}", width=11),
    _Step(
        "estimate", "First estimate", _HAS_START,
        'IF(RIGHT({start},2)="P0",'
        'USCF_NEWRATING(LEFT({start},LEN({start})-1)&"1","",{starts},{points},{date}),{start})',
        width=11,
    ),
    _Step(
        "first_pass", "First pass", _HAS_START,
        'USCF_NEWRATING({start},"",{first},{event},{lowest},{input_history})',
    ),
)  # fmt: skip
_STEPS = _PRINTED_STEPS + _EARLIER_STEPS
# Each pass: its key, its caption, and the step that gives each opponent's rating in it.
_PASSES = (
    ("starts", "Opponents for a first estimate", "start"),
    ("first", "Opponents in the first pass", "estimate"),
    ("second", "Opponents in the second pass", "first_pass"),
)
_TYPED = ("typed_name", "typed_id", "typed_rating", "typed_games", "typed_floor")
"""The keys of the chart's columns, from B."""
_INPUTS = (
    "input_no",
    "input_rating",
    "input_start",
    "input_history",
    "input_other_floor",
    "input_formula",
    "input_re_entry",
)
"""The keys of `INPUT_COLUMNS`."""


def build(tables: Mapping[Role, Rows], capacity: Capacity) -> bytes:
    """The one sheet. Its entries may have results, under R1, R2, …"""
    capacity.check("rating_sheet", players=PLAYERS, rounds=ROUNDS)
    if len(tables.get(Role.ENTRIES, ())) > 1 + PLAYERS:
        raise InputError(f"The rating sheet holds {PLAYERS} players. Make a Swiss instead.")
    book = Book()
    before_rounds = EntryColumn.GAMES, EntryColumn.FLOOR, EntryColumn.AGE
    sheet, chart = wall_chart.chart_sheet(
        book, "Rating sheet", tables, PLAYERS, ROUNDS, before_rounds
    )
    _Layout(sheet, chart).draw()
    return book.content()


class _Layout:
    """Where each column of the sheet lies, and the formulas that refer to them."""

    def __init__(self, sheet: Sheet, chart: Area) -> None:
        self.sheet, self.chart = sheet, chart
        self.areas = {key: self._columns(column) for column, key in enumerate(_TYPED, 2)}
        # An empty column follows the chart, so that sorting it leaves the formulas alone.
        self.gap = self._columns(chart.width + 1)
        widths = dict.fromkeys((step.key for step in _STEPS), 1)
        widths |= {key: ROUNDS for key, _, _ in _PASSES}
        widths |= dict.fromkeys(_INPUTS, 1) | {"opponents": ROUNDS, "points": ROUNDS}
        column = self.gap.column + 1
        for key, width in widths.items():
            self.areas[key] = self._columns(column, width)
            column += width
        self.kind = sheet.area(HEADER_ROW, column)

    def _columns(self, column: int, width: int = 1) -> Area:
        return self.sheet.area(HEADER_ROW + 1, column, PLAYERS, width)

    def draw(self) -> None:
        # The chart is narrow, so that the new ratings are in view beside it.
        dimensions = self.sheet.worksheet.column_dimensions
        for column, width in enumerate((22, 10.5, 9, 7, 6.5, 6, *[5] * ROUNDS), 2):
            dimensions[column_letters(column)].width = width
        self.sheet.worksheet.sheet_view.zoomScale = 90
        self.sheet.column(self.gap.column, 3)
        self._inputs()
        status = self._status()
        for row in range(HEADER_ROW + 1, _LAST_ROW + 1):
            self._player_row(row, status)
        self._headings()
        self._paper(status)

    def _inputs(self) -> None:
        sheet, left = self.sheet, self.areas["input_no"].column
        block = sheet.area(HEADER_ROW, left, 1 + PLAYERS, len(INPUT_COLUMNS) + 2 * ROUNDS)
        for column in range(left, left + block.width):
            sheet.column(column, 10, Style(ink=styles.GRAY))
            sheet.put(HEADER_ROW, column, None, PLAIN.heading)
        sheet.formula(self.kind.row, self.kind.column, wall_chart.KIND_FORMULA, PLAIN.heading)
        call = f"USCF_INPUTS({spell_cells(self.chart)},{DATE_CELL},{spell_fixed(self.kind)})"
        sheet.array(block, call, PLAIN.heading)
        sheet.when(block, f"ISERROR({address(HEADER_ROW, left)})", styles.INVISIBLE_ERROR)

    def _status(self) -> str:
        """The cell that names the first mistake. While it does, no rating is shown."""
        sheet = self.sheet
        below = sheet.area(_LAST_ROW + 1, 2, 1000, self.chart.width - 1)
        beside = self.gap._replace(row=HEADER_ROW, height=1 + PLAYERS)
        first_points = spell_fixed(sheet.area(HEADER_ROW, self.areas["points"].column))
        too_large = {
            f"COUNTA({spell_cells(below)})>0": quote(_TOO_MANY_PLAYERS),
            f"COUNTA({spell_cells(beside)})>0": quote(_TOO_MANY_ROUNDS),
        }
        not_rated = {
            f"COUNTA({spell_cells(self.areas['typed_name']._replace(width=3))})=0": quote(HELP),
            f"ISERROR({first_points})": quote(wall_chart.FAILED),
            f'{first_points}&""<>"Points 1"': quote(_TOO_MANY_ROUNDS),
            f"COUNT({spell_cells(self.areas['input_re_entry'])})>0": quote(_RE_ENTRY),
        }
        check = self.kind._replace(column=self.kind.column + 1, width=3)
        return wall_chart.status_line(sheet, self.chart, check, too_large, not_rated)

    def _player_row(self, row: int, status: str) -> None:
        cells = {
            key: spell_cells(area._replace(row=row, height=1)) for key, area in self.areas.items()
        }
        cells |= {"status": status, "date": DATE_CELL, "kind": spell_fixed(self.kind)}
        cells |= {"established": str(ESTABLISHED_GAMES), "lowest": str(ABSOLUTE_FLOOR)}
        cells["event"] = "{points},{date},{kind},{opponents}".format_map(cells)
        for step in _STEPS:
            formula = f'IF({step.condition},{step.formula},"")'.format_map(cells)
            self.sheet.formula(row, self.areas[step.key].column, formula, step.style)
        for key, _, source in _PASSES:
            ratings, numbers = spell_fixed(self.areas[source]), spell_fixed(self.areas["input_no"])
            for index in range(ROUNDS):
                opponent = address(row, self.areas["opponents"].column + index)
                formula = (
                    f'IF(ISNUMBER({opponent}),INDEX({ratings},MATCH({opponent},{numbers},0)),"")'
                )
                self.sheet.formula(row, self.areas[key].column + index, formula, _OPPONENT)

    def _headings(self) -> None:
        sheet = self.sheet
        for step in _STEPS:
            column = self.areas[step.key].column
            sheet.column(column, step.width)
            sheet.put(HEADER_ROW, column, step.heading, step.style.heading)
        for key, caption, _ in _PASSES:
            left = self.areas[key].column
            sheet.column(left, 8, count=ROUNDS)
            sheet.put(_CAPTION_ROW, left, caption, styles.SUBTITLE)
            for number in range(1, ROUNDS + 1):
                sheet.put(HEADER_ROW, left + number - 1, f"Round {number}", PLAIN.heading)

    def _paper(self, status: str) -> None:
        """One upright page, with the steps and without the chart, which may hold ages."""
        sheet, left, width = self.sheet, self.areas["no"].column, len(_PRINTED_STEPS)
        title = 'IF(B1="","Ratings",B1)&IF(B2="","",": "&B2)'
        sheet.formula(1, left, title, styles.SUBTITLE)
        sheet.formula(2, left, f'IF({status}="",{quote(_HOW)},"Not ready yet.")', styles.HINT)
        rows = self._columns(left, len(_STEPS))
        sheet.when(rows, f'${address(rows.row, left)}<>""', styles.RULED)
        sheet.set_paper()
        sheet.worksheet.page_setup.fitToHeight = 1
        sheet.worksheet.sheet_format.defaultRowHeight = 14.5
        sheet.print_only(sheet.area(1, left, _LAST_ROW, width))


def example() -> dict[Role, Rows]:
    """The wall chart's example, with an unrated player and a forfeit."""
    tables = wall_chart.example()
    header, *rows = map(list, tables[Role.ENTRIES])
    rows[-1][header.index("Rating")] = "Unr"
    rows[4][-1], rows[6][-1] = "X7", "F5"
    return tables | {Role.ENTRIES: [header, *rows]}
