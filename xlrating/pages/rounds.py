"""The round that is being played: its boards, and where each player sits."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from xlrating.event.entry import Entry
from xlrating.event.result import Outcome
from xlrating.event.section import Game, Section
from xlrating.event.standings import Departure
from xlrating.pairing.next_round import latest_rounds
from xlrating.tables.cells.results import spell_score, spell_scores
from xlrating.wording import points_text

BYES = {
    Outcome.FULL_BYE: "Bye, 1 point",
    Outcome.HALF_BYE: "Bye, ½ point",
    Outcome.UNPAIRED: "Not paired",
}
_RESULTS = {1: "Won", 0.5: "Drew", 0: "Lost"}


class Seat(NamedTuple):
    board: int | str
    color: str
    opponent: int
    """The opponent's number."""


@dataclass
class Round:
    """One round of a section, or of one of its schedules before they merge."""

    section: Section
    """With only the schedule's players and games."""
    number: int
    """0 before the first pairing."""
    schedule: str = ""

    @property
    def title(self) -> str:
        stage = f"Round {self.number}" if self.number else "Entries"
        if self.number and self.section.games_per_round > 1:
            stage += " (two games)"
        return f"{self.schedule}, {stage}" if self.schedule else stage

    @cached_property
    def games(self) -> list[Game]:
        """By board, with the byes last."""
        indexes = self.section.indexes_of(self.number)
        games = (game for game in self.section.games if game.round - 1 in indexes)
        return sorted(games, key=lambda game: (not game.black, game.board))

    @cached_property
    def seats(self) -> dict[int, Seat]:
        """By player's number. In a two-game round, the color is that of the first game."""
        first = " first" if self.section.games_per_round > 1 else ""
        seats = {}
        for game in reversed(self.games):
            if game.black:
                seats[game.white] = Seat(game.board or "", f"White{first}", game.black)
                seats[game.black] = Seat(game.board or "", f"Black{first}", game.white)
        return seats

    def score_before(self, entry: Entry) -> str:
        """The score that the player was paired on. It stays as the round's results come in."""
        return points_text(entry.score_after((self.number - 1) * self.section.games_per_round))

    def result_of(self, entry: Entry) -> str:
        """How the round went for a player who has a seat. Empty until it is over."""
        indexes = self.section.indexes_of(self.number)
        outcomes = [one.outcome for one in entry.results[indexes.start : indexes.stop] if one]
        if len(outcomes) < len(indexes):
            return ""
        points = sum(outcome.points for outcome in outcomes)
        if len(outcomes) > 1:
            return f"{points_text(points)} of 2"
        return _RESULTS[points] + (" by forfeit" if outcomes[0].forfeit else "")

    def why_unseated(self, entry: Entry) -> str:
        """What a player who has no opponent is told."""
        if not self.number:
            return "" if entry.rated_games else "Not paired yet"
        index = self.section.indexes_of(self.number).start
        result = entry.results[index] if index < len(entry.results) else None
        if result and result.outcome.points:
            return bye_text(self.section, result.outcome)
        has_left = entry.withdrawn_from and entry.withdrawn_from <= self.number
        return Departure.WITHDREW.value if has_left else BYES[Outcome.UNPAIRED]


def current_rounds(section: Section) -> Iterator[Round]:
    """The latest round of each schedule. A round robin is paired ahead, so its results decide."""
    if section.round_robin:
        # A postponed game does not hold the round back once the next has begun.
        begun = {game.round for game in section.games if game.black and game.score}
        current = (game.round for game in section.still_playing if game.round + 1 not in begun)
        yield Round(section, min(current, default=section.latest_round))
    else:
        for latest in latest_rounds(section):
            # A game that is entered ahead of its round does not end the round before.
            playing = map(section.round_of, latest.section.still_playing)
            number = latest.number if latest.is_posted else min(playing, default=latest.number)
            yield Round(latest.section, number, latest.schedule)


def bye_text(section: Section, outcome: Outcome) -> str:
    """What stands in the opponent's place where there is none."""
    each = " a game" if outcome.points and section.games_per_round > 1 else ""
    return BYES[outcome] + each if outcome.bye else "Forfeit"


def boards_of(section: Section, games: Iterable[Game]) -> Iterator[tuple[Game, str]]:
    """Each board's first game, with the round's result (`1-0`, `1½-½`) or the kind of bye."""
    boards: dict[tuple[int, ...], list[Game]] = {}
    for game in games:
        players = sorted((game.white, game.black))
        boards.setdefault((section.round_of(game), *players), []).append(game)
    for first, *others in boards.values():
        if not first.black:
            yield first, bye_text(section, first.score.white) if first.score else "Bye"
        elif others:
            yield first, spell_scores(first.score, others[0].score)
        else:
            yield first, spell_score(first.score)
