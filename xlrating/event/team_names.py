"""Which names are one team, and which are so alike that the director must be asked."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from unicodedata import normalize

from xlrating.event.entry import Entry

_NO_TEAM = {
    "0", "homeschool", "homeschooled", "independent", "individual", "na", "no", "noclub", "none",
    "noschool", "noteam", "notapplicable", "tbd", "unaffiliated", "unattached", "unknown",
}  # fmt: skip
_IN_FULL = {
    "acad": "academy", "cc": "club", "ctr": "center", "el": "elementary", "elem": "elementary",
    "es": "elementary", "ft": "fort", "hs": "high", "jh": "junior high", "jhs": "junior high",
    "jr": "junior", "mid": "middle", "ms": "middle", "mt": "mount", "prep": "preparatory",
    "sch": "school", "st": "saint",
}  # fmt: skip
_LEVELS = {"academy", "elementary", "high", "intermediate", "junior", "middle", "primary"}
_GENERIC = {*_LEVELS, "chess", "club", "of", "preparatory", "school", "team", "the"}
_SHORTEST_MISSPELLED = 5
"""Shorter words that differ in one letter, such as Hill and Mill, are usually different words."""


@lru_cache(maxsize=1 << 15)
def team_key(name: str) -> str:
    """The same for names that differ in case, accents, spaces or punctuation. Empty is no team."""
    # Team 1-2 is not Team 12.
    key = re.sub(r"(?<!\d) | (?!\d)", "", " ".join(_words(name)))
    return "" if key in _NO_TEAM else key


def team_spellings(entries: Iterable[Entry]) -> dict[str, str]:
    """The commonest spelling of each team, by its key. The largest teams come first."""
    counts = Counter(entry.team for entry in entries)
    spellings: dict[str, str] = {}
    for name in sorted(counts, key=lambda name: (-counts[name], name)):
        spellings.setdefault(team_key(name), name)
    spellings.pop("", None)
    return spellings


def unify_spellings(entries: Iterable[Entry]) -> None:
    """Give each player's team its commonest spelling."""
    in_teams = [entry for entry in entries if entry.team]
    spellings = team_spellings(in_teams)
    for entry in in_teams:
        entry.team = spellings.get(team_key(entry.team), entry.team)


def near_matches(entries: Iterable[Entry]) -> Iterator[tuple[str, str]]:
    """Each team's name that may be a spelling of a commoner one, with that one."""
    known: dict[str, dict[frozenset[str], str]] = {}
    for name in team_spellings(entries).values():
        level, forms = _likeness(name)
        # Lincoln may be Lincoln Elementary, but Lincoln Middle School is not.
        alike = [
            other
            for form in forms
            for other_level, other in known.get(form, {}).items()
            if level == other_level or not level or not other_level
        ]
        if alike:
            yield name, alike[0]
        for form in forms:
            known.setdefault(form, {}).setdefault(level, name)


def ask_if_one_team(name: str, other: str) -> str:
    return (
        f'are "{name}" and "{other}" one team? If so, make them alike with Find and Replace, '
        "matching entire cells. If not, add a word to one, such as its town."
    )


def _words(name: str) -> list[str]:
    plain = re.sub("['’‘`\u0300-\u036f]", "", normalize("NFKD", name[:200].casefold()))
    return re.findall(r"[^\W_]+", plain.replace("&", " and "))


@lru_cache(maxsize=1 << 12)
def _likeness(name: str) -> tuple[frozenset[str], list[str]]:
    """A name's level of school; and the rest of it, whole and with each letter left out in turn.

    Two names that are one slip of the finger apart have one of these forms in common.
    """
    # H.S. is HS.
    joined = re.sub(r"\b([a-z]) (?=[a-z]\b)", r"\1", " ".join(_words(name)))
    words = " ".join(_IN_FULL.get(word, word) for word in joined.split()).split()
    core = [word for word in words if word not in _GENERIC] or words
    core = [word.removesuffix("s") if len(word) > 3 else word for word in core]
    forms = [team_key(" ".join(core)) or name]
    for index, word in enumerate(core):
        if word.isalpha() and len(word) >= _SHORTEST_MISSPELLED:
            before, after = "".join(core[:index]), "".join(core[index + 1 :])
            forms += [before + word[:at] + word[at + 1 :] + after for at in range(1, len(word))]
    return frozenset(_LEVELS.intersection(words)), forms
