"""Sections that are not rated, no-shows, schedules, extra games, weekly events and blitz."""

import pytest

from tests.desk import Desk, invented, workbook_of
from xlrating.errors import Stops
from xlrating.tables.attendance import NOT_HERE
from xlrating.tables.event import read_event
from xlrating.tables.input_tables import input_tables
from xlrating.tables.writing import rows_for


def game(round, white, black, result, section=None):
    return {"Section": section, "Round": round, "White": white, "Black": black, "Result": result}


def desk_with(entries, games=(), **settings):
    """One Swiss called Open, with these further cells on Sections."""
    desk = Desk(entries, sections=(), games=games)
    cells = {heading.replace("_", " "): cell for heading, cell in settings.items()}
    desk.add("Sections", {"Name": "Open", "Format": "Swiss", "Rounds": 4, **cells})
    return desk


def assert_survives_writing(desk):
    again = Desk([])
    again.workbook = workbook_of(rows_for(desk.event))
    assert again.problems() == []
    assert again.results() == desk.results()
    return again


@pytest.mark.parametrize("words", ["not rated", "Unrated", "non-rated"])
def test_a_section_that_is_not_rated_needs_no_ids_ratings_or_ratable_clock(words):
    children = [{"Name": "Ann"}, {"Name": "Bo", "Rating": "700P"}]
    desk = desk_with(children, [game(1, "Ann", "Bo", 1)], Rate_as=words, Time_control="G/2")
    (section,) = desk.event.sections
    assert (section.rated, section.kind) == (False, None)
    assert not any(problem.stops for problem in section.problems)


def test_an_event_that_is_not_rated_may_lack_the_column_and_have_a_rated_section():
    desk = Desk([], [("K-1", "Swiss")], details=[["Rate as", "not rated"]])
    desk.rows("Entries")[2:] = [["No", "Name"], [None, "Ann"], [None, "Bo"]]
    assert desk.problems() == []
    assert not assert_survives_writing(desk).event.sections[0].rated
    desk.add("Sections", {"Name": "Open", "Rate as": "rated"})
    assert desk.problems() == [
        "Entries, row 3: No column is headed Rating. Put that heading back, or add it."
    ]


@pytest.mark.parametrize("number", [None, 9])
def test_someone_who_never_came_stops_nothing_and_keeps_their_number(number):
    absent = {"No": number, "Name": "Ann", "Rating": "about 900", "Grade": "?", "Out": 1}
    desk = Desk([*invented(2), absent])
    (section,) = desk.event.sections
    assert desk.problems() == []
    assert [entry.name for entry in section.absent] == ["Ann"]
    assert [entry.number for entry in section.entries] == ([10, 11] if number else [1, 2])
    assert assert_survives_writing(desk).records("Entries")[-1]["Name"] == "Ann"


def test_a_no_show_who_was_paired_needs_no_id():
    desk = Desk([*invented(1), {"Name": "Ann", "Out": 2}], games=[game(1, "P1", "Ann", None)])
    assert "the ID is missing" in desk.problems()[0]
    desk.type("Games", {"Round": 1}, Result="X")
    (section,) = desk.event.sections
    assert desk.problems() == []
    assert list(map(section.never_came, section.entries)) == [False, True]


@pytest.mark.parametrize(("rounds", "is_waived"), [(1, True), (None, True), (2, False)])
def test_a_no_show_in_the_last_round_need_not_be_withdrawn(rounds, is_waived):
    desk = desk_with([*invented(1), {"Name": "Ann"}], [game(1, "P1", "Ann", "X")], Rounds=rounds)
    assert (desk.problems() == []) == is_waived


def two_schedules(**settings):
    players = [
        {**player, "Schedule": ("3-day", "3 Day", "2-day", "2-Day")[n // 2]}
        for n, player in enumerate(invented(8))
    ]
    first_days = [(1, "P1", "P3"), (1, "P4", "P2"), (2, "P2", "P1"), (2, "P3", "P4")]
    return desk_with(players, [game(*pairing, 1) for pairing in first_days], **settings)


def test_schedules_are_at_rounds_of_their_own_until_they_merge():
    desk = two_schedules(Merge_round=3)
    desk.type("Entries", {"Name": "P7"}, Byes="1, 4")
    assert desk.problems() == []
    desk.add("Games", game(1, "P5", "P6", None), game(1, "P8", "bye", "B"))
    assert desk.problems() == []
    (section,) = assert_survives_writing(desk).event.sections
    assert {name: one.latest_round for name, one in section.schedules().items()} == {
        "3-day": 2,
        "2-day": 1,
    }
    desk.add("Games", game(3, "P1", "P5", None))
    assert desk.event.sections[0].schedules() == {}
    assert any("no game in round 2" in problem for problem in desk.problems())


def test_a_whole_schedule_may_take_a_round_off():
    desk = two_schedules(Merge_round=3)
    for name in "P5", "P6", "P7", "P8":
        desk.type("Entries", {"Name": name}, Byes=1)
    desk.add("Games", game(2, "P5", "P6", None), game(2, "P7", "P8", None))
    assert desk.problems() == []


def test_a_re_entry_into_the_other_schedule():
    desk = two_schedules(Merge_round=3)
    desk.type("Entries", {"Name": "P4"}, Out=3, No=4)
    desk.add("Entries", {**invented(4)[3], "Schedule": "2-day", "No": 9})
    for name in "P1", "P2", "P3":
        desk.type("Entries", {"Name": name}, No=int(name[1]))
    for color in "White", "Black":
        desk.type("Games", {color: "P4"}, **{f"{color}_No": 4})
    assert desk.problems() == []
    assert sorted(map(len, desk.event.sections[0].people())) == [1] * 7 + [2]


def test_schedules_need_a_merge_round_and_each_player_a_schedule():
    first = two_schedules().event.all_problems()[0]
    assert "has the schedules 2-day and 3-day" in first.text
    assert first.stops == Stops.PAIRING
    desk = two_schedules(Merge_round=3)
    desk.type("Entries", {"Name": "P8"}, Schedule=None)
    assert desk.problems() == ["Entries!I11: P8 has no schedule. Type one of: 2-day, 3-day."]


def test_a_game_across_schedules_before_they_merge_is_named_first():
    desk = two_schedules(Merge_round=3)
    desk.add("Games", game(1, "P5", "P6", 1))
    desk.type("Entries", {"Name": "P6"}, Schedule="3-day")
    assert "P5 meets a player of another schedule in row 8" in desk.problems()[0]


def with_extra_games(*games):
    players = invented(4, "Open")
    players[2]["Section"] = players[3]["Section"] = "Reserve"
    players.append({"Name": "Guest", "ID": "99000050", "Rating": 1200, "Section": "Extra"})
    sections = [("Open", "Swiss"), ("Reserve", "Swiss"), ("Extra", "extra games")]
    return Desk(players, sections, [game(None, *cells, "Extra") for cells in games])


def test_extra_games_name_players_of_any_section():
    desk = with_extra_games(("P1", "P3", 1), ("P3", "p1", "="), ("Guest", "P4", 0))
    assert desk.problems() == []
    for event in desk.event, assert_survives_writing(desk).event:
        opened, reserve, extra = event.sections
        assert not any(entry.rated_games for entry in opened.entries + reserve.entries)
        assert [(e.name, " ".join(map(str, e.results))) for e in extra.entries] == [
            ("P1", "W2w D2b"),
            ("P3", "L1b D1w"),
            ("Guest", "L4w U"),
            ("P4", "W3b U"),
        ]
    assert len(assert_survives_writing(desk).records("Entries")) == 5


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        (("P1", "Gest", 1), 'Games!G4: "Gest" is not in the list of players. Is it "Guest"?'),
        (("P1", 2, 1), "No. 2 may be in any section"),
        (("P1", "bye", 1), "An extra game has two players"),
        (("P1", "P1", 1), "White and Black are the same player"),
    ],
)
def test_mistakes_in_extra_games(cells, words):
    (problem,) = with_extra_games(cells).event.all_problems()
    assert words in str(problem)
    assert problem.stops & Stops.REPORT
    assert not problem.stops & Stops.PAIRING


def test_a_mistake_in_a_players_row_is_listed_once_and_stops_their_extra_game_too():
    desk = with_extra_games(("P4", "P1", 1))
    desk.type("Entries", {"Name": "P1"}, ID=None, Rating="1500P")
    assert len(desk.problems()) == 2
    assert any(problem.stops & Stops.RATINGS for problem in desk.event.sections[2].problems)


def test_a_full_section_of_extra_games_stops_no_other():
    *others, extra = with_extra_games(*[("P1", "P2", 1)] * 101).event.sections
    assert [problem.text[:13] for problem in extra.problems] == ["Extra is full"]
    assert not any(section.problems for section in others)


def test_adding_extra_games_leaves_the_one_section_implied():
    sections = [("Open", "Swiss"), ("Extra", "extra games")]
    desk = Desk(invented(2), sections, [game(1, "P1", "P2", 1), game(None, "P2", "P1", 1, "Extra")])
    assert desk.problems() == []
    assert [len(section.games) for section in desk.event.sections] == [1, 1]


def test_nobody_types_a_code_for_a_missed_night():
    players = [{**player, "Here": here} for player, here in zip(invented(5), (2, 1, 2, None, None))]  # noqa: B905
    players[3]["Byes"] = 2
    desk = desk_with(players, [game(1, "P1", "P2", 1), game(2, "P3", "P1", None)])
    assert desk.problems() == []
    assert desk.results() == {"P1": "WP2 ?", "P2": "LP1 U", "P3": "U ?"}
    assert [entry.name for entry in desk.event.sections[0].absent] == ["P4", "P5"]
    assert_survives_writing(desk)


def test_someone_who_is_marked_after_the_pairing_is_pointed_out():
    missed = {**game(1, "P3", "bye", "U"), "Why": NOT_HERE}
    desk = desk_with([{**p, "Here": 1} for p in invented(3)], [game(1, "P1", "P2", None), missed])
    (problem,) = desk.problems()
    assert problem.endswith("round 1 was paired without them. Choose Fix this round.")


def blitz(*games):
    return desk_with(invented(2), games, Pairing="double")


@pytest.mark.parametrize(
    ("cell", "results", "written"),
    [
        ("2-0", "WP1 WP1", "2-0"),
        ("1½-½", "WP1 DP1", "1½-½"),
        ("1.5 - .5", "WP1 DP1", "1½-½"),
        ("1 1/2-1/2", "WP1 DP1", "1½-½"),
        ("1-1", "WP1 LP1", "1-1"),
        ("0,5:1,5", "LP1 DP1", "½-1½"),
        ("0-2", "LP1 LP1", "0-2"),
        (2, "WP1 WP1", "2-0"),
        ("X", "XP1 XP1", "X"),
        ("0F-2F", "FP1 FP1", "F"),
        ("0F-0F", "FP1 FP1", "0F-0F"),
        (None, "? ?", None),
    ],
)
def test_a_two_game_round_is_one_row_and_one_cell(cell, results, written):
    desk = blitz(game(1, "P2", "P1", cell))
    assert (desk.results()["P2"], desk.problems()) == (results, [])
    assert [(one.white, one.black) for one in desk.event.sections[0].games] == [(2, 1), (1, 2)]
    (row,) = assert_survives_writing(desk).records("Games")
    assert (row["White"], row["Result"]) == ("P2", written)


def test_a_row_for_each_game_still_reads_and_two_draws_keep_theirs():
    desk = blitz(game(1, "P1", "P2", "="), game(1, "P2", "P1", "="))
    assert (desk.results()["P1"], desk.problems()) == ("DP2 DP2", [])
    assert len(assert_survives_writing(desk).records("Games")) == 2


@pytest.mark.parametrize("cell", [1, "1-0", "=", 0])
def test_one_result_for_two_games_is_questioned(cell):
    (problem,) = blitz(game(1, "P1", "P2", cell)).event.all_problems()
    assert "Round 1, P1 against P2: this is the result of one game" in problem.text
    assert problem.stops & Stops.PAIRING


@pytest.mark.parametrize(("cell", "results"), [("B", "B B"), ("H", "H H"), (2, "B B"), (1, "H H")])
def test_a_bye_covers_both_games(cell, results):
    assert blitz(game(1, "P1", "bye", cell)).results()["P1"] == results


def test_a_bad_score_is_answered_with_those_of_two_games():
    assert (
        '"0-0" is not a score. Type the score of both'
        in blitz(game(1, "P1", "P2", "0-0")).problems()[0]
    )


def test_two_games_in_a_round_of_one_are_refused():
    (problem,) = Desk(invented(2), games=[game(1, "P1", "P2", "2-0")]).problems()
    assert "type double under Pairing" in problem


def test_settings_and_requests_survive_writing():
    players = invented(2)
    players[0] |= {"Byes": "2, 3U", "Avoid": "P2", "Fixed board": 4, "House": "yes", "Late": "y"}
    players[1] |= {"Pairing rating": 2100, "Last name": "Two", "Look-up": "Lapsed.", "Grade": "K"}
    desk = desk_with(players, First_board=21, Team_minimum=3, Team_size=5, Open_to="U2200")
    (before,), (after,) = (
        read_event(input_tables(one.workbook)).sections
        for one in (desk, assert_survives_writing(desk))
    )
    assert (after.first_board, after.team_minimum, after.team_size) == (21, 3, 5)
    assert after.open_to.text == "U2200"
    kept = "byes", "avoid", "fixed_board", "house", "late", "pairing_rating", "last_name", "grade"
    assert [[getattr(entry, name) for name in kept] for entry in after.entries] == [
        [getattr(entry, name) for name in kept] for entry in before.entries
    ]


@pytest.mark.parametrize(
    ("name", "open_to", "outside"),
    [
        ("U1200", None, ["Strong"]),
        ("Under 1200 Section", None, ["Strong"]),
        ("K-3", None, ["Older"]),
        ("K-3 Unrated", None, ["Older"]),
        ("Reserve", "U1200, Grades K-3", ["Strong", "Older"]),
        ("U1200", "All", []),
        ("Open", None, []),
        ("A", None, []),
        ("Masters", None, []),
        ("Section B", None, []),
    ],
)
def test_whoever_may_not_enter_is_pointed_out(name, open_to, outside):
    players = invented(3)
    players[0] |= {"Name": "Strong", "Rating": 1450, "Grade": 3}
    players[1] |= {"Name": "Older", "Rating": 900, "Grade": 7}
    players[2] |= {"Name": "Unknown", "Rating": "Unr"}
    problems = desk_with(players, Name=name, Open_to=open_to).event.all_problems()
    assert [problem.text.split()[0] for problem in problems] == outside
    assert not any(problem.stops for problem in problems)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("K-3", "P1 is in grade 7, but K-3 is for grades K to 3."),
        ("U1200", "P1 is rated 1990, but U1200 is for ratings under 1200."),
    ],
)
def test_the_warning_says_why(name, words):
    assert words in desk_with([{**invented(1)[0], "Grade": 7}], Name=name).problems()[0]


def test_team_names_that_are_nearly_one_are_asked_about_before_round_1():
    teams = "Lincoln Elem.", "Lincoln Elementary"
    desk = Desk([{**player, "Team": teams[n % 2]} for n, player in enumerate(invented(4))])
    (problem,) = desk.event.all_problems()
    assert str(problem).startswith("Entries!F")
    assert all(team in problem.text for team in teams)
    assert problem.stops & Stops.PAIRING


def test_a_team_has_one_spelling_in_every_section():
    teams = "St. Mary's", "St. Mary's", "st marys"
    players = [{**p, "Team": teams[n], "Section": "AAB"[n]} for n, p in enumerate(invented(3))]
    sections = Desk(players, [("A", "Swiss"), ("B", "Swiss")]).event.sections
    assert {entry.team for section in sections for entry in section.entries} == {"St. Mary's"}


def test_a_second_section_unseats_nobody_who_has_played():
    desk = Desk(invented(4))
    desk.pair()
    desk.finish()
    before = desk.results()
    desk.add("Sections", {"Name": "Reserve"})
    assert (desk.problems(), desk.results()) == ([], before)
    desk.add("Entries", invented(5)[4])
    assert desk.problems()[0].startswith("Entries!E8: P5: the section is missing.")
