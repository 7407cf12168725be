"""Whatever is typed, both of the event workbook's calls answer with a block of the right size."""

import random
from datetime import date

import pytest

from xlrating.functions import USCF_WORKBOOK
from xlrating.tables.input_tables import Role
from xlrating.workbook import status
from xlrating.workbook.catalog import EXAMPLES
from xlrating.workbook.contents.event import BLOCK
from xlrating.workbook.status import LONGEST_TEXT

ROOM = [[9, 9, 9, 1, 0]] * 5 + [[150, 16, 40, 9, "0"]] * 9
STRAY = [
    "", "", "", 0, 1, 2, 3, 7, 101, -1, 2.5, "x" * 400, "#REF!", "B", "X", "1-½ ruled", "yes",
    "Quad 1", "quads", "match", "round robin", "double", "K-3", "Unr", "Ada Rookwood", "99000002",
    "G/5;d0", "2001 formulas", "Cumulative", date(1999, 1, 1), True,
]  # fmt: skip


@pytest.mark.parametrize("template", ["swiss", "quads", "round_robin"])
def test_no_stray_cell_makes_a_call_fail(template):
    chance, example = random.Random(template), EXAMPLES[template]()
    for _ in range(60):
        tables = [[list(row) for row in rows] for rows in example.values()]
        for _ in range(chance.randint(1, 4)):
            row = chance.choice(chance.choice(tables))
            row[chance.randrange(len(row))] = chance.choice(STRAY)
        small = USCF_WORKBOOK(*tables, ROOM)
        large = USCF_WORKBOOK(*tables, ROOM, 1, chance.choice(["Ada Rookwood", "Dev Knightley"]))
        assert [len(row) for row in small] == [status.CHECKS_WIDTH] * status.CHECKS_HEIGHT
        assert [len(row) for row in large] == [16] * (BLOCK.head_height + 9 * 150)
        texts = {
            cell
            for row in small + large[: BLOCK.head_height]
            for cell in row
            if isinstance(cell, str)
        }
        assert max(map(len, texts)) <= LONGEST_TEXT


def test_a_workbook_that_lacks_some_output_sheets_still_calculates():
    """So a sheet can be added to new workbooks without breaking those already saved."""
    inputs = [[role.value, 9, 9, 9, 1, 0] for role in Role]
    room = [*inputs, ["Ratings", 90, 15, 90, 15, ""], ["Edition", 2, "", "", "", ""]]
    block = USCF_WORKBOOK(*EXAMPLES["swiss"]().values(), room, 1)
    assert block[0][0].endswith(": Ratings")
    assert len(block) == BLOCK.head_height + 90
    assert any("Ada Rookwood" in row for row in block)
