"""A club's season: each event is rated from what the one before it left."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import NamedTuple

from xlrating.event.entry import Entry, Record
from xlrating.event.kind import Kind
from xlrating.event.result import Result
from xlrating.event.section import Score, Section
from xlrating.rating import elo
from xlrating.rating.rules import Rules, rules_on
from xlrating.rating.section import rate_section
from xlrating.rating.start import Start, start_of


class DatedGame(NamedTuple):
    """A game of the log that was played."""

    day: date
    event: str
    white: Entry
    black: Entry
    score: Score


@dataclass(slots=True)
class ClubMember:
    entry: Entry
    """As at the start of the season."""
    record: Record
    """As after the events so far."""
    start: Start | None = None
    """For a member who began unrated."""
    peak: float = 0.0
    """The highest established rating ever held; 0 is none yet."""
    results: Counter[float] = field(default_factory=Counter)
    """How many games brought each number of points."""
    ratings: dict[int, float] = field(default_factory=dict)
    """After each event that the member played in, by its index."""


@dataclass(frozen=True, slots=True)
class Season:
    members: list[ClubMember]
    first_day: date | None
    days: list[date]
    """The last day of each event, in the order of rating."""


@dataclass(frozen=True, slots=True)
class Scheme:
    """How a club rates its games."""

    kind: Kind
    rules: Rules | None = None
    """None is the rules of each event's last day."""
    classic_elo: bool = False


def rate_season(entries: Sequence[Entry], games: Sequence[DatedGame], scheme: Scheme) -> Season:
    """Rate the events in order. The members go by their rows, since they need have no numbers."""
    members = {
        e.row: ClubMember(e, e.record, peak=_peak(e.record, e.record.peak or 0)) for e in entries
    }
    days = []
    for index, (day, played) in enumerate(events_of(games)):
        days.append(day)
        section = _section(members, played)
        rate = _by_elo if scheme.classic_elo else _by_us_chess
        for entry, record, start in rate(section, scheme.rules or rules_on(day), scheme.kind):
            member = members[entry.number]
            if record.rating is None:
                continue
            member.peak = _peak(record, member.peak)
            member.record, member.start = record, member.start or start
            member.ratings[index] = record.rating
            member.results.update(result.outcome.points for result in entry.rated_games)
    return Season(list(members.values()), min((game.day for game in games), default=None), days)


def events_of(games: Sequence[DatedGame]) -> list[tuple[date, list[DatedGame]]]:
    """Each event's last day and games. Those of one name, or unnamed and of one day, are one."""
    events: dict[str, list[DatedGame]] = defaultdict(list)
    for game in games:
        events[game.event.casefold() or f" {game.day}"].append(game)
    last_days = sorted((max(game.day for game in played), name) for name, played in events.items())
    return [(day, events[name]) for day, name in last_days]


def _section(members: dict[int, ClubMember], games: list[DatedGame]) -> Section:
    """The results are in no rounds, which rating does not need."""
    results: dict[int, list[Result | None]] = defaultdict(list)
    for game in sorted(games, key=lambda game: (game.white.row, game.black.row)):
        white, black = game.white.row, game.black.row
        results[white].append(Result(game.score.white, black))
        if game.score.black.rated:
            results[black].append(Result(game.score.black, white))
        results.setdefault(black, [])
    return Section(
        [
            replace(members[row].entry, number=row, results=played, record=members[row].record)
            for row, played in results.items()
        ]
    )


RatedEntries = Iterator[tuple[Entry, Record, Start | None]]


def _by_us_chess(section: Section, rules: Rules, kind: Kind) -> RatedEntries:
    for player in rate_section(section, rules, kind):
        yield player.entries[0], player.new_record, player.start


def _by_elo(section: Section, rules: Rules, kind: Kind) -> RatedEntries:
    """Elo's text gives an unrated player no start, so they take that of US Chess."""
    starts = {
        e.number: start_of(e.background, rules) for e in section.entries if not e.record.rating
    }
    before = {e.number: e.record.rating or starts[e.number].rating for e in section.entries}
    for entry in section.entries:
        rating, games = before[entry.number], entry.record.games
        opponents = [before[result.opponent] for result in entry.results if result]
        k = elo.k_factor(rating, new_player=games is not None and games < elo.NEW_PLAYER_GAMES)
        rating = elo.new_rating(rating, opponents, entry.score, k, elo.Method())
        games = None if games is None else games + len(opponents)
        yield entry, Record(rating, games, entry.record.peak), starts.get(entry.number)


def _peak(record: Record, so_far: float) -> float:
    return max(so_far, record.rating or 0) if record.established else so_far
