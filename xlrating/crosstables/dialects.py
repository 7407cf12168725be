"""Other programs' wall charts, respelled as a plain one. Every cell stays in its row and column."""

import re
from collections.abc import Sequence

from xlrating.errors import Problem, TableError
from xlrating.event.result import BYES, FORFEITED, PLAYED
from xlrating.locations import Location
from xlrating.tables.cells.values import (
    Cell,
    Rows,
    as_number,
    cell_at,
    is_blank,
    text_or_blank,
)
from xlrating.tables.charts.columns import Column
from xlrating.tables.charts.layout import Block, blocks_of

EditableRows = list[Sequence[Cell]]

_NAME_AND_MORE = re.compile(r" *(?:player )?name ?(?:/.*|\(team\)) *", re.IGNORECASE)
_COLUMNS_BEFORE_NAME = 5

_WINTD_SUFFIX = re.compile(r"(?: ?\((?:[^(),]{0,12}, ?)?\d+\))? ?(?:\.\.+|(?<=[ )])\.)?$")
_WINTD_PAIRING = re.compile(r"A ?\d+")

_ROUND_HEADING = re.compile(r"\d+\.rd\.?")
_OPPONENT_AND_SIGN = re.compile(r"(\d+)[wbs-]([-+]?|[10]k)")
_BYE_POINTS = re.compile(r"-+(1|0|½|0[.,]5)|(0)")

_COLOR_AND_OPPONENT = re.compile(r"([WBXF]|FF) ?(\d+)", re.IGNORECASE)
_ROWS_TO_A_PLAYER = 3
_NO_LOWER_ROW = "The row of running scores under this player is missing. Copy all of the chart."
_RUNNING_SCORE = re.compile(r"([XFZBHU]?) ?([\d.,½]+)", re.IGNORECASE)


def plain_charts(rows: Rows) -> tuple[Rows, list[Block]]:
    """Respell the charts of a sheet that are in a known dialect, and find them all."""
    grid = [_with_plain_name_heading(row) for row in rows]
    blocks = blocks_of(grid)
    before = list(grid)
    for block in blocks:
        if block.header.rounds and block.players:
            _respell_wintd(grid, block)
            _respell_chess_results(grid, block)
            _respell_two_rows(grid, block)
    return grid, blocks if grid == before else blocks_of(grid)


def _text(row: Sequence[Cell], position: int) -> str:
    return text_or_blank(cell_at(row, position))


def _put(grid: EditableRows, index: int, position: int, value: Cell) -> None:
    """The row is copied, since it is the caller's."""
    row = [*grid[index], *[None] * (position + 1 - len(grid[index]))]
    row[position] = value
    grid[index] = row


def _with_plain_name_heading(row: Sequence[Cell]) -> Sequence[Cell]:
    """`Name(Team)` and `Name/Rating/ID` head the names."""
    for position, cell in enumerate(row[:_COLUMNS_BEFORE_NAME]):
        if isinstance(cell, str) and _NAME_AND_MORE.fullmatch(cell):
            return [*row[:position], "Name", *row[position + 1 :]]
    return row


def _respell_wintd(grid: EditableRows, block: Block) -> None:
    """A name ends in the pairing number and a row of dots. `A2` is a game still being played."""
    if (at := block.header.columns.get(Column.NAME)) is not None:
        names = {index: _text(grid[index], at)[:200] for index in block.players}
        plain = {index: _WINTD_SUFFIX.sub("", name) for index, name in names.items()}
        # In another chart, a number in brackets may be all that tells two namesakes apart.
        all_end_so = all(plain[index] != name for index, name in names.items() if name)
        if all_end_so or any(name.endswith("...") for name in names.values()):
            for index, name in plain.items():
                _put(grid, index, at, name)
    for index in block.players:
        for at in block.header.rounds.values():
            cell = cell_at(grid[index], at)
            if isinstance(cell, str) and "A" in cell and _WINTD_PAIRING.fullmatch(cell.strip()):
                _put(grid, index, at, None)


def _respell_chess_results(grid: EditableRows, block: Block) -> None:
    """`4b+` and `3w-` are a forfeit, `-1` and `-½` byes, and `0` is not paired."""
    header = block.header
    headings = [_text(grid[header.row], at).lower() for at in range(len(grid[header.row]))]
    by_round = any(map(_ROUND_HEADING.fullmatch, headings))
    if not (by_round or "rk." in headings):
        return
    for at in header.rounds.values():
        # Swiss-Manager gives the opponent, the color and the result a cell each.
        is_split = by_round and headings[at + 1 : at + 3] == ["", ""]
        parts = range(at, at + 3 if is_split else at + 1)
        for index in block.players:
            text = "".join(_text(grid[index], part) for part in parts).replace(" ", "")
            for part in parts[1:]:
                _put(grid, index, part, None)
            if by_round and text:
                _put(grid, index, at, _chess_results_cell(text))
            elif text == "+":
                _put(grid, index, at, "X")
    # In a final ranking, opponents go by place, though the starting number is shown too.
    if headings[0] in ("rk.", "rank") and Column.NUMBER in header.columns:
        _put(grid, header.row, header.columns[Column.NUMBER], "Entered as")
    ratings = [heading for heading in ("rtgn", "rtgi") if heading in headings]
    if ratings and Column.RATING not in header.columns:
        _put(grid, header.row, headings.index(ratings[0]), Column.RATING.heading)


def _chess_results_cell(text: str) -> str:
    if bye := _BYE_POINTS.fullmatch(text):
        return BYES[as_number(bye[1] or bye[2]) or 0].code
    if game := _OPPONENT_AND_SIGN.fullmatch(text.lower()):
        opponent, sign = game.groups()
        if not sign:
            return ""
        return f"X{opponent}" if sign in ("+", "1k") else f"F{opponent}"
    return text


def _respell_two_rows(grid: EditableRows, block: Block) -> None:
    """Each player has the color and opponent above, and the running score below."""
    header = block.header
    uppers = [index for index in block.players if header.number(grid[index])]
    ends = [*uppers[1:], min(len(grid), block.players[-1] + _ROWS_TO_A_PLAYER)]
    lowers = {
        upper: lower
        for upper, end in zip(uppers, ends, strict=False)
        if (lower := _first_filled(grid, range(upper + 1, end))) is not None
    }
    first = header.round_positions[0]
    scored = [at for at in lowers.values() if _RUNNING_SCORE.fullmatch(_text(grid[at], first))]
    if len(scored) <= len(uppers) / 2:
        return
    problems = [
        Problem(_NO_LOWER_ROW, Location(row=upper + 1)) for upper in uppers if upper not in lowers
    ]
    for upper, lower in lowers.items():
        problems += _fold_results(grid, upper, lower, header.round_positions)
    if problems:
        raise TableError(problems)
    _fold_details(grid, block, lowers)
    for index in {*block.players, *lowers.values()}.difference(uppers):
        grid[index] = ()


def _first_filled(grid: EditableRows, indexes: range) -> int | None:
    return next((index for index in indexes if not all(map(is_blank, grid[index]))), None)


def _fold_results(grid: EditableRows, upper: int, lower: int, rounds: list[int]) -> list[Problem]:
    """A round's result is what it adds to the running score."""
    so_far = 0.0
    for at in rounds:
        above, below = _text(grid[upper], at), _text(grid[lower], at)
        if not below:
            if _COLOR_AND_OPPONENT.fullmatch(above):
                _put(grid, upper, at, None)
            continue
        running = _RUNNING_SCORE.fullmatch(below)
        score = as_number(running[2]) if running else None
        if running is None or score is None or score - so_far not in PLAYED:
            text = f'The running score goes from {so_far:g} to "{below[:20]}". Correct it.'
            return [Problem(text, Location(row=lower + 1, column=at + 1))]
        _put(grid, upper, at, _two_row_cell(above, running[1].upper(), score - so_far))
        so_far = score
    return []


def _two_row_cell(above: str, mark: str, points: float) -> str:
    """`mark` is the letter before the running score of an unplayed game, as in `X2.0`."""
    game = _COLOR_AND_OPPONENT.fullmatch(above)
    if {mark, above[:1].upper()} & {"X", "F", "Z"}:
        return FORFEITED[points].code + (game[2] if game else "")
    if game:
        color, opponent = game.groups()
        return PLAYED[points].code + opponent + color
    # Any other cell that may name an opponent is left for the reader to judge.
    may_be_a_game = re.search(r"[1-9]", above) and "bye" not in above.lower()
    return above if may_be_a_game else BYES[points].code


def _fold_details(grid: EditableRows, block: Block, lowers: dict[int, int]) -> None:
    """The rating and the ID stand under the name. They get columns of their own, at the right."""
    header = block.header
    if Column.NAME not in header.columns:
        return
    end = max(len(grid[index]) for index in (header.row, *lowers))
    for upper, lower in lowers.items():
        details = _details_in(_text(grid[lower], header.columns[Column.NAME]))
        for at, (column, value) in enumerate(details.items(), end):
            if column not in header.columns:
                _put(grid, header.row, at, column.heading)
                _put(grid, upper, at, value)


def _details_in(text: str) -> dict[Column, str]:
    """The rating and the ID in a text such as `1655 ID: 99000001`."""
    numbers = [word for word in text.replace(":", " ").split() if word[0].isdigit()]
    ids = [word for word in numbers if word.isdigit() and len(word) > 5]
    ratings = [word for word in numbers if word not in ids]
    return {Column.RATING: ratings[0] if ratings else "", Column.ID: ids[0] if ids else ""}
