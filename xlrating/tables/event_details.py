"""The event's details, each beside its label, and the list of its sections."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from datetime import date
from enum import Enum
from functools import partial
from typing import Any

from xlrating.errors import InputError, Problem, Stops
from xlrating.event.kind import Kind
from xlrating.event.section import USUAL_TEAM_MINIMUM, USUAL_TEAM_SIZE, Event, Format, Section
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
from xlrating.tables.prize_words import read_eligibility
from xlrating.tables.table import (
    Header,
    InputTable,
    RowReader,
    TableReader,
    find_header,
    key_of,
    may_be_meant,
)

STOPS_RATING = Stops.RATINGS | Stops.REPORT
NOT_RATED = "not rated"

_FORMATS = {key_of(format.value): format for format in Format} | {
    "quad": Format.QUADS,
    "rr": Format.ROUND_ROBIN,
    "drr": Format.DOUBLE_ROUND_ROBIN,
    **dict.fromkeys(("extra", "extragame", "extraratedgames", "sidegames"), Format.EXTRA_GAMES),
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


def _read_rate_as(cell: Cell) -> Kind | None:
    """None is not rated. `rated` lets a section be rated in an event that is not."""
    if key_of(cell) in ("notrated", "nonrated", "unrated", "none", "no"):
        return None
    try:
        return read_kind("" if key_of(cell) == "rated" else cell)
    except InputError as error:
        raise InputError(f'{error} Or type "{NOT_RATED}".') from None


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
        "Rate as", _read_rate_as, "", STOPS_RATING,
        "Blank goes by the time control.", [NOT_RATED, "regular", "dual", "quick", "blitz"],
        width=12, look=Look.CODE,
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
    TEAM_MINIMUM = Column(
        "Team minimum", _whole("a number of players", 99, USUAL_TEAM_MINIMUM), "", Stops.AWARDS,
        f"The fewest players who make a team. Blank is {USUAL_TEAM_MINIMUM}.", width=10,
        field="team_minimum", spell=lambda count: None if count == USUAL_TEAM_MINIMUM else count,
    )
    OPEN_TO = Column(
        "Open to", read_text, "", Stops.NOTHING,
        "Who may enter, such as U1200, Grades K-3 or All. Blank goes by the section's name.",
        width=14, look=Look.WORDS,
    )
    FIRST_BOARD = Column(
        "First board", _whole("a board's number", 9999), "", Stops.PAIRING,
        "The first pairing fills it in. Type 1 for a section with a room of its own.",
        field="first_board",
    )
    MERGE_ROUND = Column(
        "Merge round", _whole("a round", MAX_ROUNDS), "", Stops.PAIRING,
        "With a Schedule on Entries: the first round in which all are paired together.",
        field="merge_round",
    )
    # fmt: on


_SWISS_ONLY = (SectionColumn.PAIRING, SectionColumn.MERGE_ROUND)
_UNUSED: dict[Format, Sequence[Column[Any]]] = {
    Format.SWISS: (),
    # The last group of a section of quads may be a small Swiss.
    Format.QUADS: (SectionColumn.MERGE_ROUND,),
    Format.EXTRA_GAMES: (
        *_SWISS_ONLY, SectionColumn.ROUNDS, SectionColumn.TEAM_SIZE, SectionColumn.TEAM_MINIMUM,
        SectionColumn.OPEN_TO, SectionColumn.FIRST_BOARD,
    ),
}  # fmt: skip
"""The columns that mean nothing to a format. For any other it is those of `_SWISS_ONLY`."""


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
    details = RowReader(table, locations, [])
    for row in header.filled_rows():
        cells = table.row(row)
        known = (at for at, cell in enumerate(cells, 1) if cell and Detail.named(cell))
        at = labels_at or next(known, 0)
        label, location = table.cell(row, at), Location(table.sheet, row, entries_at or at + 1)
        detail, is_filled = Detail.named(label), not is_blank(table.cell(row, location.column))
        if detail and (detail not in locations or (is_filled and not details.is_filled(detail))):
            locations[detail] = location
        elif at and is_filled and (doubt := _doubt(label)):
            details.problems.append(Problem(doubt, location, Stops.NOTHING))
    return details


def _doubt(label: Cell) -> str:
    """The question about an entry that is not read. A label of the director's own raises none."""
    if detail := Detail.named(label):
        return f"{detail.heading} is given twice, and the first is read. Clear one of the two."
    if is_blank(label):
        return "This entry has no label, so it is not read. Type one on its left, or clear it."
    meant = Detail.resembled_by(label)
    return may_be_meant(label, meant) if meant else ""


def read_report_details(details: RowReader, event: Event) -> None:
    """Give the event the details that a club also has, and the cell of each."""
    event.detail_cells = {detail.heading: at for detail, at in details.locations.items()}
    details.fill(event)


def read_event_details(details: RowReader, event: Event) -> None:
    """Give the event its details."""
    read_report_details(details, event)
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


def _source_of(sources: Sequence[RowReader], detail: Column[Any]) -> RowReader:
    return next((source for source in sources if source.is_filled(detail)), sources[0])


def read_timing(*sources: RowReader) -> tuple[str, Kind | None]:
    """The time control, and the kind that it or `Rate as` decides. Earlier sources prevail."""
    source_of = partial(_source_of, sources)
    timing, rate_as = source_of(Detail.TIME_CONTROL), source_of(Detail.RATE_AS)
    control, words = timing.value(Detail.TIME_CONTROL), text_or_blank(rate_as.cell(Detail.RATE_AS))
    asked = rate_as.value(Detail.RATE_AS)
    if asked is None:
        return control, None
    online = source_of(Detail.ONLINE).value(Detail.ONLINE) or asked.online
    asked = replace(asked, online=online, dual=asked.dual and not online)
    if control and not names_a_system(words):
        try:
            timed = read_time_control(control).kind(online=online)
            return control, replace(asked, system=timed.system, dual=timed.dual)
        except InputError as error:
            timing.refuse(Detail.TIME_CONTROL, f"{Detail.TIME_CONTROL.heading}: {error}")
    return control, asked if words or online else None


def read_sections(
    header: Header, event: Event, details: RowReader, own_headings: Collection[str]
) -> dict[str, Section]:
    """Each section by the `key_of` its name, as yet without entries.

    `Open to` may name one of the `own_headings` of Entries.
    """
    reader = TableReader(header, header.filled_rows(header.columns))
    event.problems += [*header.warnings, *reader.doubtful_headings(SectionColumn)]
    sections: dict[str, Section] = {}
    for row in reader:
        section = _read_section(replace(row, problems=[]), event, details, own_headings)
        if not section.name:
            event.problems += section.problems
            text = "This section has no name. Type one, or clear the row."
            event.problems.append(header.problem(row.row, SectionColumn.NAME, text, Stops.NOTHING))
        elif (first := sections.setdefault(key_of(section.name), section)) is not section:
            text = f"{section.name} is listed twice. Delete one row, or give it another name."
            first.problems.append(header.problem(row.row, SectionColumn.NAME, text))
    return sections


def _read_section(
    row: RowReader, event: Event, details: RowReader, own_headings: Collection[str]
) -> Section:
    section = Section([], row=row.row)
    row.fill(section)
    section.tiebreaks = list(dict.fromkeys(filter(None, map(details.value, TIEBREAKS))))
    section.start_date, section.end_date = _read_days(row, event)
    section.time_control, section.kind = read_timing(row, details)
    section.rated = _source_of([row, details], Detail.RATE_AS).value(Detail.RATE_AS) is not None
    if words := row.value(SectionColumn.OPEN_TO):
        try:
            section.open_to = read_eligibility(words, own_headings)
        except InputError as error:
            row.refuse(SectionColumn.OPEN_TO, f"Open to: {error}")
    if section.pairing_options.double and section.swiss:
        section.games_per_round = 2
    if section.format is Format.MATCH and section.rated:
        section.kind = replace(section.kind or Kind(), match=True)
    if event.rules_2001 and section.kind:
        try:
            RULES_2001.check(section.kind)
        except InputError as error:
            row.refuse(SectionColumn.NAME, str(error).replace("kind", "Rate as", 1), STOPS_RATING)
    _check_settings(row, section)
    subject = f"{section.name}, " if section.name else ""
    section.problems = [replace(bad, text=subject + bad.text) for bad in row.problems]
    return section


def _check_settings(row: RowReader, section: Section) -> None:
    """Point out each setting that can be read, but can have no effect."""
    unused = list(filter(row.is_filled, _UNUSED.get(section.format, _SWISS_ONLY)))
    if section.format is Format.QUADS and section.pairing_options.double:
        unused.append(SectionColumn.PAIRING)
    for column in unused:
        text = (
            f"{column.heading}: this has no effect where Format is {section.format.value}. "
            "Clear it, or change the format."
        )
        row.refuse(column, text, Stops.NOTHING)
    if row.is_filled(SectionColumn.TEAM_MINIMUM) and section.team_minimum > section.team_size:
        text = (
            f"Team minimum: only {section.team_size} players count. Lower it, or raise Team size."
        )
        row.refuse(SectionColumn.TEAM_MINIMUM, text, Stops.NOTHING)
    if section.swiss and section.merge_round > section.planned_rounds > 0:
        text = f"Merge round: there is no round {section.merge_round}. Correct it, or Rounds."
        row.refuse(SectionColumn.MERGE_ROUND, text)
