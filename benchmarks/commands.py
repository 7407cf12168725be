"""Time every function, command and menu item on invented events of one section.

    python -m benchmarks.commands [PLAYERS ...]

A command is timed from starting Python to its end. A menu item is timed without the spreadsheet's
own share. Left out: the look-up, whose pace the service sets, and what concerns the installation.
"""

import os
import subprocess
import sys
from collections.abc import Iterator
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.crosstables import by_heading
from benchmarks.synthetic import swiss
from benchmarks.timing import Job, best_seconds
from tests.hosts.calls import CALLS, REFUSED
from xlrating.commands.catalog import MENU
from xlrating.commands.dialog import Reply
from xlrating.commands.menu import choose
from xlrating.functions import FUNCTIONS, USCF_SECTION
from xlrating.limits import MAX_ROUNDS
from xlrating.report.csv_text import csv_text
from xlrating.tables.input_tables import Role
from xlrating.workbook.catalog import build
from xlrating.workbook.examples import InventedEvent
from xlrating.xlsx.sheets import read_workbook
from xlrating.xlsx.workbook import Workbook, Write, written

SEED = 2027
SIZES = (30, 300, 3000)
PRIZES = [["Prize", "Amount", "For"], ["1st", 500], ["2nd", 300], ["Under 1400", 100, "U1400"]]
COMMANDS = {
    "`--help`": "--help",
    "`new swiss --entries`": "new swiss new.xlsx --entries entries.csv --force",
    "`pair`": "pair paired.xlsx",
    "`pair --undo`": "pair paired.xlsx --undo",
    "`room`": "room event.xlsx",
    "`post`": "post event.xlsx -o event.html --force",
    "`report`": "report event.xlsx -o report --force",
    "`rate` the workbook": "rate event.xlsx",
    "`rate` a CSV": "rate chart.csv",
    "`rate -o`": "rate chart.csv -o rated.xlsx --force",
    "`audit`": "audit chart.csv",
    "`recalc`": "recalc event.xlsx",
    "`convert`": "convert event.xlsx --for excel -o excel.xlsx --force",
}
UNTIMED_ITEMS = ("lookup", "doctor")

Jobs = Iterator[tuple[str, Job]]


class Inputs:
    """One event, with a round still to pair, in each form that something reads."""

    def __init__(self, players: int, folder: Path) -> None:
        self.players, self.folder = players, folder
        self.rounds = rounds = 5 if players < 100 else 9
        self.chart = swiss(players, rounds, SEED)
        day = InventedEvent("Benchmark", "G/90;d5", SEED)
        day.add(Role.SECTIONS, "Open", "Swiss", rounds + 1)
        for player in range(players):
            day.enter("Open", day.chance.randint(400, 2200), Team=f"School {player // 10}")
        for prize in PRIZES[1:]:
            day.add(Role.PRIZES, None, *prize)
        (folder / "entries.csv").write_text(
            csv_text([row[1:4] for row in self.chart]), encoding="utf-8"
        )
        day.play(rounds)
        self.tables = day.tables()
        content = build("swiss", self.tables)
        self.workbook = read_workbook(content)
        (folder / "event.xlsx").write_bytes(content)
        (folder / "paired.xlsx").write_bytes(content)
        (folder / "chart.csv").write_text(self._published_chart(), encoding="utf-8")

    def _published_chart(self) -> str:
        """With the ratings that would be published if every unrated player were twelve."""
        header, *rows = self.chart
        rated = by_heading(USCF_SECTION([[*header, "Age"], *([*row, 12] for row in rows)]))
        posts = [f"{row['New rating']}P{row['New games']}".removesuffix("P") for row in rated]
        return csv_text([[*header, "Post"], *([*r, p] for r, p in zip(rows, posts, strict=True))])


def functions(inputs: Inputs) -> Jobs:
    """Those that take a table."""
    chart, entries, games = inputs.chart, inputs.tables[Role.ENTRIES], inputs.tables[Role.GAMES]
    teams = [[*row, f"School {n // 10}" if n else "Team"] for n, row in enumerate(chart)]
    log = [["Date", "White", "Black", "Result"]] + [
        [
            date(2026, 1, 1) + timedelta(weeks=game["Round"]),
            *map(game.get, ("White", "Black", "Result")),
        ]
        for game in by_heading(games)
        if game["Black"]
    ]
    arguments = {
        **dict.fromkeys(("USCF_SECTION", "USCF_RANGE", "USCF_CHECK", "USCF_STANDINGS"), (chart,)),
        "USCF_PAIR": ([[*chart[0], f"R{inputs.rounds + 1}"], *chart[1:]],),
        "USCF_PRIZES": (chart, PRIZES),
        "USCF_TEAMS": (teams,),
        "USCF_QUADS": (entries,),
        "USCF_WALLCHART": (entries, games),
        "USCF_SEASON": (entries, log),
        "USCF_HISTORY": (entries, log, log[1][1]),
    }
    for name, cells in arguments.items():
        yield f"`{name}`", partial(FUNCTIONS[name], *cells)


def commands(inputs: Inputs) -> Jobs:
    environment = os.environ | {
        "PYTHONPATH": str(Path(__file__).parents[1]),
        # An installed copy has its bytecode.
        "PYTHONDONTWRITEBYTECODE": "",
        "PYTHONPYCACHEPREFIX": str(inputs.folder.parent / "bytecode"),
    }
    for name, line in COMMANDS.items():
        command = [sys.executable, "-m", "xlrating", *line.split()]
        run = partial(subprocess.run, check=True, capture_output=True)
        yield name, partial(run, command, cwd=inputs.folder, env=environment)


def menu_items(inputs: Inputs) -> Jobs:
    folder = inputs.folder
    outputs = {"post": "event.html", "report": "report"}
    answers = {
        "open_results": {"file": folder / "chart.csv"},
        "pair_section": {"section": "Open"},
        "why": {"formula": "=USCF_K()"},
        "upgrade": {"source": folder / "event.xlsx"},
    }

    def click(key: str, workbook: Workbook) -> Reply:
        given = {"output": folder / outputs.get(key, "new.xlsx"), "force": True}
        if key.endswith("_from_list"):
            given["entries"] = folder / "entries.csv"
        reply = choose(key, workbook, given | answers.get(key, {}))
        assert isinstance(reply, Reply), reply
        assert not reply.failed, reply.message
        return reply

    pairing = [edit for edit in click("pair", inputs.workbook).edits if isinstance(edit, Write)]
    for item in MENU:
        too_many = item.key == "new_round_robin_from_list" and inputs.players > MAX_ROUNDS
        if item.key not in UNTIMED_ITEMS and not too_many:
            workbook = written(inputs.workbook, pairing if item.key == "undo_pairing" else [])
            yield f"{item.submenu} {item.label}".strip(), partial(click, item.key, workbook)


def print_small_calls() -> None:
    """On the inputs that the hosts are tested with."""
    print("| Function | One small call |\n|---|--:|")
    for name in FUNCTIONS:
        calls = [call for call in CALLS if call.name == name and call.expected() is not REFUSED]
        seconds = best_seconds(*(call.expected for call in calls), repeats=20)
        print(f"| `{name}` | {median(seconds) * 1e6:,.0f} µs |")


def main() -> None:
    sizes = [int(size) for size in sys.argv[1:]] or SIZES
    print_small_calls()
    with TemporaryDirectory() as folder:
        events = []
        for players in sizes:
            Path(folder, str(players)).mkdir()
            events.append(Inputs(players, Path(folder, str(players))))
        for title, jobs_of in ("Function", functions), ("Command", commands), ("Menu", menu_items):
            rows: dict[str, list[str]] = {}
            for inputs in events:
                jobs = dict(jobs_of(inputs))
                seconds = best_seconds(*jobs.values(), repeats=2 if inputs.players < 1000 else 1)
                for name, taken in zip(jobs, seconds, strict=True):
                    rows.setdefault(name, []).append(f"{taken * 1e3:,.{taken < 0.01:d}f} ms")
            headings = " | ".join(f"{players:,} players" for players in sizes)
            print(f"\n| {title} | {headings} |\n|---|{'--:|' * len(sizes)}")
            for name, cells in rows.items():
                print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
