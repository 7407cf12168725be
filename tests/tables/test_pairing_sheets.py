"""Pairing sheets that hold more than one section."""

import pytest

from tests.reading.helpers import cells_of, event_in
from xlrating.crosstables.layouts import read_tables
from xlrating.reading import read_file

PLAYERS = "Section,Name,Rating\nOpen,Ann,1800\nOpen,Bo,1700\nReserve,Cy,1100\nReserve,Di,1000\n\n"
RATED = "White,White rating,Black,Black rating,Result"
TWO_SECTIONS = {"Open": ["Ann W2w", "Bo L1b"], "Reserve": ["Cy L2w", "Di W1b"]}


def sections_of(event):
    return {
        section.name: [f"{entry.name} {entry.results[0]}" for entry in section.entries]
        for section in event.sections
    }


@pytest.mark.parametrize(
    "text",
    [
        f"{PLAYERS}Section,Round,White,Black,Result\nOpen,1,Ann,Bo,1-0\nReserve,1,Cy,Di,0-1",
        f"{PLAYERS}Section,Round,White,Black,Score\nOpen,1,1,2,1\nReserve,1,1,2,0",
        f"Section,{RATED}\nOpen,Ann,1800,Bo,1700,1-0\nReserve,Cy,1100,Di,1000,0-1",
        f"Section: Open\n{RATED}\nAnn,1800,Bo,1700,1-0\nSection: Reserve\nCy,1100,Di,1000,0-1",
        f"Open section - Round 1\n{RATED}\nAnn,1800,Bo,1700,1-0\n\nReserve section - Round 1\n"
        f"{RATED}\nCy,1100,Di,1000,0-1",
    ],
)
def test_sections_by_column_or_by_title(text):
    assert sections_of(event_in(text)) == TWO_SECTIONS


def test_a_sheet_for_each_section():
    sheets = {
        "Open": cells_of(f"{RATED}\nAnn,1800,Bo,1700,1-0"),
        "Reserve": cells_of(f"{RATED}\nCy,1100,Di,1000,0-1"),
    }
    assert sections_of(read_tables(sheets)) == TWO_SECTIONS


def test_the_sample_in_two_sections(shared):
    event = read_file(shared / "cases/pairings-in-sections.csv")
    assert [(s.name, len(s.entries)) for s in event.sections] == [("Open", 2), ("U1200", 2)]
