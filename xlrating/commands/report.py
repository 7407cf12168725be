"""Write the rating report for US Chess, or the crosstables for WinTD."""

from collections.abc import Iterator
from datetime import date

from xlrating.commands.catalog import REPORT_DETAILS
from xlrating.commands.dialog import Asking, Question, Reply, Request
from xlrating.commands.sources import event_of, read_option
from xlrating.errors import Problem, Stops, TableError
from xlrating.event.section import Event, Section
from xlrating.report.checks import cautions, report_problems
from xlrating.report.rounds import event_days
from xlrating.report.writer import report_files, wintd_files
from xlrating.tables.cells.settings import read_time_control
from xlrating.tables.cells.values import read_date
from xlrating.tables.event_details import read_ids
from xlrating.wording import counted


def run(request: Request) -> Reply | Question:
    event, today = event_of(request), date.today()
    folder, for_wintd = request.options["output"], request.options["wintd"]
    _supply_details(event, request)
    if problems := report_problems(event, today, for_wintd=for_wintd):
        closing = "No report was written."
        if not event.detail_cells and request.workbook:
            closing += " To get cells for the event's details, save this and use Open results."
        raise TableError([*problems, Problem(closing)])
    if folder is None:
        return Question("output", Asking.FOLDER, "Choose a folder for the report")
    files = wintd_files(event) if for_wintd else report_files(event, today)
    message = f"Wrote {', '.join(files)} in {folder}"
    return Reply(
        message if for_wintd else f"{message}\n{_summary(event)}",
        files={folder / name: content for name, content in files.items()},
        folder=folder,
        cautions=[f"Check: {caution}" for caution in (*cautions(event, today), *_doubts(event))],
    )


def _doubts(event: Event) -> Iterator[str]:
    """What stops nothing, but may mean that a game or a round is missing."""
    yield from (str(problem) for problem in event.all_problems() if problem.stops is Stops.NOTHING)
    for section in event.sections:
        if 0 < section.latest_round < section.planned_rounds and section.swiss:
            played, planned = section.latest_round, section.planned_rounds
            yield f"{section.name} has played {played} of its {planned} rounds."


def _supply_details(event: Event, request: Request) -> None:
    for option in REPORT_DETAILS:
        if (text := request.options[option.name]) is not None:
            setattr(event, option.name, text.strip())
    if (others := read_option(request, "other_tds", read_ids)) is not None:
        event.other_td_ids = others
    event.scholastic |= bool(request.options["scholastic"])
    first = read_option(request, "first_day", read_date)
    last = read_option(request, "date", read_date)
    dated: list[Event | Section] = [s for s in event.sections if s.start_date or s.end_date]
    for part in (event, *dated):
        # A file with one date has it as both days, and --date then moves both.
        one_day = last and part.start_date == part.end_date
        part.start_date = first or (last if one_day else part.start_date)
        part.end_date = last or part.end_date
    if read_option(request, "time_control", read_time_control):
        for section in event.sections:
            section.time_control = request.options["time_control"]


def _summary(event: Event) -> str:
    first, last = event_days(event)
    days = f"{last:%d %B %Y}" if first == last else f"{first:%d %B %Y} to {last:%d %B %Y}"
    entries = sum(len(section.entries) for section in event.sections)
    sections = counted(len(event.sections), "section")
    return f"{event.name}, {days}: {entries} entries in {sections}. Upload all three files."
