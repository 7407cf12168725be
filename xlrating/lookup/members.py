"""What US Chess holds of a member, how the member stood before an event, and reading it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from xlrating.lookup.service import MalformedAnswerError
from xlrating.rating.floors import HIGHEST_PERSONAL_FLOOR, LIFE_MASTER_FLOOR, earned_floor
from xlrating.rating.rules import newest_rules
from xlrating.tables.cells.ratings import HIGHEST, LOWEST, UNRATED, PrintedRating
from xlrating.tables.cells.values import printable
from xlrating.tables.table import key_of

_REPORTED_LETTERS = 25
"""So many letters of an event's name outlast the cut that a rating report makes."""


class DatedEvent(NamedTuple):
    """The event before which ratings are wanted. With no day, it is yet to come."""

    name: str = ""
    first_day: date = date.max
    last_day: date = date.max


class RatingChange(NamedTuple):
    """What one rated section did to one rating."""

    last_day: date
    first_day: date
    event_id: str
    section_number: int
    event: DatedEvent
    before: float | None
    after: PrintedRating


class RatingsBefore(NamedTuple):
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
    changes: dict[str, list[RatingChange]] | None
    """None where the history was not fetched, so that only the monthly ratings are known."""
    monthly_lists: dict[date, dict[str, float | None]]
    why_no_history: str = ""
    """Where it was asked for, but could not be had."""

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}".strip()

    def ratings_before(self, system: str, target: DatedEvent) -> RatingsBefore:
        """The ratings and the floor as they stood, even if the event has since been rated."""
        changes = (self.changes or {}).get(system, [])
        own = next((change for change in changes if _is_of(change, target)), None)
        if own:
            earlier = changes[: changes.index(own)]
        else:
            earlier = [change for change in changes if _is_before(change, target)]
        counted = set(earlier)
        since = [change for change in changes if change not in counted]
        today = self.ratings.get(system, UNRATED)
        live = earlier[-1].after if earlier else today
        if since and (own or not earlier):
            live = PrintedRating(since[0].before, live.games if earlier else None)
        if live.rating is None:
            return RatingsBefore(None, UNRATED, None)
        same_day = [c.event.name for c in since if c.last_day == target.last_day and not own]
        monthly = self._monthly(system, target.first_day)
        floor = _floor_before(self.floors.get(system), live.rating, earlier, since)
        return RatingsBefore(monthly, live, floor, same_day[0] if same_day and target.name else "")

    def _monthly(self, system: str, day: date) -> float | None:
        """From the list of the month in which the event begins (28C)."""
        if not self.monthly_lists or day == date.max:
            return self.ratings.get(system, UNRATED).rating
        months = sorted((month for month in self.monthly_lists if month <= day), reverse=True)
        return next(filter(None, (self.monthly_lists[month].get(system) for month in months)), None)


def _is_of(change: RatingChange, target: DatedEvent) -> bool:
    ours, theirs = key_of(target.name), key_of(change.event.name)
    named = ours == theirs or (len(theirs) >= _REPORTED_LETTERS and ours.startswith(theirs))
    return named and target.first_day <= change.last_day <= target.last_day


def _is_before(change: RatingChange, target: DatedEvent) -> bool:
    """US Chess rates in the order of last days. A short section may be part of this very event."""
    return change.last_day < target.first_day or (
        max(change.last_day, change.event.last_day) < target.last_day
    )


def _floor_before(
    floor: int | None, rating: float, earlier: Sequence[RatingChange], since: Sequence[RatingChange]
) -> int | None:
    """Only today's floor is published, and it may have been earned since."""

    def earned(changes: Sequence[RatingChange]) -> int:
        peaks = [change.after.rating or 0 for change in changes if change.after.games is None]
        return earned_floor(max(peaks, default=0), newest_rules())

    if floor is None or not since:
        return floor
    if HIGHEST_PERSONAL_FLOOR < floor <= earned(since):
        return min(floor, earned(earlier))
    return floor if floor <= rating + 0.5 else None


Expected = TypeVar("Expected")


def read_member(member_id: str, record: Any, lists: Any, history: Any) -> Member:
    """From the service's answers. `lists` and `history` are None where they are not at hand."""
    if _field(record, "id", str) != member_id:
        raise MalformedAnswerError("it is about another ID")
    ratings = {_field(r, "ratingSystem", str): r for r in _field(record, "ratings", list)}
    floors = {system: _optional(rating, "floor", int) or 0 for system, rating in ratings.items()}
    return Member(
        _name(_optional(record, "firstName", str) or ""),
        _name(_field(record, "lastName", str)),
        _name(_optional(record, "stateRep", str) or "").upper(),
        _day(record, "expirationDate"),
        _optional(record, "status", str) or "",
        {system: _printed(rating, "rating", "gamesPlayed") for system, rating in ratings.items()},
        {system: f for system, f in floors.items() if LOWEST <= f <= LIFE_MASTER_FLOOR},
        None if history is None else _changes(history),
        dict(map(_monthly_list, lists or ())),
    )


def _monthly_list(month: Any) -> tuple[date, dict[str, float | None]]:
    day = _day(month, "ratingSupplementDate") or date.max
    ratings = _field(month, "ratings", list)
    return day, {_field(rating, "source", str): _rating(rating, "rating") for rating in ratings}


def _changes(sections: Sequence[Any]) -> dict[str, list[RatingChange]]:
    changes: dict[str, list[RatingChange]] = {}
    for section in sections:
        event = _optional(section, "event", dict) or {}
        last_day = _day(section, "endDate") or _day(event, "endDate")
        if last_day is None:
            raise MalformedAnswerError('a section has no "endDate"')
        first_day = _day(section, "startDate") or last_day
        name = _name(_optional(event, "name", str) or "")
        target = DatedEvent(name, first_day, _day(event, "endDate") or last_day)
        order = _optional(event, "id", str) or "", _optional(section, "sectionNumber", int) or 0
        for record in _field(section, "ratingRecords", list):
            before = _rating(record, "preRatingDecimal") or _rating(record, "preRating")
            key = "postRatingDecimal" if record.get("postRatingDecimal") else "postRating"
            after = _printed(record, key, "postProvisionalGameCount")
            if key not in record:
                raise MalformedAnswerError('a section has no "postRating"')
            if after.rating:
                change = RatingChange(last_day, first_day, *order, target, before, after)
                changes.setdefault(_field(record, "ratingSource", str), []).append(change)
    return {system: _in_order(found) for system, found in changes.items()}


def _in_order(changes: list[RatingChange]) -> list[RatingChange]:
    """By last day. Of one day's sections, each starts from the rating that the one before left."""
    ordered: list[RatingChange] = []
    by_day = sorted(changes, key=attrgetter("last_day", "first_day", "event_id", "section_number"))
    for _, group in groupby(by_day, key=attrgetter("last_day")):
        waiting = list(group)
        while len(waiting) > 1:
            reached = Counter(change.after.rating for change in waiting)
            unmoved = (c for c in waiting if reached[c.before] == (c.before == c.after.rating))
            ordered.append(next(unmoved, waiting[0]))
            waiting.remove(ordered[-1])
        ordered += waiting
    return ordered


def _optional(parent: Any, key: str, kind: type[Expected]) -> Expected | None:
    if not isinstance(parent, dict):
        raise MalformedAnswerError(f'"{key}" is missing')
    value = parent.get(key)
    if value is not None and type(value) is not kind:
        raise MalformedAnswerError(f'"{key}" holds another kind of value')
    return value


def _field(parent: Any, key: str, kind: type[Expected]) -> Expected:
    value = _optional(parent, key, kind)
    if value is None:
        raise MalformedAnswerError(f'"{key}" is missing')
    return value


def _rating(parent: Any, key: str) -> float | None:
    whole = isinstance(parent, dict) and type(parent.get(key)) is int
    rating = parent[key] if whole else _optional(parent, key, float)
    if rating and not LOWEST <= rating <= HIGHEST:
        raise MalformedAnswerError(f'"{key}" is not a rating')
    return rating or None


def _printed(parent: Any, rating_key: str, games_key: str) -> PrintedRating:
    games = _optional(parent, games_key, int) or 0
    if not 0 <= games < 100_000:
        raise MalformedAnswerError(f'"{games_key}" is not a number of games')
    return PrintedRating(_rating(parent, rating_key), games or None)


def _day(parent: Any, key: str) -> date | None:
    text = _optional(parent, key, str)
    try:
        return date.fromisoformat(text[:10]) if text else None
    except ValueError:
        raise MalformedAnswerError(f'"{key}" is not a date') from None


def _name(text: str) -> str:
    """Older records are in capitals."""
    text = " ".join(printable(text[:100]).encode(errors="replace").decode().split())
    return text.title() if text.isupper() else text
