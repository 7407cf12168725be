"""The rewriting of formulas, which needs no LibreOffice."""

import pytest

from xlrating.hosts.libreoffice.formulas import fixed, spills


def api(formula):
    return formula.replace("USCF_", "ORG.XLRATING.FUNCTIONS.USCF_")


def wrapped(call):
    return f'IF(ISTEXT({call});{call}&"";{call})'


SECTION = "USCF_SECTION($'a;(b'.A1:D4;;\"quick);\")"
NESTED = "USCF_SECTION(USCF_WALLCHART(A1:C9;E1:H9))"


@pytest.mark.parametrize(
    ("typed", "is_array", "expected"),
    [
        ('=USCF_K(1500;;4;;"dual")', False, '=USCF_K(1500;"";4;;"dual")'),
        ("=1+USCF_NE(A1)", False, '=1+USCF_NE(A1;"")'),
        ("=USCF_BONUS(A1; ;{1400;1500|1;2};1)", False, '=USCF_BONUS(A1;"";{1400;1500|1;2};1)'),
        (f"={SECTION}", True, f"={wrapped(SECTION)}"),
        (f"={NESTED}", True, f"={wrapped(NESTED)}"),
        (f"=VLOOKUP(A1;{SECTION};5;0)", False, f"=VLOOKUP(A1;{wrapped(SECTION)};5;0)"),
        (f"=SUM({SECTION})", False, f"=SUM({SECTION})"),
        ('="USCF_NE(1;)"&IF(A1;;2)', True, '="USCF_NE(1;)"&IF(A1;;2)'),
        ("=USCF_NE(A1;", False, "=USCF_NE(A1;"),
    ],
)
def test_a_formula_is_fixed_once(typed, is_array, expected):
    assert fixed(api(typed), is_array=is_array) == api(expected)
    assert fixed(api(expected), is_array=is_array) == api(expected)


def test_an_edit_to_one_of_the_three_calls_reaches_the_others():
    edited = wrapped("USCF_SECTION(A1:D4)").replace("D4", "E9", 1)
    assert fixed(api(f"={edited}"), is_array=True) == api(f"={wrapped('USCF_SECTION(A1:E9)')}")


def test_only_a_whole_table_spills():
    formulas = [f"={SECTION}", f"={SECTION}&A1", "=USCF_CHECK(A1:D4)", "=USCF_FLOOR(A1)"]
    assert [spills(api(formula)) for formula in formulas] == [True, False, False, False]
