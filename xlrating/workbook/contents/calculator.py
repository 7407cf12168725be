"""What the calculator's live steps are fed, and the words and the plot beside them."""

from enum import Enum

from xlrating.errors import Problem
from xlrating.limits import MAX_ROUNDS
from xlrating.locations import Location
from xlrating.rating.calculator import NO_RATING, CardRating
from xlrating.rating.formulas import nearest
from xlrating.rating.one_player import steps
from xlrating.tables.cells.ratings import format_rating
from xlrating.tables.cells.values import Rows, Table, Value
from xlrating.tables.input_tables import Role
from xlrating.tables.score_card import read_score_card
from xlrating.tables.table import InputTable, filled_out
from xlrating.workbook import status
from xlrating.workbook.contents.plot import plot_of, plot_shape
from xlrating.workbook.status import mark_of

CALCULATOR = "calculator"
"""Given to USCF_WORKBOOK in place of the sections."""
SHEET = "Calculator"
ARGUMENTS = (
    "status_line", "basis", "rating", "earlier_games", "peak", "typed_floor", "target", "rules",
    "kind", "formula_used", "rating_change",
)  # fmt: skip
"""The names of the cells in the block's first column."""
GAME_COLUMNS = ("opponent_ids", "paired_with", "opponents", "results")
"""The names of the next columns, which have a row for each row of games."""
HOW, MARKS, PLOT = range(1 + len(GAME_COLUMNS), 4 + len(GAME_COLUMNS))
"""The further columns. A step applies only where it has words under `HOW`."""
PLOT_POINTS = 41
HEIGHT, WIDTH = MAX_ROUNDS, PLOT + plot_shape(1, PLOT_POINTS)[1]


class Figure(Enum):
    """The steps on the sheet, in order."""

    FORMULA = "Formula"
    EFFECTIVE_GAMES = "Effective games"
    SCORE = "Score"
    EXPECTED_SCORE = "Expected score"
    K = "K"
    BONUS = "Bonus"
    FLOOR = "Floor"
    NEW_RATING = "New rating"
    CHANGE = "Change"
    PERFORMANCE = "Performance"
    SCORE_NEEDED = "Score needed"


def calculator_values(rows: Rows, first_row: int, cells_missed: int) -> Table:
    """What USCF_WORKBOOK gives for the calculator: always `HEIGHT` rows of `WIDTH` cells."""
    table = InputTable(SHEET, rows, first_row)
    card = read_score_card(table, table)
    if cells_missed:
        below = Location(SHEET, table.last_row + 1)
        card.problems.append(Problem("Move up what is typed from here on.", below))
    locations = [problem.location for problem in card.problems]
    columns: dict[int, list[Value]] = {
        0: [status.shortened(status.mistakes_line(card.problems, SHEET)), NO_RATING],
        MARKS: [mark_of(Role.EVENT, row, column) for _, row, column, _ in locations],
    }
    curve = filled_out([], 1 + PLOT_POINTS, 2)
    if card.problems:
        columns[0][1] = ""
    elif card.rating:
        calculation = CardRating(card)
        columns[0][1:] = _arguments(calculation)
        columns |= dict(enumerate(_game_columns(calculation), 1))
        columns[HOW] = _hows(calculation)
        curve = _curve(calculation) or curve
    columns |= dict(enumerate(_transposed(plot_of(curve)), PLOT))
    by_column = filled_out([columns.get(index, []) for index in range(WIDTH)], WIDTH, HEIGHT)
    return _transposed(by_column)


def _transposed(table: Table) -> Table:
    return [list(line) for line in zip(*table, strict=True)]


def _arguments(calculation: CardRating) -> list[Value]:
    card, played, rules = calculation.card, calculation.played, calculation.rules
    # The functions refuse a plain rating with 0 games, which may stand for a blank.
    games = 0 if calculation.is_rated and card.earlier_games == 0 else None
    day = str(rules.day) if calculation.is_dated else ""
    return [
        calculation.basis,
        format_rating(played.rating if calculation.is_rated else None, games),
        "" if card.earlier_games is None else card.earlier_games,
        calculation.peak,
        card.floor or "",
        card.target or "",
        2001 if rules.approximate else day,
        str(calculation.kind),
        "Special" if played.calculation.special else "Standard",
        played.new_rating - nearest(played.rating),
    ]


def _game_columns(calculation: CardRating) -> list[list[Value]]:
    games = calculation.card.games
    return [
        [game.name for game in games],
        [game.rating or "" for game in games],
        ["" if game.points is None else game.rating or "" for game in games],
        ["" if game.points is None else game.points for game in games],
    ]


def _hows(calculation: CardRating) -> list[Value]:
    """For each figure, how it comes about; nothing where it does not apply."""
    played = calculation.played
    explained = {str(step): how for step, _, how in steps(played)}
    hows = {figure: explained.get(figure.value, "") for figure in Figure}
    hows[Figure.PERFORMANCE] = "The rating that this result alone would earn."
    if played.calculation.special:
        hows[Figure.EXPECTED_SCORE] = "Not used by the special formula."
    else:
        hows[Figure.CHANGE] = f"{hows[Figure.CHANGE]}, plus the bonus."
    if not calculation.is_rated:
        hows[Figure.EXPECTED_SCORE] = hows[Figure.CHANGE] = ""
    if not played.games.opponents:
        hows = {Figure.EFFECTIVE_GAMES: hows[Figure.EFFECTIVE_GAMES]}
    hows[Figure.FLOOR] = "The rating cannot fall below this. Peak or Floor sets it."
    if calculation.card.target and calculation.listed.opponents:
        hows[Figure.SCORE_NEEDED] = "For the target, from all the games listed."
    return [hows.get(figure, "") for figure in Figure]


def _curve(calculation: CardRating) -> Table:
    """The new rating for each score. A short list repeats its last point; a long one is thinned."""
    halves, last = 2 * len(calculation.listed.opponents), PLOT_POINTS - 1
    if not halves:
        return []
    scores = [min(halves, point * max(halves, last) // last) / 2 for point in range(PLOT_POINTS)]
    ratings = {score: calculation.rating_with(score) for score in set(scores)}
    points: Table = [[score, ratings[score]] for score in scores]
    return [["Score", "New rating"], *points]
