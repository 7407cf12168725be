"""The rounds in which a player has no game: byes asked for, withdrawals, and games gone missing."""

from collections.abc import Iterator, Mapping, Sequence

from xlrating.errors import Problem, Stops
from xlrating.event.entry import Entry
from xlrating.event.result import NOT_PAIRED, Result
from xlrating.event.section import Section
from xlrating.pairing.requests import is_house_player
from xlrating.tables.charts.columns import Column
from xlrating.tables.entries import EntryTable
from xlrating.tables.seating import extend_results
from xlrating.wording import first_few

LATE_ENTRY = "Late entry (28K)."
"""The Why of each round that pairing lists as missed."""

Taken = Mapping[int, set[int]]
"""For each player's number, the places in `Entry.results` that a row of Games has filled."""

_MOST_NAMES = 4


def book_absences(section: Section, taken: Taken, entry_table: EntryTable) -> None:
    """Enter each bye that is asked for, and the rounds after a withdrawal. Games come first."""
    for entry in section.entries:
        for round, outcome in entry_table.byes(entry, section.problems).items():
            if round > section.planned_rounds > 0:
                cause = f"there is no round {round} to have a bye in. Correct it."
                section.problems.append(
                    entry_table.problem(entry, Column.BYES, cause, Stops.PAIRING)
                )
                continue
            places = section.indexes_of(round)
            if places.stop > len(entry.results):
                extend_results(section.entries, places.stop)
            for place in set(places) - taken[entry.number]:
                entry.results[place] = Result(outcome)
    for entry in section.entries:
        if entry.withdrawn_from:
            first = section.indexes_of(entry.withdrawn_from).start
            for place in set(range(first, len(entry.results))) - taken[entry.number]:
                entry.results[place] = NOT_PAIRED


def close_gaps(section: Section, taken: Taken, entry_table: EntryTable) -> list[Problem]:
    """Count each earlier round that a player has no row for as unplayed, and point it out."""
    latest = section.indexes_of(section.latest_round)
    problems, waiting = [], []
    for entry in section.entries:
        if None not in entry.results:
            continue
        blanks = [place for place in range(latest.stop) if entry.results[place] is None]
        gaps = [place for place in blanks if place not in taken[entry.number]]
        unexplained = [place for place in gaps if not _sits_out(section, entry, place, taken)]
        for place in gaps:
            if place < latest.start or place not in unexplained:
                entry.results[place] = NOT_PAIRED
        if unexplained and unexplained[0] < latest.start:
            problems.append(_gap(section, entry, unexplained, taken, entry_table))
        elif unexplained:
            waiting.append(entry)
    late = [entry for entry in waiting if not taken[entry.number]]
    missing = [entry for entry in waiting if taken[entry.number]]
    for entries, fix, stops in (
        (missing, _fix_for_gap(section.latest_round), Stops.AWARDS | Stops.REPORT),
        (late, "A late entry joins the next round that is paired.", Stops.REPORT),
    ):
        if entries:
            round = f"{section.name}, round {section.latest_round}"
            text = f"{round}: no game for {_names(entries)}. {fix}"
            position = entry_table.header.columns.get(Column.NAME)
            problems.append(entry_table.table.problem(entries[0].row - 1, position, text, stops))
    return problems


def _sits_out(section: Section, entry: Entry, place: int, taken: Taken) -> bool:
    """A house player is paired only at need (28M1); an odd round robin rests one player a round."""
    if section.round_robin:
        is_alone = sum(place not in places for places in taken.values()) == 1
        return len(taken) % 2 == 1 and is_alone and bool(taken[entry.number])
    return is_house_player(entry)


def _gap(
    section: Section, entry: Entry, gaps: Sequence[int], taken: Taken, entry_table: EntryTable
) -> Problem:
    played = taken[entry.number]
    is_late = not played or (gaps[-1] < min(played) and section.swiss)
    gap = next((place for place in gaps if place > min(played, default=-1)), gaps[0])
    round = gap // section.games_per_round + 1
    if not is_late:
        fix = _fix_for_gap(round)
    elif section.round_robin:
        fix = "Undo the pairing and pair again, or type the player's games."
    elif played:
        fix = f"For a late entry, type {round}U under Byes."
    else:
        fix = "As a late entry, the player joins the next round."
    stops = Stops.AWARDS | Stops.REPORT
    if is_late:
        stops = Stops.NOTHING if played else Stops.REPORT
    return entry_table.problem(entry, Column.NAME, f"no game in round {round}. {fix}", stops)


def _fix_for_gap(round: int) -> str:
    return (
        f"Add the game to Games; or under Byes, type {round} for half a point or {round}U for "
        f"none; or type {round} under Out."
    )


def double_entries(section: Section, entry_table: EntryTable) -> Iterator[Problem]:
    """A player who signed up twice would be paired twice. A re-entry leaves the first row Out."""
    seen: dict[str, Entry] = {}
    for entry in section.entries:
        person = entry.identity or entry.name.casefold()
        if entry.withdrawn_from or not person:
            continue
        first = seen.setdefault(person, entry)
        if first is not entry and not (first.rated_games and entry.rated_games):
            cause = (
                f"is also entered in row {first.row}. Delete one row; for a re-entry, type under "
                "Out in the first; for namesakes, type their IDs."
            )
            stops = Stops.PAIRING if entry.identity else Stops.NOTHING
            yield entry_table.problem(entry, Column.NAME, cause, stops)


def _names(entries: Sequence[Entry]) -> str:
    return first_few([entry.name or entry for entry in entries], _MOST_NAMES)
