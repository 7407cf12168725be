"""Every item of the Chess tab, through xlwings' DLL and COM server under wine."""

import pytest

from tests.hosts.excel import ribbon_day
from tests.hosts.excel.wine import PROJECT, windows_path
from xlrating.commands.catalog import MENU
from xlrating.workbook.status import NO_MISTAKES
from xlrating.xlsx.editing import recalculate
from xlrating.xlsx.package import read_parts
from xlrating.xlsx.sheets import read_workbook


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("day")


@pytest.fixture(scope="module")
def seen(on_windows, folder):
    old_workbook = PROJECT / "tests/workbook/format_1/quads.xlsx"
    return on_windows(ribbon_day.whole_day, windows_path(folder), windows_path(old_workbook))


@pytest.mark.parametrize("key", [item.key for item in MENU if item.key != "doctor"])
def test_each_item_does_its_work(seen, key):
    kind, message = seen["messages"][key][0]
    assert kind == "information", message


def test_the_lookup_reaches_the_stand_in(seen):
    assert "Found 4 of the 4 players" in seen["messages"]["lookup"][0][1]


def test_pairing_writes_the_round_and_selects_its_first_result(seen):
    first, second, below = seen["round 1"]
    assert {first[3], first[5]} == {"Ann Example", "Cy Example"}
    assert {second[3], second[5]} == {"Zoë Example", "Di Example"}
    assert (first[:2], second[:2], set(below)) == ([1, 1], [1, 2], {None})
    assert seen["selected"] == ("Games", "$H$7")


def test_a_second_click_changes_nothing(seen):
    assert seen["messages"]["pair"][1][1].startswith("Nothing was paired.")
    assert seen["after a second click"] == seen["round 1"]


def test_a_mistake_is_named_and_selected(seen):
    kind, message = seen["messages"]["pair"][2]
    assert (kind, seen["mistake"]) == ("warning", ("Games", "$H$8"))
    assert "maybe" in message


def test_a_protected_sheet_is_named_and_nothing_changes(seen):
    _, message = seen["messages"]["pair"][3]
    assert message.startswith("Cannot change the sheet Games")
    assert message.endswith("Nothing was changed.")
    assert seen["rounds after a refusal"] == [[1], [1], [None], [None]]


def test_the_selected_player_is_swapped_with_the_one_picked_from_a_list(seen):
    [[white, _, black]], [[new_white, _, new_black]] = seen["before a swap"], seen["after a swap"]
    assert (new_white, new_black) == (black, white)


def test_a_typed_name_reaches_the_sheet(seen):
    assert seen["section"] == "Младшие"


def test_a_pairing_posts_the_page_again_and_keeps_a_copy(seen, folder):
    assert f"Brought {ribbon_day.PAGE} up to date" in seen["messages"]["pair_section"][0][1]
    games = read_workbook((folder / "copy.xlsx").read_bytes()).sheets["Games"]
    assert any("Zoë Example" in row for row in games)


def test_a_round_is_taken_back(seen):
    assert seen["rounds"] == [[1], [1], [2], [2]]
    assert seen["rounds after undoing"] == [[1], [1], [None], [None]]


def test_the_edited_workbook_still_calculates(seen, folder):
    sheets = read_workbook(recalculate((folder / "as edited.xlsx").read_bytes())).sheets
    assert sheets["Games"][1][0] == NO_MISTAKES
    assert any("Zoë Example" in row for row in sheets["Ratings"])


def test_the_page_and_the_report_are_written(seen, folder):
    assert seen["opened page"].endswith(ribbon_day.PAGE)
    assert "Zoë Example" in (folder / ribbon_day.PAGE).read_text("utf-8")
    assert (
        len([path for path in (folder / "report").iterdir() if path.suffix.lower() == ".dbf"]) == 3
    )


@pytest.mark.parametrize("name", ["event", "results", "upgraded", "new_calculator"])
def test_a_new_workbook_is_tied_to_the_addin(seen, folder, name):
    parts = read_parts((folder / f"{name}.xlsx").read_bytes())
    assert b"xlrating.xlam" in parts["xl/externalLinks/_rels/externalLink1.xml.rels"]
    assert any(b"[1]!USCF_" in part for part in parts.values())


def test_why_gives_the_refusal(seen):
    assert seen["messages"]["why"][0][1].startswith("USCF_K was refused.\ngames: ")


def test_check_installation_runs_its_event(on_windows, tmp_path):
    message, log, workbooks = on_windows(ribbon_day.check_installation, windows_path(tmp_path))
    assert message.startswith("All is well."), message
    assert "Excel reaches Python through xlwings" in message
    assert "Open the copy and compare" in log
    assert workbooks == 2  # The add-in and the blank one, as before.
