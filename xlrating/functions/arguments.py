"""The arguments that several functions share, and how their cells are read."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

from xlrating.crosstables.chart_range import WallChart, read_wall_chart
from xlrating.errors import InputError, Stops, refuse_if_stopped
from xlrating.event.kind import Kind
from xlrating.functions.declaration import Argument
from xlrating.rating.rules import RULES_2001, Rules, newest_rules, rules_on
from xlrating.tables.cells.ratings import (
    PrintedRating,
    games_behind,
    read_games,
    read_rated,
    read_rating,
)
from xlrating.tables.cells.settings import read_kind
from xlrating.tables.cells.values import Cell, as_number, is_blank, one_cell, read_date, rows_of
from xlrating.tables.score_card import CellLine


def cell(help: str, read: Callable[[Cell], object]) -> Argument:
    """Declare an argument of one cell."""
    return Argument(help, lambda cells: read(one_cell(cells)), blank_is_not_zero=True)


def optional_cell(help: str, read: Callable[[Cell], object], default: object = None) -> Argument:
    """Declare an argument of one cell that may be left out."""

    def read_or_default(cells: object) -> object:
        given = one_cell(cells)
        return default if is_omitted(given) else read(given)

    return Argument(help, read_or_default, optional=True)


def is_omitted(cell: Cell) -> bool:
    """Whether an optional argument is left out. Calc hands over its blank cell as 0."""
    return is_blank(cell) or as_number(cell) == 0


def read_rules(cell: Cell) -> Rules:
    """Read a day as the rules then in force, or 2001 as the approximating formulas."""
    if is_omitted(cell):
        return newest_rules()
    number = as_number(cell)
    if number == 2001:
        return RULES_2001
    if number is not None and 1900 <= number <= 2200:
        raise InputError(
            f"rules change in mid-year, so {number:g} is not enough. Give the event's last day, "
            f"such as {number:.0f}-06-30, or 2001 for the approximating formulas."
        )
    return rules_on(read_date(cell))


def _line(name: str, help: str, *, optional: bool = False) -> Argument:
    return Argument(help, partial(CellLine, name), optional, blank_is_not_zero=not optional)


Rating = Annotated[
    PrintedRating, cell("The rating before the event: 1523, 1234P12 or Unr.", read_rating)
]
Rated = Annotated[float, cell("The player's rating.", read_rated)]
EarlierGames = Annotated[
    int | None,
    cell(
        "Rated games before the event. Blank is the count after the P, or established.", read_games
    ),
]
Opponents = Annotated[
    CellLine, _line("opponents", "The opponents' ratings, in a row or column. A bye is left out.")
]
Results = Annotated[
    CellLine,
    _line("results", "1, ½, 0 or W, D, L for each opponent, or the total from the rated games."),
]
OpponentIds = Annotated[
    CellLine,
    _line(
        "opponent_ids", "An ID or name for each opponent, to tell who was met twice.", optional=True
    ),
]
RULES_HELP = (
    "The event's last day, or 2001 for the approximating formulas. Blank is the newest rules."
)
KIND_HELP = (
    "regular (the default), quick, blitz, dual, online, match, half or bonus=12, with commas."
)
RulesInForce = Annotated[
    Rules, Argument(RULES_HELP, lambda cells: read_rules(one_cell(cells)), optional=True)
]
KindOfEvent = Annotated[Kind, optional_cell(KIND_HELP, read_kind, default=Kind())]


TABLE_HELP = "The wall chart with its header row: No, Name, ID, Rating, Games, R1, R2, …"


def chart_argument(output: Stops) -> Argument:
    """A wall chart, which is refused while any of its problems stops this output."""

    def read(cells: object) -> WallChart:
        chart = read_wall_chart(rows_of(cells))
        refuse_if_stopped(output, chart.section.problems)
        return chart

    return Argument(TABLE_HELP, read)


Chart = Annotated[WallChart, chart_argument(Stops.RATINGS)]


def earlier_games(rating: PrintedRating, games: int | None) -> int | None:
    """Settle the game count from the rating's suffix and `games`. None is established."""
    try:
        return games_behind(rating, games)
    except InputError as error:
        raise InputError(f"games: {error}") from None
