"""The pages of who came where: standings, teams and awards."""

from collections.abc import Iterator

from xlrating.errors import InputError, Problem, Stops
from xlrating.event.prizes import awards
from xlrating.event.section import Section
from xlrating.event.standings import is_finished, rounds_begun, tiebreak_order
from xlrating.event.teams import team_standings
from xlrating.pages.page import (
    NAME,
    NUMBER,
    RATING,
    SCORE,
    Content,
    Heading,
    Listing,
    Page,
    Topic,
)
from xlrating.pages.view import SectionView
from xlrating.tables.cells.values import Value
from xlrating.wording import points_text

STANDINGS_KEY = "Ties are broken from left to right. Players who are level on all share a place."
TEAMS_KEY = (
    "A team's score and tiebreaks are the sums of those of its best players, listed under it."
)
AWARDS_KEY = "Players who tie share cash. Trophies go by tiebreak, one to a player."
PLACE = Heading("Place")


def standings_pages(view: SectionView) -> Iterator[Page]:
    """The order of finish, with each tiebreak under its name."""
    section = view.section
    if problems := view.stopping(Stops.STANDINGS):
        yield Page(Topic.STANDINGS, section.name, stopped_by=problems)
        return
    tiebreaks = _tiebreak_headings(section)
    blanks: list[Value] = [""] * len(tiebreaks)
    rows: list[list[Value]] = [
        [
            standing.place or "",
            *view.players[standing.entry.number],
            standing.score,
            *(standing.tiebreaks or blanks),
            standing.departure.value if standing.departure else "",
        ]
        for standing in view.standings
    ]
    listing = Listing([PLACE, NUMBER, NAME, RATING, SCORE, *tiebreaks, Heading("Note")], rows)
    yield Page(Topic.STANDINGS, section.name, _stage(section), [listing], [STANDINGS_KEY])


def brief_standings(view: SectionView) -> Listing:
    """The standings for a quad's own page, with room for two tiebreaks."""
    tiebreaks = _tiebreak_headings(view.section)[:2]
    rows: list[list[Value]] = []
    for standing in view.standings:
        values = [points_text(value) for value in standing.tiebreaks[: len(tiebreaks)]]
        player = view.players[standing.entry.number]
        rows.append([standing.place or "", *player, points_text(standing.score), *values])
    if not rounds_begun(view.section):
        rows = [["", *row[1:4]] for row in rows]
    headings = [PLACE, NUMBER, NAME, RATING, SCORE, *tiebreaks]
    return Listing(headings, [row + [""] * (len(headings) - len(row)) for row in rows], "Standings")


def team_pages(view: SectionView) -> Iterator[Page]:
    """The teams of a section that has any."""
    section = view.section
    if not any(entry.team for entry in section.entries):
        return
    if problems := view.stopping(Stops.STANDINGS):
        yield Page(Topic.TEAMS, section.name, stopped_by=problems)
        return
    rows: list[list[Value]] = []
    team_rows = []
    for team in team_standings(section, view.standings):
        team_rows.append(len(rows))
        rows.append([team.place, team.name, team.score, *team.tiebreaks])
        rows += (["", f"– {one.entry.name}", one.score, *one.tiebreaks] for one in team.players)
    headings = [PLACE, Heading("Team", Content.NAME), SCORE, *_tiebreak_headings(section)]
    listing = Listing(headings, rows, shaded=team_rows)
    yield Page(Topic.TEAMS, section.name, _stage(section), [listing], [TEAMS_KEY])


def award_pages(view: SectionView) -> Iterator[Page]:
    """The winners, with a line to sign. Before the first result, the prizes on offer."""
    section = view.section
    problems = view.stopping(Stops.AWARDS)
    if not (section.prizes or any(problem.stops is Stops.AWARDS for problem in problems)):
        return
    try:
        won = [] if problems else awards(section, view.standings)
    except InputError as error:
        won, problems = [], [Problem(str(error), stops=Stops.AWARDS)]
    if problems:
        yield Page(Topic.AWARDS, section.name, stopped_by=problems)
        return
    rows: list[list[Value]] = [
        [award.entry.number, award.entry.name, award.prize, _amount(award.cents), "", award.why]
        for award in won
    ]
    if not rounds_begun(section):
        rows = [["", "", prize.name, _amount(prize.cents), "", ""] for prize in section.prizes]
    headings = [
        NUMBER, NAME, Heading("Prize", Content.WORDS), Heading("Amount", Content.MONEY),
        Heading("Signature", Content.WORDS), Heading("Why", Content.WORDS),
    ]  # fmt: skip
    # Ties add winners to cash prizes.
    likely_most = sum(3 if prize.cents else 1 for prize in section.prizes)
    spare = max(0, likely_most - len(rows))
    listings = [Listing(headings, rows)]
    yield Page(Topic.AWARDS, section.name, _stage(section), listings, [AWARDS_KEY], (), spare)


def _amount(cents: int | None) -> Value:
    return "Trophy" if cents is None else cents / 100


def _tiebreak_headings(section: Section) -> list[Heading]:
    return [
        Heading(_in_two_lines(tiebreak.value), Content.SCORE)
        for tiebreak in tiebreak_order(section)
    ]


def _in_two_lines(words: str) -> str:
    """Broken at the space or the hyphen that is nearest to the middle."""
    breaks = [at + 1 for at, letter in enumerate(words) if letter in " -"]
    if not breaks:
        return words
    at = min(breaks, key=lambda at: abs(2 * at - len(words)))
    return f"{words[:at].rstrip()}\n{words[at:]}"


def _stage(section: Section) -> str:
    """Says so while more results are to come, so that nobody takes the page for final."""
    return "so far" if rounds_begun(section) and not is_finished(section) else ""
