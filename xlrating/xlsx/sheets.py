"""The values that a workbook has stored in its cells."""

import re
from collections.abc import Iterator, Mapping
from copy import copy
from datetime import datetime, timedelta
from functools import lru_cache
from math import isfinite
from typing import Any, NamedTuple
from xml.parsers import expat

from xlrating.limits import MAX_CELLS, MAX_ROWS
from xlrating.tables.cells.values import UNCALCULATED, Cell, Rows
from xlrating.xlsx import package
from xlrating.xlsx.package import check_room, damaged, too_many_cells, unreadable_cells
from xlrating.xlsx.references import MAX_COLUMNS, Position, column_number
from xlrating.xlsx.sheet_xml import ErrorValue, Stored, Uncalculated
from xlrating.xlsx.workbook import Workbook

_DAY_ZERO = datetime(1899, 12, 30)
"""A date is stored as the number of days since this one."""

_NO_CELLS: Any = ()
"""Stands for every empty row, so that a stray cell far down takes no memory."""
_DAY_ZERO_1904 = datetime(1904, 1, 1)
_MOST_STYLE_TAGS = 1_000_000
# Taken in runs, since each match costs memory.
_EMPTY_CELLS = re.compile(rb'(?:<c r="\w+"[^<>/]*/>){1,100}(?=<c r=|</row>)')
_EMPTY_TEXTS = re.compile(
    rb'<c r="\w+"[^<>/]* t="str">(?:<f>[^<]*</f>)?<v></v></c>(?=<c r=|</row>)'
)
_EMPTY_ROW = re.compile(rb'<row r="\d+"[^<>/]*(?:/>|></row>)(?=<row r=|</sheetData>)')
# ECMA-376, part 1, 18.8.30: the built-in formats of dates and times.
_BUILT_IN_DATES = {str(number) for number in [*range(14, 23), 45, 46, 47]}
_LITERAL_IN_FORMAT = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].|;.*')
_SPELLED_OUT = re.compile("_x(00[0-9A-Fa-f]{2})_")


def read_workbook(content: bytes) -> Workbook:
    """A file's values and defined names."""
    sheets = unpacked(content)
    return Workbook(sheets, package.named_areas(sheets.parts))


@lru_cache(maxsize=1)
def unpacked(content: bytes) -> "StoredSheets":
    """A file's sheets. The last are kept, since a command that edits a file has just read it."""
    return StoredSheets(package.read_parts(content))


class _Values(NamedTuple):
    shown: list[list[Cell]]
    stored_otherwise: dict[Position, Stored]
    """The number behind each date, and each empty text that no formula gave."""


class StoredSheets(Mapping[str, Rows]):
    """Each sheet's rows from A1, read when first asked for. A row ends at its last filled cell.

    A number in a date's format is a date, and an empty text is an empty cell. A formula that was
    never calculated reads as an error value.
    """

    def __init__(self, parts: package.Parts) -> None:
        self.parts = parts
        self.part_of = package.worksheet_parts(parts)
        self._reader = _ValueReader(parts)
        self._read: dict[str, _Values] = {}

    def __getitem__(self, name: str) -> Rows:
        return self._values(name).shown

    def __contains__(self, name: object) -> bool:
        return name in self.part_of

    def __iter__(self) -> Iterator[str]:
        return iter(self.part_of)

    def __len__(self) -> int:
        return len(self.part_of)

    def as_stored(self, name: str, edited_xml: str = "") -> list[list[Any]]:
        """A copy of a sheet's rows as formulas see them, with dates as numbers."""
        values = copy(self._reader).read(edited_xml.encode()) if edited_xml else self._values(name)
        rows = [row and list(row) for row in values.shown]
        put_values(rows, values.stored_otherwise)
        return rows

    def _values(self, name: str) -> _Values:
        if name not in self._read:
            self._read[name] = self._reader.read(self.parts.get(self.part_of[name], b""))
        return self._read[name]


def put_values(rows: list[list[Any]], values: Mapping[Position, Stored]) -> None:
    """Set cells of a sheet's rows, which grow as needed."""
    for (row, column), value in values.items():
        rows += [_NO_CELLS] * (row - len(rows))
        cells = rows[row - 1] = rows[row - 1] or []
        cells += [None] * (column - len(cells))
        cells[column - 1] = value


class _ValueReader:
    """Reads the shared texts and then each sheet as a stream, so that only the values take room."""

    def __init__(self, parts: package.Parts) -> None:
        self._date_styles = _date_styles(parts)
        self._day_zero = _DAY_ZERO_1904 if package.counts_from_1904(parts) else _DAY_ZERO
        self._shared_texts: list[str] = []
        self._room = MAX_CELLS
        self._values = _Values([], {})
        self._row = self._column = 0
        self._cell: dict[str, str] = {}
        self._pieces: list[str] = []
        self._formula: list[str] | None = None
        self._gathering: list[str] | None = None
        """Where the text that comes next belongs."""
        self._in_pronunciation = False
        if texts := package.workbook_link(parts, "sharedStrings"):
            self.read(parts[texts])

    def read(self, xml: bytes) -> _Values:
        self._values, self._row = _Values([], {}), 0
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._text
        parser.StartDoctypeDeclHandler = _refuse_entities
        # Cells that show nothing are cut out before the far slower parser meets them.
        for nothing in _EMPTY_TEXTS, _EMPTY_CELLS, _EMPTY_ROW:
            xml = nothing.sub(b"", xml)
        try:
            parser.Parse(xml, True)
        except (ValueError, LookupError, expat.ExpatError) as error:
            raise unreadable_cells() from error
        return self._values

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        match tag.rpartition(":")[2]:
            case "c" | "si":
                self._cell, self._pieces, self._formula = attributes, [], None
            case "v" | "t":
                self._gathering = None if self._in_pronunciation else self._pieces
            case "f":
                self._gathering = self._formula = []
            case "row":
                self._row, self._column = int(attributes.get("r", self._row + 1)), 0
                self._take_room(1)
            case "rPh":
                self._in_pronunciation = True

    def _text(self, text: str) -> None:
        if self._gathering is not None:
            self._gathering.append(text)

    def _end(self, tag: str) -> None:
        self._gathering = None
        match tag.rpartition(":")[2]:
            case "c":
                self._put(self._value("".join(self._pieces)))
            case "si":
                self._shared_texts.append(_unescaped("".join(self._pieces)))
                self._take_room(1)
            case "rPh":
                self._in_pronunciation = False

    def _value(self, text: str) -> Cell:
        kind = self._cell.get("t", "n")
        if kind in ("str", "inlineStr"):
            return _unescaped(text)
        if not text:
            return None if self._formula is None else self._uncalculated(self._formula)
        if kind == "s":
            return self._shared_texts[int(text)]
        if kind == "b":
            return text in ("1", "true")
        if kind == "e":
            return ErrorValue(text)
        if kind == "d":
            return datetime.fromisoformat(text[:19])
        number = float(text)
        return number if isfinite(number) else ErrorValue("#NUM!")

    def _uncalculated(self, pieces: list[str]) -> Uncalculated:
        cell = Uncalculated(UNCALCULATED)
        cell.formula = "".join(pieces)
        return cell

    def _date(self, days: float) -> Cell:
        try:
            moment = self._day_zero + timedelta(seconds=round(days * 86_400))
        except OverflowError:
            return ErrorValue("#VALUE!")
        return moment.time() if 0 <= days < 1 else moment

    def _put(self, value: Cell) -> None:
        letters = self._cell.get("r", "").rstrip("0123456789")
        self._column = column_number(letters) if letters else self._column + 1
        if self._column > MAX_COLUMNS:
            raise damaged(f"a row is past the limit of {MAX_COLUMNS:,} columns")
        if value is None:
            return
        rows = self._values.shown
        new_rows = self._row - len(rows)
        if new_rows < 0 or not 0 < self._row <= MAX_ROWS or self._column < 1:
            raise damaged("its rows are out of order")
        if value == "":
            self._take_room(1)
            self._values.stored_otherwise[self._row, self._column] = ""
            return
        if type(value) is float and self._cell.get("s", "0") in self._date_styles:
            self._values.stored_otherwise[self._row, self._column] = value
            value = self._date(value)
        if new_rows:
            self._take_room(new_rows)
            rows += [_NO_CELLS] * (new_rows - 1) + [[]]
        row = rows[-1]
        new_cells = self._column - len(row)
        self._take_room(new_cells if new_cells > 0 else 1)
        row += [None] * new_cells
        row[self._column - 1] = value

    def _take_room(self, cells: int) -> None:
        self._room -= cells
        check_room(self._room)


def _unescaped(text: str) -> str:
    """A stored text with its control characters put back."""
    return _SPELLED_OUT.sub(lambda code: chr(int(code[1], 16)), text) if "_x" in text else text


def _refuse_entities(*_: object) -> None:
    raise damaged("a sheet is not in the usual Excel Workbook format")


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
