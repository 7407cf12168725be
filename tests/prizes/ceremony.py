"""Invented events with their prize lists, and the awards as the pages show them."""

from tests.desk import workbook_of
from xlrating.pages.awards import award_pages
from xlrating.pages.view import EventView
from xlrating.tables.event import read_event
from xlrating.tables.input_tables import Role, input_tables

SIX = [
    {"Name": "Ann Alfa", "Rating": 1900},
    {"Name": "Bo Bravo", "Rating": "Unr"},
    {"Name": "Cy Delta", "Rating": 1700},
    {"Name": "Di Echo", "Rating": 1600},
    {"Name": "Ed Golf", "Rating": 1100},
    {"Name": "Flo Hotel", "Rating": 1400},
]
WINS = [[(1, 4), (2, 5), (3, 6)], [(1, 2), (3, 4), (6, 5)], [(1, 3), (2, 6), (5, 4)]]
"""Each round's winners and losers. Ann scores 3, Bo and Cy 2, Ed and Flo 1, and Di 0."""


def six(**columns):
    """The six, with a list of cells for each further column."""
    return [
        player | {heading.replace("_", " "): cells[at] for heading, cells in columns.items()}
        for at, player in enumerate(SIX)
    ]


def table(records, *headings):
    header = list(dict.fromkeys([*headings, *(key for record in records for key in record)]))
    return [header, *([record.get(heading) for heading in header] for record in records)]


def tables_of(prizes, sections=None, rounds=WINS, **settings):
    """`sections` has each one's players, and all play the same `rounds`."""
    sections = sections or {"Open": SIX}
    entries, games = [], []
    for name, players in sections.items():
        for number, player in enumerate(players, 1):
            entries.append({"No": number, "ID": 99000001 + len(entries), "Section": name} | player)
        for round, wins in enumerate(rounds, 1):
            for white, black, *result in wins:
                games.append([name, round, white, black, *(result or ["1"])])
    settings = {heading.replace("_", " "): cell for heading, cell in settings.items()}
    listed = [{"Name": name, "Rounds": len(rounds) or 3} | settings for name in sections]
    return {
        Role.EVENT: [["Detail", "Entry"]],
        Role.SECTIONS: table(listed, "Name", "Format"),
        Role.ENTRIES: table(entries, "No", "Name", "ID", "Rating"),
        Role.GAMES: [["Section", "Round", "White No", "Black No", "Result"], *games],
        Role.PRIZES: table(prizes, "Section", "Prize", "Amount", "For"),
    }


def read(tables):
    return read_event(input_tables(workbook_of(tables)))


def event_of(*args, **settings):
    return read(tables_of(*args, **settings))


def rows_of(pages):
    """Every row of the pages by its headings, with its page's section."""
    return [
        dict(zip((heading.text for heading in listing.headings), row, strict=True))
        | {"Section": page.section}
        for page in pages
        for listing in page.listings
        for row in listing.rows
    ]


def award_rows(event):
    assert mistakes(event) == []
    return rows_of(award_pages(EventView(event)))


def winners(event):
    """The prize, the winner and any amount of each award."""
    return [
        (row["Prize"], row["Name"], row["Amount"])
        if "Amount" in row
        else (row["Prize"], row["Name"])
        for row in award_rows(event)
        if row["Score"] != ""
    ]


def cash_paid(event):
    return sum(award[2] for award in winners(event) if award[2:])


def mistakes(event):
    return [str(problem) for problem in event.all_problems()]
