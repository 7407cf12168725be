"""What must hold for any input, tried on seeded random ones."""

import random
from datetime import date

import pytest

from benchmarks.crosstables import by_heading
from benchmarks.synthetic import swiss
from tests.charts import column
from xlrating.crosstables.chart_range import read_wall_chart
from xlrating.event.entry import History
from xlrating.event.kind import Kind
from xlrating.functions import USCF_NEEDED, USCF_NEWRATING, USCF_RANGE, USCF_SECTION, USCF_STANDINGS
from xlrating.rating.formulas import special_rating
from xlrating.rating.rules import rules_on
from xlrating.rating.section import Passes, gather

SEEDS = range(25)
RULES = [None, 2001, "2009-03-01", "2019-06-01"]
KINDS = [None, "dual", "match", "online, blitz"]


def random_section(seed):
    chance = random.Random(seed)
    return chance, swiss(chance.randint(4, 40), chance.randint(1, 7), seed)


def random_player(chance):
    opponents = [chance.randint(100, 2700) for _ in range(chance.randint(1, 9))]
    return chance.randint(100, 2650), chance.choice([1, 4, 8, 9, 20, None]), opponents


@pytest.mark.parametrize("seed", SEEDS)
def test_row_order_changes_nothing(seed):
    chance, (header, *rows) = random_section(seed)
    shuffled = [header, *chance.sample(rows, len(rows))]
    rules, kind = chance.choice(RULES), chance.choice(KINDS)
    for function in USCF_SECTION, USCF_RANGE:
        expected = function([header, *rows], rules, kind)[1:]
        assert sorted(function(shuffled, rules, kind)[1:]) == expected
    assert USCF_STANDINGS(shuffled) == USCF_STANDINGS([header, *rows])


@pytest.mark.parametrize("seed", SEEDS)
def test_typing_each_game_once_changes_nothing(seed):
    _, cells = random_section(seed)
    once = [[None if str(cell).startswith("L") else cell for cell in row] for row in cells]
    assert USCF_SECTION(once) == USCF_SECTION(cells)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_better_result_never_lowers_a_one_pass_rating(seed):
    chance = random.Random(seed)
    for _ in range(8):
        player, rules, kind = random_player(chance), chance.choice(RULES), chance.choice(KINDS)
        scores = [halves / 2 for halves in range(2 * len(player[2]) + 1)]
        ratings = [USCF_NEWRATING(*player, score, rules, kind) for score in scores]
        assert ratings == sorted(ratings)


@pytest.mark.parametrize("seed", SEEDS)
def test_nobody_ends_below_a_floor(seed):
    chance, (header, *rows) = random_section(seed)
    floors = [min(2200, max(100, (row[3] or 0) // 100 * 100)) for row in rows]
    cells = [[*header, "Floor"], *([*row, floor] for row, floor in zip(rows, floors, strict=True))]
    rules, kind = chance.choice(RULES), chance.choice(KINDS)
    for function, heading in (USCF_SECTION, "New rating"), (USCF_RANGE, "Low"):
        new = column(function(cells, rules, kind), heading)
        assert all(
            rating == "" or rating >= floor for rating, floor in zip(new, floors, strict=True)
        )


@pytest.mark.parametrize("seed", SEEDS)
def test_the_range_holds_the_new_rating(seed):
    chance, cells = random_section(seed)
    given = cells, chance.choice(RULES), chance.choice(KINDS)
    for row, span in zip(
        by_heading(USCF_SECTION(*given)), by_heading(USCF_RANGE(*given)), strict=True
    ):
        assert span["Low"] <= row["New rating"] <= span["High"]


@pytest.mark.parametrize("seed", SEEDS)
def test_the_score_needed_reaches_the_target_and_less_does_not(seed):
    chance = random.Random(seed)
    player = random_player(chance)
    target = USCF_NEWRATING(*player, chance.randint(0, 2 * len(player[2])) / 2)
    score = USCF_NEEDED(*player, target)
    assert USCF_NEWRATING(*player, score) >= target
    assert score == 0 or USCF_NEWRATING(*player, score - 0.5) < target


@pytest.mark.parametrize("seed", SEEDS)
def test_the_special_rating_is_the_nearest_zero_of_the_official_function(seed):
    chance = random.Random(seed)
    for _ in range(40):
        rating, _, opponents = random_player(chance)
        weight, history = chance.choice([0, 1, 3, 7.5]), chance.choice(list(History))
        score = chance.randint(0, 2 * len(opponents)) / 2
        offset, share = {"mixed": (0, 0.5), "all wins": (-400, 1), "all losses": (400, 0)}[
            history.value
        ]
        met = [(rating + offset, weight), *((opponent, 1) for opponent in opponents)]

        def surplus(at, met=met, target=score + weight * share):
            return sum(n * min(1, max(0, 0.5 + (at - other) / 800)) for other, n in met) - target

        found = special_rating(rating, weight, history, opponents, score)
        if found < 2700:
            assert surplus(found) == pytest.approx(0, abs=1e-7)
        if found != rating:
            assert abs(surplus(found + (0.01 if found < rating else -0.01))) > 1e-6


@pytest.mark.parametrize("seed", SEEDS)
def test_changing_a_few_players_gives_what_a_fresh_run_gives(seed):
    chance = random.Random(seed)
    rules = rules_on(date(2026, 1, 1))
    section = read_wall_chart(swiss(120, 3, seed)).section
    passes = Passes([player.calculation for player in gather(section, rules, Kind())], rules)
    for index in chance.sample(range(120), 5):
        other = passes.calculations[index].with_inputs(rating=900, games=chance.choice([0, 5, 30]))
        passes.replace({index: other})
        assert passes.results == pytest.approx(Passes(passes.calculations, rules).results)
