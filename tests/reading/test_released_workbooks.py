"""Workbooks that were filled in with each release go through every command that takes a file."""

import shutil
from pathlib import Path

import pytest

from tests.lookup.conftest import server  # noqa: F401
from xlrating.cli import main
from xlrating.reading import read_file
from xlrating.xlsx.editing import edited
from xlrating.xlsx.workbook import Area, Write

SAVED = sorted((Path(__file__).parents[1] / "workbook").glob("format_[12]/*.xlsx"))
EVENTS = [path for path in SAVED if path.stem in ("swiss", "quads", "round_robin")]


def label(path):
    return f"{path.parent.name}-{path.stem}"


def facts(path):
    """Who is in each section, and with what results."""
    return [
        (section.name, entry.name, entry.member_id, entry.record, list(filter(None, entry.results)))
        for section in read_file(Path(path)).sections
        for entry in section.entries
    ]


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(line):
        assert main(line.split()) == 0, capsys.readouterr().err
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize("saved", SAVED, ids=label)
def test_a_copy_gives_the_same_ratings_after_each_command_that_rewrites_it(saved, run):
    shutil.copy(saved, "old.xlsx")
    ratings = run("rate old.xlsx")
    run(f"new {saved.stem} new.xlsx --from old.xlsx")
    run("recalc new.xlsx")
    if saved.stem != "calculator":
        run("room new.xlsx")
    run("convert new.xlsx --for lite -o lite.xlsx")
    assert run("rate new.xlsx") == run("rate lite.xlsx") == ratings
    assert Path("old.xlsx").read_bytes() == saved.read_bytes()


@pytest.mark.parametrize("saved", EVENTS, ids=label)
def test_an_event_is_posted_reported_and_carried_on_with_everyone_in_it(saved, run):
    shutil.copy(saved, "old.xlsx")
    names = {name for _, name, *_ in facts("old.xlsx")}
    run("rate old.xlsx -o copy.xlsx")
    assert facts("copy.xlsx") == facts("old.xlsx")
    run("post old.xlsx -o page.html")
    page = Path("page.html").read_text(encoding="utf-8")
    assert all(name in page for name in names)
    run("report old.xlsx -o report")
    assert len(facts("report")) == len(facts("old.xlsx"))
    run(f"new {saved.stem} next.xlsx --entries old.xlsx")
    assert {name for _, name, *_ in facts("next.xlsx")} == names
    run("pair next.xlsx --yes")
    assert all(section.games for section in read_file(Path("next.xlsx")).sections)


@pytest.mark.parametrize("saved", [path for path in EVENTS if path.stem == "swiss"], ids=label)
def test_a_swiss_is_looked_up_renamed_and_paired_on_with_its_results_kept(saved, run, server):  # noqa: F811
    shutil.copy(saved, "event.xlsx")
    if saved.parent.name == "format_1":
        run("new swiss upgraded.xlsx --from event.xlsx")
        Path("upgraded.xlsx").replace("event.xlsx")
    before, section = facts("event.xlsx"), read_file(Path("event.xlsx")).sections[0]
    run("lookup event.xlsx --yes")
    run(f"rename event.xlsx --section {section.name} --to Top")
    one_more_round = Write(Area("Sections", section.row, 3), [[section.latest_round + 1]])
    Path("event.xlsx").write_bytes(edited(Path("event.xlsx").read_bytes(), [one_more_round]))
    assert f"round {section.latest_round + 1}" in run("pair event.xlsx --section Top --yes")
    run("pair event.xlsx --section Top --undo")
    assert [fact[1:] for fact in facts("event.xlsx")] == [fact[1:] for fact in before]
