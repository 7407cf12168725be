"""The functions in a sheet of the director's own, in LibreOffice. The players are invented."""

import os
import subprocess
import venv
import zipfile

import pytest

from tests.hosts.calls import same
from tests.hosts.office import running_office
from tests.xlsx.small_books import book, saved, stored
from xlrating.xlsx.editing import recalculate
from xlrating.xlsx.package import write_parts

CHART = [
    ["No", "Name", "Rating", "R1"],
    [1, "Ann Example", 1500, "L2"],
    [2, "Bo Sample", 1400, "W1"],
    [3, "0042", 1300, "B"],
]
LOOK_UP = '=VLOOKUP("Bo Sample",G1:J4,2,0)'
# Rating, games, three opponents and three results.
PLAYERS = [
    [1500, 30, 1600, 1400, 1550, 1, 0, 0.5],
    [1500, None, 1600, "bye", 1550, 1, 1, 0],
    ["1100P7", None, 1200, 1000, None, "W", "D", None],
    [None] * 8,
    [1500, 0, 1600, 1400, 1550, 1, 1, 1],
    ["Unr", None, 900, 1000, 1100, 0, 1, 1],
    [None, None, 900, 1000, 1100, 0, 1, 1],
    [2210.47, 300, 2100, "H", 2300, 1, "½", 0],
    [1800, 60, 1700, None, None, None, None, None],
    ["950/12", None, "bye", None, None, 1, None, None],
    [None] * 8,
    [None] * 8,
]
FILLED_DOWN = [
    "=USCF_EXPECT(A#,C#:E#)",
    "=USCF_NE(A#,B#)",
    "=USCF_K(A#,B#,COUNT(C#:E#))",
    "=USCF_BONUS(A#,B#,C#:E#,F#:H#)",
    "=USCF_FLOOR(A#)",
    "=USCF_NEWRATING(A#,B#,C#:E#,F#:H#)",
    "=USCF_NEWRATING(A#,B#,C#,F#)",
    "=USCF_K(A#,,4)",
]


def sheet_of(rows, formulas=()):
    workbook = book(dict(formulas))
    for y, row in enumerate(rows, 1):
        for x, cell in enumerate(row, 1):
            workbook.active.cell(y, x, cell)
    return workbook


@pytest.fixture
def chart(office, tmp_path):
    sheet_of(CHART).save(tmp_path / "chart.xlsx")
    with office.open(tmp_path / "chart.xlsx") as opened:
        yield opened


def as_csv(program, path, environment):
    command = [program.folder / "soffice", "--headless", "--convert-to", "csv", path.name]
    subprocess.run(command, cwd=path.parent, env=environment, timeout=120, capture_output=True)
    return path.with_suffix(".csv").read_text().splitlines()


def test_a_plain_workbook_opens_from_a_shell_with_a_virtual_environment(installed, tmp_path):
    venv.create(tmp_path / "environment")
    # Whichever Python made the environment, LibreOffice's cannot start from it now.
    (tmp_path / "environment/pyvenv.cfg").write_text(f"home = {tmp_path}/other/bin\n")
    (tmp_path / "other/lib").mkdir(parents=True)
    for library in installed.folder.parents[1].glob("python3.*"):
        (tmp_path / "other/lib" / library.name).mkdir()
        (tmp_path / "other/lib" / library.name / "os.py").touch()
    path = os.pathsep.join([str(tmp_path / "environment/bin"), os.environ["PATH"]])
    book({"A1": "=SUM(1,2)"}).save(tmp_path / "plain.xlsx")
    shell = installed.environment() | {"PATH": path}
    assert as_csv(installed, tmp_path / "plain.xlsx", shell) == ["3"]


def test_filled_down_the_functions_give_what_recalc_gives(office, tmp_path):
    formulas = {
        f"{column}{row}": formula.replace("#", str(row))
        for column, formula in zip("IJKLMNOP", FILLED_DOWN, strict=True)
        for row in range(1, len(PLAYERS) + 1)
    }
    content = saved(sheet_of(PLAYERS, formulas))
    (tmp_path / "own.xlsx").write_bytes(content)
    with office.open(tmp_path / "own.xlsx") as opened:
        shown = opened.rows("Main", "I1:P12")
    expected = stored(recalculate(content), "I1:P12")
    assert same(shown, [["" if cell is None else cell for cell in row] for row in expected])
    assert shown[3] == shown[-1] == [""] * len(FILLED_DOWN)
    assert shown[8][5:7] == [1800, 1800]


def test_a_skipped_argument_that_is_typed_is_a_blank(chart):
    chart.type("Main", "F1", '=USCF_NE("1234P12",)')
    assert chart.value("Main", "F1") == 12


def test_a_look_up_in_a_table_that_was_typed(chart):
    chart.enter_array("Main", "F1:O4", "=USCF_SECTION(A1:D4)")
    chart.type("Main", "A7", LOOK_UP)
    chart.type("Main", "B7", '=VLOOKUP("0042",G1:J4,2,0)')
    chart.type("Main", "C7", "=SUM(H2:H4)")
    assert chart.rows("Main", "A7:C7") == [[1400, 1300, 4200]]


def test_a_look_up_straight_into_the_call(chart):
    chart.type("Main", "A7", '=VLOOKUP("Score",USCF_EXPLAIN(C2,30,C3,0.5),2,0)')
    chart.type("Main", "B7", '=HLOOKUP("Rating",USCF_SECTION(A1:D4),3,0)')
    chart.type("Main", "C7", '=MATCH("Bo Sample",INDEX(USCF_SECTION(A1:D4),0,2),0)')
    assert chart.rows("Main", "A7:C7") == [[0.5, 1400, 3]]


def test_a_table_typed_into_one_cell_takes_its_full_size_and_one_undo_removes_it(chart):
    chart.select("Main", "F1")
    chart.dispatch(".uno:EnterString", StringName="=USCF_SECTION(A1:D4)")
    assert chart.rows("Main", "G1:H4") == [row[1:3] for row in CHART]
    assert chart.value("Main", "O1") == "Norm"
    chart.dispatch(".uno:Undo")
    assert chart.rows("Main", "A1:O4") == [row + [""] * 11 for row in CHART]
    chart.dispatch(".uno:Redo")
    assert chart.value("Main", "O1") == "Norm"


def test_a_blocked_table_names_each_cell_in_its_way_and_then_appears(chart):
    chart.type("Main", "H3", "mine")
    chart.type("Main", "O4", 7)
    chart.type("Main", "F1", "=USCF_SECTION(A1:D4)")
    assert chart.rows("Main", "F1:H3") == [
        ["Table blocked by H3", "", ""],
        [""] * 3,
        ["", "", "mine"],
    ]
    chart.type("Main", "H3", "")
    assert chart.value("Main", "F1") == "Table blocked by O4"
    chart.type("Main", "O4", "")
    assert chart.rows("Main", "G1:H4") == [row[1:3] for row in CHART]


@pytest.fixture
def made_elsewhere(tmp_path):
    formulas = {"F1:O4": "=USCF_SECTION(A1:D4)", "A5": LOOK_UP, "B5": "=USCF_NE(C2,)"}
    sheet_of(CHART, formulas).save(tmp_path / "elsewhere.xlsx")
    return tmp_path / "elsewhere.xlsx"


def test_a_look_up_in_a_file_that_is_only_converted(installed, made_elsewhere):
    assert as_csv(installed, made_elsewhere, installed.environment())[4].startswith("1400,16.5")


@pytest.mark.parametrize("ending", [".xlsx", ".ods"])
def test_a_look_up_in_a_file_that_is_opened_saved_and_opened(office, made_elsewhere, ending):
    again = made_elsewhere.with_name(f"again{ending}")
    with office.open(made_elsewhere) as opened:
        assert (opened.value("Main", "A5"), opened.is_modified()) == (1400, False)
        formula = opened.formula("Main", "F1")
        opened.save(again)
    with office.open(again) as opened:
        opened.type("Main", "C3", 1450)
        assert (opened.value("Main", "A5"), opened.formula("Main", "F1")) == (1450, formula)


def test_a_look_up_in_a_file_that_opens_with_its_stored_values(made_elsewhere):
    made_elsewhere.write_bytes(recalculate(made_elsewhere.read_bytes()))
    with running_office(recalculate=False) as office, office.open(made_elsewhere) as opened:
        opened.type("Main", "C3", 1450)
        assert opened.value("Main", "A5") == 1450


def test_a_look_up_that_matches_parts_of_cells(office, tmp_path):
    """In an .ods file with the call as it was typed, which only a protected sheet keeps."""
    workbook = sheet_of(CHART, {"F1:O4": "=USCF_SECTION(A1:D4)", "A5": LOOK_UP})
    workbook.active.protection.sheet = True
    workbook.save(tmp_path / "protected.xlsx")
    with office.open(tmp_path / "protected.xlsx") as opened:
        opened.save(tmp_path / "protected.ods")
    with zipfile.ZipFile(tmp_path / "protected.ods") as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    settings = b"<table:calculation-settings "
    in_part = settings + b'table:search-criteria-must-apply-to-whole-cell="false" '
    unprotected = parts["content.xml"].replace(b'table:protected="true"', b"")
    parts["content.xml"] = unprotected.replace(settings, in_part)
    (tmp_path / "parts.ods").write_bytes(write_parts(parts, compress=False))
    with office.open(tmp_path / "parts.ods") as opened:
        assert opened.value("Main", "A5") == 1400
