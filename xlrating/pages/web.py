"""The posted page as HTML. Every value goes through `_text`, so a name is never markup."""

from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from functools import cache
from hashlib import sha256
from html import escape
from importlib.resources import files
from string import Template
from urllib.parse import quote

from xlrating.errors import Stops
from xlrating.event.section import Event
from xlrating.event.standings import is_finished, rounds_begun
from xlrating.pages import everyone
from xlrating.pages.awards import ceremony_pages
from xlrating.pages.names import letters_of
from xlrating.pages.page import NOT_READY, NUMBER, RATING, SCORE, Heading, Listing, Page, Topic
from xlrating.pages.pairings import BOARD, OPPONENT, RESULT
from xlrating.pages.view import EventView
from xlrating.tables.cells.values import printable

BY_NAME, BY_SCHOOL = "By name", "By school"
SLIPS, TABLE_CARDS, CEREMONY = "Result slips", "Table cards", "Awards ceremony"
_ROUND_LISTS = Topic.PAIRINGS.value, BY_NAME, BY_SCHOOL, SLIPS
_PAPER_LISTS = SLIPS, TABLE_CARDS, CEREMONY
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


def web_page(view: EventView, pages: Sequence[Page], now: datetime) -> str:
    """The pages, and the lists and paper that only the posted page has."""
    title = view.event.name or "Chess results"
    updated = f"{now:%a %b} {now.day}, {now.hour % 12 or 12}:{now:%M %p}"
    players = everyone.everyone_by_name(view)
    sections = [one.section.name for one in view.sections]
    contents = {
        label: "\n".join(_sections(label, own, sections, f"{title} · {updated}"))
        for label, own in _pages_by_label(view, pages, players).items()
    } | _paper_to_cut(view)
    contents = {label: content for label, content in contents.items() if content}
    script = _source("page.js")
    markup = {
        "style": _source("page.css"),
        "script": script,
        "script_hash": b64encode(sha256(script.encode()).digest()).decode(),
        "players": "".join(_players(view, players)),
        "links": _links({label: [label] for label in contents if label not in _PAPER_LISTS}),
        "paper_links": _links(_paper_choices(contents)),
        "sections": "".join(f'<option value="{_text(s)}">{_text(s)}</option>' for s in sections),
        "lists": "\n".join(
            '<div id="{0}" class="{0}" data-list="{0}">\n{1}</div>'.format(_slug(label), content)
            for label, content in contents.items()
        ),
    }
    first_list = _slug(Topic.STANDINGS.value if _is_over(view) else next(iter(contents)))
    values = {"title": title, "days": _days(view.event), "updated": updated, "first": first_list}
    return _filled("page.html", values, **markup)


def _pages_by_label(
    view: EventView, pages: Sequence[Page], players: list[everyone.ListedPlayer]
) -> dict[str, list[Page]]:
    """In the order of their links."""
    by_label: dict[str, list[Page]] = {
        Topic.PAIRINGS.value: [],
        BY_NAME: everyone.by_name_pages(players),
        BY_SCHOOL: everyone.by_school_pages(players),
    }
    for page in pages:
        by_label.setdefault(page.topic.value, []).append(page)
    return by_label | {CEREMONY: list(ceremony_pages(view))}


def _days(event: Event) -> str:
    days = dict.fromkeys(filter(None, (event.start_date, event.end_date)))
    return " to ".join(f"{day:%B} {day.day}, {day.year}" for day in days)


def _is_over(event_view: EventView) -> bool:
    sections = [view.section for view in event_view.sections]
    return bool(sections) and all(rounds_begun(one) and is_finished(one) for one in sections)


def _slug(label: str) -> str:
    """A list's name in the address and in page.css."""
    return label.lower().replace(" ", "-")


def _paper_choices(labels: Iterable[str]) -> dict[str, list[str]]:
    public = [label for label in labels if label not in _PAPER_LISTS]
    choices = {"This round": list(_ROUND_LISTS)} if SLIPS in labels else {}
    choices |= {label: [label] for label in _PAPER_LISTS if label in labels}
    return choices | ({"All lists": public} if len(public) > 1 else {})


def _links(choices: Mapping[str, Sequence[str]]) -> str:
    """Each choice shows some lists. With no script, its link leads to the first of them."""
    return "".join(
        f'<a href="#{_slug(labels[0])}" data-choice="{_slug(choice)}" '
        f'data-lists="{" ".join(map(_slug, labels))}">{choice}</a>'
        for choice, labels in choices.items()
    )


def _sections(label: str, pages: list[Page], sections: list[str], stamp: str) -> Iterator[str]:
    """A section's first page has an anchor, so that a link to it works with no script too."""
    anchored = set()
    for page in pages:
        attributes = f' data-section="{_text(page.section)}"' if page.section in sections else ""
        if page.section and page.section not in anchored:
            attributes += f' id="{_slug(label)}/{quote(page.section, "", errors="replace")}"'
            anchored.add(page.section)
        title = f"Pairings {label.lower()}" if label in (BY_NAME, BY_SCHOOL) else label
        yield _page_markup(page, title, stamp, attributes)


def _players(event_view: EventView, players: list[everyone.ListedPlayer]) -> Iterator[str]:
    for view, entry, own in everyone.player_facts(event_view, players):
        terms = "".join(f"<dt>{label}<dd>{_text(fact)}" for label, fact in own.items() if fact)
        about = " · ".join(filter(None, (view.section.name, str(view.rating(entry)))))
        values = {"name": entry.name, "letters": letters_of(entry.name), "about": about}
        yield _filled("player.html", values, facts=terms)


def _paper_to_cut(event_view: EventView) -> dict[str, str]:
    """A slip for each game that has no result yet, and a card for each board."""
    slips, cards = [], []
    views = [view for view in event_view.sections if not view.stopping(Stops.STANDINGS)]
    for view, game in ((v, g) for v in views for one in v.rounds for g in one.games if g.black):
        section = view.section
        index = (game.round - 1) % section.games_per_round
        which = f", game {index + 1}" if section.games_per_round > 1 else ""
        values = {
            "section": section.name,
            "round": f"round {section.round_of(game)}{which}",
            "board": str(game.board or ""),
            "white": view.entries[game.white].name,
            "black": view.entries[game.black].name,
        }
        if not game.score:
            slips.append(_filled("result_slip.html", values))
        if game.board and index == 0:
            cards.append(_filled("table_card.html", values))
    return {SLIPS: "".join(slips), TABLE_CARDS: "".join(cards)}


@cache
def _source(name: str) -> str:
    """One of the HTML, style and script files in web_files."""
    return (files("xlrating.pages") / "web_files" / name).read_text(encoding="utf-8")


def _filled(template: str, values: dict[str, str], **markup: str) -> str:
    """An HTML file with each `$name` replaced: by a value as text, or by markup as it is."""
    texts = {name: _text(value) for name, value in values.items()}
    return Template(_source(template)).substitute(texts | markup)


def _text(value: str) -> str:
    """The value as text that is safe in an element or a quoted attribute."""
    return escape(printable(value))


def _page_markup(page: Page, label: str, stamp: str, attributes: str) -> str:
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
    title = f"<h2>{label} <span>{_text(page.title)}</span></h2>"
    if page.stopped_by:
        lines.append(f"{title}<p>{NOT_READY}</p>")
    for index, listing in enumerate(page.listings):
        top = f'<small class="stamp">{_text(stamp)}</small>{title}'
        if index:
            top = f"<b>{_text(page.section)}</b> "
        lines += _table(listing, top + _text(listing.caption))
    lines += (f'<p class="note">{_text(note)}</p>' for note in page.notes)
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
        if everyone.SECTION in listing.headings:
            section, _, _ = str(row[listing.headings.index(everyone.SECTION)]).partition("\n")
            attributes += f' data-section="{_text(section)}"'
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
    return _text(first) + "".join(f" <small>{_text(line)}</small>" for line in rest if line)
