"""The .xlam as a file, and what can be checked of its VBA with no compiler."""

import re
from dataclasses import replace

import pytest
from pyopenvba import ExcelFile, check_file
from pyopenvba.interpreter._inventory_data import MEMBERS

from tests.hosts.excel.stand_ins import LAUNCH
from xlrating.errors import FileError
from xlrating.functions import FUNCTIONS
from xlrating.hosts.excel.addin import Addin, modules, read_addin
from xlrating.hosts.excel.server import vba_name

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


# The reserved identifiers of [MS-VBAL] 3.3.5.2, then names that a wrapper or xlwings needs itself.
RESERVED = """
    abs addressof and any array as attribute boolean byref byte byval call case cbool cbyte ccur
    cdate cdbl cdec cdecl cint circle clng clnglng clngptr close const csng cstr currency cvar cverr
    date debug decimal declare defbool defbyte defcur defdate defdbl defdec defint deflng deflnglng
    deflngptr defobj defsng defstr defvar dim do doevents double each else elseif empty end endif
    enum eqv erase event exit false fix for friend function get global gosub goto if imp implements
    in input inputb int integer is lbound len lenb let like lineinput lock long longlong longptr
    loop lset me mod new next not nothing null on open option optional or paramarray preserve print
    private pset public put raiseevent redim rem resume return rset scale seek select set sgn shared
    single spc static stop string sub tab then to true type typeof ubound unlock until variant wend
    while with withevents write xor
    application ask askbychanges caller err plain
"""


def test_an_argument_never_takes_a_reserved_word():
    names = {vba_name(name) for function in FUNCTIONS.values() for name in function.arguments}
    assert not names & set(RESERVED.split())
