"""What a click does around a command, in a host that is only a workbook's values."""

import io
import os
import stat
from datetime import datetime, timedelta
from itertools import count
from pathlib import Path

import pytest

from tests.desk import invented
from xlrating import cli
from xlrating.commands import private_files
from xlrating.commands.catalog import COMMANDS, Command
from xlrating.commands.dialog import Asking, Progress, Question, Reply
from xlrating.commands.menu import click
from xlrating.errors import FileError
from xlrating.tables.input_tables import Role
from xlrating.workbook.catalog import build
from xlrating.xlsx.sheets import read_workbook
from xlrating.xlsx.workbook import Write, written

ENTRIES = [["Name", "Rating"], *([player["Name"], player["Rating"]] for player in invented(4))]
WORKBOOK = read_workbook(build("swiss", {Role.ENTRIES: ENTRIES}))


class Spreadsheet:
    """Both the host and its one document."""

    name, copy_suffix, adapt, diagnose = "Invented Office", "", bytes, list

    def __init__(self, path):
        self.path, self.workbook = path, WORKBOOK

    def choose(self, key, *answers):
        self.answers, self.told = list(answers), None
        click(key, self)
        return self.told

    def active(self):
        return self

    def read(self):
        return self.workbook

    def apply(self, edits):
        self.workbook = written(self.workbook, [e for e in edits if isinstance(e, Write)])
        return []

    def save_copy(self, path):
        path.write_text(repr(self.workbook.sheets["Games"]), encoding="utf-8")

    def ask(self, question):
        return self.answers.pop(0)

    def tell(self, text, *, failed=False):
        self.told, self.failed = text, failed

    def nothing(self, *arguments):
        return None

    selection = select = show = open = close = type = goes_on_after = nothing


@pytest.fixture
def host(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    return Spreadsheet(tmp_path / "event.xlsx")


def run_as_room(monkeypatch, run):
    monkeypatch.setattr("xlrating.commands.room.run", run)


def test_the_last_five_copies_are_kept_for_this_user_alone(host, tmp_path, monkeypatch):
    minutes = count()

    class Clock:
        now = staticmethod(lambda: datetime(2026, 3, 28, 9) + timedelta(minutes=next(minutes)))

    monkeypatch.setattr(private_files, "datetime", Clock)
    for key in [*["pair", "undo_pairing"] * 3, "pair"]:
        host.choose(key)
    copies = private_files.dated_copies()
    assert [copy.name for copy in copies] == [f"2026-03-28 09.0{n}.00 event.xlsx" for n in "65432"]
    assert ["'P1'" in copy.read_text(encoding="utf-8") for copy in copies[:2]] == [True, False]
    if os.name == "posix":
        modes = [
            stat.S_IMODE(path.stat().st_mode) for path in (tmp_path / "data/xlrating", *copies)
        ]
        assert modes == [0o700, *[0o600] * 5]


def test_another_workbooks_copy_goes_only_with_age(host, tmp_path):
    Spreadsheet(tmp_path / "last year.xlsx").choose("pair")
    os.utime(private_files.dated_copies()[0], (0, 0))
    Spreadsheet(tmp_path / "other/event.xlsx").choose("pair")
    host.choose("pair")
    assert [copy.name[20:] for copy in private_files.dated_copies()] == ["event.xlsx"] * 2


def test_a_failed_copy_is_reported_and_stops_nothing(host, tmp_path):
    def fail(path):
        raise FileError("The disk is full.")

    host.save_copy = fail
    host.choose("post", tmp_path / "page.html")
    message = host.choose("pair")
    assert "paired round 1" in message
    assert "No dated copy could be saved, so save the workbook now: The disk is full." in message
    assert (host.failed, "page.html" in message) == (False, True)


def test_a_posted_page_follows_each_pairing(host, tmp_path):
    host.choose("post", page := tmp_path / "page.html")
    for key, is_paired in ("pair", True), ("undo_pairing", False), ("pair", True):
        host.choose(key)
        assert ("vs. P3" in page.read_text(encoding="utf-8")) == is_paired


def test_only_the_workbook_that_was_posted_writes_its_page(host, tmp_path):
    host.choose("post", page := tmp_path / "page.html")
    posted = page.read_bytes()
    Spreadsheet(tmp_path / "mailed.xlsx").choose("pair")
    host.choose("new_swiss", host.path)
    host.choose("pair")
    assert page.read_bytes() == posted


def test_a_page_that_is_no_longer_ours_is_left_alone(host, tmp_path):
    host.choose("post", page := tmp_path / "page.html")
    page.write_text("The club's home page")
    assert "has been moved or changed" in host.choose("pair")
    assert page.read_text() == "The club's home page"


def test_a_fault_is_told_and_logged_without_names(host, tmp_path, monkeypatch):
    run_as_room(monkeypatch, lambda request: {}["Ann Example"])
    assert "KeyError('Ann Example')" in host.choose("room")
    log = (tmp_path / "data/xlrating/fault.log").read_text(encoding="utf-8")
    assert ("KeyError" in log, "test_click.py" in log, "Ann" in log) == (True, True, False)


def test_the_check_names_the_step_that_fails_but_not_the_user(host, tmp_path):
    host.open = lambda path: path.with_name("gone").read_bytes()
    assert "PROBLEM  Open it: " in host.choose("doctor")
    log = (tmp_path / "data/xlrating/check.log").read_text(encoding="utf-8")
    assert (host.failed, "PROBLEM" in log, tmp_path.name in log) == (True, True, False)


def test_the_check_fails_where_nothing_calculates(host):
    host.open = lambda path: host
    assert "PROBLEM  Type the results: " in host.choose("doctor")


@pytest.mark.parametrize(("on_stop", "told"), [("", None), ("erase", "Kept what there was.")])
def test_a_stopped_job_can_keep_its_work(host, monkeypatch, on_stop, told):
    steps = {None: Progress("Half", 0.5, on_stop), True: Reply("Kept what there was.")}
    run_as_room(monkeypatch, lambda request: steps[request.options["erase"]])
    assert host.choose("room") == told


@pytest.mark.parametrize(("on_stop", "status"), [("", 130), ("erase", 0)])
def test_ctrl_c_can_keep_a_jobs_work(monkeypatch, on_stop, status):
    steps = [Progress("Half", 0.5, on_stop)]

    def run(request):
        if not steps and not request.options["erase"]:
            raise KeyboardInterrupt
        return steps.pop() if steps else Reply("Kept what there was.")

    run_as_room(monkeypatch, run)
    assert cli.main(["room", "event.xlsx"]) == status


@pytest.mark.parametrize(
    ("option", "typed", "printed"),
    [
        ([], "2\n", "Picked K-6"),
        ([], "\n", "Picked K-3"),
        ([], "3\n", "Nothing was changed."),
        (["--yes"], None, "Picked K-3"),
        ([], None, "Which?\n  K-3\n  K-6\nNothing was changed. Answer with --section S."),
    ],
)
def test_a_pick_list_on_the_command_line(monkeypatch, capsys, option, typed, printed):
    def run(request):
        if section := request.options["section"]:
            return Reply(f"Picked {section}")
        return Question("section", Asking.CHOICE, "Which?", choices=["K-3", "K-6"])

    run_as_room(monkeypatch, run)
    monkeypatch.setitem(COMMANDS, "room", Command("room", "ask", COMMANDS["pair"].options))
    monkeypatch.setattr("sys.stdin", terminal := io.StringIO(typed))
    terminal.isatty = lambda: typed is not None
    cli.main(["room", "event.xlsx", *option])
    assert printed in "".join(capsys.readouterr())
