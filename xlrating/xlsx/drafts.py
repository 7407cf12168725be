"""The cells of a new workbook, which are gathered here and then written and calculated once."""

from collections.abc import Iterable, Mapping
from typing import Any

from xlrating.xlsx.editing import Editor
from xlrating.xlsx.references import Position
from xlrating.xlsx.sheets import put_values
from xlrating.xlsx.stored import Stored
from xlrating.xlsx.workbook import Area, Edit


class Draft:
    """One sheet's cells. Rows and columns count from 1."""

    def __init__(self) -> None:
        self.rows: list[list[Any]] = []
        self.styles: dict[Position, int] = {}
        self.formulas: list[tuple[Area, str, bool]] = []

    def put(self, row: int, column: int, value: Stored, style: int) -> None:
        put_values(self.rows, {(row, column): value})
        self.styles[row, column] = style

    def enter(self, area: Area, text: str, *, is_array: bool) -> None:
        self.formulas.append((area, text, is_array))


def finished(frame: bytes, drafts: Mapping[str, Draft], edits: Iterable[Edit]) -> bytes:
    """A workbook that has no cells yet, with the drafts' cells, the edits and stored values."""
    editor = Editor(frame)
    for name, draft in drafts.items():
        for (row, column), style in draft.styles.items():
            editor.write(name, row, column, draft.rows[row - 1][column - 1], style)
        for area, text, is_array in draft.formulas:
            editor.enter(area, text, is_array=is_array)
    editor.apply(edits)
    calculation = editor.calculate()
    assert not calculation.left_alone, f"A template cannot be calculated: {calculation.left_alone}"
    return calculation.content
