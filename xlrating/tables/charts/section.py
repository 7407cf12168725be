"""From the rows of one wall chart to a section, with every problem at its cell."""

from collections.abc import Iterator, Sequence

from xlrating.errors import Problem, Stops, TableError, in_order
from xlrating.event.checks import SourceColumns, check_size, reconcile
from xlrating.event.entry import Entry
from xlrating.event.section import Section
from xlrating.locations import Location
from xlrating.tables.cells.values import Rows, is_blank
from xlrating.tables.charts.body import ChartBody
from xlrating.tables.charts.column_checks import doubtful_columns, missing_columns, stray_results
from xlrating.tables.charts.columns import Column
from xlrating.tables.charts.header import Header
from xlrating.tables.charts.player_cells import cell_problems, read_players
from xlrating.tables.charts.round_cells import read_rounds
from xlrating.tables.totals import read_total, settle_byes, wrong_totals


def read_section(rows: Rows, header: Header, indexes: Sequence[int]) -> Section:
    """The section in these rows, with its problems. If one stops everything, all are raised."""
    check_size(len(indexes), len(header.rounds))
    body = ChartBody(rows, header, indexes)
    of_headings = [*missing_columns(header), *header.problems]
    doubts = [*stray_results(body), *doubtful_columns(body)]
    if _fatal(of_headings):
        raise TableError(dict.fromkeys(of_headings + doubts))
    section = Section(read_players(body))
    positions, byes_to_settle = read_rounds(body, section)
    totals = body.read(Column.TOTAL, read_total)
    problems = [*cell_problems(body, section.entries), *_unnumbered(body, section.entries)]
    if all(entry.number for entry in section.entries):
        columns = SourceColumns(
            number=body.position(Column.NUMBER) + 1,
            member_id=body.position(Column.ID) + 1,
            rounds=[position + 1 for position in positions],
        )
        conflicts = reconcile(section, columns)
        if len({problem.location.row for problem in _fatal(conflicts)}) > 3 and not columns.number:
            text = "No column is headed No, so opponents were counted by row. Add one if need be."
            doubts.append(Problem(text, Location(row=header.row + 1)))
        problems += conflicts
        if byes_to_settle:
            for entry, total in zip(section.entries, totals, strict=True):
                problems += settle_byes(entry, total, section.games_per_round, columns)
    # Totals would differ in every row while a whole round is left unread.
    if body.has(Column.TOTAL) and not _fatal(doubts):
        faulty_rows = {problem.location.row for problem in _fatal(problems)}
        problems += wrong_totals(section, totals, faulty_rows, body.position(Column.TOTAL) + 1)
    found = dict.fromkeys(of_headings + doubts + problems)
    section.problems = in_order(found)
    if _fatal(section.problems):
        raise TableError(section.problems)
    return section


def _fatal(problems: list[Problem]) -> list[Problem]:
    return [problem for problem in problems if problem.stops is Stops.EVERYTHING]


def _unnumbered(body: ChartBody, entries: list[Entry]) -> Iterator[Problem]:
    position = body.position(Column.NUMBER)
    for index, entry in enumerate(entries):
        if not entry.number and is_blank(body.cells(position)[index]):
            yield entry.problem("the row has no number. Type one under No.", column=position + 1)
