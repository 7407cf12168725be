"""Whatever is typed under one of our headings either takes effect or is named as a mistake."""

from copy import deepcopy
from dataclasses import fields
from datetime import date

import pytest

from tests.desk import Desk, invented, workbook_of
from xlrating.errors import Stops
from xlrating.event.section import Event
from xlrating.event.tiebreaks import Tiebreak
from xlrating.functions import USCF_PAIR, USCF_SECTION
from xlrating.tables.cells.settings import read_tiebreak
from xlrating.tables.entry_columns import EntryColumn, read_byes, read_grade
from xlrating.tables.event import read_event
from xlrating.tables.event_details import Detail, SectionColumn
from xlrating.tables.game_list import GameColumn
from xlrating.tables.input_tables import Role, input_tables

# None of these is a way to say "nothing" or "as usual" in any column.
CELLS = [
    "banana", "maybe?", "yes", "x", 3, 7, 1850, 2.5, -4, 12345678, "1, 3", "1700P30", "P2", "2-day",
    "U1200", "quick", "Solkoff", "quads", "double", "all wins", "G/30;d5", "2026-03-28",
    date(2025, 5, 4), "#N/A", "2-0",
]  # fmt: skip
TABLES = {
    Role.EVENT: [["Detail", "Entry"]],
    Role.SECTIONS: [["Name", "Format", "Rounds"], ["Open", "Swiss", 5]],
    Role.ENTRIES: [
        ["No", "Name", "ID", "Rating"],
        [1, "P1", "99000001", "Unr"],
        [20, "P2", "99000002", 1500],
    ],
    Role.GAMES: [["Round", "White", "Black", "Result"], [1, "P1", "P2", "0-1"]],
}
# These hold whatever the director likes.
FREE = EntryColumn.NOTES, EntryColumn.TOTAL, EntryColumn.POST
ON_ENTRIES = [column for column in EntryColumn.ALL if column not in FREE]
DECLARED = [
    *((Role.EVENT, column) for column in Detail.IN_TEMPLATE),
    *((Role.SECTIONS, column) for column in SectionColumn.ALL),
    *((Role.ENTRIES, column) for column in ON_ENTRIES),
    *((Role.GAMES, column) for column in GameColumn.IN_TEMPLATE),
]


def event_with(role, column, cell):
    tables = deepcopy(TABLES)
    header, *rows = tables[role]
    if column is EntryColumn.ESTIMATE:
        rows[0][-1] = 1400  # The other columns say most about an unrated player.
    if role is Role.EVENT:
        tables[role].append([column.heading, cell])
    elif column.heading in header:
        rows[0][header.index(column.heading)] = cell
    else:
        header.append(column.heading)
        rows[0].append(cell)
    return read_event(input_tables(workbook_of(tables)))


def facts(event):
    return [getattr(event, fact.name) for fact in fields(Event) if fact.compare]


@pytest.mark.parametrize(("role", "column"), DECLARED, ids=lambda x: getattr(x, "heading", None))
def test_a_filled_cell_takes_effect_or_is_named(role, column):
    blank = event_with(role, column, None)
    for cell in CELLS:
        event = event_with(role, column, cell)
        new = set(event.all_problems()) - set(blank.all_problems())
        is_named = any(problem.location.sheet == role.value for problem in new)
        assert is_named or facts(event) != facts(blank), cell


def only_mistake(desk):
    (problem,) = desk.event.all_problems()
    return str(problem), problem.stops


@pytest.mark.parametrize(
    ("cells", "words", "stops"),
    [
        ({"Fixed board": "front"}, 'I8: Ann, Fixed board: "front" is not a board', Stops.PAIRING),
        ({"House": "maybe"}, '"maybe" is neither yes nor no', Stops.NOTHING),
        ({"Expires": "soon"}, '"soon" is not a date', Stops.NOTHING),
        ({"Age": "young"}, "Age: this cannot be read", Stops.NOTHING),
        ({"Here": "later"}, '"later" is not a round', Stops.PAIRING),
        ({"Here": "no"}, "nobody is marked as here", Stops.PAIRING),
        ({"Floor": 1200}, "1200 is above the rating, 1000", Stops.RATINGS),
        ({"Out": 12}, "there is no round 12", Stops.NOTHING),
        ({"Byes": 3, "Out": 2}, "a bye from then on scores nothing", Stops.NOTHING),
        ({"Byes": "2, 2U"}, "gives round 2 two values", Stops.PAIRING | Stops.AWARDS),
        ({"Byes": "1/2"}, "may mean a half, or two rounds", Stops.PAIRING | Stops.AWARDS),
        ({"Out": "yes"}, "1 for someone who is not coming", Stops.PAIRING),
        ({"Pairing rating": 900}, "rule 28E1 forbids", Stops.PAIRING),
        ({"Quick floor": 1200}, "read only beside Quick rating", Stops.NOTHING),
        ({"School": "Oak"}, "Teams are read from Team, which is empty", Stops.NOTHING),
        ({"Fixed bord": 1}, 'may be meant as "Fixed board"', Stops.NOTHING),
        ({"Withdrawn": "yes"}, 'may be meant as "Out"', Stops.NOTHING),
        ({"Bye rds": 2}, 'may be meant as "Byes"', Stops.NOTHING),
        ({"Flor": 1200}, 'may be meant as "Floor"', Stops.RATINGS),
        ({"Name": None}, "B8: This row has no name", Stops.NOTHING),
        ({"Name": None, "ID": None, "Rating": None, "Out": 2}, "has no name", Stops.NOTHING),
    ],
)
def test_cells_of_entries_that_are_questioned(cells, words, stops):
    desk = Desk([*invented(4), {"Name": "Ann", "ID": "99000009", "Rating": 1000, **cells}])
    text, stopped = only_mistake(desk)
    assert words in text
    assert stopped == stops


@pytest.mark.parametrize("heading", ["Paid", "Email", "Phone", "Sex", "Status", "Parent", "Date"])
def test_a_column_of_the_directors_own_is_no_mistake(heading):
    assert Desk([{**player, heading: "x"} for player in invented(4)]).problems() == []


@pytest.mark.parametrize(
    ("details", "words"),
    [
        ([["Time contrl", "G/30;d5"]], 'Event!B4: The heading "Time contrl" may be meant'),
        ([["City", "Here"], ["city", "There"]], "Event!B5: City is given twice"),
        ([[None, "G/30;d5"]], "Event!B4: This entry has no label"),
    ],
)
def test_entries_on_event_that_are_not_read(details, words):
    assert only_mistake(Desk(invented(4), details=details))[0].startswith(words)


def test_a_label_may_be_repeated_below_its_blank_self_or_be_the_directors_own():
    desk = Desk(invented(4), details=[["City", None], ["Venue", "Library"], ["City", "Exampleton"]])
    assert (desk.event.city, desk.problems()) == ("Exampleton", [])


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ({"Format": "quads"}, "Sections!A5: This section has no name"),
        ({"Name": "B", "Merge rnd": 3}, 'may be meant as "Merge round"'),
        (
            {"Name": "B", "Format": "RR", "Pairing": "double"},
            "no effect where Format is round robin",
        ),
        ({"Name": "B", "Format": "extra games", "Rounds": 3}, "B, Rounds: this has no effect"),
        ({"Name": "B", "Rounds": 4, "Merge round": 5}, "there is no round 5"),
        ({"Name": "B", "Team minimum": 9}, "only 4 players count"),
        ({"Name": "B", "Open to": "the good"}, 'B, Open to: "the good" does not say'),
    ],
)
def test_cells_of_sections_that_are_questioned(cells, words):
    desk = Desk(invented(4, "Open"))
    desk.add("Sections", cells)
    assert words in only_mistake(desk)[0]


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ({"Merge round": 3}, "nobody has a Schedule"),
        ({"Format": "RR", "Rounds": 7}, "take 3 rounds"),
    ],
)
def test_settings_that_the_entries_make_pointless(cells, words):
    desk = Desk(invented(4), sections=())
    desk.add("Sections", {"Name": "Open", **cells})
    assert words in only_mistake(desk)[0]


def test_a_request_within_a_quad_is_questioned():
    players = invented(8)
    players[7]["Avoid"] = "P7"
    assert "P8 asks not to meet P7" in only_mistake(Desk(players, [("Quads", "quads")]))[0]


def test_a_word_under_board_is_questioned_and_the_game_counts():
    game = {"Round": 1, "Board": "stage", "White": "P1", "Black": "P2", "Result": 1}
    desk = Desk(invented(2), games=[game])
    assert only_mistake(desk)[0].startswith('Games!C4: Board: "stage" is not a board')
    assert desk.results() == {"P1": "WP2", "P2": "LP1"}


def test_a_second_column_of_games_with_one_meaning_is_pointed_out_and_stops_nothing():
    game = {"Round": 1, "White": "P1", "Black": "P2", "Result": 1, "White name": "P2"}
    text, stops = only_mistake(Desk(invented(2), games=[game]))
    assert ('"White" and "White name" mean the same' in text, stops) == (True, Stops.NOTHING)


def test_requests_in_a_round_robin_are_questioned():
    players = invented(4)
    players[0]["Avoid"], players[1]["House"] = "P3", "yes"
    house, avoid = Desk(players, [("Open", "round robin")]).problems()
    assert "House has no effect where everyone meets everyone" in house
    assert "asks not to meet P3" in avoid


@pytest.mark.parametrize("listed", [True, False])
@pytest.mark.parametrize("names", [("Grade 1-2", "Grade 12"), ("K-1/2", "K-12"), ("7 8", "78")])
def test_signs_between_numbers_tell_sections_apart(names, listed):
    players = [{**player, "Section": names[n % 2]} for n, player in enumerate(invented(4))]
    desk = Desk(players, [(name, "Swiss") for name in names if listed])
    assert [(one.name, len(one.entries)) for one in desk.event.sections] == [(n, 2) for n in names]


def test_a_section_is_found_under_other_signs():
    desk = Desk(invented(2, "grade 1–2"), [("Grade 1-2", "Swiss"), ("Grade 12", "Swiss")])
    assert [section.name for section in desk.event.sections] == ["Grade 1-2"]


def smiths(anns, bens=None):
    ann, ben, *others = invented(4)
    ann |= {"Name": "Ann Smith", "Avoid": anns}
    return Desk([ann, ben | {"Name": "Ben Smith", "Avoid": bens}, *others])


@pytest.mark.parametrize("word", ["Ben", "Ben Smyth", "Smith", "P3; Ben"])
def test_a_request_that_nearly_names_a_player_stops_pairing(word):
    text, stops = only_mistake(smiths(word))
    assert text.startswith("Entries!I4: Ann Smith, Avoid:")
    assert 'Is it "Ben Smith"?' in text
    assert stops == Stops.PAIRING


@pytest.mark.parametrize("word", ["Zed Zulu", "99009999", "17"])
def test_a_request_for_someone_who_has_not_entered_is_pointed_out(word):
    assert only_mistake(smiths(word))[1] == Stops.NOTHING


@pytest.mark.parametrize(
    "words", [("Smith, Ben",), ("ben smith",), ("99000002",), ("2",), ("Smith", "smith")]
)
def test_requests_that_keep_someone_apart(words):
    assert smiths(*words).problems() == []


def test_a_wall_chart_may_have_each_documented_heading():
    chart = [["No", "Rating", "Pairing rating", "R1"], [1, 1500, "", ""], [2, 1400, 1600, ""]]
    assert USCF_SECTION(chart)[1][0] == 1
    header, board = USCF_PAIR(chart)[:2]
    assert board[header.index("White No")] == 2


def late_entry():
    desk = Desk(invented(5)[:4])
    desk.pair()
    desk.finish()
    desk.add("Entries", invented(5)[4])
    desk.pair()
    return desk


def test_a_bye_replaces_the_round_that_a_late_entry_missed():
    desk = late_entry()
    desk.type("Entries", {"Name": "P5"}, Byes=1)
    assert desk.results()["P5"].startswith("H ")
    assert desk.problems() == []


def test_a_bye_beside_a_game_that_was_played_is_questioned():
    desk = late_entry()
    desk.type("Entries", {"Name": "P1"}, Byes=1)
    assert "has a bye in round 1, but row 4 of Games says otherwise" in only_mistake(desk)[0]


@pytest.mark.parametrize(
    ("typed", "byes"),
    [("1z 4 7z", "1U 4H 7U"), ("1,2", "1H 2H"), ("H2, u3", "2H 3U"), ("rounds 2-4", "2H 3H 4H")],
)
def test_byes_as_other_programs_spell_them(typed, byes):
    assert " ".join(f"{round}{bye.code}" for round, bye in read_byes(typed).items()) == byes


@pytest.mark.parametrize(
    ("method", "spellings"),
    [
        (
            Tiebreak.OPPOSITION_CUMULATIVE,
            "Opponents Cumulative|Opponent's cumulative|Opposition's cumulative|Op. cumul.|TBrk[O]"
            "|Cumulative scores of opposition|Cumulative Opponent's Score|CumOp",
        ),
        (Tiebreak.MOST_BLACKS, "Played Black|Most Blacks"),
        (Tiebreak.AVERAGE_OPPOSITION, "Competition Average|Average rating of opposition|Avg opp"),
        (Tiebreak.OPPOSITION_PERFORMANCE, "Performance of opposition|Opponents' performance"),
        (Tiebreak.SONNEBORN_BERGER, "Sonnenborn-Berger|S-B"),
    ],
)
def test_tiebreaks_as_other_programs_spell_them(method, spellings):
    assert set(map(read_tiebreak, spellings.split("|"))) == {method}


@pytest.mark.parametrize(
    ("typed", "grade"),
    [("First", 1), ("second grade", 2), ("Third-grader", 3), ("Grade Four", 4), ("5th gr.", 5),
     ("Eighth", 8), ("Twelfth", 12), ("Sophomore", 10), ("Kindergarten", 0)],
)  # fmt: skip
def test_grades_in_words(typed, grade):
    assert read_grade(typed) == grade
