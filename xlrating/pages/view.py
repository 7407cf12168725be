"""The figures that several pages share, each calculated once and only if asked for."""

from functools import cached_property

from xlrating.errors import Problem, Stops
from xlrating.event.entry import Entry, same_name
from xlrating.event.section import Event, Section
from xlrating.event.standings import (
    Departure,
    Standing,
    departures,
    never_came,
    posted_standings,
    scores_so_far,
)
from xlrating.pages.names import name_order
from xlrating.pages.page import BLANK, RATING
from xlrating.pages.rounds import Round, current_rounds
from xlrating.rating.event import RatedSection, rate_sections
from xlrating.rating.formulas import nearest
from xlrating.tables.cells.values import Value


class EventView:
    """An event, with a view of each section that has players."""

    def __init__(self, event: Event) -> None:
        self.event = event
        views = [SectionView(self, section) for section in event.sections if section.entries]
        self.sections = [view for view in views if view.section.has_standings]
        self.extra_games = [view for view in views if not view.section.has_standings]

    @cached_property
    def ratings(self) -> list[RatedSection]:
        """All are rated together, since a player's later section starts from the earlier one."""
        return rate_sections(self.event)

    @cached_property
    def later_entries(self) -> dict[tuple[int, int], tuple[RatedSection, Entry]]:
        """Where a player plays next, by the `id` of a `RatedSection` and their number in it."""
        return {
            (id(before.rated), before.entry.number): (rated, entry)
            for rated in self.ratings
            for entry in rated.run.section.entries
            if entry.rated_games
            and (before := rated.earlier.get(entry.number))
            and same_name(entry.name, before.entry.name, shortened=True)
        }


class SectionView:
    """One section's players, standings and ratings. Check `stopping` before the last two."""

    def __init__(self, event_view: EventView, section: Section) -> None:
        self.event_view = event_view
        self.section = section
        self.entries = {entry.number: entry for entry in section.entries}
        self.rating_heading = RATING if section.rated else BLANK

    def stopping(self, output: Stops) -> list[Problem]:
        """The problems that keep this section from having the output."""
        problems = self.event_view.event.problems + self.section.problems
        return [problem for problem in problems if problem.stops & output]

    @cached_property
    def players(self) -> dict[int, tuple[int, str, Value]]:
        """The cells under No, Name and Rating, by number."""
        return {n: (n, entry.name, self.rating(entry)) for n, entry in self.entries.items()}

    def rating(self, entry: Entry) -> Value:
        """The rating that the player is listed with. Empty in a section that is not rated."""
        if not self.section.rated:
            return ""
        return "Unr" if entry.listed_rating is None else nearest(entry.listed_rating)

    @cached_property
    def listed(self) -> list[Entry]:
        """By number, without those who never came."""
        numbers = self.entries.keys() - never_came(self.section)
        return [self.entries[number] for number in sorted(numbers)]

    @cached_property
    def rounds(self) -> list[Round]:
        """The current round: one for each schedule, until they merge."""
        return list(current_rounds(self.section))

    def by_name(self, round: Round) -> list[Entry]:
        """The round's players by last name. Someone who re-entered is listed once."""
        left = departures(self.section)
        numbers = {e.number for e in self.listed if left.get(e.number) is not Departure.REENTERED}
        numbers.update(round.seats)
        return sorted(
            (entry for entry in round.section.entries if entry.number in numbers), key=name_order
        )

    @cached_property
    def scores(self) -> dict[int, float]:
        return scores_so_far(self.section)

    @cached_property
    def standings(self) -> list[Standing]:
        return posted_standings(self.section)

    @cached_property
    def ratings(self) -> list[RatedSection]:
        """One for each rating system, and none if the section is not rated."""
        return [rated for rated in self.event_view.ratings if rated.run.section is self.section]
