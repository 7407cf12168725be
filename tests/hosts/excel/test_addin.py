"""The .xlam as a file, and what can be checked of its VBA with no compiler."""

import re
from dataclasses import replace

import pytest
from pyopenvba import ExcelFile, check_file
from pyopenvba.interpreter._inventory_data import MEMBERS

from tests.hosts.excel.stand_ins import LAUNCH
from xlrating.errors import FileError
from xlrating.hosts.excel.addin import Addin, modules, read_addin
from xlrating.hosts.excel.names import vba_name

AWKWARD = replace(LAUNCH, folder='C:\\𠮷 "quoted" & $(x)\\' + "я" * 220)


def test_the_file_is_sound_and_always_the_same(addin):
    assert check_file(addin).ok
    assert addin.read_bytes() == Addin(LAUNCH).build()


def test_any_path_is_read_back_as_it_was_stored(tmp_path):
    path = tmp_path / "xlrating.xlam"
    path.write_bytes(Addin(AWKWARD, made_folders=2).build())
    assert read_addin(path) == Addin(AWKWARD, made_folders=2)


def test_a_file_that_is_not_ours_is_refused(addin, tmp_path):
    path = tmp_path / "xlrating.xlam"
    ExcelFile.create_new(path).close()
    for content in path.read_bytes(), b"", b"notes", addin.read_bytes()[:9000]:
        path.write_bytes(content)
        with pytest.raises(FileError, match="damaged, or was not made by xlrating"):
            read_addin(path)


def test_the_source_keeps_to_the_limits_of_vba():
    for source in modules(AWKWARD, 0).values():
        assert source.isascii()
        assert max(map(len, source.splitlines())) <= 1023
        assert not re.search(r"(.* _\r\n){25}", source)


def test_every_member_that_the_vba_names_is_in_excels_type_library():
    """A wrong name would be hidden at run time by On Error Resume Next."""
    code = re.sub(r'"[^"]*"|\'.*', "", "".join(modules(LAUNCH, 0).values()))
    known = set().union(*(names for kind, names in MEMBERS.items() if kind.startswith("excel:")))
    # One is xlwings'. Two belong to Office's FileDialog, which that list lacks.
    others = {"calludf", "initialfilename", "selecteditems"}
    assert set(re.findall(r"\.([a-z]\w*)", code.lower())) - known == others


def test_an_argument_never_takes_a_reserved_word():
    assert [vba_name(name) for name in ("date", "to", "rating")] == ["date_", "to_", "rating"]
