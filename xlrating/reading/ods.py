"""The values and names of an OpenDocument spreadsheet, which is what LibreOffice saves.

The libraries for it need compiled code, or build every repeated cell. This streams the XML.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from datetime import datetime
from typing import IO
from xml.etree.ElementTree import Element, ParseError, iterparse

from xlrating.errors import FileError
from xlrating.limits import MAX_CELLS, MAX_ROWS, MAX_UNPACKED_BYTES
from xlrating.tables.cells.values import UNCALCULATED, Cell, Rows
from xlrating.xlsx.package import (
    ZIP_FAULTS,
    check_room,
    encrypted,
    too_large,
    unreadable_cells,
)
from xlrating.xlsx.references import read_area
from xlrating.xlsx.workbook import Area, Workbook

_OFFICE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{part}:1.0}}" for part in ("office", "table", "text")
)
_FAULTS = (*ZIP_FAULTS, ParseError, LookupError, OSError, RuntimeError, ArithmeticError)
_MOST_TAGS_IN_A_ROW = 1_000_000
_LONGEST_MANIFEST = 1_000_000
_WIDEST_GAP = 200
_ADDRESS = re.compile(r"\$?('(?:[^']|'')+'|[^.']+)\.([$\w]+)(?::.*\.([$\w]+))?")


def read_ods(content: bytes) -> Workbook:
    """Read an .ods file, or its unpacked form, .fods. A row ends at its last filled cell."""
    try:
        is_packed = content.startswith(b"PK")
        return _read_xml(_content_xml(content) if is_packed else io.BytesIO(content))
    except _FAULTS as error:
        raise unreadable_cells() from error


def _content_xml(content: bytes) -> IO[bytes]:
    archive = zipfile.ZipFile(io.BytesIO(content))
    if any(member.file_size > MAX_UNPACKED_BYTES for member in archive.infolist()):
        raise too_large(MAX_UNPACKED_BYTES, " when unpacked")
    if "encrypted-package" in archive.namelist() or (
        b"encryption-data" in archive.open("META-INF/manifest.xml").read(_LONGEST_MANIFEST)
    ):
        raise encrypted()
    return archive.open("content.xml")


def _read_xml(xml: IO[bytes]) -> Workbook:
    sheets: dict[str, Rows] = {}
    names: dict[str, Area] = {}
    rows: list[list[Cell]] = []
    next_row, room = 0, MAX_CELLS
    for element in _elements(xml):
        if element.tag == _TABLE + "table-row":
            cells, copies = _cells(element), _repeats(element, "rows")
            room -= len(element) + len(cells) * copies
            if cells:
                room -= next_row - len(rows)
                check_room(min(room, MAX_ROWS - next_row - copies))
                rows += [[]] * (next_row - len(rows)) + [cells] * copies
            check_room(room)
            next_row += copies
        elif element.tag == _TABLE + "table":
            sheets[element.get(_TABLE + "name", "")] = rows
            rows, next_row = [], 0
        elif element.tag == _TABLE + "named-range":
            if area := _area(element.get(_TABLE + "cell-range-address", "")):
                names[element.get(_TABLE + "name", "").lower()] = area
        elif element.tag == _OFFICE + "spreadsheet":
            return Workbook(sheets, names)
    raise FileError(
        "This is an OpenDocument text, drawing or presentation, not a spreadsheet. "
        "Open it, copy the table, and paste that into a workbook."
    )


def _elements(xml: IO[bytes]) -> Iterator[Element]:
    """Each element as it ends. Only the row being read is held in memory."""
    open_elements: list[Element] = []
    row, held = None, 0
    for event, element in iterparse(xml, ("start", "end")):
        if event == "start":
            open_elements.append(element)
            if row is None and element.tag == _TABLE + "table-row":
                row = element
            held += 1
            check_room(_MOST_TAGS_IN_A_ROW - held)
            continue
        open_elements.pop()
        if row is None or row is element:
            yield element
            row, held = None, len(open_elements)
            if open_elements:
                del open_elements[-1][:]


def _cells(row: Element) -> list[Cell]:
    cells: list[Cell] = []
    column = 0
    for element in row:
        value, copies = _value(element), _repeats(element, "columns")
        if value not in (None, ""):
            check_room(MAX_CELLS - column - copies)
            cells += [None] * (column - len(cells)) + [value] * copies
        column += copies
    return cells


def _repeats(element: Element, of: str) -> int:
    return max(1, int(element.get(f"{_TABLE}number-{of}-repeated", 1)))


def _value(cell: Element) -> Cell:
    kind = cell.get(_OFFICE + "value-type")
    if kind in ("float", "percentage", "currency"):
        return float(cell.attrib[_OFFICE + "value"])
    if kind == "date":
        return datetime.fromisoformat(cell.attrib[_OFFICE + "date-value"][:19])
    if kind == "boolean":
        return cell.get(_OFFICE + "boolean-value") == "true"
    paragraphs = cell.findall(_TEXT + "p")
    if not (kind or paragraphs) and _TABLE + "formula" in cell.attrib:
        return UNCALCULATED
    return cell.get(_OFFICE + "string-value") or "\n".join(map(_text, paragraphs))


def _text(paragraph: Element) -> str:
    """Runs of spaces, tabs and line breaks are elements. A pasted crosstable needs them all."""
    for part in paragraph.iter():
        if part.tag == _TEXT + "s":
            part.text = " " * min(int(part.get(_TEXT + "c", 1)), _WIDEST_GAP)
        elif part.tag == _TEXT + "tab":
            part.text = "\t"
        elif part.tag == _TEXT + "line-break":
            part.text = "\n"
    return "".join(paragraph.itertext())


def _area(address: str) -> Area | None:
    """The area of an address such as `$'Wall chart'.$A$3:.$F$9`."""
    found = _ADDRESS.fullmatch(address)
    if found is None:
        return None
    sheet, first, last = found.groups()
    return read_area(f"{sheet}!{first}:{last or first}")
