"""The ratings of a whole event: each section in each of its rating systems, from one run."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from xlrating.errors import Problem, Stops, refuse_if_stopped
from xlrating.event.checks import missing_results
from xlrating.event.entry import ESTABLISHED_GAMES, Entry, Record, same_person
from xlrating.event.kind import Kind, System
from xlrating.event.section import Event, Format, Section
from xlrating.event.standings import scores_so_far
from xlrating.rating.floors import ABSOLUTE_FLOOR
from xlrating.rating.formulas import nearest
from xlrating.rating.norms import section_norms
from xlrating.rating.one_player import Games, OnePass
from xlrating.rating.rules import RULES_2001, Rules, newest_rules, rules_on
from xlrating.rating.section import RatedPlayer, rate_section, record_of, uses_quick_records
from xlrating.rating.start import Basis, Start
from xlrating.rating.uncertainty import (
    Drift,
    RatingRange,
    Unknown,
    monthly_drift,
    newcomers_hold_other_ratings,
    rating_ranges,
)
from xlrating.tables.cells.values import Table, Value
from xlrating.tables.chart_layout import RATING_COLUMNS

LARGEST_MATCH_GAP = 400
MATCH_RULE = f"A match needs established ratings at most {LARGEST_MATCH_GAP} apart."


def notes_for(players: Sequence[RatedPlayer], quick: bool) -> list[str]:
    """A note for each player. With `quick`, the Quick columns are the ones to name."""
    assumed = {
        index for index, player in enumerate(players) if player.start and player.start_assumed
    }
    notes = []
    for player in players:
        calculation = player.calculation
        parts = []
        if len(player.entries) > 1:
            numbers = " and ".join(map(str, sorted(entry.number for entry in player.entries)))
            parts.append(f"Re-entry: No. {numbers} share an ID and are rated as one.")
        if player.entries[0].estimated:
            parts.append("The old rating is our estimate from an earlier event.")
        if calculation.opponents:
            if player.start:
                parts.append(start_note(player.start, quick))
            if met := assumed.intersection(calculation.opponents):
                numbers = ", ".join(map(str, sorted([players[i].entries[0].number for i in met])))
                parts.append(f"Met unrated No. {numbers}: enter their Age or Birth date.")
            if player.exact != player.unfloored or player.near_a_floor:
                parts += _floor_note(player, quick)
            if calculation.kind.match:
                parts += _match_note(player, players)
        notes.append(" ".join(parts))
    return notes


def start_note(start: Start, quick: bool = False) -> str:
    """Where an unrated player started, and what to enter for a better start."""
    rating, games, basis = start
    # A start from age is 50 times the age, so the figure would give a birth date away.
    if basis is Basis.AGE:
        return "Unrated, started from age."
    if basis is Basis.GRADE:
        return "Unrated, started from grade in place of age: enter Age or Birth date."
    started = f"Unrated, started at {rating:.0f}" + (f" on {games} games" if games else "")
    if basis is Basis.DEFAULT:
        return f"{started}: enter Age or Birth date, or FIDE, CFC or Start rating."
    if basis is Basis.OTHER_RATINGS and quick:
        return f"{started} from {basis.value}: enter Quick rating, if there is one."
    return f"{started} from {basis.value}."


def _floor_note(player: RatedPlayer, quick: bool) -> Iterator[str]:
    calculation, new = player.calculation, player.exact or 0
    if new > player.unfloored and new == player.known_floor:
        asked = "; in a match this asks the office to lower it" if calculation.kind.match else ""
        yield f"Held at the floor of {new:g}{asked}."
    floor = player.possible_floor
    if floor > new:
        yield f"A floor of up to {floor} may apply: enter {_floor_column(quick)}."


def advice_for(player: RatedPlayer, likely: RatingRange, quick: bool, carried: bool) -> str:
    """The one input that would narrow a range most. `carried` is a start from another section."""
    if likely.widest is Unknown.START and likely.newcomer is not None:
        column = "Start rating" if newcomers_hold_other_ratings(player.calculation.kind) else "Age"
        number = likely.newcomer.entries[0].number
        return column if likely.newcomer is player else f"{column} of No. {number}"
    if likely.widest is Unknown.OLD_RATINGS:
        if carried:
            return "the earlier section's inputs"
        return "Live rating" if player.entries[0].outdated else "Live rating of the opponents"
    if likely.widest is Unknown.FLOOR:
        return _floor_column(quick)
    return "Ratings with decimals" if likely.widest else ""


def _floor_column(quick: bool) -> str:
    return "Quick floor" if quick else "Floor"


def _match_note(player: RatedPlayer, players: Sequence[RatedPlayer]) -> Iterator[str]:
    rivals = [players[index] for index in set(player.calculation.opponents)]
    if not all(may_play_a_match(player.record, rival.record) for rival in rivals):
        yield MATCH_RULE


def may_play_a_match(one: Record, other: Record) -> bool:
    """Whether US Chess rates a match between two players with these records."""
    gap = abs((one.rating or 0) - (other.rating or 0))
    return one.established and other.established and gap <= LARGEST_MATCH_GAP


RANGE_COLUMNS = ("Low", "High", "Narrow it with")


@dataclass(frozen=True, slots=True)
class RatedTable:
    section: str
    system: str
    basis: str
    """In words, the rules and system used, and whether the file gave them."""
    table: Table
    """With a header row."""


@dataclass(frozen=True, slots=True)
class Run:
    """One section in one rating system."""

    section: Section
    rules: Rules
    kind: Kind
    basis: str = ""


class Appearance(NamedTuple):
    """A player's entry in an earlier section, whose new rating their next section starts from."""

    entry: Entry
    section: Section
    rated: "RatedSection | None"
    """None while a problem stops that section's ratings."""


@dataclass
class RatedSection:
    """A section's new ratings in one system. Each part is calculated when it is first used."""

    run: Run
    earlier: dict[int, Appearance] = field(default_factory=dict)
    """By an entry's number, the last section before this one in which its ID played."""

    @cached_property
    def players(self) -> list[RatedPlayer]:
        """Each person once, in the order of their first entries."""
        carried = {
            number: before.player(entry).new_record
            for number, (entry, before) in self._carried.items()
        }
        return rate_section(self.run.section, self.run.rules, self.run.kind, carried)

    def player(self, entry: Entry) -> RatedPlayer:
        """The person whose entry this is."""
        return self.players[self._positions[entry.number]]

    @cached_property
    def rows(self) -> dict[int, list[Value]]:
        """By each entry's number, its values for `RATING_COLUMNS`."""
        scores = scores_so_far(self.run.section)
        rows: dict[int, list[Value]] = {}
        players = self.players
        for player, note, norm in zip(
            players, self._notes(), section_norms(players, self.run.kind), strict=True
        ):
            old, new, games = player.record.rating, player.new_rating, player.new_games
            if old and player.entries[0].number in self._carried:
                old = nearest(old)
            change: Value = "" if old is None or new is None else new - nearest(old)
            provisional = games if new and games and games < ESTABLISHED_GAMES else ""
            exact = player.exact
            # Whoever stays at a start from age would show their birth date in its decimals.
            if player.start and player.start.basis is Basis.AGE and exact == player.start.rating:
                exact = new
            for entry in player.entries:
                rows[entry.number] = [
                    entry.number, entry.name, old or "Unr", scores[entry.number], new or "",
                    change, note, provisional, exact or "", norm,
                ]  # fmt: skip
        return rows

    @cached_property
    def ranges(self) -> dict[int, list[Value]]:
        """By each entry's number, its values for `RANGE_COLUMNS`."""
        ranges: dict[int, list[Value]] = {}
        for player, likely in zip(self.players, self._ranges, strict=True):
            values: list[Value] = ["", "", ""]
            if likely is not None:
                carried = player.entries[0].number in self._carried
                advice = advice_for(player, likely, self._quick, carried)
                values = [likely.low, likely.high, advice]
            for entry in player.entries:
                ranges[entry.number] = values
        return ranges

    def last_pass(self, entry: Entry) -> OnePass:
        """The inputs with which one pass, as in USCF_NEWRATING, ends on the section's figure.

        The games are those of `rated_games`, through all the player's entries.
        """
        player = self.player(entry)
        calculation = player.calculation
        opponents = [self.players[index] for index in calculation.opponents]
        games = Games(
            [opponent.interim for opponent in opponents],
            calculation.score,
            [opponent.entries[0].number for opponent in opponents],
        )
        floor = player.known_floor if opponents else ABSOLUTE_FLOOR
        rules, kind = self.run.rules, self.run.kind
        return OnePass(
            calculation.rating, calculation.games, games, rules, kind, floor, calculation.history
        )

    @cached_property
    def _quick(self) -> bool:
        return uses_quick_records(self.run.section, self.run.kind)

    @cached_property
    def _positions(self) -> dict[int, int]:
        return {e.number: at for at, player in enumerate(self.players) for e in player.entries}

    @cached_property
    def _carried(self) -> dict[int, tuple[Entry, "RatedSection"]]:
        """By number, the entries that start from their result in an earlier section."""
        return {
            entry.number: (before.entry, before.rated)
            for entry in (self.run.section.entries if self.earlier else ())
            if (before := self.earlier.get(entry.number))
            and before.rated
            and not self._why_not_carried(entry, before)
        }

    def _why_not_carried(self, entry: Entry, before: Appearance) -> str:
        where = before.section.name or "an earlier section"
        if entry.identity and not same_person(entry, before.entry):
            return f"Has the ID of {before.entry.name} in {where}, but is rated as someone else."
        if before.rated is None:
            return f"Also plays in {where}, which is not rated yet and so is left out."
        here, there = record_of(entry, self._quick), record_of(before.entry, before.rated._quick)
        same_monthly = entry.outdated and entry.listed_rating == before.entry.listed_rating
        # In a crosstable, the later section already shows the result of the earlier one.
        if here.rating not in (None, there.rating) and not same_monthly:
            return f"Also plays in {where}, but starts here from the other rating given."
        return ""

    def _notes(self) -> list[str]:
        notes = notes_for(self.players, self._quick)
        remarks: list[tuple[Entry, str]] = []
        for entry in self.run.section.entries if self.earlier else ():
            before = self.earlier.get(entry.number)
            if before and self.player(entry).entries[0] is entry:
                carried = (
                    f"Starts from the result in {before.section.name or 'an earlier section'}."
                )
                remarks.append((entry, self._why_not_carried(entry, before) or carried))
        if self.run.section.problems:
            for round, entries in missing_results(self.run.section).items():
                remarks += [(entry, f"Round {round} has no result.") for entry in entries]
        for entry, remark in remarks:
            position = self._positions[entry.number]
            notes[position] = f"{notes[position]} {remark}".strip()
        return notes

    @cached_property
    def _ranges(self) -> list[RatingRange | None]:
        drifts = {}
        for position, player in enumerate(self.players):
            number, old = player.entries[0].number, player.record.rating
            if old and number in self._carried:
                entry, before = self._carried[number]
                if likely := before._ranges[before._positions[entry.number]]:
                    drifts[position] = Drift(max(0, old - likely.low), max(0, likely.high - old))
            elif old and all(entry.outdated for entry in player.entries):
                drifts[position] = monthly_drift(old)
        return rating_ranges(self.players, self.run.rules, self.run.kind, drifts)


def rate_sections(event: Event) -> list[RatedSection]:
    """Rate each section that no problem stops, in each of its systems, in the event's order.

    US Chess starts a player's later section from the result of their earlier one.
    """
    if _stopped(event.problems):
        return []
    runs = list(runs_of(event))
    rated: dict[int, RatedSection] = {}
    latest: dict[tuple[str, str], Appearance] = {}
    # In extra games, a player who has no ID is known by their row of Entries.
    by_row = any(section.format is Format.EXTRA_GAMES for section in event.sections)
    for order, run in sorted(enumerate(runs), key=lambda item: item[1].rules.day):
        entries = run.section.entries if len(event.sections) > 1 else []
        known = [entry for entry in entries if entry.identity or by_row]
        keys = [((run.kind.name, entry.identity or f"row {entry.row}"), entry) for entry in known]
        if not _stopped(run.section.problems):
            earlier = {entry.number: latest[key] for key, entry in keys if key in latest}
            rated[order] = RatedSection(run, earlier)
        for key, entry in keys:
            if entry.rated_games:
                latest[key] = Appearance(entry, run.section, rated.get(order))
    return [rated[order] for order in sorted(rated)]


def _stopped(problems: Sequence[Problem]) -> bool:
    return any(problem.stops & Stops.RATINGS for problem in problems)


def rate_event(event: Event) -> list[RatedTable]:
    """A table for each section and rating system. Refuses if a problem stops any of them."""
    rated_part = replace(event, sections=[one for one in event.sections if one.rated])
    refuse_if_stopped(Stops.RATINGS, rated_part.all_problems())
    tables = []
    for rated in rate_sections(event):
        run = rated.run
        came = [entry for entry in run.section.entries if not run.section.never_came(entry)]
        table: Table = [list(RATING_COLUMNS), *(rated.rows[entry.number] for entry in came)]
        tables.append(RatedTable(run.section.name, run.kind.name, run.basis, table))
    return tables


def runs_of(event: Event) -> Iterator[Run]:
    """Each rated section with its rules and kind; twice if it is dual-rated."""
    for section in (section for section in event.sections if section.rated):
        day = section.end_date or event.end_date or section.start_date or event.start_date
        rules = RULES_2001 if event.rules_2001 else rules_on(day) if day else newest_rules()
        basis = f"By {rules}."
        if not (day or event.rules_2001):
            basis = "No date is given, so the newest rules were used."
        if section.kind is None:
            basis += " No time control is given, so it was rated as regular."
        kind = section.kind or Kind()
        if not (kind.dual and kind.system is System.REGULAR):
            yield Run(section, rules, kind, basis)
        elif any(entry.quick and entry.quick.rating for entry in section.entries):
            yield Run(section, rules, kind, basis)
            yield Run(section, rules, kind.quick_side, basis)
        else:
            yield Run(section, rules, kind, f"{basis} Dual-rated, but no quick ratings are given.")
