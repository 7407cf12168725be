"""Cells as people fill them, and what is refused."""

import inspect
from datetime import date, datetime

import pytest

from xlrating import functions
from xlrating.functions import (
    ELO_EXPECT,
    FIDE_CHANGE,
    FUNCTIONS,
    USCF_BONUS,
    USCF_EXPECT,
    USCF_EXPLAIN,
    USCF_FLOOR,
    USCF_K,
    USCF_NE,
    USCF_NEEDED,
    USCF_NEWRATING,
    USCF_PERFORMANCE,
    USCF_SYSTEM,
)

FOUR = [1250, 1400, 1500, 1550]
NAN = float("nan")


@pytest.mark.parametrize(
    "given",
    [
        (1300, 45, FOUR, [1, 1, 1, 0.5]),
        (1300, 45, FOUR, 3.5),
        (1300, 45, FOUR, "3½"),
        ([[1300.0]], [[45.0]], [[rating] for rating in FOUR], [["W", "w", "W", "D"]]),
        ("1300", "45", ["1250", "1400P12", " 1500 ", "1,550"], ["1", "1", "1", "½"]),
        ("1300P45", None, (*FOUR, None, ""), (1, 1, 1, "=", None, "")),
        ("1300/45", "", [*FOUR, None], [1, 1, 1, "1/2"]),
        (1300, None, [*FOUR, 2000, None, 900, "Unr"], [1, 1, 1, "0,5", None, "bye", "X", "F"]),
    ],
)
def test_spellings_of_one_event(given):
    assert USCF_NEWRATING(*given) == 1469


@pytest.mark.parametrize(
    "day", [date(2019, 6, 1), datetime(2019, 6, 1, 9), 43617, 43617.5, "2019-06-01", "June 1, 2019"]
)
def test_spellings_of_a_date(day):
    assert USCF_NEWRATING(1300, 45, FOUR, 3.5, day) == 1461


def test_zero_is_blank_in_optional_arguments():
    assert USCF_NEWRATING(1300, 45, FOUR, 3.5, 0.0, 0.0, 0.0, 0.0) == 1469


def test_a_start_rating_is_written_with_no_games():
    assert USCF_NEWRATING("1300P0", None, [400] * 4, 4) == 1300
    assert USCF_NEWRATING("Unr", 0, [300, 1900], 1) == 750


@pytest.mark.parametrize("blank", [None, "", " "])
def test_a_row_that_holds_nothing_shows_nothing(blank):
    rounds = [blank] * 4
    assert [
        USCF_EXPECT(blank, rounds),
        USCF_NE(blank, blank),
        USCF_K(blank, blank, 0),
        USCF_BONUS(blank, blank, rounds, rounds),
        USCF_FLOOR(blank),
        USCF_NEWRATING(blank, blank, rounds, 0),
    ] == [""] * 6


@pytest.mark.parametrize(
    ("bye", "result"),
    [("bye", 1), ("BYE", "W"), ("½ bye", 0.5), ("H", "½"), ("U", 0), ("X", 1), ("forfeit", None)],
)
def test_a_bye_among_the_opponents_is_left_out(bye, result):
    assert USCF_EXPECT(1300, [bye, *FOUR]) == pytest.approx(1.363, abs=0.001)
    assert USCF_NEWRATING(1300, 45, [bye, *FOUR], [result, 1, 1, 1, 0.5]) == 1469


def test_earlier_games_that_were_all_wins_take_the_special_formula():
    assert (
        USCF_BONUS(1300, 12, FOUR, 3.5) > 0 == USCF_BONUS(1300, 12, FOUR, 3.5, history="all wins")
    )
    # A perfect score rates 400 above the strongest opponent.
    assert USCF_NEWRATING(1500, 3, 1500, 1, history="all wins") == 1900


def test_the_headline_functions_are_listed_first():
    headline = {"NEWRATING", "EXPECT", "K", "NE", "BONUS", "FLOOR"}
    assert {name.removeprefix("USCF_") for name in list(FUNCTIONS)[:6]} == headline


def test_no_games_keep_the_rating():
    assert USCF_NEWRATING(1523.47, None, [1400, None], [None, None]) == 1523


@pytest.mark.parametrize(
    ("function", "given", "message"),
    [
        (USCF_NE, (1500, -3), "games: .*0 or more"),
        (USCF_NE, (1500, 2.5), "games: .*whole number"),
        (USCF_NE, ("700P", None), "games: .*700P12"),
        (USCF_NE, ("700P5", 9), "games: .*says 5"),
        (USCF_NE, ("Unr", 9), "games: .*unrated"),
        (USCF_NE, (-1500, None), "rating: .*not a rating"),
        (USCF_NE, (15000, None), "rating: .*not a rating"),
        (USCF_NE, (True, None), "rating: .*not a rating"),
        (USCF_NE, (NAN, None), "rating: .*not a number"),
        (USCF_NE, ("#N/A", None), "rating: .*#N/A"),
        (USCF_NE, ([1500, 1600], None), "rating: .*one cell"),
        (USCF_NE, (1500, None, 2019), "rules: .*mid-year"),
        (USCF_NE, (1500, None, "newish"), "rules: .*not a date"),
        (USCF_NE, (1500, None, "1999-05-01"), "rules: .*before 2001"),
        (USCF_NE, (1500, None, "3/4/2026"), "rules: .*2026-03-04 or 2026-04-03"),
        (USCF_K, (1500, None, None), "event_games: .*missing"),
        (USCF_K, (1500, None, 4, None, "rapid"), 'kind: "rapid" is not known'),
        (USCF_K, (1500, None, 4, None, "quick, blitz"), "kind: .*two things"),
        (USCF_K, (1500, None, 4, None, "half"), "kind: .*no half-K"),
        (USCF_NEWRATING, (1500, None, FOUR, 4.5), "results: 4.5 .* 4 games"),
        (USCF_NEWRATING, (1500, None, FOUR, -1), "results: -1 "),
        (USCF_NEWRATING, (1500, None, FOUR, 2.25), "results: 2.25 "),
        (USCF_NEWRATING, (1500, None, FOUR, "W"), "results: .*equal length"),
        (USCF_NEWRATING, (1500, None, FOUR, [1, 1, 0]), "results: .*equal length"),
        (USCF_NEWRATING, (1500, None, FOUR, [1, 2, 0, 1]), "results, cell 2: "),
        (USCF_NEWRATING, (1500, None, FOUR, [1, "#REF!", 0, 1]), "results, cell 2: .*#REF!"),
        (USCF_NEWRATING, (1500, None, 1400, 2), "results, cell 1: "),
        (USCF_NEWRATING, (1500, None, [1400, None], [1, 0]), "opponents, cell 2: .*USCF_SECTION"),
        (USCF_NEWRATING, (1500, None, [1400, "Unr"], 1), "opponents, cell 2: .*USCF_SECTION"),
        (USCF_NEWRATING, (1500, None, [1400, "#N/A"], [1, None]), "opponents, cell 2: .*#N/A"),
        (USCF_NEWRATING, (1500, None, [FOUR, FOUR], 1), "opponents: .*one row or one column"),
        (USCF_NEWRATING, (1500, None, FOUR, 2, None, None, ["a", "b"]), "opponent_ids: "),
        (USCF_NEWRATING, (1500, None, FOUR, 2, None, None, None, 50), "floor: "),
        (USCF_NEWRATING, ("Unr", None, None, None), "opponents: .*no rated games"),
        (USCF_NEWRATING, (1500, None, [1400, "U"], [1, 1]), "opponents, cell 2: "),
        (USCF_NEWRATING, (1500, None, [1400, "-"], [1, 0]), "opponents, cell 2: "),
        (USCF_EXPECT, ("Unr", 1500), "rating: "),
        (USCF_EXPECT, (1500, 0), "opponents, cell 1: "),
        (USCF_FLOOR, (1900, None, -1), "wins: "),
        (USCF_FLOOR, (1900, None, 0, 0, 0, "perhaps"), "life_master: "),
        (USCF_FLOOR, (1900, None, 0, 0, 0, 0, 1850), "prize_floor: .*whole hundred"),
        (USCF_SYSTEM, ("G/4+25",), "time_control: .*5 minutes"),
        (USCF_SYSTEM, ("slow",), "time_control: .*G/60;d5"),
        (ELO_EXPECT, (1500, 1400, "normal"), "method: "),
        (FIDE_CHANGE, (1500, 1400, 1, None), "k: "),
    ],
)
def test_refusals_name_the_argument_and_the_fix(function, given, message):
    with pytest.raises(ValueError, match=f"^{message}"):
        function(*given)


@pytest.mark.parametrize(
    ("control", "online", "kind"),
    [
        ("G/3+2", None, "blitz"), ("G/5;d5", None, "blitz"), ("G/25;d4", None, "quick"),
        ("G/25;d5", None, "dual"), ("G/60;d5", None, "dual"), ("G/45+30", None, "regular"),
        ("40/90,SD/30;d5", None, "regular"), ("G/60;d5", True, "online, regular"),
        ("G/15", "yes", "online, quick"),
    ],
)  # fmt: skip
def test_the_time_control_decides_the_system(control, online, kind):
    assert USCF_SYSTEM(control, online) == kind


def test_explain_shows_each_step():
    values = {step: value for step, value, _ in USCF_EXPLAIN(1300, 45, FOUR, 3.5, 2001)}
    steps = ["Effective games", "K", "Expected score", "Change", "Bonus", "New rating"]
    assert [values[step] for step in steps] == [16.57, 38.88, 1.363, 83.08, 63.08, 1447]


def test_explain_has_one_size_and_says_why_input_is_refused():
    refused, special = USCF_EXPLAIN(1300, -1, FOUR, 3.5), USCF_EXPLAIN(1300, 8, FOUR, 3.5)
    assert refused[1][2].startswith("games: ")
    assert ["New rating", 1442] in [row[:2] for row in special]
    assert len(refused) == len(special) == len(USCF_EXPLAIN(1300, 45, FOUR, 3.5)) == 12


def test_score_needed():
    targets = (1200, 1469, 1470, 1600)
    assert [USCF_NEEDED(1300, 45, FOUR, target) for target in targets] == [
        0,
        3.5,
        4,
        "Out of reach",
    ]


def test_performance():
    assert USCF_PERFORMANCE([1400, 1550, 1650, 900], ["W", "W", "D", "X"]) == 1800


@pytest.mark.parametrize("name", FUNCTIONS)
def test_every_function_is_exported_with_help_that_fits_excels_wizard(name):
    function = getattr(functions, name)
    assert list(inspect.signature(function).parameters) == list(function.arguments)
    texts = [function.summary, *(argument.help for argument in function.arguments.values())]
    assert all(0 < len(text) <= 255 for text in texts)
