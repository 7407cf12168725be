"""The audit of one section: for each player, how far we are from US Chess and the likely cause."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from heapq import nlargest
from typing import NamedTuple

from xlrating.event.kind import Kind
from xlrating.event.section import Section
from xlrating.rating.audit.evidence import (
    TOLERANCES,
    Evidence,
    evidence_of,
    fit_records,
    fit_starts,
    guess_starts,
    misfit_of,
)
from xlrating.rating.formulas import nearest
from xlrating.rating.passes import RatingCalculation
from xlrating.rating.rules import Rules
from xlrating.rating.section import RatedPlayer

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
