"""The list of an event's sections: how each is paired, timed and rated."""

from dataclasses import replace

from xlrating.errors import InputError, Stops
from xlrating.event.kind import Kind
from xlrating.event.section import USUAL_TEAM_SIZE, Event, Format, Section
from xlrating.limits import MAX_ROUNDS
from xlrating.pairing.options import PairingOptions
from xlrating.rating.rules import RULES_2001
from xlrating.tables.cells.settings import read_pairing_options
from xlrating.tables.cells.values import Cell, quoted, read_whole, text_of
from xlrating.tables.details import (
    SECTION_DETAILS,
    STOPS_RATING,
    Details,
    read_days,
    read_tiebreak_order,
    read_timing,
)
from xlrating.tables.table import InputTable, key_of

NAME, FORMAT, ROUNDS, PAIRING, TEAM_SIZE = "Name", "Format", "Rounds", "Pairing", "Team size"
SECTION_HEADINGS = (
    NAME,
    FORMAT,
    ROUNDS,
    *(detail.value for detail in SECTION_DETAILS),
    PAIRING,
    TEAM_SIZE,
)

_FORMATS = {key_of(format.value): format for format in Format} | {
    "quad": Format.QUADS,
    "rr": Format.ROUND_ROBIN,
    "drr": Format.DOUBLE_ROUND_ROBIN,
}


def read_sections(table: InputTable, event: Event, details: Details) -> dict[str, Section]:
    """Each section by the `key_of` its name, as yet without entries.

    A blank in a section's row takes what the event's details say.
    """
    found = table.find_headings([NAME, FORMAT])
    if found is None:
        text = f"No row holds the headings {NAME} and {FORMAT}. Put them back, or undo the change."
        event.problems.append(table.problem(0, None, text))
        return {}
    header, positions = found
    sections: dict[str, Section] = {}
    for index in table.filled_rows(below=header):
        columns = {heading: positions.get(key_of(heading)) for heading in SECTION_HEADINGS}
        section = _read_row(table, index, columns, event, details)
        if section is None:
            continue
        first = sections.setdefault(key_of(section.name), section)
        if first is not section:
            text = f"{section.name} is listed twice. Delete one row, or give it another name."
            first.problems.append(table.problem(index, columns[NAME], text))
    return sections


def _read_row(
    table: InputTable, index: int, columns: dict[str, int | None], event: Event, details: Details
) -> Section | None:
    cells = {
        detail: (index, position)
        for detail in SECTION_DETAILS
        if (position := columns[detail.value]) is not None
    }
    row = Details(table, cells)
    name = row.read(index, columns[NAME], NAME, text_of)
    if not name:
        return None
    section = Section([], name, problems=row.problems, tiebreaks=read_tiebreak_order(details))
    section.start_date, section.end_date = read_days(row, event)
    section.time_control, section.kind = read_timing(row, details)

    format = row.read(index, columns[FORMAT], name, _read_format)
    rounds = row.read(index, columns[ROUNDS], name, _read_rounds, Stops.PAIRING)
    options = row.read(index, columns[PAIRING], name, read_pairing_options, Stops.PAIRING)
    team_size = row.read(index, columns[TEAM_SIZE], name, _read_team_size, Stops.AWARDS)
    section.format = format or Format.SWISS
    section.planned_rounds = rounds or 0
    section.pairing_options = options or PairingOptions()
    section.team_size = team_size or USUAL_TEAM_SIZE
    if section.pairing_options.double and section.format is Format.SWISS:
        section.games_per_round = 2
    if section.format is Format.MATCH:
        section.kind = replace(section.kind or Kind(), match=True)
    if event.rules_2001 and section.kind:
        try:
            RULES_2001.check(section.kind)
        except InputError as error:
            text = str(error).replace("kind", name, 1)
            row.refuse(index, columns[NAME], text, STOPS_RATING)
    return section


def _read_format(cell: Cell) -> Format:
    if key_of(cell) not in _FORMATS:
        known = ", ".join(format.value for format in Format)
        raise InputError(f"{quoted(cell)} is not a format. Choose from: {known}.")
    return _FORMATS[key_of(cell)]


def _read_rounds(cell: Cell) -> int:
    return read_whole(cell, "a number of rounds", 1, MAX_ROUNDS)


def _read_team_size(cell: Cell) -> int:
    return read_whole(cell, "a team's size", 1, 99)
