"""Wall charts that could pass for clean ones, and what each doubt stops."""

import pytest

from benchmarks import crosstables
from benchmarks.monthly_ratings import coverage
from tests.charts import chart, column, rated
from xlrating.crosstables.chart_range import read_wall_chart
from xlrating.errors import InputError, Stops, TableError
from xlrating.functions import USCF_CHECK, USCF_NEWRATING, USCF_RANGE, USCF_SECTION, USCF_STANDINGS
from xlrating.tables.players import read_entry_table
from xlrating.tables.table import InputTable

DAY = "2026-03-28"


def section_of(text):
    return read_wall_chart(chart(text)).section


def findings(text):
    return [row[0] for row in USCF_CHECK(chart(text)) if row[0] not in ("", "No problems found.")]


def ranges(text):
    table = USCF_RANGE(chart(text), DAY)
    return list(zip(*(column(table, h) for h in ("Low", "High", "Narrow it with")), strict=True))


def shared_id(first, second, rating="Unr"):
    return f"""
        No | Name     | ID       | Rating   | R1 | R2
        1  | Ann Alfa | 99000001 | 1500     | W2 | W3
        2  | {first}  | 99999999 | 1200     |    | U
        3  | {second} | 99999999 | {rating} | U  |
    """


@pytest.mark.parametrize(
    ("first", "second", "rating"),
    [
        ("Di Echo", "Cy Delta", "Unr"),
        ("Di Echo", "Cy Echo", "1200"),
        ("Ann Echo", "Anna Echo", "Unr"),
        ("A. Adams", "Bo Adams", "1200"),
        ("Player 1", "Player 12", "1200"),
    ],
)
def test_one_id_for_two_people_names_both_and_stops_ratings(first, second, rating):
    text = shared_id(first, second, rating)
    [finding] = findings(text)
    assert finding.startswith(f"No. 3 ({second}) has the ID of No. 2 ({first}).")
    with pytest.raises(TableError, match="has the ID of"):
        rated(text)
    assert "Re-entered" not in str(USCF_STANDINGS(chart(text)))


@pytest.mark.parametrize(
    "second",
    ["Echo, Dan", "DAN ECHO", "D. Echo", "Dan J Écho", "Dan Echo (2-day)", "Daniel Echo", ""],
)
def test_one_name_in_two_spellings_is_a_re_entry(second):
    text = shared_id("Dan Echo", second, "1200")
    assert findings(text) == []
    assert rated(text, heading="Note")[2].startswith("Re-entry")


GAP = """
    No | Name | Rating | R1 | R2 | R3 | R4
    1  | Ann  | 1550   | W2 | W3 | W4 | H
    2  | Bo   | 1450   |    |    | D3 |
    3  | Cy   | 1350   | W4 |    |    |
    4  | Di   | 1250   |    |    |    |
"""


def test_a_game_left_blank_is_named_unless_it_is_in_the_latest_round():
    [finding] = findings(GAP)
    assert finding.startswith("Round 2 has no result for No. 2 (Bo) and No. 4 (Di)")
    assert [problem.stops for problem in section_of(GAP).problems] == [Stops.AWARDS]
    assert "Round 2 has no result." in rated(GAP, heading="Note")[1]
    assert findings(GAP.replace("W4 | H", "   | H").replace("D3", "")) == []


def test_a_withdrawn_player_needs_no_results():
    text = (
        "No | Rating | Out | R1 | R2 | R3\n1 | 1500 | | W3 | W2 | D2\n2 | 1400 | | B\n3 | 900 | 2"
    )
    assert findings(text) == []


def test_a_bye_booked_ahead_does_not_count_yet():
    assert rated(GAP, heading="Score")[0] == 3
    for total in 1, 1.5:
        assert findings(f"No | Rating | Total | R1 | R2\n1 | 900 | {total} | W2 | H\n2 | 800") == []


@pytest.mark.parametrize(
    ("cell", "total"),
    [("B", 4), ("B", 3), ("H", 3), ("H", 2.5), ("X", 3), *(("bye", n) for n in (2, 2.5, 3, 4))],
)
def test_the_total_settles_a_bye_in_two_game_rounds(cell, total):
    section = section_of(f"""
        No | Rating | R1     | R2 | Total
        1  | 1830   | {cell} | $2 | {total}
        2  | 1760   | $3     | L1 | 2
        3  | 1690   | L2     | B  | 2
    """)
    assert [entry.score for entry in section.entries] == [total, 2, 2]
    assert section.games_per_round == 2


def test_another_program_s_spelling_is_read_in_a_range():
    wintd = (
        "No | Name | Rating | R1 | R2\n 1 | Ann (2) | 1550 | W2 | A2\n 2 | Bo (1) | 1450 | L1 | A1"
    )
    assert rated(wintd) == rated("No | Rating | R1\n 1 | 1550 | W2\n 2 | 1450")


def test_a_count_of_no_games_may_be_an_empty_cell():
    with pytest.raises(InputError, match="for a start rating, type 1300P0"):
        USCF_NEWRATING(1300, 0, [1400, 1600], [1, 0])
    with pytest.raises(InputError, match="Games: 1300 with 0 games may be an empty cell"):
        USCF_SECTION([["No", "Rating", "Games", "R1"], [1, 1300, 0, "W2"], [2, 1400, None, "L1"]])
    # On no games the special formula gives the performance: the mean of 1400 + 400 and 1600 - 400.
    assert USCF_NEWRATING("1300P0", 0, [1400, 1600], [1, 0]) == 1500


def live(first, second, extra="Post", cell=""):
    return f"""
        No | Rating  | Live rating | {extra} | R1 | R2
        1  | {first}               | {cell}  | W2 | D2
        2  | {second}              |
    """


def test_the_range_allows_for_a_blank_live_rating():
    (low, high, advice), other = ranges(live("1450 |", "1420 | 1420"))
    assert (advice, other[2]) == ("Live rating", "Live rating of the opponents")
    for latest in 1450 - 33, 1450 + 44:
        new, others = rated(live(f"1450 | {latest}", "1420 | 1420"), DAY)
        assert low <= new <= high
        assert other[0] <= others <= other[1]


@pytest.mark.parametrize(
    "text",
    [
        live("1450 | 1461", "1420 | 1420"),
        live("1450.25 |", "1420 | 1420"),
        live("1450 |", "1420 | 1420", "Post", "1470"),
        live("1450 | 1461", "1420 | 1420", "Estimate", "yes"),
        "No | Rating | R1\n 1 | 1450 | W2\n 2 | 1420",
    ],
)
def test_a_live_rating_keeps_its_narrow_range(text):
    low, high, _ = ranges(text)[0]
    assert high - low <= 2


def test_an_estimate_is_noted_and_is_not_live():
    text = "No | Rating | Estimate | R1\n 1 | 1450.25 | yes | W2\n 2 | 1420"
    assert "our estimate from an earlier event" in rated(text, heading="Note")[0]
    low, high, advice = ranges(text)[0]
    assert high - low > 60
    assert advice == "Live rating"


def test_the_range_holds_nine_in_ten_from_monthly_ratings(shared):
    sections = crosstables.load(shared / "crosstables" / "sections.jsonl")[::6]
    sections = [each for each in sections if each["date"] >= crosstables.FRACTIONS_SINCE]
    assert coverage(sections, looked_up=0)[0] >= 90


def child(heading, cell, rating="Unr"):
    """Whoever only loses to a far stronger player stays at their start."""
    return f"No | Rating | {heading} | R1\n 1 | {rating} | {cell} | L2\n 2 | 1850"


@pytest.mark.parametrize(
    ("grade", "start"),
    [("Pre-K", 250), ("K", 300), ("0", 300), ("3", 450), ("3rd", 450), ("Grade 3", 450),
     ("3rd grade", 450), ("03", 450), ("3.0", 450), ("12th", 900), ("", 750), ("adult", 750)],
)  # fmt: skip
def test_a_grade_stands_in_for_an_age(grade, start):
    assert rated(child("Grade", grade))[0] == start


def test_the_note_and_the_range_allow_for_a_grade():
    assert "from grade" in rated(child("Grade", "3"), heading="Note")[0]
    low, high, advice = ranges(child("Grade", "3"))[0]
    assert 350 < low <= 50 * 8
    assert 50 * 10 <= high < 550
    assert advice == "Age"
    assert rated(child("Grade | Age", "3 | 11"))[0] == 550


@pytest.mark.parametrize(("heading", "cell"), [("Birth date", "2014-02-27"), ("Age", "12.08")])
def test_no_note_gives_an_age_away(heading, cell):
    assert rated(child(heading, cell), DAY, heading="Note")[0] == "Unrated, started from age."
    assert rated(child(heading, cell), DAY, heading="Unrounded")[0] == 604


@pytest.mark.parametrize(
    ("heading", "cell"),
    [("Birth date", "3/4/2014"), ("Birth date", "2014-13-45"), ("Age", "2014"), ("Grade", "2014")],
)
def test_no_message_repeats_a_private_cell(heading, cell):
    [finding] = findings(child(heading, cell))
    assert heading in finding
    assert "14" not in finding


@pytest.mark.parametrize(
    ("heading", "rating", "stops"),
    [
        ("Peak", "1500", Stops.RATINGS),
        ("Games", "1500", Stops.RATINGS),
        ("Grade", "1500", Stops.AWARDS),
        ("Grade", "Unr", Stops.AWARDS | Stops.RATINGS),
        ("Age", "Unr", Stops.RATINGS),
        ("Out", "1500", Stops.PAIRING),
        ("Estimate", "1500", Stops.NOTHING),
    ],
)
def test_a_bad_cell_stops_only_what_depends_on_it(heading, rating, stops):
    [problem] = section_of(child(heading, "what", rating)).problems
    assert (problem.location.row, problem.location.column, problem.stops) == (2, 3, stops)


def test_a_list_of_players_is_read_whatever_it_holds():
    rows = chart("""
        No | Name | Rating | School | Club  | Byes | Out | Shirt
           | Ann  | 700P   | Oak    | Rooks | 1, 4 | R3  | Large
        2  | Bo   | 15OO
    """)
    listed = read_entry_table(InputTable("", rows))
    (ann, bo), problems = listed.entries, listed.problems
    assert (ann.number, ann.listed_rating, ann.team, ann.withdrawn_from) == (0, 700, "Oak", 3)
    assert ann.own_columns == {"shirt": "Large", "school": "Oak", "club": "Rooks"}
    assert (bo.number, bo.own_columns) == (2, {})
    assert {(p.location.row, p.location.column, p.stops) for p in problems} == {
        (2, 3, Stops.RATINGS),
        (3, 3, Stops.EVERYTHING),
    }
