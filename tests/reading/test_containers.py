"""Spreadsheets other than .xlsx, and the encodings of text."""

import io
import random
import zipfile
from datetime import datetime
from pathlib import Path

import openpyxl
import pytest

from tests.hosts.office import convert
from xlrating.errors import FileError, XlratingError
from xlrating.rating.event import rate_event
from xlrating.reading import content_in, read_file, read_workbook_file
from xlrating.reading.containers import text_in, workbook_in
from xlrating.tables.cells.values import UNCALCULATED
from xlrating.workbook.catalog import EXAMPLES, build
from xlrating.xlsx.workbook import Area

CELLS = [
    ["Invented  Open", None, datetime(2026, 3, 28)],
    [],
    ["撑弧 ½", 1500.25, 7, 7, True, "09900001", "=1/0"],
]


@pytest.fixture(scope="module", params=["ods", "xls"])
def saved_by_libreoffice(request, tmp_path_factory):
    """The paths of an event workbook and of a few cells, saved in the other format."""
    folder = tmp_path_factory.mktemp(request.param)
    (folder / "event.xlsx").write_bytes(build("swiss", EXAMPLES["swiss"]()))
    book = openpyxl.Workbook()
    for row in CELLS:
        book.active.append(row)
    book.save(folder / "cells.xlsx")
    return convert(request.param, folder / "event.xlsx", folder / "cells.xlsx")


def test_our_event_workbook_reads_the_same(saved_by_libreoffice):
    path, _ = saved_by_libreoffice
    original = read_file(path.with_suffix(".xlsx"))
    assert len(original.sections) > 1
    assert rate_event(content_in(read_workbook_file(path))) == rate_event(original)


def test_each_kind_of_value(saved_by_libreoffice):
    (rows,) = read_workbook_file(saved_by_libreoffice[1]).sheets.values()
    assert rows == [*CELLS[:2], [*CELLS[2][:-1], "#DIV/0!"]]


def test_damage_is_never_a_traceback(saved_by_libreoffice):
    content, chance = saved_by_libreoffice[1].read_bytes(), random.Random(1)
    refusals = 0
    for _ in range(200):
        damaged = bytearray(content)
        for _ in range(5):
            damaged[chance.randrange(8, len(content))] = chance.randrange(256)
        try:
            workbook_in(bytes(damaged))
        except XlratingError:
            refusals += 1
    assert refusals


def ods_of(body, manifest=""):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("META-INF/manifest.xml", manifest)
        archive.writestr("content.xml", f"<office:document {spaces}>{body}</office:document>")
    return content.getvalue()


def sheet_of(cell, rows=1, columns=1):
    return (
        '<office:spreadsheet><table:table table:name="It\'s">'
        f'<table:table-row table:number-rows-repeated="{rows}">'
        f'<table:table-cell table:number-columns-repeated="{columns}" {cell}</table:table-cell>'
        "</table:table-row></table:table>"
        "<table:named-range table:name=\"Top\" table:cell-range-address=\"$'It''s'.$A$2:.$C$9\"/>"
        "</office:spreadsheet>"
    )


def test_empty_repeats_cost_nothing_and_names_are_read():
    workbook = workbook_in(ods_of(sheet_of(">", 1_048_576, 16_384)))
    assert (workbook.sheets, workbook.names) == ({"It's": []}, {"top": Area("It's", 2, 1, 8, 3)})


def test_a_comment_is_no_value_and_a_formula_needs_one():
    noted = "><office:annotation><text:p>Hm</text:p></office:annotation><text:p>Ann</text:p>"
    assert workbook_in(ods_of(sheet_of(noted))).sheets["It's"] == [["Ann"]]
    assert workbook_in(ods_of(sheet_of('table:formula="1">'))).sheets["It's"] == [[UNCALCULATED]]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (ods_of(sheet_of("><text:p>x</text:p>", 1_000_000, 16_000)), "limit"),
        (ods_of(sheet_of("><text:p>x</text:p>", 1, 10**12)), "limit"),
        (ods_of("", manifest="<encryption-data/>"), "password"),
        (ods_of("<office:text/>"), "not a spreadsheet"),
        (ods_of("<unclosed>"), "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_documents_that_are_refused(content, cause):
    with pytest.raises(FileError, match=cause):
        workbook_in(content)


def test_valid_utf_8_is_never_garbled():
    chance = random.Random(1)
    alphabets = (0xA1, 0x17F), (0x400, 0x4FF), (0x4E00, 0x9FFF), (0xAC00, 0xD7A3), (0x2654, 0x265F)
    for _ in range(300):
        letters = [chr(chance.randint(*chance.choice(alphabets))) for _ in range(4)]
        text = chance.choice(["", "No,Name\n1,"]) + "".join(letters) * chance.randint(1, 9)
        assert text_in(text.encode(), Path("chart.csv")) == text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_the_other_encodings(encoding):
    text = "Name,Total\nZoë O’Núñez,2½\n"
    assert text_in(text.encode(encoding), Path("chart.csv")) == text


def test_a_pairing_programs_own_file_is_called_that(tmp_path):
    for name, kind in ("open.S4C", "SwissSys"), ("open.tunx", "Swiss-Manager"):
        (tmp_path / name).write_text("12\n3\nOpen\n")
        with pytest.raises(FileError, match=kind):
            read_file(tmp_path / name)
