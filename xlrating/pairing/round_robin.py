"""Cutting an entry list into quads (30G), and the Crenshaw-Berger tables of a round robin."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from xlrating.event.entry import Entry

QUAD = 4
ROUNDS = 3


def group_sizes(entries: int) -> list[int]:
    """Fours from the top. The lowest 5, 6 or 7 play a Swiss, and a lone three take turns out."""
    quads, left_over = divmod(entries, QUAD)
    if not quads:
        return [entries] if entries == QUAD - 1 else []
    return [QUAD] * (quads - 1) + [QUAD + left_over]


def form_groups(entries: Sequence[Entry], moved: Mapping[int, int]) -> list[list[Entry]]:
    """Each group in order of rating. `moved` maps an entry's row to its group's index.

    Moved players take their seats first, and the others fill what is left from the top.
    """
    sizes = group_sizes(len(entries))
    groups: list[list[Entry]] = [[] for _ in sizes]
    for entry in entries:
        if entry.row in moved:
            groups[moved[entry.row]].append(entry)
    waiting = iter(sorted((entry for entry in entries if entry.row not in moved), key=seeding))
    return [
        sorted([*group, *islice(waiting, size - len(group))], key=seeding)
        for group, size in zip(groups, sizes, strict=True)
    ]


def seeding(entry: Entry) -> tuple[float, str, str]:
    """Highest rating first (28A). Equals go by name, so that sorting the list changes nothing."""
    rating = entry.pairing_rating or entry.listed_rating or 0
    return -rating, entry.name.casefold(), entry.identity


Boards = list[tuple[int, int]]

# These do not follow the pattern of the larger tables.
_SMALL_TABLES: dict[int, list[Boards]] = {
    2: [[(1, 2)]],
    4: [[(1, 4), (2, 3)], [(3, 1), (4, 2)], [(1, 2), (3, 4)]],
    6: [
        [(3, 6), (5, 4), (1, 2)],
        [(2, 6), (4, 1), (3, 5)],
        [(6, 5), (1, 3), (4, 2)],
        [(6, 4), (5, 1), (2, 3)],
        [(1, 6), (2, 5), (3, 4)],
    ],
}


class Pairing(NamedTuple):
    round: int
    white: int
    black: int
    """0 where `white` sits the round out."""


def rounds_needed(players: int, cycles: int = 1) -> int:
    return (players + players % 2 - 1) * cycles


def schedule(players: int, cycles: int = 1) -> Iterator[Pairing]:
    """Board by board. Each further cycle reverses the colors (rule 30F)."""
    seats = players + players % 2
    table = _SMALL_TABLES.get(seats) or [_berger(seats, n) for n in range(seats - 1, 0, -1)]
    for index, games in enumerate(table * cycles):
        reverse = index // len(table) % 2
        for white, black in games:
            if max(white, black) <= players:
                yield Pairing(index + 1, *((black, white) if reverse else (white, black)))
        yield from (Pairing(index + 1, min(game), 0) for game in games if max(game) > players)


def _berger(seats: int, number: int) -> Boards:
    """A round of FIDE's table, which US Chess plays from the last round to the first."""
    circle = seats - 1
    pivot = (number - 1) * seats // 2 % circle
    first = (pivot + 1, seats) if number % 2 else (seats, pivot + 1)
    steps = range(1, seats // 2)
    return [first, *(((pivot + k) % circle + 1, (pivot - k) % circle + 1) for k in steps)]
