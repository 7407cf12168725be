"""Calc as the Chess menu's host: its workbooks, and the windows in which a command talks."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from threading import Event, Lock
from typing import Any

import uno
import unohelper
from com.sun.star.awt import MessageBoxButtons, MessageBoxResults, XActionListener
from com.sun.star.awt.MessageBoxType import INFOBOX, QUERYBOX, WARNINGBOX
from com.sun.star.awt.PosSize import POS
from com.sun.star.beans import PropertyValue
from com.sun.star.system.SystemShellExecuteFlags import URIS_ONLY
from com.sun.star.task import XJobExecutor
from com.sun.star.ui.dialogs.TemplateDescription import FILEOPEN_SIMPLE, FILESAVE_AUTOEXTENSION

from xlrating.commands.dialog import Asking, Progress, Question, Verdict, is_long
from xlrating.commands.menu import ITEMS, click
from xlrating.hosts.libreoffice.document import CalcDocument
from xlrating.hosts.libreoffice.services import (
    faults_reported,
    front_frame,
    is_spreadsheet,
    message_box,
    service,
)

_KINDS_OF_FILE = {".xlsx": "Excel workbook", ".html": "Web page"}
_PLAIN, _OK, _CANCEL = range(3)
"""Kinds of button. The last two close their dialog."""
_MARGIN, _LINE, _BUTTON_WIDTH, _BUTTON_HEIGHT = 8, 9, 50, 14
"""In a dialog's units, which follow the font. A letter is about four wide."""

_running = Lock()


class Menu(unohelper.Base, XJobExecutor):
    """What each item of the menu calls, with its key."""

    def trigger(self, key: str) -> None:
        # A click while a command is at work is a slip.
        if not _running.acquire(blocking=False):
            return
        try:
            with faults_reported(), ExitStack() as signs_of_work:
                click(key, Calc(ITEMS[key].title, signs_of_work))
        finally:
            _running.release()


class Calc:
    """The `Host` for one click, whose windows all have the menu item's name as their title."""

    copy_suffix = ".ods"
    """Calc writes its own kind of file in a third of the time."""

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

    def diagnose(self) -> list[Verdict]:
        return []

    def tell(self, text: str, *, failed: bool = False) -> None:
        self._show_idle()
        if is_long(text):
            with _Dialog(self._title, text) as dialog:
                dialog.run(dialog.text, OK=_OK)
        else:
            message_box(WARNINGBOX if failed else INFOBOX, self._title, text)
        # A workbook that has just taken the Start Center's place would get no keystrokes.
        front_frame().ComponentWindow.setFocus()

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
            self._progress = self._signs_of_work.enter_context(_progress_window(self._title))
        return self._progress(progress)

    def _show_busy(self) -> None:
        status = front_frame().createStatusIndicator()
        status.start(f"{self._title}…", 0)
        self._signs_of_work.callback(status.end)

    def _show_idle(self) -> None:
        self._signs_of_work.close()
        self._progress = None

    def _agrees(self, text: str) -> bool:
        """No is the default, so that a stray Enter does no harm."""
        if is_long(text):
            with _Dialog(self._title, text) as dialog:
                dialog.add_label(text.rpartition("\n")[2])  # The question itself stays in view.
                return dialog.run(dialog.text, No=_CANCEL, Yes=_OK)
        buttons = MessageBoxButtons.BUTTONS_YES_NO | MessageBoxButtons.DEFAULT_BUTTON_NO
        return bool(message_box(QUERYBOX, self._title, text, buttons) == MessageBoxResults.YES)

    def _ask_choice(self, question: Question) -> str | None:
        choices = tuple(question.choices)
        with _Dialog(self._title, question.text) as dialog:
            choice = dialog.add("ListBox", min(len(choices), 12), StringItemList=choices)
            choice.selectItemPos(0, True)
            choice.addActionListener(_OnAction(lambda: dialog.window.endDialog(_OK)))
            is_chosen = dialog.run(choice, OK=_OK, Cancel=_CANCEL)
            return choices[choice.SelectedItemPos] if is_chosen else None

    def _ask_text(self, question: Question) -> str | None:
        with _Dialog(self._title, question.text) as dialog:
            field = dialog.add("Edit", 1, Text=question.suggestion)
            return field.Text.strip() if dialog.run(field, OK=_OK, Cancel=_CANCEL) else None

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


class _Dialog:
    """A window with a text, then any controls one below the other, then a row of buttons."""

    def __init__(self, title: str, text: str) -> None:
        self._width = 400 if is_long(text) else 260
        self._bottom = _MARGIN
        self.window = service("awt.UnoControlDialog")
        self.window.setModel(service("awt.UnoControlDialogModel"))
        self.window.Model.Title = title
        self.window.setVisible(False)
        self.window.createPeer(service("awt.Toolkit"), front_frame().ContainerWindow)
        if is_long(text):
            self.text = self.add("Edit", 18, MultiLine=True, ReadOnly=True, VScroll=True)
            self.text.Model.Tabstop = True
            self.text.Text = text
        else:
            self.text = self.add_label(text)

    def __enter__(self) -> "_Dialog":
        return self

    def __exit__(self, *error: object) -> None:
        self.window.dispose()

    def add(self, kind: str, lines: int, **settings: object) -> Any:
        """Add a control as wide as the window, below the others."""
        height = lines * _LINE + _MARGIN // 2
        box = _MARGIN, self._bottom, self._width, height
        self._bottom += height + _MARGIN
        return self._place(kind, box, settings)

    def add_label(self, text: str) -> Any:
        lines = sum(1 + 4 * len(line) // self._width for line in text.split("\n"))
        return self.add("FixedText", lines, Label=text, MultiLine=True, NoLabel=True)

    def add_buttons(self, **kinds: int) -> Any:
        """Finish the window with buttons of these labels, and return the first, the default."""
        step = _BUTTON_WIDTH + _MARGIN
        buttons = []
        for index, (label, kind) in enumerate(kinds.items()):
            left = self._width + 2 * _MARGIN - step * (len(kinds) - index)
            settings = {"Label": label, "PushButtonType": kind, "DefaultButton": index == 0}
            box = left, self._bottom, _BUTTON_WIDTH, _BUTTON_HEIGHT
            buttons.append(self._place("Button", box, settings))
        self.window.Model.Width = self._width + 2 * _MARGIN
        self.window.Model.Height = self._bottom + _BUTTON_HEIGHT + _MARGIN
        around, size = front_frame().ContainerWindow.PosSize, self.window.PosSize
        left, top = (around.Width - size.Width) // 2, (around.Height - size.Height) // 3
        self.window.setPosSize(max(0, left), max(0, top), 0, 0, POS)
        return buttons[0]

    def run(self, focused: Any, **buttons: int) -> bool:
        """Show the window until it is closed, and say whether that was with OK or Yes."""
        self.add_buttons(**buttons)
        focused.setFocus()
        return bool(self.window.execute())

    def _place(self, kind: str, box: tuple[int, ...], settings: Mapping[str, object]) -> Any:
        model = self.window.Model.createInstance(f"com.sun.star.awt.UnoControl{kind}Model")
        model.PositionX, model.PositionY, model.Width, model.Height = box
        for name, value in settings.items():
            setattr(model, name, value)
        name = f"{kind}{len(self.window.Controls)}"
        self.window.Model.insertByName(name, model)
        return self.window.getControl(name)


class _OnAction(unohelper.Base, XActionListener):
    """Calls a function when a button is pressed, or a list is double-clicked."""

    def __init__(self, function: Callable[[], object]) -> None:
        self._function = function

    def actionPerformed(self, event: object) -> None:
        self._function()

    def disposing(self, event: object) -> None:
        pass


@contextmanager
def _progress_window(title: str) -> Iterator[Callable[[Progress], bool]]:
    """Show a bar with a button to stop. Meanwhile the workbook cannot be edited."""
    stopped = Event()
    with _Dialog(title, "\n") as dialog:
        bar = dialog.add("ProgressBar", 1)
        dialog.add_buttons(Stop=_PLAIN).addActionListener(_OnAction(stopped.set))
        dialog.window.Model.Closeable = False
        dialog.window.setVisible(True)

        def goes_on_after(progress: Progress) -> bool:
            dialog.text.Text = progress.text
            bar.Value = round(100 * progress.share)
            service("awt.Toolkit").reschedule()
            return not stopped.is_set()

        # Disabling the whole window would disable the dialog too, which is its child.
        cells = front_frame().ComponentWindow
        cells.setEnable(False)
        try:
            yield goes_on_after
        finally:
            cells.setEnable(True)
            cells.setFocus()
