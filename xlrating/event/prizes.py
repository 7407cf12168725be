"""Who wins what, and why: cash by score (32B), and trophies by tiebreak."""

import re
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby
from math import inf

from xlrating.errors import InputError
from xlrating.event.entry import Entry
from xlrating.event.prize import Eligibility, Prize, Unrated, dollars
from xlrating.event.section import Section
from xlrating.event.standings import Departure, Standing, rounds_begun, standings, tiebreak_order
from xlrating.event.tiebreaks import Tiebreak
from xlrating.limits import MAX_CASH_PRIZES
from xlrating.wording import points_text


@dataclass(frozen=True, eq=False, slots=True)
class Purse:
    """A cash prize as it is paid, with everyone who may win it."""

    name: str
    cents: int
    eligible: frozenset[int]
    note: str = ""
    """Why it is not the amount that was announced."""


@dataclass(frozen=True, slots=True)
class Pool:
    purses: Sequence[Purse]
    shares: Mapping[int, int]
    """Each player's cents."""
    ceilings: Mapping[int, int]
    """The players who get less than an equal share, with the most that each may win."""

    @property
    def cents(self) -> int:
        return sum(purse.cents for purse in self.purses)


def divide(tied: Sequence[int], purses: Sequence[Purse], limits: Mapping[int, int]) -> list[Pool]:
    """The pools of a score group. In all but the last, players have left the tie (32B3).

    Of equal purses, the first listed goes first. `limits` has the most cents that a player may
    win, for those who have a limit.
    """
    purses = sorted(purses, key=lambda purse: -purse.cents)
    pools = []
    while tied := [n for n in tied if any(n in purse.eligible for purse in purses)]:
        together = _pool(tied, purses, limits)
        better = [pool for pool in _apart(tied, purses, limits) if _pays_more(pool, together)]
        pool = max(better, key=lambda pool: max(pool.shares.values()), default=together)
        pools.append(pool)
        tied = [number for number in tied if number not in pool.shares]
        purses = [purse for purse in purses if purse not in pool.purses]
    return pools


def _apart(
    tied: Sequence[int], purses: Sequence[Purse], limits: Mapping[int, int]
) -> Iterator[Pool]:
    """What each class would get by sharing only the prizes that the others cannot win."""
    among_tied = {purse: purse.eligible.intersection(tied) for purse in purses}
    for players in dict.fromkeys(among_tied.values()):
        if 0 < len(players) < len(tied):
            theirs = [purse for purse in purses if among_tied[purse] <= players]
            yield _pool([number for number in tied if number in players], theirs, limits)


def _pays_more(apart: Pool, together: Pool) -> bool:
    # An odd cent is no gain.
    gains = [cents - together.shares[number] for number, cents in apart.shares.items()]
    return min(gains) >= 0 and max(gains) > 1


def _pool(tied: Sequence[int], purses: Sequence[Purse], limits: Mapping[int, int]) -> Pool:
    """Equal shares, but nobody gets more than the largest prize that they could win alone."""
    pooled = _one_each(tied, purses)
    best = {n: next(purse.cents for purse in purses if n in purse.eligible) for n in tied}
    most = {number: min(cents, limits.get(number, cents)) for number, cents in best.items()}
    left = sum(purse.cents for purse in pooled)
    ceilings: dict[int, int] = {}
    for number in sorted(tied, key=most.__getitem__):
        if most[number] * (len(tied) - len(ceilings)) < left:
            ceilings[number] = most[number]
            left -= most[number]
    equals = [number for number in tied if number not in ceilings]
    each, odd_cents = divmod(left, len(equals) or 1)
    shares = {number: each + (position < odd_cents) for position, number in enumerate(equals)}
    return Pool(pooled, {n: ceilings.get(n, shares.get(n, 0)) for n in tied}, ceilings)


def _one_each(tied: Sequence[int], purses: Sequence[Purse]) -> list[Purse]:
    """The best prizes that the players can bring to a pool, at most one each (32B3)."""
    held: dict[int, Purse] = {}
    takers = {
        eligible: [number for number in tied if number in eligible][: len(purses)]
        for eligible in {purse.eligible for purse in purses}
    }

    def assign(purse: Purse, asked: set[int]) -> bool:
        """Find the prize a player, if need be by moving others to another of theirs."""
        for number in sorted(takers[purse.eligible], key=held.__contains__):
            if number not in asked:
                asked.add(number)
                if number not in held or assign(held[number], asked):
                    held[number] = purse
                    return True
        return False

    pooled = []
    full: set[int] = set()
    for purse in purses:
        asked = set(full)
        if assign(purse, asked):
            pooled.append(purse)
        else:
            full = asked
    return pooled


HALF_GUARANTEED_ABOVE = 500_00
_ORDINALS = "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth"
_ORDINAL = re.compile(rf"\b(?:(\d{{1,4}})(?:st|nd|rd|th)|({_ORDINALS}))\b(?! grade)", re.ASCII)
_PLAYERS_NAMED = 2
_PRIZES_NAMED = 6


@dataclass(frozen=True, slots=True)
class Award:
    entry: Entry
    prize: str
    """The prize's name, or the names of those that were pooled."""
    cents: int | None
    """None is a trophy."""
    why: str


def awards(section: Section, ranked: Sequence[Standing] = ()) -> list[Award]:
    """The cash from the top score down, then the trophies. During an event, as things stand.

    `ranked` is the standings, if the caller has them already.
    """
    if not (section.prizes and rounds_begun(section)):
        return []
    ranked = ranked or standings(section)
    prizes = sorted(section.prizes, key=lambda prize: (prize.open_to.precedence, _place(prize)))
    return [*_cash(section, prizes, ranked), *_trophies(tiebreak_order(section), prizes, ranked)]


def _place(prize: Prize) -> float:
    """The place that a prize's name gives, so that the list may be sorted. None comes last."""
    name = prize.name.lower()
    if match := _ORDINAL.search(name):
        return int(match[1]) if match[1] else _ORDINALS.split("|").index(match[2]) + 1
    if "runner" in name:
        return 2
    # Best game is no first place, but Best girl is the first of its class.
    if re.search("champ|winner|top|best" if prize.open_to.alternatives else "champ|winner", name):
        return 1
    return int(match[0]) if (match := re.search(r"\b[0-9]{1,3}$", name)) else inf


def _cash(section: Section, prizes: Sequence[Prize], ranked: Sequence[Standing]) -> Iterator[Award]:
    cash = [prize for prize in prizes if prize.cents]
    purses = _purses(section, cash)
    for_unrated = [
        purse.cents
        for prize, purse in zip(cash, purses, strict=True)
        if prize.open_to.alternatives == ((Unrated(),),)
    ]
    limits = _limits(section, max(for_unrated, default=0))
    departed: list[Standing] = []
    for _, group in groupby(ranked, key=lambda standing: standing.score):
        on_score = {standing.entry.number: standing for standing in group}
        departed += [standing for standing in on_score.values() if standing.departure]
        tied = [number for number, standing in on_score.items() if not standing.departure]
        pools = divide(tied, purses, limits)
        for pool in pools:
            name = _added([purse.name for purse in pool.purses])
            eligible = frozenset().union(*{purse.eligible for purse in pool.purses})
            passed = [standing for standing in departed if standing.entry.number in eligible]
            departed = [standing for standing in departed if standing.entry.number not in eligible]
            shared = _how_shared(pool, on_score[next(iter(pool.shares))].score)
            notes = [*dict.fromkeys(purse.note for purse in pool.purses), _passed_over(passed)]
            if pool is not pools[-1]:
                notes.insert(0, "That is more than a share with the others on this score (32B3).")
            uneven = _how_uneven(pool)
            for number, cents in pool.shares.items():
                held = _how_held(cents, limits.get(number)) if number in pool.ceilings else uneven
                if cents:
                    yield Award(
                        on_score[number].entry, name, cents, _sentences(shared, held, *notes)
                    )
            purses = [purse for purse in purses if purse not in pool.purses] + _balance(pool)


def _purses(section: Section, cash: Sequence[Prize]) -> list[Purse]:
    if len(cash) > MAX_CASH_PRIZES:
        raise InputError(f"A section can have {MAX_CASH_PRIZES} cash prizes, not {len(cash):,}.")
    # A fund of over $500 pays at least half of each prize (32C4).
    least = Fraction(sum(prize.cents or 0 for prize in cash) > HALF_GUARANTEED_ABOVE, 2)
    eligible = {
        open_to: frozenset(entry.number for entry in section.entries if open_to.admits(entry))
        for open_to in {prize.open_to for prize in cash}
    }
    purses = []
    for prize in cash:
        share, note = _share_paid(prize, len(section.entries), least)
        paid = int((prize.cents or 0) * share + Fraction(1, 2))
        purses.append(Purse(prize.name, paid, eligible[prize.open_to], note))
    return purses


def _share_paid(prize: Prize, entries: int, least: Fraction) -> tuple[Fraction, str]:
    """A prize that is based on a number of entries shrinks with them, but never grows (32C4)."""
    based_on, paid = prize.based_on or (entries, None)
    paid = entries if paid is None else paid
    if paid >= based_on:
        return Fraction(1), ""
    share = max(Fraction(paid, based_on), least)
    part = "half is paid, the least allowed" if share == least else f"{paid}/{based_on} is paid"
    return share, f"Based on {based_on} entries; with {paid}, {part} (32C4)."


def _limits(section: Section, best_unrated_prize: int) -> dict[int, int]:
    """The most that each unrated player may win. A prize for them alone is paid in full."""
    stated = [prize.unrated_limit for prize in section.prizes if prize.unrated_limit is not None]
    if not stated:
        return {}
    unrated = [entry.number for entry in section.entries if Unrated().holds(entry)]
    return dict.fromkeys(unrated, max(min(stated), best_unrated_prize))


def _balance(pool: Pool) -> list[Purse]:
    """What a limit leaves in a pool is one more prize, for the players next in line (32C6)."""
    cents = pool.cents - sum(pool.shares.values())
    if not cents:
        return []
    source = next(purse for purse in pool.purses if not purse.eligible.isdisjoint(pool.ceilings))
    name = "Balance of " + source.name.removeprefix("Balance of ")
    note = "The balance is what the limit for unrated players left over (32C6)."
    return [replace(source, name=name, cents=cents, note=note)]


def _how_shared(pool: Pool, score: float) -> str:
    prizes = _added([f"{purse.name} {dollars(purse.cents)}" for purse in pool.purses])
    if len(pool.shares) == 1:
        return f"{prizes}: the best score left that can win it, {points_text(score)}."
    total = f" = {dollars(pool.cents)}" if len(pool.purses) > 1 else ""
    return f"{len(pool.shares)} players on {points_text(score)} share {prizes}{total} (32B2)."


def _how_held(cents: int, limit: int | None) -> str:
    if cents == limit:
        return f"An unrated player wins at most {dollars(cents)} (33F)."
    return f"{dollars(cents)} is the most that this player could have won alone (32B3)."


def _how_uneven(pool: Pool) -> str:
    """Why a full share is not the pool divided by its players."""
    held, equals = len(pool.ceilings), len(pool.shares) - len(pool.ceilings)
    rest = pool.cents - sum(pool.ceilings.values())
    leaves = f"{held} of them cannot win a full share, which leaves {dollars(rest)} for {equals}."
    odd_cents = equals and rest % equals
    return _sentences(
        leaves if held else "", "Odd cents go to the first listed." if odd_cents else ""
    )


def _trophies(
    order: Sequence[Tiebreak], prizes: Sequence[Prize], ranked: Sequence[Standing]
) -> Iterator[Award]:
    """One to a player, apart from the cash: the places first, then the classes (32B4)."""
    settled: set[int] = set()
    queues: dict[Eligibility, deque[Standing]] = {}
    for prize in (prize for prize in prizes if prize.cents is None):
        if prize.open_to not in queues:
            queues[prize.open_to] = deque(s for s in ranked if prize.open_to.admits(s.entry))
        queue, passed = queues[prize.open_to], []
        while queue:
            first = queue.popleft()
            if first.entry.number in settled:
                continue
            settled.add(first.entry.number)
            if first.departure:
                passed.append(first)
                continue
            rivals = (s for s in queue if not (s.departure or s.entry.number in settled))
            won = _how_won(order, prize, first, next(rivals, None))
            yield Award(first.entry, prize.name, None, _sentences(won, _passed_over(passed)))
            break


def _how_won(
    order: Sequence[Tiebreak], prize: Prize, winner: Standing, next_best: Standing | None
) -> str:
    among = f", the best left in {prize.open_to.text}" if prize.open_to.alternatives else ""
    score = f"Score {points_text(winner.score)}{among}."
    if next_best is None or next_best.score != winner.score:
        return score
    values = zip(order, winner.tiebreaks, next_best.tiebreaks, strict=True)
    for method, own, other in values:
        if own != other:
            margin = f"{points_text(own)} to {points_text(other)}"
            return f"{score} Ahead of {next_best.entry} on {method.value}, {margin}."
    return (
        f"{score} Level with {next_best.entry} on every tiebreak: play off or toss (34E12, 34E13)."
    )


def _passed_over(departed: Sequence[Standing]) -> str:
    """Names those who would have won or shared the prize, had they stayed."""
    reasons = {
        Departure.WITHDREW: "{} withdrew, and wins nothing (32C1).",
        Departure.REENTERED: "{} re-entered, so that row wins nothing.",
    }
    named = [reasons[s.departure].format(s.entry) for s in departed[:_PLAYERS_NAMED] if s.departure]
    more = len(departed) - len(named)
    return _sentences(*named, f"So it is with {more} more." if more else "")


def _added(prizes: list[str]) -> str:
    more = len(prizes) - _PRIZES_NAMED
    return " + ".join(prizes[:_PRIZES_NAMED] + [f"{more} more"] * (more > 0))


def _sentences(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
