"""Functions of one player's US Chess rating."""

from typing import Annotated

from xlrating.errors import InputError
from xlrating.event.entry import NO_BACKGROUND, History, Record
from xlrating.event.kind import Kind
from xlrating.functions.arguments import (
    EarlierGames,
    KindOfEvent,
    OpponentIds,
    Opponents,
    Rated,
    Rating,
    Results,
    RulesInForce,
    cell,
    earlier_games,
    optional_cell,
)
from xlrating.functions.declaration import worksheet_function
from xlrating.rating import floors, formulas
from xlrating.rating.norms import highest_norm
from xlrating.rating.one_player import OUT_OF_REACH, Games, OnePass, refusal, steps
from xlrating.rating.rules import Rules
from xlrating.rating.start import start_of
from xlrating.tables.cells.ratings import PrintedRating, read_rated
from xlrating.tables.cells.values import Cell, Table, Value, is_blank, read_flag, read_whole
from xlrating.tables.entry_columns import read_floor, read_history, read_peak
from xlrating.tables.score_card import opponent_ratings, rated_games, require_games

__all__ = [
    "USCF_BONUS",
    "USCF_EXPECT",
    "USCF_EXPLAIN",
    "USCF_FLOOR",
    "USCF_K",
    "USCF_NE",
    "USCF_NEEDED",
    "USCF_NEWRATING",
    "USCF_NORM",
    "USCF_PERFORMANCE",
]

Floor = Annotated[
    int | None,
    optional_cell("The rating floor. Blank is the one that the rating itself earns.", read_floor),
]
EarlierResults = Annotated[
    History,
    optional_cell(
        '"all wins" or "all losses", if every earlier game was.', read_history, History.MIXED
    ),
]


def _count(cell: Cell) -> int:
    return read_whole(cell, "a count")


def _event_games(cell: Cell) -> int:
    return read_whole(cell, "a number of games")


def _peak(cell: Cell) -> float | None:
    """None is a blank. A rating that is not established earns no floor."""
    return None if is_blank(cell) else read_peak(cell) or 0


def _prize_floor(cell: Cell) -> int:
    floor = read_whole(cell, "a prize floor", floors.ABSOLUTE_FLOOR, floors.HIGHEST_EARNED_FLOOR)
    if floor % 100:
        raise InputError(f"{floor} is not a prize floor. Type a whole hundred, such as 1800.")
    return floor


@worksheet_function(blank_without=["opponents"])
def USCF_EXPECT(rating: Rated, opponents: Opponents) -> float:
    """The winning expectancy against one opponent, or the expected score against a range.

    `=USCF_EXPECT(1300, {1250,1400,1500,1550})` gives 1.363.
    """
    return formulas.expectancy(rating, opponent_ratings(opponents))


@worksheet_function(blank_without=["rating", "games"])
def USCF_NE(rating: Rating, games: EarlierGames, rules: RulesInForce) -> float:
    """The effective number of games: how many games the old rating weighs as.

    `=USCF_NE(1700, 30)` gives 20.01, and `=USCF_NE(1700, 30, 2001)` gives 26.73.
    """
    return _one_pass(rating, games, Games([], 0), rules, Kind()).calculation.effective_games


@worksheet_function(blank_without=["rating", "games"])
def USCF_K(
    rating: Rating,
    games: EarlierGames,
    event_games: Annotated[int, cell("Rated games played in this event.", _event_games)],
    rules: RulesInForce,
    kind: KindOfEvent,
) -> Value:
    """K: the rating points gained for each game point scored above the expected score.

    A player with 8 earlier games or fewer is rated by the special formula, which does not use K.

    `=USCF_K(1300, 45, 4)` gives 44.18.
    """
    player = _one_pass(rating, games, Games([], 0), rules, kind).calculation
    if not (player.effective_games or event_games):
        return ""
    return formulas.k_factor(player.rating, player.effective_games, event_games, rules, kind)


@worksheet_function(blank_without=["rating", "opponents"])
def USCF_BONUS(
    rating: Rating,
    games: EarlierGames,
    opponents: Opponents,
    results: Results,
    rules: RulesInForce,
    kind: KindOfEvent,
    opponent_ids: OpponentIds,
    history: EarlierResults,
) -> float:
    """The bonus points for a result well above the expected score.

    `=USCF_BONUS(1300, 45, {1250,1400,1500,1550}, 3.5, 2001)` gives 63.08.
    """
    played = rated_games(opponents, results, opponent_ids)
    return _one_pass(rating, games, played, rules, kind, history=history).bonus


@worksheet_function(blank_without=["rating", "opponents"])
def USCF_NEWRATING(
    rating: Rating,
    games: EarlierGames,
    opponents: Opponents,
    results: Results,
    rules: RulesInForce,
    kind: KindOfEvent,
    opponent_ids: OpponentIds,
    floor: Floor,
    history: EarlierResults,
) -> int:
    """One player's new rating, typically 3 points from the published one. Only USCF_SECTION, which
    sees the opponents' results too, matches the published rating.

    An unrated player starts at 750. For another start, type it with no games: `1300P0`.

    `=USCF_NEWRATING("1500P6", "", {1400,1550,1650}, {"W","L","D"})` gives 1511.
    """
    played = rated_games(opponents, results, opponent_ids)
    return _rated_pass(rating, games, played, rules, kind, floor, history).new_rating


@worksheet_function(on_refusal=refusal)
def USCF_EXPLAIN(
    rating: Rating,
    games: EarlierGames,
    opponents: Opponents,
    results: Results,
    rules: RulesInForce,
    kind: KindOfEvent,
    opponent_ids: OpponentIds,
    floor: Floor,
    history: EarlierResults,
) -> Table:
    """Each step of USCF_NEWRATING with its numbers, or why the input is refused.

    Always 12 rows of `Step`, `Value` and `How`, the first being the header.
    """
    played = rated_games(opponents, results, opponent_ids)
    return steps(_rated_pass(rating, games, played, rules, kind, floor, history))


@worksheet_function(blank_without=["rating", "opponents"])
def USCF_NEEDED(
    rating: Rating,
    games: EarlierGames,
    opponents: Opponents,
    target: Annotated[float, cell("The rating to reach.", read_rated)],
    rules: RulesInForce,
    kind: KindOfEvent,
) -> Value:
    """The lowest score against these opponents that reaches the target, or "Out of reach".

    `=USCF_NEEDED(1300, 45, {1250,1400,1500,1550}, 1450)` gives 3.5.
    """
    ratings = opponent_ratings(opponents)
    require_games(ratings)
    score = _one_pass(rating, games, Games(ratings, 0), rules, kind).score_needed(target)
    return OUT_OF_REACH if score is None else score


@worksheet_function()
def USCF_FLOOR(
    peak: Annotated[float | None, cell("The highest established rating ever held.", _peak)],
    rules: RulesInForce,
    wins: Annotated[int, optional_cell("Rated games won over the board, ever.", _count, 0)],
    draws: Annotated[int, optional_cell("Rated games drawn over the board, ever.", _count, 0)],
    events: Annotated[int, optional_cell("Events with three or more rated games.", _count, 0)],
    life_master: Annotated[
        bool, optional_cell("TRUE for an Original Life Master.", read_flag, False)
    ],
    prize_floor: Annotated[int, optional_cell("A floor set for a large prize.", _prize_floor, 0)],
) -> Value:
    """The rating floor: the highest of the earned, personal, life master and prize floors.

    `=USCF_FLOOR(1941)` gives 1700.
    """
    if peak is None and not (wins or draws or events or life_master or prize_floor):
        return ""
    return max(
        floors.earned_floor(peak or 0, rules),
        floors.personal_floor(wins, draws, events, rules),
        floors.LIFE_MASTER_FLOOR if life_master else 0,
        prize_floor,
    )


@worksheet_function(blank_without=["opponents"])
def USCF_PERFORMANCE(opponents: Opponents, results: Results) -> int:
    """The performance rating: the average opponent, plus 400 for a win and less 400 for a loss.

    `=USCF_PERFORMANCE({1400,1550,1650}, 2.5)` gives 1800.
    """
    played = rated_games(opponents, results)
    require_games(played.opponents)
    return formulas.nearest(formulas.linear_rating(0, 0, played.opponents, played.score))


@worksheet_function()
def USCF_NORM(opponents: Opponents, results: Results, opponent_ids: OpponentIds) -> str:
    """The highest norm earned, as crosstables print it (4, 3, 2, 1, C, M or S), or empty text. Give
    the opponents' ratings after the event.

    Only regular and dual-rated events over the board give norms, and only from four games.
    Matches give none, nor does meeting one opponent three times, which `opponent_ids` can show.

    `=USCF_NORM({1464,2032,1811,1877}, 3)` gives "2".
    """
    played = rated_games(opponents, results, opponent_ids)
    return highest_norm(played.opponents, played.people(), played.score)


def _one_pass(
    rating: PrintedRating,
    games: int | None,
    played: Games,
    rules: Rules,
    kind: Kind,
    floor: int | None = None,
    history: History = History.MIXED,
) -> OnePass:
    record = Record(rating.rating, earlier_games(rating, games), floor=floor)
    old = record.rating or start_of(NO_BACKGROUND, rules).rating
    floor = floors.standing_floor(record, rules)
    return OnePass(old, record.games, played, rules, kind, floor, history)


def _rated_pass(
    rating: PrintedRating,
    games: int | None,
    played: Games,
    rules: Rules,
    kind: Kind,
    floor: int | None,
    history: History,
) -> OnePass:
    """With no games a rating stays as it is, but an unrated player has none to keep."""
    if rating.rating is None:
        require_games(played.opponents)
    return _one_pass(rating, games, played, rules, kind, floor, history)
