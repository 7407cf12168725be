"""Telling what a text is, from its content, and reading it."""

from xlrating.crosstables.delimited import SEPARATORS
from xlrating.crosstables.json_values import documents_in, is_json
from xlrating.crosstables.layouts import NoResultsError, read_lines
from xlrating.crosstables.muir import read_muir
from xlrating.crosstables.pgn import is_pgn, read_pgn
from xlrating.crosstables.swisssys import is_swisssys, read_swisssys
from xlrating.crosstables.web_page import is_web_page, transcribe_page, unpacked
from xlrating.errors import FileError, Problem
from xlrating.event.section import Event
from xlrating.limits import MAX_CELLS, MAX_ROWS
from xlrating.tables.wall_chart import NO_HEADER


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
