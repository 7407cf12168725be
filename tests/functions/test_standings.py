import csv
from itertools import pairwise

import pytest

from benchmarks.crosstables import by_heading
from benchmarks.synthetic import swiss
from tests.charts import chart, column
from xlrating.crosstables.chart_range import read_wall_chart
from xlrating.event.standings import standings
from xlrating.functions import USCF_STANDINGS, USCF_TEAMS

SWISS = """
    No | Rating | R1  | R2  | R3
    1  | 1800   | W4w | W2b | D3w
    2  | 1700   | W5  | L1  | X4
    3  | 1600   | B   | W4  | D1
    4  | 1500   | L1  | L3  | F2
    5  | 700P   | L2  | H   | U
"""
CIRCLE = """
    No | Rating | R1 | R2 | R3
    1  | 1800   | W4 | L3 | W2
    2  | 1700   | W3 | W4 |
    3  | 1600   |    |    | W4
    4  | 1500
"""


def against_strangers(results):
    """Player 1 with these results, each game against somebody new."""
    cells = [f"{code}{n}" if code in "WDL" else code for n, code in enumerate(results, 2)]
    header = ["No", "Name", *(f"R{n}" for n in range(1, len(cells) + 1))]
    return [header, [1, "A", *cells], *([n, "B"] for n in range(2, len(cells) + 2))]


def values_of(number, table):
    return next(row[5:] for row in table[1:] if row[1] == number)


def test_the_default_order_with_byes_and_forfeits():
    table = USCF_STANDINGS(chart(SWISS))
    assert table[0][5:] == ["Modified Median", "Solkoff", "Cumulative", "Cumulative of opposition"]
    assert [[row[0], row[1], *row[4:]] for row in table[1:]] == [
        [1, 1, 2.5, 3.5, 4, 5.5, 7.5],
        [2, 3, 2.5, 3, 3, 4.5, 5.5],
        [3, 2, 2, 3.5, 3.5, 3, 6],
        [4, 5, 0.5, 0, 1.5, 0.5, 3],
        [5, 4, 0, 2, 4.5, 0, 10],
    ]


def test_the_other_methods():
    order = "Median; Most blacks; Kashdan; Sonneborn-Berger; Average opposition; head to head"
    assert values_of(1, USCF_STANDINGS(chart(SWISS), order)) == [1.5, 1, 10, 3.25, 1600, 0]


def test_oppositions_performance_leaves_out_games_among_the_tied():
    # No. 4 performs at 1300 and No. 2 at 1250. No. 3 is tied with No. 1, and keeps only 1500 + 400.
    table = USCF_STANDINGS(chart(SWISS), "Opposition's performance")
    assert values_of(1, table) == [pytest.approx((1300 + 1250 + 1900) / 3, abs=0.01)]


def test_the_first_method_decides_whatever_the_later_ones_say():
    by_blacks = USCF_STANDINGS(chart(SWISS.replace("W2b", "W2w")), ["most blacks", None, "SOLKOFF"])
    assert column(by_blacks, "No")[:2] == [3, 1]
    assert by_blacks[0][5:] == ["Most blacks", "Solkoff"]


@pytest.mark.parametrize(
    ("results", "cumulative"),
    [("WLWDL", 9), ("BWLDW", 10), ("WLWWD", 10.5), ("WWLLW", 10), ("LLWWW", 6)],
)
def test_cumulative(results, cumulative):
    assert values_of(1, USCF_STANDINGS(against_strangers(results), "Cumulative")) == [cumulative]


def test_from_nine_rounds_two_scores_are_dropped():
    # Each stranger has eight unplayed rounds, worth 4, and their game against No. 1.
    table = USCF_STANDINGS(against_strangers("WWWWWDDLL"), "Solkoff, Modified Median, Median")
    assert values_of(1, table) == [39, 39 - 8, 39 - 8 - 10]


def test_a_circle_in_a_quad_stays_tied():
    table = USCF_STANDINGS(chart(CIRCLE))
    assert table[0][5:] == ["Sonneborn-Berger", "Result between tied players"]
    assert column(table, "Place") == [1, 1, 1, 4]


def test_a_bye_typed_ahead_does_not_count_yet():
    table = USCF_STANDINGS(chart("No | Name | R1 | R2\n 1 | A | L2 | H\n 2 | B"))
    assert column(table, "Score") == [1, 0]


@pytest.mark.parametrize("spare_rounds", ["", "| R4", "| R4 | R5 | R6 | R7"])
def test_leaving_a_round_robin_early_strikes_the_player_and_the_games(spare_rounds):
    section = f"""
        No | Name | R1 | R2 | R3 {spare_rounds}
        1  | A    | L4 | W3 | W2
        2  | B    | W3 | X4 |
        3  | C    |    |    | X4
        4  | D
    """
    table = USCF_STANDINGS(chart(section), "round robin")
    assert column(table, "Place") == [1, 2, 3, "Withdrew"]
    assert column(table, "Score")[:3] == [2, 1, 0]


def test_an_unknown_method_is_refused():
    with pytest.raises(ValueError, match=r'^tiebreaks: "Buchholz" .*Solkoff'):
        USCF_STANDINGS(chart(SWISS), "Buchholz")


def samples(shared, name):
    with (shared / "samples" / name).open() as file:
        return list(csv.DictReader(file, delimiter="\t"))


@pytest.mark.parametrize("name", ["tiebreak-round-robin.tsv", "tiebreak-swiss-computed.tsv"])
def test_real_events(shared, name):
    players = samples(shared, name)
    methods = [
        heading for heading in players[0] if heading not in ("no", "results", "score", "adjusted")
    ]
    rows = [[player["no"], *player["results"].split()] for player in players]
    header = ["No", *(f"R{n}" for n in range(1, len(rows[0])))]
    table = USCF_STANDINGS([header, *rows], methods)
    scores = {row["No"]: row["Score"] for row in by_heading(table)}
    for number, player in enumerate(players, 1):
        assert scores[number] == float(player["score"])
        assert values_of(number, table) == [float(player[method]) for method in methods]


def test_published_examples(shared):
    for example in samples(shared, "tiebreak-published-examples.tsv"):
        value, results = float(example["value"]), example["own_results"].split()
        if example["method"] == "cumulative":
            assert values_of(1, USCF_STANDINGS(against_strangers(results), "Cumulative")) == [value]
        elif example["method"] == "adjusted_score":
            # The first stranger met only No. 1. A game of their own begins each later round.
            cells = [*against_strangers(results), [8, "C", "U", "U", "U", "D9", "D9"], [9, "D"]]
            assert values_of(2, USCF_STANDINGS(cells, "Solkoff")) == [value]
        else:
            scores = [int(score) for score in example["opponents_adjusted_scores"].split()]
            assert values_of(1, USCF_STANDINGS(with_opposition(scores), "Solkoff")) == [value]


def with_opposition(scores):
    """No. 1 meets opponents who end on these scores. Their other games are against extras."""
    cells = against_strangers(["L" if score == len(scores) else "W" for score in scores])
    for index, (row, score) in enumerate(zip(cells[2:].copy(), scores, strict=True)):
        extra, wins = 100 + index, min(score, len(scores) - 1)
        others = [f"W{extra}"] * wins + [f"L{extra}"] * (len(scores) - 1 - wins)
        row += [*others[:index], None, *others[index:]]
        cells.append([extra, "Extra"])
    return cells


def test_modified_median_outranks_a_better_cumulative():
    cells = swiss(60, 5, seed=1)
    rows = [row[4:] for row in USCF_STANDINGS(cells)[1:]]
    assert rows == sorted(rows, reverse=True)
    assert any(a[0] == b[0] and a[1] > b[1] and a[3] < b[3] for a, b in pairwise(rows))


def test_a_round_of_two_games_counts_once():
    # Alder scores 2, ½; Birch 1½, 1; Cedar 0, 1; Elm ½, 1½.
    section = """
        No | Name  | R1 | R2
        1  | Alder | $3 | D4
        2  | Birch | #4 | W3
        3  | Cedar | L1 | W2
        4  | Elm   | D2 | #1
    """
    table = USCF_STANDINGS(chart(section))
    assert values_of(1, table) == [2, 1 + 2, 2 + 2.5, 1 + 2.5]
    assert values_of(4, table) == [0, 2.5 + 2.5, 0.5 + 2, 4.5 + 4]


def test_two_game_rounds_as_swisssys_counts_them(shared):
    lines = (shared / "cases" / "two-game-tiebreaks.tsv").read_text().splitlines()
    table = USCF_STANDINGS([line.split("\t") for line in lines])
    assert [row[5:] for row in table[1:3]] == [[7.5, 8.5, 9, 16], [7, 9.5, 8, 20]]


def test_other_programs_words():
    words = "Med, Solk, Cumul., Op. cumul., Op. perf., Kash, SB, Median, Mod. Med"
    assert USCF_STANDINGS(chart(SWISS), words)[0][5:] == [
        "Modified Median",
        "Solkoff",
        "Cumulative",
        "Cumulative of opposition",
        "Opposition's performance",
        "Kashdan",
        "Sonneborn-Berger",
        "Median",
    ]


def test_each_tiebreak_shows_its_sum():
    second = standings(read_wall_chart(chart(SWISS)).section)[1]
    assert list(map(str, second.sums)) == [
        "0 + ½ + 2½ - 0 (lowest) = 3",
        "0 + ½ + 2½ = 3",
        "1 + 2 + 2½ - 1 (byes and forfeits) = 4½",
        "0 + 0 + 5½ = 5½",
    ]


SCHOOLS = """
    No | Name  | ID       | Team   | R1 | R2 | Out
    1  | Alder | 90000001 | Hill   | W4 | W2
    2  | Birch | 90000002 | Valley | W5
    3  | Cedar | 90000003 | hill   | W6 | U  | 2
    4  | Elm   | 90000004 | Valley |    | D7
    5  | Fir   | 90000005 | Valley |    |
    6  | Gorse | 90000006 |        |    | U  | 2
    7  | Fir   | 90000005 | Valley | H
"""


def test_those_who_left_are_marked():
    notes = {row["No"]: row["Note"] for row in by_heading(USCF_STANDINGS(chart(SCHOOLS)))}
    assert notes == {1: "", 2: "", 3: "Withdrew", 4: "", 5: "Re-entered", 6: "Withdrew", 7: ""}


def test_a_team_is_its_best_few_players():
    assert USCF_TEAMS(chart(SCHOOLS), None, "Cumulative")[:3] == [
        ["Place", "Team", "Score", "Cumulative", "Players"],
        [1, "Hill", 3, 3 + 2, "Alder (2), Cedar (1)"],
        [2, "Valley", 2.5, 2 + 1 + 0.5, "Birch (1), Fir (1), Elm (½)"],
    ]
    assert [row[2] for row in USCF_TEAMS(chart(SCHOOLS), 1)[1:3]] == [2, 1]


def test_teams_are_parted_by_their_tiebreaks_or_share_a_place():
    section = "No|Name|Team|R1|R2\n 1|A|Hill|L3|W4\n 2|B|Lake|W4|L3\n 3|C\n 4|D"
    assert [row[:2] for row in USCF_TEAMS(chart(section), 4, None, 1)[1:3]] == [
        [1, "Lake"],
        [2, "Hill"],
    ]
    assert [row[0] for row in USCF_TEAMS(chart(section), 4, "Solkoff", 1)[1:3]] == [1, 1]


def test_teams_need_a_column():
    with pytest.raises(ValueError, match="heading Team"):
        USCF_TEAMS(chart(SWISS))
