"""A director's desk with no file and no spreadsheet: input tables, and the commands run on them."""

from contextlib import contextmanager
from unittest.mock import patch

from xlrating.commands.catalog import COMMANDS
from xlrating.commands.dialog import Reply, Request
from xlrating.tables.event import read_event
from xlrating.tables.game_list import GameColumn
from xlrating.tables.input_tables import Role, input_tables
from xlrating.xlsx.workbook import Area, Workbook, written

ENTRY_HEADINGS = ["No", "Name", "ID", "Rating", "Section", "Team", "Byes", "Out"]
TOP = [["A line of status"], ["A title"]]


def invented(count, section=None):
    """Players called P1, P2, …, from the strongest down."""
    return [
        {"Name": f"P{n}", "ID": str(99000000 + n), "Rating": 2000 - 10 * n, "Section": section}
        for n in range(1, count + 1)
    ]


def workbook_of(tables):
    sheets = {role.value: [*TOP, *map(list, tables.get(role, []))] for role in Role}
    return Workbook(sheets, {role.defined_name: Area(role.value, 3, 1) for role in Role})


class Desk:
    def __init__(self, entries, sections=(("Open", "Swiss", 4),), games=(), details=()):
        self.workbook = workbook_of(
            {
                Role.EVENT: [["Detail", "Entry"], *details],
                Role.SECTIONS: [["Name", "Format", "Rounds", "Pairing"], *sections],
                Role.ENTRIES: [ENTRY_HEADINGS],
                Role.GAMES: [[column.heading for column in GameColumn.IN_TEMPLATE]],
            }
        )
        self.add("Entries", *entries)
        self.add("Games", *games)

    def rows(self, sheet):
        return self.workbook.sheets[sheet]

    def add(self, sheet, *records):
        rows = self.rows(sheet)
        rows[2] += dict.fromkeys(key for record in records for key in record if key not in rows[2])
        rows += ([record.get(heading) for heading in rows[2]] for record in records)

    def records(self, sheet):
        header, *rows = self.rows(sheet)[2:]
        return [dict(zip(header, row, strict=False)) for row in rows if any(row)]

    def type(self, sheet, where, **cells):
        """In every row that has the cells of `where`."""
        header, *rows = self.rows(sheet)[2:]
        for row in filter(any, rows):
            row += [None] * (len(header) - len(row))
            if all(row[header.index(heading)] == cell for heading, cell in where.items()):
                for heading, cell in cells.items():
                    row[header.index(heading.replace("_", " "))] = cell

    def finish(self, result="1"):
        self.type("Games", {"Result": ""}, Result=result)

    def pair(self, **options):
        with _without_shown_sheets():
            step = COMMANDS["pair"].run(Request(options, self.workbook))
        if isinstance(step, Reply):
            self.workbook = written(self.workbook, step.edits)
        return step

    @property
    def event(self):
        return read_event(input_tables(self.workbook))

    def results(self):
        """Each player's rounds, with opponents by name."""
        found = {}
        for section in self.event.sections:
            names = {entry.number: entry.name for entry in section.entries} | {0: ""}
            for entry in section.entries:
                cells = (r.outcome.code + names[r.opponent] if r else "?" for r in entry.results)
                found[entry.name] = " ".join(cells)
        return found

    def problems(self):
        return [str(problem) for problem in self.event.all_problems()]


@contextmanager
def _without_shown_sheets():
    with patch("xlrating.commands.room.make_room", return_value=[]):
        yield
