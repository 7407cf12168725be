"""The round-robin template, whose schedule was worked out from the number of players."""

import re
from collections.abc import Sequence

from xlrating.event.section import Format
from xlrating.limits import MAX_ROUNDS
from xlrating.pairing.round_robin import Pairing, rounds_needed, schedule
from xlrating.tables import sections
from xlrating.tables.cells.values import (
    is_blank,
    whole_in,
)
from xlrating.tables.input_tables import Role
from xlrating.workbook.format_1.new_tables import (
    ENTRY,
    Migration,
    NewRow,
    all_headings,
    carry_details,
    new_row,
)
from xlrating.workbook.format_1.old_tables import OldWorkbook
from xlrating.workbook.format_1.seats import (
    carry_games,
    doubt_the_seats,
    formula_in,
    games_in,
    have_results,
)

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
    settings = {sections.NAME: name, sections.FORMAT: kind.value, sections.ROUNDS: rounds}
    migration.rows[Role.SECTIONS].append(NewRow({**settings}))

    table = old.tables["players"]
    headings = all_headings(table)
    players = [new_row(table, index, headings) for index in table.filled_rows(skipping=1)]
    for player in players:
        player.cells["Section"] = name
    migration.rows[Role.ENTRIES] += players
    names = {whole_in(player.cells.get("No")): player.cells.get("Name") for player in players}
    games = games_in(old.tables["games"])
    fits = len(players) == count > 1 and names.keys() == set(range(1, count + 1))
    if not fits and have_results(games):
        text = (
            f"The schedule is not for the {len(players)} players listed, so results could go to "
            "the wrong ones. Type the number of players on Event, and number them from 1."
        )
        doubt_the_seats(retired[_PLAYERS], text, name, migration)
    if fits or have_results(games):
        planned = list(schedule(count, cycles)) if count > 1 else []
        carry_games(_as_scheduled(games, planned), name, names, migration)


def _count(detail: NewRow) -> int:
    cell = detail.cells[ENTRY]
    number = 1 if is_blank(cell) else whole_in(cell) or 0
    return number if 0 <= number <= MAX_ROUNDS else 0


def _as_scheduled(games: list[NewRow], planned: Sequence[Pairing]) -> list[NewRow]:
    """Give each row the pairing that the sheet shows in it, or would show once calculated."""
    shown = {_pairing(game) for game in games if whole_in(game.cells["Round"])}
    if shown and shown <= set(planned):
        return games
    formulas = [_SCHEDULE_ROW.search(formula_in(game.cells["Round"])) for game in games]
    places = [int(row[1]) - _FIRST_SCHEDULE_ROW if row else -1 for row in formulas]
    # Without the add-in, the sheet shows no pairings, and the rows go in the schedule's order.
    for game, place in zip(games, places if any(formulas) else range(len(games)), strict=True):
        number, white, black = planned[place] if 0 <= place < len(planned) else (0, 0, 0)
        game.cells |= {"Round": number or "", "White No": white or "", "Black No": black or ""}
    return games


def _pairing(game: NewRow) -> Pairing:
    return Pairing(*(whole_in(game.cells[key]) or 0 for key in ("Round", "White No", "Black No")))
