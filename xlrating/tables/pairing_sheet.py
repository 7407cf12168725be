"""The earlier way into `pairing_sheets`."""

from collections.abc import Mapping

from xlrating.event.section import Event
from xlrating.tables import pairing_sheets
from xlrating.tables.cells.values import Rows
from xlrating.tables.chart_layout import blocks_of
from xlrating.tables.game_list import required_games_header
from xlrating.tables.table import InputTable


def read_pairing_sheets(
    sheets: Mapping[str, Rows], layouts: object, headers: Mapping[str, object]
) -> Event:
    tables = {name: InputTable(name, rows) for name, rows in sheets.items()}
    return pairing_sheets.read_pairing_sheets(
        {name: blocks_of(table) for name, table in tables.items()},
        {name: required_games_header(tables[name]) for name in headers},
    )
