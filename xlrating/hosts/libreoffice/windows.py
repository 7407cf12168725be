"""The dialogs that LibreOffice does not have ready-made."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from threading import Event
from typing import Any

import unohelper
from com.sun.star.awt import XActionListener
from com.sun.star.awt.PosSize import POS

from xlrating.commands.dialog import Progress, is_long
from xlrating.hosts.libreoffice.services import service

_PLAIN, OK, CANCEL = range(3)
"""Kinds of button. The last two close their dialog."""
_MARGIN, _LINE, _BUTTON_WIDTH, _BUTTON_HEIGHT = 8, 9, 50, 14
"""In a dialog's units, which follow the font. A letter is about four wide."""


class Dialog:
    """A window with a text, then any controls one below the other, then a row of buttons."""

    def __init__(self, title: str, text: str) -> None:
        self._width = 400 if is_long(text) else 260
        self._bottom = _MARGIN
        self.window = service("awt.UnoControlDialog")
        self.window.setModel(service("awt.UnoControlDialogModel"))
        self.window.Model.Title = title
        self.window.setVisible(False)
        self.window.createPeer(service("awt.Toolkit"), front_window())
        if is_long(text):
            self.text = self.add("Edit", 18, MultiLine=True, ReadOnly=True, VScroll=True)
        else:
            lines = sum(1 + 4 * len(line) // self._width for line in text.split("\n"))
            self.text = self.add("FixedText", lines, MultiLine=True, NoLabel=True)
        self.text.Text = text

    def __enter__(self) -> "Dialog":
        return self

    def __exit__(self, *error: object) -> None:
        self.window.dispose()

    def add(self, kind: str, lines: int, **settings: object) -> Any:
        """Add a control as wide as the window, below the others."""
        height = lines * _LINE + _MARGIN // 2
        box = _MARGIN, self._bottom, self._width, height
        self._bottom += height + _MARGIN
        return self._place(kind, box, settings)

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
        around, size = front_window().PosSize, self.window.PosSize
        left, top = (around.Width - size.Width) // 2, (around.Height - size.Height) // 3
        self.window.setPosSize(max(0, left), max(0, top), 0, 0, POS)
        return buttons[0]

    def run(self, focused: Any = None, **buttons: int) -> bool:
        """Show the window until it is closed, and say whether that was with OK or Yes."""
        default = self.add_buttons(**buttons)
        (focused or default).setFocus()
        return bool(self.window.execute())

    def _place(self, kind: str, box: tuple[int, ...], settings: Mapping[str, object]) -> Any:
        model = self.window.Model.createInstance(f"com.sun.star.awt.UnoControl{kind}Model")
        model.PositionX, model.PositionY, model.Width, model.Height = box
        for name, value in settings.items():
            setattr(model, name, value)
        name = f"{kind}{len(self.window.Controls)}"
        self.window.Model.insertByName(name, model)
        return self.window.getControl(name)


class OnAction(unohelper.Base, XActionListener):
    """Calls a function when a button is pressed, or a list is double-clicked."""

    def __init__(self, function: Callable[[], object]) -> None:
        self._function = function

    def actionPerformed(self, event: object) -> None:
        self._function()

    def disposing(self, event: object) -> None:
        pass


@contextmanager
def progress_window(title: str) -> Iterator[Callable[[Progress], bool]]:
    """Show a bar with a button to stop. Meanwhile the workbook cannot be edited."""
    stopped = Event()
    with Dialog(title, "\n") as dialog:
        bar = dialog.add("ProgressBar", 1)
        dialog.add_buttons(Stop=_PLAIN).addActionListener(OnAction(stopped.set))
        dialog.window.Model.Closeable = False
        dialog.window.setVisible(True)

        def goes_on_after(progress: Progress) -> bool:
            dialog.text.Text = progress.text
            bar.Value = round(100 * progress.share)
            service("awt.Toolkit").reschedule()
            return not stopped.is_set()

        # Disabling the whole window would disable the dialog too, which is its child.
        cells = service("frame.Desktop").CurrentFrame.ComponentWindow
        cells.setEnable(False)
        try:
            yield goes_on_after
        finally:
            cells.setEnable(True)
            cells.setFocus()


def front_window() -> Any:
    frame = service("frame.Desktop").CurrentFrame
    return frame and frame.ContainerWindow
