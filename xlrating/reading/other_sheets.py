"""The sheets that a director has added to one of our workbooks."""

from collections.abc import Collection

from xlrating.errors import Problem, Stops
from xlrating.locations import Location
from xlrating.tables.charts.body import opponents_in, player_rows
from xlrating.tables.charts.header import find_header

KEPT_PREFIX = "Old "
"""Begins the name of a sheet that an upgrade has kept only for the director's notes on it."""


def unread_charts(sheets: Sheets, ours: Collection[str]) -> list[Problem]:
    """A caution for each added sheet with results on it, since no output includes them."""
    text = (
        "this sheet has a wall chart, whose games are not part of the event. To rate and report "
        "them with it, type its players on Entries and its games on Games."
    )
    problems = []
    for sheet in sheets:
        if sheet in ours or sheet.startswith(KEPT_PREFIX):
            continue
        rows = sheets[sheet]
        if (header := find_header(rows)) is None:
            continue
        players = player_rows(rows, header, header.row + 1, len(rows))
        if opponents_in(rows, header, players):
            problems.append(Problem(text, Location(sheet), Stops.NOTHING))
    return problems
