"""The values that a workbook has stored in its cells."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from functools import cached_property, lru_cache
from html import escape, unescape
from math import isfinite
from typing import Any
from xml.parsers import expat

from xlrating.limits import MAX_CELLS
from xlrating.tables.cells.values import Cell, Rows, is_blank
from xlrating.xlsx import package
from xlrating.xlsx.package import check_room, damaged, too_many_cells, unreadable_cells
from xlrating.xlsx.sheet_xml import ErrorValue, SheetXml, Uncalculated, attribute
from xlrating.xlsx.workbook import Workbook

_DAY_ZERO = datetime(1899, 12, 30)
"""A date is stored as the number of days since this one."""

_DAY_ZERO_1904 = datetime(1904, 1, 1)
_REMEMBERED_CELLS = 50_000
_FAR = 5_000
_MOST_STYLE_TAGS = 1_000_000
# ECMA-376, part 1, 18.8.30: the built-in formats of dates and times.
_BUILT_IN_DATES = {str(number) for number in [*range(14, 23), 45, 46, 47]}
_LITERAL_IN_FORMAT = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].|;.*')
_VALUE = re.compile(r"<(?:\w+:)?[vt](?:\s[^>]*(?<!/))?>([^<]*)")
_FORMULA = re.compile(r"<(?:\w+:)?f\b[^>]*>([^<]*)")
_SHARED_TEXT = re.compile(r"<(?:\w+:)?si(?:\s*/>|>(.*?)</(?:\w+:)?si>)", re.DOTALL)
_PRONUNCIATION = re.compile(r"<(?:\w+:)?rPh\b.*?rPh>", re.DOTALL)
_LITERAL = re.compile(r"<!\[CDATA\[(.*?)]]>|<!--.*?-->", re.DOTALL)
_SPELLED_OUT = re.compile("_x(00[0-9A-Fa-f]{2})_")


def read_workbook(content: bytes) -> Workbook:
    """A file's values and defined names."""
    sheets = unpacked(content)
    return Workbook(sheets, package.named_areas(sheets.parts))


@lru_cache(maxsize=1)
def unpacked(content: bytes) -> "StoredSheets":
    """A file's sheets. The last are kept, since a command that edits a file has just read it."""
    return StoredSheets(package.read_parts(content))


class StoredSheets(Mapping[str, Rows]):
    """Each sheet's rows from A1, read when first asked for. A row ends at its last filled cell.

    A number in a date's format is a date, and an empty text is an empty cell. A formula that was
    never calculated reads as an error value.
    """

    def __init__(self, parts: package.Parts) -> None:
        self.parts = parts
        self.part_of = package.worksheet_parts(parts)
        self._read: dict[str, Rows] = {}
        self._xml: dict[str, str] = {}
        self._room = MAX_CELLS
        self._date_styles = _date_styles(parts)
        self._day_zero = _DAY_ZERO_1904 if package.counts_from_1904(parts) else _DAY_ZERO
        self._stored = lru_cache(maxsize=_REMEMBERED_CELLS)(self._stored_value)
        self._shown = lru_cache(maxsize=_REMEMBERED_CELLS)(self._shown_value)

    def __getitem__(self, name: str) -> Rows:
        if name not in self._read:
            rows = self._read[name] = _rows(SheetXml(name, self.xml(name)), self._shown, self._room)
            self._room -= len(rows) + sum(map(len, rows))
        return self._read[name]

    def __contains__(self, name: object) -> bool:
        return name in self.part_of

    def __iter__(self) -> Iterator[str]:
        return iter(self.part_of)

    def __len__(self) -> int:
        return len(self.part_of)

    def xml(self, name: str) -> str:
        """A sheet's XML, which is sure to be well formed."""
        if name not in self._xml:
            self._xml[name] = _checked_xml(self.parts, self.part_of[name])
        return self._xml[name]

    def as_stored(self, sheet: SheetXml) -> list[list[Any]]:
        """The rows of a sheet, perhaps an edited one, as formulas see them: dates are numbers."""
        return _rows(sheet, self._stored, MAX_CELLS)

    @cached_property
    def shared_texts(self) -> list[str]:
        """The XML of each text that cells refer to by its number."""
        part = package.workbook_link(self.parts, "sharedStrings")
        xml = _checked_xml(self.parts, part) if part else ""
        check_room(MAX_CELLS - xml.count("si>"))
        return _SHARED_TEXT.findall(xml)

    def _stored_value(self, attributes: str, content: str) -> Cell:
        kind, text = attribute(attributes, "t"), _text_in(content)
        if kind in ("str", "inlineStr"):
            return text
        if not text:
            formula = _FORMULA.search(content)
            return formula and Uncalculated.of(unescape(formula[1]))
        if kind == "s":
            return _text_in(self.shared_texts[int(text)])
        if kind == "b":
            return text in ("1", "true")
        if kind == "e":
            return ErrorValue(text)
        if kind == "d":
            return datetime.fromisoformat(text[:19])
        return number if isfinite(number := float(text)) else ErrorValue("#NUM!")

    def _shown_value(self, attributes: str, content: str) -> Cell:
        value = self._stored(attributes, content)
        if type(value) is not float or (attribute(attributes, "s") or "0") not in self._date_styles:
            return None if value == "" else value
        try:
            moment = self._day_zero + timedelta(seconds=round(value * 86_400))
        except OverflowError:
            return ErrorValue("#VALUE!")
        return moment.time() if 0 <= value < 1 else moment


def _rows(sheet: SheetXml, value_of: Callable[[str, str], Cell], room: int) -> list[Any]:
    rows: list[Sequence[Cell]] = []
    for number, cells in sheet.rows():
        row: list[Cell] = []
        is_far_down = number > len(rows) + _FAR
        try:
            for column, (attributes, content) in sorted(cells.items()):
                if not content or (value := value_of(attributes, content)) is None:
                    continue
                # One stray space at the sheet's edge would cost every reader a million cells.
                if not ((is_far_down or column > _FAR) and is_blank(value)):
                    row += [None] * (column - 1 - len(row))
                    row.append(value)
        except (ValueError, LookupError) as error:
            raise unreadable_cells() from error
        if row:
            room -= len(row) + number - len(rows)
            check_room(room)
            # All the empty rows are one, so that a stray cell far down takes no memory.
            rows += [()] * (number - 1 - len(rows))
            rows.append(row)
    return rows


def _checked_xml(parts: package.Parts, name: str) -> str:
    """Patterns read the XML far faster than a parser does, but only a parser can vouch for it."""
    xml, parser = package.part_text(parts, name), expat.ParserCreate()
    if "<!DOCTYPE" in xml:
        raise damaged("a sheet is not in the usual Excel Workbook format")
    try:
        parser.Parse(xml, True)
    except expat.ExpatError as error:
        raise unreadable_cells() from error
    return _LITERAL.sub(lambda literal: escape(literal[1] or ""), xml)


def _text_in(xml: str) -> str:
    """The text of a cell or of a shared text, with its control characters put back."""
    text = unescape("".join(_VALUE.findall(_PRONUNCIATION.sub("", xml)))).replace("\r\n", "\n")
    return _SPELLED_OUT.sub(lambda code: chr(int(code[1], 16)), text) if "_x" in text else text


def _date_styles(parts: package.Parts) -> set[str]:
    """The numbers of the styles that show a date or a time."""
    part = package.workbook_link(parts, "styles")
    if not part:
        return set()
    if parts[part].count(b"<") > _MOST_STYLE_TAGS:
        raise too_many_cells()
    styles = package.part_xml(parts, part)
    is_date = dict.fromkeys(_BUILT_IN_DATES, True)
    for own in styles.iterfind("{*}numFmts/{*}numFmt"):
        code = _LITERAL_IN_FORMAT.sub("", own.get("formatCode", ""))
        is_date[own.get("numFmtId", "")] = bool(re.search("[dmyhs]", code, re.IGNORECASE))
    formats = [style.get("numFmtId", "") for style in styles.iterfind("{*}cellXfs/{*}xf")]
    return {str(index) for index, number in enumerate(formats) if is_date.get(number)}
