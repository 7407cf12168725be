"""Who gets what, on the sheet and from `USCF_PRIZES`."""

import pytest

from benchmarks.crosstables import by_heading
from tests.prizes.ceremony import (
    SIX,
    WINS,
    award_rows,
    cash_paid,
    event_of,
    mistakes,
    read,
    rows_of,
    six,
    table,
    tables_of,
    winners,
)
from xlrating.errors import Stops
from xlrating.functions import USCF_PRIZES
from xlrating.pages.awards import award_pages, ceremony_pages
from xlrating.pages.standings import standings_pages
from xlrating.pages.view import EventView
from xlrating.tables.input_tables import Role

CHART = [
    ["No", "Name", "Rating", "R1", "R2", "R3"],
    *(
        [number, player["Name"], player["Rating"], *results.split()]
        for number, (player, results) in enumerate(
            zip(
                SIX,
                ["W4 W2 W3", "W5 L1 W6", "W6 W4 L1", "L1 L3 L5", "L2 L6 W4", "L3 W5 L2"],
                strict=True,
            ),
            1,
        )
    ),
]
TWO = {"Open": SIX, "Reserve": SIX}


def cash(*amounts, **cells):
    return [{"Prize": name, "Amount": amount} | cells for name, amount in amounts]


def from_function(prizes, chart=CHART):
    rows = by_heading(USCF_PRIZES(chart, table(prizes, "Prize", "Amount", "For")))
    return [row for row in rows if row["Prize"]]


def won(prizes):
    """The same from the workbook and from the function."""
    on_sheet = winners(event_of(prizes))
    returned = [
        (row["Prize"], row["Name"], *filter(None, [row["Amount"]]))
        for row in from_function(prizes)
        if row["Name"]
    ]
    assert sorted(returned) == sorted(on_sheet)
    return on_sheet


def test_the_upset_goes_to_the_largest_gap_on_top_of_other_cash():
    assert won(
        cash(("1st", 100), ("4th", 10), ("3rd", 20), ("2nd", 40), ("Biggest upset", 30))
    ) == [
        ("1st", "Ann Alfa", 100),
        ("2nd + 3rd", "Bo Bravo", 30),
        ("2nd + 3rd", "Cy Delta", 30),
        ("4th", "Flo Hotel", 5),
        ("4th", "Ed Golf", 5),
        ("Biggest upset", "Ed Golf", 30),
    ]


def test_a_forfeit_is_no_upset():
    event = event_of(cash(("Upset", 30)), rounds=[*WINS[:2], [(1, 3), (2, 6), (5, 4, "X")]])
    assert award_rows(event)[0]["Name"] == "Not awarded"


def test_the_upset_of_the_whole_event():
    sections = {"Open": SIX, "Reserve": [*SIX[:4], {"Name": "Gus India", "Rating": 900}, SIX[5]]}
    (row,) = award_rows(event_of([{"Section": "Whole event", "Prize": "Upset"}], sections))
    assert (row["Section"], row["Name"]) == ("Whole event", "Gus India")
    assert row["Why"] == "Beat Di Echo, rated 700 higher."


def test_a_prize_for_points_goes_to_everyone_on_that_score():
    prizes = cash(("3 points", 90), ("2.5 points", 60), ("2 points", 20))
    assert [award[2] for award in won(prizes)] == [90, 20, 20]
    *_, unpaid, total = award_rows(event_of(prizes))
    assert (unpaid["Prize"], unpaid["Name"]) == ("2.5 points", "Not awarded")
    assert (total["Amount"], total["Prize"]) == (130, "Cash paid, of $190 offered")


def test_of_prizes_for_points_a_player_gets_the_best():
    prizes = [{"Prize": "Silver", "For": "2+ points"}, {"Prize": "Gold", "For": "3+ points"}]
    assert [prize for prize, _ in won(prizes)] == ["Gold", "Silver", "Silver"]
    assert [a[2] for a in won(cash(("1+ points", 5), ("2+ points", 8)))] == [8, 8, 8, 5, 5]


@pytest.mark.parametrize("half", [0.5, "50%", "50 %", "0.5"])
def test_an_unrated_limit_of_half(half):
    prizes = cash(("1st", 120), ("2nd", 80), ("3rd", 40))
    prizes[0]["Unrated limit"] = half
    amounts = {name: amount for _, name, amount in won(prizes)}
    # Cy could win no more than second prize alone, so $10 passes on.
    assert amounts == {
        "Ann Alfa": 120,
        "Bo Bravo": 30,
        "Cy Delta": 80,
        "Ed Golf": 5,
        "Flo Hotel": 5,
    }


def test_half_is_guaranteed_by_the_fund_of_the_whole_event():
    prizes = cash(("1st", 300), ("2nd", 200), **{"Based on": "12 of 50"})
    assert cash_paid(event_of(prizes, TWO)) == 500
    assert cash_paid(event_of(prizes)) == 120


@pytest.mark.parametrize(
    ("based_on", "paid"),
    [
        ("15 in the event", 160),
        ("15 in the section", 80),
        ("15 entries per section", 80),
        ("12 in event", 200),
    ],
)
def test_whose_entries_count(based_on, paid):
    assert cash_paid(event_of(cash(("1st", 100), **{"Based on": based_on}), TWO)) == paid


def test_with_several_sections_a_bare_number_is_asked_about():
    (mistake,) = mistakes(event_of(cash(("1st", 100), **{"Based on": 15}), TWO))
    assert mistake.startswith('Prizes!E4: 1st: whose entries count? Type "15 in the event"')


def test_a_house_player_wins_nothing_and_is_no_paid_entry():
    prizes = [*cash(("1st", 100), **{"Based on": 10}), {"Prize": "Champion"}]
    players = six(House=["yes", *[None] * 5])
    assert winners(event_of(prizes, {"Open": players})) == [
        ("1st", "Bo Bravo", 25),
        ("1st", "Cy Delta", 25),
        ("Champion", "Bo Bravo"),
    ]
    chart = [[*row, {0: "House", 1: "yes"}.get(at)] for at, row in enumerate(CHART)]
    assert [row["Amount"] for row in from_function(prizes, chart)] == [25, 25, ""]


def test_a_gap_below_the_lowest_class_is_asked_about():
    players = {"Open": six(Rating=[1900, "Unr", 1700, 1600, 950, 1050])}
    (problem,) = event_of(cash(("Class E", 40)), players).problems
    assert "the class is 1000-1199, so Ed Golf can win no class prize" in problem.text
    assert problem.stops is Stops.AWARDS
    for words, amounts in [
        ("U1200", [20, 20]),
        ("Class E and below", [20, 20]),
        ("1000-1199", [40]),
    ]:
        event = event_of(cash(("Class E", 40), For=words), players)
        assert [amount for *_, amount in winners(event)] == amounts


def test_what_nobody_can_win_is_listed():
    prizes = [*cash(("1st", 100), ("Top expert", 50)), {"Prize": "Top U800"}]
    _, expert, total, trophy = award_rows(event_of(prizes))
    assert expert["Why"] == "$50. Nobody in Expert (2000-2199) is left to win it."
    assert (total["Amount"], total["Prize"]) == (100, "Cash paid, of $150 offered")
    assert (trophy["Name"], "Amount" in trophy, "Signature" in trophy) == (
        "Not awarded",
        False,
        False,
    )
    assert [row["Why"][:11] for row in from_function(prizes)[1:]] == ["Not awarded"] * 2


def test_the_cash_of_the_whole_event_is_added_up():
    rows = award_rows(event_of(cash(("1st", 100), ("Top expert", 50)), TWO))
    assert [(row["Name"], row["Amount"], row["Prize"]) for row in rows[-3:]] == [
        ("Open", 100, "Cash paid, of $150 offered"),
        ("Reserve", 100, "Cash paid, of $150 offered"),
        ("In all", 200, "Cash paid, of $300 offered"),
    ]


def test_a_trophy_below_the_cash_places_goes_to_its_own_place():
    prizes = [*cash(("1st", 100), ("2nd", 50)), {"Prize": "3rd-4th"}]
    assert won(prizes)[-2:] == [("3rd place", "Cy Delta"), ("4th place", "Flo Hotel")]
    (mistake,) = mistakes(event_of([{"Prize": "1st"}, *cash(("2nd", 50))]))
    assert "the place above has no cash in Open" in mistake


@pytest.mark.parametrize(
    ("prizes", "message"),
    [
        ([*cash(("1st", 100), Section="Open"), *cash(("2nd", 50))], "no cash in Reserve"),
        (
            [*cash(("1st", 100), Section="Open"), *cash(("1st", 50))],
            "row 4 gives this place in Open",
        ),
        (cash(("1st", 50), ("2nd", 80)), "it is worth more than 1st"),
        ([{"Prize": "2nd U1500", "Section": "Open"}], "the place above has no trophy"),
        (cash(("Class C/D", 50), Section="Open"), "type U1600 to let them in, or 1200-1599"),
    ],
)
def test_a_list_that_would_pay_the_wrong_place_is_asked_about(prizes, message):
    (mistake,) = mistakes(event_of(prizes, TWO))
    assert message in mistake


def test_a_column_of_mixed_marks_is_asked_about():
    prizes = [{"Prize": "Top Girl"}]
    players = six(Girl=["n/a", "none", "x", "Yes", None, "no"])
    assert winners(event_of(prizes, {"Open": players})) == [("Top Girl", "Cy Delta")]
    for mark in "?", "M":
        players[0]["Girl"] = mark
        assert "has different marks" in mistakes(event_of(prizes, {"Open": players}))[0]


def test_each_grade_has_its_trophy_after_the_places():
    prizes = [{"Prize": "Top of each grade"}, {"Prize": "1st"}]
    event = event_of(prizes, {"Open": six(Grade=[5, 3, 5, "K", "Pre-K", 3])})
    assert winners(event) == [
        ("1st", "Ann Alfa"),
        ("Top of Grade 5", "Cy Delta"),
        ("Top of Grade 3", "Bo Bravo"),
        ("Top of Grade K", "Ed Golf"),
    ]
    (problem,) = event_of(prizes, {"Open": six(Grade=[5, 3, 5, None, 1, 3])}).problems
    assert "Di Echo cannot win it without a grade" in problem.text


@pytest.mark.parametrize("winner", ["Di Echo", "echo, di", "Di", 4, "No. 4"])
def test_a_prize_by_hand(winner):
    prizes = cash(("Best game", 25), For="By hand", Winner=winner)
    assert won(prizes) == [("Best game", "Di Echo", 25)]


def test_two_winners_by_hand_share():
    prizes = cash(("Best game", 25.01), For="By hand", Winner="Di; Ed")
    assert [amount for *_, amount in won(prizes)] == [12.51, 12.5]


def test_a_play_off_overrules_the_tiebreaks():
    by_tiebreak = [name for _, name in won([{"Prize": "Top 3"}])]
    after = [name for _, name in won([{"Prize": "Top 3", "Winner": by_tiebreak[2]}])]
    assert after == [by_tiebreak[0], by_tiebreak[2], by_tiebreak[1]]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"For": "By hand", "Winner": "Di Ecko"}, "is nobody who can win it"),
        ({"For": "By hand", "Winner": "Di Echo", "Section": "Whole event"}, "may be"),
        ({"Winner": "Bo Bravo", "Section": "Open"}, "is not among those who tie for it"),
    ],
)
def test_a_winner_who_gets_nothing_is_a_mistake(cells, message):
    (mistake,) = mistakes(event_of([{"Prize": "1st"} | cells], TWO))
    assert message in mistake


def test_the_order_in_which_awards_are_read_out():
    names = "Top 2", "Top U1500", "Upset", "Top 2 teams"
    event = event_of([{"Prize": name} for name in names], {"Open": six(Team="AABBCC")})
    assert [row["Prize"] for row in rows_of(ceremony_pages(EventView(event)))] == [
        "Upset", "Top U1500", "2nd place", "1st place", "2nd place team", "1st place team",
    ]  # fmt: skip


def test_a_trophy_that_no_tiebreak_decides_is_not_read_out_without_a_word():
    (page,) = ceremony_pages(EventView(event_of([{"Prize": "1st"}], rounds=WINS[:1])))
    assert page.notes == ("1st: Level with Bo Bravo: this needs a play-off or a toss.",)


def test_both_of_two_level_winners_are_told():
    rounds = [[(1, 4), (2, 5), (3, 6, "=")]]
    first, second = award_rows(event_of([{"Prize": "Top 2"}], rounds=rounds))
    assert first["Why"].startswith("Level with Bo Bravo")
    assert second["Why"].startswith("Level with Ann Alfa")


@pytest.mark.parametrize("cells", [{"Prize": "Top Girl"}, {"Prize": "Top", "For": "gender=F"}])
def test_a_prize_for_girls_goes_by_the_column_for_that(cells):
    players = six(Gender=["M", "Male", "Female", "F", "m", "F"])
    assert winners(event_of([cells], {"Open": players}))[0][1] == "Cy Delta"


def test_extra_games_have_no_prizes_and_add_no_entries():
    tables = tables_of(cash(("1st", 100), **{"Based on": 12}))
    tables[Role.SECTIONS].append(["Fillers", "extra games"])
    tables[Role.GAMES][0] += ["White", "Black"]
    tables[Role.GAMES].append(["Fillers", None, None, None, "1", "Ed Golf", "Ann Alfa"])
    assert winners(read(tables)) == [("1st", "Ann Alfa", 50)]
    tables[Role.PRIZES].append(["Fillers", "1st", 10])
    assert 'no section "Fillers" with standings' in mistakes(read(tables))[0]


def test_a_section_that_is_not_rated_shows_no_ratings():
    assert "Rating" not in standings_of(event_of([], Rate_as="not rated"))[0]


def test_a_mistake_in_the_list_stops_the_page():
    (page,) = award_pages(EventView(event_of([{"Prize": "Best game"}])))
    assert (page.listings, len(page.stopped_by)) == ([], 1)


def standings_of(event):
    return rows_of(standings_pages(EventView(event).sections[0]))


def test_standings_have_the_school_and_the_grade():
    players = six(Team=["Oak", "OAK", "Oak", "n/a", "Elm", "Elm"], Grade=["K", 1, 2, 3, 4, None])
    cells = {
        row["Name"]: (row["Team"], row["Grade"])
        for row in standings_of(event_of([], {"Open": players}))
    }
    assert (cells["Ann Alfa"], cells["Bo Bravo"], cells["Di Echo"]) == (
        ("Oak", "K"),
        ("Oak", 1),
        ("", 3),
    )


def test_nobody_is_first_before_any_game():
    assert {row["Place"] for row in standings_of(event_of([], rounds=[]))} == {""}


def test_whoever_never_came_is_not_listed():
    players = [*SIX, {"Name": "Gus India", "Out": 2}, {"Name": "Hal Kilo", "Out": 2}]
    event = event_of(
        [{"Prize": "Top 8"}], {"Open": players}, [[*WINS[0], (7, 8, "0F-0F")], *WINS[1:]]
    )
    assert [row["Place"] for row in standings_of(event)] == [1, 2, 3, 4, 5, 6]
    assert len(winners(event)) == 6
