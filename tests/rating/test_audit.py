"""Each test publishes ratings from the full facts, then hides some for the audit to find."""

import random
from datetime import date

import pytest

from benchmarks import audit as measured
from benchmarks import crosstables
from benchmarks.accuracy import share_within
from benchmarks.crosstables import FRACTIONS_SINCE, by_heading
from benchmarks.synthetic import swiss
from xlrating.crosstables.chart_range import read_wall_chart
from xlrating.event.entry import Background, History, Published
from xlrating.event.kind import Kind
from xlrating.event.section import Event
from xlrating.rating.audit import audit_table, audit_tables
from xlrating.rating.event import Run
from xlrating.rating.rules import newest_rules, rules_on
from xlrating.rating.section import Passes, rate_section


def crosstable(cells, hidden_facts=lambda entries: None):
    """The section as US Chess would print it, having known the hidden facts."""
    full, shown = read_wall_chart(cells).section, read_wall_chart(cells).section
    hidden_facts(full.entries)
    for entry, player in zip(
        shown.entries, rate_section(full, newest_rules(), Kind()), strict=True
    ):
        entry.published = Published(player.new_rating, player.new_games)
    return shown


def audited(section, progress=lambda share: None):
    return by_heading(audit_table(Run(section, newest_rules(), Kind(), ""), progress).table)


def established(players=16):
    header, *rows = swiss(players, 4, seed=3)
    return [header, *([*row[:3], 1310 + 13 * n, None, *row[5:]] for n, row in enumerate(rows))]


def test_a_section_with_nothing_hidden_agrees():
    assert {row["Finding"] for row in audited(crosstable(established()))} == {"Agrees."}


def test_a_hidden_start_is_fitted_and_named_as_fitted():
    cells = established()
    cells[1][3] = None

    def had_another_rating(entries):
        entries[0].background = Background(start_rating=1900, start_games=10)

    shares = []
    rows = audited(crosstable(cells, had_another_rating), shares.append)
    start = int(rows[0]["Finding"].split("fitted: ")[1].split(" on 10 games")[0])
    assert start == pytest.approx(1900, abs=3)
    opponent = rows[int(cells[1][5][1:]) - 1]
    assert "an opponent's start rating (No. 1, fitted)" in opponent["Finding"]
    assert abs(opponent["Fitted"] - opponent["Published"]) <= 1
    assert shares == sorted(shares)
    assert 0 < shares[-1] < 1


def test_a_floor():
    cells = [["No", "Rating", "R1"], [1, 1500, "L2"], [2, 1450]]
    rows = audited(crosstable(cells, lambda entries: setattr(entries[0].record, "floor", 1500)))
    assert rows[0]["Finding"] == f"Differs by {rows[0]['Difference']}: a floor at 1500."


def test_a_rounded_input():
    section = crosstable(established())
    section.entries[0].published = Published(section.entries[0].published.rating + 1)
    assert audited(section)[0]["Finding"] == "Differs by 1: a rounded input."


def test_a_history_of_wins():
    cells = [["No", "Rating", "R1", "R2"], [1, "1000P4", "W2", "L3"], [2, 1210], [3, 1310]]
    section = crosstable(cells, lambda all: setattr(all[0].record, "history", History.ALL_WINS))
    assert "(fitted: all wins)" in audited(section)[0]["Finding"]


def test_a_lone_difference_is_unexplained_and_accuses_nobody():
    section = crosstable(established())
    section.entries[0].published = Published(section.entries[0].published.rating + 37)
    first, *others = (row["Finding"] for row in audited(section))
    assert (first, set(others)) == ("Differs by 37: unexplained.", {"Agrees."})


@pytest.mark.parametrize("seed", range(5))
def test_a_reversed_result_is_pointed_at(seed):
    section = crosstable(established())
    one, other = measured.plant(section, random.Random(seed))
    rows = audited(section)
    assert {row["No"] for row in rows if "check the result" in row["Finding"]} == {one, other}
    assert f"against No. {other};" in rows[one - 1]["Finding"]
    assert not any("unexplained" in row["Finding"] for row in rows)


def test_real_sections(shared):
    sections = crosstables.load(shared / "crosstables/sections.jsonl")
    errors = list(measured.unseen_errors([s for s in sections if s["date"] >= FRACTIONS_SINCE]))
    assert share_within(errors, 1) >= 95
    caught, accused = measured.planted_errors(sections, 200, seed=4)
    assert caught >= 90
    assert accused <= 5


@pytest.mark.parametrize(
    ("day", "era"), [(date(2019, 5, 4), "2017-06-01 to 2023-01-31"), (date(2026, 5, 2), "newest")]
)
def test_a_crosstable_with_no_date_is_audited_by_the_rules_that_fit(day, era):
    section = read_wall_chart(established()).section
    for player in rate_section(section, rules_on(day), Kind()):
        player.entries[0].published = Published(player.new_rating)
    (audit,) = audit_tables(Event([section]), lambda run, share: None)
    assert {row["Finding"] for row in by_heading(audit.table)} == {"Agrees."}
    assert era in audit.basis


def test_ratings_that_fit_nothing_cost_a_bounded_number_of_trials_for_each_player(monkeypatch):
    section, chance = read_wall_chart(swiss(300, 7)).section, random.Random(1)
    for entry in section.entries:
        entry.published = Published((entry.record.rating or 1000) + chance.randint(-80, 80))
    trials, replace = [], Passes.replace
    monkeypatch.setattr(Passes, "replace", lambda *given: trials.append(1) or replace(*given))
    audited(section)
    assert len(trials) < 5 * len(section.entries)
