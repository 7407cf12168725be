"""What the tests do in the Windows Python, with xlwings' real DLL and COM server."""

import ctypes
import os
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from unittest.mock import MagicMock

from tests.hosts.excel.interpreted import Excel
from xlrating.hosts.excel.addin import build_addin
from xlrating.hosts.excel.registry import write_settings
from xlrating.hosts.excel.server import HOST_MODULE, UDF_MODULE, activate, connect, this_python


class Windows:
    """The functions that the add-in declares, for the interpreter."""

    def setting(self, key):
        """Like VBA's GetSetting, this reads in the system's code page."""
        import winreg

        path = r"Software\VB and VBA Program Settings\xlrating\Excel"
        with winreg.OpenKey(winreg.HKEY_CURRENT_USER, path) as opened:
            return winreg.QueryValueEx(opened, key)[0].encode("mbcs", "replace").decode("mbcs")

    def load(self, path):
        return int(bool(ctypes.windll.kernel32.LoadLibraryW(path)))

    def folder(self):
        return os.fspath(Path.cwd())

    def enter(self, path):
        return ctypes.windll.kernel32.SetCurrentDirectoryW(path)

    def activate(self, library, command):
        return activate(library, command)


@contextmanager
def setting(key, name, kind, value, *, whole_machine=False):
    """A value in wine's registry, for a while."""
    import winreg

    root = winreg.HKEY_LOCAL_MACHINE if whole_machine else winreg.HKEY_CURRENT_USER
    with winreg.CreateKey(root, key) as opened:
        winreg.SetValueEx(opened, name, 0, getattr(winreg, kind), value)
        try:
            yield
        finally:
            winreg.DeleteValue(opened, name)


def through_server(calls):
    """Each (name, arguments), sent as the wrappers that xlwings writes send values."""
    server = connect(this_python())
    return [server.CallUDF(UDF_MODULE, name, tuple(cells), None, None) for name, cells in calls]


def through_addin(calls):
    """Each (name, arguments) through the VBA of a built add-in, with ranges in a sheet."""
    write_settings(asdict(this_python()))
    with TemporaryDirectory() as folder:
        path = Path(folder, "xlrating.xlam")
        path.write_bytes(build_addin())
        excel = Excel(path, Windows())
    return [excel.call(name, *map(excel.argument, cells)) for name, cells in calls]


def fault_in_server(folder):
    """The text that the VBA gets when a server that never began a click is told to go on."""
    from pywintypes import com_error

    os.environ["LOCALAPPDATA"] = folder
    try:
        connect(this_python()).CallUDF(HOST_MODULE, "proceed", (None, ""))
    except com_error as error:
        return error.excepinfo[2]


def import_functions():
    """The VBA and the help that xlwings' "Import Functions" gives to a stand-in for a workbook."""
    import xlwings

    xlwings.get_udf_module(UDF_MODULE, None)  # Or it would search the workbook's sheets for it.
    book, sources = MagicMock(Name="Book1.xlsm"), []
    book.Application.Version = "16.0"
    book.VBProject.VBComponents.Import = lambda path: sources.append(Path(path).read_text())
    xlwings.import_udfs(UDF_MODULE, book)
    options = book.Application.MacroOptions.call_args_list
    return sources[0], {call.args[0]: call.kwargs for call in options}


def read_ranges(ranges):
    """What xlwings makes of stand-ins for Ranges, each given as (values, number of parts)."""
    import xlwings

    udf = xlwings.get_udf_module(UDF_MODULE, None).USCF_EXPECT
    options = udf.__xlfunc__["argmap"]["opponents"]["options"]
    stand_ins = [
        SimpleNamespace(raw_value=values, api=SimpleNamespace(Areas=SimpleNamespace(Count=parts)))
        for values, parts in ranges
    ]
    return [xlwings.conversion.read(each, None, options, "excel") for each in stand_ins]
