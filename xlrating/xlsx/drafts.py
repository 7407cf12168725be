"""The cells of a new workbook, which are calculated in memory and then written once.

That takes a third of the time of writing a file, editing it and calculating it.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from html import escape
from typing import Any

from xlrating.xlsx import package
from xlrating.xlsx.calculation.cells import SheetValues
from xlrating.xlsx.calculation.evaluation import Evaluator, mirrored
from xlrating.xlsx.calculation.order import calculate_in_order
from xlrating.xlsx.editing import edited
from xlrating.xlsx.names import definitions
from xlrating.xlsx.references import columns_in, rows_in, spell_cells
from xlrating.xlsx.sheet_xml import SheetXml
from xlrating.xlsx.stored import Formula, Stored
from xlrating.xlsx.workbook import Area, Edit, EnterArray, Mirror, Write


class Draft:
    """One sheet's cells. Rows and columns count from 1."""

    def __init__(self) -> None:
        self.rows: list[list[Any]] = []
        self.formulas: dict[Formula, Mirror | None] = {}
        self._styles: dict[int, dict[int, int]] = defaultdict(dict)
        self._elements: dict[int, dict[int, str]] = defaultdict(dict)
        """The XML of each cell's formula, which in an array only the first cell has."""

    def put(self, row: int, column: int, value: Stored, style: int) -> None:
        self.rows += [[] for _ in range(row - len(self.rows))]
        cells = self.rows[row - 1]
        cells += [None] * (column - len(cells))
        cells[column - 1] = value
        self._styles[row][column] = style

    def write(self, edit: Write) -> None:
        """The cells keep their styles."""
        for row, values in enumerate(edit.rows, edit.area.row):
            for column, value in enumerate(values, edit.area.column):
                stored = (value or None) if isinstance(value, str) else float(value)
                self.put(row, column, stored, self._styles[row].get(column, 0))

    def enter(self, area: Area, text: str, *, is_array: bool) -> None:
        self.formulas[Formula(area, text, (area.row, area.column), is_array, False)] = None
        for row in rows_in(area):
            self._elements[row].update(dict.fromkeys(columns_in(area), ""))
        attributes = f' t="array" ref="{spell_cells(area)}"' if is_array else ""
        self._elements[area.row][area.column] = f"<f{attributes}>{escape(text, False)}</f>"

    def mirror(self, edit: Mirror) -> None:
        area = edit.area
        self.formulas[Formula(area, "", (area.row, area.column), False, False)] = edit
        for down, row in enumerate(rows_in(area)):
            for across, column in enumerate(columns_in(area)):
                self._elements[row][column] = f"<f>{escape(edit.formula(down, across), False)}</f>"

    def cells_of(self, row: int) -> Iterator[tuple[int, int, str | None, Stored]]:
        """Each cell that holds anything, as `SheetXml.lay` takes it."""
        styles, elements = self._styles[row], self._elements[row]
        for column, value in enumerate(self.rows[row - 1], 1):
            # Half of a block is empty texts, which a spreadsheet works out again with the array.
            if value or column in styles or elements.get(column) or value == 0:
                yield column, styles.get(column, 0), elements.get(column), value


def finished(frame: bytes, drafts: Mapping[str, Draft], edits: Iterable[Edit]) -> bytes:
    """A workbook that has no cells yet, with the drafts' cells, the edits and stored values."""
    frame_edits = []
    for edit in edits:
        match edit:
            case Write(area):
                drafts[area.sheet].write(edit)
            case EnterArray(_, area, formula):
                drafts[area.sheet].enter(area, formula, is_array=True)
            case Mirror(_, area):
                drafts[area.sheet].mirror(edit)
            case _:
                frame_edits.append(edit)
    parts = package.read_parts(edited(frame, frame_edits))
    _calculate(drafts, definitions(parts))
    for name, part in package.worksheet_parts(parts).items():
        sheet = SheetXml(name, package.part_text(parts, part))
        for row in range(1, len(drafts[name].rows) + 1):
            sheet.lay(row, drafts[name].cells_of(row))
        parts[part] = sheet.xml().encode()
    return package.write_parts(parts)


def _calculate(drafts: Mapping[str, Draft], names: Mapping[tuple[str, str], str]) -> None:
    """Put each formula's result into its draft's rows."""
    mirrors = {key: mirror for draft in drafts.values() for key, mirror in draft.formulas.items()}
    values = SheetValues({name: draft.rows for name, draft in drafts.items()}, list(mirrors))
    evaluator = Evaluator(values, names)

    def calculate(formula: Formula) -> None:
        mirror = mirrors[formula]
        if mirror:
            values.fill(formula.area, mirrored(values.matrix(mirror.source)).rows)
        else:
            values.fill(formula.area, evaluator.evaluate(formula).shown_in(formula.area))

    left_alone = calculate_in_order(list(mirrors), values, calculate)
    assert not left_alone, f"A template's formula cannot be calculated: {left_alone}"
