"""Installing into a real LibreOffice, as root and as an ordinary user, and working in it."""

import os
import shutil
import subprocess
from datetime import date
from importlib import import_module
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from openpyxl.utils.datetime import MAC_EPOCH

from tests.hosts.office import UNO_PYTHON, private_libreoffice, require_libreoffice, started
from tests.xlsx.small_books import book
from xlrating.cli import main
from xlrating.functions import FUNCTIONS
from xlrating.hosts.libreoffice import LIBRARIES, extension, installation


@pytest.fixture
def xlrating_says(capsys):
    def run(command):
        status = main([command, "libreoffice"])
        return status, "".join(capsys.readouterr())

    return run


def test_install_doctor_and_uninstall(tmp_path, monkeypatch, xlrating_says):
    """Into a profile that has never been used, and then again while LibreOffice is running."""
    office = private_libreoffice(tmp_path / "Zoë O'Neil")
    for name, value in office.settings.items():
        monkeypatch.setenv(name, value)
    assert xlrating_says("install")[0] == 0
    status, findings = xlrating_says("doctor")
    assert (status, findings.count("ok ")) == (0, 3)

    book({"A1": "=ELO_K(2450)"}).save(tmp_path / "open.xlsx")
    (log := tmp_path / "calls").touch()
    with started(office, log) as running, running.open(tmp_path / "open.xlsx") as opened:
        monkeypatch.setattr(extension, "__version__", "99")
        assert "another version" in xlrating_says("doctor")[1]
        assert xlrating_says("install")[0] == 0
        opened.type("Main", "B1", "still open")
        assert opened.rows("Main") == [[10, "still open"]]
    assert "PROBLEM" not in xlrating_says("doctor")[1]

    assert "Removed" in xlrating_says("uninstall")[1]
    assert "Nothing was changed" in xlrating_says("uninstall")[1]
    status, findings = xlrating_says("doctor")
    assert (status, "is not installed" in findings) == (1, True)


def test_an_ordinary_user_installs_into_a_new_home():
    require_libreoffice()
    # Not pytest's folder, which only its owner can enter.
    with TemporaryDirectory() as name:
        home = Path(name)
        home.chmod(0o777)
        for package in ("xlrating", *LIBRARIES):
            shutil.copytree(import_module(package).__path__[0], home / package)
            about = next(file for file in distribution(package).files if file.name == "METADATA")
            shutil.copytree(about.locate().parent, home / about.parent)
        shared = (home / "shared").as_uri()
        printed = [
            subprocess.check_output(
                [UNO_PYTHON, "-m", "xlrating", command, "libreoffice"],
                cwd=home,
                env={"HOME": name, "PATH": os.environ["PATH"], "UNO_SHARED_PACKAGES_CACHE": shared},
                text=True,
                **({"user": "nobody", "group": "nogroup"} if os.geteuid() == 0 else {}),
            )
            for command in ("install", "doctor")
        ]
    assert "for this user" in printed[0]
    assert "installed, and up to date" in printed[1]


@pytest.mark.skipif(os.name == "nt", reason="the stand-in is a shell script")
@pytest.mark.parametrize("command", ["install", "doctor"])
def test_an_older_version_is_pointed_to_recalc(tmp_path, monkeypatch, xlrating_says, command):
    for tool in ("soffice", "unopkg"):
        (tmp_path / tool).write_text("#!/bin/sh\necho 'LibreOffice 7.4.7.2 40(Build:2)'\n")
        (tmp_path / tool).chmod(0o755)
    monkeypatch.setattr(installation, "_usual_folders", lambda: [tmp_path])
    status, message = xlrating_says(command)
    assert status == 1
    assert "LibreOffice 7.4, and the add-in needs 25.2" in message
    assert "xlrating recalc" in message


def test_without_libreoffice(monkeypatch, xlrating_says):
    monkeypatch.setattr(installation, "_usual_folders", list)
    assert xlrating_says("install")[1].startswith("LibreOffice was not found.")


def test_the_function_wizard_has_the_declared_help(office):
    described = office.ask("function_help")
    assert {name: described[name] for name in FUNCTIONS} == {
        name: [function.summary, [[key, each.help] for key, each in function.arguments.items()]]
        for name, function in FUNCTIONS.items()
    }


def test_a_typed_formula_calculates_and_a_refusal_is_a_true_error(office, tmp_path):
    book({"A1": 2000}).save(tmp_path / "new.xlsx")
    with office.open(tmp_path / "new.xlsx") as opened:
        opened.type("Main", "B1", "=elo_k(A1)")
        opened.type("Main", "C1", "=ISERROR(B1)")
        assert opened.rows("Main") == [[2000, 15, 0]]
        assert opened.type("Main", "A1", "strong").calls == ["ELO_K"]
        assert opened.rows("Main") == [["strong", "#VALUE!", 1]]


def test_dates_from_1904_are_refused(office, tmp_path):
    workbook = book({"A1": date(2010, 5, 1), "B1": "=USCF_K(1500,60,4,A1)", "C1": "=ELO_K(2000)"})
    workbook.epoch = MAC_EPOCH
    workbook.save(tmp_path / "1904.xlsx")
    with office.open(tmp_path / "1904.xlsx") as opened:
        assert opened.rows("Main", "B1:C1") == [["#VALUE!", 15]]
