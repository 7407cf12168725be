"""An event from lines of text, or from sheets of cells, in whichever layout they hold."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from xlrating.crosstables.contacts import drop_contact_details
from xlrating.crosstables.copies import SheetSection, without_copies
from xlrating.crosstables.delimited import table_in
from xlrating.crosstables.dialects import plain_charts
from xlrating.crosstables.mailed import is_mailed, read_mailed
from xlrating.crosstables.msa import is_msa, read_msa
from xlrating.crosstables.trf import is_trf, read_trf
from xlrating.errors import Problem, TableError, located
from xlrating.event.section import Event
from xlrating.tables.cells.values import Cell, Rows, text_or_blank
from xlrating.tables.charts.answers import without_answers
from xlrating.tables.charts.column_checks import missing_columns
from xlrating.tables.charts.event import read_charts, unread_results
from xlrating.tables.charts.header import NO_HEADER
from xlrating.tables.charts.layout import Block
from xlrating.tables.games import find_games_header
from xlrating.tables.pairing_sheet import read_pairing_sheets

Sheets = Mapping[str, Rows]


class NoResultsError(TableError):
    """A file has no table of results, though it may well list players."""


def read_lines(lines: list[str]) -> Event:
    """Read a crosstable, or a table whose cells are separated or aligned."""
    try:
        if crosstable := _read_crosstable(lines):
            return _with_places(joined({"": crosstable}))
        return _with_places(_read_sheets({"": table_in(lines)}, may_be_pasted=False))
    except TableError as error:
        raise type(error)(located(error.problems)) from None


def _with_places(event: Event, sheet: str = "") -> Event:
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
    charts = [SheetSection(one, sheet) for sheet, event in events.items() for one in event.sections]
    charts = without_copies(charts)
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
            rows, layouts[name] = plain_charts(without_answers(typed))
            if any(block.header.rounds for block in layouts[name]):
                events[name] = _with_places(read_charts(rows, layouts[name]), name)
            elif unread := unread_results(rows, layouts[name]):
                raise TableError(unread)
            elif may_be_pasted and (pasted := _read_pasted(rows)):
                events[name] = _with_places(pasted, name)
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
        table, blocks = plain_charts(table_in(lines))
        if not any(block.header.rounds for block in blocks):
            return None
        event = read_charts(table, blocks)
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
    headers = {name: header for name, rows in sheets.items() if (header := find_games_header(rows))}
    if not headers:
        for name, blocks in layouts.items():
            if blocks:
                raise NoResultsError(located(missing_columns(blocks[0].header), name))
        raise NoResultsError([Problem(NO_HEADER)])
    return read_pairing_sheets(sheets, layouts, headers)
