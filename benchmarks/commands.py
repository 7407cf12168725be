"""Time every function and command on invented events of one section.

    python -m benchmarks.commands [PLAYERS ...]

A command's time is CPU time, from starting Python to its end. Left out: the look-up, whose pace the
service sets, and what concerns the installation. The last table sets `pair` beside `rate` and, if
it is installed, py4swiss, which pairs the same event from a TRF file by FIDE's Dutch rules.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from datetime import date, timedelta
from functools import partial
from itertools import islice
from math import inf
from pathlib import Path
from resource import RUSAGE_CHILDREN, getrusage
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.crosstables import by_heading
from benchmarks.pairing import _trf as trf_of
from benchmarks.swiss_events import Field, cells, play
from benchmarks.synthetic import swiss
from benchmarks.timing import Job, best_seconds
from tests.hosts.calls import CALLS, REFUSED
from xlrating.crosstables.delimited import csv_text
from xlrating.functions import FUNCTIONS, USCF_SECTION
from xlrating.tables.input_tables import Role
from xlrating.workbook.catalog import build
from xlrating.workbook.examples import InventedEvent

SEED = 2027
SIZES = (30, 300, 1200)
LONGEST_WAIT = 10
PRIZES = [["Prize", "Amount", "For"], ["1st", 500], ["2nd", 300], ["Under 1400", 100, "U1400"]]
COMMANDS = {
    "`--help`": "--help",
    "`new swiss --entries`": "new swiss new.xlsx --entries entries.csv --force",
    "`pair`": "pair event-copy.xlsx",
    "`room`": "room event-copy.xlsx",
    "`post`": "post event.xlsx -o event.html --force",
    "`report`": "report event.xlsx -o report --force",
    "`rate` the workbook": "rate event.xlsx",
    "`rate` a CSV": "rate chart.csv",
    "`rate -o`": "rate chart.csv -o rated.xlsx --force",
    "`audit`": "audit chart.csv",
    "`recalc`": "recalc event-copy.xlsx",
    "`convert`": "convert event.xlsx --for excel -o excel.xlsx --force",
}

Jobs = Iterator[tuple[str, Job]]
Cells = dict[str, str]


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
        (folder / "event.xlsx").write_bytes(content)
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
    for name, given in arguments.items():
        yield f"`{name}`", partial(FUNCTIONS[name], *given)


def cpu_seconds(command: list[str], folder: Path) -> float:
    """Infinite if the command takes too long to wait for."""
    environment = os.environ | {
        "PYTHONPATH": str(Path(__file__).parents[1]),
        # An installed copy has its bytecode.
        "PYTHONDONTWRITEBYTECODE": "",
        "PYTHONPYCACHEPREFIX": str(folder.parent / "bytecode"),
    }
    before = getrusage(RUSAGE_CHILDREN)
    try:
        run = partial(subprocess.run, check=True, capture_output=True, timeout=LONGEST_WAIT)
        run(command, cwd=folder, env=environment)
    except subprocess.TimeoutExpired:
        return inf
    after = getrusage(RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def command_seconds(line: str, inputs: Inputs, repeats: int) -> float:
    """A command that changes its file works on a fresh copy each time."""
    times = []
    for _ in range(repeats):
        for name in "event", "swiss":
            if (original := inputs.folder / f"{name}.xlsx").exists():
                shutil.copy(original, inputs.folder / f"{name}-copy.xlsx")
        times.append(cpu_seconds([sys.executable, "-m", "xlrating", *line.split()], inputs.folder))
    return min(times)


def function_times(inputs: Inputs) -> Cells:
    jobs = dict(functions(inputs))
    return dict(zip(jobs, map(spelled, best_seconds(*jobs.values(), repeats=2)), strict=True))


def command_times(inputs: Inputs) -> Cells:
    repeats = 2 if inputs.players < 100 else 1
    return {
        name: spelled(command_seconds(line, inputs, repeats)) for name, line in COMMANDS.items()
    }


def pairing_ratios(inputs: Inputs, round: int) -> Cells:
    """On an event that both programs can read. py4swiss is slowest in the early rounds."""
    *_, (section, _, _) = islice(play(Field(inputs.players, inputs.rounds), SEED), round)
    (inputs.folder / "swiss.csv").write_text(csv_text(cells(section)), encoding="utf-8")
    (inputs.folder / "swiss.trf").write_text(trf_of(section), encoding="ascii")
    command_seconds("rate swiss.csv -o swiss.xlsx --force", inputs, 1)
    pair = command_seconds("pair swiss-copy.xlsx", inputs, 2)
    rate = command_seconds("rate swiss.xlsx", inputs, 2)
    found = {"`pair`": spelled(pair), "`rate`": spelled(rate), "Ratio": f"{pair / rate:.1f}×"}
    if py4swiss := shutil.which("py4swiss", path=sysconfig.get_path("scripts")):
        turns = range(2 if inputs.players < 1000 else 1)
        theirs = min(cpu_seconds([py4swiss, "-t", "swiss.trf"], inputs.folder) for _ in turns)
        faster = f"{theirs / pair:.1f}×" if theirs < inf else f"over {LONGEST_WAIT / pair:.0f}×"
        found |= {"py4swiss": spelled(theirs), "`pair` is faster by": faster}
    return found


def spelled(seconds: float) -> str:
    return (
        f"{seconds * 1e3:,.{seconds < 0.01:d}f} ms" if seconds < inf else f"over {LONGEST_WAIT} s"
    )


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
        tables = {
            "Function": function_times,
            "Command": command_times,
            "Round 2": partial(pairing_ratios, round=2),
            "The last round": lambda inputs: pairing_ratios(inputs, inputs.rounds),
        }
        for title, measure in tables.items():
            columns = list(map(measure, events))
            headings = " | ".join(f"{players:,} players" for players in sizes)
            print(f"\n| {title} | {headings} |\n|---|{'--:|' * len(sizes)}")
            for name in columns[0]:
                print(f"| {name} | {' | '.join(column[name] for column in columns)} |", flush=True)


if __name__ == "__main__":
    main()
