"""Time each reader and writer at three sizes; with --limits, try the limits under a cap."""

import argparse
import io
import json
import subprocess
import sys
from collections.abc import Callable, Iterator
from datetime import date
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from openpyxl import Workbook

from benchmarks.synthetic import swiss
from benchmarks.timing import Job, best_seconds, peak_bytes
from xlrating.crosstables.chart_range import read_wall_chart
from xlrating.crosstables.delimited import csv_text
from xlrating.event.entry import Entry
from xlrating.event.section import Event
from xlrating.limits import MAX_ENTRIES, MAX_FILE_BYTES, MAX_ROUNDS, MAX_ROWS
from xlrating.reading import read_file
from xlrating.report.checks import report_problems
from xlrating.report.writer import report_files, wintd_files
from xlrating.xlsx.package import read_parts, write_parts

SIZES = 30, 300, 3000
ROUNDS = 9
DAY = date(2026, 3, 28)
MEMORY_CAP, TIME_CAP = 1_500_000_000, 120

Chart = list[list[object]]


def event_of(chart: Chart) -> Event:
    section = read_wall_chart(chart).section
    section.time_control = "G/90;+30"
    return Event([section], "Invented Open", DAY, DAY)


def entries_of(chart: Chart) -> list[Entry]:
    return read_wall_chart(chart).section.entries


def as_workbook(chart: Chart) -> bytes:
    book, content = Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for row in chart:
        sheet.append(row)
    book.save(content)
    return content.getvalue()


def as_aligned(chart: Chart) -> str:
    rows = [line.split(",") for line in csv_text(chart).splitlines()]
    return "\n".join(
        f"{row[0]:6}{row[1]:24}" + "".join(f"{cell:9}" for cell in row[2:]) for row in rows
    )


def as_msa(chart: Chart) -> str:
    lines = []
    for entry in entries_of(chart):
        cells = "".join(f"{r.outcome.code}{r.opponent or '':>4}|" for r in entry.results if r)
        before = f"{entry.record.rating:.0f}" if entry.record.rating else "Unrated"
        lines += [
            f"{entry.number:5} | {entry.name:32}|{entry.score:<5}|{cells}",
            f"   KS | {entry.member_id} / R: {before:7}->1500     |" + "     |" * (ROUNDS + 1),
            "-" * 100,
        ]
    return "\n".join(lines)


def as_trf(chart: Chart) -> str:
    letters = {"W": "1", "D": "=", "L": "0", "B": "F"}
    return "\n".join(
        f"001 {e.number:4}      {e.name:33} {e.record.rating or 0:4.0f} {'':26} {e.score:4} {'':4}"
        + "".join(f"  {r.opponent:4} - {letters[r.outcome.code]}" for r in e.results if r)
        for e in entries_of(chart)
    )


def as_muir(chart: Chart) -> str:
    words = {"W": "Win", "D": "Draw", "L": "Loss", "B": "ByeFull"}
    items = [
        {
            "ordinal": entry.number,
            "lastName": entry.name,
            "score": entry.score,
            "ratings": [{"ratingSystem": "R", "preRatingDecimal": entry.record.rating}],
            "roundOutcomes": [
                {"roundNumber": n, "outcome": words[r.outcome.code], "opponentOrdinal": r.opponent}
                for n, r in enumerate(entry.results, 1)
                if r
            ],
        }
        for entry in entries_of(chart)
    ]
    return json.dumps({"items": items})


def as_pairings(chart: Chart) -> str:
    entries, scores = entries_of(chart), {"W": "1-0", "D": "½-½", "L": "0-1"}
    games = [
        [
            n,
            white.name,
            white.record.rating,
            black.name,
            black.record.rating,
            scores[r.outcome.code],
        ]
        for white in entries
        for n, r in enumerate(white.results, 1)
        if r and r.opponent > white.number
        for black in [entries[r.opponent - 1]]
    ]
    return csv_text([["Round", "White", "Rating", "Black", "Rating", "Result"], *games])


LAYOUTS: dict[str, Callable[[Chart], str | bytes]] = {
    "CSV wall chart": csv_text,
    "aligned text": as_aligned,
    "workbook": as_workbook,
    "pairing sheet": as_pairings,
    "MSA text": as_msa,
    "MUIR JSON": as_muir,
    "TRF": as_trf,
}


def write(path: Path, content: str | bytes) -> Path:
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def jobs(players: int, folder: Path) -> Iterator[tuple[str, Job]]:
    chart = swiss(players, ROUNDS, seed=5)
    event = event_of(chart)
    for name, layout in LAYOUTS.items():
        yield f"Read {name}", partial(read_file, write(folder / name, layout(chart)))
    for name, content in report_files(event, DAY).items():
        write(folder / name, content)
    yield "Read DBF report", partial(read_file, folder)
    yield (
        "Check and write DBF report",
        lambda: (report_problems(event, DAY), report_files(event, DAY)),
    )
    yield "Write WinTD crosstable", partial(wintd_files, event)
    yield "Write CSV", partial(csv_text, chart)


def print_growth(folder: Path) -> None:
    rows: dict[str, list[str]] = {}
    for players in SIZES:
        for name, job in jobs(players, folder):
            (seconds,) = best_seconds(job, repeats=3)
            rows.setdefault(name, []).append(
                f"{seconds * 1e3:,.1f} ms, {peak_bytes(job) / 1e6:.2f} MB"
            )
    print(f"| {ROUNDS} rounds | {' | '.join(f'{n:,} players' for n in SIZES)} |\n|---|--:|--:|--:|")
    for name, cells in rows.items():
        print(f"| {name} | {' | '.join(cells)} |")


def large_chart(players: int, rounds: int) -> Chart:
    """An even field in which the upper half meets the lower, one place further each round."""
    half = players // 2
    return [["No", "Name", "Rating", *(f"R{n + 1}" for n in range(rounds))]] + [
        [n + 1, f"Invented {n}", 1000 + n % 1000]
        + [
            f"D{half + (n + r) % half + 1 if n < half else (n - r) % half + 1}"
            for r in range(rounds)
        ]
        for n in range(players)
    ]


def with_more_rows(rows: bytes) -> bytes:
    parts, sheet = read_parts(as_workbook(swiss(30, 5))), "xl/worksheets/sheet1.xml"
    parts[sheet] = parts[sheet].replace(b"</sheetData>", rows + b"</sheetData>")
    return write_parts(parts)


def formatted_to_the_last_row() -> bytes:
    row = '<row r="{0}">' + "".join(f'<c r="{letter}{{0}}" s="0"/>' for letter in "ABCDEFGHIJ")
    return with_more_rows(
        "".join(f"{row.format(n)}</row>" for n in range(32, MAX_ROWS + 1)).encode()
    )


AT_THE_LIMITS: dict[str, Callable[[], str | bytes]] = {
    "CSV, 20,000 entries × 100 rounds": lambda: csv_text(large_chart(MAX_ENTRIES, MAX_ROUNDS)),
    "Workbook, 20,000 entries × 9 rounds": lambda: as_workbook(large_chart(MAX_ENTRIES, ROUNDS)),
    "Workbook formatted to its last row": formatted_to_the_last_row,
    "CSV, 20,002 entries": lambda: csv_text(large_chart(MAX_ENTRIES + 2, ROUNDS)),
    "CSV, 101 rounds": lambda: csv_text(large_chart(300, MAX_ROUNDS + 1)),
    "CSV, 1,000,000 entries": lambda: "Name,Rating,R1\n" + "Invented,1500,B\n" * 1_000_000,
    "Text of 100 MB and a byte": lambda: b"a" * (MAX_FILE_BYTES + 1),
    "Text of 100 MB in one line": lambda: b"a" * MAX_FILE_BYTES,
    "Workbook that unpacks to 401 MB": lambda: with_more_rows(b" " * 401_000_000),
}
NEW_WORKBOOKS = (
    "swiss --players 10000",
    "swiss --players 3000 --rounds 100",
    "swiss --players 100 --sections 99",
    "quads --players 5000",
    "round_robin --players 100",
    "wall_chart --players 10000 --rounds 30",
    "club --players 20000 --games 100000",
    "swiss --players 20000",
    "round_robin --players 100 --sections 99",
    "swiss --sections 100",
    "swiss --sections 1000000000",
)
# Run apart, so that the cap and the peak are those of one command.
CAPPED = f"""
import resource, sys
from xlrating.cli import main
resource.setrlimit(resource.RLIMIT_AS, ({MEMORY_CAP}, {MEMORY_CAP}))
status = main(sys.argv[1:])
peak = next(line for line in open("/proc/self/status") if line.startswith("VmHWM"))
print(peak.split()[1], file=sys.stderr)
sys.exit(status)
"""


def print_limits(folder: Path) -> None:
    def run_capped(name: str, *arguments: str) -> None:
        command = [sys.executable, "-c", CAPPED, *arguments]
        began = perf_counter()
        run = subprocess.run(command, capture_output=True, text=True, timeout=TIME_CAP)
        seconds = perf_counter() - began
        *said, peak = run.stderr.splitlines()
        assert peak.isdecimal(), run.stderr
        answer = said[0].replace(f"{folder}/", "").split(". ")[0] if run.returncode else "Done"
        print(f"| {name} | {seconds:.1f} s | {int(peak) / 1e3:.0f} MB | {answer} |", flush=True)

    print(f"| Within {MEMORY_CAP / 1e9:g} GB and {TIME_CAP} s | Time | Peak | Answer |")
    print("|---|--:|--:|---|")
    for name, make in AT_THE_LIMITS.items():
        run_capped(f"`rate`: {name}", "rate", str(write(folder / "file", make())))
    for line in NEW_WORKBOOKS:
        template, *options = line.split()
        run_capped(f"`new {line}`", "new", template, str(folder / "new.xlsx"), "--force", *options)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--limits", action="store_true", help="needs Linux")
    with TemporaryDirectory() as folder:
        (print_limits if parser.parse_args().limits else print_growth)(Path(folder))


if __name__ == "__main__":
    main()
