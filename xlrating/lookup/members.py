"""What US Chess holds of a member, and how the member stood before an event."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from xlrating.rating.floors import HIGHEST_PERSONAL_FLOOR, earned_floor
from xlrating.rating.rules import newest_rules
from xlrating.tables.cells.ratings import UNRATED, PrintedRating
from xlrating.tables.table import key_of

_REPORTED_LETTERS = 25
"""So many letters of an event's name outlast the cut that a rating report makes."""


class Occasion(NamedTuple):
    """The event before which ratings are wanted. With no day, it is yet to come."""

    name: str = ""
    first_day: date = date.max
    last_day: date = date.max


class Change(NamedTuple):
    """What one rated section did to one rating."""

    last_day: date
    first_day: date
    event_id: str
    section_number: int
    event: Occasion
    before: float | None
    after: PrintedRating


class Held(NamedTuple):
    """What a member held in one rating system before an event."""

    monthly: float | None
    live: PrintedRating
    floor: int | None
    same_day: str = ""
    """An event of another name that ended on the same day, and is left out as if it were this."""


@dataclass(frozen=True, slots=True)
class Member:
    """Ratings go by the letters of their system, such as R or OQ."""

    first_name: str
    last_name: str
    state: str
    expires: date | None
    status: str
    ratings: dict[str, PrintedRating]
    floors: dict[str, int]
    changes: dict[str, list[Change]]
    monthly_lists: dict[date, dict[str, float | None]]

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}".strip()

    def held(self, system: str, occasion: Occasion) -> Held:
        """The ratings and the floor as they stood, even if the event has since been rated."""
        changes = self.changes.get(system, [])
        own = next((change for change in changes if _is_of(change, occasion)), None)
        if own:
            earlier = changes[: changes.index(own)]
        else:
            earlier = [change for change in changes if _is_before(change, occasion)]
        counted = set(earlier)
        since = [change for change in changes if change not in counted]
        today = self.ratings.get(system, UNRATED)
        live = earlier[-1].after if earlier else today
        if since and (own or not earlier):
            live = PrintedRating(since[0].before, live.games if earlier else None)
        if live.rating is None:
            return Held(None, UNRATED, None)
        same_day = [c.event.name for c in since if c.last_day == occasion.last_day and not own]
        monthly = self._monthly(system, occasion.first_day)
        floor = _floor_before(self.floors.get(system), live.rating, earlier, since)
        return Held(monthly, live, floor, same_day[0] if same_day and occasion.name else "")

    def _monthly(self, system: str, day: date) -> float | None:
        """From the list of the month in which the event begins (28C)."""
        if not self.monthly_lists or day == date.max:
            return self.ratings.get(system, UNRATED).rating
        months = sorted((month for month in self.monthly_lists if month <= day), reverse=True)
        return next(filter(None, (self.monthly_lists[month].get(system) for month in months)), None)


def _is_of(change: Change, occasion: Occasion) -> bool:
    ours, theirs = key_of(occasion.name), key_of(change.event.name)
    named = ours == theirs or (len(theirs) >= _REPORTED_LETTERS and ours.startswith(theirs))
    return named and occasion.first_day <= change.last_day <= occasion.last_day


def _is_before(change: Change, occasion: Occasion) -> bool:
    """US Chess rates in the order of last days. A short section may be part of this very event."""
    return change.last_day < occasion.first_day or (
        max(change.last_day, change.event.last_day) < occasion.last_day
    )


def _floor_before(
    floor: int | None, rating: float, earlier: Sequence[Change], since: Sequence[Change]
) -> int | None:
    """Only today's floor is published, and it may have been earned since."""

    def earned(changes: Sequence[Change]) -> int:
        peaks = [change.after.rating or 0 for change in changes if change.after.games is None]
        return earned_floor(max(peaks, default=0), newest_rules())

    if floor is None or not since:
        return floor
    if HIGHEST_PERSONAL_FLOOR < floor <= earned(since):
        return min(floor, earned(earlier))
    return floor if floor <= rating + 0.5 else None
