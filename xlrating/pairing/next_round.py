"""What pairing adds to a section's games: the next round of a Swiss, or a whole schedule."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from xlrating.errors import InputError, Stops, refuse_if_stopped
from xlrating.event.result import NOT_PAIRED, Color, Outcome, Result
from xlrating.event.section import Format, Game, Score, Section
from xlrating.limits import MAX_ROUNDS
from xlrating.pairing.round_robin import QUAD, ROUNDS, rounds_needed, schedule
from xlrating.pairing.swiss import pair_round
from xlrating.tables.attendance import LATE_ENTRY
from xlrating.tables.game_list import GameRow
from xlrating.tables.seating import extend_results

_FULL_POINT = Score(Outcome.FULL_BYE, Outcome.UNPAIRED, colors_known=False)
_NO_POINT = Score(Outcome.UNPAIRED, Outcome.UNPAIRED, colors_known=False)
_TOSS = "Colors are decided by a toss (30G). If it reverses them, swap the players in Games."


class NothingToPairError(InputError):
    """The section needs no pairing now. The message says why."""


def next_round(section: Section) -> list[Game]:
    """The games to add, byes included. A game that is still playing counts as a draw (28Q).

    Raises `NothingToPairError`, or a `TableError` with the problems that stop pairing.
    """
    refuse_if_stopped(Stops.PAIRING, section.problems)
    return _schedule(section) if section.round_robin else _swiss_round(section)


def unfinished(section: Section) -> str:
    """The games that a Swiss's next round must wait for, in words; empty if there are none."""
    round = section.latest_round
    if not section.swiss or not section.has_begun(round) or round >= _last_round(section):
        return ""
    playing = section.still_playing
    lacking = [f"{section.describe(game)} is still playing" for game in playing]
    indexes = section.indexes_of(round)
    seated = {n for game in playing for n in (game.white, game.black)}
    for entry in section.entries:
        is_blank = None in entry.results[indexes.start : indexes.stop]
        if is_blank and entry.rated_games and entry.number not in seated:
            lacking.append(f"{section.name}, round {round}: {entry} has no game")
    return "".join(f"{what}.\n" for what in lacking).rstrip()


def rows_to_undo(section: Section, rows: Sequence[GameRow]) -> list[GameRow]:
    """The last round, or a whole schedule, if no game of it has a result. Asked-for byes stay.

    It goes by the section's rows, so that it works after a player has been deleted or moved.
    """
    if section.swiss:
        latest = max((row.round for row in rows if row.black), default=0)
        rows = [row for row in rows if row.round == latest]
        rows = [row for row in rows if row.black or row.score == _FULL_POINT]
    return [] if any(row.black and row.score for row in rows) else list(rows)


def _schedule(section: Section) -> list[Game]:
    if section.latest_round:
        raise NothingToPairError("its schedule is complete.")
    players = [entry.number for entry in section.entries if entry.withdrawn_from != 1]
    _check_field(section, len(players))
    one_cycle = rounds_needed(len(players))
    cycles = 2 if section.format is Format.DOUBLE_ROUND_ROBIN else 1
    if section.format is Format.MATCH:
        cycles = section.planned_rounds or 1
    if cycles * one_cycle > MAX_ROUNDS:
        raise InputError(
            f"{section.name} would take {cycles * one_cycle} rounds, and the limit is "
            f"{MAX_ROUNDS}. Split it, or make it a Swiss."
        )
    games = []
    for round, pairings in groupby(schedule(len(players), cycles), lambda pairing: pairing.round):
        why = _TOSS if section.format is Format.QUADS and round == ROUNDS else ""
        for board, (_, white, black) in enumerate(pairings, 1):
            if black:
                games.append(Game(round, board, players[white - 1], players[black - 1], why=why))
            else:
                games.append(Game(round, 0, players[white - 1], 0, _NO_POINT))
    return games


def _check_field(section: Section, players: int) -> None:
    if section.format is Format.QUADS and players < QUAD - 1:
        raise NothingToPairError(
            "too few players are waiting to make a quad. To seat them, undo the pairing of a "
            "group and pair again; otherwise type 1 under their Out."
        )
    if players < 2:
        raise NothingToPairError("it has fewer than two players.")
    if section.format is Format.QUADS and players > QUAD:
        raise InputError(f"{section.name} has {players} players, and a quad seats four. Move some.")
    if section.format is Format.MATCH and players > 2:
        raise InputError(f"{section.name} has {players} players, and a match seats two. Move some.")


def _last_round(section: Section) -> int:
    return section.planned_rounds or MAX_ROUNDS // section.games_per_round


def _swiss_round(section: Section) -> list[Game]:
    latest = section.latest_round
    # A round that was partly paired by hand is completed, as long as play has not begun.
    round = latest if latest and not section.has_begun(latest) else latest + 1
    if round > _last_round(section):
        raise NothingToPairError(f"all {latest} rounds are paired. For more, raise its Rounds.")
    indexes = section.indexes_of(round)
    standing = _as_it_stands(section, indexes)
    waiting = sum(entry.results[indexes.start] is None for entry in standing.entries)
    if waiting < 2:
        reason = f"round {round} is paired, and has no results yet."
        raise NothingToPairError(
            reason if round == latest else "fewer than two players are waiting."
        )

    boards = max((game.board for game in section.games if game.round == indexes.stop), default=0)
    games = []
    for game in pair_round(standing, indexes.start + 1):
        if game.black:
            first = game._replace(board=game.board + boards)
        else:
            first = game._replace(score=_FULL_POINT)
        games += _both_games(first) if section.games_per_round == 2 else [first]
    return [*_missed_rounds(section, indexes.start), *games]


def _as_it_stands(section: Section, indexes: range) -> Section:
    """A copy for the pairer, with room for the round and a result for every paired game."""
    entries = {
        entry.number: replace(entry, results=list(entry.results)) for entry in section.entries
    }
    extend_results(list(entries.values()), indexes.stop)
    for game in section.still_playing:
        drawn = Result(Outcome.DRAW, game.black, Color.WHITE)
        entries[game.white].results[game.round - 1] = drawn
        entries[game.black].results[game.round - 1] = drawn.mirrored(game.white)
    for entry in entries.values():
        if entry.withdrawn_from and section.indexes_of(entry.withdrawn_from).start <= indexes.start:
            entry.results[indexes.start] = NOT_PAIRED
    return replace(section, entries=list(entries.values()))


def _both_games(game: Game) -> list[Game]:
    """The lower number has White first, as in reading, so that Games and Pairings list alike."""
    white, black = sorted((game.white, game.black)) if game.black else (game.white, 0)
    first = game._replace(white=white, black=black)
    second = first._replace(white=black, black=white) if black else first
    return [first, second._replace(round=game.round + 1, why="")]


def _missed_rounds(section: Section, before: int) -> list[Game]:
    """A late entry scores nothing for the rounds before (28K). The rows say that none is lost."""
    listed = {number for game in section.games for number in (game.white, game.black)}
    return [
        Game(index + 1, 0, entry.number, 0, _NO_POINT, LATE_ENTRY)
        for entry in section.entries
        if entry.number not in listed and not entry.withdrawn_from and not entry.house
        for index, result in enumerate(entry.results[:before])
        if result is None or result.outcome is Outcome.UNPAIRED
    ]
