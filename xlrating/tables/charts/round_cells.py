"""The columns of a wall chart that hold the results."""

from collections.abc import Sequence
from typing import NamedTuple

from xlrating.event.entry import Entry
from xlrating.event.result import Outcome, Result
from xlrating.event.section import Section
from xlrating.tables.cells.results import DIAGONAL, read_result
from xlrating.tables.cells.values import Cell, cell_at, is_blank, text_of, tried, whole_in
from xlrating.tables.charts.body import ChartBody
from xlrating.tables.charts.double_rounds import TwoGames, as_two_rounds, has_signs, read_two_games
from xlrating.tables.charts.grids import is_diagonal_mark, read_grid_cell
from xlrating.tables.totals import UNVALUED_BYE


class RoundsRead(NamedTuple):
    """What reading the results found out about their columns."""

    positions: list[int]
    """The column that each round came from."""
    byes_to_settle: bool = False


def read_rounds(body: ChartBody, section: Section) -> RoundsRead:
    """Give the entries their results."""
    entries, positions = section.entries, body.header.round_positions
    if _is_grid_of_scores(body, entries):
        section.grid = True
        return RoundsRead(_read_grid(body, entries))
    known_bad = len(body.problems)
    rounds = [body.read_at(position, read_result) for position in positions]
    if len(body.problems) > known_bad:
        del body.problems[known_bad:]
        return RoundsRead(_read_rarer_forms(body, section), byes_to_settle=True)
    for entry, results in zip(entries, zip(*rounds, strict=True), strict=True):
        entry.results = list(results)
    section.grid = has_diagonal(section)
    return RoundsRead(positions)


def has_diagonal(section: Section) -> bool:
    """Whether every row has its own column crossed out, as in a round-robin grid."""
    return 0 < len(section.entries) <= section.rounds and all(
        any(result is DIAGONAL for result in entry.results) for entry in section.entries
    )


def _read_rarer_forms(body: ChartBody, section: Section) -> list[int]:
    """Byes of no stated value and two-game cells, which the common case does not pay for."""
    positions = body.header.round_positions
    signs = any(has_signs(body.cells(position)) for position in positions)

    def read(cell: Cell) -> TwoGames | Result | None:
        if text_of(cell).lower().strip("-") == "bye":
            return UNVALUED_BYE
        return read_two_games(cell, signs) or read_result(cell)

    rounds = [body.read_at(position, read) for position in positions]
    double = any(isinstance(cell, TwoGames) for cells in rounds for cell in cells)
    section.games_per_round = games = 2 if double else 1
    for entry, cells in zip(section.entries, zip(*rounds, strict=True), strict=True):
        for cell in cells:
            entry.results += as_two_rounds(cell, entry.number)[:games]
    return [position for position in positions for _ in range(games)]


def _is_grid_of_scores(body: ChartBody, entries: Sequence[Entry]) -> bool:
    """Each player's own column is crossed out, or is empty under a heading that is a number."""
    columns = body.header.rounds
    if min(len(entries), len(columns)) < 2 or any(entry.number not in columns for entry in entries):
        return False
    own = [body.cells(columns[entry.number])[index] for index, entry in enumerate(entries)]
    numbered = whole_in(cell_at(body.headings, columns[entries[0].number]))
    if not all(is_diagonal_mark(cell) or (numbered and is_blank(cell)) for cell in own):
        return False
    filled = [c for position in columns.values() for c in body.cells(position) if not is_blank(c)]
    results = (tried(read_result, cell) for cell in filled)
    return bool(filled) and not any(r and r.opponent and r.outcome.rated for r in results)


def _read_grid(body: ChartBody, entries: Sequence[Entry]) -> list[int]:
    known_bad = len(body.problems)
    columns = sorted(body.header.rounds.items())
    cells = [body.read_at(position, read_grid_cell) for _, position in columns]
    own = {(entry.row, body.header.rounds[entry.number] + 1) for entry in entries}
    body.problems[known_bad:] = [
        bad
        for bad in body.problems[known_bad:]
        if (bad.location.row, bad.location.column) not in own
    ]
    met = [
        (entry, opponent, outcomes)
        for (opponent, _), column in zip(columns, cells, strict=True)
        for entry, outcomes in zip(entries, column, strict=True)
    ]
    games = max(len(outcomes) or 1 for entry, opponent, outcomes in met if opponent != entry.number)
    for entry, opponent, outcomes in met:
        entry.results += _grid_results(outcomes, opponent, entry.number, games)
    return [position for _, position in columns for _ in range(games)]


def _grid_results(
    outcomes: Sequence[Outcome], opponent: int, player: int, games: int
) -> list[Result | None]:
    if opponent == player:
        return [DIAGONAL] * games
    results = [Result(outcome, 0 if outcome.bye else opponent) for outcome in outcomes]
    return [*results, *[None] * (games - len(results))]
