"""Splitting lines of text into cells, and writing CSV in which text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise

from xlrating.errors import Problem, TableError
from xlrating.locations import Location
from xlrating.tables.cells.values import Cell, Rows, printable
from xlrating.tables.columns import HEADER_SEARCH_ROWS
from xlrating.tables.entry_columns import EntryColumn, round_named
from xlrating.tables.game_list import find_games_header
from xlrating.tables.table import InputTable
from xlrating.tables.wall_chart import find_chart_header

SEPARATORS = "\t,;|"

_WIDEST_LINE = 2000
_RULE = re.compile(r"[-=_+|:\s]*")
_WORD = re.compile(r"\S+")
_RESULT = re.compile(r"(?<!\S)([WDLXF] ?\d+[WB]?|-?[HBUXF]-+|---)(?!\S)", re.IGNORECASE)


def table_in(lines: Sequence[str]) -> Rows:
    """Split each line into cells. The separator is the one that makes the most of the header."""
    top = [line[:_WIDEST_LINE] for line in lines[:HEADER_SEARCH_ROWS]]
    known = {separator: _headings_known(top, separator) for separator in SEPARATORS}
    separator = max(known, key=lambda separator: known[separator])
    return split_at(lines, separator) if known[separator] else _aligned(lines)


def _headings_known(top: Sequence[str], separator: str) -> int:
    with suppress(TableError):
        table = InputTable("", [split_at([line], separator, strict=False)[0] for line in top])
        if header := find_chart_header(table):
            return len(header.columns)
        return 3 if find_games_header(table) else 0
    return 0


def split_at(lines: Sequence[str], separator: str, strict: bool = True) -> list[Sequence[str]]:
    """Split each line into cells, as CSV. Unless `strict`, a quotation mark may be left open."""
    reader = csv.reader(
        (f"{line}\n" for line in lines),
        delimiter=separator,
        # Text copied from a web page has tabs, and its quotation marks are part of the names.
        skipinitialspace=separator != "\t",
    )
    rows: list[Sequence[str]] = []
    try:
        for row in reader:
            rows.append(() if separator == "|" and _RULE.fullmatch("".join(row)) else row)
            if strict and reader.line_num > len(rows):
                _check_line_breaks(row, separator, len(rows))
                rows += [()] * (reader.line_num - len(rows))
    except csv.Error:
        text = "This line cannot be split into cells. Check it for a lone quotation mark."
        raise TableError([Problem(text, Location(row=len(rows) + 1))]) from None
    return rows


def _check_line_breaks(row: Sequence[str], separator: str, line: int) -> None:
    """A cell may hold a line break, but one that holds whole rows has swallowed players."""
    if any("\n" in cell and cell.count(separator) >= max(3, len(row)) for cell in row):
        raise TableError(
            [Problem("A quotation mark is never closed. Remove or close it.", Location(row=line))]
        )


def _aligned(lines: Sequence[str]) -> Rows:
    """Split aligned columns, as programs print them. Each header sets the columns below it."""
    texts = [line[:_WIDEST_LINE].expandtabs().replace("\xa0", " ") for line in lines]
    rows: list[Sequence[str]] = [() if _RULE.fullmatch(text) else [text] for text in texts]
    headers = [index for index, text in enumerate(texts) if _is_header(text)]
    for start, stop in pairwise([*headers, len(texts)]):
        players = [text for text in texts[start + 1 : stop] if _is_player(text)]
        if not players:
            continue
        cuts = _cuts(texts[start], players)
        for index in range(start, stop):
            text = texts[index]
            if rows[index] and not any(text[cut - 1 : cut].strip() for cut in cuts):
                rows[index] = [text[left:right] for left, right in pairwise([0, *cuts, len(text)])]
    return rows


def _is_header(text: str) -> bool:
    if not re.search(r"\b(name|player)\b", text, re.IGNORECASE) or _is_player(text):
        return False
    header = find_chart_header(
        InputTable("", [[text[start:end] for start, end in _headings(text)]])
    )
    return header is not None and bool(header.rounds)


def _is_player(text: str) -> bool:
    return bool(_RESULT.search(text)) and not _RULE.fullmatch(text)


def _headings(text: str) -> Iterator[tuple[int, int]]:
    """Words, of which two may make one heading: `Rd 1`, `USCF ID`."""
    spans = [word.span() for word in _WORD.finditer(text)]
    while spans:
        start, end = spans.pop(0)
        pair = text[start : spans[0][1]] if spans and spans[0][0] == end + 1 else ""
        if re.match(r"[a-z]+ ", pair, re.IGNORECASE) and (
            EntryColumn.named(pair) or round_named(pair)
        ):
            end = spans.pop(0)[1]
        yield start, end


def _cuts(header: str, players: Sequence[str]) -> list[int]:
    """Between each two headings, the end of the last gap that runs through all the players."""
    inked = {at for text in players for word in _WORD.finditer(text) for at in range(*word.span())}
    cuts = []
    for (_, left), (right, _) in pairwise(_headings(header)):
        if gaps := [at for at in range(left, right) if at not in inked]:
            cuts.append(gaps[-1] + 1)
    return cuts


# A spreadsheet set to split at semicolons starts a new cell there, quoted or not.
_FORMULA_START = re.compile(r"(^|;)(?=[\s\"]*[-+=@＋－＝＠])")


def csv_text(rows: Iterable[Iterable[Cell]]) -> str:
    """Write rows as CSV. Text that would run as a formula gets an apostrophe in front."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_inert, row) for row in rows)
    return text.getvalue()


def _inert(cell: Cell) -> Cell:
    if isinstance(cell, str):
        return _FORMULA_START.sub(r"\1'", printable(cell))
    return int(cell) if isinstance(cell, float) and cell.is_integer() else cell
