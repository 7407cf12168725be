"""Rating a whole section by the five official steps."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf
from types import EllipsisType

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
from xlrating.rating.formulas import (
    LOWEST_RATING,
    MATCH_LIMIT,
    MOST_SPECIAL_GAMES,
    away_from,
    bonus_threshold,
    effective_games,
    expected_score,
    k_factor,
    linear_rating,
    nearest,
    special_rating,
    strength_of,
)
from xlrating.rating.rules import Rules
from xlrating.rating.start import Basis, Start, from_us_chess, start_of

_MIXED = History.MIXED


class RatingCalculation:
    """One player's calculation, as far as it goes without the opponents' ratings.

    `opponents` has one item a rated game: that opponent's position in the list of ratings that
    `rate` is given.
    """

    __slots__ = (
        "bonus_threshold", "effective_games", "games", "history", "k", "kind", "opponents",
        "rating", "rules", "score", "special",
    )  # fmt: skip

    def __init__(
        self,
        rating: float,
        games: int | None,
        history: History,
        opponents: Sequence[int],
        score: float,
        rules: Rules,
        kind: Kind,
    ) -> None:
        self.rating = rating
        self.games = games
        self.history = history
        self.opponents = opponents
        self.score = score
        self.rules = rules
        self.kind = kind
        self.effective_games = effective = effective_games(rating, games, rules)
        # The special formula is for 8 earlier games or fewer, and for all wins or all losses.
        few_games = games is not None and games <= MOST_SPECIAL_GAMES
        self.special = few_games or (history is not _MIXED and not rules.approximate)
        if self.special:
            self.k, self.bonus_threshold = 0.0, inf
        else:
            self.k = k_factor(rating, effective, len(opponents), rules, kind)
            self.bonus_threshold = bonus_threshold(opponents, rules, kind)

    def with_inputs(
        self,
        *,
        rating: float | None = None,
        games: int | EllipsisType | None = ...,
        history: History | None = None,
        score: float | None = None,
    ) -> "RatingCalculation":
        """A copy for the same games, with these inputs changed."""
        return RatingCalculation(
            self.rating if rating is None else rating,
            self.games if games is ... else games,
            history or self.history,
            self.opponents,
            self.score if score is None else score,
            self.rules,
            self.kind,
        )

    def rate(self, strength: float, ratings: Sequence[float], strengths: Sequence[float]) -> float:
        """One pass, for a player of this strength against opponents at these ratings."""
        if not self.special:
            # The standard formula: R0 + K(S - E) + bonus.
            change = self.k * (self.score - expected_score(strength, self.opponents, strengths))
            if change > self.bonus_threshold:
                change += self.bonus(change)
            new = self.rating + change
        elif not self.opponents:
            return self.rating
        else:
            met = [ratings[opponent] for opponent in self.opponents]
            if self.rules.approximate:
                new = linear_rating(self.rating, self.games or 0, met, self.score)
            else:
                new = special_rating(
                    self.rating, self.effective_games, self.history, met, self.score
                )
        return new if new > LOWEST_RATING else LOWEST_RATING

    def rate_against(self, ratings: Sequence[float]) -> float:
        """One pass against opponents at these ratings."""
        own, *strengths = map(strength_of, [self.rating, *ratings])
        return self.rate(own, ratings, strengths)

    def bonus(self, change: float) -> float:
        """The part of a gain that counts twice."""
        return max(0.0, change - self.bonus_threshold)

    def limited(self, new: float, floor: float) -> float:
        """The last pass, held to the limit of a match and then to the floor."""
        if self.kind.match:
            new = min(max(new, self.rating - MATCH_LIMIT), self.rating + MATCH_LIMIT)
        return new if new > floor else floor

    def rounded(self, new: float) -> int:
        """The rating as it is published, by the rounding of the day."""
        if self.rules.fractional_ratings or (self.special and self.rules.approximate):
            return nearest(new)
        return away_from(self.rating, new)


class Passes:
    """The passes, with their workings kept so that a change to a few players is cheap to try."""

    def __init__(self, calculations: Sequence[RatingCalculation], rules: Rules) -> None:
        self.calculations = list(calculations)
        self._once = rules.approximate
        self._starts = [calculation.rating for calculation in calculations]
        self._own = list(map(strength_of, self._starts))
        # What each player counts as to the opponents, in step 4 and in step 5.
        self._estimates, self._estimate_strengths = self._starts.copy(), self._own.copy()
        self.interim, self._interim_strengths = self._starts.copy(), self._own.copy()
        self.results = self._starts.copy()
        """The last pass, before limits, floors and rounding."""
        everyone = range(len(calculations))
        self._run([i for i in everyone if calculations[i].games == 0], everyone, everyone)

    def replace(self, changed: Mapping[int, RatingCalculation]) -> set[int]:
        """Change some players' starts or scores. Returns everyone whose rating that can move."""
        for index, calculation in changed.items():
            self.calculations[index] = calculation
            self._starts[index] = self._estimates[index] = self.interim[index] = calculation.rating
            self._own[index] = strength_of(calculation.rating)
            self._estimate_strengths[index] = self._interim_strengths[index] = self._own[index]
        newcomers = [i for i in self.with_opponents(changed) if self.calculations[i].games == 0]
        first = self.with_opponents([*changed, *newcomers])
        second = self.with_opponents(first)
        self._run(newcomers, first, second)
        return second

    def with_opponents(self, players: Iterable[int]) -> set[int]:
        """These players and all whom they met."""
        return set().union(*(self._circles[index] for index in players))

    @cached_property
    def _circles(self) -> list[set[int]]:
        """Each player with all who met them. A one-sided game stands in only one player's list."""
        circles = [{i, *calculation.opponents} for i, calculation in enumerate(self.calculations)]
        for index, calculation in enumerate(self.calculations):
            for opponent in calculation.opponents:
                circles[opponent].add(index)
        return circles

    def _run(self, newcomers: Iterable[int], first: Iterable[int], second: Iterable[int]) -> None:
        calculations, own, results = self.calculations, self._own, self.results
        interim, interim_strengths = self.interim, self._interim_strengths
        # The 2001 formulas make one pass, against the ratings before the event.
        if not self._once:
            estimates, strengths = self._estimates, self._estimate_strengths
            for index in newcomers:  # Step 3
                estimates[index] = rating = self._first_estimate(calculations[index])
                strengths[index] = strength_of(rating)
            for index in first:  # Step 4
                interim[index] = rating = calculations[index].rate(own[index], estimates, strengths)
                interim_strengths[index] = strength_of(rating)
        for index in second:  # Step 5
            results[index] = calculations[index].rate(own[index], interim, interim_strengths)

    def _first_estimate(self, newcomer: RatingCalculation) -> float:
        """Step 3 counts the start as one game, so that the opponents meet a likelier rating."""
        if not newcomer.opponents:
            return newcomer.rating
        met = [self._starts[opponent] for opponent in newcomer.opponents]
        estimate = special_rating(newcomer.rating, 1.0, newcomer.history, met, newcomer.score)
        return max(LOWEST_RATING, estimate)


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
