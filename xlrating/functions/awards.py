"""The prizes of a section."""

from dataclasses import replace
from typing import Annotated, NamedTuple

from xlrating.crosstables.chart_range import WallChart
from xlrating.errors import InputError, Stops
from xlrating.event.prize import Prize
from xlrating.event.prizes import awards
from xlrating.event.section import Section
from xlrating.event.standings import is_finished
from xlrating.functions.arguments import TABLE_HELP, chart_argument
from xlrating.functions.declaration import Argument, worksheet_function
from xlrating.tables.cells.values import Rows, Table, rows_of, text_or_blank
from xlrating.tables.entry_columns import EntryColumn
from xlrating.tables.prizes import read_prizes
from xlrating.tables.table import InputTable, padded

__all__ = ["USCF_PRIZES"]


class MarkedChart(NamedTuple):
    chart: WallChart
    own_headings: set[str]
    """With those of columns that mark nobody."""


def _read_marked_chart(cells: object) -> MarkedChart:
    chart = chart_argument(Stops.AWARDS).read(cells)
    assert isinstance(chart, WallChart)
    header = rows_of(cells)[chart.header_row - 1]
    headings = {text_or_blank(cell) for cell in header if EntryColumn.named(cell) is None}
    return MarkedChart(chart, headings.union(*(e.own_columns for e in chart.section.entries)))


@worksheet_function()
def USCF_PRIZES(
    table: Annotated[MarkedChart, Argument(TABLE_HELP, _read_marked_chart)],
    prizes: Annotated[
        Rows, Argument("The prize list with its header row: Prize, Amount, For.", rows_of)
    ],
) -> Table:
    """Who wins each prize, how much and why, by rules 32 and 33. Tied players share the cash; a
    prize with no amount is a trophy, and goes by tiebreak.

    `For` is blank for a place prize, or `U1800`, `1600-1799`, `Class B`, `Unrated`, `Grade 3`, or
    the heading of a column of your own that marks the players. `U1200/Unrated` is for either, and
    `Grade 3, Girl` needs both. Under the optional heading `Based on`, type the entries for which a
    prize is paid in full; under `Unrated limit`, the most that an unrated player may win.

    A player who withdrew wins nothing. That is one with a round under `Out`, or with `U` in the
    last round. To allow such a player a prize, type under `Out` a round after the last.
    """
    listed, problems = read_prizes(InputTable("", prizes), table.own_headings)
    if problems:
        raise InputError(
            "\n".join(f"prizes, row {bad.location.row}: {bad.text}" for bad in problems)
        )
    section = replace(table.chart.section, prizes=_of_section(listed, table.chart.section))
    so_far = "" if is_finished(section) else "Not final: games are still being played. "
    rows: Table = [["No", "Name", "Prize", "Amount", "Why"]]
    for award in awards(section):
        amount = "" if award.cents is None else award.cents / 100
        rows.append([award.entry.number, award.entry.name, award.prize, amount, so_far + award.why])
    return padded(rows, table.chart.height)


def _of_section(prizes: list[Prize], section: Section) -> list[Prize]:
    if not prizes:
        raise InputError("prizes: there are none. Select the list with its header row.")
    named = {prize.section.casefold() for prize in prizes} - {""}
    if section.name.casefold() in named:
        return [p for p in prizes if p.section.casefold() in ("", section.name.casefold())]
    if len(named) > 1:
        raise InputError(f"prizes: the list is for {len(named)} sections. Select those of one.")
    return prizes
