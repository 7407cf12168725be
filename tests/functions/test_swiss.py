"""USCF_PAIR on the rulebook's examples and on invented players, who go by their ratings."""

import pytest

from tests.charts import chart
from xlrating.errors import InputError
from xlrating.functions import USCF_PAIR
from xlrating.tables.cells.settings import (
    PAIRING_WORDS,
    read_pairing_options,
    spell_pairing_options,
)

SPARE = 9000


def with_histories(players):
    """A chart from `2000 WB, 1900 Bx 1`: rating, colors, and points if not half of the rounds.

    Each game was against a stand-in of its own, who has left.
    """
    fields = [player.split() for player in players.split(",")]
    rounds = len(fields[0][1])
    rows = [["No", "Name", "Rating", *(f"R{n + 1}" for n in range(rounds + 1))]]
    stand_ins = []
    for number, (rating, colors, *points) in enumerate(fields, 1):
        wins = round(2 * float(points[0]) - rounds) if points else 0
        cells = []
        for index, color in enumerate(colors):
            stand_in = SPARE + len(stand_ins)
            if color != "x":
                absent = [None if n == index else "U" for n in range(rounds + 1)]
                stand_ins.append([stand_in, "Stand-in", 1000, *absent])
            code = "W" if index < wins else "L" if index < -wins else "D"
            cells.append("H" if color == "x" else f"{code}{stand_in}{color.lower()}")
        rows.append([number, rating, rating, *cells, None])
    return rows + stand_ins


def newcomers(count, rounds=3, **columns):
    """Players named 1, 2, … in order of rating. `columns` gives cells by heading and number."""
    headings = [*(f"R{n + 1}" for n in range(rounds)), *columns]
    headings = list(dict.fromkeys(headings))
    return [["No", "Name", "Rating", *(heading.replace("_", " ") for heading in headings)]] + [
        [n, str(n), 2000 - 10 * n, *(columns.get(heading, {}).get(n) for heading in headings)]
        for n in range(1, count + 1)
    ]


def rows(table, *arguments):
    return [row for row in USCF_PAIR(table, *arguments)[1:] if row[1]]


def boards(table, *arguments):
    return " ".join(f"{row[2]}-{row[4] or 'bye'}" for row in rows(table, *arguments))


def reasons(table, *arguments):
    return [row[5] for row in rows(table, *arguments)]


def opponents(text):
    return {frozenset(board.split("-")) for board in text.split()}


def test_round_1_is_top_half_against_bottom_half_with_colors_alternating():
    assert USCF_PAIR(newcomers(3)) == [
        ["Board", "White No", "White", "Black No", "Black", "Why"],
        [1, 1, "1", 2, "2", ""],
        ["", 3, "3", "", "", reasons(newcomers(3))[1]],
        [""] * 6,
    ]
    assert boards(newcomers(8)) == "1-5 6-2 3-7 8-4"
    assert boards(newcomers(8), 1, "black first") == "5-1 2-6 7-3 4-8"
    assert reasons(newcomers(8)) == [""] * 4


@pytest.mark.parametrize(
    ("one", "other", "white"),
    [
        ("WBW", "BxW", "BxW"),
        ("WWBW", "xWBW", "xWBW"),
        ("WWB", "WBW", "WWB"),
        ("WBWB", "BWWB", "WBWB"),
        ("BWxBW", "BWBxW", "BWxBW"),
        ("WB", "BW", "WB"),
        ("xx", "BW", "xx"),
    ],
)
def test_colors_on_one_board_do_not_depend_on_rank(one, other, white):
    for high, low in (one, other), (other, one):
        expected = "2000-1900" if white == high else "1900-2000"
        assert boards(with_histories(f"2000 {high}, 1900 {low}")) == expected


def test_with_the_same_history_the_higher_rank_gets_the_due_color():
    assert boards(with_histories("2000 WB, 1900 WB")) == "2000-1900"
    assert boards(with_histories("2000 BW, 1900 BW")) == "1900-2000"
    assert boards(with_histories("2000 WB 1, 1900 WB 1.5")) == "1900-2000"


EXAMPLE_2 = (
    "2320 WBWB, 2199 WBWB, 2178 WBWB, 1980 WBWB, 1951 WBWB, 1800 WBWB, "
    "2278 BWBW, 2212 BWBW, 1910 BWBW, 1896 BWBW"
)
RULEBOOK = {
    "29E5c": ("2000 WB, 1980 BW, 1800 WB, 1500 BW", "2000-1500 1800-1980"),
    "29E5e 1": ("2050 WBW, 1870 BWB, 1850 WBW, 1780 BWB", "1780-2050 1870-1850"),
    "29E5e 2": ("2050 WBW, 1870 BWB, 1850 WBW, 1750 BWB", "1870-2050 1750-1850"),
    "29E7 1": (
        "2300 BWB, 2220 BWB, 2180 BBW, 2050 BWB, 2040 BWB, 1990 WBW, 1980 WBW, 1950 WBW",
        "2300-2040 2220-1990 2180-1980 2050-1950",
    ),
    "29E7 2": (EXAMPLE_2, "2320-1980 1951-2278 1800-2212 2199-1896 2178-1910"),
    "29E7 4": (
        "2210 B, 2200 B, 2120 B, 2080 B, 1900 B, 1830 B, 1790 B, 1500 B, "
        "2150 W, 1920 W, 1820 W, 1350 x",
        "2210-1920 2200-1820 1830-2150 2120-1790 2080-1500 1900-1350",
    ),
    "29E7 5": (
        "2100 BWB 3, 2080 BWB 3, 1990 WBW 3, 2050 WBW 2.5, 1980 BWB 2.5, 1800 BWB 2.5",
        "2100-1990 2080-2050 1980-1800",
    ),
}


@pytest.mark.parametrize("example", RULEBOOK)
def test_the_rulebooks_examples(example):
    players, answer = RULEBOOK[example]
    assert boards(with_histories(players)) == answer


def test_look_ahead_makes_the_smallest_switch_and_top_down_lets_board_1_choose():
    table = with_histories("2067 B, 2042 W, 1922 B, 1826 B, 1811 W, 1747 B")
    assert boards(table) == "2067-1811 1826-2042 1922-1747"
    assert boards(table, None, "top-down") == "2067-1826 1747-2042 1922-1811"


def test_of_another_odd_player_and_another_opponent_the_smaller_switch_is_made():
    table = newcomers(6, R1={2: "B", 3: "B", 4: "W1", 5: "U", 6: "U"})
    table[5][2], table[6][2] = 1300, 900
    assert opponents(boards(table)) == opponents("2-4 1-3 5-6")
    assert "instead of 4, because 4 and 1 have already played" in reasons(table)[1]


@pytest.mark.parametrize(
    ("first", "second", "size", "options", "switched"),
    [
        ("WB", "BW", 80, None, True),
        ("WB", "BW", 81, None, False),
        ("B", "W", 200, None, True),
        ("B", "W", 201, None, False),
        ("WB", "BW", 300, "no limits", True),
        ("BB", "WW", 300, None, True),
    ],
)
def test_the_limits_of_a_switch(first, second, size, options, switched):
    players = f"2400 {first}, 2000 {second}, 1500 {first}, {1500 - size} {second}"
    found = opponents(boards(with_histories(players), None, options))
    assert (frozenset(["2400", "1500"]) not in found) is switched


def test_a_switch_with_an_unrated_player_has_no_limit():
    table = with_histories("2400 WB, 2000 BW, 1500 WB, Unr BW")
    assert boards(table) == "2400-Unr 1500-2000"
    assert "29E5g" in reasons(table)[0]


def test_a_reason_names_the_players_the_size_and_the_rule():
    assert reasons(with_histories(RULEBOOK["29E5c"][0]))[0] == (
        "2000 and 1800 are both due White, so opponents were switched. "
        "The ratings switched differ by 20, and 80 is allowed (29E5a)."
    )
    assert "1870 and 1850 changed halves" in reasons(with_histories(RULEBOOK["29E5e 2"][0]))[0]
    assert reasons(with_histories(RULEBOOK["29E7 5"][0]))[1] == (
        "2080 plays down from the 3-point group instead of 1990, for better colors: "
        "their ratings differ by 90 (29D1)."
    )


def test_the_odd_player_is_the_lowest_with_a_rating():
    table = with_histories("1900 x .5, 1800 x .5, Unr x .5, 1700 W 0, 1600 W 0, 1500 B 0")
    assert opponents(boards(table)) == opponents("1900-Unr 1800-1700 1600-1500")


def test_a_forfeit_is_no_meeting_and_a_game_is():
    forfeits = newcomers(4, R1={1: "Z3", 2: "Z4"})
    assert opponents(boards(forfeits)) == opponents("1-3 2-4")
    draws = newcomers(4, R1={1: "D3", 2: "D4"})
    assert opponents(boards(draws)) == opponents("1-4 2-3")
    assert reasons(draws)[0] == "1 and 3 have already played, so opponents were switched (27A1)."


def test_one_player_drops_twice_rather_than_two_once():
    table = chart("""
        No|Name|Rating|R1|R2|R3
        1|A|2000|W2|W3|
        2|B|1900|L1|B|
        3|C|1800|B|L1|
        4|D|1700|U|U|
    """)
    assert opponents(boards(table)) == opponents("A-D B-C")
    assert "29D2" in reasons(table)[0]


@pytest.mark.parametrize(
    ("columns", "options", "bye", "rule"),
    [
        ({}, None, "5", "28L2"),
        ({"R2": {5: "H"}}, None, "4", "28L4"),
        ({"R2": dict.fromkeys(range(1, 6), "H")}, None, "5", "28L2"),
        ({"Late": {5: "yes"}}, None, "4", "28L2"),
        ({"R1": {1: "B", 2: "B", 3: "H", 4: "H", 5: "U"}}, None, "5", "28L2"),
        ({"R1": {1: "W2", 3: "W4", 5: "B"}, "R2": {1: "L5", 2: "W3", 4: "B"}}, None, "3", "28L3"),
        ({"R1": {1: "W2", 3: "B", 4: "W6", 5: "X"}}, None, "2", "28L2"),
    ],
)
def test_who_gets_the_bye(columns, options, bye, rule):
    table = newcomers(5, **columns)
    if "W6" in columns.get("R1", {}).values():
        table.append([6, "6", 900, None, "U", "U"])
    *_, last = rows(table, None, options)
    assert (last[2], last[4]) == (bye, "")
    assert rule in last[5]


def test_an_unrated_player_is_spared_the_bye():
    assert boards(with_histories("1500 x, 1400 x, Unr x")).endswith("1400-bye")
    table = with_histories("1500 W 1, 1400 B 1, Unr W 0")
    assert boards(table).endswith("Unr-bye")
    assert boards(table, None, "spare newcomers").endswith("1400-bye")


def test_whoever_has_a_code_in_the_round_sits_out():
    assert boards(newcomers(7, R1={1: "H", 4: "U", 7: "B"})) == "2-5 6-3"


def test_a_late_entry_ranks_by_rating_and_missed_rounds_score_nothing():
    table = newcomers(4, R1={1: "D3w", 2: "D4b"}, R2={1: "W4b", 2: "W3w"})
    table += [[5, "5", 1000, None, None, None], [6, "6", 2200, "H", "U", None]]
    assert opponents(boards(table)) == opponents("1-2 6-3 4-5")


def test_a_house_player_plays_only_in_place_of_a_bye():
    assert boards(newcomers(5, House={2: "yes"})) == "1-4 5-3"
    assert boards(newcomers(4, House={2: "yes"})) == "1-3 4-2"
    assert "28M1" in reasons(newcomers(4, House={2: "yes"}))[1]
    assert boards(newcomers(3, House={3: "yes"}, R1={1: "W2w"})) == "2-1"


def test_a_re_entry_does_not_meet_the_first_entrys_opponent_unless_both_re_entered():
    text = """
        No|Name|ID|Rating|R1|R2
        1|A|99000001|2000|D3w|U
        2|B|99000002|1900|H|
        3|C|99000003|1800|D1b|{}
        4|D|99000004|1700|H|
        5|A|99000001|2000|H|
        6|C|99000003|1800|H|{}
    """
    assert opponents(boards(chart(text.format("", "U")))) == opponents("A-D B-C")
    assert opponents(boards(chart(text.format("U", "")))) == opponents("A-C B-D")
    assert any("C is paired twice" in reason for reason in reasons(chart(text.format("", ""))))


def test_teammates_are_kept_apart_within_their_group():
    table = newcomers(4, Team={1: "Elm", 3: "elm"})
    assert boards(table) == "1-4 3-2"
    assert reasons(table)[0] == "1 and 3 are teammates, so opponents were switched (28N1)."
    assert boards(table, 1, "ignore teams") == "1-3 4-2"


@pytest.mark.parametrize(
    ("points", "rounds", "options", "meet"),
    [
        (1.5, 4, None, False),
        (2, 4, None, True),
        (1.5, 4, "plus-one", True),
        (2, 4, "teammates never", False),
        (2, 3, "teammates never", True),
    ],
)
def test_teammates_meet_from_plus_two(points, rounds, options, meet):
    table = with_histories(f"2000 WB {points}, 1900 BW {points}, 1800 WB, 1700 BW")
    for row in table:
        heading = row is table[0]
        row += ["R4" if heading else None] * (rounds - 3)
        row.append("Team" if heading else "Elm" if row[0] in (1, 2) else None)
    assert (frozenset(["2000", "1900"]) in opponents(boards(table, None, options))) is meet


def test_a_school_of_over_half_the_field_meets_itself_as_little_as_it_can():
    table = newcomers(8, Team=dict.fromkeys([1, 2, 3, 5, 6], "Elm"))
    assert sum(pair <= set("12356") for pair in opponents(boards(table))) == 1
    assert sum("cannot keep all teammates apart" in reason for reason in reasons(table)) == 1


@pytest.mark.parametrize("avoid", [{1: "3"}, {3: "Lee", 1: "lee"}, {1: "Nobody; 3"}, {3: "9, 1"}])
def test_a_request_not_to_meet(avoid):
    table = newcomers(4, rounds=1, Avoid=avoid)
    assert boards(table) == "1-4 3-2"
    assert "28T" in reasons(table)[0]


def test_a_request_may_name_a_player_in_either_order_and_gives_way_to_need():
    table = chart("No|Name|Rating|R1|Avoid\n1|Lee, Ann|1500||\n2|Bo Lee|1400||ann lee")
    assert "asked not to meet, but" in reasons(table)[0]


def test_a_fixed_board_and_an_assigned_rating():
    assert boards(newcomers(6, Fixed_board={6: 1})) == "3-6 1-4 5-2"
    assert [row[0] for row in rows(newcomers(4, Fixed_board={1: 20}))] == [1, 20]
    assert boards(newcomers(4, Pairing_rating={4: 2100})) == "4-2 3-1"


def test_acceleration_changes_rounds_1_and_2_only():
    assert boards(newcomers(8), None, "accelerated") == "1-3 4-2 5-7 8-6"
    assert all("28R1" in reason for reason in reasons(newcomers(8), None, "accelerated"))
    assert opponents(boards(newcomers(10), 1, "accelerated")) == opponents("1-4 2-5 3-6 7-9 8-10")
    first = {1: "W3w", 2: "W4b", 5: "W7w", 6: "W8b"}
    second = boards(newcomers(8, R1=first), None, "accelerated")
    assert opponents(second) == opponents("1-2 3-5 4-6 7-8")
    table = newcomers(8, R1=first, R2={1: "W2b", 3: "L5w", 4: "L6b", 7: "W8w"})
    assert USCF_PAIR(table, None, "accelerated") == USCF_PAIR(table)


def test_two_game_rounds_group_by_total_points_and_make_no_color_switch():
    in_one_cell = newcomers(8, R1={1: "5--2", 2: "6--1.5", 3: "7--2", 4: "8--1.5"})
    expected = opponents("1-3 2-4 6-8 5-7")
    assert opponents(boards(in_one_cell)) == opponents(boards(in_one_cell, 2)) == expected
    first, second = {1: "W5w", 2: "W6b", 3: "W7w", 4: "W8b"}, {1: "W5b", 2: "D6w", 3: "W7b"}
    in_two_cells = newcomers(8, rounds=4, R1=first, R2=second | {4: "D8w"})
    assert opponents(boards(in_two_cells, None, "double")) == expected


def test_foresight_refuses_the_round_that_would_leave_two_triangles():
    rounds = {"R1": {1: "D5", 2: "D6", 3: "D4"}, "R2": {1: "D6", 2: "D4", 3: "D5"}}
    stuck = opponents("1-4 2-5 3-6")
    assert opponents(boards(newcomers(6, rounds=3, **rounds))) == stuck
    assert opponents(boards(newcomers(6, rounds=4, **rounds))) != stuck
    assert any("later round" in reason for reason in reasons(newcomers(6, rounds=4, **rounds)))


def test_second_meetings_come_before_any_third():
    played = [{1: "W2", 3: "W4"}, {1: "W3", 2: "W4"}, {1: "W4", 2: "W3"}, {1: "W2", 3: "W4"}]
    table = newcomers(4, rounds=5, **{f"R{n}": cells for n, cells in enumerate(played, 1)})
    assert opponents(boards(table)) == opponents("1-3 2-4")
    assert all(reason.startswith("A rematch") for reason in reasons(table))


@pytest.mark.parametrize(
    ("table", "arguments", "message"),
    [
        (newcomers(2, rounds=1, R1={1: "W2"}), (), "Add a column for the next round"),
        (newcomers(2, R1={1: "W2"}), (1,), "everyone has a result in round 1"),
        (newcomers(0), (), "no players"),
        (newcomers(2), (4,), "no column for round 4"),
        (newcomers(2), (2, "double"), "second game of R1"),
        (newcomers(2), (1, "dutch"), '"dutch" is not a pairing option'),
        (newcomers(2), (1, "white first, black first"), "contradict"),
        (newcomers(2, Fixed_board={2: "aisle"}), (), 'No. 2 .* "aisle" is not a board'),
        (newcomers(2, Pairing_rating={1: 900}), (), "below the published 1990"),
        (newcomers(2, R1={1: "W7"}), (), "No. 7, who is not listed"),
    ],
)
def test_refusals(table, arguments, message):
    with pytest.raises(InputError, match=message):
        USCF_PAIR(table, *arguments)


def test_options_are_read_however_they_are_spaced_and_spelled_back():
    options = read_pairing_options("Top Down accelerated;  BLACK-FIRST and double rounds")
    assert spell_pairing_options(options) == "top-down, accelerated, double, black first"
    for word in PAIRING_WORDS:
        options = read_pairing_options(word)
        assert read_pairing_options(spell_pairing_options(options)) == options


def test_an_imbalance_is_spared_though_another_board_then_fails_to_alternate():
    table = with_histories("1800 BWB, 1700 xWB, 1600 BWB, 1480 xBW")
    assert boards(table) == "1800-1480 1600-1700"


def test_another_opponent_for_the_odd_player_spares_a_third_color(shared):
    lines = (shared / "cases" / "third-white.csv").read_text().splitlines()
    games = {(row[1], row[3]) for row in rows([line.split(",") for line in lines])}
    assert {(4, 8), (7, 12)} <= games


def test_the_reason_for_a_bye_is_the_one_that_decided():
    """No. 5 has a half-point bye too, but 4 has met all the others."""
    met = {"R1": {4: "L1", 2: "W3", 5: "U"}, "R2": {4: "L2", 1: "W3", 5: "U"}}
    met |= {"R3": {4: "W3", 1: "W2", 5: "U"}, "R5": {5: "H"}}
    *_, last = rows(newcomers(5, rounds=5, **met), 4)
    assert "5 is lower, but" in last[5]
    assert "must play so that the others can be paired (27A1)" in last[5]


def test_a_switch_past_the_limits_says_that_they_are_lifted():
    table = with_histories("2400 WB, 2000 BW, 1500 WB, 1200 BW")
    assert reasons(table, None, "no limits")[0].endswith("300, and no limit is set (29E5h).")


def test_spellings_of_one_team_are_kept_apart():
    assert boards(newcomers(4, Team={1: "St. Mary's", 3: "st marys"})) == "1-4 3-2"
    assert boards(newcomers(4, Team={1: "N/A", 3: "N/A"})) == "1-3 4-2"
