"""Which names are one team, and which teams win."""

import pytest

from benchmarks.crosstables import by_heading
from tests.prizes.ceremony import event_of, mistakes, rows_of, six, winners
from tests.prizes.test_awards import CHART, from_function
from xlrating.errors import Stops
from xlrating.functions import USCF_TEAMS
from xlrating.pages.standings import team_pages
from xlrating.pages.view import EventView

SCHOOLS = ["Ash", "Oak", "Elm", "Oak", "Elm", None]
"""Ash has 3 points from one player; Elm has 3 from two, and Oak 2."""


def with_teams(teams):
    return [[*row, team] for row, team in zip(CHART, ["Team", *teams], strict=True)]


def ranked(teams, *arguments):
    rows = by_heading(USCF_TEAMS(with_teams(teams), *arguments))
    return [row["Team"] for row in rows if row["Team"]]


def test_one_player_is_no_team_unless_the_minimum_says_so():
    assert ranked(SCHOOLS) == ["Elm", "Oak"]
    assert sorted(ranked(SCHOOLS, None, None, 1)) == ["Ash", "Elm", "Oak"]
    assert ranked(SCHOOLS, None, None, 3) == []
    event = event_of([{"Prize": "Top 3 teams"}], {"Open": six(Team=SCHOOLS)}, Team_minimum=1)
    assert len(winners(event)) == 3


@pytest.mark.parametrize(
    "results", [["U", "U", "U"], ["F", "U", "U"], ["F", "F", "F"], ["H", "F", "U"]]
)
def test_someone_who_never_came_makes_no_team(results):
    chart = [*with_teams(SCHOOLS), [7, "Gus India", 900, *results, "Ash"]]
    assert "Ash" not in [row["Team"] for row in by_heading(USCF_TEAMS(chart))]


@pytest.mark.parametrize(
    "spellings",
    [
        ["St. Mary's", "St Marys", "St Mary’s", "ST. MARY'S", "St.Marys"],
        ["École Jean-Paul", "ecole jean paul"],
        ["Lewis & Clark", "Lewis and Clark"],
        ["P.S. 11", "PS11"],
    ],
)
def test_punctuation_and_case_never_split_a_team(spellings):
    teams = [*spellings, *[None] * 6][:6]
    assert len(ranked(teams, 9, None, len(spellings))) == 1


@pytest.mark.parametrize(
    "word", ["N/A", "n/a", "None", "-", "no team", "Unattached", "Home school", "?"]
)
def test_words_that_are_no_team(word):
    assert ranked([word, word, "Elm", word, "Elm", word]) == ["Elm"]


@pytest.mark.parametrize(
    "names",
    [
        ("St. Mary's", "St. Mary's School"),
        ("St. Mary's", "Saint Mary"),
        ("Lincoln Elem.", "Lincoln Elementary"),
        ("Lincoln", "Lincoln Elementary School"),
        ("Central H.S.", "Central High School"),
        ("Lincoln", "Lincon"),
        ("Roosevelt", "Rosoevelt MS"),
        ("The Oak School", "Oak Chess Club"),
    ],
)
def test_a_near_match_is_asked_about(names):
    teams = [names[0], names[0], names[1], "Elm", "Elm", None]
    with pytest.raises(ValueError, match="one team"):
        ranked(teams)
    with pytest.raises(ValueError, match="one team"):
        from_function([{"Prize": "Top team"}], with_teams(teams))
    (problem,) = event_of([], {"Open": six(Team=teams)}, rounds=[]).all_problems()
    assert str(problem).startswith(
        f'Entries!F6: No. 3 (Cy Delta): are "{names[1]}" and "{names[0]}"'
    )
    assert problem.stops is Stops.PAIRING


def test_a_near_match_is_asked_about_once_and_stops_each_section_that_has_both():
    both = six(Team=["Oak", "Oak", "Oak School", "Elm", "Elm", None])
    event = event_of([], {"Open": both, "Reserve": both, "Novice": six(Team=SCHOOLS)}, rounds=[])
    assert len(event.all_problems()) == 1
    assert [len(section.problems) for section in event.sections] == [1, 1, 0]


def test_after_round_1_a_near_match_stops_only_a_team_prize():
    sections = {"Open": six(Team=["Oak", "Oak", "Oak School", "Elm", "Elm", None])}
    for prize, stops in [("1st", Stops.NOTHING), ("1st team", Stops.AWARDS)]:
        (problem,) = event_of([{"Prize": prize}], sections).all_problems()
        assert problem.stops is stops


@pytest.mark.parametrize(
    "names",
    [
        ("Lincoln Elementary", "Lincoln Middle School"),
        ("Lincoln A", "Lincoln B"),
        ("Lincoln", "Lincoln Springfield"),
        ("PS 11", "PS 111"),
        ("Team 1-2", "Team 12"),
        ("Eastside", "Westside"),
        ("Oak Hill", "Oak Mill"),
        ("Milton", "Hilton"),
    ],
)
def test_different_teams_are_not_asked_about(names):
    assert sorted(ranked([*names, *names, None, None])) == sorted(names)


@pytest.mark.parametrize(
    "cells", [{"Prize": "1st team", "For": "Team"}, {"Prize": "1st place team"}]
)
def test_a_team_prize_goes_to_a_team(cells):
    prizes = [cells, {"Prize": "1st"}, {"Prize": "2nd"}]
    won = winners(event_of(prizes, {"Open": six(Team=SCHOOLS)}))
    assert won == [("1st", "Ann Alfa"), ("2nd", "Bo Bravo"), (cells["Prize"], "Elm")]
    assert [(r["Prize"], r["Name"]) for r in from_function(prizes, with_teams(SCHOOLS))] == won


def test_before_any_game_the_teams_are_only_named():
    rows = rows_of(team_pages(EventView(event_of([], {"Open": six(Team=SCHOOLS)}, rounds=[]))))
    assert [(row["Place"], row["Team"], row["Score"]) for row in rows] == [
        ("", "Elm", ""),
        ("", "Oak", ""),
    ]


def test_teams_that_tie_share_cash():
    prizes = [{"Prize": "1st team", "Amount": 60}, {"Prize": "2nd team", "Amount": 20}]
    won = winners(event_of(prizes, {"Open": six(Team=SCHOOLS)}, Team_minimum=1))
    assert sorted(award[1:] for award in won) == [("Ash", 40), ("Elm", 40)]


def test_a_team_that_is_left_out_wins_no_team_prize():
    prizes = [{"Prize": "1st team", "For": "Team except ELM"}, {"Prize": "2nd team"}]
    event = event_of(prizes, {"Open": six(Team=SCHOOLS)})
    assert winners(event) == [("1st team", "Oak")]
    assert [row["Team"] for row in rows_of(team_pages(EventView(event))) if row["Place"]] == ["Oak"]
    prizes[0]["For"] = "Team, not Birch"
    assert 'no team is called "Birch"' in mistakes(event_of(prizes, {"Open": six(Team=SCHOOLS)}))[0]


def test_over_the_whole_event_a_teams_best_players_count_from_any_section():
    sections = {
        "Open": six(Team=["Ash", "Elm", "Elm", "Elm", "Oak", "Oak"]),
        "Reserve": six(Team=["Ash", "Oak", "Elm", None, None, None]),
    }
    event = event_of([{"Section": "whole event", "Prize": "Top 3 teams"}], sections, Team_size=2)
    rows = [row for row in rows_of(team_pages(EventView(event))) if row["Section"] == "Whole event"]
    assert [(row["Team"], row["Score"]) for row in rows if row["Place"]] == [
        ("Ash", 6),
        ("Elm", 4),
        ("Oak", 3),
    ]
    assert [name for _, name in winners(event)] == ["Ash", "Elm", "Oak"]
