"""A file that is no table, written out as one, so that the one table reader can read it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from xlrating.crosstables.layouts import read_tables
from xlrating.errors import FileError, Problem, TableError
from xlrating.event.section import Event
from xlrating.limits import MAX_ROWS
from xlrating.tables.cells.values import Cell


@dataclass(slots=True)
class Transcript:
    """Rows of cells, each with the place in the file that it came from."""

    rows: list[Sequence[Cell]] = field(default_factory=list)
    places: list[str] = field(default_factory=list)

    def add(self, cells: Sequence[Cell], place: str = "") -> None:
        """Append a row."""
        if len(self.rows) == MAX_ROWS:
            raise FileError(f"The file has over {MAX_ROWS:,} rows. Split it.")
        self.rows.append(cells)
        self.places.append(place)

    def read(self) -> Event:
        """Read the rows as a sheet, and lay each problem at its place in the file."""
        try:
            event = read_tables({"": self.rows})
        except TableError as error:
            raise type(error)(self._labeled(error.problems)) from None
        for section in event.sections:
            section.problems = self._labeled(section.problems)
        return event

    def _labeled(self, problems: Iterable[Problem]) -> list[Problem]:
        labels = ["", *self.places]
        return [problem.labeled(labels[problem.location.row]) for problem in problems]
