"""How a column is declared. Its reading, its check and its look on a sheet all follow from that."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from enum import Enum, auto
from functools import cached_property, lru_cache
from typing import Any, ClassVar, Generic

from xlrating.errors import Stops
from xlrating.tables.cells.values import Cell, Read, is_blank, read_text

HEADER_SEARCH_ROWS = 100
YES_OR_NO = ("yes", "no")
_LONGEST_HEADING = 160


class Look(Enum):
    """What a column's cells hold, which decides their format on a sheet."""

    NUMBER = auto()
    CODE = auto()
    """Short text that must not become a number or a date, such as an ID."""
    WORDS = auto()
    DATE = auto()
    MONEY = auto()
    RESULT = auto()
    REMARK = auto()


def _unless_empty(value: Any) -> Cell:
    return "yes" if value is True else value or None


@dataclass(frozen=True, eq=False)
class Column(Generic[Read]):
    """A column of an input table, or one of an event's details."""

    heading: str
    read: Callable[[Cell], Read] = read_text  # type: ignore[assignment]
    """Raises an `InputError` for a bad cell, which then reads as a blank does."""
    spellings: str = ""
    """Its other headings, each in lower case and without its spaces."""
    stops: Stops = Stops.EVERYTHING
    """What cannot be worked out while one of its cells is in doubt."""
    hint: str = ""
    """Pops up at each cell. A column that is typed row after row is better without one."""
    choices: Sequence[str] = ()
    width: float = 9
    look: Look = Look.NUMBER
    printed: bool = False
    """Whether it prints with Entries, whose other columns are private."""
    in_template: bool = True
    """Whether a new workbook has it. Any workbook gains it when its heading is typed."""
    needs: "Column[Any] | None" = None
    """Another column, without which this one has no effect."""
    field: str = ""
    """The attribute that takes its value, where that needs no other column."""
    spell: Callable[[Read], Cell] = _unless_empty
    """The cell that reads back as a value of that attribute."""

    @cached_property
    def blank(self) -> Read:
        """What a blank cell reads as."""
        return self.read(None)


class Columns:
    """The columns of one kind of table, which a subclass declares in the order of the sheet."""

    ALL: ClassVar[tuple[Column[Any], ...]] = ()
    IN_TEMPLATE: ClassVar[tuple[Column[Any], ...]] = ()
    BY_SPELLING: ClassVar[dict[str, Column[Any]]] = {}

    def __init_subclass__(cls) -> None:
        cls.ALL += tuple(value for value in vars(cls).values() if isinstance(value, Column))
        cls.IN_TEMPLATE = tuple(column for column in cls.ALL if column.in_template)
        cls.BY_SPELLING = {
            spelling: column
            for column in cls.ALL
            for spelling in (_squeezed(column.heading), *column.spellings.split())
        }

    @classmethod
    def named(cls, heading: Cell) -> Column[Any] | None:
        """The column that a heading means, whatever its case, spaces and signs."""
        return cls.BY_SPELLING.get(_squeezed(heading))

    @classmethod
    def resembled_by(cls, heading: Cell) -> Column[Any] | None:
        """The column that an unknown heading may be a slip for."""
        return cls.BY_SPELLING.get(_nearest(_squeezed(heading), tuple(cls.BY_SPELLING)))

    @classmethod
    def in_row(cls, cells: Sequence[Cell]) -> list[Column[Any] | None]:
        """The column that each cell names. Empty for a row that cannot be a header."""
        return [cls.named(cell) if cell else None for cell in cells]


@lru_cache(maxsize=1024)
def _nearest(typed: str, spellings: tuple[str, ...]) -> str:
    long_enough = [spelling for spelling in spellings if len(spelling) > 3]
    return "".join(get_close_matches(typed, long_enough, n=1, cutoff=0.8))


def optional(read: Callable[[Cell], Read]) -> Callable[[Cell], Read | None]:
    """The same parser, for which a blank is None."""
    return lambda cell: None if is_blank(cell) else read(cell)


def heading_words(cell: Cell) -> str:
    """A heading in lower case, with single spaces in place of all its signs but `#`."""
    text = "" if cell is None else str(cell).removesuffix(".0")
    return re.sub(r"(?:[^\w#]|_)+", " ", text[:_LONGEST_HEADING].lower()).strip()


def _squeezed(heading: Cell) -> str:
    return heading_words(heading).replace(" ", "").replace("#", "")
