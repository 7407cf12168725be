"""A club's season, from what is typed to the leaderboard and the ratings through time."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from functools import cached_property

from xlrating.errors import InputError, Problem, Stops, refuse_if_stopped
from xlrating.event.kind import Kind
from xlrating.rating.event import RatedTable
from xlrating.rating.floors import HIGHEST_PERSONAL_FLOOR, standing_floor
from xlrating.rating.formulas import nearest
from xlrating.rating.rules import RULES_2001, newest_rules
from xlrating.rating.season import ClubMember, Scheme, Season, rate_season
from xlrating.rating.start import ADULT_RATING, Basis
from xlrating.tables.cells.values import Cell, Table, Value, quoted, serial_of, text_of
from xlrating.tables.entry_columns import EntryColumn
from xlrating.tables.event_details import Detail, Formulas, find_details, read_formulas, read_timing
from xlrating.tables.game_log import GameLog, read_game_log
from xlrating.tables.table import InputTable

SEASON_COLUMNS = (
    "Rank", "Name", "Rating", "Change", "Played", "Won", "Drawn", "Lost", "Games", "Peak", "Floor",
    "Note",
)  # fmt: skip
HISTORY_POINTS = 120


@dataclass
class Club:
    log: GameLog
    formulas: Formulas
    kind: Kind
    name: str = ""
    problems_of_details: list[Problem] = field(default_factory=list)

    @property
    def problems(self) -> list[Problem]:
        """Those that stop the ratings."""
        of_details = [one for one in self.problems_of_details if one.stops & Stops.RATINGS]
        return of_details + self.log.problems

    @property
    def doubts(self) -> list[Problem]:
        """Those that are pointed out, but leave the leaderboard as it is."""
        of_details = [one for one in self.problems_of_details if not one.stops & Stops.RATINGS]
        return of_details + self.log.doubts

    @property
    def system(self) -> str:
        return "Elo" if self.formulas is Formulas.ELO else self.kind.name

    @property
    def basis(self) -> str:
        return f"Rules: {self.formulas.value}."

    @cached_property
    def season(self) -> Season:
        """Raises a `TableError` if there are problems."""
        refuse_if_stopped(Stops.RATINGS, self.problems)
        rules = RULES_2001 if self.formulas is Formulas.OF_2001 else None
        scheme = Scheme(self.kind, rules, self.formulas is Formulas.ELO)
        return rate_season(self.log.entries, self.log.games, scheme)

    @cached_property
    def best_first(self) -> list[ClubMember]:
        members = self.season.members
        return sorted(members, key=lambda member: (-(member.record.rating or 0), member.entry.name))

    def leaderboard(self) -> Table:
        """A header of `SEASON_COLUMNS`, and a row for each member."""
        ranked = zip(self._ranks(), self.best_first, strict=True)
        return [list(SEASON_COLUMNS), *([rank, *self._figures(member)] for rank, member in ranked)]

    def _ranks(self) -> Iterator[Value]:
        """Equal ratings share a rank, and the unrated have none."""
        first_with: dict[int, int] = {}
        for position, member in enumerate(self.best_first, 1):
            rating = member.record.rating
            yield "" if rating is None else first_with.setdefault(nearest(rating), position)

    def _figures(self, member: ClubMember) -> list[Value]:
        now, before = member.record.rating, member.entry.record.rating
        won, drawn, lost = (member.results[points] for points in (1, 0.5, 0))
        return [
            member.entry.name,
            "Unr" if now is None else nearest(now),
            nearest(now) - nearest(before) if now and before else "",
            won + drawn + lost,
            won,
            drawn,
            lost,
            "" if member.record.games is None else member.record.games,
            nearest(member.peak) or "",
            self._floor(member),
            self._note(member),
        ]

    def _floor(self, member: ClubMember) -> Value:
        """A personal floor is left out, since it depends on games before the season."""
        rules = RULES_2001 if self.formulas is Formulas.OF_2001 else newest_rules()
        floor = standing_floor(member.record, rules)
        return floor if floor > HIGHEST_PERSONAL_FLOOR and self.formulas is not Formulas.ELO else ""

    def _note(self, member: ClubMember) -> str:
        notes = []
        is_provisional = member.record.rating and not member.record.established
        if is_provisional and self.formulas is not Formulas.ELO:
            notes.append("Provisional.")
        if start := member.start:
            # A child starts at 50 times their age, so the figure would give a birth date away.
            is_private = start.basis in (Basis.AGE, Basis.GRADE) and start.rating < ADULT_RATING
            figure = "" if is_private else f" at {start.rating:.0f},"
            notes.append(f"Started{figure} from {start.basis.value}.")
        return " ".join(notes)

    def history(self, names: Sequence[Cell]) -> Table:
        """A header, then `HISTORY_POINTS` rows of a date and each named member's rating.

        A short season repeats its last row, and a long one is thinned evenly.
        """
        season, followed = self.season, self._followed(names)
        table: Table = [["Date", *(member.entry.name if member else "" for member in followed)]]
        if season.first_day is None:
            return table + [[""] * len(table[0]) for _ in range(HISTORY_POINTS)]
        days, events = [season.first_day - timedelta(1), *season.days], len(season.days)
        for point in range(HISTORY_POINTS):
            if events < HISTORY_POINTS:
                done = min(point, events)
            else:
                done = point * events // (HISTORY_POINTS - 1)
            table.append([serial_of(days[done]), *(_rating_after(one, done) for one in followed)])
        return table

    def _followed(self, names: Sequence[Cell]) -> list[ClubMember | None]:
        """A blank name is the next leader who has played."""
        members = {member.entry.name.casefold(): member for member in self.best_first}
        keys = [text_of(name).casefold() for name in names]
        for name, key in zip(names, keys, strict=True):
            if key and key not in members:
                raise InputError(f"{quoted(name)} is not a listed player. Correct it.")
        leaders = (member for key, member in members.items() if member.ratings and key not in keys)
        chosen = [members[key] if key else next(leaders, None) for key in keys]
        return [member if member and member.record.rating else None for member in chosen]


def _rating_after(member: ClubMember | None, events: int) -> Value:
    """A member who began unrated is shown at their first rating until they have it."""
    if member is None:
        return ""
    ratings = list(member.ratings.values())
    played = bisect_right(list(member.ratings), events - 1)
    return nearest(ratings[played - 1] if played else member.entry.record.rating or ratings[0])


def read_club(details: InputTable, entries: InputTable, games: InputTable) -> Club:
    """Read a club workbook's three tables. Nothing is raised."""
    given = find_details(details)
    name = given.value(Detail.NAME)
    formulas = given.value(Detail.RULES, read_formulas)
    kind = read_timing(given)[1] or Kind()
    return Club(
        read_game_log(entries, games), formulas, kind, name, [*dict.fromkeys(given.problems)]
    )


def club_ratings(details: InputTable, entries: InputTable, games: InputTable) -> RatedTable:
    """The leaderboard of a club workbook, with the members' IDs if it has any."""
    club = read_club(details, entries, games)
    table = club.leaderboard()
    if any(ids := [member.entry.member_id for member in club.best_first]):
        for row, member_id in zip(table, [EntryColumn.ID.heading, *ids], strict=True):
            row.insert(SEASON_COLUMNS.index("Name") + 1, member_id)
    return RatedTable(club.name, club.system, club.basis, table)
