"""Print or post: the whole event, or a club's leaderboard, as one web page."""

from datetime import datetime

from xlrating.commands.dialog import Reply, Request
from xlrating.commands.sources import content_of
from xlrating.errors import InputError, TableError
from xlrating.event.section import Event
from xlrating.pages.catalog import pages_of
from xlrating.pages.everyone import by_board
from xlrating.pages.page import NAME, Content, Heading, Listing, Page, Topic
from xlrating.pages.view import EventView
from xlrating.pages.web import web_page
from xlrating.rating.event import RatedTable
from xlrating.saving import refuse_own_source


def run(request: Request) -> Reply:
    output = request.options["output"]
    if request.options["file"]:
        refuse_own_source(output, request.options["file"])
    if output.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"A browser would not open {output}. End its name with .html.")
    content = content_of(request)
    if isinstance(content, Event):
        view = EventView(content)
        pages = pages_of(view, by_board)
    else:
        view = EventView(Event([], content[0].section))
        pages = list(map(_leaderboard, content))
    stopping = list(dict.fromkeys(problem for page in pages for problem in page.stopped_by))
    ready = sum(not page.stopped_by for page in pages)
    if not ready:
        if problems := stopping or view.event.problems:
            raise TableError(problems)
        raise InputError("There is nothing to post yet. Type the players on Entries.")
    message = f"Wrote {output}. Show or print it from a browser."
    if stopping:
        message += f" Only {ready} of its {len(pages)} lists are ready, until you fix this:"
    page = web_page(view, pages, datetime.now()).encode(errors="replace")
    return Reply(message, files={output: page}, cautions=list(map(str, stopping)), open=output)


def _leaderboard(season: RatedTable) -> Page:
    """A club's season, without the IDs, or the notes, which may say that a start is from age."""
    header, *rows = season.table
    if NAME.text not in header:
        raise InputError("The calculator has nothing to post. Use an event's or a club's workbook.")
    known = {"Name": NAME, "Change": Heading("Change", Content.CHANGE)}
    headings = [
        known.get(text) or Heading(text, private=text in ("ID", "Note"))
        for text in map(str, header)
    ]
    notes = [f"These are estimates, not official ratings. {season.basis}"]
    return Page(Topic.RATINGS, "", season.system, [Listing(headings, rows)], notes)
