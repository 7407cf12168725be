"""Last names. Everyone here is invented."""

import random

import pytest

from xlrating.event.entry import Entry
from xlrating.pages.names import last_name_first, letters_of, name_order


@pytest.mark.parametrize(
    ("name", "listed"),
    [
        ("Ann Alder", "Alder, Ann"),
        ("Alder, Ann", "Alder, Ann"),
        ("ALDER,ANN MAY", "ALDER, ANN MAY"),
        ("Mary Ann Alder-Birch", "Alder-Birch, Mary Ann"),
        ("Ben Birch Jr.", "Birch, Ben Jr."),
        ("Ben Birch, Jr.", "Birch, Ben Jr."),
        ("Birch Jr., Ben", "Birch, Ben Jr."),
        ("Birch, Ben, III", "Birch, Ben III"),
        ("Birch, V", "Birch, V"),
        ("BEN BIRCH III", "BIRCH, BEN III"),
        ("Ben Birch (re-entry)", "Birch, Ben (re-entry)"),
        ("Ben Birch (Smith, Oak)", "Birch, Ben (Smith, Oak)"),
        ("Ángel de la Cruz", "de la Cruz, Ángel"),
        ("Pia van der Berg Jr", "van der Berg, Pia Jr"),
        ("Eve St. John", "St. John, Eve"),
        ("Van Nguyen", "Nguyen, Van"),
        ("Mai Le", "Le, Mai"),
        ("Dev V", "V, Dev"),
        ("Cleo", "Cleo"),
        ("", ""),
    ],
)
def test_the_last_name_is_found(name, listed):
    assert last_name_first(Entry(1, name)) == listed


@pytest.mark.parametrize(
    ("name", "last", "listed"),
    [
        ("Ana García López", "García López", "García López, Ana"),
        ("Li Wei", "Li", "Li, Wei"),
        ("Lee Leeds Lee", "Lee", "Lee, Lee Leeds"),
        ("Alder, Ann", "alder", "alder, Ann"),
        ("Ann", "Alder", "Alder, Ann"),
    ],
)
def test_a_last_name_column_decides(name, last, listed):
    assert last_name_first(Entry(1, name, last_name=last)) == listed


def test_accents_case_and_punctuation_do_not_change_the_order():
    names = [
        "Zed Abel", "Bo Ángel", "Al Azure", "Jo Dean", "Eva de la Cruz", "Al Diaz", "Jan Łoza",
        "ann o'neil", "Bo ONEIL", "Liv Østby", "Ángel Young", "Bo Young", "Al Youngman",
    ]  # fmt: skip
    entries = [Entry(1, name) for name in reversed(names)]
    assert [entry.name for entry in sorted(entries, key=name_order)] == names


def test_no_letter_of_a_name_is_lost():
    chance = random.Random(1)
    pieces = ["Ann", "de", "la", "Jr.", "V", "2", "(", ")", ",", " ", " ", "É", "李", "'"]
    for _ in range(2000):
        name = "".join(chance.choices(pieces, k=chance.randrange(9)))
        assert sorted(letters_of(last_name_first(Entry(1, name)))) == sorted(letters_of(name))
