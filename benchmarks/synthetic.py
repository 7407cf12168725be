"""Invented Swiss sections of any size, for benchmarks and property tests."""

import random

UNRATED_SHARE = 0.05
PROVISIONAL_SHARE = 0.15
DRAW_SHARE = 0.15


def swiss(players: int, rounds: int, seed: int = 0) -> list[list[object]]:
    """A wall chart with both sides of each game typed. Neighbors in the standings are paired."""
    chance = random.Random(seed)
    strengths = [min(2600, max(200, round(chance.gauss(1400, 400)))) for _ in range(players)]
    results: list[list[str]] = [[] for _ in range(players)]
    scores = [0.0] * players
    met: list[set[int]] = [set() for _ in range(players)]
    for _ in range(rounds):
        waiting = sorted(range(players), key=lambda player: (scores[player], chance.random()))
        while len(waiting) > 1:
            one = waiting.pop()
            fresh = (at for at in reversed(range(len(waiting))) if waiting[at] not in met[one])
            other = waiting.pop(next(fresh, -1))
            points = _play(strengths[one] - strengths[other], chance)
            for player, opponent, scored in (one, other, points), (other, one, 1 - points):
                results[player].append(f"{'LDW'[int(2 * scored)]}{opponent + 1}")
                scores[player] += scored
                met[player].add(opponent)
        for player in waiting:
            results[player].append("B")
            scores[player] += 1
    header = ["No", "Name", "ID", "Rating", "Games", *(f"R{n + 1}" for n in range(rounds))]
    rows: list[list[object]] = [
        [float(n), f"Invented Player {n}", str(99_000_000 + n), *_record(strength, chance), *cells]
        for n, (strength, cells) in enumerate(zip(strengths, results, strict=True), 1)
    ]
    return [list(header), *rows]


def _play(lead: float, chance: random.Random) -> float:
    if chance.random() < DRAW_SHARE:
        return 0.5
    return float(lead + chance.gauss(0, 280) > 0)


def _record(strength: int, chance: random.Random) -> tuple[float | None, float | None]:
    roll = chance.random()
    if roll < UNRATED_SHARE:
        return None, None
    provisional = roll < UNRATED_SHARE + PROVISIONAL_SHARE
    return float(strength), float(chance.randint(4, 25)) if provisional else None
