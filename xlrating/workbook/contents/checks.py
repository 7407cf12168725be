"""The small array that the input sheets show: the lines at their tops, and the cells to mark.

It is a call of its own because LibreOffice calculates only what is in view. So a director who
types results never waits for the standings and the ratings.
"""

from collections.abc import Iterator, Mapping, Sequence

from xlrating.errors import Problem
from xlrating.event.section import Event
from xlrating.locations import Location
from xlrating.tables.cells.values import Rows, Table, is_blank
from xlrating.tables.input_tables import Role
from xlrating.tables.table import InputTable
from xlrating.workbook import status
from xlrating.workbook.room import Room
from xlrating.xlsx.workbook import Area, Store, Workbook

MARKS_NAME = "marked_cells"
# A row for each input sheet holds its lines. The marks fill the rows below.
TITLE, MISTAKES, NEWS = range(3)
HEIGHT, WIDTH = 45, 15


def table_from(sheet: str, rows: Rows, first_row: int) -> InputTable:
    """A range that the function is given. It is hashable, so that its reading can be cached."""
    return InputTable(sheet, tuple(map(tuple, rows)), first_row)


def missed_cells(tables: Mapping[Role, InputTable], room: Room) -> list[Problem]:
    """A problem for each sheet that has cells outside the range that the function is given."""
    sheets = [table.sheet for role, table in tables.items() if role in room.cut_short]
    return [Problem(status.TOO_FAR_OUT, Location(sheet)) for sheet in sheets]


def checks_of(event: Event, tables: Mapping[Role, InputTable], room: Room) -> Table:
    """Always `HEIGHT` rows of `WIDTH` cells."""
    problems = status.problems_of(event)
    checks: Table = [[""] * WIDTH for _ in range(HEIGHT)]
    for role, table in tables.items():
        row = checks[list(Role).index(role)]
        row[TITLE] = status.shortened(status.title(event, table.sheet))
        row[MISTAKES] = status.shortened(status.mistakes_line(problems, table.sheet))
        row[NEWS] = status.shortened(_news(role, event, problems, table, room))
    roles = {table.sheet: role for role, table in tables.items()}
    cells = ((row, column) for row in checks[len(Role) :] for column in range(WIDTH))
    for (row, column), mark in zip(cells, _marks(problems, roles), strict=False):
        row[column] = mark
    return checks


def stored_checks(
    workbook: Workbook, event: Event, tables: Mapping[Role, InputTable], room: Room
) -> Iterator[Store]:
    """The array's values, for a file."""
    if marks := workbook.names.get(MARKS_NAME):
        array = Area(marks.sheet, marks.row - len(Role), marks.column, HEIGHT, WIDTH)
        yield Store(array, lambda: checks_of(event, tables, room))


def mark_of(role: Role, row: int, column: int) -> int:
    """One number that stands for an input cell or, with column 0, for its row."""
    return (list(Role).index(role) + 1) * 10**11 + row * 10**4 + column


def _marks(problems: Sequence[Problem], roles: Mapping[str, Role]) -> Iterator[int]:
    """Negative for what would stop only the report."""
    for problem in problems:
        sheet, row, column, _ = problem.location
        if row and sheet in roles:
            mark = mark_of(roles[sheet], row, column)
            yield mark if status.is_mistake(problem) else -mark


def _news(
    role: Role, event: Event, problems: Sequence[Problem], table: InputTable, room: Room
) -> str:
    news = status.playing_line(event) if role is Role.GAMES else ""
    news = news or status.report_line(problems, role.value)
    printed = room.inputs[role].printed_rows
    unprinted = (cell for row in table.rows[printed:] for cell in row if cell)
    return news if all(map(is_blank, unprinted)) else f"{news} {status.NOT_FITTED}".strip()
