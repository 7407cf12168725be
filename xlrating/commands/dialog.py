"""What passes between a command and its host, which is a spreadsheet or the command line.

A command changes nothing itself. It answers a `Request` with a `Reply`, or with a `Question` or
`Progress`, after which the host makes the same request again. It refuses with an `XlratingError`.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from xlrating.xlsx.workbook import Area, Edit, Workbook

_MOST_LINES, _MOST_LETTERS = 14, 1000


@dataclass(frozen=True, slots=True)
class Request:
    options: Mapping[str, Any]
    """The value of each option that the command declares."""
    workbook: Workbook | None = None
    """The open workbook, from a menu. From the command line it is the option `file`."""
    on_progress: Callable[["Progress"], None] = lambda progress: None
    """For a job that cannot pause. Only the command line shows it."""
    selection: Area | None = None
    """The cells that are selected in the open workbook."""
    path: Path | None = None
    """The open workbook's file, if it has been saved."""


class Asking(Enum):
    YES_OR_NO = "yes or no"
    """Yes is the answer True. No ends the command."""
    CHOICE = "choice"
    """The answer is one of the question's `choices`."""
    FILE_TO_OPEN = "file to open"
    FILE_TO_SAVE = "file to save"
    """The host's own dialog asks before a file is replaced."""
    FOLDER = "folder"
    TEXT = "text"


@dataclass(frozen=True, slots=True)
class Question:
    option: str
    """The option that takes the answer."""
    asking: Asking
    text: str
    suggestion: str = ""
    """A file's name, whose ending is also the kind of file to offer."""
    choices: Sequence[str] = ()
    """The first is the default, which Enter and `--yes` take."""


@dataclass(frozen=True, slots=True)
class Progress:
    """Part of a long job is done. The director may stop it here."""

    text: str
    share: float
    on_stop: str = ""
    """An option that makes the command finish with what it has. A stop then sets it to True."""


@dataclass(frozen=True, slots=True)
class Reply:
    message: str
    edits: Sequence[Edit] = ()
    """To the workbook, in order: all of them or none."""
    files: Mapping[Path, bytes] = field(default_factory=dict)
    """To write: all of them or none."""
    folder: Path | None = None
    """To make for the files, if it is not there."""
    overwrites: bool = False
    """The files are meant to replace those of their names, with or without the option `force`."""
    cautions: Sequence[str] = ()
    """What the director should check, though it stopped nothing."""
    select: Area | None = None
    open: Path | None = None
    """For a menu: a workbook to open in the spreadsheet, or a page to open in the browser."""
    pairings_changed: bool = False
    """A menu then saves a dated copy, and posts the event again if it has been posted."""
    failed: bool = False


Step = Reply | Question | Progress


class Verdict(NamedTuple):
    """One finding about an installation."""

    ok: bool
    text: str
    """What was found. Where something is wrong, also how to fix it."""

    def __str__(self) -> str:
        return f"{'ok' if self.ok else 'PROBLEM':<8} {self.text}"


class Document(Protocol):
    """A workbook that is open in a spreadsheet program. Its methods fail with `XlratingError`."""

    @property
    def path(self) -> Path | None:
        """None if it has no file on this computer."""

    def read(self) -> Workbook:
        """The values as they are on the screen, saved or not. A sheet may be read at first use."""

    def apply(self, edits: Sequence[Edit]) -> Sequence[str]:
        """Make all of the edits or none, and return any cautions for the director."""

    def type(self, cell: Area, text: str) -> None:
        """Enter a value as if it were typed, or a formula as a file spells it."""

    def selection(self) -> Area | None:
        """None if a chart or a picture is selected."""

    def select(self, area: Area) -> None:
        """Put the cursor on the first of these cells, and bring it into view."""

    def recalculate_selection(self) -> str:
        """Calculate the first selected cell again, and return its formula."""

    def save_copy(self, path: Path) -> None:
        """Write it to another file. The workbook keeps its own name, and stays unsaved if it is."""

    def close(self) -> None:
        """Close it without saving."""


class Host(Protocol):
    """All that the menu needs of a spreadsheet program."""

    @property
    def name(self) -> str:
        """The program and its version, for a bug report."""

    @property
    def copy_suffix(self) -> str:
        """The kind of file to keep a dated copy in. Empty for the workbook's own kind."""

    def active(self) -> Document | None:
        """The workbook in front."""

    def open(self, path: Path) -> Document:
        """Open a workbook, and bring it to the front."""

    def show(self, path: Path) -> None:
        """Open any other file, in the program that the system has for it."""

    def ask(self, question: Question) -> object | None:
        """Return the answer, or None if the director cancels or says no."""

    def tell(self, text: str, *, failed: bool = False) -> None:
        """Show all of a message until it is dismissed."""

    def goes_on_after(self, progress: Progress) -> bool:
        """Show how far a job is, and say whether the director still wants it."""

    def adapt(self, workbook: bytes) -> bytes:
        """Spell a new workbook's formulas as this program needs them."""

    def diagnose(self) -> Iterable[Verdict]:
        """Check those parts of the installation that only this program has."""


def is_long(text: str) -> bool:
    """Whether a text needs a window that scrolls, since a message box would outgrow the screen."""
    return text.count("\n") >= _MOST_LINES or len(text) > _MOST_LETTERS
