"""The new ratings of a whole section, and how sure they are."""

from typing import Annotated

from xlrating.crosstables.chart_range import read_wall_chart
from xlrating.errors import InputError, Problem, TableError
from xlrating.event.kind import TimeControl
from xlrating.functions.arguments import (
    TABLE_HELP,
    Chart,
    KindOfEvent,
    RulesInForce,
    cell,
    optional_cell,
)
from xlrating.functions.declaration import Argument, worksheet_function
from xlrating.rating.event import RANGE_COLUMNS, RatedSection, Run
from xlrating.tables.cells.time_controls import read_time_control
from xlrating.tables.cells.values import Rows, Table, Value, read_flag, rows_of
from xlrating.tables.charts.answers import RATING_COLUMNS
from xlrating.tables.shapes import beside, padded

__all__ = ["USCF_CHECK", "USCF_RANGE", "USCF_SECTION", "USCF_SYSTEM"]

NO_PROBLEMS = "No problems found."


@worksheet_function()
def USCF_SECTION(table: Chart, rules: RulesInForce, kind: KindOfEvent) -> Table:
    """New ratings for a whole section by the official passes: a header row, then a row for each
    row of the wall chart. If it gives an error, USCF_CHECK says why.

    The columns are `No`, `Name`, `Rating`, `Score`, `New rating`, `Change`, `Note` (what was
    assumed, and what to enter), `New games` (while provisional), `Unrounded` and `Norm`.
    """
    rows = RatedSection(Run(table.section, rules, kind)).rows
    return beside(table, RATING_COLUMNS, rows)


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
def USCF_RANGE(table: Chart, rules: RulesInForce, kind: KindOfEvent) -> Table:
    """Low and High for each new rating, given what the wall chart leaves unknown, and the one input
    that would narrow them most.

    The columns are `No`, `Name`, `Low`, `High` and `Narrow it with`, in the rows of USCF_SECTION.
    The span allows for unrated players' starts, hidden floors and the decimals of ratings. Where
    the table has a `Live rating` column, it also allows for events since the monthly list, for each
    player whose cell there is blank. A table without that column is taken as live.
    """
    ranges = RatedSection(Run(table.section, rules, kind)).ranges
    rows: dict[int, list[Value]] = {
        e.number: [e.number, e.name, *ranges[e.number]] for e in table.section.entries
    }
    return beside(table, ["No", "Name", *RANGE_COLUMNS], rows)
