"""Each prize is read as it was meant, or asked about."""

import pytest

from tests.prizes.ceremony import SIX, award_rows, event_of, mistakes, read, six, winners
from xlrating.tables.writing import rows_for

MARKED = six(Girl=["", "", "", "x", "", "x"], Grade=[5, 5, 3, 3, "K", "K"])


def understood(name, section="Open", **cells):
    """What Awards says of each prize of the row before any game."""
    event = event_of([{"Prize": name, **cells}], {section: MARKED}, [], Open_to="All")
    return [(row["Prize"], row["Why"].removeprefix("For: ")) for row in award_rows(event)]


@pytest.mark.parametrize(
    ("meaning", "names"),
    [
        ("Place.", ["1st", "2nd place", "Third Place", "1st prize"]),
        ("Place.", ["Champion", "Runner-up", "Winner"]),
        ("Place.", ["Place 4", "#2", 3.0, "1st overall", "2nd place trophy", "Open champion"]),
        ("Place.", ["FIRST PRIZE:", "Clear first", "Top score"]),
        ("Place.", ["Quad winner", "1st in each section"]),
        ("U1200.", ["Top U1200", "1st u1200", "Best U1200 player", "1st place - U1200", "U1200"]),
        ("Under 1200.", ["Top under 1200"]),
        ("Expert (2000-2199).", ["Expert", "Top expert", "1st Expert"]),
        ("800-999.", ["Top 800-999"]),
        ("Unrated.", ["Top unrated", "Best Unrated Player"]),
        ("U1200/Unrated.", ["Top U1200/Unrated"]),
        ("Grade 3.", ["Top Grade 3", "1st Grade 3", "Grade 3 champion"]),
        ("3rd Grade.", ["Top 3rd grade", "Top third grade", "3rd grade 1st place"]),
        ("1st Grader.", ["Best first grader"]),
        ("Kindergartner.", ["Top kindergartner"]),
        ("Girl.", ["Top Girl", "Best girl", "1st girl"]),
        ("Girls.", ["Girls champion"]),
        ("Team.", ["1st place team", "Top Team", "Team trophy", "Top school", "2nd school team"]),
        ("Upset.", ["Biggest upset", "Upset prize", "Best Upset", "2nd upset", "UPSET"]),
        ("Upset, U1200.", ["Biggest U1200 upset"]),
        ("a score of 3.", ["3 points", "3 pts", "Medal for three points"]),
        ("a score of 3.", ["3.0 points", "3-point medal"]),
        ("a score of 2½.", ["2.5 points", "2½ pts.", "2 1/2 points"]),
        ("a score of 3 or more.", ["3+ points", "3 or more points", "3 points or more", "3 pts+"]),
        ("a score of 3 or more.", ["At least 3 points", "Medal: 3+ points"]),
    ],
)  # fmt: skip
def test_a_name_that_says_who_wins(meaning, names):
    for name in names:
        assert [why for _, why in understood(name)] == [meaning], name


@pytest.mark.parametrize(
    "name",
    [
        "Best game", "Top Senior", "Brilliancy prize", "Sportsmanship", "Cup", "Medal",
        "Club champion", "Top Missouri resident", "Perfect score", "Biggest upset in round 1",
        "Most improved", "Plus score", "1800", "Top U1200 team", "Last place", "1st woman",
        "Top junior", "Top family", "Youngest player", "Top board 1",
        "1st team (top 4 players)", "Medal for 3", "Score of 3", "1st, 2nd, 3rd",
    ],
)  # fmt: skip
def test_any_other_name_is_asked_about(name):
    (mistake,) = mistakes(event_of([{"Prize": name, "Amount": 20}]))
    assert mistake.startswith(f'Prizes!D4: Who wins "{name}"?')


@pytest.mark.parametrize(
    ("cells", "names"),
    [
        ({"Prize": "Top 3"}, ["1st place", "2nd place", "3rd place"]),
        ({"Prize": "Top two", "Places": 2}, ["1st place", "2nd place"]),
        ({"Prize": "Trophy", "Places": 2}, ["1st place trophy", "2nd place trophy"]),
        ({"Prize": "11th-13th"}, ["11th place", "12th place", "13th place"]),
        ({"Prize": "4th place", "Places": 2}, ["4th place", "5th place"]),
        ({"Prize": "Top 2 teams"}, ["1st place team", "2nd place team"]),
        (
            {"Prize": "Team trophies", "Places": 2},
            ["1st place team trophy", "2nd place team trophy"],
        ),
        ({"Prize": "Top 2 U1200"}, ["1st place U1200", "2nd place U1200"]),
        ({"Prize": "Top of each grade"}, ["Top of Grade 5", "Top of Grade 3", "Top of Grade K"]),
        ({"Prize": "Top", "For": "Each grade, Girl"}, ["Top, Grade K", "Top, Grade 3"]),
    ],
)
def test_one_row_stands_for_several_trophies(cells, names):
    cells = dict(cells)
    assert sorted(name for name, _ in understood(cells.pop("Prize"), **cells)) == sorted(names)


def test_a_sections_own_name_is_no_class():
    assert understood("1st U1200", "U1200") == [("1st U1200", "Place.")]
    assert understood("K-3 top team", "K-3") == [("K-3 top team", "Team.")]
    two = {"K-3": SIX, "K-6": SIX}
    assert winners(event_of([{"Section": "k3", "Prize": "K-3 Champion"}], two)) == [
        ("K-3 Champion", "Ann Alfa")
    ]
    (mistake,) = mistakes(event_of([{"Prize": "K-3 Champion"}], two))
    assert "would be awarded in every section. Type K-3 under Section" in mistake


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"Prize": "Biggest upset", "For": "U1200"}, "Add Upset under For"),
        ({"Prize": "Best game", "For": "All"}, "Add By hand under For"),
        ({"Prize": "Top team", "For": "Team, U1200"}, "for all the teams of its section"),
        ({"For": "Rating"}, "does not say who can win"),
        ({"For": "not U1200"}, "does not say who can win"),
        ({"For": "Team Upset"}, "does not say who can win"),
        ({"Prize": "Top 3", "Amount": 50}, "Give each amount its own row"),
        ({"Prize": "Top 3", "Places": 5}, "another number of places"),
        ({"Prize": "5th-1st"}, "another number of places"),
        ({"Places": 0}, "not a number of places"),
        ({"Prize": "3 points", "Places": 2}, "has no places"),
        ({"Amount": 50, "Winner": "Ann Alfa"}, "those who tie share cash"),
        ({"Prize": "1st ($100)"}, "type the amount here"),
        ({"Based on": 50}, "a trophy cannot shrink"),
        ({"Section": "Whole event"}, "is for a team, an upset or a prize by hand"),
        ({"Section": "Reserve"}, "there is no section"),
        ({"Unrated limit": "150%"}, "is not a limit"),
        ({"Unrated limit": 0.0}, "is not a limit"),
        ({"Unrated limit": "$0.50"}, "under a dollar"),
        ({"Amount": 50, "Base on": 50}, 'may be meant as "Based on"'),
        ({"Amount": 50, "Unrated limt": 20}, 'may be meant as "Unrated limit"'),
        ({"Prize": None, "Unrated limit": 50}, "has no name"),
        ({"Prize": "Total", "Amount": 900, "Based on": 50}, "A total is no prize"),
    ],
)
def test_a_cell_that_cannot_take_effect_is_named(cells, message):
    (mistake,) = mistakes(event_of([{"Prize": "1st"} | cells]))
    assert message in mistake


def test_a_list_that_is_written_out_reads_back_the_same():
    prizes = [
        {"Prize": "1st", "Amount": 90.5, "Based on": "9 in the section", "Unrated limit": 0.5},
        {"Prize": "2nd", "Amount": 60, "Based on": "7 of 8", "Unrated limit": 25},
        {"Prize": "Trophy", "Places": 2},
        {"Section": "Whole event", "Prize": "Best game", "For": "By hand", "Winner": "Ed; Flo"},
    ]
    event = event_of(prizes)
    assert award_rows(read(rows_for(event))) == award_rows(event)
