"""A saved web page as rows: one for each row of a table, and one for each line of other text."""

import re
from html.parser import HTMLParser

from xlrating.crosstables.layouts import Transcript
from xlrating.errors import FileError
from xlrating.limits import MAX_CELLS

_PAGE = re.compile(r"\s*<(?:[!?]|[a-z][\w:]*[\s/>])", re.IGNORECASE)
_ARCHIVE = re.compile(r"^content-type: *(?:multipart|text)/", re.IGNORECASE | re.MULTILINE)
_UNSEEN = {"script", "style", "title", "select", "nav", "noscript", "template", "svg", "textarea"}
_HEADINGS = {"h1", "h2"}
_BLOCKS = {"p", "div", "br", "hr", "li", "caption", "center", "h3", "h4", "h5", "h6", *_HEADINGS}
_WIDEST_SPAN = 50


def is_web_page(text: str) -> bool:
    """Whether the text is HTML."""
    return bool(_PAGE.match(text))


def unpacked(text: str) -> str:
    """The body of a page saved as a single file (.mhtml) or of an email. Other text is as given."""
    if not (re.match(r"[\w-]+: ", text) and _ARCHIVE.search(text.partition("\n\n")[0])):
        return text
    from email import message_from_bytes, policy

    try:
        message = message_from_bytes(text.encode(errors="replace"), policy=policy.default)
        body = message.get_body(("html", "plain"))
        return body.get_content(errors="replace") if body else ""
    except (LookupError, ValueError, AttributeError, RecursionError):
        raise FileError("This saved page or email is damaged. Save it again.") from None


def transcribe_page(text: str) -> Transcript:
    """The rows that a browser shows of a page."""
    page = _PageParser()
    try:
        # Left unclosed, the parser drops a tag that never ends instead of rescanning it.
        page.feed(f"{text}\n<table>")
    except (AssertionError, ValueError):
        raise FileError(f"The page is damaged at line {page.getpos()[0]}. Save it again.") from None
    return page.transcript


class _PageParser(HTMLParser):
    """Real pages leave tags open and nest tables for layout, so no tree is built."""

    def __init__(self) -> None:
        super().__init__()
        self.transcript = Transcript()
        self.cells: list[list[str]] = [[]]
        """The pieces of text in each cell of the row so far."""
        self.in_row = self.in_pre = self.is_named = False
        self.unseen = ""
        self.next_column = self.heading_start = self.row_line = 0
        self.rows_spanned: dict[int, int] = {}
        """By column, the rows from this one down that a cell covers."""
        self.room = MAX_CELLS

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self.unseen or tag in _UNSEEN:
            self.unseen = self.unseen or tag
        elif tag in ("td", "th"):
            self._begin_cell(dict(attrs))
        else:
            self._break_at(tag)
            if tag in _HEADINGS:
                self.heading_start = len(self.cells[-1])
            self.in_pre |= tag == "pre"
            if tag == "tr":
                self.rows_spanned = {at: n - 1 for at, n in self.rows_spanned.items() if n > 1}

    def handle_endtag(self, tag: str) -> None:
        if self.unseen:
            self.unseen = "" if tag == self.unseen else self.unseen
            return
        if tag in _HEADINGS and not self.is_named:
            # Menus and banners come before it, and the first title is taken for the event's name.
            heading = "".join(self.cells[-1][self.heading_start :])
            self.transcript.add(["Event", " ".join(heading.split())])
            self.is_named = True
        self._break_at(tag)
        self.in_pre &= tag != "pre"

    def handle_data(self, data: str) -> None:
        if self.unseen:
            return
        first, *others = data.split("\n") if self.in_pre else [data]
        self.cells[-1].append(first)
        for below, line in enumerate(others):
            self._end_row(below)
            self.cells[-1].append(line)

    def _break_at(self, tag: str) -> None:
        if tag in ("table", "tr", "pre") or (tag in _BLOCKS and not self.in_row):
            self._end_row()
        elif tag in _BLOCKS:
            self.cells[-1].append(" ")
        if tag == "table":
            self.rows_spanned = {}

    def _begin_cell(self, attributes: dict[str, str | None]) -> None:
        if not self.in_row:
            self._end_row()
            self.in_row, self.cells, self.row_line = True, [], self.getpos()[0]
        column = self.next_column
        while column in self.rows_spanned:
            column += 1
        self.next_column = column + _span(attributes.get("colspan"))
        self.room -= self.next_column - len(self.cells)
        if self.room < 0:
            raise FileError(f"The page has over {MAX_CELLS:,} cells. Save a part of it.")
        self.cells += [[] for _ in range(column + 1 - len(self.cells))]
        if (height := _span(attributes.get("rowspan"))) > 1:
            self.rows_spanned |= dict.fromkeys(range(column, self.next_column), height)

    def _end_row(self, lines_below: int = 0) -> None:
        texts = ["".join(pieces) for pieces in self.cells]
        if not self.in_pre:
            texts = [" ".join(text.split()) for text in texts]
        if any(texts) or self.in_row:
            line = self.row_line if self.in_row else self.getpos()[0] + lines_below
            self.transcript.add(texts, f"line {line}")
        self.cells, self.in_row, self.next_column = [[]], False, 0


def _span(attribute: str | None) -> int:
    digits = re.match(r"[1-9][0-9]{0,3}", attribute or "")
    return min(int(digits[0]), _WIDEST_SPAN) if digits else 1
