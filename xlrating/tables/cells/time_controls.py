"""Time controls as directors write them: `G/60;d5`, `G60 d/5`, `G/90+30`, `40/90,SD/30;d5`."""

import re
from collections.abc import Iterator

from xlrating.errors import InputError
from xlrating.event.kind import Kind, Period, TimeControl
from xlrating.tables.cells.values import Cell, refusal, text_of, tried

# The words that say when a control applies, which set it apart from the next.
_WHEN = re.compile(
    r"""\b(?:(?:in|for)\ )?(?:the\ )?(?:
        (?:rounds?|rds?\.?|rnds?\.?|r)\ ?\d\d?(?:\ ?(?:[-&,]|and|to)\ ?\d\d?(?![\d/+]))*
      | (?:first|last|other|later|remaining)\ (?:\w+\ )?rounds?
      | schedules?(?:\ \d\b)? | \d[- ]day | (?:fri|sat|sun)[a-z]* | or | thereafter
    )\b\ ?:?""",
    re.VERBOSE | re.ASCII,
)
_FILLER = re.compile(
    r"(?:per |a |each |/ ?)move\b|(?:starting )?from move (?:1|one)\b"
    r"|for the (?:rest|remainder)(?: of the game)?|(?:per|each) (?:player|side)|\bko\b"
    r"|to (?:the )?(?:end|finish)|\+(?= ?(?:game|sd|g ?/))"
)
_PART = re.compile(
    r"""(?:[ ,;()]|then|followed\ by|with(?:\ an?)?|and)*(?:
        (?P<word>game|g|sd)\ ?(?:/|in)?\ ?(?P<rest>\d{1,3}(?:\.5)?)
      | (?P<minutes_first>\d{1,3})\ ?(?:minutes|mins?\.?|')\ ?(?:/|for(?:\ the\ first)?)\ ?
        (?P<moves_last>\d{1,3})(?:\ moves)?
      | (?P<moves>\d{1,3})\ ?(?:/|moves\ in)\ ?(?P<minutes>\d{1,3})(?:\ ?(?P<hours>h(?:ou)?rs?|h))?
      | \+\ ?(?P<minutes_added>\d{1,3})(?=\ ?min)
      | (?:\+\ ?)?(?P<seconds_first>\d{1,3})[ -]?(?:s|secs?|seconds?)?\ ?
        (?P<mode_last>increment|inc|delay)(?!\w*\ ?/?\d)
      | (?P<mode>\+|increment|inc|i|delay|td|d)\ ?[/.]?\ ?(?P<seconds>\d{1,3})
      | (?P<bare>\d{1,3})
    )(?:\ ?(?:minutes|mins?|seconds|secs?|''|'|")|s\b)?(?:\ (?:increment|inc)\ *$)?[ ,;.)]*""",
    re.VERBOSE | re.ASCII,
)
_PLAIN_MARKS = str.maketrans("’′´”″", "'''\"\"")
_NOTHING_MORE = re.compile(r"(?:[ ,;.:()]|then|and)*")


def read_time_control(cell: Cell) -> TimeControl:
    """Read the control that decides the rating system: of several, the slowest (rule 5C)."""
    return max(read_time_controls(cell), key=lambda control: control.total)


def read_time_controls(cell: Cell) -> list[TimeControl]:
    """Read each control of a list, such as `G/45;d5 in rounds 1-2, then 40/90,SD/30;d5`."""
    text = _FILLER.sub("", text_of(cell).lower().translate(_PLAIN_MARKS))
    controls = [control for stretch in _WHEN.split(text) for control in _controls_in(stretch)]
    # A bare number alone may be anything, such as a cell meant for another argument.
    if not controls or None in controls or text.isdigit():
        raise InputError(
            f"{refusal(cell, 'a time control')} Type it like G/60;d5, G/90;+30 or 40/90,SD/30;d5."
        )
    return [control for control in controls if control]


def timed_kind(cell: Cell) -> Kind | None:
    """How a time control is rated over the board. None for free text, or one that is not rated."""
    return tried(lambda given: read_time_control(given).kind(), cell)


def _controls_in(text: str) -> Iterator[TimeControl | None]:
    """The controls that follow one another in a text, with None for what is not one."""
    parts: list[re.Match[str]] = []
    position, is_whole = 0, False
    while part := _PART.match(text, position):
        period = _period(part)
        if period and is_whole:
            begins_another = period.moves or part["word"] in ("g", "game")
            yield _control(parts) if begins_another else None
            parts = []
        if period:
            is_whole = not period.moves
        parts.append(part)
        position = part.end()
    if parts:
        yield _control(parts)
    if not _NOTHING_MORE.fullmatch(text, position):
        yield None


def _control(parts: list[re.Match[str]]) -> TimeControl | None:
    periods = [period for part in parts if (period := _period(part))]
    extras = {_extra_time(part) for part in parts if not _period(part)}
    if not periods or len(extras) > 1:
        return None
    seconds, increment = extras.pop() if extras else (0, False)
    return TimeControl(_in_minutes(periods), seconds, increment)


def _period(part: re.Match[str]) -> Period | None:
    if minutes := part["rest"] or part["bare"] or part["minutes_added"]:
        return Period(float(minutes))
    if moves := part["moves"] or part["moves_last"]:
        length = int(part["minutes"] or part["minutes_first"])
        return Period(length * 60 if part["hours"] else length, int(moves))
    return None


def _extra_time(part: re.Match[str]) -> tuple[int, bool]:
    """The seconds for each move, and whether they are an increment."""
    mode = part["mode"] or part["mode_last"]
    return int(part["seconds"] or part["seconds_first"]), mode[0] in "+i"


def _in_minutes(periods: list[Period]) -> tuple[Period, ...]:
    """The old spelling `40/2,SD/1` counts hours."""
    if periods[0].moves and periods[0].minutes <= 2:
        return tuple(Period(p.minutes * (60 if p.minutes <= 2 else 1), p.moves) for p in periods)
    return tuple(periods)
