"""Where the charts of a sheet begin and end, when it holds more than one section."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from xlrating.tables.cells.values import Rows, text_of, tried
from xlrating.tables.charts.body import opponents_in, player_rows
from xlrating.tables.charts.columns import Column
from xlrating.tables.charts.header import Header, all_headers, find_header


@dataclass(slots=True)
class Block:
    """One table of a sheet: its header, and the indexes of its rows, counted from 0."""

    header: Header
    players: list[int]
    titles: range
    """The rows between the chart above and this one."""


def blocks_of(rows: Rows) -> list[Block]:
    """The tables of a sheet, from top to bottom."""
    pieces = list(_pieces(rows))
    return _with_pages_joined(rows, pieces) if len(pieces) > 1 else pieces


def _pieces(rows: Rows) -> Iterator[Block]:
    headers = list(all_headers(rows)) or list(filter(None, [find_header(rows)]))
    top = 0
    for header, stop in zip(headers, [*(h.row for h in headers[1:]), len(rows)], strict=False):
        for start, end in pairwise([header.row + 1, *_restarts(rows, header, stop), stop]):
            players = player_rows(rows, header, start, end)
            above = header.row if start == header.row + 1 else start
            yield Block(header, players, range(top, above))
            if header.rounds:
                top = players[-1] + 1 if players else above + 1


def _restarts(rows: Rows, header: Header, stop: int) -> Iterator[int]:
    """Under one header, a section begins where the numbers start again after a gap."""
    if Column.NUMBER not in header.columns or Column.SECTION in header.columns:
        return
    seen_first, previous = False, None
    for index in range(header.row + 1, stop):
        number = header.number(rows[index])
        if number == 1 and seen_first and previous is None:
            yield index
        seen_first, previous = seen_first or number == 1, number


def _with_pages_joined(rows: Rows, pieces: list[Block]) -> list[Block]:
    """Printed standings repeat their header on each page, and games cross from page to page."""
    blocks: list[Block] = []
    listed, unlisted = set[int](), set[int]()
    for piece in pieces:
        header, last = piece.header, blocks[-1].header if blocks else Header(0)
        named = opponents_in(rows, header, piece.players)
        numbers = _numbers(rows, header, piece.players)
        crosses = bool(unlisted or (numbers and named - numbers))
        alike = (last.columns, last.rounds) == (header.columns, header.rounds)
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


def _numbers(rows: Rows, header: Header, indexes: Sequence[int]) -> set[int]:
    return {number for index in indexes if (number := header.number(rows[index]))}


def section_groups(rows: Rows, header: Header, players: list[int]) -> dict[str, list[int]]:
    """The players by the name in their Section column, where a blank repeats the name above."""
    if Column.SECTION not in header.columns or not players:
        return {"": players}
    groups: dict[str, list[int]] = {}
    spellings: dict[str, str] = {}
    name, wanted = "", set(players)
    for index in range(max(header.row + 1, players[0] - 1), players[-1] + 1):
        typed = tried(text_of, header.cell(rows[index], Column.SECTION))
        name = spellings.setdefault(typed.casefold(), typed) if typed else name
        if index in wanted:
            groups.setdefault(name, []).append(index)
    # Groups that share one numbering and play each other are prize classes of one section.
    if len(_numbers(rows, header, players)) == len(players) and any(
        opponents_in(rows, header, group) - _numbers(rows, header, group)
        for group in groups.values()
    ):
        return {"": players}
    return groups
