"""Reading a format 1 workbook as it is, through the tables that it would be upgraded to."""

from collections.abc import Mapping
from typing import Any

from xlrating.crosstables.layouts import unread_charts
from xlrating.errors import FileError, Problem, Stops, TableError, in_order, refuse_if_stopped
from xlrating.event.entry import Entry
from xlrating.event.section import Event, Format, Section
from xlrating.event.standings import rounds_begun
from xlrating.limits import MAX_ROUNDS
from xlrating.locations import NOWHERE, Location
from xlrating.rating.calculator import card_ratings
from xlrating.rating.club import club_ratings
from xlrating.rating.event import RatedTable
from xlrating.tables.cells.values import (
    Cell,
    Rows,
    cell_at,
    is_blank,
    read_flag,
    text_of,
    tried,
    whole_in,
)
from xlrating.tables.columns import Column
from xlrating.tables.entry_columns import EntryColumn, round_named
from xlrating.tables.event import read_event
from xlrating.tables.event_details import Detail, SectionColumn
from xlrating.tables.input_tables import InputTables, Role
from xlrating.tables.score_card import CardColumn
from xlrating.tables.table import InputTable, key_of
from xlrating.tables.wall_chart import ChartHeader, read_section, round_column
from xlrating.tables.writing import game_rows, with_games
from xlrating.workbook.format_1.new_tables import (
    LABEL,
    Migration,
    NewRow,
    all_headings,
    carry_details,
    new_row,
    positions,
)
from xlrating.workbook.format_1.old_tables import (
    OldTable,
    OldWorkbook,
    find_tables,
    section_rows,
    workings_sheets,
)
from xlrating.workbook.format_1.schedules import carry_quads, carry_round_robin
from xlrating.xlsx.workbook import Workbook


def carry_swiss(old: OldWorkbook, migration: Migration) -> None:
    """Carry the sections. One with no players comes along only if the director has named it."""
    carry_details(old.tables["details"], migration)
    listed, charts = old.tables["sections"], old.numbered("chart")
    in_use = {number: chart for number, chart in charts.items() if chart.filled_rows(skipping=1)}
    indexes = section_rows(listed)
    names: set[str] = set()
    for number in sorted({*indexes, *in_use}):
        if number not in indexes:
            raise FileError(
                f'{listed.corner.sheet} has no row for "{in_use[number].corner.sheet}". Add one, '
                f"with {number} under Section, and any time control or dates of its own."
            )
        headings = all_headings(listed)
        settings = new_row(listed, indexes[number], headings)
        del settings.cells[headings[0]]
        name = tried(text_of, settings.cells.get(SectionColumn.NAME.heading)) or f"Section {number}"
        if number not in in_use and name == f"Section {number}" and (names or in_use):
            continue
        while not key_of(name) or key_of(name) in names:
            name = f"{name} {number}"
        names.add(key_of(name))
        chart = in_use.get(number)
        played = _OldChart(chart, name, migration).carry() if chart else Section([])
        settings.cells[SectionColumn.NAME.heading] = name
        _say_format(settings, played)
        migration.rows[Role.SECTIONS].append(settings)


def _say_format(settings: NewRow, played: Section) -> None:
    """`Round robin` was a yes or no. What is neither stays a mistake, under Format."""
    typed = settings.cells.pop("Round robin", None)
    flag = tried(read_flag, typed)
    if flag is None:
        settings.cells[SectionColumn.FORMAT.heading] = typed
        settings.columns[SectionColumn.FORMAT.heading] = settings.columns["Round robin"]
    elif flag or played.round_robin:
        settings.cells[SectionColumn.FORMAT.heading] = Format.ROUND_ROBIN.value
    else:
        settings.cells[SectionColumn.FORMAT.heading] = Format.SWISS.value
        settings.cells[SectionColumn.PAIRING.heading] = (
            "double" if played.games_per_round == 2 else None
        )


class _OldChart:
    """One wall chart on its way into Entries and Games."""

    def __init__(self, table: OldTable, name: str, migration: Migration) -> None:
        self._table, self._name, self._migration = table, name, migration
        self._rounds: dict[int, int] = {}
        """The position of each round's column."""
        for at, round in enumerate(map(round_named, table.rows[0])):
            if round is not None:
                self._rounds.setdefault(round, at)
        [self._number_at, self._name_at] = positions(table, No="No", Name="Name")
        self._has_doubts = False
        self._players = table.filled_rows(skipping=1)

    def carry(self) -> Section:
        """Add the chart's entries and games to the migration, and return them as a section."""
        section = with_games(self._read())
        section.name = self._name
        by_number = {entry.number: entry for entry in section.entries}
        headings = all_headings(self._table, leaving=self._rounds.values())
        rows = {}
        for index in self._players:
            row = new_row(self._table, index, headings)
            entry = by_number.get(whole_in(row.cells[EntryColumn.NUMBER.heading]) or 0)
            row.cells[EntryColumn.SECTION.heading] = self._name
            row.cells[EntryColumn.OUT.heading] = entry and entry.withdrawn_from
            left = self._table.corner.column
            row.columns |= {f"R{number}": left + at for number, at in self._rounds.items()}
            self._migration.rows[Role.ENTRIES].append(row)
            rows[entry and entry.number] = row
        for game, cells in zip(section.games, game_rows(section, section.games), strict=True):
            white = rows[game.white]
            column = white.columns.get(f"R{section.round_of(game)}", 0)
            carried = NewRow({**cells}, white.sheet, white.row, dict.fromkeys(cells, column))
            self._migration.rows[Role.GAMES].append(carried)
        for entry in section.entries:
            self._carry_blanks(section, entry, rows[entry.number])
        return section

    def _carry_blanks(self, section: Section, entry: Entry, row: NewRow) -> None:
        """A blank in a round that has begun may be a game in progress, so it gets a row too."""
        if section.grid or self._has_doubts:
            return
        results = entry.results[: rounds_begun(section)]
        blanks = [index for index, result in enumerate(results) if not result]
        for number in sorted({index // section.games_per_round + 1 for index in blanks}):
            if number >= (entry.withdrawn_from or MAX_ROUNDS + 1):
                break
            cause = "there is no result. Type it in, or U if the player was not paired."
            column = row.columns.get(f"R{number}", 0)
            text, stops = f"{entry}, round {number}: {cause}", Stops.AWARDS | Stops.REPORT
            problem = Problem(text, Location(row.sheet, row.row, column), stops)
            self._migration.add_doubt(problem, self._game(number, entry.number, entry.name))

    def _game(self, round: int, player: Cell, name: Cell) -> dict[str, Cell]:
        return {"Section": self._name, "Round": round, "White No": player, "White": name}

    def _read(self) -> Section:
        """The results that make sense. Each that does not is set aside, and carried as a doubt."""
        width = max(map(len, self._table.rows))
        rows = [[cell_at(row, at) for at in range(width)] for row in self._table.rows]
        indexes = self._with_numbers_of_their_own(rows)
        while indexes and self._rounds:
            try:
                return self._section(rows, indexes)
            except TableError as error:
                if not sum(self._set_aside(rows, problem) for problem in error.problems):
                    problems = map(self._table.on_sheet, error.problems)
                    raise TableError(in_order(problems)) from None
        return Section([])

    def _section(self, rows: list[list[Cell]], indexes: list[int]) -> Section:
        """Only the columns that results depend on are read. The others are carried as typed."""
        columns: dict[Column[Any], int] = {round_column(n): at for n, at in self._rounds.items()}
        columns |= {EntryColumn.NUMBER: self._number_at, EntryColumn.NAME: self._name_at}
        read = set(columns.values())
        plain: list[list[Cell]] = []
        for row in rows:
            plain.append([cell if at in read else None for at, cell in enumerate(row)] + [None])
            plain[-1][self._name_at] = tried(text_of, row[self._name_at])
        columns[EntryColumn.RATING] = len(rows[0])
        header = ChartHeader(InputTable("", plain), 1, {key: at + 1 for key, at in columns.items()})
        return read_section(header, [index + 1 for index in indexes])

    def _with_numbers_of_their_own(self, rows: list[list[Cell]]) -> list[int]:
        """The results of a row with no number, or with another's, could be anyone's."""
        by_number: dict[int, int] = {}
        for index in self._players:
            number = whole_in(rows[index][self._number_at]) or 0
            if not 0 < number < 1_000_000 or by_number.setdefault(number, index) != index:
                text = f"{rows[index][self._name_at]}: the row has no number of its own."
                for at in self._rounds.values():
                    self._set_aside(rows, Problem(text, Location(row=index + 1, column=at + 1)))
        return list(by_number.values())

    def _set_aside(self, rows: list[list[Cell]], problem: Problem) -> bool:
        """Whether the problem is in a result, which is then taken out of `rows`."""
        rounds = {at: number for number, at in self._rounds.items()}
        row, at = rows[problem.location.row - 1], problem.location.column - 1
        if problem.location.row < 2 or at not in rounds or is_blank(row[at]):
            return False
        typed, row[at] = row[at], None
        game = self._game(rounds[at], row[self._number_at], row[self._name_at])
        self._has_doubts = True
        self._migration.add_doubt(self._table.on_sheet(problem), game, typed)
        return True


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
