import sys
from pathlib import Path

import pytest

from tests.xlsx.small_books import SHEET, book, saved, stored
from xlrating.cli import main
from xlrating.hosts.excel import location
from xlrating.xlsx.package import read_parts

CONTENT = saved(book({"A1": "=ELO_K(2450)"}))


@pytest.fixture
def event(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("event.xlsx").write_bytes(CONTENT)
    return Path("event.xlsx")


def test_updates_the_file_itself(event, capsys):
    assert main(["recalc", "event.xlsx"]) == 0
    assert stored(event.read_bytes(), "A1") == 10
    assert capsys.readouterr() == ("Calculated 1 formula and saved event.xlsx.\n", "")


def test_a_copy_overwrites_only_with_force(event):
    Path("copy.xlsx").write_text("precious")
    assert main(["recalc", "event.xlsx", "-o", "copy.xlsx"]) == 1
    assert Path("copy.xlsx").read_text() == "precious"
    assert main(["recalc", "event.xlsx", "-o", "copy.xlsx", "--force"]) == 0
    assert stored(Path("copy.xlsx").read_bytes(), "A1") == 10
    assert event.read_bytes() == CONTENT


def test_a_copy_keeps_its_kind(event, capsys):
    assert main(["recalc", "event.xlsx", "-o", "ratings.csv"]) == 1
    assert "End its name with .xlsx" in capsys.readouterr().err


def test_names_each_refusal_and_each_formula_left_alone(event, capsys):
    event.write_bytes(saved(book({"A1": "_x001B_[2J", "B2": "=ELO_K(A1)", "C3": "=MINE()"})))
    assert main(["recalc", "event.xlsx"]) == 0
    printed = capsys.readouterr()
    refusal, left_alone = printed.err.splitlines()
    assert refusal.startswith('Main!B2: ELO_K: rating: " [2J" is not a rating.')
    assert left_alone.endswith(
        "C3: not calculated, because xlrating does not have the function MINE."
    )
    assert "Left 1 formula with the old value" in printed.out


def test_a_file_of_another_kind_is_named_and_left_whole(event, capsys):
    event.write_text("No,Name")
    assert main(["recalc", "event.xlsx"]) == 1
    assert capsys.readouterr().err.startswith("event.xlsx: This is not a workbook.")
    assert event.read_text() == "No,Name"


@pytest.mark.parametrize(
    ("platform", "installed", "call"),
    [("win32", True, b"[1]!ELO_K"), ("win32", False, b"ELO_K"), ("linux", True, b"ELO_K")],
)
def test_a_new_workbook_is_tied_to_an_installed_addin(
    event, monkeypatch, platform, installed, call
):
    monkeypatch.setattr(location, "addin_path", lambda: event if installed else Path("none"))
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        tied = location.tied_to_addin(CONTENT)
    assert b"<f>" + call in read_parts(tied)[SHEET]
