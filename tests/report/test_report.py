"""Writing the rating report and reading it back."""

import random
import re
from dataclasses import fields, replace
from datetime import date, timedelta
from itertools import combinations

import dbf
import pytest

from tests.reading.events import DAY, random_event, reportable
from tests.reading.helpers import games_of, results_of, section_in
from xlrating.cli import main
from xlrating.errors import FileError, TableError
from xlrating.event.section import Event, Format
from xlrating.reading import read_file
from xlrating.report.checks import cautions, report_problems
from xlrating.report.layout import FILE_NAMES, HEADER, PLAYERS, SECTIONS
from xlrating.report.writer import report_files
from xlrating.tables.writing import rows_for
from xlrating.workbook.catalog import build

CHART = """\
No,Name,ID,Rating,State,Expires,R1,R2
10,"Núñez, José",99000001,1500.6,KS,2027-01-31,W20w,D30b
20,Bo Invented,99000002,700P5,,Life,,X40
30,Cy Invented,09900003,,,3/26,H,
40,Di Invented,99000004,900,,Life,B,F20
"""
DETAILS = [
    *("--name", "Invented Open", "--affiliate", "A9999999", "--city", "Sampleville"),
    *("--state", "ks", "--zip", "00501", "--chief-td", "99000901", "--date", "2026-03-28"),
    *("--time-control", "G60 d/5"),
]


def written(event, folder):
    for name, content in report_files(event, DAY).items():
        (folder / name).write_bytes(content)
    return folder


def edit(path, old, new):
    assert old in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old, new))


def records(path):
    """As the independent library reads them."""
    with dbf.Table(str(path)) as table:
        return [{name: record[name].strip() for name in table.field_names} for record in table]


def problems(event):
    return [str(found) for found in report_problems(event, DAY)]


@pytest.fixture
def report(tmp_path):
    def run(*options, chart=CHART):
        (tmp_path / "chart.csv").write_text(chart, encoding="utf-8")
        return main(["report", str(tmp_path / "chart.csv"), "-o", str(tmp_path / "out"), *options])

    return run


def test_an_independent_library_reads_the_report(report, tmp_path):
    chart = CHART.replace("700P5", "700P")
    assert report(*DETAILS, "--other-tds", "99000902, 99000903", chart=chart) == 0
    out = tmp_path / "out"
    assert sorted(path.name for path in out.iterdir()) == sorted(FILE_NAMES)
    (header,), (section,) = records(out / HEADER), records(out / SECTIONS)
    assert list(header.values()) == [
        *("2C", "XLRATING", "", "Invented Open", "1", "20260328", "20260328", "A9999999"),
        *("Sampleville", "KS", "00501", "USA", "N", "99000901", "", "99000902,99000903"),
    ]
    assert list(section.values()) == [
        *("", "1", "Section 1", "D", "G/60;d5", "99000901", "", "S", "2", "4"),
        *("20260328", "20260328", "", "N", "", "N"),
    ]
    assert [list(player.values())[2:] for player in records(out / PLAYERS)] == [
        ["1", "99000001", "Nunez, Jose", "KS", "1501", "W2W", "D3B"],
        ["2", "99000002", "Bo Invented", "", "700", "L1B", "X0"],
        ["3", "09900003", "Cy Invented", "", "0", "H0", "D1W"],
        ["4", "99000004", "Di Invented", "", "900", "B0", "F0"],
    ]


def test_the_other_tds_are_text_255_wide_and_no_memo():
    event = replace(reportable(section_in(CHART)), other_td_ids=("99000902",))
    header = report_files(event, DAY)[HEADER]
    field = header[header.index(b"H_OTHER_TD") :][:32]
    assert (header[0], field[11:12], field[16]) == (0x03, b"C", 255)


def test_the_bytes_of_swisssys_apart_from_the_documented_differences(shared):
    folder = shared / "samples" / "dbf-swisssys11"
    theirs = {name: (folder / name).read_bytes() for name in FILE_NAMES}
    header = bytearray(theirs[HEADER][:-1] + b" \x1a")
    header[10] += 1
    header[header.index(b"H_OTHER_TD") + 16] += 1
    header = header.replace(b"SWISSSYS11", b"XLRATING  ").replace(
        b"United States", b"USA".ljust(13)
    )
    assert report_files(read_file(folder), date(2026, 3, 30)) == theirs | {HEADER: bytes(header)}


@pytest.mark.parametrize("seed", range(40))
def test_an_event_survives_its_report(seed, tmp_path):
    event = random_event(seed)
    assert problems(event) == []
    assert facts(read_file(written(event, tmp_path))) == facts(event)


@pytest.mark.parametrize("seed", range(4))
def test_workbook_to_report_to_workbook(seed, tmp_path):
    event = random_event(seed)
    first, folder, second = (str(tmp_path / name) for name in ("1.xlsx", "report", "2.xlsx"))
    (tmp_path / "1.xlsx").write_bytes(build("swiss", rows_for(event)))
    assert main(["report", first, "-o", folder]) == 0
    assert main(["rate", folder, "-o", second]) == 0
    assert facts(read_file(tmp_path / "2.xlsx")) == facts(event)


def facts(event):
    """All but the rows, what only a workbook has, and whose cell holds a shared date."""
    sections = [
        replace(
            section,
            entries=[
                replace(entry, row=0, quick=None, monthly_rating=None, outdated=False)
                for entry in section.entries
            ],
            games=[],
            tiebreaks=(),
            start_date=section.start_date or event.start_date,
            end_date=section.end_date or event.end_date,
        )
        for section in event.sections
    ]
    event = replace(event, sections=sections)
    return [getattr(event, field.name) for field in fields(Event) if field.compare]


@pytest.mark.parametrize(("players", "games"), [(2, 2), (3, 1), (4, 1), (5, 2), (8, 1), (11, 1)])
def test_a_grid_is_put_into_rounds(players, games, tmp_path):
    chance = random.Random(players)
    cells = [["x" if a == b else "" for b in range(players)] for a in range(players)]
    for a, b in combinations(range(players), 2):
        cells[a][b] = " ".join(chance.choices("10½", k=games))
    lines = [f"P{n},{99000001 + n},1500,{','.join(row)}" for n, row in enumerate(cells)]
    columns = ",".join(str(n + 1) for n in range(players))
    grid = section_in("\n".join([f"Name,ID,Rating,{columns}", *lines]))
    event = reportable(grid)
    assert problems(event) == []
    (section,) = read_file(written(event, tmp_path)).sections
    assert games_of(section) == games_of(grid)
    assert (section.grid, section.rounds) == (False, (players - 1 + players % 2) * games)


@pytest.mark.parametrize(
    ("marked", "control", "system"), [(b"R", b"G60; d5", "dual"), (b"D", b"G/5 d0 ", "blitz")]
)
def test_the_time_control_decides_the_system(marked, control, system, tmp_path):
    written(reportable(section_in(CHART)), tmp_path)
    edit(tmp_path / SECTIONS, b"DG/60;d5", marked + control)
    event = read_file(tmp_path / SECTIONS)
    assert str(event.sections[0].kind) == system
    assert records(written(event, tmp_path) / SECTIONS)[0]["S_R_SYSTEM"] == "D"


def test_swisssys_double_rounds(tmp_path):
    written(reportable(section_in("Name,Rating,R1,R2\nA,900,W2,D2\nB,800,,")), tmp_path)
    edit(tmp_path / PLAYERS, b"W2     D2 ", b"#2W    W2B")
    edit(tmp_path / PLAYERS, b"L1     D1 ", b"D1B    W1W")
    assert results_of(read_file(tmp_path).sections[0]) == ["W2w D2b W2b L2w", "L1b D1w L1w W1b"]


@pytest.mark.parametrize("named", [True, False])
def test_a_round_robin_with_a_column_for_each_opponent(named, tmp_path):
    written(
        reportable(section_in("Name,Rating,R1,R2,R3\nA,900,B,B,B\nB,800,H,H,H\nC,700,X,X,X")),
        tmp_path,
    )
    edit(tmp_path / SECTIONS, b"S3 3 ", b"R3 3 ")
    for code, cells in ("B", "U0 W2W D3B"), ("H", "L1B U0 W3W"), ("X", "D1W L2B U0"):
        typed = [cell if named else re.sub(r"\d", "0", cell) for cell in cells.split()]
        edit(
            tmp_path / PLAYERS,
            f"{code}0     ".encode() * 3,
            "".join(f"{c:7}" for c in typed).encode(),
        )
    (section,) = read_file(tmp_path).sections
    assert (section.grid, results_of(section)) == (True, ["U W2w D3b", "L1b U W3w", "D1w L2b U"])


def test_a_report_is_found_from_any_of_its_files_as_downloaded(tmp_path):
    written(reportable(section_in(CHART)), tmp_path)
    for name in FILE_NAMES:
        (tmp_path / name).rename(tmp_path / name.lower().replace(".", " (1)."))
    assert {read_file(path).name for path in tmp_path.iterdir()} == {"Invented Open"}


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        (PLAYERS, b"F0     \x1a", b"", "damaged or cut short"),
        (PLAYERS, b"L1B", b"W1B", "TDEXPORT.DBF, record 1: No. 1"),
        (SECTIONS, b"S2 4 ", b"S2 5 ", "the other files disagree"),
        (HEADER, b"H_FORMAT", b"H_OLDEST", "format of 1991"),
    ],
)
def test_reports_that_cannot_be_read(name, old, new, cause, tmp_path):
    edit(written(reportable(section_in(CHART)), tmp_path) / name, old, new)
    with pytest.raises((FileError, TableError), match=cause):
        read_file(tmp_path)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("99000002", "", "row 3: No. 20 (Bo Invented): the ID is missing"),
        ("99000002", "00000000", '"00000000" is not an ID'),
        ("99000002", "99002", '"99002" is not an ID'),
        ("99000004,900", "09900003,", "has the ID of No. 30 (Cy Invented)"),
        ("2027-01-31", "2026-03-27", "the membership ran out on 2026-03-27"),
        ("B,F20", ",F20", "No. 40 (Di Invented), round 1: there is no result"),
        (",,X40", ",L10w,X40", "round 1: has White, and so has the opponent, No. 20"),
        ("Bo Invented", "B" * 31, "30 letters of the name, not 31"),
    ],
)
def test_players_that_stop_a_report(old, new, cause, report, tmp_path, capsys):
    assert report(*DETAILS, chart=CHART.replace(old, new)) == 1
    problem, _ = capsys.readouterr().err.splitlines()
    assert cause in problem
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"name": "x" * 36}, "35 letters of the name"),
        ({"affiliate_id": "99999999"}, "cannot be the affiliate ID"),
        ({"city": ""}, "the city is missing"),
        ({"state": "ZZ"}, "cannot be the state"),
        ({"zip_code": "501"}, "cannot be the ZIP code"),
        ({"assistant_td_id": "1"}, "cannot be the assistant TD's ID"),
        ({"other_td_ids": ("99000902",) * 29}, "255 letters of the other TDs"),
        ({"end_date": DAY + timedelta(1)}, "in the future"),
        ({"start_date": DAY + timedelta(1)}, "before the first"),
        ({"start_date": DAY - timedelta(2), "end_date": DAY - timedelta(1)}, "not within"),
    ],
)
def test_details_that_stop_a_report(change, cause):
    assert cause in problems(replace(reportable(section_in(CHART)), **change))[0]


@pytest.mark.parametrize(("control", "cause"), [("", "missing"), ("G/4;+25", "cannot be rated")])
def test_a_report_needs_a_ratable_time_control(control, cause):
    event = reportable(section_in(CHART))
    event.sections[0].time_control = control
    assert cause in problems(event)[0]


def test_a_round_robin_is_not_reported_before_its_last_round():
    section = replace(section_in(CHART.replace("R2", "R2,R3")), format=Format.ROUND_ROBIN)
    assert "round 3: there is no result" in problems(reportable(section))[0]


def test_an_unfinished_grid_stops_a_report():
    grid = "Name,ID,Rating,1,2,3\nA,99000001,900,x,1,1\nB,99000002,800,,x,\nC,99000003,700,,,x"
    assert ["a game has no result" in text for text in problems(reportable(section_in(grid)))] == [
        True,
        True,
    ]


@pytest.mark.parametrize(
    ("old", "new", "days", "caution"),
    [
        ("", "", 8, "due within 7"),
        ("", "", 11, "the US Chess office"),
        ("Di Invented,99000004,900", "Cy Invented,09900003,", 0, "reported as a re-entry"),
        ("09900003,,", "09900003,800,", 0, "No. 10 (Núñez, José) is rated 601 points from"),
        ("3/26", "soon", 0, "No. 30: no expiry date could be read"),
        ("R2", "R2,R3", 0, "round 3 has no results, so the report ends with round 2"),
        ("W20w", "W20", 0, "no colors"),
    ],
)
def test_cautions_stop_nothing(old, new, days, caution):
    event = reportable(section_in(CHART.replace(old, new)))
    assert problems(event) == []
    (text,) = cautions(event, DAY + timedelta(days))
    assert caution in text


def test_all_three_files_or_none(report, tmp_path):
    out = tmp_path / "out"
    out.mkdir()
    (out / HEADER).write_text("old")
    assert report(*DETAILS) == 1
    (out / PLAYERS).mkdir()  # Stands for a file that cannot be replaced.
    assert report(*DETAILS, "--force") == 1
    assert ((out / HEADER).read_text(), (out / SECTIONS).exists()) == ("old", False)
    (out / PLAYERS).rmdir()
    assert report(*DETAILS, "--force") == 0
    assert read_file(out).name == "Invented Open"


def test_the_crosstable_for_wintd(report, tmp_path):
    assert report("--wintd", chart=CHART.replace("Bo Invented", "=1+1")) == 0
    path = tmp_path / "out" / "1-Section-1.csv"
    assert path.read_bytes().split(b"\r\n") == [
        b"No.,Name,ID,Rate,St,Exp.,Rnd 1,Rnd 2",
        b'1,"Nunez, Jose",99000001,1501,KS,01/31/2027,W2,D3',
        b"2,'=1+1,99000002,700,,,L1,X",
        b"3,Cy Invented,09900003,,,03/31/2026,H,D1",
        b"4,Di Invented,99000004,900,,,B,F",
        b"",
    ]
    assert results_of(read_file(path).sections[0]) == ["W2 D3", "L1 X", "H D1", "B F"]
