"""Everything that xlrating refuses, it refuses with one of these."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Flag, auto

from xlrating.locations import NOWHERE, Location


class XlratingError(Exception):
    """A failure whose message is written for a director: the location, the cause and the fix."""


class FileError(XlratingError):
    """A file or folder cannot be read or written."""


class InputError(XlratingError, ValueError):
    """A value is unreadable, impossible or ambiguous."""


class Stops(Flag):
    """The severity of a problem: what cannot be worked out until it is fixed."""

    NOTHING = 0
    RATINGS = auto()
    STANDINGS = auto()
    """The wall chart and the teams too."""
    PAIRING = auto()
    AWARDS = auto()
    REPORT = auto()
    EVERYTHING = RATINGS | STANDINGS | PAIRING | AWARDS | REPORT


@dataclass(frozen=True, slots=True)
class Problem:
    """One mistake in a table or file."""

    text: str
    location: Location = NOWHERE
    stops: Stops = Stops.EVERYTHING

    def moved(self, location: Location) -> "Problem":
        return Problem(self.text, location, self.stops)

    def labeled(self, label: str) -> "Problem":
        """The same problem, with these words for its location."""
        return self.moved(self.location._replace(label=label))

    def __str__(self) -> str:
        return f"{self.location}: {self.text}" if str(self.location) else self.text


def in_order(problems: Iterable[Problem]) -> list[Problem]:
    """From top to bottom, and from left to right."""
    return sorted(problems, key=lambda problem: (problem.location.row, problem.location.column))


def located(problems: Iterable[Problem], sheet: str = "") -> list[Problem]:
    """The problems in order. Any that does not say where it is goes on this sheet, or in a text."""
    return [
        problem if str(problem.location) else problem.moved(problem.location.within(sheet))
        for problem in in_order(problems)
    ]


class TableError(InputError):
    """Every mistake in a table or file, so that all can be fixed in one go."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = list(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def refuse_if_stopped(output: Stops, problems: Iterable[Problem]) -> None:
    """Raise a `TableError` with those of the problems that stop this output, if any do."""
    if stopping := [problem for problem in problems if problem.stops & output]:
        raise TableError(stopping)
