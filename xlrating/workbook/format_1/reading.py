"""Reading a format 1 workbook as it is, through the tables that it would be upgraded to."""

from collections.abc import Mapping

from xlrating.errors import Problem, Stops, TableError, refuse_if_stopped
from xlrating.event.section import Event
from xlrating.locations import NOWHERE, Location
from xlrating.rating.calculator import card_ratings
from xlrating.rating.club import club_ratings
from xlrating.rating.event import RatedTable
from xlrating.reading.other_sheets import unread_charts
from xlrating.tables.cells.values import Rows
from xlrating.tables.event import read_event
from xlrating.tables.input_tables import InputTables, Role
from xlrating.workbook.format_1.club_and_calculator import carry_calculator, carry_club
from xlrating.workbook.format_1.new_tables import Migration
from xlrating.workbook.format_1.old_tables import find_tables, workings_sheets
from xlrating.workbook.format_1.quads import carry_quads
from xlrating.workbook.format_1.round_robin import carry_round_robin
from xlrating.workbook.format_1.swiss import carry_swiss
from xlrating.xlsx.workbook import Workbook

_CARRIERS = {
    "swiss": carry_swiss,
    "quads": carry_quads,
    "round_robin": carry_round_robin,
    "club": carry_club,
    "calculator": carry_calculator,
}


def migrate(workbook: Workbook) -> Migration:
    """All that is typed in the tables of a format 1 workbook, as rows of the present tables."""
    old = find_tables(workbook)
    migration = Migration(old.template, {table.corner.sheet for table in old.tables.values()})
    _CARRIERS[old.template](old, migration)
    return migration


def read_format_1(workbook: Workbook) -> Event | list[RatedTable]:
    """The event or the ratings in a format 1 workbook, with each problem at its cell there."""
    migration = migrate(workbook)
    tables = migration.tables()
    typed = InputTables.of(tables)

    def at_old_cells(problems: list[Problem]) -> list[Problem]:
        moved = (_at_old_cell(problem, migration, tables) for problem in problems)
        return [*migration.problems, *filter(None, moved)]

    try:
        if migration.template == "club":
            return [club_ratings(typed.event, typed.entries, typed.games)]
        if migration.template == "calculator":
            return [card_ratings(typed.event, typed.games)]
    except TableError as error:
        raise TableError(at_old_cells(error.problems)) from None

    event = read_event(typed)
    ours = migration.sheets | workings_sheets(workbook.names)
    event.problems = at_old_cells(event.problems) + unread_charts(workbook.sheets, ours)
    if not event.sections:
        refuse_if_stopped(Stops.EVERYTHING, event.problems)
    for section in event.sections:
        section.problems = at_old_cells(section.problems)
        for entry in section.entries:
            entry.row = migration.rows[Role.ENTRIES][entry.row - 2].row
    return event


def _at_old_cell(
    problem: Problem, migration: Migration, tables: Mapping[Role, Rows]
) -> Problem | None:
    """None for a row that only stands for one of the migration's own problems."""
    nowhere = problem.moved(NOWHERE)
    if not problem.location.sheet or problem.location.row < 2:
        return nowhere
    role = Role(problem.location.sheet)
    old = migration.rows[role][problem.location.row - 2]
    if not old.sheet:
        return None if role is Role.GAMES else nowhere
    heading = str(tables[role][0][problem.location.column - 1]) if problem.location.column else ""
    return problem.moved(Location(old.sheet, old.row, old.columns.get(heading, 0)))
