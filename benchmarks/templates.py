"""Time one typed result in a real LibreOffice, and building the filled workbook.

    python -m benchmarks.templates [RELEASED]

RELEASED is a checkout of release 0.2.0. Its Swiss is then timed too, in the same run.
"""

import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time
from typing import NamedTuple

from tests.hosts.office import Office, running_office
from xlrating.tables.cells.values import Rows
from xlrating.tables.input_tables import Role
from xlrating.workbook.catalog import build
from xlrating.workbook.examples import InventedEvent
from xlrating.workbook.status import NO_MISTAKES

SEED = 2027
ROUNDS = 9
FIRST_RESULT, SCREEN = "H7", "A1:I45"
RESULTS = ("1", "0", "=") * 3
IN_THE_RELEASE = """
import json
from benchmarks.templates import *

with running_office() as office, TemporaryDirectory() as folder:
    print(json.dumps(measure(office, event_tables(300), Path(folder))))
"""


class Timing(NamedTuple):
    calls: int
    shown_seconds: float
    """Until the sheet that is typed into has its new values. LibreOffice's window asks no more."""
    edit_seconds: float
    building_seconds: float

    def row(self, title: str) -> str:
        edits = f"{1000 * self.shown_seconds:.0f} ms | {1000 * self.edit_seconds:.0f} ms"
        return f"| {title} | {self.calls} | {edits} | {self.building_seconds:.2f} s |"


def event_tables(players: int, format: str = "Swiss") -> dict[Role, Rows]:
    """A finished event. It is dual-rated, which takes the most work."""
    day = InventedEvent("Benchmark", "G/45;d5", SEED)
    day.add(Role.SECTIONS, "Open", format, ROUNDS if format == "Swiss" else None)
    for _ in range(players):
        rating = day.chance.randint(800, 2200)
        day.enter("Open", rating, **{"Quick rating": rating})
    day.play(ROUNDS)
    return day.tables()


def measure(office: Office, tables: dict[Role, Rows], folder: Path) -> Timing:
    began = process_time()
    content = build("swiss", tables)
    building = process_time() - began
    (folder / "event.xlsx").write_bytes(content)
    with office.open(folder / "event.xlsx") as book:
        edits = [book.type("Games", FIRST_RESULT, result) for result in RESULTS]
        shown = [book.type_and_look("Games", FIRST_RESULT, r, "Games", SCREEN) for r in RESULTS]
        assert book.value("Games", "A2") == NO_MISTAKES
    fastest = [min(edit.seconds for edit in each) for each in (shown, edits)]
    return Timing(len(edits[-1].calls), fastest[0], fastest[1], building)


def main() -> None:
    print("| Workbook | Python calls | A result shows | All sheets follow | Building the file |")
    print("|---|--:|--:|--:|--:|")
    if sys.argv[1:]:
        command = [sys.executable, "-c", IN_THE_RELEASE]
        released = subprocess.run(command, cwd=sys.argv[1], capture_output=True, check=True)
        print(Timing(*json.loads(released.stdout)).row("Release 0.2.0: Swiss, 300 players"))
    cases = [(300, "Swiss"), (30, "Swiss"), (1200, "Swiss")]
    cases += [(128, "quads"), (24, "double round robin")]
    with running_office() as office, TemporaryDirectory() as folder:
        for players, format in cases:
            timing = measure(office, event_tables(players, format), Path(folder))
            print(timing.row(f"{format}, {players:,} players"), flush=True)


if __name__ == "__main__":
    main()
