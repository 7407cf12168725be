"""Numbers, text, dates and ranges, as people put them into cells."""

import re
from calendar import monthrange
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import lru_cache
from math import isfinite
from typing import TypeVar
from unicodedata import normalize

from xlrating.errors import InputError

Cell = object
"""A number, text, a date, a truth value, or None."""
Rows = Sequence[Sequence[Cell]]
Value = str | float
Table = list[list[Value]]
"""A rectangle of values, in which an empty cell is `""`."""
Given = TypeVar("Given")
Read = TypeVar("Read")

UNCALCULATED = "#UNCALCULATED!"
"""Stands for a formula whose value the workbook has not stored."""

# Control characters, and the marks that reverse the direction of what follows them.
_STEERING = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_ERROR_VALUE = re.compile(r"#(N/A|GETTING_DATA|[A-Z/0_]{3,}[!?])|Err:\d{3}")
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—−", "-") | dict.fromkeys("\u200b\ufeff\u200e\u200f"))
_DECIMAL = re.compile(r"[-+]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+]0\d)?", re.ASCII)
_AND_A_HALF = re.compile(r"(?:(\d{1,3}) ?)?½|(?:(\d{1,3}) )?1/2", re.ASCII)
_YES = {"1", "true", "yes", "y", "x"}
_NO = {"", "0", "false", "no", "n"}


def remembered(read: Callable[[Cell], Read]) -> Callable[[Cell], Read]:
    """The same reader, which keeps its answers: each edit has a whole table read again."""
    return lru_cache(maxsize=1 << 15, typed=True)(read)


def is_blank(cell: Cell) -> bool:
    """Whether the cell shows nothing."""
    if isinstance(cell, str):
        return not cell.strip() or not (cell.isascii() or _tidy(cell))
    return cell is None


def cell_at(row: Sequence[Cell], position: int) -> Cell:
    """The cell at this position, which is blank past the row's end."""
    return row[position] if position < len(row) else None


def tried(read: Callable[[Given], Read], cell: Given) -> Read | None:
    """What the cell reads as, or None where it would be refused."""
    try:
        return read(cell)
    except InputError:
        return None


def text_of(cell: Cell) -> str:
    """The cell as tidy text. An error value is refused, so that it never counts as a blank."""
    if isinstance(cell, str):
        text = _tidy(cell)
        if text.startswith(("#", "Err:")) and _ERROR_VALUE.fullmatch(text):
            raise InputError(_error_advice(text))
        return text
    if cell is None:
        return ""
    if isinstance(cell, float):
        if not isfinite(cell):
            raise InputError(f"{cell} is not a number. Fix the formula behind it.")
        return f"{cell:.15g}"
    return str(cell)


read_text = remembered(text_of)
"""`text_of`, for a long column."""


def text_or_blank(cell: Cell) -> str:
    """The cell as tidy text, where an error value may pass for a blank."""
    return tried(text_of, cell) or ""


def _error_advice(error: str) -> str:
    if error == UNCALCULATED:
        return (
            "the cell holds a formula with no stored value. Open the workbook and save it, "
            "or run xlrating recalc on it."
        )
    return f"the cell holds the error {error}. Fix the formula behind it."


def printable(text: str) -> str:
    """The text, unable to move a terminal's cursor, change its colors or forge a line."""
    return _STEERING.sub(" ", text)


def _tidy(text: str) -> str:
    return " ".join((text if text.isascii() else normalize("NFC", text.translate(_DASHES))).split())


def quoted(cell: Cell) -> str:
    """The cell for a message."""
    text = text_of(cell)
    return f'"{text[:40]}…"' if len(text) > 40 else f'"{text}"'


def as_number(cell: Cell) -> float | None:
    """The number in a cell, also as text (`3,5`, `3½`, `3 1/2`); None where it holds none."""
    if type(cell) is float and isfinite(cell):
        return cell
    if type(cell) is int and abs(cell) < 1e15:
        return float(cell)
    text = text_of(cell)
    if len(text) < 30 and _DECIMAL.fullmatch(text):
        return float(text.replace(",", "."))
    if half := _AND_A_HALF.fullmatch(text):
        return int(half[1] or half[2] or 0) + 0.5
    return None


def whole_in(cell: Cell) -> int | None:
    """The whole number in a cell; None where it holds anything else."""
    number = tried(as_number, cell)
    return None if number is None or number % 1 else int(number)


def read_number(cell: Cell, what: str, lowest: float, highest: float) -> float:
    """A number within these limits. `what` names it in a refusal, as in "an age"."""
    number = as_number(cell)
    if number is None or not lowest <= number <= highest:
        raise InputError(f"{refusal(cell, what)} Type a number from {lowest:g} to {highest:g}.")
    return number


def read_whole(cell: Cell, what: str, lowest: int = 0, highest: int = 999_999) -> int:
    """A whole number within these limits. `what` names it in a refusal."""
    number = as_number(cell)
    if number is None or not lowest <= number <= highest or number % 1:
        span = f"{lowest} or more" if highest == 999_999 else f"from {lowest} to {highest}"
        raise InputError(f"{refusal(cell, what)} Type a whole number, {span}.")
    return int(number)


def refusal(cell: Cell, what: str) -> str:
    """The sentence which says that the cell is not `what` was wanted."""
    return f"{what} is missing." if is_blank(cell) else f"{quoted(cell)} is not {what}."


def read_flag(cell: Cell) -> bool:
    """Yes or no. A blank is no."""
    word = text_of(cell).lower()
    if word not in _YES | _NO:
        raise InputError(f"{quoted(cell)} is neither yes nor no. Type TRUE or FALSE.")
    return word in _YES


def rows_of(cells: object) -> Rows:
    """Any argument as rows: a lone value is one cell, and a flat list is one row."""
    if not _is_range(cells):
        return [[cells]]
    assert isinstance(cells, Iterable)
    items = cells if isinstance(cells, list | tuple) else list(cells)
    if not any(map(_is_range, items)):
        return [items]
    return [item if _is_range(item) else [item] for item in items]


def _is_range(cells: object) -> bool:
    return type(cells) in (list, tuple) or (
        isinstance(cells, Iterable) and not isinstance(cells, str | bytes)
    )


def line_of(cells: object) -> Sequence[Cell]:
    """The cells of one row or one column."""
    rows = rows_of(cells)
    if len(rows) == 1:
        return rows[0]
    if any(len(row) > 1 for row in rows):
        raise InputError("this is a block of cells. Select one row or one column.")
    return [row[0] if row else None for row in rows]


def one_cell(cells: object) -> Cell:
    """The only cell of an argument, which may come as a range of one."""
    if not _is_range(cells):
        return cells
    line = [cell for row in rows_of(cells) for cell in row]
    if len(line) > 1:
        raise InputError(f"this is a range of {len(line)} cells. Select one cell.")
    return line[0] if line else None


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
