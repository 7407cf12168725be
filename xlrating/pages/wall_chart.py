"""The wall chart: a row for each player, with the result of every game."""

from collections.abc import Iterator

from xlrating.errors import Stops
from xlrating.event.entry import Entry
from xlrating.event.result import Result
from xlrating.event.standings import rounds_begun
from xlrating.limits import MAX_ROUNDS
from xlrating.pages.page import NAME, NUMBER, RATING, SCORE, Heading, Listing, Page, Topic
from xlrating.pages.view import SectionView
from xlrating.tables.cells.values import Value
from xlrating.wording import points_text

ROUNDS_KEY = (
    "W12w: won against No. 12 with White; D drew; L lost; b with Black; v is playing. X won and "
    "F lost by forfeit; B and H are byes for 1 and ½; U not paired. Below is the running score."
)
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
    numbers = sorted(view.entries)
    begun, paired = rounds_begun(section), section.latest_round * section.games_per_round
    if section.grid or (section.round_robin and len(numbers) > 2 and (begun or paired)):
        key, headings = GRID_KEY, [str(number) for number in numbers]
        cells = {number: _grid_cells(view.entries[number], numbers) for number in numbers}
    else:
        key, headings = ROUNDS_KEY, [f"R{number + 1}" for number in range(max(begun, paired))]
        cells = {n: _round_cells(view.entries[n], begun, len(headings)) for n in numbers}
        for game in section.still_playing:
            cells[game.white][game.round - 1] = f"v{game.black}w"
            cells[game.black][game.round - 1] = f"v{game.white}b"
    rows: list[list[Value]] = []
    for number in numbers:
        _, name, rating = view.players[number]
        if team := view.entries[number].team:
            name = f"{name}\n{team}"
        rows.append([number, name, rating, view.scores[number], *cells[number]])
    listing = Listing([NUMBER, NAME, RATING, SCORE, *map(Heading, headings)], rows)
    yield Page(Topic.WALL_CHART, section.name, "", [listing], [key])


def _round_cells(entry: Entry, begun: int, rounds: int) -> list[str]:
    """A bye that is booked ahead scores nothing until its round has begun."""
    cells, score = [""] * rounds, 0.0
    for index, result in enumerate(entry.results[:rounds]):
        if result and index < begun:
            score += result.outcome.points
            cells[index] = f"{result}\n{_POINTS[int(2 * score)]}"
        elif result:
            cells[index] = str(result)
    return cells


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
