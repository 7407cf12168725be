"""What a director may type beside a player for the pairing's sake, in columns of these headings."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from xlrating.errors import Stops, TableError
from xlrating.event.entry import Entry

AVOID = "Avoid"
HOUSE = "House"
FIXED_BOARD = "Fixed board"
PAIRING_RATING = "Pairing rating"
LATE = "Late"

_YES = ("yes", "y", "x", "true", "1")


def _typed(entry: Entry, heading: str) -> str:
    return entry.own_columns.get(heading.lower(), "")


def _refusal(entry: Entry, heading: str, cause: str) -> TableError:
    text = f'under {heading}, "{_typed(entry, heading)[:40]}" {cause}'
    return TableError([entry.problem(text, stops=Stops.PAIRING)])


def _is_marked(entry: Entry, heading: str) -> bool:
    """Other words are no mark: a school's own column House may hold the names of its houses."""
    return _typed(entry, heading).lower() in (*_YES, heading.lower())


def is_house_player(entry: Entry) -> bool:
    """One who is paired only to make the field even (28M1)."""
    return _is_marked(entry, HOUSE)


def is_late_entry(entry: Entry) -> bool:
    """One who is marked as late, and so should not get the bye of round 1 (28L2)."""
    return _is_marked(entry, LATE)


def _whole_number(entry: Entry, heading: str) -> int:
    text = _typed(entry, heading)
    if text and not re.fullmatch("[0-9]{1,4}", text):
        raise _refusal(entry, heading, "is not a whole number below 10,000. Type one, or none.")
    return int(text or 0)


def fixed_board(entry: Entry) -> int:
    """The board at which the player always sits; 0 is any."""
    return _whole_number(entry, FIXED_BOARD)


def pairing_rating(entry: Entry) -> int:
    """The published rating, or a higher one that the director assigns (28E). 0 is unrated."""
    published, assigned = round(entry.listed_rating or 0), _whole_number(entry, PAIRING_RATING)
    if 0 < assigned < published:
        cause = f"is below the published {published}, which rule 28E1 forbids. Raise or delete it."
        raise _refusal(entry, PAIRING_RATING, cause)
    return assigned or published


def kept_apart(entries: Sequence[Entry]) -> Iterator[tuple[list[Entry], list[Entry]]]:
    """Those who ask not to meet someone, each time with those whom they mean (28T).

    `Avoid` holds names, IDs or numbers. Any other word keeps apart all who have it, like a team.
    """
    asking: dict[str, list[Entry]] = defaultdict(list)
    if not (askers := [entry for entry in entries if _typed(entry, AVOID)]):
        return
    known: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        for label in {_key(entry.name), _key(entry.member_id), str(entry.number)}:
            known[label].append(entry)
    for entry in askers:
        for part in _typed(entry, AVOID).split(";"):
            # A comma parts two requests, unless it stands in a name.
            requests = [part] if _key(part) in known else part.split(",")
            for label in filter(None, map(_key, requests)):
                asking[label].append(entry)
    for label, sharing in asking.items():
        yield sharing, known.get(label, sharing)


def _key(label: str) -> str:
    """The same for `Lee, Ann` and `ann lee`."""
    return " ".join(sorted(re.findall(r"\w+", label.casefold())))
