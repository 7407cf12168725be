"""Excel as the host of the menu, and the two calls that its Chess tab makes to the server."""

import os
from collections.abc import Iterable
from pathlib import Path

import xlwings as xw

from xlrating.commands.dialog import Asking, Progress, Question, Verdict
from xlrating.commands.menu import click
from xlrating.hosts.excel.location import tied_to_addin
from xlrating.hosts.excel.open_workbook import OpenWorkbook
from xlrating.hosts.excel.orders import Orders
from xlrating.hosts.udfs import Cells

# The styles of Windows' MessageBox, and one of its answers.
_WARNING, _INFORMATION = 0x30, 0x40
_YES_OR_NO = 0x124
"""No is the default button, so that a stray Enter agrees to nothing."""
_YES = 6
_ESCAPE_KEY = 0x1B

_current_click: Orders


@xw.func
@xw.ret("raw")
def begin(key: str) -> object:
    """Start the menu item with this key, and return its first order."""
    global _current_click
    _current_click = Orders(lambda orders: click(key, Excel(orders)))
    return _next_order()


@xw.func
@xw.arg("answer", Cells)
@xw.arg("failure", Cells)
@xw.ret("raw")
def proceed(answer: object, failure: str) -> object:
    """Take Excel's answer to the last order, or its reason for failing, and return the next."""
    _current_click.answer(answer, failure)
    return _next_order()


def _next_order() -> object:
    """xlwings passes on one row as a flat array, but one cell as a value: hence the spare cell."""
    order = _current_click.next()
    return [[*order, ""]] if order else [[False]]


class Excel:
    """The `Host` of one click."""

    def __init__(self, orders: Orders) -> None:
        self._order = orders.give
        _escape_was_pressed()  # An Esc from before the click does not count.

    @property
    def name(self) -> str:
        return str(self._order("version"))

    def active(self) -> OpenWorkbook | None:
        name = self._order("active workbook")
        return OpenWorkbook(self._order, name) if name else None

    def open(self, path: Path) -> OpenWorkbook:
        return OpenWorkbook(self._order, self._order("open", str(path)))

    def show(self, path: Path) -> None:
        # A browser that this process started would be ended with it, when Excel closes.
        self._order("follow link", str(path))

    def ask(self, question: Question) -> object | None:
        """Excel answers False for Cancel."""
        answer: object = None
        match question.asking:
            case Asking.YES_OR_NO:
                answer = self._agrees(question.text)
            case Asking.TEXT:
                answer = self._order("ask text", question.text, question.suggestion)
            case Asking.FILE_TO_OPEN:
                answer = self._order("ask file to open", question.text)
            case Asking.FILE_TO_SAVE:
                answer = self._ask_file_to_save(question)
            case Asking.FOLDER:
                answer = self._order("ask folder", question.text, self._starting_folder())
        return None if answer is False else answer

    def tell(self, text: str, *, failed: bool = False) -> None:
        self._order("message", text, _WARNING if failed else _INFORMATION)

    def goes_on_after(self, progress: Progress) -> bool:
        if _escape_was_pressed():
            self.tell("Stopped. Nothing was changed.")
            return False
        self._order("status", f"{progress.text} ({progress.share:.0%}). Hold Esc to stop.")
        return True

    def adapt(self, workbook: bytes) -> bytes:
        return tied_to_addin(workbook)

    def diagnose(self) -> Iterable[Verdict]:
        # Imported here, because the VBA builder is slow to load and no other click needs it.
        from xlrating.hosts.excel.installation import diagnose

        return diagnose()

    def _agrees(self, question: str) -> bool:
        return bool(self._order("message", question, _YES_OR_NO) == _YES)

    def _ask_file_to_save(self, question: Question) -> object:
        """Excel's dialog only returns a name, and does not warn of a file that has it."""
        suggestion = self._starting_folder() + question.suggestion
        file_filter = "*{0},*{0}".format(Path(question.suggestion).suffix)
        while True:
            name = self._order("ask file to save", question.text, suggestion, file_filter)
            if not name or not Path(name).exists():
                return name
            if self._agrees(f"{Path(name).name} already exists. Replace it?"):
                return name

    def _starting_folder(self) -> str:
        """The folder of the workbook in front, if it has one."""
        workbook = self.active()
        path = workbook.path if workbook else None
        return f"{path.parent}{os.sep}" if path else ""


def _escape_was_pressed() -> bool:
    from win32api import GetAsyncKeyState  # Windows only, and this module also loads elsewhere.

    return bool(GetAsyncKeyState(_ESCAPE_KEY))
