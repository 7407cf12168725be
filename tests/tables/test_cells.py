"""The readers of single cells."""

from datetime import date, datetime

import pytest

from xlrating.errors import InputError
from xlrating.event.kind import Kind, System
from xlrating.tables.cells.ratings import format_rating, games_behind, read_rating
from xlrating.tables.cells.results import read_points, read_result
from xlrating.tables.cells.settings import read_kind, read_time_control
from xlrating.tables.cells.values import (
    UNCALCULATED,
    as_number,
    date_order,
    read_date,
    read_expiry,
    text_of,
)


def each(table):
    """A test for each spelling of each value."""
    return pytest.mark.parametrize(
        ("typed", "meant"), [(typed, meant) for meant, spellings in table for typed in spellings]
    )


@each(
    [
        (3.5, ["3½", "3 ½", "3.5", "3,5", "3 1/2", " 3.50\xa0", "3.5E+00", 3.5]),
        (0.5, ["½", "1/2", ".5", "0,5"]),
        (None, ["", None, "three", "1e400", "1/3", True]),
    ]
)
def test_numbers(typed, meant):
    assert as_number(typed) == meant


@pytest.mark.parametrize("cell", ["#N/A", "#DIV/0!", "#NAME?", "Err:502", UNCALCULATED, 1e999])
def test_an_error_value_is_never_a_blank(cell):
    with pytest.raises(InputError, match="formula"):
        text_of(cell)


@each(
    [
        ((1234, 12), ["1234P12", "1234p12", "1234/12", "1234 (12)", "1,234 P12", "1234(P12)"]),
        ((1523.47, None), [1523.47, "1523.47", "1523,47", "1,523.47", "1.52347E+03"]),
        ((1523, None), [1523, "1523", "1,523", "1.523", "1 523"]),
        ((None, None), ["UNR", "unr.", "Unrated", "NEW", "nnnn", "0", 0, "", None, "---"]),
    ]
)
def test_ratings(typed, meant):
    assert read_rating(typed)[:2] == meant


@pytest.mark.parametrize("typed", [99, 3501, -1500, 1.523, "15oo", "1500-1600", 12345678])
def test_what_is_no_rating(typed):
    with pytest.raises(InputError, match="is not a rating"):
        read_rating(typed)


def test_a_provisional_rating_with_no_count_sorts_but_cannot_be_rated_from():
    assert read_rating("700P").rating == 700
    with pytest.raises(InputError, match="as in 700P12"):
        games_behind(read_rating("700P"), None)
    assert games_behind(read_rating("700P"), 5) == 5


@pytest.mark.parametrize("record", [(1523.47, None), (900, 0), (1234.5, 12), (None, None)])
def test_a_formatted_rating_reads_back(record):
    assert read_rating(format_rating(*record))[:2] == record


@each(
    [
        ("W12", ["W12", "W 12", "w12", "W-12", "+12", "12:W", "W  12", "W–12"]),
        ("L12", ["-12", "−12", -12, "12:L"]),
        ("D12", ["=12", "D12"]),
        ("W12b", ["W12b", "W12B", "12b1", "W12 (b)"]),
        ("L3w", ["L3W", "3w0"]),
        ("D12b", ["12b½", "12b=", "12b.5"]),
        ("X28", ["X28"]),
        ("X", ["X---", "-X-", "X0"]),
        ("H", ["H---", "-H-", "H", "H0", "1/2 bye", "half bye", "Half-point bye", "bye (½)"]),
        ("B", ["full bye", "B---", "-B-", "1 pt bye"]),
        ("U", ["U   0", "---", "-N-", "out", "wd", "zero bye"]),
    ]
)
def test_results(typed, meant):
    assert str(read_result(typed)) == meant


@each(
    [
        ("B for a full point, H for a half or U", ["bye"]),
        ("may be an opponent, a score, or a result that lost its sign", [12, "1", "½", 2.5]),
        ("turned this result into a date", [datetime(2026, 1, 2)]),
        ("is not a result", ["Q12", "W12x", "2 byes"]),
    ]
)
def test_results_that_need_a_question(typed, meant):
    with pytest.raises(InputError, match=meant):
        read_result(typed)


@each([(1, [1, "W", "won"]), (0.5, ["½", "=", "D"]), (0, [0, "l"]), (None, ["", "bye", "X", "H"])])
def test_the_points_of_a_rated_game(typed, meant):
    assert read_points(typed) == meant


@pytest.mark.parametrize(
    "typed",
    [
        *(date(2026, 3, 28), datetime(2026, 3, 28, 9), 46109, "2026-03-28", "20260328"),
        *("3/28/2026", "28/3/26", "28. 03. 2026", "March 28, 2026", "Sat 28 Mar 2026"),
        *("2026-03-28T10:00:00", "28th March 2026"),
    ],
)
def test_dates(typed):
    assert read_date(typed) == date(2026, 3, 28)


def test_a_date_that_reads_two_ways_is_settled_by_its_column_or_asked():
    with pytest.raises(InputError, match="2026-03-04 or 2026-04-03"):
        read_date("3/4/2026")
    assert read_date("3/4/2026", date_order(["3/4/2026", "25/4/2026"])) == date(2026, 4, 3)


@each(
    [
        (date(2027, 2, 28), ["2/27", "02/2027", "2027-02", "2/28/27", date(2027, 2, 28)]),
        (date(2099, 12, 31), ["12/31/99", "12/99"]),
        (date(1999, 12, 31), ["12/31/1999"]),
        (date.max, ["Life"]),
    ]
)
def test_expiry_dates(typed, meant):
    assert read_expiry(typed, day_first=False) == meant


@each(
    [
        ("dual", ["G/60 d5", "G/55 +10", "G/20 d10", "G60; d5", "Game/60", "GAME 60"]),
        ("regular", ["G/65 d5", "G/45 +30", "40/90 G/30 d5", "G90d5", "40/2,SD/1"]),
        ("quick", ["G/25 d4", "G/10;d1"]),
        ("blitz", ["G/5 d5", "G/5 d0", "G/3+2"]),
    ]
)
def test_the_time_control_decides_the_system(typed, meant):
    assert str(read_time_control(typed).kind()) == meant


@each(
    [
        ("G/60;d5", ["G/60;d5", "G60 d/5", "G/60;D5", "G/60 + 5 SEC DELAY", "G/60+5DELAY"]),
        ("G/25;d5", ["Game in 25 with a 5-second delay", "G/25 delay 5", "G/25 5s delay"]),
        ("G/30;+5", ["G/30 increment 5", "30+5"]),
        ("G/90;+30", ["G/90+30", "G/90 inc/30", "G/90(+30)", "GAME 90 + 30 SEC INCREMENT"]),
        ("G/90;+30", ["Round 1: G/60;d5, Round 2: G/90;+30", "Game 90 with 30 second increment"]),
        ("40/120,SD/60;d0", ["40/2,SD/1", "40/120 THEN SD/60", "40/120; SD60"]),
    ]
)
def test_time_controls_as_us_chess_writes_them(typed, meant):
    assert str(read_time_control(typed)) == meant


@pytest.mark.parametrize("typed", ["G/4 +25", "G/2;d0", "G/XX", "60", "", "G/30 60", "G/90, SD/30"])
def test_time_controls_that_cannot_be_rated(typed):
    with pytest.raises(InputError):
        read_time_control(typed).kind()


def test_kinds():
    assert read_kind("") == Kind()
    assert read_kind("Online, BLITZ") == Kind(System.BLITZ, online=True)
    assert read_kind("dual, half-K, bonus = 12") == Kind(dual=True, half_k=True, bonus_threshold=12)


@pytest.mark.parametrize("typed", ["rapid", "quick, blitz", "dual, online", "bonus=x"])
def test_kinds_that_are_refused(typed):
    with pytest.raises(InputError):
        read_kind(typed)
