"""A real LibreOffice for tests and benchmarks, in a profile of its own.

    with running_office() as office, office.open(path) as book:
        edit = book.type("Open", "F5", "W3")    # edit.seconds, edit.calls
        book.value("Ratings", "E5")
        book.save(other_path)

Every workbook is recalculated as it opens. In tests, the `office` fixture is one LibreOffice for
the whole run, and `plain_office` is one without the add-in.
"""

import json
import os
import signal
import subprocess
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Timer
from uuid import uuid4

import pytest

from xlrating.errors import FileError
from xlrating.hosts.libreoffice import OLDEST_VERSION
from xlrating.hosts.libreoffice.extension import extension_parts
from xlrating.hosts.libreoffice.installation import find_libreoffice
from xlrating.xlsx.package import write_parts

UNO_PYTHON = "/usr/bin/python3"
PATIENCE_SECONDS = int(os.environ.get("XLRATING_PATIENCE_SECONDS", "300"))
PREFERENCES = """\
<oor:items xmlns:oor="http://openoffice.org/2001/registry">
 <item oor:path="/org.openoffice.Office.Calc/Formula/Load">
  <prop oor:name="OOXMLRecalcMode"><value>{recalculation}</value></prop>
 </item>
 <item oor:path="/org.openoffice.Office.Common/Misc">
  <prop oor:name="ShowTipOfTheDay"><value>false</value></prop>
 </item>
</oor:items>
"""
ADDIN = "pythonpath/xlrating/hosts/libreoffice/addin.py"
CALL_LOG = """

def _logged(name, method, log=open({path!r}, "a", buffering=1)):
    def logged(*arguments):
        log.write(name + "\\n")
        return method(*arguments)
    return logged

for _name in FUNCTIONS:
    setattr(Functions, _name, _logged(_name, getattr(Functions, _name)))
"""


def unavailable(reason):
    """A host may be missing on a user's machine, but never in CI."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def require_libreoffice():
    try:
        program = find_libreoffice()
    except FileError:
        unavailable("LibreOffice is not installed; see .ci/libreoffice.sh")
    has_uno = Path(UNO_PYTHON).exists() and not subprocess.call([UNO_PYTHON, "-c", "import uno"])
    if program.version() < OLDEST_VERSION or not has_uno:
        unavailable("these tests need LibreOffice 25.2 and python3-uno; see .ci/libreoffice.sh")
    return program


def private_libreoffice(folder, *, recalculate=True, **variables):
    """The one way for a test to get a LibreOffice: all that it keeps is in this folder.

    So it has no add-in, not even one that is installed for all users, until the test adds it.
    Without `recalculate`, a workbook opens with its stored values.
    """
    (folder / "profile/user").mkdir(parents=True)
    preferences = PREFERENCES.format(recalculation=0 if recalculate else 1)
    (folder / "profile/user/registrymodifications.xcu").write_text(preferences)
    private = {
        "UserInstallation": (folder / "profile").as_uri(),
        "UNO_SHARED_PACKAGES_CACHE": (folder / "shared").as_uri(),
        "XDG_CACHE_HOME": str(folder / "cache"),
        "XDG_DATA_HOME": str(folder / "data"),
        "BROWSER": "true",  # A posted page is shown by a program that does nothing.
        "LC_ALL": "C.UTF-8",
    }
    return replace(require_libreoffice(), settings=private | variables)


def convert(kind, *paths):
    """Have a LibreOffice with no add-in save each file beside itself as ods, xls, pdf or csv."""
    with TemporaryDirectory(prefix="xlrating-office-") as folder:
        program = private_libreoffice(Path(folder), recalculate=False)
        outdir = str(paths[0].parent)
        program.run("soffice", "--headless", "--convert-to", kind, "--outdir", outdir, *paths)
    return [path.with_suffix(f".{kind}") for path in paths]


@contextmanager
def running_office(*, addin=True, recalculate=True):
    with TemporaryDirectory(prefix="xlrating-office-") as name:
        program = private_libreoffice(Path(name), recalculate=recalculate)
        (log := Path(name, "calls")).touch()
        if addin:
            parts = extension_parts()
            parts[ADDIN] += CALL_LOG.format(path=str(log)).encode()
            program.add_extension(write_parts(parts))
        with started(program, log) as office:
            yield office


@contextmanager
def started(program, log=None, *, dialogs=False, start_center=False):
    """LibreOffice running in the profile that `program` has, as it is.

    With `dialogs` it has real windows, drawn in memory, which `Office.click` answers.
    """
    pipe = f"xlrating{uuid4().hex}"
    command = [program.folder / "soffice", "--norestore", *([] if dialogs else ["--headless"])]
    if not start_center:
        # LibreOffice deadlocks if the Start Center first draws its logo while an .xlsx is loading.
        command.append("--nodefault")
    screen = {"SAL_USE_VCLPLUGIN": "svp", "DISPLAY": "", "WAYLAND_DISPLAY": ""}
    process = subprocess.Popen(
        [*command, f"--accept=pipe,name={pipe};urp;"],
        env=program.environment() | screen,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    with subprocess.Popen(
        [UNO_PYTHON, "-I", Path(__file__).with_name("office_driver.py"), pipe],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as driver:
        running = Office(driver, log, process)
        try:
            running.ask("ready")
            if start_center:
                running.ask("settle")
            yield running
        finally:
            with suppress(RuntimeError, OSError, subprocess.TimeoutExpired):
                running.ask("quit")
                process.wait(10)
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
            driver.kill()


@pytest.fixture(scope="session")
def office():
    with running_office() as running:
        yield running


@pytest.fixture(scope="session")
def plain_office():
    with running_office(addin=False) as running:
        yield running


class Office:
    def __init__(self, driver, log, process):
        self._driver, self._log, self._process = driver, log, process

    def crash(self):
        os.killpg(self._process.pid, signal.SIGKILL)

    @contextmanager
    def open(self, path, *, hidden=True):
        number = self.ask("open", Path(path).resolve().as_uri(), hidden)
        try:
            yield Book(self, number)
        finally:
            self.ask("close", number)

    def front_book(self):
        return Book(self, self.ask("front_book"))

    def click(self, *labels, answers=()):
        """Click an item of the Chess menu, and return the text of each dialog that it shows.

        Each question takes the next answer: a text, a choice, a path, True for Yes or the default
        choice, or False to decline. The text of a pick list ends with its choices.
        """
        self.ask("click", labels)
        return self._answer_dialogs(answers)

    def press_keys(self, text, answers=()):
        """Type into the selected cell of the window in front, and return each dialog's text."""
        self.ask("press_keys", text)
        return self._answer_dialogs(answers)

    def _answer_dialogs(self, answers):
        texts, unused = [], list(answers)
        while dialog := self.ask("next_dialog"):
            text, controls, choices = dialog
            texts.append("\n".join([text, *choices]))
            if not {"no", "cancel"} & set(controls):
                self.ask("press", "ok")
            elif (answer := unused.pop(0) if unused else None) is True:
                self.ask("press", "ok" if choices else "yes")
            elif answer:
                self.ask("fill_in", str(answer))
            else:
                self.ask("press", "no" if "no" in controls else "cancel")
                assert answer is False, f"No answer for: {text}"
        assert not unused, texts
        return texts

    def calls(self):
        """The name of each call that has reached Python so far."""
        return self._log.read_text().split() if self._log else []

    def ask(self, *request):
        """Call a method of `office_driver.Driver`."""
        watchdog = Timer(PATIENCE_SECONDS, self._driver.kill)
        watchdog.start()
        try:
            print(json.dumps(request), file=self._driver.stdin, flush=True)
            reply = json.loads(self._driver.stdout.readline() or '{"error": "no answer"}')
        finally:
            watchdog.cancel()
        if "error" in reply:
            raise RuntimeError(f"LibreOffice, {request[0]}: {reply['error']}")
        return reply["result"]


@dataclass(frozen=True)
class Edit:
    seconds: float
    calls: list[str]


class Book:
    """A place is an address or a defined name. A number reads as a float, a blank as `""`, and an
    error value as its text."""

    def __init__(self, office, number):
        self._office, self._number = office, number

    def sheet_names(self):
        return self._ask("sheet_names")

    def type(self, sheet, place, text):
        """As at the keyboard: the cell's format decides what the text is, and locks hold."""
        return self._edit("type", sheet, place, str(text))

    def type_and_look(self, sheet, place, text, seen_sheet, seen_place):
        """Times only until those other cells have their new values."""
        return self._edit("type_and_look", sheet, place, text, seen_sheet, seen_place)

    def enter_array(self, sheet, place, formula):
        """As with Ctrl+Shift+Enter."""
        self._ask("enter_array", sheet, place, formula)

    def select(self, sheet, place):
        self._ask("select", sheet, place)

    def dispatch(self, command, **arguments):
        """Run one of LibreOffice's own commands, such as `.uno:Undo`."""
        self._ask("dispatch", command, arguments)

    def formula(self, sheet, place):
        return self._ask("formula", sheet, place)

    def selection(self):
        return self._ask("selection")

    def protect(self, sheet):
        self._ask("protect", sheet)

    def close(self):
        self._ask("close")

    def is_modified(self):
        return self._ask("is_modified")

    def paste(self, sheet, corner, rows):
        """Numbers and text as they are. Short rows are filled up with blanks."""
        width = max(map(len, rows))
        full = [["" if c is None else c for c in row] + [""] * (width - len(row)) for row in rows]
        self._ask("paste", sheet, corner, full)

    def rows(self, sheet, place=None, *, shown=False):
        """Without a place, the whole sheet. With `shown`, each cell as the text on the screen."""
        return self._ask("read", sheet, place, shown)

    def value(self, sheet, place):
        return self.rows(sheet, place)[0][0]

    def calculate_all(self):
        return self._edit("calculate_all")

    def save(self, path):
        kind = "calc8" if Path(path).suffix == ".ods" else "Calc MS Excel 2007 XML"
        self._ask("store", Path(path).resolve().as_uri(), kind)

    def export_pdf(self, path):
        self._ask("store", Path(path).resolve().as_uri(), "calc_pdf_Export")

    def _edit(self, *request):
        before = len(self._office.calls())
        seconds = self._ask(*request)
        return Edit(seconds, self._office.calls()[before:])

    def _ask(self, method, *arguments):
        return self._office.ask(method, self._number, *arguments)
