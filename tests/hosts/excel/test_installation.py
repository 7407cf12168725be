"""The built wheel, and `install`, `doctor`, `rate` and `uninstall`, on Windows under wine."""

import csv
import subprocess
import sys
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest

from tests.hosts.excel import new_computer
from tests.hosts.excel.interpreted import ERROR_BASE
from tests.hosts.excel.wine import HOME, PROJECT, windows_path
from xlrating.cli import main
from xlrating.functions import USCF_SECTION
from xlrating.xlsx.package import read_parts

WALL_CHART = "No,Name,Rating,R1\n1,Ann Example,1500,W2\n2,Bo Example,1650,L1\n"
NA, VALUE = ERROR_BASE + 2042, ERROR_BASE + 2015


@pytest.fixture(scope="module")
def wheels(on_windows, tmp_path_factory):
    """The project's wheel, built now, and the folder of those that it needs."""
    folder = tmp_path_factory.mktemp("wheel")
    offline = ["--no-deps", "--no-index", "--find-links", HOME / "wheels", "--wheel-dir", folder]
    subprocess.run([sys.executable, "-m", "pip", "wheel", "-q", *offline, PROJECT], check=True)
    return windows_path(next(folder.glob("*.whl"))), windows_path(HOME / "wheels")


@pytest.fixture(scope="module")
def seen(on_windows, wheels, tmp_path_factory):
    folder = windows_path(tmp_path_factory.mktemp("users"))
    return on_windows(new_computer.first_day, folder, *wheels, WALL_CHART)


@pytest.mark.parametrize(
    ("step", "status", "words"),
    [
        ("doctor with nothing", 1, "The add-in is not in"),
        ("doctor with nothing", 1, "Excel was not found"),
        ("install", 0, "Installed the Excel add-in"),
        ("install again", 0, "already installed, and up to date"),
        ("doctor", 0, "A real call through xlwings works"),
        ("doctor with obstacles", 1, 'clear "Require Application Add-ins to be signed"'),
        ("doctor with obstacles", 1, "Disabled Items"),
        ("doctor with obstacles", 1, "No module named 'xlrating.hosts.udfs'"),
        ("install with broken xlrating", 1, "Nothing was changed."),
        ("doctor with no settings", 1, "settings are missing"),
        ("uninstall while open", 1, "Close Excel first."),
        ("uninstall", 0, "Removed the Excel add-in"),
        ("doctor with a different add-in", 1, "made by another version"),
        ("install over it", 0, "Installed the Excel add-in"),
        ("uninstall again", 0, "not installed"),
    ],
)
def test_each_command_says_how_things_stand(seen, step, status, words):
    assert seen[step][0] == status, seen[step][1]
    assert words in seen[step][1]
    assert "Traceback" not in seen[step][1]


def test_uninstall_takes_away_exactly_what_install_added(seen):
    assert seen["installed files"][-1] == "Microsoft/Excel/XLSTART/xlrating.xlam"
    assert (seen["files left"], seen["settings left"]) == ([], {})
    assert seen["folders that were there before"] == seen["installed files"][:-1]


def test_the_addin_is_the_same_on_every_computer(seen, addin):
    assert read_parts(seen["installed add-in"]) == read_parts(addin.read_bytes())


def test_a_workbook_written_there_is_linked_to_the_addin(seen):
    parts = read_parts(seen["workbook"])
    link = ElementTree.fromstring(parts["xl/externalLinks/_rels/externalLink1.xml.rels"])
    assert unquote(link[0].get("Target")).replace("\\", "/").endswith(seen["add-in"])
    assert any(b"[1]!USCF_WORKBOOK(" in part for part in parts.values())


def test_rate_agrees_with_the_core(seen):
    status, printed = seen["rate"]
    table = USCF_SECTION(list(csv.reader(WALL_CHART.splitlines())))
    assert status == 0
    for _, name, rating, score, new_rating, *_ in table[1:]:
        assert f"{name},{rating:g},{score:g},{new_rating}," in printed


def test_the_stored_command_starts_the_server_whatever_lies_beside_the_workbook(seen):
    answers, messages, _ = seen["cells"]
    assert (answers, messages) == ([15, 10, VALUE], [])


@pytest.mark.parametrize("step", ["cells with broken xlrating", "cells with no Python"])
def test_a_broken_python_is_reported_once_without_the_dlls_two_minute_wait(seen, step):
    answers, messages, seconds = seen[step]
    assert (answers, len(messages)) == ([NA] * 3, 1)
    assert seconds < 30


def test_the_server_finds_what_pip_installed_for_one_user(on_windows, wheels, tmp_path):
    module = on_windows(new_computer.installed_for_one_user, windows_path(tmp_path), *wheels)
    assert new_computer.USER in module
    assert "Roaming" in module


@pytest.mark.skipif(sys.platform == "win32", reason="this is about other systems")
@pytest.mark.parametrize("command", ["install", "doctor"])
def test_away_from_windows_excel_is_refused_with_what_to_use(command, capsys):
    assert main([command, "Excel"]) == 1
    assert "xlrating install libreoffice" in "".join(capsys.readouterr())
