"""The games of the quads and round-robin templates, whose results belonged to seats."""

from collections.abc import Iterable, Mapping

from xlrating.errors import Problem
from xlrating.locations import Location
from xlrating.tables.cells.values import (
    Cell,
    as_number,
    cell_at,
    is_blank,
    tried,
    whole_in,
)
from xlrating.tables.games import BYE
from xlrating.tables.input_tables import Role
from xlrating.workbook.format_1.new_tables import (
    ENTRY,
    Migration,
    NewRow,
    all_headings,
    new_row,
    positions,
)
from xlrating.workbook.format_1.old_tables import OldTable
from xlrating.workbook.format_1.template_text import is_template_label
from xlrating.xlsx.stored import Uncalculated

SMALL_SWISS = "Small Swiss"


def formula_in(cell: Cell) -> str:
    """The text of a formula that has no stored value. Empty for any other cell."""
    return cell.formula if isinstance(cell, Uncalculated) else ""


def games_in(table: OldTable, **more: str) -> list[NewRow]:
    """A row of Games for each old row, with the seats as numbers and `more` old headings."""
    old_headings = {"Round": "Round", "White_No": "White", "Black_No": "Black", "Result": "Result"}
    headings = positions(table, **old_headings, **more)
    for at, heading in all_headings(table).items():
        if not is_blank(cell := cell_at(table.rows[0], at)) and not is_template_label(cell):
            headings[at] = heading
    return [new_row(table, index, headings) for index in range(1, len(table.rows))]


def have_results(games: Iterable[NewRow]) -> bool:
    """Whether any result has been typed."""
    return not all(is_blank(game.cells["Result"]) for game in games)


def carry_games(
    games: Iterable[NewRow], section: str, names: Mapping[int | None, Cell], migration: Migration
) -> None:
    """Add the games to the migration. `names` says who has each seat."""
    boards: dict[Cell, int] = {}
    for game in games:
        cells = game.cells
        seats = [cells[key] for key in ("White No", "Black No")]
        white, black = (names.get(whole_in(seat)) for seat in seats)
        is_typed = not is_blank(cells["Result"])
        # In a quad of three, the game against the empty seat is a round out.
        is_round_out = section != SMALL_SWISS and not (white and black)
        if not is_typed and (is_round_out or all(map(is_blank, seats))):
            continue
        cells |= {"Section": section, "White": white, "Black": black}
        game.columns |= {side: game.columns[f"{side} No"] for side in ("White", "Black")}
        if any(is_blank(seat) or str(seat).lower() == BYE for seat in seats):
            cells["Result"] = cells["Result"] if is_typed else "U"
        elif tried(as_number, cells["Result"]) in (0, 1):
            text = "A lone 1 or 0 may be meant as a player's number. Type 1-0 or 0-1."
            problem = Problem(text, Location(game.sheet, game.row, game.columns["Result"]))
            migration.add_doubt(problem, cells, cells["Result"])
            continue
        else:
            cells["Board"] = boards[cells["Round"]] = boards.get(cells["Round"], 0) + 1
        migration.rows[Role.GAMES].append(game)


def doubt_the_seats(detail: NewRow, text: str, section: str, migration: Migration) -> None:
    """Stop the event until the director has checked who played each game."""
    problem = Problem(text, Location(detail.sheet, detail.row, detail.columns.get(ENTRY, 0)))
    migration.problems.append(problem)
    advice = "The seating had changed. Check each game's players, and then delete this row."
    migration.rows[Role.GAMES].append(NewRow({"Section": section, "Result": advice}))
