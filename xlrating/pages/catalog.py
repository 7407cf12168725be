"""Every page that is both on a sheet and on the posted page."""

from xlrating.pages.awards import award_pages
from xlrating.pages.page import Page
from xlrating.pages.pairings import RoundListings, pairing_pages, sheet_listings
from xlrating.pages.ratings import rating_pages
from xlrating.pages.standings import standings_pages, team_pages
from xlrating.pages.view import EventView
from xlrating.pages.wall_chart import wall_chart_pages


def pages_of(event_view: EventView, listings: RoundListings = sheet_listings) -> list[Page]:
    """An event's public pages, by topic and then by section."""
    views = event_view.sections
    return [
        *(page for view in views for page in pairing_pages(view, listings)),
        *(page for view in views for page in wall_chart_pages(view)),
        *(page for view in views for page in standings_pages(view)),
        *team_pages(event_view),
        *award_pages(event_view),
        *(page for view in views + event_view.extra_games for page in rating_pages(view)),
    ]
