"""Dates as cells hold them and people spell them."""

import re
from calendar import monthrange
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta

from xlrating.errors import InputError
from xlrating.tables.cells.values import Cell, as_number, quoted, refusal, text_of

_SERIAL_ZERO = date(1899, 12, 30)
_LAST_SERIAL = 110_000
_CLOCK = re.compile(r"[ t]\d{1,2}:\d\d.*")
_NUMERIC = re.compile(r"(\d{1,4}) ?([-/.]) ?(\d{1,2}) ?\2 ?(\d{1,4})\.?", re.ASCII)
_MONTH_ONLY = re.compile(
    r"(20\d\d)[-/](0?[1-9]|1[0-2])|(0?[1-9]|1[0-2])[-/](\d\d|20\d\d)", re.ASCII
)
_MONTHS = (
    "january", "february", "march", "april", "may", "june",
    "july", "august", "september", "october", "november", "december",
)  # fmt: skip


def read_date(cell: Cell, day_first: bool | None = None) -> date:
    """The date in a cell. `3/4/2026` is refused, unless `day_first` (see `date_order`) says."""
    if isinstance(cell, date):
        return date(cell.year, cell.month, cell.day)
    found = _readings(cell)
    if not found:
        raise InputError(f"{refusal(cell, 'a date')} Type it as year-month-day: 2026-03-28.")
    if len(set(found.values())) == 1:
        return next(iter(found.values()))
    if day_first is None:
        raise InputError(
            f"{quoted(cell)} can be read two ways. Type {found[False]} or {found[True]}."
        )
    return found[day_first]


def read_expiry(cell: Cell, day_first: bool) -> date:
    """The last day of a membership, which may be given by its month alone: `3/27`, `2027-03`."""
    text = text_of(cell).lower()
    if text.startswith("life"):
        return date.max
    if text in ("expired", "lapsed", "non-member", "none"):
        return date.min
    if month := _MONTH_ONLY.fullmatch(text):
        year, number = month[1] or month[4], int(month[2] or month[3])
        full_year = int(year) if len(year) == 4 else 2000 + int(year)
        return date(full_year, number, monthrange(full_year, number)[1])
    day = read_date(cell, day_first)
    # Two digits never mean the last century here.
    if 1900 < day.year < 2000 and str(day.year) not in text and as_number(cell) is None:
        return day.replace(year=day.year + 100)
    return day


def serial_of(day: date) -> int:
    """The number that a spreadsheet shows as this date."""
    return (day - _SERIAL_ZERO).days


def date_order(cells: Iterable[Cell]) -> bool | None:
    """Whether the dates of a column put the day first, where some of them settle it."""
    orders = set()
    for cell in filter(None, cells):
        with suppress(InputError):
            if isinstance(cell, str) and len(found := _readings(cell)) == 1:
                orders |= found.keys() - {None}
    return orders.pop() if len(orders) == 1 else None


def _readings(cell: Cell) -> dict[bool | None, date]:
    """The possible dates, keyed by whether the day comes first; by None where that is no issue."""
    number = as_number(cell)
    if number is not None and 2200 < number < _LAST_SERIAL:
        return {None: _SERIAL_ZERO + timedelta(int(number))}
    found = {}
    for day_first, (year, month, day) in _fields(_CLOCK.sub("", text_of(cell).lower())).items():
        with suppress(ValueError):
            full_year = int(year) if len(year) == 4 else _full_year(year)
            found[day_first] = date(full_year, int(month), int(day))
    return found


def _full_year(digits: str) -> int:
    """Two digits mean the latest such year that is not well in the future."""
    year = datetime.strptime(digits, "%y").year % 100 + 2000
    return year if year <= date.today().year + 1 else year - 100


def _fields(text: str) -> dict[bool | None, tuple[str, str, str]]:
    """Year, month and day."""
    if re.fullmatch(r"\d{8}", text, re.ASCII):
        return {None: (text[:4], text[4:6], text[6:])}
    if match := _NUMERIC.fullmatch(text):
        first, _, second, third = match.groups()
        if len(first) == 4:
            return {None: (first, second, third)}
        return {False: (third, first, second), True: (third, second, first)}
    words, numbers = re.findall(r"[a-z]{3,}", text), re.findall(r"[0-9]+", text)
    months = [n for n, name in enumerate(_MONTHS, 1) for word in words if name.startswith(word)]
    if len(months) != 1 or len(numbers) != 2 or max(map(len, numbers)) > 4:
        return {}
    day, year = reversed(numbers) if len(numbers[0]) == 4 else numbers
    return {None: (year, str(months[0]), day)}
