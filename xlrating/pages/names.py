"""Last names, by which every alphabetical list is sorted."""

import re
from functools import lru_cache
from unicodedata import normalize

from xlrating.event.entry import Entry

_SUFFIX = re.compile(r"(jr|sr|ii|iii|iv|v|md|phd|\d+(st|nd|rd|th)?)\.?|\(.*\)", re.IGNORECASE)
_PARTICLE = re.compile(
    r"al|bin|da|das|de|del|della|den|der|di|dos|du|el|la|las|le|los|mac|mc|st\.?|ten|ter|van|von",
    re.IGNORECASE,
)
_COMMA = re.compile(r",(?![^()]*\))")
"""One that is not inside parentheses."""
_WORD = re.compile(r"\([^()]*\)|[^\s,]+")
# Unicode does not split these letters into a plain letter and an accent.
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe"})


def name_order(entry: Entry) -> tuple[str, str]:
    """The sort key: last name, then the rest. `de la Cruz` is under D."""
    last, rest = _split(entry.name, entry.last_name)
    return letters_of(last), letters_of(rest)


def last_name_first(entry: Entry) -> str:
    """The name as an alphabetical list has it: `King, Ann Jr.`"""
    return ", ".join(filter(None, _split(entry.name, entry.last_name)))


def letters_of(text: str) -> str:
    """The text in lower case, without accents, spaces or punctuation."""
    return "".join(filter(str.isalnum, normalize("NFKD", text).casefold().translate(_PLAIN)))


@lru_cache(maxsize=1 << 13)
def _split(name: str, last: str) -> tuple[str, str]:
    """The last name, which may be given, and the rest. Each typed result asks for all again."""
    if last:
        rest = re.sub(rf"(?i)(.*)(?<!\S){re.escape(last)}(?![^\s,])", r"\1", name, count=1)
        return last, " ".join(_WORD.findall(rest))
    before, after = (_WORD.findall(part) for part in _COMMA.split(f"{name},", maxsplit=1))
    if before and (len(before) == 1 or not all(map(_SUFFIX.fullmatch, after))):
        end = _start_of_suffixes(before, shortest_name=1)
        return " ".join(before[:end]), " ".join(after + before[end:])
    words = before + after
    end = _start_of_suffixes(words, shortest_name=2)
    start = end - 1
    # The first word is a given name, even if it is Van or Al.
    while start > 1 and _PARTICLE.fullmatch(words[start - 1]):
        start -= 1
    return " ".join(words[start:end]), " ".join(words[:start] + words[end:])


def _start_of_suffixes(words: list[str], shortest_name: int) -> int:
    end = len(words)
    while end > shortest_name and _SUFFIX.fullmatch(words[end - 1]):
        end -= 1
    return end
