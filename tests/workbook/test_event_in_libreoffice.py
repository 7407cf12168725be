"""The event workbook in a running LibreOffice."""

import json
import random
import subprocess
from pathlib import Path

import pytest

from benchmarks import crosstables
from tests.hosts.office import private_libreoffice, running_office, started
from tests.workbook.events import Saved, column, invented_day, listed
from xlrating.cli import main
from xlrating.locations import column_letters
from xlrating.reading import read_file
from xlrating.tables.input_tables import Role
from xlrating.tables.writing import rows_for
from xlrating.workbook.catalog import EXAMPLES, build
from xlrating.workbook.examples import invented_id, invented_name
from xlrating.workbook.sheets.workings import CIRCULAR, LOST_SHEET
from xlrating.workbook.status import NO_ADD_IN, NO_MISTAKES

NEW_RATING_CELL = "D14"


@pytest.fixture
def opened(office, tmp_path):
    def open_(tables, template="swiss", office=office):
        path = tmp_path / "event.xlsx"
        path.write_bytes(build(template, tables))
        return office.open(path)

    return open_


def games_by_id(event):
    """Who scored what against whom, with nothing that depends on a row or a number."""
    games = []
    for section in event.sections:
        ids = {entry.number: entry.member_id for entry in section.entries}
        for entry in section.entries:
            games += [(entry.member_id, ids[g.opponent], g.outcome.code) for g in entry.rated_games]
    return sorted(games)


class Director:
    """Edits a workbook through LibreOffice's own commands. No edit changes who beat whom."""

    def __init__(self, book, seed):
        self.book, self.chance = book, random.Random(seed)
        self.sheets = {role: role.value for role in Role}
        self.late_entries = 0

    def edits(self):
        return [getattr(self, name) for name in dir(self) if name.startswith("edit_")]

    def table(self, role=None):
        """The sheet, its header's row number, its headings, and the numbers of its filled rows."""
        role = role or self.chance.choice([Role.ENTRIES, Role.GAMES])
        rows = self.book.rows(self.sheets[role])
        top = next(n for n, row in enumerate(rows, 1) if {"Rating", "Result"} & set(row))
        filled = [n for n, row in enumerate(rows, 1) if n > top and any(row)]
        return self.sheets[role], top, rows[top - 1], filled

    def cell(self, role, heading):
        sheet, _, headings, filled = self.table(role)
        return sheet, f"{column_letters(headings.index(heading) + 1)}{self.chance.choice(filled)}"

    def run(self, sheet, place, command, **arguments):
        self.book.select(sheet, place)
        self.book.dispatch(f".uno:{command}", **arguments)

    def edit_sort(self):
        sheet, top, headings, filled = self.table()
        block = f"A{top}:{column_letters(len(headings))}{filled[-1]}"
        key, rising = self.chance.randint(1, 8), self.chance.random() < 0.5
        self.run(sheet, block, "DataSort", ByRows=True, HasHeader=True, Col1=key, Ascending1=rising)

    def edit_insert_rows(self):
        sheet, top, _, filled = self.table()
        row = self.chance.choice([top, *filled])
        self.run(sheet, f"A{row}:A{row + self.chance.choice([0, 2, 40])}", "InsertRowsBefore")

    def edit_insert_column(self):
        sheet, top, _, _ = self.table()
        self.run(sheet, f"{column_letters(self.chance.randint(2, 9))}{top}", "InsertColumnsBefore")

    def edit_delete_row(self):
        sheet, top, _, filled = self.table()
        self.run(sheet, f"A{self.chance.randint(top, filled[-1])}", "DeleteRows")

    def edit_delete_column(self):
        sheet, top, headings, _ = self.table()
        columns = [n for n, heading in enumerate(headings[:12], 1) if heading != "Section"]
        self.run(sheet, f"{column_letters(self.chance.choice(columns[1:]))}{top}", "DeleteColumns")

    def edit_cut_and_paste_rows(self):
        sheet, _, headings, filled = self.table()
        row = self.chance.choice(filled)
        self.run(sheet, f"A{row}:{column_letters(len(headings))}{row + 2}", "Cut")
        self.run(sheet, f"A{filled[-1] + self.chance.choice([3, 200])}", "Paste")

    def edit_rename_sheet(self):
        role = self.chance.choice(list(Role))
        name = f"Sam's {role.value} {self.chance.randint(1, 999)}"
        self.run(self.sheets[role], "A1", "RenameTable", Name=name)
        self.sheets[role] = name

    def edit_add_late_entry(self):
        sheet, _, headings, filled = self.table(Role.ENTRIES)
        self.late_entries += 1
        person = 200 + self.late_entries
        section = self.book.value(*self.cell(Role.ENTRIES, "Section"))
        cells = {"Name": invented_name(person), "ID": invented_id(person), "Rating": 2300}
        row = [(cells | {"Section": section}).get(heading, "") for heading in headings]
        self.book.paste(sheet, f"A{filled[-1] + 1}", [row])

    def edit_change_rating(self):
        self.book.type(*self.cell(Role.ENTRIES, "Rating"), self.chance.randint(500, 2300))

    def edit_move_to_another_section(self):
        section = self.book.value(*self.cell(Role.ENTRIES, "Section"))
        self.book.type(*self.cell(Role.ENTRIES, "Section"), section)


def rated_by_the_command(path, capsys):
    capsys.readouterr()
    if main(["rate", str(path), "--format", "json"]):
        return None
    rows = json.loads(capsys.readouterr().out)
    return sorted((row["Name"], row["New rating"] or "") for row in rows)


@pytest.mark.parametrize(("template", "seed"), [("swiss", 1), ("quads", 3), ("round_robin", 4)])
def test_no_edit_hands_a_result_to_someone_else(opened, tmp_path, capsys, template, seed):
    path = tmp_path / "edited.xlsx"
    with opened(EXAMPLES[template](), template) as book:
        played = games_by_id(read_file(tmp_path / "event.xlsx"))
        director = Director(book, seed)
        edits = director.edits() * 2
        director.chance.shuffle(edits)
        for step, edit in enumerate(edits):
            before = book.value("Start", "A2")
            edit()
            book.save(path)
            line, where = book.value("Start", "A2"), f"{edit.__name__} at step {step}"
            assert line not in (NO_ADD_IN, CIRCULAR, LOST_SHEET), where

            shown, rated = listed(book, "Ratings"), rated_by_the_command(path, capsys)
            if rated is None:
                assert line != NO_MISTAKES, where
                assert "mistake" in book.value("Ratings", "B1"), where
            else:
                assert sorted((row["Name"], row["New rating"]) for row in shown) == rated, where

            report = tmp_path / f"report {step}"
            if main(["report", str(path), "-o", str(report)]) == 0:
                assert rated is not None, where
                assert games_by_id(read_file(report)) == games_by_id(read_file(path)), where
            else:
                stops = column(listed(book, "Mistakes"), "It stops")
                assert any("report" in stop or stop == "everything" for stop in stops), where

            if rated is None or games_by_id(read_file(path)) != played:
                assert line not in (NO_MISTAKES, before), where
                book.dispatch(".uno:Undo")
                assert book.value("Start", "A2") == before, where


def test_a_result_costs_two_calls_and_stays_text(opened):
    with opened(invented_day().tables()) as book:
        for text in "=", "1-0", "1/2", "+/-", "0":
            edit = book.type("Games", "H7", text)
            assert book.value("Games", "H7") == text
            assert book.value("Games", "A2") == NO_MISTAKES
        assert edit.calls == ["USCF_WORKBOOK"] * 2


def test_a_look_up_on_ratings_finds_its_row(opened):
    with opened(invented_day().tables()) as book:
        for row in listed(book, "Ratings"):
            book.type("Start", "D1", f'=VLOOKUP("{row["Name"]}";$Ratings.C4:F99;4;0)')
            assert book.value("Start", "D1") == row["New rating"]


def test_an_error_value_in_a_typed_cell_is_a_mistake_in_that_cell(opened):
    with opened(invented_day().tables()) as book:
        book.type("Entries", "D8", "=1/0")
        assert book.value("Entries", "A2").startswith("1 mistake. Entries!D8: ")


def test_without_the_add_in_the_stored_values_show_until_the_first_edit(opened):
    tables = EXAMPLES["swiss"]()
    stored = Saved(tables)
    with (
        running_office(addin=False, recalculate=False) as bare,
        opened(tables, office=bare) as book,
    ):
        for sheet in "Pairings", "Wall chart", "Standings", "Teams", "Awards", "Ratings":
            expected = [(row["Page"], row.get("Name")) for row in listed(stored, sheet)]
            assert [(row["Page"], row.get("Name")) for row in listed(book, sheet)] == expected != []
        book.type("Games", "H7", "=")
        assert book.value("Games", "A2") == book.value("Ratings", "B1") == NO_ADD_IN
        assert not any(cell for row in book.rows("Ratings")[2:] for cell in row)


def test_a_lost_sheet_is_not_taken_for_a_missing_add_in(opened):
    with opened({}, "quads") as book:
        assert book.value("Games", "A2") == NO_MISTAKES
        book.select("Prizes", "A1")
        book.dispatch(".uno:Remove", Index=book.sheet_names().index("Prizes") + 1)
        assert book.value("Games", "A2") == LOST_SHEET


def test_a_look_up_from_entries_into_standings_is_called_circular(opened):
    with opened(invented_day().tables()) as book:
        book.type("Entries", "AZ6", "Points")
        book.type("Entries", "AZ7", "=VLOOKUP(B7;$Standings.D4:H99;5;0)")
        assert book.value("Standings", "B1") == book.value("Entries", "A2") == CIRCULAR
        book.type("Entries", "AZ7", "2")
        assert book.value("Entries", "A2") == NO_MISTAKES


@pytest.mark.parametrize("made_by", ["this release", "0.2.0"])
def test_each_arrow_sorts_whole_rows(office, tmp_path, made_by):
    old = Path(__file__).parent / "format_2" / "swiss.xlsx"
    content = old.read_bytes() if made_by == "0.2.0" else build("swiss", EXAMPLES["swiss"]())
    (path := tmp_path / "event.xlsx").write_bytes(content)
    with office.open(path, hidden=False) as book:
        for sheet in "Sections", "Prizes", "Entries", "Games":
            book.select(sheet, "C6")
            book.dispatch(".uno:InsertColumnsBefore")
            header, *rows = book.rows(sheet)[5:]
            marks = [[number] for number in range(sum(map(any, rows)), 0, -1)]
            last = max(number for number, heading in enumerate(header, 1) if heading)
            book.paste(sheet, "C6", [["Seat"], *marks])
            book.paste(sheet, f"{column_letters(last + 1)}6", [["Paid"], *marks])
            whole = f"A7:{column_letters(last + 1)}{6 + len(marks)}"
            before, orders = book.rows(sheet, whole), set()
            for arrow in range(1, last + 2):
                book.select(sheet, f"{column_letters(arrow)}6")
                office.ask("sort_by_arrow", 6, arrow)
                after = book.rows(sheet, whole)
                assert sorted(after, key=str) == sorted(before, key=str), (sheet, arrow)
                orders.add(str(after))
            assert len(orders) > 1


def test_a_result_typed_on_pairings_is_refused(tmp_path):
    (path := tmp_path / "event.xlsx").write_bytes(build("swiss", invented_day().tables()))
    with (
        started(private_libreoffice(tmp_path, recalculate=False), dialogs=True) as office,
        office.open(path, hidden=False) as book,
    ):
        link = book.formula("Pairings", "F6")
        book.select("Pairings", "F6")
        [refusal] = office.press_keys("1")
        assert "Type results on Games" in refusal
        assert book.formula("Pairings", "F6") == link


def player_sheet_agrees(book):
    """For how many players it gives a new rating, each of which must be that in Ratings."""
    compared = 0
    for row in listed(book, "Ratings"):
        book.type("Player", "C4", f"{row['Page'].rpartition(':')[0]} {row['No']:.0f}")
        if book.value("Player", "D8") != "":
            assert book.value("Player", NEW_RATING_CELL) == row["New rating"], row
            compared += 1
    return compared


def test_the_player_sheet_ends_on_the_figure_in_ratings(opened):
    day = invented_day(10, 0)
    backgrounds = [
        {"Rating": "Unr", "Age": 9},
        {"Rating": "Unr"},
        {"Rating": "1210P5", "History": "all wins"},
        {"Rating": "800P12"},
        {"Rating": 1903, "Floor": 1900},
        {"Rating": 1801, "Peak": 2010},
        {"Rating": 105, "Games": 40},
        {"Live rating": 1523.47},
    ]
    for entry, background in zip(day.records[Role.ENTRIES], backgrounds, strict=False):
        entry.update(background)
    day.play(4)
    with opened(day.tables()) as book:
        assert player_sheet_agrees(book) == 10
        book.type("Player", "C4", invented_name(0))
        assert book.value("Player", "D7") == "Unrated"


def test_the_player_sheet_on_real_sections(opened, shared):
    sections = crosstables.load(shared / "crosstables" / "sections.jsonl")
    for real in random.Random(10).sample(sections, 4):
        event = crosstables.event_of(real)
        played = [entry for entry in event.sections[0].entries if entry.rated_games]
        with opened(rows_for(event)) as book:
            assert player_sheet_agrees(book) >= len(played) > 0


def test_the_paper_holds_nothing_private(opened, tmp_path):
    day = invented_day(12, sections=("K-3", "K-6"))
    day.records[Role.ENTRIES][0] |= {"Rating": "Unr", "Birth date": "2016-02-29"}
    day.records[Role.ENTRIES][1] |= {"Phone": "555-0100", "Age": 11.25}
    day.records[Role.ENTRIES][13] |= {"Rating": "Unr", "Birth date": "31 Febtober 2015"}
    with opened(day.tables()) as book:
        assert book.value("Entries", "A2").startswith("1 mistake. ")
        book.export_pdf(tmp_path / "event.pdf")
    text = subprocess.check_output(["pdftotext", "-layout", tmp_path / "event.pdf", "-"], text=True)
    for private in "2016", "Febtober", "555-0100", "11.25", "1 mistake", "Make room", "Live rating":
        assert private not in text
    for sheet, count in ("Pairings", 2), ("Wall chart", 2), ("Standings", 2), ("Ratings", 1):
        assert text.count(f"players): {sheet}") == count
