"""An event from lines of text, or from sheets of cells, in whichever layout they hold."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from xlrating.crosstables.contacts import drop_contact_details
from xlrating.crosstables.delimited import table_in
from xlrating.crosstables.dialects import plain_charts
from xlrating.crosstables.mailed import is_mailed, read_mailed
from xlrating.crosstables.msa import is_msa, read_msa
from xlrating.crosstables.trf import is_trf, read_trf
from xlrating.errors import FileError, Problem, Stops, TableError, located
from xlrating.event.entry import Entry
from xlrating.event.section import Event, Section
from xlrating.limits import MAX_ROWS
from xlrating.locations import Location
from xlrating.tables.cells.values import Cell, Rows, text_or_blank
from xlrating.tables.chart_layout import Block, read_charts, unread_results, without_answers
from xlrating.tables.game_list import find_games_header
from xlrating.tables.pairing_sheets import read_pairing_sheets
from xlrating.tables.table import InputTable
from xlrating.tables.wall_chart import (
    NO_HEADER,
    find_chart_header,
    missing_columns,
    opponents_in,
    player_rows,
)

Sheets = Mapping[str, Rows]


class NoResultsError(TableError):
    """A file has no table of results, though it may well list players."""


def read_lines(lines: list[str]) -> Event:
    """Read a crosstable, or a table whose cells are separated or aligned."""
    try:
        if crosstable := _read_crosstable(lines):
            return _located(joined({"": crosstable}))
        return _located(_read_sheets({"": table_in(lines)}, may_be_pasted=False))
    except TableError as error:
        raise type(error)(located(error.problems)) from None


def _located(event: Event, sheet: str = "") -> Event:
    for section in event.sections:
        section.problems = located(section.problems, sheet)
    return event


def read_tables(sheets: Sheets) -> Event:
    """Read the charts or the pairings of a workbook. Sheets with no results are passed over."""
    filled = {name: _without_blank_tail(rows) for name, rows in sheets.items()}
    return _read_sheets(filled, may_be_pasted=True)


def joined(events: Mapping[str, Event]) -> Event:
    """Make one event of those on several sheets. A section with no name takes its sheet's."""
    first = next(iter(events.values()))
    charts = [
        _SheetSection(one, sheet) for sheet, event in events.items() for one in event.sections
    ]
    charts = _without_copies(charts)
    if len({chart.sheet for chart in charts}) > 1:
        for section, sheet in charts:
            section.name = section.name or sheet
    first.sections = [chart.section for chart in charts]
    dated = next((event for event in events.values() if event.end_date), first)
    first.start_date, first.end_date = dated.start_date, dated.end_date
    return first


def _without_blank_tail(rows: Rows) -> Rows:
    end = len(rows)
    while end and not any(rows[end - 1]):
        end -= 1
    return rows[:end]


def _read_crosstable(lines: list[str]) -> Event | None:
    if is_msa(lines):
        return read_msa(lines)
    if is_trf(lines):
        return read_trf(lines)
    return read_mailed(lines) if is_mailed(lines) else None


def _read_sheets(sheets: Sheets, may_be_pasted: bool) -> Event:
    problems: list[Problem] = []
    events: dict[str, Event] = {}
    layouts: dict[str, list[Block]] = {}
    for name, typed in sheets.items():
        with _gathered(problems, name):
            table, layouts[name] = plain_charts(without_answers(typed), name)
            if any(block.header.rounds for block in layouts[name]):
                events[name] = _located(read_charts(layouts[name]), name)
            elif unread := unread_results(layouts[name]):
                raise TableError(unread)
            elif may_be_pasted and (pasted := _read_pasted(table.rows)):
                events[name] = _located(pasted, name)
    if problems:
        raise TableError(problems)
    event = joined(events) if events else _read_pairings(_distinct(sheets), layouts)
    drop_contact_details(event)
    return event


def _distinct(sheets: Sheets) -> Sheets:
    """The sheets, less each that is cell for cell a copy of an earlier one."""
    first_names: dict[str, str] = {}
    for name, rows in sheets.items():
        first_names.setdefault(repr(rows) if len(sheets) > 1 else "", name)
    return {name: sheets[name] for name in first_names.values()}


@contextmanager
def _gathered(problems: list[Problem], sheet: str) -> Iterator[None]:
    try:
        yield
    except TableError as error:
        problems += located(error.problems, sheet)


def _read_pasted(rows: Rows) -> Event | None:
    """A text pasted into a sheet has a line in each row, split only where it held tabs."""
    lines = [_as_line(row) for row in rows]
    if crosstable := _read_crosstable(lines):
        return crosstable
    try:
        _, blocks = plain_charts(table_in(lines))
        if not any(block.header.rounds for block in blocks):
            return None
        event = read_charts(blocks)
    except TableError as error:
        raise TableError(map(_in_whole_row, error.problems)) from None
    for section in event.sections:
        section.problems = list(map(_in_whole_row, section.problems))
    return event


def _in_whole_row(problem: Problem) -> Problem:
    return problem.moved(problem.location._replace(column=0))


def _as_line(row: Sequence[Cell]) -> str:
    # A spreadsheet takes a rule of hyphens for a faulty formula, and shows an error.
    texts = [cell if isinstance(cell, str) else text_or_blank(cell) for cell in row]
    return "\t".join(texts).strip("\t").replace("\n", " ")


def _read_pairings(sheets: Sheets, layouts: dict[str, list[Block]]) -> Event:
    tables = (InputTable(name, rows) for name, rows in sheets.items())
    headers = {table.sheet: header for table in tables if (header := find_games_header(table))}
    if not headers:
        for name, blocks in layouts.items():
            if blocks:
                raise NoResultsError(located(missing_columns(blocks[0].header), name))
        raise NoResultsError([Problem(NO_HEADER)])
    return read_pairing_sheets({name: layouts[name] for name in sheets}, headers)


@dataclass(slots=True)
class Transcript:
    """Rows of cells, each with the words for where in the file it came from."""

    rows: list[Sequence[Cell]] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)

    def add(self, cells: Sequence[Cell], label: str = "") -> None:
        """Append a row."""
        if len(self.rows) == MAX_ROWS:
            raise FileError(f"The file has over {MAX_ROWS:,} rows. Split it.")
        self.rows.append(cells)
        self.labels.append(label)

    def read(self) -> Event:
        """Read the rows as a sheet, and label each problem with where it is in the file."""
        try:
            event = read_tables({"": self.rows})
        except TableError as error:
            raise type(error)(self._labeled(error.problems)) from None
        for section in event.sections:
            section.problems = self._labeled(section.problems)
        return event

    def _labeled(self, problems: Iterable[Problem]) -> list[Problem]:
        labels = ["", *self.labels]
        return [problem.labeled(labels[problem.location.row]) for problem in problems]


KEPT_PREFIX = "Old "
"""Begins the name of a sheet that an upgrade has kept only for the director's notes on it."""


def unread_charts(sheets: Sheets, ours: Collection[str]) -> list[Problem]:
    """A caution for each added sheet with results on it, since no output includes them."""
    text = (
        "this sheet has a wall chart, whose games are not part of the event. To rate and report "
        "them with it, type its players on Entries and its games on Games."
    )
    problems = []
    for sheet in sheets:
        if sheet in ours or sheet.startswith(KEPT_PREFIX):
            continue
        header = find_chart_header(InputTable(sheet, sheets[sheet]))
        if header and opponents_in(header, player_rows(header)):
            problems.append(Problem(text, Location(sheet), Stops.NOTHING))
    return problems


_Played = set[tuple[str, str, float, int]]
"""Each side of each game: the player, the opponent, the points, and which of their games it is."""


class _SheetSection(NamedTuple):
    """A section, with the name of the sheet that it was read from. A text has none."""

    section: Section
    sheet: str

    def __str__(self) -> str:
        row = self.section.entries[0].row
        where = f'row {row} of "{self.sheet}"' if self.sheet else f"line {row}"
        return f"the chart at {where}"


def _without_copies(charts: list[_SheetSection]) -> list[_SheetSection]:
    """Keep the fullest copy of each section, and ask about copies that disagree."""
    if len(charts) < 2:
        return charts
    sections = [chart.section for chart in charts]
    games = [_games(section) for section in sections]
    kept: list[int] = []
    holders: dict[object, int] = {}
    for index in sorted(range(len(sections)), key=lambda index: -len(games[index])):
        section = sections[index]
        shared = Counter(holders[game] for game in games[index] if game in holders)
        fuller, count = shared.most_common(1)[0] if shared else (index, 0)
        if count > len(games[index]) / 2 and _may_be_one(section, sections[fuller]):
            same_ratings = _ratings(section).items() <= _ratings(sections[fuller]).items()
            if count == len(games[index]) and same_ratings:
                continue
            if section.name == sections[fuller].name:
                raise _question(charts[fuller], charts[index])
        kept.append(index)
        holders.update(dict.fromkeys(games[index], index))
    return [charts[index] for index in sorted(kept)]


def _person(entry: Entry) -> str:
    """A copy may be sorted and numbered afresh."""
    return entry.name.casefold() or entry.member_id or f"{entry.number} {entry.record.rating}"


def _games(section: Section) -> _Played:
    people = {entry.number: _person(entry) for entry in section.entries}
    met = Counter(
        (people[entry.number], people.get(game.opponent, ""), game.outcome.points)
        for entry in section.entries
        for game in entry.rated_games
    )
    return {(*game, repeat) for game, count in met.items() for repeat in range(count)}


def _ratings(section: Section) -> dict[str, float | None]:
    return {_person(entry): entry.record.rating for entry in section.entries}


def _may_be_one(section: Section, fuller: Section) -> bool:
    """Side games have few of the section's players. Another event has another day or control."""
    facts = (section.end_date, fuller.end_date), (section.kind, fuller.kind)
    if any(mine and theirs and mine != theirs for mine, theirs in facts):
        return False
    return len(_ratings(section).keys() & _ratings(fuller).keys()) > len(fuller.entries) / 2


def _question(one: _SheetSection, other: _SheetSection) -> TableError:
    text = (
        f"Is {other} a copy of {one}? They share most of their games, but not every result and "
        'rating. Delete the copy; or, if they are two sections, put a row like "Section: Reserve" '
        "above one of them."
    )
    return TableError([Problem(text)])
