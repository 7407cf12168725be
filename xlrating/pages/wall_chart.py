"""The wall chart: a row for each player, with the result of every game."""

from collections.abc import Iterator
from math import ceil

from xlrating.errors import Stops
from xlrating.event.entry import Entry
from xlrating.event.result import Result
from xlrating.event.section import Section
from xlrating.event.standings import rounds_begun
from xlrating.limits import MAX_ROUNDS
from xlrating.pages.page import NAME, NUMBER, SCORE, Heading, Listing, Page, Topic
from xlrating.pages.view import SectionView
from xlrating.tables.cells.values import Value
from xlrating.wording import points_text

ROUNDS_KEY = (
    "W12w: won against No. 12 with White; D drew; L lost; b with Black; v is playing. X won and "
    "F lost by forfeit; B and H are byes for 1 and ½; U not paired. Below is the running score."
)
TWO_GAME_KEY = "In a round of two games, WD12 is a win and then a draw against No. 12."
GRID_KEY = (
    "In a grid, 1w under 4 is a win against No. 4 with White, and b is with Black. "
    "X won and F lost by forfeit."
)
_ONESELF = "—"
_POINTS = [points_text(halves / 2) for halves in range(2 * MAX_ROUNDS + 1)]


def wall_chart_pages(view: SectionView) -> Iterator[Page]:
    """By pairing number, with a column for each round, or in a round robin for each opponent."""
    section = view.section
    if problems := view.stopping(Stops.STANDINGS):
        yield Page(Topic.WALL_CHART, section.name, stopped_by=problems)
        return
    numbers = [entry.number for entry in view.listed]
    begun, paired = rounds_begun(section), section.latest_round * section.games_per_round
    if section.grid or (section.round_robin and len(numbers) > 2 and (begun or paired)):
        keys, headings = [GRID_KEY], [str(number) for number in numbers]
        cells = {number: _grid_cells(view.entries[number], numbers) for number in numbers}
    else:
        rounds = ceil(max(begun, paired) / section.games_per_round)
        keys = [ROUNDS_KEY] if section.games_per_round == 1 else [ROUNDS_KEY, TWO_GAME_KEY]
        headings = [f"R{number + 1}" for number in range(rounds)]
        cells = _round_cells(section, begun, rounds)
    rows: list[list[Value]] = []
    for number in numbers:
        _, name, rating = view.players[number]
        if team := view.entries[number].team:
            name = f"{name}\n{team}"
        rows.append([number, name, rating, view.scores[number], *cells[number]])
    listing = Listing([NUMBER, NAME, view.rating_heading, SCORE, *map(Heading, headings)], rows)
    yield Page(Topic.WALL_CHART, section.name, "", [listing], keys)


def _round_cells(section: Section, begun: int, rounds: int) -> dict[int, list[str]]:
    """By player's number. The two games of a round share a cell, without their colors."""
    per_round = section.games_per_round
    cells = {e.number: _game_cells(e, begun, rounds * per_round) for e in section.entries}
    for game in section.still_playing:
        cells[game.white][game.round - 1] = f"v{game.black}w"
        cells[game.black][game.round - 1] = f"v{game.white}b"
    if per_round == 1:
        return cells
    return {n: list(map(_two_game_cell, own[::2], own[1::2])) for n, own in cells.items()}


def _game_cells(entry: Entry, begun: int, games: int) -> list[str]:
    """A bye that is booked ahead scores nothing until its round has begun."""
    cells, score = [""] * games, 0.0
    for index, result in enumerate(entry.results[:games]):
        if result and index < begun:
            score += result.outcome.points
            cells[index] = f"{result}\n{_POINTS[int(2 * score)]}"
        elif result:
            cells[index] = str(result)
    return cells


def _two_game_cell(first: str, second: str) -> str:
    """`W5w` and `L5b` are `WL5`, above the score after both."""
    (one, _, earlier_score), (other, _, score) = first.partition("\n"), second.partition("\n")
    one, other = one.rstrip("wb"), other.rstrip("wb")
    both = one[:1] + other if one[1:] == other[1:] else f"{one} {other}"
    return f"{both.replace('vv', 'v')}\n{score or earlier_score}".strip()


def _grid_cells(entry: Entry, numbers: list[int]) -> list[str]:
    against: dict[int, list[str]] = {entry.number: [_ONESELF]}
    for result in entry.results:
        if result and result.opponent:
            against.setdefault(result.opponent, []).append(_grid_result(result))
    return ["\n".join(against.get(number, ())) for number in numbers]


def _grid_result(result: Result) -> str:
    if result.outcome.forfeit:
        return result.outcome.code
    color = result.color.value.lower() if result.color else ""
    return points_text(result.outcome.points) + color
