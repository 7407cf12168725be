"""One wall chart, as people type it."""

from datetime import date

import pytest

from tests.reading.helpers import (
    MSA,
    cells_of,
    games_of,
    problems_in,
    results_of,
    section_in,
)
from xlrating.errors import TableError
from xlrating.functions import USCF_CHECK, USCF_SECTION

PLAIN = "No,Name,Rating,R1,R2\n1,Ann,1500,W2,D3\n2,Bo,1400,L1,B\n3,Cy,1300,H,D1\n"
RESULTS = ["W2 D3", "L1 B", "H D1"]


def with_column(heading, *cells):
    lines = zip(PLAIN.splitlines(), (heading, *cells), strict=True)
    return "\n".join(f"{line},{cell}" for line, cell in lines)


@pytest.mark.parametrize(
    "header",
    [
        "#,Player,Rtng,Rd 1,Rd 2",
        "Plr#,NAME,Rate,Rnd1,Rnd2",
        "Seed,Player's name,Current USCF rating,1,2",
        "No.,Name,Rating (pre-event),1st round,2.Rd",
        ",Name,USCF,Round 1,Round 2",
    ],
)
def test_headings_in_their_usual_spellings(header):
    section = section_in(f"{header}\n3,Cy,1300,H,D1\n1,Ann,1500,W2,D3\n2,Bo,1400,L1,B")
    assert [(e.number, e.name, e.record.rating) for e in section.entries] == [
        (3, "Cy", 1300),
        (1, "Ann", 1500),
        (2, "Bo", 1400),
    ]
    assert results_of(section) == ["H D1", "W2 D3", "L1 B"]


def test_the_rounds_may_come_first():
    assert results_of(section_in("R1,Name,Rating\nW2,Ann,1500\nL1,Bo,1400")) == ["W2", "L1"]


def test_first_and_last_names_and_expiry_dates():
    section = section_in("""
        Last name,First,Rating,Exp.,R1
        Alfa,Ann,1500,3/4/27,W2
        Bravo,Bo,1400,soon,L1
    """)
    assert [(e.name, e.expires) for e in section.entries] == [
        ("Ann Alfa", date(2027, 3, 4)),
        ("Bo Bravo", None),
    ]


def test_each_result_needs_typing_once_and_a_blank_is_not_played_yet():
    section = section_in("Name,Rating,R1,R2\nAnn,1500,W2b,\nBo,,,")
    assert results_of(section) == ["W2b ?", "L1w ?"]


@pytest.mark.parametrize(
    "foot", ["Printed by hand", ",Prizes: 1st $50, 2nd $20", "Average,,1400", ",Total,4200,3,3"]
)
def test_notes_at_the_foot_are_no_players(foot):
    assert results_of(section_in(f"{PLAIN}\n{foot}")) == RESULTS
    assert len(USCF_SECTION(cells_of(f"{PLAIN}{foot}"))) == 5


def test_all_mistakes_come_in_one_list_by_cell():
    problems = problems_in("""
        No,Name,Rating,R1,R2,Total
        1,Ann,15oo,W2,W3,2
        2,Bo,1400,W1,H,1.5
        3,Cy,1300,12,L1,
        4,Di,1200,B,W9,2
        5,Ed,1100,H,U,1
    """)
    assert [problem.split(":")[0] for problem in problems] == [
        "line 2, column C",
        "line 2, column D",
        "line 3, column D",
        "line 4, column D",
        "line 5, column E",
        "line 6, column F",
    ]
    assert "No. 9, who is not listed" in problems[4]
    assert "the total says 1, but the results add up to 0.5" in problems[5]


@pytest.mark.parametrize(("total", "meant"), [("2", "B"), ("1½", "H"), ("1", "U")])
def test_a_total_settles_a_bye(total, meant):
    section = section_in(f"Name,Rating,R1,R2,Pts\nAnn,1500,,bye,{total}\nBo,1400,L1,U,0")
    assert results_of(section)[0] == f"W2 {meant}"


@pytest.mark.parametrize("row", ["bye,U,", "bye,bye,1", "bye,U,2"])
def test_a_bye_that_no_total_settles_is_a_question(row):
    problem = problems_in(f"Name,Rating,R1,R2,Pts\nAnn,1500,{row}")[0]
    assert problem.startswith("line 2, column C")
    assert "1, ½ or 0" in problem


def test_colors_in_place_of_results_are_a_question():
    assert "If B means Black" in problems_in("Name,Rating,R1\nAnn,1500,W2\nBo,1400,B1")[-1]


@pytest.mark.parametrize("heading", ["Playoff", "Rond 3", ""])
def test_a_column_of_results_is_never_dropped(heading):
    (problem,) = problems_in(with_column(heading, "B", "W3", ""))
    assert problem.startswith("line 1, column F")
    assert "holds results" in problem


@pytest.mark.parametrize(
    ("heading", "meant"),
    [
        ("Flor", "Floor"),
        ("Prior gmes", "Games"),
        ("Age at event start", "Age"),
        ("Peek rating", "Peak"),
    ],
)
def test_a_near_miss_of_an_input_is_never_dropped(heading, meant):
    assert f'may be meant as "{meant}"' in problems_in(with_column(heading, 14, 12, 13))[0]


@pytest.mark.parametrize(
    "column",
    [
        ("Team", "D1", "D1", "D1"),
        ("Change", "+12", "-3", "-9"),
        ("Sex", "F", "M", "F"),
        *(
            (heading, 1, 2, 3)
            for heading in ("Place", "Grade", "Post", "TBrk[M]", "TBrk1", "Prize")
        ),
        *((heading, 1, 2, 3) for heading in ("FIDE ID", "New rating", "Age group", "Games won")),
    ],
)
def test_other_columns_change_nothing(column):
    assert results_of(section_in(with_column(*column))) == RESULTS


def test_a_count_of_this_events_games_does_not_make_everyone_provisional():
    assert 'Head it "Played"' in problems_in(with_column("Games", 2, 1, 1))[0]


def test_ids_that_a_spreadsheet_has_rewritten():
    entries = section_in(with_column("ID", "99000001.0", "99 000 002", "09900003")).entries
    assert [entry.member_id for entry in entries] == ["99000001", "99000002", "09900003"]
    assert "lost digits" in problems_in(with_column("ID", "9.9E+07", "9.9E+07", ""))[0]


GRID_GAMES = [(1, "D", 3), (1, "W", 2), (2, "L", 1), (2, "W", 3), (3, "D", 1), (3, "L", 2)]


@pytest.mark.parametrize(
    "grid",
    [
        "No,Name,Rating,1,2,3,Pts\n1,A,900,x,1,½,1½\n2,B,800,0,X,1,1\n3,C,700,0.5,0,*,.5",
        "No,Name,Rating,1,2,3\n1,A,900,.,W,D\n2,B,800,L,.,W\n3,C,700,D,L,.",
        "No,Name,Rating,1,2,3\n3,C,700,=,0,\n1,A,900,,1,=\n2,B,800,0,,1",
        "Name,Rating,A,B,C,Total\nA,900,x,1,½,1.5\nB,800,,x,1,1\nC,700,,,x,0.5",
        "Name,Rating,1,2,3\nA,900,*,W2,D3\nB,800,L1,*,W3\nC,700,D1,L2,*",
    ],
)
def test_round_robin_grids(grid):
    section = section_in(grid)
    assert section.grid
    assert games_of(section) == GRID_GAMES
    assert USCF_CHECK(cells_of(grid))[0][0] == "No problems found."


def test_a_double_round_robin_grid_with_a_forfeit():
    section = section_in("Name,Rating,1,2,3\nA,900,x,1 ½,X1\nB,800,0½,x,\nC,700,F0,,x")
    assert [entry.score for entry in section.entries] == [3.5, 0.5, 0]
    assert games_of(section)[:3] == [(1, "D", 2), (1, "W", 2), (1, "W", 3)]


def test_a_grid_that_does_not_mirror():
    problem = problems_in("Name,Rating,1,2\nA,900,x,1\nB,800,1,x")[0]
    assert problem.startswith("line 2, column D")


@pytest.mark.parametrize(
    ("mine", "theirs", "meant"),
    [
        ("2--2", "1--0", ["W2 W2", "L1 L1"]),
        ("2--1.5", "1--0.5", ["W2 D2", "L1 D1"]),
        ("2--1", "1--1", ["W2 L2", "L1 W1"]),
        ("$2", "L1", ["W2 W2", "L1 L1"]),
        ("D2", "#1", ["L2 D2", "W1 D1"]),
        ("%2W", "", ["D2w D2b", "D1b D1w"]),
    ],
)
def test_two_games_in_a_cell(mine, theirs, meant):
    assert results_of(section_in(f"Name,Rating,R1\nA,900,{mine}\nB,800,{theirs}")) == meant


def test_a_crosstable_pasted_into_one_column_gives_a_row_a_player():
    # A spreadsheet splits the heading at its tabs, and takes each rule for a formula.
    pasted = [["#NAME?"] if "---" in line else line.split("\t") for line in MSA.splitlines()]
    table = USCF_SECTION(pasted + [[None]] * 50, "2024-05-05", "quick")
    assert [row[:3] for row in table] == [
        ["No", "Name", "Rating"],
        [1, "ANN INVENTED", 1400],
        [2, "BO WITH A VERY LONG INVENTED NAME JR", "Unr"],
        [3, "CY INVENTED", 1250],
    ]
    assert USCF_CHECK(pasted)[0][0] == "No problems found."


def test_a_mistake_in_a_pasted_text_is_found_by_its_row():
    pasted = [[line] for line in PLAIN.replace("1400", "14oo").splitlines()]
    text, row, _ = USCF_CHECK(pasted)[0]
    assert ("is not a rating" in text, row) == (True, 3)


def test_a_range_holds_one_section():
    two = "Section,Name,Rating,R1\nA,Ann,900,W2\nA,Bo,800,L1\nB,Cy,700,D2\nB,Di,600,D1"
    for table in (
        cells_of(two),
        [[line] for line in (MSA + MSA.replace("INVENTED", "IMAGINED")).splitlines()],
    ):
        with pytest.raises(TableError, match="holds 2 sections"):
            USCF_SECTION(table)


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ([["Name", "Rating", "R1"], *[["A", 900, "B"]] * 20_001], "20,000 entries"),
        ([["Name", "Rating", *(f"R{n + 1}" for n in range(101))], ["A", 900]], "100 rounds"),
        ([["Name", "Rating", "R1", "R3"], ["A", 900]], "No column is headed R2"),
        ([["Name", "R1"], ["A", "B"]], "No column is headed Rating"),
        ([["Name", "Rating"], ["A", 900]], "No column is headed as a round"),
        ([[1, "A", 900, "B"]], "No header row"),
    ],
)
def test_tables_that_are_refused_whole(table, cause):
    with pytest.raises(TableError, match=cause):
        USCF_SECTION(table)
