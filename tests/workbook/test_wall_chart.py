"""The one-sheet template, which the commands read as they read any wall chart."""

import subprocess
from datetime import date

import pytest

from tests.workbook.events import Saved, cells_in
from xlrating.commands.menu import choose
from xlrating.crosstables.layouts import read_tables
from xlrating.rating.event import rate_event
from xlrating.reading import content_in, read_file
from xlrating.workbook.catalog import build
from xlrating.workbook.examples import invented_name
from xlrating.workbook.sheets.wall_chart import example
from xlrating.workbook.status import NOT_FITTED
from xlrating.xlsx.workbook import SetPrintArea

SHEET, STATUS = "Wall chart", "C4"


def new_ratings(book, sheet=SHEET):
    header, *rows = cells_in(book, sheet, "A6:Z100")
    return [rating for row in rows if (rating := row[header.index("New rating")])]


def rated(event):
    return [[row[4] for row in table.table[1:]] for table in rate_event(event)]


def test_the_sheet_and_the_commands_agree():
    book = Saved(example(), "wall_chart")
    event = content_in(book.workbook)
    [section] = event.sections
    assert list(book.workbook.sheets) == [SHEET]
    assert (event.name, section.name) == ("Spring Swiss (invented)", "Open")
    assert (section.time_control, section.end_date) == ("G/75;d5", date(2026, 3, 28))
    assert rated(event) == [new_ratings(book)]
    assert book.value(SHEET, STATUS) == ""


def test_labels_and_messages_are_not_taken_for_names():
    book = Saved({}, "wall_chart")
    book.paste(SHEET, "B7", [["Al", "", 1500, "W2"], ["Bo", "", 1400, ""]])
    event = content_in(book.workbook)
    assert (event.name, event.sections[0].name, event.end_date) == ("", "", None)
    assert rated(event) == [new_ratings(book)]


@pytest.mark.parametrize("error", ["#NAME?", "#VALUE!", "#UNCALCULATED!"])
def test_an_answer_that_failed_is_passed_over_too(error):
    chart = [["No", "Name", "Rating", "R1"], [1, "Al", 1500, "W2"], [2, "Bo", 1400, None]]
    beside = [[*row, None, *[error] * 10] for row in chart]
    assert rated(read_tables({"": beside})) == rated(read_tables({"": chart}))


def test_the_status_names_the_first_mistake():
    book = Saved(example(), "wall_chart")
    book.paste(SHEET, "E7", [["W55"]])
    assert "No. 55, who is not listed" in book.value(SHEET, STATUS)


def test_make_room_prints_the_rows_in_use():
    book = Saved({}, "wall_chart")
    book.paste(SHEET, "B7", [[invented_name(n), "", 1500] for n in range(50)])
    assert book.value(SHEET, STATUS) == NOT_FITTED
    edits = choose("room", book.workbook, {}).edits
    assert [edit.area.height for edit in edits if isinstance(edit, SetPrintArea)] == [56]
    book.apply(edits)
    assert book.value(SHEET, STATUS) == ""


def test_in_libreoffice_a_copy_of_the_sheet_is_a_second_section(office, tmp_path):
    (path := tmp_path / "chart.xlsx").write_bytes(build("wall_chart", example()))
    with office.open(path, hidden=False) as book:
        book.dispatch(".uno:Move", DocName="chart", Index=32767, Copy=True)
        copy = book.sheet_names()[1]
        book.type(copy, "B2", "Reserve")
        book.paste(copy, "B7", [[invented_name(n), "", 900 + n] for n in range(20, 29)])
        shown = [new_ratings(book), new_ratings(book, copy)]
        book.save(saved := tmp_path / "saved.xlsx")
        book.export_pdf(pdf := tmp_path / "chart.pdf")
    event = read_file(saved)
    assert [section.name for section in event.sections] == ["Open", "Reserve"]
    assert rated(event) == shown
    pages = subprocess.run(["pdftotext", pdf, "-"], capture_output=True, text=True).stdout
    assert pages.count("\f") == 2
