"""The Windows setup program, which NSIS builds on any system."""

import shutil
import subprocess
from pathlib import Path

from xlrating import __version__

_HERE = Path(__file__).parent


def build_setup_program(python: Path, licenses: Path, program: Path) -> None:
    """Pack a staged Python and its license texts into one .exe."""
    shutil.copy(_HERE / "setup_steps.py", python)
    names = {
        "PYTHON": python.resolve(),
        "LICENSES": licenses.resolve(),
        "PROGRAM": program.resolve(),
        "VERSION": __version__,
    }
    defined = [f"-D{name}={value}" for name, value in names.items()]
    subprocess.run(["makensis", "-V2", "-WX", *defined, _HERE / "xlrating.nsi"], check=True)
