"""Worked values for one player under the full rules."""

from datetime import date, timedelta

import pytest

from xlrating.event.entry import History
from xlrating.event.kind import Kind
from xlrating.functions import USCF_BONUS, USCF_FLOOR, USCF_K, USCF_NE, USCF_NEWRATING
from xlrating.rating.formulas import away_from, nearest
from xlrating.rating.one_player import Games, OnePass
from xlrating.rating.rules import rules_on

DAY = date(2026, 6, 1)
FOUR = [1250, 1400, 1500, 1550]


def exact(rating, games, opponents, score, ids=None, day=DAY, kind=None, **more):
    played = Games(opponents, score, ids or range(len(opponents)))
    return OnePass(rating, games, played, rules_on(day), kind or Kind(), **more).exact


@pytest.mark.parametrize(
    ("rating", "today", "in_2001"),
    [
        (100, 7.3954, 7.4453), (500, 8.7981, 9.1440), (1000, 11.5150, 12.7412),
        (1300, 14.1069, 16.5748), (1500, 16.5685, 20.5847), (1700, 20.0118, 26.7261),
        (2000, 28.6084, 42.2577), (2200, 38.7117, 50), (2355, 49.9892, 50), (2356, 50, 50),
    ],
)  # fmt: skip
def test_cap_on_effective_games(rating, today, in_2001):
    assert USCF_NE(rating, None, DAY) == pytest.approx(today, abs=1e-4)
    assert USCF_NE(rating, 500, 2001) == pytest.approx(in_2001, abs=1e-4)


@pytest.mark.parametrize(
    ("given", "more", "expected"),
    [
        ((1500, 6, [1400, 1550, 1650], 1.5), {}, 1511.1111),
        ((1500, 6, [600] * 4, 4), {}, 1500),
        ((1500, 6, [2400] * 4, 0), {}, 1500),
        ((1200, 3, [500, 1300, 2100], 2), {}, 1325),
        ((150, 4, [300] * 4, 0), {}, 100),
        ((120, 30, [150] * 4, 0), {}, 100),
        ((2650, 4, [2700] * 4, 4), {}, 2700),
        ((1000, 4, [1200, 1300], 1), {"history": History.ALL_WINS}, 1250),
        ((1000, 4, [1200, 1300], 1), {}, 1083.3333),
        ((1000, 4, [700, 800], 1), {"history": History.ALL_LOSSES}, 750),
        ((1000, 4, [700, 800], 1), {}, 916.6667),
        ((1300, 0, [400] * 4, 4), {}, 1300),
        ((500, 0, [400] * 4, 4), {}, 800),
        ((750, 0, [300, 1900], 1), {}, 750),
        ((500, 0, [300, 1900], 1), {}, 700),
        ((1300, 8, FOUR, 3.5), {}, 1441.6667),
        ((1300, 9, FOUR, 3.5), {}, 1542.9743),
        ((1300, 45, FOUR, 3.5), {}, 1468.8049),
        ((1300, 45, FOUR, 3.5), {"day": date(2019, 6, 1)}, 1460.8049),
        ((1300, 45, FOUR, 3.5), {"kind": Kind(bonus_threshold=14)}, 1460.8049),
        ((1500, 50, [1600] * 3, 3), {}, 1637.0032),
        ((1500, 50, [1600] * 3, 3), {"ids": "aab"}, 1578.5016),
        ((1500, 50, [1600] * 4, 4), {"ids": "abab"}, 1679.1600),
        ((1500, 50, [1600] * 4, 4), {"ids": "aaba"}, 1599.5800),
        ((2300, 50, [2300] * 4, 3), {"kind": Kind(dual=True)}, 2312.0711),
        ((2300, 50, [2300] * 4, 3), {"kind": Kind(dual=True).quick_side}, 2316.0948),
        ((2300, 50, [2300] * 4, 3), {}, 2316.0948),
        ((2600, 50, [2300] * 4, 3), {"kind": Kind(dual=True)}, 2598.5330),
        ((1710, 50, [1700] * 4, 0), {}, 1642.0371),
        ((1710, 50, [1700] * 4, 0), {"floor": 1700}, 1700),
    ],
)
def test_worked_values(given, more, expected):
    assert exact(*given, **more) == pytest.approx(expected, abs=1e-4)


def test_k():
    assert USCF_K(1300, 9, 4, DAY) == pytest.approx(61.5385, abs=1e-4)
    assert USCF_K(1300, 45, 4, DAY) == pytest.approx(44.1821, abs=1e-4)


def test_equal_ratings_are_different_people_unless_ids_or_a_match_say_otherwise():
    assert USCF_NEWRATING(1400, 50, [1500, 1500, 1500, 1620, 1710], 4.5, DAY) == 1619
    assert USCF_NEWRATING(1500, 50, [1600] * 3, 3, DAY) == 1637
    assert USCF_NEWRATING(1500, 50, [1600] * 3, 3, DAY, None, ["a", "a", "a"]) == 1579
    assert USCF_BONUS(1500, 50, [1600] * 3, 3, DAY, "match") == 0


def test_a_blank_floor_is_the_one_that_the_rating_earns():
    losses = [1000] * 9, 0, DAY
    assert USCF_NEWRATING(1705, 50, *losses) == 1500
    assert USCF_NEWRATING(1705, 50, *losses, None, None, 1400) < 1500
    assert USCF_NEWRATING("1705P25", None, *losses) < 1500


def test_a_match_is_limited_to_fifty_points():
    assert USCF_NEWRATING(1500, 50, [1800] * 4, 4, DAY, "match") == 1550


@pytest.mark.parametrize(
    ("peak", "floor"),
    [(1941, 1700), (1999.51, 1800), (1588, 1300), (1400, 1200), (1388, 100), (2600, 2100)],
)
def test_earned_floor(peak, floor):
    assert USCF_FLOOR(peak) == floor


def test_other_floors():
    assert USCF_FLOOR(900, None, 3, 1, 10) == 124
    assert USCF_FLOOR(900, None, 30, 1, 10) == 150
    assert USCF_FLOOR(2350, life_master=True) == 2200
    assert USCF_FLOOR(1750, prize_floor=1800) == 1800
    assert USCF_FLOOR("1941P12") == 100


@pytest.mark.parametrize(
    ("day", "rule", "before", "after"),
    [
        (date(2008, 6, 6), "bonus_threshold", 10, 6),
        (date(2008, 8, 7), "personal_floor", False, True),
        (date(2010, 4, 1), "lowest_earned_floor", 1400, 1200),
        (date(2012, 8, 3), "bonus_threshold", 6, 8),
        (date(2013, 5, 8), "dual_rated_k", False, True),
        (date(2014, 3, 20), "bonus_threshold", 8, 10),
        (date(2014, 9, 1), "fractional_ratings", False, True),
        (date(2015, 6, 1), "bonus_threshold", 10, 12),
        (date(2017, 6, 1), "bonus_threshold", 12, 14),
        (date(2023, 2, 1), "bonus_threshold", 14, 12),
        (date(2025, 1, 1), "bonus_threshold", 12, 10),
    ],
)
def test_a_rule_changes_on_its_day(day, rule, before, after):
    assert getattr(rules_on(day - timedelta(1)), rule) == before
    assert getattr(rules_on(day), rule) == after


def test_rounding():
    assert [nearest(rating) for rating in (1500.5, 1501.5, 1500.49)] == [1501, 1502, 1500]
    assert [away_from(1500, new) for new in (1500.01, 1499.99, 1500, 1510)] == [
        1501,
        1499,
        1500,
        1510,
    ]
