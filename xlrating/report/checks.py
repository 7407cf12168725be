"""What stops a rating report, and what a director should look at before uploading one."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from xlrating.errors import InputError, Problem, Stops
from xlrating.event.entry import Entry, same_person
from xlrating.event.kind import Kind, TimeControl
from xlrating.event.section import Event, Game, Section
from xlrating.locations import Location
from xlrating.rating.event import MATCH_RULE, may_play_a_match
from xlrating.report.layout import HEADER_FIELDS, PLAYER_FIELDS, SECTION_FIELDS
from xlrating.report.requirements import (
    at_detail,
    detail_problems,
    membership_problems,
    too_long,
    too_many,
)
from xlrating.report.rounds import (
    as_reported,
    event_days,
    section_days,
    section_name,
    without_spare_rounds,
)
from xlrating.report.writer import plain
from xlrating.tables.cells.results import DIAGONAL
from xlrating.tables.cells.settings import read_time_control, read_time_controls
from xlrating.tables.cells.values import tried
from xlrating.tables.event_details import Detail

_MOST_GAMES_NAMED = 100


def report_problems(event: Event, today: date, *, for_wintd: bool = False) -> list[Problem]:
    """All that stops the report. WinTD asks for the event's details itself."""
    known = [problem for problem in event.all_problems() if problem.stops & Stops.REPORT]
    # A section that was not read whole cannot be checked any further.
    if any(problem.stops & Stops.STANDINGS for problem in known):
        return known
    found = [] if for_wintd else list(_event_problems(event, today))
    found += _player_problems(event)
    # The reader's own problems have the better place: the very cell.
    said = {(problem.text, problem.location.row) for problem in known}
    return known + [
        problem for problem in found if (problem.text, problem.location.row) not in said
    ]


def _event_problems(event: Event, today: date) -> Iterator[Problem]:
    """The problems in the details of the event and its sections."""
    as_written = replace(event, name=plain(event.name), city=plain(event.city))
    yield from detail_problems(as_written)
    for cause in _date_causes(*event_days(event), today):
        yield at_detail(event, Detail.LAST_DAY, cause)
    for cause in too_many("sections", len(event.sections), HEADER_FIELDS["H_TOT_SECT"]):
        yield Problem(cause, Location(label="Event"))
    for number, section in enumerate(event.sections, 1):
        name = section_name(section, number)
        for cause in _section_causes(event, section, name):
            yield Problem(cause, Location(label=name))


def _date_causes(first: date | None, last: date | None, today: date) -> Iterator[str]:
    if first and last and last < first:
        yield f"the last day, {last}, is before the first, {first}. Correct one of the two."
    elif last and last > today:
        yield f"the last day, {last}, is in the future. Correct it, or report after that day."


def _section_causes(event: Event, section: Section, name: str) -> Iterator[str]:
    if section.time_control:
        try:
            control = read_time_control(section.time_control)
            yield from _mixed_systems(control, read_time_controls(section.time_control))
            yield from too_long("the time control", str(control), SECTION_FIELDS["S_TIMECTL"])
        except InputError as error:
            yield str(error)
    yield from too_long("the section's name", plain(name), SECTION_FIELDS["S_SEC_NAME"])
    yield from too_many("players", len(section.entries), SECTION_FIELDS["S_LST_PAIR"])
    if section.entries:
        rounds = len(as_reported(section)[0].results)
        yield from too_many("rounds", rounds, SECTION_FIELDS["S_TOT_RNDS"])
    days, own = event_days(event), section_days(event, section)
    order = [day for day in (days[0], *own, days[1]) if day]
    if own != days and order != sorted(order):
        yield (
            f"its days, {own[0]} to {own[1]}, are out of order or not within the event's, "
            f"{days[0]} to {days[1]}. Correct them."
        )


def _mixed_systems(slowest: TimeControl, controls: list[TimeControl]) -> Iterator[str]:
    """Dual-rated rounds may merge into regular ones. US Chess takes no other mixture."""
    system = slowest.kind().system
    for control in dict.fromkeys(controls):
        if control.kind().system is not system:
            yield (
                f"games at {control} are {control.kind().system}, and those at {slowest} are "
                f"{slowest.kind()}. Move the faster rounds into a section of their own."
            )


def _player_problems(event: Event) -> Iterator[Problem]:
    """The problems in the players and their results. None is ever left out to get past one."""
    holders: dict[str, Entry] = {}
    for number, whole in enumerate(event.sections, 1):
        section, name = without_spare_rounds(whole), section_name(whole, number)
        last_day = section_days(event, section)[1]
        if not any(entry.rated_games for entry in section.entries):
            yield Problem(
                "no game has been played. Enter its results, or remove it.", Location(label=name)
            )
        playing = section.still_playing
        for game in playing[:_MOST_GAMES_NAMED]:
            which = replace(section, name=name).describe(game)
            if not any(
                problem.text.startswith(which) and problem.stops for problem in whole.problems
            ):
                yield Problem(f"{which} has no result. Type it in, or 0F-0F if nobody came.")
        problems = membership_problems(section, last_day, {})
        problems += [*_missing_results(section, playing), *_same_colors(section)]
        for entry in section.entries:
            problems += [entry.problem(cause) for cause in _entry_causes(entry, holders)]
        for problem in sorted(problems, key=lambda problem: problem.location.row):
            yield problem.labeled(
                f"{name}, row {problem.location.row}" if problem.location.row else name
            )


def _entry_causes(entry: Entry, holders: dict[str, Entry]) -> Iterator[str]:
    holder = holders.setdefault(entry.member_id, entry)
    if entry.identity and not same_person(holder, entry):
        yield (
            f"{holder} has the same ID, {entry.member_id}. Correct the ID, or, if this is the same "
            "player again, type the same name."
        )
    if not plain(entry.name):
        yield "the name is missing. Type it in."
    yield from too_long("the name", entry.name, PLAYER_FIELDS["D_NAME"])
    yield from too_long("the state", entry.state, PLAYER_FIELDS["D_STATE"])


def _missing_results(section: Section, playing: list[Game]) -> Iterator[Problem]:
    """The blanks, other than those of the games that are still being played."""
    seated = {(player, game.round) for game in playing for player in (game.white, game.black)}
    fix = "Type it in, or U if the player was not paired."
    for entry in section.entries:
        blanks = [
            number
            for number, result in enumerate(entry.results, 1)
            if result is None and (entry.number, number) not in seated
        ]
        if not section.grid:
            yield from (entry.problem(f"there is no result. {fix}", index) for index in blanks)
            continue
        # Unless it is marked, the player's own column is rightly blank.
        marked = any(result is DIAGONAL for result in entry.results)
        if len(blanks) > (0 if marked else section.rounds // len(section.entries)):
            yield entry.problem(f"a game has no result. {fix}")


def _same_colors(section: Section) -> Iterator[Problem]:
    entries = {entry.number: entry for entry in as_reported(section)}
    typed = sorted(section.entries, key=lambda entry: entry.number)
    for number, entry in entries.items():
        for index, result in enumerate(entry.results):
            if not (result and result.color and result.opponent > number):
                continue
            reply = entries[result.opponent].results[index]
            if reply and (reply.opponent, reply.color) == (number, result.color):
                color, rival = result.color.name.title(), typed[result.opponent - 1]
                cause = f"has {color}, and so has the opponent, {rival}. Correct one of the two."
                yield typed[number - 1].problem(cause, 0 if section.grid else index + 1)


DAYS_ALLOWED = 7
DAYS_WITHOUT_THE_OFFICE = 10
RATING_GAP = 600
_WRONG_ID = "US Chess may take it for a wrong ID, so check the ID."


def cautions(event: Event, today: date) -> Iterator[str]:
    """Each thing to look at, as a sentence."""
    days = (today - (event_days(event)[1] or today)).days
    if days > DAYS_WITHOUT_THE_OFFICE:
        yield f"The event ended {days} days ago, so the US Chess office has to release the report."
    elif days > DAYS_ALLOWED:
        yield f"The event ended {days} days ago, and reports are due within {DAYS_ALLOWED}."
    for number, section in enumerate(event.sections, 1):
        for caution in (*_of_section(section), *_of_players(section), *_outsiders(section, event)):
            yield f"{section_name(section, number)}: {caution}"


def _of_section(section: Section) -> Iterator[str]:
    kind, control = section.kind or Kind(), tried(read_time_control, section.time_control)
    timed = control and tried(lambda online: control.kind(online=online), kind.online)
    if section.kind and timed and (timed.system, timed.dual) != (kind.system, kind.dual):
        yield f"US Chess goes by the time control, so it will rate this as {timed}, not {kind}."
    if kind.online or kind.match:
        what = "online" if kind.online else "a match"
        yield f"the files cannot mark it as {what}. Do so on the site, before you submit."
    if kind.match:
        yield from _of_matches(section)
    if section.grid:
        yield "its grid does not give the order of the rounds, so the games were put in one."
    elif (played := without_spare_rounds(section).rounds) < section.rounds:
        yield f"round {played + 1} has no results, so the report ends with round {played}."


def _of_matches(section: Section) -> Iterator[str]:
    """One section may hold the matches of many pairs."""
    entries = {entry.number: entry for entry in section.entries}
    for entry in section.entries:
        for number in sorted({game.opponent for game in entry.rated_games}):
            if number > entry.number and not may_play_a_match(entry.record, entries[number].record):
                yield (
                    f"US Chess will not rate {entry} against {entries[number]} without an "
                    f"override. {MATCH_RULE}"
                )


def _of_players(section: Section) -> Iterator[str]:
    for first, *later in section.people():
        if later:
            numbers = ", ".join(f"No. {entry.number}" for entry in later)
            yield f"{first} has the same ID and name as {numbers}, and is reported as a re-entry."
    unchecked = [str(entry.number) for entry in section.entries if not entry.expires]
    if 0 < len(unchecked) < len(section.entries):
        yield f"No. {', '.join(unchecked)}: no expiry date could be read. Check the membership."
    if not all(game.color for entry in section.entries for game in entry.rated_games):
        yield "some games have no colors. If the site asks for them, type results like W12b."


def _outsiders(section: Section, event: Event) -> Iterator[str]:
    rated = sorted((entry for entry in section.entries if entry.listed_rating), key=_rating)
    if len(rated) > 3:
        for entry, nearest in (rated[0], rated[1]), (rated[-1], rated[-2]):
            if (gap := abs(_rating(entry) - _rating(nearest))) >= RATING_GAP:
                yield f"{entry} is rated {gap:.0f} points from anyone else. {_WRONG_ID}"
    states = Counter(entry.state.upper() for entry in section.entries if entry.state)
    if len(states) == 2 and states.total() > 3:
        for entry in section.entries:
            if states[entry.state.upper()] == 1 and entry.state.upper() != event.state.upper():
                yield f"{entry} alone is from {entry.state}. {_WRONG_ID}"


def _rating(entry: Entry) -> float:
    return entry.listed_rating or 0
