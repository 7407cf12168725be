"""The order of finish: by score, then by each tiebreak in turn."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from math import ceil

from xlrating.errors import InputError
from xlrating.event.entry import Entry
from xlrating.event.result import Outcome, Result
from xlrating.event.section import Section
from xlrating.event.tiebreaks import (
    ROUND_ROBIN_ORDER,
    SWISS_ORDER,
    Crosstable,
    Tiebreak,
    TiebreakSum,
)

_NEED_ROUND_ORDER = (Tiebreak.CUMULATIVE, Tiebreak.OPPOSITION_CUMULATIVE)
_ABSENT = (Outcome.FORFEIT_LOSS, Outcome.UNPAIRED)


class Departure(Enum):
    """Why a line of the standings wins nothing (32C1). Each value is its mark."""

    WITHDREW = "Withdrew"
    REENTERED = "Re-entered"


@dataclass(slots=True)
class Standing:
    entry: Entry
    score: float
    place: int | None = None
    """Shared by players whom no tiebreak separates. None is struck, or before any result."""
    departure: Departure | None = None
    tiebreaks: list[float] = field(default_factory=list)
    """In their order. A struck player has none."""
    sums: list[TiebreakSum] = field(default_factory=list)
    """What is behind each of them."""

    @property
    def struck(self) -> bool:
        """Whether the player left a round robin too early to count (30B)."""
        return not self.tiebreaks


def tiebreak_order(section: Section) -> Sequence[Tiebreak]:
    """The section's own order, or else that of rule 34E or 34F."""
    return section.tiebreaks or (ROUND_ROBIN_ORDER if _all_play_all(section) else SWISS_ORDER)


def standings(section: Section) -> list[Standing]:
    """Best first. During an event, they stand after the last round that has a result."""
    order = tiebreak_order(section)
    if section.grid and (needy := [method for method in order if method in _NEED_ROUND_ORDER]):
        raise InputError(
            f"tiebreaks: {needy[0].value} needs the order of the rounds, which a round-robin "
            "grid does not give. Use Sonneborn-Berger."
        )
    struck = _withdrawn_early(section) if section.round_robin else []
    counted = _counted(section, {entry.number for entry in struck})
    table = Crosstable(counted, section.games_per_round)
    left = departures(section)
    found = {
        number: Standing(entry, table.scores[number], departure=left.get(number))
        for number, entry in sorted(table.entries.items())
    }
    groups = _best_first(list(found), table.scores)
    for tiebreak in order:
        sums = table.sums(tiebreak, groups)
        values = {number: total.value for number, total in sums.items()}
        for number, standing in found.items():
            standing.sums.append(sums[number])
            standing.tiebreaks.append(values[number])
        groups = [part for tied in groups for part in _best_first(tied, values)]
    ranked: list[Standing] = []
    for tied in groups:
        for number in tied:
            found[number].place = len(ranked) + 1
        ranked += [found[number] for number in tied]
    scores = scores_so_far(section) if struck else {}
    return ranked + [Standing(e, scores[e.number], departure=Departure.WITHDREW) for e in struck]


def posted_standings(section: Section) -> list[Standing]:
    """The standings without those who never came. Before the first result, nobody has a place."""
    absent, begun = never_came(section), rounds_begun(section)
    ranked = [one for one in standings(section) if one.entry.number not in absent]
    places: dict[int, int] = {}
    for place, standing in enumerate(ranked, 1):
        if standing.place:
            standing.place = places.setdefault(standing.place, place) if begun else None
    return ranked


def never_came(section: Section) -> set[int]:
    """The numbers of the entries who never sat at a board, and are no longer expected."""
    unseen = {entry.number: entry for entry in section.entries if not _was_seen(entry)}
    if not unseen:
        return set()
    # A withdrawal may be booked for a round that is still far off.
    gone = {n for n, entry in unseen.items() if section.never_came(entry)}
    gone.update(_absent_at_the_end(section))
    if (begun := rounds_begun(section)) and is_finished(section):
        last = {number: _result_in(entry, begun) for number, entry in unseen.items()}
        gone |= {number for number, result in last.items() if result and result.outcome in _ABSENT}
    playing = {number for game in section.still_playing for number in (game.white, game.black)}
    return (gone - playing) & unseen.keys()


def _was_seen(entry: Entry) -> bool:
    """A full-point bye is taken for a sign of presence, unless a forfeit belies it."""
    outcomes = {result.outcome for result in entry.results if result}
    if Outcome.FULL_BYE in outcomes and Outcome.FORFEIT_LOSS not in outcomes:
        return True
    return any(not outcome.bye and outcome is not Outcome.FORFEIT_LOSS for outcome in outcomes)


def rounds_begun(section: Section) -> int:
    """How many of `Entry.results` count so far. A bye booked ahead does not begin a round."""
    begun = rounds = section.rounds
    if section.grid:
        return rounds
    while begun and not any(_is_game(_result_in(entry, begun)) for entry in section.entries):
        begun -= 1
    return min(rounds, begun + -begun % section.games_per_round)


def scores_so_far(section: Section) -> dict[int, float]:
    """Each entry's score by its number, without the byes of rounds that have not begun."""
    begun = rounds_begun(section)
    return {entry.number: entry.score_after(begun) for entry in section.entries}


def is_finished(section: Section) -> bool:
    """Whether every round that was announced has been played, and no board is still playing."""
    begun = rounds_begun(section)
    if begun < section.planned_rounds * section.games_per_round:
        return False
    if section.games or section.grid:
        return all(game.score or not game.black for game in section.games)
    left = departures(section)
    return all(entry.number in left or _result_in(entry, begun) for entry in section.entries)


def departures(section: Section) -> dict[int, Departure]:
    """The entries, by number, that withdrew or that were given up for a re-entry."""
    last_round = max(section.planned_rounds * section.games_per_round, section.rounds)
    left = dict.fromkeys(_absent_at_the_end(section), Departure.WITHDREW)
    for entry in section.entries:
        if entry.withdrawn_from and section.indexes_of(entry.withdrawn_from).start < last_round:
            left[entry.number] = Departure.WITHDREW
    for entries in section.people():
        if entries[1:]:
            *given_up, _ = sorted(entries, key=lambda e: (e.number not in left, _last_present(e)))
            left |= {entry.number: Departure.REENTERED for entry in given_up}
    return left


def _absent_at_the_end(section: Section) -> list[int]:
    """A wall chart shows a withdrawal only as U, or nothing, from some round to the last."""
    begun = rounds_begun(section)
    to_come = begun < section.planned_rounds * section.games_per_round
    if section.games or to_come or _all_play_all(section):
        return []
    last_round = begun - section.games_per_round + 1
    absent = [e for e in section.entries if _last_present(e) < last_round and not e.withdrawn_from]
    blank = {
        entry.number
        for entry in absent
        if not _result_in(entry, last_round) and _last_present(entry) == last_round - 1
    }
    still_playing = blank if len(blank) > 1 else set()
    return [entry.number for entry in absent if entry.number not in still_playing]


def _result_in(entry: Entry, round_number: int) -> Result | None:
    return entry.results[round_number - 1] if 0 < round_number <= len(entry.results) else None


def _is_game(result: Result | None) -> bool:
    return result is not None and not result.outcome.bye


def _last_present(entry: Entry) -> int:
    for number in range(len(entry.results), 0, -1):
        if (result := entry.results[number - 1]) and result.outcome is not Outcome.UNPAIRED:
            return number
    return 0


def _best_first(numbers: list[int], values: dict[int, float]) -> list[list[int]]:
    if len(numbers) == 1:
        return [numbers]
    groups: dict[float, list[int]] = {}
    for number in numbers:
        groups.setdefault(values[number], []).append(number)
    return [groups[value] for value in sorted(groups, reverse=True)]


def _counted(section: Section, struck: set[int]) -> list[Entry]:
    """The entries without struck players, the games against them, and rounds yet to come."""

    def counted(results: list[Result | None]) -> list[Result | None]:
        if section.grid:
            results = list(filter(_is_game, results))
        if struck:
            results = [
                None if result and result.opponent in struck else result for result in results
            ]
        return results[:rounds] + [None] * (rounds - len(results))

    rounds = _rounds_played(section)
    kept = (entry for entry in section.entries if entry.number not in struck)
    untouched = not (struck or section.grid)
    return [
        entry
        if untouched and len(entry.results) == rounds
        else replace(entry, results=counted(entry.results))
        for entry in kept
    ]


def _rounds_played(section: Section) -> int:
    """A grid has more columns than the event had rounds."""
    if section.grid:
        return max((sum(map(_is_game, entry.results)) for entry in section.entries), default=0)
    return rounds_begun(section)


def _all_play_all(section: Section) -> bool:
    others = len(section.entries) - 1
    return section.round_robin or (
        1 < others <= section.rounds
        and all(
            len({result.opponent for result in entry.results if result} - {0}) == others
            for entry in section.entries
        )
    )


def _withdrawn_early(section: Section) -> list[Entry]:
    """Rule 30B strikes whoever leaves a round robin before playing half of the games."""
    others = len(section.entries) - 1
    if others < 2:
        return []
    # An odd field, like a grid's diagonal, sits each player out once a cycle.
    cycle = others + 1 if section.grid else others | 1
    # Whole cycles of columns are the schedule. Otherwise some of the columns are spare.
    rounds = _rounds_played(section) if section.rounds % cycle else section.rounds
    cycles = max(1, ceil(rounds / cycle))
    struck = []
    for entry in section.entries:
        outcomes = [result.outcome for result in entry.results if result]
        missed = sum(outcome in _ABSENT for outcome in outcomes) - cycles * (cycle - others)
        if len(entry.rated_games) < cycles * others / 2 < missed:
            struck.append(entry)
    return struck
