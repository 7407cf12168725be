"""Everything that xlrating refuses, it refuses with one of these."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Flag, auto


class XlratingError(Exception):
    """A failure whose message is written for a director: the place, the cause and the fix."""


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
    """One mistake in a table or file. Rows and columns count from 1; 0 is none in particular."""

    text: str
    row: int = 0
    column: int = 0
    place: str = ""
    """The row and column as the user sees them, such as `Open!F7` or `line 12`."""
    stops: Stops = Stops.EVERYTHING
    sheet: str = ""
    """Where several tables are read together, the one that the row and column count in."""

    def __str__(self) -> str:
        return f"{self.place}: {self.text}" if self.place else self.text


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
