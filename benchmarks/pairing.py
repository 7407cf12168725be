"""How long the slowest round of a Swiss takes to pair, from cells, beside py4swiss if installed.

    python -m benchmarks.pairing

py4swiss pairs by FIDE's Dutch rules, from a TRF file of the same event. Times are CPU times.
"""

from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from benchmarks.swiss_events import Field, cells, play
from benchmarks.timing import Job
from xlrating.event.entry import Entry
from xlrating.event.result import Result
from xlrating.event.section import Section
from xlrating.functions import USCF_PAIR

ROUNDS = 9
SIZES = (30, 300, 1000)
KINDS = {
    "usual": {},
    "one school is half": {"school": 0.5},
    "one school is 80%": {"school": 0.8},
    "all one school": {"school": 1},
    "all games drawn": {"draws": 1},
    "half a school, all drawn": {"school": 0.5, "draws": 1},
}
_TRF_CODES = {"W": "1", "D": "=", "L": "0"}


def cpu_seconds(job: Job, repeats: int) -> float:
    times = []
    for _ in range(repeats):
        began = process_time()
        job()
        times.append(process_time() - began)
    return min(times)


def slowest_round(field: Field) -> float:
    charts = [cells(section) for section, _, _ in play(field)]
    return max(cpu_seconds(lambda chart=chart: USCF_PAIR(chart), 3) for chart in charts)


def slowest_round_of_py4swiss(field: Field) -> float:
    from py4swiss.engines import DutchEngine
    from py4swiss.trf import TrfParser

    times = []
    with TemporaryDirectory() as folder:
        path = Path(folder, "event.trf")
        for section, _, _ in play(field):
            path.write_text(_trf(section), encoding="ascii")
            times.append(
                cpu_seconds(lambda: DutchEngine.generate_pairings(TrfParser.parse(path)), 1)
            )
    return max(times)


def _trf(section: Section) -> str:
    return "\n".join([*map(_trf_line, section.entries), f"XXR {section.rounds}", "XXC white1"])


def _trf_line(entry: Entry) -> str:
    rating, games = round(entry.record.rating or 0), map(_trf_game, filter(None, entry.results))
    player = f"001 {entry.number:4}      {entry.name:33} {rating:4}"
    return f"{player:80}{entry.score:4.1f} {entry.number:4}" + "".join(games)


def _trf_game(result: Result) -> str:
    assert result.color
    return f"  {result.opponent:4} {result.color.value.lower()} {_TRF_CODES[result.outcome.code]}"


def main() -> None:
    print(f"The slowest of {ROUNDS} rounds, in milliseconds, and against a usual field")
    print(f"{'':26}" + "".join(f"{size:>9} players" for size in SIZES))
    usual: list[float] = []
    for kind, features in KINDS.items():
        times = [slowest_round(Field(size, ROUNDS, **features)) for size in SIZES]
        usual = usual or times
        columns = (f"{1000 * t:10.1f} {t / u:5.1f}x" for t, u in zip(times, usual, strict=True))
        print(f"{kind:26}" + "".join(columns))
    print(f"1,000 players take {usual[2] / usual[1]:.1f} times as long as 300.")
    if not find_spec("py4swiss"):
        print("For the comparison: pip install py4swiss")
        return
    theirs = slowest_round_of_py4swiss(Field(300, ROUNDS))
    print(f"py4swiss, 300 players: {1000 * theirs:.0f} ms, {theirs / usual[1]:.0f} times as long.")


if __name__ == "__main__":
    main()
