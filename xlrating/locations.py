"""Where something is, as the user sees it: `Open!F7` on a sheet, `line 12` in a text."""

from functools import cache
from string import ascii_uppercase
from typing import NamedTuple


class Location(NamedTuple):
    """Rows and columns count from 1, and 0 is none in particular."""

    sheet: str = ""
    row: int = 0
    column: int = 0
    label: str = ""
    """What to call a location that is on no sheet, such as `line 12` or `item 3`."""

    def __str__(self) -> str:
        """Empty within a function's range, since only the caller knows where that lies."""
        if self.label or not self.sheet:
            return self.label
        if not self.row:
            return self.sheet
        if not self.column:
            return f"{self.sheet}, row {self.row}"
        return f"{self.sheet}!{address(self.row, self.column)}"

    def within(self, sheet: str) -> "Location":
        """The same row and column on this sheet or, with no sheet, as a line of a text."""
        if sheet or not self.row:
            return self._replace(sheet=sheet)
        column = f", column {column_letters(self.column)}" if self.column else ""
        return self._replace(label=f"line {self.row}{column}")


NOWHERE = Location()


@cache
def column_letters(column: int) -> str:
    """A for 1, and AA for 27."""
    ahead, last = divmod(column - 1, len(ascii_uppercase))
    return (column_letters(ahead) if ahead else "") + ascii_uppercase[last]


def address(row: int, column: int) -> str:
    """A cell's name, such as `B2`."""
    return f"{column_letters(column)}{row}"


def sheet_prefix(sheet: str) -> str:
    """What stands before a sheet's cells in a formula, such as `'Wall chart'!`."""
    return "'" + sheet.replace("'", "''") + "'!"
