"""All that a spreadsheet's menu calls."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path

from xlrating.commands.catalog import COMMANDS, MENU, MenuItem, Takes
from xlrating.commands.dialog import Asking, Question, Reply, Request, Step
from xlrating.commands.outputs import save_files
from xlrating.errors import InputError, TableError, XlratingError
from xlrating.xlsx.workbook import Area, Workbook

ITEMS = {item.key: item for item in MENU}

_MOST_LINES = 12
"""A dialog that is taller than the screen hides its own button."""


def choose(
    key: str,
    workbook: Workbook | None,
    answers: Mapping[str, object],
    adapt_workbook: Callable[[bytes], bytes] = bytes,
) -> Step:
    """Take a menu item one step further, given the answers to its questions so far.

    The files of a `Reply` have been saved, and a refusal comes back as one that has `failed`.
    `adapt_workbook` is the host's last word on a new workbook.
    """
    try:
        step = _next_step(ITEMS[key], workbook, answers, adapt_workbook)
    except XlratingError as error:
        return Reply(_shortened(str(error)), select=_first_cell(error), failed=True)
    if isinstance(step, Question):
        return replace(step, text=_shortened(step.text))
    if not isinstance(step, Reply):
        return step
    message = _shortened("\n".join([step.message, *step.cautions]))
    return replace(step, message=message, cautions=())


def _next_step(
    item: MenuItem,
    workbook: Workbook | None,
    answers: Mapping[str, object],
    adapt_workbook: Callable[[bytes], bytes],
) -> Step:
    if item.needs_workbook and workbook is None:
        raise InputError("No workbook is open. Open the event's, or choose New event.")
    for question in item.questions:
        if question.option not in answers:
            return question
    command = COMMANDS[item.command]
    options = {**item.options, **answers}
    for option in command.options:
        if option.takes is Takes.PATH and options.get(option.name):
            options[option.name] = Path(str(options[option.name]))
    # The host's dialog has already asked about a file that it saves.
    if any(question.asking is Asking.FILE_TO_SAVE for question in item.questions):
        options["force"] = True
    request = Request(options, workbook if item.needs_workbook else None)
    step = command.run(request)
    if isinstance(step, Reply):
        existing = [path.name for path in step.files if path.exists()]
        if existing and not options.get("force"):
            return Question("force", Asking.YES_OR_NO, f"Replace {', '.join(existing)}?")
        save_files(step, request, adapt_workbook)
    return step


def _shortened(message: str) -> str:
    """The first lines and the last, which sums up or asks."""
    *lines, last = message.split("\n")
    if len(lines) > _MOST_LINES + 1:
        lines[_MOST_LINES:] = [f"… and {len(lines) - _MOST_LINES} more."]
    return "\n".join([*lines, last])


def _first_cell(error: XlratingError) -> Area | None:
    for problem in error.problems if isinstance(error, TableError) else ():
        if problem.location.sheet and problem.location.row:
            return Area(problem.location.sheet, problem.location.row, problem.location.column or 1)
    return None
