import json
import random
from datetime import date

import pytest

from benchmarks.crosstables import by_heading
from tests.desk import Desk
from tests.lookup.desk import ANN, event, look_up, row
from tests.lookup.stand_in import monthly, section
from xlrating.cli import main
from xlrating.reading import read_file, read_workbook_file
from xlrating.tables.input_tables import Role, input_table
from xlrating.tables.players import read_entry_table
from xlrating.workbook.catalog import build

HISTORY = [
    section("2024-01-06", R=(1490.1, 1500.4), Q=(None, 1100.25, 4)),
    section("2024-03-02", R=(1500.4, 1523.47), Q=(1100.25, 1180.5, 9)),
]
RATINGS = {
    "R": {"rating": 1500, "floor": 1300},
    "Q": {"rating": 1100, "gamesPlayed": 4, "floor": 120},
    "B": {},
}
LISTS = [monthly("2024-03-01", R=1500, Q=1100), monthly("2024-01-01", R=1490)]


@pytest.fixture
def ann(server):
    server.add(ANN, "ANN ALDER", RATINGS, HISTORY, LISTS)
    return server


def test_an_id_alone_is_enough(ann):
    desk = event(control="G/45;d5")
    reply = look_up(desk)
    assert reply.message == "Found 1 of the 1 players."
    assert row(desk) == {
        "Name": "Ann Alder",
        "ID": ANN,
        "Rating": 1500,
        "Live rating": 1523.47,
        "Floor": 1300,
        "Quick rating": 1180.5,
        "Quick games": 9,
        "Quick floor": 120,
        "State": "KS",
        "Expires": "2098-06-30",
    }
    (entry,) = desk.event.sections[0].entries
    assert (entry.record.rating, entry.listed_rating, entry.quick.games) == (1523.47, 1500, 9)
    assert entry.expires == date(2098, 6, 30)
    assert desk.problems() == []
    assert look_up(desk).edits == []


def test_each_section_gets_the_rating_of_its_own_system(ann):
    desk = Desk([{"ID": ANN, "Section": name} for name in ("Slow", "Fast", "Blitz")], sections=())
    controls = {"Slow": "G/90;d5", "Fast": "G/15;d3", "Blitz": "G/5;d0"}
    desk.add("Sections", *({"Name": n, "Time control": c} for n, c in controls.items()))
    reply = look_up(desk)
    found = [(r["Rating"], r.get("Live rating"), r.get("Games")) for r in desk.records("Entries")]
    assert found == [(1500, 1523.47, None), (1100, 1180.5, 9), ("Unr", None, None)]
    assert "no blitz rating, but US Chess will start from regular 1523" in reply.message
    assert len(ann.requests) == 2


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("reported_as", ["SPRING OPEN", "Spring Opn 24"])
def test_an_event_that_is_rated_already_gets_the_ratings_before_it(server, seed, reported_as):
    sections = [
        *HISTORY,
        section("2024-03-09", reported_as, R=(1523.47, 1580.0)),
        section("2024-05-04", R=(1580.0, 1640.2)),
    ]
    lists = [*LISTS, monthly("2024-04-01", R=1580), monthly("2024-06-01", R=1640)]
    random.Random(seed).shuffle(sections)
    random.Random(seed).shuffle(lists)
    server.page_size = 3
    server.add(ANN, "Ann Alder", {"R": {"rating": 1640, "floor": 1400}}, sections, lists)
    reply = look_up(desk := event())
    assert [row(desk)[h] for h in ("Rating", "Live rating", "Floor")] == [1500, 1523.47, 1300]
    assert ("taken for this event" in reply.message) == (reported_as != "SPRING OPEN")


def test_a_player_whose_first_event_this_was_stays_unrated(server):
    sections = [section("2024-03-09", "Spring Open", R=(None, 905.5, 4))]
    server.add(ANN, "Ann Alder", {"R": {"rating": 906, "gamesPlayed": 4, "floor": 109}}, sections)
    look_up(desk := event())
    assert row(desk)["Rating"] == "Unr"
    assert not {"Live rating", "Games", "Floor"} & row(desk).keys()


@pytest.mark.parametrize(
    ("sections", "live"),
    [
        # A morning event, and then this one.
        ([("09", "Morning", 1600, 1610.5), ("09", "Spring Open", 1610.5, 1630)], 1610.5),
        # Two sections of one earlier day, whose numbers are not their order.
        ([("02", "Zeta", 1600, 1610.5), ("02", "Alpha", 1610.5, 1590.25)], 1590.25),
        # A weekend in the course of a long event is rated before it.
        ([("02", "Alpha", 1600, 1610.5), ("06", "Weekend", 1610.5, 1650.75)], 1650.75),
    ],
)
def test_the_order_in_which_events_are_rated(server, sections, live):
    sections = [section(f"2024-03-{day}", name, R=ratings) for day, name, *ratings in sections]
    server.add(ANN, "Ann Alder", {"R": {"rating": 1600}}, sections)
    look_up(desk := event(more=[("First day", "2024-03-04")]))
    assert row(desk)["Live rating"] == live


def test_a_short_section_of_this_event_is_not_before_it(server):
    own = section("2024-03-08", "As Reported", event_ends="2024-03-09", R=(1523.47, 1580))
    server.add(ANN, "Ann Alder", RATINGS, [*HISTORY, own])
    look_up(desk := event(more=[("First day", "2024-03-08")]))
    assert row(desk)["Live rating"] == 1523.47


def test_what_was_typed_stays_but_for_the_live_rating_and_the_expiry(ann):
    typed = {
        "Name": "Alder, Ann B.",
        "ID": float(ANN),
        "Rating": 1450,
        "Floor": 1200,
        "State": "MO",
    }
    desk = event({**typed, "Live rating": 1400, "Expires": "2020-01-31", "Notes": "x"})
    reply = look_up(desk, ratings="keep")
    filled = row(desk)
    finding = filled.pop("Look-up")
    assert filled == {**typed, "Live rating": 1523.47, "Expires": "2098-06-30", "Notes": "x"}
    assert "Rating is left as 1450, but US Chess has 1500." in finding
    assert finding.count("is left as") == 3
    assert finding in reply.message


def test_a_count_is_refreshed_with_its_live_rating(ann):
    desk = event({"ID": ANN, "Live rating": 1100.25, "Games": 4}, control="G/15;d3")
    look_up(desk)
    assert (row(desk)["Live rating"], row(desk)["Games"]) == (1180.5, 9)


def test_a_rating_that_is_no_longer_provisional_is_not_rated_as_one(ann):
    look_up(desk := event({"ID": ANN, "Rating": "1500P22"}))
    assert row(desk)["Rating"] == "1500P22"
    assert desk.event.sections[0].entries[0].record.established


def test_an_estimate_from_an_earlier_event_is_replaced(ann):
    desk = event({"ID": ANN, "Rating": 1519.8, "Floor": 1200, "Estimate": "yes"})
    assert "left as" not in look_up(desk).message
    assert [row(desk).get(h) for h in ("Rating", "Floor", "Estimate")] == [1500, 1300, None]


@pytest.mark.parametrize("name", ["Ben Alder", "Ann Birch"])
def test_another_name_is_a_wrong_id(ann, name):
    desk = event({"ID": ANN, "Name": name})
    assert f"{name}: Wrong ID: {ANN} is the ID of Ann Alder" in look_up(desk).message
    assert row(desk).keys() == {"ID", "Name", "Look-up"}


def test_doubts_are_named_and_stop_nobody_else(ann):
    ann.add("99000003", "Cy Cedar", {}, expirationDate="2024-02-29", status="Expired")
    ann.add("99000004", "Di Elm", {}, status="DuplicateId")
    ids = [ANN, "99000002", "99000003", "99000004", "../NEW"]
    desk = event(*({"ID": member_id} for member_id in ids))
    found, *doubts = look_up(desk).message.splitlines()
    assert found == "Found 3 of the 5 players. See the column Look-up for 4 players:"
    causes = ["has no member 99000002", "a duplicate", "beyond 2024-02-29", "has eight digits"]
    assert [cause in doubt for cause, doubt in zip(causes, doubts, strict=True)] == [True] * 4
    assert row(desk)["Live rating"] == 1523.47

    ann.members["99000003"] |= {"expirationDate": "2025-02-28", "status": "Active"}
    ann.requests.clear()
    look_up(desk)
    assert row(desk, 2)["Expires"] == "2025-02-28"
    assert not any(ANN in path for _, path, _ in ann.requests)


@pytest.mark.parametrize("details", [{"day": "soon"}, {"control": "fast"}])
def test_a_doubtful_date_or_system_is_refused_before_anything_is_asked(ann, details):
    reply = look_up(event(**details))
    assert (reply.failed, reply.select.sheet, ann.requests) == (True, "Event", [])


def test_a_club_gets_the_ratings_before_its_first_game(ann, tmp_path):
    players = [["Name", "ID", "Rating"], ["Ann Alder", ANN], ["Ben Birch", None, 1500]]
    log = [["Date", "White", "Black", "Result"]]
    log += [[day, "Ann Alder", "Ben Birch", "draw"] for day in ("2024-03-05", "2024-02-06")]
    file = tmp_path / "club.xlsx"
    file.write_bytes(build("club", {Role.ENTRIES: players, Role.GAMES: log}))
    assert main(["lookup", str(file)]) == 0
    member, _ = read_entry_table(input_table(read_workbook_file(file), Role.ENTRIES)).entries
    assert (member.monthly_rating, member.record.rating) == (1490, 1500.4)
    assert [row["Rating"] for row in by_heading(read_file(file)[0].table)] == [1500, 1500]


def test_a_real_saved_answer(server, shared):
    member = json.loads((shared / "samples" / "muir-member.json").read_text())
    server.add(member["id"], "To Replace", {})
    server.members[member["id"]] = member
    look_up(desk := event({"ID": member["id"]}, day=None, control="G/30;d5"))
    headings = "Rating", "Floor", "Quick rating", "Quick games", "Quick floor"
    assert [row(desk)[heading] for heading in headings] == [1545, 1300, 1092, 17, 120]


def test_the_command_changes_the_file_itself(ann, tmp_path, capsys):
    file = tmp_path / "event.xlsx"
    file.write_bytes(build("swiss", {Role.ENTRIES: [["Name", "ID", "Shirt"], [None, ANN, "M"]]}))
    ann.key = "invented-key"
    before = file.read_bytes()
    assert main(["lookup", str(file)]) == 1
    assert "--key" in capsys.readouterr().err
    assert file.read_bytes() == before
    assert main(["lookup", str(file), "--key", ann.key]) == 0
    (entry,) = read_file(file).sections[0].entries
    assert (entry.name, entry.record.rating, entry.record.floor) == ("Ann Alder", 1523.47, 1300)
    assert entry.own_columns == {"shirt": "M"}
