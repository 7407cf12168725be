"""A director at an open event workbook, who finds each cell by its heading."""

from xlrating.locations import address


class Director:
    def __init__(self, book):
        self.book = book

    def records(self, sheet):
        """The filled rows of an input table, by row number."""
        rows, top = self._table(sheet)
        below = enumerate(rows[top:], top + 1)
        return {n: dict(zip(rows[top - 1], row, strict=True)) for n, row in below if any(row)}

    def first_free_row(self, sheet):
        return 1 + max(self.records(sheet), default=self._table(sheet)[1])

    def row_of(self, sheet, heading, value):
        return next(n for n, record in self.records(sheet).items() if record[heading] == value)

    def type(self, sheet, row, **cells):
        for heading, text in cells.items():
            self.book.type(sheet, self.cell(sheet, row, heading), text)

    def paste(self, sheet, row, heading, column):
        self.book.paste(sheet, self.cell(sheet, row, heading), [[value] for value in column])

    def cell(self, sheet, row, heading):
        rows, top = self._table(sheet)
        return address(row, rows[top - 1].index(heading.replace("_", " ")) + 1)

    def playing(self):
        return {n: game for n, game in self.records("Games").items() if game["Result"] == ""}

    def _table(self, sheet):
        rows = self.book.rows(sheet)
        heading = {"Event": "Detail", "Games": "Result", "Prizes": "For"}.get(sheet, "Name")
        return rows, next(number for number, row in enumerate(rows, 1) if heading in row)
