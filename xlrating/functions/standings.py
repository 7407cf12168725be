"""The standings of a section's players, and of their teams."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, NamedTuple

from xlrating.crosstables.chart_range import WallChart
from xlrating.errors import InputError, Stops
from xlrating.event.section import USUAL_TEAM_SIZE, Format, Section
from xlrating.event.standings import Departure, standings, tiebreak_order
from xlrating.event.teams import team_standings
from xlrating.event.tiebreaks import Tiebreak
from xlrating.functions.arguments import chart_argument, is_omitted, optional_cell
from xlrating.functions.declaration import Argument, worksheet_function
from xlrating.tables.cells.settings import letters_of, read_tiebreak
from xlrating.tables.cells.values import Table, Value, line_of, read_whole, text_of
from xlrating.tables.table import padded
from xlrating.wording import points_text

__all__ = ["USCF_STANDINGS", "USCF_TEAMS"]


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
