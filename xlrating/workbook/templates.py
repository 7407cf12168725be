"""The kinds of workbook that xlrating makes: how each is recognized, read and fitted.

This loads no spreadsheet library. `catalog` builds new workbooks.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from xlrating.crosstables.layouts import read_tables
from xlrating.errors import InputError, Stops, refuse_if_stopped
from xlrating.event.section import Event
from xlrating.rating.calculator import card_ratings
from xlrating.rating.club import club_ratings
from xlrating.rating.event import RatedTable
from xlrating.tables.cells.values import cell_at, whole_in
from xlrating.tables.chart_layout import RATING_COLUMNS, answers_in, without_answers
from xlrating.tables.event import read_event
from xlrating.tables.input_tables import (
    CARD_NAME,
    CLUB_SHEETS,
    WALL_CHART_NAME,
    InputTables,
    Role,
    card_table,
    input_table,
    input_tables,
)
from xlrating.tables.table import InputTable
from xlrating.tables.wall_chart import find_chart_header, player_rows
from xlrating.workbook.capacity import Capacity
from xlrating.workbook.contents.club import fit_club
from xlrating.workbook.contents.event import fit_event
from xlrating.xlsx.workbook import Area, Edit, SetPrintArea, Workbook, Write

_ROWS_OF_AN_EMPTY_CHART = 24
_NOT_AN_EVENT = (
    "This is not an event workbook, with the sheets Entries and Games. Make one with New event or "
    "Open results (xlrating new, xlrating rate -o). If it is from an earlier release, use Upgrade "
    "workbook (xlrating new --from)."
)


class Template(NamedTuple):
    name: str
    """As `xlrating new` takes it."""
    defined_names: Sequence[str]
    """Any one of these identifies it, so it is still recognized when a sheet has been deleted."""
    read: Callable[[Workbook], Event | list[RatedTable]]
    fit: Callable[[Workbook, Capacity | None], list[Edit]]
    """The edits that size its output sheets and print areas for what it holds.

    With a capacity, even an empty one, all are set again. With None, only those that must change.
    """
    why_not_paired: str = _NOT_AN_EVENT


def printed_rows_cell(answer: Area) -> Area:
    """The hidden cell beside the answer that holds the number of the last printed row."""
    return Area(answer.sheet, answer.row + 1, answer.column + len(RATING_COLUMNS))


def fit_wall_chart(workbook: Workbook, capacity: Capacity | None) -> list[Edit]:
    """The print area of the template's sheet, and of each copy of it. Nothing else grows."""
    edits = []
    for sheet, rows in workbook.sheets.items():
        answer, chart = next(answers_in(rows), None), without_answers(rows)
        if answer and (header := find_chart_header(InputTable(sheet, chart))):
            corner = Area(sheet, answer[0] + 1, answer[1].start + 1)
            _, row, column, *_ = printed_rows_cell(corner)
            if row <= len(rows) and whole_in(cell_at(rows[row - 1], column - 1)):
                players = player_rows(header)
                edits += printing(corner, players[-1] - header.row if players else 0)
    return edits


def printing(answer: Area, rows_in_use: int) -> list[Edit]:
    """The edits that print so many rows of the chart, and the answer up to its notes."""
    last = answer.row + (rows_in_use or _ROWS_OF_AN_EMPTY_CHART)
    printed = Area(answer.sheet, 1, 1, last, answer.column + RATING_COLUMNS.index("Change"))
    return [Write(printed_rows_cell(answer), [[last]]), SetPrintArea(printed)]


def _read_event(workbook: Workbook) -> Event:
    event = read_event(input_tables(workbook))
    if not event.sections:
        refuse_if_stopped(Stops.EVERYTHING, event.problems)
    return event


def _read_club(workbook: Workbook) -> list[RatedTable]:
    return [club_ratings(*(input_table(workbook, role) for role in CLUB_SHEETS))]


def _read_calculator(workbook: Workbook) -> list[RatedTable]:
    return [card_ratings(card_table(workbook), card_table(workbook))]


EVENT = Template(
    "swiss", (Role.SECTIONS.defined_name, Role.PRIZES.defined_name), _read_event, fit_event
)
"""`quads` and `round_robin` are this too, with other rows on Sections."""
CLUB = Template(
    "club",
    (Role.ENTRIES.defined_name, Role.GAMES.defined_name),
    _read_club,
    fit_club,
    "This is a club's season, whose games are typed. To pair its members, save it and give it to "
    "New event from a list (xlrating new --entries).",
)
CALCULATOR = Template("calculator", (CARD_NAME,), _read_calculator, lambda *_: [])
WALL_CHART = Template(
    "wall_chart", (WALL_CHART_NAME,), lambda workbook: read_tables(workbook.sheets), fit_wall_chart
)


def template_of(workbook: Workbook) -> Template | None:
    """None for a workbook that xlrating did not make, and for one of format 1."""
    # An event has the club's names too, so it is tried first.
    for template in EVENT, CLUB, CALCULATOR, WALL_CHART:
        if any(name in workbook.names for name in template.defined_names):
            return template
    return None


def event_tables(workbook: Workbook) -> InputTables:
    """The input tables of an event workbook, for a command that works on no other kind."""
    template = template_of(workbook)
    if template is not EVENT:
        raise InputError(template.why_not_paired if template else _NOT_AN_EVENT)
    return input_tables(workbook)
