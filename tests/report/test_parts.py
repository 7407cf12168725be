"""What a report takes from an event that is only partly rated, and from a club's log."""

from datetime import date

import pytest

from tests.desk import Desk, invented
from xlrating.cli import main
from xlrating.commands.dialog import Question
from xlrating.commands.menu import choose
from xlrating.rating.event import rate_event
from xlrating.reading import read_file
from xlrating.tables.input_tables import Role
from xlrating.workbook.catalog import build
from xlrating.xlsx.sheets import read_workbook

DETAILS = [
    ["Name", "Invented Open"], ["Time control", "G/90;+30"], ["First day", "2026-03-28"],
    ["Affiliate ID", "A9900001"], ["City", "Exampleton"], ["State", "MO"], ["ZIP code", "63000"],
    ["Chief TD's ID", "99000900"],
]  # fmt: skip


def game(section, white, black, result="1", round=1):
    return {"Section": section, "Round": round, "White": white, "Black": black, "Result": result}


def event_with(entries, games, *sections):
    desk = Desk(entries, [], games, DETAILS)
    desk.add("Sections", *sections)
    return desk


def reported(workbook, folder, **answers):
    reply = choose("report", workbook, {"output": str(folder), **answers})
    assert not reply.failed, reply.message
    return reply.message, read_file(folder / "TDEXPORT.DBF")


def new_ratings(event):
    return [(row[1], row[4]) for table in rate_event(event) for row in table.table[1:]]


def test_a_section_that_is_not_rated_needs_no_ids_and_is_left_out(tmp_path):
    beginners = [{"Name": name, "Section": "K-1"} for name in ("Tot One", "Tot Two")]
    games = [game("Open", "P1", "P2"), game("K-1", "Tot One", "Tot Two", "")]
    sections = {"Name": "Open"}, {"Name": "K-1", "Rate as": "not rated"}
    desk = event_with([*invented(2, "Open"), *beginners], games, *sections)
    message, back = reported(desk.workbook, tmp_path)
    assert "Left out, as not rated: K-1." in message
    assert [section.name for section in back.sections] == ["Open"]
    assert [table.section for table in rate_event(desk.event)] == ["Open"]


def test_an_event_that_is_not_rated_has_no_report(tmp_path):
    section = {"Name": "Open", "Rate as": "not rated"}
    desk = event_with(invented(2), [game("Open", "P1", "P2")], section)
    reply = choose("report", desk.workbook, {"output": str(tmp_path)})
    assert reply.failed
    assert "No section is rated" in reply.message


def test_someone_who_never_came_is_not_reported_and_needs_no_id(tmp_path):
    entries = invented(4)
    entries[3] |= {"ID": "", "Out": 2}
    games = [game("Open", "P1", "P2"), game("Open", "P3", "P4", "X")]
    desk = event_with(entries, games, {"Name": "Open"})
    _, back = reported(desk.workbook, tmp_path)
    assert [entry.name for entry in back.sections[0].entries] == ["P1", "P2", "P3"]
    assert new_ratings(back) == new_ratings(desk.event)


@pytest.mark.parametrize("has_ids", [True, False])
def test_an_extra_game_starts_from_the_result_of_the_section(has_ids, tmp_path):
    entries = [entry | ({} if has_ids else {"ID": ""}) for entry in invented(2, "Open")]
    games = [game("Open", "P1", "P2"), game("Extra", "P2", "P1", round=None)]
    desk = event_with(entries, games, {"Name": "Open"}, {"Name": "Extra", "Format": "extra games"})
    swiss, extra = ({row[1]: row for row in rated.table} for rated in rate_event(desk.event))
    assert extra["P1"][2] == swiss["P1"][4] > 1990
    if has_ids:
        assert new_ratings(reported(desk.workbook, tmp_path)[1]) == new_ratings(desk.event)


@pytest.mark.parametrize(("rating", "is_named"), [("1980P20", True), (1589, True), (1590, False)])
def test_a_match_that_needs_an_override_is_named(rating, is_named, tmp_path):
    entries = invented(2)
    entries[1]["Rating"] = rating
    section = {"Name": "Match", "Format": "match", "Rounds": 1}
    desk = event_with(entries, [game("Match", "P1", "P2")], section)
    message, _ = reported(desk.workbook, tmp_path)
    assert ("Check: Match: US Chess will not rate P1 against" in message) == is_named


LOG = [
    ["Date", "White", "Black", "Result"],
    [date(2026, 2, 24), "P1", "P2", "0"],
    [date(2026, 3, 3), "P1", "P2", "1"],
    [date(2026, 3, 3), "P3", "P1", "d"],
    [date(2026, 3, 31), "P2", "P3", "0"],
    [date(2026, 4, 1), "P3", "P4", "1"],
]


@pytest.fixture(scope="module")
def club():
    members = [[one["Name"], one["ID"], one["Rating"]] for one in invented(3)] + [["P4", "", 900]]
    details = [["Detail", "Entry"], *(row for row in DETAILS if row[0] != "First day")]
    entries = [["Name", "ID", "Rating"], *members]
    return build("club", {Role.EVENT: details, Role.ENTRIES: entries, Role.GAMES: LOG})


def games_of(section):
    names = {entry.number: entry.name for entry in section.entries}
    return {
        entry.name: [f"{game.outcome.code} {names[game.opponent]}" for game in entry.rated_games]
        for entry in section.entries
    }


def test_a_club_reports_a_month_with_a_section_for_each_night(club, tmp_path):
    workbook = read_workbook(club)
    question = choose("report", workbook, {})
    assert isinstance(question, Question)
    assert question.choices == ["April 2026", "March 2026", "February 2026", "Other days…"]
    _, back = reported(workbook, tmp_path, month="March 2026")
    assert [section.end_date for section in back.sections] == [date(2026, 3, 3), date(2026, 3, 31)]
    assert list(map(games_of, back.sections)) == [
        {"P1": ["W P2", "D P3"], "P2": ["L P1"], "P3": ["D P1"]},
        {"P2": ["L P3"], "P3": ["W P2"]},
    ]


def test_a_clubs_report_rates_as_its_season_did(club, tmp_path):
    (path := tmp_path / "club.xlsx").write_bytes(club)
    days = "--since", "2026-02-01", "--until", "2026-03-31"
    assert main(["report", str(path), "-o", str(tmp_path), *days]) == 0
    [season] = read_file(path)
    on_the_leaderboard = {row[1]: row[3] for row in season.table}
    from_the_report = dict(new_ratings(read_file(tmp_path / "TDEXPORT.DBF")))
    assert all(from_the_report[name] == on_the_leaderboard[name] for name in ("P1", "P2"))


@pytest.mark.parametrize(
    ("days", "words"),
    [
        ([], "--since DAY"),
        (["--since", "2026-05-01"], "No game was played"),
        (["--since", "2026-04-01"], "Entries!B10: No. 4 (P4): the ID is missing"),
    ],
)
def test_a_clubs_report_is_refused_in_words(club, days, words, tmp_path, capsys):
    (path := tmp_path / "club.xlsx").write_bytes(club)
    assert main(["report", str(path), "-o", str(tmp_path / "report"), *days]) == 1
    assert words in capsys.readouterr().err
