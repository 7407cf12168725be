"""References in A1 style, and the areas that they stand for."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache

from xlrating.limits import MAX_ROWS
from xlrating.locations import address, column_letters, sheet_prefix
from xlrating.xlsx.workbook import Area

MAX_COLUMNS = 16_384

Position = tuple[int, int]
"""A row and a column, counted from 1."""

_COLUMN = r"\$?[A-Za-z]{1,3}"
_ROW = r"\$?[0-9]{1,7}"
CELLS = rf"{_COLUMN}{_ROW}(?::{_COLUMN}{_ROW})?|{_COLUMN}:{_COLUMN}|{_ROW}:{_ROW}"
"""The pattern of `B2`, `$B$2:C9`, `B:C` and `2:9`."""
SHEET = r"'(?:[^']|'')+'!|[\w.]+!"
"""The pattern of `Games!` and `'Wall chart'!`."""

_REFERENCE = re.compile(rf"({SHEET})?({CELLS})")
_COORDINATE = re.compile(r"(\$?)(?:([A-Za-z]+)|([0-9]+))")


@cache
def column_number(letters: str) -> int:
    """The number of the column with these letters: 1 for A, 27 for AA."""
    number = 0
    for letter in letters.upper():
        number = 26 * number + ord(letter) - ord("A") + 1
    return number


def rows_in(area: Area) -> range:
    """The numbers of an area's rows."""
    return range(area.row, area.row + area.height)


def columns_in(area: Area) -> range:
    """The numbers of an area's columns."""
    return range(area.column, area.column + area.width)


def sheet_named(prefix: str) -> str:
    """The sheet's own name in `Games!` or `'Wall chart'!`."""
    name = prefix.removesuffix("!")
    return name[1:-1].replace("''", "'") if name.startswith("'") else name


@lru_cache(maxsize=4096)
def read_area(text: str, sheet: str = "") -> Area | None:
    """The area of a reference, on `sheet` if it names none. Other text, such as a name, is None."""
    reference = _REFERENCE.fullmatch(text)
    if reference is None:
        return None
    coordinates = _COORDINATE.findall(reference[2])
    rows = [int(digits) for _, _, digits in coordinates if digits]
    columns = [column_number(letters) for _, letters, _ in coordinates if letters]
    top, bottom = min(rows, default=1), max(rows, default=MAX_ROWS)
    left, right = min(columns, default=1), max(columns, default=MAX_COLUMNS)
    if top == 0 or bottom > MAX_ROWS or right > MAX_COLUMNS:
        return None
    if reference[1]:
        sheet = sheet_named(reference[1])
    return Area(sheet, top, left, bottom - top + 1, right - left + 1)


def spell_cells(area: Area) -> str:
    """An area without its sheet, such as `B2:C9`."""
    first = address(area.row, area.column)
    last = address(rows_in(area)[-1], columns_in(area)[-1])
    return first if first == last else f"{first}:{last}"


def spell_fixed(area: Area) -> str:
    """An area that stays as it is when its formula is copied, such as `$B$2:$C$9` or `$3:$9`."""
    cells = spell_cells(area)
    if area.width == MAX_COLUMNS:
        cells = f"{area.row}:{rows_in(area)[-1]}"
    return _COORDINATE.sub(r"$\g<0>", cells)


def spell_area(area: Area) -> str:
    """An area as a defined name holds it, such as `'Games'!$B$2:$C$9`."""
    return sheet_prefix(area.sheet) + spell_fixed(area)


def moved(cells: str, down: int, across: int) -> str:
    """The cells of a reference that is copied. Past the sheet's edge, it comes round again."""

    def move(coordinate: re.Match[str]) -> str:
        fixed, letters, digits = coordinate.groups()
        if fixed:
            return coordinate[0]
        if letters:
            return column_letters((column_number(letters) + across - 1) % MAX_COLUMNS + 1)
        return str((int(digits) + down - 1) % MAX_ROWS + 1)

    return _COORDINATE.sub(move, cells) if down or across else cells


_IN_A_FORMULA = re.compile(
    rf'"(?:[^"]|"")*"|\[[^\]]*\]|(?<![\w.$])({SHEET})?({CELLS})(?![\w.(!\[])|{SHEET}'
)


def copied(formula: str, down: int, across: int) -> str:
    """A formula as it reads when it is copied to another cell."""

    def move(found: re.Match[str]) -> str:
        if not found[2] or not read_area(found[2]):
            return found[0]
        return (found[1] or "") + moved(found[2], down, across)

    return _IN_A_FORMULA.sub(move, formula) if down or across else formula


_SHEET_IN_A_FORMULA = re.compile(rf'"(?:[^"]|"")*"|(?<![\w.#\]])({SHEET})')


def sheets_in(formula: str) -> set[str]:
    """The sheets that a formula names."""
    return {sheet_named(prefix) for prefix in _SHEET_IN_A_FORMULA.findall(formula) if prefix}


def with_sheets_renamed(formula: str, new_names: Mapping[str, str]) -> str:
    """A formula as it reads once these sheets have their new names."""

    def rename(found: re.Match[str]) -> str:
        sheet = sheet_named(found[1] or "")
        return sheet_prefix(new_names[sheet]) if sheet in new_names else found[0]

    return _SHEET_IN_A_FORMULA.sub(rename, formula)
