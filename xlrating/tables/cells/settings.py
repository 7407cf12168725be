"""The words that set up a section: its time control, how it is rated and paired, its tiebreaks."""

import re
from collections.abc import Iterator
from typing import Any

from xlrating.errors import InputError
from xlrating.event.kind import Kind, Period, System, TimeControl
from xlrating.event.result import Color
from xlrating.event.section import NEVER, PLUS_TWO, PairingOptions
from xlrating.event.tiebreaks import Tiebreak
from xlrating.tables.cells.values import Cell, quoted, read_number, refusal, text_of, tried

_BONUS = re.compile(r"bonus ?= ?([^ ,;]*)")
_WORDS = ("regular", "quick", "blitz", "dual", "online", "match", "half")


def read_kind(cell: Cell) -> Kind:
    """Read the words of a kind, in any order. None at all is regular."""
    text = text_of(cell).lower().replace("half-k", "half")
    thresholds = {read_number(given, "a bonus threshold", 0, 100) for given in _BONUS.findall(text)}
    words = set(re.split(r"[ ,;-]+", _BONUS.sub("", text))) - {"", "0"}
    if unknown := sorted(words.difference(_WORDS)):
        raise InputError(
            f"{quoted(unknown[0])} is not known. Use {', '.join(_WORDS)} or bonus=12, with commas."
        )
    systems = [system for system in System if system in words]
    if len(systems) > 1 or len(thresholds) > 1:
        raise InputError(
            f"{quoted(cell)} asks for two things at once. Name one; a dual-rated event takes one "
            'call with "dual" and one with "quick".'
        )
    if "dual" in words and words & {"blitz", "online"}:
        raise InputError('blitz and online events are never dual-rated. Remove "dual".')
    return Kind(
        system=systems[0] if systems else System.REGULAR,
        dual="dual" in words,
        online="online" in words,
        match="match" in words,
        half_k="half" in words,
        bonus_threshold=thresholds.pop() if thresholds else None,
    )


def names_a_system(words: str) -> bool:
    """Whether the words overrule a time control, as `quick` does, and `match` does not."""
    return any(word in words.lower() for word in (*System, "dual"))


_USUAL = PairingOptions()
_OPTIONS: dict[str, tuple[str, Any]] = {
    "look-ahead": ("top_down", False),
    "top-down": ("top_down", True),
    "accelerated": ("accelerated", True),
    "double": ("double", True),
    "white first": ("first_color", Color.WHITE),
    "black first": ("first_color", Color.BLACK),
    "plus-two": ("teammates_meet_from", PLUS_TWO),
    "plus-one": ("teammates_meet_from", 1),
    "plus-three": ("teammates_meet_from", 3),
    "plus-four": ("teammates_meet_from", 4),
    "teammates never": ("teammates_meet_from", NEVER),
    "ignore teams": ("ignore_teams", True),
    "no limits": ("rating_limits", False),
    "spare newcomers": ("spare_newcomers", True),
}
_ALSO_WRITTEN = {
    "acceleration": "accelerated",
    "accelerate": "accelerated",
    "added score": "accelerated",
    "two-game": "double",
    "two games": "double",
    "teammates never meet": "teammates never",
    "no teams": "ignore teams",
    "no rating limits": "no limits",
    "plus-1": "plus-one",
    "plus-2": "plus-two",
    "plus-3": "plus-three",
    "plus-4": "plus-four",
    "29E6b": "top-down",
    "29E6a": "look-ahead",
    "28R1": "accelerated",
    "28N1": "plus-two",
    "28N2": "teammates never",
    "29E5h": "no limits",
    "28L5": "spare newcomers",
}
_FILLERS = ("and", "swiss", "pairings", "pairing", "rounds", "round")
PAIRING_WORDS = tuple(_OPTIONS)


def _squeezed(words: str) -> str:
    return re.sub(r"[\W_]", "", words.lower())


_OPTION_SPELLINGS = {
    **{_squeezed(name): name for name in _OPTIONS},
    **{_squeezed(spelling): name for spelling, name in _ALSO_WRITTEN.items()},
}
_WORD = re.compile("|".join(sorted([*_OPTION_SPELLINGS, *_FILLERS], key=len, reverse=True)))


def read_pairing_options(cell: Cell) -> PairingOptions:
    """Read options in any order, with or without commas. A blank cell is the usual rules."""
    chosen: dict[str, str] = {}
    for part in re.split("[,;]", text_of(cell)):
        if _WORD.sub("", _squeezed(part)):
            raise InputError(
                f"{quoted(part)} is not a pairing option. Choose from: {', '.join(_OPTIONS)}."
            )
        for name in filter(None, map(_OPTION_SPELLINGS.get, _WORD.findall(_squeezed(part)))):
            setting, _ = _OPTIONS[name]
            if (earlier := chosen.setdefault(setting, name)) != name:
                raise InputError(f'"{earlier}" and "{name}" contradict each other. Keep one.')
    return PairingOptions(**dict(_OPTIONS[name] for name in chosen.values()))


def spell_pairing_options(options: PairingOptions) -> str:
    """The words that read as these options; none for the usual rules."""
    return ", ".join(
        name
        for name, (setting, value) in _OPTIONS.items()
        if getattr(options, setting) == value != getattr(_USUAL, setting)
    )


_SHORT_NAMES = {
    # SwissSys heads Modified Median with "Med".
    Tiebreak.MODIFIED_MEDIAN: "modmedian modmed mmed mm med tbrkm",
    Tiebreak.SOLKOFF: "solk tbrks",
    Tiebreak.CUMULATIVE: "cumul cum tbrkc",
    Tiebreak.MEDIAN: "harkness",
    Tiebreak.HEAD_TO_HEAD: "headtohead h2h directencounter result gameresultbetweentiedplayers",
    Tiebreak.MOST_BLACKS: "blacks playedblack mostblack",
    Tiebreak.KASHDAN: "kash",
    Tiebreak.SONNEBORN_BERGER: "sb sonneborn sonnenbornberger sonneborneberger",
    Tiebreak.OPPOSITION_CUMULATIVE: "oppcumulative oppcumul oppcum cumopp tbrko",
    Tiebreak.OPPOSITION_PERFORMANCE: "oppperf opperf performanceopp",
    Tiebreak.AVERAGE_OPPOSITION: "avgopp aveopp oppaverage competitionaverage",
}


def letters_of(cell: Cell) -> str:
    """The cell without its capitals, spaces and punctuation."""
    return re.sub(r"[^a-z0-9]", "", text_of(cell).lower())


def _tiebreak_key(cell: Cell) -> str:
    """Programs write `Opponents`, `Opposition's` or `Op.`, and may add `of` or `score`."""
    words = re.sub(r"(?i)\b(of|the|scores?|ratings?|tie-?breaks?)\b", "", text_of(cell))
    return re.sub(r"opp?(onents?|ositions?|s)?(?=cum|per|ave|$)", "opp", letters_of(words))


_TIEBREAK_SPELLINGS = {
    **{_tiebreak_key(method.value): method for method in Tiebreak},
    **{f"34e{number}": method for number, method in enumerate(Tiebreak, 1)},
    **{
        _tiebreak_key(name): method
        for method, names in _SHORT_NAMES.items()
        for name in names.split()
    },
}


def read_tiebreak(cell: Cell) -> Tiebreak:
    """The method that a cell names: in full, by its rule's number, or as a column's heading."""
    method = _TIEBREAK_SPELLINGS.get(_tiebreak_key(cell))
    if method is None:
        known = ", ".join(method.value for method in Tiebreak)
        raise InputError(f"{quoted(cell)} is not a tiebreak. Choose from: {known}.")
    return method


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
