"""A wall chart from a list of players and a list of games."""

from collections import defaultdict
from datetime import date
from typing import Annotated

from xlrating.errors import Stops, refuse_if_stopped
from xlrating.event.checks import reconcile
from xlrating.event.entry import Entry
from xlrating.event.result import NOT_PAIRED, Outcome
from xlrating.event.section import Section
from xlrating.functions.arguments import optional_cell
from xlrating.functions.declaration import Argument, worksheet_function
from xlrating.limits import MAX_ROUNDS
from xlrating.tables.cells.values import Cell, Rows, Table, Value, rows_of, text_of
from xlrating.tables.game_list import GameColumn, read_games, required_games_header
from xlrating.tables.players import number_in_order, read_entry_table
from xlrating.tables.seating import Roster, Seating
from xlrating.tables.table import InputTable, padded
from xlrating.wording import points_text

__all__ = ["USCF_WALLCHART"]

_LARGEST_GRID = 24


@worksheet_function()
def USCF_WALLCHART(
    players: Annotated[
        Rows, Argument("The players with their header row: No, Name, ID, Rating, …", rows_of)
    ],
    games: Annotated[
        Rows, Argument("Round, White, Black and Result, with the header row.", rows_of)
    ],
    group: Annotated[str, optional_cell("Only the players with this Group.", text_of, "")],
) -> Table:
    """A wall chart for the other functions, from a list of players and a list of games.

    The players' own columns come first, in order of number; then a column for each row of `games`,
    of which the rounds take the first; then the scores against each of the first 24 players.
    """
    listed = read_entry_table(InputTable("players", players))
    section = _played(listed.entries, games, group)
    rows_in_use = {entry.row for entry in section.entries}
    refuse_if_stopped(
        Stops.STANDINGS, (p for p in listed.problems if p.location.row in rows_in_use)
    )

    height = max(2, min(len(players), 2 * len(games)), len(section.entries) + 1)
    rounds = max(min(len(games) - 1, MAX_ROUNDS), section.rounds)
    opponents = [entry.number for entry in section.entries[:_LARGEST_GRID]]
    width, grid = max(map(len, players)), min(height - 1, _LARGEST_GRID)

    def chart_row(row: int, results: list[str], scores: list[str]) -> list[Value]:
        own = [_as_value(listed.header.table.cell(row, at)) for at in range(1, width + 1)]
        return [*own, *_filled_out(results, rounds), *_filled_out(scores, grid)]

    headings = [f"R{number + 1}" for number in range(section.rounds)]
    chart = [chart_row(listed.header.row, headings, [f"v {number}" for number in opponents])]
    for entry in section.entries:
        results = [str(result or "") for result in entry.results]
        chart.append(chart_row(entry.row, results, _grid(entry, opponents)))
    return padded(chart, height)


def _played(entries: list[Entry], games: Rows, group: str) -> Section:
    if group:
        entries = [e for e in entries if e.own_columns.get("group", "").lower() == group.lower()]
    unnumbered = number_in_order(entries)
    section = Section(sorted(entries, key=lambda entry: entry.number))
    header = required_games_header(InputTable("games", games), GameColumn.ROUND)
    rows, problems = read_games(header)
    problems += unnumbered or reconcile(section)
    seating = Seating(section, Roster(entries))
    # A schedule may be drawn up for more players than have been typed in yet.
    numbers = {0, *seating.taken}
    rows = [
        row
        for row in rows
        if row.score or all(side.number in numbers for side in (row.white, row.black) if side)
    ]
    refuse_if_stopped(Stops.STANDINGS, problems + seating.add(header, rows))
    seating.finish()
    by_number = {entry.number: entry for entry in entries}
    for game in section.games:
        if not (game.black or game.score):
            by_number[game.white].results[game.round - 1] = NOT_PAIRED
    return section


def _filled_out(cells: list[str], width: int) -> list[str]:
    return cells + [""] * (width - len(cells))


def _as_value(cell: Cell) -> Value:
    if isinstance(cell, date):
        return cell.isoformat()[:10]
    if isinstance(cell, float | int):
        return cell
    return "" if cell is None else str(cell)


def _grid(entry: Entry, opponents: list[int]) -> list[str]:
    """One or two games are shown each, and more as their total."""
    met: dict[int, list[Outcome]] = defaultdict(list)
    for result in filter(None, entry.results):
        met[result.opponent].append(result.outcome)

    def score(outcomes: list[Outcome]) -> str:
        if len(outcomes) > 2:
            return points_text(sum(outcome.points for outcome in outcomes))
        return " ".join(points_text(one.points) if one.rated else one.code for one in outcomes)

    return ["×" if number == entry.number else score(met[number]) for number in opponents]
