"""Shaping a table to lie beside the wall chart that it comes from."""

from collections.abc import Mapping, Sequence

from xlrating.crosstables.chart_range import WallChart
from xlrating.limits import MAX_ENTRIES
from xlrating.tables.cells.values import Table, Value
from xlrating.tables.columns import HEADER_SEARCH_ROWS


def padded(rows: Table, height: int) -> Table:
    """The rows, then blank ones where Excel would show #N/A. A whole column gets none."""
    if height > MAX_ENTRIES + HEADER_SEARCH_ROWS:
        return rows
    return rows + [[""] * len(rows[0]) for _ in range(height - len(rows))]


def filled_out(rows: Table, height: int, width: int) -> Table:
    """A rectangle of exactly this size, with the rows in its top left corner."""
    nothing: Table = [[]] * (height - len(rows))
    return [[*row[:width], *[""] * (width - len(row))] for row in [*rows[:height], *nothing]]


def beside(chart: WallChart, header: Sequence[str], rows: Mapping[int, list[Value]]) -> Table:
    """The header, then each entry's row, by its number, as far below as it is in the chart."""
    table: Table = [list(header)]
    for entry in chart.section.entries:
        while len(table) < entry.row - chart.header_row:
            table.append([""] * len(header))
        table.append(rows[entry.number])
    return padded(table, chart.height)
