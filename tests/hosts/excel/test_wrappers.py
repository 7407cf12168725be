"""The add-in's worksheet functions, run by the VBA interpreter against an invented computer."""

import random
from statistics import fmean

import pytest

from tests.hosts.excel.interpreted import ERROR_BASE, LEFT_OUT, Excel, as_value2
from tests.hosts.excel.stand_ins import DOCUMENTS, LAUNCH, Computer, ComputerWithPython
from xlrating.errors import InputError
from xlrating.functions import FUNCTIONS, USCF_WORKBOOK
from xlrating.hosts.excel import changes
from xlrating.hosts.excel.server import dll_name
from xlrating.hosts.udfs import from_excel

NA, REF, VALUE = ERROR_BASE + 2042, ERROR_BASE + 2023, ERROR_BASE + 2015


def test_every_function_sends_its_name_and_each_argument_in_order(addin):
    computer = Computer()
    excel = Excel(addin, computer)
    expected = [
        (name, tuple(map(float, range(len(function.arguments)))))
        for name, function in FUNCTIONS.items()
    ]
    assert [excel.call(name, *cells) for name, cells in expected] == [1.0] * len(FUNCTIONS)
    *ordinary, (_, block_arguments) = expected
    assert computer.calls == [*ordinary, ("exchange", ("", *block_arguments))]


def test_changes_always_add_up_to_the_tables_themselves(addin, monkeypatch):
    """Two Excels share a server here, so that each often holds tables that are out of date."""
    chance, table = random.Random(1), [[None, None], [None, None]]
    values = [None, "", "1", "a", "A", 1.0, 0.0, False, "Zoë", NA, REF]

    def spelled(rows, shown):
        return [[f"{shown}: {cell!r}" for cell in row] for row in rows]

    def echo(*cells):
        if cells[3][0][0] == "a":
            raise InputError("refused")
        return spelled(cells[3], cells[6])

    echo.arguments = USCF_WORKBOOK.arguments
    monkeypatch.setattr(changes, "USCF_WORKBOOK", echo)
    monkeypatch.setattr(changes, "error_value", lambda: [[LEFT_OUT]])
    computer = ComputerWithPython()
    excels = [Excel(addin, computer), Excel(addin, computer)]
    for _ in range(150):
        if chance.random() < 0.04:
            table.append([None, None])
        for _ in range(chance.randrange(3)):
            chance.choice(table)[chance.randrange(2)] = chance.choice(values)
        [excel], shown = chance.choices(excels, [9, 1]), chance.choice([0.0, 1.0])
        rows = tuple(map(tuple, table))
        answer = excel.call("USCF_WORKBOOK", "", "", "", as_value2(rows), "", "", shown)
        expected = tuple(map(tuple, spelled(from_excel(rows), shown)))
        assert answer == (VALUE if table[0][0] == "a" else expected)
    sent_as_changes = [arguments[4][0] == "changes" for _, arguments in computer.calls]
    answered_as_changes = [row[2:3] == ["changes"] for row in computer.given]
    assert 0.4 < fmean(answered_as_changes) <= fmean(sent_as_changes) < 1


def test_python_is_started_once_from_its_own_folder(addin):
    computer = Computer()
    excel = Excel(addin, computer)
    excel.call("ELO_K", 1500.0)
    excel.call("ELO_K", 1500.0)
    assert computer.loaded == [LAUNCH.dll64]
    assert computer.starts == [(LAUNCH.folder, dll_name(64), LAUNCH.command)]
    assert computer.current == DOCUMENTS


def test_a_range_is_sent_as_its_values(addin):
    computer = Computer()
    excel = Excel(addin, computer)
    rows = ((1400.0, None), (NA, "1234P12"))
    excel.call("ELO_EXPECT", excel.argument(((1500.0,),)), excel.argument(rows))
    assert computer.calls == [("ELO_EXPECT", (1500.0, rows, LEFT_OUT))]


def test_a_range_in_parts_is_an_error_and_not_its_first_part(addin):
    computer = Computer()
    excel = Excel(addin, computer)
    excel.call("USCF_EXPECT", 1500.0, excel.range("A1:A2,C1:C2"))
    assert computer.calls == [("USCF_EXPECT", (1500.0, REF))]


@pytest.mark.parametrize(
    ("address", "last_filled", "shape"),
    [
        ("A:B", "B3", (256, 2)),
        ("A:B", "A513", (1024, 2)),
        ("A:B", "C9000", (256, 2)),
        ("1:2", "C2", (2, 256)),
        ("1:2", "ZZ1", (2, 1024)),
        ("A1:B900", "A1", (900, 2)),
    ],
)
def test_only_whole_columns_and_rows_lose_their_empty_end(addin, address, last_filled, shape):
    computer = Computer()
    excel = Excel(addin, computer)
    # The interpreter cuts a range down to the part of the sheet that is in use.
    for cell in "A1", last_filled, "CCC2000":
        excel.sheet(1).set_value(cell, 7.0)
    excel.call("USCF_CHECK", excel.range(address))
    [(_, (rows,))] = computer.calls
    assert (len(rows), len(rows[0])) == shape


def test_a_date_is_sent_as_its_number_and_never_counted_from_1904(addin):
    computer = Computer()
    excel = Excel(addin, computer)
    excel.sheet(1).set_value("A1", "2026-03-28")
    excel.call("USCF_NE", 1500.0, 20.0, excel.range("A1"))
    excel.workbook.counts_from_1904 = True
    assert excel.call("USCF_NE", 1500.0, 20.0, excel.range("A1")) == VALUE
    assert computer.calls == [("USCF_NE", (1500.0, 20.0, 46109.0))]


def test_refused_input_is_a_true_error_value(addin):
    assert Excel(addin, Computer(LEFT_OUT)).call("ELO_K", -1.0) == VALUE


def test_a_server_that_was_ended_is_started_again(addin):
    computer = Computer(15.0, OSError("The RPC server is unavailable."), 10.0)
    excel = Excel(addin, computer)
    assert [excel.call("ELO_K", 1500.0), excel.call("ELO_K", 2500.0)] == [15.0, 10.0]
    assert (len(computer.starts), excel.dialogs) == (2, [])


def test_a_traceback_is_shown_once_and_never_reaches_a_cell(addin):
    excel = Excel(addin, Computer(*[RuntimeError("Traceback")] * 4))
    assert [excel.call("ELO_K", 1500.0) for _ in range(3)] == [NA, NA, 1.0]
    [(_, message, _, _)] = excel.dialogs
    assert message.endswith("Traceback")


@pytest.mark.parametrize(
    ("broken", "starts", "cause"),
    [
        ("folder", 0, "This folder is gone"),
        ("dll", 0, dll_name(64)),
        ("settings", 0, "not installed for this user"),
        ("python", 1, "Error message: Access is denied."),
    ],
)
def test_a_broken_python_is_tried_once_and_reported_once(addin, broken, starts, cause):
    computer = Computer(broken=broken)
    excel = Excel(addin, computer)
    assert [excel.call("ELO_K", 1500.0) for _ in range(3)] == [NA] * 3
    [(_, message, _, _)] = excel.dialogs
    assert cause in message
    assert "Block all Office applications from creating child processes" in message
    assert "Block Win32 API calls from Office macros" in message
    assert "xlrating doctor" in message
    assert len(message) < 1024
    assert (len(computer.starts), computer.current) == (starts, DOCUMENTS)
