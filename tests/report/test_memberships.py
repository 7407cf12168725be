"""What check-in shows of the IDs and memberships."""

from datetime import date

from tests.reading.events import DAY, reportable
from tests.reading.helpers import section_in
from xlrating.errors import Problem, Stops
from xlrating.event.entry import Entry
from xlrating.event.section import Section
from xlrating.report.checks import report_problems
from xlrating.report.requirements import membership_problems
from xlrating.tables.entry_columns import EntryColumn


def test_each_fault_is_at_its_cell_and_stops_only_the_report():
    entries = [
        Entry(1, "Ann", "", row=5),
        Entry(2, "Bo", "9900002", row=6),
        Entry(3, "Cy", "99000003", expires=date(2026, 3, 27), row=7),
        Entry(4, "Di", "99000004", expires=date(2026, 3, 28), row=8),
        Entry(5, "Ed", "00000000", row=9),
    ]
    columns = {EntryColumn.ID: 3, EntryColumn.EXPIRES: 10}
    found = membership_problems(Section(entries), date(2026, 3, 28), columns)
    assert [(problem.location.row, problem.location.column) for problem in found] == [
        (5, 3),
        (6, 3),
        (7, 10),
        (9, 3),
    ]
    assert {problem.stops for problem in found} == {Stops.REPORT}


def test_the_report_is_stopped_by_what_the_reader_found_and_says_it_once():
    event = reportable(
        section_in("No,Name,ID,Rating,R1\n1,Ann,99000001,900,W2\n2,Bo,99000002,800,")
    )
    section = event.sections[0]
    assert report_problems(event, DAY) == []
    event.problems = [Problem("A prize is doubtful.", stops=Stops.AWARDS)]
    assert report_problems(event, DAY) == []
    section.entries[0].member_id = ""
    section.problems = membership_problems(section, DAY, {EntryColumn.ID: 3})
    assert report_problems(event, DAY) == section.problems
    section.problems = [Problem("A result cannot be read.")]
    assert report_problems(event, DAY) == section.problems


def test_a_round_that_is_paired_but_not_played_stops_the_report():
    games = "Round,White,White rating,Black,Black rating,Result\n"
    games += "1,Ann,900,Bo,800,1-0\n2,Bo,800,Ann,900,"
    section = section_in(games)
    for entry in section.entries:
        entry.member_id = f"9900000{entry.number}"
    (problem,) = report_problems(reportable(section), DAY)
    assert "has no result" in problem.text
    assert "round 2" in problem.text.lower()
