"""Reading any file that a director has. Its content tells its format; its name does not."""

from pathlib import Path

from xlrating.crosstables.layouts import NoResultsError, unread_charts
from xlrating.errors import FileError
from xlrating.event.section import Event
from xlrating.rating.event import RatedTable
from xlrating.reading.containers import (
    OpenedFile,
    open_file,
    read_bytes,
    read_text,
    refuse_program_file,
    text_in,
    workbook_in,
)
from xlrating.reading.report_files import read_report_files
from xlrating.report.layout import FILE_NAMES, is_dbf
from xlrating.workbook.format_1.old_tables import is_format_1
from xlrating.workbook.templates import EVENT, WALL_CHART, template_of
from xlrating.xlsx.workbook import Workbook


def read_file(path: Path) -> Event | list[RatedTable]:
    """Read the event in a file; or, from the calculator or a club's season, its ratings.

    A rating report is named by its folder, or by any one of its three files.
    """
    return read_opened(open_file(path))


def read_opened(file: OpenedFile) -> Event | list[RatedTable]:
    """`read_file`, for a caller that needs the file itself too."""
    path, content, workbook = file
    if not content:
        return read_report_files(path / FILE_NAMES[0])
    if is_dbf(content):
        return read_report_files(path)
    found = content_in(workbook) if workbook else _read_text(content, path)
    if isinstance(found, Event) and not any(section.entries for section in found.sections):
        raise FileError(f"{path} has a header row, but no players under it. Type them in.")
    return found


def read_workbook_file(path: Path) -> Workbook:
    """Read the cells and defined names of an .xlsx, .ods or .xls file."""
    workbook = workbook_in(read_bytes(path))
    if workbook is None:
        raise FileError(f"{path} is not a workbook. Name an .xlsx, .ods or .xls file.")
    return workbook


def content_in(workbook: Workbook) -> Event | list[RatedTable]:
    """`read_file`, for a workbook's cells, whether it is one of ours or a director's own."""
    template = template_of(workbook)
    if template is None and is_format_1(workbook):
        # Imported here, so that no other file pays for it.
        from xlrating.workbook.format_1.reading import read_format_1

        return read_format_1(workbook)
    found = (template or WALL_CHART).read(workbook)
    if template is EVENT and isinstance(found, Event):
        ours = {area.sheet for name, area in workbook.names.items() if name.startswith("xlrating_")}
        found.problems += unread_charts(workbook.sheets, ours)
    return found


def _read_text(content: bytes, path: Path) -> Event:
    try:
        return read_text(text_in(content, path))
    except NoResultsError:
        refuse_program_file(path)
        raise
