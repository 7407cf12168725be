"""Pair next round and Undo pairing, on input tables."""

import pytest

from tests.desk import Desk, invented
from xlrating.commands.dialog import Question
from xlrating.errors import InputError
from xlrating.event.standings import departures

QUADS = [["Quads", "quads"]]


def boards(desk, round, section=None):
    games = [game for game in desk.records("Games") if game["Round"] == round]
    return [f"{g['White']}-{g['Black']}" for g in games if section in (None, g["Section"])]


def seats(desk):
    return {entry["Name"]: (entry["Section"], entry["No"]) for entry in desk.records("Entries")}


def test_the_first_round_numbers_by_rating_and_gives_the_bye():
    desk = Desk(invented(5)[::-1])
    reply = desk.pair()
    assert reply.message == "Open: paired round 1 on 2 boards. P5 has the bye."
    assert [entry["No"] for entry in desk.records("Entries")] == [5, 4, 3, 2, 1]
    assert boards(desk, 1) == ["P1-P3", "P4-P2", "P5-bye"]
    assert (desk.results()["P5"], reply.select[:3]) == ("B", ("Games", 4, 8))


def test_a_second_click_does_no_harm():
    desk = Desk(invented(5))
    desk.pair()
    with pytest.raises(InputError, match="round 1 is paired, and has no results yet"):
        desk.pair()


def test_boards_still_playing_are_named_and_asked_about():
    desk = Desk(invented(8))
    desk.pair()
    desk.finish()
    desk.type("Games", {"Board": 2}, Result="")
    question = desk.pair()
    assert isinstance(question, Question)
    assert "round 1, board 2, P6 against P2 is still playing" in question.text
    desk.pair(yes=True)
    assert len(boards(desk, 2)) == 4
    assert desk.results()["P2"] == "? ?"


def test_a_section_that_is_ready_does_not_wait_for_another():
    players = [p | {"Section": "AB"[n % 2]} for n, p in enumerate(invented(8))]
    desk = Desk(players, [["A", "Swiss"], ["B", "Swiss"]])
    desk.pair()
    desk.type("Games", {"Section": "A"}, Result="1")
    desk.type("Games", {"Section": "B", "Board": 3}, Result="1")
    assert "B was not paired" in desk.pair().message
    assert (len(boards(desk, 2, "A")), boards(desk, 2, "B")) == (2, [])


def test_a_late_entry_takes_the_next_number_and_moves_nobody():
    desk = Desk(invented(4))
    desk.pair()
    desk.finish()
    before = desk.results()
    desk.add("Entries", {"Name": "Late", "ID": "99000099", "Rating": 2400})
    assert desk.results() == before | {"Late": "?"}
    desk.pair()
    assert seats(desk)["Late"][1] == 5
    assert (desk.results()["Late"][0], desk.problems()) == ("U", [])


def test_a_withdrawn_player_and_one_with_a_bye_sit_out():
    desk = Desk(invented(6))
    desk.pair()
    desk.finish()
    desk.type("Entries", {"Name": "P1"}, Out=2)
    desk.type("Entries", {"Name": "P2"}, Byes=2)
    desk.pair()
    assert [desk.results()[name].split()[1] for name in ("P1", "P2")] == ["U", "H"]
    assert (len(boards(desk, 2)), desk.problems()) == (2, [])


def test_a_fixed_result_leaves_posted_rounds_alone():
    desk = Desk(invented(8))
    for _ in range(2):
        desk.pair()
        desk.finish()
    posted = boards(desk, 2)
    desk.type("Games", {"Round": 1, "Board": 1}, Result="0")
    desk.pair()
    assert boards(desk, 2) == posted


def test_a_board_typed_by_hand_is_kept_and_the_rest_are_paired():
    desk = Desk(invented(6), games=[{"Round": 1, "Board": 1, "White": "P1", "Black": "P6"}])
    desk.pair()
    assert [game["Board"] for game in desk.records("Games")] == [1, 2, 3]
    assert set(desk.results().values()) == {"?"}


def test_no_round_follows_the_last():
    desk = Desk(invented(4), [["Open", "Swiss", 1]])
    desk.pair()
    desk.finish()
    with pytest.raises(InputError, match="raise its Rounds"):
        desk.pair()


def test_two_game_rounds():
    desk = Desk(invented(3), [["Blitz", "Swiss", 2, "double"]])
    desk.pair()
    assert boards(desk, 1) == ["P1-P2", "P3-bye"]
    desk.finish("1½-½")
    assert desk.results() == {"P1": "WP2 DP2", "P2": "LP1 DP1", "P3": "B B"}
    desk.pair()
    assert (len(boards(desk, 2)), desk.problems()) == (2, [])


def test_undo_takes_back_one_round_and_no_result():
    desk = Desk(invented(5))
    desk.pair()
    desk.finish()
    played = desk.records("Games")
    desk.pair()
    paired = desk.records("Games")
    assert desk.pair(undo=True).message == "Open: took back round 2."
    assert desk.records("Games") == played
    with pytest.raises(InputError, match="no pairing to undo"):
        desk.pair(undo=True)
    desk.pair()
    assert desk.records("Games") == paired


def test_fourteen_entries_make_two_quads_and_a_swiss():
    desk = Desk(invented(14)[::-1], QUADS)
    desk.pair()
    assert [seats(desk)[name] for name in ("P1", "P8", "P14")] == [
        ("Quad 1", 1),
        ("Quad 2", 4),
        ("Small Swiss", 6),
    ]
    assert [boards(desk, round, "Quad 1") for round in (1, 2, 3)] == [
        ["P1-P4", "P2-P3"],
        ["P3-P1", "P4-P2"],
        ["P1-P2", "P3-P4"],
    ]
    assert (len(boards(desk, 1, "Small Swiss")), boards(desk, 2, "Small Swiss")) == (3, [])


def test_ratings_sort_as_numbers_however_they_are_typed():
    ratings = ["1510", "700P", "Unrated", "980", "1205/12"]
    desk = Desk([{"Name": rating, "Rating": rating} for rating in ratings], QUADS)
    desk.pair()
    assert [number for _, number in seats(desk).values()] == [1, 4, 5, 3, 2]


def test_quads_are_cut_by_an_assigned_rating():
    players = invented(8)
    players[7]["Pairing rating"] = 2100
    desk = Desk(players, QUADS)
    desk.pair()
    assert seats(desk)["P8"] == ("Quad 1", 1)


def test_the_director_may_put_a_player_into_a_quad():
    players = invented(8)
    players[7]["Section"] = "quad 1"
    desk = Desk(players, QUADS)
    desk.pair()
    assert (seats(desk)["P8"][1], seats(desk)["P4"]) == (4, ("Quad 2", 1))


def test_latecomers_to_quads_take_nobodys_win():
    desk = Desk(invented(8), QUADS)
    desk.pair()
    desk.finish()
    before = desk.results()
    desk.add("Entries", {"Name": "Late 1", "Rating": 2500})
    with pytest.raises(InputError, match="too few players are waiting"):
        desk.pair()
    desk.add("Entries", *({"Name": f"Late {n}", "Rating": 100 * n} for n in (2, 3, 4)))
    desk.pair()
    assert seats(desk)["Late 1"] == ("Quad 3", 1)
    assert before.items() <= desk.results().items()


def test_undoing_quads_lets_them_be_cut_again():
    desk = Desk(invented(8), [["K-3", "quads"]])
    desk.pair()
    desk.pair(undo=True, section="K-3")
    desk.add("Entries", {"Name": "Late", "Rating": 2500})
    desk.pair()
    assert (seats(desk)["Late"], seats(desk)["P8"]) == (("K-3 Quad 1", 1), ("K-3 Small Swiss", 5))


@pytest.mark.parametrize(
    ("format", "players", "rounds", "games"),
    [("round robin", 5, None, 10), ("double round robin", 4, None, 12), ("match", 2, 6, 6)],
)
def test_a_schedule_is_written_whole(format, players, rounds, games):
    desk = Desk(invented(players), [["Open", format, rounds]])
    desk.pair()
    desk.finish()
    (section,) = desk.event.sections
    assert sum(len(entry.rated_games) for entry in section.entries) == 2 * games
    assert (desk.problems(), bool(section.kind and section.kind.match)) == ([], format == "match")


def test_a_double_entry_is_not_paired_against_itself():
    desk = Desk([*invented(3), invented(1)[0]])
    with pytest.raises(InputError, match=r"Entries!B7: .* is also entered in row 4"):
        desk.pair()


def test_a_withdrawal_from_a_round_robin_asks_for_each_forfeit():
    desk = Desk(invented(4), QUADS)
    desk.pair()
    desk.type("Games", {"Round": 1}, Result="1")
    desk.type("Entries", {"Name": "P2"}, Out=2)
    assert [problem.removesuffix(".") for problem in desk.problems()] == [
        "Games!H7: Quad 1, round 2, board 2, P4 against P2: P2 is Out. Type X for the forfeit",
        "Games!H8: Quad 1, round 3, board 1, P1 against P2: P2 is Out. Type X for the forfeit",
    ]
    desk.type("Games", {"Black": "P2", "Result": ""}, Result="X")
    assert desk.problems() == []


def test_a_player_who_played_on_after_out_is_pointed_out():
    desk = Desk(invented(4))
    desk.pair()
    desk.finish()
    desk.pair()
    desk.finish()
    desk.type("Entries", {"Name": "P1"}, Out=2)
    assert desk.problems() == [
        "Entries!H4: No. 1 (P1) is Out, but played in round 2. Clear Out, or type 3 there."
    ]


def test_a_bye_that_is_asked_for_after_pairing_is_pointed_out():
    desk = Desk(invented(4))
    desk.pair()
    desk.type("Entries", {"Name": "P3"}, Byes=1)
    [problem] = desk.problems()
    assert problem.startswith("Entries!G6: No. 3 (P3) has a bye in round 1, but is paired in it.")


def test_a_mistyped_round_is_named_and_stops_pairing():
    desk = Desk(invented(4))
    desk.pair()
    desk.finish()
    desk.type("Games", {"Board": 2}, Round=11)
    with pytest.raises(InputError, match=r"^Games!B5: .* no game in round 10\. Correct[^\n]*$"):
        desk.pair()


@pytest.mark.parametrize("sections", [QUADS, [["Open", "Swiss", 3]]])
def test_a_pairing_is_undone_after_a_no_show_has_been_deleted(sections):
    desk = Desk(invented(8), sections)
    desk.pair()
    del desk.rows("Entries")[4]
    desk.pair(undo=True, section="all")
    assert (desk.records("Games"), desk.problems()) == ([], [])
    desk.pair()
    assert len(boards(desk, 1)) == 4
    assert "P2" not in "".join(boards(desk, 1))


def test_undo_keeps_a_result_that_cannot_be_read():
    desk = Desk(invented(4))
    desk.pair()
    desk.type("Games", {"Board": 1}, Result="won")
    with pytest.raises(InputError, match="not a game's result"):
        desk.pair(undo=True)


def test_two_game_rounds_are_listed_in_games_as_on_the_pairings():
    desk = Desk(invented(8), [["Blitz", "Swiss", 3, "double"]])
    desk.pair()
    [section] = desk.event.sections
    posted = [game for game in section.games if game.round == 1]
    assert [f"P{game.white}-P{game.black}" for game in posted] == boards(desk, 1)


def test_out_after_the_last_two_game_round_is_no_withdrawal():
    desk = Desk(invented(4), [["Blitz", "Swiss", 2, "double"]])
    for _ in range(2):
        desk.pair()
        desk.finish("2-0")
    desk.type("Entries", {"Name": "P1"}, Out=3)
    assert departures(desk.event.sections[0]) == {}


def pasted(desk):
    """What pairing would write on Games, by name, with Entries left as it is."""
    entries = desk.rows("Entries")
    desk.pair()
    desk.workbook.sheets["Entries"] = entries
    desk.type("Games", {}, White_No="", Black_No="")


def test_a_latecomer_moves_nobody_out_of_quads_that_were_pasted():
    desk = Desk(invented(8), QUADS)
    pasted(desk)
    desk.add("Entries", {"Name": "Late", "ID": "99000099", "Rating": 2500})
    [problem] = desk.problems()
    assert problem.startswith("Entries!E12: Late is in no group.")
    assert [[entry.name for entry in section.entries] for section in desk.event.sections] == [
        ["P1", "P2", "P3", "P4"],
        ["P5", "P6", "P7", "P8"],
        ["Late"],
    ]


def test_a_late_entry_takes_the_next_number_where_rounds_are_pasted():
    desk = Desk(invented(3))
    pasted(desk)
    desk.finish()
    desk.add("Entries", {"Name": "Late", "ID": "99000099", "Rating": 2500})
    pasted(desk)
    assert [entry.name for entry in desk.event.sections[0].entries] == ["P1", "P2", "P3", "Late"]


def test_undo_offers_each_group_of_quads():
    desk = Desk(invented(9), QUADS)
    desk.pair()
    assert desk.pair(undo=True).choices == ["Quads", "Quad 1", "Small Swiss", "all"]
