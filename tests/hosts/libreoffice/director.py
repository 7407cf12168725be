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

    def listed(self, sheet, *headings):
        """These columns of an output sheet, from each of its tables that has them all."""
        columns = None
        for row in self.book.rows(sheet):
            if set(headings) <= set(row):
                columns = [row.index(heading) for heading in headings]
            elif not any(row):
                columns = None
            elif columns and "" not in (cells := tuple(row[at] for at in columns)):
                yield cells

    def first_free_row(self, sheet):
        return 1 + max(self.records(sheet), default=self._table(sheet)[1])

    def row_of(self, sheet, heading, value):
        return next(n for n, record in self.records(sheet).items() if record[heading] == value)

    def type(self, sheet, row, **cells):
        """An underscore in a heading stands for a space."""
        for heading, text in cells.items():
            self.book.type(sheet, self.cell(sheet, row, heading), text)

    def add(self, sheet, **cells):
        self.type(sheet, self.first_free_row(sheet), **cells)

    def change(self, sheet, name, **cells):
        self.type(sheet, self.row_of(sheet, "Name", name), **cells)

    def paste(self, sheet, row, heading, column):
        self.book.paste(sheet, self.cell(sheet, row, heading), [[value] for value in column])

    def cell(self, sheet, row, heading):
        rows, top = self._table(sheet, "A1:AZ12")
        return address(row, rows[top - 1].index(heading.replace("_", " ")) + 1)

    def playing(self):
        return {n: game for n, game in self.records("Games").items() if game["Result"] == ""}

    def _table(self, sheet, place=None):
        rows = self.book.rows(sheet, place)
        heading = {"Event": "Detail", "Games": "Result", "Prizes": "For"}.get(sheet, "Name")
        return rows, next(number for number, row in enumerate(rows, 1) if heading in row)
