"""The calculator, recalculated after each edit and in a running LibreOffice."""

import pytest

from tests.workbook.events import Saved, cells_in
from xlrating.errors import TableError
from xlrating.functions import USCF_NEWRATING
from xlrating.rating.calculator import card_ratings
from xlrating.tables.input_tables import card_table
from xlrating.workbook.catalog import build
from xlrating.workbook.sheets.calculator import example
from xlrating.xlsx.package import read_parts

SHEET, RATING, FIRST_GAME = "Calculator", "B5", "A18"


def steps(book):
    return dict(cells_in(book, SHEET, "F5:G15"))


def filled(rating, *games):
    book = Saved({}, "calculator")
    book.paste(SHEET, RATING, [[rating]])
    book.paste(SHEET, FIRST_GAME, [["", *game] for game in games])
    return book


def test_the_steps_are_live_and_no_formula_measures_its_own_table():
    parts = read_parts(build("calculator"))
    sheet = parts["xl/worksheets/sheet2.xml"].decode()
    for name in "EXPECT", "NE", "K", "BONUS", "NEWRATING", "FLOOR":
        assert f"USCF_{name}(" in sheet
    assert not any(b"ROWS(" in part or b"COLUMNS(" in part for part in parts.values())


def test_the_sheet_and_the_command_agree():
    book = Saved(example(), "calculator")
    table = card_table(book.workbook)
    printed, shown = {row[0]: row[1] for row in card_ratings(table, table).table}, steps(book)
    for step in "Formula", "Score", "K", "Bonus", "New rating", "Score needed":
        assert shown[step] == pytest.approx(printed[step], abs=0.005)
    assert (shown["Floor"], shown["Change"]) == (1500, shown["New rating"] - 1642)


def test_the_2001_examples_agree_with_their_printed_answers():
    rows = Saved({}, "calculator").rows("2001 examples")
    labels = ("New rating", "Effective games", "K", "Expected score", "Bonus", "Floor from")
    answers = [row[1:3] for row in rows if row and str(row[0]).startswith(labels) and row[1:]]
    assert len(answers) == 9
    assert all(calculated == pytest.approx(printed, abs=0.04) for calculated, printed in answers)


@pytest.mark.parametrize("rating", ["1500P6", "Unr"])
def test_the_special_formula_shows_no_k_or_bonus(rating):
    shown = steps(filled(rating, [1400, "W"], [1550, "L"], [1650, "D"]))
    expected = USCF_NEWRATING(rating, None, [1400, 1550, 1650], [1, 0, 0.5])
    assert [shown[step] for step in ("Formula", "K", "Bonus")] == ["Special", "", ""]
    assert shown["New rating"] == expected


def test_the_chart_counts_games_to_come_and_leaves_out_forfeits():
    book = filled(1500, [1400, "W"], [1550, "X"], [1650, ""])
    plot = [row[7:12] for row in book.rows("Workings")[3:44]]
    lowest, step = int(plot[0][2]), int(plot[1][2]) - int(plot[0][2])
    curve = {x: round(lowest + (y - 1) * step) for *_, x, y in plot}
    assert curve == {s / 2: USCF_NEWRATING(1500, None, [1400, 1650], s / 2) for s in range(5)}
    assert steps(book)["New rating"] == USCF_NEWRATING(1500, None, 1400, 1)


def test_every_mistake_is_counted_and_placed():
    book = filled("700P", ["Unr", "W"])
    assert book.value(SHEET, "A2").startswith("2 mistakes. The first: Calculator!B6")
    assert set(steps(book).values()) == {""}
    with pytest.raises(TableError) as refusal:
        card_ratings(card_table(book.workbook), card_table(book.workbook))
    assert [str(problem.location) for problem in refusal.value.problems] == [
        f"{SHEET}!B6",
        f"{SHEET}!B18",
    ]


def test_in_libreoffice_a_deleted_or_inserted_game_row_does_no_harm(office, tmp_path):
    path = tmp_path / "calculator.xlsx"
    path.write_bytes(build("calculator", example()))
    with office.open(path) as book:
        book.select(SHEET, "A18")
        book.dispatch(".uno:DeleteRows")
        book.dispatch(".uno:InsertRowsBefore")
        book.paste(SHEET, FIRST_GAME, [["", 2000, "D"]])
        opponents, results = [2000, 1605, 1731, 1822, 1766], list("DWWDW")
        assert steps(book)["New rating"] == USCF_NEWRATING(1642, None, opponents, results)
        assert book.value(SHEET, "A2").startswith("No mistakes found. G/90;+30.")
