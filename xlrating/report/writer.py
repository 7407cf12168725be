"""Writing a checked event: the three files for US Chess, or crosstables for WinTD."""

import re
from datetime import date

from anyascii import anyascii

from xlrating.crosstables.delimited import csv_text
from xlrating.event.entry import Entry
from xlrating.event.kind import System
from xlrating.event.result import NOT_PAIRED, Result
from xlrating.event.section import Event, Section
from xlrating.report import layout
from xlrating.report.layout import Values, dbf_bytes
from xlrating.report.rounds import (
    as_reported,
    event_days,
    reported_rating,
    section_days,
    section_name,
)
from xlrating.tables.cells.settings import read_time_control
from xlrating.tables.cells.values import Cell, printable, tried


def plain(text: str) -> str:
    """The text in ASCII, since nobody knows what US Chess makes of other letters."""
    return " ".join(printable(anyascii(printable(text))).split())


def report_files(event: Event, today: date) -> dict[str, bytes]:
    """The content of the three files, by name."""
    reported = [as_reported(section) for section in event.sections]
    rounds = max(len(entries[0].results) for entries in reported)
    sections, players = [], []
    for number, (section, entries) in enumerate(zip(event.sections, reported, strict=True), 1):
        sections.append(_section_values(event, section, number, entries))
        players += [_player_values(entry, section, number, rounds) for entry in entries]
    round_fields = {layout.round_field(n + 1): layout.ROUND_WIDTH for n in range(rounds)}
    return {
        layout.HEADER: dbf_bytes(layout.HEADER_FIELDS, [_header_values(event)], today),
        layout.SECTIONS: dbf_bytes(layout.SECTION_FIELDS, sections, today),
        layout.PLAYERS: dbf_bytes(layout.PLAYER_FIELDS | round_fields, players, today),
    }


def _header_values(event: Event) -> Values:
    first, last = event_days(event)
    return {
        "H_FORMAT": "2C",
        "H_PROGRAM": "XLRATING",
        "H_NAME": plain(event.name),
        "H_TOT_SECT": str(len(event.sections)),
        "H_BEG_DATE": f"{first:%Y%m%d}",
        "H_END_DATE": f"{last:%Y%m%d}",
        "H_AFF_ID": event.affiliate_id.upper(),
        "H_CITY": plain(event.city),
        "H_STATE": event.state.upper(),
        "H_ZIPCODE": event.zip_code,
        "H_COUNTRY": "USA",
        "H_SENDCROS": "N",
        "H_CTD_ID": event.chief_td_id,
        "H_ATD_ID": event.assistant_td_id,
        "H_OTHER_TD": ",".join(event.other_td_ids),
    }


def _section_values(event: Event, section: Section, number: int, entries: list[Entry]) -> Values:
    first, last = section_days(event, section)
    control = tried(read_time_control, section.time_control)
    kind = control.kind() if control else None
    letter = "R"
    if kind and (kind.dual or kind.system is not System.REGULAR):
        # Blitz has no letter. US Chess has taken it under D, and goes by the time control.
        letter = "Q" if kind.system is System.QUICK else "D"
    return {
        "S_SEC_NUM": str(number),
        "S_SEC_NAME": plain(section_name(section, number)),
        "S_R_SYSTEM": letter,
        "S_TIMECTL": str(control or ""),
        "S_CTD_ID": event.chief_td_id,
        "S_ATD_ID": event.assistant_td_id,
        # Type R has two meanings. A round robin may be reported as a Swiss, round by round.
        "S_TRN_TYPE": "S",
        "S_TOT_RNDS": str(len(entries[0].results)),
        "S_LST_PAIR": str(len(entries)),
        "S_BEG_DATE": f"{first:%Y%m%d}",
        "S_END_DATE": f"{last:%Y%m%d}",
        "S_SCH_LVL": "S" if event.scholastic else "",
        "S_GR_PRIX": "N",
        "S_FIDE": "N",
    }


def _player_values(entry: Entry, section: Section, number: int, rounds: int) -> Values:
    results = entry.results + [None] * (rounds - len(entry.results))
    return {
        "D_SEC_NUM": str(number),
        "D_PAIR_NUM": str(entry.number),
        "D_MEM_ID": entry.member_id,
        "D_NAME": plain(entry.name),
        "D_STATE": plain(entry.state).upper(),
        "D_RATING": str(reported_rating(entry, section)),
    } | {layout.round_field(n): _cell(result or NOT_PAIRED) for n, result in enumerate(results, 1)}


def _cell(result: Result) -> str:
    return f"{result.outcome.code}{result.opponent}{result.color.value if result.color else ''}"


def wintd_files(event: Event) -> dict[str, bytes]:
    """A CSV file for each section, by name, since WinTD takes one at a time."""
    files = {}
    for number, section in enumerate(event.sections, 1):
        words = re.findall("[A-Za-z0-9]+", plain(section_name(section, number)))
        files[f"{'-'.join([str(number), *words])}.csv"] = csv_text(_rows(section)).encode()
    return {name: content.replace(b"\n", b"\r\n") for name, content in files.items()}


def _rows(section: Section) -> list[list[Cell]]:
    entries = as_reported(section)
    rounds = [f"Rnd {index + 1}" for index in range(len(entries[0].results))]
    rows: list[list[Cell]] = [["No.", "Name", "ID", "Rate", "St", "Exp.", *rounds]]
    for entry in entries:
        rating = reported_rating(entry, section) or ""
        expires = f"{entry.expires:%m/%d/%Y}" if entry.expires not in (None, date.max) else ""
        results = [f"{r.outcome.code}{r.opponent or ''}" for r in entry.results if r]
        name, state = plain(entry.name), plain(entry.state)
        rows.append([entry.number, name, entry.member_id, rating, state, expires, *results])
    return rows
