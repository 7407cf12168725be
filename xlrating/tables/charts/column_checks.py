"""Columns that a wall chart lacks, and those that must not be passed over in silence."""

from collections.abc import Iterator, Sequence

from xlrating.errors import Problem, Stops
from xlrating.locations import Location
from xlrating.tables.cells.results import read_result
from xlrating.tables.cells.values import Cell, cell_at, is_blank, tried, whole_in
from xlrating.tables.charts.background_cells import BACKGROUND
from xlrating.tables.charts.body import ChartBody
from xlrating.tables.charts.columns import Column, heading_words, near_miss
from xlrating.tables.charts.header import Header

_RATINGS = {Column.RATING, Column.LIVE_RATING, Column.QUICK_RATING, *BACKGROUND} - {Column.GRADE}


def missing_columns(header: Header) -> Iterator[Problem]:
    """A problem for a missing rating column, and for a missing round."""
    if not _RATINGS & header.columns.keys():
        text = "No column is headed Rating. Add one, or rename it."
        yield Problem(text, Location(row=header.row + 1), Stops.RATINGS)
    if not header.rounds:
        yield Problem(
            "No column is headed as a round. Head them R1, R2, …", Location(row=header.row + 1)
        )
    # A heading that went unrecognized would otherwise drop a round of games without a word.
    elif missing := set(range(1, max(header.rounds))) - header.rounds.keys():
        text = f"No column is headed R{min(missing)}, though later rounds are. Add or rename it."
        yield Problem(text, Location(row=header.row + 1))


def doubtful_columns(body: ChartBody) -> Iterator[Problem]:
    """Headings that are given twice, may be misspelled, or may mean something else here."""
    yield from body.header.problems
    for position in body.unread_positions():
        heading = cell_at(body.headings, position)
        if (meant := near_miss(heading_words(heading))) and not body.has(meant):
            text = (
                f'The heading "{heading}" may be meant as "{meant.heading}". Change it to that, '
                "or, if the column holds something else, to a heading less like it."
            )
            yield Problem(text, Location(row=body.header.row + 1, column=position + 1), meant.stops)
    if _counts_this_event(body):
        text = (
            "Games is read as the rated games before the event, but here it counts those in the "
            'event. Head it "Played", or move it before the rounds if it does mean earlier games.'
        )
        yield Problem(
            text,
            Location(row=body.header.row + 1, column=body.position(Column.GAMES) + 1),
            Stops.RATINGS,
        )


def stray_results(body: ChartBody) -> Iterator[Problem]:
    """A problem for each column of results that is not headed as a round."""
    for position in body.unread_positions():
        if _holds_games(body.cells(position)):
            heading = cell_at(body.headings, position)
            title = "with no heading" if is_blank(heading) else f'headed "{heading}"'
            text = f"The column {title} holds results. Head it as a round, like R1, or delete it."
            yield Problem(text, Location(row=body.header.row + 1, column=position + 1))


def _holds_games(cells: Sequence[Cell]) -> bool:
    """Team codes such as D1 repeat, and changes such as +12 have a sign; opponents do neither."""
    filled = [cell for cell in cells if not is_blank(cell)]
    results = [(cell, tried(read_result, cell)) for cell in filled if isinstance(cell, str)]
    games = [(cell, result) for cell, result in results if result and result.outcome.rated]
    opponents = {result.opponent for _, result in games} - {0}
    if all(cell.lstrip()[0] in "+-–−" for cell, _ in games):
        in_range = all(opponent <= len(cells) for opponent in opponents)
        return in_range and len(opponents) == len(games) > len(cells) / 2
    unplayed = sum(1 for _, result in results if result and not result.outcome.rated)
    return len(opponents) > (len(filled) - unplayed) / 2


def _counts_this_event(body: ChartBody) -> bool:
    rounds = body.header.round_positions
    if len(body) < 2 or not rounds or body.header.columns.get(Column.GAMES, -1) < max(rounds):
        return False
    counts = [whole_in(cell) for cell in body.cells(body.header.columns[Column.GAMES])]
    return all(count is not None and count <= len(rounds) for count in counts)
