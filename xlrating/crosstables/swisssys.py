"""SwissSys 11's own file, .sjson, as wall charts. Its contact details are never looked at."""

import re

from xlrating.crosstables.json_values import Object, objects_at, value_at
from xlrating.crosstables.layouts import Transcript
from xlrating.errors import FileError, InputError, Problem, Stops, TableError
from xlrating.event.checks import check_size
from xlrating.event.section import Event, Format, Section
from xlrating.locations import Location
from xlrating.tables.cells.settings import timed_kind
from xlrating.tables.cells.values import Cell, read_date, text_of, tried, whole_in

_HEADINGS = {
    "Pair number": "No", "Name": "Name", "ID": "ID", "Rating": "Rating", "State": "State",
    "Team": "Team", "Exp1": "Expires",
}  # fmt: skip
_CODES = {"+": "W", "=": "D", "-": "L"}
_STILL_PLAYING = "~"
_RESULT = re.compile(r"(?P<sign>[-+=~$#%A-Z]);(?P<opponent>-?\d+);(?P<color>[WB]?).*", re.ASCII)
_ROUND_ROBIN = 3


def is_swisssys(document: object) -> bool:
    """Whether a JSON document is a SwissSys tournament."""
    return isinstance(document, dict) and isinstance(document.get("Overview"), dict)


def read_swisssys(tournament: Object) -> Event:
    """Read each section that has players."""
    overview = tournament["Overview"]
    event = Event([], text_of(value_at(overview, "Tournament title")))
    event.start_date = tried(read_date, value_at(overview, "Starting date"))
    event.end_date = tried(read_date, value_at(overview, "Ending date"))
    problems: list[Problem] = []
    for stored in objects_at(tournament, "Sections"):
        if not objects_at(stored, "Players"):
            continue
        try:
            section = _read_section(stored)
        except TableError as error:
            problems += error.problems
            continue
        control = value_at(stored, "Section time control")
        section.time_control = text_of(control or value_at(overview, "Tournament time controls"))
        section.kind = timed_kind(section.time_control)
        section.start_date, section.end_date = event.start_date, event.end_date
        event.sections.append(section)
    if problems:
        raise TableError(problems)
    if not event.sections:
        raise FileError("This SwissSys tournament has no players yet.")
    return event


def _read_section(stored: Object) -> Section:
    name, players = text_of(value_at(stored, "Section name")), objects_at(stored, "Players")
    planned = whole_in(value_at(stored, "Final round")) or 0
    check_size(len(players), planned)
    results = [_results(player, planned) for player in players]
    rounds = max(1, *map(len, results))
    check_size(len(players), rounds)
    chart = Transcript()
    chart.add([*_HEADINGS.values(), *(f"R{number + 1}" for number in range(rounds))], name)
    for player, cells in zip(players, results, strict=True):
        chart.add([*(value_at(player, key) for key in _HEADINGS), *cells], name)
    section = chart.read().sections[0]
    section.name, section.planned_rounds = name, planned
    if stored.get("Type") == _ROUND_ROBIN:
        section.format = Format.ROUND_ROBIN
    if stored.get("Exclude from ratings"):
        text = "SwissSys marks it as not to be rated. Open the results, and remove this section."
        section.problems.append(Problem(text, Location(label=name), Stops.REPORT))
    return section


def _results(player: Object, planned_rounds: int) -> list[Cell]:
    """The rounds paired so far, and then the byes asked for: `1 3z`, where z is no points."""
    stored = player.get("Results") or []
    if not isinstance(stored, list):
        raise InputError('"Results" is not a list. Save the file again.')
    cells: list[Cell] = [_result(ascii(result).strip("'")) for result in stored]
    asked = text_of(value_at(player, "Reserved byes")).lower()
    byes = {int(number): mark for number, mark in re.findall(r"([0-9]{1,3})([a-z]?)", asked)}
    for number in sorted(byes):
        if len(cells) < number <= planned_rounds and byes[number] in ("", "z"):
            cells += [None] * (number - 1 - len(cells)) + ["U" if byes[number] else "H"]
    return cells


def _result(stored: str) -> str:
    """Turn `+;3;W;1;3;3;0` into `W3W`. What is not understood is left for the reader to refuse."""
    found = _RESULT.fullmatch(stored)
    if found is None:
        return stored
    if found["sign"] == _STILL_PLAYING:
        return ""
    code = _CODES.get(found["sign"], found["sign"])
    has_opponent = found["opponent"][0] not in "-0"
    return code + found["opponent"] + found["color"] if has_opponent else code
