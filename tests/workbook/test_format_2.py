"""Workbooks that release 0.2.0 saved keep calculating. Their players are invented."""

from pathlib import Path

import pytest

from tests.workbook.events import Saved, listed
from xlrating.commands.room import make_room

FIGURES = {
    "Pairings": ("White", "Result", "Black"),
    "Wall chart": ("No", "Name", "Rating", "Score", "R1", "R3"),
    "Standings": ("Place", "No", "Name", "Rating", "Score", "Solkoff"),
    "Teams": ("Place", "Team", "Score"),
    "Awards": ("Name", "Prize"),
    "Ratings": ("No", "Name", "New rating", "Change"),
}


def released(name):
    return Saved.of((Path(__file__).parent / "format_2" / f"{name}.xlsx").read_bytes())


def figures(book, sheet):
    rows = [[row.get(heading) for heading in FIGURES[sheet]] for row in listed(book, sheet)]
    return sorted((row for row in rows if row[0]), key=str)


@pytest.mark.parametrize("name", ["swiss", "quads"])
def test_an_event_shows_what_it_showed(name):
    before, book = released(name), released(name)
    for edits in [], make_room(book.workbook):
        book.apply(edits)
        for sheet in FIGURES:
            assert figures(book, sheet) == figures(before, sheet)
            assert book.value(sheet, "B1") == ""


@pytest.mark.parametrize(("name", "sheet"), [("club", "Leaderboard"), ("calculator", "Calculator")])
def test_the_others_show_what_they_showed(name, sheet):
    book = released(name)
    book.apply([])
    assert book.rows(sheet) == released(name).rows(sheet)
