"""A worksheet's XML, in which single cells can be changed while all else stays as it is.

Cells are edited as text, because an XML library would rename the namespace prefixes, some of which
Excel refers to by name, and would pay for every formatted but empty cell.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from html import escape, unescape

from xlrating.limits import MAX_ROWS
from xlrating.locations import address, column_letters
from xlrating.xlsx.references import (
    MAX_COLUMNS,
    Position,
    column_number,
    columns_in,
    read_area,
    rows_in,
    spell_cells,
)
from xlrating.xlsx.refusals import damaged
from xlrating.xlsx.stored import ErrorValue, Formula, Stored
from xlrating.xlsx.workbook import Area


@dataclass(slots=True)
class _Element:
    attributes: str
    content: str = ""

    def get(self, name: str) -> str:
        found = name in self.attributes and _attribute_pattern(name).search(self.attributes)
        return found[1] if found else ""

    def spelled(self, tag: str) -> str:
        if self.content:
            return f"<{tag}{self.attributes}>{self.content}</{tag}>"
        return f"<{tag}{self.attributes}/>"


_SHEET_DATA = re.compile(r"<((?:[\w.-]+:)?)sheetData\b[^>]*>")
_ADDRESS = re.compile(r"""\sr\s*=\s*["']([A-Za-z]{0,3})([0-9]{1,7})["']""")
_ABOUT_THE_VALUE = re.compile(r"""\s(?:t|vm)\s*=\s*["'][^"']*["']""")
_ARRAY_AREA = re.compile(r"""(?<=\sref=["'])[^"']*""")
_TRUE = ("1", "true")
_SPANS = re.compile(r"""\sspans\s*=\s*["'][^"']*["']""")
# What XML cannot hold is spelled like _x0007_, and so is the start of text that looks like that.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_SPELLED_OUT = re.compile("_x(00[0-9A-Fa-f]{2})_")


def unescaped(text: str) -> str:
    """A stored text with its control characters put back."""
    return _SPELLED_OUT.sub(lambda code: chr(int(code[1], 16)), text) if "_x" in text else text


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
        self._spelled = lru_cache(maxsize=4096, typed=True)(self._spell)
        self._has_new_cells = False
        number = 0
        for row in self._elements("row", xml[opening.end() : end]):
            # Some programs leave out the number of a row or cell that follows the one before.
            given = _ADDRESS.search(row.attributes)
            number = int(given[2]) if given else number + 1
            if not given:
                row.attributes += f' r="{number}"'
            self._rows[number] = row

    def xml(self) -> str:
        """The whole sheet, with its changes."""
        for number, cells in self._opened.items():
            row = self._rows[number]
            row.attributes = _SPANS.sub("", row.attributes)
            tag = f"{self._prefix}c"
            row.content = "".join(cells[column].spelled(tag) for column in sorted(cells))
        tag = f"{self._prefix}row"
        rows = "".join(self._rows[number].spelled(tag) for number in sorted(self._rows))
        frame = self.frame
        if self._has_new_cells:
            # The dimension is an optional hint, and a stale one hides cells from some readers.
            frame = self._pattern("dimension").sub("", frame)
        tag = f"{self._prefix}sheetData"
        return frame.replace(f"<{tag}/>", f"<{tag}>{rows}</{tag}>", 1)

    def formulas(self) -> Iterator[Formula]:
        """The formulas, row by row."""
        shared: dict[str, tuple[str, Position]] = {}
        for at, cell, element in self._formula_elements():
            text, origin, kind = unescape(element.content), at, element.get("t")
            if kind == "shared" and text:
                shared[element.get("si")] = text, at
            elif kind == "shared":
                text, origin = shared.get(element.get("si"), ("", at))
            is_array = kind in ("array", "dataTable")
            cells = element.get("ref") if is_array else ""
            area = read_area(cells, self.name) if cells else Area(self.name, *at)
            if area is None or (area.row, area.column) != at or not 0 < area.row <= MAX_ROWS:
                raise damaged(f"the formula in {self.name}!{address(*at)} is out of place")
            yield Formula(area, text, origin, is_array, spills=is_array and bool(cell.get("cm")))

    def write(self, row: int, column: int, value: Stored) -> None:
        """Replace what a cell holds with a value, as if it were typed."""
        if value is None and column not in self._cells(row):
            return
        cell = self._emptied(row, column)
        if type(value) is str:
            cell.attributes += ' t="inlineStr"'
            cell.content = _Element("", self._text("t", value)).spelled(f"{self._prefix}is")
        else:
            self.store(Area(self.name, row, column), [[value]])

    def store(self, area: Area, results: Sequence[Sequence[Stored]]) -> None:
        """Store the results of the formula that fills an area."""
        formula_pattern = self._pattern("f")
        for row, line in enumerate(results, area.row):
            for column, result in enumerate(line, area.column):
                cell = self._cell(row, column)
                formula = cell.content and formula_pattern.search(cell.content)
                kind, value = self._spelled(result)
                cell.attributes = _ABOUT_THE_VALUE.sub("", cell.attributes) + kind
                cell.content = formula[0] + value if formula else value

    def resize_array(self, area: Area) -> None:
        """Let the array formula in an area's first cell fill that area."""
        cell = self._cell(area.row, area.column)
        cell.content = _ARRAY_AREA.sub(spell_cells(area), cell.content, count=1)

    def enter(self, area: Area, formula: str, *, is_array: bool) -> None:
        """Replace what an area holds with a formula, which has no stored result yet."""
        if is_array:
            self.clear(area)
        attributes = f' t="array" ref="{spell_cells(area)}"' if is_array else ""
        element = _Element(attributes, escape(formula.removeprefix("="), quote=False))
        self._emptied(area.row, area.column).content = element.spelled(f"{self._prefix}f")

    def lay(self, row: int, cells: Iterable[tuple[int, int, str | None, Stored]]) -> None:
        """Make a whole row at once, which is far quicker. It is for sheets with no prefix.

        Each cell has its column, its style or 0 for its column's, the XML of its formula (None
        if it has none, and empty in the later cells of an array) and its value.
        """
        spelled, column_styles = [], self._column_styles
        for column, style, formula, value in cells:
            if formula is None and type(value) is str:
                kind, content = ' t="inlineStr"', f"<is>{self._text('t', value)}</is>"
            else:
                kind, content = self._spelled(value)
            number = style or column_styles.get(column) or 0
            opening = f'<c r="{column_letters(column)}{row}" s="{number}"{kind}>'
            spelled.append(f"{opening}{formula or ''}{content}</c>")
        line = self._rows.setdefault(row, _Element(f' r="{row}"'))
        line.attributes, line.content = _SPANS.sub("", line.attributes), "".join(spelled)
        self._has_new_cells = True

    def clear(self, area: Area) -> None:
        """Empty an area's cells. They keep their formats."""
        rows, columns = rows_in(area), columns_in(area)
        for row in rows if len(rows) < len(self._rows) else list(self._rows):
            if row in rows and row in self._rows:
                for column, cell in self._cells(row).items():
                    if cell.content and column in columns:
                        self._emptied(row, column)

    def _formula_elements(self) -> Iterator[tuple[Position, _Element, _Element]]:
        mark = f"<{self._prefix}f"
        for number, row in list(self._rows.items()):
            if number in self._opened or mark in row.content:
                for column, cell in self._cells(number).items():
                    if mark in cell.content:
                        for element in self._elements("f", cell.content):
                            yield (number, column), cell, element

    def _emptied(self, row: int, column: int) -> _Element:
        cell = self._cell(row, column)
        shared = self._elements("f", cell.content) if "shared" in cell.content else []
        if any(formula.get("ref") for formula in shared):
            self._unshare_formulas()
        cell.attributes = _cell_attributes(row, column, cell.get("s"))
        cell.content = ""
        return cell

    def _unshare_formulas(self) -> None:
        """Give each formula a text of its own, since the cell that held it for them is changing."""
        for formula, (_, cell, element) in zip(
            list(self.formulas()), self._formula_elements(), strict=True
        ):
            if element.get("t") == "shared":
                own = _Element("", escape(formula.own_text, quote=False)).spelled(
                    f"{self._prefix}f"
                )
                cell.content = own + self._pattern("f").sub("", cell.content)

    def _cell(self, row: int, column: int) -> _Element:
        """A cell. A new one takes the format that its place shows: its row's, or its column's."""
        cells = self._cells(row)
        if column not in cells:
            self._has_new_cells = True
            line = self._rows[row]
            row_has_style = "customFormat" in line.attributes and line.get("customFormat") in _TRUE
            style = line.get("s") if row_has_style else self._column_styles.get(column, "")
            cells[column] = _Element(_cell_attributes(row, column, style))
        return cells[column]

    def _cells(self, row: int) -> dict[int, _Element]:
        if row not in self._opened:
            cells = self._opened[row] = {}
            column = 0
            line = self._rows.setdefault(row, _Element(f' r="{row}"'))
            for cell in self._elements("c", line.content):
                given = _ADDRESS.search(cell.attributes)
                column = column_number(given[1]) if given else column + 1
                if not given:
                    cell.attributes += f' r="{address(row, column)}"'
                if not 0 < column <= MAX_COLUMNS:
                    raise damaged(f"a cell on the sheet {self.name} has no address")
                cells[column] = cell
            line.content = ""
        return self._opened[row]

    @cached_property
    def _column_styles(self) -> dict[int, str]:
        styles = {}
        for span in self._elements("col", self.frame):
            first, last = span.get("min"), span.get("max")
            if first.isdecimal() and last.isdecimal():
                for column in range(int(first), min(int(last), MAX_COLUMNS) + 1):
                    styles[column] = span.get("style")
        return styles

    def _spell(self, value: Stored) -> tuple[str, str]:
        """The attribute that says of what kind a value is, and the element that holds it."""
        if value is None:
            return "", ""
        if isinstance(value, str):
            return ' t="e"' if type(value) is ErrorValue else ' t="str"', self._text("v", value)
        if isinstance(value, bool):
            return ' t="b"', self._text("v", str(int(value)))
        return "", self._text("v", repr(value or 0).removesuffix(".0"))

    def _text(self, tag: str, text: str) -> str:
        space = ' xml:space="preserve"' if text != text.strip() else ""
        safe = _UNSAFE.sub(lambda sign: f"_x{ord(sign[0]):04X}_", escape(text, quote=False))
        return f"<{self._prefix}{tag}{space}>{safe}</{self._prefix}{tag}>"

    def _elements(self, tag: str, xml: str) -> list[_Element]:
        return [_Element(*found) for found in self._pattern(tag).findall(xml)]

    def _pattern(self, tag: str) -> re.Pattern[str]:
        return _element_pattern(self._prefix + tag)


def _cell_attributes(row: int, column: int, style: str) -> str:
    return f' r="{address(row, column)}"' + (f' s="{style}"' if style else "")


@cache
def _attribute_pattern(name: str) -> re.Pattern[str]:
    return re.compile(rf"""\s{name}\s*=\s*["']([^"']*)""")


@cache
def _element_pattern(tag: str) -> re.Pattern[str]:
    """Finds an element. The groups are its attributes and its content."""
    return re.compile(rf"<{tag}(\s[^>]*(?<!/)|)(?:/>|>(.*?)</{tag}>)", re.DOTALL)
