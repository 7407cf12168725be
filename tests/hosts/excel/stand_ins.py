"""An invented Windows computer, for running the add-in's VBA where there is no DLL."""

from importlib import import_module

from tests.hosts.excel.interpreted import LEFT_OUT
from xlrating.errors import FileError
from xlrating.hosts.excel.registry import escaped
from xlrating.hosts.excel.server import Launch, dll_name
from xlrating.hosts.udfs import from_excel

FOLDER = "C:\\Users\\Zoë O'Example Пётр 𠮷 100%\\Python"
LAUNCH = Launch(
    FOLDER,
    ".\\python.exe -I -c \"serve('$(CLSID)')\"",
    f"{FOLDER}\\{dll_name(32)}",
    f"{FOLDER}\\{dll_name(64)}",
)
DOCUMENTS = "C:\\Documents"


class Computer:
    """Its server gives `answers` in turn, raising those that are exceptions, and then 1."""

    def __init__(self, *answers, broken=""):
        self.answers, self.broken = list(answers), broken
        self.current, self.loaded, self.starts, self.calls = DOCUMENTS, [], [], []

    def setting(self, key):
        return "" if self.broken == "settings" else escaped(getattr(LAUNCH, key))

    def load(self, path):
        self.loaded.append(path)
        return int(self.broken != "dll")

    def folder(self):
        return self.current

    def enter(self, path):
        if self.broken == "folder" and path != DOCUMENTS:
            return False
        self.current = path
        return True

    def activate(self, library, command):
        self.starts.append((self.current, library, command))
        if self.broken == "python":
            raise FileError("Could not create Python process. Error message: Access is denied.")
        return self

    def CallUDF(self, module, name, arguments):
        self.calls.append((name, arguments))
        answer = self.answers.pop(0) if self.answers else 1.0
        if isinstance(answer, Exception):
            raise answer
        return answer


class ComputerWithPython(Computer):
    """Its server answers from this process, in values as COM would carry them."""

    def __init__(self):
        super().__init__()
        self.given = []

    def CallUDF(self, module, name, arguments):
        self.calls.append((name, arguments))
        given = [None if each == LEFT_OUT else from_excel(each) for each in arguments]
        row, *more = rows = getattr(import_module(module), name)(*given)
        self.given.append(row)
        return _in_com(rows if more else row if row[1:] else row[0])


def _in_com(cells):
    return tuple(map(_in_com, cells)) if isinstance(cells, list) else cells
