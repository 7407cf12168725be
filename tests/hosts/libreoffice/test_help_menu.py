"""The menu's two items for when something is wrong, through real dialogs."""

import re
from pathlib import Path

import pytest

from tests.hosts.office import started
from tests.xlsx.small_books import book
from xlrating import __version__

CELLS = {
    "A1": "strong",
    "B1": "=USCF_NE(A1,30)",
    "C1": "=USCF_NE(1500,-1)",
    "D1": "=B1+1",
    "E1": "=USCF_NE(1500,30)+A1",
    "A3": "No", "B3": "Name", "C3": "Rating", "D3": "R1",
    "A4": 1, "B4": "Ann Example", "C4": 1500, "D4": "W9",
    "F3:G4": "=USCF_SECTION(A3:D4)",
}  # fmt: skip


def test_check_installation_from_the_start_center(installed):
    with started(installed, dialogs=True, start_center=True) as office:
        [message] = office.click("Check installation")
    assert message.startswith("All is well.\n"), message


@pytest.fixture(scope="module")
def mistakes(desktop, tmp_path_factory):
    book(CELLS).save(path := tmp_path_factory.mktemp("why") / "mistakes.xlsx")
    with desktop.open(path, hidden=False) as opened:
        yield opened


@pytest.mark.parametrize(
    ("cell", "reason"),
    [
        ("B1", 'USCF_NE was refused.\nrating: "strong" is not a rating.'),
        ("C1", 'USCF_NE was refused.\ngames: "-1" is not'),
        ("G4", "USCF_SECTION was refused.\n"),
        ("D1", "The selected cell calls none"),
        ("E1", "Nothing was refused by USCF_NE."),
    ],
)
def test_why_this_error(desktop, mistakes, cell, reason):
    mistakes.select("Main", cell)
    [message] = desktop.click("Why this error?")
    assert message.startswith(reason)
    assert message.count("refused") <= 1


def test_check_installation_leaves_the_open_workbook_alone(installed, desktop, mistakes):
    before = mistakes.rows("Main"), mistakes.is_modified()
    [message] = desktop.click("Check installation")
    assert message.startswith("All is well.\n"), message
    assert (mistakes.rows("Main"), mistakes.is_modified()) == before
    assert desktop.front_book().sheet_names() == ["Main"]

    [log] = Path(installed.settings["XDG_DATA_HOME"], "xlrating").glob("*check*")
    lines = log.read_text(encoding="utf-8").splitlines()
    assert lines[0].startswith(f"xlrating {__version__}, Python 3.")
    assert lines[1].startswith("LibreOffice 2")
    assert [bool(re.fullmatch(r"ok .*: \d+\.\d s", line)) for line in lines[2:]] == [True] * 8
