"""What the event workbook's output sheets show, and fitting them to the event."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache
from math import ceil

from xlrating.errors import InputError
from xlrating.event.section import Event
from xlrating.limits import MAX_ROUNDS, MAX_ROWS
from xlrating.pages.catalog import pages_of
from xlrating.pages.director import mistakes_page, next_round_page
from xlrating.pages.page import Page, Topic
from xlrating.pages.player import PlayerSummary, player_summary
from xlrating.pages.view import EventView
from xlrating.tables.cells.values import Rows, Table, text_or_blank
from xlrating.tables.event import read_event
from xlrating.tables.input_tables import InputTables, Role, input_tables
from xlrating.workbook import status
from xlrating.workbook.capacity import (
    MOST_PLAYERS,
    MOST_SECTIONS,
    Capacity,
    Turnout,
    check_size,
    likely_cells,
    likely_rows,
    likely_width,
    turnouts_of,
)
from xlrating.workbook.contents.layout import grids_of, lay_out, printed_width
from xlrating.workbook.fitting import Fitting, input_sizes, rows_for
from xlrating.workbook.room import (
    PLAYER_NAME,
    ROOM_NAME,
    Block,
    Room,
    Size,
    cells_in,
    input_name,
    room_of,
)
from xlrating.workbook.status import checks_of, missed_cells, stored_checks, table_from
from xlrating.xlsx.workbook import Edit, Workbook

# The columns of the block's head. Its first rows are the sheets', and the Player sheet's games
# have one each.
TITLE, ADVICE, NOTES, RATING_INPUTS, RATED_GAMES = 0, 1, range(2, 5), 5, range(6, 9)
_ARGUMENTS = ",".join([*map(input_name, Role), ROOM_NAME])
CHECKS_FORMULA = f"USCF_WORKBOOK({_ARGUMENTS})"
BLOCK = Block(
    f'USCF_WORKBOOK({_ARGUMENTS},1,IFERROR({PLAYER_NAME}&"",""))', MAX_ROUNDS, RATED_GAMES.stop
)
_NOTHING_TO_SHOW = {
    Topic.TEAMS: "Teams appear here once players have a Team on Entries.",
    Topic.AWARDS: "Winners appear here once there are players, and prizes on Prizes.",
}
_ROWS_OF_A_LIST = 24
"""On a sheet of paper, where the spreadsheet breaks the pages by itself."""
_MOST_CELLS = 3_600_000
"""Those of the largest Swiss. Quads and round robins take more for each player."""

# The two calls are given the same tables, and neither changes the event.
_read_once = lru_cache(maxsize=1)(read_event)


def event_values(ranges: Sequence[Rows], room: Room, is_block: bool, player: str) -> Table:
    """What USCF_WORKBOOK gives for an event: the block, or else the checks."""
    by_role = {
        role: table_from(role.value, rows, room.first_rows[role])
        for role, rows in zip(Role, ranges, strict=True)
    }
    tables, missed = InputTables(*by_role.values()), missed_cells(by_role, room)
    event = Event([], problems=missed) if missed else _read_once(tables)
    if is_block:
        return _OutputSheets(event, player, room.edition).block(room)
    return checks_of(event, by_role, room)


def fit_event(
    workbook: Workbook, capacity: Capacity | None, ahead: Turnout | None = None
) -> list[Edit]:
    """The edits that fit the sheets to the event, or to a larger one that is to come."""
    room, tables = room_of(workbook), input_tables(workbook)
    event = read_event(tables)
    if capacity and capacity != Capacity():
        ahead = _turnout_asked(event, capacity)
    forecasts = [turnouts_of(event), [ahead] if ahead else []]
    if ahead and max(map(likely_cells, forecasts)) > _MOST_CELLS:
        raise InputError(
            "The sheets for so many players would not fit into memory. Split the event between "
            "workbooks, or make it a Swiss."
        )
    [[player], *_] = cells_in(workbook, workbook.names.get(PLAYER_NAME))
    sheets = _OutputSheets(event, text_or_blank(player), room.edition)
    sizes = {topic: sheets.size(topic, had, forecasts) for topic, had in room.outputs.items()}
    by_role = dict(zip(Role, tables, strict=True))
    inputs = input_sizes(by_role, room, ahead.players if ahead else 0)
    new = replace(room, inputs=inputs, outputs=sizes)
    fitting = Fitting(workbook, by_role, room, new, renews_all=capacity is not None)
    paper_rows = {topic: grid.paper_rows for topic, grid in sheets.grids.items()}
    return [
        *fitting.edits(BLOCK, lambda: sheets.block(new), paper_rows),
        *stored_checks(workbook, event, by_role, new),
    ]


def _turnout_asked(event: Event, capacity: Capacity) -> Turnout:
    capacity.check("an event", players=MOST_PLAYERS, rounds=MAX_ROUNDS, sections=MOST_SECTIONS)
    sections = len(event.sections) + len(capacity.sections) or 1
    rounds = capacity.rounds or max((section.rounds for section in event.sections), default=0)
    players = (capacity.players or 0) * sections
    check_size(players, rounds)
    return Turnout(players, rounds, sections)


class _OutputSheets:
    """The pages of each output sheet, worked out and laid out once."""

    def __init__(self, event: Event, player: str, edition: int) -> None:
        view = EventView(event)
        self.grids = grids_of(edition)
        self._event = event
        self._player = player_summary(view, player)
        mistakes = mistakes_page(status.problems_of(event))
        pages = [*pages_of(view), self._player.page, next_round_page(view), mistakes]
        self._pages = {
            topic: [page for page in pages if page and page.topic is topic] for topic in self.grids
        }
        self._rows = cache(self._lay_out)

    def _lay_out(self, topic: Topic, page_starts: Sequence[int]) -> Table:
        return lay_out(self._pages[topic], self.grids[topic], page_starts)

    def size(self, topic: Topic, had: Size, forecasts: Sequence[Sequence[Turnout]]) -> Size:
        """Enough for the sheet's pages and for the forecasts. Its last page is printed whole."""
        grid, used = self.grids[topic], self._rows(topic, ())
        needed = max(len(used), *(likely_rows(topic, turnouts) for turnouts in forecasts))
        # Until the first pairing, entries are still coming in for the room that was asked for.
        is_idle = had.rows > 4 * needed + 1000 and any(one.games for one in self._event.sections)
        rows = rows_for(needed, 0 if is_idle else had.rows)
        printed_columns = printed_width(used, grid)
        widths = (likely_width(topic, grid, turnouts) for turnouts in forecasts)
        columns = max(had.columns, printed_columns, *widths)
        if topic is Topic.PLAYER:
            return Size(rows, columns, rows, printed_columns)
        paper_rows = grid.paper_rows or _ROWS_OF_A_LIST
        papers = ceil(len(used) / paper_rows) or 1
        return Size(rows, columns, papers * paper_rows, printed_columns)

    def block(self, room: Room) -> Table:
        head, parts = _head(self._player), {}
        for lines, (topic, size) in zip(head, room.outputs.items(), strict=False):
            parts[topic], advice = self._part(topic, size)
            if topic is Topic.PLAYER:
                advice = self._player.message or advice
            texts = _lines(topic, self._event, self._pages[topic], advice)
            lines[: len(texts)] = map(status.shortened, texts)
        return BLOCK.filled(room, head, parts)

    def _part(self, topic: Topic, size: Size) -> tuple[Table, str]:
        """A sheet's rows, and what the director should know if they do not fit."""
        grid, rows = self.grids[topic], self._rows(topic, size.page_starts)
        width = printed_width(rows, grid)
        is_fitted = len(rows) <= min(size.rows, size.printed_rows) and width <= size.printed_columns
        if len(rows) > size.rows and grid.paper_rows:
            # Without the page breaks, they may still fit on the screen.
            rows = lay_out(self._pages[topic], grid._replace(paper_rows=MAX_ROWS))
        if len(rows) > size.rows or width > size.columns:
            # Some of the standings could be taken for all of them, but any mistake is worth fixing.
            return rows if topic is Topic.MISTAKES else [], status.NO_ROOM
        for row in rows:
            # Only a row's last cell holds long sentences.
            if row and isinstance(row[-1], str) and len(row[-1]) > status.LONGEST_TEXT:
                row[-1] = status.shortened(row[-1])
        # Next round is for pasting, so how it would print does not matter.
        return rows, "" if is_fitted or topic is Topic.NEXT_ROUND else status.NOT_FITTED


def _head(player: PlayerSummary) -> Table:
    head: Table = [[""] * BLOCK.head_width for _ in range(BLOCK.head_height)]
    for row, value in zip(head, player.inputs, strict=False):
        row[RATING_INPUTS] = value
    for row, game in zip(head, player.games, strict=False):
        row[RATED_GAMES.start :] = game
    return head


def _lines(topic: Topic, event: Event, pages: Sequence[Page], advice: str) -> list[str]:
    """The title, the line for the director, and the notes in as many pieces as they take."""
    stopping = [problem for page in pages for problem in page.stopped_by]
    if not event.sections and topic is not Topic.MISTAKES:
        stopping = event.problems
    if stopping:
        advice = status.mistakes_line(list(dict.fromkeys(stopping)), "")
    notes = _notes(pages) if pages else _NOTHING_TO_SHOW.get(topic, "")
    subject = pages[0].subject if pages and topic is Topic.PLAYER else topic.value
    most = status.LONGEST_TEXT
    pieces = notes[:most], notes[most : 2 * most], notes[2 * most :]
    return [status.title(event, subject), advice, *pieces]


def _notes(pages: Sequence[Page]) -> str:
    """One text for the top of every page. A note that is not for all names its sections."""
    noted = {page.section for page in pages if page.notes}
    sections_of: dict[str, dict[str, None]] = {}
    for page in pages:
        for note in page.notes:
            sections_of.setdefault(note, {})[page.section] = None
    common = [note for note, sections in sections_of.items() if sections.keys() == noted]
    others = [(list(sections_of[note]), note) for note in sections_of if note not in common]
    return " ".join([*common, *(f"{_some_of(sections)}: {note}" for sections, note in others)])


def _some_of(sections: Sequence[str]) -> str:
    return ", ".join(sections) if len(sections) <= 3 else f"{sections[0]} and others"
