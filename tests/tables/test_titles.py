"""The event's own day among the dates in its titles, and lists of time controls."""

from datetime import date

import pytest

from tests.reading.events import DAY, reportable
from tests.reading.helpers import problems_in, section_in
from xlrating.functions import USCF_SYSTEM
from xlrating.report.checks import report_problems
from xlrating.tables.cells.settings import read_time_control

CHART = "No\tName\tID\tRating\tR1\n1\tAnn\t99000001\t1500\tW2\n2\tBo\t99000002\t1400\tL1\n"


@pytest.mark.parametrize(
    "titles",
    [
        "Winter Quad\n2024-12-28\nQualifier for the State Final on 2025-01-18",
        "Winter Quad, December 28, 2024\nThe State Final is 2025-01-18",
        "Qualifier for the Final on 2025-01-18\nSaturday, December 28, 2024",
        "Road to 2025-01-18\nDate: 12/28/2024",
        "Winter Quad 2024-12-28 (printed 2025-01-18)",
        "Winter Quad 2024-12-28\nNext event: 2025-01-18",
        "Date: 2024-12-28, rain date 2025-01-18\nRatings as of 2024-11-01",
        "Winter Quad\n2024-12-28\nLast update 17.01.2025 19:48:53",
        "Winter Quad, 2024-12-28 (postponed from 2024-11-30)\nEntries close 2024-12-20",
        "Savannah Open, December 28, 2024",
        "Post Office Quads 2024-12-28",
        "Next Generation Scholastic, 28 Dec 2024",
        "Creative Reporters' Cup 12/28/2024",
        "Club news\nPrinters Row Open, played on 2024-12-28",
    ],
)
def test_the_events_own_day_is_found(titles):
    section = section_in(f"{titles}\n{CHART}")
    assert (section.start_date, section.end_date) == (date(2024, 12, 28),) * 2


@pytest.mark.parametrize(
    "titles",
    [
        "Saturday, December 28, 2024 to Sunday, December 29, 2024",
        "Start date\t2024-12-28 00:00:00\nEnd date\t2024-12-29 00:00:00",
        "Winter Open\nRound 1: 2024-12-28\nRound 2: 2024-12-29\nFinal 2025-01-18",
        "Winter Open, December 28, 29, 2024",
        "Winter Open, December 28-29, 2024\n2024-12-29",
    ],
)
def test_a_span_of_days(titles):
    section = section_in(f"{titles}\n{CHART}")
    assert (section.start_date, section.end_date) == (date(2024, 12, 28), date(2024, 12, 29))


@pytest.mark.parametrize(
    "titles",
    [
        "Winter Quad 2024-12-28, State Final 2025-01-18",
        "Winter Quad 2024-12-28\n2025-01-18",
        "Qualifier for the State Final on 2025-01-18",
    ],
)
def test_a_doubtful_day_is_a_question(titles):
    (problem,) = problems_in(f"{titles}\n{CHART}")
    assert "Was the event on" in problem
    assert "2025-01-18" in problem


@pytest.mark.parametrize(
    "control",
    [
        "G/45; d10 in rounds 1-2, then 40/100, SD/30; d10",
        "G/45;d10 (Rds 1-2), 40/100 SD/30 d10 (Rds 3-5)",
        "3-day: 40/100, SD/30; d10; 2-day: G/45; d10",
        "Rd 1 G/45 d10, Rds 2-4 40/100 SD/30 d10",
        "G/45;d10 or 40/100,SD/30;d10",
        "G/45;d10 in the first two rounds, 40/100,SD/30;d10 thereafter",
        "G/45;d10, 40/100,SD/30;d10",
    ],
)
def test_the_slowest_control_decides(control):
    assert str(read_time_control(control)) == "40/100,SD/30;d10"
    assert USCF_SYSTEM(control) == USCF_SYSTEM("G/130;d10")
    for title in f"Time control: {control}", f"Winter Open, {control}":
        section = section_in(f"{title}\n{CHART}")
        assert str(section.kind) == "regular"
        assert report_problems(reportable(section), DAY) == []


@pytest.mark.parametrize(
    ("titles", "kind"),
    [
        ("Winter Open G/30;d5, 3 rounds, 45 min lunch", "dual"),
        ("Saturday: G/90;d5\nSunday: G/45;d5", "regular"),
        ("G/45;d5 in the morning and G/90;d5 after lunch", "regular"),
        ("Time control: G/25;d3\nPlayoff: G/45;d5", "quick"),
        ("Time control (Standard) : 60 minutes + 30 secs per move", "regular"),
        ("Time control: 40/90’ + Game/30’ + 30”/move", "regular"),
        ("Time control: 40 minutes/40 moves + 15 min KO + 30 sec/move", "regular"),
        ("Time control: 25 min/40 moves + 45 min + 5 sec/move from move 1", "regular"),
    ],
)
def test_controls_spread_over_the_titles(titles, kind):
    assert str(section_in(f"{titles}\n{CHART}").kind) == kind


@pytest.mark.parametrize(
    "control",
    ["Round 1: G/12;d3, Round 2: G/50;d5", "G/90;d5 in round 1, then G/20;d5", "G/5;d0 or G/15;d0"],
)
def test_rounds_of_two_systems_are_not_reported_as_one_section(control):
    event = reportable(section_in(f"Time control: {control}\n{CHART}"))
    (problem,) = report_problems(event, DAY)
    assert "a section of their own" in problem.text
