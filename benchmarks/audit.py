"""Measure the audit on real sections: the fit on players it never saw, and planted errors."""

import random
from collections import Counter
from collections.abc import Iterator
from statistics import fmean
from time import process_time

from benchmarks import crosstables
from benchmarks.accuracy import share_within
from benchmarks.crosstables import FRACTIONS_SINCE, RealSection, kind_of, wall_chart
from benchmarks.synthetic import swiss
from xlrating.crosstables.chart_range import read_wall_chart
from xlrating.event.entry import Published, Record
from xlrating.event.kind import Kind
from xlrating.event.result import Result
from xlrating.event.section import Section
from xlrating.functions.arguments import read_rules
from xlrating.rating.audit import Audit, Cause, audit
from xlrating.rating.rules import newest_rules
from xlrating.tables.cells.settings import read_kind

LARGEST_FITTED = 300
PLANTED = 200


def with_published(real: RealSection) -> Section:
    section = read_wall_chart(wall_chart(real)).section
    for entry, player in zip(section.entries, real["players"], strict=True):
        if player["post"]:
            entry.published = Published(
                player.get("post_exact", player["post"]), player["post_games"]
            )
    return section


def run(real: RealSection, section: Section) -> Audit:
    return audit(section, read_rules(real["date"]), read_kind(kind_of(real)))


def unseen_errors(sections: list[RealSection]) -> Iterator[float]:
    """The fit sees the unrated and the odd-numbered; the other rated players are scored."""
    for real in sections:
        players = real["players"]
        rated = all(player["rating"] for _, player in crosstables.people(real))
        if len(players) > LARGEST_FITTED or rated:
            continue
        section = with_published(real)
        hidden = {p["no"] for p in players if p["rating"] and p["person"] % 2 == 0}
        for number in hidden:
            section.entries[number - 1].published = None
        fitted = {f.player.entries[0].number: f.fitted_rating for f in run(real, section).findings}
        for _, player in crosstables.people(real):
            if player["no"] in hidden:
                yield abs(fitted[player["no"]] - player["post"])


def plant(section: Section, chance: random.Random) -> set[int]:
    """Reverse one won game, in both players' rows. Returns their numbers; none if nobody won."""
    wins = [
        (entry, index)
        for entry in section.entries
        for index, result in enumerate(entry.results)
        if result and result.outcome.code == "W"
    ]
    if not wins:
        return set()
    winner, index = chance.choice(wins)
    win = winner.results[index]
    assert win is not None
    loser = section.entries[win.opponent - 1]
    loss = win.mirrored(winner.number)
    winner.results[index] = Result(loss.outcome, loser.number)
    loser.results[loser.results.index(loss)] = Result(win.outcome, winner.number)
    return {winner.number, loser.number}


def planted_errors(sections: list[RealSection], count: int, seed: int) -> tuple[float, float]:
    """The share of planted games pointed at, and of the same sections accused when clean."""
    chance = random.Random(seed)
    caught: list[bool] = []
    accused = []
    for real in chance.sample(sections, len(sections)):
        section = with_published(real)
        if len(caught) < count and (planted := plant(section, chance)):
            found = run(real, section)
            pairs = [
                {
                    entry.number
                    for index in suspect[:2]
                    for entry in found.findings[index].player.entries
                }
                for suspect in found.suspects
            ]
            caught.append(any(planted <= pair for pair in pairs))
            accused.append(bool(run(real, with_published(real)).suspects))
    return 100 * fmean(caught), 100 * fmean(accused)


def causes(sections: list[RealSection]) -> Counter[Cause]:
    found = (run(real, with_published(real)).findings for real in sections)
    return Counter(f.cause for findings in found for f in findings if f.fitted.opponents)


def seconds_when_nothing_fits(players: int) -> float:
    """The worst case: 15% are unrated, and every published rating is off at random."""
    section, chance = read_wall_chart(swiss(players, 7)).section, random.Random(1)
    for entry in section.entries:
        rating = entry.record.rating or 1000
        if chance.random() < 0.1:
            entry.record = Record(None, 0)
        games = None if entry.record.rating else len(entry.rated_games)
        entry.published = Published(max(100, rating + chance.randint(-80, 80)), games)
    began = process_time()
    audit(section, newest_rules(), Kind())
    return process_time() - began


def main() -> None:
    folder = crosstables.folder_from_command_line(__doc__)
    everything = crosstables.load(folder / "sections.jsonl")
    sections = [section for section in everything if section["date"] >= FRACTIONS_SINCE]
    found = causes(sections)
    print("| Finding | Players % |\n|---|--:|")
    for cause, count in found.most_common():
        print(f"| {cause.name.lower()} | {100 * count / found.total():.1f} |")
    errors = list(unseen_errors(sections))
    print(
        f"Unseen players: {len(errors):,}; exact {share_within(errors, 0):.1f}%, within 1 "
        f"{share_within(errors, 1):.1f}%, mean error {fmean(errors):.2f}"
    )
    for seed in 1, 2, 3:
        caught, accused = planted_errors(everything, PLANTED, seed)
        print(
            f"Seed {seed}: {caught:.1f}% of planted games found, {accused:.1f}% accused when clean"
        )
    for players in 300, 3000:
        print(f"{players:,} players that fit nothing: {seconds_when_nothing_fits(players):.1f} s")


if __name__ == "__main__":
    main()
