import csv
import random
from itertools import permutations

import pytest

from benchmarks.crosstables import by_heading
from benchmarks.synthetic import swiss
from tests.charts import chart
from xlrating.functions import USCF_PRIZES

ROUNDS = 5


def finishers(*players, more=()):
    """A chart of (rating, score, own cells…), each against a stranger who has withdrawn."""
    rows = [["No", "Name", "Rating", *(f"R{n}" for n in range(1, ROUNDS + 1)), "Out", *more]]
    for number, (rating, score, *own) in enumerate(players, 1):
        points = [min(1, max(0, score - earlier)) for earlier in range(ROUNDS)]
        cells = [f"{'LDW'[int(2 * point)]}{number + 100}" for point in points]
        rows.append([number, f"P{number}", rating, *cells, None, *own])
    strangers = range(101, 101 + len(players))
    return rows + [[number, "Stranger", 100, *[None] * ROUNDS, ROUNDS] for number in strangers]


def listed(*prizes, more=()):
    return [["Prize", "Amount", "For", *more], *map(list, prizes)]


def places(*amounts):
    return [(f"Place {n}", amount, None) for n, amount in enumerate(amounts, 1)]


def classes(open_to, *amounts):
    return [(f"{open_to} {n}", amount, open_to) for n, amount in enumerate(amounts, 1)]


def winners(table, prizes):
    return [row for row in by_heading(USCF_PRIZES(table, prizes)) if row["No"] != ""]


def paid(players, prizes, more=()):
    amounts = {
        row["No"]: row["Amount"] for row in winners(finishers(*players), listed(*prizes, more=more))
    }
    assert max(amounts) <= len(players)
    return [amounts.get(number, 0) for number in range(1, len(players) + 1)]


def names(table, *prizes):
    return [(row["Name"], row["Prize"]) for row in winners(table, listed(*prizes))]


MASTERS_THEN_CLASSES = [(2300, 5)] * 3 + [(2100, 4), (1900, 4), (1700, 4)]


@pytest.mark.parametrize(
    ("players", "prizes", "amounts"),
    [
        ([(2000, 4.5)] * 2 + [(2000, 4)] * 3, places(200, 100, 75), [150, 150, 25, 25, 25]),
        (
            MASTERS_THEN_CLASSES,
            places(400, 200) + classes("Class A", 100) + classes("Class B", 50),
            [200, 200, 200, 0, 100, 50],
        ),
        (
            MASTERS_THEN_CLASSES,
            places(400, 200) + classes("U2000", 100) + classes("U1800", 50),
            [200, 200, 200, 0, 75, 75],
        ),
        (
            [(2300, 5), (2300, 5), (2300, 4.5), (1900, 4.5), (1850, 4.5), (1700, 4.5), (1900, 4)],
            places(250, 200, 150, 100) + classes("A", 75, 50) + classes("1600-1799", 75),
            [225, 225, 100, 100, 100, 100, 50],
        ),
        (
            [(1900, 4.5), (2100, 4.5), (2150, 4.5)],
            classes("U2200", 100, 50) + classes("Under 2000", 80),
            [80, 75, 75],
        ),
        (
            [(2495, 4), (2391, 4), (2387, 4), (2385, 4)],
            places(536, 306, 230) + classes("U2400", "$1,379", 766),
            [536, 817, 817, 817],
        ),
    ],
)
def test_published_examples(players, prizes, amounts):
    assert paid(players, prizes) == amounts


def test_a_junior_prize_joins_the_pool():
    table = finishers((2000, 4, "x"), (2000, 4), (2000, 4, "no"), (2000, 4), more=["Junior"])
    rows = winners(table, listed(*places(300, 200), ("Top junior", 150, "junior")))
    assert [row["Amount"] for row in rows] == [162.5] * 4
    assert rows[0]["Why"].startswith(
        "4 players on 4 share Place 1 $300 + Place 2 $200 + Top junior $150 = $650 (32B2)."
    )


def test_a_real_prize_list(shared):
    with (shared / "samples" / "swisssys-standings.tsv").open() as file:
        table = list(csv.reader(file, delimiter="\t"))
    printed = {int(row[0]): float(row[-1].split()[0][1:]) for row in table[1:] if row[-1]}
    prizes = listed(*places(600, 300, 200), *classes("U1200", 300), *classes("U1000", 150))
    assert {row["No"]: row["Amount"] for row in winners(table, prizes)} == printed


def test_of_equal_amounts_a_place_goes_first_then_the_higher_class():
    prizes = [*classes("U1400", 50), *classes("U1800", 50), *places(50)]
    won = names(finishers((1000, 5), (1000, 4), (1000, 3)), *prizes)
    assert [prize for _, prize in won] == ["Place 1", "U1800 1", "U1400 1"]


def test_a_class_ends_one_point_under_its_name_and_holds_no_unrated_player():
    players = [("Unr", 5), (1800, 4), (1799, 3), (1599, 2.5), (1600, 2)]
    prizes = classes("U1800", 30) + classes("Class B", 20) + classes("Unrated", 10)
    assert paid(players, prizes) == [10, 0, 30, 0, 20]
    assert paid(players, classes("U1800/Unrated", 30)) == [30, 0, 0, 0, 0]


def test_odd_cents_are_paid():
    assert sorted(paid([(1500, 4)] * 3, places(100))) == [33.33, 33.33, 33.34]


@pytest.mark.parametrize(
    ("players", "amounts"),
    [
        ([("Unr", 5), (1500, 4), (1500, 3), (1500, 2)], [120, 200, 180, 50]),
        ([("Unr", 5), (1500, 5), (1500, 3), (1500, 2)], [120, 300, 80, 50]),
        ([(1500, 5), (1500, 4), ("Unr", 3), (1500, 2)], [300, 200, 50, 0]),
    ],
)
def test_what_an_unrated_player_may_not_win_goes_to_those_next_in_line(players, amounts):
    prizes = [("1st", 300, None, 120), ("2nd", 200), ("3rd", 50)]
    assert paid(players, prizes, more=["Unrated limit"]) == amounts


@pytest.mark.parametrize(
    ("amount", "based_on", "due"),
    [
        (2000, "75 of 125", 1200),
        (1000, "20 of 50", 500),
        (500, "20 of 50", 200),
        (1000, "60 of 50", 1000),
        (1000, None, 1000),
        (100, 8, 25),  # The chart has two entries.
    ],
)
def test_a_based_on_fund_shrinks_with_the_entries(amount, based_on, due):
    assert paid([(1500, 5)], [("1st", amount, None, based_on)], more=["Based on"]) == [due]


LEADER_LEAVES = """
    No | Name  | Rating | R1 | R2 | R3 | Out
    1  | Alder | 1800   | W3 | W2 | U  | {}
    2  | Birch | 1700   | D4 |    | D3
    3  | Cedar | 1600   |    | D5
    4  | Elm   | 1500   |    | L6 | L5
    5  | Fir   | 1400   | L6
    6  | Gorse | 1300   |    |    | U  | 3
"""


@pytest.mark.parametrize("out", ["", "3"])
def test_a_player_who_withdrew_wins_nothing_and_is_named(out):
    rows = winners(chart(LEADER_LEAVES.format(out)), listed(("1st", 90), ("Champion", None)))
    assert [row["Name"] for row in rows] == ["Fir", "Fir"]
    assert all("No. 1 (Alder) withdrew" in row["Why"] for row in rows)


def test_the_director_may_allow_a_prize_to_one_who_missed_the_last_round():
    assert names(chart(LEADER_LEAVES.format(4)), ("1st", 90)) == [("Alder", "1st")]


def test_sitting_out_the_last_round_of_a_round_robin_is_no_withdrawal():
    table = chart("No|Name|R1|R2|R3\n 1|Alder|W2|W3|U\n 2|Birch||U|W3\n 3|Cedar|U")
    assert names(table, ("1st", 90)) == [("Alder", "1st")]


def test_a_row_given_up_for_a_re_entry_wins_nothing():
    table = chart("""
        No | Name  | ID       | R1 | R2
        1  | Alder | 90000001 | D2 |
        2  | Birch | 90000002 |    | W3
        3  | Alder | 90000001 | H
    """)
    rows = winners(table, listed(*places(30, 20, 10)))
    assert [(row["No"], row["Amount"]) for row in rows] == [(2, 30), (3, 20)]


def test_a_board_still_playing_is_said():
    table = chart("No|Name|R1|R2\n 1|Alder|W2|\n 2|Birch||W4\n 3|Cedar|W4|\n 4|Elm")
    rows = winners(table, listed(*places(30)))
    assert {row["Name"] for row in rows} == {"Alder", "Birch", "Cedar"}
    assert rows[0]["Why"].startswith("Not final")


def test_trophies_go_one_each_by_tiebreak_whatever_the_order_of_the_list():
    table = chart("""
        No | Name  | Rating | Grade | R1 | R2 | R3
        1  | Alder | 900    | 3     | W4 | W2 | D3
        2  | Birch | 800    | K     | W5 | L1 | X4
        3  | Cedar | 700    | 3     | B  | W4 | D1
        4  | Elm   | 600    | 3rd   | L1 | L3 | F2
        5  | Fir   | 500    | 1     | L2 | H  | H
    """)
    prizes = [("Best third grader", None, "Grade 3"), ("2nd",), ("1st",), ("Young", "", "K-1")]
    rows = winners(table, listed(*prizes, ("Cash", 10, "Place")))
    assert [(row["Name"], row["Prize"], row["Amount"]) for row in rows] == [
        ("Alder", "Cash", 5),
        ("Cedar", "Cash", 5),
        ("Alder", "1st", ""),
        ("Cedar", "2nd", ""),
        ("Elm", "Best third grader", ""),
        ("Birch", "Young", ""),
    ]
    assert rows[2]["Why"] == "Score 2½. Ahead of No. 3 (Cedar) on Modified Median, 3½ to 3."


def test_a_trophy_that_no_tiebreak_decides_says_so():
    (row,) = winners(chart("No|Name|R1\n 1|Alder|D2\n 2|Birch"), listed(("Cup", "", "All")))
    assert "Level with No. 2 (Birch) on every tiebreak" in row["Why"]


def test_columns_of_the_directors_own():
    table = finishers((900, 5, "M"), (800, 4, "f"), (1300, 4.5, "F"), more=["Sex", "Senior"])
    prizes = [("Girl", 20, "sex=F, U1000"), ("Senior", 10, "Senior")]
    assert names(table, *prizes) == [("P2", "Girl")]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (("Top", 10, "U18OO"), 'row 3: For: "U18OO" does not say who can win'),
        (("Top", 10, 1800), "does not say who can win"),
        (("Top", 10, "U1200, Unrated"), "put / between"),
        (("Top", "ten"), '"ten" is not an amount'),
        (("Top", -5.0), "is not an amount"),
        (("Top", "1.379"), "is not an amount"),
        (("Top", "#REF!"), "holds the error"),
        ((None, 10), "has no name"),
        (("Top", 0.5), "under a dollar"),
        (("Top", "50%"), "is not an amount"),
    ],
)
def test_a_doubtful_prize_is_refused(row, message):
    with pytest.raises(ValueError, match=message):
        USCF_PRIZES(finishers((1500, 5)), listed(("1st", 50), row))


def test_a_total_is_no_prize():
    assert paid([(1500, 5), (1500, 4)], [*places(30, 20), ("Total:", 50), ("---",)]) == [30, 20]


def test_a_name_gives_a_trophy_its_turn():
    prizes = [
        ("Book", "", "Place"),
        ("2nd Under 1600", "", "U1600"),
        ("Top Under 1600", "", "U1600"),
    ]
    table = finishers(*[(1500, score) for score in (5, 4, 3, 2, 1)])
    assert [prize for _, prize in names(table, *prizes, ("Runner-up",), ("Champion",))] == [
        "Champion", "Runner-up", "Book", "Top Under 1600", "2nd Under 1600",
    ]  # fmt: skip


def test_money_under_another_heading_is_not_taken_for_trophies():
    with pytest.raises(ValueError, match="Prize, Amount and For"):
        USCF_PRIZES(finishers((1500, 5)), [["Prize", "Cash", "For"], ["1st", 50]])


def random_prizes(chance):
    """Each as (amount, lowest rating, highest rating)."""
    spans = [(0, 9999), (0, 9999), (0, 1799), (0, 1399), (1400, 1599), (1600, 1799), (1800, 2199)]
    return [
        (chance.randint(100, 30000) / 100, *chance.choice(spans))
        for _ in range(chance.randint(1, 6))
    ]


def typed(prizes):
    return [(f"P{n}", amount, f"{low}-{high}") for n, (amount, low, high) in enumerate(prizes)]


@pytest.mark.parametrize("seed", range(200))
def test_a_tie_takes_the_most_that_it_can_and_nobody_more_than_alone(seed):
    chance = random.Random(seed)
    ratings = [chance.randrange(1200, 2300) for _ in range(chance.randint(1, 4))]
    prizes = [*random_prizes(chance), (1.05, 0, 9999)]
    amounts = paid([(rating, 4) for rating in ratings], typed(prizes))
    worth = [
        [a * (low <= rating <= high) for a, low, high in prizes] + [0] * 3 for rating in ratings
    ]
    takings = {
        round(sum(row[prize] for row, prize in zip(worth, taken, strict=True)), 2)
        for taken in permutations(range(len(prizes) + 3), len(ratings))
    }
    assert round(sum(amounts), 2) <= max(takings)
    rows = winners(finishers(*[(rating, 4) for rating in ratings]), listed(*typed(prizes)))
    # Two who leave the tie with one prize between them let another prize pass on.
    if len({row["Prize"] for row in rows}) == 1:
        assert round(sum(amounts), 2) == max(takings)
    assert all(amount <= max(row) for amount, row in zip(amounts, worth, strict=True))


@pytest.mark.parametrize("seed", range(20))
def test_in_a_swiss_the_cents_add_up_whatever_the_order_of_the_rows(seed):
    chance = random.Random(seed)
    table = swiss(40, 4, seed=seed)
    prizes = places(*(chance.randint(100, 50000) / 100 for _ in range(8))) + classes("U2400", 77.77)
    prizes[0] += (chance.randint(2, 200),)
    rows = winners(table, listed(*prizes, more=["Unrated limit"]))
    assert len({row["No"] for row in rows}) == len(rows)
    assert sum(round(100 * row["Amount"]) for row in rows) == sum(round(100 * p[1]) for p in prizes)
    chance.shuffle(prizes)
    assert winners(table, listed(*prizes, more=["Unrated limit"])) == rows
