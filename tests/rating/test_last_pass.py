"""One pass, fed the opponents' ratings of step 4, ends on the figure of the whole section."""

from benchmarks import crosstables
from tests.charts import chart
from xlrating.crosstables.chart_range import read_wall_chart
from xlrating.functions import USCF_NEWRATING
from xlrating.functions.arguments import read_rules
from xlrating.rating.event import RatedSection, Run
from xlrating.tables.cells.ratings import format_rating
from xlrating.tables.cells.settings import read_kind


def mismatches(cells, day, kind):
    section = read_wall_chart(cells).section
    rated = RatedSection(Run(section, read_rules(day), read_kind(kind)))
    for entry in section.entries:
        player, given = rated.player(entry), rated.last_pass(entry)
        if player.points:
            figure = USCF_NEWRATING(
                format_rating(given.rating, given.earlier_games), None, given.games.opponents,
                player.points, day, kind, given.games.opponent_ids, given.floor,
                given.history.value,
            )  # fmt: skip
            if figure != player.new_rating:
                yield entry.number, figure, player.new_rating


def test_every_kind_of_player():
    cells = chart("""
        No | ID | Rating  | Age | FIDE | History    | Floor | R1 | R2 | R3  | R4
        1  |    | 1503    |     |      |            | 1500  | L2 | L3 | L4  | L2
        2  |    | Unr     | 9   |      |            |       |    | W5 | W6  |
        3  |    | 1200P12 |     |      | all wins   |       | W4 |    | L7  | W8
        4  |    | 900P4   |     |      |            |       |    | W6 |     | D7
        5  | 77 | 1340    |     |      |            |       | L6 |    | U   | U
        6  |    | Unr     |     | 1850 |            |       |    |    |     | W9
        7  | 77 | 1340    |     |      |            |       | H  | W8 |     |
        8  |    | 105P20  |     |      | all losses |       | D9 |    | L9  |
        9  |    | Unr     |     |      |            |       |    | B  |     |
    """)
    for day in "2026-03-28", "2010-06-01", 2001:
        for kind in "regular", "dual", "online, blitz", "match":
            assert not list(mismatches(cells, day, kind))


def test_real_sections(shared):
    for real in crosstables.load(shared / "crosstables" / "sections.jsonl")[::5]:
        cells = crosstables.wall_chart(real)
        assert not list(mismatches(cells, real["date"], crosstables.kind_of(real)))
