"""What a spreadsheet's menu gets from `choose`."""

from importlib import import_module

import pytest

from tests.desk import Desk, invented
from xlrating.commands.catalog import COMMANDS, MENU
from xlrating.commands.dialog import Asking, Question
from xlrating.commands.menu import choose
from xlrating.xlsx.workbook import Area, Workbook

DETAILS = [
    ["Name", "Invented Open"], ["Time control", "G/90;d5"], ["Last day", "2026-03-28"],
    ["Affiliate ID", "A9900001"], ["City", "Topeka"], ["State", "KS"], ["ZIP code", "66603"],
    ["Chief TD's ID", "99000100"],
]  # fmt: skip


@pytest.fixture
def finished():
    game = {"Round": 1, "White": "P1", "Black": "P2", "Result": "1"}
    return Desk(invented(2), [["Open", "Swiss", 1]], [game], DETAILS)


@pytest.mark.parametrize("command", COMMANDS.values(), ids=COMMANDS)
def test_each_command_exists(command):
    module, name = (command.function or f"xlrating.commands.{command.name}:run").split(":")
    assert callable(getattr(import_module(module), name))


@pytest.mark.parametrize("item", [item for item in MENU if item.command], ids=lambda item: item.key)
def test_a_menu_item_sets_only_options_that_its_command_has(item):
    known = {option.name for option in COMMANDS[item.command].options}
    assert {*item.options, *(question.option for question in item.questions)} <= known


def test_a_report_asks_for_its_folder_and_before_it_replaces_one(finished, tmp_path):
    assert choose("report", finished.workbook, {}).asking is Asking.FOLDER
    answers = {"output": str(tmp_path)}
    assert "Upload all three files" in choose("report", finished.workbook, answers).message
    assert len(list(tmp_path.iterdir())) == 3
    again = choose("report", finished.workbook, answers)
    assert isinstance(again, Question)
    assert not choose("report", finished.workbook, answers | {again.option: True}).failed


def test_a_refusal_selects_the_cell_to_fix(finished, tmp_path):
    finished.type("Entries", {"Name": "P2"}, ID="12")
    reply = choose("report", finished.workbook, {"output": str(tmp_path / "report")})
    assert (reply.failed, reply.select) == (True, Area("Entries", 5, 3))
    assert not list(tmp_path.iterdir())


def test_a_missing_detail_is_selected_before_a_folder_is_asked_for(finished):
    finished.type("Event", {"Detail": "City"}, Entry=None)
    reply = choose("report", finished.workbook, {})
    assert reply.message.startswith("Event!B8: the city is missing. Type it (")
    assert reply.select == Area("Event", 8, 2)


def test_a_long_refusal_comes_whole():
    desk = Desk([{"Name": f"P{n}", "Rating": "good"} for n in range(40)])
    assert choose("pair", desk.workbook, {}).message.count('"good" is not a rating') == 40


@pytest.mark.parametrize("workbook", [None, Workbook({"Sheet1": [["Shopping"]]})])
def test_pairing_needs_an_event_workbook(workbook):
    reply = choose("pair", workbook, {})
    assert (reply.failed, "New event" in reply.message, reply.edits) == (True, True, ())


def test_undo_asks_which_section_when_several_could_be_meant():
    players = [player | {"Section": "AB"[n % 2]} for n, player in enumerate(invented(8))]
    desk = Desk(players, [["A", "Swiss"], ["B", "Swiss"]])
    desk.pair()
    assert desk.pair(undo=True).choices == ["A", "B", "all"]
