"""A player in two sections of one event starts the later from the result of the earlier."""

from datetime import date

import pytest

from tests.charts import chart, column, rated
from xlrating.crosstables.layouts import read_tables
from xlrating.event.kind import Kind, System
from xlrating.rating.event import rate_event, rate_sections

MAIN = """
    No | Name     | ID       | Rating   | R1 | R2
    1  | Ann Alfa | 99000001 | {rating} | W2 | W2
    2  | Bo Bravo | 99000002 | 1650
"""
EXTRA = """
    No | Name     | ID       | Rating   | R1
    1  | Cy Delta | 99000003 | 1550     | D2
    2  | {name}   | 99000001 | {rating}
"""


def event_of(first="1450", second="1450", name="Alfa, Ann"):
    sheets = {"Main": MAIN.format(rating=first), "Extra": EXTRA.format(rating=second, name=name)}
    return read_tables({sheet: chart(text) for sheet, text in sheets.items()})


def extra_alone(rating):
    return rated(EXTRA.format(rating=rating, name="Ann Alfa"))


@pytest.mark.parametrize(
    ("first", "second", "count"),
    [("1450", "1450", ""), ("1450", "", ""), ("1450P5", "1450P5", "P7"), ("Unr", "Unr", "P2")],
)
def test_the_later_section_starts_from_the_earlier_result(first, second, count):
    between = rated(MAIN.format(rating=first), heading="Unrounded")[0]
    _, extra = rate_event(event_of(first, second))
    if first != "Unr":
        assert column(extra.table, "New rating") == extra_alone(f"{between}{count}")
    assert column(extra.table, "Rating")[1] == round(between)
    assert column(extra.table, "New games")[1] == {"": "", "P7": 8, "P2": 3}[count]
    assert "Starts from the result in Main." in column(extra.table, "Note")[1]


def test_the_dates_decide_which_is_earlier():
    event = event_of()
    event.sections[0].end_date, event.sections[1].end_date = date(2026, 3, 29), date(2026, 3, 28)
    main, extra = rate_event(event)
    assert column(main.table, "Rating")[0] == extra_alone("1450")[1]
    assert column(extra.table, "Rating")[1] == 1450


def test_another_rating_system_starts_afresh():
    event = event_of()
    event.sections[1].kind = Kind(System.BLITZ)
    assert column(rate_event(event)[1].table, "Rating")[1] == 1450


@pytest.mark.parametrize(
    ("second", "name", "note"),
    [("1523", "Ann Alfa", "the other rating given"), ("1450", "Di Alfa", "as someone else")],
)
def test_another_rating_or_name_is_kept_and_noted(second, name, note):
    _, extra = rate_event(event_of("1450", second, name))
    assert column(extra.table, "New rating") == extra_alone(second)
    assert note in column(extra.table, "Note")[1]


def test_a_stopped_section_is_skipped_and_the_next_says_so():
    [extra] = rate_sections(event_of("1450P"))
    assert extra.run.section.name == "Extra"
    assert any("not rated yet" in str(value) for value in extra.rows[2])


def test_the_doubt_in_the_earlier_result_carries_over():
    event = event_of()
    event.sections[0].entries[0].outdated = True
    low, high, advice = rate_sections(event)[1].ranges[2]
    assert high - low > 50
    assert advice == "the earlier section's inputs"
