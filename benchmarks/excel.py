"""Time calls through xlwings' real DLL and COM server under wine. Needs .ci/windows-python.sh.

There is no Excel, so its own share and the VBA's are left out, but a loop in Python stands in for
the VBA's search for changed cells. The calls through stock xlwings are sent as values too, which
flatters them: its wrappers send Ranges, to be read back from Excel.
"""

import sys
from typing import Any
from unittest.mock import patch

from benchmarks.excel_windows import Calls, Work, measure
from benchmarks.synthetic import swiss
from benchmarks.templates import event_tables
from tests.hosts.excel import wine
from xlrating.functions.declaration import WorksheetFunction
from xlrating.tables.event_details import Detail
from xlrating.tables.input_tables import Role
from xlrating.workbook.catalog import Tables, build
from xlrating.xlsx.editing import recalculate

SEED = 2027
ROUNDS = 9


def per_player(chart: list[list[Any]]) -> Calls:
    ratings = [row[3] or 750.0 for row in chart[1:]]
    calls: Calls = []
    for rating, row in zip(ratings, chart[1:], strict=True):
        games, played = row[4], [cell for cell in row[5:] if cell[1:]]
        opponents = (tuple(ratings[int(cell[1:]) - 1] for cell in played),)
        results = (tuple(cell[0] for cell in played),)
        calls += [
            ("USCF_EXPECT", (rating, opponents)),
            ("USCF_NE", (rating, games)),
            ("USCF_K", (rating, games, float(len(played)))),
            ("USCF_BONUS", (rating, games, opponents, results)),
            ("USCF_NEWRATING", (rating, games, opponents, results)),
            ("USCF_FLOOR", (rating,)),
        ]
    return calls


def typing_a_result(tables: Tables) -> Work:
    """The first game of round 1 is given to one player and then to the other."""
    header, first, *rest = tables[Role.GAMES]
    at = header.index("Result")
    games = ([header, [*first[:at], result, *first[at + 1 :]], *rest] for result in ("1", "0"))
    # Each of this workbook's calls depends on every result.
    return [_calls_in(build("swiss", {**tables, Role.GAMES: each})) for each in games]


def rating_sheet(players: int) -> Work:
    """The calls that a result makes again, which are all but those on a player's old rating."""
    calls = _calls_in(build("rating_sheet", {Role.ENTRIES: swiss(players, ROUNDS, SEED)}))
    return [[call for call in calls if call[0] not in ("USCF_NE", "USCF_FLOOR")]]


def _calls_in(workbook: bytes) -> Calls:
    calls, call = [], WorksheetFunction.__call__

    def noted(function: WorksheetFunction[Any], *cells: Any) -> Any:
        calls.append((function.name, _in_com(cells)))
        return call(function, *cells)

    with patch.object(WorksheetFunction, "__call__", noted):
        recalculate(workbook)
    return calls


def regular_only(tables: Tables) -> Tables:
    """The same event at a time control that is not dual-rated."""
    label = Detail.TIME_CONTROL.heading
    details = [[label, "G/90;d5"] if row[0] == label else row for row in tables[Role.EVENT]]
    return {**tables, Role.EVENT: details}


def _in_com(cells: Any) -> Any:
    return tuple(map(_in_com, cells)) if isinstance(cells, list | tuple) else cells


def main() -> None:
    if not wine.is_ready():
        sys.exit(wine.NOT_READY)
    stock, dual = per_player(swiss(300, ROUNDS, SEED)), event_tables(300)
    # Stock xlwings would make all of its calls once for each rating system.
    regular_title, dual_title = "One result, 300 players", "One result, 300 players, dual-rated"
    stock_runs = {regular_title: 1, dual_title: 2}
    works = {
        regular_title: typing_a_result(regular_only(dual)),
        dual_title: typing_a_result(dual),
        "One result, 30 players, dual-rated": typing_a_result(event_tables(30)),
        "One result, 1,200 players, dual-rated": typing_a_result(event_tables(1200)),
        "One result on the rating sheet, 30 players": rating_sheet(30),
        "One result on the rating sheet, 60 players": rating_sheet(60),
        "100 USCF_K cells": [[("USCF_K", (1000.0 + n, 30.0, 4.0)) for n in range(100)]],
    }
    for count in (30, 300, 1200):
        table = _in_com(swiss(count, ROUNDS, SEED))
        works[f"USCF_SECTION, {count:,} players"] = [[("USCF_SECTION", (table,))]]
    start, stock_seconds, timings = wine.on_windows(measure, stock, list(works.values()))

    print(f"Every event has {ROUNDS} rounds. The server starts in {start * 1e3:,.0f} ms.\n")
    print("| Work | Calls | Through xlwings | In a plain Python | Faster than stock |")
    print("|---|--:|--:|--:|--:|")
    title = "Stock xlwings, six functions a player, 300 players"
    print(f"| {title} | {len(stock):,} | {stock_seconds * 1e3:,.0f} ms | | |")
    for (title, work), (through, alone) in zip(works.items(), timings, strict=True):
        ratio = f"{stock_runs[title] * stock_seconds / through:.0f}×" if title in stock_runs else ""
        print(
            f"| {title} | {len(work[0]):,} | {through * 1e3:,.1f} ms "
            f"| {alone * 1e3:,.1f} ms | {ratio} |"
        )


if __name__ == "__main__":
    main()
