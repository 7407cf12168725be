"""Changing a round that has been paired: fixing it, undoing it, or swapping two players."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from xlrating.event.entry import Entry
from xlrating.event.result import Outcome
from xlrating.event.section import Game, Score, Section
from xlrating.pairing.boards import Hall
from xlrating.pairing.next_round import FULL_POINT, SectionRound, latest_rounds, numbers_in
from xlrating.tables.attendance import LATE_ENTRY, NOT_HERE
from xlrating.tables.game_list import GameRow

_NO_OPPONENT = "Full-point bye, as no opponent is left (28L)."
_PAIRED_LATE = "Paired after the round was posted, among those left without an opponent."
_NO_SHOW = "Lost by forfeit. The opponent was paired again."
_FORFEIT_LOSS = Score(Outcome.FORFEIT_LOSS, Outcome.UNPAIRED, colors_known=False)


class Fix(NamedTuple):
    removed: list[Game]
    added: list[Game]


def fix_round(round: SectionRound, hall: Hall, *, pair_forfeits: bool = True) -> Fix | None:
    """Pair those whose opponents are gone, latecomers, and whoever has the bye, if any need it."""
    played = [game for game in round.games if game.black and not _is_forfeit(game)]
    if not round.number or (played and all(game.score for game in played)):
        return None
    gone = {entry.number for entry in round.section.entries if _is_gone(entry, round)}
    games = _not_begun(round)
    broken = [g for g in games if g.black and not g.score and gone & {g.white, g.black}]
    arrived = [game for game in games if game.why == NOT_HERE and game.white not in gone]
    forfeits = forfeits_in(round) if pair_forfeits else []
    losses = [Game(g.round, 0, _no_show_of(g), 0, _FORFEIT_LOSS, _NO_SHOW) for g in forfeits]
    removed = [*broken, *arrived, *forfeits, *_full_byes(round)]
    kept = [game for game in round.section.games if game not in removed]
    reopened = replace(round, section=replace(round.section, games=kept + losses))
    added = [_explained(game) for game in reopened.completed(hall)]
    if broken or any(game.black for game in added):
        return Fix(removed, added + losses)
    return None


def forfeits_in(round: SectionRound) -> list[Game]:
    """The games that were won by forfeit, by a player who is still there."""
    there = {entry.number for entry in round.section.entries if not _is_gone(entry, round)}
    won = (game for game in _not_begun(round) if _no_show_of(game))
    return [game for game in won if there & {game.white, game.black} - {_no_show_of(game)}]


def _not_begun(round: SectionRound) -> list[Game]:
    """The round's games, less both of any two of which one has been played."""
    played = (game for game in round.games if game.black and game.score and not _is_forfeit(game))
    begun = numbers_in(played)
    return [game for game in round.games if game.white not in begun]


def _full_byes(round: SectionRound) -> list[Game]:
    return [game for game in round.games if game.score == FULL_POINT]


def _is_gone(entry: Entry, round: SectionRound) -> bool:
    """A mark under Here for a later round says nothing of this one."""
    is_here = round.is_here(entry) or entry.here.start > round.number
    return entry.is_excused(round.number) or not is_here


def _is_forfeit(game: Game) -> bool:
    return bool(game.black and game.score and game.score.white.forfeit)


def _no_show_of(game: Game) -> int:
    """The number of the player who gave the other a forfeit win, or 0."""
    if game.black and game.score and Outcome.FORFEIT_WIN in game.score[:2]:
        return game.black if game.score.white is Outcome.FORFEIT_WIN else game.white
    return 0


def _explained(game: Game) -> Game:
    """The pairer's own reasons speak of a whole round, and would not be true of a few boards."""
    if game.black:
        return game._replace(why=_PAIRED_LATE)
    return game._replace(why=_NO_OPPONENT) if game.score == FULL_POINT else game


def rows_to_undo(round: SectionRound, rows: Sequence[GameRow]) -> list[GameRow]:
    """What pairing wrote for the last round, or a whole schedule, if no game of it has a result.

    It goes by the rows of Games, so that it works after a player has been deleted or moved.
    """
    if round.section.round_robin:
        return [] if any(row.black and row.score for row in rows) else list(rows)
    if round.schedule:
        of_others = {g.row for g in round.whole.games} - {g.row for g in round.section.games}
        rows = [row for row in rows if row.row not in of_others]
    latest = max((row.round for row in rows if row.black), default=0)
    last = [row for row in rows if row.round == latest]
    if round.section.group_of and any(row.why == _NO_SHOW for row in last):
        return []  # Undoing may break up the group, which the forfeit belongs to.
    last = [row for row in last if row.black or row.score == FULL_POINT or row.why == NOT_HERE]
    if not latest or any(row.black and row.score for row in last):
        return []
    earlier = (row for row in rows if row.round < latest and row.why != LATE_ENTRY)
    started = {side for row in earlier for side in (row.white, row.black)}
    return last + [row for row in rows if row.why == LATE_ENTRY and row.white not in started]


def open_games(section: Section, entry: Entry | None = None) -> list[Game]:
    """The games that can still be changed: all of them, or those into which the entry may swap.

    In a Swiss, those are the latest round's games with no result and, while there are any, its bye.
    """
    if section.round_robin:
        return [g for g in section.still_playing if not entry or entry.number in (g.white, g.black)]
    games = []
    for round in latest_rounds(section) if section.swiss else ():
        if entry is None or round.schedule in ("", entry.schedule):
            unplayed = [game for game in _not_begun(round) if game.black and not game.score]
            games += unplayed + _full_byes(round) if unplayed else []
    return games


def entries_in(section: Section, games: Iterable[Game]) -> list[Entry]:
    numbers = numbers_in(games)
    return [entry for entry in section.entries if entry.number in numbers]


def swapped(
    section: Section, games: Sequence[Game], one: Entry, other: Entry
) -> tuple[list[Game], list[Game]]:
    """The two players' games, before and after. In a round robin, only their next game together."""
    exchange = {one.number: other.number, other.number: one.number}
    before = [game for game in games if exchange.keys() & {game.white, game.black}]
    if section.round_robin:
        before = [game for game in before if exchange.keys() == {game.white, game.black}][:1]
    before.sort(key=lambda game: (game.row, game.round))
    after = [
        game._replace(
            white=exchange.get(game.white, game.white),
            black=exchange.get(game.black, game.black),
            why=f"The director swapped {one.name or one} and {other.name or other}.",
        )
        for game in before
    ]
    return before, after


def byes_for_opponents(games: Sequence[Game], leaver: Entry) -> list[Game]:
    """A bye in place of each game that the player leaves unplayed, until the round is fixed."""
    return [
        Game(game.round, 0, opponent, 0, FULL_POINT, _NO_OPPONENT)
        for game in games
        for opponent in {game.white, game.black} - {leaver.number, 0}
    ]


def describe_boards(section: Section, games: Iterable[Game]) -> Iterator[str]:
    """A line for each new board or bye, which points out a rematch."""
    entries = {entry.number: entry for entry in section.entries}
    for game in games:
        if (game.round - 1) % section.games_per_round:
            continue
        white = entries[game.white]
        if game.black:
            has_met = section.swiss and any(r.opponent == game.black for r in white.rated_games)
            yield f"{section.describe(game)}.{' They have already played.' * has_met}"
        elif game.score == FULL_POINT:
            yield f"{white.name or white} has the bye."
