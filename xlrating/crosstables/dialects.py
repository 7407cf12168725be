"""Other programs' wall charts, respelled as a plain one. Every cell stays in its row and column."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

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
from xlrating.tables.chart_layout import Block, blocks_of
from xlrating.tables.columns import Column
from xlrating.tables.entry_columns import EntryColumn
from xlrating.tables.table import InputTable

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


class _Grid(NamedTuple):
    """A sheet's cells while they are being respelled. Rows and columns count from 1."""

    rows: list[Sequence[Cell]]

    def text(self, row: int, column: int) -> str:
        return text_or_blank(cell_at(self.rows[row - 1], column - 1))

    def put(self, row: int, column: int, value: Cell) -> None:
        """The row is copied, since it is the caller's."""
        cells = self.rows[row - 1]
        gap = [None] * (column - 1 - len(cells))
        self.rows[row - 1] = [*cells[: column - 1], *gap, value, *cells[column:]]


def plain_charts(rows: Rows, sheet: str = "") -> tuple[InputTable, list[Block]]:
    """Respell the charts of a sheet that are in a known dialect, and find them all."""
    grid = _Grid([_with_plain_name_heading(row) for row in rows])
    table = InputTable(sheet, grid.rows)
    blocks, before = blocks_of(table), list(grid.rows)
    for block in blocks:
        if block.header.rounds and block.players:
            _respell_wintd(grid, block)
            _respell_chess_results(grid, block)
            _respell_two_rows(grid, block)
    return table, blocks if grid.rows == before else blocks_of(table)


def _with_plain_name_heading(row: Sequence[Cell]) -> Sequence[Cell]:
    """`Name(Team)` and `Name/Rating/ID` head the names."""
    for index, cell in enumerate(row[:_COLUMNS_BEFORE_NAME]):
        if isinstance(cell, str) and _NAME_AND_MORE.fullmatch(cell):
            return [*row[:index], "Name", *row[index + 1 :]]
    return row


def _respell_wintd(grid: _Grid, block: Block) -> None:
    """A name ends in the pairing number and a row of dots. `A2` is a game still being played."""
    if (at := block.header.columns.get(EntryColumn.NAME)) is not None:
        names = {row: grid.text(row, at)[:200] for row in block.players}
        plain = {row: _WINTD_SUFFIX.sub("", name) for row, name in names.items()}
        # In another chart, a number in brackets may be all that tells two namesakes apart.
        all_end_so = all(plain[row] != name for row, name in names.items() if name)
        if all_end_so or any(name.endswith("...") for name in names.values()):
            for row, name in plain.items():
                grid.put(row, at, name)
    for row in block.players:
        for at in block.header.rounds.values():
            cell = block.header.table.cell(row, at)
            if isinstance(cell, str) and "A" in cell and _WINTD_PAIRING.fullmatch(cell.strip()):
                grid.put(row, at, None)


def _respell_chess_results(grid: _Grid, block: Block) -> None:
    """`4b+` and `3w-` are a forfeit, `-1` and `-½` byes, and `0` is not paired."""
    header = block.header
    width = len(header.table.row(header.row))
    headings = [grid.text(header.row, at).lower() for at in range(1, width + 1)]
    by_round = any(map(_ROUND_HEADING.fullmatch, headings))
    if not (by_round or "rk." in headings):
        return
    for at in header.rounds.values():
        # Swiss-Manager gives the opponent, the color and the result a cell each.
        is_split = by_round and headings[at : at + 2] == ["", ""]
        parts = range(at, at + 3 if is_split else at + 1)
        for row in block.players:
            text = "".join(grid.text(row, part) for part in parts).replace(" ", "")
            for part in parts[1:]:
                grid.put(row, part, None)
            if by_round and text:
                grid.put(row, at, _chess_results_cell(text))
            elif text == "+":
                grid.put(row, at, "X")
    # In a final ranking, opponents go by place, though the starting number is shown too.
    if headings[0] in ("rk.", "rank") and EntryColumn.NUMBER in header:
        grid.put(header.row, header.columns[EntryColumn.NUMBER], "Entered as")
    ratings = [heading for heading in ("rtgn", "rtgi") if heading in headings]
    if ratings and EntryColumn.RATING not in header:
        grid.put(header.row, headings.index(ratings[0]) + 1, EntryColumn.RATING.heading)


def _chess_results_cell(text: str) -> str:
    if bye := _BYE_POINTS.fullmatch(text):
        return BYES[as_number(bye[1] or bye[2]) or 0].code
    if game := _OPPONENT_AND_SIGN.fullmatch(text.lower()):
        opponent, sign = game.groups()
        if not sign:
            return ""
        return f"X{opponent}" if sign in ("+", "1k") else f"F{opponent}"
    return text


def _respell_two_rows(grid: _Grid, block: Block) -> None:
    """Each player has the color and opponent above, and the running score below."""
    header = block.header
    uppers = [row for row in block.players if header.number(row)]
    ends = [*uppers[1:], min(len(grid.rows) + 1, block.players[-1] + _ROWS_TO_A_PLAYER)]
    lowers = {
        upper: lower
        for upper, end in zip(uppers, ends, strict=False)
        if (lower := _first_filled(grid, range(upper + 1, end))) is not None
    }
    first = header.round_columns[0]
    scored = [at for at in lowers.values() if _RUNNING_SCORE.fullmatch(grid.text(at, first))]
    if len(scored) <= len(uppers) / 2:
        return
    problems = [
        Problem(_NO_LOWER_ROW, Location(row=upper)) for upper in uppers if upper not in lowers
    ]
    for upper, lower in lowers.items():
        problems += _fold_results(grid, upper, lower, header.round_columns)
    if problems:
        raise TableError(problems)
    _fold_details(grid, block, lowers)
    for row in {*block.players, *lowers.values()}.difference(uppers):
        grid.rows[row - 1] = ()


def _first_filled(grid: _Grid, rows: range) -> int | None:
    return next((row for row in rows if not all(map(is_blank, grid.rows[row - 1]))), None)


def _fold_results(grid: _Grid, upper: int, lower: int, rounds: list[int]) -> list[Problem]:
    """A round's result is what it adds to the running score."""
    so_far = 0.0
    for at in rounds:
        above, below = grid.text(upper, at), grid.text(lower, at)
        if not below:
            if _COLOR_AND_OPPONENT.fullmatch(above):
                grid.put(upper, at, None)
            continue
        running = _RUNNING_SCORE.fullmatch(below)
        score = as_number(running[2]) if running else None
        if running is None or score is None or score - so_far not in PLAYED:
            text = f'The running score goes from {so_far:g} to "{below[:20]}". Correct it.'
            return [Problem(text, Location(row=lower, column=at))]
        grid.put(upper, at, _two_row_cell(above, running[1].upper(), score - so_far))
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


def _fold_details(grid: _Grid, block: Block, lowers: dict[int, int]) -> None:
    """The rating and the ID stand under the name. They get columns of their own, at the right."""
    header = block.header
    if EntryColumn.NAME not in header:
        return
    end = max(len(grid.rows[row - 1]) for row in (header.row, *lowers))
    for upper, lower in lowers.items():
        details = _details_in(grid.text(lower, header.columns[EntryColumn.NAME]))
        for at, (column, value) in enumerate(details.items(), end + 1):
            if column not in header:
                grid.put(header.row, at, column.heading)
                grid.put(upper, at, value)


def _details_in(text: str) -> dict[Column[Any], str]:
    """The rating and the ID in a text such as `1655 ID: 99000001`."""
    numbers = [word for word in text.replace(":", " ").split() if word[0].isdigit()]
    ids = [word for word in numbers if word.isdigit() and len(word) > 5]
    ratings = [word for word in numbers if word not in ids]
    return {
        EntryColumn.RATING: ratings[0] if ratings else "",
        EntryColumn.ID: ids[0] if ids else "",
    }
