"""Ratings and game counts as they are printed: `1523`, `1523.47`, `1234P12`, `1234/12`, `Unr`."""

import re
from typing import NamedTuple

from xlrating.errors import InputError
from xlrating.tables.cells.values import (
    Cell,
    as_number,
    is_blank,
    quoted,
    read_whole,
    refusal,
    remembered,
    text_of,
)

LOWEST, HIGHEST = 100, 3500

_UNRATED = {"", "0", "unr", "unrated", "unrat", "ur", "nr", "new", "none", "n/a", "nnnn", "-"}
_RATING = re.compile(
    r"""(?P<whole>\d[,. ']\d{3}|\d{1,4}) (?:[.,](?P<fraction>\d{1,15}))?
        (?P<suffix> \ ?p\ ?(?P<p>\d{1,4})? | \ ?/\ ?(?P<slash>\d{1,4})
                  | \ ?\(p?(?P<brackets>\d{1,4})\) )?""",
    re.VERBOSE | re.ASCII,
)


class PrintedRating(NamedTuple):
    """A rating, with the game count printed after it."""

    rating: float | None
    """None is unrated."""
    games: int | None = None
    uncounted: bool = False
    """Marked provisional with no count, as in `700P`."""


UNRATED = PrintedRating(None)


@remembered
def read_rating(cell: Cell) -> PrintedRating:
    """A rating in any of its usual spellings. A blank is unrated."""
    if (type(cell) is float or type(cell) is int) and LOWEST <= cell <= HIGHEST:
        return PrintedRating(float(cell))
    text = text_of(cell).lower()
    if text.rstrip(".") in _UNRATED or not text.strip("-"):
        return UNRATED
    # A number cell has no thousands separator: 1.523 there is a slip, not 1523.
    if isinstance(cell, str) and (match := _RATING.fullmatch(text)):
        whole = re.sub(r"\D", "", match["whole"])
        rating = float(f"{whole}.{match['fraction'] or 0}")
        count = match["p"] or match["slash"] or match["brackets"]
        if rating == 0 and not int(count or 0):
            return UNRATED
        if LOWEST <= rating <= HIGHEST:
            games = int(count) if count else None
            return PrintedRating(rating, games, uncounted=bool(match["suffix"]) and not count)
    if "e" in text and LOWEST <= (number := as_number(text) or 0) <= HIGHEST:
        return PrintedRating(number)
    raise InputError(
        f"{quoted(cell)} is not a rating. Type a number from {LOWEST} to {HIGHEST}, "
        "1234P12 for a provisional rating, or Unr."
    )


def read_rated(cell: Cell) -> float:
    """A rating, where unrated will not do."""
    rating = read_rating(cell).rating
    if rating is None:
        raise InputError(f"{refusal(cell, 'a rating')} Type a number from {LOWEST} to {HIGHEST}.")
    return rating


@remembered
def read_games(cell: Cell) -> int | None:
    """A count of games. None is blank."""
    return None if is_blank(cell) else read_whole(cell, "a number of games")


def games_behind(printed: PrintedRating, games: int | None) -> int | None:
    """The count from the rating's suffix and the one given beside it. None is established."""
    rating = printed.rating
    if rating is None:
        if games:
            raise InputError(
                f"an unrated player has no rated games, but {games} are given. "
                "Type the rating, or clear the count."
            )
        return 0
    if games is None:
        if printed.uncounted:
            raise InputError(
                f"{rating:g}P is provisional, so its game count is needed. "
                f"Type it after the P, as in {rating:g}P12."
            )
        return printed.games
    if printed.games is None and not (games or printed.uncounted):
        raise InputError(
            f"{rating:g} with 0 games may be an empty cell. For an established player, clear the "
            f"count; for a start rating, type {rating:g}P0."
        )
    if printed.games not in (None, games):
        raise InputError(
            f"the rating says {printed.games} games, but {games} are given. Clear one of the two."
        )
    return games


def format_rating(rating: float | None, games: int | None = None) -> float | str:
    """What `read_rating` reads back: a number, unless a count or `Unr` makes it text."""
    if rating is None:
        return "Unr"
    return rating if games is None else f"{rating:.10g}P{games}"
