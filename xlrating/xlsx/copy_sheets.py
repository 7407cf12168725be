"""Copying whole sheets from one workbook into another, with their styles, charts and comments."""

import posixpath
import re
from collections.abc import Mapping
from xml.etree import ElementTree

from xlrating.xlsx import package
from xlrating.xlsx.package import CONTENT_TYPES, Parts, part_text, part_xml, relationships
from xlrating.xlsx.part_editing import (
    OFFICE_RELATIONSHIPS,
    add_child,
    children,
    editing,
    free_name,
    relate,
)
from xlrating.xlsx.sheets import StoredSheets

_STYLE_LISTS = (
    "numFmts", "fonts", "fills", "borders", "cellStyleXfs", "cellXfs", "cellStyles", "dxfs",
)  # fmt: skip
"""ECMA-376, part 1, 18.8.39: the order of the lists of styles."""
_PARTS_OF_A_STYLE = {"fonts": "fontId", "fills": "fillId", "borders": "borderId"}
_FIRST_OWN_FORMAT = 164
# These lean on parts of the whole workbook. Their cells, and the plain comments, are still copied.
_LEFT_BEHIND = ("pivotTable", "threadedComment")

_CELL_STYLE = re.compile(r'(<(?:\w+:)?(?:c|row|col)\b[^>]*?\s(?:s|style)=")(\d+)')
_RULE_STYLE = re.compile(r'([dD]xfId=")(\d+)')
_SHARED_TEXT = re.compile(r'\st="s"([^>]*)>\s*<(\w+:|)v>(\d+)</\2v>')
_OF_THE_OLD_WORKBOOK = re.compile(r'\s(?:cm|vm|tabSelected|codeName)="[^"<>]*"(?=[^<>]*>)')


def copy_sheets(source: Parts, target: dict[str, bytes], new_names: Mapping[str, str]) -> None:
    """Add the source's sheets that are in `new_names` to the target, behind its own."""
    copier = _Copier(source, target)
    workbook = package.workbook_part(target)
    tabs = part_xml(source, package.workbook_part(source)).findall("{*}sheets/{*}sheet")
    for tab, (name, link) in zip(tabs, package.sheet_links(source), strict=True):
        if name not in new_names:
            continue
        path = posixpath.relpath(copier.copy(link.target), posixpath.dirname(workbook))
        key = relate(target, workbook, f"{OFFICE_RELATIONSHIPS}/{link.kind}", Target=path)
        with editing(target, workbook) as root:
            [sheets] = root.getElementsByTagNameNS("*", "sheets")
            last = max(int(sheet.getAttribute("sheetId")) for sheet in children(sheets))
            attributes = {"name": new_names[name], "sheetId": str(last + 1)}
            attributes["state"] = tab.get("state", "visible")
            add_child(sheets, "sheet", {**attributes, "xmlns:r": OFFICE_RELATIONSHIPS, "r:id": key})


class _Copier:
    def __init__(self, source: Parts, target: dict[str, bytes]) -> None:
        self._source, self._target = source, target
        self._copies: dict[str, str] = {}
        self._texts = StoredSheets(source).shared_texts
        self._shifts = _append_styles(source, target)
        self._types: dict[str, str] = {}
        """By a part's name, or by a file name's extension."""
        for entry in part_xml(source, CONTENT_TYPES):
            key = entry.get("PartName") or entry.get("Extension", "").lower()
            self._types[key] = entry.get("ContentType", "")

    def copy(self, part: str) -> str:
        """Copy a part and all that it points to, and return its new name."""
        if part in self._copies:
            return self._copies[part]
        stem, extension = posixpath.splitext(part)
        pattern = re.sub(r"\d*$", "", stem, count=1).replace("{", "").replace("}", "")
        name = self._copies[part] = free_name(self._target, pattern + "{}" + extension)
        self._target[name] = self._source[part]
        if "/worksheets/" in part or "/tables/" in part:
            self._target[name] = self._restyled(part_text(self._source, part)).encode()
        kind = self._types.get(f"/{part}") or self._types.get(extension[1:].lower(), "")
        with editing(self._target, CONTENT_TYPES) as types:
            add_child(types, "Override", {"PartName": f"/{name}", "ContentType": kind})
        if links := relationships(self._source, part):
            self._copy_links(part, name, {link.id: link for link in links})
        return name

    def _copy_links(self, part: str, name: str, links: Mapping[str, package.Relationship]) -> None:
        own = package.relationships_part(name)
        self._target[own] = self._source[package.relationships_part(part)]
        with editing(self._target, own) as root:
            for entry in children(root):
                link = links[entry.getAttribute("Id")]
                if link.kind in _LEFT_BEHIND:
                    root.removeChild(entry)
                elif link.target in self._source:
                    path = posixpath.relpath(self.copy(link.target), posixpath.dirname(name))
                    entry.setAttribute("Target", path)

    def _restyled(self, xml: str) -> str:
        """A sheet with its styles renumbered, and its texts in its own cells."""
        cells, rules = self._shifts["cellXfs"], self._shifts["dxfs"]
        xml = _OF_THE_OLD_WORKBOOK.sub("", xml)
        xml = _CELL_STYLE.sub(lambda style: f"{style[1]}{int(style[2]) + cells}", xml)
        xml = _RULE_STYLE.sub(lambda style: f"{style[1]}{int(style[2]) + rules}", xml)
        return _SHARED_TEXT.sub(self._inline_text, xml)

    def _inline_text(self, cell: re.Match[str]) -> str:
        attributes, prefix, number = cell.groups()
        return f' t="inlineStr"{attributes}><{prefix}is>{self._texts[int(number)]}</{prefix}is>'


def _append_styles(source: Parts, target: dict[str, bytes]) -> dict[str, int]:
    """Add the source's styles to the target's. Returns how far those of each list have moved."""
    old, new = _style_lists(source), _style_lists(target)
    shifts = {name: len(new[name]) for name in _STYLE_LISTS}
    taken = [int(entry.get("numFmtId", 0)) for entry in new["numFmts"]]
    formats = {}
    for number, entry in enumerate(old["numFmts"], max([_FIRST_OWN_FORMAT, *taken]) + 1):
        formats[entry.get("numFmtId")] = str(number)
        entry.set("numFmtId", str(number))
    for style in old["cellXfs"]:
        for name, attribute in _PARTS_OF_A_STYLE.items():
            style.set(attribute, str(int(style.get(attribute, 0)) + shifts[name]))
        number_format = style.get("numFmtId", "0")
        style.set("numFmtId", formats.get(number_format, number_format))
        style.set("xfId", "0")
    for name in ("numFmts", *_PARTS_OF_A_STYLE, "cellXfs", "dxfs"):
        new[name].extend(old[name])
        new[name].set("count", str(len(new[name])))
    root = ElementTree.Element("styleSheet", xmlns=package.SPREADSHEET)
    root.extend(entries for entries in new.values() if len(entries))
    target[package.workbook_link(target, "styles")] = ElementTree.tostring(root)
    return shifts


def _style_lists(parts: Parts) -> dict[str, ElementTree.Element]:
    """Without namespaces, and without the extensions that would need one."""
    styles = part_xml(parts, package.workbook_link(parts, "styles"))
    for element in styles.iter():
        element.tag = element.tag.rpartition("}")[2]
        for extension in element.findall("{*}extLst"):
            element.remove(extension)
    lists = {element.tag: element for element in styles}
    return {name: lists.get(name, ElementTree.Element(name)) for name in _STYLE_LISTS}
