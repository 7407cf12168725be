"""Formulas rewritten so that they give in Calc what they give in every other host.

Calc has two faults that no declaration of an add-in function avoids:

- The texts in a returned table do not compare rightly, so VLOOKUP finds the wrong row or none.
  They do once they have passed through `&""`. Declaring a table of strings would cure that too,
  but would turn its numbers into text.
- An argument tells a blank cell from 0 only if it is declared as text, and then it cannot be
  skipped. So a skipped one is written as `""`.

A formula here is spelled as in Calc's API: semicolons between arguments, and add-ins' full names.
"""

import re
from collections.abc import Callable
from typing import Any

from xlrating.functions import FUNCTIONS
from xlrating.functions.declaration import WorksheetFunction
from xlrating.hosts.libreoffice import FUNCTIONS_SERVICE

TABLE_FUNCTIONS = [
    name
    for name, function in FUNCTIONS.items()
    # The event workbook passes this one's texts through &"" itself, where it shows them.
    if function.returns_table and name != "USCF_WORKBOOK"
]
"""The functions whose tables a director may look things up in."""

PREFIX = f"{FUNCTIONS_SERVICE.upper()}."
"""What stands before the name of one of our functions."""

_SAVED_BY_EXCEL = rf"\[\d+\]!(?=(?:{'|'.join(FUNCTIONS)})\()"
"""A pattern for what stands there in a file from Excel: the number of a link to our add-in."""

_TOKEN = re.compile(
    r"""  "[^"]*" | '[^']*'                     # a text, or a sheet's name
        | \{ (?: "[^"]*" | [^"}] )* \}          # a constant array
        | \[ (?: \[[^]]*\] | [^][] )* \]        # a table's columns
        | [\w.]*\( | [\w.]+ | .""",
    re.VERBOSE | re.DOTALL,
)
_BLOCKED = re.compile(r'=IF\(ROWS\((.+)\);"Table blocked by "&ADDRESS\(ROW\((.+?)\);.+', re.DOTALL)
_Rewrite = Callable[[str, list[str]], str]
"""Spells a call from its function's name and its arguments."""


def fixed(formula: str, *, is_array: bool) -> str:
    """Rewrite a formula to avoid both faults. One that is fixed already comes back the same."""
    formula = re.sub(f'("[^"]*")|{_SAVED_BY_EXCEL}', lambda found: found[1] or PREFIX, formula)
    whole = _each_call(_each_call(formula, _unwrap), _fill_skipped)
    return _each_call(whole, _wrap_table if is_array else _wrap_looked_up)


def spills(formula: str) -> bool:
    """Whether a formula is just a call for a table, of which one cell would show only a heading."""
    call = formula.removeprefix("=").strip()
    name = call.partition("(")[0]
    # The first cell of USCF_CHECK says all that most directors ask of it.
    return _gives_table(name) and name != f"{PREFIX}USCF_CHECK" and _is_table(call)


def blocked(formula: str, obstacle: str) -> str:
    """A formula for a table that has no room. It names the cell in the way, and keeps the call."""
    message = f'"Table blocked by "&ADDRESS(ROW({obstacle});COLUMN({obstacle});4)'
    return f"=IF(ROWS({formula[1:]});{message})"


def unblocked(formula: str) -> tuple[str, str]:
    """The formula and the obstacle that `blocked` was given. Any other formula has no obstacle."""
    found = _BLOCKED.fullmatch(formula)
    return (f"={found[1]}", found[2]) if found else (formula, "")


def _each_call(formula: str, rewrite: _Rewrite) -> str:
    """Rewrite each call in a formula, the innermost first."""
    names: list[str] = []
    arguments = [[""]]
    for token in _TOKEN.findall(formula):
        if token.endswith("("):
            names.append(token[:-1])
            arguments.append([""])
        elif token == ";" and names:
            arguments[-1].append("")
        elif token == ")" and names:
            call = rewrite(names.pop(), arguments.pop())
            arguments[-1][-1] += call
        else:
            arguments[-1][-1] += token
    return formula if names else arguments[0][0]


def _call(name: str, arguments: list[str]) -> str:
    return f"{name}({';'.join(arguments)})"


def _ours(name: str) -> WorksheetFunction[Any] | None:
    return FUNCTIONS.get(name.removeprefix(PREFIX))


def _fill_skipped(name: str, arguments: list[str]) -> str:
    function = _ours(name)
    for position, declared in enumerate(function.arguments.values() if function else []):
        if declared.blank_is_not_zero:
            arguments += [""] * (position + 1 - len(arguments))
            if not arguments[position].strip():
                arguments[position] = '""'
    return _call(name, arguments)


def _gives_table(name: str) -> bool:
    return name.removeprefix(PREFIX) in TABLE_FUNCTIONS


def _is_table(expression: str) -> bool:
    names = _each_call(expression.strip(), lambda name, _: name)
    return _gives_table(names)


def _wrapped(call: str) -> str:
    """LET would need the call only once, but Excel 2019 could not calculate the saved file."""
    bare = _each_call(call.strip(), _unwrap)
    return f'IF(ISTEXT({bare});{bare}&"";{bare})'


def _wrap_table(name: str, arguments: list[str]) -> str:
    call = _call(name, arguments)
    return _wrapped(call) if _gives_table(name) else call


def _wrap_looked_up(name: str, arguments: list[str]) -> str:
    """Outside an array formula, IF goes through a whole table only where its caller wants one."""
    if name in ("VLOOKUP", "HLOOKUP") and arguments[1:] and _is_table(arguments[1]):
        arguments[1] = _wrapped(arguments[1])
    return _call(name, arguments)


def _unwrap(name: str, arguments: list[str]) -> str:
    if name == "IF" and len(arguments) == 3:
        test, text, number = (argument.strip() for argument in arguments)
        calls = [test.removeprefix("ISTEXT(")[:-1], text.removesuffix('&""'), number]
        if text.endswith('&""') and all(map(_is_table, calls)):
            # Whoever edits the formula need change only one of the three.
            return min(calls, key=calls.count)
    return _call(name, arguments)
