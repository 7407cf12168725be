"""The quads template, which had a page for each group."""

import re
from collections.abc import Iterable, Mapping, Sequence
from zlib import crc32

from xlrating.event.entry import Entry
from xlrating.event.section import Format
from xlrating.pairing.round_robin import QUAD, form_groups, group_sizes
from xlrating.tables import sections
from xlrating.tables.cells.values import (
    Cell,
    text_of,
    text_or_blank,
    tried,
)
from xlrating.tables.charts.header import Header, first_header
from xlrating.tables.charts.player_cells import read_entries
from xlrating.tables.input_tables import Role
from xlrating.workbook.format_1.new_tables import (
    ENTRY,
    Migration,
    NewRow,
    all_headings,
    carry_details,
    new_row,
)
from xlrating.workbook.format_1.old_tables import OldTable, OldWorkbook
from xlrating.workbook.format_1.seats import (
    SMALL_SWISS,
    carry_games,
    doubt_the_seats,
    formula_in,
    games_in,
    have_results,
)

_CLOSED, _MOVE_TO = "Groups closed", "Move to"
_QUADS = "Quads"
_SEAT_OR_SWAPPED = re.compile(r'="no"\),(\d),(\d)\)$')


def carry_quads(old: OldWorkbook, migration: Migration) -> None:
    """Until the groups are closed, the players stay in one section, for `pair` to cut."""
    closed = carry_details(old.tables["details"], migration, _CLOSED)[_CLOSED]
    settings = {sections.NAME: _QUADS, sections.FORMAT: Format.QUADS.value}
    migration.rows[Role.SECTIONS].append(NewRow({**settings}))
    table = old.tables["entries"]
    headings = all_headings(table)
    players = {index: new_row(table, index, headings) for index in table.filled_rows()}
    for player in players.values():
        _take_wish(player)
    migration.rows[Role.ENTRIES] += players.values()

    pages = {f"Quad {number}": _quad_games(page) for number, page in old.numbered("quad").items()}
    pages[SMALL_SWISS] = games_in(old.tables["swiss"])
    code = tried(text_of, closed.cells[ENTRY])
    if not code and not any(map(have_results, pages.values())):
        return
    groups = _groups(table, players)
    if code != str(_code(groups.values())):
        text = (
            "The groups are not as they were closed, so results could go to the wrong players. "
            f"Undo the change on Entries; or, if they are right, type {_code(groups.values())} "
            f"beside {_CLOSED}."
        )
        doubt_the_seats(closed, text, "", migration)
    for name in {**groups, **pages}:
        games = pages.get(name, [])
        names: dict[int | None, Cell] = {}
        for number, entry in enumerate(groups.get(name, []), 1):
            players[entry.row - 1].cells |= {"No": number, "Section": name}
            names[number] = entry.name
        if names or have_results(games):
            carry_games(games, name, names, migration)


def _take_wish(player: NewRow) -> None:
    """`Move to` is now said under Section, or under Out."""
    typed = player.cells.pop(_MOVE_TO, None)
    wish = text_or_blank(typed).lower().removeprefix("quad ").removeprefix("small ")
    section = {"": _QUADS, "out": _QUADS, "swiss": SMALL_SWISS}.get(wish, typed)
    player.cells["Section"] = f"Quad {wish}" if wish.isdecimal() else section
    player.cells["Out"] = 1 if wish == "out" else None


def _groups(table: OldTable, players: Mapping[int, NewRow]) -> dict[str, list[Entry]]:
    present = [
        index
        for index, player in players.items()
        if not player.cells["Out"] and any(map(player.cells.get, ("Name", "ID", "Rating")))
    ]
    entries, _ = read_entries(table.rows, first_header(table.rows) or Header(0), present)
    sizes = group_sizes(len(entries))
    names = [SMALL_SWISS if size > QUAD else f"Quad {n}" for n, size in enumerate(sizes, 1)]
    seats = dict(zip(names, sizes, strict=True))
    moved = {}
    for entry in entries:
        wish = str(players[entry.row - 1].cells["Section"])
        if seats.get(wish):
            seats[wish] -= 1
            moved[entry.row] = names.index(wish)
    return dict(zip(names, form_groups(entries, moved), strict=True))


def _code(groups: Iterable[Sequence[Entry]]) -> int:
    """The four digits that the director copied to close the groups. They change with any seat."""
    seats = ["\t".join(entry.name.casefold() for entry in group) for group in groups]
    return 1000 + crc32("\n".join(seats).encode(errors="replace")) % 9000


def _quad_games(page: OldTable) -> list[NewRow]:
    """The players of round 3 were formulas, which may have no stored value."""
    games = games_in(page, Swap="Swap colours")
    for game in games:
        is_swapped = (tried(text_of, game.cells.pop("Swap")) or "no").lower() != "no"
        for side in ("White No", "Black No"):
            if seats := _SEAT_OR_SWAPPED.search(formula_in(game.cells[side])):
                game.cells[side] = int(seats[2] if is_swapped else seats[1])
    return games
