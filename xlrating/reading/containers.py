"""Opening a file as a workbook or as text. Its content tells its format; its name does not."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from xlrating.crosstables.delimited import SEPARATORS
from xlrating.crosstables.json_values import documents_in, is_json
from xlrating.crosstables.layouts import NoResultsError, read_lines
from xlrating.crosstables.muir import read_muir
from xlrating.crosstables.pgn import is_pgn, read_pgn
from xlrating.crosstables.swisssys import is_swisssys, read_swisssys
from xlrating.crosstables.web_page import is_web_page, transcribe_page, unpacked
from xlrating.errors import FileError, Problem
from xlrating.event.section import Event
from xlrating.limits import MAX_CELLS, MAX_FILE_BYTES, MAX_ROWS
from xlrating.tables.wall_chart import NO_HEADER
from xlrating.xlsx.workbook import Workbook

_ZIP = b"PK\x03\x04", b"PK\x05\x06"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_OPEN_DOCUMENT = b"application/vnd.oasis.opendocument"
_WHAT_IS_READ = (
    "xlrating reads a workbook (.xlsx, .ods or .xls), a table as CSV, text or a saved web page, "
    "a US Chess crosstable, a SwissSys .sjson file, PGN, TRF, and a rating report's DBF files."
)
_COPY = "Open it, copy the table, and paste that into a text file or a workbook."
_EXPORT = "Open it in the program that made it, and export the standings or the rating report."
# What a file begins with, what it is, and what to do about it.
_NOT_READ = (
    (rb"%PDF-", "a PDF", _COPY),
    (rb"\{\\rtf", "a rich text document", _COPY),
    (rb"bplist00", "a Safari web archive", "Save the page again, as Page Source."),
    (
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyphei",
        "a picture",
        "Type its table in.",
    ),
    (rb"\x1f\x8b|Rar!\x1a|7z\xbc\xaf", "a packed archive", "Unpack it and use what is inside."),
    (rb"SQLite format 3|....Standard (Jet|ACE) DB", "a database", _EXPORT),
    (
        rb".{0,500}<(\w+:)?Workbook\b.{0,500}office:spreadsheet",
        "an XML spreadsheet of 2003",
        "Open it in Excel or LibreOffice, and save it as .xlsx.",
    ),
)
# The formats of these are not published, so only the name tells them.
_PROGRAM_FILES = (
    (r"\.(s\d\d?[a-e]|bk|sro|srr)", "one of SwissSys's working files"),
    (r"\.tmt|\.trn", "a pairing program's own tournament file"),
    (r"\.tu[nrtm]x?", "a Swiss-Manager tournament file"),
)


class OpenedFile(NamedTuple):
    """A file that has been read from the disk, once for all who need it."""

    path: Path
    content: bytes
    """Empty for a folder."""
    workbook: Workbook | None
    """None for anything but a spreadsheet."""


def open_file(path: Path) -> OpenedFile:
    """Read a file, and its cells if it is a workbook. A folder passes, as it may be a report's."""
    content = b"" if _is_folder(path) else read_bytes(path)
    return OpenedFile(path, content, workbook_in(content))


def read_bytes(path: Path) -> bytes:
    """Read a whole file, unless it is empty or over the limit of size."""
    try:
        with path.open("rb") as file:
            size = path.stat().st_size
            # A pipe gives its size as 0.
            content = b"" if size > MAX_FILE_BYTES else file.read(size or MAX_FILE_BYTES + 1)
    except FileNotFoundError:
        raise FileError(f"{path} does not exist. Check its name and folder.") from None
    except OSError as error:
        if _is_folder(path):
            raise FileError(f"{path} is a folder. Name a file in it.") from None
        raise FileError(
            f"Cannot read {path}: {error.strerror}. Close it in any other program, and try again."
        ) from error
    if max(size, len(content)) > MAX_FILE_BYTES:
        raise FileError(f"{path} is over the limit of {MAX_FILE_BYTES // 1_000_000} MB. Split it.")
    if not content:
        raise FileError(f"{path} is empty. Save it again.")
    return content


def _is_folder(path: Path) -> bool:
    """Whether the path is a folder. `Path.is_dir` would raise on a name that is too long."""
    return os.path.isdir(path)  # noqa: PTH112


def workbook_in(content: bytes) -> Workbook | None:
    """Read an .xlsx, .ods or .xls file. Anything that is no spreadsheet gives None."""
    # Each reader is imported when needed, since loading one takes longer than rating a text.
    is_flat_document = content.startswith(b"<?xml") and b"<office:document " in content[:500]
    if is_flat_document or (content.startswith(_ZIP) and _is_open_document(content)):
        from xlrating.reading.ods import read_ods

        return read_ods(content)
    if content.startswith(_ZIP):
        from xlrating.xlsx.sheets import read_workbook

        return read_workbook(content)
    if content.startswith(_OLD_OFFICE):
        from xlrating.reading.xls import read_xls

        return read_xls(content)
    return None


def _is_open_document(archive: bytes) -> bool:
    return b"mimetype" + _OPEN_DOCUMENT in archive[:200] or b"META-INF/manifest.xml" in archive


def text_in(content: bytes, path: Path) -> str:
    """Decode a text file. Any other file is refused, and called what it is."""
    from charset_normalizer import from_bytes

    for signature, kind, advice in _NOT_READ:
        if re.match(signature, content, re.DOTALL):
            raise FileError(f"{path} is {kind}, which cannot be read. {advice}")
    # With one byte to judge by, it takes the first encoding that fits, not the likeliest language.
    encodings = ["utf_8", "utf_16", "cp1252"]
    matches = from_bytes(
        content, steps=1, chunk_size=1, threshold=10, cp_isolation=encodings,
        preemptive_behaviour=False,
    )  # fmt: skip
    text = str(matches.best() or "")
    if text and text.count("\0", 0, 1000) <= 3:
        return text
    refuse_program_file(path)
    raise FileError(f"{path} is not a kind of file that can be read. {_WHAT_IS_READ}")


def refuse_program_file(path: Path) -> None:
    """Call a file that could not be read what its name says, if that is a pairing program's."""
    for suffix, kind in _PROGRAM_FILES:
        if re.fullmatch(suffix, path.suffix.lower()):
            raise FileError(f"{path} is {kind}, which cannot be read. {_EXPORT}")


def read_text(text: str) -> Event:
    """Read the event in a crosstable, a table, a web page, JSON or PGN."""
    text = tidy_text(text)
    if is_json(text):
        documents = list(documents_in(text))
        return read_swisssys(documents[0]) if is_swisssys(documents[0]) else read_muir(documents)
    if is_web_page(text):
        return _read_page(text)
    return read_pgn(text) if is_pgn(text) else read_lines(text.split("\n"))


def tidy_text(text: str) -> str:
    """The text with plain line ends and out of any envelope, unless it is over the limits."""
    text = _with_plain_line_ends(unpacked(_with_plain_line_ends(text.lstrip("\ufeff"))))
    if text.count("\n") > MAX_ROWS or max(map(text.count, SEPARATORS + "<")) > MAX_CELLS:
        raise FileError(f"The file has over {MAX_ROWS:,} lines or {MAX_CELLS:,} cells. Split it.")
    return text


def _with_plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _read_page(text: str) -> Event:
    try:
        return transcribe_page(text).read()
    except NoResultsError as error:
        if error.problems[0].text != NO_HEADER:
            raise
    is_xml = text.lstrip().startswith("<?xml") and "<html" not in text[:2000].lower()
    advice = "Open the crosstable itself, copy it, and paste that into a text file or a workbook."
    kind = "an XML file" if is_xml else "a web page"
    raise NoResultsError([Problem(f"This is {kind} with no crosstable in it. {advice}")])
