"""The large block, from which every output sheet is filled.

Its head holds each sheet's lines and the Player sheet's inputs. Below lie the sheets, one after
another, each as tall as the `Room` says.
"""

from collections.abc import Sequence

from xlrating.event.section import Event
from xlrating.limits import MAX_ROUNDS
from xlrating.pages.catalog import pages_of
from xlrating.pages.director import mistakes_page, next_round_page
from xlrating.pages.page import Page, Topic
from xlrating.pages.player import PlayerSummary, player_summary
from xlrating.pages.view import EventView
from xlrating.tables.cells.values import Table, Value
from xlrating.tables.input_tables import InputTables
from xlrating.workbook import status
from xlrating.workbook.contents.checks import event_from
from xlrating.workbook.contents.layout import leaves_of, printed_width, stacked
from xlrating.workbook.contents.sizes import Room, Space

# The head's columns. Its first rows are the sheets', and the Player sheet's games have one each.
TITLE, ADVICE, NOTES, RATING_INPUTS, RATED_GAMES = 0, 1, range(2, 5), 5, range(6, 9)
HEAD_HEIGHT = MAX_ROUNDS
_NOTHING_TO_SHOW = {
    Topic.TEAMS: "Teams appear here once players have a Team on Entries.",
    Topic.AWARDS: "Winners appear here once there are players, and prizes on Prizes.",
}


def contents_block(tables: InputTables, room: Room, player: str) -> Table:
    """All that the output sheets hold, with the day of the chosen player."""
    event = event_from(tables, room.extents)
    view = EventView(event)
    day = player_summary(view, player)
    pages = output_pages(view, tables, day)
    head = _head(day)
    body: Table = []
    for lines, topic in zip(head, Topic, strict=False):
        rows, advice = _sheet_rows(pages[topic], topic, room.spaces[topic])
        body += rows + [[]] * (room.spaces[topic].height - len(rows))
        if topic is Topic.PLAYER:
            advice = day.message or advice
        texts = _lines(topic, event, pages[topic], advice)
        lines[: len(texts)] = map(status.shortened, texts)
    blank: list[Value] = [""] * block_width(room)
    return [row + blank[len(row) :] for row in head + body]


def block_width(room: Room) -> int:
    """The columns of the head or of the widest sheet, whichever has more."""
    return max(RATED_GAMES.stop, *(space.width for space in room.spaces.values()))


def output_pages(
    view: EventView, tables: InputTables, day: PlayerSummary
) -> dict[Topic, list[Page]]:
    """The pages of each output sheet."""
    pages: dict[Topic, list[Page]] = {topic: [] for topic in Topic}
    own = day.page, next_round_page(view, tables), mistakes_page(status.problems_of(view.event))
    for page in [*pages_of(view), *filter(None, own)]:
        pages[page.topic].append(page)
    return pages


def _head(day: PlayerSummary) -> Table:
    head: Table = [[""] * RATED_GAMES.stop for _ in range(HEAD_HEIGHT)]
    for row, value in zip(head, day.inputs, strict=False):
        row[RATING_INPUTS] = value
    for row, game in zip(head, day.games, strict=False):
        row[RATED_GAMES.start :] = game
    return head


def _sheet_rows(pages: Sequence[Page], topic: Topic, space: Space) -> tuple[Table, str]:
    """The rows that there is room for, and what the director should know of them."""
    leaves = [leaf for page in pages for leaf in leaves_of(page)]
    rows, starts = stacked(leaves, space.page_starts)
    if len(rows) > space.height:
        rows, starts = stacked(leaves)
    width = printed_width(topic, leaves)
    if len(rows) > space.height or width > space.width:
        # A part of the standings could be taken for all of them, but any mistake is worth fixing.
        return rows[: space.height] if topic is Topic.MISTAKES else [], status.NO_ROOM
    for row in rows:
        # Only a row's last cell holds sentences.
        if row and isinstance(row[-1], str) and len(row[-1]) > status.LONGEST_TEXT:
            row[-1] = status.shortened(row[-1])
    fits_print_area = len(rows) <= space.printed_height and width <= space.printed_width
    is_fitted = not leaves or (fits_print_area and starts == list(space.page_starts))
    return rows, "" if is_fitted else status.NOT_FITTED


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
