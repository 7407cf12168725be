"""Changing what a worksheet holds beside its cells: page breaks, its filter and validation."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from xml.dom.minidom import Element

from xlrating.limits import MAX_ROWS
from xlrating.xlsx.part_editing import add_child, child_called, children, editing
from xlrating.xlsx.references import MAX_COLUMNS, read_area, spell_cells
from xlrating.xlsx.sheet_xml import SheetXml
from xlrating.xlsx.workbook import Area

# ECMA-376, part 1, 18.3.1.99: the order of a worksheet's elements.
_ORDER = (
    "sheetData", "sheetCalcPr", "sheetProtection", "protectedRanges", "scenarios", "autoFilter",
    "sortState", "dataConsolidate", "customSheetViews", "mergeCells", "phoneticPr",
    "conditionalFormatting", "dataValidations", "hyperlinks", "printOptions", "pageMargins",
    "pageSetup", "headerFooter", "rowBreaks",
)  # fmt: skip


def break_pages(sheet: SheetXml, page_starts: Sequence[int]) -> None:
    """Replace the sheet's page breaks."""
    ends = sorted({start - 1 for start in page_starts if start > 1})
    with _setting(sheet, "rowBreaks") as breaks:
        breaks.childNodes.clear()
        breaks.setAttribute("count", str(len(ends)))
        breaks.setAttribute("manualBreakCount", str(len(ends)))
        for row in ends:
            add_child(breaks, "brk", {"id": str(row), "max": str(MAX_COLUMNS - 1), "man": "1"})
        if not ends and breaks.parentNode:
            breaks.parentNode.removeChild(breaks)


def set_filter(sheet: SheetXml, area: Area) -> Area:
    """Apply a `SetFilter`, and return the cells that the filter now covers."""
    with _setting(sheet, "autoFilter") as arrows:
        old = read_area(arrows.getAttribute("ref")) or area
        if old.column != area.column:
            # Its conditions count their columns from the filter's first.
            arrows.childNodes.clear()
        area = area._replace(row=old.row, height=MAX_ROWS + 1 - old.row)
        arrows.setAttribute("ref", spell_cells(area))
    return area


def refuse_typing(sheet: SheetXml, area: Area, message: str) -> None:
    """Add a rule of validation that nothing passes."""
    with _setting(sheet, "dataValidations") as rules:
        for rule in children(rules):
            if read_area(rule.getAttribute("sqref"), area.sheet) == area:
                rules.removeChild(rule)
        refusal = {"type": "custom", "showErrorMessage": "1", "error": message}
        rule = add_child(rules, "dataValidation", refusal | {"sqref": spell_cells(area)})
        assert rule.ownerDocument
        add_child(rule, "formula1", {}).appendChild(rule.ownerDocument.createTextNode("FALSE"))
        rules.setAttribute("count", str(len(children(rules))))


@contextmanager
def _setting(sheet: SheetXml, tag: str) -> Iterator[Element]:
    """Open one of the sheet's elements for changes. It is added if it is not there."""
    frame = {sheet.name: sheet.frame.encode()}
    with editing(frame, sheet.name) as worksheet:
        yield child_called(worksheet, tag, after=_ORDER[: _ORDER.index(tag)])
    sheet.frame = frame[sheet.name].decode()
