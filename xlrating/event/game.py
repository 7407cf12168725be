"""One row of a list of games: a pairing, and its result once there is one."""

from collections.abc import Sequence
from typing import NamedTuple

from xlrating.event.entry import Entry
from xlrating.event.result import Color, Outcome, Result


class Score(NamedTuple):
    """How a game ended for each side."""

    white: Outcome
    black: Outcome
    colors_known: bool = True


class Game(NamedTuple):
    """Players go by their numbers in the section."""

    round: int
    """Counted from 1, like the places in `Entry.results`."""
    board: int
    """0 where there is none, as for a bye."""
    white: int
    black: int
    """0 for a bye."""
    score: Score | None = None
    """None is still playing."""
    why: str = ""
    """Why the pairing is not the natural one."""
    row: int = 0
    """The row of the source, counted from 1, for messages."""


def games_of(entries: Sequence[Entry]) -> list[Game]:
    """The results of a wall chart as a list of games, each once."""
    by_number = {entry.number: entry for entry in entries}
    games = []
    for entry in entries:
        for place, result in enumerate(entry.results):
            if result is None:
                continue
            opponent = by_number.get(result.opponent)
            reply = opponent.results[place] if opponent else None
            if reply and _are_one_game(entry.number, result, reply):
                if _has_white(entry.number, result, reply):
                    score = Score(result.outcome, reply.outcome, result.color is not None)
                    games.append(Game(place + 1, 0, entry.number, result.opponent, score))
            else:
                # Only a rated result needs its opponent, for whom it does not count.
                black = result.opponent if result.outcome.rated else 0
                score = Score(result.outcome, Outcome.UNPAIRED, colors_known=False)
                games.append(Game(place + 1, 0, entry.number, black, score))
    return sorted(games, key=lambda game: (game.round, not game.black))


def _are_one_game(player: int, result: Result, reply: Result) -> bool:
    outcomes = result.outcome, reply.outcome
    both_forfeit = all(outcome.forfeit for outcome in outcomes)
    return reply.opponent == player and (both_forfeit or all(outcome.rated for outcome in outcomes))


def _has_white(player: int, result: Result, reply: Result) -> bool:
    """Where the colors are unknown, the lower number is listed first."""
    if result.color is reply.color:
        return player < result.opponent
    return result.color is Color.WHITE or reply.color is Color.BLACK
