"""How a worksheet function is declared, once, for every host.

A declaration is an ordinary typed function. Its docstring is the help text, and each parameter is
`Annotated` with the `Argument` that describes it and turns its cells into that type.
"""

import inspect
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import update_wrapper
from typing import Any, Generic, NamedTuple, TypeVar, cast

from xlrating.errors import InputError, TableError
from xlrating.tables.cells.values import Table, is_blank, rows_of

Answer = TypeVar("Answer")


@dataclass(frozen=True)
class Argument:
    """One argument of a worksheet function: its help text, and how its cells are read."""

    help: str
    read: Callable[[Any], object]
    """Takes a cell or a range. An argument that is left out reads as a blank cell."""
    optional: bool = False
    blank_is_not_zero: bool = False
    """A host that would hand over a lone blank cell as 0 must take care not to."""


class Refusal(NamedTuple):
    """Why a call was refused."""

    function: str
    reason: str


LATEST_REFUSALS: deque[Refusal] = deque(maxlen=20)
"""A cell shows only #VALUE!, so "Why this error?" looks here."""


class WorksheetFunction(Generic[Answer]):
    """Called with cell values: a number, text, a date, None for a blank, or lists for a range.

    A host passes an error value as its text, such as `#N/A`. Bad input raises `InputError`.
    """

    def __init__(
        self,
        body: Callable[..., Answer],
        on_refusal: Callable[[InputError], Answer] | None,
        blank_without: Sequence[str],
    ) -> None:
        declared = inspect.signature(body)
        summary, _, details = (inspect.getdoc(body) or "").partition("\n\n")
        self.name = body.__name__
        self.summary = " ".join(summary.split())
        self.details = details
        self.returns_table = declared.return_annotation == Table
        self.arguments: dict[str, Argument] = {
            name: parameter.annotation.__metadata__[0]
            for name, parameter in declared.parameters.items()
        }
        self._body = body
        self._on_refusal = on_refusal
        self._blank_without = blank_without
        update_wrapper(self, body)
        self.__signature__ = inspect.Signature(
            [_parameter(name, argument) for name, argument in self.arguments.items()]
        )

    def __call__(self, *cells: object, **named_cells: object) -> Answer:
        given = dict(zip(self.arguments, cells, strict=False))
        # Binding is slow, and a spreadsheet never names an argument or gives one too many.
        if named_cells or len(cells) > len(given):
            given = self.__signature__.bind(*cells, **named_cells).arguments
        if self._is_empty_row(given):
            return cast(Answer, "")
        try:
            return self._body(*[self._read(name, given.get(name)) for name in self.arguments])
        except InputError as error:
            if self._on_refusal is not None:
                return self._on_refusal(error)
            LATEST_REFUSALS.append(Refusal(self.name, str(error)))
            raise

    def _is_empty_row(self, given: Mapping[str, object]) -> bool:
        for name in self._blank_without:
            if not all(is_blank(cell) for row in rows_of(given.get(name)) for cell in row):
                return False
        return bool(self._blank_without)

    def _read(self, name: str, cells: object) -> object:
        try:
            return self.arguments[name].read(cells)
        except TableError:
            raise
        except InputError as error:
            raise InputError(f"{name}: {error}") from None


def _parameter(name: str, argument: Argument) -> inspect.Parameter:
    default = None if argument.optional else inspect.Parameter.empty
    return inspect.Parameter(name, inspect.Parameter.POSITIONAL_OR_KEYWORD, default=default)


FUNCTIONS: dict[str, WorksheetFunction[Any]] = {}
"""Every worksheet function by name. Hosts and the reference page are generated from it."""


def worksheet_function(
    on_refusal: Callable[[InputError], Any] | None = None, blank_without: Sequence[str] = ()
) -> Callable[[Callable[..., Answer]], WorksheetFunction[Answer]]:
    """Declare a function. With `on_refusal`, bad input gets that answer in place of an error.

    Where all the arguments in `blank_without` are blank, the formula has been filled down past the
    last player, and it shows nothing.
    """

    def declare(body: Callable[..., Answer]) -> WorksheetFunction[Answer]:
        function = WorksheetFunction(body, on_refusal, blank_without)
        FUNCTIONS[function.name] = function
        return function

    return declare
