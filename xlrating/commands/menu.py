"""A click on the Chess menu, from the first question to the last message, in any spreadsheet."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from xlrating.commands.catalog import COMMANDS, MENU, MenuItem
from xlrating.commands.dialog import (
    Asking,
    Document,
    Host,
    Progress,
    Question,
    Reply,
    Request,
    Step,
)
from xlrating.commands.outputs import save_files
from xlrating.errors import InputError, TableError, XlratingError
from xlrating.functions.declaration import FUNCTIONS, LATEST_REFUSALS
from xlrating.xlsx.workbook import Area, Workbook

ITEMS = {item.key: item for item in MENU}

_MOST_LINES = 12
"""A dialog that is taller than the screen hides its own button."""


def click(key: str, host: Host) -> None:
    """Carry out a menu item. Whatever goes wrong, the director is told."""
    try:
        reply = _check_installation(host) if key == "doctor" else _carry_out(ITEMS[key], host)
    except XlratingError as error:
        reply = Reply(str(error), failed=True)
    except Exception as error:
        # The host would drop the exception, and the click would seem to do nothing.
        fault = f"{type(error).__name__}: {error}"
        reply = Reply(f"This is a fault in xlrating. Please report it.\n\n{fault}", failed=True)
    if reply:
        host.tell("\n".join([reply.message, *reply.cautions]), failed=reply.failed)


def _carry_out(item: MenuItem, host: Host) -> Reply | None:
    """Return None if the director cancels."""
    document = host.active()
    if item.key == "why":
        return Reply(_explain_error(document))
    if not item.needs_workbook:
        document = None
    workbook = document.read() if document else None
    selection, path = (document.selection(), document.path) if document else (None, None)
    answers: dict[str, object] = {}
    while True:
        step = choose(item.key, workbook, answers, host.adapt, selection=selection, path=path)
        if isinstance(step, Reply):
            return _deliver(step, document, host)
        if isinstance(step, Progress):
            if host.goes_on_after(step):
                continue
            if not step.on_stop:
                return None
            answers[step.on_stop] = True
        elif (answer := host.ask(step)) is None:
            return None
        else:
            answers[step.option] = answer


def _deliver(reply: Reply, document: Document | None, host: Host) -> Reply:
    cautions = list(reply.cautions)
    if document and reply.edits:
        cautions += document.apply(reply.edits)
    if document and reply.select:
        with _noting_failure("The cell could not be selected", cautions):
            document.select(reply.select)
    if reply.open:
        with _noting_failure(f"{reply.open} is saved, but could not be opened", cautions):
            if reply.open.suffix.lower() == ".xlsx":
                host.open(reply.open)
            else:
                host.show(reply.open)
    return replace(reply, cautions=cautions)


@contextmanager
def _noting_failure(what: str, cautions: list[str]) -> Iterator[None]:
    """For a step after the command's own work, whose failure must not hide that it was done."""
    try:
        yield
    except Exception as error:
        cautions.append(f"{what}: {error}")


def _check_installation(host: Host) -> Reply:
    verdicts = list(host.diagnose())
    failed = not all(verdict.ok for verdict in verdicts)
    summary = "Something is wrong." if failed else "All is well."
    return Reply(summary, cautions=[verdict.text for verdict in verdicts], failed=failed)


def _explain_error(document: Document | None) -> str:
    """Calculate the selected cell again, and say what our functions refused meanwhile."""
    LATEST_REFUSALS.clear()
    formula = document.recalculate_selection().upper() if document else ""
    called = [name for name in FUNCTIONS if f"{name}(" in formula]
    if not called:
        return (
            "The selected cell calls none of xlrating's functions. Select the cell that shows "
            "the error, or the one that it takes the error from."
        )
    # Other cells may have been calculated too.
    reasons = dict.fromkeys(
        f"{function} was refused.\n{reason}"
        for function, reason in LATEST_REFUSALS
        if function in called
    )
    return "\n\n".join(reasons) or (
        f"Nothing was refused by {' or '.join(called)}. If the cell shows an error, it comes "
        "from the rest of the formula, or from a cell that it uses. Fix that first."
    )


def choose(
    key: str,
    workbook: Workbook | None,
    answers: Mapping[str, object],
    adapt_workbook: Callable[[bytes], bytes] = bytes,
    *,
    selection: Area | None = None,
    path: Path | None = None,
) -> Step:
    """Take a menu item one step further, given the answers to its questions so far.

    The files of a `Reply` have been saved, and a refusal comes back as one that has `failed`.
    """
    item = ITEMS[key]
    request = Request(
        {**item.options, **answers},
        workbook if item.needs_workbook else None,
        selection=selection,
        path=path,
    )
    try:
        step = _next_step(item, request, adapt_workbook)
    except XlratingError as error:
        return Reply(_shortened(str(error)), select=_first_cell(error), failed=True)
    if isinstance(step, Question):
        return replace(step, text=_shortened(step.text))
    if not isinstance(step, Reply):
        return step
    message = _shortened("\n".join([step.message, *step.cautions]))
    return replace(step, message=message, cautions=())


def _next_step(item: MenuItem, request: Request, adapt_workbook: Callable[[bytes], bytes]) -> Step:
    if item.needs_workbook and request.workbook is None:
        raise InputError("No workbook is open. Open the event's, or choose New event.")
    options = dict(request.options)
    for question in item.questions:
        if question.option not in options:
            return question
    command = COMMANDS[item.command]
    for option in command.options:
        if option.takes is Path and options.get(option.name):
            options[option.name] = Path(str(options[option.name]))
    # The host's dialog has already asked about a file that it saves.
    if any(question.asking is Asking.FILE_TO_SAVE for question in item.questions):
        options["force"] = True
    request = replace(request, options=options)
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
