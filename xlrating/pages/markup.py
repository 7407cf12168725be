"""Pages as HTML. Every value goes through `text`, so that a name can never become markup."""

from collections.abc import Iterator
from functools import cache
from html import escape
from importlib.resources import files
from string import Template

from xlrating.pages.everyone import SECTION
from xlrating.pages.page import NOT_READY, NUMBER, RATING, SCORE, Heading, Listing, Page, Topic
from xlrating.pages.pairings import BOARD, OPPONENT, RESULT
from xlrating.tables.cells.values import printable

_CLASSES = {
    NUMBER.text: "number",
    RATING.text: "rating",
    SCORE.text: "total",
    BOARD.text: "board",
    OPPONENT.text: "opponent",
    RESULT.text: "result",
    "Why": "why",
    "Signature": "signature",
}
"""The columns that page.css treats apart from the others of their content."""
_MOST_COLUMNS_ON_A_PHONE = 3
_MOST_COLUMNS_AT_FULL_SIZE = 12
_MOST_UPRIGHT_COLUMNS = 16
_MOST_ROWS_KEPT_TOGETHER = 10


@cache
def source(name: str) -> str:
    """One of the HTML, style and script files in web_files."""
    return (files("xlrating.pages") / "web_files" / name).read_text(encoding="utf-8")


def filled(template: str, values: dict[str, str], **markup: str) -> str:
    """An HTML file with each `$name` replaced: by a value as text, or by markup as it is."""
    texts = {name: text(value) for name, value in values.items()}
    return Template(source(template)).substitute(texts | markup)


def text(value: str) -> str:
    """The value as text that is safe in an element or a quoted attribute."""
    return escape(printable(value))


def page_markup(page: Page, label: str, stamp: str, attributes: str) -> str:
    """A page as a `section`. On paper, the `stamp` says which event it is of, and how recent."""
    columns = max((len(_public(listing)) for listing in page.listings), default=0)
    rows = sum(len(listing.rows) for listing in page.listings)
    is_quad = page.topic is Topic.PAIRINGS and len(page.listings) > 1
    is_short = is_quad or rows <= _MOST_ROWS_KEPT_TOGETHER
    is_wide = columns > _MOST_UPRIGHT_COLUMNS
    classes = ["short"] * is_short + ["wide"] * is_wide
    fitting = _MOST_UPRIGHT_COLUMNS if is_wide else _MOST_COLUMNS_AT_FULL_SIZE
    scale = min(1, fitting / max(columns, 1))
    lines = [f'<section class="{" ".join(classes)}" style="--scale: {scale:.2f}"{attributes}>']
    title = f"<h2>{label} <span>{text(page.title)}</span></h2>"
    if page.stopped_by:
        lines.append(f"{title}<p>{NOT_READY}</p>")
    for index, listing in enumerate(page.listings):
        top = f'<small class="stamp">{text(stamp)}</small>{title}'
        if index:
            top = f"<b>{text(page.section)}</b> "
        lines += _table(listing, top + text(listing.caption))
    lines += (f'<p class="note">{text(note)}</p>' for note in page.notes)
    return "\n".join([*lines, "</section>"])


def _public(listing: Listing) -> dict[int, Heading]:
    """By index. A column with no heading only keeps the others in their places on a sheet."""
    return {n: one for n, one in enumerate(listing.headings) if one.text and not one.private}


def _table(listing: Listing, title: str) -> Iterator[str]:
    headings = _public(listing)
    blank = {index for index in headings if all(row[index] == "" for row in listing.rows)}
    classes = {index: _classes(heading, index in blank) for index, heading in headings.items()}
    on_a_phone = [one for index, one in headings.items() if index not in blank and one != NUMBER]
    folds = len(on_a_phone) > _MOST_COLUMNS_ON_A_PHONE and RESULT not in listing.headings
    yield '<table class="folds">' if folds else "<table>"
    yield f'<thead><tr class="title"><td colspan="{len(headings)}">{title}<tr class="headings">'
    yield "".join(f'<th class="{classes[n]}">{_lines(one.text)}' for n, one in headings.items())
    yield "<tbody>"
    shaded = set(listing.shaded)
    for index, row in enumerate(listing.rows):
        attributes = ' class="shaded"' if index in shaded else ""
        if SECTION in listing.headings:
            section, _, _ = str(row[listing.headings.index(SECTION)]).partition("\n")
            attributes += f' data-section="{text(section)}"'
        cells = (
            f'<td class="{classes[n]}">{_lines(heading.content.spell(row[n]))}'
            for n, heading in headings.items()
        )
        yield f"<tr{attributes}>{''.join(cells)}"
    yield "</table>"


def _classes(heading: Heading, is_blank: bool) -> str:
    classes = heading.content.value, _CLASSES.get(heading.text), "blank" if is_blank else ""
    return " ".join(filter(None, classes))


def _lines(cell: str) -> str:
    """What follows a line break is a second, smaller line."""
    first, *rest = cell.split("\n")
    return text(first) + "".join(f" <small>{text(line)}</small>" for line in rest if line)
