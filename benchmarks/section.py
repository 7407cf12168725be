"""Time rating one section, beside the package chessratings where that is installed."""

from functools import partial
from multiprocessing import get_context
from typing import Any

from benchmarks.synthetic import swiss
from benchmarks.timing import Job, best_seconds, peak_bytes
from xlrating.crosstables.chart_range import read_wall_chart
from xlrating.event.kind import Kind
from xlrating.event.section import Section
from xlrating.functions import USCF_SECTION
from xlrating.rating.rules import newest_rules
from xlrating.rating.section import rate_section

try:
    from chessratings import uscf_elo
except ImportError:
    uscf_elo = None

SIZES = ((30, 5), (300, 9), (3000, 9))
SEED = 2027


def peer_job(section: Section) -> Job:
    """The peer gets its list of games ready made. It changes its players, so it makes them anew."""
    games: list[Any] = [
        [(entry.number, result.opponent), {1: entry.number, 0: result.opponent}.get(points)]
        for entry in section.entries
        for result in entry.results
        if result and result.outcome.rated and entry.number < result.opponent
        for points in [result.outcome.points]
    ]
    records = [(e.number, e.record.rating, e.record.games) for e in section.entries]
    records = [(number, rating, 50 if n is None else n) for number, rating, n in records]

    def rate() -> object:
        players = [uscf_elo.Player(no, rating, n, n // 2, n // 2) for no, rating, n in records]
        return uscf_elo.Tournament(players, games).run()

    return rate


def _time_one_call(cells: list[list[object]]) -> float:
    return best_seconds(partial(USCF_SECTION, cells), repeats=1)[0]


def first_call_seconds(cells: list[list[object]]) -> float:
    """In a new Python each time, where no cell has been read before."""
    with get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        return min(pool.map(_time_one_call, [cells] * 5, chunksize=1))


def main() -> None:
    print(
        "| Players × rounds | chessratings | Parsed section | Faster by | USCF_SECTION | Faster by "
        "| Its first call | Faster by | Memory a player |\n|---|" + "--:|" * 8
    )
    for players, rounds in SIZES:
        cells = swiss(players, rounds, SEED)
        section = read_wall_chart(cells).section
        jobs = [
            partial(rate_section, section, newest_rules(), Kind()),
            partial(USCF_SECTION, cells),
        ]
        if uscf_elo:
            jobs.append(peer_job(section))
        parsed, raw, *peer = best_seconds(*jobs, repeats=max(3, 9000 // players))
        ours = [
            f"{seconds * 1e3:.2f} ms | {f'{peer[0] / seconds:.1f}×' if peer else ''}"
            for seconds in (parsed, raw, first_call_seconds(cells))
        ]
        print(
            f"| {players:,} × {rounds} | {f'{peer[0] * 1e3:,.2f} ms' if peer else 'not installed'} "
            f"| {' | '.join(ours)} | {peak_bytes(jobs[1]) / players:,.0f} bytes |"
        )


if __name__ == "__main__":
    main()
