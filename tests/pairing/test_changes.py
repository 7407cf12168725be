"""Swap two players, Move a player and Rename a section, on input tables."""

import random
from contextlib import suppress
from unittest.mock import patch

import pytest

from tests.desk import Desk, invented
from tests.pairing.test_pair_command import QUADS, boards, seats
from tests.pairing.test_the_day import in_sections, swisses
from xlrating.commands.catalog import COMMANDS
from xlrating.commands.dialog import Reply, Request
from xlrating.errors import InputError, Stops
from xlrating.xlsx.workbook import Area, written


def change(desk, command, selection=None, **options):
    with patch("xlrating.commands.room.make_room", return_value=[]):
        step = COMMANDS[command].run(Request(options, desk.workbook, selection=selection))
    if isinstance(step, Reply):
        desk.workbook = written(desk.workbook, step.edits)
    return step


def paired(*arguments):
    desk = Desk(*arguments)
    desk.pair()
    return desk


def test_two_players_change_seats_and_nobody_else_moves():
    desk = paired(invented(7))
    first = change(desk, "swap", Area("Games", 5, 7)).choices[0]
    assert first == "P2 (Open, No. 2)"
    assert len(change(desk, "swap", player=first).choices) == 6
    reply = change(desk, "swap", player=first, other="p7")
    assert boards(desk, 1) == ["P1-P4", "P5-P7", "P3-P6", "P2-bye"]
    assert reply.message.splitlines()[1:] == [
        "Open, round 1, board 2, P5 against P7.",
        "P2 has the bye.",
    ]
    assert (reply.pairings_changed, desk.problems()) == (True, [])


def test_a_swap_points_out_a_rematch_and_leaves_finished_games_alone():
    desk = paired(invented(4))
    desk.finish("=")
    desk.pair()
    assert "They have already played." in change(desk, "swap", player="P3", other="P2").message
    desk.finish()
    with pytest.raises(InputError, match="nobody to swap"):
        change(desk, "swap")


def test_in_a_quad_a_swap_reverses_the_colors_of_one_game():
    desk = paired(invented(4), QUADS)
    change(desk, "swap", player="P1", other="P2")
    assert boards(desk, 1) + boards(desk, 3) == ["P1-P4", "P2-P3", "P2-P1", "P3-P4"]


def test_a_swap_in_a_two_game_round():
    desk = paired(invented(4), [["Blitz", "Swiss", 2, "double"]])
    change(desk, "swap", player="P3", other="P4")
    assert (boards(desk, 1), desk.problems()) == (["P1-P4", "P3-P2"], [])


def test_a_player_who_has_not_played_moves_and_the_round_is_fixed():
    desk = paired(in_sections(A=6, B=3), swisses("A", "B", "Empty"))
    assert change(desk, "move", player="P4").choices == ["B", "Empty"]
    assert "P1 has the bye." in change(desk, "move", player="P4", to="b").message
    desk.pair(fix=True)
    assert (seats(desk)["P4"], boards(desk, 1, "B")) == (("B", 4), ["P7-P8", "P4-P9"])
    assert desk.problems() == []


def test_a_player_who_has_played_leaves_the_games_behind():
    players = in_sections(A=4, B=3)
    players[0] |= {"Team": "Elm", "Paid": 25, "Byes": 4}
    desk = paired(players, swisses("A", "B"))
    desk.finish()
    change(desk, "move", player="P1", to="B")
    old, *_, new = desk.records("Entries")
    assert (old["Section"], old["Out"]) == ("A", 2)
    assert [new[key] for key in ("Section", "Team", "Paid", "Byes")] == ["B", "Elm", 25, "4"]
    desk.pair()
    assert ("P1" in "".join(boards(desk, 2, "B")), desk.problems()) == (True, [])


def test_nobody_moves_into_or_out_of_a_scheduled_quad():
    desk = paired(in_sections(Quads=4, B=4), [*QUADS, *swisses("B")])
    with pytest.raises(InputError, match="Undo pairing first"):
        change(desk, "move", player="P1", to="B")
    with pytest.raises(InputError, match="nothing to choose from"):
        change(desk, "move", player="P5")


def test_a_section_is_renamed_on_every_sheet_with_its_quads():
    desk = paired(in_sections(K3=9, B=4), [["K-3", "quads"], *swisses("B")])
    desk.rows("Prizes").append(["Section", "Prize", "Amount", "For"])
    desk.add("Prizes", {"Section": "k-3", "Prize": "1st"}, {"Section": "B", "Prize": "1st"})
    desk.finish()
    before = desk.results()
    assert change(desk, "rename").choices == ["K-3", "B"]
    change(desk, "rename", section="K-3", to="Primary")
    names = [section.name for section in desk.event.sections]
    assert names == ["Primary Quad 1", "Primary Small Swiss", "B"]
    assert [prize["Section"] for prize in desk.records("Prizes")] == ["Primary", "B"]
    assert (desk.results(), desk.problems()) == (before, [])


@pytest.mark.parametrize("name", ["b", "", "--", "Quad 2"])
def test_a_name_that_would_confuse_two_sections_is_refused(name):
    with pytest.raises(InputError, match="name"):
        change(Desk(in_sections(A=2, B=2), swisses("A", "B")), "rename", section="A", to=name)


def busy_desk(chance):
    players = in_sections(A=chance.randint(6, 14), B=chance.randint(3, 9), Blitz=5, Quads=9)
    for player in players:
        if player["Section"] == "A":
            player["Schedule"] = chance.choice(["2-day", "3-day"])
    desk = Desk([player | {"Fixed board": chance.choice([None] * 20 + [2])} for player in players])
    desk.rows("Sections")[3:] = [*swisses("A", "B"), ["Blitz", "Swiss", 5, "double"], *QUADS]
    desk.add("Sections", {"Merge round": None})
    desk.type("Sections", {"Name": "A"}, Merge_round=3)
    return desk


def answered(desk, chance, command, **options):
    """Run a command, with a random answer to each of its questions."""
    while not isinstance(step := change(desk, command, **options), Reply):
        options[step.option] = chance.choice(step.choices or [True])


@pytest.mark.parametrize("seed", range(12))
def test_any_order_of_changes_loses_no_result_and_shares_no_board(seed):
    chance = random.Random(seed)
    desk = busy_desk(chance)
    commands = [("pair", {})] * 4 + [("pair", {"fix": True}), ("pair", {"undo": True})]
    for _ in range(30):
        for game in desk.records("Games"):
            if game["Result"] == "" and chance.random() < 0.4:
                result = "2-0" if game["Section"] == "Blitz" else chance.choice("10=1X")
                keys = {key: game[key] for key in ("Section", "Round", "White")}
                desk.type("Games", keys, Result=result)
        played = [game for game in desk.records("Games") if game["Result"] in ("1", "0", "=")]
        command, options = chance.choice([*commands, ("swap", {}), ("move", {})])
        with suppress(InputError):
            answered(desk, chance, command, **options)
        games = desk.records("Games")
        assert all(game in games for game in played)
        assert [p for p in desk.event.all_problems() if p.stops & Stops.PAIRING] == []
        owners = {}
        for section in desk.event.sections:
            for game in section.still_playing:
                if section.round_of(game) == section.latest_round:
                    assert owners.setdefault(game.board, section.name) == section.name
