"""What the next event takes from an earlier one: its people, their new ratings, its settings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from xlrating.errors import Stops, refuse_if_stopped
from xlrating.event.entry import Background, Entry, Published, Record, same_person
from xlrating.event.section import Event, Section
from xlrating.locations import Location
from xlrating.rating.event import RatedSection, Run, rate_sections
from xlrating.rating.floors import HIGHEST_PERSONAL_FLOOR, standing_floor
from xlrating.rating.formulas import nearest
from xlrating.rating.section import RatedPlayer, uses_quick_records
from xlrating.tables.cells.values import Cell, Rows
from xlrating.tables.columns import Column, Columns
from xlrating.tables.event_details import DETAIL_HEADINGS, Detail, SectionColumn, find_details
from xlrating.tables.input_tables import InputTables, Role
from xlrating.tables.prizes import PrizeColumn
from xlrating.tables.table import InputTable, find_header

_ONLY_FOR_ONE_EVENT = {
    Detail.FIRST_DAY, Detail.LAST_DAY, SectionColumn.FIRST_BOARD, PrizeColumn.WINNER,
}  # fmt: skip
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
            # The other ratings in a background have served their turn, but the age has other uses.
            known = self.entry.background
            self.entry.monthly_rating = None
            self.entry.background = Background(known.age, known.birth_date)
        self.entry.estimated = True


def carried_over(event: Event) -> list[Section]:
    """Each person once, with no number, byes or results, in the section that they first played."""
    refuse_if_stopped(Stops.RATINGS, event.all_problems())
    sections: dict[str, Section] = {}
    by_id: dict[str, _Returner] = {}
    by_row: dict[int, _Returner] = {}
    by_entry: dict[int, _Returner] = {}
    for section in sorted(event.sections, key=lambda one: (not one.has_standings, _is_fast(one))):
        for entries in [*section.people(), *([entry] for entry in section.absent)]:
            old = entries[0]
            returner = by_id.get(old.identity)
            if not (returner and same_person(returner.entry, old)):
                # Extra games are between people who have a row of Entries, but perhaps no ID.
                returner = None if section.has_standings else by_row.get(old.row)
            if returner is None:
                returner = by_id[old.identity] = _Returner(_fresh(old, section))
                name = _lasting_name(section)
                sections.setdefault(name, Section([], name)).entries.append(returner.entry)
            by_row |= dict.fromkeys((entry.row for entry in entries), returner)
            by_entry[id(old)] = returner
    for rated in sorted(rate_sections(event), key=_turn):
        if section_played := sections.get(_lasting_name(rated.run.section)):
            section_played.kind = section_played.kind or rated.run.kind
        for player in rated.players:
            if player.calculation.opponents:
                by_entry[id(player.entries[0])].take_result(player, rated.run)
    return list(sections.values())


def _is_fast(section: Section) -> bool:
    return bool(section.kind and section.kind.name != "regular")


def _turn(rated: RatedSection) -> tuple[bool, int, bool]:
    """Regular sections come first, so that a blitz side event cannot take the plain rating."""
    run = rated.run
    return run.kind.name != "regular", run.rules.day.toordinal(), not run.section.has_standings


def _fresh(old: Entry, section: Section) -> Entry:
    """A request that names a pairing number would mean someone else in the next event."""
    names = {str(entry.number): entry.name for entry in section.entries} if old.avoid else {}
    return replace(
        old,
        number=0,
        results=[],
        withdrawn_from=None,
        outdated=True,
        byes={},
        late=False,
        pairing_rating=0,
        here=range(0),
        schedule="",
        lookup="",
        avoid=tuple(names.get(request, request) for request in old.avoid),
    )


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


def lasting_settings(tables: InputTables) -> dict[Role, Rows]:
    """The details, sections and prizes as they are typed, without the days, boards and winners."""
    return {
        Role.EVENT: [DETAIL_HEADINGS, *_lasting_details(tables.event)],
        Role.SECTIONS: _lasting_rows(tables.sections, SectionColumn, SectionColumn.NAME),
        Role.PRIZES: _lasting_rows(tables.prizes, PrizeColumn, PrizeColumn.PRIZE),
    }


def _lasting_details(table: InputTable) -> Iterator[tuple[Cell, Cell]]:
    """Each label with its entry. The director's own rows stand below ours, in the same columns."""
    locations = find_details(table).locations
    labels = {at.row: detail for detail, at in locations.items()}
    first = min(locations.values(), default=Location(row=table.last_row + 1))
    for row in table.rows_below(first.row - 1):
        label = labels[row].heading if row in labels else table.cell(row, first.column - 1)
        if label and labels.get(row) not in _ONLY_FOR_ONE_EVENT:
            yield label, table.cell(row, first.column)


def _lasting_rows(table: InputTable, declared: type[Columns], name: Column[Any]) -> Rows:
    header = find_header(table, declared, name)
    if header is None:
        return []
    headings = {at: c.heading for c, at in header.columns.items() if c not in _ONLY_FOR_ONE_EVENT}
    headings |= {at: str(heading) for at, heading in header.unknown.items()}
    rows = header.filled_rows()
    if declared is SectionColumn:
        rows = [row for row in rows if not _GROUP.fullmatch(str(header.cell(row, name)))]
    return [list(headings.values()), *([table.cell(row, at) for at in headings] for row in rows)]
