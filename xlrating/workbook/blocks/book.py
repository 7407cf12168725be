"""A workbook under construction."""

import io
from collections.abc import Callable, Iterable

import openpyxl
from openpyxl.workbook.defined_name import DefinedName

from xlrating.errors import FileError
from xlrating.workbook.blocks import looks
from xlrating.workbook.blocks.sheet import Sheet
from xlrating.xlsx.drafts import Draft, finished
from xlrating.xlsx.references import spell_area
from xlrating.xlsx.workbook import Area, DefineName, Edit, Workbook

_EXCEL_2016 = 191029


class Book:
    """Sheets appear in the order in which they are added."""

    def __init__(self) -> None:
        self._workbook = workbook = openpyxl.Workbook()
        workbook.remove(workbook.worksheets[0])
        workbook.properties.creator = "xlrating"
        # A program without the add-in must not throw the stored values away on opening.
        workbook.calculation.fullCalcOnLoad = False
        workbook.calculation.calcId = _EXCEL_2016
        self.names: dict[str, Area] = {}
        self._drafts: dict[str, Draft] = {}

    def sheet(
        self, name: str, *, typed: bool = False, hidden: bool = False, row_height: float = 17
    ) -> Sheet:
        """A new sheet. The tab of one that is typed into is yellow."""
        worksheet = self._workbook.create_sheet(name)
        worksheet.sheet_properties.tabColor = looks.INPUT_TAB if typed else looks.NAVY
        if hidden:
            worksheet.sheet_state = "hidden"
        sheet = Sheet(worksheet, row_height)
        self._drafts[name] = sheet.cells
        return sheet

    def define(self, name: str, meaning: Area | str) -> str:
        """Give a name to an area or a formula, and return the name."""
        if isinstance(meaning, Area):
            self.names[name.lower()] = meaning
            meaning = spell_area(meaning)
        self._workbook.defined_names[name] = DefinedName(name, attr_text=meaning)
        return name

    def content(self, last_edits: Callable[[Workbook], Iterable[Edit]] | None = None) -> bytes:
        """The file, with a stored value for each formula."""
        typed = Workbook({name: draft.rows for name, draft in self._drafts.items()}, self.names)
        edits = []
        for edit in list(last_edits(typed)) if last_edits else ():
            if isinstance(edit, DefineName):
                self.define(edit.name, edit.area)
            else:
                edits.append(edit)
        file = io.BytesIO()
        try:
            self._workbook.save(file)
        except OSError as error:
            raise FileError(f"The workbook could not be drafted: {error.strerror}.") from None
        return finished(file.getvalue(), self._drafts, edits)


def quote(text: str) -> str:
    """Text as a formula spells it."""
    return '"' + text.replace('"', '""') + '"'
