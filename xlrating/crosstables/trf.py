"""FIDE's tournament report file, TRF16. Its letters and its ratings are not US Chess's."""

import re
from collections.abc import Sequence
from datetime import date
from math import ceil

from xlrating.errors import InputError, Problem, TableError
from xlrating.event.checks import check_size
from xlrating.event.entry import Background, Entry, Record
from xlrating.event.result import BYES, Color, Outcome, Result
from xlrating.event.section import Event, Format, Section
from xlrating.locations import Location
from xlrating.tables.cells.ratings import read_rating
from xlrating.tables.cells.settings import timed_kind
from xlrating.tables.cells.values import (
    date_order,
    quoted,
    read_date,
    read_whole,
    text_of,
    text_or_blank,
    tried,
)
from xlrating.tables.chart_results import section_problems
from xlrating.tables.entry_columns import read_total
from xlrating.tables.titles import days_in

_PLAYER = re.compile(r"001 [ \d]{3}\d ", re.ASCII)
_FIRST_ROUND, _ROUND_WIDTH = 89, 10
_ROUND = re.compile(r"  ([ \d]{4}) ([wb -]) (.)", re.ASCII)
_OUTCOMES = {
    "1": Outcome.WIN,
    "=": Outcome.DRAW,
    "0": Outcome.LOSS,
    "+": Outcome.FORFEIT_WIN,
    "-": Outcome.FORFEIT_LOSS,
    # Games of less than one move, which are not rated.
    "w": Outcome.FORFEIT_WIN,
    "d": Outcome.FORFEIT_DRAW,
    "l": Outcome.FORFEIT_LOSS,
    "f": Outcome.FULL_BYE,
    "u": Outcome.FULL_BYE,
    "h": Outcome.HALF_BYE,
    "z": Outcome.UNPAIRED,
    " ": Outcome.UNPAIRED,
}
_COLORS = {"w": Color.WHITE, "b": Color.BLACK}
# These records set other points than 1, ½ and 0, so the totals prove nothing.
_SCORING = {"162", "299", "XXS", "BBW", "BBD", "BBL", "BBZ", "BBF", "BBU"}


def is_trf(lines: Sequence[str]) -> bool:
    """Whether any line is a player's in this format."""
    return any(_PLAYER.match(line) for line in lines)


def read_trf(lines: Sequence[str]) -> Event:
    """Read the file's one section. Everyone is new to US Chess, and starts from FIDE's rating."""
    facts = {line[:3]: text_or_blank(line[4:]) for line in lines}
    section = _described(facts)
    players = [(n, line.rstrip()) for n, line in enumerate(lines, 1) if line.startswith("001")]
    width = max(len(line) for _, line in players)
    rounds = max(0, ceil((width - _FIRST_ROUND) / _ROUND_WIDTH))
    check_size(len(players), rounds)
    totals, problems = [], []
    for row, short in players:
        line = short.replace("\xa0", " ").ljust(_FIRST_ROUND + _ROUND_WIDTH * rounds)
        entry = Entry(0, record=Record(None, 0), row=row)
        try:
            _read_player(line, entry, section.end_date or date.today())
            totals.append(None if _SCORING & facts.keys() else read_total(line[80:84]))
        except InputError as error:
            problems.append(Problem(f"{entry}: {error}", Location(row=row)))
        section.entries.append(entry)
    stated = re.match(r"\d{1,6}", facts.get("062", ""), re.ASCII)
    if stated and int(stated[0]) > len(players):
        text = f"The file has {len(players)} of its {stated[0]} players. Export it again."
        problems.append(Problem(text))
    if problems := problems or section_problems(section, totals):
        raise TableError(problems)
    return Event([section], facts.get("012", ""), section.start_date, section.end_date)


def _described(facts: dict[str, str]) -> Section:
    section = Section([])
    if "robin" in facts.get("092", "").lower():
        section.format = Format.ROUND_ROBIN
    spelled = [facts.get(code, "")[:80] for code in ("042", "052")]
    order = date_order(spelled)
    days = [tried(lambda cell: read_date(cell, order), text) for text in spelled]
    if known := [*filter(None, days)] or tried(days_in, " ".join(spelled)):
        section.start_date, section.end_date = min(known), max(known)
    # The line is free text, and often names no control at all.
    if kind := timed_kind(facts.get("122")):
        section.kind, section.time_control = kind, facts["122"]
    return section


def _read_player(line: str, entry: Entry, day: date) -> None:
    entry.name = text_of(line[14:47])
    entry.number = read_whole(line[4:8], "a starting number", lowest=1)
    if any(line[gap] != " " for gap in (8, 47, 52, 79, 84)):
        raise InputError("the line's columns are out of place. Export the file again.")
    born = tried(read_date, line[69:79]) if len(line[69:79].strip()) == 10 else None
    year = re.match(r"(19|20)\d\d", line[69:79], re.ASCII)
    age = day.year - int(year[0]) if year and not born else None
    entry.background = Background(age, born, fide=read_rating(line[48:52]).rating)
    for start in range(_FIRST_ROUND, len(line), _ROUND_WIDTH):
        entry.results.append(_read_result(line[start : start + _ROUND_WIDTH], len(entry.results)))


def _read_result(text: str, index: int) -> Result | None:
    match = _ROUND.fullmatch(text.lower())
    if match is None or match[3] not in _OUTCOMES:
        raise InputError(
            f"{quoted(text)} in round {index + 1} is not an opponent, a color and a result in "
            "their columns. Export the file again."
        )
    opponent, outcome = read_whole(match[1].strip() or 0, "an opponent"), _OUTCOMES[match[3]]
    if not opponent:
        return Result(BYES[outcome.points])
    if match[3] == " ":
        return None
    return Result(outcome, opponent, _COLORS.get(match[2]) if outcome.rated else None)
