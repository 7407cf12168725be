"""The columns of a list of players, for every template that has one."""

from xlrating.tables.charts.columns import Column
from xlrating.workbook.sheets import styles
from xlrating.workbook.sheets.fields import YES_OR_NO, Field


def _number(column: Column, hint: str, width: float = 9) -> Field:
    return Field(column.heading, width, styles.PLAIN, hint)


def _day(column: Column, hint: str) -> Field:
    return Field(column.heading, 11.5, styles.DATE, f"{hint} For example 2026-03-28.")


def _record(games: Column, peak: Column, floor: Column, history: Column) -> list[Field]:
    always = "Only if every rated game so far was won, or lost."
    return [
        _number(games, "Rated games before this event, if under 50. Blank is established."),
        _number(peak, "The highest established rating ever held, such as 1941. It sets the floor."),
        _number(floor, "Such as 1700."),
        Field(history.heading, 10, styles.PLAIN, always, ("all wins", "all losses")),
    ]


NUMBER = Field(Column.NUMBER.heading, 6)
NAME = Field(Column.NAME.heading, 26, styles.LEFT_TEXT)
MEMBER_ID = Field(Column.ID.heading, 11, styles.TEXT)
RATING = Field(Column.RATING.heading, 9.5)
RECORD = _record(Column.GAMES, Column.PEAK, Column.FLOOR, Column.HISTORY)
START = [
    _number(Column.AGE, 'An unrated player\'s age, such as 9, or "adult". It is never printed.'),
    _day(Column.BIRTH_DATE, "In place of an age. It is never printed."),
    _number(Column.START_RATING, "Where an unrated player starts, if you know it, such as 1300."),
]
NOTES = Field("Notes", 24, styles.LEFT_TEXT, "Anything. It is never printed.")
OPTIONAL = [
    _number(Column.QUICK_RATING, "For a dual-rated event: 1523, 1234P12 or Unr."),
    _number(Column.LIVE_RATING, "The latest rating, if not the monthly one. 1523.47 is best."),
    *RECORD,
    *START,
    Field(Column.STATE.heading, 8, styles.TEXT, "For the report, such as MO."),
    _day(Column.EXPIRES, "For the report: the last day of the membership."),
    NOTES,
    _number(Column.FIDE, "An unrated player's FIDE rating, such as 1850."),
    _day(Column.FIDE_DATE, "The date of the FIDE rating. Blank is current."),
    _number(Column.CFC, "An unrated player's Canadian rating, such as 1600."),
    _day(Column.CFC_DATE, "The date of the CFC rating. Blank is current."),
    *_record(Column.QUICK_GAMES, Column.QUICK_PEAK, Column.QUICK_FLOOR, Column.QUICK_HISTORY),
    Field(
        Column.ESTIMATE.heading, 10, styles.PLAIN,
        "Yes, if the rating is carried over from an event that is not yet official.", YES_OR_NO,
    ),
]  # fmt: skip
"""What a player's row can also hold, to the right of what is printed."""
