"""The quads and round-robin templates, whose results belonged to seats in a schedule."""

import re
from collections.abc import Iterable, Mapping, Sequence
from zlib import crc32

from xlrating.errors import Problem
from xlrating.event.entry import Entry
from xlrating.event.section import Format
from xlrating.limits import MAX_ROUNDS
from xlrating.locations import Location
from xlrating.pairing.round_robin import (
    QUAD,
    Pairing,
    form_groups,
    group_sizes,
    rounds_needed,
    schedule,
)
from xlrating.tables.cells.values import (
    Cell,
    as_number,
    cell_at,
    is_blank,
    text_of,
    text_or_blank,
    tried,
    whole_in,
)
from xlrating.tables.event_details import SectionColumn
from xlrating.tables.game_list import BYE
from xlrating.tables.input_tables import Role
from xlrating.tables.players import entry_header, read_entries
from xlrating.tables.table import Header, InputTable
from xlrating.workbook.format_1.new_tables import (
    ENTRY,
    Migration,
    NewRow,
    all_headings,
    carry_details,
    new_row,
    positions,
)
from xlrating.workbook.format_1.old_tables import OldTable, OldWorkbook, is_template_label
from xlrating.xlsx.sheet_xml import Uncalculated

_CLOSED, _MOVE_TO = "Groups closed", "Move to"
_QUADS = "Quads"
_SEAT_OR_SWAPPED = re.compile(r'="no"\),(\d),(\d)\)$')


def carry_quads(old: OldWorkbook, migration: Migration) -> None:
    """Until the groups are closed, the players stay in one section, for `pair` to cut."""
    closed = carry_details(old.tables["details"], migration, _CLOSED)[_CLOSED]
    settings = {
        SectionColumn.NAME.heading: _QUADS,
        SectionColumn.FORMAT.heading: Format.QUADS.value,
    }
    migration.rows[Role.SECTIONS].append(NewRow({**settings}))
    table = old.tables["entries"]
    headings = all_headings(table)
    players = {index: new_row(table, index, headings) for index in table.filled_rows()}
    for player in players.values():
        _take_wish(player)
    migration.rows[Role.ENTRIES] += players.values()

    pages = {f"Quad {number}": _quad_games(page) for number, page in old.numbered("quad").items()}
    pages[_SMALL_SWISS] = _games_in(old.tables["swiss"])
    code = tried(text_of, closed.cells[ENTRY])
    if not code and not any(map(_have_results, pages.values())):
        return
    groups = _groups(table, players)
    if code != str(_code(groups.values())):
        text = (
            "The groups are not as they were closed, so results could go to the wrong players. "
            f"Undo the change on Entries; or, if they are right, type {_code(groups.values())} "
            f"beside {_CLOSED}."
        )
        _doubt_the_seats(closed, text, "", migration)
    for name in {**groups, **pages}:
        games = pages.get(name, [])
        names: dict[int | None, Cell] = {}
        for number, entry in enumerate(groups.get(name, []), 1):
            players[entry.row - 1].cells |= {"No": number, "Section": name}
            names[number] = entry.name
        if names or _have_results(games):
            _carry_games(games, name, names, migration)


def _take_wish(player: NewRow) -> None:
    """`Move to` is now said under Section, or under Out."""
    typed = player.cells.pop(_MOVE_TO, None)
    wish = text_or_blank(typed).lower().removeprefix("quad ").removeprefix("small ")
    section = {"": _QUADS, "out": _QUADS, "swiss": _SMALL_SWISS}.get(wish, typed)
    player.cells["Section"] = f"Quad {wish}" if wish.isdecimal() else section
    player.cells["Out"] = 1 if wish == "out" else None


def _groups(table: OldTable, players: Mapping[int, NewRow]) -> dict[str, list[Entry]]:
    present = [
        index
        for index, player in players.items()
        if not player.cells["Out"] and any(map(player.cells.get, ("Name", "ID", "Rating")))
    ]
    listed = InputTable("", table.rows)
    header = entry_header(listed) or Header(listed, 1)
    entries = read_entries(header, [index + 1 for index in present]).entries
    for entry in entries:
        entry.pairing_rating = 0  # Format 1 had none, so such a column is the director's own.
    sizes = group_sizes(len(entries))
    names = [_SMALL_SWISS if size > QUAD else f"Quad {n}" for n, size in enumerate(sizes, 1)]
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
    games = _games_in(page, Swap="Swap colours")
    for game in games:
        is_swapped = (tried(text_of, game.cells.pop("Swap")) or "no").lower() != "no"
        for side in ("White No", "Black No"):
            if seats := _SEAT_OR_SWAPPED.search(_formula_in(game.cells[side])):
                game.cells[side] = int(seats[2] if is_swapped else seats[1])
    return games


_PLAYERS, _CYCLES = "Number of players", "Games against each"
_SCHEDULE_ROW = re.compile(r'IFERROR\(.*!\$[A-Z]+\$(\d+),""\)')
"""In a formula that shows a row of the schedule, which is on the hidden sheet."""
_FIRST_SCHEDULE_ROW = 3
_CYCLE_FORMATS = {1: Format.ROUND_ROBIN, 2: Format.DOUBLE_ROUND_ROBIN}


def carry_round_robin(old: OldWorkbook, migration: Migration) -> None:
    """Until a result is typed, a schedule that does not fit the players is left for `pair`."""
    retired = carry_details(old.tables["details"], migration, _PLAYERS, _CYCLES)
    count, cycles = (_count(retired[label]) for label in (_PLAYERS, _CYCLES))
    if rounds_needed(count, cycles) > MAX_ROUNDS:
        count = 0
    name = "Match" if count == 2 else "Round robin"
    kind = Format.MATCH if count == 2 else _CYCLE_FORMATS.get(cycles, Format.ROUND_ROBIN)
    rounds = rounds_needed(count, cycles) if count == 2 or cycles > 2 else None
    settings = {
        SectionColumn.NAME.heading: name,
        SectionColumn.FORMAT.heading: kind.value,
        SectionColumn.ROUNDS.heading: rounds,
    }
    migration.rows[Role.SECTIONS].append(NewRow({**settings}))

    table = old.tables["players"]
    headings = all_headings(table)
    players = [new_row(table, index, headings) for index in table.filled_rows(skipping=1)]
    for player in players:
        player.cells["Section"] = name
    migration.rows[Role.ENTRIES] += players
    names = {whole_in(player.cells.get("No")): player.cells.get("Name") for player in players}
    games = _games_in(old.tables["games"])
    fits = len(players) == count > 1 and names.keys() == set(range(1, count + 1))
    if not fits and _have_results(games):
        text = (
            f"The schedule is not for the {len(players)} players listed, so results could go to "
            "the wrong ones. Type the number of players on Event, and number them from 1."
        )
        _doubt_the_seats(retired[_PLAYERS], text, name, migration)
    if fits or _have_results(games):
        planned = list(schedule(count, cycles)) if count > 1 else []
        _carry_games(_as_scheduled(games, planned), name, names, migration)


def _count(detail: NewRow) -> int:
    cell = detail.cells[ENTRY]
    number = 1 if is_blank(cell) else whole_in(cell) or 0
    return number if 0 <= number <= MAX_ROUNDS else 0


def _as_scheduled(games: list[NewRow], planned: Sequence[Pairing]) -> list[NewRow]:
    """Give each row the pairing that the sheet shows in it, or would show once calculated."""
    shown = {_pairing(game) for game in games if whole_in(game.cells["Round"])}
    if shown and shown <= set(planned):
        return games
    formulas = [_SCHEDULE_ROW.search(_formula_in(game.cells["Round"])) for game in games]
    indexes = [int(row[1]) - _FIRST_SCHEDULE_ROW if row else -1 for row in formulas]
    # Without the add-in, the sheet shows no pairings, and the rows go in the schedule's order.
    for game, index in zip(games, indexes if any(formulas) else range(len(games)), strict=True):
        number, white, black = planned[index] if 0 <= index < len(planned) else (0, 0, 0)
        game.cells |= {"Round": number or "", "White No": white or "", "Black No": black or ""}
    return games


def _pairing(game: NewRow) -> Pairing:
    return Pairing(*(whole_in(game.cells[key]) or 0 for key in ("Round", "White No", "Black No")))


_SMALL_SWISS = "Small Swiss"


def _formula_in(cell: Cell) -> str:
    """The text of a formula that has no stored value. Empty for any other cell."""
    return cell.formula if isinstance(cell, Uncalculated) else ""


def _games_in(table: OldTable, **more: str) -> list[NewRow]:
    """A row of Games for each old row, with the seats as numbers and `more` old headings."""
    old_headings = {"Round": "Round", "White_No": "White", "Black_No": "Black", "Result": "Result"}
    headings = positions(table, **old_headings, **more)
    for at, heading in all_headings(table).items():
        if not is_blank(cell := cell_at(table.rows[0], at)) and not is_template_label(cell):
            headings[at] = heading
    return [new_row(table, index, headings) for index in range(1, len(table.rows))]


def _have_results(games: Iterable[NewRow]) -> bool:
    """Whether any result has been typed."""
    return not all(is_blank(game.cells["Result"]) for game in games)


def _carry_games(
    games: Iterable[NewRow], section: str, names: Mapping[int | None, Cell], migration: Migration
) -> None:
    """Add the games to the migration. `names` says who has each seat."""
    boards: dict[Cell, int] = {}
    for game in games:
        cells = game.cells
        seats = [cells[key] for key in ("White No", "Black No")]
        white, black = (names.get(whole_in(seat)) for seat in seats)
        is_typed = not is_blank(cells["Result"])
        # In a quad of three, the game against the empty seat is a round out.
        is_round_out = section != _SMALL_SWISS and not (white and black)
        if not is_typed and (is_round_out or all(map(is_blank, seats))):
            continue
        cells |= {"Section": section, "White": white, "Black": black}
        game.columns |= {side: game.columns[f"{side} No"] for side in ("White", "Black")}
        if any(is_blank(seat) or str(seat).lower() == BYE for seat in seats):
            cells["Result"] = cells["Result"] if is_typed else "U"
        elif tried(as_number, cells["Result"]) in (0, 1):
            text = "A lone 1 or 0 may be meant as a player's number. Type 1-0 or 0-1."
            problem = Problem(text, Location(game.sheet, game.row, game.columns["Result"]))
            migration.add_doubt(problem, cells, cells["Result"])
            continue
        else:
            cells["Board"] = boards[cells["Round"]] = boards.get(cells["Round"], 0) + 1
        migration.rows[Role.GAMES].append(game)


def _doubt_the_seats(detail: NewRow, text: str, section: str, migration: Migration) -> None:
    """Stop the event until the director has checked who played each game."""
    problem = Problem(text, Location(detail.sheet, detail.row, detail.columns.get(ENTRY, 0)))
    migration.problems.append(problem)
    advice = "The seating had changed. Check each game's players, and then delete this row."
    migration.rows[Role.GAMES].append(NewRow({"Section": section, "Result": advice}))
