"""An event's details: labels down one column, and their entries beside them."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from enum import Enum

from xlrating.errors import InputError, Stops
from xlrating.event.kind import Kind
from xlrating.event.section import Event
from xlrating.event.tiebreaks import Tiebreak
from xlrating.rating.rules import rules_on
from xlrating.tables.cells.dates import read_date
from xlrating.tables.cells.settings import names_a_system, read_kind, read_tiebreak
from xlrating.tables.cells.time_controls import read_time_control
from xlrating.tables.cells.values import Cell, Read, quoted, read_flag, text_of
from xlrating.tables.table import CellReader, InputTable, key_of

DETAIL_HEADINGS = ("Detail", "Entry")
STOPS_RATING = Stops.RATINGS | Stops.REPORT


class Detail(Enum):
    """The labels. Those of `SECTION_DETAILS` also head a column of the sections' table."""

    NAME = "Name"
    TIME_CONTROL = "Time control"
    FIRST_DAY = "First day"
    LAST_DAY = "Last day"
    RATE_AS = "Rate as"
    ONLINE = "Online"
    RULES = "Rules"
    TIEBREAK_1 = "Tiebreak 1"
    TIEBREAK_2 = "Tiebreak 2"
    TIEBREAK_3 = "Tiebreak 3"
    TIEBREAK_4 = "Tiebreak 4"
    AFFILIATE = "Affiliate ID"
    CITY = "City"
    STATE = "State"
    ZIP_CODE = "ZIP code"
    CHIEF_TD = "Chief TD's ID"
    ASSISTANT_TD = "Assistant TD's ID"
    OTHER_TDS = "Other TDs' IDs"
    SCHOLASTIC = "Scholastic"
    # The calculator's.
    RATING = "Rating"
    EARLIER_GAMES = "Earlier games"
    PEAK = "Peak"
    FLOOR = "Floor"
    TARGET = "Target rating"


TIEBREAKS = (Detail.TIEBREAK_1, Detail.TIEBREAK_2, Detail.TIEBREAK_3, Detail.TIEBREAK_4)
SECTION_DETAILS = (Detail.TIME_CONTROL, Detail.FIRST_DAY, Detail.LAST_DAY, Detail.RATE_AS)
TEXT_DETAILS = {
    Detail.NAME: "name",
    Detail.AFFILIATE: "affiliate_id",
    Detail.CITY: "city",
    Detail.STATE: "state",
    Detail.ZIP_CODE: "zip_code",
    Detail.CHIEF_TD: "chief_td_id",
    Detail.ASSISTANT_TD: "assistant_td_id",
}
"""The field of `Event` that each is copied to."""

_BY_KEY = {key_of(detail.value): detail for detail in Detail}


class Formulas(Enum):
    """What may stand beside `Rules`."""

    US_CHESS = "US Chess, by date"
    OF_2001 = "2001 formulas"
    ELO = "Classic Elo"


class Details(CellReader):
    """The details that are given in some cells of a table, by label."""

    def __init__(self, table: InputTable, cells: dict[Detail, tuple[int, int]]) -> None:
        super().__init__(table)
        self.cells = cells

    def entry(
        self, detail: Detail, read: Callable[[Cell], Read], stops: Stops = STOPS_RATING
    ) -> Read | None:
        """None where the detail is left out, or refused."""
        if detail not in self.cells:
            return None
        return self.read(*self.cells[detail], detail.value, read, stops)


def find_details(table: InputTable) -> Details:
    """Each entry is beside its label, or in the column headed `Entry` where there is one."""
    header, positions = table.find_headings(DETAIL_HEADINGS) or (-1, {})
    labels_at, entries_at = (positions.get(key_of(heading)) for heading in DETAIL_HEADINGS)
    cells: dict[Detail, tuple[int, int]] = {}
    for index in table.filled_rows(below=header):
        for position, cell in enumerate(table.rows[index]):
            if labels_at in (None, position) and (detail := _BY_KEY.get(key_of(cell))):
                cells.setdefault(
                    detail, (index, position + 1 if entries_at is None else entries_at)
                )
                break
    return Details(table, cells)


def read_event_details(details: Details) -> Event:
    """The event, as yet without sections."""
    event = Event([])
    for detail, cell in details.cells.items():
        event.detail_cells[detail.value] = details.table.location(*cell)
    for detail, field in TEXT_DETAILS.items():
        setattr(event, field, details.entry(detail, text_of, Stops.REPORT) or "")
    event.other_td_ids = details.entry(Detail.OTHER_TDS, read_ids, Stops.REPORT) or ()
    event.scholastic = bool(details.entry(Detail.SCHOLASTIC, read_flag, Stops.REPORT))
    event.rules_2001 = details.entry(Detail.RULES, _read_event_formulas) is Formulas.OF_2001
    event.start_date, event.end_date = read_days(details, event)
    return event


def read_ids(cell: Cell) -> tuple[str, ...]:
    """Several IDs, with commas or spaces between them."""
    return tuple(re.findall("[^ ,;]+", text_of(cell)))


def read_days(details: Details, event: Event) -> tuple[date | None, date | None]:
    """The first day and the last. The one that picks the rules must have some."""

    def read_last(cell: Cell) -> date:
        day = read_date(cell)
        if first and day < first:
            raise InputError(f"{day} is before the first day, {first}. Correct one of the two.")
        return day if event.rules_2001 else rules_on(day).day

    first = details.entry(Detail.FIRST_DAY, read_date)
    last = details.entry(Detail.LAST_DAY, read_last)
    if first and not (last or event.end_date):
        first = details.entry(Detail.FIRST_DAY, read_last)
    return first, last


def read_timing(*sources: Details) -> tuple[str, Kind | None]:
    """The time control, and the kind that it or `Rate as` decides. Earlier sources prevail."""

    def first(detail: Detail, read: Callable[[Cell], Read]) -> Read | None:
        given = (source for source in sources if source.entry(detail, text_of))
        return next(given, sources[0]).entry(detail, read)

    control = first(Detail.TIME_CONTROL, text_of) or ""
    words = first(Detail.RATE_AS, text_of) or ""
    asked = first(Detail.RATE_AS, read_kind) or Kind()
    online = first(Detail.ONLINE, read_flag) or asked.online
    asked = replace(asked, online=online, dual=asked.dual and not online)
    if names_a_system(words):
        return control, asked
    timed = first(Detail.TIME_CONTROL, lambda cell: read_time_control(cell).kind(online=online))
    if timed:
        return control, replace(asked, system=timed.system, dual=timed.dual)
    return control, asked if words or online else None


def read_tiebreak_order(details: Details) -> list[Tiebreak]:
    """The tiebreaks that are chosen, in order, each once."""
    stops = Stops.STANDINGS | Stops.AWARDS
    chosen = [details.entry(detail, read_tiebreak, stops) for detail in TIEBREAKS]
    return list(dict.fromkeys(filter(None, chosen)))


def read_formulas(cell: Cell) -> Formulas:
    """Which formulas to rate by, in full or by one word."""
    text = text_of(cell).lower()
    words = {"us chess": Formulas.US_CHESS, "2001": Formulas.OF_2001, "elo": Formulas.ELO}
    for word, formulas in words.items():
        if text in (word, formulas.value.lower()):
            return formulas
    raise InputError(f"{quoted(cell)} is not known. Choose from the cell's list.")


def _read_event_formulas(cell: Cell) -> Formulas:
    formulas = read_formulas(cell)
    if formulas is Formulas.ELO:
        raise InputError(f"{quoted(cell)} is for a club's season. Choose from the cell's list.")
    return formulas
