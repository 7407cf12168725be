"""An event from the three files of a rating report."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from xlrating.crosstables.msa import KINDS
from xlrating.errors import FileError, InputError, Problem, TableError
from xlrating.event.checks import check_size
from xlrating.event.entry import Entry, Record
from xlrating.event.result import NOT_PAIRED, Result
from xlrating.event.section import Event, Format, Section
from xlrating.locations import Location
from xlrating.reading.containers import read_bytes
from xlrating.report.layout import (
    FILE_NAMES,
    HEADER,
    PLAYERS,
    SECTIONS,
    Values,
    is_dbf,
    read_records,
    round_field,
)
from xlrating.tables.cells.ratings import read_rating
from xlrating.tables.cells.results import read_result
from xlrating.tables.cells.settings import timed_kind
from xlrating.tables.cells.values import read_date, read_whole, tried, whole_in
from xlrating.tables.chart_results import as_two_rounds, has_signs, read_two_games, section_problems

Numbered = list[tuple[int, Values]]


def read_report(
    headers: Sequence[Values], sections: Sequence[Values], players: Sequence[Values]
) -> Event:
    """Read an event from the records of the three files, which must agree."""
    if len(headers) != 1 or "H_FORMAT" not in headers[0]:
        raise FileError(
            f"{HEADER} is not the header of one event in format 2C. The format of 1991 holds no "
            "ratings; have the pairing program write the newer one."
        )
    event = _read_event(headers[0])
    by_section: dict[int | None, Numbered] = {}
    for row, player in enumerate(players, 1):
        by_section.setdefault(whole_in(player.get("D_SEC_NUM")), []).append((row, player))
    problems: list[Problem] = []
    for values in sections:
        members = by_section.pop(whole_in(values.get("S_SEC_NUM")), [])
        event.sections.append(section := _described(values))
        if not members or len(members) != whole_in(values.get("S_LST_PAIR")):
            problems.append(_mismatch(f'"{section.name}" has {len(members)} players in {PLAYERS}'))
        else:
            problems += _read_players(section, values, members)
        event.scholastic |= values.get("S_SCH_LVL", "") in ("S", "P", "J")
    if by_section or not sections or whole_in(headers[0].get("H_TOT_SECT")) != len(sections):
        problems.append(_mismatch(f"{SECTIONS} lists {len(sections)} sections"))
    if problems:
        raise TableError(
            problem.labeled(
                f"{PLAYERS}, record {problem.location.row}" if problem.location.row else ""
            )
            for problem in problems
        )
    return event


def _mismatch(fact: str) -> Problem:
    return Problem(f"{fact}, and the other files disagree. Use three files from one report.")


def _read_event(values: Values) -> Event:
    return Event(
        [],
        values.get("H_NAME", ""),
        tried(read_date, values.get("H_BEG_DATE")),
        tried(read_date, values.get("H_END_DATE")),
        affiliate_id=values.get("H_AFF_ID", ""),
        city=values.get("H_CITY", ""),
        state=values.get("H_STATE", ""),
        zip_code=values.get("H_ZIPCODE", ""),
        chief_td_id=values.get("H_CTD_ID", ""),
        assistant_td_id=values.get("H_ATD_ID", ""),
        other_td_ids=tuple(re.findall(r"\w+", values.get("H_OTHER_TD", ""))),
    )


def _described(values: Values) -> Section:
    control, style = values.get("S_TIMECTL", ""), values.get("S_TRN_TYPE")
    # US Chess goes by the time control, whatever the letter says.
    kind = timed_kind(control) or KINDS.get(values.get("S_R_SYSTEM", ""))
    return Section(
        [],
        values.get("S_SEC_NAME", ""),
        kind and replace(kind, match=style == "M"),
        control,
        tried(read_date, values.get("S_BEG_DATE")),
        tried(read_date, values.get("S_END_DATE")),
        format=Format.ROUND_ROBIN if style == "R" else Format.SWISS,
    )


def _read_players(section: Section, values: Values, members: Numbered) -> list[Problem]:
    cells = _round_cells(values, members)
    check_size(len(members), len(cells[0]))
    if section.round_robin and len(cells[0]) == len(members):
        cells = [[_against(cell, n) for n, cell in enumerate(row, 1)] for row in cells]
    played = [cell for row in cells for cell in row if re.match(r"[WDL$#%]", cell)]
    # With no sign among them, two-game cells can only be matches shared one game each.
    shared = values.get("S_TRN_TYPE") == "2" and all(cell[0] == "W" for cell in played)
    double = shared or has_signs(played)
    problems = []
    for (row, player), results in zip(members, cells, strict=True):
        entry = Entry(0, player.get("D_NAME", ""), player.get("D_MEM_ID", ""), row=row)
        entry.state = player.get("D_STATE", "")
        try:
            entry.number = read_whole(player.get("D_PAIR_NUM"), "a pairing number", lowest=1)
            rating = read_rating(player.get("D_RATING")).rating
            entry.record = Record(rating, None if rating else 0)
            entry.results = list(_results(results, entry.number, double))
        except InputError as error:
            problems.append(Problem(f"{entry}: {error}", Location(row=row)))
        section.entries.append(entry)
    return problems or section_problems(section, [None] * len(members))


def _round_cells(values: Values, members: Numbered) -> list[list[str]]:
    """The spare columns of a short section hold U0. A grid has more columns than rounds."""
    names = [name for n in range(1, 100) if (name := round_field(n)) in members[0][1]]
    stated = whole_in(values.get("S_TOT_RNDS")) or 0
    while len(names) > stated and all(p[names[-1]] in ("", "U", "U0") for _, p in members):
        names.pop()
    return [[player[name] for name in names] for _, player in members]


def _against(cell: str, column: int) -> str:
    """Where a round robin has a column for each opponent, a game need not name one."""
    return re.sub(r"^([WDL]) *0* *(?=[WB]?$)", rf"\g<1>{column}", cell)


def _results(cells: Sequence[str], player: int, double: bool) -> Iterator[Result | None]:
    for cell in cells:
        if double:
            yield from as_two_rounds(read_two_games(cell, True) or read_result(cell), player)
        else:
            yield read_result(cell) or NOT_PAIRED


_REPORT_NAME = re.compile("T[HSD]EXPORT", re.IGNORECASE)


def read_report_files(one: Path) -> Event:
    """Read a report by any one of its files. `THEXPORT (1).DBF` finds its own set."""
    try:
        beside = {path.name.upper(): path for path in one.parent.iterdir()}
    except OSError as error:
        raise FileError(f"Cannot look into {one.parent}: {error.strerror}.") from error
    pattern = one.name.upper() if _REPORT_NAME.search(one.name) else FILE_NAMES[0]
    names = [_REPORT_NAME.sub(Path(name).stem, pattern) for name in FILE_NAMES]
    if missing := [name for name in names if name not in beside]:
        raise FileError(
            f"{one.parent} has no {' or '.join(missing)}. "
            "A rating report is three files, which must be in one folder."
        )
    if one.name.upper() not in names:
        raise FileError(f"{one} has been renamed. Give it back its name, such as {names[0]}.")
    for name in names:
        if not is_dbf(read_bytes(beside[name])):
            raise FileError(
                f"{beside[name]} is not part of a rating report. Have it written again."
            )
    return read_report(*(read_records(beside[name]) for name in names))
