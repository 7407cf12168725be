"""The lines at the top of each sheet, which tell the director how things stand."""

from collections.abc import Iterator, Sequence
from itertools import filterfalse, groupby

from xlrating.errors import Problem, Stops
from xlrating.event.section import Event
from xlrating.report.requirements import detail_problems

NO_MISTAKES = "No mistakes found."
MAKE_ROOM = "choose Chess > Make room."
NOT_FITTED = f"Before printing this sheet, {MAKE_ROOM}"
TOO_FAR_OUT = f"some cells are too far out to be read. Clear them, or {MAKE_ROOM}"
NO_ROOM = f"This sheet needs more room. To see all of it, {MAKE_ROOM}"
NO_ADD_IN = (
    "The xlrating add-in is missing or has failed, so nothing new can be worked out here. "
    "What you type is kept. Install it, or open this workbook on a computer that has it."
)
HAS_NO_ADD_IN = "ISERROR(USCF_NE(1500,50))"
"""The condition under which a sheet shows `NO_ADD_IN`."""
LONGEST_TEXT = 255
"""Excel cuts a longer text in an add-in's answer."""


def title(event: Event, subject: str) -> str:
    """A sheet's title, with the event's name if it has one."""
    return f"{event.name}: {subject}" if event.name else subject


def shortened(text: str) -> str:
    """The text, visibly cut if it is too long for a cell of a block."""
    return text if len(text) <= LONGEST_TEXT else f"{text[: LONGEST_TEXT - 1]}…"


def problems_of(event: Event) -> list[Problem]:
    """The mistakes first, and then what would stop only the report."""
    problems = event.all_problems()
    if event.sections:
        problems += detail_problems(event)
    return sorted(problems, key=lambda problem: not is_mistake(problem))


def is_mistake(problem: Problem) -> bool:
    """One that stops only the report is none: at check-in, a missing ID is usual."""
    return problem.stops is not Stops.REPORT


def mistakes_line(problems: Sequence[Problem], sheet: str) -> str:
    """Counts the mistakes and names the first, which is one on this sheet if it has any."""
    mistakes = list(filter(is_mistake, problems))
    mistakes.sort(key=lambda problem: problem.location.sheet != sheet)
    return _counted(mistakes, "1 mistake.", "mistakes.") or NO_MISTAKES


def report_line(problems: Sequence[Problem], sheet: str) -> str:
    """What else on this sheet would stop the rating report."""
    own = [problem for problem in problems if problem.location.sheet == sheet]
    own = list(filterfalse(is_mistake, own))
    return _counted(own, "1 thing would stop the report.", "things would stop the report.")


def _counted(problems: Sequence[Problem], one: str, many: str) -> str:
    if len(problems) > 1:
        return f"{len(problems):,} {many} The first: {problems[0]}"
    return f"{one} {problems[0]}" if problems else ""


def playing_line(event: Event) -> str:
    """The boards that have no result, in each section's earliest such round."""
    boards = "; ".join(_boards_playing(event))
    return f"Still playing: {boards}." if boards else ""


def _boards_playing(event: Event) -> Iterator[str]:
    for section in event.sections:
        for round, games in groupby(section.still_playing, key=section.round_of):
            boards = sorted({game.board for game in games})
            which = f", board{'s' * (len(boards) > 1)} {_in_runs(boards)}" if all(boards) else ""
            yield f"{section.name}, round {round}{which}"
            break


def _in_runs(numbers: Sequence[int]) -> str:
    """Rising numbers, such as `1, 2, 5-9`."""
    words = []
    for _, pairs in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        words += [f"{run[0]}-{run[-1]}"] if len(run) > 2 else run
    return ", ".join(words)
