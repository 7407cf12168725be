"""How players who tie pool and share their cash prizes (32B)."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from xlrating.event.prize import Prize, Unrated, UnratedLimit

Limits = Mapping[int, UnratedLimit]


@dataclass(frozen=True, eq=False, slots=True)
class Purse:
    """A cash prize as it is paid, with everyone who may win it."""

    name: str
    cents: int
    eligible: frozenset[int]
    prize: Prize
    note: str = ""
    """Why it is not the amount that was announced."""

    @property
    def is_for_unrated(self) -> bool:
        return self.prize.terms.open_to.alternatives == ((Unrated(),),)


@dataclass(frozen=True, slots=True)
class Pool:
    purses: Sequence[Purse]
    shares: Mapping[int, int]
    """Each player's cents."""
    ceilings: Mapping[int, int]
    """The players who get less than an equal share, with the most that each may win."""
    limited: Collection[int]
    """Those of them who are held back by the limit for unrated players."""

    @property
    def cents(self) -> int:
        return sum(purse.cents for purse in self.purses)


def divide(tied: Sequence[int], purses: Sequence[Purse], limits: Limits) -> list[Pool]:
    """The pools of a score group. In all but the last, players have left the tie (32B3).

    Of equal purses, the first listed goes first. `limits` has only the players who have one.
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


def _apart(tied: Sequence[int], purses: Sequence[Purse], limits: Limits) -> Iterator[Pool]:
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


def _pool(tied: Sequence[int], purses: Sequence[Purse], limits: Limits) -> Pool:
    """Equal shares, but nobody gets more than the largest prize that they could win alone."""
    pooled = _one_each(tied, purses)
    best = {n: next(purse.cents for purse in purses if n in purse.eligible) for n in tied}
    cents = sum(purse.cents for purse in pooled)
    unlimited, _ = _shares(cents, best)
    # A prize for unrated players alone is paid in full.
    least = next((purse.cents for purse in purses if purse.is_for_unrated), 0)
    allowed = {n: max(least, limits[n].most_of(unlimited[n])) for n in tied if n in limits}
    limited = {number: most for number, most in allowed.items() if most < best[number]}
    shares, ceilings = _shares(cents, best | limited)
    return Pool(pooled, shares, ceilings, limited.keys() & ceilings.keys())


def _shares(cents: int, most: Mapping[int, int]) -> tuple[dict[int, int], dict[int, int]]:
    """Each player's cents; and apart, those of the players who are held below an equal share."""
    ceilings: dict[int, int] = {}
    for number in sorted(most, key=most.__getitem__):
        if most[number] * (len(most) - len(ceilings)) < cents:
            ceilings[number] = most[number]
            cents -= most[number]
    equals = [number for number in most if number not in ceilings]
    each, odd_cents = divmod(cents, len(equals) or 1)
    shares = ceilings | {number: each + (index < odd_cents) for index, number in enumerate(equals)}
    return {number: shares[number] for number in most}, ceilings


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
