"""One player's new rating from the calculator's tables, in one pass."""

from dataclasses import replace

from xlrating.errors import Problem, Stops, TableError, refuse_if_stopped
from xlrating.event.entry import NO_BACKGROUND, Record
from xlrating.event.kind import System
from xlrating.locations import Location
from xlrating.rating.event import RatedTable, runs_of
from xlrating.rating.floors import ABSOLUTE_FLOOR, earned_floor
from xlrating.rating.one_player import OUT_OF_REACH, Games, OnePass, steps
from xlrating.rating.start import start_of
from xlrating.tables.cells.values import Table, Value
from xlrating.tables.score_card import (
    CellLine,
    ScoreCard,
    rated_games,
    read_score_card,
    require_games,
)
from xlrating.tables.table import InputTable

NO_RATING = "Type the player's rating, or Unr."


class CardRating:
    """The figures of a score card that has a rating and no problems."""

    def __init__(self, card: ScoreCard) -> None:
        assert card.rating is not None
        self.card = card
        self.is_rated = card.rating.rating is not None
        record = Record(card.rating.rating, card.earlier_games)
        self.peak = max(card.peak or 0, (record.established and record.rating) or 0)
        """A peak is never below an established rating."""
        run = next(runs_of(card.event))
        self.rules, self.kind = run.rules, run.kind
        names, ratings, points = zip(*card.games, strict=True)
        self._opponents, self._names = CellLine("ratings", ratings), CellLine("names", names)
        self.played = OnePass(
            card.rating.rating or start_of(NO_BACKGROUND, run.rules).rating,
            card.earlier_games,
            rated_games(self._opponents, CellLine("results", points), self._names),
            run.rules,
            run.kind,
            card.floor or earned_floor(self.peak, run.rules),
        )
        self.listed = rated_games(self._opponents, CellLine("results", 0), self._names)
        """The games still to be played too, with no points."""

    def rating_with(self, score: float) -> int:
        """The new rating for a score from all the games that are listed."""
        return replace(self.played, games=replace(self.listed, score=score)).new_rating

    def score_needed(self, target: float) -> Value:
        games = Games(self.listed.opponents, 0)
        score = replace(self.played, games=games, floor=ABSOLUTE_FLOOR).score_needed(target)
        return OUT_OF_REACH if score is None else score

    @property
    def is_dated(self) -> bool:
        return self.card.event.is_dated

    @property
    def basis(self) -> str:
        """In words, the system and the rules."""
        [section], kind = self.card.event.sections, self.kind
        system = "regular and quick" if kind.dual and kind.system is System.REGULAR else kind.name
        rules = self.rules if self.is_dated or self.rules.approximate else "the newest rules"
        words = f"Rated as {system}{', in a match' * kind.match}, by {rules}."
        if section.kind is None:
            return f"No time control is given. {words}"
        return f"{section.time_control}. {words}" if section.time_control else words


def card_ratings(details: InputTable, games: InputTable) -> RatedTable:
    """Each step of the calculator's rating, as a table."""
    card = read_score_card(details, games)
    refuse_if_stopped(Stops.EVERYTHING, card.problems)
    if card.rating is None:
        raise TableError([Problem(NO_RATING, Location(details.sheet))])
    calculation = CardRating(card)
    if not calculation.is_rated:
        require_games(calculation.played.games.opponents)
    table: Table = [row for row in steps(calculation.played) if row[0]]
    if card.target and calculation.listed.opponents:
        how = f"For {card.target:g}, from all the games listed."
        table.append(["Score needed", calculation.score_needed(card.target), how])
    return RatedTable("", calculation.kind.name, calculation.basis, table)
