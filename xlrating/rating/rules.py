"""The rules of the US Chess rating system, and the days on which they changed.

The text is Glickman and Doan, "The US Chess Rating System". Where published crosstables contradict
its dates, the table follows the crosstables; docs/rating-system.md says where.
"""

from bisect import bisect_right
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache
from typing import Any

from xlrating.errors import InputError
from xlrating.event.kind import Kind


@dataclass(frozen=True, slots=True)
class GamesCap:
    """Effective games are at most 50 / sqrt(base + slope * (center - rating)²), or 50 above top."""

    base: float
    slope: float
    center: float
    top: float


@dataclass(frozen=True, slots=True)
class Rules:
    """The constants in force on one day. The defaults are those of the first."""

    day: date = date(2001, 1, 1)
    """The last day of the event, which also fixes the players' ages."""
    approximate: bool = False
    """The formulas for hand calculation, in place of the five steps."""
    bonus_threshold: float = 10
    games_cap: GamesCap = GamesCap(base=1, slope=0.00001, center=2200, top=2200)
    half_k_events: bool = True
    dual_rated_k: bool = False
    personal_floor: bool = False
    lowest_earned_floor: int = 1400
    fractional_ratings: bool = False
    fide_conversion: tuple[float, float] = (180, 0.94)
    """Intercept and slope, for FIDE ratings up to 2000."""

    def __str__(self) -> str:
        return "the 2001 formulas" if self.approximate else f"the rules of {self.day}"

    def check(self, kind: Kind) -> None:
        """Refuse a kind of event that these rules do not have."""
        if kind.half_k and not self.half_k_events:
            raise InputError(
                f'kind: {self} have no half-K events. Remove "half", or give a date before 2006.'
            )


CHANGES: dict[date, dict[str, Any]] = {
    date(2006, 1, 1): {"half_k_events": False},
    date(2008, 6, 6): {"bonus_threshold": 6},
    date(2008, 8, 7): {"personal_floor": True},
    date(2010, 4, 1): {"lowest_earned_floor": 1200},
    date(2012, 8, 3): {"bonus_threshold": 8},
    date(2013, 5, 8): {"games_cap": GamesCap(0.662, 0.00000739, 2569, 2355), "dual_rated_k": True},
    date(2014, 3, 20): {"bonus_threshold": 10},
    date(2014, 9, 1): {"fractional_ratings": True},
    date(2015, 6, 1): {"bonus_threshold": 12},
    date(2017, 6, 1): {"bonus_threshold": 14},
    date(2023, 2, 1): {"bonus_threshold": 12},
    date(2024, 3, 1): {"fide_conversion": (-1073, 1.5667)},
    date(2025, 1, 1): {"bonus_threshold": 10},
}

RULES_2001 = Rules(day=date.today(), approximate=True)


@lru_cache(maxsize=1024)
def rules_on(day: date) -> Rules:
    """The rules for a section that ends on this day."""
    if day < Rules().day:
        raise InputError(f"the rules before 2001 are not known, so {day} cannot be used.")
    changes = sorted(CHANGES.items())
    rules = Rules(day=day)
    for _, change in changes[: bisect_right(changes, day, key=lambda change: change[0])]:
        rules = replace(rules, **change)
    return rules


def newest_rules() -> Rules:
    """The rules for a section that ends today."""
    return rules_on(max(date.today(), *CHANGES))
