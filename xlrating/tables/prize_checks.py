"""What must be asked about a prize list, once it is set beside the event's players."""

from collections.abc import Callable, Iterator
from math import inf
from typing import NamedTuple

from xlrating.errors import Stops
from xlrating.event.entry import Entry
from xlrating.event.prize import BasedOn, Contest, OwnColumn, Prize, RatingClass
from xlrating.event.prize_contenders import contenders, named
from xlrating.event.prizes import Fund, event_awards, section_awards, spelled_out
from xlrating.event.section import Event, Section
from xlrating.event.standings import posted_standings
from xlrating.event.team_names import team_key
from xlrating.event.teams import has_teams
from xlrating.limits import MAX_CASH_PRIZES
from xlrating.tables.cells.values import quoted
from xlrating.wording import first_few

_MOST_PRIZES = 2_000
_OFTEN_OPEN_BELOW = 1400
"""A list's lowest class is often meant to run on downward, if it is Class D or lower."""
_EXPERT = 2000
_YES = ("1", "true", "x", "y", "yes", "✓")


class Doubt(NamedTuple):
    prize: Prize
    heading: str
    """Of the cell to change."""
    cause: str
    stops: Stops = Stops.AWARDS


def prize_doubts(event: Event, *, may_be_partial: bool) -> Iterator[Doubt]:
    """A list that `may_be_partial` can leave out the top prizes, as having been paid already."""
    for prizes in event.prizes, *(section.prizes for section in event.sections):
        if too_many := _too_many(prizes, event):
            yield too_many
            return
    prizes = list(dict.fromkeys([*event.prizes, *(p for s in event.sections for p in s.prizes)]))
    listed = {s.group_of or s.name for s in event.sections if s.has_standings}
    if len(listed) > 1:
        yield from _whose_entries(prizes)
    yield from _teams(prizes, event)
    for section in event.sections:
        yield from _gap_below_classes(section)
        yield from _missing_grades(section)
        yield from _odd_places(section, may_be_partial)
        yield from _unclear_marks(section)
    if any(prize.winners for prize in prizes):
        yield from _winners(prizes, event)


def _too_many(prizes: list[Prize], event: Event) -> Doubt | None:
    cash = 0
    for count, prize in enumerate(spelled_out(prizes, event.sections), 1):
        cash += bool(prize.cents)
        if cash > MAX_CASH_PRIZES or count > _MOST_PRIZES:
            most = f"{MAX_CASH_PRIZES} cash prizes, and {_MOST_PRIZES:,} in all"
            return Doubt(prize, "Prize", f"a section can have {most}.")
    return None


def _whose_entries(prizes: list[Prize]) -> Iterator[Doubt]:
    for prize in prizes:
        if prize.based_on and prize.based_on == BasedOn(count := prize.based_on.entries):
            cause = f'whose entries count? Type "{count} in the event" or "{count} in the section".'
            yield Doubt(prize, "Based on", cause)


def _teams(prizes: list[Prize], event: Event) -> Iterator[Doubt]:
    teams = {team_key(entry.team) for section in event.sections for entry in section.entries}
    sizes = {(one.team_size, one.team_minimum) for one in event.sections if has_teams(one)}
    for prize in prizes:
        for name in prize.terms.teams_left_out:
            if team_key(name) not in teams and sizes:
                yield Doubt(prize, "For", f"no team is called {quoted(name)}. Check the spelling.")
        if prize.terms.contest is Contest.TEAM and prize in event.prizes and len(sizes) > 1:
            cause = "the sections differ in Team size or Team minimum. Make them the same."
            yield Doubt(prize, "Section", cause)


def _gap_below_classes(section: Section) -> Iterator[Doubt]:
    """A class has a floor (33C), which a director who lists Class E last may not intend."""
    by_score = [prize for prize in section.prizes if prize.terms.contest is Contest.PLACE]
    classes = [(one, prize) for prize in by_score for one in prize.terms.open_to.classes]
    if not classes:
        return
    lowest, prize = min(classes, key=lambda found: found[0].lowest)
    if not lowest.named or lowest.lowest >= _EXPERT:
        return
    if below := _playing(section, RatingClass(below=lowest.lowest).holds):
        whole = RatingClass(lowest.lowest, max(one.below for one in prize.terms.open_to.classes))
        cause = (
            f"the class is {whole}, so {first_few(below, 2)} can win no class prize. Under For, "
            f"type U{whole.below:g} to let them in, or {whole} to keep them out."
        )
        likely = lowest.below <= _OFTEN_OPEN_BELOW
        yield Doubt(prize, "For", cause, Stops.AWARDS if likely else Stops.NOTHING)


def _missing_grades(section: Section) -> Iterator[Doubt]:
    prize = next((prize for prize in section.prizes if prize.terms.each_grade), None)
    if prize and (missing := _playing(section, lambda entry: entry.grade is None)):
        cause = f"{first_few(missing, 3)} cannot win it without a grade. Type one under Grade."
        yield Doubt(prize, "For", cause, Stops.NOTHING)


def _playing(section: Section, test: Callable[[Entry], bool]) -> list[str]:
    """The names of those who pass the test, and could win a prize."""
    playing = (entry for entry in section.entries if not (entry.house or entry.withdrawn_from))
    return [entry.name or str(entry) for entry in playing if test(entry)]


def _odd_places(section: Section, may_be_partial: bool) -> Iterator[Doubt]:
    """Prizes go in order to the best who are left, so a lone $50 for 2nd would go to the winner."""
    name = section.name or "the section"
    lists: dict[object, list[Prize]] = {}
    for prize in spelled_out(section.prizes, [section]):
        if prize.place < inf and prize.terms.contest.is_ranked:
            key = prize.terms.contest, prize.terms.open_to.alternatives
            lists.setdefault(key, []).append(prize)
    for prizes in lists.values():
        by_place = {(prize.place, bool(prize.cents)): prize for prize in reversed(prizes)}
        for prize in prizes:
            is_cash = bool(prize.cents)
            above = by_place.get((prize.place - 1, is_cash))
            goes_to_best = is_cash or prize.terms.open_to.alternatives
            is_paid_already = may_be_partial and (prize.place - 1, not is_cash) not in by_place
            if (same := by_place[prize.place, is_cash]) is not prize:
                cause = f"row {same.row} gives this place in {name} too."
                yield Doubt(prize, "Prize", f"{cause} Delete one, or give each its Section.")
            elif above and (prize.cents or 0) > (above.cents or 0):
                cause = f"it is worth more than {above.name}, so it goes to the better score."
                yield Doubt(prize, "Amount", f"{cause} Check both amounts.", Stops.NOTHING)
            elif not above and prize.place > 1 and goes_to_best and not is_paid_already:
                cause = (
                    f"the place above has no {'cash' if is_cash else 'trophy'} in {name}, and "
                    "would win this. Give that place one; or type By hand under For."
                )
                yield Doubt(prize, "For", cause)


def _unclear_marks(section: Section) -> Iterator[Doubt]:
    """Any mark but a no counts, so a column of M and F would make everyone a Girl."""
    for prize in section.prizes:
        for column in prize.terms.open_to.conditions:
            if isinstance(column, OwnColumn) and not column.value:
                marked = [entry for entry in section.entries if column.holds(entry)]
                marks = {entry.own_columns[column.heading].lower() for entry in marked}
                if len(marks) > 1 and not marks <= {*_YES, column.heading}:
                    cause = (
                        f"the column {quoted(column.heading)} has different marks. Leave it blank "
                        "for those who cannot win; or say which mark counts, as in Sex=F."
                    )
                    yield Doubt(prize, "For", cause)


def _winners(prizes: list[Prize], event: Event) -> Iterator[Doubt]:
    """Each name under Winner must mean one player or team, who then gets the prize."""
    if any(problem.stops & Stops.AWARDS for problem in event.problems):
        return
    sections = [section for section in event.sections if section.has_standings]
    sound = [s for s in sections if not any(one.stops & Stops.AWARDS for one in s.problems)]
    rankings, fund = [(section, posted_standings(section)) for section in sound], Fund(event)
    lists = [section_awards(ranking, fund) for ranking in rankings]
    if rankings:
        lists.append(event_awards(event, rankings, fund))
    awards = [award for found in lists for award in found.awards]
    for prize in prizes:
        own = [one for one in sections if prize in one.prizes or prize in event.prizes]
        ranked = [ranking for ranking in rankings if any(ranking[0] is one for one in own)]
        if not prize.winners or len(ranked) < len(own):
            continue
        field = contenders(prize.terms.contest, ranked, [])
        won = [award.winner for award in awards if award.winner and award.prize.row == prize.row]
        for name in prize.winners:
            found = named(name, field)
            if not found:
                cause = f"{quoted(name)} is nobody who can win it. Check the spelling."
            elif found[1:]:
                cause = f"{quoted(name)} may be {first_few(found, 3)}. Type the whole name or ID."
            elif not any(one.entry is found[0].entry and one.name == found[0].name for one in won):
                cause = (
                    f"{found[0].name} is not among those who tie for it, or already has a trophy. "
                    "Fix the name; or type By hand under For."
                )
            else:
                continue
            yield Doubt(prize, "Winner", cause)
