"""The one function that only the templates call."""

from typing import Annotated

from xlrating.functions.arguments import optional_cell
from xlrating.functions.declaration import Argument, worksheet_function
from xlrating.tables.cells.values import Rows, Table, line_of, read_flag, rows_of, text_of, whole_in
from xlrating.workbook.contents.calculator import CALCULATOR, calculator_values
from xlrating.workbook.contents.club import CLUB, club_values
from xlrating.workbook.contents.event import event_values
from xlrating.workbook.room import read_room

__all__ = ["USCF_WORKBOOK"]

Input = Annotated[Rows, Argument("The input sheet of this name, from its header row.", rows_of)]


@worksheet_function()
def USCF_WORKBOOK(
    event: Input,
    sections: Input,
    entries: Input,
    games: Input,
    prizes: Input,
    room: Annotated[Rows, Argument("The sizes that Make room wrote.", rows_of)],
    shown: Annotated[bool, optional_cell("1 for the output sheets, not the checks.", read_flag)],
    player: Annotated[str, optional_cell("Who is chosen on the Player sheet.", text_of, "")],
) -> Table:
    """What a template shows, as a block. It is not for typing into a cell.

    In place of `sections`, the club and the calculator give their own names.
    """
    template = sections[0][0] if len(sections) == len(sections[0]) == 1 else ""
    if template == CALCULATOR:
        first_row, cells_missed, *_ = (whole_in(cell) or 0 for cell in [*line_of(room), 0, 0])
        return calculator_values(event, first_row, cells_missed)
    if template == CLUB:
        return club_values([event, entries, games], read_room(room), shown, prizes)
    return event_values([event, sections, entries, games, prizes], read_room(room), shown, player)
