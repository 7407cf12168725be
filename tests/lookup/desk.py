"""Looking up the players of input tables, as a menu does."""

from unittest.mock import patch

from tests.desk import Desk
from xlrating.commands.dialog import Progress, Reply
from xlrating.commands.menu import choose
from xlrating.xlsx.workbook import written

ANN = "99000001"


def event(*entries, day="2024-03-09", control="G/90;d5", more=()):
    details = [("Name", "Spring Open"), ("Last day", day), ("Time control", control), *more]
    return Desk(entries or [{"ID": ANN}], details=details)


def steps(desk, **answers):
    with patch("xlrating.commands.room.make_room", return_value=[]):
        while isinstance(step := choose("lookup", desk.workbook, answers), Progress):
            yield step
    if isinstance(step, Reply):
        desk.workbook = written(desk.workbook, step.edits)
    yield step


def look_up(desk, **answers):
    return list(steps(desk, **answers))[-1]


def row(desk, index=0):
    return {h: cell for h, cell in desk.records("Entries")[index].items() if cell not in (None, "")}
