"""The shape of the section functions' tables, their notes and their findings."""

import pytest

from tests.charts import chart, column, rated
from xlrating.functions import USCF_CHECK, USCF_INPUTS, USCF_RANGE, USCF_SECTION

THREE = """
    No | Name | Rating | Age | Floor | R1 | R2
    1  | Ann  | 1500   |     |       | L2 | L3
    2  | Bob  | 1450   |     |       |    | U
    3  | Cy   | Unr    |     |       | U  |
"""


def findings(text):
    return [row for row in USCF_CHECK(chart(text)) if row[0]]


def test_rows_line_up_with_the_wall_chart():
    header, ann, bob, cy = chart(THREE)
    table = USCF_SECTION([header, ann, [None] * 7, bob, cy, [9, *[""] * 6]])
    assert table[0][:7] == ["No", "Name", "Rating", "Score", "New rating", "Change", "Note"]
    assert [row[1] for row in table[1:]] == ["Ann", "", "Bob", "Cy", ""]
    assert len({len(row) for row in table}) == 1


def test_a_whole_column_is_not_padded():
    assert len(USCF_SECTION(chart(THREE) + [[None] * 7] * 100_000)) == 4


def test_notes_name_what_to_enter_until_it_is_entered():
    ann, bob, cy = rated(THREE, heading="Note")
    assert "No. 3" in ann
    assert "enter Floor" in ann
    assert bob == ""
    assert "750: enter Age" in cy
    filled = THREE.replace("1500   |     |     ", "1500 | | 1500").replace("Unr    |  ", "Unr | 10")
    notes = rated(filled, heading="Note")
    assert notes == ["Held at the floor of 1500.", "", "Unrated, started from age."]


def test_an_irregular_match_is_rated_with_a_note():
    notes = rated("No | Rating | R1\n 1 | 2000 | W2\n 2 | 1000", None, "match", "Note")
    assert all("at most 400 apart" in note for note in notes)


def test_the_range_names_the_input_that_narrows_it():
    section = "No | Rating | Age | R1\n 1 | 610 | | L2\n 2 | Unr\n 3 | 1500 | | L4\n 4 | 1450"
    table = USCF_RANGE(chart(section))
    assert column(table, "Narrow it with") == [
        "Age of No. 2",
        "Age",
        "Floor",
        "Ratings with decimals",
    ]
    assert column(table, "High")[2] == 1500
    for age in 6, 12, 40:
        new = rated(section.replace("Unr", f"Unr | {age}"))
        spans = zip(column(table, "Low"), new, column(table, "High"), strict=True)
        assert all(low <= rating <= high for low, rating, high in spans)


def test_known_inputs_leave_no_range():
    section = "No | Rating | R1\n 1 | 1543.21 | W2\n 2 | 1467.89"
    table = USCF_RANGE(chart(section))
    assert column(table, "Low") == column(table, "High") == rated(section)
    assert column(table, "Narrow it with") == ["", ""]


def test_a_clean_chart():
    assert findings(THREE) == [["No problems found.", "", ""]]


def test_every_problem_is_listed_with_its_cell():
    section = """
        No | Name | Rating | R1 | R2
        1  | Ann  | 15OO   | W2 | W9
        2  | Bob  | 700P   | W1 | D2
        3  | Cy   | 900    | W  | bye
    """
    found = findings(section)
    assert [tuple(cell) for _, *cell in found] == [
        (2, 3),
        (2, 4),
        (2, 5),
        (3, 3),
        (3, 4),
        (3, 5),
        (4, 4),
        (4, 5),
    ]
    assert found[1][0].startswith("No. 1 (Ann), round 1: W2 disagrees with No. 2 (Bob)")
    with pytest.raises(ValueError, match="disagrees"):
        USCF_SECTION(chart(section))


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("1 | | 1500 | W3\n 2 | | 1500 | W3\n 3 | | 1500", "also names"),
        ("1 | | 1500 | W2\n 2 | | 1500 | F1", "disagrees"),
        ("1 | | 1500 | X2\n 2 | | 1500 | X1", "disagrees"),
        ("1 | | 1500 | W2\n 2 | | 1500 | H", "disagrees"),
        ("1 | | 1500 | B2\n 2 | | 1500", "If B means Black"),
        ("1 | | 1500 | W2\n 1 | | 1400\n 2 | | 1500", "same number"),
        ("1 | 77 | 1500 | H\n 2 | 77 | 1400", "different rating"),
        ("1 | 77 | 1500 | W2\n 2 | 077 | 1500", "same ID"),
        ("1 | | #N/A | W2\n 2 | | 1500", "#N/A"),
    ],
)
def test_contradictions(rows, cause):
    assert cause in findings(f"No | ID | Rating | R1\n{rows}")[0][0]


def test_a_grid_with_a_column_for_each_opponent():
    grid = """
        No | Rating | R1 | R2 | R3
        1  | 1500   | U  | W2 | D3
        2  | 1400   | L1 | U  | W3
        3  | 1300   | D1 | L2 | U
    """
    rounds = "No | Rating | R1 | R2 | R3\n 1 | 1500 | W2 | D3\n 2 | 1400 | | | W3\n 3 | 1300"
    assert rated(grid) == rated(rounds)
    assert "disagrees" in findings(grid.replace("L2", "W2"))[0][0]


def test_inputs_give_each_players_start_and_both_sides_of_each_game():
    header, ann, bob, cy = USCF_INPUTS(chart(THREE))
    assert header[-4:] == ["Opponent 1", "Opponent 2", "Points 1", "Points 2"]
    assert ann == [1, 1500, 1500, "", 100, "standard", "", 2, 3, 0, 0]
    assert bob == [2, 1450, 1450, "", 100, "standard", "", 1, "", 1, ""]
    assert cy == [3, "Unr", "750P0", "", 104, "special", "", "", 1, "", 1]


def test_a_pasted_crosstables_heading_gives_the_date_and_the_kind(shared):
    lines = [[line] for line in (shared / "samples/msa-dual.txt").read_text().splitlines()]
    by_heading = USCF_SECTION(lines)
    assert by_heading == USCF_SECTION(lines, "2021-03-20", "dual")
    assert by_heading != USCF_SECTION(lines, "2026-03-20")
