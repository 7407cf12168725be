"""Write the rating report for US Chess, or the crosstables for WinTD."""

from calendar import monthrange
from collections.abc import Iterator
from datetime import date

from xlrating.commands.catalog import REPORT_DETAILS
from xlrating.commands.dialog import Asking, Question, Reply, Request
from xlrating.commands.sources import event_of, read_option
from xlrating.errors import InputError, Problem, Stops, TableError
from xlrating.event.section import Event, Section
from xlrating.rating.club import Club, read_club
from xlrating.reading import read_opened
from xlrating.reading.containers import open_file
from xlrating.report.checks import cautions, report_problems
from xlrating.report.club import club_event
from xlrating.report.rounds import event_days, reported_part
from xlrating.report.writer import report_files, wintd_files
from xlrating.tables.cells.settings import read_time_control
from xlrating.tables.cells.values import read_date
from xlrating.tables.event_details import read_ids
from xlrating.tables.input_tables import CLUB_SHEETS, input_table
from xlrating.wording import counted
from xlrating.workbook.templates import CLUB, template_of


def run(request: Request) -> Reply | Question:
    event, today = _event(request), date.today()
    if isinstance(event, Question):
        return event
    folder, for_wintd = request.options["output"], request.options["wintd"]
    _supply_details(event, request)
    not_rated = [section.name for section in event.sections if not section.rated]
    event = reported_part(event)
    if problems := report_problems(event, today, for_wintd=for_wintd):
        closing = "No report was written."
        if not event.detail_cells and request.workbook:
            closing += " To get cells for the event's details, save this and use Open results."
        raise TableError([*problems, Problem(closing)])
    if folder is None:
        return Question("output", Asking.FOLDER, "Choose a folder for the report")
    files = wintd_files(event) if for_wintd else report_files(event, today)
    message = f"Wrote {', '.join(files)} in {folder}"
    if not for_wintd:
        message += f"\n{_summary(event)}"
    if not_rated:
        message += f"\nLeft out, as not rated: {', '.join(not_rated)}."
    return Reply(
        message,
        files={folder / name: content for name, content in files.items()},
        folder=folder,
        cautions=[f"Check: {caution}" for caution in (*cautions(event, today), *_doubts(event))],
    )


def _event(request: Request) -> Event | Question:
    """The event in the workbook or the file; for a club, its games of the chosen days."""
    file = None if request.workbook else open_file(request.options["file"])
    workbook = file.workbook if file else request.workbook
    if workbook and template_of(workbook) is CLUB:
        details, members, games = (input_table(workbook, role) for role in CLUB_SHEETS)
        club = read_club(details, members, games)
        days = _days_to_report(request, club)
        return days if isinstance(days, Question) else club_event(club, details, members, *days)
    if request.options["since"] or request.options["until"]:
        raise InputError("--since and --until are for a club's season. Leave them out.")
    event = read_opened(file) if file else event_of(request)
    if not isinstance(event, Event):
        raise InputError(
            "This is the calculator, or a club's season of the first release. Use an event's "
            "workbook, or choose Upgrade workbook (xlrating new --from)."
        )
    return event


def _days_to_report(request: Request, club: Club) -> tuple[date, date] | Question:
    """These are never assumed, since a game that is reported twice is rated twice."""
    since, until = (read_option(request, name, read_date) for name in ("since", "until"))
    if request.workbook is None:
        if since is None:
            raise InputError("Say which days to report, with --since DAY and --until DAY.")
        return since, until or date.today()
    firsts = sorted({game.day.replace(day=1) for game in club.log.games}, reverse=True)
    months = {f"{first:%B %Y}": first for first in firsts}
    if "month" not in request.options:
        ask = "Report which games? Choose none that you have reported before."
        return Question("month", Asking.CHOICE, ask, choices=[*months, "Other days…"])
    if first := months.get(request.options["month"]):
        return first, first.replace(day=monthrange(first.year, first.month)[1])
    if since is None:
        return Question("since", Asking.TEXT, "The first day to report, such as 2026-03-01:")
    if until is None:
        return Question("until", Asking.TEXT, "The last day to report, such as 2026-03-31:")
    return since, until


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
    days = last if first == last else f"{first} to {last}"
    entries = sum(len(section.entries) for section in event.sections)
    sections = counted(len(event.sections), "section")
    return f"{event.name}, {days}: {entries} entries in {sections}. Upload all three files."
