"""The real crosstables, against the values published with them."""

import csv
import json
from collections import Counter

import pytest

from tests.reading.helpers import games_of
from xlrating.functions import USCF_SECTION
from xlrating.rating.event import rate_event
from xlrating.reading import read_file
from xlrating.tables.cells.results import DIAGONAL


@pytest.fixture
def samples(shared):
    return shared / "samples"


def table_at(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines(), delimiter="\t"))


def number(text):
    return float(text) if text else None


def count_of(section):
    return Counter(r.outcome.code for entry in section.entries for r in entry.results if r)


@pytest.mark.parametrize(
    "name", ["dual", "quad", "reentry", "round-robin-grid", "unrated-forfeits"]
)
def test_msa(samples, name):
    (section,) = read_file(samples / f"msa-{name}.txt").sections
    rows = table_at(samples / f"msa-{name}.expected.tsv")
    assert len(section.entries) == int(rows[-1]["no"])
    for row in rows:
        entry = section.entries[int(row["no"]) - 1]
        record, published = entry.record, entry.published
        if section.kind.dual and row["system"] == "Q":
            record, published = entry.quick, entry.published_quick
        assert (entry.member_id, entry.state) == (row["id"], row["state"])
        assert entry.score == number(row["score"])
        assert (record.rating, record.games or None) == (
            number(row["pre"]),
            number(row["pre_games"]),
        )
        assert (published.rating, published.games) == (
            number(row["post"]),
            number(row["post_games"]),
        )
        cells = ["*" if r is DIAGONAL else str(r).rstrip("wb") for r in entry.results]
        assert cells == row["results"].split()
        assert "".join(r.color.value if r.color else "." for r in entry.results) == row["colours"]


def test_a_pasted_crosstable_gives_the_published_ratings(samples):
    pasted = [[line] for line in (samples / "msa-dual.txt").read_text("utf-8").splitlines()]
    expected = table_at(samples / "msa-dual.expected.tsv")
    for kind, system in ("dual", "R"), ("quick", "Q"):
        published = [int(row["post"]) for row in expected if row["system"] == system]
        ours = [row[4] for row in USCF_SECTION(pasted, "2021-03-20", kind)[1:]]
        assert ours == pytest.approx(published, abs=1)


def test_muir_regular(samples):
    path = samples / "muir-standings-regular.json"
    event = read_file(path)
    counts = count_of(event.sections[0])
    assert (len(games_of(event.sections[0])), counts["B"], counts["H"]) == (2 * 19, 1, 1)
    event.sections[0].entries[6].record.floor = 1500  # Which standings do not show.
    (rated,) = rate_event(event)
    published = [
        p["ratings"][0]["postRatingDecimal"] for p in json.loads(path.read_text())["items"]
    ]
    unrounded = rated.table[0].index("Unrounded")
    assert [row[unrounded] for row in rated.table[1:]] == pytest.approx(published, abs=0.02)


def test_muir_dual(samples):
    (section,) = read_file(samples / "muir-standings-dual.json").sections
    assert (len(section.entries), len(games_of(section)), count_of(section)["X"]) == (20, 2 * 33, 2)
    assert (section.entries[0].record.rating, section.entries[0].quick.rating) == (1383.58, 979.19)
    assert [entry.number for entry in section.entries if entry.quick.rating is None] == [7]


def test_a_report_of_two_sections(samples):
    event = read_file(samples / "dbf-two-sections")
    entries = [entry for section in event.sections for entry in section.entries]
    for entry, row in zip(
        entries, table_at(samples / "dbf-two-sections/expected.tsv"), strict=True
    ):
        assert (entry.member_id, entry.record.rating) == (row["id"], number(row["rating"]))
        cells = [str(r).upper() + "0" * (not r.opponent) for r in entry.results]
        assert (cells, entry.score) == (row["results"].split(), number(row["score"]))


@pytest.mark.parametrize(
    ("name", "players", "rounds"),
    [
        ("swisssys-standings.tsv", 34, 5),
        ("school-club-standings.tsv", 14, 3),
        ("trf16-open.trf", 284, 7),
        ("trf16-online.trf", 13, 10),
    ],
)
def test_standings_whose_totals_are_checked_in_reading(samples, name, players, rounds):
    (section,) = read_file(samples / name).sections
    assert (len(section.entries), section.rounds) == (players, rounds)


def test_the_games_of_a_large_trf(samples):
    (section,) = read_file(samples / "trf16-open.trf").sections
    counts = count_of(section)
    assert (len(games_of(section)), counts["X"], counts["B"]) == (2 * 970, 10, 1)


def test_a_typed_chart_equals_the_crosstable_it_was_typed_from(samples):
    (typed,) = read_file(samples / "typed-wall-chart.csv").sections
    (official,) = read_file(samples / "msa-dual.txt").sections
    assert games_of(typed) == games_of(official)
    assert [e.record for e in typed.entries] == [e.record for e in official.entries]


@pytest.mark.parametrize(
    "name",
    [
        "wintd-round-in-progress.txt", "uschess-report-text.txt", "saved-crosstable-page.html",
        "swisssys-event.sjson", "two-row-wall-chart.tsv", "tournament.pgn",
        "chess-results-export.xlsx",
    ],
)  # fmt: skip
def test_one_event_in_other_programs_files(shared, name):
    (rated,) = rate_event(read_file(shared / "cases" / name))
    finished, after_two_rounds = [1242, 1391, 1436, 1583, 1644], [1243, 1389, 1435, 1546, 1666]
    new_ratings = sorted(row[4] for row in rated.table[1:])
    assert new_ratings == (after_two_rounds if "wintd" in name else finished)
