"""What the rows above a chart say of the event: its name, dates and time control."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date
from itertools import islice

from xlrating.errors import InputError, Problem
from xlrating.event.kind import Kind
from xlrating.event.section import Event, Section
from xlrating.locations import Location
from xlrating.tables.cells.time_controls import read_time_control
from xlrating.tables.cells.values import Rows, text_of, tried
from xlrating.tables.charts.title_days import DATE, Mention, event_days, mentions_in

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


def read_titles(rows: Rows, indexes: range) -> Titles:
    """Read the rows at these indexes as titles."""
    titles = Titles()
    mentions: list[Mention] = []
    for index in indexes:
        if cells := [text for cell in rows[index] if (text := tried(text_of, cell))]:
            line = " ".join(cells)[:_LONGEST_TITLE]
            is_first = not titles.lines
            _read_names(cells, line, titles)
            with _blamed_on(index + 1, titles):
                mentions += mentions_in(line, index + 1, is_first)
                _read_time_control(line, titles)
    with _blamed_on(mentions[-1].row if mentions else 0, titles):
        titles.days = event_days(mentions)
    return titles


@contextmanager
def _blamed_on(row: int, titles: Titles) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        titles.problems.append(Problem(str(error), Location(row=row)))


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
