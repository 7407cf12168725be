"""One table of calls that every host must answer as the core does. Standard library only.

An argument is what its cell holds: a number, text, a truth value, a date, an `Error`, or None for
a blank. A list of rows is a range, and `SKIPPED` is the gap in `f(a,,b)`. The players are invented.
"""

from datetime import date
from math import isclose
from typing import NamedTuple

from xlrating.errors import InputError
from xlrating.functions import FUNCTIONS

SKIPPED = ...


class Error(str):
    """An error value in a cell."""


REFUSED = Error("#VALUE!")


class Call(NamedTuple):
    name: str
    arguments: tuple

    def __str__(self):
        return f"{self.name}{self.arguments}"[:120]

    @property
    def has_error(self):
        ranges = [each if isinstance(each, list) else [[each]] for each in self.arguments]
        return any(isinstance(cell, Error) for rows in ranges for row in rows for cell in row)

    def expected(self):
        """The core's answer, or `REFUSED`."""
        try:
            return FUNCTIONS[self.name](*(None if a is SKIPPED else a for a in self.arguments))
        except InputError:
            return REFUSED


def same(answer, expected):
    """Numbers may differ in their last digits, but text is never a number."""
    if isinstance(expected, list):
        return (
            isinstance(answer, list | tuple)
            and len(answer) == len(expected)
            and all(map(same, answer, expected))
        )
    if isinstance(expected, str):
        return answer == expected
    return type(answer) in (int, float) and isclose(answer, expected, rel_tol=1e-13, abs_tol=1e-13)


def serial(day):
    return float((day - date(1899, 12, 30)).days)


def call(name, *arguments):
    return Call(name, arguments)


def row(*cells):
    return [list(cells)]


def column(*cells):
    return [[cell] for cell in cells]


def changed(rows, at_row, at_column, cell):
    copy = [list(cells) for cells in rows]
    copy[at_row][at_column] = cell
    return copy


NA, DIV = Error("#N/A"), Error("#DIV/0!")
DAY = date(2016, 3, 12)
OPPONENTS, RESULTS = (1400, 1550, 1650, 1720), (1, "½", "W", 0)
CHART = [
    ["No", "Name", "ID", "Rating", "Games", "Birth date", "R1", "R2", "R3"],
    [1, "Zoë Ámbar 王", "00123456", 1810, None, None, "W4", "D2", "W3"],
    [2, "=1+1", 12345678, "1520P12", None, None, "W3", "D1", "H"],
    [None] * 9,
    [3, "0042", None, "1495", 30, None, "L2", "W4", None],
    [4, "Di Example", None, None, None, date(2005, 7, 1), "L1", "L3", "B"],
    [None] * 9,
]
PLAYERS = [
    ["No", "Name", "Rating", "Games"],
    [1, "Ann Example", 1700, 40],
    [2, "Bo Sample", "1450P10", None],
    [3, "Cy Madeup", 1390, 60],
    [4, "Di Fiction", 1200, 26],
    [None] * 4,
]
GAMES = [
    ["Round", "White", "Black", "Result"],
    [1, 1, 4, "1-0"],
    [1, 2, 3, "½-½"],
    [2, 3, 1, "0-1"],
    [2, 4, 2, None],
]
PRIZES = [["Prize", "Amount", "For"], ["1st", 100, None], ["Cup", None, "U1800"]]
SCHOOLS = [
    ["No", "Name", "Team", "R1"],
    [1, "Al Sample", "Hill", "W2"],
    [2, "Bo Sample", "Lake", "L1"],
]
MEMBERS = [cells[1:] for cells in PLAYERS]
LOG = [
    ["Date", "Event", "White", "Black", "Result"],
    [date(2025, 9, 5), None, "Ann Example", "Bo Sample", "0-1"],
    ["2025-09-12", "Autumn", "Cy Madeup", "Ann Example", "1/2-1/2"],
    [date(2025, 9, 19), "Autumn", "Bo Sample", "Di Fiction", "1-0"],
    [None] * 5,
]

ROOM = [[9, 9, 9, 1, 0]] * 5 + [[12, 15, 12, 9, "0"]] * 9

CALLS = [
    call("USCF_NE", 1700, None),
    call("USCF_NEWRATING", 1500, 30, 1600, None),
    call("USCF_NEWRATING", 1500, 30, 1600, 0),
    call("USCF_NEWRATING", "1100P7", None, 1200, 1),
    call("USCF_NEWRATING", SKIPPED, SKIPPED, row(*OPPONENTS), 2.5),
    call("USCF_NEWRATING", 1500, 30, row(1400, "bye", 1600), row(1, 1, 0)),
    call("USCF_NEWRATING", None, None, row(None, None), row(None, None)),
    call("USCF_EXPECT", 1500, row(1400, "bye", "H")),
    call("USCF_K", None, None, 0),
    call("USCF_FLOOR", None),
    call("USCF_FLOOR", 0),
    call("USCF_FLOOR", SKIPPED, SKIPPED, 3, 1, 10),
    call("USCF_EXPECT", 1500, 1600),
    call("USCF_EXPECT", "1500", row(*OPPONENTS, None)),
    call("USCF_EXPECT", 1500, column(1400, None, "1234P12")),
    call("USCF_EXPECT", None, 1600),
    call("USCF_EXPECT", 1500, None),
    call("USCF_EXPECT", 1500, row(1400, NA)),
    call("USCF_EXPECT", 1500, [[1400, 1500], [1600, 1700]]),
    call("USCF_NE", 1700, 30, 2001),
    call("USCF_NE", "1234P12", SKIPPED),
    call("USCF_NE", 1700, ""),
    call("USCF_NE", 1700, 0),
    call("USCF_NE", 1700, NA),
    call("USCF_K", 1500, 20, 4),
    call("USCF_K", 1500, 60, 4, date(2010, 5, 1)),
    call("USCF_K", 1500, 60, 4, "2010-05-01"),
    call("USCF_K", 2300, SKIPPED, 4, SKIPPED, "dual"),
    call("USCF_K", 1500, 20, 4, None, None),
    call("USCF_K", 1500, -1, 4),
    call("USCF_K", 1500, 20, 4, 2015),
    call("USCF_K", 1500, 20, 4, DIV),
    call("USCF_K", row(1500, 1600), 20, 4),
    call("USCF_BONUS", 1300, 45, row(*OPPONENTS), row(*RESULTS)),
    call("USCF_BONUS", 1300, 45, row(*OPPONENTS), 3, DAY, SKIPPED, row("a", "a", "a", "b")),
    call("USCF_NEWRATING", 1500, 30, row(*OPPONENTS), row(*RESULTS)),
    call("USCF_NEWRATING", 1500, 30, column(*OPPONENTS, None), column(*RESULTS, None), 2001),
    call("USCF_NEWRATING", 1500, 30, row(*OPPONENTS), column(1, None, "=", "H")),
    call("USCF_NEWRATING", None, None, row(*OPPONENTS), 2.5),
    call("USCF_NEWRATING", "Unr", "", row(*OPPONENTS), "2½"),
    call("USCF_NEWRATING", 1405, 90, row(*OPPONENTS), 0, SKIPPED, SKIPPED, SKIPPED, 1400),
    call("USCF_NEWRATING", 1500, 30, 1600, ""),
    call("USCF_NEWRATING", 1500, 30, row(*OPPONENTS), row(1, 0)),
    call("USCF_NEWRATING", 1500, 30, row(*OPPONENTS), row(1, 0, NA, 1)),
    call("USCF_NEWRATING", 1500, 30, row(*OPPONENTS), 5),
    call("USCF_EXPLAIN", 1300, 45, row(*OPPONENTS), row(*RESULTS), DAY),
    call("USCF_EXPLAIN", "strong", 45, 1400, 1),
    call("USCF_NEEDED", 1500, 30, column(*OPPONENTS), 1520),
    call("USCF_NEEDED", 1500, 30, column(*OPPONENTS), 2400),
    call("USCF_FLOOR", 1941),
    call("USCF_FLOOR", None, SKIPPED, 3, 1, 10),
    call("USCF_FLOOR", 2250, DAY, None, None, None, True),
    call("USCF_FLOOR", 2250, DAY, SKIPPED, SKIPPED, SKIPPED, False),
    call("USCF_PERFORMANCE", row(*OPPONENTS), row(*RESULTS)),
    call("USCF_NORM", row(*OPPONENTS), 4),
    call("USCF_NORM", row(*OPPONENTS), row(*RESULTS)),
    call("USCF_NORM", row(*OPPONENTS), 0),
    call("USCF_SYSTEM", "G/45;d5"),
    call("USCF_SYSTEM", "G/5;d0", True),
    call("USCF_SYSTEM", "soon"),
    call("USCF_SECTION", CHART, DAY),
    call("USCF_SECTION", CHART, 2001, None),
    call("USCF_SECTION", CHART, SKIPPED, "quick"),
    call("USCF_SECTION", changed(CHART, 1, 6, "L4")),
    call("USCF_SECTION", changed(CHART, 1, 3, NA)),
    call("USCF_SECTION", None),
    call("USCF_RANGE", CHART, DAY),
    call("USCF_INPUTS", CHART, DAY),
    call("USCF_CHECK", CHART),
    call("USCF_CHECK", changed(CHART, 1, 6, "W9")),
    call("USCF_CHECK", changed(CHART, 1, 3, NA)),
    call("USCF_STANDINGS", CHART),
    call("USCF_STANDINGS", CHART, column("Solkoff", None, "Cumulative")),
    call("USCF_STANDINGS", CHART, "coin toss"),
    call("USCF_PRIZES", CHART, PRIZES),
    call("USCF_PRIZES", CHART, changed(PRIZES, 1, 1, "plenty")),
    call("USCF_TEAMS", SCHOOLS),
    call("USCF_TEAMS", SCHOOLS, 1, "Solk", 1),
    call("USCF_PAIR", [CHART[0], *([*row[:-1], None] for row in CHART[1:])]),
    call("USCF_PAIR", CHART, SKIPPED, "sideways"),
    call("USCF_QUADS", MEMBERS),
    call("USCF_SCHEDULE", 5),
    call("USCF_SCHEDULE", "4", SKIPPED, 10),
    call("USCF_SCHEDULE", 1),
    call("USCF_WALLCHART", PLAYERS, GAMES),
    call("USCF_WALLCHART", PLAYERS, changed(GAMES, 1, 2, 9), None),
    call("USCF_SEASON", MEMBERS, LOG),
    call("USCF_SEASON", MEMBERS, LOG, "Elo"),
    call("USCF_HISTORY", MEMBERS, LOG, row("Bo Sample", None)),
    call("USCF_WORKBOOK", None, [["Name", "Format"]], PLAYERS, GAMES, None, ROOM),
    call("USCF_WORKBOOK", None, [["Name", "Format"]], PLAYERS, GAMES, None, ROOM, 1, "1"),
    call("ELO_EXPECT", 1613, row(*OPPONENTS)),
    call("ELO_EXPECT", 1613, column(*OPPONENTS), "logistic, half"),
    call("ELO_K", 2450),
    call("ELO_K", 2450, True),
    call("ELO_K", 2450, "no"),
    call("ELO_K", DIV),
    call("ELO_NEWRATING", 1613, row(*OPPONENTS), 2.5, 32),
    call("ELO_NEWRATING", 1613, row(*OPPONENTS), row(*RESULTS), None, "logistic"),
    call("FIDE_CHANGE", 2700, column(2100, 2650), column(1, 0.5), 10),
    call("FIDE_CHANGE", 2700, column(2100, 2650), column(1, 0.5), 10, date(2024, 6, 1)),
    call("FIDE_CHANGE", 2700, 2100, 1, None),
]
