"""Files as such: encodings, workbooks, wrong kinds and limits."""

import csv
import io
from datetime import datetime

import openpyxl
import pytest
from openpyxl.utils.datetime import MAC_EPOCH

from tests.reading.helpers import MSA, cells_of, results_of
from xlrating.crosstables.delimited import csv_text
from xlrating.errors import FileError, Problem, TableError, XlratingError, located
from xlrating.limits import MAX_FILE_BYTES
from xlrating.locations import Location
from xlrating.reading import read_file
from xlrating.xlsx.package import read_parts, write_parts
from xlrating.xlsx.sheets import read_workbook

CHART = "No,Name,Rating,R1,Pts\n1,{},1500,D2,½\n2,Bo,1400,D1,½\n"
SHEET = "xl/worksheets/sheet1.xml"


@pytest.fixture
def read(tmp_path):
    def read_content(content, name="event.dat"):
        (tmp_path / name).write_bytes(content)
        return read_file(tmp_path / name)

    return read_content


def workbook(rows, epoch=None):
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.active.title = "Open"
    book.epoch = epoch or book.epoch
    for row in rows:
        book.active.append(row)
    book.save(content)
    return content.getvalue()


def with_xml(content, old, new):
    parts = read_parts(content)
    assert old in parts[SHEET]
    return write_parts(parts | {SHEET: parts[SHEET].replace(old, new)})


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        (name, encoding)
        for name in (
            "Ann",
            "José Núñez",
            "Zoë O’Brien",
            "Åsa Müller-Œuf",
            "Иван",
            "王小明",
            "علي",
            "A ♞",
        )
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")
        if encoding != "cp1252" or "?" not in name.encode(encoding, "replace").decode(encoding)
    ],
)
def test_encodings(read, name, encoding):
    entry = read(CHART.format(name).encode(encoding)).sections[0].entries[0]
    assert (entry.name, entry.score) == (name, 0.5)


def test_the_content_tells_the_format_and_the_name_does_not(read):
    assert read(MSA.encode(), "event.xlsx").sections[0].name == "OPEN"
    book = workbook(cells_of(CHART.format("Ann")))
    assert results_of(read(book, "event.csv").sections[0]) == ["D2", "D1"]


def test_a_crosstable_pasted_into_a_workbook(read):
    book = workbook([None, *line.split("\t")] for line in MSA.splitlines())
    assert results_of(read(book).sections[0]) == ["W2w W3b", "L1b B", "H L1w"]


@pytest.mark.parametrize("epoch", [None, MAC_EPOCH])
def test_sheets_start_at_row_1_and_column_a(epoch):
    day = datetime(2026, 3, 28)
    rows = read_workbook(workbook([[], [None, "x", 1.5, day, True]], epoch)).sheets["Open"]
    assert [list(row) for row in rows] == [[], [None, "x", 1.5, day, True]]


def test_a_formula_with_no_stored_value_is_no_blank(read):
    book = workbook(cells_of(CHART.format("Ann").replace("1400", "=1000+400")))
    with pytest.raises(TableError, match=r"^Open!C3: .* a formula with no stored value"):
        read(book)
    stored = with_xml(book, b"<v />", b"<v>1400</v>")
    assert read(stored).sections[0].entries[1].record.rating == 1400
    empty_text = with_xml(book, b'<c r="C3">', b'<c r="C3" t="str">')
    assert read(empty_text).sections[0].entries[1].record.rating is None


def test_formatted_cells_take_no_room():
    blank = b'<row r="%d" ht="20"><c r="A%d" s="0"/><c r="XFD%d" s="0"/></row>'
    rows = b"".join(blank % (n, n, n) for n in (*range(4, 20_000), 1_048_576))
    book = with_xml(workbook(cells_of(CHART)), b"</sheetData>", rows + b"</sheetData>")
    assert list(map(len, read_workbook(book).sheets["Open"])) == [5, 5, 5]


def test_a_few_cells_far_apart_cannot_fill_the_memory():
    far = b"".join(b'<row r="%d"><c r="XFD%d"><v>1</v></c></row>' % (n, n) for n in range(4, 999))
    with pytest.raises(FileError, match="10,000,000 cells"):
        dict(
            read_workbook(
                with_xml(workbook(cells_of(CHART)), b"</sheetData>", far + b"</sheetData>")
            ).sheets
        )


def test_one_endless_row_cannot_fill_the_memory():
    with pytest.raises(FileError, match="limit"):
        dict(
            read_workbook(
                with_xml(workbook([["x"]]), b"</row>", b"<c/>" * 1_100_000 + b"</row>")
            ).sheets
        )


@pytest.mark.parametrize(
    ("old", "new"),
    [(b"</sheetData>", b""), (b"<v>1500", b"<v>15oo"), (b'<row r="3"', b'<row r="99999999999"')],
)
def test_a_damaged_sheet(old, new):
    with pytest.raises(FileError, match="damaged"):
        dict(read_workbook(with_xml(workbook(cells_of(CHART)), old, new)).sheets)


def test_problems_get_their_places_on_a_sheet():
    problems = located(
        [Problem("c", Location(row=7, column=28)), Problem("b", Location(row=7)), Problem("a")],
        "Open",
    )
    assert list(map(str, problems)) == ["Open: a", "Open, row 7: b", "Open!AB7: c"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"No,Name,Rating,R1\n", "no players"),
        (b"%PDF-1.7\n", "is a PDF"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01", "is a picture"),
        (bytes(range(256)) * 2 + bytes(9), "not a kind of file"),
        (b"{\\rtf1 No Name}", "rich text"),
        (b'<?xml version="1.0"?><players/>', "an XML file"),
        (b'{"players": []}', "This JSON is not"),
        (bytes.fromhex("d0cf11e0a1b11ae1") + "WordDocument\0".encode("utf-16-le"), "a Word doc"),
        (b"<!DOCTYPE html><table>", "web page"),
        (bytes.fromhex("d0cf11e0a1b11ae1") + "Workbook\0".encode("utf-16-le"), "damaged"),
        (bytes.fromhex("d0cf11e0a1b11ae1") + "EncryptedPackage".encode("utf-16-le"), "password"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"a\n" * 1_100_000, "1,048,576 lines"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_files_that_are_refused(read, content, cause):
    with pytest.raises(XlratingError, match=cause):
        read(content)


def test_paths_that_are_refused(tmp_path):
    with (tmp_path / "huge").open("wb") as huge:
        huge.truncate(MAX_FILE_BYTES + 1)
    causes = {"huge": "100 MB", "absent": "does not exist", "": "no THEXPORT", "x" * 999: "Cannot"}
    for name, cause in causes.items():
        with pytest.raises(FileError, match=cause):
            read_file(tmp_path / name)


def test_text_stays_text_in_a_csv():
    names = ["=1+1", "+SUM(A1)", "@x", "-2", "\t=1", "a;=1", "\x1b[2Jb\r\n", "Ann-Marie"]
    (row,) = csv.reader(io.StringIO(csv_text([[*names, -2.0, 1.5]])))
    assert row[:6] == ["'=1+1", "'+SUM(A1)", "'@x", "'-2", "' =1", "a;'=1"]
    assert row[6:] == [" [2Jb  ", "Ann-Marie", "-2", "1.5"]
