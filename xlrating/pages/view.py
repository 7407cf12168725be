"""The figures that several pages share, each calculated once and only if asked for."""

from functools import cached_property

from xlrating.errors import Problem, Stops
from xlrating.event.entry import Entry
from xlrating.event.section import Event, Section
from xlrating.event.standings import Standing, scores_so_far, standings
from xlrating.pages.page import RATING
from xlrating.rating.event import RatedSection, rate_sections
from xlrating.rating.formulas import nearest
from xlrating.tables.cells.values import Value


class EventView:
    """An event, with a view of each section that has players."""

    def __init__(self, event: Event) -> None:
        self.event = event
        self.sections = [SectionView(self, one) for one in event.sections if one.entries]

    @cached_property
    def ratings(self) -> list[RatedSection]:
        """All are rated together, since a player's later section starts from the earlier one."""
        return rate_sections(self.event)


class SectionView:
    """One section's players, standings and ratings. Check `stopping` before the last two."""

    def __init__(self, event_view: EventView, section: Section) -> None:
        self.event_view = event_view
        self.section = section
        self.entries = {entry.number: entry for entry in section.entries}
        self.rating_heading = RATING

    def stopping(self, output: Stops) -> list[Problem]:
        """The problems that keep this section from having the output."""
        problems = self.event_view.event.problems + self.section.problems
        return [problem for problem in problems if problem.stops & output]

    @cached_property
    def players(self) -> dict[int, tuple[int, str, Value]]:
        """The cells under No, Name and Rating, by number."""
        return {
            number: (number, entry.name, _listed_rating(entry))
            for number, entry in self.entries.items()
        }

    @cached_property
    def by_name(self) -> list[Entry]:
        return sorted(self.section.entries, key=lambda entry: entry.name.casefold())

    @cached_property
    def scores(self) -> dict[int, float]:
        return scores_so_far(self.section)

    @cached_property
    def standings(self) -> list[Standing]:
        return standings(self.section)

    @cached_property
    def ratings(self) -> list[RatedSection]:
        """One for each rating system."""
        return [rated for rated in self.event_view.ratings if rated.run.section is self.section]


def _listed_rating(entry: Entry) -> Value:
    rating = entry.listed_rating
    return "Unr" if rating is None else nearest(rating)
