"""Whom to look up in an event's or a club's workbook, in which system, and as of when."""

from dataclasses import replace
from datetime import date
from functools import partial
from typing import NamedTuple

from xlrating.errors import InputError, Stops, refuse_if_stopped
from xlrating.event.entry import Entry
from xlrating.event.kind import Kind
from xlrating.event.section import Event, Section
from xlrating.lookup.members import Occasion
from xlrating.tables.cells.dates import date_order, read_date
from xlrating.tables.cells.values import cell_at, tried
from xlrating.tables.details import find_details, read_timing
from xlrating.tables.entries import EntryTable, read_entry_table
from xlrating.tables.event import read_event
from xlrating.tables.games import required_games_header
from xlrating.tables.input_tables import Role, input_table, input_tables, is_club, is_event_workbook
from xlrating.xlsx.workbook import Workbook


class Inquiry(NamedTuple):
    entry: Entry
    kind: Kind
    occasion: Occasion


def players_of(workbook: Workbook) -> tuple[EntryTable, list[Inquiry]]:
    """The list of players, and what is wanted for each. A doubtful date or system is refused."""
    if not (is_event_workbook(workbook) or is_club(workbook)):
        raise InputError(
            "This is not the workbook of an event or a club. Make one with New event (xlrating "
            "new). If it is from an earlier release, use Upgrade workbook (xlrating new --from)."
        )
    table = read_entry_table(input_table(workbook, Role.ENTRIES))
    details = find_details(input_table(workbook, Role.EVENT))
    usual_kind = read_timing(details)[1] or Kind()
    refuse_if_stopped(Stops.RATINGS, details.problems)
    if is_club(workbook):
        # A season follows one rating of each member.
        kind, season = replace(usual_kind, dual=False), _season(workbook)
        return table, [Inquiry(entry, kind, season) for entry in table.entries]

    tables = input_tables(workbook)
    event = read_event(tables)
    settings = (tables.event.sheet, tables.sections.sheet)
    refuse_if_stopped(
        Stops.RATINGS, (p for p in event.all_problems() if p.location.sheet in settings)
    )
    by_row = {entry.row: section for section in event.sections for entry in section.entries}
    wanted = []
    for entry in table.entries:
        # A player who is in no section yet may be waiting for a rating to choose one by.
        section = by_row.get(entry.row) or Section([], kind=usual_kind)
        wanted.append(Inquiry(entry, section.kind or Kind(), _occasion(event, section)))
    return table, wanted


def _occasion(event: Event, section: Section) -> Occasion:
    first_day = section.start_date or event.start_date
    last_day = section.end_date or event.end_date or first_day or date.max
    return Occasion(event.name, min(first_day or last_day, last_day), last_day)


def _season(workbook: Workbook) -> Occasion:
    """A club's ratings are those at the start of its season, before the first game in its log."""
    log = input_table(workbook, Role.GAMES)
    header = required_games_header(log, "date")
    cells = {cell_at(row, header.columns["date"]) for row in log.rows[header.row + 1 :]}
    read = partial(read_date, day_first=tried(date_order, cells))
    day = min(filter(None, (tried(read, cell) for cell in cells)), default=date.max)
    return Occasion("", day, day)
