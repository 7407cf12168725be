"""The numbers behind a chart of ratings whose axis fits them.

Left to itself, a spreadsheet starts that axis at 0, and a fixed start would not follow the data.
So the chart's own axis is unlabeled and counts gridlines, the lines are scaled to it, and each
gridline's rating is the name of a point drawn on it.
"""

from collections.abc import Sequence
from itertools import chain, count

from xlrating.tables.cells.values import Table, Value

GRIDLINES = 9
"""They stand at 1, 2, … on the chart's axis."""
_STEPS = (5, 10, 20, 25, 50)


def plot_shape(lines: int, points: int) -> tuple[int, int]:
    """The rows and columns of a plot."""
    return 1 + points, 3 + 2 * lines


def plot_of(table: Table) -> Table:
    """From a header over columns of x and of each line's ratings, a table of `plot_shape`.

    The first rows of its first three columns hold each gridline's x, y and rating. Then come an x
    and a y column for each line, headed by its name. A line with no ratings shrinks to a point.
    """
    (_, *names), *rows = table
    ratings = [rating for _, *line in rows for rating in line if not isinstance(rating, str)]
    plot: Table = [["", "", ""]]
    for name in names:
        plot[0] += ["", name or " "]  # The space keeps a legend from making up a name.
    lowest, step = _scale(ratings)
    left = rows[0][0] or 0
    for index, (x, *lines) in enumerate(rows):
        row: list[Value] = [""] * 3
        if index < GRIDLINES:
            row = [left, index + 1, str(lowest + index * step) if ratings else " "]
        for rating in lines:
            row += [left, 0] if isinstance(rating, str) else [x, 1 + (rating - lowest) / step]
        plot.append(row)
    return plot


def _scale(ratings: Sequence[float]) -> tuple[int, int]:
    """The rating of the lowest gridline, and the smallest round step that takes them all in."""
    low, high = int(min(ratings, default=0)), max(ratings, default=0)
    steps = chain(_STEPS, count(100, 100))
    step = next(step for step in steps if low // step * step + (GRIDLINES - 1) * step >= high)
    return low // step * step, step
