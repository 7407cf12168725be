"""A chart that a workbook holds twice counts once."""

import pytest

from tests.reading.helpers import MSA, cells_of, event_in, games_of
from xlrating.crosstables.layouts import read_tables
from xlrating.errors import TableError

HEADER = "No,Name,Rating,R1,R2,R3\n"
CHART = HEADER + "1,Ann,900,W4,L2,D3\n2,Bo,800,W3,W1,W4\n3,Cy,700,L2,L4,D1\n4,Di,600,L1,W3,L2"
BY_PLACE = HEADER + "1,Bo,800,W4,W2,W3\n2,Ann,900,W3,L1,D4\n3,Di,600,L2,W4,L1\n4,Cy,700,L1,L3,D2"
AFTER_ROUND_1 = HEADER + "1,Ann,900,W4\n2,Bo,800,W3\n3,Cy,700,L2\n4,Di,600,L1"
OTHER_RESULT = CHART.replace("D3", "W3").replace("D1", "L1")


def sections_in(**sheets):
    return read_tables({name: cells_of(text) for name, text in sheets.items()}).sections


@pytest.mark.parametrize("copy", [CHART, BY_PLACE, AFTER_ROUND_1])
def test_a_copy_counts_once(copy):
    for sheets in {"Backup": copy, "Open": CHART}, {"Open": f"{CHART}\n\nBackup\n{copy}"}:
        (section,) = sections_in(**sheets)
        assert len(games_of(section)) == 12


def test_a_crosstable_pasted_twice_and_a_copied_pairing_sheet():
    assert len(event_in(MSA * 2).sections) == 1
    games = "White,White rating,Black,Black rating,Result\nAnn,900,Bo,800,1-0"
    (section,) = sections_in(Games=games, Backup=games)
    assert len(games_of(section)) == 2


@pytest.mark.parametrize("copy", [OTHER_RESULT, CHART.replace("900", "950")])
def test_copies_that_disagree_are_a_question(copy):
    with pytest.raises(TableError, match=r'Is the chart at row 2 of "Backup" a copy of .*"Open"'):
        sections_in(Open=CHART, Backup=copy)


@pytest.mark.parametrize(
    "sheets",
    [
        {"A": f"2026-03-28\n{CHART}", "B": f"2026-04-04\n{CHART}"},
        {"A": f"G/30;d5\n{CHART}", "B": f"G/5;d0\n{CHART}"},
        {"A": CHART, "B": f"Section: Afternoon\n{OTHER_RESULT}"},
        {"A": CHART, "Side game": f"{HEADER}1,Ann,900,W2\n2,Di,600,L1"},
    ],
)
def test_the_same_players_may_play_another_section(sheets):
    assert len(sections_in(**sheets)) == 2
