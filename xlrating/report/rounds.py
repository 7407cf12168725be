"""A section as a report gives it: names, days, ratings, and a column for each round."""

from collections import Counter
from dataclasses import replace
from datetime import date
from itertools import count

from xlrating.errors import InputError
from xlrating.event.entry import Entry
from xlrating.event.kind import System
from xlrating.event.result import NOT_PAIRED, Outcome, Result
from xlrating.event.section import Event, Section
from xlrating.pairing.round_robin import rounds_needed, schedule
from xlrating.rating.formulas import nearest


def reported_part(event: Event) -> Event:
    """A copy with only the rated sections, and without the players who never came."""
    sections = [_without_absent_players(section) for section in event.sections if section.rated]
    if not sections:
        raise InputError("No section is rated, so there is nothing to report. See Rate as.")
    return replace(event, sections=sections)


def _without_absent_players(section: Section) -> Section:
    """Anyone with a game that has no result stays, so that the game is asked about."""
    playing = {number for game in section.still_playing for number in (game.white, game.black)}
    came = [one for one in section.entries if one.number in playing or not section.never_came(one)]
    return replace(section, entries=came)


def event_days(event: Event) -> tuple[date | None, date | None]:
    """The first and last day: the event's own, or else those of its sections."""
    days = [day for s in event.sections for day in (s.start_date, s.end_date) if day]
    if event.start_date and event.end_date:
        return event.start_date, event.end_date
    days += filter(None, (event.start_date, event.end_date))
    return event.start_date or min(days, default=None), event.end_date or max(days, default=None)


def section_days(event: Event, section: Section) -> tuple[date | None, date | None]:
    """The first and last day: the section's own, or else the event's."""
    first, last = event_days(event)
    return section.start_date or first, section.end_date or last


def section_name(section: Section, number: int) -> str:
    """The section's name, or else one from its number."""
    return section.name or f"Section {number}"


def reported_rating(entry: Entry, section: Section) -> int:
    """The director's rating for the player, or 0. US Chess rates from its own records."""
    quick_only = section.kind and section.kind.system is System.QUICK and not section.kind.dual
    quick = entry.quick.rating if quick_only and entry.quick else None
    return nearest(quick or entry.listed_rating or 0)


def without_spare_rounds(section: Section) -> Section:
    """A copy that ends with the last round that has a result. A round robin has none to spare."""
    rounds = max(map(_last_result, section.entries), default=0)
    if section.round_robin and not section.grid:
        rounds = section.rounds
    padding = [None] * rounds
    entries = [
        replace(entry, results=(entry.results + padding)[:rounds]) for entry in section.entries
    ]
    return replace(section, entries=entries)


def _last_result(entry: Entry) -> int:
    return max((number for number, result in enumerate(entry.results, 1) if result), default=0)


def in_rounds(section: Section) -> list[Entry]:
    """The entries in order of number, with a result for each round, even if they were in a grid."""
    entries = sorted(without_spare_rounds(section).entries, key=lambda entry: entry.number)
    if not section.grid:
        return entries
    rows = _scheduled(entries)
    return [replace(entry, results=row) for entry, row in zip(entries, rows, strict=True)]


def as_reported(section: Section) -> list[Entry]:
    """The entries of a finished section. Only a played game keeps its opponent and color."""
    entries = in_rounds(section)
    numbers = {entry.number: number for number, entry in enumerate(entries, 1)}

    def reported(result: Result | None) -> Result:
        if result and result.outcome.rated:
            return Result(result.outcome, numbers[result.opponent], result.color)
        return Result(result.outcome) if result else NOT_PAIRED

    return [
        replace(entry, number=numbers[entry.number], results=list(map(reported, entry.results)))
        for entry in entries
    ]


def _scheduled(entries: list[Entry]) -> list[list[Result | None]]:
    """A grid does not say when its games were played, so they get the order of a round robin."""
    paired = [entry.number for entry in entries if any(map(_is_game, entry.results))]
    round_of = {
        frozenset((paired[white - 1], paired[black - 1])): number
        for number, white, black in schedule(len(paired))
        if black
    }
    rows: list[dict[int, Result]] = []
    for entry in entries:
        row, met = {}, Counter[int]()
        results = [r for r in entry.results if r and r.outcome is not Outcome.UNPAIRED]
        for result in sorted(results, key=_is_game, reverse=True):
            if _is_game(result):
                first = round_of[frozenset((entry.number, result.opponent))]
                row[first + rounds_needed(len(paired), met[result.opponent])] = result
                met[result.opponent] += 1
            else:
                first_free = next(number for number in count(1) if number not in row)
                row[first_free] = result
        rows.append(row)
    used = sorted({number for row in rows for number in row})
    return [[row.get(number) for number in used] for row in rows]


def _is_game(result: Result | None) -> bool:
    return result is not None and bool(result.opponent) and not result.outcome.bye
