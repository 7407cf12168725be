"""A page as plain data, to be drawn on an output sheet or on the posted web page."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from xlrating.errors import Problem
from xlrating.tables.cells.values import Value
from xlrating.wording import points_text

NOT_READY = "Not ready yet"
"""What the public sees in place of a page that a mistake has stopped."""


class Topic(Enum):
    """What a page is about. Each value is also the name of the sheet that shows such pages."""

    PAIRINGS = "Pairings"
    WALL_CHART = "Wall chart"
    STANDINGS = "Standings"
    TEAMS = "Teams"
    AWARDS = "Awards"
    RATINGS = "Ratings"
    # The rest are only in the workbook.
    PLAYER = "Player"
    NEXT_ROUND = "Next round"
    MISTAKES = "Mistakes"


class Content(Enum):
    """What a column holds, which decides how it is aligned and how its numbers are written."""

    NAME = "name"
    WORDS = "words"
    CODE = "code"
    """A short text or a whole number, centered."""
    SCORE = "score"
    CHANGE = "change"
    MONEY = "money"

    def spell(self, value: Value) -> str:
        """The value as text, for where no number format applies."""
        if isinstance(value, str):
            return value
        if self is Content.SCORE:
            return points_text(value)
        if self is Content.MONEY:
            return f"${value:,.2f}"
        return f"{value:+.0f}" if self is Content.CHANGE and value else f"{value:.0f}"


class Heading(NamedTuple):
    text: str
    content: Content = Content.CODE
    private: bool = False
    """For the director alone: never printed or posted. Only the last column may be so."""


BLANK = Heading("")
"""An empty column, which keeps the others in their places on a sheet."""
NUMBER = Heading("No")
NAME = Heading("Name", Content.NAME)
RATING = Heading("Rating")
SCORE = Heading("Score", Content.SCORE)


@dataclass(frozen=True, slots=True)
class Listing:
    """One table of a page. A heading or a cell may have a second line, after a line break."""

    headings: Sequence[Heading]
    rows: Sequence[Sequence[Value]]
    caption: str = ""
    shaded: Sequence[int] = ()
    """The indexes of the rows that stand out, to show where a group begins or ends."""


@dataclass(frozen=True, slots=True)
class Page:
    """One section's page on one topic."""

    topic: Topic
    section: str
    subject: str = ""
    """The rest of the title, such as `Round 3, by name`."""
    listings: Sequence[Listing] = ()
    notes: Sequence[str] = ()
    """Sentences for the public, such as a key."""
    stopped_by: Sequence[Problem] = ()
    """Why there are no listings. These are for the director alone."""

    @property
    def title(self) -> str:
        return ": ".join(filter(None, (self.section, self.subject)))
