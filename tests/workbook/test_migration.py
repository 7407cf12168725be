"""Workbooks of format 1. The expected figures are those that the first release stored in them."""

import io
import random
import warnings
from contextlib import suppress
from pathlib import Path

import openpyxl
import pytest
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.formatting.rule import CellIsRule
from openpyxl.styles import Font, PatternFill
from openpyxl.workbook.defined_name import DefinedName

from xlrating.cli import main
from xlrating.commands.menu import choose
from xlrating.errors import Stops, TableError, XlratingError
from xlrating.event.standings import standings
from xlrating.rating.event import rate_event
from xlrating.reading import content_in, read_file
from xlrating.tables.input_tables import Role, input_table
from xlrating.workbook.capacity import Capacity
from xlrating.workbook.copying import whole_copy
from xlrating.workbook.templates import CLUB, template_of
from xlrating.xlsx.editing import edited
from xlrating.xlsx.package import read_parts, worksheet_parts, write_parts
from xlrating.xlsx.references import read_area
from xlrating.xlsx.sheet_xml import SheetXml
from xlrating.xlsx.sheets import read_workbook
from xlrating.xlsx.workbook import Area, Write

OLD = {path.stem: path.read_bytes() for path in (Path(__file__).parent / "format_1").iterdir()}
EVENTS = ("swiss", "quads", "round_robin")


def load(content, **options):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # openpyxl drops a print area that is a formula.
        return openpyxl.load_workbook(io.BytesIO(content), **options)


def scripted(template, change):
    """The workbook after a script has changed it, which leaves no formula a stored value."""
    book, file = load(OLD[template]), io.BytesIO()
    change(book)
    book.save(file)
    return file.getvalue()


def typed_into(content, cells):
    return edited(content, [Write(read_area(place), [[cell]]) for place, cell in cells.items()])


def upgraded(content, **capacity):
    return whole_copy(content, read_workbook(content), None, Capacity(**capacity))


def event_of(content):
    return content_in(read_workbook(content))


def records(content, role):
    header, *rows = filter(any, input_table(read_workbook(content), role).rows)
    return [dict(zip(header, row, strict=False)) for row in rows]


def stored_table(template, heading, *headings):
    """These columns of every shown table that has the heading, from all of a workbook's sheets."""
    found = []
    for name, rows in read_workbook(OLD[template]).sheets.items():
        header = ()
        for row in rows if name != "Workings" else ():
            if "Name" in row:
                header = row if heading in row else ()
            elif type((cells := dict(zip(header, row, strict=False))).get(heading)) is float:
                found.append(tuple("" if cells[key] is None else cells[key] for key in headings))
    return found


def new_ratings(event):
    tables = [rated.table for rated in rate_event(event) if rated.system == "regular"]
    return [(row[1], row[header.index("New rating")]) for header, *rows in tables for row in rows]


def places(event):
    ranked = [standing for section in event.sections for standing in standings(section)]
    return [(one.place, one.entry.number, one.entry.name, one.score) for one in ranked]


def assert_as_released(content, template):
    """Both as it is and once upgraded."""
    for event in event_of(content), event_of(upgraded(content).content):
        assert new_ratings(event) == stored_table(template, "New rating", "Name", "New rating")
        assert places(event) == stored_table(template, "Place", "Place", "No", "Name", "Score")


@pytest.mark.parametrize("template", EVENTS)
def test_the_ratings_scores_and_places_are_exactly_the_first_releases(template):
    assert_as_released(OLD[template], template)
    assert_as_released(scripted(template, lambda book: None), template)


@pytest.mark.parametrize("template", OLD)
def test_a_workbook_with_nothing_added_leaves_no_old_sheet(template):
    assert upgraded(OLD[template]).notes == []


def rated_table(content, tmp_path):
    (tmp_path / "book.xlsx").write_bytes(content)
    [rated] = read_file(tmp_path / "book.xlsx")
    return rated.table


def test_a_club_has_the_first_releases_leaderboard_and_keeps_its_chart(tmp_path):
    headings = ("Rank", "Name", "Rating", "Change", "Played", "Won", "Drawn", "Lost")
    content = typed_into(OLD["club"], {"'Rating history'!A6": "Hana Tempo", "Games!F6": "late"})
    copy = upgraded(content)
    for book in content, copy.content, upgraded(copy.content, players=400).content:
        rows = [tuple(row[: len(headings)]) for row in rated_table(book, tmp_path)[1:]]
        assert rows == stored_table("club", "Rank", *headings)
    assert read_workbook(copy.content).sheets["Rating history"][4][0] == "Hana Tempo"
    assert records(copy.content, Role.GAMES)[0]["Old column F"] == "late"
    assert copy.notes == []


def test_the_calculator_has_the_first_releases_steps(tmp_path):
    old = {row[0]: row[1] for row in read_workbook(OLD["calculator"]).sheets["Calculator"][17:28]}
    for book in OLD["calculator"], upgraded(OLD["calculator"]).content:
        steps = {row[0]: row[1] for row in rated_table(book, tmp_path)}
        for step in "Score", "New rating", "Score needed":
            assert steps[step] == old[step]


@pytest.mark.parametrize(
    ("template", "place"), [("club", "Games!C9"), ("calculator", "Calculator!E7")]
)
def test_a_mistake_in_a_list_is_named_at_its_old_cell(template, place, tmp_path):
    with pytest.raises(TableError, match=f"^{place}"):
        rated_table(typed_into(OLD[template], {place: "Nobody"}), tmp_path)


def test_a_column_beside_the_games_is_carried():
    copy = upgraded(typed_into(OLD["round_robin"], {"Games!H5": "Opening", "Games!H7": "Dutch"}))
    assert (records(copy.content, Role.GAMES)[1]["Opening"], copy.notes) == ("Dutch", [])


def tags_of(template):
    for sheet, rows in read_workbook(OLD[template]).sheets.items():
        for number, row in enumerate(rows, 1):
            if any(str(cell).startswith(f"xlrating {template} 1:") for cell in row):
                yield sheet, number


@pytest.mark.parametrize(
    ("template", "sheet", "row"), [(name, *place) for name in EVENTS for place in tags_of(name)]
)
def test_a_table_whose_tag_was_deleted_is_still_read(template, sheet, row):
    event = event_of(scripted(template, lambda book: book[sheet].delete_rows(row)))
    assert new_ratings(event) == stored_table(template, "New rating", "Name", "New rating")


@pytest.mark.parametrize(
    ("template", "sheet", "row"),
    [
        ("swiss", "Sections", 7),
        ("swiss", "Open", 5),
        ("swiss", "Open", 9),
        ("quads", "Quad 1", 16),
        ("quads", "Quad 1", 19),
        ("quads", "Entries", 8),
        ("round_robin", "Games", 9),
    ],
)
def test_an_inserted_row_moves_no_result(template, sheet, row):
    assert_as_released(scripted(template, lambda book: book[sheet].insert_rows(row)), template)


def test_a_section_keeps_its_own_row_wherever_that_is():
    def change(book):
        book["Sections"]["C7"] = "G/10;d0"
        book["Sections"].move_range("A7:G7", rows=1)

    sections = event_of(scripted("swiss", change)).sections
    assert [(one.name, one.time_control) for one in sections] == [
        ("Open", "G/45;d5"),
        ("Reserve", "G/10;d0"),
    ]


def test_sorted_games_belong_to_the_players_that_the_sheet_shows():
    rows = read_workbook(OLD["round_robin"]).sheets["Games"][5:20]
    content = edited(OLD["round_robin"], [Write(Area("Games", 6, 1), rows[::-1])])
    assert_as_released(content, "round_robin")


@pytest.mark.parametrize(("template", "sheet"), [("round_robin", "Games"), ("quads", "Quad 1")])
def test_games_that_a_script_has_reordered_keep_their_players(template, sheet):
    def swap(book):
        book[sheet].move_range("A18:I18", rows=30)
        book[sheet].move_range("A19:I19", rows=-1)
        book[sheet].move_range("A48:I48", rows=-29)

    content = scripted(template, swap)
    assert places(event_of(content)) == stored_table(
        template, "Place", "Place", "No", "Name", "Score"
    )


def test_a_deleted_game_is_missed_and_moves_no_other():
    event = event_of(scripted("round_robin", lambda book: book["Games"].delete_rows(6)))
    scores = {name: score for _, _, name, score in places(event)}
    released = dict(stored_table("round_robin", "Place", "Name", "Score"))
    assert scores == released | {"Finn Gambitt": released["Finn Gambitt"] - 1}
    assert "Finn Gambitt): no game in round 1" in str(event.all_problems())


@pytest.mark.parametrize(
    ("template", "cells", "place"),
    [
        ("swiss", {"Open!G6": "W77"}, "Open!G6"),
        ("swiss", {"Open!G6": "Q"}, "Open!G6"),
        ("swiss", {"Open!G6": "L7w"}, "Open!G"),
        ("swiss", {"Open!E7": "strong"}, "Open!E7"),
        ("swiss", {"Open!B7": 1}, "Open!"),
        ("swiss", {"Event!B7": "quickish"}, "Event!B7"),
        ("quads", {"'Quad 1'!D14": "won"}, "Quad 1!D14"),
        ("quads", {"'Quad 1'!D14": 1}, "Quad 1!D14"),
        ("quads", {"Entries!E6": 2000}, "Event!B11"),
        ("quads", {"Event!B11": ""}, "Event!B11"),
        ("round_robin", {"Event!B7": 5}, "Event!B7"),
    ],
)
def test_a_mistake_is_named_at_its_old_cell_and_is_still_one_after_the_upgrade(
    template, cells, place
):
    content = typed_into(OLD[template], cells)
    with pytest.raises(TableError, match=place):
        rate_event(event_of(content))
    with pytest.raises(TableError):
        rate_event(event_of(upgraded(content).content))


def test_an_unreadable_result_is_carried_as_it_was_typed():
    copy = upgraded(typed_into(OLD["swiss"], {"Open!G6": "Q7"}))
    [row] = [row for row in records(copy.content, Role.GAMES) if row.get("Result") == "was Q7"]
    assert (row["Section"], row["Round"], row["White"]) == ("Open", 1, "Ada Rookwood")


def test_a_game_that_is_not_typed_yet_stops_the_report_but_not_the_ratings():
    content = typed_into(OLD["swiss"], {"Open!J6": "", "Open!J10": ""})
    for event in event_of(content), event_of(upgraded(content).content):
        assert len(new_ratings(event)) == 22
        stopping = [problem for problem in event.all_problems() if problem.stops & Stops.REPORT]
        assert ["Ada Rookwood" in str(stopping), "Elsa Pawnsey" in str(stopping)] == [True, True]


def test_quads_that_are_not_closed_are_left_for_pairing():
    def reopen(book):
        book["Event"]["B11"] = None
        book["Entries"]["F8"] = 1
        for sheet, rows in ("Quad 1", (14, 20)), ("Quad 2", (14, 20)), ("Small Swiss", (17, 32)):
            for row in range(*rows):
                book[sheet].cell(row, 4).value = None

    content = upgraded(scripted("quads", reopen)).content
    entries = {row["Name"]: row for row in records(content, Role.ENTRIES)}
    assert (entries["Cleo Castleton"]["Section"], entries["Otto Outpost"]["Out"]) == ("Quad 1", 1)
    assert records(content, Role.GAMES) == []


def test_a_chart_on_an_added_sheet_is_named():
    def add(book):
        sheet = book.create_sheet("Extra games")
        for row in ["No", "Name", "Rating", "R1"], [1, "Ann", 900, "W2"], [2, "Bo", 800, "L1"]:
            sheet.append(row)

    content = scripted("swiss", add)
    for event in event_of(content), event_of(upgraded(content).content):
        assert [str(problem.location) for problem in event.problems] == ["Extra games"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda book: book.copy_worksheet(book["Open"]), "is a copy"),
        (lambda book: book["Sections"].delete_rows(7), 'no row for "Reserve"'),
        (lambda book: book.remove(book["Event"]), "lost its details table"),
        (lambda book: book["Open"].cell(5, 3, "Who"), "lost its heading Name"),
        (lambda book: book["Event"].cell(4, 1, "xlrating swiss 3: details"), "newer xlrating"),
    ],
)
def test_a_workbook_that_cannot_be_read_rightly_is_refused(change, cause):
    with pytest.raises(XlratingError, match=cause):
        event_of(scripted("swiss", change))


def test_own_columns_and_rows_are_carried_into_the_tables():
    columns = {"Open!AE6": "no heading", "Open!AF5": "Notes", "Open!AF6": "=twin"}
    columns |= {"Reserve!AE5": "Out", "Reserve!AE6": "at noon", "Reserve!AF5": "Paid"}
    copy = upgraded(typed_into(OLD["swiss"], columns | {"Event!A24": "Fund", "Event!B24": 500}))
    entries = records(copy.content, Role.ENTRIES)
    assert [entries[0]["Old column AE"], entries[0]["Notes (old column AF)"]] == [
        "no heading",
        "=twin",
    ]
    assert entries[12]["Out (old column AE)"] == "at noon"
    assert "Paid" in next(filter(any, input_table(read_workbook(copy.content), Role.ENTRIES).rows))
    assert {"Detail": "Fund", "Entry": 500} in records(copy.content, Role.EVENT)
    assert copy.notes == []
    assert_as_released(typed_into(OLD["swiss"], columns), "swiss")


def test_a_sheet_with_a_side_note_or_a_comment_is_kept():
    def annotate(book):
        book["Open standings"]["M7"] = "Trophy is in the car"
        book["Reserve"]["C6"].comment = Comment("Owes $5", "")
        book["Event"]["E6"] = "=6*7"

    book = load(upgraded(scripted("swiss", annotate)).content)
    kept = [name for name in book.sheetnames if name.startswith("Old ")]
    assert kept == ["Old Event", "Old Open standings", "Old Reserve"]
    assert book["Old Open standings"]["M7"].value == "Trophy is in the car"
    assert book["Old Reserve"]["C6"].comment.text == "Owes $5"
    assert book["Old Event"]["E6"].value == "=6*7"


@pytest.fixture(scope="module")
def with_own_sheet():
    """Prizes, which is a name that the new workbook uses too. The old stored values are kept."""

    def add(book):
        sheet = book.create_sheet("Prizes")
        for row in ["Fee", 20.5], ["Twice", "=B1*Factor"], ["Top", "='Open ratings'!E6"]:
            sheet.append(row)
        sheet.append(["Entries", "=COUNTA(Open!C6:C27)&\" in 'Open'!\""])
        sheet.append(["K", "=ELO_K(Open!E6)"])
        sheet.append(["Both", "=SUM(Open:Reserve!E6)"])
        sheet["B1"].font, sheet["B1"].number_format = Font(bold=True), '"$"0.000'
        red = PatternFill(bgColor="FFC00000")
        sheet.conditional_formatting.add("B1", CellIsRule("greaterThan", ["1"], fill=red))
        book.defined_names["Factor"] = DefinedName("Factor", attr_text="2")
        chart = BarChart()
        chart.add_data(Reference(book["Open"], 5, 6, 5, 17))
        sheet.add_chart(chart, "D2")

    old, parts = read_workbook(OLD["swiss"]), read_parts(scripted("swiss", add))
    for name, part in worksheet_parts(parts).items():
        sheet = SheetXml(name, parts[part].decode())
        for area in [formula.area for formula in sheet.formulas() if name == "Open ratings"]:
            cells = dict(enumerate(old.sheets[name][area.row - 1], 1)) if area.row < 18 else {}
            sheet.store(area, [[cells.get(area.column, "")]])
        if name == "Prizes":
            sheet.store(Area(name, 6, 2), [[3605.0]])
        parts[part] = sheet.xml().encode()
    return upgraded(write_parts(parts))


def test_an_own_sheet_keeps_its_values_formulas_looks_and_chart(with_own_sheet):
    top = read_workbook(OLD["swiss"]).sheets["Open ratings"][5][4]
    values = [row[1] for row in read_workbook(with_own_sheet.content).sheets["Prizes 2"]]
    assert values == [20.5, 41, top, "12 in 'Open'!", 15, 3605]
    sheet = load(with_own_sheet.content)["Prizes 2"]
    assert sheet["B3"].value == "='Old Open ratings'!E6"
    assert (sheet["B1"].font.bold, sheet["B1"].number_format) == (True, '"$"0.000')
    [rule] = sheet.conditional_formatting["B1"]
    assert rule.dxf.fill.bgColor.rgb == "FFC00000"
    assert sheet._charts[0].series[0].val.numRef.f == "'Old Open'!$E$6:$E$17"
    for words in 'kept as "Old Open"', 'now called "Prizes 2"', "has gone: Prizes!B6":
        assert words in " ".join(with_own_sheet.notes)


def test_libreoffice_calculates_an_own_sheet_to_the_same_values(with_own_sheet, office, tmp_path):
    (tmp_path / "new.xlsx").write_bytes(with_own_sheet.content)
    with office.open(tmp_path / "new.xlsx") as book:
        assert book.rows("Prizes 2") == read_workbook(with_own_sheet.content).sheets["Prizes 2"]


@pytest.mark.parametrize("template", OLD)
def test_a_workbook_that_libreoffice_has_saved_is_upgraded_alike(template, tmp_path, plain_office):
    (tmp_path / "old.xlsx").write_bytes(OLD[template])
    with plain_office.open(tmp_path / "old.xlsx") as book:
        book.save(tmp_path / "saved.xlsx")
    copy = upgraded((tmp_path / "saved.xlsx").read_bytes())
    assert read_workbook(copy.content) == read_workbook(upgraded(OLD[template]).content)


@pytest.mark.parametrize("template", EVENTS)
def test_spoiled_cells_give_a_result_or_our_own_error(template):
    chance = random.Random(template)
    old = read_workbook(OLD[template])
    tagged = list(tags_of(template))
    junk = [None, "x", 0.0, 1.0, 99.0, -1.5, True, "#N/A", "1-0", "W2", "Name", "Round", "out"]
    for _ in range(60):
        sheets = {name: [list(row) for row in rows] for name, rows in old.sheets.items()}
        for sheet, _ in chance.choices(tagged, k=4):
            if row := chance.choice(sheets[sheet][3:22]):
                row[chance.randrange(min(len(row), 9))] = chance.choice(junk)
        with suppress(XlratingError):
            assert rate_event(content_in(type(old)(sheets, old.names))) is not None


@pytest.mark.parametrize("command", ["pair", "lookup", "room", "recalc"])
def test_a_command_that_edits_names_the_upgrade_and_leaves_the_file(command, tmp_path, capsys):
    (old := tmp_path / "old.xlsx").write_bytes(OLD["swiss"])
    assert main([command, str(old)]) == 1
    assert "Upgrade workbook" in capsys.readouterr().err
    assert old.read_bytes() == OLD["swiss"]


def test_the_menu_upgrades_a_workbook_of_any_template(tmp_path):
    (tmp_path / "old.xlsx").write_bytes(OLD["club"])
    reply = choose(
        "upgrade", None, {"source": tmp_path / "old.xlsx", "output": tmp_path / "new.xlsx"}
    )
    assert template_of(read_workbook(reply.open.read_bytes())) is CLUB


def test_both_commands_upgrade_and_then_copy_whole(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("old.xlsx").write_bytes(typed_into(OLD["swiss"], {"Open!AE6": "paid"}))
    assert main(["rate", "old.xlsx", "-o", "new.xlsx"]) == 0
    assert main(["rate", "new.xlsx", "-o", "copy.xlsx"]) == 0
    larger = ["larger.xlsx", "--from", "copy.xlsx", "--players", "90", "--sections", "Adults"]
    assert main(["new", "swiss", *larger]) == 0
    assert main(["new", "club", "club.xlsx", "--from", "old.xlsx"]) == 1
    copy, larger = Path("copy.xlsx").read_bytes(), Path("larger.xlsx").read_bytes()
    assert records(larger, Role.ENTRIES)[0]["Old column AE"] == "paid"
    assert [row["Name"] for row in records(larger, Role.SECTIONS)] == ["Open", "Reserve", "Adults"]
    heights = [
        read_workbook(one).names["xlrating_2_shows_ratings"].height for one in (copy, larger)
    ]
    assert heights[0] < 270 <= heights[1]


def test_formulas_that_become_values_are_named_and_kept_on_the_old_sheet():
    def add_column(book):
        book["Open"]["AE5"], book["Open"]["AE6"] = "Twice", "=E6*2"

    copy = upgraded(scripted("swiss", add_column))
    assert "only the values of your formulas in Open!AE6." in " ".join(copy.notes)
    assert load(copy.content)["Old Open"]["AE6"].value == "=E6*2"
