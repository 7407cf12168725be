"""A workbook that is open in Excel, saved or not: reading it, and editing it all or nothing."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from xlrating.errors import InputError
from xlrating.hosts.excel.orders import ExcelError, Order
from xlrating.limits import MAX_CELLS
from xlrating.tables.cells.values import Cell, Rows
from xlrating.xlsx.references import read_area, spell_area, spell_cells
from xlrating.xlsx.refusals import too_many_cells
from xlrating.xlsx.workbook import (
    Area,
    DefineName,
    Edit,
    EnterArray,
    Mirror,
    SetPrintArea,
    Workbook,
    Write,
)


class OpenWorkbook:
    """The menu's `Document`. Excel knows it by its name, which no other open workbook has."""

    def __init__(self, give_order: Callable[..., Any], name: str) -> None:
        self._give_order, self._name = give_order, name

    def _order(self, verb: object, *arguments: object) -> Any:
        return self._give_order("workbook", self._name, verb, *arguments)

    @property
    def path(self) -> Path | None:
        # One that was never saved has only a name, and one on OneDrive has a web address.
        path = Path(self._order("full name"))
        return path if path.is_absolute() else None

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
        names = {}
        for name, reference in self._definitions().items():
            area = read_area(reference.removeprefix("="))
            if area and area.sheet and "!" not in name:
                names[name] = area
        return Workbook({area.sheet: self._rows("values", area) for area in areas}, names)

    def apply(self, edits: Sequence[Edit]) -> list[str]:
        """Print areas come last and stop nothing, since Excel may have no printer."""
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

        try:
            for pages in (edit for edit in edits if isinstance(edit, SetPrintArea)):
                self._order(*_on("print area", pages.area, " ".join(map(str, pages.page_starts))))
        except ExcelError as error:
            return [f"Excel would not set the printed pages. Check them before you print: {error}"]
        return []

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
