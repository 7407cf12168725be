"""The players for a new event, from sign-up lists and earlier events. All are invented."""

import csv
import io
import random
from datetime import date

import openpyxl
import pytest

from tests.reading.helpers import MSA
from tests.reading.test_other_programs import page_of, swisssys_file
from xlrating.cli import main
from xlrating.commands.menu import choose
from xlrating.errors import FileError, Stops, TableError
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
        "Team": "Oak School", "Grade": 3, "Byes": "1, 4", "Last name": "Ash",
        "Timestamp": "3/1/2026 9:15:02", "Do you have a USCF ID?": "Yes", "T-shirt size": "M",
    },
    {
        "Name": "Bo Beech", "Rating": "Unr", "Section": "K-3", "Grade": "K", "Last name": "Beech",
        "Do you have a USCF ID?": "No",
    },
    {
        "Name": "Cy Cork", "ID": "9900", "Rating": "about 800", "Section": "K-8",
        "Grade": 3, "Byes": "the last one", "Last name": "Cork",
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
    assert header[:4] == ["No", "Name", "ID", "Rating"]
    return [{h: cell for h, cell in zip(header, row, strict=True) if cell} for row in body]


@pytest.fixture
def entered(tmp_path):
    def read(content, **options):
        (tmp_path / "list").write_bytes(content.encode() if isinstance(content, str) else content)
        found = entries_from(tmp_path / "list", **options)
        return filled(found.rows), " ".join(found.notes)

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
    for heading in "Email Address", "Parent's first name", "Phone":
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
    (player,), _ = entered(f"{headings}\n{cells}")
    assert (player["Name"], player.get("Last name", "Ash")) == ("Ann Ash", "Ash")
    assert not player.keys() & {"ID", "Rating"}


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


def new_event(folder, content, *options, template="swiss"):
    (folder / "list").write_bytes(content.encode() if isinstance(content, str) else content)
    line = ["new", template, f"{folder}/new.xlsx", "--entries", f"{folder}/list", "--force"]
    assert main([*line, *options]) == 0
    return read_file(folder / "new.xlsx")


COMING_AND_NOT = {
    "Attending?": (["Yes", "y", "TRUE", "Confirmed"], ["No", "Cancelled", "can't make it"]),
    "Will your child be playing?": (["Yes!"], ["No, sorry"]),
    "Coming? Reply before Friday (ask your school)": (["yes"], ["no"]),
    "Section": (["Open"], ["Waiting list"]),
    "Can you make it?": (["Yes"], ["No"]),
    "Will your child play in the Oak School chess tournament?": (["Yes"], ["No"]),
    "RSVP": (["Going"], ["Not going", "Declined"]),
    "Status": (["Registered", "paid", ""], ["CANCELED", "Wait list", "Refunded", "WD", "void"]),
    "Attendee Status": (["Attending", "Checked In"], ["Not Attending", "Deleted"]),
    "Cancelled": (["", "no", "FALSE", "0"], ["x", "Yes", "✓", "cancelled"]),
    "Refunded amount": (["$0.00", ""], ["fully refunded"]),
    "On waitlist?": (["", "N"], ["Y", "1"]),
    "Withdrawn": ([""], ["TRUE"]),
    "Out": ([""], ["yes", "1"]),
    "Paid": (["Yes", "No", "25", ""], ["Refunded"]),
    "Comments": (["Bringing a clock", ""], ["Withdrew", "no-show"]),
}
IN_DOUBT = [
    ("Attending?", "Maybe"), ("Attending?", ""), ("Status", "Pending"), ("Status", "Yes"),
    ("Refunded amount", "$5.00"), ("Comments", "Cannot play before noon"), ("Withdrawn", "soon"),
]  # fmt: skip


@pytest.mark.parametrize("seed", range(30))
def test_whoever_is_not_coming_is_out_and_a_doubt_is_asked(entered, seed):
    chance = random.Random(seed)
    headings = chance.sample(sorted(COMING_AND_NOT), 3)
    rows, expected = [], []
    for number in range(12):
        cells = {heading: chance.choice(COMING_AND_NOT[heading][0]) for heading in headings}
        heading, fate = chance.choice(headings), chance.choice(["in", "out", "asked"])
        doubts = [cell for asked, cell in IN_DOUBT if asked == heading]
        if number and fate == "out":
            cells[heading] = chance.choice(COMING_AND_NOT[heading][1])
        elif number and fate == "asked" and doubts:
            cells[heading] = chance.choice(doubts)
        else:
            fate = "in"
        rows.append([f"Invented {chr(65 + number)}", 900, *cells.values()])
        expected.append({"in": None, "out": 1, "asked": f"Coming? See {heading}"}[fate])
    players, _ = entered(as_csv([["Name", "Rating", *headings], *rows]))
    assert [player.get("Out") for player in players] == expected


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        ("USCF membership status", "Expired"),
        ("I understand the refund policy", "Yes"),
        ("Payment status", "Pending"),
        ("Attending the banquet?", "No"),
        ("Checked in", "No"),
        ("Which camp did you attend?", "Summer"),
        ("Will you play in the blitz?", "No"),
        ("Do you want to play up?", "No"),
        ("Does your child play chess at home?", "No"),
    ],
)
def test_other_questions_say_nothing_of_who_is_coming(entered, heading, cell):
    assert entered(f"Name,{heading}\nAnn,{cell}")[0] == [{"Name": "Ann", heading: cell}]


def test_a_date_of_cancelling_a_sheet_of_those_waiting_and_a_round_under_out(entered):
    header = ["Name", "Cancelled on", "Out"]
    entries = [header, ["Ann"], ["Bo", date(2026, 3, 1)], ["Cy", None, 3]]
    players, _ = entered(as_xlsx(Open=entries, Waitlist=[header, ["Di"]]))
    assert [player.get("Out") for player in players] == [None, 1, 3, 1]


def test_a_part_of_the_list_or_a_remark_in_a_name_may_say_so_too(entered):
    text = "Name,Rating\nAnn,900\nBo (withdrew?),800\n\nWait list:\nCy,700\nDi,600"
    assert [(player["Name"][:2], player.get("Out")) for player in entered(text)[0]] == [
        ("An", None), ("Bo", "Coming? See Name"), ("Cy", 1), ("Di", 1),
    ]  # fmt: skip


def test_nobody_in_doubt_is_paired_and_nobody_who_has_cancelled(tmp_path, capsys):
    text = "Name,Rating,Attending?\nAnn,900,Yes\nBo,800,Cancelled\nCy,700,Yes\nDi,600,Maybe"
    event = new_event(tmp_path, text)
    gone, asked = capsys.readouterr().err.splitlines()
    assert ("not paired: Bo." in gone, "will play: Di." in asked) == (True, True)
    (problem,) = (problem for problem in event.all_problems() if problem.stops & Stops.PAIRING)
    assert "Coming? See Attending?" in problem.text
    new_event(tmp_path, text.replace("Maybe", "No"))
    assert main(["pair", f"{tmp_path}/new.xlsx"]) == 0
    (section,) = read_file(tmp_path / "new.xlsx").sections
    names = {entry.number: entry.name for entry in section.entries}
    assert [{names[game.white], names[game.black]} for game in section.games] == [{"Ann", "Cy"}]


@pytest.mark.parametrize(
    "text",
    [
        "Name\nAnn Ash\nRating: 1523\nID: 99000001\n\nBeech, Bo\nRating: 900",
        "Spring Open\nPlayers:\nAnn Ash\nRating: 1523\nID: 99000001\nBeech, Bo\nRating: 900",
        "Name = Ann Ash\nRating = 1523\nID# = 99000001\n\nName = Beech, Bo\nRating = 900",
        as_xlsx(List=[["Name:", "Ann Ash"], ["Rating:", 1523], ["ID:", 99000001],
                      ["Name:", "Beech, Bo"], ["Rating:", 900]]),
    ],
    ids=["lines", "titled", "SwissSys", "two columns"],
)  # fmt: skip
def test_a_list_with_a_line_for_each_fact(entered, text):
    assert entered(text)[0] == [
        {"Name": "Ann Ash", "ID": "99000001", "Rating": 1523}, {"Name": "Beech, Bo", "Rating": 900},
    ]  # fmt: skip


@pytest.mark.parametrize(
    "lines",
    [
        "Ann\n1523\nBo\n900",
        "Ann\nRating 1523\nBo\nRating 900",
        "Ann 1523\nBo 900",
        "Ann\nann@example.org\nBo\nbo@example.org",
        "Ann\nRating: 1523\nRating: 900",
    ],
)
def test_what_is_not_a_list_of_names_is_refused(entered, lines):
    with pytest.raises(FileError, match="Give each player"):
        entered(f"Name\n{lines}")


def test_a_workbook_that_is_not_paired_leaves_out_whoever_is_not_coming(tmp_path, capsys):
    text = "Name,Rating,Status\nAnn,900,Paid\nBo,800,Refunded\nCy,700,Pending"
    (section,) = new_event(tmp_path, text, template="wall_chart").sections
    assert [entry.name for entry in section.entries] == ["Ann", "Cy"]
    assert "are left out: Bo." in capsys.readouterr().err


def test_a_remark_among_the_names_is_asked_about(entered):
    players, _ = entered("Name,Rating\nAnn,900\nBo,800\nTotal: 2 players,")
    assert [player.get("Out") for player in players] == [None, None, "A player?"]


OWN = (
    "Name,Rating,Paid,Sex,Which schedule?,Email,Notes,ID\n"
    "Ann,900,yes,F,2-day,pat@example.org,Call 555-555-0100,1\nBo,800,no,M,3-day,,Vegan,2"
)


def test_own_columns_come_along_and_contact_details_only_if_asked_for(entered):
    ann = {"Name": "Ann", "Rating": 900, "Schedule": "2-day", "Paid": "yes", "Sex": "F"}
    players, notes = entered(OWN)
    assert (players[0], players[1]["Notes"]) == (ann | {"ID (list)": "1"}, "Vegan")
    assert '"Email", "Notes"' in notes
    players, notes = entered(OWN, with_contacts=True)
    assert (players[0]["Email"], players[0]["Notes"]) == ("pat@example.org", "Call 555-555-0100")


def test_a_schools_houses_are_its_own_and_a_section_has_one_spelling(entered):
    players, _ = entered("Name,House,Section\nAnn,Oak,K-3\nBo,Elm,k-3")
    assert players[1] == {"Name": "Bo", "Section": "K-3", "House (list)": "Elm"}


def test_an_unrated_child_keeps_her_birth_date_once_she_is_rated(entered):
    text = "2026-03-28\nNo,Name,Rating,Birth date,R1\n1,Ann,Unr,2018-01-05,W2\n2,Bo,500,,L1"
    assert entered(text)[0][0]["Birth date"] == date(2018, 1, 5)


def test_each_child_of_a_family_has_its_own_answers(entered):
    text = "Child 1 name,Child 1 sex,Child 2 name,Child 2 sex,Paid\nAnn,F,Bo,M,yes"
    assert entered(text)[0] == [
        {"Name": "Ann", "sex": "F", "Paid": "yes"}, {"Name": "Bo", "sex": "M", "Paid": "yes"},
    ]  # fmt: skip


def test_the_menu_asks_about_contact_details_which_are_never_posted(tmp_path):
    (tmp_path / "list.csv").write_text(OWN)
    answers = {"entries": tmp_path / "list.csv", "output": tmp_path / "new.xlsx"}
    question = choose("new_swiss_from_list", None, answers)
    assert question.choices == ("Leave them out", "Bring them along")
    assert not choose(
        "new_swiss_from_list", None, answers | {"contacts": question.choices[1]}
    ).failed
    ann = read_file(tmp_path / "new.xlsx").sections[0].entries[0]
    assert ann.own_columns["email"] == "pat@example.org"
    assert main(["post", f"{tmp_path}/new.xlsx", "-o", f"{tmp_path}/page.html"]) == 0
    assert "example.org" not in (tmp_path / "page.html").read_text(encoding="utf-8")


MARCH = {
    Role.EVENT: [
        ["Detail", "Entry"], ["Name", "Invented Monthly"], ["Time control", "G/90;d5"],
        ["First day", date(2026, 3, 28)], ["City", "Exampleton"], ["Venue", "Library"],
    ],
    Role.SECTIONS: [
        ["Name", "Format", "Rounds", "Rate as", "First board"], ["Open", "Swiss", 3, None, 7],
        ["Novice", "Swiss", 2, "not rated"], ["Fillers", "extra games"],
    ],
    Role.ENTRIES: [
        ["No", "Name", "ID", "Rating", "Section", "Avoid", "Fixed board", "Byes", "Paid", "SEX"],
        [1, "Ann", "99000001", 1500, "Open", "2", 8, "3", "yes", "F"],
        [2, "Bo", "99000002", 1500, "Open"],
        [3, "Cy", None, 1500, "Open"],
        [4, "Di", None, 1500, "Open"],
        [1, "Ed", "99000005", 700, "Novice"],
        [2, "Flo", None, 700, "Novice"],
    ],
    Role.GAMES: [
        ["Section", "Round", "White", "Black", "Result"], ["Open", 1, "Ann", "Cy", "½-½"],
        ["Open", 1, "Bo", "Di", "½-½"], ["Novice", 1, "Ed", "Flo", "1-0"],
        ["Fillers", None, "Cy", "Bo", "1-0"],
    ],
    Role.PRIZES: [
        ["Section", "Prize", "Amount", "For", "Winner"], ["Open", "1st", 50],
        ["Open", "Best game", 10, "By hand", "Ann"],
    ],
}  # fmt: skip


def test_next_month_starts_from_this_months_settings_and_requests(tmp_path):
    april = new_event(tmp_path, build("swiss", MARCH))
    assert (april.name, april.city, april.start_date) == ("Invented Monthly", "Exampleton", None)
    assert ("Venue", "Library") in entries_from(tmp_path / "list").settings[Role.EVENT]
    top, novice = april.sections[:2]
    assert (top.planned_rounds, top.time_control, top.first_board) == (3, "G/90;d5", 0)
    assert (novice.rated, [prize.name for prize in top.prizes]) == (False, ["1st", "Best game"])
    ann = next(entry for entry in top.entries if entry.name == "Ann")
    assert (ann.avoid, ann.fixed_board, ann.byes) == (("Bo",), 8, {})
    assert ann.own_columns == {"sex": "F"}
    assert not [problem for problem in april.all_problems() if problem.stops & Stops.PAIRING]
    quads = new_event(tmp_path, build("swiss", MARCH), template="quads")
    assert (quads.city, quads.sections[0].swiss) == ("Exampleton", False)


def test_extra_games_count_and_enter_nobody_twice_and_unrated_games_do_not_count(entered):
    players, _ = entered(build("swiss", MARCH))
    assert [player["Name"] for player in players] == ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]
    ann, bo, cy, _, ed, flo = (player["Rating"] for player in players)
    assert (bo < ann == 1500 < cy, ed, flo) == (True, 700, 700)
    assert "Estimate" not in players[4]
