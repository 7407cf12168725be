"""The values that a workbook has stored in its cells."""

import re
from datetime import datetime, timedelta
from math import isfinite
from xml.parsers import expat

from xlrating.limits import MAX_CELLS, MAX_ROWS
from xlrating.tables.cells.values import UNCALCULATED, Cell
from xlrating.xlsx import package
from xlrating.xlsx.names import named_areas
from xlrating.xlsx.references import MAX_COLUMNS, column_number
from xlrating.xlsx.refusals import (
    damaged,
    too_many_cells,
    unreadable_cells,
)
from xlrating.xlsx.sheet_xml import unescaped
from xlrating.xlsx.stored import ErrorValue, Uncalculated
from xlrating.xlsx.workbook import Workbook

DAY_ZERO = datetime(1899, 12, 30)
"""A date is stored as the number of days since this one."""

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


def read_workbook(content: bytes) -> Workbook:
    """A file's values and defined names."""
    parts = package.read_parts(content)
    return Workbook(stored_values(parts, as_shown=True), named_areas(parts))


def stored_values(parts: package.Parts, *, as_shown: bool) -> dict[str, list[list[Cell]]]:
    """Each sheet's rows from A1. A row ends at its last filled cell.

    With `as_shown`, a number in a date's format is a date, and an empty text is an empty cell.
    A formula that was never calculated reads as an error value.
    """
    reader = _ValueReader(parts, as_shown)
    try:
        if texts := package.workbook_link(parts, "sharedStrings"):
            reader.read(parts[texts])
        sheets = package.worksheet_parts(parts)
        return {name: reader.read(parts[part]) for name, part in sheets.items()}
    except (ValueError, LookupError, expat.ExpatError) as error:
        raise unreadable_cells() from error


class _ValueReader:
    """Reads the shared texts and then each sheet as a stream, so that only the values take room."""

    def __init__(self, parts: package.Parts, as_shown: bool) -> None:
        self._as_shown = as_shown
        self._date_styles = _date_styles(parts) if as_shown else set()
        self._day_zero = _DAY_ZERO_1904 if package.counts_from_1904(parts) else DAY_ZERO
        self._shared_texts: list[str] = []
        self._room = MAX_CELLS
        self._rows: list[list[Cell]] = []
        self._row = self._column = 0
        self._cell: dict[str, str] = {}
        self._pieces: list[str] = []
        self._formula: list[str] | None = None
        self._gathering: list[str] | None = None
        """Where the text that comes next belongs."""
        self._in_pronunciation = False

    def read(self, xml: bytes) -> list[list[Cell]]:
        self._rows, self._row = [], 0
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._text
        parser.StartDoctypeDeclHandler = _refuse_entities
        # Cells that show nothing are cut out before the far slower parser meets them.
        if self._as_shown:
            xml = _EMPTY_TEXTS.sub(b"", xml)
        parser.Parse(_EMPTY_ROW.sub(b"", _EMPTY_CELLS.sub(b"", xml)), True)
        return self._rows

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
                self._shared_texts.append(unescaped("".join(self._pieces)))
                self._take_room(1)
            case "rPh":
                self._in_pronunciation = False

    def _value(self, text: str) -> Cell:
        kind = self._cell.get("t", "n")
        if kind in ("str", "inlineStr"):
            return unescaped(text)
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
        if not isfinite(number):
            return ErrorValue("#NUM!")
        return self._date(number) if self._cell.get("s", "0") in self._date_styles else number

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
        if value is None or (value == "" and self._as_shown):
            return
        new_rows = self._row - len(self._rows)
        if new_rows < 0 or not 0 < self._row <= MAX_ROWS or self._column < 1:
            raise damaged("its rows are out of order")
        if new_rows:
            self._take_room(new_rows)
            self._rows += [[] for _ in range(new_rows)]
        row = self._rows[-1]
        new_cells = self._column - len(row)
        self._take_room(new_cells if new_cells > 0 else 1)
        row += [None] * new_cells
        row[self._column - 1] = value

    def _take_room(self, cells: int) -> None:
        self._room -= cells
        if self._room < 0:
            raise too_many_cells()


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
