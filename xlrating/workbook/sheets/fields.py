"""A table that is typed into: each column's heading, style, hint and validation."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from openpyxl.worksheet.datavalidation import DataValidation

from xlrating.tables.cells.values import Rows, cell_at
from xlrating.tables.table import key_of
from xlrating.workbook.sheets import styles
from xlrating.workbook.sheets.book import Sheet
from xlrating.workbook.sheets.styles import Style
from xlrating.xlsx.references import spell_cells
from xlrating.xlsx.workbook import Area

HEADER_HEIGHT = 30
_NOT_LISTED = "This is not in the list. Choose OK to keep it."
YES_OR_NO = ("yes", "no")


class Field(NamedTuple):
    heading: str
    width: float
    style: Style = styles.PLAIN
    hint: str = ""
    """Pops up at each cell. A column that is typed row after row is better without one."""
    choices: Sequence[str] | str = ()
    """The words of a drop-down, or the name of a range that holds them."""

    def offer(self, sheet: Sheet, area: Area) -> None:
        """Add the hint and the drop-down. They refuse nothing: only the one reading judges."""
        if not (self.hint or self.choices):
            return
        choices = self.choices if isinstance(self.choices, str) else f'"{",".join(self.choices)}"'
        kind: Any = "list" if self.choices else None
        validation = DataValidation(
            type=kind,
            formula1=choices if self.choices else None,
            allow_blank=True,
            sqref=spell_cells(area),
            showInputMessage=bool(self.hint),
            promptTitle=self.heading[:32],
            prompt=self.hint,
            # With no message to show, LibreOffice discards what is not in the list, in silence.
            showErrorMessage=bool(self.choices),
            errorStyle="information",
            errorTitle=self.heading[:32],
            error=_NOT_LISTED,
        )
        sheet.worksheet.add_data_validation(validation)


def input_table(
    sheet: Sheet, top: int, fields: Sequence[Field], rows: Rows = (), *, left: int = 1
) -> Area:
    """A header in row `top`, over columns that are ready for typing down to the sheet's end.

    `rows` start with their own header row. Those of their columns that are not among the fields
    are the director's own, and follow the others. Returns the area that is filled.
    """
    header, *body = rows or [[]]
    unused = {position: key_of(heading) for position, heading in enumerate(header)}
    columns: list[tuple[Field, int | None]] = []
    for field in fields:
        position = next((at for at, key in unused.items() if key == key_of(field.heading)), None)
        unused = {at: key for at, key in unused.items() if at != position}
        columns.append((field, position))
    columns += [(Field(str(header[at] or ""), 14), at) for at in unused]

    sheet.row(top, HEADER_HEIGHT)
    for column, (field, position) in enumerate(columns, left):
        style = field.style.input
        sheet.column(column, field.width, style)
        sheet.put(top, column, field.heading, style.heading)
        field.offer(sheet, sheet.below(top + 1, column))
        for row, cells in enumerate(body if position is not None else (), top + 1):
            cell = cell_at(cells, position or 0)
            if cell is not None and cell != "":
                is_day = hasattr(cell, "isoformat")
                sheet.put(row, column, cell, styles.DATE.input if is_day else style)
    return sheet.area(top, left, 1 + len(body), len(columns))
