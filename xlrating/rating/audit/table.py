"""An audit put into words."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date, timedelta
from functools import partial

from xlrating.event.entry import History
from xlrating.event.section import Event
from xlrating.rating.audit.evidence import evidence_of, guess_starts
from xlrating.rating.audit.findings import Audit, Cause, Finding, audit
from xlrating.rating.event import RatedTable, Run, runs_of
from xlrating.rating.rules import CHANGES, Rules, newest_rules, rules_on
from xlrating.tables.cells.values import Table, Value

LEAST_GAIN = 1.0
"""The drop in misfit that makes a case for older rules: more than a point of rounding gives."""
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
    if misfits[0] - min(misfits) < LEAST_GAIN:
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
    return f"Differs by {gap}: {_cause(finding, found)}."


def _cause(finding: Finding, found: Audit) -> str:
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
