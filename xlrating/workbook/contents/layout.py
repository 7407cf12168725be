"""Pages as the rows of an output sheet, one below another, cut to the size of the paper.

A sheet's formats cannot move with its contents, so each row begins with a code that says what it
is and how far it reaches. Conditional formats draw it from that.
"""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from math import ceil
from typing import NamedTuple

from xlrating.pages.page import NOT_READY, Content, Listing, Page, Topic
from xlrating.tables.cells.values import Table, Value

CODE_STEP = 1000
"""A row's code is this times its `RowKind`, plus the last column that it fills."""


class RowKind(IntEnum):
    TITLE = 1
    CAPTION = 2
    UPPER_HEADING = 3
    HEADING = 4
    BODY = 5
    SHADED = 6


class Grid(NamedTuple):
    """The columns of an output sheet, counted from the one after the codes."""

    names: int
    """The wide one, for names and titles. A text cannot run on into a cell that holds a formula."""
    public: int
    """How many a page may fill. The wall chart grows past this, and the others never do."""
    least_printed: int
    paper_rows: int = 0
    """How many rows fit on the paper. With 0, the sheet is one unbroken list."""
    has_aside: bool = False
    """A last column, which is not printed, for what is private or too long for the paper."""

    @property
    def width(self) -> int:
        return 1 + self.public + self.has_aside


GRIDS = {
    Topic.PAIRINGS: Grid(3, 8, 8, 33, has_aside=True),
    Topic.WALL_CHART: Grid(2, 8, 8, 22),
    Topic.STANDINGS: Grid(3, 10, 8, 36),
    Topic.TEAMS: Grid(2, 7, 5, 36),
    Topic.AWARDS: Grid(2, 5, 5, 21, has_aside=True),
    Topic.RATINGS: Grid(2, 13, 10, 34, has_aside=True),
    Topic.PLAYER: Grid(2, 4, 4),
    Topic.NEXT_ROUND: Grid(1, 8, 8, has_aside=True),
    Topic.MISTAKES: Grid(1, 3, 3),
}


class PaperPage(NamedTuple):
    """The rows of one sheet of paper."""

    rows: Table
    spare_rows: int = 0


def paginate(page: Page) -> list[PaperPage]:
    """A page that is too long for the paper goes on, under its title and headings again."""
    grid = GRIDS[page.topic]
    if not grid.paper_rows:
        rows = [row for listing in page.listings for row in _whole_listing(listing, grid)]
        return [PaperPage(rows[1:])]
    reach = max([_reach(listing, grid) for listing in page.listings], default=grid.least_printed)
    title = _lone_text(RowKind.TITLE, page.title, grid, reach)
    paper = [[title]]
    if page.stopped_by:
        paper[0].append(_lone_text(RowKind.BODY, NOT_READY, grid, reach))
    for listing in page.listings:
        head, body = _head(listing, grid), _body(listing, grid)
        for part in _even_parts(body, grid.paper_rows - 1 - len(head)):
            rows = paper[-1]
            if len(rows) == 1:
                rows += head + part
            elif len(rows) + 1 + len(head) + len(part) <= grid.paper_rows:
                rows += [[], *head, *part]
            else:
                paper.append([title, *head, *part])
    spare = min(page.spare_rows, grid.paper_rows - len(paper[-1]))
    return [*map(PaperPage, paper[:-1]), PaperPage(paper[-1], spare)]


def stacked(
    paper: Sequence[PaperPage], fitted_starts: Sequence[int] = ()
) -> tuple[Table, list[int]]:
    """The rows, and the index at which each page starts: where it was fitted, if it still can."""
    rows: Table = []
    starts = []
    for index, page in enumerate(paper):
        start = len(rows) + bool(rows)
        if index < len(fitted_starts):
            start = max(start, fitted_starts[index])
        rows += [[]] * (start - len(rows)) + page.rows
        starts.append(start)
    return rows, starts


def printed_width(topic: Topic, paper: Sequence[PaperPage]) -> int:
    """How many columns the pages fill, with the codes' and without the private one."""
    reaches = (int(row[0]) % CODE_STEP for page in paper for row in page.rows[:2] if row)
    return max([1 + GRIDS[topic].least_printed, *reaches])


def _even_parts(rows: Table, most: int) -> Iterator[Table]:
    size = ceil(len(rows) / ceil(len(rows) / most)) if rows else 1
    for start in range(0, max(1, len(rows)), size):
        yield rows[start : start + size]


def _whole_listing(listing: Listing, grid: Grid) -> Table:
    return [[], *_head(listing, grid), *_body(listing, grid)]


def _indent(listing: Listing, grid: Grid) -> int:
    """The empty columns that put a listing's names into the wide one."""
    contents = [heading.content for heading in listing.headings]
    return grid.names - 1 - contents.index(Content.NAME) if Content.NAME in contents else 0


def _reach(listing: Listing, grid: Grid) -> int:
    return _indent(listing, grid) + len(listing.headings) - _ends_aside(listing, grid)


def _ends_aside(listing: Listing, grid: Grid) -> bool:
    return listing.headings[-1].private or (grid.has_aside and len(listing.headings) > grid.public)


def _code(kind: RowKind, reach: int) -> int:
    return kind * CODE_STEP + 1 + reach


def _lone_text(kind: RowKind, text: str, grid: Grid, reach: int) -> list[Value]:
    return [_code(kind, reach), *[""] * (grid.names - 1), text]


def _head(listing: Listing, grid: Grid) -> Table:
    lines = [heading.text.rpartition("\n") for heading in listing.headings]
    upper, lower = [line[0] for line in lines], [line[2] for line in lines]
    head = _rows(RowKind.HEADING, [lower], listing, grid)
    if any(upper):
        head = _rows(RowKind.UPPER_HEADING, [upper], listing, grid) + head
    if listing.caption:
        head.insert(0, _lone_text(RowKind.CAPTION, listing.caption, grid, _reach(listing, grid)))
    return head


def _body(listing: Listing, grid: Grid) -> Table:
    rows = _rows(RowKind.BODY, listing.rows, listing, grid)
    for index in listing.shaded:
        rows[index][0] = _code(RowKind.SHADED, _reach(listing, grid))
    return rows


def _rows(kind: RowKind, rows: Sequence[Sequence[Value]], listing: Listing, grid: Grid) -> Table:
    reach = _reach(listing, grid)
    lead: list[Value] = [_code(kind, reach), *[""] * _indent(listing, grid)]
    if not _ends_aside(listing, grid):
        return [[*lead, *row] for row in rows]
    gap = [""] * (grid.public - reach)
    return [[*lead, *row[:-1], *gap, row[-1]] for row in rows]
