"""The event workbook. `swiss`, `quads` and `round_robin` differ only in their first rows."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import inf
from typing import Any, NamedTuple

from xlrating.event.section import Format
from xlrating.limits import MAX_ROUNDS
from xlrating.pages.page import Topic
from xlrating.tables.cells.values import Rows, cell_at, text_of, tried
from xlrating.tables.columns import Column
from xlrating.tables.entry_columns import EntryColumn
from xlrating.tables.event_details import Detail, SectionColumn
from xlrating.tables.game_list import GameColumn
from xlrating.tables.input_tables import Role
from xlrating.tables.prizes import PrizeColumn
from xlrating.tables.quads import is_group
from xlrating.tables.table import key_of
from xlrating.workbook.capacity import MOST_PLAYERS, MOST_SECTIONS, Capacity, Turnout, check_size
from xlrating.workbook.contents.event import CHECKS_FORMULA, fit_event
from xlrating.workbook.contents.layout import GRIDS
from xlrating.workbook.sheets.book import Book
from xlrating.workbook.sheets.input_sheets import (
    HEADER_ROW,
    InputSheet,
    add_input_sheet,
    show_status,
    start_sheet,
)
from xlrating.workbook.sheets.output_sheets import add_output_sheet, add_player_sheet
from xlrating.workbook.sheets.workings import add_workings

_SECTION_NAMES = "section_names"
_MOST_IN_QUADS = 5_000


def _with_section_names(columns: Sequence[Column[Any]]) -> list[Column[Any]]:
    """The same columns, of which Section offers the names on Sections."""
    return [
        replace(column, choices=_SECTION_NAMES) if column.heading == "Section" else column
        for column in columns
    ]


_FOLDED = [
    column for column in EntryColumn.ALL if not column.printed and column is not EntryColumn.NOTES
]
_INPUT_SHEETS = {
    Role.EVENT: (
        "The rating report needs most of these. Pairings and standings need none.",
        Detail.IN_TEMPLATE,
    ),
    Role.SECTIONS: (
        "A row for each section. A blank time control or day is as on Event. Quads are divided "
        "into groups when paired.",
        SectionColumn.IN_TEMPLATE,
    ),
    Role.PRIZES: (
        "Type each prize as advertised: 1st, Top U1200, Top 3 teams, Biggest upset. No Amount is "
        "a trophy. Where the name does not say who wins, type that under For.",
        _with_section_names(PrizeColumn.IN_TEMPLATE),
    ),
    Role.ENTRIES: (
        "Leave No blank: pairing fills it in. A rating is 1523, 1234P12 if provisional, or Unr. "
        "The + above the columns unfolds more. None after Here is printed.",
        _with_section_names(EntryColumn.IN_TEMPLATE),
    ),
    Role.GAMES: (
        "Type White's score: 1, 0 or = (or d). X: White won by forfeit; F: White lost by forfeit; "
        "0F-0F: both did. A bye has no Black, and B, H or U.",
        GameColumn.IN_TEMPLATE,
    ),
}
"""In the order of the day: each one's line of help, and its columns."""
_STEPS = (
    "On Event, type the name, the time control and the day. On Sections, give each section a row. "
    "On Prizes, type the prizes as they were advertised.",
    "On Entries, type or paste the players. Chess > Look up ratings fills in what US Chess knows.",
    "Choose Chess > Pair next round. Print Pairings, or choose Chess > Print or post for result "
    "slips and a page for the hall.",
    "On Games, type each result once: 1, 0 or = for White's score. Everything else follows. To "
    "fix a result, type over it.",
    "A late player gets a new row on Entries. For a bye, type its round under Byes; for a "
    "withdrawal, type the first round missed under Out. If the round is already posted, choose "
    "Chess > Fix this round.",
    "After the last round, read out Awards. Player shows a parent how a tiebreak or a rating came "
    "about.",
    "Choose Chess > Rating report, and upload its three files to US Chess.",
)
_NOTES = (
    "An orange cell would stop only the rating report. The Mistakes sheet lists all of both kinds.",
    "The sheets with blue tabs fill themselves in.",
    "With no Chess menu: copy the rows of Next round, and paste them as values below Games.",
)


def _event_workbook(title: str, tables: Mapping[Role, Rows], ahead: Turnout) -> bytes:
    """The workbook that holds these tables, with room for them and for an event of that size."""
    book = Book()
    show_status(start_sheet(book, title, _STEPS, _NOTES), 2, Role.EVENT)
    for role, (help, columns) in _INPUT_SHEETS.items():
        design = InputSheet(role.value, help, columns, _FOLDED)
        sheet = add_input_sheet(book, role, design, tables.get(role, ()))
        if role is Role.SECTIONS:
            book.define(_SECTION_NAMES, sheet.area(HEADER_ROW + 1, 1, 1 + MOST_SECTIONS))
    for topic in GRIDS:
        if topic is Topic.PLAYER:
            add_player_sheet(book)
        else:
            add_output_sheet(book, topic)
    add_workings(book, CHECKS_FORMULA, list(GRIDS))
    return book.content(lambda workbook: fit_event(workbook, Capacity(), ahead))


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
            columns = SectionColumn.NAME, SectionColumn.FORMAT, SectionColumn.ROUNDS
            header = [column.heading for column in columns]
            rows = [[name, format.value, capacity.rounds or self.rounds] for name in names]
            tables = {**tables, Role.SECTIONS: [header, *rows]}

        ahead = Turnout(0, sections=0) if entries[1:] else self.ordinary
        if capacity.players:
            ahead = Turnout(capacity.players * len(names), 0, len(names), format)
        ahead = ahead._replace(rounds=capacity.rounds or ahead.rounds or self.rounds or 0)
        check_size(max(ahead.players, len(entries) - 1), ahead.rounds)
        return _event_workbook(self.title, tables, ahead)


def _sections_named(entries: Rows) -> list[str]:
    header, *rows = entries or [[]]
    meanings = list(map(EntryColumn.named, header))
    if EntryColumn.SECTION not in meanings:
        return []
    position = meanings.index(EntryColumn.SECTION)
    names = (tried(text_of, cell_at(row, position)) for row in rows)
    spellings = {key_of(name): name for name in names if name and not is_group(name)}
    return sorted(spellings.values(), key=_usual_order)


def _usual_order(name: str) -> tuple[int, int, float]:
    """Open first, then rating limits falling, then grades rising, then any others as they came."""
    numbers = [int(digits) for digits in re.findall(r"[0-9]{1,4}", name)]
    # A grade, or a number such as that of Section 2, is small. Any other is a rating limit.
    grades = [number for number in numbers if number < 100]
    limit = max((number for number in numbers if number >= 100), default=inf)
    if grades or re.match(r"(?i)k\b|kinder", name):
        return 1, max(grades, default=0), -limit
    is_ranked = numbers or re.search(r"(?i)\b(open|champ\w*|premier|masters?)\b", name)
    return 0 if is_ranked else 2, 0, -limit


SWISS = EventDefaults("swiss", "A Swiss tournament", "Open", Turnout(120, 7, 6), rounds=5)
QUADS = EventDefaults("quads", "Quads", "Quads", Turnout(60, 3, 1, Format.QUADS))
ROUND_ROBIN = EventDefaults(
    "round_robin", "A round robin", "Open", Turnout(20, 19, 1, Format.ROUND_ROBIN)
)
