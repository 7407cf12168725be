"""A round-robin grid, whose cells hold the row's score against the column and name no opponent."""

import re

from xlrating.errors import InputError
from xlrating.event.result import BY_CODE, PLAYED, Outcome
from xlrating.tables.cells.values import Cell, quoted, text_of

_SIGNS = {"1": PLAYED[1], "½": PLAYED[0.5], "=": PLAYED[0.5], "0": PLAYED[0], "-": Outcome.UNPAIRED}
_HALF = re.compile(r"0?[.,]50?|1/2")
_POINT_NOUGHT = re.compile(r"^([01])\.00?$")
_FORFEIT = {"1f": "x", "0f": "f"}


def is_diagonal_mark(cell: Cell) -> bool:
    """Whether the cell is crossed out, as where a player would meet themselves."""
    return isinstance(cell, str) and cell.strip() != "" and not cell.strip(" xX×*.•■#\\-–—")


def read_grid_cell(cell: Cell) -> tuple[Outcome, ...]:
    """No game, one, or the two of a double round robin, as in `1 ½`."""
    text = text_of(cell).lower()
    signs = _HALF.sub("½", _POINT_NOUGHT.sub(r"\1", _FORFEIT.get(text, text))).replace(" ", "")
    if not signs.strip("-"):
        signs = signs[:1]
    outcomes = [_SIGNS.get(sign) or BY_CODE.get(sign.upper()) for sign in signs]
    if len(outcomes) > 2 or None in outcomes:
        raise InputError(
            f"{quoted(cell)} is not a result in a grid. Type 1, ½ or 0; X or F for a forfeit; "
            "or two of them, as in 1 ½."
        )
    return tuple(filter(None, outcomes))
