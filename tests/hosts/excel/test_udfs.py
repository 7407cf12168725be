"""xlrating.hosts.udfs as an ordinary xlwings module, under wine."""

import re

import pytest

from tests.hosts.excel import windows_side
from tests.hosts.excel.interpreted import ERROR_BASE
from tests.hosts.excel.wine import windows_path
from xlrating.functions import FUNCTIONS
from xlrating.hosts.udfs import to_excel


@pytest.fixture(scope="module")
def imported(on_windows):
    return on_windows(windows_side.import_functions)


def test_import_functions_writes_a_wrapper_for_every_function(imported):
    source, _ = imported
    signatures = dict(re.findall(r"^Function (\w+)\((.*)\)$", source, re.MULTILINE))
    assert signatures.keys() == FUNCTIONS.keys()
    assert signatures["FIDE_CHANGE"] == "rating, opponents, results, k, Optional date_"
    for name, function in FUNCTIONS.items():
        optional = [each.startswith("Optional ") for each in signatures[name].split(", ")]
        assert optional == [argument.optional for argument in function.arguments.values()]
        assert f'XLPy.CallUDF("xlrating.hosts.udfs", "{name}", ' in source


def test_import_functions_gives_excel_all_the_help(imported):
    _, options = imported
    for name, function in FUNCTIONS.items():
        given = options[f"'Book1.xlsm'!{name}"]
        assert (given["Category"], given["Description"]) == ("Chess ratings", function.summary)
        assert given["ArgumentDescriptions"] == [each.help for each in function.arguments.values()]


def test_a_range_keeps_its_error_values_and_is_refused_in_parts(on_windows):
    column = ((1400.0,), (None,), (ERROR_BASE + 2042,), (ERROR_BASE + 2045,), (ERROR_BASE + 2049,))
    read = on_windows(windows_side.read_ranges, [(column, 1), (ERROR_BASE + 2007, 1), (column, 2)])
    assert read == [
        ((1400.0,), (None,), ("#N/A",), ("#SPILL!",), ("#UNKNOWN!",)),
        "#DIV/0!",
        "#REF!",
    ]


def test_a_fault_is_logged_and_the_vba_is_told_where(on_windows, tmp_path):
    text = on_windows(windows_side.fault_in_server, windows_path(tmp_path))
    assert re.fullmatch(r"(?s)This is a fault in xlrating: NameError.*fault\.log\.", text)
    assert "in proceed" in (tmp_path / "xlrating/fault.log").read_text()


def test_a_number_too_large_for_32_bit_vba_is_sent_as_a_float():
    [row] = to_excel([[7, 10**11, -(2**31)]])
    assert [(cell, type(cell)) for cell in row] == [(7, int), (1e11, float), (-(2.0**31), float)]


def test_text_in_a_table_is_cut_to_what_excel_takes_from_vba():
    assert to_excel([["a" * 255, "b" * 256, 1.5]]) == [["a" * 255, "b" * 254 + "…", 1.5]]
