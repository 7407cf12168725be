"""The example tables of the manual's page on wall charts."""

import re
from pathlib import Path

from tests.reading.helpers import results_of, section_in

PAGE = Path(__file__).parents[2] / "docs" / "wall-chart.md"


def test_the_examples_read_as_the_page_says():
    tables = re.findall(
        r"^\| (?:No|Round) \|.*\n(?:\|.*\n)+", PAGE.read_text("utf-8"), re.MULTILINE
    )
    assert [results_of(section_in(table)) for table in tables] == [
        ["W4 D2 W3", "W5 D1 H", "B W4 L1", "L1 L3 W5", "L2 B L4"],
        ["U W2 D3", "L1 U W3", "D1 L2 U"],
        ["W2w D3b", "L1b U", "B D1w"],
    ]
