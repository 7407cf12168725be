"""One row of a prize list: what is offered, for what, and who may win it."""

import re
from dataclasses import dataclass
from enum import Enum
from math import inf
from typing import NamedTuple

from xlrating.event.entry import Entry
from xlrating.wording import points_text

WHOLE_EVENT = "Whole event"
EACH_GRADE = re.compile(r"\b(?:each|every|per|by) grade\b", re.IGNORECASE)
FEMALE = ("f", "female", "girl", "girls", "woman", "women")
_NO = ("no", "n", "false", "0", "-", "n/a", "none")


@dataclass(frozen=True, slots=True)
class RatingClass:
    """By the rating on the wall chart, never the new one (33C). It holds no unrated (33F)."""

    lowest: float = 0
    below: float = inf
    named: bool = False
    """It was typed as a name, such as Class B, which leaves its limits unsaid."""

    def holds(self, entry: Entry) -> bool:
        rating = entry.listed_rating
        # A live rating has decimals, which the wall chart rounds away.
        return rating is not None and self.lowest <= rating + 0.5 < self.below

    def __str__(self) -> str:
        return f"{self.lowest:g}+" if self.below == inf else f"{self.lowest:g}-{self.below - 1:g}"


@dataclass(frozen=True, slots=True)
class Unrated:
    def holds(self, entry: Entry) -> bool:
        return entry.listed_rating is None


@dataclass(frozen=True, slots=True)
class Grades:
    lowest: int
    highest: int

    def holds(self, entry: Entry) -> bool:
        # A child who is not yet at school plays for the prizes of kindergarten.
        return entry.grade is not None and self.lowest <= max(entry.grade, 0) <= self.highest


@dataclass(frozen=True, slots=True)
class OwnColumn:
    """The players who are marked in a column of the director's own. Both are in lower case."""

    heading: str
    value: str = ""
    """Blank is any mark but a no."""

    def holds(self, entry: Entry) -> bool:
        cell = entry.own_columns.get(self.heading, "").lower()
        if self.value in FEMALE and self.heading in ("sex", "gender"):
            return cell in FEMALE
        return cell == self.value if self.value else cell not in ("", *_NO)


Condition = RatingClass | Unrated | Grades | OwnColumn


@dataclass(frozen=True, slots=True)
class Eligibility:
    """Who may win a prize: whoever meets every condition of one of the alternatives."""

    text: str = ""
    """As the director typed it."""
    alternatives: tuple[tuple[Condition, ...], ...] = ()
    """With none, everyone may win."""

    def admits(self, entry: Entry) -> bool:
        return not self.alternatives or any(
            all(condition.holds(entry) for condition in conditions)
            for conditions in self.alternatives
        )

    def excludes(self, entry: Entry) -> bool:
        """Whether the player is known to be outside. A missing rating or grade proves nothing."""
        unknown = (RatingClass,) * (entry.listed_rating is None) + (Grades,) * (entry.grade is None)
        return bool(self.alternatives) and not any(
            all(isinstance(one, unknown) or one.holds(entry) for one in conditions)
            for conditions in self.alternatives
        )

    @property
    def conditions(self) -> list[Condition]:
        return [one for conditions in self.alternatives for one in conditions]

    @property
    def classes(self) -> list[RatingClass]:
        return [one for one in self.conditions if isinstance(one, RatingClass)]

    def __str__(self) -> str:
        """With the limits of a named class: `Class B (1600-1799)`."""
        limits = ", ".join(str(one) for one in self.classes if one.named)
        return f"{self.text} ({limits})" if limits else self.text

    @property
    def precedence(self) -> tuple[float, ...]:
        """Sorts a place before a class, a higher class before a lower, then the rest (32B4)."""
        return min(
            (max(map(_precedence, conditions)) for conditions in self.alternatives), default=(0,)
        )


def _precedence(condition: Condition) -> tuple[float, ...]:
    if isinstance(condition, RatingClass):
        return 1, -condition.below, -condition.lowest
    if isinstance(condition, Grades):
        return 3, -condition.highest, condition.lowest
    return (2,) if isinstance(condition, Unrated) else (4,)


class Contest(Enum):
    """What a prize is won by. Each is settled apart from the others, in this order."""

    PLACE = "Place"
    TEAM = "Team"
    UPSET = "Upset"
    POINTS = "Points"
    BY_HAND = "By hand"

    @property
    def is_ranked(self) -> bool:
        """Whether it has a first, a second and so on."""
        return self not in (Contest.POINTS, Contest.BY_HAND)


@dataclass(frozen=True, slots=True)
class Terms:
    """What a prize is for."""

    contest: Contest = Contest.PLACE
    open_to: Eligibility = Eligibility()
    each_grade: bool = False
    points: float = 0
    """The score that wins a prize for points."""
    or_more: bool = False
    teams_left_out: tuple[str, ...] = ()

    def is_met_by(self, score: float) -> bool:
        return score >= self.points if self.or_more else score == self.points

    @property
    def points_text(self) -> str:
        return points_text(self.points) + " or more" * self.or_more

    def __str__(self) -> str:
        """In the words of For, such as `Upset, U1200`."""
        contest = self.contest.value
        if self.contest is Contest.POINTS:
            contest = f"a score of {self.points_text}"
        if self.teams_left_out:
            contest += f" except {', '.join(self.teams_left_out)}"
        if not self.open_to.alternatives:
            return contest
        return str(self.open_to) if self.contest is Contest.PLACE else f"{contest}, {self.open_to}"


class Counting(Enum):
    """Whose entries a prize is based on."""

    EVENT = "in the event"
    SECTION = "in the section"
    UNSTATED = ""
    """This is only allowed where the two are the same."""


class BasedOn(NamedTuple):
    """The entries for which a prize is paid in full (32C4)."""

    entries: int
    paid: int | None = None
    """The entries that there were, if the director has counted them."""
    counting: Counting = Counting.UNSTATED


class UnratedLimit(NamedTuple):
    """The most that an unrated player wins: an amount, or a part of what a rated one would."""

    cents: float = inf
    part: float | None = None

    def most_of(self, share: int) -> int:
        """The most cents that an unrated player wins, where a rated one would win `share`."""
        return int(min(self.cents, share * self.part + 0.5 if self.part else inf))

    def __str__(self) -> str:
        return f"{self.part * 100:g}%" if self.part else dollars(int(self.cents))


@dataclass(frozen=True, eq=False, slots=True)
class Prize:
    name: str
    cents: int | None = None
    """None is a trophy."""
    terms: Terms = Terms()
    based_on: BasedOn | None = None
    """None is guaranteed."""
    unrated_limit: UnratedLimit | None = None
    """It holds for the whole section, whichever prize states it."""
    place: float = inf
    """The place that its name gives, so that the list may be in any order."""
    places: int = 1
    """How many trophies the row stands for, from `place` down."""
    run_name: str = ""
    """What follows 1st, 2nd and so on in the names of those trophies."""
    winners: tuple[str, ...] = ()
    """Names as typed, for a prize by hand or after a play-off."""
    section: str = ""
    """As typed in its row. Blank is every section."""
    typed_for: str = ""
    """The cell under For, to write the row back."""
    row: int = 0
    """The row of the source, counted from 1, for messages."""


def dollars(cents: int) -> str:
    """An amount in words: $1,200 or $162.50."""
    return f"${cents / 100:,.2f}".removesuffix(".00")


def ordinal(number: int) -> str:
    ending = "th" if number % 100 // 10 == 1 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"
