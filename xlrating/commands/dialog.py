"""What passes between a command and its host, be that a spreadsheet's menu or the command line.

A command changes nothing itself. It answers a `Request` with a `Reply`, or with a `Question` or
`Progress`, after which the host makes the same request again. It refuses with an `XlratingError`.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path
from typing import Any

from xlrating.xlsx.workbook import Area, Edit, Workbook


@dataclass(frozen=True, slots=True)
class Request:
    options: Mapping[str, Any]
    """The value of each option that the command declares."""
    workbook: Workbook | None = None
    """The open workbook, from a menu. From the command line it is the option `file`."""
    on_progress: Callable[["Progress"], None] = lambda progress: None
    """For a job that cannot pause. Only the command line shows it."""


class Asking(Enum):
    YES_OR_NO = "yes or no"
    """Yes is the answer True. No ends the command."""
    FILE_TO_OPEN = "file to open"
    FILE_TO_SAVE = "file to save"
    """The host's own dialog asks before a file is replaced."""
    FOLDER = "folder"
    TEXT = "text"
    RECALCULATION = "recalculation"
    """The host calculates the selected cell again, and answers with its formula."""


@dataclass(frozen=True, slots=True)
class Question:
    option: str
    """The option that takes the answer."""
    asking: Asking
    text: str
    suggestion: str = ""
    """A file's name, whose ending is also the kind of file to offer."""


@dataclass(frozen=True, slots=True)
class Progress:
    """Part of a long job is done. The director may stop here, and nothing has changed."""

    text: str
    share: float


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
    failed: bool = False


Step = Reply | Question | Progress
