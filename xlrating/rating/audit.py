"""The audit: how far each published rating is from ours, and the likely cause in words."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta
from enum import Enum, auto
from functools import partial
from heapq import nlargest
from typing import NamedTuple

from xlrating.event.entry import History
from xlrating.event.kind import Kind
from xlrating.event.section import Event, Section
from xlrating.rating.event import RatedTable, Run, runs_of
from xlrating.rating.fitting import (
    TOLERANCES,
    Evidence,
    evidence_of,
    fit_records,
    fit_starts,
    guess_starts,
    misfit_of,
)
from xlrating.rating.formulas import nearest
from xlrating.rating.rules import CHANGES, Rules, newest_rules, rules_on
from xlrating.rating.section import RatedPlayer, RatingCalculation
from xlrating.tables.cells.values import Table, Value

LEAST_GAIN = 3.0
"""How much better another result must fit to be named: about two gaps of 2 points closing."""
SHORTLIST = 6
LONGLIST = 60
LARGEST_GAP_LEFT = 2.5
"""The largest gap that the other result may leave for either player."""
REFIT_TOLERANCES = (30.0, 10.0, 3.0, 1.0, 1.0)


class Suspect(NamedTuple):
    """A game with another result that may fit better. Players are positions in the section."""

    player: int
    opponent: int
    points: float
    """The player's, as the crosstable has them."""
    fitted_points: float

    @property
    def players(self) -> tuple[int, int]:
        return self.player, self.opponent


def best_suspect(evidence: Evidence, already_suspected: set[int]) -> Suspect | None:
    """Find and keep the other result that explains most, if it fits both its players."""
    rough_gap = evidence.rough_gaps()
    everyone = _other_results(evidence, already_suspected)
    longlist = nlargest(LONGLIST, everyone, key=lambda one: _rough_gain(evidence, one, rough_gap))
    gains = {suspect: _quick_gain(evidence, suspect) for suspect in longlist}
    hopeful = [suspect for suspect in longlist if gains[suspect] > 0]
    best, best_gain, best_changes = None, LEAST_GAIN, {}
    for suspect in nlargest(SHORTLIST, hopeful, key=gains.__getitem__):
        gain, changes = _full_gain(evidence, suspect)
        if gain > best_gain:
            best, best_gain, best_changes = suspect, gain, changes
    evidence.passes.replace(best_changes)
    return best


def _other_results(evidence: Evidence, already_suspected: set[int]) -> Iterator[Suspect]:
    """Each game once, from the side that would gain points."""
    off = set(filter(evidence.is_off, range(len(evidence.players))))
    for index, player in enumerate(evidence.players):
        games = set(zip(player.calculation.opponents, player.points, strict=True))
        for opponent, points in sorted(games):
            pair = {index, opponent}
            if pair & off and not pair & already_suspected:
                yield from (Suspect(index, opponent, points, p) for p in (0.5, 1.0) if p > points)


def _rescored(evidence: Evidence, suspect: Suspect) -> dict[int, RatingCalculation]:
    shift = suspect.fitted_points - suspect.points
    player, opponent = (evidence.passes.calculations[index] for index in suspect.players)
    return {
        suspect.player: player.with_inputs(score=player.score + shift),
        suspect.opponent: opponent.with_inputs(score=opponent.score - shift),
    }


def _players_to_compare(evidence: Evidence, suspect: Suspect) -> set[int]:
    """A player whose start is unknown is left out, since another start may close their gap."""
    return set(suspect.players) - evidence.unknown_starts or set(suspect.players)


def _rough_gain(
    evidence: Evidence, suspect: Suspect, rough_gap: Callable[[int, RatingCalculation], float]
) -> float:
    """The drop in misfit if the other result moved nobody but its two players."""
    changes = _rescored(evidence, suspect)
    return sum(
        evidence.misfit([index]) - misfit_of(rough_gap(index, changes[index]))
        for index in _players_to_compare(evidence, suspect)
    )


def _quick_gain(evidence: Evidence, suspect: Suspect) -> float:
    """The drop in misfit with the starts left as they are."""
    passes, changes = evidence.passes, _rescored(evidence, suspect)
    kept = {index: passes.calculations[index] for index in changes}
    compared = _players_to_compare(evidence, suspect)
    before = evidence.misfit(compared)
    passes.replace(changes)
    gain = before - evidence.misfit(compared)
    passes.replace(kept)
    return gain


def _full_gain(evidence: Evidence, suspect: Suspect) -> tuple[float, dict[int, RatingCalculation]]:
    """The gain once the nearby starts, which were fitted to the wrong result, are fitted again."""
    passes, changes = evidence.passes, _rescored(evidence, suspect)
    newcomers = passes.with_opponents(changes) & evidence.unknown_starts
    kept = {index: passes.calculations[index] for index in newcomers | changes.keys()}
    compared = passes.replace(kept)
    before = evidence.misfit(compared)
    passes.replace(changes)
    fit_starts(evidence, newcomers, REFIT_TOLERANCES)
    gain = before - evidence.misfit(compared)
    if any(abs(evidence.gap(index) or 0.0) > LARGEST_GAP_LEFT for index in changes):
        gain = 0.0
    changes = {index: passes.calculations[index] for index in kept}
    passes.replace(kept)
    return gain, changes


MOST_SUSPECTS = 5


class Cause(Enum):
    """Why a published rating differs from ours, if it does."""

    NOT_PUBLISHED = auto()
    AGREES = auto()
    RESULT = auto()
    OWN_START = auto()
    OWN_RECORD = auto()
    ROUNDING = auto()
    FLOOR = auto()
    OTHERS_RESULT = auto()
    OTHERS_START = auto()
    OTHERS_RECORD = auto()
    UNEXPLAINED = auto()


@dataclass(frozen=True, slots=True)
class Finding:
    """What the audit found for one person."""

    player: RatedPlayer
    published: int | None
    fitted: RatingCalculation
    """The player with the inputs that fit best."""
    fitted_rating: int | None
    cause: Cause
    source: RatedPlayer | None = None
    """The other player whom the cause is about."""


@dataclass(frozen=True, slots=True)
class Audit:
    """What the audit found in one section."""

    findings: list[Finding]
    """One for each player."""
    suspects: list[Suspect]


def audit(
    section: Section, rules: Rules, kind: Kind, progress: Callable[[float], None] = lambda _: None
) -> Audit:
    """Explain the published ratings. `progress` is told the share of the work that is done."""
    evidence = evidence_of(section, rules, kind)
    suspects = _fit(evidence, progress)
    findings = [_finding(evidence, index, suspects) for index in range(len(evidence.players))]
    return Audit(findings, suspects)


def _fit(evidence: Evidence, progress: Callable[[float], None]) -> list[Suspect]:
    """Fit the starts, then the results, then the records. Returns the doubtful results."""
    newcomers, refit = evidence.unknown_starts, TOLERANCES[-4:]
    total = len(newcomers) * (len(TOLERANCES) + len(refit)) + 1
    shares = (done / total for done in range(total))

    def tick() -> None:
        progress(next(shares))

    guess_starts(evidence)
    fit_starts(evidence, newcomers, tick=tick)
    suspects: list[Suspect] = []
    # Results come before records: another game count could hide one side of a wrong result.
    while len(suspects) < MOST_SUSPECTS:
        suspect = best_suspect(evidence, {index for s in suspects for index in s.players})
        if suspect is None:
            break
        suspects.append(suspect)
    if fit_records(evidence):
        fit_starts(evidence, newcomers, refit, tick)
    return suspects


def _finding(evidence: Evidence, index: int, suspects: list[Suspect]) -> Finding:
    player, fitted = evidence.players[index], evidence.passes.calculations[index]
    rating = fitted.rounded(evidence.predicted(index)) if fitted.opponents else player.new_rating
    record = evidence.published[index]
    if record is None or rating is None:
        return Finding(player, None, fitted, rating, Cause.NOT_PUBLISHED)
    published = nearest(record.rating)
    # A published 534.50 is itself rounded, and may show as 534 or 535.
    if player.new_rating and abs(record.rating - (player.exact or 0)) < 0.015:
        published = player.new_rating
    cause, source = _cause(evidence, index, published, rating, suspects)
    other = None if source is None else evidence.players[source]
    return Finding(player, published, fitted, rating, cause, other)


def _cause(
    evidence: Evidence, index: int, published: int, fitted_rating: int, suspects: list[Suspect]
) -> tuple[Cause, int | None]:
    player = evidence.players[index]
    for suspect in suspects:
        if index in suspect.players:
            return Cause.RESULT, suspect.player + suspect.opponent - index
    if published == player.new_rating:
        return Cause.AGREES, None
    # A newcomer's rating carries the opponents' rounding as well as its own.
    if abs(published - fitted_rating) > (2 if index in evidence.unknown_starts else 1):
        held = bool(player.calculation.opponents) and evidence.gap(index) is None
        return Cause.FLOOR if held else Cause.UNEXPLAINED, None
    if index in evidence.unknown_starts:
        return Cause.OWN_START, None
    if abs(published - (player.new_rating or 0)) <= 1 and evidence.fractions_hidden:
        return Cause.ROUNDING, None
    source = _strongest_influence(evidence, index)
    if source is None:
        return Cause.UNEXPLAINED, None
    if source == index:
        return Cause.OWN_RECORD, None
    if any(source in suspect.players for suspect in suspects):
        return Cause.OTHERS_RESULT, source
    return Cause.OTHERS_START if source in evidence.unknown_starts else Cause.OTHERS_RECORD, source


def _strongest_influence(evidence: Evidence, index: int) -> int | None:
    """Of the nearest players whose inputs were fitted, the one whom the fit moved most."""
    passes, players = evidence.passes, evidence.players

    def moved(other: int) -> float:
        fitted, given = passes.calculations[other], players[other].calculation
        shift = abs(passes.results[other] - players[other].unfloored)
        return shift if fitted.rating == given.rating else shift + 1

    def was_fitted(other: int) -> bool:
        return passes.calculations[other] is not players[other].calculation

    circle = {index}
    for _ in range(4):
        if fitted := sorted(filter(was_fitted, circle)):
            return max(fitted, key=moved)
        circle = passes.with_opponents(circle)
    return None


LEAST_GAIN_FOR_OLDER_RULES = 1.0
"""How much better they must fit: more than a point of rounding could explain."""
AS_GOOD = 0.01
_DAY = timedelta(1)


def runs_that_fit(event: Event) -> list[Run]:
    """The event's runs. Those with no date take older rules, where these fit clearly better."""
    runs = list(runs_of(event))
    if event.rules_2001 or event.is_dated:
        return runs
    # Each era goes by its last day, and the newest comes first.
    eras = [newest_rules(), *(rules_on(day - _DAY) for day in sorted(CHANGES, reverse=True))]
    misfits = [sum(_misfit(run, rules) for run in runs) for rules in eras]
    if misfits[0] - min(misfits) < LEAST_GAIN_FOR_OLDER_RULES:
        return runs
    best = last = misfits.index(min(misfits))
    while last + 1 < len(eras) and misfits[last + 1] - misfits[best] < AS_GOOD:
        last += 1
    since = eras[last + 1].day + _DAY if last + 1 < len(eras) else Rules().day
    basis = _era_in_words(since, eras[best].day)
    # A run's basis begins with a sentence on the rules, and may go on to the rating system.
    return [
        replace(run, rules=eras[best], basis=basis + run.basis.partition(".")[2]) for run in runs
    ]


def _misfit(run: Run, rules: Rules) -> float:
    """An unrated player's own rating says little until their start is fitted."""
    evidence = evidence_of(run.section, rules, run.kind)
    guess_starts(evidence)
    return evidence.misfit(set(range(len(evidence.players))) - evidence.unknown_starts)


def _era_in_words(first: date, last: date) -> str:
    return f"No date is given. The published ratings best fit the rules of {first} to {last}."


COLUMNS = ("No", "Name", "Rating", "Published", "Ours", "Difference", "Fitted", "Finding")
_RESULTS = {1.0: "a win", 0.5: "a draw", 0.0: "a loss"}


def audit_tables(event: Event, progress: Callable[[Run, float], None]) -> list[RatedTable]:
    """Audit each section in each of its systems. `progress` is told the share that is done."""
    return [audit_table(run, partial(progress, run)) for run in runs_that_fit(event)]


def audit_table(run: Run, progress: Callable[[float], None]) -> RatedTable:
    """Audit one run. `Ours` is from the crosstable as it stands, `Fitted` from the best inputs."""
    found = audit(run.section, run.rules, run.kind, progress)
    rows = {}
    for finding in found.findings:
        player, published, ours = finding.player, finding.published, finding.player.new_rating
        difference: Value = "" if published is None or ours is None else published - ours
        fitted = "" if finding.fitted_rating == ours else finding.fitted_rating or ""
        values = [player.record.rating or "Unr", published or "", ours or "", difference, fitted]
        for entry in player.entries:
            rows[entry.number] = [entry.number, entry.name, *values, _in_words(finding, found)]
    table: Table = [list(COLUMNS), *(rows[entry.number] for entry in run.section.entries)]
    return RatedTable(run.section.name, run.kind.name, f"{run.basis} {_summary(found)}", table)


def _summary(found: Audit) -> str:
    causes = [finding.cause for finding in found.findings if finding.published is not None]
    agree, unexplained = causes.count(Cause.AGREES), causes.count(Cause.UNEXPLAINED)
    return (
        f"Agreeing: {agree}. Differing for a likely cause: {len(causes) - agree - unexplained}. "
        f"Unexplained: {unexplained}."
    )


def _in_words(finding: Finding, found: Audit) -> str:
    if finding.cause is Cause.AGREES:
        return "Agrees."
    if finding.cause is Cause.NOT_PUBLISHED:
        return "Nothing to compare."
    gap = abs((finding.published or 0) - (finding.player.new_rating or 0))
    return f"Differs by {gap}: {_cause_in_words(finding, found)}."


def _cause_in_words(finding: Finding, found: Audit) -> str:
    other = finding.source and f"No. {finding.source.entries[0].number}"
    fitted = finding.fitted
    if finding.cause is Cause.RESULT:
        return f"check the result against {other}; {_result(finding, found)}"
    if finding.cause is Cause.OWN_RECORD:
        past = f"{fitted.games} games" if fitted.history is History.MIXED else fitted.history.value
        return f"the earlier games (fitted: {past})"
    return {
        Cause.OWN_START: f"the start rating (fitted: {fitted.rating:.0f} on {fitted.games} games)",
        Cause.ROUNDING: "a rounded input",
        Cause.FLOOR: f"a floor at {finding.published}",
        Cause.OTHERS_RESULT: f"follows from the doubtful result of {other}",
        Cause.OTHERS_START: f"{_whose(finding)} start rating ({other}, fitted)",
        Cause.OTHERS_RECORD: f"{_whose(finding)} earlier games ({other}, fitted)",
        Cause.UNEXPLAINED: "unexplained",
    }[finding.cause]


def _whose(finding: Finding) -> str:
    met = {r.opponent for entry in finding.player.entries for r in entry.results if r}
    direct = finding.source and any(entry.number in met for entry in finding.source.entries)
    return "an opponent's" if direct else "through an opponent, another player's"


def _result(finding: Finding, found: Audit) -> str:
    position = found.findings.index(finding)
    suspect = next(suspect for suspect in found.suspects if position in suspect.players)
    shown, fitted = suspect.points, suspect.fitted_points
    if position == suspect.opponent:
        shown, fitted = 1 - shown, 1 - fitted
    return f"it stands as {_RESULTS[shown]}, but the published ratings fit {_RESULTS[fitted]}"
