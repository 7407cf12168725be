"""The sheet on which each player's row calls the six functions."""

import io
import re
import subprocess

import openpyxl
import pytest

from benchmarks import crosstables
from benchmarks.rating_sheet import SHEET, column_of, differences, fits
from tests.workbook.events import Saved, cells_in
from xlrating.errors import InputError
from xlrating.functions import USCF_SECTION
from xlrating.rating.event import rate_event
from xlrating.reading import read_file
from xlrating.tables.input_tables import Role
from xlrating.workbook.catalog import build
from xlrating.workbook.sheets.rating_sheet import example

STATUS = "C4"


def new_ratings(book):
    header, *rows = cells_in(book, SHEET, "R6:AF66")
    return [rating for row in rows if (rating := row[header.index("New rating")])]


def of_the_section():
    return [row[4] for row in USCF_SECTION(example()[Role.ENTRIES], "2026-03-28", "regular")[1:]]


@pytest.fixture(scope="module")
def content():
    return build("rating_sheet", example())


@pytest.fixture
def path(content, tmp_path):
    (tmp_path / "sheet.xlsx").write_bytes(content)
    return tmp_path / "sheet.xlsx"


def test_each_row_calls_the_six_functions_on_the_only_sheet(content):
    [sheet] = openpyxl.load_workbook(io.BytesIO(content))
    formulas = [cell.value for cell in sheet[66] if str(cell.value).startswith("=")]
    called = set(re.findall(r"USCF_(\w+)", " ".join(formulas)))
    assert called == {"NE", "K", "EXPECT", "BONUS", "FLOOR", "NEWRATING"}
    assert max(map(len, formulas)) < 120


def test_the_example_is_within_a_point_of_the_whole_section(content):
    assert new_ratings(Saved.of(content)) == pytest.approx(of_the_section(), abs=1)


def test_the_commands_read_it_as_a_wall_chart(path):
    event = read_file(path)
    assert (event.name, event.all_problems()) == ("Spring Swiss (invented)", [])
    assert [row[4] for row in rate_event(event)[0].table[1:]] == of_the_section()


@pytest.mark.parametrize(
    ("cell", "typed", "words"),
    [
        ("H7", "W6", "round 1"),
        ("H7", "W61", "No. 61, who is not listed"),
        ("H7", "V5", "is not a result"),
        ("D7", "19877", "is not a rating"),
        ("B4", "Saturday", "The date"),
        ("B67", "One Toomany", "holds 60 players. Use the event workbook"),
        ("Q6", "R10", "R1 to R9, of one game each. Use the event workbook"),
        ("Q7", "W2", "R1 to R9"),
    ],
)
def test_a_mistake_is_named_and_gives_no_rating(content, cell, typed, words):
    book = Saved.of(content)
    book.paste(SHEET, cell, [[typed]])
    assert words in book.value(SHEET, STATUS)
    assert new_ratings(book) == []


def test_a_re_entry_is_pointed_to_the_event_workbook(content):
    book = Saved.of(content)
    book.paste(SHEET, "B16", [["Ada Rookwood", "99000001", 1987, "", "", "", *"UUUU"]])
    assert "re-entry. Use the event workbook" in book.value(SHEET, STATUS)
    assert new_ratings(book) == []


def test_a_blank_sheet_says_what_to_type():
    assert Saved({}, "rating_sheet").value(SHEET, STATUS).startswith("Type W12")


def test_too_many_entries_are_refused():
    entries = [["Name", "Rating"], *([f"Invented {n}", 1200] for n in range(61))]
    with pytest.raises(InputError, match="holds 60 players"):
        build("rating_sheet", {Role.ENTRIES: entries})


def test_in_libreoffice_a_result_calls_only_what_it_can_change(office, path, tmp_path):
    with office.open(path) as book:
        book.calculate_all()
        assert column_of(book, "New rating")[:9] == pytest.approx(of_the_section(), abs=1)
        calls = book.type(SHEET, "L7", "W6").calls
        assert calls.count("USCF_K") == 8
        assert not {"USCF_NE", "USCF_FLOOR", "USCF_SYSTEM"} & set(calls)
        book.type(SHEET, "G15", "9")
        book.export_pdf(tmp_path / "sheet.pdf")
    text = subprocess.check_output(["pdftotext", tmp_path / "sheet.pdf", "-"], text=True)
    assert text.count("\f") == 1
    assert "Ivo Skewer" in text
    assert "450" not in text, "that is the start of a child of 9"


def test_in_libreoffice_real_sections_are_within_a_point(office, path, shared):
    sections = list(filter(fits, crosstables.load(shared / "crosstables/sections.jsonl")))
    with office.open(path) as book:
        found = list(differences(book, sections[::50]))
    assert len(found) > 200
    assert set(found) <= {0, 1}
