"""Applying a command's edits to a workbook file, and keeping all else that is in it."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import product

from xlrating.errors import FileError
from xlrating.xlsx.names import PRINT_AREA, define_name
from xlrating.xlsx.package import (
    part_text,
    read_parts,
    relationships,
    workbook_part,
    worksheet_parts,
    write_parts,
)
from xlrating.xlsx.part_editing import add_child, child_called, detach, editing
from xlrating.xlsx.references import MAX_COLUMNS, spell_area
from xlrating.xlsx.sheet_xml import SheetXml
from xlrating.xlsx.spellings import prefix_in, respelled
from xlrating.xlsx.workbook import Area, DefineName, Edit, EnterArray, Mirror, SetPrintArea, Write

# ECMA-376, part 1, 18.3.1.99: the order of a worksheet's elements.
_BEFORE_THE_BREAKS = (
    "sheetData", "sheetCalcPr", "sheetProtection", "protectedRanges", "scenarios", "autoFilter",
    "sortState", "dataConsolidate", "customSheetViews", "mergeCells", "phoneticPr",
    "conditionalFormatting", "dataValidations", "hyperlinks", "printOptions", "pageMargins",
    "pageSetup", "headerFooter",
)  # fmt: skip


def edited(content: bytes, edits: Iterable[Edit]) -> bytes:
    """The workbook with the edits made, in order. Its formulas are not calculated again."""
    parts = read_parts(content)
    part_of = worksheet_parts(parts)
    sheets: dict[str, SheetXml] = {}
    spelling = cache(lambda: prefix_in(parts))

    def sheet(name: str) -> SheetXml:
        if name not in part_of:
            raise FileError(f"The workbook has no sheet called {name}.")
        if name not in sheets:
            sheets[name] = SheetXml(name, part_text(parts, part_of[name]))
        return sheets[name]

    for edit in edits:
        match edit:
            case Write(area):
                _write(sheet(area.sheet), edit)
            case EnterArray(old, area, formula):
                sheet(old.sheet).clear(old)
                sheet(area.sheet).enter(area, respelled(formula, spelling()), is_array=True)
            case Mirror(old, area):
                sheet(old.sheet).clear(old)
                _mirror(sheet(area.sheet), edit)
            case DefineName(name, area):
                define_name(parts, name, spell_area(area))
            case SetPrintArea(area, page_starts):
                _break_pages(sheet(area.sheet), page_starts)
                define_name(parts, PRINT_AREA, spell_area(area), area.sheet)
    for name, changed in sheets.items():
        parts[part_of[name]] = changed.xml().encode()
    _forget_calculation_order(parts)
    return write_parts(parts)


def _write(sheet: SheetXml, edit: Write) -> None:
    for row, values in enumerate(edit.rows, edit.area.row):
        for column, value in enumerate(values, edit.area.column):
            sheet.write(row, column, None if value == "" else value)


def _mirror(sheet: SheetXml, edit: Mirror) -> None:
    name, top, left, height, width = edit.area
    for down, across in product(range(height), range(width)):
        cell = Area(name, top + down, left + across)
        sheet.enter(cell, edit.formula(down, across), is_array=False)


def _break_pages(sheet: SheetXml, page_starts: Sequence[int]) -> None:
    frame = {sheet.name: sheet.frame.encode()}
    ends = sorted({start - 1 for start in page_starts if start > 1})
    with editing(frame, sheet.name) as worksheet:
        worksheet.removeChild(child_called(worksheet, "rowBreaks", after=_BEFORE_THE_BREAKS))
        if ends:
            breaks = child_called(worksheet, "rowBreaks", after=_BEFORE_THE_BREAKS)
            breaks.setAttribute("count", str(len(ends)))
            breaks.setAttribute("manualBreakCount", str(len(ends)))
            for row in ends:
                add_child(breaks, "brk", {"id": str(row), "max": str(MAX_COLUMNS - 1), "man": "1"})
    sheet.frame = frame[sheet.name].decode()


def _forget_calculation_order(parts: dict[str, bytes]) -> None:
    """Excel takes a file for damaged if this list names a cell that has lost its formula."""
    workbook = workbook_part(parts)
    for link in relationships(parts, workbook):
        if link.kind == "calcChain":
            detach(parts, workbook, link)
