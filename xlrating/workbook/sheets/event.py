"""The event workbook. `swiss`, `quads` and `round_robin` differ only in their first rows."""

from collections.abc import Mapping
from typing import NamedTuple

from xlrating.event.section import Format
from xlrating.event.tiebreaks import Tiebreak
from xlrating.limits import MAX_ROUNDS
from xlrating.pages.page import Topic
from xlrating.pairing import requests
from xlrating.tables import sections
from xlrating.tables.cells.settings import PAIRING_WORDS
from xlrating.tables.cells.values import Rows, cell_at, text_of, tried
from xlrating.tables.charts.columns import Column, meaning_of
from xlrating.tables.details import TIEBREAKS, Detail, Formulas
from xlrating.tables.games import GAME_HEADINGS, WHY
from xlrating.tables.input_tables import Role
from xlrating.tables.quads import is_group
from xlrating.tables.table import key_of
from xlrating.workbook.capacity import MOST_PLAYERS, MOST_SECTIONS, Capacity, check_size
from xlrating.workbook.contents.event import CHECKS_FORMULA, fit_event
from xlrating.workbook.contents.forecast import Turnout
from xlrating.workbook.contents.layout import GRIDS
from xlrating.workbook.sheets import players, styles
from xlrating.workbook.sheets.book import Book
from xlrating.workbook.sheets.fields import YES_OR_NO, Field
from xlrating.workbook.sheets.input_sheets import (
    HEADER_ROW,
    InputSheet,
    add_input_sheet,
    show_status,
)
from xlrating.workbook.sheets.output_sheets import add_output_sheet, add_player_sheet
from xlrating.workbook.sheets.start import start_sheet
from xlrating.workbook.sheets.styles import DATE, LEFT_TEXT, PLAIN, TEXT, Style
from xlrating.workbook.sheets.workings import add_workings

SECTION_NAMES = "section_names"

_SECTION = Field("Section", 14, LEFT_TEXT, choices=SECTION_NAMES)
_LIKE_EVENT = "Blank is as on Event."
_SECTIONS = [
    Field(sections.NAME, 20, LEFT_TEXT),
    Field(sections.FORMAT, 19, PLAIN, choices=[format.value for format in Format]),
    Field(sections.ROUNDS, 9, PLAIN, "For a Swiss or a match."),
    Field(Detail.TIME_CONTROL.value, 13, TEXT, _LIKE_EVENT),
    Field(Detail.FIRST_DAY.value, 12, DATE, _LIKE_EVENT),
    Field(Detail.LAST_DAY.value, 12, DATE, _LIKE_EVENT),
    Field(Detail.RATE_AS.value, 12, TEXT, "Only to overrule the time control, such as quick."),
    Field(sections.PAIRING, 22, LEFT_TEXT, f"Any of: {', '.join(PAIRING_WORDS)}."[:255]),
    Field(sections.TEAM_SIZE, 9, PLAIN, "How many players count for a team. Blank is 4."),
]
_ENTRIES = [
    players.NUMBER,
    players.NAME,
    players.MEMBER_ID,
    players.RATING,
    _SECTION,
    Field(Column.TEAM.heading, 22, LEFT_TEXT),
    Field(Column.GRADE.heading, 8.5),
    Field(Column.BYES.heading, 8, TEXT, "The rounds asked off, for half a point each: 1, 4."),
    Field(Column.OUT.heading, 7, PLAIN, "The first round that a withdrawn player misses."),
    Field(
        requests.AVOID,
        12,
        LEFT_TEXT,
        "Names or IDs not to meet, with ; between, or a family's name.",
    ),
    Field(
        requests.HOUSE, 9, PLAIN, "Yes for a player who plays only to even the field.", YES_OR_NO
    ),
    Field(requests.FIXED_BOARD, 9, PLAIN, "The board at which this player always sits."),
    *players.OPTIONAL,
]
_GAME_LOOKS = (
    (14, LEFT_TEXT), (8, PLAIN), (8, PLAIN), (10, PLAIN), (26, LEFT_TEXT), (10, PLAIN),
    (26, LEFT_TEXT), (11, TEXT.strong),
)  # fmt: skip
_GAMES = [
    *(Field(heading, *style) for heading, style in zip(GAME_HEADINGS, _GAME_LOOKS, strict=True)),
    Field(WHY, 90, Style("@", "left", 10, styles.GRAY, indent=1)),
]
_PRIZES = [
    _SECTION._replace(hint="Blank is every section."),
    Field("Prize", 26, LEFT_TEXT),
    Field("Amount", 11, styles.MONEY),
    Field("For", 18, LEFT_TEXT),
    Field("Based on", 12, TEXT, "The entries for which it is paid in full. Blank is guaranteed."),
    Field(
        "Unrated limit", 12, styles.MONEY, "The most that an unrated player wins in the section."
    ),
]
_TABLES = {
    Role.SECTIONS: (_SECTIONS, "A row for each section. Quads are cut into groups when paired."),
    Role.ENTRIES: (
        _ENTRIES,
        "Leave No blank: pairing fills it in. A rating is 1523, 1234P12 if provisional, or Unr. "
        "The columns after Out are optional, and are never printed.",
    ),
    Role.GAMES: (
        _GAMES,
        "Type White's score: 1, 0 or = (or d). X: White won by forfeit; F: White lost by forfeit; "
        "0F-0F: both did. A bye has no Black, and B, H or U.",
    ),
    Role.PRIZES: (
        _PRIZES,
        "A prize with no Amount is a trophy. For is blank for a place, or U1800, Class B, Unrated, "
        "Grade 3, or a heading of your own on Entries.",
    ),
}

_METHODS = [method.value for method in Tiebreak]
_DETAILS = [
    (Detail.NAME, TEXT, "Such as Spring Open.", ()),
    (Detail.TIME_CONTROL, TEXT, "Such as G/60;d5 or G/90;+30. It decides the rating system.", ()),
    (Detail.FIRST_DAY, DATE, "Such as 2026-03-28.", ()),
    (Detail.LAST_DAY, DATE, "Blank for a one-day event. The last day decides the rules.", ()),
    (Detail.ONLINE, TEXT, "Blank is over the board.", YES_OR_NO),
    (Detail.RULES, TEXT, "Blank is the US Chess rules of the day.", [Formulas.OF_2001.value]),
    (TIEBREAKS[0], TEXT, "With all four blank, a Swiss goes by Modified Median,", _METHODS),
    (TIEBREAKS[1], TEXT, "Solkoff, Cumulative and Cumulative of opposition;", _METHODS),
    (TIEBREAKS[2], TEXT, "a round robin by Sonneborn-Berger and the result", _METHODS),
    (TIEBREAKS[3], TEXT, "between the tied players.", _METHODS),
    (Detail.AFFILIATE, TEXT, "From here on, only for the rating report. Such as A1234567.", ()),
    (Detail.CITY, TEXT, "Where the event is played.", ()),
    (Detail.STATE, TEXT, "Such as MO.", ()),
    (Detail.ZIP_CODE, TEXT, "Such as 63108.", ()),
    (Detail.CHIEF_TD, TEXT, "Eight digits.", ()),
    (Detail.ASSISTANT_TD, TEXT, "Eight digits, or blank.", ()),
    (Detail.OTHER_TDS, TEXT, "With commas between them, or blank.", ()),
    (Detail.SCHOLASTIC, TEXT, "Blank is no.", YES_OR_NO),
]  # fmt: skip


_EVENT_HELP = "The rating report needs most of these. Pairings and standings need none."


def add_input_sheets(book: Book, tables: Mapping[Role, Rows]) -> None:
    """The five, in the order of the day, holding these tables."""
    details = InputSheet(Role.EVENT.value, _EVENT_HELP, details=_DETAILS)
    add_input_sheet(book, Role.EVENT, details, tables.get(Role.EVENT, ()))
    for role in Role.SECTIONS, Role.PRIZES, Role.ENTRIES, Role.GAMES:
        fields, help = _TABLES[role]
        design = InputSheet(role.value, help, fields)
        sheet = add_input_sheet(book, role, design, tables.get(role, ()))
        if role is Role.SECTIONS:
            book.define(SECTION_NAMES, sheet.area(HEADER_ROW + 1, 1, 100))


_STEPS = (
    "On Event, type the name, the time control and the day. On Sections, give each section a row.",
    "On Entries, type or paste the players. Chess > Look up ratings fills in what US Chess knows.",
    "Choose Chess > Pair next round, and print Pairings. A round robin is paired all at once.",
    "On Games, type each result once: 1, 0 or = for White's score. Everything else follows. To "
    "fix a result or change a pairing, type over it.",
    "A late player gets a new row on Entries. For a bye, type its round under Byes; for a "
    "withdrawal, type the first round missed under Out. Then pair the next round.",
    "Print Standings, Teams and Awards, or choose Chess > Print or post. Player shows a parent how "
    "a tiebreak or a rating came about.",
    "Choose Chess > Rating report, and upload its three files to US Chess.",
)
_NOTES = (
    "An orange cell would stop only the rating report. The Mistakes sheet lists all of both kinds.",
    "With no Chess menu: copy the rows of Next round, and paste them as values below Games.",
)


def event_workbook(title: str, tables: Mapping[Role, Rows], ahead: Turnout) -> bytes:
    """The workbook that holds these tables, with room for them and for an event of that size."""
    book = Book()
    show_status(start_sheet(book, title, _STEPS, _NOTES), 2, Role.EVENT)
    add_input_sheets(book, tables)
    for topic in GRIDS:
        if topic is Topic.PLAYER:
            add_player_sheet(book)
        else:
            add_output_sheet(book, topic)
    add_workings(book, CHECKS_FORMULA, list(GRIDS))
    return book.content(lambda workbook: fit_event(workbook, Capacity(), ahead))


_MOST_IN_QUADS = 5_000


class EventDefaults(NamedTuple):
    name: str
    title: str
    section: str
    """The name of the one section that it starts with."""
    ordinary: Turnout
    """What an empty workbook has room for, since it may be used with no menu to make more."""
    rounds: int | None = None

    def build(self, tables: Mapping[Role, Rows], capacity: Capacity) -> bytes:
        """Build the workbook. Sections that the tables do not list are added."""
        format = self.ordinary.format
        limits = {"players": MOST_PLAYERS, "sections": MOST_SECTIONS}
        if format is Format.SWISS:
            limits["rounds"] = MAX_ROUNDS
        elif format is Format.ROUND_ROBIN:
            limits["players"] = MAX_ROUNDS
        else:
            limits["players"] = _MOST_IN_QUADS
        capacity.check(self.name, **limits)
        entries = tables.get(Role.ENTRIES, ())
        names = capacity.sections or _sections_named(entries) or [self.section]
        if not tables.get(Role.SECTIONS, ())[1:]:
            header = [sections.NAME, sections.FORMAT, sections.ROUNDS]
            rows = [[name, format.value, capacity.rounds or self.rounds] for name in names]
            tables = {**tables, Role.SECTIONS: [header, *rows]}

        ahead = Turnout(0, sections=0) if entries[1:] else self.ordinary
        if capacity.players:
            ahead = Turnout(capacity.players * len(names), 0, len(names), format)
        ahead = ahead._replace(rounds=capacity.rounds or ahead.rounds or self.rounds or 0)
        check_size(max(ahead.players, len(entries) - 1), ahead.rounds)
        return event_workbook(self.title, tables, ahead)


def _sections_named(entries: Rows) -> list[str]:
    header, *rows = entries or [[]]
    meanings = list(map(meaning_of, header))
    if Column.SECTION not in meanings:
        return []
    position = meanings.index(Column.SECTION)
    names = (tried(text_of, cell_at(row, position)) for row in rows)
    return list({key_of(name): name for name in names if name and not is_group(name)}.values())


SWISS = EventDefaults("swiss", "A Swiss tournament", "Open", Turnout(120, 7, 6), rounds=5)
QUADS = EventDefaults("quads", "Quads", "Quads", Turnout(60, 3, 1, Format.QUADS))
ROUND_ROBIN = EventDefaults(
    "round_robin", "A round robin", "Open", Turnout(20, 19, 1, Format.ROUND_ROBIN)
)
