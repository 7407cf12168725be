"""The details, IDs and memberships that a report needs, which the input sheets also point out."""

import re
from collections.abc import Iterator, Mapping
from datetime import date
from typing import Any

from xlrating.errors import Problem, Stops
from xlrating.event.entry import Entry
from xlrating.event.section import Event, Section
from xlrating.locations import Location
from xlrating.report.layout import HEADER_FIELDS
from xlrating.tables.cells.values import quoted
from xlrating.tables.columns import Column
from xlrating.tables.entry_columns import EntryColumn
from xlrating.tables.event_details import Detail

_OPTIONS = {
    Detail.NAME: "name",
    Detail.AFFILIATE: "affiliate",
    Detail.CITY: "city",
    Detail.STATE: "state",
    Detail.ZIP_CODE: "zip",
    Detail.CHIEF_TD: "chief-td",
    Detail.ASSISTANT_TD: "assistant-td",
    Detail.OTHER_TDS: "other-tds",
    Detail.FIRST_DAY: "date",
    Detail.TIME_CONTROL: "time-control",
}
_STATES = (
    "AL|AK|AZ|AR|CA|CO|CT|DE|DC|FL|GA|HI|ID|IL|IN|IA|KS|KY|LA|ME|MD|MA|MI|MN|MS|MO|MT|NE|NV|NH|NJ|"
    "NM|NY|NC|ND|OH|OK|OR|PA|RI|SC|SD|TN|TX|UT|VT|VA|WA|WV|WI|WY|AS|GU|MP|PR|VI|AA|AE|AP"
)


def detail_problems(event: Event) -> Iterator[Problem]:
    """Each detail that is missing or malformed, at its cell where the source has one."""
    rated = [section for section in event.sections if section.rated]
    if not rated:
        return
    member = MEMBER_ID.pattern, "eight digits"
    affiliate = "[A-Z][0-9]{7}", "like A1234567"
    details: list[tuple[Column[Any], str, str, str, str]] = [
        (Detail.NAME, "the name", event.name, ".+", "as advertised"),
        (Detail.AFFILIATE, "the affiliate ID", event.affiliate_id, *affiliate),
        (Detail.CITY, "the city", event.city, ".+", "where it was played"),
        (Detail.STATE, "the state", event.state, _STATES, "a postal code such as KS"),
        (Detail.ZIP_CODE, "the ZIP code", event.zip_code, "[0-9]{5}(-[0-9]{4})?", "five digits"),
        (Detail.CHIEF_TD, "the chief TD's ID", event.chief_td_id, *member),
        *((Detail.OTHER_TDS, "another TD's ID", other, *member) for other in event.other_td_ids),
    ]
    if assistant := event.assistant_td_id:
        details.append((Detail.ASSISTANT_TD, "the assistant TD's ID", assistant, *member))
    for detail, what, text, pattern, form in details:
        if not re.fullmatch(pattern, text, re.IGNORECASE | re.ASCII):
            fault = f'"{text[:40]}" cannot be {what}' if text else f"{what} is missing"
            yield _to_type(event, detail, fault, form)
    if not event.is_dated:
        yield _to_type(event, Detail.FIRST_DAY, "the date is missing", "like 2026-03-28")
    if not all(section.time_control for section in rated):
        yield _to_type(event, Detail.TIME_CONTROL, "the time control is missing", "like G/60;d5")
    for detail, what, text, field in (
        (Detail.NAME, "the name", event.name, "H_NAME"),
        (Detail.CITY, "the city", event.city, "H_CITY"),
        (Detail.OTHER_TDS, "the other TDs", ",".join(event.other_td_ids), "H_OTHER_TD"),
    ):
        for cause in too_long(what, text, HEADER_FIELDS[field]):
            yield at_detail(event, detail, cause)


def at_detail(event: Event, detail: Column[Any], text: str) -> Problem:
    """A problem with one of the event's details."""
    location = event.detail_cells.get(detail.heading, Location(label="Event"))
    return Problem(text, location, Stops.REPORT)


def _to_type(event: Event, detail: Column[Any], fault: str, form: str) -> Problem:
    has_cell = detail.heading in event.detail_cells
    how = "Type it" if has_cell else f"Give it with --{_OPTIONS[detail]}"
    return at_detail(event, detail, f"{fault}. {how} ({form}).")


def too_long(what: str, text: str, width: int) -> Iterator[str]:
    """The cause, if a text does not fit its field."""
    if (length := len(text)) > width:
        yield f"the report holds {width} letters of {what}, not {length}. Shorten it."


def too_many(what: str, count: int, digits: int) -> Iterator[str]:
    """The cause, if a count does not fit its field."""
    if count >= 10**digits:
        yield f"the report holds {10**digits - 1:,} {what}, not {count:,}. Split it."


MEMBER_ID = re.compile("(?!0{8})[0-9]{8}")


def membership_problems(
    section: Section, last_day: date | None, columns: Mapping[Column[Any], int]
) -> list[Problem]:
    """A problem for each missing or malformed ID, and each membership that ends too soon.

    Each is in its entry's row. `columns` says where ID and Expires are.
    """
    return [
        Problem(
            f"{entry}: {cause}",
            Location(row=entry.row, column=columns.get(column, 0)),
            Stops.REPORT,
        )
        for entry in section.entries
        for column, cause in _causes(entry, last_day)
    ]


def _causes(entry: Entry, last_day: date | None) -> Iterator[tuple[Column[Any], str]]:
    if not MEMBER_ID.fullmatch(entry.member_id):
        typed = entry.member_id
        fault = f"{quoted(typed)} is not an ID" if typed else "the ID is missing"
        fix = "Type the player's eight digits; a player who has none must join first."
        yield EntryColumn.ID, f"{fault}. {fix}"
    if entry.expires and last_day and entry.expires < last_day:
        when = "has run out" if entry.expires == date.min else f"ran out on {entry.expires}"
        fix = f"Have it renewed to cover {last_day}, and type the new date."
        yield EntryColumn.EXPIRES, f"the membership {when}. {fix}"
