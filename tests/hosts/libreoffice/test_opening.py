"""Workbooks that come from a crash or from Excel, in a LibreOffice that has just started."""

import stat
from pathlib import Path, PureWindowsPath

from tests.hosts.libreoffice.director import Director
from tests.hosts.libreoffice.test_menu import TABLES
from tests.hosts.office import started
from tests.xlsx.small_books import book, saved
from xlrating.cli import main
from xlrating.workbook.catalog import build
from xlrating.xlsx.package import read_parts, write_parts
from xlrating.xlsx.spellings import spelled_for_excel

ADDIN = PureWindowsPath(r"C:\Users\Invented\AppData\Roaming\Microsoft\Excel\XLSTART\xlrating.xlam")


def test_a_crash_loses_only_what_came_after_the_last_pairing(installed, tmp_path):
    (path := tmp_path / "crashing.xlsx").write_bytes(build("swiss", TABLES))
    with started(installed, dialogs=True) as office:
        office.ask("open", path.as_uri(), False)
        director = Director(office.front_book())
        office.click("Pair next round")
        director.paste("Games", min(director.playing()), "Result", ["1"] * 5)
        office.click("Pair next round")
        games = director.records("Games")
        office.crash()
    assert [game["Round"] for game in games.values()] == [1] * 5 + [2] * 5

    with started(installed, dialogs=True) as office:
        office.click("Go back to a copy…", answers=[True, tmp_path / "recovered.xlsx"])
        director = Director(office.front_book())
        assert director.records("Games") == games
        director.paste("Games", min(director.playing()), "Result", ["0"] * 5)
        assert "paired round 3" in office.click("Pair next round")[-1]
    assert main(["rate", str(tmp_path / "recovered.xlsx")]) == 0
    copies = Path(installed.settings["XDG_DATA_HOME"]).rglob("* crashing.ods")
    assert {stat.S_IMODE(copy.stat().st_mode) for copy in copies} == {0o600}


def test_a_workbook_from_excel_calculates_and_is_saved_with_plain_names(installed, tmp_path):
    own = book({"A1": "=ELO_K(2450)+1", "B1:C1": '=USCF_FLOOR(1941)&"[1]!ELO_K("'})
    for name, content in {"event": build("swiss", TABLES), "own": saved(own)}.items():
        parts = spelled_for_excel(read_parts(content), ADDIN)
        (tmp_path / f"{name}.xlsx").write_bytes(write_parts(parts))
    with started(installed, dialogs=True) as office:
        with office.open(tmp_path / "event.xlsx", hidden=False) as event:
            assert not event.is_modified()
            director = Director(event)
            director.type("Entries", director.first_free_row("Entries"), Name="Lee", Section="Open")
            assert any("Lee" in row for row in event.rows("Wall chart"))
            assert "paired round 1" in office.click("Pair next round")[0]
            event.save(tmp_path / "back.xlsx")
        with office.open(tmp_path / "own.xlsx") as opened:
            assert opened.rows("Main") == [[11, "1700[1]!ELO_K(", "1700[1]!ELO_K("]]
    parts = read_parts((tmp_path / "back.xlsx").read_bytes())
    assert [name for name, part in parts.items() if b"[1]!" in part] == []
