"""The earlier way into `wall_chart.read_section`."""

from collections.abc import Sequence

from xlrating.event.section import Section
from xlrating.tables import wall_chart
from xlrating.tables.cells.values import Rows
from xlrating.tables.charts.header import Header
from xlrating.tables.entry_columns import EntryColumn
from xlrating.tables.table import InputTable


def read_section(rows: Rows, header: Header, indexes: Sequence[int]) -> Section:
    columns = {getattr(EntryColumn, old.name): at + 1 for old, at in header.columns.items()}
    columns |= {wall_chart.round_column(round): at + 1 for round, at in header.rounds.items()}
    for at, heading in enumerate(rows[header.row], 1):
        if (column := EntryColumn.named(heading)) and at not in columns.values():
            columns.setdefault(column, at)
    new = wall_chart.ChartHeader(InputTable("", rows), header.row + 1, columns, header.problems)
    return wall_chart.read_section(new, [index + 1 for index in indexes])
