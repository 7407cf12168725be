"""Small invented events for the tests of the pages."""

from tests.desk import Desk, invented
from xlrating.commands.menu import choose

PRIVATE = {"Birth date": "2015-04-17", "Phone": "555-0199", "Notes": "owes the fee"}


def scholastic(players=12, name="Ann Alder"):
    """Two sections and three schools, with round 2 on the boards. White won all of round 1."""
    entries = invented(players)
    for index, entry in enumerate(entries):
        entry |= {
            "Section": ("Upper", "Lower K-3")[index % 2],
            "Team": ("Elm", "Oak", "Yew")[index % 3],
        }
    entries[0] |= {"Name": name, "Rating": None, **PRIVATE}
    sections = [("Upper", "Swiss", 4), ("Lower K-3", "Swiss", 4)]
    desk = Desk(entries, sections, details=[("Name", name), ("Last day", "2025-03-08")])
    desk.rows("Prizes").extend([["Prize", "Amount", "For"], ["1st", 100.0], ["1st place trophy"]])
    desk.pair()
    desk.finish()
    desk.pair()
    return desk


def games(*rows, section="Open"):
    headings = "Round", "Board", "White No", "Black No", "Result"
    return [{"Section": section, **dict(zip(headings, row, strict=True))} for row in rows]


def numbered(count, section=None):
    return [{"No": n, **entry} for n, entry in enumerate(invented(count, section), 1)]


def five_players():
    """Round 2 is under way: board 1 has finished, and No. 4 has a half-point bye."""
    first = (1, 1, 1, 3, "1"), (1, 2, 4, 2, "="), (1, "", 5, "", "B")
    second = (2, 1, 5, 1, "0"), (2, 2, 2, 3, ""), (2, "", 4, "", "H")
    return Desk(numbered(5), games=games(*first, *second))


def posted(desk, folder):
    reply = choose("post", desk.workbook, {"output": folder / "event.html"})
    assert not reply.failed, reply.message
    return folder / "event.html"
