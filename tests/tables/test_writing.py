"""An event, written as input tables, reads back as itself."""

import pytest

from benchmarks import crosstables
from tests.desk import workbook_of
from tests.reading.helpers import event_in
from xlrating.rating.event import rate_event
from xlrating.tables.event import read_event
from xlrating.tables.input_tables import input_tables
from xlrating.tables.writing import rows_for


def read_back(event):
    return read_event(input_tables(workbook_of(rows_for(event))))


def ratings(event):
    return [
        sorted((row[0], row[3], row[4], round(row[8] or 0, 6)) for row in rated.table[1:])
        for rated in rate_event(event)
    ]


@pytest.mark.parametrize(
    "rows",
    [
        ["W2b,H,X3", "L1w,B,U", "U,U,F1"],
        ["N2,D3,F", "R1,U,U", "B,D1,Z"],
        ["N2,F2,B", "W3,F1,H", "L2,U,U"],
    ],
)
def test_every_kind_of_result_has_a_row(rows):
    lines = [f"{n},P{n},{1500 + n},{row}" for n, row in enumerate(rows, 1)]
    event = event_in("\n".join(["No,Name,Rating,R1,R2,R3", *lines]))
    results = [",".join(map(str, entry.results)) for entry in read_back(event).sections[0].entries]
    assert results == rows


def test_a_grid_gets_the_rounds_of_a_round_robin():
    event = event_in("No,Name,Rating,1,2,3\n1,A,1500,x,1,½\n2,B,1400,0,x,1\n3,C,1300,½,0,x")
    again = read_back(event)
    assert (ratings(again), again.sections[0].round_robin) == (ratings(event), True)


def test_every_real_section_keeps_its_ratings(shared):
    folder = shared / "crosstables"
    for real in crosstables.load(folder / "sections.jsonl") + crosstables.load(
        folder / "recent.jsonl"
    ):
        event = crosstables.event_of(real)
        (after,), (before,) = ratings(read_back(event)), ratings(event)
        # Only a no-show may be missing, who has become a withdrawal.
        played = {entry.number for entry in event.sections[0].entries if entry.rated_games}
        assert {row for row in before if row[0] in played} <= set(after) <= set(before), real
