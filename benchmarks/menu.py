"""Time what a director waits for in real LibreOffice, beside another release in the same run.

    python -m benchmarks.menu [--against PYTHON] [PLAYERS ...]

PYTHON is one that has the other release installed. Each release makes its own workbook for an
invented Swiss of one section, and the two take turns at each step. A time runs from the click until
LibreOffice is idle again, with each dialog answered at once. Pairing is the median of the rounds.
"""

import csv
import random
import subprocess
import sys
from argparse import ArgumentParser
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from tests.hosts.libreoffice.director import Director
from tests.hosts.office import private_libreoffice, started

SIZES = (30, 300, 1200)
ROUNDS = 3


def start(python, folder, cleanup):
    """A running LibreOffice with the extension of the xlrating that this Python has."""
    program = private_libreoffice(folder, recalculate=False)
    build = [python, "-I", "-m", "xlrating", "convert", "--for", "libreoffice", "-o", "x.oxt"]
    subprocess.run(build, cwd=folder, check=True, capture_output=True)
    program.add_extension((folder / "x.oxt").read_bytes())
    return cleanup.enter_context(started(program, dialogs=True))


def day(office, players, folder):
    """Yield the name and the seconds of each step of an event."""
    chance = random.Random(players)

    def click(*labels, answers=(), expected):
        began = perf_counter()
        *_, message = office.click(*labels, answers=answers)
        office.ask("settle")
        assert expected in message, message
        return perf_counter() - began

    with (folder / "list.csv").open("w", newline="") as file:
        sheet = csv.writer(file)
        sheet.writerow(["Name", "ID", "Rating", "Team"])
        for n in range(players):
            rating = chance.randint(400, 2200)
            sheet.writerow([f"Invented {n}", 99000000 + n, rating, f"School {n % 40}"])
    answers = [folder / "list.csv", folder / f"{players}.xlsx"]
    yield "New event", click("New event from a list", "Swiss…", answers=answers, expected="Wrote")
    director = Director(book := office.front_book())
    director.type("Sections", min(director.records("Sections")), Rounds=ROUNDS)
    for round in range(1, ROUNDS + 1):
        yield "Pair next round", click("Pair next round", expected=f"paired round {round}")
        first, *others = director.playing()
        director.paste("Games", others[0], "Result", [chance.choice("10d") for _ in others])
        began = perf_counter()
        book.dispatch(".uno:EnterString", StringName="1")
        yield "Type a result", perf_counter() - began
        assert director.records("Games")[first]["Result"] == "1"
    answers = [folder / f"{players}.html"]
    yield "Print or post", click("Print or post…", answers=answers, expected="Wrote")
    book.close()


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--against", metavar="PYTHON")
    parser.add_argument("sizes", nargs="*", type=int, default=SIZES)
    arguments = parser.parse_args()
    pythons = [sys.executable, *filter(None, [arguments.against])]
    with ExitStack() as cleanup:
        folders = [Path(cleanup.enter_context(TemporaryDirectory())) for _ in pythons]
        offices = [start(*each, cleanup) for each in zip(pythons, folders, strict=True)]
        print("| Players | Step | This release | The other |\n|--:|---|--:|--:|")
        for players in arguments.sizes:
            days = [day(o, players, folder) for o, folder in zip(offices, folders, strict=True)]
            times = defaultdict(list)
            for turn in zip(*days, strict=True):
                times[turn[0][0]].append([seconds for _, seconds in turn])
            for step, turns in times.items():
                cells = (f"{median(seconds):.2f} s" for seconds in zip(*turns, strict=True))
                print(f"| {players:,} | {step} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
