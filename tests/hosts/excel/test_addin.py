"""The .xlam as a file, and what can be checked of its VBA with no compiler."""

import re
import subprocess
import sys

from pyopenvba import check_file
from pyopenvba.interpreter._inventory_data import MEMBERS

from xlrating.functions import FUNCTIONS
from xlrating.hosts.excel.addin import FORM, build_addin, modules
from xlrating.hosts.excel.server import vba_name


def test_the_file_is_sound_and_always_the_same(addin):
    assert check_file(addin).ok
    assert addin.read_bytes() == build_addin()


def test_static_analysis_finds_nothing_in_the_vba(addin):
    command = [sys.executable, "-m", "pyvbaanalysis", addin]
    finished = subprocess.run(command, capture_output=True, text=True)
    assert finished.returncode == 0, finished.stdout + finished.stderr


def test_the_source_keeps_to_the_limits_of_vba():
    for source in modules().values():
        assert source.isascii()
        assert max(map(len, source.splitlines())) <= 1023
        assert not re.search(r"(.* _\r\n){25}", source)


def test_every_member_that_the_vba_names_is_in_excels_type_library():
    """A wrong name would be hidden at run time by On Error Resume Next."""
    sources = "".join(source for name, source in modules().items() if name != FORM)
    code = re.sub(r'"[^"]*"|\'.*', "", sources)
    known = set().union(*(names for kind, names in MEMBERS.items() if kind.startswith("excel:")))
    # One is xlwings'. Two belong to Office's FileDialog, which that list lacks.
    # The rest are our form's.
    others = {"calludf", "initialfilename", "selecteditems", "asktext", "pick", "tell"}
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
