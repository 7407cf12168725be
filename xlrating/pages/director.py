"""The pages that only the director sees: Mistakes and Next round."""

from collections.abc import Iterator, Sequence
from textwrap import wrap

from xlrating.errors import InputError, Problem, Stops, refuse_if_stopped
from xlrating.event.section import Event, Game, Section
from xlrating.pages.page import Content, Heading, Listing, Page, Topic
from xlrating.pages.view import EventView
from xlrating.pairing.boards import Hall
from xlrating.pairing.next_round import SectionRound, rounds_due
from xlrating.tables.cells.values import Value
from xlrating.tables.entry_columns import EntryColumn
from xlrating.tables.event import InputEvent
from xlrating.tables.input_tables import Role
from xlrating.tables.writing import HEADINGS, game_rows

_HOW_TO_PASTE = "With no Chess menu, copy these rows and paste them below Games, as values only."
_LINE_LENGTH = 120
_OUTPUTS = Stops.RATINGS, Stops.STANDINGS, Stops.PAIRING, Stops.AWARDS, Stops.REPORT


def mistakes_page(problems: Sequence[Problem]) -> Page:
    """Every problem, with what it stops. A long one runs on into the next rows."""
    rows: list[list[Value]] = []
    for problem in problems:
        first, *more = wrap(problem.text, _LINE_LENGTH) or [""]
        rows.append([str(problem.location), _stopped(problem.stops), first])
        rows += [["", "", line] for line in more]
    headings = [Heading(text, Content.WORDS) for text in ("Where", "It stops", "What to fix")]
    return Page(Topic.MISTAKES, "", "", [Listing(headings, rows)])


def _stopped(stops: Stops) -> str:
    if stops is Stops.EVERYTHING:
        return "everything"
    return ", ".join(f"{one.name}".lower() for one in _OUTPUTS if one & stops) or "nothing"


def next_round_page(event_view: EventView) -> Page:
    """What pairing would add to Games, in its columns, for a director who has no menu."""
    rows: list[list[Value]] = []
    notes = [_HOW_TO_PASTE]
    hall = Hall(event_view.event.sections)
    for round in (due for view in event_view.sections for due in rounds_due(view.section)):
        try:
            rows += _rows_to_paste(event_view.event, round.whole, _games_of(round, hall))
        except InputError as error:
            notes.append(f"{round}: {str(error).splitlines()[0]}")
    headings = [Heading(text) for text in HEADINGS[Role.GAMES]]
    return Page(Topic.NEXT_ROUND, "", "", [Listing(headings, rows)], notes)


def _games_of(round: SectionRound, hall: Hall) -> list[Game]:
    if round.section.still_playing:
        raise InputError("games are still playing.")
    refuse_if_stopped(Stops.PAIRING, round.whole.problems)
    return round.paired(hall)


def _rows_to_paste(event: Event, section: Section, games: list[Game]) -> Iterator[list[Value]]:
    """A number that is not typed on Entries may yet pass to someone else, so it is left out."""
    assert isinstance(event, InputEvent), "only a workbook has this page"
    typed = {e.number for e in section.entries if event.entry_table.cell(e, EntryColumn.NUMBER)}
    for row in game_rows(section, games):
        for heading in "White No", "Black No":
            if row[heading] not in typed:
                row[heading] = ""
        yield list(row.values())
