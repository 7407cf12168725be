"""What the rows above a chart say of the event: its name, dates and time control."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import date
from enum import IntEnum, auto
from itertools import islice
from typing import NamedTuple

from xlrating.errors import InputError, Problem
from xlrating.event.kind import Kind
from xlrating.event.section import Event, Section
from xlrating.locations import Location
from xlrating.rating.rules import rules_on
from xlrating.tables.cells.settings import read_time_control
from xlrating.tables.cells.values import read_date, text_of, tried
from xlrating.tables.table import InputTable

_MONTH = r"\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_TO = r"\ ?(?:-|&|to|and|thru)\ ?"
DATE = re.compile(
    rf"""(?<![\w/.])(?:
        (?P<month>{_MONTH})\ ?(?P<first>{_DAY})
            (?:(?:,\ ?|,?{_TO})(?P<last>{_DAY}))*,?\ (?P<year>\d{{4}})
      | (?:(?P<first_day>{_DAY}){_TO})?
            (?P<last_day>{_DAY})(?P<rest>[ -](?:of\ )?{_MONTH},?[ -]\d{{4}})
      | \d{{4}}([-/.])\d\d?\8\d\d? | \d\d?([-/.])\ ?\d\d?\9\ ?(?:\d{{4}}|\d\d)
    )(?![\d/])""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
# Weekdays and times of day say nothing of whose date it is.
_NOISE = re.compile(
    r"\b(?:(?:mon|tue|wed|thu|fri|sat|sun)(?:s|nes|rs?|ur)?(?:day)?|[\d:]+:\d\d ?(?:[ap]m)?)\b"
)
# Each of these is matched against the words just before a date.
_JOINING = re.compile(r"(?:to|and|thru|through|until)?")
_OWN_LABEL = re.compile(r"(?:^|\b(?:event|tournament) )(?:dates?|date s|when|played|held)(?: on)?$")
_PART_LABEL = re.compile(
    r"\b(?:(?:start|begin|beg|end|finish)(?:s|n?ing)?(?: date)?|(?:first|last) day"
    r"|(?:round|rd|day) \d+)(?: on)?$"
)
_OTHER_LABEL = re.compile(
    r"\b(?:printed|generated|exported|updated?|created|received|processed|posted|saved|downloaded"
    r"|modified|revised|reported|entered|expires|as of|as at|supplement|deadline|due|servertime"
    r"|(?:entries|registration) (?:closes?|opens?)|postponed from|rescheduled from"
    r"|(?:print|report|export|expiry|expiration|rain) date|^(?:re )?rated"
    r"|next (?:event|tournament|meeting|round|quads?|month)|^next)"
    r"(?: (?:by|with|from|in)(?: \w+){0,4})?(?: (?:on|at|of|is|date))?$"
)
_POINTS_AHEAD = re.compile(r"\b(?:for|to|before|next)\b.* (?:on|of)$")


class Claim(IntEnum):
    """How surely a date is the event's own, from the least to the most."""

    DOUBTFUL = auto()
    IN_A_SENTENCE = auto()
    PLAIN = auto()
    """It stands alone, or beside the event's name."""
    LABELED = auto()


class Mention(NamedTuple):
    """A day or a span of days in a title."""

    days: list[date]
    claim: Claim
    row: int
    is_part: bool
    """It is labeled as a round's day, or as the first or the last."""


def mentions_in(line: str, row: int, is_first: bool) -> Iterator[Mention]:
    """The days in a title that may be the event's, so not the one on which it was printed."""
    for before, spelled, after in _spans(line):
        if _OTHER_LABEL.search(before) or after.startswith("supplement"):
            continue
        is_part = bool(_PART_LABEL.search(before))
        if is_part or _OWN_LABEL.search(before):
            claim = Claim.LABELED
        elif _POINTS_AHEAD.search(before):
            claim = Claim.DOUBTFUL
        else:
            claim = Claim.PLAIN if is_first or not before else Claim.IN_A_SENTENCE
        if days := days_in(spelled):
            yield Mention(days, claim, row, is_part)


def event_days(mentions: Sequence[Mention]) -> list[date]:
    """The days with the best claim. Where two have as good a one, the director is asked."""
    if not mentions:
        return []
    claim = max(mention.claim for mention in mentions)
    best = [mention for mention in mentions if mention.claim is claim]
    days = sorted({day for mention in best for day in mention.days})
    spans_all = any({days[0], days[-1]} <= set(mention.days) for mention in best)
    if claim is Claim.DOUBTFUL or not (spans_all or any(mention.is_part for mention in best)):
        named = " or ".join(map(str, dict.fromkeys([days[0], days[-1]])))
        raise InputError(
            f"Was the event on {named}? Its day decides the rules. Give it a row of its own above "
            f'the header, like "Date: {days[0]}".'
        )
    return days


def _spans(line: str) -> Iterator[tuple[str, str, str]]:
    """Each run of dates, such as `2026-03-28 to 2026-03-29`, between the words around it."""
    dates = [found[0] for found in DATE.finditer(line)]
    gaps = [_words(gap) for gap in DATE.sub("\0", line.replace("\0", " ")).split("\0")]
    first = 0
    for end, gap in enumerate(gaps[1:], 1):
        if end == len(dates) or not _JOINING.fullmatch(gap):
            yield gaps[first], " | ".join(dates[first:end]), gap
            first = end


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", _NOISE.sub("", text.lower())))


def days_in(text: str) -> list[date]:
    """The dates in a line of text. A span such as `March 28-29, 2026` gives both its ends."""
    days = [tried(read_date, spelled) or _either_way(spelled) for spelled in _spelled_days(text)]
    return [day for day in days if day]


def _spelled_days(text: str) -> Iterator[str]:
    for found in DATE.finditer(text):
        if found["month"]:
            days = filter(None, found.group("first", "last"))
            yield from (f"{day} {found['month']} {found['year']}" for day in days)
        elif found["rest"]:
            yield from (day + found["rest"] for day in found.group("first_day", "last_day") if day)
        else:
            yield found[0]


def _either_way(spelled: str) -> date | None:
    """`3/4/2026` is a question only where the rules changed between its two readings."""
    american = tried(lambda cell: read_date(cell, day_first=False), spelled)
    if american is None:
        return None
    days = american, read_date(spelled, day_first=True)
    rules = [tried(rules_on, day) for day in days]
    if len({in_force and replace(in_force, day=american) for in_force in rules}) > 1:
        return read_date(spelled)
    # Those who write a date with stops put the day first.
    return days[1] if "." in spelled else american


_CONTROL_LABEL = re.compile(
    r"\b(?:time ?controls?|tc)\b(?: \([a-z]+\))? ?[:=]? ?(.*\d.*)", re.IGNORECASE
)
_CONTROL_START = re.compile(
    r"\b(?:\d\d/\d{1,3}[ ,;]+(?=[gs]|\d\d/)|(?:g|game) ?/ ?\d|game in \d|g\d+[ ,;]*[d+])",
    re.IGNORECASE,
)
_MORE_TIME = re.compile(
    r"delay|incr|\d ?sec|(?:\+|then) ?\d+ ?min|\bSD ?/|\b[2-5]\d/\d{2,3}\b", re.IGNORECASE
)
_PLAYOFF = re.compile(
    r"(?<!\w )\b(?:blitz )?(?:play-?offs?|armageddon|side event)\b.*", re.IGNORECASE
)
_MOST_CONTROLS = 20
_OR = " or "
_LONGEST_CONTROL = 100
_SECTION = re.compile(r"\bsection ?: ?(.+)|(?:standings|wall chart)\b.*: (.+)", re.IGNORECASE)
_EVENT_AND_SECTION = re.compile(
    r"SwissSys [A-Za-z ]+\. (.+): (.+)"
    r"|(?:[\d-]+ - )?(.+) -- (.+) (?:Cross Table|Wall Chart|Standings), Page \d+"
)
_LONGEST_TITLE = 300


@dataclass(slots=True)
class Titles:
    """What the titles of one chart say."""

    lines: list[str] = field(default_factory=list)
    """Those that give neither a date nor a time control after a label."""
    section: str = ""
    days: list[date] = field(default_factory=list)
    time_control: str = ""
    kind: Kind | None = None
    problems: list[Problem] = field(default_factory=list)

    def describe(self, section: Section) -> None:
        """Give the section the days and the time control, where the titles have them."""
        if self.days:
            section.start_date, section.end_date = min(self.days), max(self.days)
        if self.kind:
            section.time_control, section.kind = self.time_control, self.kind

    def event(self, sections: list[Section]) -> Event:
        """The event of these sections, under the name in the titles."""
        days = [
            day for section in sections for day in (section.start_date, section.end_date) if day
        ]
        name = self.lines[0] if self.lines else ""
        return Event(sections, name, min(days, default=None), max(days, default=None))


def read_titles(table: InputTable, rows: range) -> Titles:
    """Read these rows as titles."""
    titles = Titles()
    mentions: list[Mention] = []
    for row in rows:
        if cells := [text for cell in table.row(row) if (text := tried(text_of, cell))]:
            line = " ".join(cells)[:_LONGEST_TITLE]
            is_first = not titles.lines
            _read_names(cells, line, titles)
            with _blamed_on(Location(table.sheet, row), titles):
                mentions += mentions_in(line, row, is_first)
                _read_time_control(line, titles)
    with _blamed_on(Location(table.sheet, mentions[-1].row if mentions else 0), titles):
        titles.days = event_days(mentions)
    return titles


@contextmanager
def _blamed_on(location: Location, titles: Titles) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        titles.problems.append(Problem(str(error), location))


def _read_names(cells: list[str], line: str, titles: Titles) -> None:
    """Note the name of the event or the section, or a line that may be either."""
    if cells[0].lower().rstrip(": ") == "section" and len(cells) > 1:
        titles.section = cells[1]
    elif both := _EVENT_AND_SECTION.fullmatch(line):
        event, titles.section = filter(None, both.groups())
        titles.lines.insert(0, event)
    elif named := _SECTION.search(cells[0][:_LONGEST_TITLE]):
        titles.section = named[1] or named[2]
    elif re.fullmatch(r"(event|tournament)( name)?:?", cells[0].lower()) and len(cells) > 1:
        titles.lines.insert(0, cells[1])
    elif not re.match(r"(dates?|time ?control|tc|sep)\b|(event|section):?$", line.lower()):
        titles.lines.append(cells[0])


def _read_time_control(line: str, titles: Titles) -> None:
    """Add the line's controls to those of the lines above, since the slowest of all decides."""
    of_the_event = _PLAYOFF.sub("", DATE.sub("|", line))
    if controls := list(_time_controls(of_the_event)):
        known = titles.time_control.split(_OR) if titles.time_control else []
        listed = _OR.join(islice(dict.fromkeys(known + controls), _MOST_CONTROLS))
        online = "online" in line.lower() or bool(titles.kind and titles.kind.online)
        titles.time_control, titles.kind = listed, read_time_control(listed).kind(online=online)


def _time_controls(line: str) -> Iterator[str]:
    """The longest stretches that read as controls. After a label, whatever stands there."""
    label = _CONTROL_LABEL.search(line)
    rest = label[1] if label else line
    found = [first] if label and (first := _longest_control(rest)) else []
    rest = rest.removeprefix(found[0]) if found else rest
    unread = ""
    while start := _CONTROL_START.search(rest):
        control = _longest_control(rest[start.start() :])
        found += filter(None, [control])
        unread += rest[: start.start()] if label or len(found) > 1 else ""
        rest = rest[start.start() + len(control or start[0]) :]
    # Without its delay or one of its periods, a control may fall into another rating system.
    if (label and not found) or (found and _MORE_TIME.search(f"{unread} {rest}")):
        yield label[1] if label else line[line.index(found[0]) :]
    else:
        yield from found


def _longest_control(text: str) -> str:
    ends = [word.end() for word in re.finditer(r"\w+", text[:_LONGEST_CONTROL])]
    return next((text[:end] for end in reversed(ends) if tried(read_time_control, text[:end])), "")
