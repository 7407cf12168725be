"""What the input tables mean, and the problems that are found in them."""

import random

import pytest

from tests.desk import Desk, invented
from xlrating.errors import Stops


def game(round, white, black, result=None, **more):
    return {"Round": round, "White": white, "Black": black, "Result": result, **more}


def numbered(count):
    return [player | {"No": n} for n, player in enumerate(invented(count), 1)]


ROUND_1 = [game(1, "P1", "P3", "1"), game(1, "P4", "P2", "d")]


@pytest.mark.parametrize(
    ("typed", "white", "black"),
    [
        *[(win, "W", "L") for win in (1, 1.0, "1", "1-0", "1 - 0", "1:0", "1–0", "+")],
        *[(loss, "L", "W") for loss in (0, "0", "0-1")],
        *[
            (draw, "D", "D")
            for draw in ("=", "d", "D", "draw", 0.5, ".5", "½", "1/2-1/2", "0,5-0,5")
        ],
        *[(won, "X", "F") for won in ("X", "1F", "1F-0F", "1-0f", "+/-", "1-0 FF")],
        *[(lost, "F", "X") for lost in ("f", "0F", "0F-1F", "-/+")],
        *[(neither, "F", "F") for neither in ("0F-0F", "FF", "-/-")],
        ("½F-½F", "Z", "Z"),
        ("1-½ ruled", "N", "R"),
        ("0-0 (ruled)", "S", "S"),
        ("1-0 no colours", "W", "L"),
    ],
)
def test_the_spellings_of_a_result(typed, white, black):
    desk = Desk(invented(2), games=[game(1, "P1", "P2", typed)])
    assert desk.results() == {"P1": f"{white}P2", "P2": f"{black}P1"}
    assert desk.problems() == []


@pytest.mark.parametrize("typed", ["1-1", "0-0", "2", "W", "1F-1F", "1-", 46024.0, "#N/A"])
def test_what_is_no_result_names_its_cell(typed):
    (problem,) = Desk(invented(2), games=[game(1, "P1", "P2", typed)]).event.all_problems()
    assert (str(problem.location), problem.stops) == ("Games!H4", Stops.EVERYTHING)


def test_colors_may_be_unknown():
    games = [game(1, "P1", "P2", "1"), game(2, "P1", "P2", "1 no colors")]
    first, _ = Desk(invented(2), games=games).event.sections[0].entries
    assert list(map(str, first.results)) == ["W2w", "W2"]


def test_a_number_and_a_name_must_agree():
    desk = Desk(numbered(4), games=[game(1, "P1", "P3", "1", **{"Black No": 4})])
    assert desk.problems() == [
        "Games!G4: Round 1: No. 4 is P4, not P3. Correct the number or the name, or clear one "
        "of them."
    ]


def test_a_name_may_be_respelled_but_not_handed_to_someone_else():
    players = [{"No": 1, "Name": "Ann Leeds", "ID": "99000001"}, *numbered(2)[1:]]
    desk = Desk(players, games=[game(1, "Ann Leads", "P2", "1", **{"White No": 1})])
    assert desk.problems() == []
    desk.add("Entries", {"Name": "Ann Leads", "ID": "99000009"})
    assert "No. 1 is Ann Leeds, not Ann Leads" in desk.problems()[0]


def test_a_number_means_nothing_until_entries_has_it():
    desk = Desk(invented(2), games=[{"Round": 1, "White No": 1, "Black No": 2, "Result": 1}])
    assert "No. 1 is not in this section's list" in desk.problems()[0]


def test_a_player_seated_twice_and_a_rematch_are_pointed_out():
    desk = Desk(invented(4), games=[*ROUND_1, game(2, "P3", "P1"), game(2, "P2", "P4")])
    assert [p.stops for p in desk.event.all_problems()] == [Stops.NOTHING] * 2
    assert desk.problems()[0].endswith("P2 against P4: they also met in round 1.")
    desk.add("Games", game(2, "P2", "P1"))
    assert desk.problems() == ["Games!E8: P2 is paired twice in round 2. Correct one."]


def test_a_missing_result_is_named_once_a_later_round_is_paired():
    desk = Desk(invented(4), games=[game(1, "P1", "P3"), ROUND_1[1]])
    assert desk.problems() == []
    desk.add("Games", game(2, "P2", "P1"), game(2, "P3", "P4"))
    (problem,) = desk.event.all_problems()
    assert str(problem) == "Games!H4: Open, round 1, P1 against P3: there is no result. Type it in."
    assert problem.stops == Stops.AWARDS | Stops.REPORT


def test_a_deleted_game_is_missed():
    games = [*ROUND_1, game(2, "P2", "P1", 1), game(3, "P1", "P4", 1), game(3, "P3", "P2", 1)]
    problems = Desk(invented(4), games=games).event.all_problems()
    assert [p.text[:22] for p in problems] == [f"P{n}: no game in round 2" for n in (3, 4)]
    assert all(problem.stops & Stops.REPORT for problem in problems)


def test_byes_and_withdrawals():
    players = invented(4)
    players[0]["Byes"], players[1]["Byes"], players[2]["Out"] = "Round 2, 4", "3u", 2
    assert Desk(players, games=ROUND_1).results() == {
        "P1": "WP3 H ? H",
        "P2": "DP4 ? U ?",
        "P3": "LP1 U U U",
        "P4": "DP2 ? ? ?",
    }


def test_one_bad_cell_stops_only_its_own_section_and_output():
    players = [*invented(2, "k3"), {"Name": "Q", "Rating": "700P", "Section": "K-6"}]
    young, old = Desk(players, [["K-3", "Swiss"], ["K-6", "Swiss"]]).event.sections
    assert young.problems == []
    assert {problem.stops for problem in old.problems} == {Stops.RATINGS, Stops.REPORT}


@pytest.mark.parametrize("word", ["No", "Name", "Student", "Rating"])
def test_a_players_cell_that_reads_like_a_heading_is_no_header(word):
    desk = Desk([player | {"Paid": word} for player in numbered(4)], games=ROUND_1)
    assert (desk.results()["P1"], desk.problems()) == ("WP3", [])


def test_a_players_row_of_such_words_is_no_header():
    desk = Desk([p | {"Paid": "No", "Role": "Student"} for p in numbered(4)], games=ROUND_1)
    assert (desk.results()["P1"], desk.problems()) == ("WP3", [])


def test_a_mistyped_section_leaves_nobody_out_in_silence():
    desk = Desk(invented(1, "Opne"), [["Open", "Swiss"], ["U1200", "Swiss"]])
    assert 'no section "Opne". Type one of: Open, U1200' in desk.problems()[0]


def test_a_section_has_its_own_time_control_or_the_events():
    desk = Desk(
        [{"Name": "A", "Section": "Slow"}, {"Name": "B", "Section": "Fast"}],
        [["Slow", "Swiss"]],
        details=[["Time control", "G/90;d5"]],
    )
    desk.add("Sections", {"Name": "Fast", "Time control": "G/10;d0"})
    assert [str(section.kind) for section in desk.event.sections] == ["regular", "blitz"]


@pytest.mark.parametrize(("sheet", "heading"), [("Entries", "Name"), ("Games", "Round")])
def test_a_deleted_heading_is_named(sheet, heading):
    desk = Desk(numbered(4), games=ROUND_1)
    desk.rows(sheet)[2][desk.rows(sheet)[2].index(heading)] = None
    assert (desk.event.sections, heading in desk.problems()[0]) == ([], True)


@pytest.mark.parametrize("seed", range(20))
def test_the_order_of_rows_and_columns_means_nothing(seed):
    chance = random.Random(seed)
    desk = Desk(invented(9, "A"), [["A", chance.choice(["Swiss", "quads", "round robin"])]])
    desk.pair()
    desk.finish(chance.choice("10d"))
    before = desk.results()
    for sheet in "Entries", "Games", "Sections":
        rows = desk.rows(sheet)
        order = chance.sample(range(len(rows[2]) + 2), len(rows[2]) + 2)
        body = chance.sample([*rows[3:], [], []], len(rows) - 1)
        rows[2:] = [[(row + [None] * 20)[at] for at in order] for row in [rows[2], *body]]
    assert (desk.results(), desk.problems()) == (before, [])


@pytest.mark.parametrize("seed", range(40))
def test_no_cell_makes_reading_fail(seed):
    chance = random.Random(seed)
    desk = Desk(invented(9), [["A", chance.choice(["Swiss", "quads"]), 3]])
    desk.pair()
    spoilers = [None, "", "x", 0, 1, -1, 2.5, 101, 10**9, "#REF!", "bye", "Quad 9", "P1", True]
    for _ in range(30):
        row = chance.choice(desk.rows(chance.choice(["Entries", "Games", "Sections"]))[2:])
        row[chance.randrange(len(row))] = chance.choice(spoilers)
        assert all(problem.text and problem.location.sheet for problem in desk.event.all_problems())
