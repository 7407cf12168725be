"""Dividing pages among sheets of paper."""

import io
import random
from itertools import pairwise

import openpyxl
import pytest

from xlrating.pages.page import NAME, Heading, Listing, Page, Topic
from xlrating.workbook.catalog import build
from xlrating.workbook.contents.layout import CODE_STEP, GRIDS, RowKind, grids_of, lay_out

GRID = GRIDS[Topic.PAIRINGS]
POINTS_A_LETTER = 5.25
"""Of a column's width, on Excel's screen. Printers make it more, and so shrink a page more."""


def page(section, *lengths):
    listings = [Listing([NAME], [[f"{section} {n}"] for n in range(rows)]) for rows in lengths]
    return Page(Topic.PAIRINGS, section, "", listings)


def papers(pages):
    rows = lay_out(pages, GRID)
    return [rows[top : top + GRID.paper_rows] for top in range(0, len(rows), GRID.paper_rows)]


def kinds(paper):
    return [row[0] // CODE_STEP for row in paper if row]


def test_a_round_of_120_players_in_four_sections_takes_at_most_eight_pages():
    chance = random.Random(1)
    for _ in range(2000):
        cuts = [0, *sorted(chance.sample(range(4, 117, 2), 3)), 120]
        sizes = [high - low for low, high in pairwise(cuts)]
        pages = [page("A", rows) for size in sizes for rows in (size // 2 + 1, size)]
        assert len(papers(pages)) <= 8, sizes


def test_each_paper_is_well_filled_begins_with_a_title_and_loses_no_row():
    chance = random.Random(2)
    for _ in range(200):
        pages = [page(name, chance.randint(1, 90)) for name in "ABCDE"]
        printed = papers(pages)
        assert all(kinds(paper)[:2] == [RowKind.TITLE, RowKind.HEADING] for paper in printed)
        assert all(len(kinds(paper)) > 0.65 * GRID.paper_rows for paper in printed[:-1])
        body = [row for paper in printed for row in paper if kinds([row]) == [RowKind.BODY]]
        assert [row[-1] for row in body] == [
            row[0] for one in pages for row in one.listings[0].rows
        ]


def test_a_page_of_several_lists_stays_on_one_paper():
    first, second = papers([page("Small", 14), page("Quad", 4, 6, 4, 4)])
    assert kinds(first).count(RowKind.TITLE) == kinds(second).count(RowKind.TITLE) == 1


@pytest.mark.parametrize(
    ("edition", "cells"),
    [(1, [1, "", "Ada", "", 3, 9]), (2, [1, "", "Ada", "Oak", "", "", 3, 9])],
)
def test_a_column_goes_where_the_sheet_is_formatted_for_it(edition, cells):
    headings = map(Heading, ("Place", "Name", "Unheard of", "Team", "Score", "Solkoff"))
    listing = Listing(list(headings), [[1, "Ada", "?", "Oak", 3, 9]])
    grid = grids_of(edition)[Topic.STANDINGS]
    assert lay_out([Page(Topic.STANDINGS, "Open", "", [listing])], grid)[-1][1:] == cells


def test_a_full_page_fits_on_letter_paper():
    workbook = openpyxl.load_workbook(io.BytesIO(build("round_robin")))
    for topic, grid in GRIDS.items():
        sheet = workbook[topic.value]
        columns = [
            one for one in sheet.column_dimensions.values() for _ in range(one.min, one.max + 1)
        ]
        width = POINTS_A_LETTER * sum(one.width for one in columns[: 1 + grid.least_printed])
        titles = sheet.row_dimensions[2].height + sheet.row_dimensions[3].height
        height = titles + grid.paper_rows * sheet.sheet_format.defaultRowHeight
        margins = sheet.page_margins
        across, down = (11, 8.5) if sheet.page_setup.orientation == "landscape" else (8.5, 11)
        scale = min(1, 72 * (across - margins.left - margins.right) / width)
        assert height * scale <= 72 * (down - margins.top - margins.bottom), topic
        assert scale > 0.9 or not grid.paper_rows, topic
