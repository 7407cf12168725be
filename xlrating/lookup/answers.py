"""Reading the service's answers about a member, whose shape cannot be trusted."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from itertools import groupby
from operator import attrgetter
from typing import Any, TypeVar

from xlrating.lookup.members import Change, Member, Occasion
from xlrating.lookup.service import OddAnswerError, Service
from xlrating.rating.floors import LIFE_MASTER_FLOOR
from xlrating.tables.cells.ratings import HIGHEST, LOWEST, PrintedRating
from xlrating.tables.cells.values import printable

Expected = TypeVar("Expected")


def ask_about(service: Service, member_id: str, *, other_month: bool) -> Member | None:
    """None is an unknown ID. An event in an `other_month` than this needs the monthly lists too."""
    record = service.member(member_id)
    if record is None:
        return None
    if _field(record, "id", str) != member_id:
        raise OddAnswerError("it is about another ID")
    ratings = {_field(r, "ratingSystem", str): r for r in _field(record, "ratings", list)}
    floors = {system: _optional(rating, "floor", int) or 0 for system, rating in ratings.items()}
    lists = service.items(member_id, "rating-supplements") if other_month else []
    return Member(
        _name(_optional(record, "firstName", str) or ""),
        _name(_field(record, "lastName", str)),
        _name(_optional(record, "stateRep", str) or "").upper(),
        _day(record, "expirationDate"),
        _optional(record, "status", str) or "",
        {system: _printed(rating, "rating", "gamesPlayed") for system, rating in ratings.items()},
        {system: f for system, f in floors.items() if LOWEST <= f <= LIFE_MASTER_FLOOR},
        _changes(service.items(member_id, "sections")),
        dict(map(_monthly_list, lists)),
    )


def _monthly_list(month: Any) -> tuple[date, dict[str, float | None]]:
    day = _day(month, "ratingSupplementDate") or date.max
    ratings = _field(month, "ratings", list)
    return day, {_field(rating, "source", str): _rating(rating, "rating") for rating in ratings}


def _changes(sections: Sequence[Any]) -> dict[str, list[Change]]:
    changes: dict[str, list[Change]] = {}
    for section in sections:
        event = _optional(section, "event", dict) or {}
        last_day = _day(section, "endDate") or _day(event, "endDate")
        if last_day is None:
            raise OddAnswerError('a section has no "endDate"')
        first_day = _day(section, "startDate") or last_day
        name = _name(_optional(event, "name", str) or "")
        occasion = Occasion(name, first_day, _day(event, "endDate") or last_day)
        place = _optional(event, "id", str) or "", _optional(section, "sectionNumber", int) or 0
        for record in _field(section, "ratingRecords", list):
            before = _rating(record, "preRatingDecimal") or _rating(record, "preRating")
            key = "postRatingDecimal" if record.get("postRatingDecimal") else "postRating"
            after = _printed(record, key, "postProvisionalGameCount")
            if key not in record:
                raise OddAnswerError('a section has no "postRating"')
            if after.rating:
                change = Change(last_day, first_day, *place, occasion, before, after)
                changes.setdefault(_field(record, "ratingSource", str), []).append(change)
    return {system: _in_order(found) for system, found in changes.items()}


def _in_order(changes: list[Change]) -> list[Change]:
    """By last day. Of one day's sections, each starts from the rating that the one before left."""
    ordered: list[Change] = []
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
        raise OddAnswerError(f'"{key}" is missing')
    value = parent.get(key)
    if value is not None and type(value) is not kind:
        raise OddAnswerError(f'"{key}" holds another kind of value')
    return value


def _field(parent: Any, key: str, kind: type[Expected]) -> Expected:
    value = _optional(parent, key, kind)
    if value is None:
        raise OddAnswerError(f'"{key}" is missing')
    return value


def _rating(parent: Any, key: str) -> float | None:
    whole = isinstance(parent, dict) and type(parent.get(key)) is int
    rating = parent[key] if whole else _optional(parent, key, float)
    if rating and not LOWEST <= rating <= HIGHEST:
        raise OddAnswerError(f'"{key}" is not a rating')
    return rating or None


def _printed(parent: Any, rating_key: str, games_key: str) -> PrintedRating:
    games = _optional(parent, games_key, int) or 0
    if not 0 <= games < 100_000:
        raise OddAnswerError(f'"{games_key}" is not a number of games')
    return PrintedRating(_rating(parent, rating_key), games or None)


def _day(parent: Any, key: str) -> date | None:
    text = _optional(parent, key, str)
    try:
        return date.fromisoformat(text[:10]) if text else None
    except ValueError:
        raise OddAnswerError(f'"{key}" is not a date') from None


def _name(text: str) -> str:
    """Older records are in capitals."""
    text = " ".join(printable(text[:100]).encode(errors="replace").decode().split())
    return text.title() if text.isupper() else text
