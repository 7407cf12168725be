"""Pages as the rows of an output sheet, one below another, divided among sheets of paper.

A sheet's formats cannot move with its contents, so each row begins with a code that says what it
is and how far it reaches. Conditional formats draw it from that.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from enum import IntEnum
from itertools import chain, count
from typing import NamedTuple

from xlrating.pages.page import NOT_READY, Content, Heading, Listing, Page, Topic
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
    """How many are printed even if they are empty."""
    paper_rows: int = 0
    """How many rows fit on a sheet of paper. With 0, the sheet is one unbroken list."""
    has_aside: bool = False
    """A last column, which is not printed, for what is private or too long for the paper."""
    headings: Sequence[str] = ()
    """Those that the first columns are formatted for. `A/B` is A or else B."""

    @property
    def width(self) -> int:
        return 1 + self.public + self.has_aside


_STANDINGS = "Place", "No", "Name", "Team", "Grade", "Rating", "Score"
_AWARDS = "Prize", "Name", "Team", "Score", "Why", "Amount", "Signature"
GRIDS = {
    Topic.PAIRINGS: Grid(names=3, public=8, least_printed=8, paper_rows=37, has_aside=True),
    Topic.WALL_CHART: Grid(names=2, public=8, least_printed=8, paper_rows=22),
    Topic.STANDINGS: Grid(names=3, public=12, least_printed=12, paper_rows=26, headings=_STANDINGS),
    Topic.TEAMS: Grid(names=2, public=7, least_printed=5, paper_rows=36),
    Topic.AWARDS: Grid(names=2, public=7, least_printed=7, paper_rows=18, headings=_AWARDS),
    Topic.RATINGS: Grid(names=2, public=13, least_printed=10, paper_rows=34, has_aside=True),
    Topic.PLAYER: Grid(names=2, public=4, least_printed=4),
    Topic.NEXT_ROUND: Grid(names=1, public=8, least_printed=8, has_aside=True),
    Topic.MISTAKES: Grid(names=1, public=3, least_printed=3),
}
"""The output sheets of a new workbook, in order."""
_GRIDS_OF_EDITION_1 = GRIDS | {
    Topic.PAIRINGS: Grid(3, 8, 8, 33, has_aside=True),
    Topic.STANDINGS: Grid(3, 10, 8, 36, headings=("Place", "No", "Name", "Rating", "Score")),
    Topic.AWARDS: Grid(
        2, 5, 5, 21, True, headings=("No", "Name", "Prize", "Amount", "Signature/Team", "Why")
    ),
}
_FEWEST_ROWS = 3
"""Of a list that is divided, on each sheet of paper."""


def grids_of(edition: int) -> Mapping[Topic, Grid]:
    """A saved workbook keeps the column formats that it was made with, and so its own grids."""
    return _GRIDS_OF_EDITION_1 if edition == 1 else GRIDS


def lay_out(pages: Sequence[Page], grid: Grid, page_starts: Sequence[int] = ()) -> Table:
    """A sheet's rows, with blank ones wherever the foot of a sheet of paper stays empty.

    Paper is filled before the next is begun. It breaks every `paper_rows` rows, whatever the event,
    so a late entry moves no page break. Only release 0.2.0 set other `page_starts`.
    """
    if not grid.paper_rows:
        listings = [listing for page in pages for listing in page.listings]
        return [row for one in listings for row in [[], *_head(one, grid), *_body(one, grid)]][1:]
    paper = _Paper(grid.paper_rows, page_starts)
    for page in pages:
        listings = [_in_columns(listing, grid) for listing in page.listings]
        reach = max([_reach(listing, grid) for listing in listings], default=grid.least_printed)
        lists = [(_head(listing, grid), _body(listing, grid)) for listing in listings]
        if page.stopped_by:
            lists.insert(0, ([], [_lone_text(RowKind.BODY, NOT_READY, grid, reach)]))
        paper.add_page(_lone_text(RowKind.TITLE, page.title, grid, reach), lists)
    return paper.rows


class _Paper:
    """Rows that are being divided among sheets of paper."""

    def __init__(self, paper_rows: int, starts: Sequence[int]) -> None:
        self.rows: Table = []
        self._paper_rows = paper_rows
        self._starts = chain(starts[1:], count(max(starts, default=0) + paper_rows, paper_rows))
        self._top, self._end = 0, next(self._starts)

    def add_page(self, title: list[Value], lists: Sequence[tuple[Table, Table]]) -> None:
        """Each list is a head and a body. One that goes on has its title and head again."""
        height = sum(1 + len(head) + len(body) for head, body in lists)
        # A quad's page, with its several lists, is handed out whole. So is any short page.
        stays_whole = height <= (self._paper_rows if len(lists) > 1 else self._paper_rows / 3)
        if height >= self._free and (stays_whole or self._free < self._paper_rows / 5):
            self._turn()
        above: Table = [title] if self._is_empty else [[], title]
        for head, body in lists:
            while len(above) + len(head) + len(body) > self._free:
                fitting = min(self._free - len(above) - len(head), len(body) - _FEWEST_ROWS)
                if fitting >= _FEWEST_ROWS or (self._is_empty and fitting > 0):
                    self.rows += above + head + body[:fitting]
                    body = body[fitting:]
                self._turn(even_if_empty=True)
                above = [title]
            self.rows += above + head + body
            above = [[]]

    @property
    def _is_empty(self) -> bool:
        return len(self.rows) == self._top

    @property
    def _free(self) -> int:
        return min(self._end, self._top + self._paper_rows) - len(self.rows)

    def _turn(self, *, even_if_empty: bool = False) -> None:
        if even_if_empty or not self._is_empty:
            self.rows += [[]] * (self._end - len(self.rows))
            self._top, self._end = len(self.rows), next(self._starts)


def printed_width(rows: Table, grid: Grid) -> int:
    """How many columns the rows fill, with the codes' and without the private one."""
    codes = {int(row[0]) for row in rows if row}
    return max([1 + grid.least_printed, *(code % CODE_STEP for code in codes)])


def _in_columns(listing: Listing, grid: Grid) -> Listing:
    """The listing with each of the grid's headings in its column, or a blank for one that it lacks.

    Its columns after the last of those follow, as far as there is room. Any others are left out.
    """
    if not grid.headings:
        return listing
    index_of = {heading.text: index for index, heading in enumerate(listing.headings)}
    indexes = [
        next((index_of[text] for text in texts.split("/") if text in index_of), -1)
        for texts in grid.headings
    ]
    indexes = [*indexes, *range(max(indexes) + 1, len(listing.headings))][: grid.width - 1]
    while indexes[-1] == -1:
        indexes.pop()
    # The index -1 finds the blank that is added at the end.
    headings = [*listing.headings, Heading("")]
    rows = [[*row, ""] for row in listing.rows]
    return replace(
        listing,
        headings=[headings[index] for index in indexes],
        rows=[[row[index] for index in indexes] for row in rows],
    )


def _indent(listing: Listing, grid: Grid) -> int:
    """The empty columns that put a listing's names into the wide one."""
    contents = [heading.content for heading in listing.headings]
    if grid.headings or Content.NAME not in contents:
        return 0
    return grid.names - 1 - contents.index(Content.NAME)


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
