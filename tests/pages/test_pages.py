"""The pages of small invented events, with figures worked out by hand."""

import pytest

from tests.desk import Desk, invented
from tests.pages.events import five_players, games, numbered
from xlrating.pages.catalog import pages_of
from xlrating.pages.director import next_round_page
from xlrating.pages.page import Topic
from xlrating.pages.player import CHOOSE, player_summary
from xlrating.pages.view import EventView


def pages(desk, topic):
    return [page for page in pages_of(EventView(desk.event)) if page.topic is topic]


def table(desk, topic, page=0, listing=0):
    return [list(row) for row in pages(desk, topic)[page].listings[listing].rows]


@pytest.fixture
def swiss():
    return five_players()


def test_pairings_are_the_latest_round_by_board_and_by_name(swiss):
    swiss.type("Games", {"Round": 2, "Board": 2}, Why="P2 drops.")
    by_board, by_name = pages(swiss, Topic.PAIRINGS)
    assert (by_board.title, by_name.title) == ("Open: Round 2", "Open: Round 2, by name")
    assert table(swiss, Topic.PAIRINGS) == [
        [1, "1", "P5", 1950, "0-1", "1", "P1", 1990, ""],
        [2, "½", "P2", 1980, "", "0", "P3", 1970, "P2 drops."],
        ["", "½", "P4", 1960, "", "", "Bye, ½ point", "", ""],
    ]
    assert by_board.listings[0].headings[-1].private
    assert table(swiss, Topic.PAIRINGS, 1)[2:4] == [
        ["0", "P3", 1970, 2, "Black", "vs. P2", 1980],
        ["½", "P4", 1960, "", "", "Bye, ½ point", ""],
    ]


def test_the_wall_chart_has_color_and_running_score_for_the_rounds_in_use(swiss):
    assert [row[3:] for row in table(swiss, Topic.WALL_CHART)] == [
        [2, "W3w\n1", "W5b\n2"],
        [0.5, "D4b\n½", "v3w"],
        [0, "L1b\n0", "v2b"],
        [1, "D2w\n½", "H\n1"],
        [1, "B\n1", "L1w\n1"],
    ]


def test_a_bye_booked_ahead_scores_on_no_page(swiss):
    swiss.type("Entries", {"No": 1}, Byes="4")
    assert table(swiss, Topic.WALL_CHART)[0][3] == 2
    assert table(swiss, Topic.STANDINGS)[0][4] == 2
    assert table(swiss, Topic.RATINGS)[0][3] == 2


def test_a_round_robin_has_a_grid_and_a_quad_its_own_page():
    desk = Desk(invented(4), [("Open", "round robin")])
    desk.pair()
    desk.type("Games", {"Round": 1}, Result="1")
    assert [row[4:] for row in table(desk, Topic.WALL_CHART)] == [
        ["—", "", "", "1w"], ["", "—", "1w", ""], ["", "0b", "—", ""], ["0b", "", "", "—"],
    ]  # fmt: skip
    [page] = pages(desk, Topic.PAIRINGS)
    captions = [listing.caption for listing in page.listings]
    assert captions == ["Players", "Games", "Standings", "Estimated ratings"]
    assert [row[0] for row in page.listings[1].rows] == [1, 1, 2, 2, 3, 3]


def test_a_monthly_rating_widens_the_range_and_the_note_names_live_rating(swiss):
    swiss.add("Entries", {"Live rating": None})
    *_, low, high, _, _, note = table(swiss, Topic.RATINGS)[0]
    assert high - low > 10
    assert "Live rating" in note
    for entry in swiss.records("Entries"):
        swiss.type("Entries", {"No": entry["No"]}, Live_rating=entry["Rating"] + 0.25)
    *_, low, high, _, _, note = table(swiss, Topic.RATINGS)[0]
    assert high - low <= 2


def test_a_bad_rating_column_stops_the_ratings_alone(swiss):
    swiss.add("Entries", {"Peak": None})
    swiss.type("Entries", {"No": 1}, Peak="high")
    stopped = {page.topic for page in pages_of(EventView(swiss.event)) if page.stopped_by}
    assert stopped == {Topic.RATINGS}


@pytest.mark.parametrize("choice", ["p1", "1", "open 1", "99000001"])
def test_a_player_is_chosen_by_name_number_or_id(swiss, choice):
    day = player_summary(EventView(swiss.event), choice)
    assert day.page.subject == "P1, No. 1 in Open"
    assert [row[1:3] for row in day.page.listings[0].rows] == [
        ["No. 3 (P3)", "1"], ["No. 5 (P5)", "1"],
    ]  # fmt: skip
    assert [game.opponent_numbers for game in day.games] == [3, 5]


@pytest.mark.parametrize(
    ("choice", "message"), [("", CHOOSE), ("Zed", "Nobody matches"), ("P", "5 entries match")]
)
def test_no_player_is_guessed(swiss, choice, message):
    day = player_summary(EventView(swiss.event), choice)
    assert (day.page, day.inputs.rated_games) == (None, 0)
    assert day.message.startswith(message)


@pytest.mark.parametrize("typed", ["3/4/2016", "pat@example.org", "555-010-0199", "5550100199"])
@pytest.mark.parametrize("sections", [[["Open", "Swiss", 3]], [["Quads", "quads"]]])
def test_what_is_typed_in_place_of_an_id_is_on_no_page(typed, sections):
    desk = Desk(invented(4), sections)
    desk.type("Entries", {"Name": "P1"}, ID=typed)
    if sections[0][1] == "quads":
        desk.pair()
    assert [row[-1] for row in table(desk, Topic.PAIRINGS)][:2] == ["", "99000002"]


def test_the_list_by_name_has_a_re_entry_once_and_marks_a_withdrawal():
    desk = Desk(numbered(4), games=games((1, 1, 1, 3, "1"), (1, 2, 4, 2, "1")))
    desk.type("Entries", {"Name": "P2"}, Out=2)
    desk.type("Entries", {"Name": "P3"}, Out=2)
    desk.add("Entries", {"No": 5, **invented(2)[1], "Byes": "1, 2"})
    desk.pair()
    assert [(row[1], row[5]) for row in table(desk, Topic.PAIRINGS, 1)] == [
        ("P1", "vs. P4"),
        ("P2", "Bye, ½ point"),
        ("P3", "Withdrew"),
        ("P4", "vs. P1"),
    ]


def with_settings(desk, **settings):
    """Adds columns to Sections, and fills them for the first section."""
    desk.add("Sections", dict.fromkeys(name.replace("_", " ") for name in settings))
    desk.type("Sections", {"Name": desk.records("Sections")[0]["Name"]}, **settings)
    return desk


def every_cell(desk):
    listings = [one for page in pages_of(EventView(desk.event)) for one in page.listings]
    headings = [heading.text for one in listings for heading in one.headings]
    return [*headings, *(cell for one in listings for row in one.rows for cell in row)]


def test_lists_by_name_go_by_last_name():
    desk = Desk([{"Name": name, "Rating": 900} for name in ("Al Young", "Zed Ángel", "Bo de Luca")])
    by_last_name = ["Ángel, Zed", "de Luca, Bo", "Young, Al"]
    assert [row[0] for row in table(desk, Topic.PAIRINGS)] == by_last_name
    desk.pair()
    assert [row[1] for row in table(desk, Topic.PAIRINGS, 1)] == by_last_name


@pytest.mark.parametrize("format", ["Swiss", "quads"])
def test_a_section_that_is_not_rated_shows_no_rating(format):
    desk = with_settings(Desk(invented(4), [["Open", format, 3]]), Rate_as="not rated")
    desk.pair()
    desk.finish()
    assert not {"Rating", "New rating", "Unr", 1990, 1960} & set(every_cell(desk))
    assert pages(desk, Topic.RATINGS) == []
    summary = player_summary(EventView(desk.event), "P1")
    assert summary.message == "This section is not rated."
    assert "Rating" not in str(summary.page.listings[0].rows)


def test_those_who_never_came_are_on_no_page():
    desk = Desk(numbered(5), games=games((1, 1, 1, 3, "1"), (1, 2, 2, 4, "X")))
    desk.type("Entries", {"No": 4}, Out=2)
    desk.type("Entries", {"No": 5}, Out=1)
    desk.pair()
    assert {"P1", "P2", "P3", "P4", "P5"} & set(every_cell(desk)) == {"P1", "P2", "P3"}


def test_the_check_in_list_keeps_those_who_are_not_here_yet():
    desk = Desk([{**entry, "Here": None} for entry in invented(3)])
    desk.type("Entries", {"Name": "P2"}, Here=1)
    desk.type("Entries", {"Name": "P3"}, Out=1)
    assert [row[0] for row in table(desk, Topic.PAIRINGS)] == ["P1", "P2"]


def test_extra_games_have_only_ratings():
    desk = Desk(invented(2, "Open"), [["Open", "Swiss", 3], ["Extra", "extra games"]])
    desk.add("Games", {"Section": "Extra", "White": "P1", "Black": "P2", "Result": "1"})
    topics = [page.topic for page in pages_of(EventView(desk.event)) if page.section == "Extra"]
    assert topics == [Topic.RATINGS]


def test_each_schedule_shows_its_own_round():
    entries = [{**one, "Schedule": "3-day" if one["No"] < 5 else "2-day"} for one in numbered(8)]
    played = (1, 1, 1, 3, "1"), (1, 2, 4, 2, "0"), (2, 1, 2, 1, ""), (2, 2, 3, 4, "")
    desk = with_settings(Desk(entries, games=games(*played)), Merge_round=3)
    subjects = [page.subject for page in pages(desk, Topic.PAIRINGS)]
    assert subjects == ["3-day, Round 2", "3-day, Round 2, by name", "2-day, Entries"]
    desk.add("Games", *games((1, 3, 5, 7, ""), (1, 4, 8, 6, "")))
    assert pages(desk, Topic.PAIRINGS)[2].subject == "2-day, Round 1"
    assert [row[2] for row in table(desk, Topic.PAIRINGS, 2)] == ["P5", "P8"]


def test_a_game_entered_ahead_leaves_the_round_that_is_being_played():
    first = (1, 1, 1, 4, "1"), (1, 2, 5, 2, ""), (1, 3, 3, 6, "")
    desk = Desk(numbered(6), games=games(*first, (2, 1, 6, 1, "0")))
    assert pages(desk, Topic.PAIRINGS)[0].subject == "Round 1"


def test_a_two_game_round_is_one_row_and_one_column():
    played = games((1, 1, 1, 3, "1½-½"), (1, 2, 4, 2, ""))
    desk = Desk(numbered(4), [["Open", "Swiss", 3, "double"]], played)
    assert [[row[0], row[2], row[4]] for row in table(desk, Topic.PAIRINGS)] == [
        [1, "P1", "1½-½"],
        [2, "P4", ""],
    ]
    assert [row[4:] for row in table(desk, Topic.WALL_CHART)] == [
        ["WD3\n1½"], ["v4"], ["LD1\n½"], ["v2"],
    ]  # fmt: skip


def test_quads_show_boards_that_run_on_through_the_hall():
    desk = Desk(invented(8), [["Quads", "quads"]])
    desk.pair()
    assert [row[1] for row in table(desk, Topic.PAIRINGS, 1, 1)] == [3, 4] * 3


def test_the_advice_for_a_second_section_is_a_sentence():
    entries = [*numbered(2, "Open"), *numbered(2, "Side")]
    played = games((1, 1, 1, 2, "1")) + games((1, 1, 1, 2, "0"), section="Side")
    desk = Desk(entries, [["Open", "Swiss", 1], ["Side", "Swiss", 1]], played)
    assert (
        "Narrow the range with the earlier section's inputs."
        in table(desk, Topic.RATINGS, 1)[0][-1]
    )


def test_next_round_numbers_boards_across_sections_and_waits_for_each_schedule():
    entries = [
        {**one, "Schedule": "3-day" if one["No"] < 5 else "2-day"} for one in numbered(8, "Open")
    ]
    sections = [["Open", "Swiss", 4], ["Side", "Swiss", 4]]
    side = [{"Name": name, "Rating": 900, "Section": "Side"} for name in ("Al Ash", "Bo Bay")]
    desk = Desk([*entries, *side], sections, games((1, 1, 1, 3, ""), (1, 2, 4, 2, "")))
    page = next_round_page(EventView(with_settings(desk, Merge_round=3).event))
    assert page.notes[1:] == ["Open (3-day): games are still playing."]
    assert [(row[0], row[2]) for row in page.listings[0].rows] == [
        ("Open", 3),
        ("Open", 4),
        ("Side", 5),
    ]


def test_each_quad_pays_each_prize_once():
    desk = Desk(invented(12), [["Quads", "quads"]])
    desk.rows("Prizes").append(["Section", "Prize", "Amount", "For"])
    desk.add("Prizes", {"Prize": "1st", "Amount": 40})
    desk.pair()
    desk.finish()
    paid = [sum(row[4] for row in table(desk, Topic.AWARDS, page)[:-1]) for page in range(3)]
    assert paid == [40, 40, 40]
