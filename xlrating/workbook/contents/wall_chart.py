"""Fitting what a sheet of the wall chart template prints to its players."""

from xlrating.tables.cells.values import cell_at, whole_in
from xlrating.tables.chart_layout import RATING_COLUMNS, answers_in, without_answers
from xlrating.tables.table import InputTable
from xlrating.tables.wall_chart import find_chart_header, player_rows
from xlrating.workbook.capacity import Capacity
from xlrating.xlsx.workbook import Area, Edit, SetPrintArea, Workbook, Write

_ROWS_OF_AN_EMPTY_CHART = 24


def printed_rows_cell(answer: Area) -> Area:
    """The hidden cell beside the answer that holds the number of the last printed row."""
    return Area(answer.sheet, answer.row + 1, answer.column + len(RATING_COLUMNS))


def fit_wall_chart(workbook: Workbook, capacity: Capacity) -> list[Edit]:
    """The print area of the template's sheet, and of each copy of it. Nothing else grows."""
    edits = []
    for sheet, rows in workbook.sheets.items():
        answer, chart = next(answers_in(rows), None), without_answers(rows)
        if answer and (header := find_chart_header(InputTable(sheet, chart))):
            corner = Area(sheet, answer[0] + 1, answer[1].start + 1)
            _, row, column, *_ = printed_rows_cell(corner)
            if row <= len(rows) and whole_in(cell_at(rows[row - 1], column - 1)):
                players = player_rows(header)
                edits += printing(corner, players[-1] - header.row if players else 0)
    return edits


def printing(answer: Area, rows_in_use: int) -> list[Edit]:
    """The edits that print so many rows of the chart, and the answer up to its notes."""
    last = answer.row + (rows_in_use or _ROWS_OF_AN_EMPTY_CHART)
    printed = Area(answer.sheet, 1, 1, last, answer.column + RATING_COLUMNS.index("Change"))
    return [Write(printed_rows_cell(answer), [[last]]), SetPrintArea(printed)]
