"""Worked values for whole sections."""

import pytest

from tests.charts import chart, rated
from xlrating.crosstables.chart_range import read_wall_chart
from xlrating.event.kind import Kind
from xlrating.rating.rules import newest_rules
from xlrating.rating.section import rate_section

DAY = "2026-06-01"
QUAD = """
    No | Rating | Games | Floor | Age | R1 | R2 | R3
    1  | 1800   |       | 1800  |     | W4 | L2 | D3
    2  | 1500   |       |       |     | W3 | W1 | W4
    3  | 1400   | 6     |       |     | L2 | L4 | D1
    4  | Unr    |       |       | 40  | L1 | W3 | L2
"""


def test_a_quad_with_a_floor_a_provisional_and_a_newcomer():
    assert rated(QUAD, DAY) == [1800, 1606, 1378, 1445]
    players = rate_section(read_wall_chart(chart(QUAD)).section, newest_rules(), Kind())
    last_pass = [player.unfloored for player in players]
    assert last_pass == pytest.approx([1766.2051, 1605.6531, 1378.2988, 1444.6185], abs=1e-4)


def test_a_match():
    section = "No | Rating | R1 | R2 | R3 | R4\n 1 | 1500 | W2 | W2 | W2 | W2\n 2 | 1800"
    assert rated(section, DAY, "match") == [1550, 1750]
    assert rated(section, DAY) == [1618, 1712]


def test_two_newcomers():
    assert rated("No | Rating | R1\n 1 | Unr | W2\n 2 | Unr", DAY) == [950, 550]


def test_the_personal_floor_counts_this_event_and_only_over_the_board():
    section = "No | Rating | R1 | R2 | R3\n 1 | Unr | L2 | L3 | L4\n 2 | 300\n 3 | 300\n 4 | 300"
    assert rated(section, DAY) == [101, 321, 321, 321]
    assert rated(section, DAY, "online")[0] == 100


def test_a_typed_personal_floor_grows_with_the_event():
    section = """
        No | Rating | Floor | R1 | R2 | R3
        1  | 125    | 120   | L2 | L3 | D4
        2  | 130
        3  | 130
        4  | 130
    """
    assert rated(section, DAY)[0] == 120 + 2 + 1


@pytest.mark.parametrize(("day", "expected"), [(DAY, [2000, 1000]), ("2010-06-01", [2001, 999])])
def test_rounding_goes_by_the_date(day, expected):
    assert rated("No | Rating | R1\n 1 | 2000 | W2\n 2 | 1000", day) == expected


def test_unplayed_games_score_but_are_not_rated():
    section = """
        No | Rating  | R1 | R2 | R3
        1  | 1500.47 | X2 | B  | H
        2  | Unr     | F1 | U  | Z
    """
    assert rated(section, DAY) == [1500, ""]
    assert rated(section, DAY, heading="Score") == [2.5, 0.5]


def test_re_entries_are_one_player():
    twice = """
        No | ID | Rating | R1 | R2 | R3
        1  | 11 | 1500   | L2 | U  | U
        2  | 22 | 1600
        3  | 33 | 1700
        4  | 44 | 1800
        5  | 11 |        | H  | W3 | W4
    """
    once = "No | Rating | R1 | R2 | R3\n 1 | 1500 | L2 | W3 | W4\n 2 | 1600\n 3 | 1700\n 4 | 1800"
    expected = rated(once, DAY)
    assert rated(twice, DAY) == [*expected, expected[0]]


@pytest.mark.parametrize("placeholder", ["NEW", "00000000", "pending"])
def test_a_placeholder_is_not_a_shared_id(placeholder):
    section = f"No | ID | Rating | R1\n 1 | {placeholder} | Unr | W2\n 2 | {placeholder} | Unr"
    assert rated(section, DAY) == [950, 550]


def test_each_side_of_a_one_sided_game_is_rated_on_its_own_result():
    winner, also_winner = rated("No | Rating | R1\n 1 | 1500 | N2\n 2 | 1500 | N1", DAY)
    assert winner == also_winner > 1500


def test_the_live_rating_is_the_one_rated():
    live = "No | Rating | Live rating | R1\n 1 | 1400P9 | 1500 | W2\n 2 | 1600"
    assert rated(live, DAY) == rated("No | Rating | R1\n 1 | 1500P9 | W2\n 2 | 1600", DAY)


def test_floors_come_from_the_peak_and_from_the_rating_itself():
    losses = " | ".join(f"L{n}" for n in range(2, 11))
    header = "No | Rating | Peak | " + " | ".join(f"R{n}" for n in range(1, 10))
    weak = "".join(f"\n {n} | 700" for n in range(2, 11))
    assert rated(f"{header}\n 1 | 1710 | 1941 | {losses}{weak}", DAY)[0] == 1700
    assert rated(f"{header}\n 1 | 1510 |      | {losses}{weak}", DAY)[0] == 1300
    assert rated(f"{header}\n 1 | 1510P20 |   | {losses}{weak}", DAY)[0] < 1300
