"""The standings of a section's players and teams, and its prizes."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, NamedTuple

from xlrating.crosstables.chart_range import WallChart
from xlrating.errors import InputError, Stops
from xlrating.event.prize import Prize
from xlrating.event.prizes import awards
from xlrating.event.section import USUAL_TEAM_SIZE, Format, Section
from xlrating.event.standings import Departure, is_finished, standings, tiebreak_order
from xlrating.event.teams import team_standings
from xlrating.event.tiebreaks import Tiebreak
from xlrating.functions.arguments import TABLE_HELP, chart_argument, is_omitted, optional_cell
from xlrating.functions.declaration import Argument, worksheet_function
from xlrating.tables.cells.settings import letters_of, read_tiebreak
from xlrating.tables.cells.values import (
    Rows,
    Table,
    Value,
    line_of,
    read_whole,
    rows_of,
    text_of,
    text_or_blank,
)
from xlrating.tables.entry_columns import EntryColumn
from xlrating.tables.prizes import read_prizes
from xlrating.tables.table import InputTable, padded
from xlrating.wording import points_text

__all__ = ["USCF_PRIZES", "USCF_STANDINGS", "USCF_TEAMS"]


_ROUND_ROBIN = ("roundrobin", "34f")


class TiebreakChoice(NamedTuple):
    order: Sequence[Tiebreak]
    round_robin: bool

    def applied_to(self, section: Section) -> Section:
        played_as = Format.ROUND_ROBIN if self.round_robin else section.format
        return replace(section, tiebreaks=self.order, format=played_as)


def _read_choice(cells: object) -> TiebreakChoice:
    texts = [text_of(cell) for cell in line_of(cells) if not is_omitted(cell)]
    names = [name for text in texts for name in re.split("[,;]", text) if name.strip()]
    methods = [name for name in names if letters_of(name) not in _ROUND_ROBIN]
    order = dict.fromkeys(map(read_tiebreak, methods))
    return TiebreakChoice(list(order), round_robin=len(methods) < len(names))


Tiebreaks = Annotated[
    TiebreakChoice,
    Argument('Methods in order, with commas or in a range; or "round robin".', _read_choice, True),
]
Ranked = Annotated[WallChart, chart_argument(Stops.STANDINGS)]


@worksheet_function()
def USCF_STANDINGS(table: Ranked, tiebreaks: Tiebreaks) -> Table:
    """Places, scores and tiebreaks, best first, each column headed by its method. The default order
    is that of rule 34E, or of 34F where everyone has met everyone.

    The methods are Modified Median, Solkoff, Cumulative, Median, Result between tied players, Most
    blacks, Kashdan, Sonneborn-Berger, Cumulative of opposition, Opposition's performance and
    Average opposition. Players whom no tiebreak separates share a place. With `round robin`, a
    player who is absent (`F` or `U`) for over half the games is struck out, with the games against
    them (rule 30B). Where a player has a round under `Out`, or has re-entered, a last column marks
    those who have left.
    """
    section = tiebreaks.applied_to(table.section)
    methods = [method.value for method in tiebreak_order(section)]
    ranked = standings(section)
    marked = any(s.entry.withdrawn_from or s.departure is Departure.REENTERED for s in ranked)
    rows: Table = [["Place", "No", "Name", "Rating", "Score", *methods, *["Note"] * marked]]
    for standing in ranked:
        entry = standing.entry
        values: Sequence[Value] = standing.tiebreaks or [""] * len(methods)
        place, rating = standing.place or Departure.WITHDREW.value, entry.listed_rating or "Unr"
        note = [standing.departure.value if standing.departure else ""] * marked
        rows.append([place, entry.number, entry.name, rating, standing.score, *values, *note])
    return padded(rows, table.height)


@worksheet_function()
def USCF_TEAMS(
    table: Ranked,
    size: Annotated[
        int,
        optional_cell(
            f"How many players of each team count. Blank is {USUAL_TEAM_SIZE}.",
            lambda cell: read_whole(cell, "a number of players", lowest=1),
            default=USUAL_TEAM_SIZE,
        ),
    ],
    tiebreaks: Tiebreaks,
) -> Table:
    """The places of the schools or clubs under the heading Team, by the scores of the best few
    players of each.

    Each tiebreak is the sum of those players' own. The points of a player who withdrew still
    count. A player who re-entered counts once.
    """
    section = replace(tiebreaks.applied_to(table.section), team_size=size)
    if not any(entry.team for entry in section.entries):
        raise InputError("table: no player has a team. Type each one's under the heading Team.")
    methods = [method.value for method in tiebreak_order(section)]
    rows: Table = [["Place", "Team", "Score", *methods, "Players"]]
    for team in team_standings(section):
        players = (
            f"{one.entry.name or one.entry} ({points_text(one.score)})" for one in team.players
        )
        rows.append([team.place, team.name, team.score, *team.tiebreaks, ", ".join(players)])
    return padded(rows, table.height)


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
