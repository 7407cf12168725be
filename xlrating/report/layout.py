"""The three files of a report: their fields, and the dBASE III container."""

import struct
from collections.abc import Sequence
from datetime import date
from pathlib import Path

from xlrating.errors import FileError
from xlrating.limits import MAX_CELLS, MAX_ROWS

HEADER, SECTIONS, PLAYERS = FILE_NAMES = "THEXPORT.DBF", "TSEXPORT.DBF", "TDEXPORT.DBF"

Fields = dict[str, int]
Values = dict[str, str]

HEADER_FIELDS: Fields = {
    "H_FORMAT": 5,
    "H_PROGRAM": 10,
    "H_EVENT_ID": 12,
    "H_NAME": 35,
    "H_TOT_SECT": 2,
    "H_BEG_DATE": 8,
    "H_END_DATE": 8,
    "H_AFF_ID": 8,
    "H_CITY": 21,
    "H_STATE": 2,
    "H_ZIPCODE": 10,
    "H_COUNTRY": 21,
    "H_SENDCROS": 1,
    "H_CTD_ID": 8,
    "H_ATD_ID": 8,
    "H_OTHER_TD": 255,
}
SECTION_FIELDS: Fields = {
    "S_EVENT_ID": 12,
    "S_SEC_NUM": 2,
    "S_SEC_NAME": 30,
    "S_R_SYSTEM": 1,
    "S_TIMECTL": 40,
    "S_CTD_ID": 8,
    "S_ATD_ID": 8,
    "S_TRN_TYPE": 1,
    "S_TOT_RNDS": 2,
    "S_LST_PAIR": 4,
    "S_BEG_DATE": 8,
    "S_END_DATE": 8,
    "S_SCH_LVL": 1,
    "S_GR_PRIX": 1,
    "S_GP_PTS": 3,
    "S_FIDE": 1,
}
PLAYER_FIELDS: Fields = {
    "D_EVENT_ID": 12,
    "D_SEC_NUM": 2,
    "D_PAIR_NUM": 4,
    "D_MEM_ID": 8,
    "D_NAME": 30,
    "D_STATE": 2,
    "D_RATING": 4,
}
ROUND_WIDTH = 7


def round_field(number: int) -> str:
    """The name of the field that holds a round's result."""
    return f"D_RND{number:02}"


_DESCRIPTOR = 32


def dbf_bytes(fields: Fields, records: Sequence[Values], day: date) -> bytes:
    """Write a DBF file. The values must be ASCII and fit; a field that is left out is blank."""
    sizes = len(records), _DESCRIPTOR * (len(fields) + 1) + 1, sum(fields.values()) + 1
    head = struct.pack("<4BIHH20x", 0x03, day.year - 1900, day.month, day.day, *sizes)
    head += b"".join(struct.pack("11sc4xB15x", f.encode(), b"C", w) for f, w in fields.items())
    body = "".join(
        " " + "".join(record.get(name, "").ljust(width) for name, width in fields.items())
        for record in records
    )
    return head + b"\r" + body.encode("ascii") + b"\x1a"


def is_dbf(content: bytes) -> bool:
    """Whether the content is one of a rating report's three files."""
    head, first_field = content[:_DESCRIPTOR], content[_DESCRIPTOR : _DESCRIPTOR + 2]
    return b"\0" in head and first_field.upper() in (b"H_", b"S_", b"D_")


def read_records(path: Path) -> list[Values]:
    """Read each record's text fields, by their names in upper case."""
    from dbfread import DBF

    damaged = FileError(f"{path} is damaged or cut short. Have the report written again.")
    try:
        table = DBF(path, "latin-1", ignorecase=False, raw=True, ignore_missing_memofile=True)
        header, widths = table.header, [field.length for field in table.fields]
        room = (path.stat().st_size - header.headerlen) // (sum(widths) + 1)
        if header.recordlen != sum(widths) + 1 or room < header.numrecords:
            raise damaged
        if room > MAX_ROWS or room * len(widths) > MAX_CELLS:
            raise FileError(f"{path} is far larger than any rating report.")
        text = {field.name for field in table.fields if field.type != "M"}
        return [
            {
                name.upper(): value.decode("cp1252", "replace").strip("\0 ")
                for name, value in record.items()
                if name in text
            }
            for record in table
        ]
    except (OSError, ValueError, struct.error) as error:
        raise damaged from error
