"""Taking along all that a director added to a format 1 workbook outside its tables.

The director's own sheets are copied as they are. A sheet of the template is kept too, as values
and under a name like `Old Open`, if it holds something of the director's or if their formulas or
charts read it. So nothing is lost, and no formula comes to mean other cells.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from html import escape, unescape

from xlrating.crosstables.layouts import KEPT_PREFIX
from xlrating.tables.cells.values import UNCALCULATED, cell_at
from xlrating.wording import first_few
from xlrating.workbook.format_1.old_tables import (
    TAG,
    instructions,
    is_template_formula,
    is_template_name,
    is_template_value,
    workings_sheets,
)
from xlrating.xlsx import package
from xlrating.xlsx.calculation.values import NOT_AVAILABLE
from xlrating.xlsx.copy_sheets import copy_sheets
from xlrating.xlsx.package import definitions, named_areas
from xlrating.xlsx.part_editing import define_names
from xlrating.xlsx.references import columns_in, rows_in, sheets_in, with_sheets_renamed
from xlrating.xlsx.sheet_xml import Formula, SheetXml
from xlrating.xlsx.sheets import StoredSheets
from xlrating.xlsx.spellings import edit_formulas, formulas_in, spelled_bare
from xlrating.xlsx.workbook import Area

_LONGEST_SHEET_NAME = 31
_MOST_NAMED = 5
_RETIRED = "Kept from the old workbook. Nothing that is typed here counts any more."
_ELSEWHERE = re.compile(r"\[\d+\]|[\w']:[\w.]+!|'[^'!]*:[^'!]*'!|INDIRECT\(.*!", re.IGNORECASE)
"""Another file, a span of sheets, or a sheet that is named in text: no renaming reaches these."""
_CANNOT_COME = re.compile(rf"USCF_(SETTINGS|CARD)\(|{_ELSEWHERE.pattern}", re.IGNORECASE)
_TEMPLATE_RULES = re.compile(
    r"<(conditionalFormatting|dataValidations|extLst)\b.*?</\1>|<sheetProtection\b[^>]*/>",
    re.DOTALL,
)
_WORD = re.compile(r""""[^"]*"|'[^']*'|([\w.]+)(?![\w.(!])""")
_OF_A_DIRECTOR = ("comments", "table", "hyperlink")


def with_additions(
    new: bytes, old: bytes, carried: Iterable[tuple[str, int, int]]
) -> tuple[bytes, list[str]]:
    """The new workbook with what the director added to the old, and sentences on where that is.

    `carried` are the old cells, by sheet, row and column, that the new tables already hold.
    """
    target = package.read_parts(new)
    taken_names = {name.lower() for owner, name in definitions(target) if not owner}
    notes = _Additions(old, carried, taken_names).add_to(target)
    return package.write_parts(target), notes


class _Additions:
    def __init__(
        self, content: bytes, carried: Iterable[tuple[str, int, int]], taken_names: set[str]
    ) -> None:
        self._parts = parts = spelled_bare(package.read_parts(content))
        self._carried = set(carried)
        self._part_of = {name: link.target for name, link in package.sheet_links(parts)}
        stored = StoredSheets(parts)
        self._sheets = {name: SheetXml(name, stored.xml(name)) for name in stored}
        self._values = {name: stored.as_stored(sheet) for name, sheet in self._sheets.items()}
        self._formulas = {name: list(sheet.formulas()) for name, sheet in self._sheets.items()}
        self._workings = workings_sheets(named_areas(parts))
        self._names: dict[tuple[str, str], str] = {}
        """The defined names that come along."""
        self._dropped_names: set[str] = set()
        for (owner, name), formula in definitions(parts).items():
            is_ours = sheets_in(formula) & self._workings or is_template_name(name)
            if is_ours or name.lower() in taken_names or _ELSEWHERE.search(formula):
                self._dropped_names.add(name.lower())
            else:
                self._names[owner, name] = formula
        self._of_template = {name for name in self._sheets if self._is_of_template(name)}

    def add_to(self, target: dict[str, bytes]) -> list[str]:
        own = [name for name in self._part_of if name not in self._of_template]
        annotated = [name for name in self._of_template if self._has_additions(name)]
        read = self._read_by([*own, *annotated])
        kept = [name for name in self._part_of if name in {*own, *annotated, *read}]
        if not kept:
            return []
        new_names = self._new_names(kept, taken=package.worksheet_parts(target))
        frozen = [cell for name in kept for cell in self._freeze(name, is_read=name in read)]

        def renamed(formula: str) -> str:
            return with_sheets_renamed(formula, new_names)

        edit_formulas(self._parts, lambda formula: escape(renamed(unescape(formula)), quote=False))
        copy_sheets(self._parts, target, new_names)
        for (owner, name), formula in self._names.items():
            if owner in new_names or (not owner and sheets_in(formula) <= new_names.keys()):
                define_names(target, {(new_names.get(owner, ""), name): renamed(formula)})
        return list(self._notes(new_names, read, frozen))

    def _has_tag(self, name: str) -> bool:
        return any(TAG.fullmatch(str(cell)) for row in self._values[name][:100] for cell in row)

    def _is_of_template(self, name: str) -> bool:
        reads_workings = any(sheets_in(f.text) & self._workings for f in self._formulas[name])
        return name in self._workings or reads_workings or self._has_tag(name)

    def _is_template_formula(self, formula: Formula) -> bool:
        sheet, row, column, *_ = formula.area
        if sheet not in self._of_template:
            return False
        is_title = (row, column) == (1, 1)
        if is_title or sheet in self._workings or sheets_in(formula.text) & self._workings:
            return True
        return is_template_formula(formula.text) or self._uses_dropped_name(formula)

    def _uses_dropped_name(self, formula: Formula) -> bool:
        words = _WORD.findall(formula.text.lower())
        return not self._dropped_names.isdisjoint(words)

    def _has_additions(self, name: str) -> bool:
        """Whether a sheet of the template holds anything of the director's that no table took."""
        if name in self._workings:
            return False
        for link in package.relationships(self._parts, self._part_of[name]):
            is_own_drawing = link.kind == "drawing" and self._is_own_drawing(link.target)
            if is_own_drawing or link.kind in _OF_A_DIRECTOR:
                return True
        formulas = self._formulas[name]
        if not all(map(self._is_template_formula, formulas)):
            return True
        explained = {cell for formula in formulas for cell in _cells(formula.area)}
        explained.update(_cells(instructions(name, self._values[name])))
        return any(
            not is_template_value(cell, column)
            for row, cells in enumerate(self._values[name], 1)
            for column, cell in enumerate(cells, 1)
            if cell not in (None, "")
            and (row, column) not in explained
            and (name, row, column) not in self._carried
        )

    def _is_own_drawing(self, part: str) -> bool:
        """The template's only drawings were single charts of the hidden sheet."""
        count = len(package.part_xml(self._parts, part))
        return count > 1 or (count == 1 and not self._sheets_drawn(part) & self._workings)

    def _sheets_drawn(self, part: str) -> set[str]:
        """The sheets that the charts of a sheet or a drawing read."""
        found: set[str] = set()
        for link in package.relationships(self._parts, part):
            if link.kind == "drawing" and link.target != part:
                found |= self._sheets_drawn(link.target)
            elif link.kind == "chart":
                for formula in formulas_in(package.part_text(self._parts, link.target)):
                    found |= sheets_in(formula)
        return found

    def _read_by(self, names: Collection[str]) -> set[str]:
        """The template's sheets that the kept formulas, charts and names read, at any remove."""
        read: set[str] = set()
        of_workbook = [formula for (owner, _), formula in self._names.items() if not owner]
        found = set[str]().union(*map(sheets_in, of_workbook), *map(self._sheets_read, names))
        while new := (found & self._of_template) - read:
            read |= new
            found = set[str]().union(*map(self._sheets_read, new))
        return read

    def _sheets_read(self, name: str) -> set[str]:
        formulas = self._formulas.get(name, [])
        texts = [formula.text for formula in formulas if not self._is_template_formula(formula)]
        texts += [formula for (owner, _), formula in self._names.items() if owner == name]
        if name in self._sheets and name not in self._of_template:
            texts += formulas_in(self._sheets[name].frame)
        found = self._sheets_drawn(self._part_of[name]).union(*map(sheets_in, texts))
        return found - {name}

    def _new_names(self, kept: Iterable[str], taken: Collection[str]) -> dict[str, str]:
        used = {name.lower() for name in taken}
        new_names = {}
        for name in sorted(kept, key=lambda name: name in self._of_template):
            stem = KEPT_PREFIX + name if name in self._of_template else name
            new, number = stem[:_LONGEST_SHEET_NAME], 1
            while new.lower() in used:
                number += 1
                new = f"{stem[: _LONGEST_SHEET_NAME - 4]} {number}"
            new_names[name] = new
            used.add(new.lower())
        return new_names

    def _freeze(self, name: str, *, is_read: bool) -> list[str]:
        """Turn the formulas that cannot come along into values. Returns the director's of them."""
        if name not in self._sheets:
            return []
        cells = []
        for formula in self._formulas[name]:
            if self._is_template_formula(formula):
                self._store_values(formula, is_read=is_read)
            elif _CANNOT_COME.search(formula.text) or self._uses_dropped_name(formula):
                self._store_values(formula, is_read=True)
                cells.append(str(formula.location))
        if name in self._of_template:
            self._retire(name)
        self._parts[self._part_of[name]] = self._sheets[name].xml().encode()
        return cells

    def _store_values(self, formula: Formula, *, is_read: bool) -> None:
        name = formula.area.sheet
        rows = self._values[name]
        for row, column in _cells(formula.area):
            value = cell_at(rows[row - 1], column - 1) if row <= len(rows) else None
            if value == UNCALCULATED:
                # An empty cell would pass for 0 in the formulas that read it.
                value = NOT_AVAILABLE if is_read else None
            assert value is None or isinstance(value, float | str | bool)
            self._sheets[name].write(row, column, value)

    def _retire(self, name: str) -> None:
        """Take out a template sheet's rules and tags, and say in its status line what it now is."""
        sheet = self._sheets[name]
        sheet.frame = _TEMPLATE_RULES.sub("", sheet.frame)
        for row, cells in enumerate(self._values[name], 1):
            for column, cell in enumerate(cells, 1):
                if isinstance(cell, str) and TAG.fullmatch(cell):
                    sheet.write(row, column, None)
        status = Area(name, 2, 1)
        formulas = [formula for formula in self._formulas[name] if formula.area == status]
        if name not in self._workings and any(map(self._is_template_formula, formulas)):
            sheet.write(status.row, status.column, _RETIRED)

    def _carried_formulas(self) -> Iterator[Formula]:
        """The director's formulas in cells that a new table took."""
        for formulas in self._formulas.values():
            for formula in formulas:
                if formula.area[:3] in self._carried and not self._is_template_formula(formula):
                    yield formula

    def _notes(
        self, new_names: dict[str, str], read: Collection[str], frozen: list[str]
    ) -> Iterator[str]:
        for name, new in new_names.items():
            if name in read:
                yield (
                    f'Your formulas or charts read "{name}", which is kept as "{new}". It no '
                    "longer follows the event, so point them at the new sheets."
                )
            elif name in self._of_template:
                yield f'"{name}" has additions of yours, so it is kept as "{new}", for reference.'
            elif name != new:
                yield f'Your sheet "{name}" is now called "{new}", since that name is taken.'
        if flattened := [str(formula.location) for formula in self._carried_formulas()]:
            yield (
                f"The new sheets hold only the values of your formulas in "
                f"{first_few(flattened, _MOST_NAMED)}. The formulas are on the old sheets that "
                "were kept, and can be copied from there."
            )
        if frozen:
            cells = first_few(frozen, _MOST_NAMED)
            yield f"Kept as values, since what they read has gone: {cells}."


def _cells(area: Area) -> Iterator[tuple[int, int]]:
    return ((row, column) for row in rows_in(area) for column in columns_in(area))
