"""Commands on the open workbook, through real dialogs. The players are invented."""

import time

import openpyxl
import pytest

from tests.hosts.libreoffice.director import Director
from xlrating.tables.input_tables import Role
from xlrating.workbook.catalog import build
from xlrating.workbook.status import MAKE_ROOM

TABLES = {
    Role.SECTIONS: [["Name", "Rounds"], ["Open", 3], ["Novice", 3]],
    Role.ENTRIES: [
        ["Name", "Rating", "Section"],
        *([f"Player {n}", 1900 - 10 * n, "Open"] for n in range(5)),
        ["=1+1", 1000, "Open"],
        *([f"Novice {n}", 900 - 10 * n, "Novice"] for n in range(4)),
    ],
}


@pytest.fixture
def event(desktop, tmp_path, request):
    (path := tmp_path / "event.xlsx").write_bytes(build("swiss", TABLES))
    if getattr(request, "param", "") == ".ods":
        with desktop.open(path) as book:
            book.save(path := path.with_suffix(".ods"))
    with desktop.open(path, hidden=False) as book:
        yield book


def everything(book):
    return {sheet: book.rows(sheet) for sheet in book.sheet_names()}


def printed_pages(book, path):
    book.save(path)
    saved = openpyxl.load_workbook(path)
    names = {name: each.attr_text for name, each in saved.defined_names.items()}
    return names, {s.title: (s.print_area, [b.id for b in s.row_breaks.brk]) for s in saved}


@pytest.mark.parametrize("event", [".xlsx", ".ods"], indirect=True)
def test_pairing_takes_what_is_not_saved_and_is_one_step_to_undo(desktop, event, tmp_path):
    director = Director(event)
    last = max(director.records("Entries"))
    event.paste("Entries", f"B{last + 1}", [[f"Late {n}", "", 1500, "Open"] for n in range(1, 41)])
    before = everything(event), printed_pages(event, tmp_path / "before.xlsx")

    [message] = desktop.click("Pair next round")
    assert "Open: paired round 1 on 23 boards" in message
    games = director.records("Games")
    assert "=1+1" in [game[color] for game in games.values() for color in ("White", "Black")]
    assert event.selection() == f"Games.H{min(games)}"
    shown = {cell for row in event.rows("Pairings") for cell in row}
    assert {"Late 40", "Novice 3"} < shown
    _, pages = printed_pages(event, tmp_path / "paired.xlsx")
    assert int(pages["Games"][0].rpartition("$")[2]) >= max(games)

    paired = everything(event)
    event.dispatch(".uno:Undo")
    assert (everything(event), printed_pages(event, tmp_path / "after.xlsx")) == before
    event.dispatch(".uno:Redo")
    assert everything(event) == paired


def test_after_pairing_enter_goes_from_one_result_to_the_next(desktop, event):
    desktop.click("Pair next round")
    event.dispatch(".uno:JumpToNextCell")
    assert event.selection() == f"Games.H{min(Director(event).records('Games')) + 1}"


def test_a_second_click_changes_nothing(desktop, event):
    desktop.click("Pair next round")
    paired = everything(event)
    [message] = desktop.click("Pair next round")
    assert message.startswith("Nothing was paired.")
    assert everything(event) == paired


def test_boards_that_are_still_playing_are_asked_about(desktop, event):
    director = Director(event)
    desktop.click("Pair next round")
    director.type("Games", min(director.playing()), Result="1")
    games = director.records("Games")
    [question] = desktop.click("Pair next round", answers=[False])
    assert ("Pair anyway" in question, director.records("Games")) == (True, games)
    desktop.click("Pair next round", answers=[True])
    assert len(director.records("Games")) == len(games) + 3


def test_one_section_is_paired_and_taken_back(desktop, event):
    desktop.click("Pair one section…", answers=["Novice"])
    assert {game["Section"] for game in Director(event).records("Games").values()} == {"Novice"}
    desktop.click("Undo pairing")
    assert Director(event).records("Games") == {}


def test_a_command_that_cannot_finish_changes_nothing(desktop, event):
    # Pairing numbers the players first, and then meets this beside its last column.
    event.enter_array("Games", "I7:J7", '=""')
    before = everything(event)
    [message] = desktop.click("Pair next round")
    assert message.startswith("An array formula is in the way at Games.")
    assert everything(event) == before


def test_a_protected_sheet_is_named(desktop, event):
    event.protect("Games")
    before = everything(event)
    [message] = desktop.click("Pair next round")
    assert message.startswith("The sheet Games is protected")
    assert everything(event) == before


def test_a_refusal_selects_the_cell_to_fix(desktop, event):
    director = Director(event)
    row = director.row_of("Entries", "Name", "Player 2")
    director.type("Entries", row, Rating="strong")
    [message] = desktop.click("Pair next round")
    assert '"strong" is not a rating' in message
    sheet, cell = event.selection().split(".")
    assert (sheet, event.value(sheet, cell)) == ("Entries", "strong")


def test_a_long_look_up_can_be_stopped_and_taken_up_again(desktop, event, us_chess, monkeypatch):
    director = Director(event)
    for row, entry in director.records("Entries").items():
        director.type("Entries", row, ID=99000000 + row)
        us_chess.add(str(99000000 + row), f"{entry['Name']} Jr", {})
    monkeypatch.setattr(us_chess.clock, "sleep", lambda _: time.sleep(0.3))
    before = everything(event)
    desktop.ask("await_stop_button")
    assert desktop.click("Look up ratings") == []
    assert everything(event) == before

    [message] = desktop.click("Look up ratings")
    assert message.startswith("Found ")
    assert "KS" in [entry["State"] for entry in director.records("Entries").values()]


def test_a_long_message_is_shown_whole(desktop, event):
    director = Director(event)
    row = director.first_free_row("Entries")
    for heading in "Name", "Rating":
        director.paste("Entries", row, heading, [f"Strong {n}" for n in range(40)])
    director.paste("Entries", row, "Section", ["Open"] * 40)
    [message] = desktop.click("Pair next round")
    assert message.count("is not a rating") == 40


def test_a_sheet_that_is_outgrown_makes_its_own_room(event):
    director = Director(event)
    row, late = director.first_free_row("Entries"), [f"Late {n}" for n in range(45)]
    director.paste("Entries", row, "Name", late)
    director.paste("Entries", row, "Section", ["Open"] * 45)
    assert MAKE_ROOM in str(event.rows("Wall chart", "A1:B3"))
    event.select("Wall chart", "A1")
    assert MAKE_ROOM not in str(event.rows("Wall chart", "A1:B3"))
    assert {(name,) for name in late} <= set(director.listed("Wall chart", "Name"))


def test_a_new_first_column_sorts_with_its_rows(desktop, event):
    director = Director(event)
    header = min(director.records("Entries")) - 1
    event.select("Entries", f"A{header}")
    event.dispatch(".uno:InsertColumnsBefore")
    names = [entry["Name"] for entry in director.records("Entries").values()]
    event.paste("Entries", f"A{header}", [["Mine"], *([name] for name in names)])
    desktop.ask("settle")
    desktop.ask("sort_by_arrow", header, 3)
    entries = director.records("Entries").values()
    assert [entry["Mine"] for entry in entries] == [entry["Name"] for entry in entries] != names
