"""The page of estimated new ratings."""

from collections.abc import Iterator

from xlrating.errors import Stops
from xlrating.pages.page import (
    NAME,
    NUMBER,
    RATING,
    SCORE,
    Content,
    Heading,
    Listing,
    Page,
    Topic,
)
from xlrating.pages.view import SectionView
from xlrating.rating.formulas import nearest
from xlrating.rating.norms import LEVELS
from xlrating.tables.cells.values import Value

ESTIMATES = "New ratings are estimates; the official one is likely to lie from Low to High."
NORM_KEY = "Norm: a step toward the title for a rating level: " + ", ".join(
    f"{code} is {level}" for code, level in reversed(LEVELS.items())
)
NEW_RATING, CHANGE = Heading("New\nrating"), Heading("Change", Content.CHANGE)
_HEADINGS = (
    NUMBER, NAME, RATING, SCORE, NEW_RATING, CHANGE, Heading("Low"), Heading("High"),
    Heading("Prov.\ngames"), Heading("Norm"),
)  # fmt: skip
_QUICK_HEADINGS = (
    Heading("Quick\nrating"), Heading("New\nquick"), Heading("Quick\nchange", Content.CHANGE),
)  # fmt: skip
_NOTE = Heading("Note", Content.WORDS, private=True)


def rating_pages(view: SectionView) -> Iterator[Page]:
    """Each player's new rating and its range, with the quick one beside it if there is one."""
    section = view.section
    if not section.rated:
        return
    if problems := view.stopping(Stops.RATINGS):
        yield Page(Topic.RATINGS, section.name, stopped_by=problems)
        return
    rated, *others = view.ratings
    quick = others[0].rows if others else {}
    rows: list[list[Value]] = []
    for number in (entry.number for entry in view.listed):
        _, name, old, score, new, change, note, games, _, norm = rated.rows[number]
        low, high, advice = rated.ranges[number]
        row = [number, name, _rounded(old), score, new, change, low, high, games, norm]
        notes = [f"{note}", f"Narrow the range with {advice}." if advice else ""]
        if quick:
            _, _, old, _, new, change, quick_note, *_ = quick[number]
            row += [_rounded(old), new, change]
            notes.append(f"Quick: {quick_note}" if quick_note not in ("", note) else "")
        rows.append([*row, " ".join(filter(None, notes))])
    listing = Listing([*_HEADINGS, *(_QUICK_HEADINGS if quick else ()), _NOTE], rows)
    subject = rated.run.kind.name + (" and quick" if quick else "")
    has_norms = any(norm for *_, norm in rated.rows.values())
    keys = [ESTIMATES, rated.run.basis, *([f"{NORM_KEY}."] if has_norms else [])]
    yield Page(Topic.RATINGS, section.name, subject, [listing], keys)


def brief_ratings(view: SectionView) -> Iterator[Listing]:
    """The new ratings for a quad's own page, blank until a game has been played."""
    for rated in view.ratings[:1]:
        rows: list[list[Value]] = []
        for number in (entry.number for entry in view.listed):
            _, name, old, _, new, change, *_ = rated.rows[number]
            low, high, _ = rated.ranges[number]
            outcome = [new, Content.CHANGE.spell(change), f"{low} to {high}" if low else ""]
            played = view.entries[number].rated_games
            rows.append([number, name, _rounded(old), *(outcome if played else [""] * 3)])
        likely = Heading("Likely range", Content.WORDS)
        headings = [NUMBER, NAME, RATING, Heading("New rating"), CHANGE, likely]
        yield Listing(headings, rows, "Estimated ratings")


def _rounded(rating: Value) -> Value:
    return rating if isinstance(rating, str) else nearest(rating)
