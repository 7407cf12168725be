"""One wall chart: its header, its players' rows, and the section that they hold."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import islice
from typing import Any

from xlrating.errors import Problem, Stops, TableError, in_order
from xlrating.event.checks import SourceColumns, check_size, reconcile
from xlrating.event.entry import Entry
from xlrating.event.result import Result
from xlrating.event.section import Section
from xlrating.tables.cells.ratings import read_rating
from xlrating.tables.cells.results import read_result
from xlrating.tables.cells.values import Cell, as_number, is_blank, tried, whole_in
from xlrating.tables.chart_results import (
    Rounds,
    is_diagonal_mark,
    read_rounds,
    settle_byes,
    wrong_totals,
)
from xlrating.tables.columns import Column
from xlrating.tables.entry_columns import ENTRY_COLUMNS, OF_A_PLAYER, EntryColumn, round_named
from xlrating.tables.players import (
    BACKGROUND,
    cell_problems,
    doubtful_headings,
    first_rows_under,
    read_players,
    with_unheaded_numbers,
)
from xlrating.tables.table import Header, InputTable, TableReader, possible_headers

NO_HEADER = "No header row was found. Include the row with the headings No, Name, Rating, R1, R2, …"

_SUMMARY = re.compile(r"\W*(grand )?(totals?|sum|average|avg|mean)\b", re.IGNORECASE)
_LARGEST_GRID = 24
_RATINGS = {EntryColumn.RATING, EntryColumn.LIVE_RATING, EntryColumn.QUICK_RATING, *BACKGROUND}
_RATINGS -= {EntryColumn.GRADE}
# The rounds show the byes and who is here, and the sheet's layout has said which section this is.
_UNREAD = (EntryColumn.BYES, EntryColumn.HERE, EntryColumn.SCHEDULE, EntryColumn.SECTION)
_TELLING = {*OF_A_PLAYER, EntryColumn.FIRST_NAME, EntryColumn.ID, EntryColumn.STATE}
_TELLING |= {column for column in EntryColumn.ALL if column.stops is Stops.RATINGS}
_FILLED_DOWN = ENTRY_COLUMNS - _TELLING
"""A cell under one of these does not make a row a player's: it may be filled down."""


@cache
def round_column(round: int) -> Column[Result | None]:
    return Column(f"round {round}", read_result)


class _ChartColumn(EntryColumn):
    @classmethod
    def named(cls, heading: Cell) -> Column[Any] | None:
        round = round_named(heading)
        return super().named(heading) if round is None else round_column(round)


class ChartHeader(Header):
    """The header of a wall chart, among whose columns is the `round_column` of each round."""

    @cached_property
    def rounds(self) -> dict[int, int]:
        """The number of each round's column, by the round's number and in the order of play."""
        found = ((round_named(column.heading), at) for column, at in self.columns.items())
        return dict(sorted((round, at) for round, at in found if round is not None))

    @property
    def round_columns(self) -> list[int]:
        return list(self.rounds.values())

    def round_cells(self, row: int) -> list[Cell]:
        return [self.table.cell(row, at) for at in self.rounds.values()]

    def number(self, row: int) -> int | None:
        """The player's number in this row, if it has one."""
        return whole_in(self.cell(row, EntryColumn.NUMBER))


def chart_headers(table: InputTable, rows: Iterable[int] | None = None) -> Iterator[ChartHeader]:
    """The header rows at the top of the table, or among `rows`. Some may have no rounds."""
    for header in possible_headers(table, _ChartColumn, rows):
        of_players = len(header.columns.keys() & ENTRY_COLUMNS)
        if of_players == len(header.columns):
            header.columns |= _grid_columns(header)
        if of_players > 1 or round_column(1) in header:
            yield ChartHeader(**vars(with_unheaded_numbers(header)))


def find_chart_header(table: InputTable) -> ChartHeader | None:
    """The first header row that has rounds, or else the first of any kind."""
    first = None
    for header in chart_headers(table):
        # Under a header, a player's row with a 1 and a lone word such as `No` is not another.
        if header.rounds and (first is None or len(header.columns) > len(header.rounds) + 1):
            return header
        first = first or header
    return first


def _grid_columns(header: Header) -> dict[Column[Any], int]:
    """A grid headed by its players' names or letters is known by its diagonal."""
    table, rows = header.table, list(islice(first_rows_under(header), _LARGEST_GRID))
    for left in range(1, len(table.row(rows[0])) + 1 if rows else 0):
        size = 0
        while size < len(rows) and is_diagonal_mark(table.cell(rows[size], left + size)):
            size += 1
        grid = range(left, left + size)
        if size > 2 and set(header.columns.values()).isdisjoint(grid):
            return {round_column(number): at for number, at in enumerate(grid, 1)}
    return {}


def player_rows(header: ChartHeader, rows: range | None = None) -> list[int]:
    """The rows under the header, or those of `rows`, less empty ones and notes at the foot."""
    telling = header.columns.keys() - _FILLED_DOWN
    if not (EntryColumn.NAME in header or EntryColumn.LAST_NAME in header):
        telling |= {EntryColumn.TOTAL, EntryColumn.NUMBER}
    used = header.filled_rows(telling, rows)
    end = len(used)
    while end and _is_note(header, used[end - 1]):
        end -= 1
    if end < len(used) and EntryColumn.NUMBER not in header:
        # A name alone is a player after all, if someone has played that row.
        end = max([end, *(n for n in opponents_in(header, used[:end]) if n <= len(used))])
    return used[:end]


def _is_note(header: ChartHeader, row: int) -> bool:
    if header.number(row) is not None:
        return False
    rounds = header.round_cells(row)
    if any(tried(read_result, cell) and not tried(as_number, cell) for cell in rounds):
        return False
    if _SUMMARY.match(str(next(cell for cell in header.table.row(row) if not is_blank(cell)))):
        return True
    rating = header.cell(row, EntryColumn.RATING)
    rated = not is_blank(rating) and tried(read_rating, rating) is not None
    return not rated and all(tried(as_number, cell) is None for cell in rounds)


def opponents_in(header: ChartHeader, rows: Iterable[int]) -> set[int]:
    """The numbers that the results in these rows name."""
    cells = (cell for row in rows for cell in header.round_cells(row))
    return {result.opponent for cell in cells if (result := tried(read_result, cell))} - {0}


def read_section(header: ChartHeader, rows: Sequence[int]) -> Section:
    """The section in these rows, with its problems. If one stops everything, all are raised."""
    check_size(len(rows), len(header.rounds))
    reader = TableReader(header, rows)
    of_headings = [*missing_columns(header), *header.problems]
    doubts = [*stray_results(reader), *doubtful_headings(reader), *_games_played(reader, header)]
    if _fatal(of_headings):
        raise TableError(dict.fromkeys(of_headings + doubts))
    section = Section(read_players(reader, _UNREAD))
    unnumbered = list(_unnumbered(header, section.entries))
    rounds: Rounds = {round: round_column(round) for round in header.rounds}
    has_byes_to_settle = read_rounds(reader, rounds, section)
    totals = reader.values(EntryColumn.TOTAL)
    problems = cell_problems(reader, section.entries) + unnumbered
    columns = _source_columns(header, section)
    if all(entry.number for entry in section.entries):
        conflicts = reconcile(section, columns)
        if len({problem.location.row for problem in _fatal(conflicts)}) > 3 and not columns.number:
            text = "No column is headed No, so opponents were counted by row. Add one if need be."
            doubts.append(header.heading_problem(0, text))
        problems += conflicts
        for entry, total in zip(section.entries, totals, strict=True) if has_byes_to_settle else ():
            problems += settle_byes(entry, total, section.games_per_round, columns)
    # Totals would differ in every row while a whole round is left unread.
    if EntryColumn.TOTAL in header and not _fatal(doubts):
        faulty_rows = {problem.location.row for problem in _fatal(problems)}
        problems += wrong_totals(section, totals, faulty_rows, header.columns[EntryColumn.TOTAL])
    section.problems = in_order(dict.fromkeys(of_headings + doubts + problems))
    if _fatal(section.problems):
        raise TableError(section.problems)
    return section


def _fatal(problems: list[Problem]) -> list[Problem]:
    return [problem for problem in problems if problem.stops is Stops.EVERYTHING]


def _unnumbered(header: Header, entries: list[Entry]) -> Iterator[Problem]:
    """With no column of numbers, the rows are counted instead."""
    at = header.columns.get(EntryColumn.NUMBER)
    for count, entry in enumerate([entry for entry in entries if not entry.number], 1):
        if at is None:
            entry.number = count
        elif is_blank(header.table.cell(entry.row, at)):
            yield entry.problem("the row has no number. Type one under No.", column=at)


def _source_columns(header: ChartHeader, section: Section) -> SourceColumns:
    games_per_cell = section.rounds // len(header.rounds)
    return SourceColumns(
        number=header.columns.get(EntryColumn.NUMBER, 0),
        member_id=header.columns.get(EntryColumn.ID, 0),
        rounds=[at for at in header.round_columns for _ in range(games_per_cell)],
    )


def missing_columns(header: ChartHeader) -> Iterator[Problem]:
    """A problem for a missing rating column, and for a missing round."""
    if _RATINGS.isdisjoint(header.columns):
        text = "No column is headed Rating. Add one, or rename it."
        yield header.heading_problem(0, text, Stops.RATINGS)
    if not header.rounds:
        yield header.heading_problem(0, "No column is headed as a round. Head them R1, R2, …")
    # A heading that went unrecognized would otherwise drop a round of games without a word.
    elif missing := set(range(1, max(header.rounds))) - header.rounds.keys():
        text = f"No column is headed R{min(missing)}, though later rounds are. Add or rename it."
        yield header.heading_problem(0, text)


def stray_results(reader: TableReader) -> Iterator[Problem]:
    """A problem for each column of results that is not headed as a round."""
    for at, cells in reader.unread_columns().items():
        if _holds_games(cells):
            heading = reader.header.unknown.get(at)
            title = "with no heading" if heading is None else f'headed "{heading}"'
            text = f"The column {title} holds results. Head it as a round, like R1, or delete it."
            yield reader.header.heading_problem(at, text)


def _holds_games(cells: Sequence[Cell]) -> bool:
    """Team codes such as D1 repeat, and changes such as +12 have a sign; opponents do neither."""
    filled = [cell for cell in cells if not is_blank(cell)]
    results = [(cell, tried(read_result, cell)) for cell in filled if isinstance(cell, str)]
    games = [(cell, result) for cell, result in results if result and result.outcome.rated]
    opponents = {result.opponent for _, result in games} - {0}
    if all(cell.lstrip()[0] in "+-–−" for cell, _ in games):
        in_range = all(opponent <= len(cells) for opponent in opponents)
        return in_range and len(opponents) == len(games) > len(cells) / 2
    unplayed = sum(1 for _, result in results if result and not result.outcome.rated)
    return len(opponents) > (len(filled) - unplayed) / 2


def _games_played(reader: TableReader, header: ChartHeader) -> Iterator[Problem]:
    """After the rounds, a column Games of small numbers counts the games of this event."""
    at, rounds = header.columns.get(EntryColumn.GAMES, 0), header.round_columns
    if len(reader.rows) < 2 or not rounds or at < max(rounds):
        return
    counts = map(whole_in, reader.cells(EntryColumn.GAMES))
    if all(count is not None and count <= len(rounds) for count in counts):
        text = (
            "Games is read as the rated games before the event, but here it counts those in the "
            'event. Head it "Played", or move it before the rounds if it does mean earlier games.'
        )
        yield header.heading_problem(at, text, Stops.RATINGS)
