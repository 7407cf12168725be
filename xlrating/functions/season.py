"""Functions of a club's season."""

from itertools import zip_longest
from typing import Annotated

from xlrating.errors import InputError, TableError
from xlrating.functions.arguments import KindOfEvent, optional_cell
from xlrating.functions.declaration import Argument, worksheet_function
from xlrating.limits import MAX_ENTRIES
from xlrating.rating.club import SEASON_COLUMNS, Club
from xlrating.tables.cells.values import Cell, Rows, Table, line_of, rows_of
from xlrating.tables.event_details import Formulas, read_formulas
from xlrating.tables.game_log import GameLog, read_game_log
from xlrating.tables.table import InputTable

__all__ = ["USCF_HISTORY", "USCF_SEASON"]

_PROBLEM_COLUMNS = ("Problem", "In row", "In column", "In argument")
_TALLEST_RANGE = 10 * MAX_ENTRIES

Players = Annotated[
    Rows, Argument("The members with their header row: Name, Rating, Games, Peak, …", rows_of)
]
Log = Annotated[
    Rows, Argument("Date, Event, White, Black and Result (1-0), with the header row.", rows_of)
]
SeasonRules = Annotated[
    Formulas,
    optional_cell(
        '"US Chess" (the default: the rules of each date), 2001 or "Elo".',
        read_formulas,
        Formulas.US_CHESS,
    ),
]


@worksheet_function()
def USCF_SEASON(players: Players, games: Log, rules: SeasonRules, kind: KindOfEvent) -> Table:
    """A club's leaderboard from its log of games. Ratings, game counts, peaks and floors carry from
    each event to the next.

    Games with one `Event` name are rated together, on the last of their dates; so are the unnamed
    games of one day. The last four columns list the problems.
    """
    club = Club(_log(players, games), rules, kind)
    board: Table = [list(SEASON_COLUMNS)] if club.problems else club.leaderboard()
    problems: Table = [list(_PROBLEM_COLUMNS)]
    problems += [
        [found.text, found.location.row, found.location.column, found.location.sheet]
        for found in club.problems
    ]
    # The range sets the answer's size, unless it is whole columns.
    height = max(2, len(players) if len(players) <= _TALLEST_RANGE else len(club.log.entries) + 1)
    return [
        [*(row or [""] * len(SEASON_COLUMNS)), *(problem or [""] * len(_PROBLEM_COLUMNS))]
        for row, problem, _ in zip_longest(board, problems[:height], range(height))
    ]


@worksheet_function()
def USCF_HISTORY(
    players: Players,
    games: Log,
    names: Annotated[
        list[Cell],
        Argument("The players to follow. A blank cell is the next leader.", line_of),
    ],
    rules: SeasonRules,
    kind: KindOfEvent,
) -> Table:
    """Ratings through a club's season, for a chart: `Date`, then a column for each name.

    Always 121 rows with the header. A short season repeats its last row, so that a chart has no
    gaps to draw, and a long one is thinned evenly.
    """
    try:
        return Club(_log(players, games), rules, kind).history(names)
    except TableError:
        raise
    except InputError as error:
        raise InputError(f"names: {error}") from None


def _log(players: Rows, games: Rows) -> GameLog:
    return read_game_log(InputTable("players", players), InputTable("games", games))
