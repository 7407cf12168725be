"""Titles, several sections in one file, separators, aligned text and pairing sheets."""

from datetime import date

import pytest

from tests.reading.helpers import cells_of, event_in, problems_in, results_of, section_in
from xlrating.crosstables.layouts import read_tables
from xlrating.errors import TableError
from xlrating.functions import USCF_SECTION

HEADER = "No,Name,Rating,R1\n"
WON = "1,Ann,1500,W2\n2,Bo,1400,L1\n"
DRAWN = "1,Cy,900,D2\n2,Di,800,D1\n"
MARCH_28, MARCH_29 = date(2026, 3, 28), date(2026, 3, 29)


def by_name(event):
    return {section.name: results_of(section) for section in event.sections}


@pytest.mark.parametrize(
    ("titles", "days", "kind"),
    [
        ("Spring Open", (None, None), "None"),
        ("Date,2026-03-28\nTime control,G/30;d5", (MARCH_28, MARCH_28), "dual"),
        ('"Spring Open, March 28-29, 2026 (G/90+30, 4 rounds)"', (MARCH_28, MARCH_29), "regular"),
        ("28-29 Mar 2026\nOnline G/5 d0", (MARCH_28, MARCH_29), "online, blitz"),
        ("3/28/26 to 3/29/26 TC: 15+5", (MARCH_28, MARCH_29), "quick"),
        ("Club night 3/4/2026", (date(2026, 3, 4),) * 2, "None"),
        ("Printed 2019-01-31\nGrade G5 game 2, 1/2 point byes", (None, None), "None"),
    ],
)
def test_dates_and_time_controls_in_title_rows(titles, days, kind):
    section = section_in(f"{titles}\n\n{HEADER}{WON}")
    assert (section.start_date, section.end_date, str(section.kind)) == (*days, kind)


@pytest.mark.parametrize(
    ("title", "cause"),
    [("Played 1/3/2023", "2023-01-03 or 2023-03-01"), ("Time control: G/6O", "not a time control")],
)
def test_titles_that_need_a_question(title, cause):
    (problem,) = problems_in(f"{title}\n{HEADER}{WON}")
    assert problem.startswith("line 1: ")
    assert cause in problem


@pytest.mark.parametrize(
    "text",
    [
        f"Spring Open\nUpper\n{HEADER}{WON}\nLower\n{HEADER}{DRAWN}",
        f"Section: Upper\n{HEADER}{WON},Lower\n{DRAWN}",
        f"SwissSys Standings. Spring: Upper\n{HEADER}{WON}Standings: Lower\n{HEADER}{DRAWN}",
        f"Section,{HEADER}Upper,1,A,900,W2\nLower,1,C,900,D2\nupper,2,B,800,\nLower,2,D,800,",
        "Section,Name,Rating,R1\nUpper,A,900,W2\n,B,800,\nLower,,,\n,C,900,D2\n,D,800,",
    ],
)
def test_several_sections_in_one_table(text):
    assert by_name(event_in(text)) == {"Upper": ["W2", "L1"], "Lower": ["D2", "D1"]}


def test_later_sections_take_the_first_ones_titles_unless_they_have_their_own():
    other = "1,Eve,900,W2\n2,Flo,800,L1\n"
    event = event_in(
        f"2026-03-28 G/60;d5\n{HEADER}{WON}\nB\n{HEADER}{other}\nG/15;d5\n{HEADER}{WON}"
    )
    assert [(s.end_date, str(s.kind)) for s in event.sections] == [
        (MARCH_28, kind) for kind in ("dual", "dual", "quick")
    ]


@pytest.mark.parametrize(
    "text",
    [
        f"{HEADER}1,Ann,1500,W2\n\nPage 2\n{HEADER}2,Bo,1400,L1",
        "Name,Rating,R1\nAnn,1500,W2\nName,Rating,R1\nBo,1400,L1",
        f"Section,{HEADER}Open,1,Ann,1500,W2\nU1500,2,Bo,1400,L1",
        f"Entries\nName,Rating\nAnn,1500\n\n{HEADER}{WON}\nPlace,Name,Score\n1,Ann,1",
    ],
)
def test_pages_prize_classes_and_other_tables_make_no_section(text):
    assert results_of(section_in(text)) == ["W2", "L1"]


def test_each_sheet_with_results_is_a_section():
    sheets = {"Notes": [["Bring clocks"]], "Upper": cells_of(HEADER + WON)}
    sheets["Lower"] = cells_of(HEADER + DRAWN)
    assert by_name(read_tables(sheets)) == {"Upper": ["W2", "L1"], "Lower": ["D2", "D1"]}


def test_the_mistakes_of_all_sheets_come_in_one_list():
    sheets = {
        "Upper": cells_of(HEADER + WON.replace("1400", "14oo")),
        "Lower": cells_of("No,Name,Rating,Morning\n" + DRAWN),
    }
    with pytest.raises(TableError) as caught:
        read_tables(sheets)
    assert [str(problem.location) for problem in caught.value.problems] == ["Upper!C3", "Lower!D1"]


@pytest.mark.parametrize(
    "text",
    [
        'sep=;\nNo;Name;Rating;R1;R2;Pts\n1;"Alfa, Ann";1500,5;W2;H;1,5\n2;Bo Q;;L1;U;0',
        "No\tName\tRating\tR1\tR2\r\n1\tAlfa, Ann\t1500.5\tW2\tH\r\n2\tBo Q\t\tL1\tU\r\n",
        'No, Name, Rating, "Round\n1", R2\r1, "Alfa, Ann", 1500.5, W2, H\r2, Bo Q, , L1, U',
        "| # | Name | Rtng | 1 | 2 |\n|--|--|--|--|--|\n| 1 | Alfa, Ann | 1500.5 | W2 | H |\n"
        "| 2 | Bo Q | unr. | L1 | U |",
        "Open Cross Table, page 1\n\n"
        "No. Name          St   Rate Rd 1 Rd 2 Score\n"
        "--- ------------- -- ------ ---- ---- -----\n"
        " 1. Alfa, Ann     NC 1500.5 W2   -H-    1.5\n"
        " 2. Bo Q               nnnn L 1  ---    0.0\n"
        "This line was printed under the table by the program.",
        "  # Name        Rtng    1    2\n"
        "  1 Alfa, Ann 1500.5   W2 H---\n"
        "  2 Bo Q        unr.   L1 U---",
    ],
)
def test_separators_and_aligned_columns(text):
    section = section_in(text)
    assert [(e.name, e.record.rating) for e in section.entries] == [
        ("Alfa, Ann", 1500.5),
        ("Bo Q", None),
    ]
    assert results_of(section) == ["W2 H", "L1 U"]


def test_aligned_columns_with_the_no_break_spaces_of_a_web_page():
    text = "# Name Rtng Rd 1\n1 Ann  1500 W2\n2 Bo   1400 L1".replace(" ", "\xa0")
    assert results_of(section_in(text)) == ["W2", "L1"]


def test_a_lone_quotation_mark_swallows_no_players():
    text = f'{HEADER[:-1]},Note\n1,Ann,1500,B,"late\n2,Bo,1400,H,\n3,Cy,900,H,'
    assert problems_in(text) == ["line 2: A quotation mark is never closed. Remove or close it."]


def test_a_nickname_in_quotation_marks_between_tabs():
    section = section_in('Name\tRating\tR1\nAnn "Ace" Alfa\t1500\tW2\nBo\t1400\tL1')
    assert section.entries[0].name == 'Ann "Ace" Alfa'


PAIRINGS = """
    Round,White,White rating,Black,Black rating,Result
    1,Ann,1500,Bo,900P4,1-0
    1,Cy,unr,bye,,1/2
    2,cy,,Ann,1500,.5-.5
    3,Bo,,Cy,,0F-1F
    4,Ann,,Bo,,
"""


def test_a_pairing_sheet():
    section = section_in(PAIRINGS)
    assert results_of(section) == ["W2w D3b U ?", "L1b U F3 ?", "H D1w X2 U"]
    assert [(e.record.rating, e.record.games) for e in section.entries] == [
        (1500, None),
        (900, 4),
        (None, 0),
    ]
    assert [row[1] for row in USCF_SECTION(cells_of(PAIRINGS))] == ["Name", "Ann", "Bo", "Cy"]


@pytest.mark.parametrize(
    ("score", "meant"),
    [("0-1", "L2w"), ("1F-0F", "X2"), ("0F-0F", "F2")]
    + [(draw, "D2w") for draw in ("½-½", "1/2-1/2", "0.5 - 0.5", "Draw")],
)
def test_the_scores_of_a_pairing_sheet(score, meant):
    section = section_in(f"White,Rating,Black,Rating,Result\nAnn,1500,Bo,1400,{score}")
    assert results_of(section)[0] == meant


def test_pairings_as_swisssys_prints_them():
    section = section_in("Bd,Res,White,Res,Black\n1,0,Ann (1500 0.0),1,Bo (unr. 0.0)")
    assert [(e.name, e.record.rating, e.score) for e in section.entries] == [
        ("Ann", 1500, 0),
        ("Bo", None, 1),
    ]


def test_a_list_of_players_and_a_sheet_for_each_round():
    sheets = {
        "Players": cells_of("No,Name,ID,Rating\n1,Ann,99000001,1500\n2,Bo,99000002,1400"),
        "First": cells_of("Round 1\nWhite,Black,Result\nBo,Ann,0-1"),
        "Second": cells_of("Round 2\nWhite,Black,Result\n1,2,draw"),
    }
    (section,) = read_tables(sheets).sections
    assert results_of(section) == ["W2b D2w", "L1w D1b"]
    assert section.entries[1].member_id == "99000002"


def test_a_list_of_players_above_the_games():
    section = section_in("Name,Rating\nAnn,1500\nBo,\n\nRound 1\nWhite,Black,Result\nBo,Ann,0-1")
    assert results_of(section) == ["W2b", "L1w"]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("1,Ann,,Di,800,1-0", "B: Ann is paired twice in round 1"),
        ("5,Ann,1510,Bo,,1-0", "C: Ann has another rating above"),
        ("5,Ann,,Bo,,1-1", 'F: Round 5, Ann against Bo: "1-1" is not a game'),
        ("5,Ann,,Bo,,2", 'F: Round 5, Ann against Bo: "2" is not a game'),
        ("5,Ann,,,,1-0", "F: Round 5, Ann: this row has only one player"),
        ("5,Ann,,bye,,", "F: Round 5, Ann: a bye may be worth 1, ½ or 0"),
    ],
)
def test_mistakes_in_a_pairing_sheet(row, cause):
    (problem,) = problems_in(f"{PAIRINGS}    {row}")
    assert problem.startswith(f"line 7, column {cause}")


def test_pairings_need_ratings():
    assert "give no ratings" in problems_in("White,Black,Result\nAnn,Bo,1-0")[0]
