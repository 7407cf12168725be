"""The workbook that is open in Excel, saved or not: reading it, and editing it all or nothing."""

from collections.abc import Sequence

from xlrating.hosts.excel.orders import ExcelError, Order, Orders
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


def read_open_workbook() -> Orders[Workbook]:
    """Read the values of every sheet, and the names that the whole workbook knows."""
    in_use = yield ("sheets",)
    areas = [area for sheet, cells in in_use if (area := read_area(cells, sheet))]
    if sum(area.height * area.width for area in areas) > MAX_CELLS:
        raise too_many_cells()
    sheets = {}
    for area in areas:
        sheets[area.sheet] = yield from _read("values", area)
    names = {}
    for name, reference in (yield from _definitions()).items():
        area = read_area(reference.removeprefix("="))
        if area and area.sheet and "!" not in name:
            names[name] = area
    return Workbook(sheets, names)


def apply_edits(edits: Sequence[Edit]) -> Orders[list[str]]:
    """Make every change to cells and names, or none. Gives what to tell about the printed pages.

    Those come last and stop nothing, since Excel cannot set them on a computer with no printer.
    """
    undoing: list[Order] = []
    yield ("hold calculation",)
    try:
        for edit in edits:
            yield from _apply(edit, undoing)
    except Exception as error:  # Even a fault of ours must not leave half of the change.
        outcome = yield from _undo(undoing)
        raise ExcelError(
            f"Cannot change the sheet {edit.area.sheet}: {error}\n{outcome}"
        ) from error
    yield ("release calculation",)

    try:
        for pages in (edit for edit in edits if isinstance(edit, SetPrintArea)):
            yield _order("print area", pages.area, " ".join(map(str, pages.page_starts)))
    except ExcelError as error:
        return [f"Excel would not set the printed pages, so check them before you print: {error}"]
    return []


def _apply(edit: Edit, undoing: list[Order]) -> Orders[None]:
    """After each order that Excel obeys, the one that reverses it is noted."""
    match edit:
        case Write(area, rows):
            before = yield from _restoring(area)
            yield _order("write", area, [[_as_typed(cell) for cell in row] for row in rows])
            undoing.append(before)
        case EnterArray(old, area, formula):
            [[old_formula]] = yield from _read("formulas", old._replace(height=1, width=1))
            yield _order("clear", old)
            if old_formula:
                undoing.append(_order("enter array", old, old_formula))
            before = yield from _restoring(area)
            # A file marks the newer functions with a prefix that Excel does not take when typed.
            yield _order("enter array", area, "=" + formula.lstrip("=").replace("_xlfn.", ""))
            undoing += [before, _order("clear", area)]
        case Mirror(old, area):
            both = [(yield from _restoring(area)), (yield from _restoring(old))]
            yield _order("clear", old)
            undoing += both
            yield _order("fill", area, f"={edit.formula()}")
        case DefineName(name, area):
            meant = (yield from _definitions()).get(name.lower())
            yield "define name", name, f"={spell_area(area)}"
            undoing.append(("define name", name, meant) if meant else ("delete name", name))


def _undo(undoing: list[Order]) -> Orders[str]:
    try:
        for order in reversed(undoing):  # noqa: UP028, since a list cannot be sent answers.
            yield order
    except ExcelError:
        return "Some changes could not be taken back. Check the workbook before you save it."
    return "Nothing was changed."


def _restoring(area: Area) -> Orders[Order]:
    """The order that puts back what the area now holds."""
    values = yield from _read("values", area)
    formulas = yield from _read("formulas", area)
    rows = [
        [
            formula if str(formula).startswith("=") and formula != value else _as_typed(value)
            for value, formula in zip(*row, strict=True)
        ]
        for row in zip(values, formulas, strict=True)
    ]
    return _order("write", area, rows)


def _as_typed(cell: Cell) -> Cell:
    """Excel reads text as if it were typed: only an apostrophe keeps `=1+1` or `1-0` as it is."""
    if cell in (None, ""):
        return ""
    return f"'{cell}" if isinstance(cell, str) else cell


def _read(verb: str, area: Area) -> Orders[Rows]:
    cells = yield _order(verb, area)
    return cells if isinstance(cells, tuple) else [[cells]]


def _definitions() -> Orders[dict[str, str]]:
    """What each name stands for. One that only a sheet knows is spelled `sheet!name`."""
    defined = yield ("names",)
    return {name.lower(): reference for name, reference in defined or ()}


def _order(verb: str, area: Area, *rest: object) -> Order:
    return verb, area.sheet, spell_cells(area), *rest
