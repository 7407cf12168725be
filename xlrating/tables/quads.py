"""The groups that a section of quads is cut into. Each is a section with a name of its own."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import count

from xlrating.errors import Stops
from xlrating.event.entry import Entry
from xlrating.event.section import Format, Section
from xlrating.pairing.round_robin import QUAD, ROUNDS, form_groups, group_sizes
from xlrating.tables.entry_columns import EntryColumn
from xlrating.tables.game_list import GameRow
from xlrating.tables.players import EntryTable
from xlrating.tables.table import key_of

_GROUP_KEY = re.compile(r"(.*)(?:quad(\d{1,4})|smallswiss(\d{0,4}))")


def is_group(name: str) -> bool:
    """Whether this is a name like `Quad 2`, `Small Swiss` or `K-3 Quad 1`."""
    return bool(_GROUP_KEY.fullmatch(key_of(name)))


def group_called(name: str, parents: Collection[Section]) -> Section | None:
    """A new, empty group, if the name is that of a group of one of these sections."""
    match = _GROUP_KEY.fullmatch(key_of(name))
    for parent in parents if match else ():
        if match and parent.format is Format.QUADS and key_of(_prefix(parent)) == match[1]:
            quad, swiss = match[2], match[3]
            return _group(parent, f"Quad {quad}" if quad else f"Small Swiss {swiss}".strip())
    return None


def renamed_group(name: str, parent: Section, new_name: str) -> str:
    """What one of the parent's groups is called once the parent is renamed. Empty for no group."""
    group = group_called(name, [parent])
    label = group and group.name.removeprefix(_prefix(parent)).strip()
    return _group(replace(parent, name=new_name), label).name if label else ""


def group_order(group: Section) -> tuple[bool, int, str]:
    """Quads by their numbers, and then the Swisses."""
    return group.format is Format.SWISS, len(group.name), group.name


def seat_named(parent: Section, quad: Section, rows: Iterable[GameRow]) -> None:
    """Give a quad the four whom its games name: pasting a schedule leaves Entries as it was."""
    names = {side.name.casefold() for row in rows for side in (row.white, row.black) if side}
    named = [entry for entry in parent.entries if entry.name.casefold() in names]
    if len(named) + len(quad.entries) == len(names) == QUAD:
        quad.entries += named
        parent.entries = [entry for entry in parent.entries if entry.name.casefold() not in names]


def cut(
    parent: Section, wishes: list[Section], closed: Collection[str], entry_table: EntryTable
) -> list[Section]:
    """Cut the parent's entries into groups (rule 30G), with the keys in `closed` left alone.

    The entries of `wishes` were put into a group by the director, and take their seats first.
    Where the wishes cannot be met, the parent gets a problem and there are no groups.
    """
    entries = [*parent.entries, *(entry for group in wishes for entry in group.entries)]
    sizes = group_sizes(len(entries))
    quads, swisses = _free(parent, "Quad", closed), _free(parent, "Small Swiss", closed)
    groups = [next(swisses if size > QUAD else quads) for size in sizes]
    indexes = {group.name: index for index, group in enumerate(groups)}
    moved: dict[int, int] = {}
    taken: Counter[str] = Counter()
    for wish in wishes:
        for entry in wish.entries:
            taken[wish.name] += 1
            if wish.name in indexes and taken[wish.name] <= sizes[indexes[wish.name]]:
                moved[entry.row] = indexes[wish.name]
            else:
                _refuse_wish(parent, entry, wish, groups, entry_table)
    if len(moved) + len(parent.entries) < len(entries):
        return []
    for group, members in zip(groups, form_groups(entries, moved), strict=True):
        group.entries = members
        for entry in members:
            entry.number = 0
    return groups


def _refuse_wish(
    parent: Section, entry: Entry, wish: Section, groups: list[Section], entry_table: EntryTable
) -> None:
    names = [group.name for group in groups]
    if wish.name in names:
        cause = f"more players are put into {wish.name} than it seats. Move one."
    else:
        cause = f"there is no {wish.name} now. Type one of: {', '.join([parent.name, *names])}."
    parent.problems.append(entry_table.problem(entry, EntryColumn.SECTION, cause, Stops.PAIRING))


def _free(parent: Section, stem: str, closed: Collection[str]) -> Iterator[Section]:
    for number in count(1):
        group = _group(parent, stem if (stem, number) == ("Small Swiss", 1) else f"{stem} {number}")
        if key_of(group.name) not in closed:
            yield group


def _group(parent: Section, label: str) -> Section:
    return replace(
        parent,
        name=f"{_prefix(parent)} {label}".strip(),
        group_of=parent.name,
        format=Format.QUADS if label.startswith("Quad") else Format.SWISS,
        planned_rounds=parent.planned_rounds or ROUNDS,
        entries=[],
        absent=[],
        games=[],
        prizes=[],
        problems=list(parent.problems),
    )


def _prefix(parent: Section) -> str:
    """`K-3 quads` has the groups `K-3 Quad 1` and so on, and `Quads` just `Quad 1`."""
    return re.sub(r"\s*\bquads?$", "", parent.name, flags=re.IGNORECASE)
