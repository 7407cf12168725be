"""Calc as the Chess menu's `Host`: its workbooks, and the windows in which a command talks."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path
from threading import Lock
from typing import Any

import uno
import unohelper
from com.sun.star.awt import MessageBoxButtons, MessageBoxResults
from com.sun.star.awt.MessageBoxType import INFOBOX, QUERYBOX, WARNINGBOX
from com.sun.star.beans import PropertyValue
from com.sun.star.system.SystemShellExecuteFlags import URIS_ONLY
from com.sun.star.task import XJobExecutor
from com.sun.star.ui.dialogs.TemplateDescription import FILEOPEN_SIMPLE, FILESAVE_AUTOEXTENSION

from xlrating import __version__
from xlrating.commands.dialog import Asking, Progress, Question, Verdict, is_long
from xlrating.commands.menu import ITEMS, click
from xlrating.functions import FUNCTIONS
from xlrating.hosts.libreoffice import LIBRARIES, TRIAL_CALL
from xlrating.hosts.libreoffice.document import CalcDocument
from xlrating.hosts.libreoffice.services import is_spreadsheet, service
from xlrating.hosts.libreoffice.windows import (
    CANCEL,
    OK,
    Dialog,
    OnAction,
    front_window,
    progress_window,
)

_KINDS_OF_FILE = {".xlsx": "Excel workbook", ".html": "Web page"}

_running = Lock()


class Menu(unohelper.Base, XJobExecutor):
    """What each item of the menu calls, with its key."""

    def trigger(self, key: str) -> None:
        # A click while a command is at work is a slip.
        if _running.acquire(blocking=False):
            with ExitStack() as afterward:
                afterward.callback(_running.release)
                click(key, Calc(ITEMS[key].title, afterward.enter_context(ExitStack())))


class Calc:
    """The `Host` for one click, whose windows all have the menu item's name as their title."""

    def __init__(self, title: str, signs_of_work: ExitStack) -> None:
        self._title = title
        self._desktop = service("frame.Desktop")
        self._folder_url = getattr(self._desktop.CurrentComponent, "URL", "").rpartition("/")[0]
        self._signs_of_work = signs_of_work
        self._progress: Callable[[Progress], bool] | None = None
        self._show_busy()

    @property
    def name(self) -> str:
        product = service("configuration.ConfigurationProvider").createInstanceWithArguments(
            "com.sun.star.configuration.ConfigurationAccess",
            (PropertyValue(Name="nodepath", Value="/org.openoffice.Setup/Product"),),
        )
        return f"LibreOffice {product.ooSetupVersionAboutBox}"

    def active(self) -> CalcDocument | None:
        if not is_spreadsheet(self._desktop.CurrentComponent):
            return None
        document = CalcDocument(self._desktop.CurrentComponent, self._title)
        document.dispatch(".uno:AcceptFormula")  # What is still being typed into a cell counts.
        return document

    def open(self, path: Path) -> CalcDocument:
        self._show_idle()
        document = self._desktop.loadComponentFromURL(path.as_uri(), "_default", 0, ())
        return CalcDocument(document, self._title)

    def show(self, path: Path) -> None:
        service("system.SystemShellExecute").execute(path.as_uri(), "", URIS_ONLY)

    def adapt(self, workbook: bytes) -> bytes:
        return workbook

    def diagnose(self) -> Iterator[Verdict]:
        name, arguments = TRIAL_CALL
        for library in LIBRARIES:
            import_module(library)
        yield Verdict(True, f"This is xlrating {__version__}, on Python {sys.version.split()[0]}.")
        answer = service("sheet.FunctionAccess").callFunction(name, arguments)
        yield Verdict(answer == FUNCTIONS[name](*arguments), f"{name}{arguments} gives {answer:g}.")

    def tell(self, text: str, *, failed: bool = False) -> None:
        self._show_idle()
        if is_long(text):
            with Dialog(self._title, text) as dialog:
                dialog.run(OK=OK)
        else:
            self._message_box(WARNINGBOX if failed else INFOBOX, MessageBoxButtons.BUTTONS_OK, text)
        # A workbook that has just taken the Start Center's place would get no keystrokes.
        self._desktop.CurrentFrame.ComponentWindow.setFocus()

    def ask(self, question: Question) -> object | None:
        self._show_idle()
        answer: object
        match question.asking:
            case Asking.YES_OR_NO:
                answer = self._agrees(question.text)
            case Asking.CHOICE:
                answer = self._ask_choice(question)
            case Asking.TEXT:
                answer = self._ask_text(question)
            case _:
                answer = self._ask_path(question)
        self._show_busy()
        return answer or None

    def goes_on_after(self, progress: Progress) -> bool:
        if self._progress is None:
            self._progress = self._signs_of_work.enter_context(progress_window(self._title))
        return self._progress(progress)

    def _show_busy(self) -> None:
        status = self._desktop.CurrentFrame.createStatusIndicator()
        status.start(f"{self._title}…", 0)
        self._signs_of_work.callback(status.end)

    def _show_idle(self) -> None:
        self._signs_of_work.close()
        self._progress = None

    def _agrees(self, text: str) -> bool:
        """No is the default, so that a stray Enter does no harm."""
        if is_long(text):
            with Dialog(self._title, text) as dialog:
                return dialog.run(No=CANCEL, Yes=OK)
        buttons = MessageBoxButtons.BUTTONS_YES_NO | MessageBoxButtons.DEFAULT_BUTTON_NO
        return bool(self._message_box(QUERYBOX, buttons, text) == MessageBoxResults.YES)

    def _message_box(self, kind: Any, buttons: int, text: str) -> Any:
        toolkit = service("awt.Toolkit")
        box = toolkit.createMessageBox(front_window(), kind, buttons, self._title, text)
        answer = box.execute()
        box.dispose()
        return answer

    def _ask_choice(self, question: Question) -> str | None:
        choices = tuple(question.choices)
        with Dialog(self._title, question.text) as dialog:
            choice = dialog.add("ListBox", min(len(choices), 12), StringItemList=choices)
            choice.selectItemPos(0, True)
            choice.addActionListener(OnAction(lambda: dialog.window.endDialog(OK)))
            is_chosen = dialog.run(choice, OK=OK, Cancel=CANCEL)
            return choices[choice.SelectedItemPos] if is_chosen else None

    def _ask_text(self, question: Question) -> str | None:
        with Dialog(self._title, question.text) as dialog:
            field = dialog.add("Edit", 1, Text=question.suggestion)
            return field.Text.strip() if dialog.run(field, OK=OK, Cancel=CANCEL) else None

    def _ask_path(self, question: Question) -> Path | None:
        ending = Path(question.suggestion).suffix
        is_folder = question.asking is Asking.FOLDER
        picker = service("ui.dialogs.FolderPicker" if is_folder else "ui.dialogs.FilePicker")
        if question.asking is Asking.FILE_TO_SAVE:
            picker.initialize((FILESAVE_AUTOEXTENSION,))
            picker.appendFilter(f"{_KINDS_OF_FILE.get(ending, 'File')} ({ending})", f"*{ending}")
            picker.setDefaultName(question.suggestion)
        elif question.asking is Asking.FILE_TO_OPEN:
            picker.initialize((FILEOPEN_SIMPLE,))
        picker.setTitle(question.text)
        if self._folder_url:
            picker.setDisplayDirectory(self._folder_url)
        if not picker.execute():
            return None
        url = picker.getDirectory() if is_folder else picker.getSelectedFiles()[0]
        path = Path(uno.fileUrlToSystemPath(url))
        if question.asking is Asking.FILE_TO_SAVE and path.suffix.lower() != ending:
            # The picker has not asked about replacing a file of this longer name.
            path = path.with_name(path.name + ending)
            if path.exists() and not self._agrees(f"Replace {path.name}?"):
                return None
        self._folder_url = path.parent.as_uri()
        return path
