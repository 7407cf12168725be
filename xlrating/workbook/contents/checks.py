"""The small block that the input sheets show: the lines at their tops, and the cells to mark.

It is a call of its own because LibreOffice calculates only what is in view. So a director who
types results never waits for the standings and the ratings.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from xlrating.errors import Problem
from xlrating.event.section import Event
from xlrating.locations import Location
from xlrating.tables.cells.values import Rows, Table, is_blank
from xlrating.tables.event import read_event
from xlrating.tables.input_tables import InputTables, Role
from xlrating.tables.table import InputTable
from xlrating.workbook import status
from xlrating.workbook.contents.sizes import Extent

# A row for each input sheet holds its lines. The marks fill the rows below.
TITLE, MISTAKES, NEWS = range(3)
HEIGHT, WIDTH = 45, 15


def tables_from(typed: Sequence[Rows], extents: Mapping[Role, Extent]) -> InputTables:
    """The five ranges that a call is given, each at its place on its sheet."""
    ranges = zip(Role, typed, strict=True)
    return InputTables(*(table_from(role.value, rows, extents[role]) for role, rows in ranges))


def table_from(sheet: str, rows: Rows, extent: Extent) -> InputTable:
    """One range at its place on its sheet. It is hashable, so that its reading can be kept."""
    return InputTable(sheet, tuple(map(tuple, rows)), extent.first_row)


def event_from(tables: InputTables, extents: Mapping[Role, Extent]) -> Event:
    """The event, unless a range has missed some of what is typed."""
    unread = missed_cells(dict(zip(Role, tables, strict=True)), extents)
    return Event([], problems=unread) if unread else _read_once(tables)


def missed_cells(
    tables: Mapping[Role, InputTable], extents: Mapping[Role, Extent]
) -> list[Problem]:
    """A problem for each sheet that has cells outside the range that the call is given."""
    sheets = [table.sheet for role, table in tables.items() if extents[role].cells_missed]
    return [Problem(status.TOO_FAR_OUT, Location(sheet)) for sheet in sheets]


# Both calls are given the same tables, and neither changes the event.
_read_once = lru_cache(maxsize=1)(read_event)


def checks_block(tables: InputTables, extents: Mapping[Role, Extent]) -> Table:
    """The event workbook's block."""
    by_role = dict(zip(Role, tables, strict=True))
    return lines_and_marks(event_from(tables, extents), by_role, extents)


def lines_and_marks(
    event: Event, tables: Mapping[Role, InputTable], extents: Mapping[Role, Extent]
) -> Table:
    """Always `HEIGHT` rows of `WIDTH` cells."""
    problems = status.problems_of(event)
    block: Table = [[""] * WIDTH for _ in range(HEIGHT)]
    for role, table in tables.items():
        row = block[list(Role).index(role)]
        row[TITLE] = status.shortened(status.title(event, table.sheet))
        row[MISTAKES] = status.shortened(status.mistakes_line(problems, table.sheet))
        row[NEWS] = status.shortened(_news(role, event, problems, table, extents[role]))
    roles = {table.sheet: role for role, table in tables.items()}
    places = ((row, column) for row in block[len(Role) :] for column in range(WIDTH))
    for (row, column), mark in zip(places, _marks(problems, roles), strict=False):
        row[column] = mark
    return block


def mark_of(role: Role, row: int, column: int) -> int:
    """One number for a typed cell, or with column 0 for its row."""
    return (list(Role).index(role) + 1) * 10**11 + row * 10**4 + column


def _marks(problems: Sequence[Problem], roles: Mapping[str, Role]) -> Iterator[int]:
    """Negative for what would stop only the report."""
    for problem in problems:
        if problem.location.row and problem.location.sheet in roles:
            mark = mark_of(
                roles[problem.location.sheet], problem.location.row, problem.location.column
            )
            yield mark if status.is_mistake(problem) else -mark


def _news(
    role: Role, event: Event, problems: Sequence[Problem], table: InputTable, extent: Extent
) -> str:
    news = status.playing_line(event) if role is Role.GAMES else ""
    news = news or status.report_line(problems, role.value)
    unprinted = (cell for row in table.rows[extent.printed_rows :] for cell in row if cell)
    return news if all(map(is_blank, unprinted)) else f"{news} {status.NOT_FITTED}".strip()
