"""A club's logged games over a range of days, as an event to report."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date

from xlrating.errors import InputError, Problem, Stops, located, refuse_if_stopped
from xlrating.event.entry import Entry
from xlrating.event.result import NOT_PAIRED, Color, Result
from xlrating.event.section import Event, Format, Section
from xlrating.rating.club import Club
from xlrating.rating.season import DatedGame, events_of
from xlrating.report.requirements import membership_problems
from xlrating.tables.event_details import find_details, read_report_details, read_timing
from xlrating.tables.players import read_entry_table
from xlrating.tables.seating import extend_results
from xlrating.tables.table import InputTable
from xlrating.wording import counted


def club_event(
    club: Club, details: InputTable, members: InputTable, since: date, until: date
) -> Event:
    """A section for each of the season's events, so that US Chess rates them as the season did."""
    refuse_if_stopped(Stops.RATINGS, club.problems)
    games = [game for game in club.log.games if since <= game.day <= until]
    if not games:
        raise InputError(f"No game was played from {since} to {until}. Choose other days.")
    given, event = find_details(details), Event([])
    read_report_details(given, event)
    time_control, kind = read_timing(given)
    columns, players = read_entry_table(members).header.columns, _as_of(club, since)
    for last_day, played in events_of(games):
        section = _section(played, players)
        section.time_control, section.kind = time_control, kind
        section.start_date, section.end_date = min(game.day for game in played), last_day
        section.problems = located(membership_problems(section, last_day, columns), members.sheet)
        event.sections.append(section)
    if club.log.unfinished:
        text = f"The log has {counted(club.log.unfinished, 'game')} with no result, left out here."
        event.problems.append(Problem(text, stops=Stops.NOTHING))
    return event


def _as_of(club: Club, day: date) -> dict[int, Entry]:
    """By its row, each member's entry with the rating that they had when this day began."""
    earlier = replace(club.log, games=[game for game in club.log.games if game.day < day])
    members = replace(club, log=earlier).season.members
    return {
        member.entry.row: replace(member.entry, number=n, record=member.record, monthly_rating=None)
        for n, member in enumerate(members, 1)
    }


def _section(games: Sequence[DatedGame], players: Mapping[int, Entry]) -> Section:
    """A report needs rounds, so each game takes the first that follows its players' games."""
    rows = sorted({entry.row for game in games for entry in (game.white, game.black)})
    entries = {row: replace(players[row], results=[]) for row in rows}
    for game in sorted(games, key=lambda game: game.day):
        white, black = entries[game.white.row], entries[game.black.row]
        rounds_before = max(len(white.results), len(black.results))
        extend_results([white, black], rounds_before, NOT_PAIRED)
        color = Color.WHITE if game.score.colors_known else None
        white.results.append(Result(game.score.white, black.number, color))
        black.results.append(Result(game.score.black, white.number, color and Color.BLACK))
    name = games[0].event or str(games[0].day)
    section = Section(list(entries.values()), name, format=Format.EXTRA_GAMES)
    extend_results(section.entries, section.rounds, NOT_PAIRED)
    return section
