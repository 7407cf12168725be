"""What Excel and VBA call things."""

CATEGORY = "Chess ratings"

# The reserved identifiers of [MS-VBAL] 3.3.5.2, then names that a wrapper or xlwings needs itself.
_RESERVED = """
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


def vba_name(argument: str) -> str:
    """An argument's name in VBA, where one named `date` would keep the module from compiling."""
    return f"{argument}_" if argument.lower() in _RESERVED.split() else argument
