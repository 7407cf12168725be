"""What programs and sites write: MSA text, MUIR's JSON and TRF. All players are invented."""

import json
from datetime import date

import pytest

from tests.reading.helpers import MSA, event_in, problems_in, results_of, section_in
from xlrating.errors import FileError
from xlrating.event.entry import Published, Record


def test_msa():
    section = section_in(MSA)
    assert (section.name, str(section.kind), section.time_control) == ("OPEN", "dual", "G/30;d5")
    assert (section.start_date, section.end_date) == (date(2024, 5, 4), date(2024, 5, 5))
    assert results_of(section) == ["W2w W3b", "L1b B", "H L1w"]
    ann, bo, _ = section.entries
    assert (ann.member_id, ann.state, bo.state) == ("99000001", "KS", "12")
    assert (ann.record, ann.published) == (Record(1500), Published(1521))
    assert (ann.quick, ann.published_quick) == (Record(1400, 12), Published(1450, 14))
    assert (bo.record, bo.quick) == (Record(900, 4), Record(None, 0))


@pytest.mark.parametrize("start", [" Pair", "    1 |"])
def test_msa_without_its_heading(start):
    table = MSA[MSA.index(start) :]
    event = event_in(table + table.replace("INVENTED", "IMAGINED"))
    assert [(str(s.kind), s.end_date, len(s.entries)) for s in event.sections] == [
        ("dual", None, 3)
    ] * 2


def test_a_whole_msa_page():
    summary = "Event\t SPRING OPEN (202405051234)\nEvent Date(s)\t2024-05-01 thru 2024-05-05\n"
    summary += "Stats\t2 Section(s), 6 Players\nSection 1\tOPEN\nSection 2\tBLITZ\n"
    single = "".join(line for line in MSA.splitlines(keepends=True) if "Q:" not in line)
    blitz = single.replace("1 - OPEN", "2 - BLITZ").replace("/ R:", "/ OB:")
    event = event_in(summary + MSA + blitz.replace("Type: S", "Type: M") + "About | Contact | Help")
    assert event.name == "SPRING OPEN"
    assert [(s.name, str(s.kind)) for s in event.sections] == [
        ("OPEN", "dual"),
        ("BLITZ", "online, blitz, match"),
    ]


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("|W   3|", "|? 354|", 'line 10: No. 1 (ANN INVENTED), round 2: "? 354" is not a result'),
        ("|2.0  |", "|1.5  |", "line 10: No. 1 (ANN INVENTED): the total says 1.5"),
        ("3 Players", "4 Players", "line 7: The section shows 3 of its 4 players"),
        ("|W   3|", "|W   4|", "line 10: No. 1 (ANN INVENTED), round 2: W4b names No. 4"),
        ("1500   ->", "15oo   ->", 'line 10: No. 1 (ANN INVENTED): "15OO" is not a rating'),
    ],
)
def test_mistakes_in_msa(old, new, problem):
    assert problems_in(MSA.replace(old, new))[0].startswith(problem)


def test_msa_cut_short_anywhere_is_refused():
    for end in range(MSA.index(" Num "), MSA.rindex("|") - 6):
        with pytest.raises(ValueError, match=r"line|header"):
            event_in(MSA[:end])


def muir_player(number, score, games, ratings):
    rounds = [
        {"roundNumber": n, "outcome": outcome, "color": color, "opponentOrdinal": opponent}
        for n, (outcome, color, opponent) in enumerate(games, 1)
    ]
    return {
        "ordinal": number,
        "pairingNumber": 3 - number,
        "memberId": f"9900000{number}",
        "firstName": "Player",
        "lastName": "Invented",
        "score": score,
        "roundOutcomes": rounds[::-1],
        "ratings": ratings,
    }


def muir_players():
    regular = {"ratingSystem": "R", "preRating": 1384, "preRatingDecimal": 1383.58}
    quick = {"ratingSystem": "Q", "postRatingDecimal": 990.5, "postProvisionalGameCount": 11}
    return [
        muir_player(1, 1.5, [("Win", "Black", 2), ("ByeHalf", "Unknown", 0)], [quick, regular]),
        muir_player(2, 0, [("Loss", "White", 1)], [regular, quick | {"preRating": 1000}]),
    ]


def page(items, **flags):
    return json.dumps({"items": items} | flags)


def test_muir():
    section = section_in(page(muir_players()))
    assert (str(section.kind), section.end_date) == ("dual", None)
    assert results_of(section) == ["W2b H", "L1w U"]
    first, second = section.entries
    assert (first.record, first.quick) == (Record(1383.58), Record(None, 0))
    assert (second.quick, second.published_quick) == (Record(1000, 10), Published(990.5, 11))


def test_the_pages_of_muir_are_read_together_but_not_alone():
    first, second = muir_players()
    pages = page([first], hasNextPage=True), page([second], hasPreviousPage=True)
    for text in "\n".join(pages), f"[{','.join(pages)}]":
        assert results_of(section_in(text)) == ["W2b H", "L1w U"]
    for text in pages:
        with pytest.raises(FileError, match="one part of the section"):
            event_in(text)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"score": 2}, "the total says 2"),
        ({"roundOutcomes": [{"roundNumber": 1, "outcome": "Triumph"}]}, '"Triumph" is not'),
        ({"ratings": 5}, '"ratings" is not a list'),
        ({"memberId": {}}, '"memberId" is not a single value'),
    ],
)
def test_mistakes_in_muir(change, cause):
    first, second = muir_players()
    (problem,) = problems_in(page([first | change, second]))
    assert problem.startswith("item 1: ")
    assert cause in problem


@pytest.mark.parametrize("text", ['{"id": "1"}', '{"items": [', '{"a":' * 100_000, '[{"a": 1}, 2]'])
def test_json_that_is_no_section(text):
    with pytest.raises(FileError, match="JSON"):
        event_in(text)


def trf_line(number, rating, born, points, *rounds):
    name = "Invented, Player"
    head = f"001 {number:4} m    {name:33} {rating:>4} USA {99000000 + number:11} {born:10}"
    return f"{head} {points:4} {number:4}" + "".join(f"  {cell:>8}" for cell in rounds)


TRF = [
    "012 Invented Open",
    "042 30/01/2026",
    "052 02/02/2026",
    "062 2",
    "122 G/90+30",
    trf_line(
        1, 2100, "1990/05/06", 5.5, "2 w 1", "2 b W", "0000 - F", "0000 - U", "2 - +", "2 w D"
    ),
    trf_line(2, "", "2016", 1.0, "1 b 0", "1 w l", "0000 - H", "0000 - Z", "1 - -", "1 b D"),
]


@pytest.mark.parametrize("line_end", ["\r", "\n", "\r\n"])
def test_trf_letters_keep_their_own_meanings(line_end):
    event = event_in(line_end.join(TRF))
    (section,) = event.sections
    assert results_of(section) == ["W2w X2 B B X2 Z2", "L1b F1 H U F1 Z1"]
    assert (event.name, event.end_date) == ("Invented Open", date(2026, 2, 2))
    assert str(section.kind) == "regular"


def test_trf_ratings_and_ids_are_fides():
    first, second = section_in("\n".join(TRF)).entries
    assert (first.record, first.member_id) == (Record(None, 0), "")
    assert (first.background.fide, first.background.birth_date) == (2100, date(1990, 5, 6))
    assert (second.background.fide, second.background.age) == (None, 10)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("062 2", "062 3", "has 2 of its 3 players"),
        (" 5.5", " 6.0", "line 6: No. 1 (Invented, Player): the total says 6"),
        ("2 w 1", "2 w ?", 'line 6: No. 1 (Invented, Player): "2 w ?" in round 1'),
        (" 2100", "2100", "line 6: No. 1 (Invented, Player): the line's columns are out of place"),
    ],
)
def test_mistakes_in_trf(old, new, cause):
    assert cause in problems_in("\n".join(TRF).replace(old, new))[0]
