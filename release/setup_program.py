"""The Windows setup program, and the Python that it brings. NSIS builds it on any system."""

import re
import shutil
import subprocess
import sys
from importlib.metadata import distributions
from pathlib import Path
from tempfile import TemporaryDirectory

from xlrating import __version__
from xlrating.hosts.licenses import license_texts, titled

PROJECT = Path(__file__).resolve().parents[1]

_PACKAGES = Path("Lib", "site-packages")
# xlwings' paid edition, which may not be passed on: its code, its reader of files and its terms.
_NOT_OPEN_SOURCE = ("xlwings/pro", "xlwings/xlwingslib*", "xlwings-*/LICENSE_PRO.txt")
_UNUSED = (
    "bin", "xlrating-*.dist-info/direct_url.json", "xlwings/addin", "xlwings/quickstart*",
    "adodbapi", "isapi", "pythonwin", "PyWin32.chm", "win32comext", "win32*/[Dd]emos",
    "win32*/HTML", "win32*/include", "win32*/libs", "win32*/test",
)  # fmt: skip


def pip(*arguments: str | Path) -> None:
    """Run pip, and stop the build if it fails."""
    quietly = ["--quiet", "--disable-pip-version-check"]
    if subprocess.call([sys.executable, "-m", "pip", *arguments, *quietly]):
        sys.exit("pip failed, so nothing was built. Check the connection to the internet.")


def build_setup_program(embeddable_python: Path, wheel: Path, folder: Path) -> None:
    """Write xlrating-setup.exe and LICENSES.txt into the folder, whose path is absolute."""
    with TemporaryDirectory() as scratch:
        python, licenses = Path(scratch, "python"), folder / "LICENSES.txt"
        _stage_python(embeddable_python, wheel, python)
        shutil.copy(PROJECT / "release/setup_steps.py", python)
        licenses.write_text(_licenses(python), encoding="utf-8-sig", newline="\r\n")
        names = {
            "PYTHON": python,
            "LICENSES": licenses,
            "PROGRAM": folder / "xlrating-setup.exe",
            "VERSION": __version__,
        }
        defined = [f"-D{name}={value}" for name, value in names.items()]
        script = PROJECT / "release/xlrating.nsi"
        subprocess.run(["makensis", "-V2", "-WX", *defined, script], check=True)


def _stage_python(embeddable_python: Path, wheel: Path, folder: Path) -> None:
    """Unpack Python into a new folder, and install the wheel and all that it needs."""
    shutil.unpack_archive(embeddable_python, folder)
    path_file = next(folder.glob("python3*._pth"), None)
    if path_file is None:
        sys.exit(f"{embeddable_python} is not the Windows embeddable package of Python.")
    # pywin32 finds its DLLs through a .pth file, which only the module `site` reads.
    path_file.write_text(f"{path_file.stem}.zip\n.\nLib\\site-packages\nimport site\n")

    packages = folder / _PACKAGES
    _install(wheel, folder, version=f"3.{path_file.stem.removeprefix('python3')}")
    for dll in packages.glob("xlwings*.dll"):
        dll.rename(folder / dll.name)  # Where pip puts it on Windows.
    for pattern in (*_NOT_OPEN_SOURCE, *_UNUSED):
        for path in list(packages.glob(pattern)):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()


def _install(wheel: Path, python: Path, version: str) -> None:
    # pip judges a marker by this system even when it picks Windows wheels, so the markers are
    # taken off the locked versions, and pywin32 is named.
    versions = python.with_name("versions.txt")
    versions.write_text(re.sub(r" *;.*", "", (PROJECT / "requirements.lock").read_text()))
    pip(
        *("install", wheel, "pywin32", "--target", python / _PACKAGES, "--constraint", versions),
        *("--platform", "win_amd64", "--python-version", version, "--only-binary", ":all:"),
        *("--no-compile", "--root-user-action", "ignore"),
    )


def _licenses(python: Path) -> str:
    """The licenses of xlrating, of each library that is staged in this folder, and of Python."""
    libraries = distributions(path=[str(python / _PACKAGES)])
    ours_first = sorted(libraries, key=lambda each: (each.name != "xlrating", each.name.lower()))
    pythons = (python / "LICENSE.txt").read_text("utf-8", errors="replace")
    return license_texts(ours_first) + titled("Python, and the libraries in it", pythons)
