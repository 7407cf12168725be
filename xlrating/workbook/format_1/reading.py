"""Reading a format 1 workbook as it is, through the tables that it would be upgraded to."""

from collections.abc import Mapping

from xlrating.crosstables.layouts import unread_charts
from xlrating.errors import Problem, Stops, TableError, refuse_if_stopped
from xlrating.event.section import Event
from xlrating.locations import NOWHERE, Location
from xlrating.rating.calculator import card_ratings
from xlrating.rating.club import club_ratings
from xlrating.rating.event import RatedTable
from xlrating.tables.cells.values import Rows
from xlrating.tables.event import read_event
from xlrating.tables.event_details import Detail
from xlrating.tables.input_tables import InputTables, Role
from xlrating.tables.score_card import CardColumn
from xlrating.workbook.format_1.new_tables import (
    LABEL,
    Migration,
    all_headings,
    carry_details,
    new_row,
    positions,
)
from xlrating.workbook.format_1.old_tables import OldWorkbook, find_tables, workings_sheets
from xlrating.workbook.format_1.schedules import carry_quads, carry_round_robin
from xlrating.workbook.format_1.swiss import carry_swiss
from xlrating.xlsx.workbook import Workbook


def _carry_club(old: OldWorkbook, migration: Migration) -> None:
    """Carry the members, the log and the players who are picked for the chart."""
    carry_details(old.tables["details"], migration)
    for role, table in (Role.ENTRIES, old.tables["players"]), (Role.GAMES, old.tables["games"]):
        headings = all_headings(table)
        migration.headings[role] = [headings[at] for at, cell in enumerate(table.rows[0]) if cell]
        migration.rows[role] += [new_row(table, index, headings) for index in table.filled_rows()]
    if picked := old.tables.get("followed"):
        migration.followed += [new_row(picked, at, {0: "Name"}) for at in picked.filled_rows()]


def _carry_calculator(old: OldWorkbook, migration: Migration) -> None:
    """Carry the card. Its one sheet has no room for a director's own rows, so they stay behind."""
    carry_details(old.tables["details"], migration)
    labels = [detail.heading for detail in Detail.ALL]
    details = migration.rows[Role.EVENT]
    details[:] = [row for row in details if row.cells[LABEL] in labels]
    games = old.tables["games"]
    migration.headings[Role.GAMES] = [column.heading for column in CardColumn.ALL]
    headings = positions(games, **{heading: heading for heading in migration.headings[Role.GAMES]})
    migration.rows[Role.GAMES] += [new_row(games, at, headings) for at in range(1, len(games.rows))]


_CARRIERS = {
    "swiss": carry_swiss,
    "quads": carry_quads,
    "round_robin": carry_round_robin,
    "club": _carry_club,
    "calculator": _carry_calculator,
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
