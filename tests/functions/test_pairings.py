"""USCF_QUADS, USCF_SCHEDULE and USCF_WALLCHART."""

import random
from itertools import combinations

import pytest

from xlrating.errors import InputError
from xlrating.functions import USCF_QUADS, USCF_SCHEDULE, USCF_SECTION, USCF_WALLCHART
from xlrating.pairing.round_robin import group_sizes

PLAYERS = [["No", "Name", "Rating"], [3, "Cy", 1300], [1, "Ann", 1500], [2, "Bo", 1400]]
GAMES = ["Round", "White", "Black", "Result"]


def seats(*entries):
    answer = USCF_QUADS([["Name", "Rating", "Move to"], *entries])[1:]
    return {entry[0]: tuple(row) for entry, row in zip(entries, answer, strict=True)}


def ladder(count, **moves):
    return [[f"P{n}", 2000 - 10 * n, moves.get(f"P{n}")] for n in range(1, count + 1)]


@pytest.mark.parametrize(
    ("entries", "sizes"),
    [(2, []), (3, [3]), (4, [4]), (7, [7]), (8, [4, 4]), (14, [4, 4, 6]), (17, [4, 4, 4, 5])],
)
def test_group_sizes(entries, sizes):
    assert group_sizes(entries) == sizes


def test_a_moved_player_takes_a_seat_and_the_rest_close_up():
    found = seats(*ladder(10, P9=1, P1="swiss", P10="out"))
    assert [found[f"P{n}"] for n in (2, 3, 4, 9)] == [(1, 1), (1, 2), (1, 3), (1, 4)]
    assert [found[f"P{n}"] for n in (1, 5, 10)] == [("Swiss", 1), ("Swiss", 2), ("", "")]


@pytest.mark.parametrize(
    ("entries", "words"),
    [
        (ladder(8, P1=3), "no group"),
        (ladder(8, P1=2, P2=2, P3=2, P4=2, P5=2), "seats only 4"),
        ([*ladder(4), ["P5", "good"]], "P5, Rating"),
    ],
)
def test_a_mistake_gives_no_groups(entries, words):
    with pytest.raises(InputError, match=words):
        seats(*entries)


def test_the_order_of_the_entries_changes_nothing():
    chance = random.Random(3)
    entries = [[f"P{n}", chance.choice([1500, 1600, None])] for n in range(14)]
    assert all(seats(*chance.sample(entries, 14)) == seats(*entries) for _ in range(10))


@pytest.mark.parametrize(
    ("players", "table"),
    [
        (4, "1-4 2-3 3-1 4-2 1-2 3-4"),
        (6, "3-6 5-4 1-2 2-6 4-1 3-5 6-5 1-3 4-2 6-4 5-1 2-3 1-6 2-5 3-4"),
        (8, "4-8 5-3 6-2 7-1 8-7 1-6 2-5 3-4 3-8 4-2 5-1 6-7 8-6 7-5 1-4 2-3"),
    ],
)
def test_the_printed_tables(players, table):
    games = " ".join(f"{white}-{black}" for *_, white, black in USCF_SCHEDULE(players)[1:])
    assert games.startswith(table)


@pytest.mark.parametrize("players", range(2, 25))
def test_a_double_round_robin_gives_each_pair_both_colors(players):
    games = [(white, black) for *_, white, black in USCF_SCHEDULE(players, 2)[1:] if black]
    pairs = list(combinations(range(1, players + 1), 2))
    assert sorted(games) == sorted(pairs + [pair[::-1] for pair in pairs])


def test_a_wall_chart_from_a_schedule():
    games = [GAMES, [1, 2, 3, "1-0"], [1, 1, "", ""], [2, "Cy", "Ann", "d"], [2, 2, None, "H"]]
    chart = USCF_WALLCHART(PLAYERS, games)
    assert chart == [
        ["No", "Name", "Rating", "R1", "R2", "", "", "v 1", "v 2", "v 3"],
        [1, "Ann", 1500, "U", "D3b", "", "", "×", "", "½"],
        [2, "Bo", 1400, "W3w", "H", "", "", "", "×", "1"],
        [3, "Cy", 1300, "L2b", "D1w", "", "", "½", "0", "×"],
    ]
    assert [row[3] for row in USCF_SECTION(chart)[1:]] == [0.5, 1.5, 0.5]


def test_a_result_for_a_player_who_is_not_listed_is_refused():
    with pytest.raises(InputError, match=r"games!C2: Round 1: No\. 9 is not in"):
        USCF_WALLCHART(PLAYERS, [GAMES, [1, 1, 9, "1-0"]])
