"""Pairings: the next round of a Swiss, the groups of quads, and the schedule of a round robin."""

from collections import Counter
from itertools import groupby
from typing import Annotated

from xlrating.crosstables.chart_range import WallChart
from xlrating.errors import InputError, Stops, refuse_if_stopped
from xlrating.event.section import PairingOptions, Section
from xlrating.event.standings import rounds_begun
from xlrating.functions.arguments import cell, chart_argument, is_omitted, optional_cell
from xlrating.functions.declaration import Argument, worksheet_function
from xlrating.limits import MAX_ENTRIES, MAX_ROUNDS
from xlrating.pairing.boards import with_boards
from xlrating.pairing.players import free_in
from xlrating.pairing.round_robin import QUAD, form_groups, group_sizes, rounds_needed, schedule
from xlrating.pairing.swiss import pair_round
from xlrating.tables.cells.settings import read_pairing_options
from xlrating.tables.cells.values import (
    Cell,
    Rows,
    Table,
    Value,
    line_of,
    quoted,
    read_whole,
    rows_of,
    text_of,
)
from xlrating.tables.players import read_entry_table
from xlrating.tables.table import InputTable, padded

__all__ = ["USCF_PAIR", "USCF_QUADS", "USCF_SCHEDULE"]


def _read_round(cell: Cell) -> int:
    return read_whole(cell, "a round", 1, MAX_ROUNDS)


def _read_options(cells: object) -> PairingOptions:
    words = [text_of(cell) for cell in line_of(cells) if not is_omitted(cell)]
    return read_pairing_options(",".join(words))


@worksheet_function()
def USCF_PAIR(
    table: Annotated[WallChart, chart_argument(Stops.PAIRING)],
    round: Annotated[
        int | None,
        optional_cell("The round. Blank is the first with a player still to pair.", _read_round),
    ],
    options: Annotated[
        PairingOptions,
        Argument("Words such as accelerated, double, top-down, black first.", _read_options, True),
    ],
) -> Table:
    """One round of a Swiss by US Chess rules 27 to 29, with the reason for each board that is not
    the natural one.

    The bye is the last row, with no Black. Whoever has a code in that round already, such as `H`,
    `U` or `B`, sits out. The event has as many rounds as the chart has columns for. A column `Team`
    keeps teammates apart; `Avoid`, `House` and `Fixed board` are read too.
    """
    section = table.section
    if not section.entries:
        raise InputError("table: there are no players under the header row. Type them in.")
    if section.grid:
        raise InputError("table: this is a round robin's grid. Use USCF_SCHEDULE to pair one.")
    section.pairing_options = options
    if round and round * section.games_per_round > section.rounds:
        raise InputError(f"round: the chart has no column for round {round}. Add R{round}.")
    column = (round - 1) * section.games_per_round + 1 if round else _first_to_pair(section)
    if options.double and column % 2 == 0:
        raise InputError(
            f"round: with two games a round, R{column} is the second game of R{column - 1}, with "
            "the colors reversed. Type its results, or both games in one cell, as in 6--1.5."
        )
    if not (games := with_boards(pair_round(section, column), section)):
        raise InputError(f"round: everyone has a result in round {round}. Choose a later one.")
    if not games[0].black:
        games = [games[0]._replace(why="The only one left in this round. Type B, H or U to go on.")]
    names = {entry.number: entry.name for entry in section.entries}
    rows: Table = [["Board", "White No", "White", "Black No", "Black", "Why"]]
    for game in games:
        white, black = names[game.white], names.get(game.black, "")
        rows.append([game.board or "", game.white, white, game.black or "", black, game.why])
    return padded(rows, table.height)


def _first_to_pair(section: Section) -> int:
    """Rounds before the latest with a game are over, and so is that one for a late entry."""
    step, begun = section.games_per_round, rounds_begun(section)
    for column in range(max(0, begun - step) + 1, section.rounds + 1, step):
        waiting = [entry for entry in free_in(section, column - 1) if not entry.house]
        if 1 < column <= begun:
            waiting = [entry for entry in waiting if any(entry.results)]
        if waiting:
            return column
    raise InputError("table: every round has its results. Add a column for the next round.")


@worksheet_function()
def USCF_QUADS(
    entries: Annotated[
        Rows, Argument("The entry list with its header row: Name, ID, Rating, Move to.", rows_of)
    ],
) -> Table:
    """Quads by rating from an unsorted entry list, with the odd 5 to 7 players as a small Swiss.

    Beside each entry stand its `Group` and its `No` in the group. Under `Move to`, a group takes a
    player there and `out` leaves them out.
    """
    listed = read_entry_table(InputTable("", entries))
    refuse_if_stopped(Stops.PAIRING, listed.problems)
    wishes = {entry.row: entry.own_columns.get("move to", "").lower() for entry in listed.entries}
    present = [entry for entry in listed.entries if wishes[entry.row] != "out"]
    sizes = group_sizes(len(present))
    labels: list[Value] = ["Swiss" if size > QUAD else n for n, size in enumerate(sizes, 1)]
    moved = {e.row: _group_index(wishes[e.row], labels) for e in present if wishes[e.row]}
    for index, wanted in Counter(moved.values()).items():
        if wanted > sizes[index]:
            raise InputError(f"Move to: group {labels[index]} seats only {sizes[index]} players.")
    seats = {
        entry.row: [label, number]
        for label, group in zip(labels, form_groups(present, moved), strict=True)
        for number, entry in enumerate(group, 1)
    }
    rows = range(listed.header.row + 1, max(wishes, default=0) + 1)
    return padded([["Group", "No"], *(seats.get(row, ["", ""]) for row in rows)], len(entries))


def _group_index(wish: str, labels: list[Value]) -> int:
    known = [str(label).lower() for label in labels]
    wish = wish.removeprefix("quad ").removeprefix("small ")
    if wish not in known:
        choices = ", ".join([*known, "out"])
        raise InputError(f"Move to: there is no group {quoted(wish)}. Type one of: {choices}.")
    return known.index(wish)


def _count(cell: Cell, lowest: int = 1, highest: int = MAX_ENTRIES) -> int:
    return read_whole(cell, "a count", lowest, highest)


@worksheet_function()
def USCF_SCHEDULE(
    players: Annotated[int, cell("The number of players.", lambda n: _count(n, 2, MAX_ROUNDS))],
    cycles: Annotated[
        int,
        optional_cell("Games against each opponent: 2 for a double round robin.", _count, 1),
    ],
    rows: Annotated[int, optional_cell("Add empty rows, up to this many in all.", _count, 0)],
) -> Table:
    """The Crenshaw-Berger schedule of a round robin: `Round`, `Board`, `White` and `Black`, by
    pairing number.

    In an odd field, the player who sits a round out has no board and no opponent.
    """
    if (rounds := rounds_needed(players, cycles)) > MAX_ROUNDS:
        raise InputError(f"cycles: that makes {rounds} rounds. The limit is {MAX_ROUNDS}.")
    table: Table = [["Round", "Board", "White", "Black"]]
    for _, games in groupby(schedule(players, cycles), key=lambda game: game.round):
        for board, game in enumerate(games, 1):
            table.append([game.round, board if game.black else "", game.white, game.black or ""])
    return padded(table, rows)
