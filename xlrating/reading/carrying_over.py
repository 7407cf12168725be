"""The players of an earlier event, with their new ratings, as entries for the next."""

import re
from dataclasses import dataclass, replace

from xlrating.errors import Stops, refuse_if_stopped
from xlrating.event.entry import NO_BACKGROUND, Entry, Published, Record, same_person
from xlrating.event.section import Event, Section
from xlrating.rating.event import RatedSection, Run, rate_sections
from xlrating.rating.floors import HIGHEST_PERSONAL_FLOOR, standing_floor
from xlrating.rating.formulas import nearest
from xlrating.rating.section import RatedPlayer, uses_quick_records

_GROUP = re.compile(r"quad\b.{0,4}|small swiss", re.IGNORECASE)


@dataclass(slots=True)
class _Returner:
    """A person on their way into the next event."""

    entry: Entry
    system: str = ""
    """The rating system of the entry's plain rating, once a section has given it a new one."""

    def take_result(self, player: RatedPlayer, run: Run) -> None:
        old = player.entries[0]
        if uses_quick_records(run.section, run.kind):
            self.entry.quick = _new_record(player, old.published_quick)
        elif self.system in ("", run.kind.name):
            self.system, self.entry.record = run.kind.name, _new_record(player, old.published)
            self.entry.monthly_rating, self.entry.background = None, NO_BACKGROUND
        self.entry.estimated = True


def carried_over(event: Event) -> list[Section]:
    """Each person once, with no number, byes or results, in the section that they first played."""
    refuse_if_stopped(Stops.RATINGS, event.all_problems())
    sections: dict[str, Section] = {}
    by_id: dict[str, _Returner] = {}
    # A dual-rated section comes twice, and not all of its players need have an ID.
    by_entry: dict[int, _Returner] = {}
    for rated in sorted(rate_sections(event), key=_turn):
        name = _lasting_name(rated.run.section)
        for player in rated.players:
            old = player.entries[0]
            returner = by_entry.get(id(old))
            if old.identity in by_id and same_person(by_id[old.identity].entry, old):
                returner = by_id[old.identity]
            if returner is None:
                returner = by_id[old.identity] = by_entry[id(old)] = _Returner(_fresh(old))
                section = sections.setdefault(name, Section([], name, rated.run.kind))
                section.entries.append(returner.entry)
            if player.calculation.opponents:
                returner.take_result(player, rated.run)
    return list(sections.values())


def _turn(rated: RatedSection) -> tuple[bool, int]:
    """Regular sections come first, so that a blitz side event cannot take the plain rating."""
    return rated.run.kind.name != "regular", rated.run.rules.day.toordinal()


def _fresh(old: Entry) -> Entry:
    return replace(old, number=0, results=[], withdrawn_from=None, outdated=True)


def _lasting_name(section: Section) -> str:
    """Quads are cut afresh each time."""
    return section.group_of or ("Quads" if _GROUP.fullmatch(section.name) else section.name)


def _new_record(player: RatedPlayer, published: Published | None) -> Record:
    """The rating that US Chess published, or else ours, with all that is known to lie behind it."""
    old, new = player.record, replace(player.new_record, rating=player.new_rating)
    if published:
        new.rating = nearest(published.rating)
        if published.games is not None or not new.established:
            new.games = published.games
    if old.peak and new.established:
        new.peak = max(old.peak, new.rating or 0)
    # A floor that was not typed is kept only where the new rating no longer shows it.
    from_the_rating = standing_floor(replace(new, floor=None), player.calculation.rules)
    evident = max(HIGHEST_PERSONAL_FLOOR, from_the_rating)
    if not old.floor and (new.floor or 0) <= evident:
        new.floor = None
    return new
