"""One invented event, as other programs write it. Each file must give the same games."""

import json
import random
from datetime import date
from email.message import EmailMessage

import pytest

from tests.reading.helpers import MSA, event_in, problems_in, results_of, section_in
from xlrating.crosstables.layouts import read_tables
from xlrating.errors import XlratingError
from xlrating.reading.containers import read_text

PLAIN = """\
No,Name,Rating,R1,R2,R3
1,Ann Ash,1700,W2w,D3b,X4
2,Bo Beech,1500,L1b,H,L3b
3,Cy Cork,1300,B,D1w,W2w
4,Di Date,1100,U,B,F1
"""
RESULTS = ["W2w D3b X4", "L1b H L3b", "B D1w W2w", "U B F1"]
NAMES = ["Ann Ash", "Bo Beech", "Cy Cork", "Di Date"]
RATINGS = [1700, 1500, 1300, 1100]

TWO_ROWS = """\
SwissSys Wall Chart. Invented Open: Reserve
#\tName/Rtng/ID\tRd 1\tRd 2\tRd 3\tTot
1\tAnn Ash\tW 2\tB 3\tW 4\t2.5
\t1700 99000001\t1.0\t1.5\tX2.5\t
2\tBo Beech\tB 1\tHALF\tB 3\t0.5
\t1500   ID: 99000002\t0.0\t0.5\t0.5\t
3\tCy Cork\tbye\tW 1\tW 2\t2.5
\t1300\t1.0\t1.5\t2.5\t
4\tDi Date\t-----\tB\tF 1\t1.0
\t1100\tU0.0\t1.0\t1.0\t
"""
CHESS_RESULTS = """\
Rk.;;Name;Rtg;FED;1.Rd;2.Rd;3.Rd;Pts.;TB1;TB2
1;FM;Ann Ash;1700;USA;  2w1;  3b½;  4w+;2,5;0;4
2;;Bo Beech;1500;USA;  1b0;  -½;  3b0;0,5;0;4
;;Cy Cork;1300;USA;-1;  1w½;  2w1;2,5;0;3,5
4;;Di Date;1100;USA;0;-1;  1b-;1;0;2
Annotation:
Tie Break1: Direct Encounter
"""
SWISS_MANAGER = """\
Rank,SNo.,Name,RtgI,1.Rd.,,,2.Rd.,,,3.Rd.,,,Pts
1,4,Ann Ash,1700,2,w,1,3,b,½,4,w,+,2½
2,3,Bo Beech,1500,1,b,0,-,-,½,3,b,0,½
3,2,Cy Cork,1300,-,-,1,1,w,½,2,w,1,2½
4,1,Di Date,1100,-,-,0,-,-,1,1,b,-,1
"""
WINTD = """\
26-03 - Invented Open -- Reserve                     Cross Table, Page 1

  No. Gr    Name(Team)              St   Rate   Rd 1  Rd 2  Rd 3  Score
   1.    Ash, Ann (KSOAK,3) .......  KS    1700 W2    D3    A4      1.5
   2.    Beech, Bo Jr. (1) ........  KS    1500 L1    -H-   L3      0.5
   3.    Cork, Cy (4) .............  KS    1300 -B-   D1    W2      2.5
   4.    Date, Di (2) .............  KS    nnnn -N-   -B-   A1      1.0
"""
MAILED = """\
        | EVENT  : INVENTED OPEN      |    BEG. DATE :  03/28/2026     | 1 INVENTED ST |
        | CITY   : SAMPLEVILLE        |    END. DATE :  03/29/2026     |               |
        | STATE  : KS                 |    RCV. DATE :  04/15/2026     |               |
99000001    1 ASH, ANN          KS 1700*   1702*   W---2 D---3 X---0  2.5
99000002    2 BEECH, BO JR         1500/10 1440/12 L---1 H---0 L---3  0.5
99000003    3 CORK, CY          MO          1800/2 B---0 D---1 W---2  2.5

99000004    1 DATE, DI          KS 1100*   1110*   W---2  1.0
99000005    2 ELDER, ED         KS 1000*    990*   L---1  0.0
"""


def page_of(text, separator):
    rows = ("<tr><td>" + "<td>".join(line.split(separator)) for line in text.splitlines())
    return (
        "<html><head><title>2001-01-01</title><script>a = '<td>'</script></head><body>Home<br>"
        "<table><tr><td><h1>Invented <b>Open</b></h1><table>\n" + "\n".join(rows) + "</table>"
        "</table><p>Contact us"
    )


def swisssys_file():
    stored = [
        ["+;2;W;1;2;2;0", "=;3;B;1;3;3;0", "X;4;*;1;4;4;0"],
        ["-;1;B;1;1;1;0", "H;-1;-;0;-1;-1;0", "-;3;B;2;3;3;0"],
        ["B;0;-;0;0;0;0", "=;1;W;1;1;1;0", "+;2;W;2;2;2;0"],
        ["U;-1;-;0;-1;-1;0", "B;-1;-;0;-1;-1;0", "F;1;-;1;1;1;0"],
    ]
    players = [
        {"Pair number": n, "Name": name, "Rating": rating, "Results": results}
        | {"Email": "private@example.org", "Phone": "555-555-0100"}
        for n, (name, rating, results) in enumerate(zip(NAMES, RATINGS, stored, strict=True), 1)
    ]
    overview = {"Tournament title": "Invented Open", "Ending date": "2026-03-28"}
    overview["Tournament time controls"] = "G/25; d3"
    sections = [{"Section name": "Reserve", "Players": players}, {"Players": []}]
    return json.dumps({"Overview": overview, "Sections": sections}, indent=1)


def pgn_of(*games, event="Invented Open"):
    return "".join(
        f'[Event "{event}"]\n[Date "2026.03.28"]\n[Round "{number}"]\n[White "{NAMES[white]}"]\n'
        f'[Black "{NAMES[black]}"]\n[Result "{result}"]\n[WhiteElo "{RATINGS[white]}"]\n'
        f'[BlackElo "{RATINGS[black]}"]\n[TimeControl "1500+3"]\n\n'
        f'1. e4 {{ as in\n[White "Someone Else"] }} e5 {result}\n\n'
        for number, white, black, result in games
    )


def as_single_file(page):
    message = EmailMessage()
    message["Subject"] = "Invented Open"
    message.set_content(page, subtype="html", cte="quoted-printable")
    return message.as_string()


PGN = pgn_of(("2.1", 2, 0, "1/2-1/2"), ("1.1", 0, 1, "1-0"), ("3", 2, 1, "1-0"))
SAME_GAMES = {
    "two rows": TWO_ROWS,
    "two rows, spaced": TWO_ROWS.replace("\n", "\n \n"),
    "chess-results": CHESS_RESULTS.replace("\n;;Cy", "\n3;;Cy"),
    "tied places": CHESS_RESULTS,
    "Swiss-Manager": SWISS_MANAGER,
    "SwissSys": swisssys_file(),
    "page": page_of(PLAIN, ","),
    "page in two rows": page_of(TWO_ROWS, "\t"),
    "page with row spans": page_of(TWO_ROWS, "\t")
    .replace("<tr><td>1<", "<tr><td rowspan=2>1<")
    .replace("<tr><td><td>1700", "<tr><td>1700"),
    "single file": as_single_file(page_of(CHESS_RESULTS, ";")),
    "tiebreak columns": PLAIN.replace("R3", "R3,Solk,Mod. Med,Cumul.,Op. cumul.,Op. perf.,Kash,SB")
    .replace("X4", "X4,4,3,5,9,1800,6,2.25"),
}  # fmt: skip


@pytest.mark.parametrize("layout", SAME_GAMES)
def test_the_same_event_in_each_layout(layout):
    section = section_in(SAME_GAMES[layout])
    assert results_of(section) == RESULTS
    assert [(e.name, e.record.rating) for e in section.entries] == list(
        zip(NAMES, RATINGS, strict=True)
    )


def test_a_two_row_chart_gives_ids_and_names_a_running_score_that_jumps():
    event = event_in(TWO_ROWS)
    assert (event.name, event.sections[0].name) == ("Invented Open", "Reserve")
    assert [e.member_id for e in event.sections[0].entries] == ["99000001", "99000002", "", ""]
    (problem,) = problems_in(TWO_ROWS.replace("1.0\t1.5\t2.5", "1.0\t3.5\t4.5"))
    assert problem.startswith('line 8, column D: The running score goes from 1 to "3.5"')
    (problem,) = problems_in(TWO_ROWS.replace("\t1300\t1.0\t1.5\t2.5\t\n", ""))
    assert problem.startswith("line 7: The row of running scores")


def test_byes_that_a_spreadsheet_holds_as_numbers():
    rows = [line.split(";") for line in CHESS_RESULTS.splitlines()]
    rows = [[{"-1": -1, "0": 0, "  -½": -0.5}.get(cell, cell) for cell in row] for row in rows]
    assert results_of(read_tables({"Sheet": rows}).sections[0]) == RESULTS


def test_wintd_with_a_game_in_progress():
    event = event_in("-\n" + WINTD)
    (section,) = event.sections
    assert (event.name, section.name) == ("Invented Open", "Reserve")
    assert [e.name for e in section.entries] == [
        "Ash, Ann",
        "Beech, Bo Jr.",
        "Cork, Cy",
        "Date, Di",
    ]
    assert results_of(section) == ["W2 D3 ?", "L1 H L3", "B D1 W2", "U B ?"]


def test_a_number_that_tells_namesakes_apart_stays():
    section = section_in("No,Name,Rating,R1\n1,Ann Ash,900,W2\n2,Ann Ash (2),800,L1")
    assert section.entries[1].name == "Ann Ash (2)"


def test_the_crosstable_that_us_chess_sends():
    event = read_text(MAILED)
    first, second = event.sections
    assert (event.name, event.end_date) == ("INVENTED OPEN", date(2026, 3, 29))
    assert results_of(first) + results_of(second) == ["W2 D3 X", "L1 H L3", "B D1 W2", "W2", "L1"]
    assert [(e.record.rating, e.record.games, e.published.rating) for e in first.entries] == [
        (1700, None, 1702), (1500, 10, 1440), (None, 0, 1800),
    ]  # fmt: skip
    (problem,) = problems_in(MAILED.replace("L---3  0.5", "L--"))
    assert problem.startswith("line 5: No. 2: the line does not hold")


def test_a_saved_crosstable_page_reads_as_its_text():
    heading, table = MSA.split("G/30;d5\n")
    rows = "".join(f"<tr><td>{line.replace(chr(9), '</td><td>')}" for line in heading.splitlines())
    table = table.replace(">", "&gt;").replace("ANN INVENTED", "<a href=x>ANN INVENTED</a>")
    (saved,) = event_in(f"<html><table>{rows}G/30;d5</table><pre>\n{table}</pre>").sections
    pasted = section_in(MSA)
    for entry in saved.entries + pasted.entries:
        entry.row = 0
    assert saved == pasted


def test_a_page_is_named_by_its_heading_and_a_mistake_by_its_line():
    assert event_in(page_of(PLAIN, ",")).name == "Invented Open"
    (problem,) = problems_in(page_of(PLAIN.replace("1300", "13oo"), ","))[:1]
    assert problem.startswith("line 5: No. 3 (Cy Cork), Rating")


def test_swisssys_details_games_in_progress_and_byes_asked_for():
    stored = json.loads(swisssys_file())
    section = stored["Sections"][0] | {"Final round": 5}
    section["Players"][1]["Results"][2] = "~;3;B;2;3;3;0"
    section["Players"][2]["Results"][2] = "~;2;W;2;2;2;0"
    section["Players"][0]["Reserved byes"] = "4z 5 "
    event = read_text(json.dumps(stored | {"Sections": [section]}))
    (read,) = event.sections
    assert (read.name, read.end_date, str(read.kind)) == ("Reserve", date(2026, 3, 28), "quick")
    assert results_of(read)[:2] == ["W2w D3b X4 U H", "L1b H ? ? ?"]


def test_no_contact_detail_is_taken():
    chart = "No,Name,Rating,R1,Parent's e-mail,Notes,Lunch\n1,Ann,900,W2,x,555-555-0100,pizza\n"
    chart += "2,Bo,800,L1,private@example.org,,"
    for text in chart, swisssys_file():
        assert "555" not in repr(event_in(text))
        assert "private@" not in repr(event_in(text))
    assert section_in(chart).entries[0].own_columns == {"lunch": "pizza"}


def test_pgn():
    event = event_in(PGN)
    (section,) = event.sections
    assert results_of(section) == ["W2w D3b U", "L1b U L3b", "U D1w W2w"]
    assert (event.name, section.end_date) == ("Invented Open", date(2026, 3, 28))
    assert (section.time_control, str(section.kind)) == ("G/25;+3", "quick")


def test_pgn_with_sections_return_games_and_a_game_given_twice():
    blitz = pgn_of(("1.1", 0, 3, "1-0"), ("1.2", 3, 0, "1-0"), ("2", 0, 3, "*"), event="Match")
    event = event_in(PGN + blitz)
    assert [section.name for section in event.sections] == ["Invented Open", "Match"]
    assert results_of(event.sections[1]) == ["W2w L2b ?", "L1b W1w ?"]
    assert problems_in(PGN + pgn_of(("3", 2, 1, "1-0")))[0].startswith("line 40: ")


@pytest.mark.parametrize("text", [*SAME_GAMES.values(), WINTD, MAILED, PGN], ids=lambda _: "")
def test_damage_is_never_a_traceback(text):
    chance = random.Random(len(text))
    for _ in range(60):
        cut, source = chance.randrange(len(text)), chance.randrange(len(text))
        damaged = text[:cut] + text[source : source + chance.randrange(9)] + text[cut + 2 :]
        try:
            assert read_text(damaged).sections
        except XlratingError as error:
            assert str(error)  # noqa: PT017
