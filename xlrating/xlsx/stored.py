"""What a file stores in a cell: a value, and perhaps the formula that gave it."""

from dataclasses import dataclass

from xlrating.locations import Location
from xlrating.xlsx.references import Position, copied
from xlrating.xlsx.workbook import Area


class ErrorValue(str):
    """A value such as #N/A. Outside a calculation, it passes for its text."""


class Uncalculated(ErrorValue):
    """Stands for a formula that has no stored value, and knows the formula's text."""

    formula = ""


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
