"""The columns of a wall chart that decide where an unrated player starts."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import date

from xlrating.errors import InputError, Stops
from xlrating.event.entry import Background, Entry
from xlrating.tables.cells.dates import date_order, read_date
from xlrating.tables.cells.ratings import PrintedRating, read_rating
from xlrating.tables.cells.values import Cell, Read, is_blank, read_number, text_of
from xlrating.tables.charts.body import ChartBody
from xlrating.tables.charts.columns import Column

BACKGROUND = (
    Column.AGE, Column.BIRTH_DATE, Column.GRADE, Column.FIDE, Column.CFC, Column.START_RATING,
)  # fmt: skip

_ADULT = 26
_LAST_GRADE = 12
_GRADE = re.compile(r"(?:grade|gr\.?)? ?(.+?)(?:st|nd|rd|th)? ?(?:grade)?")
_GRADES = {
    **dict.fromkeys(("pre-k", "prek", "pre k", "pk", "tk", "preschool", "-1"), -1),
    **dict.fromkeys(("k", "kg", "kinder", "kindergarten"), 0),
    **{f"{grade:0{width}}": grade for grade in range(_LAST_GRADE + 1) for width in (1, 2)},
}
_NO_GRADE = ("", "-", "n/a", "none", "adult", "college")


def read_backgrounds(body: ChartBody, entries: list[Entry], starts: list[PrintedRating]) -> None:
    """Give each entry its grade, and each unrated one what is known of the player's strength."""
    columns = zip(
        entries,
        starts,
        body.read(Column.GRADE, read_grade),
        body.read(Column.AGE, _unquoted(_read_age, 'Type the years, or "adult".')),
        body.read(Column.BIRTH_DATE, _birth_date_reader(body)),
        body.read(Column.FIDE, read_rating),
        body.read(Column.FIDE_DATE, _date_reader(body, Column.FIDE_DATE)),
        body.read(Column.CFC, read_rating),
        body.read(Column.CFC_DATE, _date_reader(body, Column.CFC_DATE)),
        strict=True,
    )
    for entry, start, grade, age, born, fide, fide_date, cfc, cfc_date in columns:
        entry.grade = grade
        unrated = [record for record in (entry.record, entry.quick) if record and not record.rating]
        if unrated and (
            age or born or fide.rating or cfc.rating or start.rating or grade is not None
        ):
            games = start.games or max(record.games or 0 for record in unrated)
            entry.background = Background(
                age, born, fide.rating, fide_date, cfc.rating, cfc_date, start.rating, games, grade
            )
    if body.problems:
        _weigh_problems(body, entries)


def _weigh_problems(body: ChartBody, entries: list[Entry]) -> None:
    """Age and grade bear on the rating of an unrated player alone."""
    unrated = {
        entry.row
        for entry in entries
        if not (entry.record.rating or (entry.quick and entry.quick.rating))
    }
    of_age = {body.position(Column.AGE) + 1, body.position(Column.BIRTH_DATE) + 1}
    of_grade = body.position(Column.GRADE) + 1
    kept = []
    for problem in body.problems:
        if problem.location.row in unrated and problem.location.column == of_grade:
            kept.append(replace(problem, stops=problem.stops | Stops.RATINGS))
        elif problem.location.row in unrated or problem.location.column not in of_age:
            kept.append(problem)
    body.problems = kept


def read_grade(cell: Cell) -> int | None:
    """A grade at school: `Pre-K` is -1, `K` is 0, and `3`, `3rd` and `Grade 3` are 3."""
    text = text_of(cell).lower().removesuffix(".0")
    if text in _NO_GRADE:
        return None
    if (match := _GRADE.fullmatch(text)) and match[1] in _GRADES:
        return _GRADES[match[1]]
    raise InputError(f"this is not a grade. Type Pre-K, K, or 1 to {_LAST_GRADE}.")


def spell_grade(grade: int) -> str | int:
    """The cell that reads back as this grade."""
    return {-1: "Pre-K", 0: "K"}.get(grade, grade)


def _unquoted(read: Callable[[Cell], Read], fix: str) -> Callable[[Cell], Read]:
    """The same reader, whose refusal does not repeat the cell: messages get printed and posted."""

    def read_discreetly(cell: Cell) -> Read:
        try:
            return read(cell)
        except InputError:
            raise InputError(f"this cannot be read with certainty. {fix}") from None

    return read_discreetly


def _birth_date_reader(body: ChartBody) -> Callable[[Cell], date | None]:
    fix = "Type the date as year-month-day, with four digits for the year."
    return _unquoted(_date_reader(body, Column.BIRTH_DATE), fix)


def _date_reader(body: ChartBody, column: Column) -> Callable[[Cell], date | None]:
    day_first = date_order(body.read(column, lambda cell: cell))
    return lambda cell: None if is_blank(cell) else read_date(cell, day_first)


def _read_age(cell: Cell) -> float | None:
    if text_of(cell).lower() == "adult":
        return _ADULT
    return None if is_blank(cell) else read_number(cell, "an age", 0, 120)
