"""How large an event a workbook is to hold, and how large that makes each output sheet."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from xlrating.errors import InputError
from xlrating.event.section import Event, Format, Section
from xlrating.pages.page import Topic
from xlrating.pairing.round_robin import QUAD
from xlrating.workbook.contents.layout import GRIDS, Grid

MOST_PLAYERS = 10_000
"""In all. The sheets of a larger event would not fit into memory."""
MOST_SECTIONS = 99
"""The rating report numbers its sections with two digits."""
_MOST_CHART_CELLS = 300_000
_CYCLES = {Format.ROUND_ROBIN: 1, Format.DOUBLE_ROUND_ROBIN: 2}
_HEAD_ROWS = 4
"""A page's title and headings, and the gap below it."""
_REPEATED_HEADS = 1.13
"""By how much a long list grows, in having those again on each sheet of paper."""
_QUAD_PAGE_ROWS = GRIDS[Topic.PAIRINGS].paper_rows
_LIKELY_MISTAKES = 40
_LIKELY_WINNERS = 50
"""Of a section, who win a prize or count for a team. Both may be typed on the last evening."""
_BEFORE_THE_ROUNDS = 5
"""The wall chart's columns for the row's code, No, Name, Rating and Score."""


@dataclass(frozen=True, slots=True)
class Capacity:
    """None is the template's default, or as much as its tables need."""

    players: int | None = None
    """In each section."""
    rounds: int | None = None
    sections: Sequence[str] = ()

    def check(self, template: str, **most: int) -> None:
        """Refuse a number that is past the template's limit, or that it has no use for."""
        asked = {"players": self.players, "rounds": self.rounds}
        for option, count in (asked | {"sections": len(self.sections) or None}).items():
            if count is None:
                continue
            if option not in most:
                raise InputError(f"--{option} does not apply to {template}. Leave it out.")
            least = 2 if option == "players" else 1
            if not least <= count <= most[option]:
                raise InputError(
                    f"--{option}: {template} takes from {least} to {most[option]:,}, not {count:,}."
                )


def check_size(players: int, rounds: int) -> None:
    """Refuse an event whose sheets would not fit into memory."""
    if players > MOST_PLAYERS or players * rounds > _MOST_CHART_CELLS:
        raise InputError(
            f"A workbook holds up to {MOST_PLAYERS:,} players in all, and {_MOST_CHART_CELLS:,} "
            f"players times rounds. This one would have {players:,} players."
        )


class Turnout(NamedTuple):
    """The players and rounds of one section, or of several of one format."""

    players: int
    rounds: int = 0
    sections: int = 1
    format: Format = Format.SWISS
    team_rows: int = 0
    """One for each team, and for each player who counts for it."""


def turnouts_of(event: Event) -> list[Turnout]:
    """The turnout of each section, with its rounds to come."""
    return list(map(_turnout_of, event.sections))


def _turnout_of(section: Section) -> Turnout:
    last_round = 1 if section.round_robin else section.planned_rounds or section.latest_round + 1
    rounds = max(section.rounds // section.games_per_round, last_round)
    teams = Counter(entry.team for entry in section.entries if entry.team)
    team_rows = sum(1 + min(players, section.team_size) for players in teams.values())
    return Turnout(len(section.entries), rounds, 1, section.format, team_rows)


def likely_cells(turnouts: Sequence[Turnout]) -> int:
    """The cells of all the output sheets, and of the block that they are filled from."""
    shapes = [
        (likely_rows(topic, turnouts), likely_width(topic, grid, turnouts))
        for topic, grid in GRIDS.items()
    ]
    block_width = max(width for _, width in shapes)
    return sum(height * (width + block_width) for height, width in shapes)


def likely_rows(topic: Topic, turnouts: Sequence[Turnout]) -> int:
    """The sheet's rows, once the mistakes are fixed and the rounds are paired."""
    if topic is Topic.PLAYER:
        return max((turnout.rounds for turnout in turnouts), default=0)
    if topic is Topic.MISTAKES:
        return min(_LIKELY_MISTAKES, sum(turnout.players for turnout in turnouts))
    return ceil(sum(_rows_for(topic, turnout) for turnout in turnouts))


def _rows_for(topic: Topic, turnout: Turnout) -> float:
    players, sections, games = turnout.players, turnout.sections, turnout.players / 2
    if turnout.format is Format.QUADS:
        sections, games = ceil(players / QUAD), 1.5 * players
    elif turnout.format in _CYCLES:
        games *= (players / sections + 1) * _CYCLES[turnout.format]
    if topic is Topic.NEXT_ROUND:
        return games
    if topic is Topic.PAIRINGS and turnout.format is Format.QUADS:
        return sections * _QUAD_PAGE_ROWS
    winners = min(players, _LIKELY_WINNERS * sections)
    teams = max(winners, turnout.team_rows)
    rows = {Topic.PAIRINGS: games + players, Topic.AWARDS: winners, Topic.TEAMS: teams}
    return rows.get(topic, players) * _REPEATED_HEADS + sections * _HEAD_ROWS


def likely_width(topic: Topic, grid: Grid, turnouts: Sequence[Turnout]) -> int:
    """The sheet's columns. Only the wall chart's vary."""
    width = grid.width
    for turnout in turnouts if topic is Topic.WALL_CHART else ():
        is_grid = turnout.format in _CYCLES
        columns = ceil(turnout.players / turnout.sections) if is_grid else turnout.rounds
        width = max(width, _BEFORE_THE_ROUNDS + columns)
    return width
