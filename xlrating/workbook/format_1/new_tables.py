"""The new tables while they are being filled. Each row remembers where it came from."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from xlrating.errors import Problem
from xlrating.locations import column_letters
from xlrating.tables.cells.values import Cell, Rows, cell_at, is_blank
from xlrating.tables.entry_columns import EntryColumn
from xlrating.tables.event_details import DETAIL_HEADINGS
from xlrating.tables.game_list import GameColumn
from xlrating.tables.input_tables import Role
from xlrating.tables.writing import HEADINGS, table_of
from xlrating.workbook.format_1.old_tables import OldTable

LABEL, ENTRY = DETAIL_HEADINGS
_NO_HEADING = "Old column"
_MEAN_MORE_NOW = (
    EntryColumn.SECTION, EntryColumn.BYES, EntryColumn.OUT, EntryColumn.ESTIMATE, EntryColumn.HERE,
    EntryColumn.SCHEDULE, EntryColumn.LOOKUP, EntryColumn.HOUSE, EntryColumn.LATE,
    EntryColumn.AVOID, EntryColumn.PAIRING_RATING, EntryColumn.FIXED_BOARD,
)  # fmt: skip


@dataclass
class NewRow:
    """A row of a new table."""

    cells: dict[str, Cell]
    """By their new headings."""
    sheet: str = ""
    """The old sheet. Empty for a row that only stands for a mistake."""
    row: int = 0
    columns: dict[str, int] = field(default_factory=dict)
    """The old column of each cell that has one."""
    header_row: int = 0


@dataclass
class Migration:
    """What a format 1 workbook holds, as the present tables."""

    template: str
    sheets: set[str]
    """The old sheets that have a table on them."""
    rows: dict[Role, list[NewRow]] = field(default_factory=lambda: {role: [] for role in Role})
    headings: dict[Role, Sequence[str]] = field(default_factory=HEADINGS.copy)
    """Those that each table begins with, even if it has no rows."""
    followed: list[NewRow] = field(default_factory=list)
    """The players on a club's chart."""
    problems: list[Problem] = field(default_factory=list)
    """The mistakes that only format 1 could have, at their old cells. Each has a row of Games."""

    def tables(self) -> dict[Role, Rows]:
        """The input tables, each with its header row first."""
        tables = {}
        for role, rows in self.rows.items():
            used = (heading for row in rows for heading in row.cells)
            # A heading is kept even over an empty column, unless it was made up for one.
            headed = [heading for heading in used if not heading.startswith(_NO_HEADING)]
            tables[role] = table_of((row.cells for row in rows), [*self.headings[role], *headed])
        return tables

    def add_doubt(self, problem: Problem, game: dict[str, Cell], typed: Cell = None) -> None:
        """Note a doubtful or missing result, and carry it as a row that asks to be fixed."""
        self.problems.append(problem)
        result = None if typed is None else f"was {typed}".removesuffix(".0")
        self.rows[Role.GAMES].append(
            NewRow({**game, "Result": result, GameColumn.WHY.heading: problem.text})
        )

    def carried_cells(self) -> Iterator[tuple[str, int, int]]:
        """The sheet, row and column of each old cell that the new tables hold."""
        for rows in (*self.rows.values(), self.followed):
            for row in rows:
                for column in row.columns.values():
                    yield row.sheet, row.row, column
                    yield row.sheet, row.header_row, column


def new_row(table: OldTable, index: int, headings: dict[int, str]) -> NewRow:
    """One old row. `headings` has the new heading for each position that is carried."""
    sheet, top, left, *_ = table.corner
    cells = {heading: cell_at(table.rows[index], at) for at, heading in headings.items()}
    columns = {heading: left + at for at, heading in headings.items()}
    return NewRow(cells, sheet, top + index, columns, top)


def positions(table: OldTable, **old_headings: str) -> dict[int, str]:
    """For `new_row`: where the old headings stand, each with the new one that it is given as."""
    for heading in old_headings.values():
        table.cell(0, heading)
    return {table.rows[0].index(old): new.replace("_", " ") for new, old in old_headings.items()}


def all_headings(table: OldTable, leaving: Collection[int] = ()) -> dict[int, str]:
    """For `new_row`: a heading of its own for every column, even for one with none or a twin's."""
    headings: dict[int, str] = {}
    taken: set[str] = set()
    for at in range(max(map(len, table.rows))):
        if at in leaving:
            continue
        cell, letters = cell_at(table.rows[0], at), column_letters(table.corner.column + at)
        heading = "" if is_blank(cell) else str(cell).removesuffix(".0").strip()
        meaning = EntryColumn.named(heading)
        if not heading or heading.lower() in taken or meaning in _MEAN_MORE_NOW:
            heading = f"{heading} (old column {letters})" if heading else f"{_NO_HEADING} {letters}"
        headings[at] = heading
        taken.add(heading.lower())
    return headings


def carry_details(table: OldTable, migration: Migration, *retired: str) -> dict[Cell, NewRow]:
    """Carry the event's details, a director's own among them. Returns the `retired` ones' rows."""
    headings = positions(table, **{LABEL: "Detail", ENTRY: "Your entry"})
    left_behind: dict[Cell, NewRow] = {label: NewRow({ENTRY: None}) for label in retired}
    for index in table.filled_rows():
        row = new_row(table, index, headings)
        if row.cells[LABEL] in retired:
            left_behind[row.cells[LABEL]] = row
        elif not all(map(is_blank, row.cells.values())):
            migration.rows[Role.EVENT].append(row)
    return left_behind
