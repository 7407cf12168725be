"""Changing the small parts of a workbook file, and what a sheet holds beside its cells."""

from collections.abc import Collection, Container, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import count
from posixpath import dirname, relpath
from xml.dom import minidom
from xml.dom.minidom import Element

from xlrating.limits import MAX_ROWS
from xlrating.xlsx.package import (
    CONTENT_TYPES,
    Relationship,
    part_xml,
    relationships,
    relationships_part,
    tab_names,
    workbook_part,
)
from xlrating.xlsx.references import MAX_COLUMNS, read_area, spell_cells
from xlrating.xlsx.sheet_xml import SheetXml
from xlrating.xlsx.workbook import Area

OFFICE_RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
PRINT_AREA_NAME, FILTER_NAME = "_xlnm.Print_Area", "_xlnm._FilterDatabase"
_BEFORE_THE_NAMES = ("sheets", "functionGroups", "externalReferences")
_NO_RELATIONSHIPS = (
    b'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"/>'
)


@contextmanager
def editing(parts: dict[str, bytes], name: str) -> Iterator[minidom.Element]:
    """Open a small part's root element for changes, and store it again afterward."""
    part_xml(parts, name)  # Refuses a damaged part.
    # Unlike ElementTree, minidom keeps the namespace prefixes.
    document = minidom.parseString(parts[name])
    assert document.documentElement
    yield document.documentElement
    parts[name] = document.toxml("UTF-8", standalone=True)


def children(parent: minidom.Element) -> list[minidom.Element]:
    """The elements directly inside this one."""
    return [node for node in parent.childNodes if isinstance(node, minidom.Element)]


def add_child(parent: minidom.Element, tag: str, attributes: dict[str, str]) -> minidom.Element:
    """A new last child, in the parent's namespace."""
    assert parent.ownerDocument
    prefix, colon, _ = parent.tagName.rpartition(":")
    child = parent.ownerDocument.createElement(prefix + colon + tag)
    for name, value in attributes.items():
        child.setAttribute(name, value)
    parent.appendChild(child)
    return child


def child_called(parent: minidom.Element, tag: str, *, after: Collection[str]) -> minidom.Element:
    """The child with this tag. If there is none, one is put behind the last of those in `after`."""
    siblings = children(parent)
    for child in siblings:
        if child.localName == tag:
            return child
    index = 1 + max(at for at, child in enumerate(siblings) if child.localName in after)
    child = add_child(parent, tag, {})
    if index < len(siblings):
        parent.insertBefore(child, siblings[index])
    return child


def free_name(taken: Container[str], pattern: str) -> str:
    """The first of `pattern` with 1, 2, … in its braces that is not taken."""
    names = map(pattern.format, count(1))
    return next(name for name in names if name not in taken)


def relate(parts: dict[str, bytes], owner: str, type_uri: str, **target: str) -> str:
    """Let `owner` point to something, and return the id by which it can refer to it."""
    key = free_name({link.id for link in relationships(parts, owner)}, "rId{}")
    parts.setdefault(relationships_part(owner), _NO_RELATIONSHIPS)
    with editing(parts, relationships_part(owner)) as links:
        add_child(links, "Relationship", {"Id": key, "Type": type_uri, **target})
    return key


def attach(
    parts: dict[str, bytes], owner: str, name: str, xml: str, *, type_uri: str, content_type: str
) -> str:
    """Add a part, and return the id by which `owner` can refer to it."""
    parts[name] = f'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n{xml}'.encode()
    with editing(parts, CONTENT_TYPES) as types:
        add_child(types, "Override", {"PartName": f"/{name}", "ContentType": content_type})
    return relate(parts, owner, type_uri, Target=relpath(f"/{name}", f"/{dirname(owner)}"))


def detach(parts: dict[str, bytes], owner: str, link: Relationship) -> None:
    """Take out the part that `owner` points to by this link."""
    parts.pop(link.target, None)
    parts.pop(relationships_part(link.target), None)
    _remove(parts, CONTENT_TYPES, "PartName", f"/{link.target}")
    _remove(parts, relationships_part(owner), "Id", link.id)


def _remove(parts: dict[str, bytes], name: str, attribute: str, value: str) -> None:
    with editing(parts, name) as root:
        for entry in children(root):
            if entry.getAttribute(attribute) == value:
                root.removeChild(entry)


def define_names(parts: dict[str, bytes], formulas: Mapping[tuple[str, str], str]) -> None:
    """Let names stand for formulas, which are given as `definitions` gives them."""
    owners = {"": ""} | {tab: str(index) for index, tab in enumerate(tab_names(parts))}
    with editing(parts, workbook_part(parts)) as workbook:
        for (sheet, name), formula in formulas.items():
            names = child_called(workbook, "definedNames", after=_BEFORE_THE_NAMES)
            for entry in children(names):
                is_namesake = entry.getAttribute("name").lower() == name.lower()
                if is_namesake and entry.getAttribute("localSheetId") == owners[sheet]:
                    break
            else:
                entry = add_child(names, "definedName", {"name": name})
                if sheet:
                    entry.setAttribute("localSheetId", owners[sheet])
                if name == FILTER_NAME:
                    entry.setAttribute("hidden", "1")
            assert entry.ownerDocument
            entry.childNodes.clear()
            entry.appendChild(entry.ownerDocument.createTextNode(formula))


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
