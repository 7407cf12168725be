"""How the add-in starts Python. This is settled at installation, never by a workbook."""

import site
import sys
import sysconfig
from dataclasses import dataclass
from importlib.metadata import distribution
from pathlib import Path
from subprocess import list2cmdline

from xlrating.errors import FileError

UDF_MODULE = "xlrating.hosts.udfs"
CHANGES_MODULE = "xlrating.hosts.excel.changes"
CLICKS_MODULE = "xlrating.hosts.excel.clicks"


@dataclass(frozen=True)
class Launch:
    """What the add-in needs to start the server."""

    folder: str
    """Python's folder, which is the current one while the command runs."""
    command: str
    """Plain ASCII, because xlwings' DLL loses letters outside the system's code page."""
    dll32: str
    dll64: str


def this_python() -> Launch:
    """How to start a server in the Python that is now running."""
    python = Path(sys.executable)
    command = list2cmdline([f".\\{python.name}", "-I", "-c", _server_code()])
    return Launch(str(python.parent), command, _dll(32), _dll(64))


def python_fault() -> str:
    """Why this Python cannot serve Excel, and what to do; or nothing, if it can."""
    fix = (
        "Run xlrating-setup.exe, which brings its own. Or install xlrating into the Python of "
        'python.org\'s "Windows installer (64-bit)".'
    )
    # What it writes under %APPDATA% goes to a private copy of that folder (CPython issue 85368).
    if "PythonSoftwareFoundation.Python." in sys.base_prefix:
        return f"This Python is from the Microsoft Store, so Excel cannot see its files. {fix}"
    if (platform := sysconfig.get_platform()) != "win-amd64":
        kind = "32-bit" if platform == "win32" else "for Arm"
        return f"This Python is {kind}, and xlwings has no DLL for it. {fix}"
    return ""


def _server_code() -> str:
    code = "from xlrating.hosts.excel.server import serve; serve('$(CLSID)')"
    if site.getusersitepackages() not in sys.path:
        return code
    # -I leaves out what `pip install --user` installed. To the DLL, "$(" starts a variable.
    packages = ascii(site.getusersitepackages()).replace("$", r"\x24")
    return f"import site, sys; sys.path.insert(0, {packages}); site.addsitedir(sys.path[0]); {code}"


def _dll(bits: int) -> str:
    xlwings = distribution("xlwings")
    name = f"xlwings{bits}-{xlwings.version}.dll"
    for file in xlwings.files or []:
        if file.name == name and (path := Path(file.locate()).resolve()).is_file():
            return str(path)
    raise FileError(
        f"{name} is missing from this Python. Fix that with:\n"
        f'"{sys.executable}" -m pip install --force-reinstall xlwings=={xlwings.version}'
    )
