"""Tables as text: for people, for spreadsheets and for programs."""

import json
import unicodedata
from collections.abc import Collection, Sequence

from xlrating.commands.dialog import Reply
from xlrating.crosstables.delimited import csv_text
from xlrating.rating.event import RatedTable
from xlrating.tables.cells.values import Table, Value, printable


def aligned(rows: Sequence[Sequence[str]], left: Collection[str]) -> str:
    """A table under its header row. Columns headed as in `left` align left, the others right."""
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]

    def padded(cell: str, width: int, heading: str) -> str:
        gap = " " * (width - _width(cell))
        return cell + gap if heading in left else gap + cell

    return "\n".join("  ".join(map(padded, row, widths, rows[0])).rstrip() for row in cells)


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    spacing = (letter for letter in text if not unicodedata.combining(letter))
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in spacing)


_SIGNED = {"Change", "Difference"}
_FOR_PROGRAMS = {"Unrounded"}


def tables_reply(tables: Sequence[RatedTable], style: str, subject: str) -> Reply:
    """The tables in the style `table`, `csv` or `json`."""
    if style == "table":
        return Reply("\n\n".join(_readable(rated, subject) for rated in tables))
    # The basis is for the person at the terminal, and would spoil the data.
    bases = list(dict.fromkeys(rated.basis for rated in tables))
    records = [
        {"Section": rated.section, "System": rated.system}
        | dict(zip(map(str, rated.table[0]), map(_plain, row), strict=True))
        for rated in tables
        for row in rated.table[1:]
    ]
    if style == "json":
        filled = [{k: None if v == "" else v for k, v in record.items()} for record in records]
        return Reply(json.dumps(filled, indent=2), cautions=bases)
    headings = list(dict.fromkeys(heading for record in records for heading in record))
    rows = [[record.get(heading, "") for heading in headings] for record in records]
    return Reply(csv_text([headings, *rows]).removesuffix("\n"), cautions=bases)


def _plain(value: Value) -> Value:
    if isinstance(value, float):
        return int(value) if value.is_integer() else round(value, 4)
    return value


def _readable(rated: RatedTable, subject: str) -> str:
    title = f"{rated.section}: {rated.system}" if rated.section else rated.system.capitalize()
    columns = _shown_columns(rated.table)
    words = {
        str(heading)
        for heading, *values in columns
        if all(isinstance(value, str) for value in values)
    }
    cells = [[str(heading), *(_shown(heading, v) for v in values)] for heading, *values in columns]
    table = aligned(list(zip(*cells, strict=True)), left=words)
    return f"{printable(f'{title} {subject}. {rated.basis}')}\n\n{table}"


def _shown_columns(table: Table) -> list[tuple[Value, ...]]:
    """Without the empty ones, and with the notes last, where their length does no harm."""
    columns = [
        column
        for column in zip(*table, strict=True)
        if column[0] not in _FOR_PROGRAMS and (len(column) == 1 or set(column[1:]) != {""})
    ]
    return sorted(columns, key=lambda column: column[0] == "Note")


def _shown(heading: Value, value: Value) -> str:
    if isinstance(value, str):
        return value
    if heading == "Score":
        return f"{value:.1f}"
    return f"{value:+.10g}" if heading in _SIGNED and value else f"{round(value, 2):.10g}"
