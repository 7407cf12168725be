"""The part of benchmarks.excel that runs in the Windows Python."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import cycle
from time import perf_counter
from typing import Any

from benchmarks.timing import best_seconds
from xlrating.functions import FUNCTIONS, USCF_WORKBOOK
from xlrating.hosts.excel.changes import CHANGES
from xlrating.hosts.excel.server import CHANGES_MODULE, UDF_MODULE, connect, this_python

Calls = list[tuple[str, tuple[object, ...]]]
Work = list[Calls]
"""The calls of one calculation after another. They are made in turn, round and round."""
STOCK_COMMAND = ".\\python.exe -I -c \"import xlwings; xlwings.serve('$(CLSID)')\""
LEFT_OUT = REFUSED = 0x80020004 - 2**32


def measure(stock: Calls, works: list[Work]) -> tuple[float, float, list[tuple[float, ...]]]:
    """Seconds to start our server; for `stock` through xlwings' own; and for one calculation of
    each work, through our server and in Python alone."""
    began = perf_counter()
    ours = connect(this_python())
    start = perf_counter() - began
    theirs = connect(replace(this_python(), command=STOCK_COMMAND))
    stock_turns, turns = [], [[] for _ in works]
    # Turn about, so that a busy spell slows them all alike.
    for _ in range(5):
        stock_turns += best_seconds(partial(_as_stock_xlwings, theirs, stock), repeats=1)
        for work, timed in zip(works, turns, strict=True):
            addin, alone = _as_our_addin(ours, work), _directly(work)
            next(addin)  # As on opening the workbook.
            timed.append(best_seconds(partial(next, addin), partial(next, alone), repeats=2))
    return start, min(stock_turns), [tuple(map(min, *timed)) for timed in turns]


def _as_stock_xlwings(server: Any, calls: Calls) -> None:
    for name, cells in calls:
        server._oleobj_.GetTypeInfoCount()  # Its VBA has the DLL check the server first.
        _call(server, UDF_MODULE, name, cells)


def _as_our_addin(server: Any, work: Work) -> Iterator[None]:
    tag, held = "", ()
    for calls in cycle(work):
        for name, cells in calls:
            if name != USCF_WORKBOOK.name:
                _call(server, UDF_MODULE, name, cells)
                continue
            given = [*cells, *[LEFT_OUT] * (len(USCF_WORKBOOK.arguments) - len(cells))]
            sent = list(map(_abridged, held, given)) if tag else given
            tag, held = _call(server, CHANGES_MODULE, "exchange", (tag, *sent))[0], given
        yield


def _abridged(before: Any, after: Any) -> Any:
    """Stands in for the VBA's `Differences`, and like it visits every cell."""
    if not isinstance(after, tuple):
        return after
    found = [CHANGES]
    for row in range(len(after)):
        for column in range(len(after[0])):
            old, new = before[row][column], after[row][column]
            if type(old) is not type(new) or old != new:
                found += row, column, new
    return found


def _directly(work: Work) -> Iterator[None]:
    for calls in cycle(work):
        for name, cells in calls:
            FUNCTIONS[name](*cells)
        yield


def _call(server: Any, *call: object) -> Any:
    """As VBA calls an Object: it asks for the method's number every time."""
    from pythoncom import DISPATCH_METHOD

    method = server._oleobj_.GetIDsOfNames("CallUDF")
    answer = server._oleobj_.Invoke(method, 0, DISPATCH_METHOD, True, *call)
    assert answer != REFUSED, call[1]
    return answer
