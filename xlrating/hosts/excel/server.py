"""The Python process that answers Excel's calls: starting it, running it and reaching it."""

import ctypes
import gc
import os
import site
import subprocess
import sys
import sysconfig
from collections.abc import Callable
from contextlib import chdir
from dataclasses import dataclass
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from xlrating.errors import FileError

CATEGORY = "Chess ratings"
"""Where Insert Function lists ours."""
UDF_MODULE = "xlrating.hosts.udfs"
CHANGES_MODULE = "xlrating.hosts.excel.changes"
HOST_MODULE = "xlrating.hosts.excel.host"

_START_SECONDS = 60
_START_IF_NEEDED = 1
_OBJECTS_BETWEEN_COLLECTIONS = 100_000

is_serving = False
"""Whether this process is the server."""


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
    command = subprocess.list2cmdline([f".\\{python.name}", "-I", "-c", _server_code()])
    return Launch(str(python.parent), command, _dll(32), _dll(64))


def vba_name(argument: str) -> str:
    """An argument's name in VBA, where a reserved word would keep the module from compiling."""
    return f"{argument}_" if argument in ("date", "event") else argument


def python_fault() -> str:
    """Why this Python cannot serve Excel, and what to do. Empty if it can."""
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


def dll_name(bits: int) -> str:
    """xlwings' DLL for a 32-bit or a 64-bit Excel."""
    return f"xlwings{bits}-{distribution('xlwings').version}.dll"


def _dll(bits: int) -> str:
    xlwings, name = distribution("xlwings"), dll_name(bits)
    for file in xlwings.files or []:
        if file.name == name and (path := Path(file.locate()).resolve()).is_file():
            return str(path)
    raise FileError(
        f"{name} is missing from this Python. Fix that with:\n"
        f'"{sys.executable}" -m pip install --force-reinstall xlwings=={xlwings.version}'
    )


def serve(class_id: str) -> None:
    """Answer calls until Excel ends. Without a class ID, only try loading the functions."""
    global is_serving
    is_serving = True
    if not Path(os.environ.get("TMP", "")).is_dir():
        _find_temporary_folder()
    from xlwings import com_server, udfs

    # A broken installation must fail now, once, and not later in every cell.
    for module in (UDF_MODULE, CHANGES_MODULE, HOST_MODULE):
        udfs.get_udf_module(module, None)  # type: ignore[no-untyped-call]
        # Or xlwings would look at the file before every call, to reload it when it changes.
        udfs.udf_modules[module]["filetime"] = None
    # A result makes many short-lived objects, and collecting them early would slow it.
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    if class_id:
        com_server.call_udf = _logging_faults(udfs.call_udf)  # type: ignore[attr-defined]
        com_server.serve(class_id)  # type: ignore[no-untyped-call]


def _logging_faults(call: Callable[..., object]) -> Callable[..., object]:
    """Log each fault, and give the VBA a sentence to show in place of the traceback."""
    from win32com.server.exception import COMException

    from xlrating.commands.private_files import log_fault

    def logged_call(*arguments: object) -> object:
        try:
            return call(*arguments)
        except Exception as error:
            raise COMException(log_fault(error)) from error

    return logged_call


def _find_temporary_folder() -> None:
    """pywin32 needs it, and the DLL garbles a user name that is outside the system's code page."""
    from win32api import GetCurrentProcess
    from win32profile import CreateEnvironmentBlock
    from win32security import TOKEN_DUPLICATE, TOKEN_QUERY, OpenProcessToken

    user = OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY | TOKEN_DUPLICATE)
    os.environ["TMP"] = CreateEnvironmentBlock(user, False)["TMP"]


class _Variant(ctypes.Structure):
    _fields_ = (("type", ctypes.c_uint64), ("value", ctypes.c_void_p), ("rest", ctypes.c_void_p))


def connect(launch: Launch) -> Any:
    """xlwings' COM server, started if need be. It ends when this process does."""
    try:
        with chdir(launch.folder):
            return activate(launch.dll64 if sys.maxsize > 2**32 else launch.dll32, launch.command)
    except OSError as error:
        raise FileError(str(error)) from error


def activate(dll: str, command: str) -> Any:
    """Have xlwings' DLL run the command that starts a server, and return that server."""
    if sys.platform != "win32":
        raise FileError("xlwings' server runs only on Windows.")
    import pythoncom
    from win32com.client.dynamic import DumbDispatch

    result = _Variant()
    library = ctypes.WinDLL(dll)
    if library.XLPyDLLActivateAuto(ctypes.byref(result), command.encode("ascii"), _START_IF_NEEDED):
        raise FileError(" ".join(ctypes.wstring_at(result.value).split()))
    return DumbDispatch(pythoncom.ObjectFromAddress(result.value, pythoncom.IID_IDispatch))


def start_failure(launch: Launch) -> str:
    """Why Python cannot load the functions, in its own words, which the DLL throws away."""
    python, options = launch.command.split(" ", 1)
    # With no class to serve, the server stops as soon as it has loaded everything.
    command = f'"{Path(launch.folder, python)}" {options.replace("$(CLSID)", "")}'
    # A file, because a pipe stays open for as long as anything that Python starts is running.
    with TemporaryFile() as log:
        try:
            status = subprocess.call(command, stderr=log, timeout=_START_SECONDS)
        except subprocess.TimeoutExpired:
            return f"it did not start within {_START_SECONDS} seconds"
        except OSError as error:
            return str(error.strerror)
        log.seek(0)
        said = log.read().decode(errors="replace").strip().splitlines()
    if status == 0:
        return ""
    return said[-1] if said else f"it stopped with code {status}"
