"""The add-in's event handlers, run by the VBA interpreter.

Its Excel has nothing like an unbound formula, so these tests watch which cells are entered again.
"""

import re
from pathlib import PureWindowsPath

import openpyxl
import pytest
from openpyxl.worksheet.formula import ArrayFormula
from pyopenvba.apps.excel import Range
from pyopenvba.exceptions import VBARuntimeError

from tests.hosts.excel.interpreted import Excel
from tests.hosts.excel.stand_ins import Computer, ComputerWithPython
from tests.hosts.excel.wine import PROJECT
from xlrating.functions import FUNCTIONS
from xlrating.hosts.excel import host
from xlrating.tables.input_tables import Role
from xlrating.workbook.catalog import BUILDERS, build
from xlrating.workbook.status import NO_ROOM
from xlrating.xlsx.package import read_parts, write_parts
from xlrating.xlsx.spellings import spelled_for_excel

THEIR_COPY = r"C:\Users\Someone\AppData\Roaming\Microsoft\Excel\XLSTART\XLRating.xlam"
TWO_PLAYERS = {
    Role.ENTRIES: [["Name", "Rating"], ["Ann Invented", 1500], ["Bo Invented", 1400]],
    Role.GAMES: [["Round", "White", "Black"], [1, "Ann Invented", "Bo Invented"]],
}


@pytest.fixture
def excel(addin):
    return Excel(addin, Computer())


@pytest.fixture
def entered(monkeypatch):
    """Each formula that VBA enters, as (address, property, text)."""
    log, enter = [], Range.vba_set

    def logged(self, name, value, *rest, **named):
        enter(self, name, value, *rest, **named)
        if name.lower().startswith("formula"):
            log.append((self.first.address(absolute=False), name, value))

    monkeypatch.setattr(Range, "vba_set", logged)
    return log


@pytest.fixture
def opened(excel, tmp_path):
    """Opens a workbook with these cells, on a sheet with these settings for its protection."""

    def open_book(cells, links=(), **protection):
        made = openpyxl.Workbook()
        for address, content in cells.items():
            made.active[address] = content
        for name, value in protection.items():
            setattr(made.active.protection, name, value)
        made.save(tmp_path / "event.xlsx")
        book = excel.open_book(tmp_path / "event.xlsx", links)
        excel.raise_event("App_WorkbookOpen", book)
        return book

    return open_book


@pytest.mark.parametrize(
    ("stored", "again"),
    [
        ("=USCF_K(1500,20,4)", "=USCF_K(1500,20,4)"),
        ('=IFERROR(ELO_K(B1),"hidden")', '=IFERROR(ELO_K(B1),"hidden")'),
        ("=1+_xldudf_FIDE_CHANGE(B1,B2,B3,20)", "=1+FIDE_CHANGE(B1,B2,B3,20)"),
        ('=_xludf.ELO_K(B1)&"_xludf.ELO_K("', '=ELO_K(B1)&"_xludf.ELO_K("'),
    ],
)
def test_our_formulas_are_found_by_their_text(opened, entered, stored, again):
    opened({"A2": stored})
    assert [(cell, text.replace("@", "")) for cell, _, text in entered] == [("A2", again)]


def test_a_workbook_that_is_bound_is_not_changed_by_opening_it(addin, opened, entered):
    cells = {"A1": "=IFERROR(ELO_K(1500),0)", "H1": ArrayFormula("H1:H9", "=IFERROR(ELO_K(B1),0)")}
    book = opened(cells, [str(addin)], sheet=True)
    assert entered == []
    assert not book.sheets_[0].protection_changed


def test_beside_bound_formulas_those_that_show_that_they_are_unbound_are_entered(
    addin, opened, entered
):
    """The interpreter's cells know no function of ours, so a call that is not wrapped is #NAME?."""
    cells = {
        "A1": "=IFERROR(ELO_K(1500),0)",
        "A2": "=ELO_K(1500)",
        "A3": "=IFERROR(_xldudf_ELO_K(1500),0)",
        "A4": "=IFERROR(ELO_K(1500),NA())",
    }
    opened(cells, [str(addin)])
    assert sorted(cell for cell, _, _ in entered) == ["A2", "A3"]


@pytest.mark.parametrize("was_on", [True, False])
def test_autocomplete_is_off_only_while_one_of_our_workbooks_is_in_front(excel, was_on):
    other, excel.application.completes = excel.workbook, was_on
    ours = excel.add_workbook()
    ours.vba_get("Names").vba_get("Add", ["xlrating_2_games", "=Sheet1!$3:$99"])
    for event, book, completes in [
        ("App_WorkbookActivate", ours, False),
        ("App_WorkbookDeactivate", ours, was_on),
        ("App_WorkbookActivate", other, was_on),
        ("App_WorkbookActivate", ours, False),
        ("Workbook_BeforeClose", False, was_on),
    ]:
        excel.raise_event(event, book)
        assert excel.application.completes == completes, event


def test_nothing_else_is_touched(opened, entered):
    others = [
        "=SUM(B1:B9)", "=NO_SUCH(1)", "=MY_USCF_K(1)", "=USCF_KING(1)", "=USCF_K_total",
        '="=USCF_K(1)"', "Type USCF_K(1500,20,4) here", "=_xldudf_THEIRS(1)",
    ]  # fmt: skip
    links = [r"C:\prizes.xlsx", r"C:\not-xlrating.xlam"]
    book = opened({f"A{row}": text for row, text in enumerate(others, 1)}, links, sheet=True)
    assert (entered, book.links) == ([], links)
    assert not book.sheets_[0].protection_changed


def test_an_array_on_a_protected_sheet_is_entered_once_and_protected_as_before(
    excel, opened, entered
):
    formula = '=IF(A1="","",USCF_SECTION(A1:F9))'
    cells = {"H1": ArrayFormula("H1:K9", formula)}
    before = excel.evaluate("Array(Application.Calculation, Application.EnableEvents)")
    book = opened(cells, sheet=True, objects=False, scenarios=True, sort=False, formatRows=False)
    assert entered == [("H1:K9", "FormulaArray", formula)]
    allowed = {"AllowSorting", "AllowFormattingRows"}
    assert book.sheets_[0].protection.options() == (True, False, True, False, allowed)
    assert excel.evaluate("Array(Application.Calculation, Application.EnableEvents)") == before
    assert excel.evaluate("Application.DisplayAlerts And ActiveWorkbook.Saved")


def test_an_array_too_long_for_formula_array_is_entered_by_replacing(opened, monkeypatch):
    replaced = []

    def replace(self, what, replacement, *_):
        replaced.append((self.first.address(absolute=False), what, replacement))

    monkeypatch.setattr(Range._vba_members["replace"], "getter", replace)
    opened({"H1": ArrayFormula("H1:H9", f'=USCF_CHECK(A1:F9)&"{"x" * 250}"')})
    assert {("H1:H9", "USCF_", "USCF_"), ("H1:H9", "_xldudf_USCF_", "USCF_")} <= set(replaced)


def test_the_search_skips_an_arrays_rows_but_nothing_beside_it(opened, entered, monkeypatch):
    """The interpreter finds only an array's first cell, so watch where the search resumes."""
    steps, find_next = [], Range._vba_members["findnext"].getter

    def noted(cells, after):
        steps.append(after.first.address(absolute=False))
        return find_next(cells, after)

    monkeypatch.setattr(Range._vba_members["findnext"], "getter", noted)
    arrays = {area[:2]: ArrayFormula(area, "=USCF_SECTION(X1:Z9)") for area in ("A1:C500", "D2:E9")}
    opened(arrays | {"A501": "=USCF_NE(1500)", "D1": "=USCF_NE(1500)"})
    assert sorted(cell for cell, _, _ in entered) == ["A1:C500", "A501", "D1", "D2:E9"]
    assert steps == ["A500", "A501", "D1", "D9"]


def test_an_excel_without_formula2_gets_formula(opened, entered, monkeypatch):
    monkeypatch.delitem(Range._vba_members, "formula2")
    monkeypatch.setattr(Range, "vba_no_member", lambda *_: VBARuntimeError(438, "no such member"))
    opened({"A1": "=ELO_K(1500)"})
    assert entered == [("A1", "Formula", "=ELO_K(1500)")]


def test_a_formula_in_a_text_cell_stays_a_formula(excel, opened):
    book = opened({"A1": "=ELO_K(1500)"})
    excel.range("A1").vba_set("NumberFormat", "@")
    excel.raise_event("App_WorkbookOpen", book)
    assert excel.evaluate('Array(Range("A1").HasFormula, Range("A1").NumberFormat)') == [True, "@"]


def test_a_sheet_with_a_password_is_left_as_it_is_and_named(excel, opened, entered):
    book = opened({"A1": "=ELO_K(1500)"}, sheet=True, password="secret")
    assert entered == []
    assert book.sheets_[0].protection.locked_by_password
    [(_, message, _, _)] = excel.dialogs
    assert "The sheet Sheet has a password" in message


def test_a_link_to_another_computers_copy_is_pointed_at_this_one(addin, opened):
    book = opened({}, [r"C:\prizes.xlsx", THEIR_COPY], sheet=True)
    assert book.links == [r"C:\prizes.xlsx", str(addin)]
    assert book.sheets_[0].protection.contents


def test_after_protected_view_the_repair_waits_for_activation(excel, opened, entered):
    excel.application.protected_views = 1
    book = opened({"A1": "=ELO_K(1500)"})
    assert entered == []
    for _ in range(2):
        excel.raise_event("App_WorkbookActivate", book)
    assert len(entered) == 1


def test_workbooks_that_opened_before_the_addin_are_repaired(excel, entered):
    excel.range("A1").vba_set("Value", "=ELO_K(1500)")
    excel.raise_event("Workbook_Open")
    assert [cell for cell, _, _ in entered] == ["A1"]


def test_the_function_wizard_gets_a_category_and_all_the_help(excel):
    excel.raise_event("Workbook_Open")
    assert excel.application.descriptions == {
        f"'xlrating.xlam'!{name}": (
            "Chess ratings",
            function.summary,
            tuple(argument.help for argument in function.arguments.values()),
        )
        for name, function in FUNCTIONS.items()
    }


@pytest.mark.filterwarnings("ignore:Print area")
@pytest.mark.parametrize("template", BUILDERS)
def test_every_call_in_a_template_is_entered_again(excel, entered, tmp_path, template):
    path = tmp_path / "template.xlsx"
    path.write_bytes(build(template))
    calls = [
        getattr(cell.value, "ref", cell.coordinate)
        for sheet in openpyxl.load_workbook(path)
        for row in sheet.iter_rows()
        for cell in row
        if re.match(r"=.*USCF_\w+\(", str(getattr(cell.value, "text", cell.value)))
    ]
    book = excel.open_book(path)
    protection = [sheet.protection for sheet in book.sheets_]
    with excel.keeping_stored_values():
        excel.raise_event("App_WorkbookOpen", book)
    assert calls
    assert sorted(cell for cell, _, _ in entered) == sorted(calls)
    assert [sheet.protection for sheet in book.sheets_] == protection


def test_a_workbook_saved_by_libreoffice_calculates_with_no_command(
    addin, office, entered, tmp_path
):
    """It began in Excel on another computer. Its cells here call the add-in's wrappers."""
    sent = spelled_for_excel(read_parts(build("swiss", TWO_PLAYERS)), PureWindowsPath(THEIR_COPY))
    (tmp_path / "sent.xlsx").write_bytes(write_parts(sent))
    with office.open(tmp_path / "sent.xlsx") as book:
        book.save(tmp_path / "back.xlsx")
    excel = Excel(addin, ComputerWithPython())
    with excel.cells_calling_addin():
        excel.raise_event("App_WorkbookOpen", excel.open_book(tmp_path / "back.xlsx"))
        assert sum("USCF_WORKBOOK" in formula for _, _, formula in entered) == 2
        for result, winner in ("1", "Ann Invented"), ("0", "Bo Invented"):
            excel.type_under("Games", "Result", result)
            assert excel.column("Standings", "Name")[0] == winner
    assert excel.dialogs == []


@pytest.mark.parametrize(("top_line", "asked"), [(NO_ROOM, 1), ("Round 1", 0), ("=NA()", 0)])
def test_a_sheet_that_needs_room_gets_it_when_it_is_shown(addin, monkeypatch, top_line, asked):
    read = []
    monkeypatch.setattr(host, "make_room_quietly", lambda book: read.append(book.read()))
    excel = Excel(addin, ComputerWithPython())
    excel.range("B1").vba_set("Value", top_line)
    excel.raise_event("App_SheetActivate", excel.sheet(1).sheet)
    assert read == []
    excel.workbook.vba_get("Names").vba_get("Add", ["xlrating_2_games", "=Sheet1!$3:$99"])
    excel.raise_event("App_SheetActivate", excel.sheet(1).sheet)
    assert (len(read), excel.dialogs) == (asked, [])


def test_a_workbook_from_an_earlier_release_gets_its_safeguards_once(addin):
    computer = ComputerWithPython()
    excel = Excel(addin, computer)
    book = excel.open_book(PROJECT / "tests/workbook/format_2/swiss.xlsx", [str(addin)])
    with excel.keeping_stored_values():
        excel.raise_event("App_WorkbookOpen", book)
        assert excel.evaluate('Worksheets("Entries").AutoFilter.Range.Columns.Count') >= 100
        assert excel.evaluate('Worksheets("Pairings").Range("G9").Validation.ErrorMessage')
        computer.given.clear()
        excel.raise_event("App_WorkbookOpen", book)
    assert [order[2] for order in computer.given[:-1]] == ["names"]
    assert (excel.dialogs, excel.director.seen) == ([], [])
