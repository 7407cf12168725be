import io
import random
import zipfile
from contextlib import suppress

import pytest

from tests.xlsx.small_books import SHEET, book, saved
from xlrating.errors import FileError, XlratingError
from xlrating.xlsx import package
from xlrating.xlsx.editing import calculate
from xlrating.xlsx.package import read_parts, worksheet_parts, write_parts
from xlrating.xlsx.spellings import spelled_bare

GOOD = saved(book({"A1": 2000, "B1": "=ELO_K(Top)", "C1:C2": "=B1*{1;2}"}, {"Top": "Main!$A$1"}))
PARTS = read_parts(GOOD)
OLD_OFFICE = bytes.fromhex("d0cf11e0a1b11ae1") + bytes(500)


def flagged_as_encrypted(content):
    flags = content.index(b"PK\x01\x02") + 8
    return content[:flags] + b"\x01" + content[flags + 1 :]


def test_parts_survive_and_nothing_records_the_time():
    content = write_parts(PARTS)
    assert read_parts(content) == PARTS
    members = zipfile.ZipFile(io.BytesIO(content)).infolist()
    assert members[0].filename == "[Content_Types].xml"
    assert {member.date_time for member in members} == {(1980, 1, 1, 0, 0, 0)}
    assert worksheet_parts(PARTS) == {"Main": SHEET}


REFUSED = [
    ("not a workbook", b"No,Name\n1,Ann\n"),
    (r"\.xls\.", OLD_OFFICE),
    ("password", OLD_OFFICE + "EncryptedPackage".encode("utf-16-le")),
    ("password", flagged_as_encrypted(GOOD)),
    (r"\.ods", write_parts({"mimetype": b"", "content.xml": b""})),
    (r"\.xlsb", write_parts(PARTS | {"xl/workbook.bin": b""})),
    ("Unpack it", write_parts({"event.xlsx": GOOD})),
    ("cut short", GOOD[:-200]),
    ("unreadable", write_parts(PARTS | {"xl/workbook.xml": b"<workbook"})),
    ("not a workbook", write_parts(PARTS | {"xl/workbook.xml": b"<presentation/>"})),
]


@pytest.mark.parametrize(("message", "content"), REFUSED, ids=[case[0] for case in REFUSED])
def test_other_files_are_refused(message, content):
    with pytest.raises(FileError, match=message):
        read_parts(content)


@pytest.mark.parametrize("limit", ["MAX_FILE_BYTES", "MAX_UNPACKED_BYTES"])
def test_size_limits(monkeypatch, limit):
    monkeypatch.setattr(package, limit, 1000)
    with pytest.raises(FileError, match="over the limit"):
        read_parts(GOOD)


def mutated(content, chance):
    at = chance.randrange(len(content))
    new = chance.choice([b"", b"0", b"9999999", b'"', b"<", b"A", chance.randbytes(1)])
    return content[:at] + new + content[at + chance.choice([0, 1, 1, 8]) :]


def test_damage_gives_a_result_or_our_own_error():
    chance = random.Random(3)
    for _ in range(400):
        name = chance.choice([None, SHEET, SHEET, *PARTS])
        content = write_parts(PARTS | {name: mutated(PARTS[name], chance)}) if name else None
        with suppress(XlratingError):
            result = calculate(content or mutated(GOOD, chance)).content
            assert spelled_bare(read_parts(result)).keys() >= {SHEET}
