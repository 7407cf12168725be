"""Holding a section's results against the scores printed beside them."""

from collections.abc import Collection, Sequence

from xlrating.errors import Problem, Stops
from xlrating.event.checks import SourceColumns, reconcile
from xlrating.event.entry import Entry
from xlrating.event.result import Outcome, Result
from xlrating.event.section import Section
from xlrating.event.standings import scores_so_far
from xlrating.tables.cells.results import BYE_ADVICE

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
