"""Real and simulated rounds, judged by a referee that shares no code with the pairer."""

import random
from runpy import run_path

import pytest

from benchmarks.swiss_events import Field, cells, play
from tests.pairing.claims import false_claims
from tests.pairing.referee import PairedRound
from xlrating.functions import USCF_PAIR

HEADINGS = ["No", "Name", "Rating", "Team"]


def complaints(chart, number, rows=None):
    round = PairedRound(chart, number, rows or USCF_PAIR(chart, number))
    missed = [(kind, one.name, other.name) for kind, one, other in round.missed_switches()]
    return [*missed, *round.wrong_colors(), *false_claims(round)]


def simulated_charts(seed):
    chance = random.Random(seed)
    field = Field(
        chance.choice([chance.randint(8, 20), chance.randint(20, 60)]),
        chance.randint(4, 7),
        school=chance.choice([0, 0, 0.25, 0.5]),
        mishaps=chance.choice([0, 0.1]),
    )
    return [(cells(section), number) for section, number, _ in play(field, seed) if number > 1]


def real_charts(shared):
    replay = run_path(str(shared / "tools" / "score_pairings.py"))
    for section in replay["load"](shared / "crosstables" / "pairings.jsonl"):
        rounds = (
            0 if section["system"].startswith("online") else len(section["players"][0]["rounds"])
        )
        for index in range(1, rounds):
            present, *_ = replay["real_round"](section, index)
            chart = [[*HEADINGS, *(f"R{n + 1}" for n in range(rounds))]]
            for player in section["players"]:
                past = [f"{code}{n or ''}{color.lower()}" for code, n, color in player["rounds"]]
                ahead = ["" if player["no"] in present else "U", *[""] * (rounds - index - 1)]
                who = [player["no"], f"Invented {player['no']}", player["rating"] or "Unr", ""]
                chart.append(who + past[:index] + ahead)
            yield chart, index + 1


@pytest.mark.parametrize("first_seed", range(0, 160, 40))
def test_simulated_rounds(first_seed):
    for seed in range(first_seed, first_seed + 40):
        for chart, number in simulated_charts(seed):
            assert complaints(chart, number) == [], (seed, number)


def test_real_rounds(shared):
    assert [found for chart, n in real_charts(shared) if (found := complaints(chart, n))] == []


def test_the_referee_finds_a_missed_switch_and_a_false_reason():
    chart = [[*HEADINGS, "R1", "R2"]]
    chart += [
        [n, f"Invented {n}", 2000 - 50 * n, "", f"D{n + 4}{'bw'[n % 2]}", ""] for n in range(1, 5)
    ]
    why = "Invented 2 and Invented 4 have already played (27A1)."
    rows = [
        [],
        [1, 3, "Invented 3", 1, "Invented 1", ""],
        [2, 2, "Invented 2", 4, "Invented 4", why],
    ]
    kinds = {complaint[0] for complaint in complaints(chart, 2, rows)}
    assert kinds == {"imbalance", r"(Invented \d+) and (Invented \d+) have already played"}
