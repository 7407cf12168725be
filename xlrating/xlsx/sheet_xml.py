"""A worksheet's XML, in which single cells can be changed while all else stays as it is.

Cells are edited as text, because an XML library would rename the namespace prefixes, some of which
Excel refers to by name, and would pay for every formatted but empty cell.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from html import escape, unescape

from xlrating.limits import MAX_ROWS
from xlrating.locations import Location, address, column_letters
from xlrating.tables.cells.values import UNCALCULATED
from xlrating.xlsx.package import damaged
from xlrating.xlsx.references import (
    MAX_COLUMNS,
    Position,
    column_number,
    columns_in,
    copied,
    read_area,
    rows_in,
    spell_cells,
)
from xlrating.xlsx.workbook import Area, Mirror


class ErrorValue(str):
    """A value such as #N/A. Outside a calculation, it passes for its text."""


class Uncalculated(ErrorValue):
    """Stands for a formula that has no stored value, and knows the formula's text."""

    formula = ""

    @classmethod
    def of(cls, formula: str) -> "Uncalculated":
        cell = cls(UNCALCULATED)
        cell.formula = formula
        return cell


Stored = float | str | bool | ErrorValue | None
"""What a cell can hold. A date is a number, and None is an empty cell."""


@dataclass(frozen=True, slots=True, eq=False)
class Formula:
    """A formula on its sheet. Each is equal only to itself."""

    area: Area
    """The cells that it fills."""
    text: str
    origin: Position
    """The cell that the text was written for. A shared formula is written for its first cell."""
    is_array: bool = False
    spills: bool = False
    """Whether it is a dynamic array, whose area follows the size of its result."""

    @property
    def location(self) -> Location:
        return Location(self.area.sheet, self.area.row, self.area.column)

    @property
    def own_text(self) -> str:
        """The text as its own cell shows it."""
        row, column = self.origin
        return copied(self.text, self.area.row - row, self.area.column - column)


_Element = tuple[str, str]
"""An element's attributes and its content. A cell's are kept without its address."""

_SHEET_DATA = re.compile(r"<((?:[\w.-]+:)?)sheetData\b[^>]*>")
_ADDRESS = re.compile(r"""\sr\s*=\s*["']([A-Za-z]{0,3})([0-9]{1,20})["']""")
_USUAL_ADDRESS = r'(?: r="([A-Z]{1,3})[0-9]+")?'
_ABOUT_THE_VALUE = re.compile(r"""\s(?:t|vm)\s*=\s*["'][^"']*["']""")
_SPANS = re.compile(r"""\sspans\s*=\s*["'][^"']*["']""")
# What XML cannot hold is spelled like _x0007_, and so is the start of text that looks like that.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


class SheetXml:
    """One worksheet. A row is taken apart into its cells only when one of them is needed."""

    def __init__(self, name: str, xml: str) -> None:
        self.name = name
        opening = _SHEET_DATA.search(xml)
        if opening is None:
            raise damaged(f"the sheet {name} has no cells")
        self._prefix = opening[1]
        closing = "" if opening[0].endswith("/>") else f"</{self._prefix}sheetData>"
        end = xml.find(closing, opening.end())
        if end < 0:
            raise damaged(f"the sheet {name} is cut short")
        before, after = xml[: opening.start()], xml[end + len(closing) :]
        self.frame = f"{before}<{self._prefix}sheetData/>{after}"
        """The XML without the rows: columns, validation, page breaks and so on."""
        self._rows: dict[int, _Element] = {}
        self._opened: dict[int, dict[int, _Element]] = {}
        """The cells, by column, of each row that has been taken apart."""
        self.replaced_formulas: dict[Position, str] = {}
        self._has_new_cells = False
        number = 0
        row_tag = re.compile(rf"<{self._prefix}row(\s[^>]*(?<!/)|)/?>")
        pieces = row_tag.split(xml[opening.end() : end], maxsplit=MAX_ROWS + 1)
        for attributes, rest in zip(pieces[1::2], pieces[2::2], strict=True):
            content = rest.partition(f"</{self._prefix}row")[0]
            # Some programs leave out the number of a row or cell that follows the one before.
            given = _ADDRESS.search(attributes)
            number = int(given[2]) if given else number + 1
            if number in self._rows or not 0 < number <= MAX_ROWS:
                raise damaged("its rows are out of order")
            self._rows[number] = attributes if given else f'{attributes} r="{number}"', content

    def xml(self) -> str:
        """The whole sheet, with its changes."""
        rows, tag = [], f"{self._prefix}c"
        for number, (attributes, content) in sorted(self._rows.items()):
            if number in self._opened:
                attributes, cells = _SPANS.sub("", attributes), []
                for column, (more, inside) in sorted(self._opened[number].items()):
                    opening = f'<{tag} r="{column_letters(column)}{number}"{more}'
                    cells.append(f"{opening}>{inside}</{tag}>" if inside else f"{opening}/>")
                content = "".join(cells)
            rows.append(self._element("row", content, attributes))
        # The dimension is an optional hint, and a stale one hides cells from some readers.
        frame = (
            self._pattern("dimension").sub("", self.frame) if self._has_new_cells else self.frame
        )
        return frame.replace(self._element("sheetData"), self._element("sheetData", "".join(rows)))

    def rows(self) -> Iterator[tuple[int, Mapping[int, _Element]]]:
        """Each row's number and its cells by column, from the top."""
        for number, (_, xml) in sorted(self._rows.items()):
            yield number, self._opened.get(number) or _taken_apart(xml, self._prefix)

    def formulas(self) -> Iterator[Formula]:
        """The formulas, row by row."""
        shared: dict[str, tuple[str, Position]] = {}
        for at, of_cell, (attributes, content) in self._formula_elements():
            text, origin, kind = unescape(content), at, attribute(attributes, "t")
            if kind == "shared" and text:
                shared[attribute(attributes, "si")] = text, at
            elif kind == "shared":
                text, origin = shared.get(attribute(attributes, "si"), ("", at))
            is_array = kind in ("array", "dataTable")
            cells = attribute(attributes, "ref") if is_array else ""
            area = read_area(cells, self.name) if cells else Area(self.name, *at)
            if area is None or (area.row, area.column) != at:
                raise damaged(f"the formula in {self.name}!{address(*at)} is out of place")
            spills = is_array and bool(attribute(of_cell, "cm"))
            yield Formula(area, text, origin, is_array, spills)

    def write(self, row: int, column: int, value: Stored, style: int = 0) -> None:
        """Replace what a cell holds with a value, as if it were typed. Style 0 keeps its format."""
        if value is None and not style and column not in self._cells(row):
            return
        kept = self._emptied(row, column)
        if type(value) is str:
            kind, content = ' t="inlineStr"', self._element("is", _text(f"{self._prefix}t", value))
        else:
            kind, content = spelled_value(value, self._prefix)
        self._cells(row)[column] = (f' s="{style}"' if style else kept) + kind, content

    def enter(self, area: Area, formula: str, *, is_array: bool) -> None:
        """Replace what an area holds with a formula, which has no stored result yet."""
        self.clear(area)
        attributes = f' t="array" ref="{spell_cells(area)}"' if is_array else ""
        element = self._element("f", escape(formula.removeprefix("="), quote=False), attributes)
        self._cells(area.row)[area.column] = self._emptied(area.row, area.column), element

    def store(self, area: Area, results: Sequence[Sequence[Stored]]) -> None:
        """Store the results of the formula that fills an area."""
        formula_pattern = self._pattern("f")
        for row, line in enumerate(results, area.row):
            cells = self._cells(row)
            for column, result in enumerate(line, area.column):
                if result is None and column not in cells:
                    continue
                attributes, content = cells.get(column) or self._new_cell(row, column)
                formula = content and formula_pattern.search(content)
                kind, value = spelled_value(result, self._prefix)
                content = formula[0] + value if formula else value
                cells[column] = _without_kind(attributes) + kind, content

    def mirror(self, edit: Mirror) -> None:
        """Replace what an area holds with a mirror's formulas, which have no stored results yet."""
        area, source = edit.area, edit.source
        self.clear(area)
        first = self._element("f", escape(edit.formula(), quote=False))
        pieces = first.split(f"!{address(source.row, source.column)}")
        sources = [f"!{column_letters(column)}" for column in columns_in(source)]
        for row, source_row in enumerate(rows_in(source), area.row):
            cells = self._cells(row)
            for column, letters in enumerate(sources, area.column):
                style, _ = cells.get(column) or self._new_cell(row, column)
                cells[column] = style, f"{letters}{source_row}".join(pieces)

    def clear(self, area: Area) -> None:
        """Empty an area's cells. They keep their formats."""
        rows, columns = rows_in(area), columns_in(area)
        for row in rows if len(rows) < len(self._rows) else list(self._rows):
            if row in rows and row in self._rows:
                for column, (attributes, content) in self._cells(row).items():
                    if column in columns and (content or attributes != _style_of(attributes)):
                        self._emptied(row, column)

    def _formula_elements(self) -> Iterator[tuple[Position, str, _Element]]:
        """Each formula's position, its cell's attributes, and its element."""
        mark = f"<{self._prefix}f"
        for row, (_, unopened) in sorted(self._rows.items()):
            if row in self._opened or mark in unopened:
                for column, (attributes, content) in self._cells(row).items():
                    if mark in content:
                        for element in self._pattern("f").findall(content):
                            yield (row, column), attributes, element

    def _emptied(self, row: int, column: int) -> str:
        """Empty a cell, and return the attribute of its format."""
        cells = self._cells(row)
        attributes, content = cells.get(column) or self._new_cell(row, column)
        if 't="shared"' in content:
            self._unshare_formulas()
            attributes, content = cells[column]
        if content and (formula := self._pattern("f").search(content)):
            self.replaced_formulas[row, column] = unescape(formula[2] or "")
        cells[column] = (style := _style_of(attributes)), ""
        return style

    def _unshare_formulas(self) -> None:
        """Give each formula a text of its own, since the cell that held it for them is changing."""
        elements = list(self._formula_elements())
        for formula, (at, _, (marks, _)) in zip(list(self.formulas()), elements, strict=True):
            if attribute(marks, "t") == "shared":
                row, column = at
                attributes, content = self._opened[row][column]
                own = self._element("f", escape(formula.own_text, quote=False))
                self._opened[row][column] = attributes, own + self._pattern("f").sub("", content)

    def _new_cell(self, row: int, column: int) -> _Element:
        """It takes the format that shows there: its row's, or else its column's."""
        self._has_new_cells = True
        of_row, _ = self._rows[row]
        if "customFormat" in of_row and attribute(of_row, "customFormat") in ("1", "true"):
            return _style_of(of_row), ""
        return self._column_styles.get(column, ""), ""

    def _cells(self, row: int) -> dict[int, _Element]:
        if row not in self._opened:
            of_row, xml = self._rows.get(row, (f' r="{row}"', ""))
            self._rows[row], self._opened[row] = (of_row, ""), {**_taken_apart(xml, self._prefix)}
        return self._opened[row]

    @cached_property
    def _column_styles(self) -> dict[int, str]:
        styles = {}
        for span, _ in self._pattern("col").findall(self.frame):
            first, last, style = (attribute(span, name) for name in ("min", "max", "style"))
            if style and first.isdecimal() and last.isdecimal():
                columns = range(int(first), min(int(last), MAX_COLUMNS) + 1)
                styles.update(dict.fromkeys(columns, f' s="{style}"'))
        return styles

    def _element(self, tag: str, content: str = "", attributes: str = "") -> str:
        tag = self._prefix + tag
        return f"<{tag}{attributes}>{content}</{tag}>" if content else f"<{tag}{attributes}/>"

    def _pattern(self, tag: str) -> re.Pattern[str]:
        return _element_pattern(self._prefix + tag)


@lru_cache(maxsize=16_384)
def _taken_apart(row: str, prefix: str) -> Mapping[int, _Element]:
    """A row's cells by column. A command reads most rows, and then calculates with them."""
    cells: dict[int, _Element] = {}
    column, pattern = 0, _element_pattern(f"{prefix}c", _USUAL_ADDRESS)
    is_too_long = row.count(f"<{prefix}c") > MAX_COLUMNS
    for letters, attributes, content in () if is_too_long else pattern.findall(row):
        if not letters and (given := _ADDRESS.search(attributes)):
            letters, attributes = given[1], attributes.replace(given[0], "")
        column = column_number(letters) if letters else column + 1
        cells[column] = attributes, content
    if is_too_long or max(cells, default=0) > MAX_COLUMNS:
        raise damaged(f"a row is past the limit of {MAX_COLUMNS:,} columns")
    return cells


@lru_cache(maxsize=65_536, typed=True)
def spelled_value(value: Stored, prefix: str = "") -> _Element:
    """The attribute that says of what kind a value is, and the element that holds it."""
    tag = f"{prefix}v"
    if value is None:
        return "", ""
    if isinstance(value, str):
        return ' t="e"' if type(value) is ErrorValue else ' t="str"', _text(tag, value)
    if isinstance(value, bool):
        return ' t="b"', _text(tag, str(int(value)))
    return "", f"<{tag}>{repr(value or 0).removesuffix('.0')}</{tag}>"


def _text(tag: str, text: str) -> str:
    space = ' xml:space="preserve"' if text != text.strip() else ""
    safe = _UNSAFE.sub(lambda sign: f"_x{ord(sign[0]):04X}_", escape(text, quote=False))
    return f"<{tag}{space}>{safe}</{tag}>"


@lru_cache(maxsize=4096)
def attribute(attributes: str, name: str) -> str:
    """The value of one of an element's attributes. Empty if it has none."""
    found = name in attributes and re.search(rf"""\s{name}\s*=\s*["']([^"']*)""", attributes)
    return found[1] if found else ""


@lru_cache(maxsize=4096)
def _style_of(attributes: str) -> str:
    """Only the attribute that gives the format."""
    style = attribute(attributes, "s")
    return f' s="{style}"' if style else ""


@lru_cache(maxsize=4096)
def _without_kind(attributes: str) -> str:
    return _ABOUT_THE_VALUE.sub("", attributes)


@cache
def _element_pattern(tag: str, first_attribute: str = "") -> re.Pattern[str]:
    """Finds an element. The last two groups are its attributes and its content."""
    content = rf"[^<]*(?:<(?!/{tag}>)[^<]*)*"
    pattern = rf"<{tag}{first_attribute}(\s[^>]*(?<!/)|)(?:/>|>({content})</{tag}>)"
    return re.compile(pattern)
