"""One section from a range of cells: a wall chart, a pairing sheet or a pasted crosstable."""

from dataclasses import dataclass

from xlrating.crosstables.dialects import plain_charts
from xlrating.crosstables.layouts import read_tables
from xlrating.errors import Problem, TableError
from xlrating.event.section import Section
from xlrating.tables.cells.values import Rows
from xlrating.tables.chart_layout import section_groups
from xlrating.tables.table import InputTable
from xlrating.tables.wall_chart import find_chart_header, player_rows, read_section


@dataclass(frozen=True, slots=True)
class WallChart:
    """A section, with the shape of the range that it was read from."""

    section: Section
    header_row: int
    """Counted from 1, like `Entry.row`."""
    height: int
    """The rows of the table, filled or not."""


def read_wall_chart(rows: Rows) -> WallChart:
    """The section in a range. Each problem is at its row and column of `rows`.

    If one stops everything, all are raised as a `TableError`. The rest stay in the section.
    """
    try:
        return _read_plain_chart(rows)
    except TableError:
        # Looking for other programs' spellings first would slow every plain chart.
        respelled = plain_charts(rows)[0].rows
        if respelled == list(rows):
            raise
    return _read_plain_chart(respelled)


def _read_plain_chart(rows: Rows) -> WallChart:
    header = find_chart_header(InputTable("", rows))
    if header is None or not header.rounds:
        return _as_if_listed(rows)
    players = player_rows(header)
    if len(groups := section_groups(header, players)) > 1:
        raise _several_sections(len(groups))
    return WallChart(read_section(header, players), header.row, len(rows))


def _as_if_listed(rows: Rows) -> WallChart:
    """These layouts do not have one row for each player, so no answer can lie beside them."""
    try:
        sections = read_tables({"": rows}).sections
    except TableError as error:
        raise TableError(_unlabeled(error.problems)) from None
    if len(sections) > 1:
        raise _several_sections(len(sections))
    sections[0].problems = _unlabeled(sections[0].problems)
    for row, entry in enumerate(sections[0].entries, 2):
        entry.row = row
    return WallChart(sections[0], 1, len(sections[0].entries) + 1)


def _unlabeled(problems: list[Problem]) -> list[Problem]:
    """Only the caller knows where on its sheet the range lies."""
    return [problem.labeled("") for problem in problems]


def _several_sections(count: int) -> TableError:
    text = f"The range holds {count} sections. Select one, with its header row."
    return TableError([Problem(text)])
