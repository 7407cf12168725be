"""The players for a new event, from sign-up lists and earlier events. All are invented."""

import csv
import io

import openpyxl
import pytest

from tests.reading.helpers import MSA
from tests.reading.test_other_programs import page_of, swisssys_file
from xlrating.cli import main
from xlrating.errors import FileError, TableError
from xlrating.reading import read_file
from xlrating.reading.entry_lists import entries_from
from xlrating.tables.input_tables import Role
from xlrating.workbook.catalog import EXAMPLES, build

FORM = [
    [
        "Timestamp", "Email Address", "Parent's first name", "Parent's last name",
        "Player's first name", "Player's last name", "Do you have a USCF ID?", "USCF ID (if any)",
        "Current USCF rating (leave blank if the player has no ID)", "Name of school",
        "What grade is your child in?", "Which section?\nGo by grade.", "Half-point byes, if any",
        "Phone", "T-shirt size",
    ],
    [
        "3/1/2026 9:15:02", "pat@example.org", "Pat", "Ash", " Ann", "Ash ", "Yes", "#9900 0001",
        "1,210", "Oak School", "3rd", "K-3", "Round 1 (9:00 AM), Round 4 (2:30 PM)",
        "555-555-0100", "M",
    ],
    ["", "", "Sam", "", "Bo", "Beech", "No", "n/a", "unrated", "None", "kinder", "K-3", "none"],
    ["", "", "", "", "Cy", "Cork", "", "9900", "about 800", "", "third", "K-8", "the last one"],
]  # fmt: skip
PLAYERS = [
    {
        "Name": "Ann Ash", "ID": "99000001", "Rating": 1210, "Section": "K-3",
        "Team": "Oak School", "Grade": 3, "Byes": "1, 4",
    },
    {"Name": "Bo Beech", "Rating": "Unr", "Section": "K-3", "Grade": "K"},
    {
        "Name": "Cy Cork", "ID": "9900", "Rating": "about 800", "Section": "K-8",
        "Grade": "third", "Byes": "the last one",
    },
]  # fmt: skip
QUAD = """\
2026-03-28
No,Name,ID,Rating,Peak,Team,Byes,Out,R1,R2,R3
1,Ann,99000001,1500,1790,Oak,,,D2,U,U
2,Bo,99000002,1500P10,,,2,2,D1,H,U
3,Cy,,Unr,,,,,U,U,U
"""


def as_csv(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def as_xlsx(**sheets):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(content)
    return content.getvalue()


def filled(rows):
    header, *body = rows
    assert header[:9] == ["No", "Name", "ID", "Rating", "Section", "Team", "Grade", "Byes", "Out"]
    return [{h: cell for h, cell in zip(header, row, strict=True) if cell} for row in body]


@pytest.fixture
def entered(tmp_path):
    def read(content):
        (tmp_path / "list").write_bytes(content.encode() if isinstance(content, str) else content)
        rows, notes = entries_from(tmp_path / "list")
        return filled(rows), " ".join(notes)

    return read


@pytest.mark.parametrize(
    "content",
    [
        as_csv(FORM),
        as_csv([["Invented Scholastic"], [], *FORM], ";"),
        as_csv(FORM, "\t").encode("utf-16"),
        as_xlsx(Replies=FORM, Helpers=[["Name", "Job"], ["Pat", "Pizza"]]),
        page_of("\n".join("|".join(row).replace("\n", " ") for row in FORM), "|"),
    ],
    ids=["csv", "title", "tabs", "xlsx", "html"],
)
def test_a_form_as_it_comes(entered, content):
    players, notes = entered(content)
    assert players == PLAYERS
    for heading in "Timestamp", "Email Address", "Parent's first name", "T-shirt size":
        assert f'"{heading}"' in notes


@pytest.mark.parametrize(
    ("headings", "cells"),
    [
        ("Parent Name - First,Student Name - First,Student Name - Last", "Pat,Ann,Ash"),
        ("First Name,Last Name,Child's full name", "Pat,Elm,Ann Ash"),
        ("ID,Name,Player name (not the parent's name)", "1,Pat Elm,Ann Ash"),
        ("Your name,Player's first name,Last name", "Pat Elm,Ann,Ash"),
        ("Coach's name,Name (First),Name (Last),Lichess rating", "Pat Elm,Ann,Ash,2000"),
        ("Surname,Given name,Emergency contact name", "Ash,Ann,Pat Elm"),
        ("Name as it appears on the USCF card,Do you have a USCF ID?", "Ann Ash,Yes"),
        ("Name", "Ann Ash"),
    ],
)  # fmt: skip
def test_only_the_players_name_is_taken(entered, headings, cells):
    assert entered(f"{headings}\n{cells}")[0] == [{"Name": "Ann Ash"}]


@pytest.mark.parametrize(
    ("headings", "cells", "byes"),
    [
        ("Byes", "1st and 4th round", "1, 4"),
        ("Bye requests", "Rd 2 - 11:30am;Rd 3", "2, 3"),
        ("Bye", "No bye needed", None),
        ("Bye", "zero-point bye in round 4", "zero-point bye in round 4"),
        ("Do you need a bye?", "Yes", "Yes"),
        ("Do you need a bye?,Bye round(s)", "Yes,2", "2"),
        ("Byes [Round 1],Byes [Round 2],Byes [Round 3]", "Yes,No,Round 3", "1, 3"),
        ("Round 1,Round 2", "no,yes", "2"),
        ("Round 1,Round 2", "X,", "1"),
    ],
)
def test_byes_asked_for(entered, headings, cells, byes):
    (player,), _ = entered(f"Name,Rating,{headings}\nAnn,900,{cells}")
    assert player.get("Byes") == byes


def test_a_form_for_several_children_and_a_sheet_for_each_section(entered):
    family = "Child 1 name,Child 1 USCF,Child 2 name,Child 2 USCF\nAnn,99000001,Bo,99000002\nCy,,,"
    assert entered(family)[0] == [
        {"Name": "Ann", "ID": "99000001"}, {"Name": "Bo", "ID": "99000002"}, {"Name": "Cy"},
    ]  # fmt: skip
    sheets = as_xlsx(Open=[["Name"], ["Ann"]], Novice=[["Name"], ["Bo"]])
    assert [player["Section"] for player in entered(sheets)[0]] == ["Open", "Novice"]


def test_a_question_that_goes_on_to_ask_for_the_id(entered):
    text = "Name,Do you have a US Chess ID? If so enter it\nAnn,99000001\nBo,No"
    assert entered(text)[0] == [{"Name": "Ann", "ID": "99000001"}, {"Name": "Bo"}]


def test_duplicates_are_kept_and_pointed_out(entered):
    players, notes = entered('Name,ID\nAnn Ash,99000001\nBo,99000001\n"ASH, Ann",\nCy,\nDi,')
    assert [player.get("Duplicate") for player in players] == [
        None, "Same ID as Ann Ash, above", "Same name as Ann Ash, above", None, None,
    ]  # fmt: skip
    assert "Bo, ASH, Ann." in notes


def test_an_earlier_event_gives_its_new_ratings_and_no_number_bye_or_withdrawal(entered):
    players, notes = entered(QUAD)
    assert players == [
        {"Name": "Ann", "ID": "99000001", "Rating": 1500, "Team": "Oak", "Peak": 1790}
        | {"Estimate": "yes"},
        {"Name": "Bo", "ID": "99000002", "Rating": "1500P11", "Estimate": "yes"},
        {"Name": "Cy", "Rating": "Unr"},
    ]  # fmt: skip
    assert "estimates" in notes


def test_published_ratings_are_taken_in_both_systems(entered):
    assert [(p["Rating"], p["Quick rating"]) for p in entered(MSA)[0]] == [
        (1521, "1450P14"), ("905P5", "890P5"), (1291, 1240),
    ]  # fmt: skip


def test_a_floor_just_earned_is_carried_and_a_player_in_two_sections_comes_once(entered):
    header = "No,Name,ID,Rating,R1\n"
    text = f"Section: Quad 1\nG/90;d5\n{header}1,Ann,99000001,1801,L2\n2,Bo,99000002,1801,W1\n\n"
    text += f"Section: Blitz\nG/5;d0\n{header}1,Ann,99000001,900,D2\n2,Cy,99000003,900,D1\n"
    ann, _, cy = entered(text)[0]
    assert (1780 < ann["Rating"] < 1800, ann["Floor"], ann["Section"]) == (True, 1600, "Quads")
    assert (cy["Rating"], cy["Section"]) == (900, "Blitz")


def test_a_club_season(entered):
    members = [["Name", "ID", "Rating", "Grade"], ["Ann", "99000001", "900P5", 4], ["Bo", "", 900]]
    log = [["Date", "White", "Black", "Result"], ["2026-03-28", "Ann", "Bo", "½-½"]]
    season = build("club", {Role.ENTRIES: [*members, ["Cy"]], Role.GAMES: log})
    ann, bo, cy = entered(season)[0]
    assert ann == {"Name": "Ann", "ID": "99000001", "Rating": 900, "Games": 6, "Grade": 4} | {
        "Estimate": "yes"
    }
    assert (bo["Rating"], bo["Estimate"], cy) == (900, "yes", {"Name": "Cy", "Rating": "Unr"})
    with pytest.raises(FileError, match="lists no players"):
        entered(build("calculator", EXAMPLES["calculator"]()))


def test_a_crosstable_with_a_mistake_is_not_taken_for_a_list(entered):
    for text in QUAD.replace("D1", "W1"), MSA.replace("W   2", "W   9"):
        with pytest.raises(TableError, match="round 1"):
            entered(text)
    with pytest.raises(FileError, match="no column of players' names"):
        entered("Parent's name,Phone\nPat,555")


def test_from_a_form_to_a_workbook_and_on_to_the_next(tmp_path, capsys):
    (tmp_path / "form.csv").write_text(as_csv(FORM[:3]), newline="")
    (tmp_path / "event.sjson").write_text(swisssys_file())
    assert main(["new", "swiss", f"{tmp_path}/a.xlsx", "--entries", f"{tmp_path}/form.csv"]) == 0
    assert '"Phone"' in capsys.readouterr().err
    (section,) = read_file(tmp_path / "a.xlsx").sections
    assert [(e.name, e.grade) for e in section.entries] == [("Ann Ash", 3), ("Bo Beech", 0)]
    assert main(["rate", f"{tmp_path}/event.sjson", "-o", f"{tmp_path}/b.xlsx"]) == 0
    assert entries_from(tmp_path / "b.xlsx").rows == entries_from(tmp_path / "event.sjson").rows
