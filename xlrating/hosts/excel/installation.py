"""Installing the add-in for this user, checking it, and removing it."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, fields
from pathlib import Path

from xlrating.commands.dialog import Verdict
from xlrating.errors import FileError
from xlrating.functions import USCF_K
from xlrating.hosts.excel import server
from xlrating.hosts.excel.addin import build_addin
from xlrating.hosts.excel.location import addin_path
from xlrating.hosts.excel.registry import has_excel, obstacles, read_settings, write_settings
from xlrating.hosts.excel.server import (
    UDF_MODULE,
    Launch,
    connect,
    python_fault,
    start_failure,
    this_python,
)
from xlrating.saving import save

WINDOWS_ONLY = (
    "The Excel add-in is for Windows. On a Mac or the web, Excel can use xlwings Lite: see "
    "xlrating convert --help. For LibreOffice, run: xlrating install libreoffice"
)
_MADE_FOLDERS = "made folders"
"""How many of the folders around the add-in were made for it, and go when it does."""
_INSTALL = "Close Excel. Then run xlrating-setup.exe again or, with pip: xlrating install excel"


def install() -> str:
    """Write the add-in and the settings by which it finds this Python, and say what was done."""
    if sys.platform != "win32":
        raise FileError(WINDOWS_ONLY)
    if fault := python_fault():
        raise FileError(fault)
    launch = this_python()
    if failure := start_failure(launch):
        raise FileError(
            f"Excel could not use the Python in {launch.folder}: {failure}\n"
            "Nothing was changed. Install xlrating into that Python with pip, then try again."
        )
    path = addin_path()
    content, stored = build_addin(), read_settings()
    missing = [folder for folder in path.parents if not folder.exists()]
    settings = {_MADE_FOLDERS: str(len(missing))} | stored | asdict(launch)
    if settings == stored and _holds(path, content):
        return f"The Excel add-in is already installed, and up to date: {path}"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        save({path: content}, overwrite=True)
        write_settings(settings)
    except OSError as error:
        where = error.filename or "the registry"
        raise FileError(f"Cannot write to {where}: {error.strerror}.") from error
    return f"Installed the Excel add-in: {path}\nClose Excel if it is open, and start it again."


def uninstall() -> str:
    """Remove the add-in, its settings and the folders that were made for it."""
    path, settings = addin_path(), read_settings()
    if not path.exists() and not settings:
        return "The Excel add-in is not installed. Nothing was changed."
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise FileError(f"Cannot remove {path}: {error.strerror}. Close Excel first.") from error
    write_settings({})
    with suppress(OSError):  # A folder that now holds other files stays.
        for folder in path.parents[: int(settings.get(_MADE_FOLDERS, 0))]:
            folder.rmdir()
    return f"Removed the Excel add-in: {path}"


def installed_launch() -> Launch | None:
    """How the add-in starts Python for this user."""
    settings = read_settings()
    values = [settings.get(field.name, "") for field in fields(Launch)]
    return Launch(*values) if all(values) else None


def _holds(path: Path, content: bytes) -> bool:
    try:
        return path.exists() and path.read_bytes() == content
    except OSError as error:
        raise FileError(f"Cannot read {path}: {error.strerror}. Close Excel first.") from error


def diagnose() -> Iterator[Verdict]:
    """Check the installation, as far as the first part that is broken."""
    if sys.platform != "win32":
        yield Verdict(False, WINDOWS_ONLY)
        return
    if not (server.is_serving or has_excel()):
        yield Verdict(False, "Excel was not found. Install Excel 2016 or later, or LibreOffice.")
    blocked = [Verdict(False, text) for text in obstacles()]
    yield from blocked or [Verdict(True, "No setting is known to block the add-in.")]
    for verdict in _chain(addin_path()):
        yield verdict
        if not verdict.ok:
            return


def _chain(path: Path) -> Iterator[Verdict]:
    """The add-in, the DLL, Python and a real call. Each check assumes that the last one passed."""
    if fault := python_fault():
        yield Verdict(False, fault)
    if not path.exists():
        yield Verdict(False, f"The add-in is not in {path.parent}. {_INSTALL}")
    yield Verdict(True, f"The add-in is installed: {path}")
    if not _holds(path, build_addin()):
        yield Verdict(False, f"The add-in was made by another version of xlrating. {_INSTALL}")
    launch = installed_launch()
    if launch is None:
        yield Verdict(False, f"The add-in's settings are missing from the registry. {_INSTALL}")
        return
    if not Path(launch.folder).is_dir():
        yield Verdict(False, f"Python is no longer in {launch.folder}. {_INSTALL}")
    for dll in (launch.dll32, launch.dll64):
        if not Path(dll).is_file():
            yield Verdict(False, f"xlwings' DLL is gone: {dll}. {_INSTALL}")
    yield Verdict(True, "xlwings' DLLs are there, for 32-bit and for 64-bit Excel.")
    if failure := start_failure(launch):
        yield Verdict(
            False,
            f"The Python in {launch.folder} cannot load xlrating: {failure}. "
            "Close Excel, and install xlrating again.",
        )
    yield Verdict(True, f"The Python in {launch.folder} starts and loads xlrating.")
    # Windows would not let the server start a second one, and the click has been a real call.
    if server.is_serving:
        yield Verdict(True, "Excel reaches Python through xlwings: this answer came that way.")
    else:
        yield _real_call(launch)


def _real_call(launch: Launch) -> Verdict:
    from pywintypes import com_error

    cells, formula = (1500.0, 20.0, 4.0), "=USCF_K(1500,20,4)"
    try:
        answer = connect(launch).CallUDF(UDF_MODULE, USCF_K.name, cells)
    except (FileError, com_error) as error:
        return Verdict(
            False,
            f"xlwings cannot reach Python: {error} A virus scanner may be stopping it. "
            f"Allow the Python in {launch.folder} there.",
        )
    if answer != USCF_K(*cells):
        return Verdict(False, f"{formula} gives {answer}, not {USCF_K(*cells)}. {_INSTALL}")
    return Verdict(True, f"A real call through xlwings works: {formula} gives {answer:.2f}.")
