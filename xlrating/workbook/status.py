"""The lines at the top of each sheet, and the array that marks mistakes on the input sheets.

The array is a call of its own because LibreOffice calculates only what is in view. So a director
who types results never waits for the standings and the ratings.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import dropwhile, filterfalse, groupby, takewhile

from xlrating.errors import Problem, Stops
from xlrating.event.section import Event
from xlrating.locations import Location
from xlrating.report.requirements import detail_problems
from xlrating.tables.cells.values import Cell, Rows, Table, is_blank
from xlrating.tables.entry_columns import EntryColumn
from xlrating.tables.game_list import GameColumn
from xlrating.tables.input_tables import Role
from xlrating.tables.table import InputTable
from xlrating.workbook.room import Room, Size
from xlrating.xlsx.workbook import Area, Store, Workbook

NO_MISTAKES = "No mistakes found."
MAKE_ROOM = "choose Chess > Make room."
NOT_FITTED = f"Before printing this sheet, {MAKE_ROOM}"
TOO_FAR_OUT = f"some cells are too far out to be read. Clear them, or {MAKE_ROOM}"
NO_ROOM = f"This sheet needs more room. To see all of it, {MAKE_ROOM}"
NO_ADD_IN = (
    "The xlrating add-in is missing or has failed, so nothing new can be worked out here. "
    "What you type is kept. Install it, or open this workbook on a computer that has it."
)
HAS_NO_ADD_IN = "ISERROR(USCF_NE(1500,50))"
"""The condition under which a sheet shows `NO_ADD_IN`."""
LONGEST_TEXT = 255
"""Excel cuts a longer text in an add-in's answer."""


def title(event: Event, subject: str) -> str:
    """A sheet's title, with the event's name if it has one."""
    return f"{event.name}: {subject}" if event.name else subject


def shortened(text: str) -> str:
    """The text, visibly cut if it is too long for a cell of a block."""
    return text if len(text) <= LONGEST_TEXT else f"{text[: LONGEST_TEXT - 1]}…"


def problems_of(event: Event) -> list[Problem]:
    """Mistakes that stop something, then those that do not, then what stops only the report."""
    problems = event.all_problems()
    if event.sections:
        problems += detail_problems(event)
    return sorted(problems, key=lambda problem: (not is_mistake(problem), not problem.stops))


def is_mistake(problem: Problem) -> bool:
    """One that stops only the report is none: at check-in, a missing ID is usual."""
    return problem.stops is not Stops.REPORT


def mistakes_line(problems: Sequence[Problem], sheet: str) -> str:
    """Counts the mistakes and names one: if possible, one that stops something, on this sheet."""
    mistakes = list(filter(is_mistake, problems))
    mistakes.sort(key=lambda problem: (not problem.stops, problem.location.sheet != sheet))
    return _counted(mistakes, "1 mistake.", "mistakes.") or NO_MISTAKES


def report_line(problems: Sequence[Problem], sheet: str) -> str:
    """What else on this sheet would stop the rating report."""
    own = [problem for problem in problems if problem.location.sheet == sheet]
    own = list(filterfalse(is_mistake, own))
    return _counted(own, "1 thing would stop the report.", "things would stop the report.")


def _counted(problems: Sequence[Problem], one: str, many: str) -> str:
    if len(problems) > 1:
        return f"{len(problems):,} {many} The first: {problems[0]}"
    return f"{one} {problems[0]}" if problems else ""


def playing_line(event: Event) -> str:
    """The boards that have no result, in each section's earliest such round."""
    boards = "; ".join(_boards_playing(event))
    return f"Still playing: {boards}." if boards else ""


def _boards_playing(event: Event) -> Iterator[str]:
    for section in event.sections:
        for round, games in groupby(section.still_playing, key=section.round_of):
            boards = sorted({game.board for game in games})
            which = f", board{'s' * (len(boards) > 1)} {_in_runs(boards)}" if all(boards) else ""
            yield f"{section.name}, round {round}{which}"
            break


def _in_runs(numbers: Sequence[int]) -> str:
    """Rising numbers, such as `1, 2, 5-9`."""
    words = []
    for _, pairs in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        words += [f"{run[0]}-{run[-1]}"] if len(run) > 2 else run
    return ", ".join(words)


MARKS_NAME = "marked_cells"
# A row for each input sheet holds its lines. The marks fill the rows below.
TITLE, MISTAKES, NEWS = range(3)
CHECKS_HEIGHT, CHECKS_WIDTH = 45, 15


def table_from(sheet: str, rows: Rows, first_row: int) -> InputTable:
    """A range that the function is given. It is hashable, so that its reading can be cached."""
    return InputTable(sheet, tuple(map(tuple, rows)), first_row)


def missed_cells(tables: Mapping[Role, InputTable], room: Room) -> list[Problem]:
    """A problem for each sheet that has cells outside the range that the function is given."""
    sheets = [table.sheet for role, table in tables.items() if role in room.cut_short]
    return [Problem(TOO_FAR_OUT, Location(sheet)) for sheet in sheets]


def checks_of(event: Event, tables: Mapping[Role, InputTable], room: Room) -> Table:
    """Always `CHECKS_HEIGHT` rows of `CHECKS_WIDTH` cells."""
    problems = problems_of(event)
    checks: Table = [[""] * CHECKS_WIDTH for _ in range(CHECKS_HEIGHT)]
    for role, table in tables.items():
        row = checks[list(Role).index(role)]
        row[TITLE] = shortened(title(event, table.sheet))
        row[MISTAKES] = shortened(mistakes_line(problems, table.sheet))
        row[NEWS] = shortened(_news(role, event, problems, table, room))
    roles = {table.sheet: role for role, table in tables.items()}
    cells = ((row, column) for row in checks[len(Role) :] for column in range(CHECKS_WIDTH))
    for (row, column), mark in zip(cells, _marks(problems, roles), strict=False):
        row[column] = mark
    return checks


def stored_checks(
    workbook: Workbook, event: Event, tables: Mapping[Role, InputTable], room: Room
) -> Iterator[Store]:
    """The array's values, for a file."""
    if marks := workbook.names.get(MARKS_NAME):
        array = Area(marks.sheet, marks.row - len(Role), marks.column, CHECKS_HEIGHT, CHECKS_WIDTH)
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
            yield mark if is_mistake(problem) else -mark


def _news(
    role: Role, event: Event, problems: Sequence[Problem], table: InputTable, room: Room
) -> str:
    news = playing_line(event) if role is Role.GAMES else ""
    news = news or report_line(problems, role.value)
    size = room.inputs[role]
    unprinted = table.rows[size.printed_rows :]
    is_cut_off = not all(is_blank(cell) for row in unprinted for cell in row if cell)
    needs_fitting = is_cut_off or (role is Role.ENTRIES and _may_print_private(table, size))
    return f"{news} {NOT_FITTED}".strip() if needs_fitting else news


def printable_columns(role: Role, table: InputTable) -> int:
    """How many of an input sheet's columns are printed: those before the first private one."""
    header = _header_of(table)
    if role is Role.ENTRIES:
        return max(1, len(list(takewhile(_is_public, header))))
    why = GameColumn.WHY.heading
    return max(1, header.index(why) if why in header else len(header))


def _may_print_private(entries: InputTable, size: Size) -> bool:
    """A column that is inserted among the printed ones is printed too, until room is made."""
    header = _header_of(entries)
    is_inserted = any(map(_is_public, dropwhile(_is_public, header)))
    return is_inserted and len(header) > size.columns


def _is_public(heading: Cell) -> bool:
    column = EntryColumn.named(heading)
    return bool(column and column.printed)


def _header_of(table: InputTable) -> list[Cell]:
    """Up to its last heading."""
    row = next((row for row in table.rows if not all(map(is_blank, row))), [])
    return list(dropwhile(is_blank, reversed(row)))[::-1]
