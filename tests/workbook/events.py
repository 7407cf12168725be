"""Invented events as workbooks, and reading their output sheets back."""

from xlrating.commands.catalog import COMMANDS
from xlrating.commands.dialog import Reply, Request
from xlrating.tables.input_tables import Role
from xlrating.tables.table import filled_out
from xlrating.workbook.catalog import build
from xlrating.workbook.contents.layout import CODE_STEP, RowKind
from xlrating.workbook.examples import InventedEvent
from xlrating.xlsx.editing import edited, recalculate
from xlrating.xlsx.references import read_area
from xlrating.xlsx.sheets import read_workbook
from xlrating.xlsx.workbook import Area, Write


def invented_day(players=9, played=3, *, sections=("Open",), format="Swiss", rounds=4):
    day = InventedEvent("Club Night", "G/75;d5")
    for section in sections:
        day.add(Role.SECTIONS, section, format, rounds if format == "Swiss" else None)
        for _ in range(players):
            day.enter(section, day.chance.randint(900, 2000))
    day.play(played)
    return day


class Saved:
    """A workbook on disk, calculated again after each edit, as `xlrating recalc` would."""

    def __init__(self, tables, template="swiss", capacity=None):
        self._load(build(template, tables, capacity))

    @classmethod
    def of(cls, content):
        book = cls.__new__(cls)
        book._load(content)
        return book

    def _load(self, content):
        self.content, self.workbook = content, read_workbook(content)

    def apply(self, edits):
        self._load(recalculate(edited(self.content, edits)))

    def run(self, command, **options):
        """A command as the menu runs it. Its edits are made, unless it asks a question."""
        step = COMMANDS[command].run(Request(options, self.workbook))
        if isinstance(step, Reply):
            self.apply(step.edits)
        return step

    def paste(self, sheet, corner, rows):
        area = read_area(corner, sheet)
        self.apply([Write(Area(sheet, area.row, area.column, len(rows), len(rows[0])), rows)])

    def rows(self, sheet):
        return [
            ["" if cell is None else cell for cell in row] for row in self.workbook.sheets[sheet]
        ]

    def value(self, sheet, place):
        area = read_area(place, sheet)
        row = self.rows(sheet)[area.row - 1 : area.row] or [[]]
        return (row[0][area.column - 1 : area.column] or [""])[0]


def cells_in(book, sheet, place):
    """The cells of an area, with "" for the empty ones."""
    _, top, left, height, width = read_area(place, sheet)
    rows = [row[left - 1 :] for row in book.rows(sheet)[top - 1 :]]
    return filled_out(rows, height, width)


def listed(book, sheet):
    """Each row of an output sheet's tables, by heading, with its page's title under `Page`."""
    records, title, upper, headings = [], "", [], []
    for code, *cells in filter(None, book.rows(sheet)):
        kind = code // CODE_STEP if isinstance(code, float) else None
        if kind == RowKind.TITLE:
            title = "".join(cells)
        elif kind == RowKind.UPPER_HEADING:
            upper = cells
        elif kind == RowKind.HEADING:
            headings = [f"{above} {below}".strip() for above, below in _paired(upper, cells)]
            upper = []
        elif kind in (RowKind.BODY, RowKind.SHADED):
            records.append({"Page": title} | dict(reversed(_paired(headings, cells))))
    return records


def _paired(first, second):
    return list(zip([*first, *[""] * len(second)], [*second, *[""] * len(first)], strict=True))


def column(records, heading):
    return [record[heading] for record in records]
