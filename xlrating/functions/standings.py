"""The standings of a section's players and teams, and its prizes."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Annotated, NamedTuple

from xlrating.crosstables.chart_range import WallChart
from xlrating.errors import InputError, Problem, Stops
from xlrating.event.prize import WHOLE_EVENT, dollars
from xlrating.event.prizes import Award, Fund, event_awards, section_awards
from xlrating.event.section import USUAL_TEAM_MINIMUM, USUAL_TEAM_SIZE, Event, Format, Section
from xlrating.event.standings import (
    Departure,
    is_finished,
    posted_standings,
    rounds_begun,
    standings,
    tiebreak_order,
)
from xlrating.event.team_names import ask_if_one_team, near_matches
from xlrating.event.teams import has_team_prize, has_teams, team_standings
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
from xlrating.tables.prizes import PrizeList, hand_out, read_prizes
from xlrating.tables.table import InputTable, key_of, padded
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
    ranked, begun = standings(section), rounds_begun(section)
    marked = any(s.entry.withdrawn_from or s.departure is Departure.REENTERED for s in ranked)
    rows: Table = [["Place", "No", "Name", "Rating", "Score", *methods, *["Note"] * marked]]
    for standing in ranked:
        entry = standing.entry
        values: Sequence[Value] = standing.tiebreaks or [""] * len(methods)
        place, rating = standing.place or Departure.WITHDREW.value, entry.listed_rating or "Unr"
        place = place if begun else ""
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
    minimum: Annotated[
        int,
        optional_cell(
            f"The fewest players who make a team. Blank is {USUAL_TEAM_MINIMUM}.",
            lambda cell: read_whole(cell, "a number of players", lowest=1),
            default=USUAL_TEAM_MINIMUM,
        ),
    ],
) -> Table:
    """The places of the schools or clubs under the heading Team, by the scores of the best few
    players of each.

    Each tiebreak is the sum of those players' own. The points of a player who withdrew still
    count. A player who re-entered counts once; a house player, or one who never came, not at
    all. Case and punctuation never split a team, and `N/A` or `none` is no team.
    """
    section = replace(tiebreaks.applied_to(table.section), team_size=size, team_minimum=minimum)
    if not has_teams(section):
        raise InputError("table: no player has a team. Type each one's under the heading Team.")
    _refuse_near_matches(section)
    methods = [method.value for method in tiebreak_order(section)]
    rows: Table = [["Place", "Team", "Score", *methods, "Players"]]
    for team in team_standings(section):
        players = (
            f"{one.entry.name or one.entry} ({points_text(one.score)})" for one in team.players
        )
        rows.append([team.place or "", team.name, team.score, *team.tiebreaks, ", ".join(players)])
    return padded(rows, table.height)


def _refuse_near_matches(section: Section) -> None:
    if doubts := [f"table: {ask_if_one_team(*names)}" for names in near_matches(section.entries)]:
        raise InputError("\n".join(doubts))


class MarkedChart(NamedTuple):
    chart: WallChart
    own_headings: set[str]
    """In lower case, with those of columns that mark nobody."""


def _read_marked_chart(cells: object) -> MarkedChart:
    chart = chart_argument(Stops.AWARDS).read(cells)
    assert isinstance(chart, WallChart)
    header = rows_of(cells)[chart.header_row - 1]
    unread = {text_or_blank(cell).lower() for cell in header if not EntryColumn.named(cell)}
    return MarkedChart(chart, unread.union(*(entry.own_columns for entry in chart.section.entries)))


@worksheet_function()
def USCF_PRIZES(
    table: Annotated[MarkedChart, Argument(TABLE_HELP, _read_marked_chart)],
    prizes: Annotated[
        Rows, Argument("The prize list with its header row: Prize, Amount, For.", rows_of)
    ],
) -> Table:
    """Who wins each prize, how much and why, by rules 32 and 33. Tied players share the cash; a
    prize with no amount is a trophy, and goes by tiebreak.

    `For` is `Place`, `U1800`, `1600-1799`, `Class B`, `Unrated`, `Grade 3`, `Each grade`, `Team`,
    `Upset`, `3 points`, `3+ points`, `By hand`, or the heading of a column of your own that marks
    the players. Blank goes by the prize's name. The list may also have the headings `Places`,
    `Based on`, `Unrated limit` and `Winner`, as in the event workbook. A prize that is not awarded
    is listed with no name or amount.

    A house player wins nothing, nor does one who withdrew. That is one with a round under `Out`, or
    with `U` in the last round. To allow that player a prize, type a later round under `Out`.
    """
    section = replace(table.chart.section, prizes=[])
    found = read_prizes(InputTable("", prizes), table.own_headings, [section.name])
    _refuse(found.problems)
    event = _event_of(section, found)
    if has_team_prize([*section.prizes, *event.prizes]):
        _refuse_near_matches(section)
    ranking, fund = (section, posted_standings(section)), Fund(event)
    lists = section_awards(ranking, fund), event_awards(event, [ranking], fund)
    so_far = "" if is_finished(section) else "Not final: games are still being played. "
    rows: Table = [["No", "Name", "Prize", "Amount", "Why", "Team", "Score"]]
    if rounds_begun(section):
        rows += (_row(award, so_far) for found in lists for award in found.awards)
    return padded(rows, table.chart.height)


def _event_of(section: Section, found: PrizeList) -> Event:
    """The section as an event of its own, with its prizes."""
    if not found.prizes:
        raise InputError("prizes: there are none. Select the list with its header row.")
    names = {key_of(p.section): p.section for p in found.prizes if p.section != WHOLE_EVENT}
    names.pop("", None)
    if len(names) == 1:
        (section.name,) = names.values()
    elif names:
        # One chart does not show the entries or the teams of the whole event.
        needs_all = any(prize.based_on or prize.section == WHOLE_EVENT for prize in found.prizes)
        if needs_all or key_of(section.name) not in names:
            raise InputError(f"prizes: the list is for {len(names)} sections. Select those of one.")
    event = Event([section])
    hand_out(event, found, may_be_partial=True)
    _refuse(event.problems)
    return event


def _refuse(problems: Iterable[Problem]) -> None:
    if lines := [f"prizes, row {one.location.row}: {one.text}" for one in problems if one.stops]:
        raise InputError("\n".join(lines))


def _row(award: Award, so_far: str) -> list[Value]:
    winner = award.winner
    if winner is None:
        amount = f" ({dollars(award.cents)})" if award.cents else ""
        return ["", "", award.name, "", f"{so_far}Not awarded{amount}. {award.reason}", "", ""]
    number = winner.entry.number if winner.entry else ""
    dollars_won = award.cents / 100 if award.cents else ""
    why = so_far + (award.why or award.reason)
    return [number, winner.name, award.name, dollars_won, why, winner.team, winner.score]
