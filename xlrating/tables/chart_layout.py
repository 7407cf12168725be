"""The wall charts of one sheet: where each begins and ends, and the event that they make."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from xlrating.errors import Problem, TableError
from xlrating.event.section import Event, Section
from xlrating.tables.cells.values import Cell, Rows, text_of, text_or_blank, tried
from xlrating.tables.entry_columns import OF_A_PLAYER, EntryColumn, round_named
from xlrating.tables.table import InputTable, TableReader
from xlrating.tables.titles import read_titles
from xlrating.tables.wall_chart import (
    ChartHeader,
    chart_headers,
    find_chart_header,
    opponents_in,
    player_rows,
    read_section,
    stray_results,
)

RATING_COLUMNS = (
    "No", "Name", "Rating", "Score", "New rating", "Change", "Note",
    "New games", "Unrounded", "Norm",
)  # fmt: skip
"""The headings of the answer of USCF_SECTION, which may stand beside its wall chart."""
STEP_COLUMNS = ("No", "Name", "Rating", "Rated points", "New rating")
"""The headings with which the rating sheet's formulas begin."""
_TELLING = RATING_COLUMNS.index("New rating") + 1


@dataclass(slots=True)
class Block:
    """One table of a sheet."""

    header: ChartHeader
    players: list[int]
    """The numbers of the players' rows."""
    titles: range
    """The rows between the chart above and this one."""


def blocks_of(table: InputTable) -> list[Block]:
    """The tables of a sheet, from top to bottom."""
    pieces = list(_pieces(table))
    return _with_pages_joined(pieces) if len(pieces) > 1 else pieces


def _pieces(table: InputTable) -> Iterator[Block]:
    headers = list(chart_headers(table, _rows_with_headings(table)))
    headers = headers or list(filter(None, [find_chart_header(table)]))
    stops = [*(header.row for header in headers[1:]), table.last_row + 1]
    top = table.first_row
    for header, stop in zip(headers, stops, strict=False):
        for start, end in pairwise([header.row + 1, *_restarts(header, stop), stop]):
            players = player_rows(header, range(start, end))
            above = header.row if start == header.row + 1 else start
            yield Block(header, players, range(top, above))
            if header.rounds:
                top = players[-1] + 1 if players else above + 1


def _rows_with_headings(table: InputTable) -> Iterator[int]:
    """A quick look for Name or Rating, since most rows of a sheet are players'."""
    for row, cells in enumerate(table.rows, table.first_row):
        words = [cell for cell in cells if isinstance(cell, str) and not cell[-1:].isdigit()]
        if not OF_A_PLAYER.isdisjoint(map(EntryColumn.named, words)):
            yield row


def _restarts(header: ChartHeader, stop: int) -> Iterator[int]:
    """Under one header, a section begins where the numbers start again after a gap."""
    if EntryColumn.NUMBER not in header or EntryColumn.SECTION in header:
        return
    seen_first, previous = False, None
    for row in range(header.row + 1, stop):
        number = header.number(row)
        if number == 1 and seen_first and previous is None:
            yield row
        seen_first, previous = seen_first or number == 1, number


def _with_pages_joined(pieces: list[Block]) -> list[Block]:
    """Printed standings repeat their header on each page, and games cross from page to page."""
    blocks: list[Block] = []
    listed, unlisted = set[int](), set[int]()
    for piece in pieces:
        header = piece.header
        named = opponents_in(header, piece.players)
        numbers = _numbers(header, piece.players)
        crosses = bool(unlisted or (numbers and named - numbers))
        alike = blocks and blocks[-1].header.columns == header.columns
        if alike and crosses and listed.isdisjoint(numbers):
            blocks[-1].players += piece.players
        else:
            blocks.append(piece)
            listed, unlisted = set(), set()
        count = len(blocks[-1].players)
        numbers = numbers or set(range(count - len(piece.players) + 1, count + 1))
        listed |= numbers
        unlisted -= numbers
        unlisted |= named - listed
    return blocks


def _numbers(header: ChartHeader, rows: Sequence[int]) -> set[int]:
    return set(filter(None, map(header.number, rows)))


def section_groups(header: ChartHeader, players: list[int]) -> dict[str, list[int]]:
    """The players by the name in their Section column, where a blank repeats the name above."""
    if EntryColumn.SECTION not in header or not players:
        return {"": players}
    groups: dict[str, list[int]] = {}
    spellings: dict[str, str] = {}
    name, wanted = "", set(players)
    for row in range(max(header.row + 1, players[0] - 1), players[-1] + 1):
        typed = text_or_blank(header.cell(row, EntryColumn.SECTION))
        name = spellings.setdefault(typed.casefold(), typed) if typed else name
        if row in wanted:
            groups.setdefault(name, []).append(row)
    # Groups that share one numbering and play each other are prize classes of one section.
    if len(_numbers(header, players)) == len(players) and any(
        opponents_in(header, group) - _numbers(header, group) for group in groups.values()
    ):
        return {"": players}
    return groups


def read_charts(blocks: Sequence[Block]) -> Event:
    """The event in a sheet's charts. The first one's titles serve for those that have none."""
    charts = [block for block in blocks if block.header.rounds]
    charts = [chart for chart in charts if chart.players] or charts[:1]
    problems = unread_results(blocks)
    all_titles = [read_titles(chart.header.table, chart.titles) for chart in charts]
    sections: list[Section] = []
    for chart, titles in zip(charts, all_titles, strict=True):
        problems += titles.problems
        title = titles.section or (titles.lines[-1] if titles.lines and len(charts) > 1 else "")
        for name, players in section_groups(chart.header, chart.players).items():
            try:
                section = read_section(chart.header, players)
            except TableError as error:
                problems += error.problems
                continue
            section.name = name or title
            all_titles[0].describe(section)
            titles.describe(section)
            sections.append(section)
    if problems:
        raise TableError(dict.fromkeys(problems))
    return all_titles[0].event(sections)


def unread_results(blocks: Sequence[Block]) -> list[Problem]:
    """The problems of tables that hold games though no heading names a round."""
    lists = (block for block in blocks if not block.header.rounds)
    readers = (TableReader(block.header, block.players) for block in lists)
    return [problem for reader in readers for problem in stray_results(reader)]


def answers_in(rows: Rows) -> Iterator[tuple[int, range]]:
    """The index of each header row that has an answer after its rounds, and the answer's columns.

    An answer that was refused, or had no add-in to calculate it, is known by its error values.
    """
    for index, row in enumerate(rows):
        if "New rating" in row or _is_error(row[-1] if row else None):
            for start in range(1, len(row) - _TELLING + 1):
                if width := _answer_width(row[start : start + len(RATING_COLUMNS)]):
                    if _has_rounds(row[:start]):
                        yield index, range(start, start + width)
                    break


def _has_rounds(headings: Sequence[Cell]) -> bool:
    return any(isinstance(cell, str) and round_named(cell) == 1 for cell in headings)


def _answer_width(cells: Sequence[Cell]) -> int:
    fits = [
        cell == name or _is_error(cell) for cell, name in zip(cells, RATING_COLUMNS, strict=False)
    ]
    width = [*fits, False].index(False)
    return width if width >= _TELLING else 0


def _is_error(cell: Cell) -> bool:
    return isinstance(cell, str) and cell.startswith(("#", "Err:")) and tried(text_of, cell) is None


def without_answers(rows: Rows) -> Rows:
    """The rows without those answers or the rating sheet's formulas, whose headings repeat."""
    for row in (row for row in rows if "Rated points" in row):
        start = max(0, row.index("Rated points") - STEP_COLUMNS.index("Rated points"))
        if tuple(row[start : start + len(STEP_COLUMNS)]) == STEP_COLUMNS and _has_rounds(
            row[:start]
        ):
            return [cells[:start] for cells in rows]
    answers = dict(answers_in(rows))
    if not answers:
        return rows
    cleared, columns = [], range(0)
    for index, row in enumerate(rows):
        columns = answers.get(index, columns)
        cleared.append([None if at in columns else cell for at, cell in enumerate(row)])
    return cleared
