"""The event workbook as a file, calculated by xlrating itself."""

import io
from pathlib import Path

import openpyxl
import pytest

from tests.workbook.events import Saved, column, invented_day, listed
from xlrating.errors import InputError
from xlrating.event.section import Format
from xlrating.tables.event import read_event
from xlrating.tables.input_tables import Role, input_tables
from xlrating.workbook import status
from xlrating.workbook.capacity import Capacity
from xlrating.workbook.catalog import EXAMPLES, build, stale
from xlrating.workbook.examples import InventedEvent, invented_name
from xlrating.workbook.status import mark_of
from xlrating.xlsx.sheets import read_workbook

EVENTS = ("swiss", "quads", "round_robin")
SHOWN = ("Pairings", "Wall chart", "Standings", "Teams", "Awards", "Ratings", "Next round")


def newcomers(count, first=0):
    """Rows for Entries, from its Name column."""
    return [[invented_name(n), "", 1900 - 7 * (n % 200)] for n in range(first, first + count)]


def event_of(book):
    return read_event(input_tables(book.workbook))


def test_the_ready_made_workbooks_are_current():
    assert list(stale(Path(__file__).parents[2] / "workbook_templates")) == []


@pytest.mark.parametrize("template", EVENTS)
def test_an_example_has_nothing_to_fix_and_is_ready_to_print(template):
    book = Saved(EXAMPLES[template](), template)
    assert listed(book, "Mistakes") == []
    assert [book.value(sheet, "B1") for sheet in SHOWN] == [""] * len(SHOWN)
    assert [book.value(role.value, "A3") for role in Role] == [""] * len(Role)
    cells = [cell for sheet in book.workbook.sheets for row in book.rows(sheet) for cell in row]
    assert [cell for cell in cells if str(cell).startswith("#")] == []


def test_the_scholastic_has_all_that_a_day_brings():
    book = Saved(EXAMPLES["swiss"]())
    event = event_of(book)
    assert [(one.name, one.latest_round) for one in event.sections] == [
        ("K-3", 4), ("K-6", 4), ("K-12", 4),
    ]  # fmt: skip
    entries = [entry for section in event.sections for entry in section.entries]
    assert {"H", "X", "F", "U"} <= {result.outcome.code for e in entries for result in e.results}
    assert column(listed(book, "Standings"), "Note").count("Withdrew") == 1
    prizes = " ".join(column(listed(book, "Awards"), "Prize")).lower()
    assert all(word in prizes for word in ("team", "upset", "medal", "grade 1", "cash paid"))
    assert "Rook Hill School" in column(listed(book, "Teams"), "Team")


@pytest.mark.parametrize(("template", "players"), [*zip(EVENTS, (100, 58, 20), strict=True)])
def test_a_blank_takes_an_ordinary_event_with_no_menu(template, players):
    book = Saved({}, template)
    assert book.value("Entries", "A2") == status.NO_MISTAKES
    book.paste("Entries", "B7", newcomers(players))
    preview = [[*row, ""][1:9] for row in book.rows("Next round")[4:] if row and row[0]]
    # Numbers are left out until they are typed, since a late entry would change them.
    assert {(row[3], row[5]) for row in preview} == {("", "")}
    book.paste("Games", "A7", [[*row[:7], row[7] or "1"] for row in preview])
    assert book.value("Games", "A2") == status.NO_MISTAKES
    assert status.NO_ROOM not in [book.value(sheet, "B1") for sheet in SHOWN]
    assert len(listed(book, "Ratings")) == players
    assert sum(column(listed(book, "Standings"), "Score")) >= players // 2


def test_a_sheet_that_is_outgrown_says_so_until_room_is_made():
    book = Saved(invented_day().tables())
    book.paste("Entries", "B16", [[*row, "Open"] for row in newcomers(90, first=9)])
    assert book.value("Standings", "B1") == status.NO_ROOM
    assert listed(book, "Standings") == []
    book.run("room")
    assert book.value("Standings", "B1") == ""
    assert len(listed(book, "Standings")) == 99


@pytest.mark.parametrize(("place", "is_read"), [("B900", True), ("B5000", False)])
def test_a_row_far_below_is_read_or_named(place, is_read):
    book = Saved(invented_day(played=0).tables())
    book.paste("Entries", place, [["Zed Faraway", "", 1000]])
    assert ("Zed Faraway" in column(listed(book, "Ratings"), "Name")) == is_read
    assert (status.TOO_FAR_OUT in book.value("Entries", "A2")) != is_read
    book.run("room")
    assert "Zed Faraway" in column(listed(book, "Ratings"), "Name")


def test_a_mistake_is_marked_and_stops_only_its_own_section():
    book = Saved(invented_day(sections=("Open", "Reserve")).tables())
    book.paste("Games", "H7", [["2-0"]])
    book.paste("Entries", "C20", [["123"]])
    assert book.value("Sections", "A2").startswith("1 mistake. Games!H7: ")
    assert book.value("Entries", "A3").startswith("1 thing would stop the report. Entries!C20: ")
    marks = {cell for row in book.rows("Workings") for cell in row}
    assert {mark_of(Role.GAMES, 7, 8), -mark_of(Role.ENTRIES, 20, 3)} <= marks
    assert column(listed(book, "Mistakes"), "It stops") == ["everything", "", "report"]
    assert book.value("Ratings", "B1").startswith("1 mistake. Games!H7: ")
    rated = [row["Page"] for row in listed(book, "Ratings") if row.get("New rating")]
    assert rated == ["Reserve: regular"] * 9


def test_games_names_the_boards_that_are_playing():
    book = Saved(invented_day(12, 1).tables())
    book.paste("Games", "H7", [[""], ["1"], [""], [""], [""], ["0"]])
    assert book.value("Games", "A3") == "Still playing: Open, round 1, boards 1, 3-5."
    assert listed(book, "Next round") == []


def test_a_result_missing_from_an_earlier_round_is_named():
    day = invented_day(8, 4)
    game = day.records[Role.GAMES][5]
    game["Result"] = ""
    line = Saved(day.tables()).value("Games", "A2")
    assert all(part in line for part in ("round 2", game["White"], game["Black"]))


def test_own_columns_and_rows_are_kept_and_text_stays_text():
    tables = {
        Role.EVENT: [["Detail", "Entry"], ["Venue", "=1+1"], ["name", "Open day"]],
        Role.ENTRIES: [["Notes", "Rating", None, "Name", "Notes"], ["a", 1500, "b", "=A1", "c"]],
    }
    book = Saved(tables)
    assert ["Venue", "=1+1"] in book.rows("Event")
    assert book.value("Ratings", "B2") == "Open day: Ratings"
    assert [cell for cell in book.rows("Entries")[6] if cell] == ["=A1", 1500, "a", "b", "c"]
    assert column(listed(book, "Ratings"), "Name") == ["=A1"]


def test_entries_opens_on_the_usual_columns_and_those_that_are_filled():
    entries = [["Name", "Phone", "Age", "Peak"], ["Ada Rookwood", "555-0100", 9, None]]
    sheet = openpyxl.load_workbook(io.BytesIO(build("swiss", {Role.ENTRIES: entries})))["Entries"]
    folded = {cell.value: sheet.column_dimensions[cell.column_letter].hidden for cell in sheet[6]}
    opened = [heading for heading, is_folded in folded.items() if not is_folded]
    assert {"Name", "Rating", "Byes", "Out", "Age", "Phone"} <= set(opened)
    assert len(opened) <= 14
    assert {"Peak", "Avoid"} <= folded.keys() - opened
    assert list(folded)[: len(opened)] == opened


def test_nothing_is_locked_and_only_workings_is_hidden():
    sheets = openpyxl.load_workbook(io.BytesIO(build("swiss"))).worksheets
    assert [sheet.title for sheet in sheets if sheet.protection.sheet] == []
    assert [sheet.title for sheet in sheets if sheet.sheet_state != "visible"] == ["Workings"]


def test_the_sections_and_rounds_that_are_asked_for_get_their_rows():
    capacity = Capacity(players=200, rounds=9, sections=["Open", "U1400"])
    book = Saved({}, capacity=capacity)
    assert [row[:3] for row in book.rows("Sections")[6:]] == [
        ["Open", "Swiss", 9], ["U1400", "Swiss", 9],
    ]  # fmt: skip
    sections = (["Open"], ["U1400"]) * 200
    book.paste("Entries", "B7", [a + b for a, b in zip(newcomers(400), sections, strict=True)])
    assert len(listed(book, "Standings")) == 400


def test_a_lists_sections_come_in_the_usual_order():
    names = ["Open", "U1800", "Under 900", "K", "K-1", "K-5", "K-5 U600", "K-12", "Parents"]
    day = InventedEvent("Mixed", "G/30;d5")
    for name in reversed(names):
        day.enter(name, 500)
    assert [row[0] for row in Saved(day.tables()).rows("Sections")[6:]] == names


def test_the_top_line_names_a_mistake_that_stops_something_before_a_doubt():
    day = invented_day(played=1)
    day.records[Role.ENTRIES][0]["Avoid"] = "Nobody Listed"
    day.records[Role.GAMES][0]["Result"] = "won?"
    book = Saved(day.tables())
    assert book.value("Entries", "A2").startswith("2 mistakes. The first: Games!H7: ")
    assert listed(book, "Mistakes")[0]["Where"] == "Games!H7"


def test_a_list_of_entries_brings_its_sections():
    day = InventedEvent("Quads", "G/30;d5")
    for section in ["Adults"] * 4 + ["Juniors"] * 4:
        day.enter(section, 1000)
    event = read_event(input_tables(read_workbook(build("quads", day.tables()))))
    assert [(one.group_of, one.format) for one in event.sections] == [
        ("Adults", Format.QUADS), ("Juniors", Format.QUADS),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("template", "capacity", "complaint"),
    [
        ("swiss", Capacity(players=20_000), "from 2 to 10,000"),
        ("swiss", Capacity(players=6000, sections=["A", "B"]), "10,000 players in all"),
        ("swiss", Capacity(players=9000, rounds=100), "players times rounds"),
        ("swiss", Capacity(sections=[str(n) for n in range(100)]), "from 1 to 99"),
        ("quads", Capacity(rounds=5), "does not apply"),
        ("quads", Capacity(players=10_000), "from 2 to 5,000"),
        ("quads", Capacity(players=5000, sections=["A", "B"]), "would not fit into memory"),
        ("round_robin", Capacity(players=100, sections=list("ABC")), "would not fit into memory"),
        ("round_robin", Capacity(players=101), "from 2 to 100"),
    ],
)
def test_a_size_past_the_limits_is_refused(template, capacity, complaint):
    with pytest.raises(InputError, match=complaint):
        build(template, {}, capacity)


@pytest.mark.parametrize("template", ["swiss", "club", "calculator", "wall_chart"])
def test_a_drop_down_lets_other_text_be_kept(template):
    """LibreOffice discards it unless there is a message, and both programs do at a stop."""
    workbook = openpyxl.load_workbook(io.BytesIO(build(template, {})))
    rules = [rule for sheet in workbook for rule in sheet.data_validations.dataValidation]
    for rule in rules:
        assert rule.type != "list" or (rule.showErrorMessage and rule.errorStyle == "information")
    assert rules or template == "wall_chart"
