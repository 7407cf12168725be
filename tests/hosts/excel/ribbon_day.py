"""A director's day on the Chess tab: the interpreted VBA, xlwings' real DLL and a real server.

This runs in the Windows Python. Each step notes what happened, for the tests to judge.
"""

import os
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.hosts.excel.interpreted import ENTER, Excel
from tests.hosts.excel.windows_side import Windows, setting
from tests.lookup.stand_in import serving
from xlrating.commands.catalog import MENU
from xlrating.hosts.excel.installation import install
from xlrating.hosts.excel.location import addin_path

PAGE = "round #1, K-3.html"
ONEDRIVE = r"Software\SyncEngines\Providers\OneDrive\Personal"
PLAYERS = [
    ("Ann Example", "90000011", 1500),
    ("Zoë Example", "90000012", 1400),
    ("Cy Example", "90000013", 1300),
    ("Di Example", "90000014", 1200),
]


class Desk:
    def __init__(self, folder):
        self.folder, self.messages = Path(folder), {}
        self.excel = Excel(addin_path(), Windows())

    def click(self, key, *answers):
        message = self.excel.click(key, *answers)
        self.messages.setdefault(key, []).append((self.excel.director.seen[-1][0], message))

    def path(self, name):
        return str(self.folder / name)

    def rows(self, sheet, cells):
        return self.excel.evaluate(f'Worksheets("{sheet}").Range("{cells}").Value2')

    def type(self, sheet, cell, text):
        self.excel.sheet(sheet).set_value(cell, text)

    def selected(self):
        return tuple(self.excel.evaluate("Array(ActiveSheet.Name, ActiveCell.Address)"))


def whole_day(folder, old_workbook):
    with serving() as us_chess:
        for name, member_id, rating in PLAYERS:
            us_chess.add(member_id, name, {"R": {"rating": rating}})
        os.environ.update(APPDATA=folder, LOCALAPPDATA=folder, XLRATING_API_URL=us_chess.address)
        install()
        desk = Desk(folder)
        sign_ups = "".join(f"{name},{member_id},{rating}\n" for name, member_id, rating in PLAYERS)
        Path(desk.path("list.csv")).write_text(f"Name,ID,Rating\n{sign_ups}", "utf-8")
        with desk.excel.keeping_stored_values():
            seen = _event(desk)
            _other_items(desk, old_workbook)
        _refused_formula(desk)
    return seen | {"messages": desk.messages}


def _event(desk):
    seen = {}
    desk.click("new_swiss_from_list", desk.path("list.csv"), desk.path("event.xlsx"))
    desk.click("lookup")
    desk.click("pair")
    seen["round 1"], seen["selected"] = desk.rows("Games", "B7:G9"), desk.selected()
    desk.click("pair")
    seen["after a second click"] = desk.rows("Games", "B7:G9")

    desk.type("Games", "H7", "1")
    desk.type("Games", "H8", "maybe")
    desk.click("pair")
    seen["mistake"] = desk.selected()
    desk.type("Games", "H8", "d")
    with _browser(desk.folder) as opened:
        desk.click("post", desk.path(PAGE))
        seen["opened page"] = opened()
    desk.excel.sheet("Games").sheet.vba_get("Protect")
    desk.click("pair")
    desk.excel.sheet("Games").sheet.vba_get("Unprotect")
    seen["rounds after a refusal"] = desk.rows("Games", "B7:B10")
    desk.click("pair_section", ENTER)
    seen["rounds"] = desk.rows("Games", "B7:B10")

    seen["before a swap"] = desk.rows("Games", "E10:G10")
    desk.excel.range("G10", "Games").vba_get("Select")
    desk.click("swap", ENTER, lambda names: _starting(names, seen["before a swap"][0][0]))
    seen["after a swap"] = desk.rows("Games", "E10:G10")
    for down, latecomer in enumerate(["Ed Example", "Flo Example"], len(PLAYERS) + 1):
        desk.excel.type_under("Entries", "Name", latecomer, down)
    desk.click("fix_round")
    desk.click("undo_pairing")
    seen["rounds after undoing"] = desk.rows("Games", "B7:B10")
    desk.click("rename", ENTER, "Младшие")
    seen["section"] = desk.rows("Games", "A7")

    desk.click("room")
    desk.excel.workbook.vba_get("SaveAs", [desk.path("as edited.xlsx")])
    desk.click("copies", ENTER, desk.path("copy.xlsx"))
    desk.click("new_example", desk.path("example.xlsx"))
    with _onedrive(desk.folder) as address:
        desk.click("report", f"{address}/report")
    desk.click("move", ENTER, ENTER)
    return seen


def _starting(choices, name):
    return next(choice for choice in choices if choice.startswith(name))


def _other_items(desk, old_workbook):
    desk.click("open_results", desk.path("example.xlsx"), desk.path("results.xlsx"))
    desk.click("upgrade", old_workbook, desk.path("upgraded.xlsx"))
    for item in MENU:
        if item.key.startswith("new_") and item.key not in desk.messages:
            sign_ups = [desk.path("list.csv")] * item.key.endswith("_from_list")
            desk.click(item.key, *sign_ups, desk.path(f"{item.key}.xlsx"))


def _refused_formula(desk):
    desk.excel.add_workbook()
    desk.type(1, "A1", "=USCF_K(1500,-1,4)")
    desk.excel.application.on_calculating = lambda: desk.excel.call("USCF_K", 1500.0, -1.0, 4.0)
    desk.click("why")


def check_installation(folder):
    """The message and the log. The workbook's own cells call the add-in here."""
    os.environ.update(APPDATA=folder, LOCALAPPDATA=folder)
    install()
    excel = Excel(addin_path(), Windows())
    with excel.cells_calling_addin():
        message = excel.click("doctor")
    log = Path(folder, "xlrating/check.log").read_text("utf-8")
    return message, log, excel.evaluate("Workbooks.Count")


@contextmanager
def _browser(folder):
    """A program for .html files that notes its file. Gives a function that waits for the note."""
    note = folder / "opened.txt"

    def opened():
        deadline = time.monotonic() + 30
        while not (note.exists() and note.read_text()) and time.monotonic() < deadline:
            time.sleep(0.1)
        return note.read_text()

    code = f"import sys; open(r'{note}', 'w').write(sys.argv[1])"
    command = f'"{sys.executable}" -c "{code}" "%1"'
    kind, opener = r"Software\Classes\.html", r"Software\Classes\noted\shell\open\command"
    with (
        setting(kind, "", "REG_SZ", "noted", whole_machine=True),
        setting(opener, "", "REG_SZ", command, whole_machine=True),
    ):
        yield opened


@contextmanager
def _onedrive(folder):
    """Make the folder a personal OneDrive, and give its web address. Nothing is sent there."""
    values = {"UrlNamespace": "https://d.docs.live.net", "CID": "0a1b", "MountPoint": str(folder)}
    with ExitStack() as stack:
        for name, value in values.items():
            stack.enter_context(setting(ONEDRIVE, name, "REG_SZ", value))
        yield "https://d.docs.live.net/0A1B"
