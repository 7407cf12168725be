"""An event's pages as one web page, with no script and nothing to fetch."""

from collections.abc import Iterator, Sequence
from html import escape
from importlib.resources import files

from xlrating.pages.page import NOT_READY, NUMBER, RATING, Heading, Listing, Page, Topic
from xlrating.tables.cells.values import printable

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_ROLL = '<label class="roll"><input type="checkbox" id="roll">Roll by itself</label>'
_ROWS_IN_A_TITLE = 5
_MOST_UPRIGHT_COLUMNS = 11
_CLASSES = {NUMBER: "number", RATING: "rating"}
_MOST_COLUMNS_AT_FULL_SIZE = 14


def web_page(title: str, subtitle: str, pages: Sequence[Page]) -> str:
    """The whole document. Buttons narrow it to one topic or section, on screen and on paper."""
    topics = _Choice("topic", "All sheets", [page.topic.value for page in pages])
    sections = _Choice("section", "All sections", [page.section for page in pages])
    marks = [f"{topics.mark(page.topic.value)} {sections.mark(page.section)}" for page in pages]
    heights = [_ROWS_IN_A_TITLE + sum(len(one.rows) for one in page.listings) for page in pages]
    event = _text(" · ".join(filter(None, (title, subtitle))))
    style = (files("xlrating.pages") / "web.css").read_text(encoding="utf-8")
    lines = [
        "<!doctype html>",
        '<html lang="en">',
        '<meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{_text(title)}</title>",
        "<style>", style, *topics.rules(heights), *sections.rules(heights), "</style>",
        "<body>",
        f"<header><h1>{_text(title)}</h1><p>{_text(subtitle)}</p></header>",
        f"<nav>{topics.buttons()}{sections.buttons()}{_ROLL}</nav>",
        f'<main style="--rows: {sum(heights)}"><div>',
        *(line for p, mark in zip(pages, marks, strict=True) for line in _sheet(p, mark, event)),
        "</div></main>",
        "</html>\n",
    ]  # fmt: skip
    return "\n".join(lines)


class _Choice:
    """A row of buttons, each of which hides all pages but those of one name."""

    def __init__(self, group: str, everything: str, name_of_each_page: Sequence[str]) -> None:
        self._group = group
        self._everything = everything
        self._names = name_of_each_page
        self._marks = {name: f"{group}{n}" for n, name in enumerate(dict.fromkeys(self._names))}

    def mark(self, name: str) -> str:
        """The class of the name's pages, which is also the ID of its button."""
        return self._marks[name]

    def buttons(self) -> str:
        button = f'<label><input type="radio" name="{self._group}" {{}}>{{}}</label>'.format
        each = [button(f'id="{mark}"', _text(name)) for name, mark in self._marks.items()]
        if len(each) < 2:
            return ""
        return f"<div>{button('checked', self._everything)}{''.join(each)}</div>"

    def rules(self, heights: Sequence[int]) -> Iterator[str]:
        """Each also gives the share of the rows that it leaves, which times the rolling."""
        rows, total = dict.fromkeys(self._marks, 0), sum(heights)
        for name, height in zip(self._names, heights, strict=True):
            rows[name] += height
        for name, mark in self._marks.items():
            chosen = f"nav:has(#{mark}:checked) + main"
            yield f"{chosen} section:not(.{mark}) {{ display: none }}"
            yield f"{chosen} {{ --{self._group}: {rows[name] / total:.4f} }}"


def _sheet(page: Page, mark: str, event: str) -> Iterator[str]:
    widths = (sum(not heading.private for heading in one.headings) for one in page.listings)
    columns = max(widths, default=0)
    wide = " wide" if columns > _MOST_UPRIGHT_COLUMNS else ""
    size = min(1, _MOST_COLUMNS_AT_FULL_SIZE / max(columns, 1))
    topic = page.topic.name.lower()
    yield f'<section class="{topic} {mark}{wide}" style="--size: {size:.2f}">'
    title = f"{page.topic.value} <span>{_text(page.title)}</span>"
    yield f"<hgroup><p>{event}</p><h2>{title}</h2></hgroup><div>"
    if page.stopped_by:
        yield f"<p>{NOT_READY}</p>"
    for listing in page.listings:
        yield from _table(listing, explained=page.topic is Topic.AWARDS)
    yield from (f"<p>{_text(note)}</p>" for note in page.notes)
    yield "</div></section>"


def _table(listing: Listing, *, explained: bool) -> Iterator[str]:
    """The last column of an `explained` listing goes under its row, where a phone has room."""
    shown = [(at, heading) for at, heading in enumerate(listing.headings) if not heading.private]
    remark = shown.pop()[0] if explained else None
    classes = {
        at: _classes(heading, any(row[at] != "" for row in listing.rows)) for at, heading in shown
    }
    yield '<div class="listing"><table>'
    if listing.caption:
        yield f"<caption>{_text(listing.caption)}</caption>"
    headings = (f'<th class="{classes[at]}">{_text(heading.text)}</th>' for at, heading in shown)
    yield f"<thead><tr>{''.join(headings)}</tr></thead>"
    shaded = set(listing.shaded or range(1, len(listing.rows), 2))
    for index, row in enumerate(listing.rows):
        cells = (
            f'<td class="{classes[at]}">{_text(h.content.spell(row[at]))}</td>' for at, h in shown
        )
        words = "" if remark is None else _text(str(row[remark]))
        under = words and f'<tr><td class="remark" colspan="{len(shown)}">{words}</td></tr>'
        opening = '<tbody class="shaded">' if index in shaded else "<tbody>"
        yield f"{opening}<tr>{''.join(cells)}</tr>{under}</tbody>"
    yield "</table></div>"


def _classes(heading: Heading, filled: bool) -> str:
    classes = heading.content.value, _CLASSES.get(heading), "" if filled else "blank"
    return " ".join(filter(None, classes))


def _text(text: str) -> str:
    """Text that stays text. What follows a line break is a lesser, second line."""
    first, *rest = (escape(printable(line)) for line in text.split("\n"))
    return first + "".join(f" <small>{line}</small>" for line in rest)
