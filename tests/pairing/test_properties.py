"""Seeded events and random graphs, checked by brute force where they are small."""

import random
import re
from functools import cache
from itertools import combinations, permutations

import pytest

from benchmarks.swiss_events import Field, play
from xlrating.pairing.matching import Matching, cheapest_assignment, set_of
from xlrating.pairing.swiss import pair_round


def fewest_among(players, is_bad):
    """The fewest bad games in any pairing, with any one player left out of an odd field."""

    @cache
    def fewest(left):
        if len(left) % 2:
            return min(fewest(left - {out}) for out in left)
        if not left:
            return 0
        one = min(left)
        return min(is_bad(one, other) + fewest(left - {one, other}) for other in left - {one})

    return fewest(frozenset(players))


def most_pairs(players, bars):
    return len(players) // 2 - fewest_among(players, lambda *pair: pair in bars)


def have_met(section):
    met = {(e.number, result.opponent) for e in section.entries for result in e.rated_games}
    return lambda one, other: (one, other) in met


def check_round(section, round, games):
    present = [entry.number for entry in section.entries if entry.results[round - 1] is None]
    seated = [number for game in games for number in (game.white, game.black) if number]
    assert sorted(seated) == present
    boards = [game for game in games if game.black]
    assert [game.board for game in games] == [*range(1, len(boards) + 1)] + [0] * (len(present) % 2)
    is_rematch = have_met(section)
    rematches = [game for game in boards if is_rematch(game.white, game.black)]
    assert len(rematches) == (fewest_among(present, is_rematch) if len(present) <= 14 else 0)
    assert all("rematch" in game.why for game in rematches)
    assert all(re.search(r"\(2[789][A-T]\w*\)\.$", game.why) for game in games if game.why)


@pytest.mark.parametrize("seed", range(120))
def test_a_small_event_has_no_rematch_that_could_be_avoided(seed):
    chance = random.Random(seed)
    field = Field(
        chance.randint(4, 12),
        chance.randint(3, 9),
        school=chance.choice([0, 0.5, 0.8]),
        mishaps=chance.choice([0, 0.15]),
    )
    for section, round, games in play(field, seed):
        check_round(section, round, games)


@pytest.mark.parametrize("players", [25, 46, 101, 300])
@pytest.mark.parametrize("school", [0, 0.5])
def test_a_large_event_seats_everyone_once_and_has_no_rematch(players, school):
    for section, round, games in play(Field(players, 6, school, mishaps=0.05), players):
        check_round(section, round, games)
        section.entries.reverse()
        assert pair_round(section, round) == games
        section.entries.reverse()


@pytest.mark.parametrize(
    ("players", "rounds"), [(5, 4), (5, 5), (6, 4), (6, 5), (7, 7), (8, 6), (8, 7), (10, 9)]
)
def test_foresight_leaves_every_later_round_a_pairing(players, rounds):
    for seed in range(15):
        byes = []
        for section, _, games in play(Field(players, rounds), seed):
            is_rematch = have_met(section)
            assert not any(is_rematch(game.white, game.black) for game in games)
            byes += [game.white for game in games if not game.black]
        assert len(byes) == len(set(byes))


@pytest.mark.parametrize("seed", range(30))
def test_teammates_below_plus_two_meet_only_where_every_pairing_has_some(seed):
    for section, _, games in play(Field(12, 2, school=0.5), seed):
        school = {entry.number for entry in section.entries if entry.team}
        assert not any({game.white, game.black} <= school for game in games)


@pytest.mark.parametrize("seed", range(20))
def test_a_board_with_no_reason_is_upper_half_against_lower_half(seed):
    for section, _, games in play(Field(24, 5, school=0.25), seed):
        by_number = {entry.number: entry for entry in section.entries}
        for game in games:
            score = by_number[game.white].score
            boards = [g for g in games if by_number[g.white].score == by_number[g.black].score]
            group = sorted(
                (n for g in boards for n in (g.white, g.black) if by_number[n].score == score),
                key=lambda number: (-(by_number[number].record.rating or 0), number),
            )
            if not game.why:
                assert abs(group.index(game.white) - group.index(game.black)) == len(group) // 2


def test_a_matching_is_as_large_as_can_be_and_knows_who_can_be_spared():
    chance = random.Random(1)
    for _ in range(400):
        players, density = range(chance.randint(1, 11)), chance.uniform(0.5, 0.9)
        bars = {pair for pair in combinations(players, 2) if chance.random() < density}
        barred = {a: set_of(b for b in players if {(a, b), (b, a)} & bars) for a in players}

        matching = Matching(barred, set_of(players))
        most = most_pairs(players, bars)
        assert len(matching.mates) == 2 * most
        assert not bars & set(matching.mates.items())
        without = [most_pairs(set(players) - {out}, bars) for out in players]
        assert matching.dispensable() == set_of(out for out in players if without[out] == most)
        assert [len(matching.changed(remove=1 << out).mates) // 2 for out in players] == without


def test_an_assignment_is_the_cheapest():
    chance = random.Random(2)
    for _ in range(200):
        size = chance.randint(1, 6)
        costs = [[chance.randint(0, 9) for _ in range(size)] for _ in range(size)]
        totals = {
            columns: sum(line[column] for line, column in zip(costs, columns, strict=True))
            for columns in permutations(range(size))
        }
        assert totals[tuple(cheapest_assignment(costs))] == min(totals.values())
