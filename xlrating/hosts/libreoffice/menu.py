"""The Chess menu: it asks, reads, edits and shows, and leaves all else to the commands."""

import sys
from importlib import import_module
from pathlib import Path
from threading import Lock
from typing import Any

import unohelper
from com.sun.star.system.SystemShellExecuteFlags import URIS_ONLY
from com.sun.star.task import XJobExecutor

from xlrating import __version__
from xlrating.commands.catalog import MenuItem
from xlrating.commands.dialog import Asking, Progress, Question, Reply, Step
from xlrating.commands.menu import ITEMS, choose
from xlrating.errors import XlratingError
from xlrating.functions import FUNCTIONS
from xlrating.hosts.libreoffice.dialogs import Dialogs, busy, progress_window
from xlrating.hosts.libreoffice.editing import (
    apply_edits,
    dispatch,
    recalculate_selection,
    select,
)
from xlrating.hosts.libreoffice.names import LIBRARIES, TRIAL_CALL
from xlrating.hosts.libreoffice.reading import read_document
from xlrating.hosts.libreoffice.services import is_spreadsheet, service
from xlrating.xlsx.workbook import Workbook

_running = Lock()


class Menu(unohelper.Base, XJobExecutor):
    """What each item of the menu calls, with its key."""

    def trigger(self, key: str) -> None:
        # A click while a command is at work is a slip.
        if not _running.acquire(blocking=False):
            return
        try:
            _Click(ITEMS[key], service("frame.Desktop").CurrentComponent).carry_out()
        finally:
            _running.release()


class _Click:
    """One use of a menu item, from its first question to its last message."""

    def __init__(self, item: MenuItem, document: Any) -> None:
        self._item = item
        self._title = item.submenu or item.label.removesuffix("…")
        self._document = document if is_spreadsheet(document) else None
        self._dialogs = Dialogs(self._title, getattr(document, "URL", ""))
        self._workbook: Workbook | None = None
        self._answers: dict[str, object] = {}

    def carry_out(self) -> None:
        try:
            reply = _check_installation() if self._item.key == "doctor" else self._converse()
            if reply is not None:
                self._finish(reply)
        except XlratingError as error:
            self._dialogs.tell(str(error), failed=True)
        except Exception as error:
            # LibreOffice would drop the exception, and the click would seem to do nothing.
            fault = f"{type(error).__name__}: {error}"
            message = f"xlrating met a fault of its own. Please report it.\n\n{fault[:400]}"
            self._dialogs.tell(message, failed=True)

    def _converse(self) -> Reply | None:
        """None is a command that the director has called off."""
        if self._document is not None:
            # What is still being typed into a cell counts.
            dispatch(self._document, ".uno:AcceptFormula")
            if self._item.needs_workbook:
                self._workbook = read_document(self._document)
        while isinstance(step := self._work(), Question):
            answer = self._answer(step)
            if answer is None:
                return None
            self._answers[step.option] = answer
        return step

    def _work(self) -> Reply | Question | None:
        with busy(self._title):
            step = self._next_step()
        if isinstance(step, Progress):
            with progress_window(self._title) as window:
                while isinstance(step, Progress):
                    if not window.goes_on_after(step):
                        return None
                    step = self._next_step()
        return step

    def _next_step(self) -> Step:
        return choose(self._item.key, self._workbook, self._answers)

    def _answer(self, question: Question) -> object | None:
        if question.asking is Asking.RECALCULATION:
            return recalculate_selection(self._document) if self._document is not None else ""
        return self._dialogs.ask(question)

    def _finish(self, reply: Reply) -> None:
        if reply.edits:
            with busy(self._title):
                apply_edits(self._document, reply.edits, self._title)
        # Without a workbook of its own, a command's cell is in some other file.
        if reply.select and self._workbook and reply.select.sheet in self._workbook.sheets:
            select(self._document, reply.select)
        if reply.open:
            _open(reply.open)
        self._dialogs.tell(reply.message, failed=reply.failed)


def _open(path: Path) -> None:
    if path.suffix.lower() == ".xlsx":
        service("frame.Desktop").loadComponentFromURL(path.as_uri(), "_default", 0, ())
    else:
        service("system.SystemShellExecute").execute(path.as_uri(), "", URIS_ONLY)


def _check_installation() -> Reply:
    """The command line's `doctor` starts a LibreOffice to ask. Here we are inside one."""
    name, arguments = TRIAL_CALL
    for library in LIBRARIES:
        import_module(library)
    answer = service("sheet.FunctionAccess").callFunction(name, arguments)
    works = answer == FUNCTIONS[name](*arguments)
    lines = [
        "All is well." if works else "Restart LibreOffice. If that does not help, install again.",
        f"This is xlrating {__version__}, on Python {sys.version.split()[0]}.",
        f"{name}{arguments} gives {answer:g}.",
    ]
    return Reply("\n".join(lines), failed=not works)
