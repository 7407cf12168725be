import io
from pathlib import PureWindowsPath

import openpyxl
import pytest
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.styles import Font
from openpyxl.worksheet.datavalidation import DataValidation

from tests.xlsx.small_books import SHEET, book, saved, stored, with_rows
from xlrating.xlsx.editing import Editor, calculate, edited, recalculate
from xlrating.xlsx.package import read_parts, write_parts
from xlrating.xlsx.sheets import read_workbook
from xlrating.xlsx.spellings import spelled_for_excel, spelled_for_lite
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


def opened(content):
    return openpyxl.load_workbook(io.BytesIO(content))["Main"]


@pytest.mark.parametrize(
    ("formula", "area"),
    [
        ("Main!$3:$1048576", Area("Main", 3, 1, 1_048_574, 16_384)),
        ("'Main'!$A$3:$AMJ$1048576", Area("Main", 3, 1, 1_048_574, 1_024)),
        ("main!$B$2", Area("Main", 2, 2)),
        ("Main!$B:$C", Area("Main", 1, 2, 1_048_576, 2)),
        ("#REF!", None),
        ("Main!#REF!", None),
        ("#REF!$3:$1048576", None),
        ("Gone!$A$1", None),
        ("Main!$A$1,Main!$B$2", None),
        ("SUM(Main!$A$1)", None),
    ],
)
def test_a_name_is_read_if_it_stands_for_one_rectangle(formula, area):
    assert read_workbook(saved(book({"A1": 1}, {"Rows": formula}))).names.get("rows") == area


def test_text_stays_text():
    texts = ["=1+1", "007", "1-0", " <b>&amp; ", "#N/A", "½"]
    sheet = opened(edited(saved(book({})), [Write(Area("Main", 2, 1), [[*texts, 2.5]])]))
    assert [cell.value for cell in sheet[2]] == [*texts, 2.5]
    assert [cell.data_type for cell in sheet[2]] == [*"ssssss", "n"]


def test_a_cell_keeps_its_style_and_a_new_one_takes_its_columns():
    workbook = book({"A1": "old", "B1": "=A1", "C1": 3})
    workbook.active["A1"].font = Font(bold=True)
    workbook.active.column_dimensions["A"].number_format = "@"
    sheet = opened(edited(saved(workbook), [Write(Area("Main", 1, 1), [["new", ""], ["more"]])]))
    assert list(sheet.values) == [("new", None, 3), ("more", None, None)]
    assert sheet["A1"].font.bold
    assert sheet["A2"].number_format == "@"


def test_all_else_in_the_file_is_kept():
    workbook = book({"A1": 1, "A2": 2})
    workbook.active["A1"].comment = Comment("Paid", "")
    workbook.active.add_data_validation(DataValidation("list", '"1,2"', sqref="A1:A9"))
    chart = BarChart()
    chart.add_data(Reference(workbook.active, 1, 1, 1, 2))
    workbook.active.add_chart(chart)
    before = read_parts(saved(workbook))
    after = read_parts(edited(write_parts(before), [Write(Area("Main", 1, 1), [[5]])]))
    assert [name for name in before if before[name] != after[name]] == [SHEET]
    assert before[SHEET].split(b"</sheetData>")[1] == after[SHEET].split(b"</sheetData>")[1]


def test_writing_over_the_first_of_a_shared_formula_keeps_the_others():
    content = with_rows(
        '<row r="1"><c r="B1"><f t="shared" si="0" ref="B1:B2">A1&amp;"A1"&amp;$A$1</f></c></row>'
        '<row r="2"><c r="B2"><f t="shared" si="0"/><v>4</v></c></row>'
    )
    sheet = opened(edited(content, [Write(Area("Main", 1, 2), [[7]])]))
    assert [sheet["B1"].value, sheet["B2"].value] == [7, '=A2&"A1"&$A$1']


@pytest.mark.parametrize(
    ("spell", "prefix"),
    [
        (dict, ""),
        (spelled_for_lite, "_xldudf_"),
        (lambda parts: spelled_for_excel(parts, PureWindowsPath("C:/xlrating.xlam")), "[1]!"),
    ],
)
def test_an_array_is_entered_in_the_files_own_spelling(spell, prefix):
    content = saved(book({"A1:B2": "=USCF_K(1500,9,4)", "B2": 8, "C2": "mine"}))
    edit = EnterArray(Area("Main", 1, 1, 2, 2), Area("Main", 1, 1, 5, 1), "=USCF_K(1600,9,4)")
    sheet = opened(edited(write_parts(spell(read_parts(content))), [edit]))
    assert sheet["A1"].value.ref == "A1:A5"
    assert sheet["A1"].value.text == f"={prefix}USCF_K(1600,9,4)"
    assert [sheet["B2"].value, sheet["C2"].value] == [None, "mine"]


def test_a_mirror_gives_each_cell_a_formula_of_its_own():
    content = saved(book({"A1": "Ann", "B1": 3, "A2": "=1/0", "D1": "old", "D3": "old"}))
    edit = Mirror(Area("Main", 1, 4, 3, 1), Area("Main", 1, 4, 2, 2), Area("Main", 1, 1, 2, 2))
    content = recalculate(edited(content, [edit]))
    assert opened(content)["E2"].value.startswith("=IF(ISNUMBER('Main'!B2),")
    shown = read_workbook(content).sheets["Main"]
    assert shown[0][3:] == ["Ann", 3]
    assert not any(cell for row in shown[1:] for cell in row[3:])


def test_names_print_areas_and_page_breaks_replace_the_old_ones():
    content = saved(book({"A1": 1}))
    for rows, starts in [(90, [11, 41]), (50, [21])]:
        area = Area("Main", 1, 1, rows, 3)
        content = edited(content, [DefineName("Block", area), SetPrintArea(area, starts)])
    assert read_workbook(content).names == {"block": Area("Main", 1, 1, 50, 3)}
    assert opened(content).print_area == "'Main'!$A$1:$C$50"
    assert [page_break.id for page_break in opened(content).row_breaks.brk] == [20]


def test_a_filter_keeps_its_header_row_and_takes_in_more_columns():
    workbook = book({"A5": "Name"})
    wider = SetFilter(Area("Main", 3, 1, 1, 30))
    assert opened(edited(saved(workbook), [wider])).auto_filter.ref == "A3:AD1048576"
    workbook.active.auto_filter.ref = "A5:C9"
    result = edited(saved(workbook), [wider])
    assert opened(result).auto_filter.ref == "A5:AD1048576"
    assert b"$A$5:$AD$1048576<" in read_parts(result)["xl/workbook.xml"]


def test_a_refusal_of_typing_replaces_its_like_and_whole_columns_can_be_printed():
    cells, columns = Area("Main", 3, 1, 10, 2), Area("Main", 1, 1, 1_048_576, 9)
    edits = [RefuseTyping(cells, "Old."), RefuseTyping(cells, "Use <Games>.")]
    result = edited(saved(book({"A1": 1})), [*edits, SetPrintArea(columns)])
    [rule] = opened(result).data_validations.dataValidation
    assert (str(rule.sqref), rule.formula1, rule.error) == ("A3:B12", "FALSE", "Use <Games>.")
    assert opened(result).print_area == "'Main'!$A$1:$I$1048576"


def _mirroring(source_formula):
    """Main!C2:D3 shows Main!A2:B3, and E2 stands beside it."""
    cells = {"A2": 1, "B2": "two", "B3": source_formula, "E2": "=C2+1"}
    area, source = Area("Main", 2, 3, 2, 2), Area("Main", 2, 1, 2, 2)
    return edited(saved(book(cells)), [Mirror(area, area, source)])


def test_a_mirror_is_calculated_with_the_formulas_in_its_rows():
    calculation = calculate(_mirroring("=1/0"))
    assert stored(calculation.content, "C2:E3") == [[1, "two", 2], [None, None, None]]
    assert calculation.formulas == 6


def test_a_mirror_keeps_its_values_when_its_source_is_not_calculated():
    editor = Editor(recalculate(_mirroring("=7")))
    editor.sheet("Main").enter(Area("Main", 3, 2), "MINE()", is_array=False)
    assert stored(editor.calculate().content, "C2:D3") == [[1, "two"], [None, 7]]


def test_a_mirror_that_was_typed_over_is_calculated_cell_by_cell():
    typed = edited(_mirroring("=7"), [Write(Area("Main", 2, 3), [[40]])])
    assert stored(recalculate(typed), "C2:E3") == [[40, "two", 41], [None, 7, None]]
