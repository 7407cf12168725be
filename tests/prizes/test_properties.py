"""What holds for any prize list on any event."""

import random
from collections import Counter

import pytest

from tests.prizes.ceremony import award_rows, read, tables_of
from xlrating.event.prize import Contest
from xlrating.event.prizes import Fund, event_awards, section_awards
from xlrating.event.standings import posted_standings
from xlrating.tables.input_tables import Role

ROUNDS = 3
MAY_WIN = {
    "Place": lambda player: True,
    "U1400": lambda player: player["Rating"] != "Unr" and player["Rating"] < 1400,
    "1400-1799": lambda player: player["Rating"] != "Unr" and 1400 <= player["Rating"] < 1800,
    "Unrated": lambda player: player["Rating"] == "Unr",
    "Grade 2": lambda player: player["Grade"] == 2,
    "Girl": lambda player: player["Girl"] == "x",
    "Upset": lambda player: player["Rating"] != "Unr",
    "2 points": lambda player: True,
    "1.5+ points, Girl": lambda player: player["Girl"] == "x",
    "Team": None,
}


def random_event(seed):
    """The tables, each player by name, and the prizes by name."""
    chance, count = random.Random(seed), 2 * random.Random(seed).randint(3, 8)
    sections = {
        section: [
            {
                "Name": f"{section} {number}",
                "Rating": chance.choice(["Unr", *range(1000, 2000, 150)]),
                "Grade": chance.randint(1, 3),
                "Girl": chance.choice(["x", "", "no"]),
                "Team": chance.choice(["Oak", "OAK", "Elm", "Ash", "N/A"]),
                "House": "yes" if chance.random() < 0.1 else None,
            }
            for number in range(count)
        ]
        for section in ["Open", "Reserve"][: chance.randint(1, 2)]
    }
    half = count // 2
    rounds = [
        [(1 + at, 1 + half + (at + turn) % half, chance.choice("10=")) for at in range(half)]
        for turn in range(ROUNDS)
    ]
    prizes = []
    for number in range(chance.randint(1, 10)):
        words = chance.choice(list(MAY_WIN))
        prize = {"Prize": chance.choice(["Cup ", "Pot "]) + "ABCDEFGHIJ"[number], "For": words}
        if words in ("Team", "Upset") and chance.random() < 0.5:
            prize["Section"] = "Whole event"
        elif chance.random() < 0.15:
            prize["Unrated limit"] = chance.choice([20, 0.5, "33%"])
        if chance.random() < 0.7:
            prize["Amount"] = chance.choice([50, 100, chance.randint(100, 30000) / 100])
        prizes.append(prize)
    players = {player["Name"]: player for section in sections.values() for player in section}
    return tables_of(prizes, sections, rounds), players, {p["Prize"]: p for p in prizes}


def award_lists(event):
    rankings = [(section, posted_standings(section)) for section in event.sections]
    own = [section_awards(ranking, Fund(event)) for ranking in rankings]
    return [*own, event_awards(event, rankings, Fund(event))]


@pytest.mark.parametrize("seed", range(150))
def test_every_cent_is_paid_or_listed_and_nobody_ineligible_wins(seed):
    tables, players, prizes = random_event(seed)
    for found in award_lists(read(tables)):
        assert sum(award.cents or 0 for award in found.awards) == found.offered
        won = [award for award in found.awards if award.winner]
        for prize in prizes.values():
            is_here = (prize.get("Section") == "Whole event") == (found.name == "Whole event")
            listed = [award for award in found.awards if prize["Prize"] in award.name]
            assert bool(listed) == is_here or any("more" in award.name for award in found.awards)
        for award in won:
            pooled = [prize for name, prize in prizes.items() if name in award.name]
            if award.winner.entry is None:
                assert {prize["For"] for prize in pooled} == {"Team"}
                assert award.winner.name != "N/A"
                continue
            player = players[award.winner.name]
            assert not player["House"]
            assert any(MAY_WIN[prize["For"]](player) for prize in pooled)
            if award.cents:
                assert award.cents <= max(round(100 * prize["Amount"]) for prize in pooled)
        by_score = [award for award in won if award.prize.terms.contest is Contest.PLACE]
        times = Counter((award.winner.name, award.cents is None) for award in by_score)
        assert set(times.values()) <= {1}, "one cash prize and one trophy"


@pytest.mark.parametrize("seed", range(150, 200))
def test_the_order_of_the_rows_changes_nothing(seed):
    tables, *_ = random_event(seed)
    before = award_rows(read(tables))
    for role in Role.PRIZES, Role.ENTRIES, Role.GAMES:
        header, *rows = tables[role]
        tables[role] = [header, *random.Random(seed).sample(rows, len(rows))]
    assert award_rows(read(tables)) == before
