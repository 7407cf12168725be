"""A wall chart's results, in rounds or in a grid, and the totals that they must add up to."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from xlrating.errors import InputError, Problem, Stops
from xlrating.event.checks import SourceColumns, reconcile
from xlrating.event.entry import Entry
from xlrating.event.result import BY_CODE, PLAYED, Color, Outcome, Result
from xlrating.event.section import Section
from xlrating.event.standings import scores_so_far
from xlrating.tables.cells.results import BYE_ADVICE, DIAGONAL, read_result
from xlrating.tables.cells.values import (
    Cell,
    as_number,
    is_blank,
    quoted,
    text_of,
    text_or_blank,
    tried,
    whole_in,
)
from xlrating.tables.columns import Column
from xlrating.tables.table import TableReader

UNVALUED_BYE = Result(Outcome.UNPAIRED)
"""`bye` alone, until a total settles what it is worth. Tell it from `U` with `is`."""

_B, _H, _U = Outcome.FULL_BYE, Outcome.HALF_BYE, Outcome.UNPAIRED
_BYE_GAMES: dict[int, dict[float, list[Outcome]]] = {
    1: {1: [_B], 0.5: [_H], 0: [_U]},
    2: {2: [_B, _B], 1: [_B, _U], 0.5: [_H, _U], 0: [_U, _U]},
}
"""By the games in a round and then by a bye's points, what stands for each game."""


def section_problems(section: Section, totals: Sequence[float | None]) -> list[Problem]:
    """Reconcile a section that has no columns to point at.

    The problems that stop everything are returned, and the rest are kept in the section.
    """
    problems = reconcile(section)
    section.problems += [problem for problem in problems if problem.stops is not Stops.EVERYTHING]
    fatal = [problem for problem in problems if problem.stops is Stops.EVERYTHING]
    return fatal + wrong_totals(section, totals, {problem.location.row for problem in fatal})


def wrong_totals(
    section: Section,
    totals: Sequence[float | None],
    faulty_rows: Collection[int],
    column: int = 0,
) -> list[Problem]:
    """The totals that differ from the results, unless a problem in `faulty_rows` explains it."""
    problems = []
    # A total may count a bye that is booked for a later round, or not.
    so_far = scores_so_far(section)
    for entry, total in zip(section.entries, totals, strict=True):
        if (
            total in (None, so_far[entry.number])
            or total == entry.score
            or entry.row in faulty_rows
        ):
            continue
        if not (faulty_rows and None in entry.results):
            cause = (
                f"the total says {total:g}, but the results add up to {entry.score:g}. "
                "Correct the total or a result."
            )
            problems.append(entry.problem(cause, column=column))
    return problems


def settle_byes(
    entry: Entry, total: float | None, games_per_round: int, columns: SourceColumns
) -> list[Problem]:
    """Give the entry's byes the values that its total calls for, or say which remain a question."""
    unvalued = [index for index, result in enumerate(entry.results) if result is UNVALUED_BYE]
    rounds = unvalued[::games_per_round]
    if total is not None and rounds:
        each = (total - entry.score) / len(rounds)
        # Two byes that share their points could be either way round.
        if each in _BYE_GAMES[games_per_round] and (
            len(rounds) == 1 or each % games_per_round == 0
        ):
            for index in rounds:
                outcomes = _BYE_GAMES[games_per_round][each]
                entry.results[index : index + games_per_round] = map(Result, outcomes)
            return []
    elif total is not None and games_per_round == 2:
        _halve_unplayed_rounds(entry, entry.score - total)
    return [columns.at_result(entry, index, BYE_ADVICE) for index in rounds]


def _halve_unplayed_rounds(entry: Entry, excess: float) -> None:
    """In two-game rounds, some programs count a bye or a forfeit twice, and others once."""
    points = {
        index: result.outcome.points
        for index, result in enumerate(entry.results)
        if index % 2 and result and not result.outcome.rated and result.outcome.points
    }
    alone = [index for index in points if points[index] == excess]
    halved = alone if len(alone) == 1 else list(points)
    if sum(points[index] for index in halved) == excess:
        for index in halved:
            entry.results[index] = Result(Outcome.UNPAIRED)


Rounds = Mapping[int, Column[Any]]
"""The column of each round, by its number and in the order of play."""


def read_rounds(reader: TableReader, rounds: Rounds, section: Section) -> bool:
    """Give the entries their results. Returns whether a total may have to settle a bye's points."""
    if _is_grid_of_scores(reader, rounds, section.entries):
        section.grid = True
        _read_grid(reader, rounds, section.entries)
        return False
    known_bad = len(reader.problems)
    columns = list(map(reader.values, rounds.values()))
    if len(reader.problems) > known_bad:
        del reader.problems[known_bad:]
        _read_rarer_forms(reader, rounds, section)
        return True
    for entry, results in zip(section.entries, zip(*columns, strict=True), strict=True):
        entry.results = list(results)
    section.grid = has_diagonal(section)
    return False


def has_diagonal(section: Section) -> bool:
    """Whether every row has its own column crossed out, as in a round-robin grid."""
    return 0 < len(section.entries) <= section.rounds and all(
        any(result is DIAGONAL for result in entry.results) for entry in section.entries
    )


def _read_rarer_forms(reader: TableReader, rounds: Rounds, section: Section) -> None:
    """Byes of no stated value and two-game cells, which the common case does not pay for."""
    signs = any(has_signs(reader.cells(column)) for column in rounds.values())

    def read(cell: Cell) -> TwoGames | Result | None:
        if text_of(cell).lower().strip("-") == "bye":
            return UNVALUED_BYE
        return read_two_games(cell, signs) or read_result(cell)

    columns = [reader.values(column, read) for column in rounds.values()]
    double = any(isinstance(cell, TwoGames) for cells in columns for cell in cells)
    section.games_per_round = games = 2 if double else 1
    for entry, cells in zip(section.entries, zip(*columns, strict=True), strict=True):
        for cell in cells:
            entry.results += as_two_rounds(cell, entry.number)[:games]


_W, _D, _L = Outcome.WIN, Outcome.DRAW, Outcome.LOSS
_BY_POINTS = {2.0: (_W, _W), 1.5: (_W, _D), 1.0: (_W, _L), 0.5: (_L, _D), 0.0: (_L, _L)}
_BY_SIGN = {
    "$": (_W, _W),
    "#": (_W, _D),
    "%": (_D, _D),
    "W": (_W, _L),
    "D": (_L, _D),
    "L": (_L, _L),
}
_SIGNED = re.compile(r"([$#%WDL]) ?(\d{1,6}) ?([WB])?", re.ASCII)
_SCORED = re.compile(r"(\d{1,6}) ?-- ?(.+)", re.ASCII)


class TwoGames(NamedTuple):
    """A round of two games, as one cell gives it: `6--1.5`, or SwissSys's `$6`, `#6` or `%6`."""

    outcomes: tuple[Outcome, Outcome]
    opponent: int
    color: Color | None = None
    """In the first game."""


def has_signs(cells: Iterable[Cell]) -> bool:
    """Whether a cell has SwissSys's signs, beside which W is 1 point of 2, and D is ½."""
    return any(
        isinstance(cell, str) and cell.lstrip()[:1] in "$#%" and _SIGNED.fullmatch(cell.strip())
        for cell in cells
    )


def read_two_games(cell: Cell, signs: bool) -> TwoGames | None:
    """The two games in a cell; None if it is in no such form. See `has_signs` for `signs`."""
    text = text_or_blank(cell).upper()
    if signs and (match := _SIGNED.fullmatch(text)):
        return TwoGames(_BY_SIGN[match[1]], int(match[2]), Color(match[3]) if match[3] else None)
    if (match := _SCORED.fullmatch(text)) and (points := as_number(match[2])) in _BY_POINTS:
        return TwoGames(_BY_POINTS[points or 0], int(match[1]))
    return None


def as_two_rounds(cell: TwoGames | Result | None, player: int) -> list[Result | None]:
    """A result for each game. A bye or forfeit covers both; a single game leaves one unplayed."""
    if isinstance(cell, TwoGames):
        (first, second), opponent, color = cell
        # The cells do not say who won first, but the two players' must agree.
        if (first, second) == (_W, _L) and opponent < player:
            first, second = second, first
        return [
            Result(first, opponent, color),
            Result(second, opponent, color and color.opposite),
        ]
    return [cell, Result(Outcome.UNPAIRED) if cell and cell.outcome.rated else cell]


_GRID_SIGNS = {
    "1": PLAYED[1],
    "½": PLAYED[0.5],
    "=": PLAYED[0.5],
    "0": PLAYED[0],
    "-": Outcome.UNPAIRED,
}
_HALF = re.compile(r"0?[.,]50?|1/2")
_POINT_ZERO = re.compile(r"^([01])\.00?$")
_FORFEIT = {"1f": "x", "0f": "f"}


def is_diagonal_mark(cell: Cell) -> bool:
    """Whether the cell is crossed out, as where a player would meet themselves."""
    return isinstance(cell, str) and cell.strip() != "" and not cell.strip(" xX×*.•■#\\-–—")


def _read_grid_cell(cell: Cell) -> tuple[Outcome, ...]:
    """No game, one, or the two of a double round robin, as in `1 ½`."""
    text = text_of(cell).lower()
    signs = _HALF.sub("½", _POINT_ZERO.sub(r"\1", _FORFEIT.get(text, text))).replace(" ", "")
    if not signs.strip("-"):
        signs = signs[:1]
    outcomes = [_GRID_SIGNS.get(sign) or BY_CODE.get(sign.upper()) for sign in signs]
    if len(outcomes) > 2 or None in outcomes:
        raise InputError(
            f"{quoted(cell)} is not a result in a grid. Type 1, ½ or 0; X or F for a forfeit; "
            "or two of them, as in 1 ½."
        )
    return tuple(filter(None, outcomes))


def _is_grid_of_scores(reader: TableReader, rounds: Rounds, entries: Sequence[Entry]) -> bool:
    """Each player's own column is crossed out, or is empty under a heading that is a number."""
    if min(len(entries), len(rounds)) < 2 or any(entry.number not in rounds for entry in entries):
        return False
    header = reader.header
    own = [header.cell(entry.row, rounds[entry.number]) for entry in entries]
    numbered = whole_in(header.cell(header.row, rounds[entries[0].number]))
    if not all(is_diagonal_mark(cell) or (numbered and is_blank(cell)) for cell in own):
        return False
    cells = (cell for column in rounds.values() for cell in reader.cells(column))
    results = [tried(read_result, cell) for cell in cells if not is_blank(cell)]
    return bool(results) and not any(r and r.opponent and r.outcome.rated for r in results)


def _read_grid(reader: TableReader, rounds: Rounds, entries: Sequence[Entry]) -> None:
    """Each cell holds the row's score against the player whose number heads the column."""
    met = [
        (entry, opponent, outcomes)
        for opponent, column in rounds.items()
        for entry, outcomes in zip(entries, reader.values(column, _read_grid_cell), strict=True)
    ]
    diagonal = {reader.header.location(entry.row, rounds[entry.number]) for entry in entries}
    reader.problems[:] = [bad for bad in reader.problems if bad.location not in diagonal]
    games = max(len(outcomes) or 1 for entry, opponent, outcomes in met if opponent != entry.number)
    for entry, opponent, outcomes in met:
        results = [Result(outcome, 0 if outcome.bye else opponent) for outcome in outcomes]
        if opponent == entry.number:
            results = [DIAGONAL] * games
        entry.results += [*results, *[None] * (games - len(results))]
