"""The cells of a `Mirror` in a sheet's XML. They are far too many to calculate one by one."""

import re
from collections.abc import Sequence
from itertools import chain

from xlrating.locations import column_letters
from xlrating.xlsx.calculation.values import programs_differ
from xlrating.xlsx.references import columns_in, read_area, rows_in
from xlrating.xlsx.sheet_xml import ErrorValue, Stored, spelled_value
from xlrating.xlsx.workbook import Area

MIRROR_FORMULA = re.compile(r'IF\(ISNUMBER\((.+![A-Z]+\d+|.*#REF!.*)\),\1,IFERROR\(\1&"",""\)\)')
_NO_TEXT = '(?:""|&quot;&quot;)'
_CELL = re.compile(
    r'(<c r="([A-Z]+)(\d+)"(?: s="\d+")?)(?: t="\w+")?(><f(?: aca="false")?>IF\(ISNUMBER\('
    r"(?P<source>(?:'|&apos;)?(\w+)(?:'|&apos;)?!([A-Z]+)(\d+))\),(?P=source),"
    rf"IFERROR\((?P=source)&amp;{_NO_TEXT},{_NO_TEXT}\)\)</f>)(?:<v[^<]*</v>|<v/>)?</c>"
)
_STEP = _CELL.groups + 1
_OPENING, _COLUMN, _ROW, _FORMULA, _, _SOURCE_SHEET, _SOURCE_COLUMN, _SOURCE_ROW = range(1, _STEP)


def find_mirror(sheet: str, xml: str) -> tuple[Area, Area, str] | None:
    """A sheet's mirror, its source, and the XML without it. None unless its cells are all there."""
    pieces = _CELL.split(xml) if "IF(ISNUMBER(" in xml else []
    sheets = set(pieces[_SOURCE_SHEET::_STEP])
    if len(sheets) != 1:
        return None
    area = _rectangle(sheet, pieces[_ROW::_STEP], pieces[_COLUMN::_STEP])
    source = _rectangle(sheets.pop(), pieces[_SOURCE_ROW::_STEP], pieces[_SOURCE_COLUMN::_STEP])
    if area and source and area.width == source.width:
        return area, source, "".join(pieces[::_STEP])
    return None


def _rectangle(sheet: str, rows: list[str], columns: list[str]) -> Area | None:
    area = read_area(f"{columns[0]}{rows[0]}:{columns[-1]}{rows[-1]}", sheet)
    if area is None or area.height * area.width != len(rows):
        return None
    has_columns = columns == list(map(column_letters, columns_in(area))) * area.height
    numbers = list(map(str, rows_in(area)))
    has_rows = all(rows[across :: area.width] == numbers for across in range(area.width))
    return area if has_rows and has_columns else None


def mirrored(source: Sequence[Sequence[Stored]]) -> list[list[Stored]]:
    """What a mirror's formulas give for these cells."""
    if bool in set(map(type, chain.from_iterable(source))):
        raise programs_differ("TRUE or FALSE in ISNUMBER")
    return [["" if c is None or type(c) is ErrorValue else c for c in row] for row in source]


def with_mirrored(xml: str, values: Sequence[Sequence[Stored]]) -> str:
    """The sheet with these values stored in the cells that `find_mirror` found."""
    pieces = _CELL.split(xml)
    spelled = map(spelled_value, chain.from_iterable(values))
    cells = zip(*(pieces[start::_STEP] for start in (_OPENING, _FORMULA)), spelled, strict=True)
    stored = [f"{opening}{kind}{formula}{value}</c>" for opening, formula, (kind, value) in cells]
    return "".join(chain.from_iterable(zip(pieces[::_STEP], [*stored, ""], strict=True)))
