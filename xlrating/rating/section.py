"""Rating a whole section by the five official steps."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from xlrating.errors import Stops, refuse_if_stopped
from xlrating.event.entry import Entry, History, Record
from xlrating.event.kind import Kind, System
from xlrating.event.section import Section
from xlrating.rating.floors import (
    ABSOLUTE_FLOOR,
    EARNED_FLOOR_GAP,
    HIGHEST_PERSONAL_FLOOR,
    earned_floor,
    floor_after,
    highest_floor,
    standing_floor,
)
from xlrating.rating.formulas import nearest
from xlrating.rating.passes import Passes, RatingCalculation
from xlrating.rating.rules import Rules
from xlrating.rating.start import Basis, Start, from_us_chess, start_of

_NONE_CARRIED: Mapping[int, Record] = {}


@dataclass(slots=True)
class RatedPlayer:
    """A person in a section: their entries, what they began with, and where they end."""

    entries: list[Entry]
    record: Record
    start: Start | None
    """For a player who was unrated."""
    calculation: RatingCalculation
    interim: float = 0.0
    """The result of step 4, which the opponents meet in the last pass."""
    unfloored: float = 0.0
    exact: float | None = None
    """The new rating before rounding. None is still unrated."""
    new_rating: int | None = None

    @property
    def new_games(self) -> int | None:
        """The count after the section. None where the count before the event is unknown."""
        games = self.calculation.games
        return None if games is None else games + len(self.calculation.opponents)

    @property
    def points(self) -> list[float]:
        """The points of each rated game, in the order of `calculation.opponents`."""
        return [game.outcome.points for entry in self.entries for game in entry.rated_games]

    @property
    def new_record(self) -> Record:
        """What the player takes into their next section."""
        calculation, old = self.calculation, self.record
        if not calculation.opponents:
            return old
        rating = self.exact if calculation.rules.fractional_ratings else self.new_rating
        record = Record(rating, self.new_games, old.peak)
        for history, points in (History.ALL_WINS, 1.0), (History.ALL_LOSSES, 0.0):
            if set(self.points) == {points} and (calculation.games == 0 or old.history is history):
                record.history = history
        reached = earned_floor(rating or 0, calculation.rules) if record.established else 0
        record.floor = max(self.known_floor, reached)
        return record

    @property
    def start_assumed(self) -> bool:
        """Whether the player was unrated with nothing known, and so started at the default."""
        return self.start is not None and self.start.basis is Basis.DEFAULT

    @property
    def start_estimated(self) -> bool:
        """Whether the player was unrated, and US Chess may have used another start than ours."""
        return self.start is not None and self.start.basis is not Basis.GIVEN

    @property
    def near_a_floor(self) -> bool:
        """Whether the last pass ends below a whole hundred that the player had, or below 150."""
        new = self.unfloored
        return new < HIGHEST_PERSONAL_FLOOR or new < (self.calculation.rating + 0.5) // 100 * 100

    @property
    def known_floor(self) -> int:
        """The floor that the record proves, with these games counted."""
        return self._after_these_games(standing_floor(self.record, self.calculation.rules))

    @property
    def possible_floor(self) -> int:
        """The highest floor that could hold the player up, were their real one given."""
        calculation = self.calculation
        if self.exact is None or not self.near_a_floor:
            return ABSOLUTE_FLOOR
        return self._after_these_games(
            highest_floor(self.record, calculation.rules, calculation.kind)
        )

    def limited(self, new: float) -> float:
        """A last pass, held to the limit of a match and to the player's floor."""
        calculation, record = self.calculation, self.record
        # Working a floor out costs as much as a pass, and most players are nowhere near one.
        fell_far = new < HIGHEST_PERSONAL_FLOOR or new < calculation.rating + 1 - EARNED_FLOOR_GAP
        floor = self.known_floor if fell_far or record.floor or record.peak else ABSOLUTE_FLOOR
        return calculation.limited(new, floor)

    def _after_these_games(self, floor: int) -> int:
        points = self.points if floor < HIGHEST_PERSONAL_FLOOR else []
        return floor_after(floor, points, self.calculation.rules, self.calculation.kind)


def rate_section(
    section: Section, rules: Rules, kind: Kind, carried: Mapping[int, Record] = _NONE_CARRIED
) -> list[RatedPlayer]:
    """Rate a reconciled section. Each person comes once, in the order of their first entries.

    `carried` has, by the number of a first entry, records that replace those of the section.
    """
    refuse_if_stopped(Stops.RATINGS, section.problems)
    players = gather(section, rules, kind, carried)
    passes = Passes([player.calculation for player in players], rules)
    for player, interim, new in zip(players, passes.interim, passes.results, strict=True):
        player.interim = interim
        _settle(player, new)
    return players


def gather(
    section: Section, rules: Rules, kind: Kind, carried: Mapping[int, Record] = _NONE_CARRIED
) -> list[RatedPlayer]:
    """Each person with their start and games, ready for the passes (steps 1 and 2)."""
    rules.check(kind)
    people = section.people()
    position = {entry.number: index for index, entries in enumerate(people) for entry in entries}
    quick = uses_quick_records(section, kind)
    players = []
    for entries in people:
        opponents, score = [], 0.0
        for entry in entries:
            for result in entry.results:
                if result is not None and result.outcome.rated:
                    opponents.append(position[result.opponent])
                    score += result.outcome.points
        record = carried.get(entries[0].number) or record_of(entry, quick)
        start, rating, games = None, record.rating, record.games
        if rating is None:
            start = _start(entry, quick, rules, kind)
            rating, games = start.rating, start.games
        calculation = RatingCalculation(
            rating, games, record.history, opponents, score, rules, kind
        )
        players.append(RatedPlayer(entries, record, start, calculation))
    return players


def record_of(entry: Entry, quick: bool) -> Record:
    """The entry's quick record, or else its plain one."""
    return (entry.quick or Record()) if quick else entry.record


def uses_quick_records(section: Section, kind: Kind) -> bool:
    """Whether the Quick columns are read. With none filled, a quick event uses the plain ones."""
    if kind.system is not System.QUICK:
        return False
    return any(entry.quick and (kind.dual or entry.quick.rating) for entry in section.entries)


def _start(entry: Entry, quick: bool, rules: Rules, kind: Kind) -> Start:
    other = entry.record if quick else entry.quick
    if other is None or other.rating is None:
        return start_of(entry.background, rules)
    source = replace(kind, system=System.REGULAR if quick else System.QUICK)
    return start_of(entry.background, rules, [from_us_chess(other, source, kind)])


def _settle(player: RatedPlayer, new: float) -> None:
    """Apply the limits, the floor and the rounding to the last pass."""
    player.unfloored = new
    if player.calculation.opponents:
        player.exact = player.limited(new)
        player.new_rating = player.calculation.rounded(player.exact)
    elif player.record.rating is not None:
        player.exact = player.record.rating
        player.new_rating = nearest(player.exact)
