"""A workbook under construction: its sheets' cells, and their setup for screen and paper."""

import io
from collections.abc import Callable, Mapping
from datetime import date
from typing import Any

import openpyxl
from openpyxl.cell.cell import WriteOnlyCell
from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Font
from openpyxl.utils.datetime import to_excel
from openpyxl.utils.indexed_list import IndexedList
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet

from xlrating.errors import FileError
from xlrating.limits import MAX_ROWS
from xlrating.locations import address, column_letters
from xlrating.tables.cells.values import Cell, printable
from xlrating.workbook.sheets import styles
from xlrating.workbook.sheets.styles import Style
from xlrating.xlsx.editing import Draft, finished
from xlrating.xlsx.references import spell_area, spell_cells
from xlrating.xlsx.sheet_xml import Stored
from xlrating.xlsx.workbook import Area, Edit, Workbook

_US_LETTER = 1
_MOST_FORMATTED_ROWS = 50_000
"""LibreOffice takes seconds to save conditional formats that reach a sheet's end."""


class Sheet:
    """Rows and columns count from 1. Formulas are given without their `=`."""

    def __init__(self, worksheet: Worksheet, row_height: float) -> None:
        self.worksheet = worksheet
        self.name = worksheet.title
        self.cells = Draft()
        self._style_numbers: dict[Style, int] = {}
        worksheet.sheet_view.showGridLines = False
        worksheet.sheet_format.defaultRowHeight = row_height
        worksheet.sheet_format.customHeight = True

    def area(self, row: int, column: int, height: int = 1, width: int = 1) -> Area:
        return Area(self.name, row, column, height, width)

    def below(self, row: int, column: int, width: int = 1) -> Area:
        """From this row to the sheet's end."""
        return self.area(row, column, MAX_ROWS - row + 1, width)

    def column(
        self,
        column: int,
        width: float,
        style: Style = styles.PLAIN,
        *,
        hidden: bool = False,
        count: int = 1,
    ) -> None:
        """The style holds for all its cells, filled or not, that have none of their own."""
        dimension = self.worksheet.column_dimensions[column_letters(column)]
        dimension.width, dimension.hidden = width, hidden
        dimension.min, dimension.max = column, column + count - 1
        style.apply(dimension)

    def fold(self, first: int, last: int) -> None:
        """Hide these columns behind a + above the next one."""
        dimensions = self.worksheet.column_dimensions
        for column in range(first, last + 1):
            dimension = dimensions[column_letters(column)]
            dimension.outlineLevel, dimension.hidden = 1, True
        dimensions[column_letters(last + 1)].collapsed = True

    def row(self, row: int, height: float) -> None:
        """A row of its own height, which the columns' styles do not reach."""
        dimension = self.worksheet.row_dimensions[row]
        dimension.height = height
        styles.WORDS.apply(dimension)

    def put(self, row: int, column: int, value: Cell, style: Style) -> None:
        """Text stays text, whatever it begins with."""
        if style not in self._style_numbers:
            sample: Any = WriteOnlyCell(self.worksheet)
            style.apply(sample)
            self._style_numbers[style] = sample.style_id
        self.cells.put(row, column, _as_stored(value), self._style_numbers[style])

    def formula(self, row: int, column: int, formula: str, style: Style) -> Area:
        self.put(row, column, None, style)
        self.cells.enter(self.area(row, column), formula, is_array=False)
        return self.area(row, column)

    def array(self, area: Area, formula: str, style: Style = styles.PLAIN) -> None:
        """One formula over a fixed block, as Ctrl+Shift+Enter makes it. `style` is its corner's."""
        self.put(area.row, area.column, None, style)
        self.cells.enter(area, formula, is_array=True)

    def merge(self, area: Area) -> None:
        self.worksheet.merge_cells(spell_cells(area))

    def freeze(self, rows: int, columns: int = 0) -> None:
        self.worksheet.freeze_panes = address(rows + 1, columns + 1)

    def when(self, area: Area, condition: str, style: Mapping[str, Any]) -> None:
        """A conditional format, whose condition is written for the area's first cell."""
        rule = FormulaRule(formula=[condition], **style)  # type: ignore[no-untyped-call]
        area = area._replace(height=min(area.height, _MOST_FORMATTED_ROWS))
        self.worksheet.conditional_formatting.add(spell_cells(area), rule)

    def set_paper(self, repeated_rows: str = "", *, landscape: bool = False) -> None:
        """US Letter, one page wide, with rows such as `2:3` at the top of each page."""
        worksheet = self.worksheet
        worksheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
        worksheet.print_title_rows = repeated_rows or None
        setup = worksheet.page_setup
        setup.paperSize, setup.fitToWidth, setup.fitToHeight = _US_LETTER, 1, 0
        setup.orientation = "landscape" if landscape else "portrait"
        worksheet.print_options.horizontalCentered = True
        margins = worksheet.page_margins
        margins.left = margins.right = margins.top = 0.5
        margins.bottom, margins.footer = 0.65, 0.3
        footer: Any = worksheet.oddFooter
        footer.left.text, footer.right.text = "&A", "Page &P of &N"

    def print_only(self, area: Area) -> None:
        self.worksheet.print_area = spell_cells(area)


def _as_stored(value: Cell) -> Stored:
    if isinstance(value, date):
        return float(to_excel(value))  # type: ignore[no-untyped-call]
    if isinstance(value, int | float):
        return value if isinstance(value, bool) else float(value)
    return None if value is None else printable(str(value)) or None


_EXCEL_2016 = 191029


class Book:
    """Sheets appear in the order in which they are added."""

    def __init__(self) -> None:
        self._workbook = workbook = openpyxl.Workbook()
        workbook.remove(workbook.worksheets[0])
        _set_default_font(workbook)
        workbook.properties.creator = "xlrating"
        # A program without the add-in must not throw the stored values away on opening.
        workbook.calculation.fullCalcOnLoad = False
        workbook.calculation.calcId = _EXCEL_2016
        self.names: dict[str, Area] = {}
        self._drafts: dict[str, Draft] = {}

    def sheet(
        self, name: str, *, is_input: bool = False, hidden: bool = False, row_height: float = 17
    ) -> Sheet:
        """A new sheet. An input sheet's tab is yellow."""
        worksheet = self._workbook.create_sheet(name)
        worksheet.sheet_properties.tabColor = styles.INPUT_TAB if is_input else styles.NAVY
        if hidden:
            worksheet.sheet_state = "hidden"
        sheet = Sheet(worksheet, row_height)
        self._drafts[name] = sheet.cells
        return sheet

    def define(self, name: str, meaning: Area | str) -> None:
        """Give a name to an area or a formula."""
        if isinstance(meaning, Area):
            self.names[name.lower()] = meaning
            meaning = spell_area(meaning)
        self._workbook.defined_names[name] = DefinedName(name, attr_text=meaning)

    def content(self, fit: Callable[[Workbook], list[Edit]] = lambda _: []) -> bytes:
        """The file, after the edits that `fit` gives, with a stored value for each formula."""
        inputs = Workbook({name: draft.rows for name, draft in self._drafts.items()}, self.names)
        edits = fit(inputs)
        file = io.BytesIO()
        try:
            self._workbook.save(file)
        except OSError as error:
            raise FileError(f"The workbook could not be drafted: {error.strerror}.") from None
        return finished(file.getvalue(), self._drafts, edits)


def _set_default_font(workbook: Any) -> None:
    """It is the unit of column widths, and openpyxl has no setting for it."""
    font = Font(name=styles.FONT, size=styles.PLAIN.size)
    workbook._fonts = IndexedList([font])
    workbook._named_styles["Normal"].font = font


def quote(text: str) -> str:
    """Text as a formula spells it."""
    return '"' + text.replace('"', '""') + '"'
