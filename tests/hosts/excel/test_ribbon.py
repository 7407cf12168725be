"""The Chess tab: its XML, and its VBA in the interpreter, with invented commands behind it."""

import re
from pathlib import Path
from xml.etree import ElementTree

import openpyxl
import pytest
from pyopenvba import ExcelFile

from tests.hosts.excel.interpreted import ENTER, NO, YES, Excel
from tests.hosts.excel.stand_ins import Computer, ComputerWithPython
from xlrating.commands import menu
from xlrating.commands.catalog import MENU
from xlrating.commands.dialog import Asking, Progress, Question, Reply
from xlrating.hosts.excel import host
from xlrating.xlsx.package import read_parts, relationships
from xlrating.xlsx.workbook import (
    Area,
    DefineName,
    EnterArray,
    Mirror,
    RefuseTyping,
    SetFilter,
    SetPrintArea,
    Write,
)

AUTOMATIC = -4105
HERE = Path(__file__).parent


@pytest.fixture
def excel(addin, monkeypatch):
    """With an unsaved workbook of two sheets: Sheet1, and one with an awkward name."""
    monkeypatch.setattr(host, "_escape_was_pressed", lambda: False)
    excel = Excel(addin, ComputerWithPython())
    run(
        excel, 'Worksheets.Add(After:=Worksheets(1)).Name = "Bo\'s games"', "Worksheets(1).Activate"
    )
    return excel


@pytest.fixture
def command(monkeypatch):
    """Makes every item take these steps. Gives the workbook and the answers at each."""

    def take(*steps):
        remaining, requests = iter(steps), []

        def choose(key, workbook, answers, adapt_workbook, **where):
            requests.append((workbook, dict(answers)))
            return next(remaining)

        monkeypatch.setattr(menu, "choose", choose)
        return requests

    return take


def run(excel, *lines):
    name = f"Step{abs(hash(lines))}"
    excel.add_module("\n".join([f"Sub {name}()", *lines, "End Sub"]), name=f"Of{name}")
    excel.run(name)


def contents(excel, cells):
    """The formula and the value of each cell."""
    return [
        tuple(excel.evaluate(f'Range("{cell}").{part}') for part in ("Formula", "Value2"))
        for cell in cells.split()
    ]


def test_the_tab_has_a_button_for_each_item_of_the_menu(addin):
    parts = read_parts(addin.read_bytes())
    [link] = [link for link in relationships(parts, "") if link.kind == "extensibility"]
    [tab] = ElementTree.fromstring(parts[link.target]).iterfind("{*}ribbon/{*}tabs/{*}tab")
    buttons = tab.findall(".//{*}button")
    assert tab.get("label") == "Chess"
    assert [(each.get("id"), each.get("label")) for each in buttons] == [
        (item.key, item.label) for item in MENU
    ]
    # Excel drops the whole tab for one id that is doubled, or is not a name in XML.
    ids = [each.get("id") for each in tab.iter()]
    assert len(set(ids)) == len(ids)
    assert all(re.fullmatch(r"[a-z]\w*", each) for each in ids)
    [(module, macro)] = {tuple(each.get("onAction").split(".")) for each in buttons}
    with ExcelFile(addin) as file:
        assert f"Public Sub {macro}(ByVal control As Object)" in file.get_module(module)


def test_a_command_is_given_the_unsaved_workbook(excel, command):
    run(
        excel,
        'Range("B2:C2").Value = Array("Zoë", 1.5)',
        'Range("C3").Formula = "=NA()"',
        "Names.Add \"Our_Rows\", \"='Bo''s games'!$3:$1048576\"",
        'Names.Add "rate", "=0.5"',
        'Names.Add "Sheet1!own", "=Sheet1!$A$1"',
    )
    requests = command(Reply("Done."))
    assert excel.click("pair") == "Done."
    [(workbook, _)] = requests
    rows = ((None, None, None), (None, "Zoë", 1.5), (None, None, "#N/A"))
    assert workbook.sheets == {"Sheet1": rows, "Bo's games": [[None]]}
    assert workbook.names == {"our_rows": Area("Bo's games", 3, 1, 1_048_574, 16_384)}


def test_a_workbook_that_counts_from_1904_is_refused(excel, command):
    requests = command()
    excel.workbook.counts_from_1904 = True
    assert "1904" in excel.click("pair")
    assert requests == []


@pytest.mark.parametrize("number_format", ["General", "@"])
def test_text_stays_text(excel, command, number_format):
    texts = ["=1+1", "+1", "-x", "@A1", "1-0", "1/2", "00123456", "TRUE", "#N/A", "'t Hart", "5%"]
    run(excel, f'Range("A1:K1,B2").NumberFormat = "{number_format}"', 'Range("B2").Value = "old"')
    writes = [
        Write(Area("Sheet1", 1, 1, 1, len(texts)), [texts]),
        Write(Area("Sheet1", 2, 1, 1, 2), [[1500, ""]]),
    ]
    command(Reply("Done.", writes))
    excel.click("pair")
    assert [excel.evaluate(f"Cells(1, {n + 1}).Value2") for n in range(len(texts))] == texts
    assert excel.evaluate('Array(Range("A2").Value2, Range("B2").Value2)') == [1500, None]


def test_values_reach_their_own_rows_under_a_filter(excel, command):
    run(
        excel,
        'Range("A1:A4").Value = Application.Transpose(Array("Section", "K-3", "Open", "K-3"))',
        'Range("A1:B4").AutoFilter 1, "K-3"',
    )
    command(Reply("Done.", [Write(Area("Sheet1", 2, 2, 3, 1), [[1], [2], [3]])]))
    excel.click("pair")
    assert [value for _, value in contents(excel, "B2 B3 B4")] == [1, 2, 3]


EDITS = [
    Write(Area("Sheet1", 1, 1, 1, 4), [["new", 1, 2, 3]]),
    EnterArray(Area("Sheet1", 3, 1, 2, 1), Area("Sheet1", 3, 1, 3, 1), "ROW(A1:A3)*10"),
    Mirror(Area("Sheet1", 9, 1), Area("Sheet1", 9, 1, 2, 2), Area("Sheet1", 1, 1, 2, 2)),
    DefineName("block", Area("Sheet1", 3, 1, 3, 1)),
    DefineName("fresh", Area("Bo's games", 1, 1)),
    SetPrintArea(Area("Sheet1", 1, 1, 90, 4), [31, 61]),
]


@pytest.fixture
def filled(excel):
    run(
        excel,
        'Range("A1:C1").Value = Array("\'007", "=1+1", "\'=not a formula")',
        'Range("A3:A4").FormulaArray = "=ROW(A1:A2)"',
        'Range("A5").Value = "note"',
        'Names.Add "block", "=Sheet1!$A$3:$A$4"',
    )
    excel.workbook.sheets_[0].page_starts = (20,)
    return excel


def test_every_kind_of_edit_is_made_and_the_cell_is_selected(filled, command):
    command(Reply("Paired.", EDITS, select=Area("Bo's games", 7, 2)))
    assert filled.click("pair") == "Paired."
    selected = filled.evaluate("Array(ActiveSheet.Name, ActiveCell.Address)")
    assert selected == ["Bo's games", "$B$7"]
    run(filled, "Worksheets(1).Activate")
    assert [value for _, value in contents(filled, "A1 D1 A3 A5")] == ["new", 3, 10, 30]
    assert [value for _, value in contents(filled, "A9 B9 A10")] == ["new", 1, ""]
    assert filled.evaluate('Range("block").CurrentArray.Address') == "$A$3:$A$5"
    assert filled.evaluate('Range("fresh").Worksheet.Name') == "Bo's games"
    assert filled.evaluate('Names("Sheet1!Print_Area").RefersToRange.Address') == "$A$1:$D$90"
    assert filled.workbook.sheets_[0].page_starts == (31, 61)
    assert filled.evaluate("Application.Calculation") == AUTOMATIC


def test_when_excel_refuses_one_edit_all_are_taken_back(filled, command):
    run(filled, "Worksheets(2).Protect")
    before = contents(filled, cells := "A1 B1 C1 D1 A3 A4 A5 A9 B10")
    command(Reply("Paired.", [*EDITS, Write(Area("Bo's games", 1, 1), [["x"]])]))
    message = filled.click("pair")
    assert message.startswith("Cannot change the sheet Bo's games: ")
    assert message.endswith("Nothing was changed.")
    assert contents(filled, cells) == before
    assert filled.evaluate('Range("A3").CurrentArray.Address') == "$A$3:$A$4"
    assert filled.evaluate('Array(Names.Count, Range("block").Address)') == [1, "$A$3:$A$4"]
    assert filled.workbook.sheets_[0].page_starts == (20,)
    assert filled.evaluate("Application.Calculation") == AUTOMATIC


def test_a_computer_with_no_printer_can_still_pair(filled, command):
    filled.workbook.sheets_[0].has_printer = False
    command(Reply("Paired.", EDITS))
    assert re.fullmatch(r"Paired\.\n.*printed pages.*No printers.*", filled.click("pair"))
    assert contents(filled, "A1") == [("new", "new")]


@pytest.mark.parametrize(
    ("asking", "given", "answer", "cancel"),
    [
        (Asking.YES_OR_NO, YES, True, NO),
        (Asking.CHOICE, "K-6", "K-6", False),
        (Asking.CHOICE, ENTER, "K-3", False),
        (Asking.TEXT, "K-3", "K-3", False),
        (Asking.FILE_TO_OPEN, *[str(HERE / "list.csv")] * 2, False),
        (Asking.FILE_TO_SAVE, *[str(HERE / "new.xlsx")] * 2, False),
        (Asking.FOLDER, *[str(HERE)] * 2, False),
    ],
)
def test_a_question_is_answered_or_ends_the_command(excel, command, asking, given, answer, cancel):
    question = Question("option", asking, "Which?", "event.xlsx", ("K-3", "K-6"))
    requests = command(question, Reply("Done."), question)
    assert excel.click("pair", given) == "Done."
    assert excel.director.seen[0][:2] == (asking.value, "Which?")
    assert excel.click("pair", cancel) is None
    assert [answers for _, answers in requests] == [{}, {"option": answer}, {}]


def test_a_long_list_and_a_long_text_are_shown_whole(excel, command):
    sections, text = [f"Секция {n}" for n in range(40)], "A mistake in row 7.\n" * 200 + "Go on?"
    requests = command(
        Question("section", Asking.CHOICE, text, choices=sections),
        Question("name", Asking.TEXT, text),
        Question("sure", Asking.YES_OR_NO, text),
        Reply(text),
    )
    assert excel.click("pair", sections[-1], "Zoë", "Yes") == text
    assert [shown[1] for shown in excel.director.seen] == [text] * 4
    assert requests[-1][1] == {"section": sections[-1], "name": "Zoë", "sure": True}


def test_enter_does_not_agree_to_a_long_question(excel, command):
    command(Question("sure", Asking.YES_OR_NO, "Erase?\n" * 50))
    assert excel.click("pair", ENTER) is None


def test_a_folder_that_is_only_on_the_web_is_asked_for_again(excel, command):
    requests = command(Question("output", Asking.FOLDER, "Where?"), Reply("Done."))
    excel.click("report", "https://example.invalid/Documents", str(HERE))
    assert "Choose a folder on this PC" in excel.director.seen[1][1]
    assert requests[-1][1] == {"output": str(HERE)}


@pytest.mark.parametrize(("before", "header"), [("", 2), ("A3:B9", 3), ("A3:CV9", 3)])
def test_a_filter_is_widened_and_keeps_its_header_row(excel, command, before, header):
    run(excel, 'Range("A2:B9").Value = 1', f'Range("{before}").AutoFilter' if before else "")
    command(Reply("Done.", [SetFilter(Area("Sheet1", 2, 1, 500, 100))]))
    assert excel.click("room") == "Done."
    assert excel.evaluate("ActiveSheet.AutoFilter.Range.Address").startswith(f"$A${header}:$CV$")


def test_typing_is_refused_with_the_latest_message(excel, command):
    area = Area("Sheet1", 4, 1, 90, 10)
    command(Reply("Done.", [RefuseTyping(area, "Old."), RefuseTyping(area, "Type it in Games.")]))
    assert excel.click("room") == "Done."
    parts = ("AlertStyle = xlValidAlertStop", "ErrorMessage", "Value")
    run(excel, 'Range("J93").Value = 1')
    found = [excel.evaluate(f'Range("J93").Validation.{part}') for part in parts]
    assert found == [True, "Type it in Games.", False]


def test_a_command_is_given_the_selection_and_the_path(excel, monkeypatch, tmp_path):
    given = []
    monkeypatch.setattr(menu, "choose", lambda *_, **where: given.append(where) or Reply(""))
    run(excel, "Worksheets(2).Activate", 'Range("B2:C5").Select')
    excel.click("room")
    run(excel, f'ActiveWorkbook.SaveAs "{tmp_path / "event.xlsx"}"')
    excel.click("room")
    assert [where["path"] for where in given] == [None, tmp_path / "event.xlsx"]
    assert given[0]["selection"] == Area("Bo's games", 2, 2, 4, 2)


def test_a_file_is_replaced_only_after_a_yes(excel, command, tmp_path):
    (old := tmp_path / "event.xlsx").touch()
    requests = command(Question("output", Asking.FILE_TO_SAVE, "Save", "a.xlsx"), Reply("Done."))
    excel.click("pair", str(old), NO, str(old), YES)
    assert excel.director.seen[1] == ("yes or no", "event.xlsx exists. Replace it?")
    assert requests[-1][1] == {"output": str(old)}


def test_the_selected_formula_is_calculated_again(excel):
    run(excel, 'Range("B2:B3").FormulaArray = "=ELO_K(1)"', 'Range("B3").Select')
    assert "Nothing was refused by ELO_K" in excel.click("why")


def test_progress_is_shown_and_esc_stops_it(excel, command, monkeypatch):
    shown, presses = [], iter([True, False, True])

    def escape_was_pressed():
        shown.append(excel.application.StatusBar())
        return next(presses)

    monkeypatch.setattr(host, "_escape_was_pressed", escape_was_pressed)
    command(Progress("Looking up", 0.25), Progress("Looking up", 0.5), Reply("Done.", EDITS))
    assert excel.click("lookup") is None
    assert shown[-1] == "Looking up (50%). Hold Esc to stop."
    assert excel.evaluate('Array(Application.StatusBar, Range("A1").Value2)') == [False, None]


def test_a_new_workbook_is_opened(excel, command, tmp_path):
    openpyxl.Workbook().save(tmp_path / "new.xlsx")
    command(*(Reply("Made.", open=tmp_path / name) for name in ("new.xlsx", "gone.xlsx")))
    assert excel.click("new_swiss") == "Made."
    assert excel.evaluate("ActiveWorkbook.Name") == "new.xlsx"
    assert "gone.xlsx is saved, but could not be opened" in excel.click("new_swiss")


def test_a_fault_of_ours_is_one_message(excel, command):
    command(None)
    assert "This is a fault in xlrating" in excel.click("pair")


def test_an_answer_is_never_sent_twice_and_a_broken_off_command_is_reported(addin):
    computer = Computer(("hold calculation", ""), OSError("The RPC server is unavailable."))
    excel = Excel(addin, computer)
    excel.click("pair")
    assert [name for name, _ in computer.calls] == ["begin", "proceed"]
    assert excel.evaluate("Application.Calculation") == AUTOMATIC
    [(_, message, _, _)] = excel.dialogs
    assert re.fullmatch(
        "(?s)The command stopped in the middle.*RPC server is unavailable.", message
    )


def test_every_click_shows_a_fault(addin):
    computer = Computer(*[RuntimeError("ImportError: gone" + "." * 2000)] * 4)
    excel = Excel(addin, computer)
    excel.click("pair")
    excel.click("pair")
    shown = [message for _, message, _, _ in excel.dialogs]
    assert [len(text) < 1024 and "ImportError: gone" in text for text in shown] == [True] * 2


def test_every_click_says_why_python_cannot_start(addin):
    excel = Excel(addin, Computer(broken="python"))
    excel.click("doctor")
    excel.click("doctor")
    assert ["Access is denied" in message for _, message, _, _ in excel.dialogs] == [True, True]
