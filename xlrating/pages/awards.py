"""The awards: to check and sign for, and in the order in which they are read out."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from xlrating.errors import Problem, Stops
from xlrating.event.prize import WHOLE_EVENT, Contest, dollars
from xlrating.event.prizes import Award, AwardList, Fund, event_awards, section_awards
from xlrating.event.section import Section
from xlrating.event.standings import rounds_begun
from xlrating.pages.page import NAME, SCORE, Content, Heading, Listing, Page, Topic
from xlrating.pages.standings import TEAM, stage_of
from xlrating.pages.view import EventView
from xlrating.tables.cells.values import Value

AWARDS_KEY = "Players who tie share cash. Trophies go by tiebreak, one to a player."
PRIZE = Heading("Prize", Content.WORDS)
AMOUNT = Heading("Amount", Content.MONEY)
WHY = Heading("Why", Content.WORDS)
_CASH = (PRIZE, NAME, TEAM, SCORE, AMOUNT, WHY, Heading("Signature", Content.WORDS))
_READING_ORDER = (Contest.BY_HAND, Contest.UPSET, Contest.POINTS, Contest.PLACE, Contest.TEAM)

Row = Mapping[Heading, Value]


class _Settled(NamedTuple):
    """A section, or the whole event: its awards, or else the problems that stop them."""

    name: str
    sections: Sequence[Section]
    awards: AwardList | None
    problems: Sequence[Problem] = ()

    def page(self, listings: Sequence[Listing], *notes: str) -> Page:
        stage = "" if self.problems else stage_of(self.sections)
        return Page(Topic.AWARDS, self.name, stage, listings, notes, self.problems)


def award_pages(event_view: EventView) -> Iterator[Page]:
    """A page for each section that has prizes, and one for the whole event.

    Before the first result, they list the prizes on offer.
    """
    settled = list(_settled(event_view))
    with_cash = [one.awards for one in settled if one.awards and one.awards.offered]
    for one in settled:
        begun = any(map(rounds_begun, one.sections))
        listings = list(_listings(one.awards, begun)) if one.awards else []
        if one.name == WHOLE_EVENT and one.awards and len(with_cash) > 1:
            rows = [_total(awards.name, [awards], begun) for awards in with_cash]
            rows.append(_total("In all", with_cash, begun))
            listings.append(_listing(_CASH[:-1], rows, "All cash", [len(with_cash)]))
        if listings or one.problems:
            yield one.page(listings, AWARDS_KEY)


def ceremony_pages(event_view: EventView) -> Iterator[Page]:
    """The winners as they are read out: special prizes, classes, places up to first, and teams."""
    for one in _settled(event_view):
        if one.awards is None:
            yield one.page([])
        elif won := [award for award in reversed(one.awards.awards) if award.winner]:
            rows = [_row(award, begun=True) for award in sorted(won, key=_turn)]
            headings = [PRIZE, NAME, TEAM, SCORE, *[AMOUNT] * bool(one.awards.paid)]
            undecided = [f"{a.name}: {a.reason}" for a in won if a.needs_play_off]
            yield one.page([_listing(headings, rows)], *undecided)


def _turn(award: Award) -> tuple[int, bool, bool, float]:
    """Each list is read from the bottom up, and the trophies for places after their cash."""
    terms = award.prize.terms
    is_place = terms.contest is not Contest.PLACE or not terms.open_to.alternatives
    merit = award.winner.merit if award.winner and is_place else 0
    return _READING_ORDER.index(terms.contest), is_place, is_place and not award.cents, merit


def _settled(event_view: EventView) -> Iterator[_Settled]:
    """A mistake in any section also stops the prizes of the whole event."""
    event, views = event_view.event, event_view.sections
    fund, stopped = Fund(event), []
    for view in views:
        section, problems = view.section, list(dict.fromkeys(view.stopping(Stops.AWARDS)))
        stopped += problems
        if problems and (section.prizes or any(one.stops is Stops.AWARDS for one in problems)):
            yield _Settled(section.name, [section], None, problems)
        elif section.prizes:
            yield _Settled(section.name, [section], section_awards((section, view.standings), fund))
    sections = [view.section for view in views]
    if stopped and event.prizes:
        yield _Settled(WHOLE_EVENT, sections, None, list(dict.fromkeys(stopped)))
    elif views and not stopped:
        rankings = [(view.section, view.standings) for view in views] if event.prizes else []
        yield _Settled(WHOLE_EVENT, sections, event_awards(event, rankings, fund))


def _listings(awards: AwardList, begun: bool) -> Iterator[Listing]:
    if cash := [_row(award, begun) for award in awards.awards if award.cents is not None]:
        rows = [*cash, _total("", [awards], begun), *({WHY: note} for note in awards.notes)]
        yield _listing(_CASH, rows, "Cash", [len(cash)])
    if trophies := [_row(award, begun) for award in awards.awards if award.cents is None]:
        yield _listing([PRIZE, NAME, TEAM, SCORE, WHY], trophies, "Trophies")


def _listing(
    headings: Sequence[Heading], rows: Sequence[Row], caption: str = "", shaded: Sequence[int] = ()
) -> Listing:
    cells = [[row.get(heading, "") for heading in headings] for row in rows]
    return Listing(headings, cells, caption, shaded)


def _row(award: Award, begun: bool) -> Row:
    row: dict[Heading, Value] = {PRIZE: award.name, AMOUNT: _amount(award.cents)}
    if winner := award.winner:
        return row | {NAME: winner.name, TEAM: winner.team, SCORE: winner.score, WHY: award.reason}
    if not begun:
        # How the prize was understood, which the director can check before the event.
        return row | {AMOUNT: _amount(award.prize.cents), WHY: f"For: {award.prize.terms}."}
    # Only what is paid stands under Amount, so that the column adds up.
    reason = f"{dollars(award.cents)}. {award.reason}" if award.cents else award.reason
    return {PRIZE: award.name, NAME: "Not awarded", WHY: reason}


def _amount(cents: int | None) -> Value:
    return cents / 100 if cents else ""


def _total(name: str, lists: Sequence[AwardList], begun: bool) -> Row:
    paid, offered = sum(one.paid for one in lists), sum(one.offered for one in lists)
    if not begun:
        return {PRIZE: "Cash offered", NAME: name, AMOUNT: offered / 100}
    return {PRIZE: f"Cash paid, of {dollars(offered)} offered", NAME: name, AMOUNT: paid / 100}
