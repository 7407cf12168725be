"""Workbooks on their way from and to the disk."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from xlrating.commands.dialog import Request
from xlrating.errors import FileError
from xlrating.reading.containers import read_bytes
from xlrating.saving import check_targets, refuse_own_source
from xlrating.workbook.format_1.old_tables import UPGRADE_FIRST, workings_sheets
from xlrating.xlsx.sheets import read_workbook


def check_new_workbook(path: Path, request: Request, *sources: Path | None) -> None:
    """Refuse a name that a new workbook cannot be saved under, before the work of building it."""
    check_targets([path], overwrite=bool(request.options["force"]))
    for source in filter(None, sources):
        refuse_own_source(path, source)
    if path.suffix.lower() != ".xlsx":
        raise FileError(f"{path} would be a workbook. End its name with .xlsx.")


@contextmanager
def opened_workbook(path: Path) -> Iterator[bytes]:
    """The file's content. A fault found in it is reported under the file's name."""
    content = read_bytes(path)
    with faults_of(path):
        yield content


@contextmanager
def faults_of(path: Path) -> Iterator[None]:
    """Report a fault that is found in a file's content under the file's name."""
    try:
        yield
    except FileError as error:
        raise FileError(f"{path}: {error}") from error


def check_suffix(source: Path, copy: Path) -> None:
    """A copy is of the same kind as its source, and Excel will not open it under another ending."""
    kind = source.suffix.lower()
    if kind in (".xlsx", ".xlsm") and copy.suffix.lower() != kind:
        raise FileError(f"{copy} would be a copy of {source.name}. End its name with {kind} too.")


def refuse_format_1(content: bytes) -> None:
    """Its formulas call functions that no longer exist, so it can be read but not calculated."""
    if workings_sheets(read_workbook(content).names):
        raise FileError(UPGRADE_FIRST)
