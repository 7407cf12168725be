"""The new ratings of a whole section, and how sure they are."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from xlrating.crosstables.chart_range import WallChart, read_wall_chart
from xlrating.errors import InputError, Problem, TableError
from xlrating.event.entry import Entry, History
from xlrating.event.kind import Kind, TimeControl
from xlrating.functions.arguments import (
    KIND_HELP,
    RULES_HELP,
    TABLE_HELP,
    Chart,
    cell,
    optional_cell,
    read_rules,
)
from xlrating.functions.declaration import Argument, worksheet_function
from xlrating.rating.event import RANGE_COLUMNS, RatedSection, Run
from xlrating.rating.floors import ABSOLUTE_FLOOR, HIGHEST_PERSONAL_FLOOR
from xlrating.rating.formulas import nearest
from xlrating.rating.rules import Rules, newest_rules, rules_on
from xlrating.rating.section import RatedPlayer
from xlrating.tables.cells.ratings import format_rating
from xlrating.tables.cells.settings import read_kind, read_time_control
from xlrating.tables.cells.values import Rows, Table, Value, read_flag, rows_of
from xlrating.tables.chart_layout import RATING_COLUMNS
from xlrating.tables.table import padded

__all__ = ["USCF_CHECK", "USCF_INPUTS", "USCF_RANGE", "USCF_SECTION", "USCF_SYSTEM"]

NO_PROBLEMS = "No problems found."
INPUT_COLUMNS = ("No", "Rating", "Start", "History", "Other floor", "Formula", "Re-entry of")
"""Of USCF_INPUTS. The rounds' opponents follow, and then their points."""

RulesOfChart = Annotated[Rules | None, optional_cell(RULES_HELP, read_rules)]
KindOfChart = Annotated[Kind | None, optional_cell(KIND_HELP, read_kind)]


def _rated(chart: WallChart, rules: Rules | None, kind: Kind | None) -> RatedSection:
    """A pasted crosstable's heading supplies the date and the kind that are not given."""
    section = chart.section
    rules = rules or (rules_on(section.end_date) if section.end_date else newest_rules())
    return RatedSection(Run(section, rules, kind or section.kind or Kind()))


@worksheet_function()
def USCF_SECTION(table: Chart, rules: RulesOfChart, kind: KindOfChart) -> Table:
    """New ratings for a whole section by the official passes: a header row, then a row for each
    row of the wall chart. If it gives an error, USCF_CHECK says why.

    The columns are `No`, `Name`, `Rating`, `Score`, `New rating`, `Change`, `Note` (what was
    assumed, and what to enter), `New games` (while provisional), `Unrounded` and `Norm`.
    """
    rows = _rated(table, rules, kind).rows
    return _beside(table, RATING_COLUMNS, rows)


@worksheet_function()
def USCF_CHECK(table: Annotated[Rows, Argument(TABLE_HELP, rows_of)]) -> Table:
    """Every problem in a wall chart, in words, by player and round; or "No problems found."

    One problem a row. Beside each stand the row and the column of the table that it is in.
    """
    try:
        problems = read_wall_chart(table).section.problems
    except InputError as error:
        return problem_rows(error, len(table))
    return problem_rows(TableError(problems) if problems else None, len(table))


def problem_rows(error: InputError | None, height: int) -> Table:
    """The answer of a function that checks a table. A problem's row is never blank."""
    if error is None:
        return padded([[NO_PROBLEMS, "", ""]], height)
    problems = error.problems if isinstance(error, TableError) else [Problem(str(error))]
    return padded(
        [[found.text, found.location.row, found.location.column] for found in problems], height
    )


@worksheet_function()
def USCF_SYSTEM(
    time_control: Annotated[
        TimeControl, cell("Such as G/60;d5, G/90;+30 or 40/90,SD/30;d5.", read_time_control)
    ],
    online: Annotated[bool, optional_cell("TRUE for an online event.", read_flag, False)],
) -> str:
    """The kind that a time control is rated as: regular, dual, quick or blitz.

    `=USCF_SYSTEM("G/60;d5")` gives "dual".
    """
    try:
        return str(time_control.kind(online=online))
    except InputError as error:
        raise InputError(f"time_control: {error}") from None


@worksheet_function()
def USCF_RANGE(table: Chart, rules: RulesOfChart, kind: KindOfChart) -> Table:
    """Low and High for each new rating, given what the wall chart leaves unknown, and the one input
    that would narrow them most.

    The columns are `No`, `Name`, `Low`, `High` and `Narrow it with`, in the rows of USCF_SECTION.
    The span allows for unrated players' starts, hidden floors and the decimals of ratings. Where
    the table has a `Live rating` column, it also allows for events since the monthly list, for each
    player whose cell there is blank. A table without that column is taken as live.
    """
    ranges = _rated(table, rules, kind).ranges
    rows: dict[int, list[Value]] = {
        e.number: [e.number, e.name, *ranges[e.number]] for e in table.section.entries
    }
    return _beside(table, ["No", "Name", *RANGE_COLUMNS], rows)


@worksheet_function()
def USCF_INPUTS(table: Chart, rules: RulesOfChart, kind: KindOfChart) -> Table:
    """A wall chart as arguments for the functions of one player, as the rating sheet uses them.

    Each row has `No`, `Rating`, `Start` (such as `750P0` if unrated), `History`, `Other floor`
    (personal, or from a peak), `Formula` and `Re-entry of`; then each round's `Opponent` and
    `Points`, for rated games only.
    """
    rated, rounds = _rated(table, rules, kind), table.section.rounds
    if rated.run.rules.approximate:
        raise InputError("rules: the 2001 formulas have one pass. Use USCF_SECTION.")
    rows = {}
    for entry in table.section.entries:
        games = [game if game and game.outcome.rated else None for game in entry.results]
        rows[entry.number] = [
            *_player_inputs(entry, rated.player(entry)),
            *(game.opponent if game else "" for game in games),
            *(game.outcome.points if game else "" for game in games),
        ]
    by_round = [f"{word} {n}" for word in ("Opponent", "Points") for n in range(1, rounds + 1)]
    return _beside(table, [*INPUT_COLUMNS, *by_round], rows)


def _player_inputs(entry: Entry, player: RatedPlayer) -> list[Value]:
    """An unrated player with no rated game has no start, and so gets no rating."""
    calculation, rating, floor = player.calculation, player.record.rating, player.known_floor
    start = format_rating(calculation.rating, calculation.games)
    formula = "special" if calculation.special else "standard"
    return [
        entry.number,
        nearest(rating) if rating else "Unr",
        start if rating or calculation.opponents else "",
        "" if calculation.history is History.MIXED else calculation.history.value,
        floor if floor <= HIGHEST_PERSONAL_FLOOR or player.record.peak else ABSOLUTE_FLOOR,
        formula if calculation.opponents else "",
        "" if entry is player.entries[0] else player.entries[0].number,
    ]


def _beside(chart: WallChart, header: Sequence[str], rows: Mapping[int, list[Value]]) -> Table:
    """The header, then each entry's row, by its number, as far below as it is in the chart."""
    table: Table = [list(header)]
    for entry in chart.section.entries:
        while len(table) < entry.row - chart.header_row:
            table.append([""] * len(header))
        table.append(rows[entry.number])
    return padded(table, chart.height)
