"""Cells of Entries and of Sections that can be read, but that do not fit each other."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from xlrating.errors import Problem, Stops, located
from xlrating.event.entry import Entry, kept_apart
from xlrating.event.prize import Eligibility, Grades, RatingClass, Unrated
from xlrating.event.section import Event, Format, Section
from xlrating.event.teams import team_doubts
from xlrating.limits import MAX_ROUNDS
from xlrating.lookup.findings import wrong_id
from xlrating.pairing.round_robin import rounds_needed
from xlrating.report.requirements import membership_problems
from xlrating.tables.cells.values import Cell, is_blank, read_flag, tried
from xlrating.tables.columns import Column
from xlrating.tables.entry_columns import TEAMS, EntryColumn, spell_grade
from xlrating.tables.event_details import SectionColumn
from xlrating.tables.players import EntryTable
from xlrating.tables.prize_words import read_eligibility
from xlrating.tables.table import Header
from xlrating.wording import first_few

_MOST_NAMES = 4
# A lone letter or `Masters` is often only a label, and `Unrated` may say how the games count.
_NOT_WHO = re.compile(
    r"^[a-j]$|\b(section|division|quads?|swiss|championship|reserve|masters?"
    r"|(un|non-?|not )?rated)\b",
    re.IGNORECASE,
)
_ONLY_IN_A_SWISS: Sequence[Column[Any]] = (
    EntryColumn.HOUSE,
    EntryColumn.LATE,
    EntryColumn.SCHEDULE,
)


def check_entries(section: Section, table: EntryTable) -> Iterator[Problem]:
    """The problems of a section whose entries have their numbers and results."""
    yield from _schedules(section, table)
    yield from _double_entries(section, table)
    yield from _impossible_rounds(section, table)
    yield from _outsiders(section, table)
    if section.round_robin:
        yield from _requests_in_a_round_robin(section, table)


def check_settings(section: Section, header: Header) -> Iterator[Problem]:
    """The cells of the section's row that its entries make pointless."""
    if not section.entries:
        return
    if section.swiss and section.merge_round and not any(e.schedule for e in section.entries):
        text = f"{section.name}, Merge round: nobody has a Schedule. Type them, or clear this."
        yield header.problem(section.row, SectionColumn.MERGE_ROUND, text, Stops.NOTHING)
    cycles = {Format.ROUND_ROBIN: 1, Format.DOUBLE_ROUND_ROBIN: 2}.get(section.format, 0)
    if cycles and section.planned_rounds not in (
        0,
        rounds := rounds_needed(len(section.entries), cycles),
    ):
        text = f"{section.name}, Rounds: these players take {rounds} rounds. Clear it."
        yield header.problem(section.row, SectionColumn.ROUNDS, text, Stops.NOTHING)


def check_memberships(
    event: Event, section: Section, players: list[Entry], table: EntryTable
) -> list[Problem]:
    """What the rating report needs of the section's players, if it is rated."""
    if not section.rated:
        return []
    last_day = section.end_date or event.end_date or event.start_date
    found = membership_problems(replace(section, entries=players), last_day, table.header.columns)
    return located([*found, *wrong_ids(players, table)], table.header.table.sheet)


def wrong_ids(players: list[Entry], table: EntryTable) -> Iterator[Problem]:
    """The IDs that the look-up found to be someone else's, or nobody's."""
    for entry in players:
        if entry.lookup and (cause := wrong_id(entry)):
            yield table.problem(entry, EntryColumn.ID, cause, Stops.REPORT)


def check_teams(event: Event, table: EntryTable) -> None:
    """Give each section a problem for each team whose name is nearly another's."""
    column = next((column for column in TEAMS if column in table.header), EntryColumn.TEAM)
    for section, entry, cause, stops in team_doubts(event):
        if section.has_standings:
            section.problems.append(table.problem(entry, column, cause, stops))


def _outsiders(section: Section, table: EntryTable) -> Iterator[Problem]:
    """Those whom `Open to` leaves out. Where it is blank, the section's name may say as much."""
    name = _NOT_WHO.sub("", re.sub(r"(?i)^section ", "", section.group_of or section.name))
    read = partial(read_eligibility, own_headings=table.own_headings)
    open_to = section.open_to or tried(read, name)
    for entry in section.entries:
        if open_to and not entry.withdrawn_from and open_to.excludes(entry):
            cause = (
                f"{_why_outside(entry, open_to)}, but {section.name} is for {_who(open_to)}. "
                "Move the player; or, on Sections, type who may enter under Open to, such as All."
            )
            yield table.problem(entry, EntryColumn.SECTION, cause, Stops.NOTHING)


def _who(open_to: Eligibility) -> str:
    """A lone class or span of grades in words, since `K-3 is for K-3` would explain nothing."""
    match open_to.alternatives:
        case ((Grades() as grades,),):
            span = dict.fromkeys(str(spell_grade(g)) for g in (grades.lowest, grades.highest))
            return f"grade{'s' * (len(span) - 1)} {' to '.join(span)}"
        case ((RatingClass() as limits,),):
            return f"ratings {limits}" if limits.lowest else f"ratings under {limits.below:.0f}"
    return str(open_to)


def _why_outside(entry: Entry, open_to: Eligibility) -> str:
    conditions = (one for conditions in open_to.alternatives for one in conditions)
    unmet = {type(one) for one in conditions if not one.holds(entry)}
    if unmet & {RatingClass, Unrated} and entry.listed_rating:
        return f"is rated {entry.listed_rating:.0f}"
    if Grades in unmet and entry.grade is not None:
        return f"is in grade {spell_grade(entry.grade)}"
    return "is not marked"


def _schedules(section: Section, table: EntryTable) -> Iterator[Problem]:
    present = [entry for entry in section.entries if not entry.withdrawn_from]
    named = [entry for entry in present if entry.schedule]
    names = sorted({entry.schedule for entry in named})
    across = section.game_across_schedules() if section.swiss and names else None
    if section.swiss and len(names) > 1 and not section.merge_round:
        cause = (
            f"{section.name} has the schedules {first_few(names, _MOST_NAMES, ' and ')}. "
            "On Sections, type the round in which they meet under Merge round."
        )
        stops = Stops.NOTHING if across else Stops.PAIRING
        yield table.problem(named[0], EntryColumn.SCHEDULE, cause, stops)
    elif across and section.round_of(across) < section.merge_round:
        white = next(entry for entry in section.entries if entry.number == across.white)
        cause = (
            f"meets a player of another schedule in row {across.row} of Games, before the merge "
            "round. Correct a Schedule or the Merge round; to change schedules, re-enter."
        )
        stops = Stops.PAIRING if section.latest_round < section.merge_round else Stops.NOTHING
        yield table.problem(white, EntryColumn.SCHEDULE, cause, stops)
    for entry in present if names and section.schedules() else ():
        if not entry.schedule:
            cause = f"has no schedule. Type one of: {first_few(names, _MOST_NAMES)}."
            yield table.problem(entry, EntryColumn.SCHEDULE, cause)


def _double_entries(section: Section, table: EntryTable) -> Iterator[Problem]:
    """One who signed up twice would be paired twice. A re-entry leaves the first row Out."""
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
            yield table.problem(entry, EntryColumn.NAME, cause, stops)


def _impossible_rounds(section: Section, table: EntryTable) -> Iterator[Problem]:
    """A round past the last or past the player's withdrawal, and a lone `no` under Here."""
    last, takes_attendance = section.planned_rounds or MAX_ROUNDS, section.takes_attendance
    for entry in section.entries:
        out, here = entry.withdrawn_from or 0, entry.here.start
        if out > last + 1:
            cause = f"there is no round {out}. Correct it."
            yield table.problem(entry, EntryColumn.OUT, cause, Stops.NOTHING)
        if 0 < out <= max(entry.byes, default=0):
            cause = f"is Out from round {out}, so a bye from then on scores nothing. Clear one."
            yield table.problem(entry, EntryColumn.BYES, cause, Stops.NOTHING)
        if here > last:
            yield table.problem(entry, EntryColumn.HERE, f"there is no round {here}. Correct it.")
        elif not (takes_attendance or out) and _says_no(table.cell(entry, EntryColumn.HERE)):
            cause = "is not Here, but nobody is marked as here. Mark those who are, or type a bye."
            yield table.problem(entry, EntryColumn.HERE, cause)
        elif 0 < out <= here and len(entry.here) == 1:
            cause = f"is Here for round {here}, but Out from round {out}. Clear one."
            yield table.problem(entry, EntryColumn.HERE, cause)


def _says_no(cell: Cell) -> bool:
    return not is_blank(cell) and tried(read_flag, cell) is False


def _requests_in_a_round_robin(section: Section, table: EntryTable) -> Iterator[Problem]:
    for column in _ONLY_IN_A_SWISS:
        for entry in section.entries:
            if getattr(entry, column.field):
                cause = f"{column.heading} has no effect where everyone meets everyone. Clear it."
                yield table.problem(entry, column, cause, Stops.NOTHING)
    for askers, avoided in kept_apart(section.entries):
        if other := next((entry for entry in avoided if entry is not askers[0]), None):
            cause = f"asks not to meet {other}, but all meet here. Move one, or clear it."
            yield table.problem(askers[0], EntryColumn.AVOID, cause, Stops.NOTHING)
