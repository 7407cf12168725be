"""Excel as the host of the menu. Python steers it one order at a time, through vba/ChessTab.bas.

The click runs in a thread, which waits while Excel obeys. Each order goes out as the answer to a
call from the VBA, so Python never holds an object of Excel's, and Excel is free to call our
functions between two orders.
"""

import os
import subprocess
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import Any

import xlwings as xw

from xlrating.commands.dialog import Asking, Progress, Question, Verdict, is_long
from xlrating.commands.menu import click, make_room_quietly
from xlrating.errors import InputError, XlratingError
from xlrating.hosts.excel.location import tied_to_addin
from xlrating.hosts.excel.registry import local_path
from xlrating.hosts.udfs import Cells
from xlrating.limits import MAX_CELLS
from xlrating.tables.cells.values import Cell, Rows
from xlrating.workbook.fitting import repairs
from xlrating.xlsx.package import too_many_cells
from xlrating.xlsx.references import read_area, spell_area, spell_cells
from xlrating.xlsx.workbook import (
    Area,
    DefineName,
    Edit,
    EnterArray,
    Mirror,
    RefuseTyping,
    SetFilter,
    SetPrintArea,
    Workbook,
    Write,
)

Order = tuple[object, ...]
"""A verb that the VBA's `Obey` knows, and its arguments."""

# The styles of Windows' MessageBox, and one of its answers.
_WARNING, _INFORMATION = 0x30, 0x40
_YES_OR_NO = 0x124
"""No is the default button, so that a stray Enter agrees to nothing."""
_YES = 6
_ESCAPE_KEY = 0x1B


class ExcelError(XlratingError):
    """Excel could not obey an order. It is raised where the order was given, in Excel's words."""


class Orders:
    """The orders of one click, and Excel's answers."""

    def __init__(self, work: Callable[["Orders"], None]) -> None:
        self._orders: SimpleQueue[Order | Exception | None] = SimpleQueue()
        self._answers: SimpleQueue[tuple[object, str]] = SimpleQueue()
        Thread(target=self._run, args=[work], daemon=True).start()

    def _run(self, work: Callable[["Orders"], None]) -> None:
        try:
            work(self)
        except Exception as error:
            self._orders.put(error)
        else:
            self._orders.put(None)

    def give(self, *order: object) -> Any:
        """Have Excel obey an order, and return its answer. Only the click's thread calls this."""
        self._orders.put(order)
        answer, failure = self._answers.get()
        if failure:
            raise ExcelError(failure)
        return answer

    def answer(self, answer: object, failure: str) -> None:
        """Pass on Excel's answer to the last order, or its reason for failing."""
        self._answers.put((answer, failure))

    def next(self) -> Order | None:
        """Wait for the next order. None means that the click is over."""
        order = self._orders.get()
        if isinstance(order, Exception):
            raise order
        return order


class OpenWorkbook:
    """The menu's `Document`. Excel knows it by its name, which no other open workbook has."""

    def __init__(self, give_order: Callable[..., Any], name: str) -> None:
        self._give_order, self._name = give_order, name

    def _order(self, verb: object, *arguments: object) -> Any:
        return self._give_order("workbook", self._name, verb, *arguments)

    @property
    def path(self) -> Path | None:
        return local_path(self._order("full name"))

    def read(self) -> Workbook:
        if self._order("counts from 1904"):
            raise InputError(
                "This workbook counts dates from 1904, so they would be read four years early. "
                "Clear that box in File > Options > Advanced, and check the dates."
            )
        in_use = self._order("sheets")
        areas = [area for sheet, cells in in_use if (area := read_area(cells, sheet))]
        if sum(area.height * area.width for area in areas) > MAX_CELLS:
            raise too_many_cells()
        return Workbook({area.sheet: self._rows("values", area) for area in areas}, self.names())

    def names(self) -> dict[str, Area]:
        """The names that stand for one rectangle, and that the whole workbook knows."""
        names = {}
        for name, reference in self._definitions().items():
            area = read_area(reference.removeprefix("="))
            if area and area.sheet and "!" not in name:
                names[name] = area
        return names

    def apply(self, edits: Sequence[Edit]) -> list[str]:
        """The sheets' settings come last. One that Excel refuses stops nothing."""
        undoing: list[Order] = []
        self._give_order("hold calculation")
        try:
            for edit in edits:
                self._apply(edit, undoing)
        except Exception as error:  # Even a fault of ours must not leave half of the change.
            outcome = self._undo(undoing)
            message = f"Cannot change the sheet {edit.area.sheet}: {error}\n{outcome}"
            raise ExcelError(message) from error
        finally:
            self._give_order("release calculation")
        return [caution for edit in edits if (caution := self._adjust(edit))]

    def type(self, cell: Area, text: str) -> None:
        self._order(*_on("fill", cell, _as_entered(text)))

    def selection(self) -> Area | None:
        selected = self._order("selection")
        return read_area(selected[1], sheet=selected[0]) if selected else None

    def select(self, area: Area) -> None:
        self._order(*_on("select", area))

    def recalculate_selection(self) -> str:
        with suppress(ExcelError):  # No cell is selected.
            return str(self._order("recalculate"))
        return ""

    def save_copy(self, path: Path) -> None:
        self._order("save copy", str(path))

    def close(self) -> None:
        self._order("close")

    def _apply(self, edit: Edit, undoing: list[Order]) -> None:
        """After each order that Excel obeys, add the one that reverses it to `undoing`."""
        match edit:
            case Write(area, rows):
                before = self._restoring(area)
                self._order(*_on("write", area, [list(map(_as_literal, row)) for row in rows]))
                undoing.append(before)
            case EnterArray(old, area, formula):
                [[old_formula]] = self._rows("formulas", old._replace(height=1, width=1))
                self._order(*_on("clear", old))
                if old_formula:
                    undoing.append(_on("enter array", old, old_formula))
                before = self._restoring(area)
                self._order(*_on("enter array", area, "=" + _as_entered(formula).lstrip("=")))
                undoing += [before, _on("clear", area)]
            case Mirror(old, area):
                both = [self._restoring(area), self._restoring(old)]
                self._order(*_on("clear", old))
                undoing += both
                self._order(*_on("fill", area, f"={edit.formula()}"))
            case DefineName(name, area):
                meant = self._definitions().get(name.lower())
                self._order("define name", name, f"={spell_area(area)}")
                undoing.append(("define name", name, meant) if meant else ("delete name", name))

    def _adjust(self, edit: Edit) -> str:
        """Change one of a sheet's settings, and return a caution if Excel refuses."""
        match edit:
            case SetPrintArea(area, page_starts):
                rows = " ".join(map(str, page_starts))
                what, order = "printed pages", _on("print area", area, rows)
            case SetFilter(area):
                what, order = "sorting arrows", _on("filter", area)
            case RefuseTyping(area, message):
                what, order = "guard against typing", _on("refuse typing", area, message)
            case _:
                return ""
        try:
            self._order(*order)
        except ExcelError as error:
            return f"Excel would not set the {what} of {area.sheet}: {error}"
        return ""

    def _undo(self, undoing: list[Order]) -> str:
        try:
            for order in reversed(undoing):
                self._order(*order)
        except ExcelError:
            return "Some changes could not be taken back. Check the workbook before you save it."
        return "Nothing was changed."

    def _restoring(self, area: Area) -> Order:
        """The order that puts back what the area now holds."""
        values, formulas = self._rows("values", area), self._rows("formulas", area)
        rows = [list(map(_as_it_was, *row)) for row in zip(values, formulas, strict=True)]
        return _on("write", area, rows)

    def _rows(self, verb: str, area: Area) -> Rows:
        cells = self._order(*_on(verb, area))
        return cells if isinstance(cells, tuple) else [[cells]]

    def _definitions(self) -> dict[str, str]:
        """What each name stands for. One that only a sheet knows is spelled `sheet!name`."""
        return {name.lower(): reference for name, reference in self._order("names") or ()}


def _on(verb: str, area: Area, *arguments: object) -> Order:
    """An order about some cells of the workbook."""
    return "cells", area.sheet, spell_cells(area), verb, *arguments


def _as_it_was(value: Cell, formula: Cell) -> Cell:
    return formula if str(formula).startswith("=") and formula != value else _as_literal(value)


def _as_literal(cell: Cell) -> Cell:
    """Excel reads text as if it were typed: only an apostrophe keeps `=1+1` or `1-0` as it is."""
    if cell in (None, ""):
        return ""
    return f"'{cell}" if isinstance(cell, str) else cell


def _as_entered(formula: str) -> str:
    """A file marks the newer functions with a prefix that Excel does not accept from a macro."""
    return formula.replace("_xlfn.", "")


class Excel:
    """The `Host` of one click."""

    copy_suffix = ""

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
        # Explorer passes the file to the desktop. A browser that this process started would be
        # ended with it, when Excel closes. Without the quotes, a comma would end the path.
        subprocess.Popen(f'"{Path(os.environ["SYSTEMROOT"], "explorer.exe")}" "{path}"')

    def ask(self, question: Question) -> object | None:
        answer: object = None
        match question.asking:
            case Asking.YES_OR_NO:
                answer = self._agrees(question.text)
            case Asking.CHOICE:
                answer = self._order("pick", question.text, list(question.choices))
            case Asking.TEXT:
                answer = self._order("ask text", question.text, question.suggestion)
            case Asking.FILE_TO_OPEN:
                answer = self._ask_path("ask file to open", question.text)
            case Asking.FILE_TO_SAVE:
                answer = self._ask_file_to_save(question)
            case Asking.FOLDER:
                answer = self._ask_path("ask folder", question.text, self._starting_folder())
        return None if answer is False else answer  # False is No, or Cancel.

    def tell(self, text: str, *, failed: bool = False) -> None:
        if is_long(text):
            self._order("long message", text)
        else:
            self._order("message", text, _WARNING if failed else _INFORMATION)

    def goes_on_after(self, progress: Progress) -> bool:
        self._order("status", f"{progress.text} ({progress.share:.0%}). Hold Esc to stop.")
        return not _escape_was_pressed()

    def adapt(self, workbook: bytes) -> bytes:
        return tied_to_addin(workbook)

    def diagnose(self) -> Iterator[Verdict]:
        # Imported here, because the VBA builder is slow to load and no other click needs it.
        from xlrating.hosts.excel.installation import diagnose

        if self._order("calculation is manual"):
            fix = "Choose Formulas > Calculation Options > Automatic."
            yield Verdict(False, f"Excel does not calculate as you type. {fix}")
        yield from diagnose()

    def _agrees(self, question: str) -> bool:
        if is_long(question):
            return bool(self._order("pick", question, ["No", "Yes"]) == "Yes")
        return bool(self._order("message", question, _YES_OR_NO) == _YES)

    def _ask_path(self, *order: str) -> str | None:
        while name := self._order(*order):
            if path := local_path(name):
                return str(path)
            self.tell(f"{name} is on the web. Choose a folder on this PC.", failed=True)
        return None

    def _ask_file_to_save(self, question: Question) -> str | None:
        """Excel's dialog only returns a name, and does not warn of a file that has it."""
        suggestion = self._starting_folder() + question.suggestion
        file_filter = "*{0},*{0}".format(Path(question.suggestion).suffix)
        while name := self._ask_path("ask file to save", question.text, suggestion, file_filter):
            if not Path(name).exists() or self._agrees(f"{Path(name).name} exists. Replace it?"):
                break
        return name

    def _starting_folder(self) -> str:
        """The folder of the workbook in front, if it has one."""
        workbook = self.active()
        path = workbook.path if workbook else None
        return f"{path.parent}{os.sep}" if path else ""


def _escape_was_pressed() -> bool:
    from win32api import GetAsyncKeyState  # Windows only, and this module also loads elsewhere.

    return bool(GetAsyncKeyState(_ESCAPE_KEY))


_current_click: Orders


@xw.func
@xw.ret("raw")
def begin(key: str) -> object:
    """Start the menu item with this key, and return its first order."""
    return _start(lambda orders: click(key, Excel(orders)))


@xw.func
@xw.ret("raw")
def make_room(name: str) -> object:
    """Start to enlarge the workbook with this name, one of whose sheets asks for it."""
    return _start(lambda orders: make_room_quietly(OpenWorkbook(orders.give, name)))


@xw.func
@xw.ret("raw")
def add_safeguards(name: str) -> object:
    """Start to give a workbook from an earlier release the safeguards that a new one has."""

    def work(orders: Orders) -> None:
        workbook = OpenWorkbook(orders.give, name)
        if (edits := repairs(workbook.names())) and (cautions := workbook.apply(edits)):
            Excel(orders).tell("\n".join(cautions), failed=True)

    return _start(work)


@xw.func
@xw.arg("answer", Cells)
@xw.arg("failure", Cells)
@xw.ret("raw")
def proceed(answer: object, failure: str) -> object:
    """Take Excel's answer to the last order, or its reason for failing, and return the next."""
    _current_click.answer(answer, failure)
    return _next_order()


def _start(work: Callable[[Orders], None]) -> object:
    global _current_click
    _current_click = Orders(work)
    return _next_order()


def _next_order() -> object:
    """xlwings passes on one row as a flat array, but one cell as a value: hence the spare cell."""
    order = _current_click.next()
    return [[*order, ""]] if order else [[False]]
