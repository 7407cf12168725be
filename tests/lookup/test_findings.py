"""What the look-up asks, writes beside each player, and keeps when it is stopped."""

import pytest

from tests.lookup.desk import ANN, event, look_up, row, steps
from tests.lookup.test_service import KEY, crowd, kept, paths
from xlrating.commands.dialog import Progress
from xlrating.errors import Stops


def findings(desk):
    return [record.get("Look-up") or "" for record in desk.records("Entries")]


def test_forty_findings_each_stay_beside_their_player(server):
    desk = crowd(server, 40)
    for member in server.members.values():
        member["status"] = "Suspended"
    desk.type("Entries", {"ID": "99000039"}, Name="Ben Birch")
    desk.type("Entries", {"ID": "99000040"}, ID="99000099")
    reply = look_up(desk)
    assert findings(desk)[:38] == ["US Chess lists the ID as suspended."] * 38
    assert all("Wrong ID" in line for line in reply.message.splitlines()[1:3])
    wrong = [problem for problem in desk.event.all_problems() if "Look-up" in problem.text]
    assert [(str(p.location), p.stops) for p in wrong] == [
        ("Entries!C42", Stops.REPORT),
        ("Entries!C43", Stops.REPORT),
    ]

    server.members[ANN]["status"] = "Active"
    look_up(desk)
    assert [bool(finding) for finding in findings(desk)] == [False] + [True] * 39


@pytest.mark.parametrize("cells", [{"ID": "99000002"}, {"Name": "Alder, Ann"}, {"Look-up": None}])
def test_a_wrong_id_is_a_mistake_until_it_is_settled(server, cells):
    crowd(server, 1)
    look_up(desk := event({"ID": ANN, "Name": "Ben Birch"}))
    (mistake,) = desk.problems()
    assert f"{ANN} is the ID of Ann Alder" in mistake
    desk.type("Entries", {"ID": ANN}, **cells)
    assert desk.problems() == []


def test_one_question_replaces_the_typed_ratings(server):
    desk = crowd(server, 4)
    for at, typed in enumerate([1150, "Unr", 1500, 1523]):
        desk.type("Entries", {"ID": str(int(ANN) + at)}, Rating=typed)
    question = look_up(desk)
    assert "for 3 players" in question.text
    assert "1150 to 1500" in question.text
    reply = look_up(desk, **{question.option: question.choices[0]})
    assert "Replaced 3 typed ratings." in reply.message
    assert [record["Rating"] for record in desk.records("Entries")] == [1500] * 4
    assert (findings(desk), len(paths(server))) == ([""] * 4, 8)


def test_after_the_first_pairing_a_typed_rating_stays(server):
    desk = crowd(server, 2)
    desk.type("Entries", {"Team": "Hill"}, Rating=1150, Name="Ann Alder")
    desk.pair()
    look_up(desk)
    assert row(desk)["Rating"] == 1150
    assert findings(desk) == ["Rating is left as 1150, but US Chess has 1500."] * 2


@pytest.mark.parametrize("status", [400, 500])
@pytest.mark.parametrize("failing", [ANN, "99000004"])
def test_an_id_that_always_fails_is_named_and_stops_nobody_else(server, status, failing):
    desk = crowd(server, 6)
    server.failing = {failing: status}
    reply = look_up(desk)
    assert reply.message.startswith("Found 5 of the 6 players.")
    assert list(filter(None, findings(desk))) == [
        f"Not filled in. US Chess answers with error {status} for {failing}."
    ]
    server.failing = {}
    assert look_up(desk).message.startswith("Found 6 of the 6 players.")
    assert not any(findings(desk))


def test_a_service_that_is_down_is_soon_given_up(server):
    desk = crowd(server, 60)
    server.failing = {"members": 503}
    assert "error 503. Try again later." in look_up(desk).message
    assert len(paths(server)) < 20
    server.failing = {}
    assert look_up(desk).message.startswith("Found 60 of the 60 players.")


def test_all_records_come_first_and_a_stop_then_keeps_them(server):
    desk = crowd(server, 60)
    for step in steps(desk):
        assert isinstance(step, Progress)
        if step.on_stop:
            break
    asked = paths(server)
    assert ["sections" in path for path in asked[:60]] == [False] * 60
    reply = look_up(desk, **{step.on_stop: True})
    assert paths(server) == asked
    assert f"live rating is still missing for {120 - len(asked)} players" in reply.message
    assert (row(desk, 59)["Rating"], "Live rating" in row(desk, 59)) == ("1500P16", False)

    look_up(desk)
    assert (row(desk, 59)["Live rating"], row(desk, 59)["Games"]) == (1523.47, 20)
    assert (len(paths(server)), any(findings(desk))) == (120, False)
    assert not any("1500P16" in problem for problem in desk.problems())


@pytest.mark.parametrize("status", [404, 410, 500, 429])
def test_the_records_are_kept_where_the_histories_fail(server, status):
    desk = crowd(server, 6)
    server.failing = {"sections": status}
    assert "live rating is still missing for 6 players" in look_up(desk).message
    assert (row(desk)["Rating"], "Live rating" in row(desk)) == ("1500P16", False)


def test_only_the_fields_in_use_are_kept(server, tmp_path):
    desk = crowd(server, 1)
    server.members[ANN] |= {"gender": "Female", "fideId": "7654321"}
    server.sections[ANN][0]["event"]["city"] = "Inventedville"
    look_up(desk)
    on_disk = " ".join(file.read_text() for file in kept(tmp_path))
    assert [word in on_disk for word in ("Alder", "Female", "7654321", "Inventedville")] == [
        True, False, False, False,
    ]  # fmt: skip


def test_a_section_that_is_not_rated_is_skipped(server):
    crowd(server, 2)
    desk = event({"ID": ANN, "Section": "Open"}, {"ID": "99000002", "Section": "Novice"}, day=None)
    desk.add("Sections", {"Name": "Novice", "Rate as": "not rated"})
    desk.add("Entries", {"Name": "Cy Cedar", "Section": "Novice", "Out": 1})
    assert look_up(desk).message.startswith("Found 1 of the 1 players.")
    assert all(ANN in path for path in paths(server))


def test_with_a_key_the_records_come_from_version_2(server):
    desk = crowd(server, 1)
    server.versions = {"v2"}
    reply = look_up(desk)
    assert (reply.failed, "the service may have moved" in reply.message) == (True, True)
    look_up(desk, key=KEY)
    assert (row(desk)["Rating"], findings(desk)) == ("1500P16", [""])


def test_a_lone_unknown_id_is_a_wrong_one(server):
    look_up(desk := event())
    assert findings(desk) == [f"Wrong ID: US Chess has no member {ANN}. Check it."]
