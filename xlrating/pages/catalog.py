"""Every page that may be printed or posted."""

from xlrating.pages.page import Page
from xlrating.pages.pairings import pairing_pages
from xlrating.pages.ratings import rating_pages
from xlrating.pages.standings import award_pages, standings_pages, team_pages
from xlrating.pages.view import EventView
from xlrating.pages.wall_chart import wall_chart_pages

_TOPICS = (pairing_pages, wall_chart_pages, standings_pages, team_pages, award_pages, rating_pages)


def pages_of(view: EventView) -> list[Page]:
    """An event's public pages, by topic and then by section."""
    return [page for topic in _TOPICS for section in view.sections for page in topic(section)]
