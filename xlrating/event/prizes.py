"""Who wins what, and why: cash by score (32B), and trophies by tiebreak."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby, takewhile
from math import inf

from xlrating.event.prize import (
    EACH_GRADE,
    WHOLE_EVENT,
    Contest,
    Counting,
    Eligibility,
    Grades,
    Prize,
    Unrated,
    UnratedLimit,
    dollars,
    ordinal,
)
from xlrating.event.prize_contenders import Contender, contenders, named
from xlrating.event.prize_pools import Pool, Purse, divide
from xlrating.event.section import Event, Section
from xlrating.event.standings import rounds_begun
from xlrating.event.teams import Ranking
from xlrating.wording import points_text

HALF_GUARANTEED_ABOVE = 500_00
_LIMITED = "The limit for an unrated player is {} (33F)."
_PLAYERS_NAMED = 2
_PRIZES_NAMED = 6


@dataclass(frozen=True, slots=True)
class Award:
    prize: Prize
    """Of pooled prizes, the largest."""
    name: str
    """The prize's name, or the names of those that were pooled."""
    winner: Contender | None
    """None is not awarded."""
    cents: int | None
    """None is a trophy."""
    reason: str
    """Short enough to print."""
    why: str = ""
    """The reason in full, with the rules, where there is more to say."""
    needs_play_off: bool = False


@dataclass(frozen=True, slots=True)
class AwardList:
    """The awards of a section, or of the whole event. During an event, as things stand."""

    name: str
    awards: Sequence[Award]
    offered: int
    """The cents that were advertised."""
    notes: Sequence[str]
    """Why less than that is due."""

    @property
    def paid(self) -> int:
        return sum(award.cents or 0 for award in self.awards if award.winner)


class Fund:
    """What the event as a whole decides about the amount of each prize (32C4)."""

    def __init__(self, event: Event) -> None:
        self._entries: Counter[str] = Counter()
        cents = _cash_offered(event.prizes, event.sections)
        for section in event.sections:
            paying = (e for e in section.entries if not e.house and e.withdrawn_from != 1)
            if section.has_standings:
                self._entries[section.group_of or section.name] += sum(1 for _ in paying)
            cents += _cash_offered(section.prizes, [section])
        # A fund of over $500 pays at least half of each prize.
        self._least = Fraction(cents > HALF_GUARANTEED_ABOVE, 2)

    def due(self, prize: Prize, section: Section) -> tuple[int, str]:
        """A prize's cents, with the reason if they are fewer than offered. It never grows."""
        cents = prize.cents or 0
        if prize.based_on is None:
            return cents, ""
        based_on, paid, counting = prize.based_on
        if paid is None and counting is Counting.SECTION:
            paid = self._entries[section.group_of or section.name]
        elif paid is None:
            paid = self._entries.total()
        if paid >= based_on:
            return cents, ""
        share = max(Fraction(paid, based_on), self._least)
        part = "half" if share == self._least > 0 else f"{paid}/{based_on}"
        note = f"Based on {based_on} entries; with {paid}, {part} is paid (32C4)."
        return int(cents * share + Fraction(1, 2)), note


def _cash_offered(prizes: Iterable[Prize], sections: Sequence[Section]) -> int:
    """In cents. A prize for everyone on a score counts once."""
    return sum(prize.cents or 0 for prize in spelled_out(prizes, sections))


def section_awards(ranking: Ranking, fund: Fund) -> AwardList:
    section, _ = ranking
    return _award_list(section.name, section.prizes, [ranking], fund)


def event_awards(event: Event, rankings: Sequence[Ranking], fund: Fund) -> AwardList:
    """The prizes that are for the whole event, given the standings of all its sections."""
    return _award_list(WHOLE_EVENT, event.prizes, rankings, fund)


def _award_list(
    name: str, listed: Sequence[Prize], rankings: Sequence[Ranking], fund: Fund
) -> AwardList:
    sections = [section for section, _ in rankings]
    prizes = sorted(spelled_out(listed, sections), key=_precedence)
    due = {prize: fund.due(prize, sections[0]) for prize in prizes if prize.cents}
    limit = _unrated_limit(listed)
    begun = any(map(rounds_begun, sections))
    awards: list[Award] = []
    for contest in Contest:
        if not (own := [prize for prize in prizes if prize.terms.contest is contest]):
            continue
        field = contenders(contest, rankings, listed) if begun or contest is Contest.BY_HAND else []
        purses = _purses({prize: due[prize] for prize in own if prize.cents}, field)
        trophies = [prize for prize in own if not prize.cents]
        if contest is Contest.BY_HAND:
            awards += _by_hand(purses, trophies, field)
        elif contest is Contest.POINTS:
            awards += _for_points(purses, trophies, field, limit)
        else:
            awards += [*_cash(purses, field, limit), *_trophies(trophies, field)]
    # A prize for points is offered once more for each further player who reaches them.
    won = (award.prize for award in awards if award.winner)
    times = Counter(prize for prize in won if prize.terms.contest is Contest.POINTS)
    offered = sum((prize.cents or 0) * max(1, times[prize]) for prize in prizes)
    notes = list(dict.fromkeys(note for _, note in due.values() if note))
    return AwardList(name, awards, offered, notes)


def spelled_out(prizes: Iterable[Prize], sections: Sequence[Section]) -> Iterator[Prize]:
    """One prize for each place of a run, and for each grade."""
    for listed in prizes:
        for prize in _run(listed):
            yield from _by_grade(prize, sections) if prize.terms.each_grade else [prize]


def _run(prize: Prize) -> Iterator[Prize]:
    if prize.places == 1:
        yield prize
        return
    first = 1 if prize.place == inf else int(prize.place)
    for place in range(first, first + prize.places):
        yield replace(prize, name=f"{ordinal(place)} {prize.run_name}", place=place, places=1)


def _by_grade(prize: Prize, sections: Sequence[Section]) -> Iterator[Prize]:
    """For each grade that has a player who may win it. With none, the prize is listed once."""
    open_to = prize.terms.open_to
    entries = (entry for section in sections for entry in section.entries if open_to.admits(entry))
    grades = {max(entry.grade, 0) for entry in entries if entry.grade is not None}
    conditions = {f"Grade {grade or 'K'}": Grades(grade, grade) for grade in sorted(grades)}
    for text, condition in (conditions or {"Each grade": Grades(0, 12)}).items():
        alternatives = tuple((*others, condition) for others in open_to.alternatives or [()])
        narrowed = Eligibility(", ".join(filter(None, (open_to.text, text))), alternatives)
        terms = replace(prize.terms, open_to=narrowed, each_grade=False)
        name, found = EACH_GRADE.subn(text, prize.name)
        yield replace(prize, name=name if found else f"{name}, {text}", terms=terms)


def _precedence(prize: Prize) -> tuple[object, ...]:
    """The rule's order (32B4), and then one that does not depend on the order of the rows."""
    terms = prize.terms
    return terms.open_to.precedence, prize.place, -terms.points, prize.name, terms.open_to.text


def _unrated_limit(prizes: Sequence[Prize]) -> UnratedLimit | None:
    """The strictest of those that are stated."""
    stated = [prize.unrated_limit for prize in prizes if prize.unrated_limit]
    parts = [limit.part for limit in stated if limit.part]
    if not stated:
        return None
    return UnratedLimit(min(limit.cents for limit in stated), min(parts, default=None))


def _purses(due: Mapping[Prize, tuple[int, str]], field: Sequence[Contender]) -> list[Purse]:
    eligible = {
        open_to: frozenset(index for index, one in enumerate(field) if one.is_in(open_to))
        for open_to in {prize.terms.open_to for prize in due}
    }
    return [
        Purse(prize.name, cents, eligible[prize.terms.open_to], prize, note)
        for prize, (cents, note) in due.items()
    ]


def _limits(field: Sequence[Contender], limit: UnratedLimit | None) -> dict[int, UnratedLimit]:
    unrated = (index for index, one in enumerate(field) if one.entry and Unrated().holds(one.entry))
    return dict.fromkeys(unrated, limit) if limit else {}


def _not_awarded(prize: Prize, purse: Purse | None = None) -> Award:
    terms = prize.terms
    among = f" in {terms.open_to}" if terms.open_to.alternatives else ""
    reason = {
        Contest.PLACE: f"Nobody{among} is left to win it.",
        Contest.TEAM: "No team is left to win it.",
        Contest.UPSET: f"No upset{among} is left to win it.",
        Contest.POINTS: f"Nobody{among} is left on {terms.points_text}.",
        Contest.BY_HAND: "No winner has been named.",
    }[terms.contest]
    if purse is None:
        return Award(prize, prize.name, None, None, reason)
    return Award(prize, purse.name, None, purse.cents, reason)


def _cash(
    purses: list[Purse], field: Sequence[Contender], limit: UnratedLimit | None
) -> Iterator[Award]:
    """From the top score down. Those who tie pool their prizes."""
    limits = _limits(field, limit)
    barred: list[int] = []
    for _, group in groupby(range(len(field)), key=lambda index: field[index].merit):
        level = list(group)
        barred += [index for index in level if field[index].barred]
        pools = divide([index for index in level if not field[index].barred], purses, limits)
        for pool in pools:
            eligible = frozenset().union(*{purse.eligible for purse in pool.purses})
            passed = _passed_over([field[index] for index in barred if index in eligible])
            barred = [index for index in barred if index not in eligible]
            apart = "That is more than a share with the others on this score (32B3)."
            notes = dict.fromkeys(purse.note for purse in pool.purses)
            more = _sentences("" if pool is pools[-1] else apart, *notes, passed)
            yield from _shares(pool, field, limit, more)
            purses = [purse for purse in purses if purse not in pool.purses]
            purses += _balances(pool)
    yield from (_not_awarded(purse.prize, purse) for purse in purses)


def _shares(
    pool: Pool, field: Sequence[Contender], limit: UnratedLimit | None, more: str
) -> Iterator[Award]:
    """The awards of one pool. `more` ends the full reason of each."""
    prize, count = pool.purses[0].prize, len(pool.shares)
    name = _added([purse.name for purse in pool.purses])
    amounts = _added([f"{purse.name} {dollars(purse.cents)}" for purse in pool.purses])
    total = f" = {dollars(pool.cents)}" if len(pool.purses) > 1 else ""
    uneven = _how_uneven(pool)
    for index, cents in pool.shares.items():
        winner, held = field[index], ""
        if index in pool.limited:
            held = _LIMITED.format(limit)
        elif index in pool.ceilings:
            held = "Could not win more alone (32B3)."
        score = points_text(winner.score)
        if count == 1:
            reason = winner.upset or _best_left(prize)
            why = f"{amounts}: the best score left that can win it, {score}."
        else:
            reason = _sentences(winner.upset, f"{count} who tie share {dollars(pool.cents)}.")
            tied = f"{count} {'players' if winner.entry else 'teams'} on {score}"
            why = f"{tied} share {amounts}{total} (32B2)."
        why = _sentences(reason if winner.upset else why, held or uneven, more)
        if cents:
            yield Award(prize, name, winner, cents, _sentences(reason, held), why)


def _best_left(prize: Prize) -> str:
    open_to = prize.terms.open_to
    if open_to.alternatives:
        return f"{open_to}: the best score left."
    return "The best score." if prize.place == 1 else "The best score left."


def _balances(pool: Pool) -> Iterator[Purse]:
    """What a limit leaves in a pool is one more prize, for the players next in line (32C6)."""
    left = pool.cents - sum(pool.shares.values())
    note = "The balance is what the limit for unrated players left over (32C6)."
    for source in sorted(pool.purses, key=lambda purse: purse.eligible.isdisjoint(pool.limited)):
        if cents := min(left, source.cents):
            left -= cents
            name = "Balance of " + source.name.removeprefix("Balance of ")
            yield replace(source, name=name, cents=cents, note=note)


def _how_uneven(pool: Pool) -> str:
    """Why a full share is not the pool divided by its players."""
    held, equals = len(pool.ceilings), len(pool.shares) - len(pool.ceilings)
    rest = pool.cents - sum(pool.ceilings.values())
    leaves = f"{held} of them cannot win a full share, which leaves {dollars(rest)} for {equals}."
    odd_cents = equals and rest % equals
    return _sentences(
        leaves if held else "", "Odd cents go to the first listed." if odd_cents else ""
    )


def _trophies(prizes: Sequence[Prize], field: Sequence[Contender]) -> list[Award]:
    """One each, apart from the cash: the places first, then the classes (32B4)."""
    settled: set[Contender] = set()
    awards: list[Award] = []
    for open_to, run in groupby(prizes, key=lambda prize: prize.terms.open_to):
        waiting = [one for one in field if one not in settled and one.is_in(open_to)]
        for prize in run:
            left = [one for one in waiting if not one.barred]
            if prize.place < inf and not open_to.alternatives:
                # A trophy for 3rd is for third, even where first and second get only cash.
                left = left[max(0, int(prize.place) - 1 - len(awards)) :]
            if not left:
                awards.append(_not_awarded(prize))
                continue
            passed = list(takewhile(lambda one: one.barred, waiting))
            tied = [one for one in left if one.merit == left[0].merit]
            chosen = [one for name in prize.winners for one in named(name, field) if one in tied]
            winner = (chosen or tied)[0]
            if chosen and tied[1:]:
                awards.append(Award(prize, prize.name, winner, None, "Won the play-off."))
            else:
                # Someone who is level with this player may hold the trophy above.
                above = [one.winner for one in awards if one.needs_play_off and one.winner]
                rivals = [*filter(winner.is_level_with, above), *tied[1:]]
                awards.append(_trophy(prize, winner, rivals[0] if rivals else None, passed))
            settled.update([winner, *passed])
            waiting = [one for one in waiting if one not in settled]
    return awards


def _trophy(
    prize: Prize, winner: Contender, rival: Contender | None, passed: Sequence[Contender]
) -> Award:
    """`rival` is the nearest on the same score, and `passed` those above who cannot win."""
    open_to = prize.terms.open_to
    reason, why = _how_tie_was_broken(winner, rival) if rival else ("", "")
    reason = reason or winner.upset or _passed_over(passed[:1]) or _best_left(prize)
    among = f", the best left in {open_to}" if open_to.alternatives else ""
    score = winner.upset or f"Score {points_text(winner.score)}{among}."
    why = _sentences(score, why, _passed_over(passed))
    is_level = rival is not None and winner.is_level_with(rival)
    return Award(prize, prize.name, winner, None, reason, why, is_level)


def _how_tie_was_broken(winner: Contender, next_best: Contender) -> tuple[str, str]:
    """In short, and in full."""
    name = next_best.name or next_best
    for method, own in winner.tiebreaks.items():
        if own != (other := next_best.tiebreaks[method]):
            margin = f"on {method.value}, {points_text(own)} to {points_text(other)}."
            return f"Ahead of {name} {margin}", f"Ahead of {next_best} {margin}"
    return (
        f"Level with {name}: this needs a play-off or a toss.",
        f"Level with {next_best} on every tiebreak: play off or toss (34E12, 34E13), and type the "
        "name under Winner.",
    )


def _for_points(
    purses: Sequence[Purse],
    medals: Sequence[Prize],
    field: Sequence[Contender],
    limit: UnratedLimit | None,
) -> list[Award]:
    """Everyone on a score wins (33E): the largest amount, and the medals for the most points."""
    limits, awards = _limits(field, limit), []
    for index, one in enumerate(field):
        if one.barred:
            continue
        reached = [p for p in purses if index in p.eligible and p.prize.terms.is_met_by(one.score)]
        if purse := max(reached, key=lambda purse: purse.cents, default=None):
            cents, reason = purse.cents, f"Scored {purse.prize.terms.points_text}."
            if index in limits and not purse.is_for_unrated:
                cents = min(cents, limits[index].most_of(cents))
            awards.append(Award(purse.prize, purse.name, one, cents, reason))
            if cents < purse.cents:
                held = _LIMITED.format(limit)
                awards.append(Award(purse.prize, purse.name, None, purse.cents - cents, held))
        earned = [m for m in medals if one.is_in(m.terms.open_to) and m.terms.is_met_by(one.score)]
        most = max((medal.terms.points for medal in earned), default=0)
        for medal in earned:
            if medal.terms.points == most:
                reason = f"Scored {medal.terms.points_text}."
                awards.append(Award(medal, medal.name, one, None, reason))
    won = {award.prize for award in awards}
    awards += [_not_awarded(purse.prize, purse) for purse in purses if purse.prize not in won]
    return awards + [_not_awarded(medal) for medal in medals if medal not in won]


def _by_hand(
    purses: Sequence[Purse], trophies: Sequence[Prize], field: Sequence[Contender]
) -> Iterator[Award]:
    """To whomever the director names. Several winners share the cash."""
    for prize, purse in [*((p.prize, p) for p in purses), *((prize, None) for prize in trophies)]:
        chosen = (one for name in prize.winners for one in named(name, field))
        winners = [one for one in dict.fromkeys(chosen) if one.is_in(prize.terms.open_to)]
        if not winners:
            yield _not_awarded(prize, purse)
        for index, winner in enumerate(winners):
            each, odd_cents = divmod(purse.cents if purse else 0, len(winners))
            cents = each + (index < odd_cents) if purse else None
            yield Award(prize, prize.name, winner, cents, "Chosen by the director.")


def _passed_over(barred: Sequence[Contender]) -> str:
    """Names those who would have won or shared the prize, if they could win any."""
    first = [f"{one} {one.barred}" for one in barred[:_PLAYERS_NAMED]]
    more = len(barred) - len(first)
    return _sentences(*first, f"{more} more cannot win either." if more else "")


def _added(prizes: list[str]) -> str:
    more = len(prizes) - _PRIZES_NAMED
    return " + ".join(prizes[:_PRIZES_NAMED] + [f"{more} more"] * (more > 0))


def _sentences(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
