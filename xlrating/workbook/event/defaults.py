"""What sets `swiss`, `quads` and `round_robin` apart: the rows that Sections starts with."""

from collections.abc import Mapping
from typing import NamedTuple

from xlrating.errors import InputError
from xlrating.event.section import Format
from xlrating.limits import MAX_ROUNDS
from xlrating.tables import sections
from xlrating.tables.cells.values import Rows, cell_at, text_of, tried
from xlrating.tables.charts.columns import Column, meaning_of
from xlrating.tables.input_tables import Role
from xlrating.tables.quads import is_group
from xlrating.tables.table import key_of
from xlrating.workbook.capacity import Capacity
from xlrating.workbook.contents.forecast import Size
from xlrating.workbook.event.workbook import event_workbook

MOST_PLAYERS = 10_000
"""In all. The sheets of a larger event would not fit into memory."""
MOST_SECTIONS = 99
"""The rating report numbers its sections with two digits."""
_MOST_IN_QUADS = 5_000
_MOST_CHART_CELLS = 300_000


class EventTemplate(NamedTuple):
    name: str
    title: str
    section: str
    """The name of the one section that it starts with."""
    ordinary: Size
    """What an empty workbook has room for, since it may be used with no menu to make more."""
    rounds: int | None = None

    def build(self, tables: Mapping[Role, Rows], capacity: Capacity) -> bytes:
        """Build the workbook. Sections that the tables do not list are added."""
        format = self.ordinary.format
        limits = {"players": MOST_PLAYERS, "sections": MOST_SECTIONS}
        if format is Format.SWISS:
            limits["rounds"] = MAX_ROUNDS
        elif format is Format.ROUND_ROBIN:
            limits["players"] = MAX_ROUNDS
        else:
            limits["players"] = _MOST_IN_QUADS
        capacity.check(self.name, **limits)
        entries = tables.get(Role.ENTRIES, ())
        names = capacity.sections or _sections_named(entries) or [self.section]
        if not tables.get(Role.SECTIONS, ())[1:]:
            header = [sections.NAME, sections.FORMAT, sections.ROUNDS]
            rows = [[name, format.value, capacity.rounds or self.rounds] for name in names]
            tables = {**tables, Role.SECTIONS: [header, *rows]}

        ahead = Size(0, sections=0) if entries[1:] else self.ordinary
        if capacity.players:
            ahead = Size(capacity.players * len(names), 0, len(names), format)
        ahead = ahead._replace(rounds=capacity.rounds or ahead.rounds or self.rounds or 0)
        check_size(max(ahead.players, len(entries) - 1), ahead.rounds)
        return event_workbook(self.title, tables, ahead)


def _sections_named(entries: Rows) -> list[str]:
    header, *rows = entries or [[]]
    meanings = list(map(meaning_of, header))
    if Column.SECTION not in meanings:
        return []
    position = meanings.index(Column.SECTION)
    names = (tried(text_of, cell_at(row, position)) for row in rows)
    return list({key_of(name): name for name in names if name and not is_group(name)}.values())


def check_size(players: int, rounds: int) -> None:
    if players > MOST_PLAYERS or players * rounds > _MOST_CHART_CELLS:
        raise InputError(
            f"A workbook holds up to {MOST_PLAYERS:,} players in all, and {_MOST_CHART_CELLS:,} "
            f"players times rounds. This one would have {players:,} players."
        )


SWISS = EventTemplate("swiss", "A Swiss tournament", "Open", Size(120, 7, 6), rounds=5)
QUADS = EventTemplate("quads", "Quads", "Quads", Size(60, 3, 1, Format.QUADS))
ROUND_ROBIN = EventTemplate(
    "round_robin", "A round robin", "Open", Size(20, 19, 1, Format.ROUND_ROBIN)
)
