"""The prize list: a row for each prize."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial
from math import inf
from typing import Any

from xlrating.errors import InputError, Problem, Stops
from xlrating.event.prize import (
    BasedOn,
    Condition,
    Eligibility,
    Grades,
    OwnColumn,
    Prize,
    RatingClass,
    Unrated,
)
from xlrating.event.section import Event, Section
from xlrating.locations import Location
from xlrating.tables.cells.values import Cell, Value, quoted, text_of, text_or_blank
from xlrating.tables.columns import Column, Columns, Look
from xlrating.tables.quads import group_called
from xlrating.tables.table import Header, InputTable, TableReader, find_header, key_of

_MOST_DOLLARS = 10_000_000
_TROPHY = re.compile(r"trophy|medal|plaque|ribbon|-*")
_AMOUNT = re.compile(r"\$? ?([1-9]\d{0,2}(?:[, ]\d{3})+|\d{1,8})(?:[.,](\d\d?))? ?\$?", re.ASCII)
_BASED_ON = re.compile(r"(?:(\d{1,6}) of )?([1-9]\d{0,5})(?:\.0| entries| players)?", re.ASCII)

_EVERYONE = ("", "all", "any", "everyone", "open", "overall", "place")
_CLASSES = {
    "senior master": RatingClass(2400),
    "master": RatingClass(2200),
    "expert": RatingClass(2000, 2200),
    **{name: RatingClass(1800 - 200 * n, 2000 - 200 * n) for n, name in enumerate("abcdefghij")},
}
_UNDER = re.compile(r"(?:u|under|below|<)[ -]?(\d{3,4})", re.ASCII)
_FROM_TO = re.compile(r"(\d{1,4}) ?(?:-|to) ?(\d{3,4})", re.ASCII)
_AND_UP = re.compile(r"(\d{3,4}) ?\+", re.ASCII)
_GRADE = r"(k|kindergarten|\d\d?)(?:st|nd|rd|th)?"
_GRADES = re.compile(rf"(grades? ?|gr\.? ?)?{_GRADE}(?: ?(?:-|to) ?{_GRADE})?( grades?)?", re.ASCII)
_GROUP = re.compile(
    r"\b(u\d{3,4}|under \d{3,4}|class [a-j]|unrated|grades? [k\d-]+)\b", re.IGNORECASE
)


def group_named(name: str) -> str:
    """The class or grade in a prize's name, such as the U1200 of `Top U1200`; or nothing."""
    match = _GROUP.search(name)
    return match[0].title() if match else ""


def read_cents(cell: Cell) -> int | None:
    """An amount of dollars, in cents. None is no amount, as for a trophy."""
    text = text_of(cell).lower()
    if _TROPHY.fullmatch(text):
        return None
    if type(cell) is float and 0 <= cell <= _MOST_DOLLARS:
        return round(cell * 100)
    if match := _AMOUNT.fullmatch(text):
        return int(re.sub(r"\D", "", match[1]) + (match[2] or "").ljust(2, "0"))
    raise InputError(
        f"{quoted(cell)} is not an amount. Type dollars, such as 150 or 62.50. "
        "A trophy has a row of its own, with no amount."
    )


def read_based_on(cell: Cell) -> BasedOn | None:
    """`50`, or `38 of 50` where the paid entries are not those of the section."""
    text = text_of(cell).lower()
    if text in ("", "0", "guaranteed"):
        return None
    if match := _BASED_ON.fullmatch(text):
        return BasedOn(int(match[2]), int(match[1]) if match[1] else None)
    raise InputError(
        f'{quoted(cell)} is not a number of entries. Type 50, or "38 of 50" to give the paid '
        "entries too. Leave it blank for a guaranteed prize."
    )


def read_eligibility(cell: Cell, own_headings: Collection[str]) -> Eligibility:
    """Who a prize is for. `/` joins alternatives, and a comma conditions that must all hold."""
    text = text_of(cell)
    words = text.lower()
    if whole := _condition(words, own_headings):
        return Eligibility(text, ((whole,),))
    if words in (*_EVERYONE, "0"):
        return Eligibility(text)
    alternatives = []
    for alternative in re.split("/| or ", words):
        parts = re.split(",| and ", alternative)
        conditions = [found for part in parts if (found := _condition(part.strip(), own_headings))]
        if len(conditions) < len(parts):
            raise InputError(
                f"{quoted(cell)} does not say who can win. Type U1800, 1600-1799, Class B, "
                "Unrated, Grade 3, or the heading of a column of your own that marks the players. "
                "Leave it blank for a place prize."
            )
        kinds = [type(found) for found in conditions if not isinstance(found, OwnColumn)]
        kinds = [RatingClass if kind is Unrated else kind for kind in kinds]
        if len(set(kinds)) < len(kinds):
            raise InputError(
                f"{quoted(cell)} asks for both at once. For either, put / between them, "
                "as in U1200/Unrated."
            )
        alternatives.append(tuple(conditions))
    return Eligibility(text, tuple(alternatives))


def _condition(words: str, own_headings: Collection[str]) -> Condition | None:
    if words in ("unrated", "unr", "unr."):
        return Unrated()
    if found := _rating_class(words) or _grades(words):
        return found
    heading, _, value = (part.strip() for part in words.partition("="))
    if heading and heading in own_headings and not re.search("[,/]", value):
        return OwnColumn(heading, value)
    return None


def _rating_class(words: str) -> RatingClass | None:
    if match := _UNDER.fullmatch(words):
        return RatingClass(below=int(match[1]))
    if (match := _FROM_TO.fullmatch(words)) and int(match[1]) <= int(match[2]):
        return RatingClass(int(match[1]), int(match[2]) + 1)
    if match := _AND_UP.fullmatch(words):
        return RatingClass(int(match[1]), inf)
    return _CLASSES.get(words.removeprefix("class ").removesuffix(" class"))


def _grades(words: str) -> Grades | None:
    match = _GRADES.fullmatch(words)
    # A bare 3 or 1-3 might be places.
    if not match or not (match[1] or match[4] or match[2].startswith("k")):
        return None
    lowest, highest = (0 if g.startswith("k") else int(g) for g in (match[2], match[3] or match[2]))
    return Grades(lowest, highest) if lowest <= highest <= 12 else None


_column: Callable[..., Column[Any]] = partial(Column, stops=Stops.AWARDS, look=Look.WORDS, width=12)


class PrizeColumn(Columns):
    SECTION = _column("Section", hint="Blank is every section.", width=14)
    PRIZE = _column("Prize", width=26)
    AMOUNT = _column("Amount", read_cents, width=11, look=Look.MONEY)
    FOR = _column("For", width=18)
    BASED_ON = _column(
        "Based on",
        read_based_on,
        hint="The entries for which it is paid in full. Blank is guaranteed.",
        look=Look.CODE,
    )
    UNRATED_LIMIT = _column(
        "Unrated limit",
        read_cents,
        hint="The most that an unrated player wins in the section.",
        look=Look.MONEY,
    )


PRIZE_HEADINGS = tuple(column.heading for column in PrizeColumn.ALL)
_NO_PRIZE = re.compile(r"\W*((grand |sub)?total|sum|prize fund)\b.*|\W+", re.IGNORECASE)
"""A row that adds the prizes up, or a rule between them."""


def add_prizes(
    event: Event, table: InputTable, own_headings: Collection[str], listed: Collection[Section]
) -> None:
    """Give each of the event's sections its prizes, and the event the mistakes in them.

    `listed` is the sections of the Sections sheet, with those that have no entries.
    """
    prizes, problems = read_prizes(table, own_headings)
    event.problems += problems
    known = {key_of(section.name) for section in listed}
    for prize in prizes:
        key = key_of(prize.section)
        if key and key not in known and not group_called(prize.section, listed):
            names = ", ".join(section.name for section in listed)
            text = (
                f"{prize.name}: there is no section {quoted(prize.section)}. "
                f"Type one of: {names}; or add it on Sections."
            )
            event.problems.append(Problem(text, Location(table.sheet, prize.row), Stops.AWARDS))
        for section in event.sections:
            if key in ("", key_of(section.name), key_of(section.group_of)):
                section.prizes.append(prize)


def read_prizes(
    table: InputTable, own_headings: Collection[str] = ()
) -> tuple[list[Prize], list[Problem]]:
    """The prizes, and the mistakes in them. `For` may name one of the entries' `own_headings`."""
    if not Header(table).filled_rows():
        return [], []
    header = _prize_header(table)
    if header is None or not _is_complete(header):
        text = "The prize list needs a header row with Prize, Amount and For."
        header = header or Header(table, table.first_row)
        return [], [header.problem(header.row, None, text, Stops.AWARDS)]
    read_open_to = partial(read_eligibility, own_headings={name.lower() for name in own_headings})
    reader, prizes = TableReader(header), []
    for row in reader:
        label = row.cell(PrizeColumn.PRIZE) or row.cell(PrizeColumn.SECTION)
        if _NO_PRIZE.fullmatch(str(label or "").strip()):
            continue
        if row.is_filled(PrizeColumn.PRIZE):
            name, cents = row.value(PrizeColumn.PRIZE), row.value(PrizeColumn.AMOUNT)
            open_to = row.value(PrizeColumn.FOR, read_open_to)
            prize = Prize(
                name,
                cents or None,
                replace(open_to, text=text_or_blank(row.cell(PrizeColumn.FOR))),
                row.value(PrizeColumn.BASED_ON),
                row.value(PrizeColumn.UNRATED_LIMIT) or None,
                row.value(PrizeColumn.SECTION),
                row.row,
            )
            prizes.append(prize)
        elif row.cell(PrizeColumn.AMOUNT) or row.cell(PrizeColumn.FOR):
            row.refuse(PrizeColumn.PRIZE, "The prize has no name. Type one, such as 1st.")
    for prize, group in _meant_for_a_group(prizes):
        text = (
            f"{quoted(prize.name)} would go to the best score of all. Type {group} in For, "
            "or All if anyone can win it."
        )
        reader.row(prize.row).refuse(PrizeColumn.FOR, text)
    return prizes, reader.problems


def _prize_header(table: InputTable) -> Header | None:
    amount, open_to = PrizeColumn.AMOUNT, PrizeColumn.FOR
    choices = (amount, open_to), (amount,), (open_to,)
    found = (find_header(table, PrizeColumn, PrizeColumn.PRIZE, *more) for more in choices)
    return next(filter(None, found), None)


def _is_complete(header: Header) -> bool:
    """Under a heading that is not read, money would pass for trophies, and classes for places."""
    return (PrizeColumn.AMOUNT in header and PrizeColumn.FOR in header) or not header.unknown


def _meant_for_a_group(prizes: Sequence[Prize]) -> Iterator[tuple[Prize, str]]:
    """Place prizes such as `Top U1200`. Where all of a section's say U1200, that is its name."""
    by_section: dict[str, list[tuple[Prize, str]]] = {}
    for prize in prizes:
        if not prize.open_to.text:
            by_section.setdefault(prize.section, []).append((prize, group_named(prize.name)))
    for section, named in by_section.items():
        if len({group for _, group in named}) > 1:
            yield from ((p, group) for p, group in named if group not in ("", group_named(section)))


def prize_row(prize: Prize) -> list[Value]:
    """The cells that read back as this prize, under `PRIZE_HEADINGS`."""
    entries, paid = prize.based_on or ("", None)
    based_on = entries if paid is None else f"{paid} of {entries}"
    amount, limit = ("" if c is None else c / 100 for c in (prize.cents, prize.unrated_limit))
    return [prize.section, prize.name, amount, prize.open_to.text, based_on, limit]
