"""Norms toward US Chess titles."""

from collections.abc import Sequence
from functools import cache
from operator import itemgetter

from xlrating.event.kind import Kind, System
from xlrating.rating.formulas import meets_anyone_thrice, nearest
from xlrating.rating.section import RatedPlayer

LEVELS = {"4": 1200, "3": 1400, "2": 1600, "1": 1800, "C": 2000, "M": 2200, "S": 2400}
"""Each norm's crosstable code and rating level, lowest first."""
FEWEST_GAMES = 4
# Exact ties occur, so points are counted in whole 800ths.
_POINT = 800

Pars = dict[str, Sequence[int]]
"""By a level's code, the par in a game against each player of a list."""


def highest_norm(opponents: Sequence[float], people: Sequence[int], score: float) -> str:
    """The code of the highest level whose par the score beats by more than a point, or `""`."""
    pars = _pars([nearest(rating) for rating in opponents])
    return "" if meets_anyone_thrice(people) else _earned(range(len(opponents)), pars, score)


def section_norms(players: Sequence[RatedPlayer], kind: Kind) -> list[str]:
    """Each player's norm, by the opponents' new ratings. Only regular, over the board, counts."""
    if kind.system is not System.REGULAR or kind.online or kind.match:
        return [""] * len(players)
    pars = _pars([player.new_rating or nearest(player.calculation.rating) for player in players])
    norms = []
    for player in players:
        opponents = player.calculation.opponents
        norm = _earned(opponents, pars, player.calculation.score)
        norms.append("" if norm and meets_anyone_thrice(opponents) else norm)
    return norms


def _earned(opponents: Sequence[int], pars: Pars, score: float) -> str:
    """`opponents` are positions in the list that `pars` was made for."""
    if len(opponents) < FEWEST_GAMES:
        return ""
    of_opponents, to_beat = itemgetter(*opponents), (score - 1) * _POINT
    earned = ""
    for code in pars:
        if sum(of_opponents(pars[code])) >= to_beat:
            break
        earned = code
    return earned


def _pars(ratings: Sequence[int]) -> Pars:
    return dict(zip(LEVELS, zip(*map(_pars_against, ratings), strict=True), strict=False))


@cache
def _pars_against(rating: int) -> list[int]:
    """Par in a game rises from 0, at a level 400 below the opponent, to 1 at 200 above."""
    leads = [level - rating for level in LEVELS.values()]
    return [
        0 if lead < -400 else _POINT if lead > 200 else 400 + lead + max(lead, 0) for lead in leads
    ]
