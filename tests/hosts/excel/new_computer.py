"""A user's computer under wine: the built wheel in a Python of its own, under an awkward name.

This runs in the Windows Python. Each step notes what happened, for the tests to judge.
"""

import os
import subprocess
import sys
import time
from contextlib import chdir, contextmanager
from pathlib import Path
from tempfile import TemporaryFile

from tests.hosts.excel.interpreted import Excel
from tests.hosts.excel.windows_side import Windows, setting
from xlrating.hosts.excel.installation import installed_launch
from xlrating.hosts.excel.registry import read_settings, write_settings
from xlrating.hosts.excel.server import connect

USER = "Zoë O'Example & Пётр $(x) 100%"
EXCEL = r"Software\Microsoft\Windows\CurrentVersion\App Paths\excel.exe"
SECURITY = r"Software\Microsoft\Office\16.0\Excel\Security"
DISABLED = r"Software\Microsoft\Office\16.0\Excel\Resiliency\DisabledItems"


class ComputerWithPip:
    def __init__(self, folder):
        self.home = Path(folder, USER)
        self.roaming, self.documents, temp = (self.home / n for n in ("Roaming", "Docs", "Temp"))
        for each in self.roaming, self.documents, temp:
            each.mkdir(parents=True)
        os.environ.update(APPDATA=str(self.roaming), TEMP=str(temp), TMP=str(temp))
        write_settings({})
        self.addin = self.roaming / "Microsoft/Excel/XLSTART/xlrating.xlam"
        self.python = self.home / "venv/Scripts/python.exe"

    def run(self, *command):
        with TemporaryFile() as log:
            status = subprocess.call(command, cwd=self.home, stdout=log, stderr=log, timeout=120)
            log.seek(0)
            return status, log.read().decode(errors="replace")

    def must(self, *command):
        status, said = self.run(*command)
        assert status == 0, said

    def pip_install(self, wheels, *arguments):
        pip = next(Path(wheels).glob("pip-*.whl")) / "pip"
        offline = ("--no-index", "--find-links", wheels)
        self.must(self.python, pip, "install", *offline, *arguments)

    def xlrating(self, *arguments):
        return self.run(self.python.with_name("xlrating.exe"), *arguments)

    def files(self):
        return sorted(path.relative_to(self.roaming).as_posix() for path in self.roaming.rglob("*"))

    def three_cells(self):
        """Excel's answers, its messages and the seconds taken, with a workbook's folder current."""
        excel, began = Excel(self.addin, Windows()), time.monotonic()
        with chdir(self.documents):
            answers = [excel.call("ELO_K", rating) for rating in (1500.0, 2500.0, -1.0)]
            assert Path.cwd() == self.documents
        return answers, [dialog[1] for dialog in excel.dialogs], time.monotonic() - began


def first_day(folder, wheel, wheels, wall_chart):
    computer, seen = ComputerWithPip(folder), {}
    computer.must(sys.executable, "-m", "venv", "--without-pip", computer.python.parents[1])
    computer.pip_install(wheels, "--no-compile", wheel)
    (computer.home / "event.csv").write_text(wall_chart)
    seen["rate"] = computer.xlrating("rate", "event.csv", "--format", "csv")
    seen["doctor with nothing"] = computer.xlrating("doctor")

    seen["install"], seen["installed files"] = computer.xlrating("install"), computer.files()
    seen["installed add-in"] = computer.addin.read_bytes()
    seen["install again"] = computer.xlrating("install")
    with setting(EXCEL, "Path", "REG_SZ", r"C:\Office"):
        seen["doctor"] = computer.xlrating("doctor")

    computer.must(computer.python, "-m", "xlrating", "rate", "event.csv", "-o", "event.xlsx")
    seen["workbook"], seen["add-in"] = (
        (computer.home / "event.xlsx").read_bytes(),
        computer.addin.as_posix(),
    )

    package = computer.python.parents[1] / "Lib/site-packages/xlrating"
    with (
        _moved(package / "hosts/udfs.py"),
        setting(SECURITY, "RequireAddinSig", "REG_DWORD", 1),
        setting(DISABLED, "1A", "REG_BINARY", r"c:\xlrating.xlam".encode("utf-16-le")),
    ):
        seen["cells with broken xlrating"] = computer.three_cells()
        seen["doctor with obstacles"] = computer.xlrating("doctor")
        seen["install with broken xlrating"] = computer.xlrating("install")
    with _moved(computer.python):
        seen["cells with no Python"] = computer.three_cells()
    with _decoys(computer.documents):
        seen["cells"] = computer.three_cells()

    settings = read_settings()
    write_settings({})
    seen["doctor with no settings"] = computer.xlrating("doctor")
    write_settings(settings)

    with computer.addin.open("rb"):  # As Excel holds it.
        seen["uninstall while open"] = computer.xlrating("uninstall")
    seen["uninstall"], seen["files left"] = computer.xlrating("uninstall"), computer.files()
    seen["settings left"] = read_settings()
    seen["uninstall again"] = computer.xlrating("uninstall")

    computer.addin.parent.mkdir(parents=True)
    computer.xlrating("install")
    with computer.addin.open("ab") as file:
        file.write(b" ")
    seen["doctor with a different add-in"] = computer.xlrating("doctor")
    seen["install over it"] = computer.xlrating("install")
    computer.xlrating("uninstall")
    seen["folders that were there before"] = computer.files()
    return seen


def installed_for_one_user(folder, wheel, wheels):
    """`pip install --user` puts xlrating where an isolated Python does not look by itself."""
    computer = ComputerWithPip(folder)
    home = computer.python.parents[1]
    computer.must(sys.executable, "-m", "venv", "--without-pip", "--system-site-packages", home)
    computer.pip_install(wheels, "--user", "--no-deps", wheel)
    computer.must(computer.python, "-m", "xlrating", "install")
    server = connect(installed_launch())
    return server.Str(server.Module("xlrating"))


@contextmanager
def _moved(path):
    elsewhere = path.rename(path.with_suffix(".moved"))
    yield
    elsewhere.rename(path)


@contextmanager
def _decoys(folder):
    """Files beside a workbook that would stop the server, if Python took any notice of them."""
    for name in "xlrating.py", "xlwings.py", "sitecustomize.py", "python.exe":
        (folder / name).write_text("import os; os._exit(1)")
    os.environ["PYTHONPATH"] = str(folder)
    yield
    del os.environ["PYTHONPATH"]
