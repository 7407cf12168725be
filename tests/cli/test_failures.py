"""A failure is a message of one or two lines, and changes nothing."""

import subprocess
import sys
from pathlib import Path

import pytest

from xlrating.cli import main

CHART = "Name,Rating,R1\nAnn Invented,1500,W2\nBo Invented,1400,L1\n"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and ulimit")


@pytest.fixture
def chart(tmp_path):
    path = tmp_path / "chart.csv"
    path.write_text(CHART)
    return path


def in_shell(line):
    command = line.replace("xlrating", f"'{sys.executable}' -B -m xlrating", 1)
    project = Path(__file__).parents[2]
    finished = subprocess.run(["bash", "-c", command], cwd=project, capture_output=True, text=True)
    return finished.returncode, finished.stderr.splitlines()


@on_linux
def test_a_full_terminal(chart):
    status, lines = in_shell(f"xlrating rate {chart} > /dev/full")
    assert (status, lines) == (1, ["Cannot write the output: No space left on device."])


@on_linux
@pytest.mark.parametrize("command", ["new swiss {out}", "rate {chart} -o {out}"])
def test_a_limit_on_the_size_of_files(chart, command):
    command = command.format(chart=chart, out=chart.with_name("out.xlsx"))
    status, (line,) = in_shell(f"ulimit -f 8; xlrating {command}")
    assert (status, "File too large" in line) == (1, True)
    assert list(chart.parent.iterdir()) == [chart]


def test_too_little_memory(chart, capsys, monkeypatch):
    def exhausted(request):
        raise MemoryError

    monkeypatch.setattr("xlrating.commands.rate.run", exhausted)
    assert main(["rate", str(chart)]) == 1
    assert "not enough memory" in capsys.readouterr().err


@pytest.mark.parametrize("count", ["0", "100", "1000000000"])
def test_a_count_of_sections_is_checked_before_they_are_named(tmp_path, capsys, count):
    assert main(["new", "swiss", str(tmp_path / "out.xlsx"), "--sections", count]) == 1
    assert "from 1 to 99" in capsys.readouterr().err


@pytest.mark.parametrize(
    "command", ["new swiss {out}", "post {chart} -o {out}", "report {chart} -o {out}"]
)
def test_a_name_that_is_too_long(chart, capsys, command):
    assert main(command.format(chart=chart, out=chart.with_name("x" * 300 + ".xlsx")).split()) == 1
    assert capsys.readouterr().err


def test_a_workbook_is_never_replaced_by_what_is_made_from_it(chart, capsys):
    own = chart.rename(chart.with_suffix(".xlsx"))
    assert main(["rate", str(own), "-o", str(own), "--force"]) == 1
    assert ("would be lost" in capsys.readouterr().err, own.read_text()) == (True, CHART)
