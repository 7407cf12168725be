"""Workbooks that release 0.2.0 saved keep calculating. Their players are invented."""

from pathlib import Path

import pytest

from tests.workbook.events import Saved, listed
from xlrating.commands.room import make_room
from xlrating.workbook.capacity import Capacity
from xlrating.workbook.fitting import repairs
from xlrating.xlsx.workbook import RefuseTyping, SetFilter

FIGURES = {
    "Pairings": ("White", "Result", "Black"),
    "Wall chart": ("No", "Name", "Rating", "Score", "R1", "R3"),
    "Standings": ("Place", "No", "Name", "Rating", "Score", "Solkoff"),
    "Awards": ("Name", "Prize"),
    "Ratings": ("No", "Name", "New rating", "Change"),
}


def released(name):
    return Saved.of((Path(__file__).parent / "format_2" / f"{name}.xlsx").read_bytes())


def figures(book, sheet):
    rows = {tuple(map(row.get, FIGURES[sheet])) for row in listed(book, sheet)}
    return {row for row in rows if row[0]}


@pytest.mark.parametrize("name", ["swiss", "quads"])
def test_an_event_still_shows_what_it_showed(name):
    before, book = released(name), released(name)
    for edits in [], make_room(book.workbook), make_room(book.workbook, Capacity()):
        book = released(name)
        book.apply(edits)
        for sheet in FIGURES:
            assert figures(book, sheet) >= figures(before, sheet)
            assert book.value(sheet, "B1") == ""


@pytest.mark.parametrize(("name", "sheet"), [("club", "Leaderboard"), ("calculator", "Calculator")])
def test_the_others_show_what_they_showed(name, sheet):
    book = released(name)
    book.apply([])
    assert book.rows(sheet) == released(name).rows(sheet)


def test_columns_that_came_later_shift_none_of_the_old_formats():
    """In those workbooks, Standings has its scores in F, and Awards its amounts in E."""
    book = released("swiss")
    book.apply([])
    headings = next(row for row in book.rows("Standings") if "Place" in row)
    assert headings[1:6] == ["Place", "No", "Name", "Rating", "Score"]
    headings = next(row for row in book.rows("Awards") if "Amount" in row)
    assert headings[2:5] == ["Name", "Prize", "Amount"]


def test_the_guards_are_added_once():
    book = released("swiss")
    edits = repairs(book.workbook.names)
    filtered = [edit.area.sheet for edit in edits if isinstance(edit, SetFilter)]
    assert filtered == ["Sections", "Entries", "Games", "Prizes"]
    assert len([edit for edit in edits if isinstance(edit, RefuseTyping)]) == 9
    book.apply(edits)
    assert repairs(book.workbook.names) == []


def test_results_that_were_typed_on_pairings_are_named():
    book = released("swiss")
    book.paste("Pairings", "F6", [["won"]])
    assert 'Pairings!F6: "won"' in book.run("room").text
