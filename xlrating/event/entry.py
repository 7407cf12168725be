"""One player's entry in a section, and what is known of the player."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import Enum
from unicodedata import normalize

from xlrating.errors import Problem, Stops
from xlrating.event.result import Outcome, Result
from xlrating.locations import Location

ESTABLISHED_GAMES = 26


class History(Enum):
    """A player's rated games before the event."""

    MIXED = "mixed"
    ALL_WINS = "all wins"
    ALL_LOSSES = "all losses"


@dataclass(slots=True)
class Record:
    """What US Chess holds for a player in one rating system before the event."""

    rating: float | None = None
    """The latest rating, from which the event is rated. None is unrated."""
    games: int | None = None
    """The games behind the rating. None is established, with the count unknown."""
    peak: float | None = None
    floor: int | None = None
    history: History = History.MIXED

    @property
    def established(self) -> bool:
        return self.rating is not None and (self.games is None or self.games >= ESTABLISHED_GAMES)


@dataclass(frozen=True, slots=True)
class Background:
    """What decides where an unrated player starts."""

    age: float | None = None
    birth_date: date | None = None
    fide: float | None = None
    fide_date: date | None = None
    cfc: float | None = None
    cfc_date: date | None = None
    start_rating: float | None = None
    start_games: int = 0
    grade: int | None = None
    """Stands in for an age that is not known."""


NO_BACKGROUND = Background()


@dataclass(frozen=True, slots=True)
class Published:
    """What US Chess printed for a player after rating the event."""

    rating: float
    games: int | None = None
    """None is established."""


@dataclass(slots=True)
class Entry:
    number: int
    name: str = ""
    member_id: str = ""
    results: list[Result | None] = field(default_factory=list)
    """One a round. None is not played yet."""
    record: Record = field(default_factory=Record)
    """In the section's own system; in a dual-rated section, regular."""
    quick: Record | None = None
    """The quick record beside it, where the source has a place for one."""
    monthly_rating: float | None = None
    """The rating on the monthly list, where it is given apart from the latest one."""
    estimated: bool = False
    """The rating is carried over from an earlier event of ours, and is not US Chess's own."""
    outdated: bool = False
    """The rating is not known to be the latest: an estimate, or a monthly one with no live one."""
    background: Background = NO_BACKGROUND
    published: Published | None = None
    published_quick: Published | None = None
    state: str = ""
    expires: date | None = None
    team: str = ""
    grade: int | None = None
    """At school. 0 is kindergarten, and -1 the year before it."""
    withdrawn_from: int | None = None
    """The first round that a withdrawn player misses, where the source says so."""
    section: str = field(default="", compare=False)
    """The section's name as it is typed beside the player."""
    byes: Mapping[int, Outcome] = field(default_factory=dict)
    """Those that the player asks for, by round."""
    avoid: tuple[str, ...] = ()
    """Whom the player asks not to meet. See `kept_apart`."""
    house: bool = False
    """Paired only to make the field even (28M1)."""
    late: bool = False
    """Marked as a late entry, who should not get the bye of round 1 (28L2)."""
    fixed_board: int = 0
    """The board at which the player always sits. 0 is any."""
    pairing_rating: int = 0
    """A rating that the director assigns for pairing (28E). 0 is none."""
    here: range = range(0)
    """The rounds for which the player is marked as present. Where nobody is marked, all are."""
    schedule: str = ""
    """Such as `2-day`, in one spelling throughout the event."""
    last_name: str = ""
    """Only where a column gives it."""
    lookup: str = ""
    """What the look-up found amiss."""
    own_columns: dict[str, str] = field(default_factory=dict)
    """The filled cells under the director's own headings, by heading in lower case. Private."""
    id_disputed: bool = False
    """Someone of another name, higher in the section, has the same ID."""
    number_is_tentative: bool = field(default=False, compare=False)
    """The number is the one that pairing would give, and is not yet on the sheet."""
    row: int = 0
    """The row or line of the source, counted from 1, for messages."""

    @property
    def score(self) -> float:
        """The points in the standings, with byes and forfeits."""
        return self.score_after(len(self.results))

    def score_after(self, rounds: int) -> float:
        """The points from the first so many results."""
        score = 0.0
        for result in self.results[:rounds]:
            if result is not None:
                score += result.outcome.points
        return score

    def is_excused(self, round: int) -> bool:
        """Whether the player has withdrawn by this round, or has asked for a bye in it."""
        return round in self.byes or 0 < (self.withdrawn_from or 0) <= round

    @property
    def rated_games(self) -> list[Result]:
        return [result for result in self.results if result and result.outcome.rated]

    @property
    def listed_rating(self) -> float | None:
        """The rating that orders the players and decides prizes."""
        return self.monthly_rating or self.record.rating

    @property
    def identity(self) -> str:
        """What the lines of a re-entered player share; empty for `NEW`, `00000000` and the like."""
        member_id = "" if self.id_disputed else self.member_id.lstrip("0")
        if member_id.isdigit():
            return member_id
        return member_id.upper() if any(digit in member_id for digit in "123456789") else ""

    @property
    def keys(self) -> set[str]:
        """The `name_key` of each way to ask for this player: by name, by ID or by number."""
        return {name_key(self.name), name_key(self.member_id), str(self.number)}

    @property
    def public_id(self) -> str:
        """The ID for a page. What else is typed in its place may be a birth date or a phone."""
        return self.member_id if self.member_id.isdecimal() and len(self.member_id) == 8 else ""

    def problem(
        self, cause: str, round: int = 0, column: int = 0, stops: Stops = Stops.EVERYTHING
    ) -> Problem:
        """A problem in this entry's row, worded with the player and the round, if there is one."""
        text = f"{self}, round {round}: {cause}" if round else sentence(self, cause)
        return Problem(text, Location(row=self.row, column=column), stops)

    def __str__(self) -> str:
        if not self.number or (self.name and self.number_is_tentative):
            return self.name or "A player with no name"
        return f"No. {self.number} ({self.name})" if self.name else f"No. {self.number}"


def sentence(subject: Entry, cause: str) -> str:
    """`Ann is Out`, where the cause begins with its verb; otherwise `Ann: the ID is missing`."""
    is_predicate = cause.startswith(("is ", "has ", "asks ", "meets "))
    return f"{subject} {cause}" if is_predicate else f"{subject}: {cause}"


def kept_apart(entries: Sequence[Entry]) -> Iterator[tuple[list[Entry], list[Entry]]]:
    """Those who ask not to meet someone, each time with those whom they mean (28T).

    A request is a name, an ID or a number. Any other word keeps apart all who have it, like a team.
    """
    asking: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        for request in entry.avoid:
            asking[name_key(request)].append(entry)
    known: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries if asking else ():
        for key in entry.keys:
            known[key].append(entry)
    for key, sharing in asking.items():
        yield sharing, known.get(key, sharing)


def name_key(name: str) -> str:
    """The same for `Lee, Ann` and `ann lee`."""
    return " ".join(sorted(re.findall(r"\w+", name.casefold())))


_REMARK = re.compile(r"\(.*?\)|\bre-?entry\b")
_SILENT = re.compile("['’\u0300-\u036f]")


def same_person(one: Entry, other: Entry) -> bool:
    """Whether the two have one ID, and names that can be spellings of one name.

    A shortened word passes only beside the same rating, since siblings' names can be so alike.
    """
    if not one.identity or one.identity != other.identity:
        return False
    same_rating = one.record.rating is not None and one.record.rating == other.record.rating
    return same_name(one.name, other.name, shortened=same_rating)


def same_name(one: str, other: str, *, shortened: bool) -> bool:
    """Whether two names differ only in order, accents, initials, or a word more or less.

    With `shortened`, `Dan` also passes for `Daniel`.
    """
    fewer, more = sorted((_words(one), _words(other)), key=len)
    if "".join(fewer) == "".join(more):
        return True
    unmatched = [word for word in fewer if word not in more]
    spare = [word for word in more if word not in fewer]
    return all(any(_shortens(word, rival, shortened) for rival in spare) for word in unmatched)


def _words(name: str) -> list[str]:
    plain = _SILENT.sub("", normalize("NFKD", name[:200].casefold()))
    return re.findall(r"\w+", _REMARK.sub(" ", plain))


def _shortens(word: str, rival: str, any_length: bool) -> bool:
    short, long = sorted((word, rival), key=len)
    return long.isalpha() and long.startswith(short) and (any_length or len(short) == 1)
