"""The words that set up a section: how it is rated and paired, and how its ties are broken."""

import re
from typing import Any

from xlrating.errors import InputError
from xlrating.event.kind import Kind, System
from xlrating.event.result import Color
from xlrating.event.tiebreaks import Tiebreak
from xlrating.pairing.options import NEVER, PLUS_TWO, PairingOptions
from xlrating.tables.cells.values import Cell, quoted, read_number, text_of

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
    Tiebreak.MODIFIED_MEDIAN: "modmedian modmed mmed mm med",
    Tiebreak.SOLKOFF: "solk",
    Tiebreak.CUMULATIVE: "cumul cum",
    Tiebreak.HEAD_TO_HEAD: "headtohead h2h directencounter result",
    Tiebreak.MOST_BLACKS: "blacks",
    Tiebreak.KASHDAN: "kash",
    Tiebreak.SONNEBORN_BERGER: "sb sonneborn",
    Tiebreak.OPPOSITION_CUMULATIVE: (
        "oppositioncumulative oppositionscumulative oppcumulative oppcumul opcumul oppcum cumop"
    ),
    Tiebreak.OPPOSITION_PERFORMANCE: "oppositionperformance oppperf opperf",
    Tiebreak.AVERAGE_OPPOSITION: "avgopp",
}


def letters_of(cell: Cell) -> str:
    """The cell without its capitals, spaces and punctuation."""
    return re.sub(r"[^a-z0-9]", "", text_of(cell).lower())


_TIEBREAK_SPELLINGS = {
    **{letters_of(method.value): method for method in Tiebreak},
    **{f"34e{number}": method for number, method in enumerate(Tiebreak, 1)},
    **{name: method for method, names in _SHORT_NAMES.items() for name in names.split()},
}


def read_tiebreak(cell: Cell) -> Tiebreak:
    """The method that a cell names: in full, by its rule's number, or as a column's heading."""
    method = _TIEBREAK_SPELLINGS.get(letters_of(cell))
    if method is None:
        known = ", ".join(method.value for method in Tiebreak)
        raise InputError(f"{quoted(cell)} is not a tiebreak. Choose from: {known}.")
    return method
