"""Functions of classic Elo and FIDE ratings."""

import datetime
import re
from typing import Annotated

from xlrating.errors import InputError
from xlrating.functions.arguments import (
    Opponents,
    Rated,
    Results,
    cell,
    optional_cell,
)
from xlrating.functions.declaration import worksheet_function
from xlrating.rating import elo
from xlrating.tables.cells.values import Cell, quoted, read_date, read_flag, read_number, text_of
from xlrating.tables.score_card import opponent_ratings, rated_games

__all__ = ["ELO_EXPECT", "ELO_K", "ELO_NEWRATING", "FIDE_CHANGE"]


def _read_method(cell: Cell) -> elo.Method:
    words = set(re.split(r"[ ,;]+", text_of(cell).lower())) - {""}
    if words - {"table", "logistic", "half"} or {"table", "logistic"} <= words:
        raise InputError(f'{quoted(cell)} is not known. Use "table" or "logistic", and "half".')
    return elo.Method(logistic="logistic" in words, half_points="half" in words)


def _read_k(cell: Cell) -> float:
    return read_number(cell, "a K", 1, 800)


EloMethod = Annotated[
    elo.Method,
    optional_cell(
        '"table" (the default) or "logistic". Add "half" to round the expected score to ½.',
        _read_method,
        elo.Method(),
    ),
]


@worksheet_function(blank_without=["opponents"])
def ELO_EXPECT(rating: Rated, opponents: Opponents, method: EloMethod) -> float:
    """The expected score in classic Elo: by the table on the average opponent, or by the logistic
    curve game by game.

    `=ELO_EXPECT(2000, 1900)` gives 0.64.
    """
    return elo.expected_score(rating, opponent_ratings(opponents), method)


@worksheet_function(blank_without=["rating"])
def ELO_K(
    rating: Rated,
    new_player: Annotated[bool, optional_cell("TRUE for a new player.", read_flag, False)],
) -> int:
    """K in classic Elo: 25 for a new player, 15 below 2400 and 10 from 2400.

    `=ELO_K(2000)` gives 15.
    """
    return elo.k_factor(rating, new_player)


@worksheet_function(blank_without=["rating", "opponents"])
def ELO_NEWRATING(
    rating: Rated,
    opponents: Opponents,
    results: Results,
    k: Annotated[float | None, optional_cell("K. Blank is ELO_K of the rating.", _read_k)],
    method: EloMethod,
) -> float:
    """The new rating in classic Elo, unrounded.

    `=ELO_NEWRATING(2000, 1900, 1)` gives 2005.4.
    """
    played = rated_games(opponents, results)
    k = k or elo.k_factor(rating, new_player=False)
    return elo.new_rating(rating, played.opponents, played.score, k, method)


@worksheet_function(blank_without=["rating", "opponents"])
def FIDE_CHANGE(
    rating: Rated,
    opponents: Opponents,
    results: Results,
    k: Annotated[float, cell("The player's K: 10, 20 or 40.", _read_k)],
    date: Annotated[
        datetime.date,
        optional_cell(
            "The day of the games. Blank is the newest rules.", read_date, datetime.date.max
        ),
    ],
) -> float:
    """The change in a FIDE standard rating, unrounded, by FIDE's table and its 400-point rule.

    From 2025-10-01 the 400-point rule no longer applies to players rated 2650 or more.

    `=FIDE_CHANGE(1800, {1900,1750,2300}, {1,0.5,0}, 20)` gives 9.8.
    """
    played = rated_games(opponents, results)
    return elo.fide_change(rating, played.opponents, played.score, k, date)
