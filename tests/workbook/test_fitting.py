"""What a command does to the sheets, beside its own writes."""

import pytest

from tests.workbook.events import Saved, invented_day, listed
from xlrating.commands.dialog import Question, Reply
from xlrating.commands.room import make_room
from xlrating.limits import MAX_ROWS
from xlrating.tables.input_tables import Role
from xlrating.workbook import status
from xlrating.workbook.catalog import EXAMPLES
from xlrating.workbook.contents.layout import GRIDS
from xlrating.workbook.examples import invented_name
from xlrating.xlsx.workbook import Area, SetPrintArea, Store, Write, written

SECTIONS = ("K-1", "K-3", "K-6", "K-12")


def advice(book):
    """The lines that ask for Make room."""
    lines = [book.value(topic.value, "B1") for topic in GRIDS]
    lines += [book.value(role.value, cell) for role in Role for cell in ("A2", "A3")]
    return [line for line in lines if status.MAKE_ROOM in line]


def append(book, sheet, records):
    header, rows = book.rows(sheet)[5], book.rows(sheet)
    last = max(number for number, row in enumerate(rows, 1) if any(row))
    book.paste(sheet, f"A{last + 1}", [[one.get(cell, "") for cell in header] for one in records])


def finish_round(book, result="1"):
    book.paste(
        "Games", "H7", [[[*row, ""][7] or result] for row in book.rows("Games")[6:] if any(row)]
    )


def test_a_scholastic_is_paired_all_day_without_refilling_a_sheet():
    day = invented_day(30, 0, sections=SECTIONS, rounds=3)
    for number, entry in enumerate(day.records[Role.ENTRIES]):
        entry["Team"] = f"School {number // 2}"
    book = Saved(day.tables())
    for round in range(3):
        late = {"Name": invented_name(200 + round), "Rating": 800, "Section": SECTIONS[round]}
        append(book, "Entries", [late])
        assert status.NO_ROOM not in advice(book)
        kinds = {type(edit) for edit in book.run("pair").edits}
        assert kinds <= {Write, Store, SetPrintArea}
        assert advice(book) == []
        finish_round(book)
    assert advice(book) == []


@pytest.mark.parametrize(
    ("pairing", "rounds", "result"),
    [("", 4, "1"), ("double", 5, "1.5-.5")],
    ids=["weekly", "blitz"],
)
def test_a_club_night_in_a_blank_workbook_never_asks_for_room(pairing, rounds, result):
    book = Saved({Role.SECTIONS: [["Name", "Rounds", "Pairing"], ["Open", rounds, pairing]]})
    append(book, "Sections", [{"Name": "Casual", "Format": "extra games"}])
    for round in range(rounds):
        arrivals = range(24) if round == 0 else [30 + 2 * round, 31 + 2 * round]
        players = [{"Name": invented_name(n), "Rating": 900 + 20 * n} for n in arrivals]
        append(book, "Entries", [player | {"Section": "Open"} for player in players])
        assert status.NO_ROOM not in advice(book)
        assert isinstance(book.run("pair"), Reply)
        game = {"Section": "Casual", "White": invented_name(round), "Black": invented_name(20)}
        append(book, "Games", [game | {"Result": "0"}])
        finish_round(book, result)
        assert advice(book) == []
    assert book.value("Games", "A2") == status.NO_MISTAKES


def test_prizes_and_teams_that_are_typed_after_the_last_round_are_shown():
    book = Saved(invented_day(30, 3, sections=SECTIONS, rounds=3).tables())
    book.run("room")
    book.paste("Entries", "F7", [[f"School {number % 7}"] for number in range(120)])
    append(book, "Prizes", [{"Prize": f"{place}th"} for place in range(4, 14)])
    assert len(listed(book, "Awards")) >= 40
    assert len(listed(book, "Teams")) >= 120
    assert status.NO_ROOM not in advice(book)


def test_sheets_that_fit_get_no_edit():
    workbook = Saved(invented_day().tables()).workbook
    assert [edit for edit in make_room(workbook) if not isinstance(edit, Store)] == []


@pytest.mark.parametrize("template", ["swiss", "club"])
def test_the_values_handed_over_are_those_that_the_function_gives(template):
    book = Saved(EXAMPLES[template](), template)
    built = {sheet: book.rows(sheet) for sheet in book.workbook.sheets}
    book.apply([])
    assert {sheet: book.rows(sheet) for sheet in built} == built


def test_a_result_on_pairings_is_named_before_pairing_erases_it():
    book = Saved(invented_day(played=1).tables())
    book.paste("Pairings", "F6", [["won"]])
    question = book.run("pair")
    assert isinstance(question, Question)
    assert 'Pairings!F6: "won"' in question.text
    assert "results go on Games" in question.text
    book.run("pair", erase=True)
    assert book.value("Pairings", "F6") == ""


def test_an_emptied_link_is_put_back_unasked():
    book = Saved(invented_day(played=1).tables())
    book.paste("Pairings", "D6", [[""]])
    assert isinstance(book.run("pair"), Reply)
    assert book.value("Pairings", "D6") != ""


def test_a_note_beside_the_wall_chart_stays_until_the_chart_needs_its_cell():
    book = Saved(invented_day(played=3).tables())
    book.paste("Wall chart", "K7", [["left early"]])
    book.run("room")
    assert book.value("Wall chart", "K7") == "left early"
    book.paste("Sections", "C7", [[8]])
    assert 'Wall chart!K7: "left early"' in book.run("pair").text


def test_a_space_far_below_a_table_does_not_stretch_it():
    workbook = Saved(invented_day().tables()).workbook
    far = Write(Area("Games", MAX_ROWS, 1), [[" "]])
    edits = make_room(written(workbook, [far]))
    assert [edit for edit in edits if not isinstance(edit, Store)] == [Write(far.area, [[""]])]


def test_a_private_column_among_the_printed_ones_ends_the_print_area():
    book = Saved(invented_day().tables())
    header = book.rows("Entries")[5]
    book.paste("Entries", "F6", [["Phone", *header[5:]]])
    assert book.value("Entries", "A3").endswith(status.NOT_FITTED)
    areas = [edit.area for edit in book.run("pair").edits if isinstance(edit, SetPrintArea)]
    assert [area.width for area in areas if area.sheet == "Entries"] == [5]
    assert advice(book) == []
