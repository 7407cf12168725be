"""The prize list: its columns, and a `Prize` for each row."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from xlrating.errors import InputError, Problem, Stops
from xlrating.event.prize import (
    WHOLE_EVENT,
    BasedOn,
    Contest,
    Counting,
    Prize,
    UnratedLimit,
)
from xlrating.event.section import Event, Section
from xlrating.tables.cells.values import (
    Cell,
    Value,
    as_number,
    is_blank,
    quoted,
    read_whole,
    text_of,
    text_or_blank,
)
from xlrating.tables.columns import Column, Columns, Look
from xlrating.tables.prize_checks import prize_doubts
from xlrating.tables.prize_words import (
    WORDS_OF_FOR,
    other_contest_in,
    place_in,
    places_in,
    read_terms,
    run_name,
    terms_in_name,
)
from xlrating.tables.quads import group_called
from xlrating.tables.table import Header, InputTable, RowReader, TableReader, find_header, key_of

_MOST_DOLLARS = 10_000_000
_MOST_PLACES = 100
_TROPHY = re.compile(r"trophy|medal|plaque|ribbon|-*|0")
_AMOUNT = re.compile(r"\$? ?([1-9]\d{0,2}(?:[, ]\d{3})+|\d{1,8})(?:[.,](\d\d?))? ?\$?", re.ASCII)
_PERCENTAGE = re.compile(r"([\d.,]{1,6}) ?(?:%|percent)", re.ASCII)
_BASED_ON = re.compile(
    r"(?:based on |b/ ?)?(?:(\d{1,6}) of )?([1-9]\d{0,5})(?:\.0)?(?: paid)?(?: entries| players)?"
    r"(?: (?:in|per|for)(?: the| each| this)?(?: whole)? (event|tournament|section))?",
    re.ASCII,
)
_NO_PRIZE = re.compile(r"\W*((grand |sub)?total|sum|prize fund)\b.*|\W+", re.IGNORECASE)
"""A row that adds the prizes up, or a rule between them."""
_WHOLE_EVENT_KEYS = ("wholeevent", "entireevent", "event", "overall")


def read_cents(cell: Cell) -> int | None:
    """An amount of dollars, in cents. None is no amount, as for a trophy."""
    text = text_of(cell).lower()
    if _TROPHY.fullmatch(text):
        return None
    if type(cell) is float and 0 <= cell <= _MOST_DOLLARS:
        cents = round(cell * 100)
    elif match := _AMOUNT.fullmatch(text):
        cents = int(re.sub(r"\D", "", match[1]) + (match[2] or "").ljust(2, "0"))
    else:
        raise InputError(
            f"{quoted(cell)} is not an amount. Type dollars, such as 150 or 62.50. "
            "A trophy has a row of its own, with no amount."
        )
    # A cell stores 50% as 0.5.
    if 0 < cents < 100:
        raise InputError(
            f"{quoted(cell)} is under a dollar. If it is a part of the fund, type it in dollars."
        )
    return cents or None


def read_unrated_limit(cell: Cell) -> UnratedLimit | None:
    """Dollars, or a percentage of the prize. A cell stores 50% as 0.5."""
    text = text_of(cell).lower()
    percentage = _PERCENTAGE.fullmatch(text)
    number = as_number(percentage[1] if percentage else cell)
    part = number and (number / 100 if percentage else number)
    if part and 0 < part <= 1:
        return UnratedLimit(part=part)
    if not percentage and (cents := read_cents(cell)):
        return UnratedLimit(cents)
    if text in ("", "-"):
        return None
    raise InputError(
        f"{quoted(cell)} is not a limit. Type dollars or a part of the prize, such as 100 or 50%. "
        "Leave it blank for no limit. To keep unrated players out, type Rated under For."
    )


def read_based_on(cell: Cell) -> BasedOn | None:
    """`100 in the event`, `20 in the section`, or `38 of 50` to give the paid entries too."""
    text = text_of(cell).lower()
    if text in ("", "0", "guaranteed"):
        return None
    if match := _BASED_ON.fullmatch(text):
        where = {None: Counting.UNSTATED, "section": Counting.SECTION}.get(match[3], Counting.EVENT)
        return BasedOn(int(match[2]), int(match[1]) if match[1] else None, where)
    raise InputError(
        f'{quoted(cell)} is not a number of entries. Type "100 in the event", "20 in the section" '
        'or "38 of 50". Leave it blank for a guaranteed prize.'
    )


def _read_places(cell: Cell) -> int | None:
    return None if is_blank(cell) else read_whole(cell, "a number of places", 1, _MOST_PLACES)


def _read_winners(cell: Cell) -> tuple[str, ...]:
    return tuple(name.strip() for name in text_of(cell).split(";") if name.strip())


_column: Callable[..., Column[Any]] = partial(Column, stops=Stops.AWARDS, look=Look.WORDS)


class PrizeColumn(Columns):
    SECTION = _column(
        "Section",
        hint=f"Blank is every section. {WHOLE_EVENT} is for a team, an upset or a prize by hand.",
        width=14,
    )
    PRIZE = _column("Prize", hint="Such as 1st, Top U1200, Top 3 teams or Biggest upset.", width=26)
    AMOUNT = _column("Amount", read_cents, hint="Blank is a trophy.", width=11, look=Look.MONEY)
    FOR = _column("For", hint=f"Blank goes by the prize's name. Or type {WORDS_OF_FOR}.", width=18)
    PLACES = _column(
        "Places", _read_places, hint="For a run of trophies: 5 is first to fifth.", look=Look.NUMBER
    )
    BASED_ON = _column(
        "Based on",
        read_based_on,
        hint="The entries for which it is paid in full: 100 in the event, or 20 in the section. "
        "Blank is guaranteed.",
        width=17,
    )
    UNRATED_LIMIT = _column(
        "Unrated limit",
        read_unrated_limit,
        "unratedcap unratedmax unratedmaximum unrlimit",
        hint="The most that an unrated player wins in the section: $100, or 50% of the prize.",
        width=12,
        look=Look.CODE,
    )
    WINNER = _column(
        "Winner",
        _read_winners,
        "winners",
        hint="For a prize by hand, or after a play-off for a trophy. Put ; between two names.",
        width=24,
    )


PRIZE_HEADINGS = tuple(column.heading for column in PrizeColumn.ALL)


class PrizeList(NamedTuple):
    header: Header
    prizes: list[Prize]
    """Those whose rows were read without a mistake."""
    problems: list[Problem]


def add_prizes(
    event: Event, table: InputTable, own_headings: Collection[str], listed: Collection[Section]
) -> None:
    """Give the event and each of its sections their prizes, and the event the mistakes in them.

    `listed` is the sections of the Sections sheet, with those that have no entries.
    """
    listed = [section for section in listed if section.has_standings]
    found = read_prizes(table, own_headings, [section.name for section in listed])
    event.problems += found.problems
    known = {"", key_of(WHOLE_EVENT), *(key_of(section.name) for section in listed)}
    for prize in found.prizes:
        if key_of(prize.section) not in known and not group_called(prize.section, listed):
            names = ", ".join([*(section.name for section in listed), WHOLE_EVENT])
            text = (
                f"{prize.name}: there is no section {quoted(prize.section)} with standings. "
                f"Type one of: {names}; or add it on Sections."
            )
            event.problems.append(found.header.problem(prize.row, PrizeColumn.SECTION, text))
    hand_out(event, found)


def hand_out(event: Event, found: PrizeList, *, may_be_partial: bool = False) -> None:
    """Add the prizes to the event and its sections, with any doubts about them."""
    event.prizes = [prize for prize in found.prizes if prize.section == WHOLE_EVENT]
    keyed = [(key_of(one.section), one) for one in found.prizes if one.section != WHOLE_EVENT]
    for section in (section for section in event.sections if section.has_standings):
        own = "", key_of(section.name), key_of(section.group_of)
        section.prizes = [prize for key, prize in keyed if key in own]
    for prize, heading, cause, stops in prize_doubts(event, may_be_partial=may_be_partial):
        text = f"{prize.name}: {cause}"
        problem = found.header.problem(prize.row, PrizeColumn.named(heading), text, stops)
        event.problems.append(problem)


def read_prizes(
    table: InputTable, own_headings: Collection[str], section_names: Sequence[str]
) -> PrizeList:
    """`For` may name any of the `own_headings`, which are in lower case."""
    amount, open_to = PrizeColumn.AMOUNT, PrizeColumn.FOR
    choices = (amount, open_to), (amount,), (open_to,), (PrizeColumn.PLACES,)
    found = (find_header(table, PrizeColumn, PrizeColumn.PRIZE, *more) for more in choices)
    header = next(filter(None, found), Header(table))
    # Under a heading that is not read, money would pass for trophies, and classes for places.
    if not header.columns or (header.unknown and not (amount in header and open_to in header)):
        text = "The prize list needs a header row with Prize, Amount and For."
        problem = header.problem(header.row or table.first_row, None, text, Stops.AWARDS)
        return PrizeList(header, [], [problem] if Header(table).filled_rows() else [])
    reader = TableReader(header)
    prizes = [prize for row in reader if (prize := _read_prize(row, own_headings, section_names))]
    doubts = [replace(one, stops=Stops.AWARDS) for one in reader.doubtful_headings(PrizeColumn)]
    return PrizeList(header, prizes, doubts + reader.problems)


def _read_prize(
    row: RowReader, own_headings: Collection[str], sections: Sequence[str]
) -> Prize | None:
    """None where the row is no prize, or has a mistake."""
    mistakes = len(row.problems)
    name = str(row.cell(PrizeColumn.PRIZE) or row.cell(PrizeColumn.SECTION) or "").strip()
    if _NO_PRIZE.fullmatch(name):
        for column in PrizeColumn.BASED_ON, PrizeColumn.UNRATED_LIMIT:
            if row.is_filled(column) and re.search(r"\w", text_or_blank(row.cell(column))):
                row.refuse(column, "A total is no prize. Type this on the prizes' own rows.")
        return None
    if not row.is_filled(PrizeColumn.PRIZE):
        if any(row.is_filled(c) for c in PrizeColumn.ALL if c is not PrizeColumn.SECTION):
            row.refuse(PrizeColumn.PRIZE, "The prize has no name. Type one, such as 1st.")
        return None
    name, section = row.value(PrizeColumn.PRIZE), row.value(PrizeColumn.SECTION)
    if key_of(section) in _WHOLE_EVENT_KEYS and key_of(section) not in map(key_of, sections):
        section = WHOLE_EVENT
    prize = Prize(
        name,
        row.value(PrizeColumn.AMOUNT),
        based_on=row.value(PrizeColumn.BASED_ON),
        unrated_limit=row.value(PrizeColumn.UNRATED_LIMIT),
        places=row.value(PrizeColumn.PLACES) or places_in(name) or 1,
        run_name=run_name(name),
        winners=row.value(PrizeColumn.WINNER),
        section=section,
        typed_for=row.value(PrizeColumn.FOR),
        row=row.row,
    )
    if len(row.problems) > mistakes:
        return None
    try:
        prize = _with_terms(prize, own_headings, sections)
    except InputError as error:
        row.refuse(PrizeColumn.FOR, str(error))
        return None
    if contradiction := _contradiction(prize):
        column, cause = contradiction
        row.refuse(column, f"{name}: {cause}")
        return None
    return prize


def _with_terms(prize: Prize, own_headings: Collection[str], sections: Sequence[str]) -> Prize:
    """What the prize is for, by its cell under For or else by its name."""
    own_section = prize.section or (sections[0] if len(sections) == 1 else "")
    name = _section_pattern(own_section).sub(" ", prize.name).strip() if own_section else prize.name
    prize = replace(prize, place=place_in(name))
    hinted = other_contest_in(name)
    if prize.typed_for not in ("", "0"):
        try:
            terms = read_terms(prize.typed_for, own_headings)
        except InputError as error:
            raise InputError(f"For: {error}") from None
        if hinted and terms.contest is Contest.PLACE and "place" not in prize.typed_for.lower():
            raise InputError(
                f"{quoted(prize.name)} would go to the best score. Add {hinted} under For; or "
                "add Place, if that is meant."
            )
        return replace(prize, terms=terms)
    for section in () if own_section else sections:
        if _section_pattern(section).search(name):
            raise InputError(
                f"{quoted(prize.name)} would be awarded in every section. Type {section} under "
                "Section; or say under For who can win it."
            )
    if found := terms_in_name(name, own_headings, is_run=prize.places > 1):
        return replace(prize, terms=found)
    words = f"{hinted}, if that is meant" if hinted else WORDS_OF_FOR
    raise InputError(f"Who wins {quoted(prize.name)}? Under For, type {words}.")


def _section_pattern(name: str) -> re.Pattern[str]:
    """Finds a section's name within a prize's, however it is spaced or hyphenated."""
    parts = re.findall(r"\d+|[^\W\d_]+", name[:100]) or ["(?!)"]
    return re.compile(r"(?<![\w-])" + "[ .-]?".join(parts) + r"(?![\w-])", re.IGNORECASE)


def _contradiction(prize: Prize) -> tuple[Column[Any], str] | None:
    """A cell that cannot take effect beside the row's others, with the cause."""
    contest, in_name = prize.terms.contest, places_in(prize.name)
    ranked = contest.is_ranked
    if (in_name is not None and in_name != prize.places) or not 0 < prize.places <= _MOST_PLACES:
        return PrizeColumn.PLACES, "the name gives another number of places. Change one of them."
    if prize.places > 1 and prize.cents:
        return PrizeColumn.AMOUNT, "a run of places is for trophies. Give each amount its own row."
    if prize.places > 1 and not ranked:
        return PrizeColumn.PLACES, "this kind of prize has no places. Leave Places blank."
    if prize.winners and (contest is Contest.POINTS or (ranked and prize.cents)):
        return PrizeColumn.WINNER, (
            "this goes by score, and those who tie share cash (32B2). Delete the name; or type "
            "By hand under For."
        )
    if not prize.cents and re.search(r"\$ ?\d", prize.name):
        return PrizeColumn.AMOUNT, "type the amount here; or, if it is not cash, drop the $."
    if prize.based_on and not prize.cents:
        return PrizeColumn.BASED_ON, "a trophy cannot shrink. Type an Amount, or clear Based on."
    if prize.section == WHOLE_EVENT:
        if contest in (Contest.PLACE, Contest.POINTS):
            return PrizeColumn.SECTION, (
                f"{WHOLE_EVENT} is for a team, an upset or a prize by hand. Type a section, or "
                "leave it blank for each of them."
            )
        if prize.based_on and prize.based_on.counting is Counting.SECTION:
            return PrizeColumn.BASED_ON, 'it is in no section. Type "in the event".'
        if prize.unrated_limit:
            return PrizeColumn.UNRATED_LIMIT, "the limit belongs on a row of a section's prizes."
    return None


def prize_row(prize: Prize) -> list[Value]:
    """The cells that read back as this prize, under `PRIZE_HEADINGS`."""
    based_on = ""
    if prize.based_on:
        entries, paid, counting = prize.based_on
        based_on = f"{entries} {counting.value}".strip() if paid is None else f"{paid} of {entries}"
    return [
        prize.section,
        prize.name,
        prize.cents / 100 if prize.cents else "",
        prize.typed_for,
        prize.places if prize.places > 1 else "",
        based_on,
        str(prize.unrated_limit or ""),
        "; ".join(prize.winners),
    ]
