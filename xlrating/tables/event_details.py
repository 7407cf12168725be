"""The event's details, each beside its label, and the list of its sections."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from enum import Enum
from typing import Any

from xlrating.errors import InputError, Stops
from xlrating.event.kind import Kind
from xlrating.event.section import USUAL_TEAM_SIZE, Event, Format, Section
from xlrating.event.tiebreaks import Tiebreak
from xlrating.limits import MAX_ROUNDS
from xlrating.locations import Location
from xlrating.rating.rules import RULES_2001, rules_on
from xlrating.tables.cells.ratings import read_games, read_rated, read_rating
from xlrating.tables.cells.settings import (
    PAIRING_WORDS,
    names_a_system,
    read_kind,
    read_pairing_options,
    read_tiebreak,
    read_time_control,
    spell_pairing_options,
)
from xlrating.tables.cells.values import (
    Cell,
    is_blank,
    quoted,
    read_flag,
    read_text,
    read_whole,
    text_of,
    text_or_blank,
)
from xlrating.tables.columns import YES_OR_NO, Column, Columns, Look, optional
from xlrating.tables.entry_columns import read_day, read_floor, read_peak
from xlrating.tables.table import Header, InputTable, RowReader, TableReader, find_header, key_of

STOPS_RATING = Stops.RATINGS | Stops.REPORT

_FORMATS = {key_of(format.value): format for format in Format} | {
    "quad": Format.QUADS,
    "rr": Format.ROUND_ROBIN,
    "drr": Format.DOUBLE_ROUND_ROBIN,
}


class Formulas(Enum):
    """What may stand beside `Rules`."""

    US_CHESS = "US Chess, by date"
    OF_2001 = "2001 formulas"
    ELO = "Classic Elo"


def read_formulas(cell: Cell) -> Formulas:
    """Which formulas to rate by, in full or by one word. A blank is those of US Chess."""
    text = text_of(cell).lower() or "us chess"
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


def read_ids(cell: Cell) -> tuple[str, ...]:
    """Several IDs, with commas or spaces between them."""
    return tuple(re.findall("[^ ,;]+", text_of(cell)))


def _read_format(cell: Cell) -> Format:
    if is_blank(cell):
        return Format.SWISS
    if key_of(cell) not in _FORMATS:
        known = ", ".join(format.value for format in Format)
        raise InputError(f"{quoted(cell)} is not a format. Choose from: {known}.")
    return _FORMATS[key_of(cell)]


def _whole(what: str, highest: int, blank: int = 0) -> Callable[[Cell], int]:
    return lambda cell: blank if is_blank(cell) else read_whole(cell, what, 1, highest)


def _for_report(label: str, field: str, hint: str) -> Column[str]:
    return Column(label, read_text, "", Stops.REPORT, hint, look=Look.CODE, field=field)


def _tiebreak(number: int, hint: str) -> Column[Tiebreak | None]:
    stops, methods = Stops.STANDINGS | Stops.AWARDS, [method.value for method in Tiebreak]
    label = f"Tiebreak {number}"
    return Column(label, optional(read_tiebreak), "", stops, hint, methods, look=Look.CODE)


class Detail(Columns):
    """The labels on Event, on a club's sheet of details, and on the calculator."""

    # fmt: off
    NAME = _for_report("Name", "name", "Such as Spring Open.")
    TIME_CONTROL = Column(
        "Time control", read_text, "", STOPS_RATING,
        "Such as G/60;d5 or G/90;+30. It decides the rating system.", width=13, look=Look.CODE,
    )
    FIRST_DAY = Column(
        "First day", read_day, "", STOPS_RATING, "Such as 2026-03-28.", width=12, look=Look.DATE
    )
    LAST_DAY = Column(
        "Last day", read_day, "", STOPS_RATING,
        "Blank for a one-day event. The last day decides the rules.", width=12, look=Look.DATE,
    )
    RATE_AS = Column(
        "Rate as", optional(read_kind), "", STOPS_RATING,
        "Only to overrule the time control, such as quick.", width=12, look=Look.CODE,
    )
    ONLINE = Column(
        "Online", read_flag, "", STOPS_RATING, "Blank is over the board.", YES_OR_NO, look=Look.CODE
    )
    RULES = Column(
        "Rules", _read_event_formulas, "", STOPS_RATING, "Blank is the US Chess rules of the day.",
        [Formulas.OF_2001.value], look=Look.CODE,
    )
    TIEBREAK_1 = _tiebreak(1, "With all four blank, a Swiss goes by Modified Median,")
    TIEBREAK_2 = _tiebreak(2, "Solkoff, Cumulative and Cumulative of opposition;")
    TIEBREAK_3 = _tiebreak(3, "a round robin by Sonneborn-Berger and the result")
    TIEBREAK_4 = _tiebreak(4, "between the tied players.")
    AFFILIATE = _for_report(
        "Affiliate ID", "affiliate_id",
        "From here on, only for the rating report. Such as A1234567.",
    )
    CITY = _for_report("City", "city", "Where the event is played.")
    STATE = _for_report("State", "state", "Such as MO.")
    ZIP_CODE = _for_report("ZIP code", "zip_code", "Such as 63108.")
    CHIEF_TD = _for_report("Chief TD's ID", "chief_td_id", "Eight digits.")
    ASSISTANT_TD = _for_report("Assistant TD's ID", "assistant_td_id", "Eight digits, or blank.")
    OTHER_TDS = Column(
        "Other TDs' IDs", read_ids, "", Stops.REPORT, "With commas between them, or blank.",
        look=Look.CODE, field="other_td_ids", spell=", ".join,
    )
    SCHOLASTIC = Column(
        "Scholastic", read_flag, "", Stops.REPORT, "Blank is no.", YES_OR_NO,
        look=Look.CODE, field="scholastic",
    )
    # Those of the calculator.
    RATING = Column(
        "Rating", optional(read_rating), hint="1523; or 1234P12 if provisional; or Unr.",
        in_template=False,
    )
    EARLIER_GAMES = Column(
        "Earlier games", read_games, hint="Rated games so far, if under 50.", in_template=False
    )
    PEAK = Column(
        "Peak", read_peak, hint="Your highest established rating, if known.", in_template=False
    )
    FLOOR = Column(
        "Floor", read_floor, hint="Only if your floor is not the peak's.", in_template=False
    )
    TARGET = Column(
        "Target rating", optional(read_rated), hint="A rating to reach, such as 1600.",
        in_template=False,
    )
    # fmt: on


class SectionColumn(Columns):
    """The columns of Sections. Where one that is also a detail is blank, the event's holds."""

    # fmt: off
    NAME = Column("Name", read_text, width=20, look=Look.WORDS, field="name")
    FORMAT = Column(
        "Format", _read_format, choices=[format.value for format in Format], width=19,
        field="format", spell=lambda format: format.value,
    )
    ROUNDS = Column(
        "Rounds", _whole("a number of rounds", MAX_ROUNDS), "", Stops.PAIRING,
        "For a Swiss or a match.", field="planned_rounds",
    )
    TIME_CONTROL = Detail.TIME_CONTROL
    FIRST_DAY = Detail.FIRST_DAY
    LAST_DAY = Detail.LAST_DAY
    RATE_AS = Detail.RATE_AS
    PAIRING = Column(
        "Pairing", read_pairing_options, "", Stops.PAIRING, f"Any of: {', '.join(PAIRING_WORDS)}.",
        width=22, look=Look.WORDS, field="pairing_options", spell=spell_pairing_options,
    )
    TEAM_SIZE = Column(
        "Team size", _whole("a team's size", 99, USUAL_TEAM_SIZE), "", Stops.AWARDS,
        f"How many players count for a team. Blank is {USUAL_TEAM_SIZE}.",
        field="team_size", spell=lambda size: None if size == USUAL_TEAM_SIZE else size,
    )
    # fmt: on


class _DetailColumn(Columns):
    LABEL = Column("Detail", read_text)
    ENTRY = Column("Entry", read_text)


DETAIL_HEADINGS = tuple(column.heading for column in _DetailColumn.ALL)
TIEBREAKS = (Detail.TIEBREAK_1, Detail.TIEBREAK_2, Detail.TIEBREAK_3, Detail.TIEBREAK_4)


def find_details(table: InputTable) -> RowReader:
    """Each entry is beside its label, or in the column headed `Entry` where there is one."""
    header = find_header(table, _DetailColumn, *_DetailColumn.ALL) or Header(table)
    labels_at, entries_at = map(header.columns.get, _DetailColumn.ALL)
    locations: dict[Column[Any], Location] = {}
    for row in header.filled_rows():
        for at, cell in enumerate(table.row(row), 1):
            if labels_at in (None, at) and cell and (detail := Detail.named(cell)):
                locations.setdefault(detail, Location(table.sheet, row, entries_at or at + 1))
                break
    return RowReader(table, locations, [])


def read_event_details(details: RowReader, event: Event) -> None:
    """Give the event its details."""
    event.detail_cells = {detail.heading: at for detail, at in details.locations.items()}
    details.fill(event)
    event.rules_2001 = details.value(Detail.RULES) is Formulas.OF_2001
    event.start_date, event.end_date = _read_days(details, event)


def _read_days(details: RowReader, event: Event) -> tuple[date | None, date | None]:
    """The first day and the last. The one that picks the rules must have some."""

    def read_last(cell: Cell) -> date | None:
        day = read_day(cell)
        if day and first and day < first:
            raise InputError(f"{day} is before the first day, {first}. Correct one of the two.")
        return day if day is None or event.rules_2001 else rules_on(day).day

    first = details.value(Detail.FIRST_DAY)
    last = details.value(Detail.LAST_DAY, read_last)
    if first and not (last or event.end_date):
        first = details.value(Detail.FIRST_DAY, read_last)
    return first, last


def read_timing(*sources: RowReader) -> tuple[str, Kind | None]:
    """The time control, and the kind that it or `Rate as` decides. Earlier sources prevail."""

    def source_of(detail: Column[Any]) -> RowReader:
        return next((source for source in sources if source.is_filled(detail)), sources[0])

    timing, rate_as = source_of(Detail.TIME_CONTROL), source_of(Detail.RATE_AS)
    control, words = timing.value(Detail.TIME_CONTROL), text_or_blank(rate_as.cell(Detail.RATE_AS))
    asked = rate_as.value(Detail.RATE_AS) or Kind()
    online = source_of(Detail.ONLINE).value(Detail.ONLINE) or asked.online
    asked = replace(asked, online=online, dual=asked.dual and not online)
    if control and not names_a_system(words):
        try:
            timed = read_time_control(control).kind(online=online)
            return control, replace(asked, system=timed.system, dual=timed.dual)
        except InputError as error:
            timing.refuse(Detail.TIME_CONTROL, f"{Detail.TIME_CONTROL.heading}: {error}")
    return control, asked if words or online else None


def read_sections(header: Header, event: Event, details: RowReader) -> dict[str, Section]:
    """Each section by the `key_of` its name, as yet without entries."""
    sections: dict[str, Section] = {}
    for row in TableReader(header, header.filled_rows([SectionColumn.NAME])):
        section = _read_section(replace(row, problems=[]), event, details)
        if (
            section.name
            and (first := sections.setdefault(key_of(section.name), section)) is not section
        ):
            text = f"{section.name} is listed twice. Delete one row, or give it another name."
            first.problems.append(header.problem(row.row, SectionColumn.NAME, text))
    return sections


def _read_section(row: RowReader, event: Event, details: RowReader) -> Section:
    section = Section([], row=row.row)
    row.fill(section)
    section.tiebreaks = list(dict.fromkeys(filter(None, map(details.value, TIEBREAKS))))
    section.start_date, section.end_date = _read_days(row, event)
    section.time_control, section.kind = read_timing(row, details)
    if section.pairing_options.double and section.swiss:
        section.games_per_round = 2
    if section.format is Format.MATCH:
        section.kind = replace(section.kind or Kind(), match=True)
    if event.rules_2001 and section.kind:
        try:
            RULES_2001.check(section.kind)
        except InputError as error:
            row.refuse(SectionColumn.NAME, str(error).replace("kind", "Rate as", 1), STOPS_RATING)
    section.problems = [replace(bad, text=f"{section.name}, {bad.text}") for bad in row.problems]
    return section
