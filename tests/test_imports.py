"""The worksheet functions need only the standard library, and the command line starts quickly."""

import subprocess
import sys
from pathlib import Path

import pytest

import xlrating

PACKAGE = Path(xlrating.__file__).parent


@pytest.mark.parametrize(
    "program",
    [
        "import xlrating.functions",
        "from xlrating.cli import main; main([])",
        "from xlrating.cli import main; main(['--help'])",
    ],
)
def test_runs_without_any_installed_library(program):
    # -S leaves site-packages off the path, so importing any library fails.
    command = [sys.executable, "-S", "-c", program]
    finished = subprocess.run(command, cwd=PACKAGE.parent, capture_output=True, text=True)
    assert (finished.returncode, finished.stderr) == (0, "")


def test_the_command_line_starts_without_loading_the_functions():
    program = "import sys, xlrating.cli; sys.exit('xlrating.functions' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], cwd=PACKAGE.parent).returncode == 0
