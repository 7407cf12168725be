"""The club workbook, recalculated after each edit and in a running LibreOffice."""

import pytest

from tests.workbook.events import Saved, cells_in
from xlrating.commands.menu import choose
from xlrating.errors import TableError
from xlrating.functions import USCF_SEASON
from xlrating.reading import read_file
from xlrating.reading.entry_lists import entries_from
from xlrating.tables.input_tables import Role
from xlrating.workbook.capacity import Capacity
from xlrating.workbook.catalog import build
from xlrating.workbook.contents.plot import GRIDLINES, plot_of
from xlrating.workbook.examples import invented_id, invented_name
from xlrating.workbook.sheets.club import example
from xlrating.workbook.status import NO_MISTAKES, NO_ROOM, NOT_FITTED
from xlrating.xlsx.package import read_parts


def leaderboard(book):
    return [row for row in cells_in(book, "Leaderboard", "A4:L200") if any(row)]


def season(tables):
    return [row[:12] for row in USCF_SEASON(tables[Role.ENTRIES], tables[Role.GAMES])]


def saved(book, tmp_path):
    (path := tmp_path / "club.xlsx").write_bytes(book.content)
    return path


def test_the_sheet_the_function_and_the_command_agree(tmp_path):
    book = Saved(example(), "club")
    [rated] = read_file(saved(book, tmp_path))
    assert leaderboard(book) == season(example()) == [row[:2] + row[3:] for row in rated.table]
    assert (book.value("Games", "A2"), book.value("Leaderboard", "A1")) == (NO_MISTAKES, "")


def test_a_new_event_takes_the_members_with_their_ids(tmp_path):
    header, *rows = entries_from(saved(Saved(example(), "club"), tmp_path)).rows
    assert {row[header.index("ID")] for row in rows} == set(map(invented_id, range(12)))
    again = Saved({Role.ENTRIES: [header, *rows]}, "club")
    assert "Byes" not in again.rows("Entries")[5]
    assert len(leaderboard(again)) == 13


def test_the_sheet_and_the_command_name_the_same_mistakes(tmp_path):
    book = Saved(example(), "club")
    book.paste("Games", "A7", [["", "", "Ada Rookwood", "Ben Bishop", "1"]])
    book.paste("Club", "B8", [["Glicko"]])
    with pytest.raises(TableError) as refusal:
        read_file(saved(book, tmp_path))
    assert [str(found.location) for found in refusal.value.problems] == [
        "Club!B8",
        "Games!A7",
        "Games!D7",
    ]
    assert book.value("Games", "A2") == f"3 mistakes. The first: {refusal.value.problems[1]}"
    assert leaderboard(book) == []


def test_the_leaderboard_says_when_it_needs_room_and_the_menu_makes_it():
    book = Saved({}, "club", Capacity(players=40))
    for count, advice in (35, NOT_FITTED), (70, NO_ROOM):
        book.paste("Entries", "A7", [[invented_name(n), "", 900 + n] for n in range(count)])
        assert book.value("Leaderboard", "A1") == advice
    book.apply(choose("room", book.workbook, {}).edits)
    assert (book.value("Leaderboard", "A1"), len(leaderboard(book))) == ("", 71)


def test_the_chart_follows_who_is_picked():
    book = Saved(example(), "club")
    book.paste("Rating history", "A5", [["hana tempo"]])
    assert any(row[4:7:2] == ["Hana Tempo", "Ada Rookwood"] for row in book.rows("Workings"))
    book.paste("Rating history", "A5", [["Nobody"]])
    assert '"Nobody" is not a listed player' in book.value("Rating history", "A1")


@pytest.mark.parametrize(
    ("low", "high", "labels"),
    [(1210, 1854, (1200, 2000)), (1641, 1641, (1640, 1680)), (405, 598, (400, 600))],
)
def test_the_charts_axis_fits_the_ratings(low, high, labels):
    _, *rows = plot_of([["Date", "Al"], [1, low], *[[2, high]] * GRIDLINES])
    assert (int(rows[0][2]), int(rows[GRIDLINES - 1][2])) == labels
    assert all(1 <= row[4] <= GRIDLINES for row in rows)


def test_the_legend_does_not_lie_over_the_chart():
    chart = read_parts(build("club"))["xl/charts/chart1.xml"].decode()
    assert '<overlay val="0"' in chart.partition("<legend>")[2]


def test_in_libreoffice_a_typed_game_reaches_the_leaderboard(office, tmp_path):
    tables = example()
    (path := tmp_path / "club.xlsx").write_bytes(build("club", tables))
    game = ["2026-06-02", invented_name(10), invented_name(0), "1"]
    tables[Role.GAMES].append(game)
    with office.open(path) as book:
        for column, text in zip("ACDE", game, strict=True):
            book.type("Games", f"{column}150", text)
        assert book.value("Games", "A2") == NO_MISTAKES
        assert leaderboard(book) == season(tables)
