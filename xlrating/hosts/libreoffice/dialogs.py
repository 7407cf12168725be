"""The windows in which a command asks and tells."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import uno
import unohelper
from com.sun.star.awt import MessageBoxButtons, MessageBoxResults, XActionListener
from com.sun.star.awt.MessageBoxType import INFOBOX, QUERYBOX, WARNINGBOX
from com.sun.star.awt.PosSize import POS
from com.sun.star.ui.dialogs.TemplateDescription import FILEOPEN_SIMPLE, FILESAVE_AUTOEXTENSION

from xlrating.commands.dialog import Asking, Progress, Question
from xlrating.hosts.libreoffice.services import service

_KINDS_OF_FILE = {".xlsx": "Excel workbook", ".html": "Web page"}
_OK, _CANCEL = 1, 2
"""Kinds of button that close their dialog."""


class Dialogs:
    """The windows of one command, which have its name as their title."""

    def __init__(self, title: str, document_url: str) -> None:
        self._title = title
        self._folder_url = document_url.rpartition("/")[0]

    def tell(self, message: str, *, failed: bool = False) -> None:
        """Show a message until it is dismissed."""
        self._message_box(WARNINGBOX if failed else INFOBOX, MessageBoxButtons.BUTTONS_OK, message)
        # A workbook that has just taken the Start Center's place would get no keystrokes.
        service("frame.Desktop").CurrentFrame.ComponentWindow.setFocus()

    def ask(self, question: Question) -> object | None:
        """Return the answer, or None where the director cancels or says no."""
        if question.asking is Asking.YES_OR_NO:
            return self._agrees(question.text) or None
        if question.asking is Asking.TEXT:
            return self._ask_text(question)
        path = self._ask_path(question)
        if path is not None:
            self._folder_url = path.parent.as_uri()
        return path

    def _agrees(self, text: str) -> bool:
        # No is the default, so that a stray Enter does no harm.
        buttons = MessageBoxButtons.BUTTONS_YES_NO | MessageBoxButtons.DEFAULT_BUTTON_NO
        return bool(self._message_box(QUERYBOX, buttons, text) == MessageBoxResults.YES)

    def _message_box(self, kind: Any, buttons: int, text: str) -> Any:
        toolkit = service("awt.Toolkit")
        box = toolkit.createMessageBox(_front_window(), kind, buttons, self._title, text)
        answer = box.execute()
        box.dispose()
        return answer

    def _ask_text(self, question: Question) -> str | None:
        with _dialog(self._title) as dialog:
            _add_label(dialog).Text = question.text
            field = _add(dialog, "Edit", (8, 34, 184, 14), Text=question.suggestion)
            _add(dialog, "Button", (86, 56, 50, 14), PushButtonType=_OK, DefaultButton=True)
            _add(dialog, "Button", (142, 56, 50, 14), PushButtonType=_CANCEL)
            field.setFocus()
            return (field.Text.strip() or None) if dialog.execute() else None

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
        return path


class ProgressWindow(unohelper.Base, XActionListener):
    """A bar with a button to stop. While it shows, the workbook cannot be edited."""

    def __init__(self, dialog: Any) -> None:
        self._text = _add_label(dialog)
        self._bar = _add(dialog, "ProgressBar", (8, 34, 184, 12))
        _add(dialog, "Button", (142, 56, 50, 14), Label="Stop").addActionListener(self)
        self._is_stopped = False

    def goes_on_after(self, progress: Progress) -> bool:
        """Show how far the job is, and say whether the director still wants it."""
        self._text.Text = progress.text
        self._bar.Value = round(100 * progress.share)
        service("awt.Toolkit").reschedule()
        return not self._is_stopped

    def actionPerformed(self, event: object) -> None:
        self._is_stopped = True

    def disposing(self, event: object) -> None:
        pass


@contextmanager
def busy(title: str) -> Iterator[None]:
    """Say in the status bar that a command is at work."""
    status = service("frame.Desktop").CurrentFrame.createStatusIndicator()
    status.start(f"{title}…", 0)
    try:
        yield
    finally:
        status.end()


@contextmanager
def progress_window(title: str) -> Iterator[ProgressWindow]:
    """Show a `ProgressWindow` for as long as a job lasts."""
    with _dialog(title, Closeable=False) as dialog:
        window = ProgressWindow(dialog)
        dialog.setVisible(True)
        # Disabling the whole window would disable the dialog too, which is its child.
        cells = service("frame.Desktop").CurrentFrame.ComponentWindow
        cells.setEnable(False)
        try:
            yield window
        finally:
            cells.setEnable(True)
            cells.setFocus()


@contextmanager
def _dialog(title: str, **settings: object) -> Iterator[Any]:
    model = service("awt.UnoControlDialogModel")
    for name, value in {"Title": title, "Width": 200, "Height": 76, **settings}.items():
        setattr(model, name, value)
    dialog = service("awt.UnoControlDialog")
    dialog.setModel(model)
    dialog.setVisible(False)
    parent = _front_window()
    dialog.createPeer(service("awt.Toolkit"), parent)
    around, size = parent.PosSize, dialog.PosSize
    dialog.setPosSize(
        (around.Width - size.Width) // 2, (around.Height - size.Height) // 3, 0, 0, POS
    )
    try:
        yield dialog
    finally:
        dialog.dispose()


def _add(dialog: Any, kind: str, box: tuple[int, int, int, int], **settings: object) -> Any:
    """Add a control. The box is its left, top, width and height, in units that follow the font."""
    model = dialog.Model.createInstance(f"com.sun.star.awt.UnoControl{kind}Model")
    model.PositionX, model.PositionY, model.Width, model.Height = box
    for name, value in settings.items():
        setattr(model, name, value)
    name = f"{kind}{len(dialog.Controls)}"
    dialog.Model.insertByName(name, model)
    return dialog.getControl(name)


def _add_label(dialog: Any) -> Any:
    return _add(dialog, "FixedText", (8, 6, 184, 26), MultiLine=True, NoLabel=True)


def _front_window() -> Any:
    frame = service("frame.Desktop").CurrentFrame
    return frame and frame.ContainerWindow
