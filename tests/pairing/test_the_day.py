"""What an event throws at a director between rounds: no-shows, latecomers, boards and schedules."""

import random

import pytest

from tests.desk import Desk, invented
from tests.pairing.test_pair_command import QUADS, boards
from xlrating.commands.catalog import ASK
from xlrating.errors import InputError


def numbers(desk, round, section=None):
    games = [game for game in desk.records("Games") if game["Round"] == round and game["Board"]]
    return sorted(game["Board"] for game in games if section in (None, game["Section"]))


def late(*names, **cells):
    return [
        {"Name": name, "ID": f"9800{ord(name[-1]):04}", "Rating": 900} | cells for name in names
    ]


def in_sections(**sizes):
    names = [name for name, size in sizes.items() for _ in range(size)]
    return [
        player | {"Section": name} for player, name in zip(invented(len(names)), names, strict=True)
    ]


def swisses(*names):
    return [[name, "Swiss", 5] for name in names]


def after_a_forfeit():
    desk = Desk(invented(6))
    desk.pair()
    desk.type("Games", {"Black": "P4"}, Result="X")
    desk.finish()
    return desk


def test_a_no_show_is_named_and_by_default_withdrawn():
    desk = after_a_forfeit()
    question = desk.pair()
    assert "Open: P4" in question.text
    assert "withdrew P4" in desk.pair(no_shows=question.choices[0]).message
    assert (desk.results()["P4"], desk.problems()) == ("FP1 U", [])


@pytest.mark.parametrize(
    ("answer", "paired"), [({"yes": True}, False), ({"no_shows": "keep"}, True)]
)
def test_the_answers_about_a_no_show(answer, paired):
    desk = after_a_forfeit()
    desk.pair(**answer)
    assert ("P4" in "".join(boards(desk, 2))) is paired


def test_a_no_show_with_a_bye_is_asked_about_after_it():
    desk = after_a_forfeit()
    desk.type("Entries", {"Name": "P4"}, Byes=2)
    desk.pair()
    desk.finish()
    assert "Open: P4" in desk.pair().text


def test_undo_names_the_no_shows_who_stay_withdrawn():
    desk = after_a_forfeit()
    desk.pair(yes=True)
    assert "Still Out after a forfeit: P4." in desk.pair(undo=True).message


def test_a_small_swiss_with_a_forfeit_is_not_broken_up():
    desk = Desk(invented(7), QUADS)
    desk.pair()
    desk.type("Games", {"Board": 1}, Result="X")
    desk.pair(fix=True, yes=True)
    with pytest.raises(InputError, match="no pairing to undo"):
        desk.pair(undo=True)


def test_a_fixed_board_that_two_want_is_explained_to_the_second():
    players = invented(4)
    players[0]["Fixed board"] = players[1]["Fixed board"] = 2
    desk = Desk(players)
    desk.pair()
    assert [game["Why"] for game in desk.records("Games")] == [
        "Fixed board 2 could not be given.",
        "",
    ]


def test_a_wrong_answer_is_refused():
    with pytest.raises(InputError, match='--no-shows: "drop" is neither withdraw nor keep'):
        after_a_forfeit().pair(no_shows="drop")


def test_going_on_with_games_unfinished_is_no_answer_about_no_shows():
    desk = after_a_forfeit()
    desk.type("Games", {"Board": 2}, Result="")
    assert desk.pair(**{desk.pair().option: True}).option == "no_shows"


@pytest.mark.parametrize("round", [1, 2])
def test_a_round_with_one_game_played_early_is_completed(round):
    desk = Desk(invented(8))
    if round == 2:
        desk.pair()
        desk.finish()
    desk.add("Games", {"Round": round, "Board": 1, "White": "P1", "Black": "P3", "Result": "1"})
    assert desk.pair().message == f"Open: paired round {round} on 3 boards."


def test_latecomers_join_a_posted_round_only_when_the_director_says_so():
    desk = Desk(in_sections(A=4, B=4), swisses("A", "B"))
    desk.pair()
    desk.type("Games", {"Section": "A"}, Result="1")
    desk.add("Entries", *late("Lx", "Ly", Section="B"))
    assert "B, round 1: Lx, Ly" in desk.pair().text
    desk.pair(latecomers="wait")
    assert (len(boards(desk, 2, "A")), len(boards(desk, 1, "B"))) == (2, 2)
    desk.pair(latecomers="pair")
    assert boards(desk, 1, "B")[-1] == "Lx-Ly"


def test_the_free_boards_are_used_around_one_typed_by_hand():
    desk = Desk(invented(8), games=[{"Round": 1, "Board": 4, "White": "P1", "Black": "P8"}])
    desk.pair()
    assert numbers(desk, 1) == [1, 2, 3, 4]


def test_a_fixed_board_holds_beside_one_typed_by_hand():
    players = invented(8)
    players[1]["Fixed board"] = 3
    desk = Desk(players, games=[{"Round": 1, "Board": 1, "White": "P1", "Black": "P8"}])
    desk.pair()
    assert [game["Board"] for game in desk.records("Games") if game["White"] == "P2"] == [3]


def test_house_players_alone_are_not_paired():
    with pytest.raises(InputError, match="fewer than two players are waiting"):
        Desk([player | {"House": "yes"} for player in invented(2)]).pair()


def test_undo_takes_back_a_late_entrys_rows_and_a_bye_can_be_asked_for():
    desk = Desk(invented(5))
    desk.pair()
    desk.finish()
    played = desk.records("Games")
    desk.add("Entries", *late("Late"))
    desk.pair()
    desk.type("Entries", {"Name": "Late"}, Byes=1)
    assert desk.results()["Late"][0] == "H"
    desk.pair(undo=True)
    assert desk.records("Games") == played


@pytest.mark.parametrize("marked_by", ["Out", "forfeit"])
def test_fixing_a_round_pairs_the_opponents_of_no_shows_and_nobody_else(marked_by):
    desk = Desk(invented(38))
    desk.pair()
    posted = boards(desk, 1)
    for name in "P20", "P22":
        if marked_by == "Out":
            desk.type("Entries", {"Name": name}, Out=1)
        else:
            desk.type("Games", {"Black": name}, Result="X")
    if marked_by == "forfeit":
        assert "board 3, P3 against P22" in desk.pair(fix=True).text
    assert "board 1, P1 against P3." in desk.pair(fix=True, yes=True).message
    games = [board for board in boards(desk, 1) if "bye" not in board]
    assert games == ["P1-P3", posted[1], *posted[3:]]
    assert desk.problems() == []
    desk.finish()
    desk.pair(yes=True)
    assert len(numbers(desk, 2)) == 18


def test_fixing_a_round_gives_a_latecomer_the_player_with_the_bye():
    desk = Desk(invented(5))
    desk.pair()
    desk.type("Games", {"Board": 1}, Result="1")
    desk.add("Entries", *late("Late"))
    desk.pair(fix=True)
    assert (boards(desk, 1), desk.problems()) == (["P1-P3", "P4-P2", "P5-Late"], [])
    with pytest.raises(InputError, match="two players left to pair"):
        desk.pair(fix=True)


def test_undo_after_a_fix_keeps_the_forfeit():
    desk = Desk(invented(7))
    desk.pair()
    desk.type("Games", {"Black": "P4"}, Result="X")
    desk.pair(fix=True, yes=True)
    desk.pair(undo=True)
    desk.pair()
    assert (desk.results()["P4"], len(numbers(desk, 1)), desk.problems()) == ("F", 3, [])


def test_one_player_left_alone_gets_the_bye():
    desk = Desk(invented(6))
    desk.pair()
    desk.type("Entries", {"Name": "P4"}, Byes=1)
    desk.pair(fix=True)
    assert [desk.results()[name] for name in ("P1", "P4")] == ["B", "H"]


def test_a_round_that_is_over_is_not_fixed():
    desk = after_a_forfeit()
    desk.add("Entries", *late("Late"))
    with pytest.raises(InputError, match="No Swiss round in play"):
        desk.pair(fix=True, yes=True)


def test_boards_run_on_across_sections_and_quads_and_hold():
    desk = Desk(in_sections(A=6, Quads=9, B=4), [*swisses("A"), *QUADS, *swisses("B")])
    desk.pair()
    assert [row["First board"] for row in desk.records("Sections")] == [1, 4, 8]
    desk.finish()
    desk.type("Entries", {"Name": "P1"}, Out=2)
    desk.pair()
    found = [numbers(desk, 2, name) for name in ("A", "Quad 1", "Small Swiss", "B")]
    assert found == [[1, 2], [4, 5], [6, 7], [8, 9]]


def test_a_section_that_begins_at_1_has_a_room_of_its_own():
    desk = Desk(in_sections(A=4, B=8, C=4), swisses("A", "B", "C"))
    desk.add("Sections", {"First board": None})
    desk.type("Sections", {"Name": "B"}, First_board=1)
    desk.pair()
    assert [numbers(desk, 1, name) for name in "ABC"] == [[1, 2], [1, 2, 3, 4], [3, 4]]


def test_sections_that_were_each_paired_from_board_1_run_on_from_the_next_round():
    first = [("A", 1, 1, 3), ("A", 2, 2, 4), ("B", 1, 5, 7), ("B", 2, 6, 8)]
    games = [
        {
            "Section": name,
            "Round": 1,
            "Board": board,
            "White": f"P{w}",
            "Black": f"P{b}",
            "Result": "1",
        }
        for name, board, w, b in first
    ]
    desk = Desk(in_sections(A=4, B=4), swisses("A", "B"), games)
    desk.pair()
    assert [numbers(desk, 2, name) for name in "AB"] == [[1, 2], [3, 4]]


@pytest.mark.parametrize("seed", range(15))
def test_no_two_games_in_play_share_a_board_whoever_comes_or_goes(seed):
    chance = random.Random(seed)
    desk = Desk(in_sections(A=13, B=12, C=14), [[name, "Swiss", 20] for name in "ABC"])
    for step in range(12):
        name = chance.choice("ABC")
        desk.type("Games", {"Section": name, "Result": ""}, Result="1")
        arrivals = range(chance.randint(0, 3))
        desk.add(
            "Entries", *({"Name": f"L{step}.{n}", "Rating": 900, "Section": name} for n in arrivals)
        )
        desk.pair(section=name)
        playing = [game["Board"] for game in desk.records("Games") if game["Result"] == ""]
        assert len(playing) == len(set(playing))


def two_schedules():
    players = [p | {"Schedule": "3-day" if n < 8 else "2-day"} for n, p in enumerate(invented(14))]
    desk = Desk(players, [])
    desk.add("Sections", {"Name": "Open", "Format": "Swiss", "Rounds": 5, "Merge round": 3})
    return desk


def test_two_schedules_pair_apart_and_then_merge():
    desk = two_schedules()
    assert desk.pair().choices == ["3-day", "2-day"]
    assert desk.pair(schedule="3-day").message == "Open (3-day): paired round 1 on 4 boards."
    desk.finish()
    desk.type("Entries", {"Name": "P8"}, Out=2)
    desk.add("Entries", invented(8)[7] | {"Schedule": "2-day"})
    desk.type("Entries", {"Name": "P14"}, Byes="1, 4")
    desk.pair(schedule="3-day")
    desk.pair(schedule="2 DAY")
    playing = [game["Board"] for game in desk.records("Games") if game["Result"] == ""]
    assert len(set(playing)) == len(playing) == 6
    desk.finish()
    assert desk.problems() == []
    with pytest.raises(InputError, match=r"The merge waits for Open \(2-day\), round 2"):
        desk.pair(schedule="3-day")
    desk.pair(schedule="2-day")
    desk.finish()
    assert desk.pair().message == "Open: paired round 3 on 7 boards."
    assert desk.problems() == []


def test_undo_takes_back_one_schedule():
    desk = two_schedules()
    desk.pair(schedule="3-day")
    posted = desk.records("Games")
    desk.pair(schedule="2-day")
    assert desk.pair(undo=True).option == "schedule"
    desk.pair(undo=True, schedule="2-day")
    assert desk.records("Games") == posted


def test_an_unknown_schedule_is_refused():
    with pytest.raises(InputError, match=r'no schedule "4-day".* 3-day, 2-day'):
        two_schedules().pair(schedule="4-day")


def mark(desk, round, *players):
    for number in players:
        desk.type("Entries", {"Name": f"P{number}"}, Here=round)


def test_a_weekly_swiss_pairs_those_who_are_marked_for_the_round():
    desk = Desk([player | {"Here": None} for player in invented(7)])
    mark(desk, 1, 1, 2, 3, 4)
    desk.pair()
    desk.finish()
    with pytest.raises(InputError, match="Type 2 under Here"):
        desk.pair()
    mark(desk, 2, 1, 2, 5)
    assert desk.pair().message.endswith("Not marked as here: 4 players.")
    mark(desk, 2, 3)
    desk.pair(fix=True)
    assert (len(numbers(desk, 2)), desk.results()["P4"][-1], desk.problems()) == (2, "U", [])
    desk.pair(undo=True)
    assert {game["Round"] for game in desk.records("Games")} == {1}


def test_a_section_that_is_not_rated_is_paired_and_extra_games_are_not():
    desk = Desk([{"Name": f"P{n}", "Section": "K-1"} for n in range(4)], [])
    desk.add("Sections", {"Name": "K-1", "Format": "Swiss", "Rate as": "not rated"})
    desk.add("Sections", {"Name": "Extra", "Format": "extra games"})
    desk.add("Games", {"Section": "Extra", "White": "P1", "Black": "P2", "Result": "1"})
    assert desk.pair().message == "K-1: paired round 1 on 2 boards."


@pytest.mark.parametrize("bye", [1, 2])
def test_a_whole_schedule_may_take_the_same_bye(bye):
    desk = two_schedules()
    desk.type("Entries", {"Schedule": "2-day"}, Byes=bye)
    assert f"paired round {3 - bye} on 3" in desk.pair(schedule="2-day").message
    for _ in range(2):
        desk.finish()
        desk.pair(schedule="3-day")
    desk.finish()
    assert (desk.pair().message, desk.problems()) == ("Open: paired round 3 on 7 boards.", [])


def test_a_section_is_picked_from_a_list_and_an_unknown_one_is_refused():
    desk = Desk(in_sections(A=2, B=2), swisses("A", "B"))
    assert desk.pair(section=ASK).choices == ["A", "B", "all"]
    with pytest.raises(InputError, match=r'no section "C" to pair\. Choose from: A, B'):
        desk.pair(section="C")


def test_a_fixed_board_in_another_sections_boards_is_kept_free():
    players = in_sections(A=6, B=4)
    players[-1]["Fixed board"] = 1
    desk = Desk(players, swisses("A", "B"))
    desk.pair()
    assert [numbers(desk, 1, name) for name in "AB"] == [[2, 3, 6], [1, 4]]
