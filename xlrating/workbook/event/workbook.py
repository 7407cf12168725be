"""Putting the event workbook together."""

from collections.abc import Mapping

from xlrating.errors import InputError
from xlrating.pages.page import Topic
from xlrating.tables.cells.values import Rows
from xlrating.tables.event import read_event
from xlrating.tables.input_tables import Role, input_tables
from xlrating.workbook.blocks.book import Book
from xlrating.workbook.blocks.input_sheet import show_status
from xlrating.workbook.blocks.start import start_sheet
from xlrating.workbook.blocks.workings import add_workings
from xlrating.workbook.contents.forecast import Size, likely_cells, sizes_of
from xlrating.workbook.event.input_sheets import add_input_sheets
from xlrating.workbook.event.output_sheets import add_output_sheet
from xlrating.workbook.event.player_sheet import add_player_sheet
from xlrating.workbook.room import make_room, workbook_call
from xlrating.xlsx.workbook import Edit, Workbook

_MOST_CELLS = 3_600_000
"""Those of the largest Swiss. Quads and round robins take more for each player."""
_STEPS = (
    "On Event, type the name, the time control and the day. On Sections, give each section a row.",
    "On Entries, type or paste the players. Chess > Look up ratings fills in what US Chess knows.",
    "Choose Chess > Pair next round, and print Pairings. A round robin is paired all at once.",
    "On Games, type each result once: 1, 0 or = for White's score. Everything else follows. To "
    "fix a result or change a pairing, type over it.",
    "A late player gets a new row on Entries. For a bye, type its round under Byes; for a "
    "withdrawal, type the first round missed under Out. Then pair the next round.",
    "Print Standings, Teams and Awards, or choose Chess > Print or post. Player shows a parent how "
    "a tiebreak or a rating came about.",
    "Choose Chess > Rating report, and upload its three files to US Chess.",
)
_NOTES = (
    "An orange cell would stop only the rating report. The Mistakes sheet lists all of both kinds.",
    "With no Chess menu: copy the rows of Next round, and paste them as values below Games.",
)


def event_workbook(title: str, tables: Mapping[Role, Rows], ahead: Size) -> bytes:
    """The workbook that holds these tables, with room for them and for an event of that size."""

    def fit(workbook: Workbook) -> list[Edit]:
        event = read_event(input_tables(workbook))
        if max(likely_cells(sizes_of(event)), likely_cells([ahead])) > _MOST_CELLS:
            raise InputError(
                "The sheets for so many players would not fit into memory. Split the event "
                "between workbooks, or make it a Swiss."
            )
        return make_room(workbook, event, ahead)

    book = Book()
    show_status(start_sheet(book, title, _STEPS, _NOTES), 2, Role.EVENT)
    add_input_sheets(book, tables)
    for topic in Topic:
        if topic is Topic.PLAYER:
            add_player_sheet(book)
        else:
            add_output_sheet(book, topic)
    add_workings(book, workbook_call())
    return book.content(fit)
