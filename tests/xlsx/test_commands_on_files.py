"""A command that edits a workbook's file, among what the director has added to it."""

import tracemalloc
from pathlib import Path

import openpyxl
import pytest

from xlrating.cli import main
from xlrating.reading import read_file
from xlrating.tables.input_tables import Role
from xlrating.workbook.catalog import build
from xlrating.xlsx.editing import Editor, calculate, edited
from xlrating.xlsx.package import read_parts
from xlrating.xlsx.references import read_area
from xlrating.xlsx.sheets import read_workbook, unpacked
from xlrating.xlsx.workbook import Write

ENTRIES = [["Name", "Rating"], *([f"Invented {chr(65 + n)}", 1500 - 20 * n] for n in range(20))]
EVENT = Path("event.xlsx")


@pytest.fixture(scope="module")
def unpaired():
    return build("swiss", {Role.ENTRIES: ENTRIES})


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def with_formula(content, cell, formula):
    editor, area = Editor(content), read_area(cell)
    editor.sheet(area.sheet).enter(area, formula, is_array=False)
    return editor.calculate().content


def test_the_stored_values_are_those_that_the_formulas_give(unpaired):
    EVENT.write_bytes(unpaired)
    assert main(["pair", "event.xlsx"]) == 0
    stored = dict(read_workbook(EVENT.read_bytes()).sheets)
    assert "Invented A" in str(stored["Pairings"])
    assert dict(read_workbook(calculate(EVENT.read_bytes()).content).sheets) == stored


def test_the_file_is_unzipped_once(unpaired, monkeypatch):
    EVENT.write_bytes(unpaired)
    unpacked.cache_clear()
    calls = []
    monkeypatch.setattr(
        "xlrating.xlsx.package.read_parts", lambda content: calls.append(1) or read_parts(content)
    )
    assert (main(["pair", "event.xlsx"]), len(calls)) == (0, 1)


@pytest.mark.parametrize("cell", ["Entries!A7", "Standings!B5"])
def test_a_formula_is_named_before_it_is_erased(unpaired, cell, capsys):
    EVENT.write_bytes(before := with_formula(unpaired, cell, 'IF(1=1,"","x")'))
    command = ["pair" if cell.startswith("Entries") else "room", "event.xlsx"]
    assert main(command) == 1
    assert (cell in capsys.readouterr().err, EVENT.read_bytes()) == (True, before)
    assert main([*command, "--erase"]) == 0


def test_a_formula_follows_an_output_sheet_or_is_named(unpaired, capsys):
    content = with_formula(unpaired, "Start!H1", 'COUNTIF(Pairings!A:Z,"Invented A")')
    EVENT.write_bytes(with_formula(content, "Start!H2", "AVERAGE(Entries!D:D)"))
    assert main(["pair", "event.xlsx"]) == 0
    assert "old values until a spreadsheet recalculates them: Start!H2." in capsys.readouterr().err
    assert openpyxl.load_workbook(EVENT, data_only=True)["Start"]["H1"].value >= 1


@pytest.mark.parametrize(
    "cell", ["Games!A1048576", "Entries!B1048576", "Entries!XFD7", "Teams!A999999"]
)
def test_a_stray_space_far_out_costs_little(unpaired, cell, capsys):
    EVENT.write_bytes(edited(unpaired, [Write(read_area(cell), [[" "]])]))
    tracemalloc.start()
    assert main(["pair", "event.xlsx"]) == 0
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(read_file(EVENT).sections[0].games) == 10
    assert (peak < 40_000_000, capsys.readouterr().err) == (True, "")
