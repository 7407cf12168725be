"""A formula's text as a tree."""

import re
from dataclasses import dataclass
from functools import lru_cache

from xlrating.xlsx.calculation.values import Matrix, UnsureError
from xlrating.xlsx.references import CELLS, SHEET, read_area, sheet_named
from xlrating.xlsx.sheet_xml import ErrorValue, Stored
from xlrating.xlsx.spellings import respelled


@dataclass(frozen=True, slots=True)
class Reference:
    sheet: str
    """Empty for the formula's own sheet."""
    cells: str


@dataclass(frozen=True, slots=True)
class Name:
    sheet: str
    name: str


@dataclass(frozen=True, slots=True)
class Call:
    function: str
    """A function's name, or an operator's sign."""
    arguments: tuple["Node", ...]


Node = Call | Reference | Name | Matrix | Stored
"""None is an argument that was skipped."""

_TOKEN = re.compile(
    rf"""\s*(?:
        (?P<text>"(?:[^"]|"")*")
      | (?P<error>\#(?:N/A|REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!))
      | (?P<function>[^\W\d][\w.]*)\(
      | (?P<sheet>{SHEET})?(?P<cells>{CELLS})(?![\w.(!])
      | (?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{{1,2}})?)
      | (?P<owner>{SHEET})?(?P<name>[^\W\d][\w.]*)
      | (?P<sign><>|<=|>=|\S)
    )""",
    re.VERBOSE,
)
_BINDING = {
    "=": 1, "<>": 1, "<": 1, ">": 1, "<=": 1, ">=": 1,
    "&": 2, "+": 3, "-": 3, "*": 4, "/": 4, "^": 5, "%": 6, ":": 8,
}  # fmt: skip
_BINDING_OF_MINUS = 7
_STORED_PREFIXES = re.compile(r"^(_XLFN\.|_XLWS\.)+")
_TRUTHS = {"TRUE": True, "FALSE": False}


@lru_cache(maxsize=1024)
def parse(text: str) -> Node:
    """The tree of a formula, given as a file stores it."""
    if not text:
        raise UnsureError("it is a data table, or its text is missing")
    parser = _Parser(respelled(text))
    tree = parser.expression()
    parser.expect("")
    return tree


class _Parser:
    def __init__(self, text: str) -> None:
        self._tokens = list(_TOKEN.finditer(text.rstrip()))[::-1]

    def expression(self, binding: int = 0) -> Node:
        """Reads on while the operators bind more tightly than `binding`."""
        tree = self._operand()
        while _BINDING.get(sign := self._next_sign(), 0) > binding:
            self._tokens.pop()
            if sign == "%":
                tree = Call("/", (tree, 100.0))
            else:
                tree = Call(sign, (tree, self.expression(_BINDING[sign])))
        return tree

    def expect(self, sign: str) -> None:
        if not self._takes(sign):
            raise self._unreadable()

    def _operand(self) -> Node:
        if self._takes("-"):
            return Call("*", (-1.0, self.expression(_BINDING_OF_MINUS)))
        if self._takes("+"):
            return self.expression(_BINDING_OF_MINUS)
        if self._takes("("):
            inner = self.expression()
            self.expect(")")
            return inner
        if self._takes("{"):
            return self._array()
        if not self._tokens or self._tokens[-1]["sign"]:
            raise self._unreadable()
        token = self._tokens.pop()
        if token["function"]:
            return Call(_STORED_PREFIXES.sub("", token["function"].upper()), self._arguments())
        return _leaf(token)

    def _arguments(self) -> tuple[Node, ...]:
        arguments: list[Node] = []
        while not self._takes(")"):
            if arguments:
                self.expect(",")
            arguments.append(None if self._next_sign() in (",", ")") else self.expression())
        return tuple(arguments)

    def _array(self) -> Matrix:
        rows = [[self._constant()]]
        while not self._takes("}"):
            if self._takes(";"):
                rows.append([])
            else:
                self.expect(",")
            rows[-1].append(self._constant())
        if len(set(map(len, rows))) > 1:
            raise self._unreadable()
        return Matrix(rows)

    def _constant(self) -> Stored:
        sign = -1 if self._takes("-") else 1
        value = self._operand()
        if not isinstance(value, float | str | bool):
            raise self._unreadable()
        return sign * value if isinstance(value, float) else value

    def _next_sign(self) -> str:
        """Empty at the formula's end, and `operand` before one."""
        return (self._tokens[-1]["sign"] or "operand") if self._tokens else ""

    def _takes(self, sign: str) -> bool:
        if self._next_sign() != sign:
            return False
        del self._tokens[-1:]
        return True

    def _unreadable(self) -> UnsureError:
        if self._next_sign() == "[":
            return UnsureError("it refers to another file, or to a table's column by its name")
        return UnsureError("xlrating cannot read it")


def _leaf(token: re.Match[str]) -> Node:
    if token["text"]:
        return token["text"][1:-1].replace('""', '"')
    if token["error"]:
        return ErrorValue(token["error"])
    if token["number"]:
        return float(token["number"])
    sheet = sheet_named(token["sheet"] or token["owner"] or "")
    word = token["cells"] or token["name"]
    if read_area(word):
        return Reference(sheet, word)
    return _TRUTHS.get(word.upper(), Name(sheet, word.lower()))
