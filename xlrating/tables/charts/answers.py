"""The answer of USCF_SECTION, where it stands beside the wall chart that it comes from."""

from collections.abc import Iterator, Sequence

from xlrating.tables.cells.values import Cell, Rows, text_of, tried
from xlrating.tables.charts.columns import meaning_of

RATING_COLUMNS = (
    "No", "Name", "Rating", "Score", "New rating", "Change", "Note",
    "New games", "Unrounded", "Norm",
)  # fmt: skip
_TELLING = RATING_COLUMNS.index("New rating") + 1


def answers_in(rows: Rows) -> Iterator[tuple[int, range]]:
    """The index of each header row that has an answer after its rounds, and the answer's columns.

    An answer that was refused, or had no add-in to work it out, is known by its error values.
    """
    for index, row in enumerate(rows):
        if "New rating" in row or _is_error(row[-1] if row else None):
            for start in range(1, len(row) - _TELLING + 1):
                if width := _answer_width(row[start : start + len(RATING_COLUMNS)]):
                    if any(meaning_of(cell) == 1 and isinstance(cell, str) for cell in row[:start]):
                        yield index, range(start, start + width)
                    break


def _answer_width(cells: Sequence[Cell]) -> int:
    fits = [
        cell == name or _is_error(cell) for cell, name in zip(cells, RATING_COLUMNS, strict=False)
    ]
    width = [*fits, False].index(False)
    return width if width >= _TELLING else 0


def _is_error(cell: Cell) -> bool:
    return isinstance(cell, str) and cell.startswith(("#", "Err:")) and tried(text_of, cell) is None


def without_answers(rows: Rows) -> Rows:
    """The rows with those answers blanked, since their headings repeat the chart's own."""
    answers = dict(answers_in(rows))
    if not answers:
        return rows
    cleared, columns = [], range(0)
    for index, row in enumerate(rows):
        columns = answers.get(index, columns)
        cleared.append([None if at in columns else cell for at, cell in enumerate(row)])
    return cleared
