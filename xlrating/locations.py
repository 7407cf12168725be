"""Saying where a problem is, as the user sees it: `Open!F7` on a sheet, `line 12` in a text."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from string import ascii_uppercase

from xlrating.errors import Problem


def placed(problems: Iterable[Problem], sheet: str = "") -> list[Problem]:
    """The problems from top to bottom. With no sheet, their rows are the lines of a text."""
    return [
        replace(problem, place=problem.place or _place(problem.row, problem.column, sheet))
        for problem in sorted(problems, key=lambda problem: (problem.row, problem.column))
    ]


def _place(row: int, column: int, sheet: str) -> str:
    if not row:
        return sheet
    if not sheet:
        return f"line {row}, column {column_letters(column)}" if column else f"line {row}"
    return f"{sheet}!{address(row, column)}" if column else f"{sheet}, row {row}"


@cache
def column_letters(column: int) -> str:
    """A for 1, and AA for 27."""
    ahead, last = divmod(column - 1, len(ascii_uppercase))
    return (column_letters(ahead) if ahead else "") + ascii_uppercase[last]


def address(row: int, column: int) -> str:
    """A cell's name, such as `B2`."""
    return f"{column_letters(column)}{row}"


def sheet_prefix(sheet: str) -> str:
    """What stands before a sheet's cells in a formula, such as `'Wall chart'!`."""
    return "'" + sheet.replace("'", "''") + "'!"
