import io
import re
import tracemalloc
from datetime import date

import openpyxl
import pytest
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.utils.datetime import MAC_EPOCH
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.datavalidation import DataValidation

from tests.xlsx.small_books import SHEET, book, saved, stored, with_rows
from xlrating.errors import FileError, TableError
from xlrating.functions import FUNCTIONS, USCF_K, USCF_NEWRATING
from xlrating.xlsx.editing import calculate, recalculate
from xlrating.xlsx.package import read_parts, write_parts

COLUMN = {"A1": 1, "A2": 2, "A3": 3}
NA = "#N/A"


def answer(cells, place, names=None):
    return stored(recalculate(saved(book(cells, names))), place)


@pytest.mark.parametrize("prefix", ["", "[1]!", "[12]!", "_xldudf_", "'C:\\a b\\xlrating.xlam'!"])
def test_every_spelling_calculates_and_is_kept(prefix):
    result = recalculate(saved(book({"A1": f"={prefix}ELO_K(2450)+{prefix}elo_k(2000)"})))
    assert stored(result, "A1") == 25
    assert f"{prefix}ELO_K(2450)" in openpyxl.load_workbook(io.BytesIO(result))["Main"]["A1"].value


def test_only_stored_values_change():
    workbook = book(COLUMN | {"B1": "=ELO_K(2000)*A2"})
    sheet = workbook.active
    sheet["B1"].number_format = "0.0"
    sheet["A1"].comment = Comment("A note", "Someone")
    sheet.add_data_validation(DataValidation("whole", sqref="A1:A3"))
    chart = BarChart()
    chart.add_data(Reference(sheet, 1, 1, 1, 3))
    sheet.add_chart(chart)
    content = saved(workbook)
    result = recalculate(content)
    before, after = read_parts(content), read_parts(result)
    assert after.pop(SHEET) == re.sub(rb"<v ?/>|<v></v>", b"<v>30</v>", before.pop(SHEET))
    assert after == before
    assert recalculate(result) == result


@pytest.mark.parametrize(
    ("formula", "rows"),
    [
        ("={1,2;3,4}", [[1, 2, NA], [3, 4, NA], [NA, NA, NA]]),
        ("={1,2,3,4;5,6,7,8;9,10,11,12;13,14,15,16}", [[1, 2, 3], [5, 6, 7], [9, 10, 11]]),
        ("={1,2}", [[1, 2, NA]] * 3),
        ("={1;2}", [[1, 1, 1], [2, 2, 2], [NA, NA, NA]]),
        ("=7", [[7] * 3] * 3),
        ("=ELO_K(-1)", [["#VALUE!"] * 3] * 3),
    ],
)
def test_a_block_is_padded_and_clipped(formula, rows):
    cells = {"B2:D4": formula, "C3": "stale", "E2": "beside", "B5": "below", "A1": "=D4"}
    result = recalculate(saved(book(cells)))
    assert stored(result, "B2:D4") == rows
    assert [stored(result, place) for place in ("E2", "B5", "A1")] == [
        "beside",
        "below",
        rows[2][2],
    ]


def test_a_chain_of_blocks_is_calculated_in_order_and_early_tries_are_not_reported():
    cells = {"A1": "=ELO_K(B2)", "B1:B2": "=C1:C2*1", "C1:C2": "=D1:D2*1", "D1:D2": "={1;2500}"}
    calculation = calculate(saved(book(cells)))
    assert stored(calculation.content, "A1") == 10
    assert calculation.refusals == []


@pytest.mark.parametrize(("count", "values", "named"), [(2, [1, 2], 0), (3, [8, 9], 1)])
def test_a_dynamic_array_is_calculated_unless_its_size_has_changed(count, values, named):
    content = with_rows(
        f'<row r="1"><c r="B1" cm="1"><f t="array" ref="B1:B2">ROW(C1:C{count})</f>'
        '<v>8</v></c></row><row r="2"><c r="B2"><v>9</v></c></row>'
    )
    calculation = calculate(content)
    assert [value for [value] in stored(calculation.content, "B1:B2")] == values
    assert len(calculation.left_alone) == named


def test_large_blocks_that_feed_one_another():
    cells = {
        "A1": "=SUM(B1:K2500)",
        "A2": "=K2500",
        "B1:K2500": "=IF(ROW(M1:V2500)>2000,M1:V2500,0)",
        "M1:V2500": "=X1:X2500*1",
        "X1:X2500": "=ROW()",
    }
    assert answer(cells, "A1:A2") == [[10 * sum(range(2001, 2501))], [2500]]


def test_a_long_chain_of_cells_that_runs_upwards():
    cells = {f"A{n}": f"=A{n + 1}+1" for n in range(1, 3000)}
    assert answer(cells, "A1") == 2999


def test_a_right_value_is_never_replaced_with_a_wrong_one():
    content = with_rows(
        '<row r="1" hidden="1"><c r="A1"><v>20</v></c></row>'
        '<row r="2"><c r="A2"><v>5</v></c><c r="B2"><f>SUBTOTAL(109,A1:A2)</f><v>5</v></c>'
        "<c r='C2'><f>SUMPRODUCT(A2:A3)</f><v>5</v></c>"
        '<c r="D2"><f>ROUND(4.35*100,0)</f><v>435</v></c></row>'
        '<row r="3"><c r="A3" t="inlineStr"><is><t>1300</t></is></c></row>'
    )
    calculation = calculate(content)
    assert stored(calculation.content, "B2:D2") == [[5, 5, 435]]
    assert [str(problem.location) for problem in calculation.left_alone] == ["Main!B2"]


def test_shared_formulas_move_with_their_cells():
    content = with_rows(
        '<row r="1"><c r="A1"><v>2</v></c>'
        '<c r="B1"><f t="shared" ref="B1:C2" si="0">A1*$A$1+LEN("A1")</f></c>'
        '<c r="C1"><f t="shared" si="0"/></c></row>'
        '<row r="2"><c r="A2"><v>10</v></c><c r="B2"><f t="shared" si="0"/><v>0</v></c></row>'
    )
    assert stored(recalculate(content), "B1:C2") == [[6, 14], [22, None]]


def test_formulas_that_are_filled_down():
    cells = {f"A{n}": n * 10 for n in (1, 2, 3)}
    for n in (1, 2, 3):
        cells[f"B{n}"] = f'=A{n}%+LEN(A$1)/2+SUM(A$1:A{n})&"A{n}"'
        cells[f"C{n}"] = f"=A{n}+First"
        cells[f"D{n}"] = f"=SUM(--ISERROR(A{n}/{{0;1}}),A{4 - n})"
    assert answer(cells, "B1:D3", {"First": "Main!$A1"}) == [
        ["11.1A1", 20, 31], ["31.2A2", 40, 21], ["61.3A3", 60, 11],
    ]  # fmt: skip


def test_cells_without_addresses_and_prefixed_tags():
    parts = read_parts(
        with_rows("<row><c><v>4</v></c><c><f>A1+1</f></c></row><row><c><f>B1*2</f></c></row>")
    )
    prefixed = re.sub(rb"<(/?)(?=\w)", rb"<\1x:", parts[SHEET]).replace(b"xmlns=", b"xmlns:x=")
    result = recalculate(write_parts(parts | {SHEET: prefixed}))
    assert stored(result, "A1:B2") == [[4, 5], [10, None]]


def test_defined_names():
    names = {
        "Top": "Main!$A$1",
        "Three": "Top+2",
        "Filled": "Main!$A$1:INDEX(Main!$A:$A,COUNT(Main!$A:$A))",
        "ToTheLeft": "Main!XFD1",
        "K": "[1]!ELO_K(2000)",
    }
    cells = {"B1": "=three*2", "B2": "=SUM(Filled)", "B3": "=ToTheLeft", "B4": "=K"}
    assert answer(COLUMN | cells, "B1:B4", names) == [[6], [6], [3], [15]]


def test_a_name_of_one_sheet_comes_before_the_workbooks():
    workbook = book({"A1": "=Rate", "A2": "='It''s'!Rate"}, {"Rate": "1"})
    other = workbook.create_sheet("It's")
    other.defined_names["Rate"] = DefinedName("Rate", attr_text="2")
    other["A1"] = "=Rate"
    result = recalculate(saved(workbook))
    assert (stored(result, "A1:A2"), stored(result, "A1", "It's")) == ([[1], [2]], 2)


def test_dates_go_in_and_come_out():
    cells = {"A1": date(2010, 5, 1), "A2": "=USCF_K(1500,60,4,A1)", "A3": "=A1+1"}
    assert answer(cells, "A2:A3") == [[USCF_K(1500, 60, 4, date(2010, 5, 1))], [40300]]


def test_dates_from_1904_are_refused():
    workbook = book({"A1": date(2010, 5, 1), "A2": "=USCF_K(1500,60,4,A1)"})
    workbook.epoch = MAC_EPOCH
    with pytest.raises(FileError, match="1904"):
        recalculate(saved(workbook))


def test_precision_as_displayed_is_refused():
    workbook = book({"A1": "=1/3"})
    workbook.calculation.fullPrecision = False
    with pytest.raises(FileError, match="as they are displayed"):
        recalculate(saved(workbook))


def test_a_skipped_argument_is_blank_and_not_zero():
    assert answer({"A1": "=USCF_K(1500,,4,,)"}, "A1") == USCF_K(1500, None, 4)


def test_counting_rows_up_to_the_formulas_own_cell_is_not_circular():
    assert answer({"B3": "=ROWS(B$1:B3)*10+ROW(B3)"}, "B3") == 33


@pytest.mark.parametrize("text", ["=1+1", "0012", "#N/A", " a<b & c ", "TRUE", "Zoë 王"])
def test_text_stays_text(text):
    result = recalculate(saved(book({"A1": f'="{text}"', "B1:B2": "=A1"})))
    sheet = openpyxl.load_workbook(io.BytesIO(result), data_only=True)["Main"]
    assert {(sheet[at].value, sheet[at].data_type) for at in ("A1", "B1", "B2")} == {(text, "s")}


def test_control_characters_are_escaped_as_excel_does():
    result = recalculate(saved(book({"A1": '=B1&"_"&"x0041_"', "B1": "_x001B_"})))
    assert b"<v>_x001B__x005F_x0041_</v>" in read_parts(result)[SHEET]


def test_refusals_name_their_cells_even_when_hidden():
    cells = {"A1": "=ELO_K(-5)", "A2": '=IFERROR(ELO_K(1/0),"")', "A3": "=ELO_K(1,2,3)"}
    calculation = calculate(saved(book(cells)))
    assert stored(calculation.content, "A1") == "#VALUE!"
    first, second, third = map(str, calculation.refusals)
    assert first.startswith("Main!A1: ELO_K: rating:")
    assert second.startswith("Main!A2: ELO_K: rating: the cell holds the error #DIV/0!")
    assert third == "Main!A3: ELO_K: there are too many arguments. Give rating, new_player."


@pytest.mark.parametrize(
    ("formula", "reason"),
    [
        ("IFERROR(MYMACRO(1),0)", "function MYMACRO"),
        ('IFERROR(CELL("filename"),0)', "function CELL"),
        ("IFERROR([2]Prices!A1,0)", "another file"),
        ("IFERROR(SUM(Main:Other!D1),0)", "does not define"),
        ("IFERROR(SUM((D1,D2)),0)", "cannot read"),
        ("IFERROR(SUM(D1:D3 D2:E2),0)", "cannot read"),
        ("IFERROR(Loop,0)", "refers to itself"),
        ("IFERROR(Players[Rating],0)", "table's column"),
        ('"a"&lt;"b"', "only for numbers"),
        ('IFERROR("3/4"+1,0)', "looks like a number"),
        ("SUM(D1,1=1)", "TRUE and FALSE"),
        ('COUNTIF(D1:D3,"K*")', "no wildcards"),
        ("_xlfn.LET(_xlpm.x,1,_xlpm.x)", "function LET"),
        ("MATCH(2,{3,1,2})", "nearest match"),
        ("SUMPRODUCT(IF(D1:D3=0,1,0))", "no array formula"),
        ("SUMPRODUCT(LEN(D1:Z900000))", "whole columns"),
        ("D1:D3*2", "no array formula"),
        ("A1+1", "circular"),
        ("SUM(A1:A1)", "circular"),
        ("SUM(1:1)", "circular"),
        ("1+", "cannot"),
        ("SUM(1", "cannot"),
    ],
)
def test_what_cannot_be_calculated_keeps_its_value_and_so_does_what_reads_it(formula, reason):
    content = with_rows(
        f'<row r="1"><c r="A1"><f>{formula}</f><v>11</v></c></row>'
        '<row r="2"><c r="A2"><f t="array" ref="A2:B2">IFERROR(SUM(A1:B1),0)</f><v>22</v></c>'
        '<c r="B2"><v>22</v></c></row>'
        '<row r="3"><c r="A3"><f>LEN(B2)</f><v>33</v></c></row>'
        '<row r="4"><c r="A4"><f>ELO_K(2000)</f><v>44</v></c></row>',
        {"Loop": "Loop+1"},
    )
    calculation = calculate(content)
    assert stored(calculation.content, "A1:B4") == [[11, None], [22, 22], [33, None], [15, None]]
    assert [str(found.location) for found in calculation.left_alone] == [
        "Main!A1",
        "Main!A2",
        "Main!A3",
    ]
    with pytest.raises(TableError, match=reason):
        recalculate(content)


def test_a_bug_in_a_function_is_not_stored_as_an_error_value(monkeypatch):
    monkeypatch.setattr(FUNCTIONS["ELO_K"], "_body", lambda *arguments: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        recalculate(saved(book({"A1": "=ELO_K(2000)"})))


def test_whole_columns_are_of_one_length_and_cost_what_is_filled():
    cells = {"A1": 1400, "A2": 1500, "A3": 1600, "B1": 1, "B2": 0}
    cells |= {
        "D1": "=USCF_NEWRATING(1500,30,A:A,B:B)",
        "D2": "=USCF_NEWRATING(1500,30,A1:A1048576,B1:B1048576,,,Z:Z)",
        "D3": '=COUNTIF(A:A,">0")',
        "D4": "=ROWS(A:A)",
        "D5": "=ROWS(USCF_CHECK(F1:XFD30000))",
    }
    content = saved(book(cells))
    tracemalloc.start()
    result = recalculate(content)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    rating = USCF_NEWRATING(1500, 30, [1400, 1500], [1, 0])
    assert stored(result, "D1:D4") == [[rating], [rating], [3], [1_048_576]]
    assert peak < 20_000_000  # One whole column alone would take 80 MB.


def test_formatted_rows_below_the_last_value_are_kept():
    empty = "".join(f'<row r="{n}"><c r="A{n}" s="0"/></row>' for n in (2, 3, 1_048_576))
    content = with_rows(f'<row r="1"><c r="A1"><f t="array" ref="A1:A2">5</f></c></row>{empty}')
    sheet = read_parts(recalculate(content))[SHEET].decode()
    assert empty.replace('s="0"/>', 's="0"><v>5</v></c>', 1) in sheet


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ('<row r="1"><c r="A1"><f t="array" ref="A1:XFD1048576">1</f></c></row>', "more than"),
        ('<row r="1"><c r="A1"><f t="array" ref="B2:B3">1</f></c></row>', "out of place"),
        ('<row r="1"><c r="A1"><f>1<2</f></c></row>', "damaged"),
        ('<row r="1"><c r="A1"><v>1</v></row>', "damaged"),
        ('<row r="0"><c r="A0"><f>1</f></c></row>', "damaged"),
    ],
)
def test_impossible_sheets_are_refused(rows, message):
    with pytest.raises(FileError, match=message):
        recalculate(with_rows(rows))
