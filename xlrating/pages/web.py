"""The whole posted page: its lists, the links that choose among them, and the player finder."""

from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from hashlib import sha256
from urllib.parse import quote

from xlrating.errors import Stops
from xlrating.event.section import Event
from xlrating.event.standings import is_finished, rounds_begun
from xlrating.pages import everyone
from xlrating.pages.awards import ceremony_pages
from xlrating.pages.markup import filled, page_markup, source, text
from xlrating.pages.names import letters_of
from xlrating.pages.page import Page, Topic
from xlrating.pages.view import EventView

BY_NAME, BY_SCHOOL = "By name", "By school"
SLIPS, TABLE_CARDS, CEREMONY = "Result slips", "Table cards", "Awards ceremony"
_ROUND_LISTS = Topic.PAIRINGS.value, BY_NAME, BY_SCHOOL, SLIPS
_PAPER_LISTS = SLIPS, TABLE_CARDS, CEREMONY


def web_page(view: EventView, pages: Sequence[Page], now: datetime) -> str:
    """The pages, and the lists and paper that only the posted page has."""
    title = view.event.name or "Chess results"
    updated = f"{now:%a %b} {now.day}, {now.hour % 12 or 12}:{now:%M %p}"
    players = everyone.everyone_by_name(view)
    pages_by_label: dict[str, list[Page]] = {
        Topic.PAIRINGS.value: [],
        BY_NAME: everyone.by_name_pages(players),
        BY_SCHOOL: everyone.by_school_pages(players),
    }
    for page in pages:
        pages_by_label.setdefault(page.topic.value, []).append(page)
    pages_by_label[CEREMONY] = list(ceremony_pages(view))
    sections = [one.section.name for one in view.sections]
    contents = {
        label: "\n".join(_sections(label, own, sections, f"{title} · {updated}"))
        for label, own in pages_by_label.items()
    }
    contents |= _paper_to_cut(view)
    contents = {label: content for label, content in contents.items() if content}
    script = source("page.js")
    markup = {
        "style": source("page.css"),
        "script": script,
        "script_hash": b64encode(sha256(script.encode()).digest()).decode(),
        "players": "".join(_players(view, players)),
        "links": _links({label: [label] for label in contents if label not in _PAPER_LISTS}),
        "paper_links": _links(_paper_choices(contents)),
        "sections": "".join(f'<option value="{text(s)}">{text(s)}</option>' for s in sections),
        "lists": "\n".join(
            '<div id="{0}" class="{0}" data-list="{0}">\n{1}</div>'.format(_slug(label), content)
            for label, content in contents.items()
        ),
    }
    first_list = _slug(Topic.STANDINGS.value if _is_over(view) else next(iter(contents)))
    values = {"title": title, "days": _days(view.event), "updated": updated, "first": first_list}
    return filled("page.html", values, **markup)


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
        attributes = f' data-section="{text(page.section)}"' if page.section in sections else ""
        if page.section and page.section not in anchored:
            attributes += f' id="{_slug(label)}/{quote(page.section, "", errors="replace")}"'
            anchored.add(page.section)
        title = f"Pairings {label.lower()}" if label in (BY_NAME, BY_SCHOOL) else label
        yield page_markup(page, title, stamp, attributes)


def _players(event_view: EventView, players: list[everyone.ListedPlayer]) -> Iterator[str]:
    facts = {view: everyone.facts_by_number(view) for view in event_view.sections}
    for view, _, entry in players:
        own = facts[view].get(entry.number, {})
        terms = "".join(f"<dt>{label}<dd>{text(fact)}" for label, fact in own.items() if fact)
        about = " · ".join(filter(None, (view.section.name, str(view.rating(entry)))))
        values = {"name": entry.name, "letters": letters_of(entry.name), "about": about}
        yield filled("player.html", values, facts=terms)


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
            slips.append(filled("result_slip.html", values))
        if game.board and index == 0:
            cards.append(filled("table_card.html", values))
    return {SLIPS: "".join(slips), TABLE_CARDS: "".join(cards)}
