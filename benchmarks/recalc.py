"""Time reading, editing and calculating a workbook, as it grows tenfold.

Run it as `python -m benchmarks.recalc`. The figures are seconds of CPU time.
"""

import io
import random
from collections.abc import Callable
from time import process_time

import openpyxl

from xlrating.workbook.catalog import build
from xlrating.workbook.examples import InventedEvent
from xlrating.xlsx.editing import edited, recalculate
from xlrating.xlsx.sheets import read_workbook
from xlrating.xlsx.workbook import Area, Write

PLAYERS = (300, 3000)
ROUNDS = 9
SECTION_SIZE = 100
OWN_FORMULAS = (
    "=VLOOKUP(A{row},A:B,2,FALSE)",
    '=COUNTIF(B$1:B${last},">"&B{row})+1',
    "=COUNTIF(C:C,C{row})",
    '=IF(B{row}>SUM(B:B)/COUNT(B:B),ROUND(B{row}/7,1),"")',
    "=USCF_K(B{row},30,4)",
)


def event_workbook(players: int) -> bytes:
    day = InventedEvent("Open", "G/60;d5")
    for player in range(players):
        day.enter(f"Group {player // SECTION_SIZE + 1}", day.chance.randint(400, 2200))
    day.play(ROUNDS)
    return build("swiss", day.tables())


def own_sheet(players: int) -> bytes:
    """A list with the usual formulas filled down beside it."""
    chance, book, file = random.Random(1), openpyxl.Workbook(), io.BytesIO()
    for row in range(1, players + 1):
        typed = [f"Player {row}", chance.randint(400, 2200), f"School {chance.randrange(30)}"]
        book.worksheets[0].append(typed + [f.format(row=row, last=players) for f in OWN_FORMULAS])
    book.save(file)
    return file.getvalue()


def seconds(job: Callable[[bytes], object], content: bytes) -> str:
    start = process_time()
    job(content)
    return f"{process_time() - start:.2f}"


def main() -> None:
    def write_a_round(content: bytes) -> bytes:
        sheet = "Games" if make is event_workbook else "Sheet"
        return edited(content, [Write(Area(sheet, 20_000, 1), [[1.0] * 8] * (players // 2))])

    def load(content: bytes) -> object:
        return openpyxl.load_workbook(io.BytesIO(content), data_only=True)

    print("| Workbook | Players | Read | Edit | Calculate | openpyxl only loads it |")
    print("|---|---|---|---|---|---|")
    for make in event_workbook, own_sheet:
        for players in PLAYERS:
            content = make(players)
            times = [
                seconds(job, content) for job in (read_workbook, write_a_round, recalculate, load)
            ]
            print(f"| {make.__name__.replace('_', ' ')} | {players:,} | {' | '.join(times)} |")


if __name__ == "__main__":
    main()
