"""A click on the Chess tab, from the first question to the last message."""

import os
from contextlib import suppress
from pathlib import Path

from xlrating.commands.dialog import Asking, Progress, Question, Reply
from xlrating.commands.menu import ITEMS, choose
from xlrating.errors import InputError, XlratingError
from xlrating.hosts.excel.location import tied_to_addin
from xlrating.hosts.excel.open_workbook import apply_edits, read_open_workbook
from xlrating.hosts.excel.orders import ExcelError, Orders
from xlrating.xlsx.references import spell_cells

# The styles and the answer of Windows' MessageBox.
_WARNING, _INFORMATION = 0x30, 0x40
_YES_OR_NO = 0x124
"""No is the default button, so that a stray Enter agrees to nothing."""
_YES = 6
_ESCAPE_KEY = 0x1B


def run_item(key: str) -> Orders[None]:
    """Carry out a menu item on the active workbook."""
    try:
        if reply := (yield from _reply_to(key)):
            yield from _deliver(reply)
    except XlratingError as error:
        yield "message", str(error), _WARNING
    except Exception as error:  # The VBA could only drop it without a word.
        yield "message", f"This is a fault in xlrating. Please report it: {error!r}", _WARNING


def warn_of_interruption() -> Orders[None]:
    """What a new server says when it is asked to go on with a command that it never began."""
    yield (
        "message",
        "xlrating's Python was ended in the middle of the command. Check the workbook, and choose "
        "the command again.",
        _WARNING,
    )


def _reply_to(key: str) -> Orders[Reply | None]:
    """None if the director cancels a question."""
    book = yield ("book",)
    folder, counts_from_1904 = book or ("", False)
    workbook = None
    if book and ITEMS[key].needs_workbook:
        if counts_from_1904:
            raise InputError(
                "This workbook counts dates from 1904, so they would be read four years early. "
                "Clear that box in File > Options > Advanced, and check the dates."
            )
        workbook = yield from read_open_workbook()

    answers: dict[str, object] = {}
    _escape_was_pressed()  # An Esc from before the click does not count.
    while not isinstance(step := choose(key, workbook, answers, tied_to_addin), Reply):
        if isinstance(step, Progress):
            if _escape_was_pressed():
                return Reply("Stopped. Nothing was changed.")
            yield "status", f"{step.text} ({step.share:.0%}). Hold Esc to stop."
        elif (answer := (yield from _ask(step, folder))) is None:
            return None
        else:
            answers[step.option] = answer
    return step


def _escape_was_pressed() -> bool:
    from win32api import GetAsyncKeyState  # Windows only, and this module also loads elsewhere.

    return bool(GetAsyncKeyState(_ESCAPE_KEY))


def _ask(question: Question, folder: str) -> Orders[object]:
    """The answer, or None for No and for Cancel, which Excel gives as False."""
    # A workbook that is unsaved has no folder, and one on OneDrive has a web address.
    nearby = f"{folder}{os.sep}" if Path(folder).is_absolute() else ""
    answer: object
    match question.asking:
        case Asking.YES_OR_NO:
            answer = yield from _agrees(question.text)
        case Asking.TEXT:
            answer = yield "ask text", question.text, question.suggestion
        case Asking.FILE_TO_OPEN:
            answer = yield "ask file to open", question.text
        case Asking.FILE_TO_SAVE:
            answer = yield from _ask_file_to_save(question, nearby)
        case Asking.FOLDER:
            answer = yield "ask folder", question.text, nearby
        case Asking.RECALCULATION:
            answer = ""
            with suppress(ExcelError):  # No cell is selected.
                answer = yield ("recalculate",)
    return None if answer is False else answer


def _ask_file_to_save(question: Question, nearby: str) -> Orders[object]:
    """Excel's dialog only gives a name, and does not warn of a file that has it."""
    kind = f"*{Path(question.suggestion).suffix}"
    while True:
        name = yield (
            "ask file to save",
            question.text,
            nearby + question.suggestion,
            f"{kind},{kind}",
        )
        if not name or not Path(name).exists():
            return name
        if (yield from _agrees(f"{Path(name).name} already exists. Replace it?")):
            return name


def _agrees(question: str) -> Orders[bool]:
    return bool((yield "message", question, _YES_OR_NO) == _YES)


def _deliver(reply: Reply) -> Orders[None]:
    lines = [reply.message]
    if reply.edits:
        lines += yield from apply_edits(reply.edits)
    if reply.select:
        with suppress(ExcelError):  # The sheet is hidden, and the message names the cell.
            yield "select", reply.select.sheet, spell_cells(reply.select)
    if reply.open:
        # A browser that this process started would be ended with it, when Excel closes.
        verb = "open" if reply.open.suffix.lower() == ".xlsx" else "follow link"
        try:
            yield verb, str(reply.open)
        except ExcelError as error:
            lines.append(f"{reply.open} is saved, but could not be opened: {error}")
    yield "message", "\n".join(lines), _WARNING if reply.failed else _INFORMATION
