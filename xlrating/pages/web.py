"""An event's pages as one web page, with no script and nothing to fetch."""

from collections.abc import Iterator, Sequence
from html import escape

from xlrating.pages.page import NOT_READY, NUMBER, RATING, Heading, Listing, Page, Topic
from xlrating.tables.cells.values import printable

STYLE = """
html { font: max(15px, 1.3vw) / 1.3 system-ui, sans-serif; color: #111; background: #fff }
body { max-width: 64rem; margin: 0 auto; padding: .6rem }
h1, h2, p, caption { margin: .3rem 0; overflow-wrap: anywhere }
h1 { font-size: 1.5rem }
h2 { font-size: 1.25rem }
h2 span { font-weight: normal; margin-left: .4em }
section p { font-size: .8rem; color: #444 }
header, nav { display: flex; flex-wrap: wrap; align-items: baseline; gap: .5rem 1.2rem }
nav { margin: .4rem 0 .8rem; font-size: max(14px, .65rem) }
nav div { display: flex; flex-wrap: wrap; gap: .3em }
label { padding: .55em .7em; border-radius: .4em; background: #e8edf3; cursor: pointer }
label input { position: absolute; opacity: 0 }
label:has(:checked) { background: #1f3a5f; color: #fff }
label:has(:focus-visible) { outline: 2px solid #111; outline-offset: 1px }
table { width: 100%; margin-bottom: .6rem; border-collapse: collapse }
caption { text-align: left; font-weight: bold }
th, td { padding: .3em .4em; text-align: center; font-variant-numeric: tabular-nums }
th { font-size: .8em; vertical-align: bottom }
td { white-space: nowrap }
small { display: block; font-size: .8em; font-weight: normal; color: #444 }
th small { font: inherit; color: inherit }
.name, .words, .remark { text-align: left; white-space: normal; overflow-wrap: break-word }
.teams .shaded td { font-weight: bold }
.teams tbody:not(.shaded) td { font-weight: normal }
.money { text-align: right }
.remark { padding-top: 0; font-size: .8em; color: #444 }

@media screen {
  section { margin-bottom: 1.4rem }
  hgroup p, .blank { display: none }
  main > div { display: flow-root }
  .listing { overflow-x: auto }
  th { background: #1f3a5f; color: #fff }
  td { background: #fff }
  .shaded td { background: #eef2f6 }
  td.name { font-weight: 600; max-width: 18em }
  section:not(.pairings) .name { position: sticky; left: 0 }
  nav:has(#roll:checked) + main { height: 82vh; overflow: hidden }
  nav:has(#roll:checked) + main > div {
    animation: roll calc(var(--rows) * var(--topic, 1) * var(--section, 1) * 1s) linear infinite;
  }
}
@keyframes roll {
  0%, 8% { translate: 0 0 }
  92%, 100% { translate: 0 min(0px, 82vh - 100%) }
}
@media screen and (max-width: 40rem) {
  th, td { padding: .4em .22em }
  td.name { max-width: 8em }
  .pairings .name, .awards .name { min-width: 5em; overflow-wrap: anywhere }
  .roll, section:not(.wall_chart) .number, section:not(.ratings) .rating { display: none }
  .teams td.name { min-width: 8em }
}

@page { size: letter; margin: .5in }
@page wide { size: letter landscape }
@media print {
  html { font-size: 11.5pt }
  body { max-width: none; padding: 0 }
  header, nav { display: none }
  section { display: table; width: 100%; table-layout: fixed; break-before: page }
  hgroup { display: table-header-group; break-inside: avoid }
  .wide { page: wide }
  table { font-size: calc(var(--size) * 1em) }
  th { border-bottom: 1.5pt solid #000 }
  tbody { border-bottom: .5pt solid #777; break-inside: avoid }
  .name { overflow-wrap: anywhere; min-width: 7em }
  .standings .blank, .ratings .blank { display: none }
  .pairings td.blank.code { min-width: 3em; border: .5pt solid #777 }
  .awards td.blank.words { width: 28%; height: 1.8em; border-bottom: .5pt dotted #000 }
  section p, small, .remark { color: #000 }
}
"""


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
    lines = [
        "<!doctype html>",
        '<html lang="en">',
        '<meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{_text(title)}</title>",
        "<style>", STYLE, *topics.rules(heights), *sections.rules(heights), "</style>",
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
