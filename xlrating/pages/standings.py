"""The pages of who came where: the standings of players, and of teams."""

from collections.abc import Iterator, Sequence

from xlrating.errors import Stops
from xlrating.event.prize import WHOLE_EVENT, Prize
from xlrating.event.section import Section
from xlrating.event.standings import is_finished, rounds_begun, tiebreak_order
from xlrating.event.team_names import team_key, team_spellings
from xlrating.event.teams import combined_teams, has_team_prize, has_teams, team_tiebreak_order
from xlrating.event.tiebreaks import Tiebreak
from xlrating.pages.page import NAME, NUMBER, RATING, SCORE, Content, Heading, Listing, Page, Topic
from xlrating.pages.view import EventView, SectionView
from xlrating.tables.cells.values import Value
from xlrating.tables.entry_columns import spell_grade
from xlrating.wording import points_text

STANDINGS_KEY = "Ties are broken from left to right. Players who are level on all share a place."
TEAMS_KEY = "A team's score and tiebreaks add up its best players'. Teams too small are left out."
PLACE = Heading("Place")
TEAM = Heading("Team", Content.WORDS)
GRADE = Heading("Grade")


def standings_pages(view: SectionView) -> Iterator[Page]:
    """The order of finish, with each tiebreak under its name."""
    section = view.section
    if problems := view.stopping(Stops.STANDINGS):
        yield Page(Topic.STANDINGS, section.name, stopped_by=problems)
        return
    entries = [standing.entry for standing in view.standings]
    teams = team_spellings(entries)
    columns: dict[Heading, Sequence[Value]] = {
        PLACE: [standing.place or "" for standing in view.standings],
        NUMBER: [entry.number for entry in entries],
        NAME: [entry.name for entry in entries],
    }
    if teams:
        columns[TEAM] = [teams.get(team_key(entry.team), "") for entry in entries]
    if any(entry.grade is not None for entry in entries):
        columns[GRADE] = ["" if e.grade is None else spell_grade(e.grade) for e in entries]
    if section.rated:
        columns[RATING] = [view.players[entry.number][2] for entry in entries]
    columns[SCORE] = [standing.score for standing in view.standings]
    for index, heading in enumerate(_tiebreak_headings(tiebreak_order(section))):
        columns[heading] = [one.tiebreaks[index] if one.place else "" for one in view.standings]
    columns[Heading("Note")] = [
        standing.departure.value if standing.departure else "House" * standing.entry.house
        for standing in view.standings
    ]
    listing = Listing(list(columns), list(zip(*columns.values(), strict=True)))
    yield Page(Topic.STANDINGS, section.name, stage_of([section]), [listing], [STANDINGS_KEY])


def brief_standings(view: SectionView) -> Listing:
    """The standings for a quad's own page, with room for two tiebreaks."""
    tiebreaks = _tiebreak_headings(tiebreak_order(view.section))[:2]
    rows: list[list[Value]] = []
    for standing in view.standings:
        values = [points_text(value) for value in standing.tiebreaks[: len(tiebreaks)]]
        player = view.players[standing.entry.number]
        rows.append([standing.place or "", *player, points_text(standing.score), *values])
    if not rounds_begun(view.section):
        rows = [row[:4] for row in rows]
    headings = [PLACE, NUMBER, NAME, view.rating_heading, SCORE, *tiebreaks]
    return Listing(headings, [row + [""] * (len(headings) - len(row)) for row in rows], "Standings")


def team_pages(event_view: EventView) -> Iterator[Page]:
    """The teams of each section that has any; and of the whole event, if it has a team prize."""
    views = [one for one in event_view.sections if has_teams(one.section)]
    for view in views:
        yield _team_page(view.section.name, [view], view.section.prizes)
    if views and has_team_prize(event_view.event.prizes):
        yield _team_page(WHOLE_EVENT, views, event_view.event.prizes)


def _team_page(name: str, views: Sequence[SectionView], prizes: Sequence[Prize]) -> Page:
    if problems := [problem for view in views for problem in view.stopping(Stops.STANDINGS)]:
        return Page(Topic.TEAMS, name, stopped_by=list(dict.fromkeys(problems)))
    sections = [view.section for view in views]
    rows: list[list[Value]] = []
    team_rows = []
    for team in combined_teams([(view.section, view.standings) for view in views], prizes):
        if team.place is None:
            # Before the first result, only the names are worth checking.
            rows.append(["", team.name, "", *[""] * len(team.tiebreaks)])
            continue
        team_rows.append(len(rows))
        rows.append([team.place, team.name, team.score, *team.tiebreaks])
        rows += (["", f"– {one.entry.name}", one.score, *one.tiebreaks] for one in team.players)
    tiebreaks = _tiebreak_headings(team_tiebreak_order(sections))
    headings = [PLACE, Heading("Team", Content.NAME), SCORE, *tiebreaks]
    listing = Listing(headings, rows, shaded=team_rows)
    return Page(Topic.TEAMS, name, stage_of(sections), [listing], [TEAMS_KEY])


def _tiebreak_headings(order: Sequence[Tiebreak]) -> list[Heading]:
    return [Heading(_in_two_lines(tiebreak.value), Content.SCORE) for tiebreak in order]


def _in_two_lines(words: str) -> str:
    """Broken at the space or the hyphen that is nearest to the middle."""
    breaks = [at + 1 for at, letter in enumerate(words) if letter in " -"]
    if not breaks:
        return words
    at = min(breaks, key=lambda at: abs(2 * at - len(words)))
    return f"{words[:at].rstrip()}\n{words[at:]}"


def stage_of(sections: Sequence[Section]) -> str:
    """Says so while more results are to come, so that nobody takes the page for final."""
    begun = any(map(rounds_begun, sections))
    return "so far" if begun and not all(map(is_finished, sections)) else ""
