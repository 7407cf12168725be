"""A click on the Chess menu, from the first question to the last message, in any spreadsheet."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from xlrating.commands import private_files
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
from xlrating.saving import check_targets
from xlrating.xlsx.workbook import Area, Workbook, Write, written

ITEMS = {item.key: item for item in MENU}


def click(key: str, host: Host) -> None:
    """Carry out a menu item. Whatever goes wrong, the director is told."""
    try:
        reply = _SPREADSHEET_ONLY[key](host) if key in _SPREADSHEET_ONLY else _run(ITEMS[key], host)
    except XlratingError as error:
        reply = Reply(str(error), failed=True)
    except Exception as error:
        # The host would drop the exception, and the click would seem to do nothing.
        reply = Reply(private_files.log_fault(error), failed=True)
    if reply:
        host.tell("\n".join([reply.message, *reply.cautions]), failed=reply.failed)


def make_room_quietly(document: Document) -> None:
    """Do as a sheet asks. If Make room has a question or refuses, the sheet goes on asking."""
    step = choose("room", document.read(), {})
    if isinstance(step, Reply) and step.edits:
        with suppress(XlratingError):
            document.apply(step.edits)


def _run(item: MenuItem, host: Host) -> Reply | None:
    """Return None if the director cancels."""
    document = host.active() if item.needs_workbook else None
    workbook = document.read() if document else None
    selection, path = (document.selection(), document.path) if document else (None, None)
    answers: dict[str, object] = {}
    while True:
        step = choose(item.key, workbook, answers, host.adapt, selection=selection, path=path)
        if isinstance(step, Reply):
            break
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
    cautions: list[str] = []
    if document and workbook:
        cautions += _change(document, workbook, step, host)
    if step.open and step.open.suffix.lower() == ".xlsx":
        cautions += _open_workbook(step.open, host)
    elif step.open:
        cautions += _show_page(step.open, path, host)
    return replace(step, cautions=cautions)


def _change(document: Document, workbook: Workbook, reply: Reply, host: Host) -> list[str]:
    """Make the edits and all that follows from them, and return what to add to the message."""
    notes = list(document.apply(reply.edits)) if reply.edits else []
    if reply.select:
        with _noting_failure("The cell could not be selected", notes):
            document.select(reply.select)
    if reply.pairings_changed:
        with _noting_failure("No dated copy could be saved, so save the workbook now", notes):
            private_files.save_dated_copy(document, host.copy_suffix)
    if reply.pairings_changed and document.path:
        with _noting_failure("The posted page is out of date", notes):
            writes = [edit for edit in reply.edits if isinstance(edit, Write)]
            notes += _post_again(written(workbook, writes), document.path)
    return notes


def _post_again(workbook: Workbook, path: Path) -> list[str]:
    if not (page := private_files.posted_page(path)):
        return []
    step = choose("post", workbook, {"output": page})
    if isinstance(step, Reply) and step.failed:
        raise XlratingError(step.message)
    private_files.remember_page(path, page)
    return [f"Brought {page.name} up to date."]


def _open_workbook(path: Path, host: Host) -> list[str]:
    notes: list[str] = []
    with _noting_failure("An old page may follow this workbook's pairings", notes):
        private_files.forget_page(path)  # It may have replaced an event that was posted.
    with _noting_failure(f"{path} is saved, but could not be opened", notes):
        host.open(path)
    return notes


def _show_page(page: Path, workbook: Path | None, host: Host) -> list[str]:
    notes: list[str] = []
    if workbook:
        with _noting_failure("The page will not follow the pairings", notes):
            private_files.remember_page(workbook, page)
            notes.append("Each pairing will bring it up to date.")
    with _noting_failure(f"{page} is saved, but could not be opened", notes):
        host.show(page)
    return notes


@contextmanager
def _noting_failure(what: str, cautions: list[str]) -> Iterator[None]:
    """For a step after the command's own work, whose failure must not hide that it was done."""
    try:
        yield
    except Exception as error:
        cautions.append(f"{what}: {error}")


def _check_installation(host: Host) -> Reply:
    from xlrating.commands.check import check_installation  # It imports this module.

    return check_installation(host)


def _go_back(host: Host) -> Reply | None:
    """Open a dated copy under a new name, so that neither it nor the original is lost."""
    copies = {copy.stem: copy for copy in private_files.dated_copies()}
    if not copies:
        raise InputError("There is no copy yet. One is saved each time that you pair.")
    text = "Go back to which copy? Each was saved just after a pairing."
    if not (name := host.ask(Question("copy", Asking.CHOICE, text, choices=list(copies)))):
        return None
    copy = copies[str(name)]
    new_name = f"{name}.xlsx" if host.copy_suffix else copy.name
    if not (answer := host.ask(Question("output", Asking.FILE_TO_SAVE, "Save it as", new_name))):
        return None
    check_targets([path := Path(str(answer))], overwrite=True)
    with closing(host.open(copy)) as document:
        document.save_copy(path)
    message = f"Wrote {path}\nType again what came after that pairing."
    return Reply(message, cautions=_open_workbook(path, host))


def _explain_error(host: Host) -> Reply:
    """Calculate the selected cell again, and say what our functions refused meanwhile."""
    document = host.active()
    LATEST_REFUSALS.clear()
    formula = document.recalculate_selection().upper() if document else ""
    called = [name for name in FUNCTIONS if f"{name}(" in formula]
    if not called:
        return Reply(
            "The selected cell calls none of xlrating's functions. Select the cell that shows "
            "the error, or the one that it takes the error from."
        )
    # Other cells may have been calculated too.
    reasons = dict.fromkeys(
        f"{function} was refused.\n{reason}"
        for function, reason in LATEST_REFUSALS
        if function in called
    )
    return Reply(
        "\n\n".join(reasons)
        or f"Nothing was refused by {' or '.join(called)}. If the cell shows an error, it comes "
        "from the rest of the formula, or from a cell that it uses. Fix that first."
    )


_SPREADSHEET_ONLY = {"doctor": _check_installation, "copies": _go_back, "why": _explain_error}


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
    Its cautions have been added to its message.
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
        return Reply(str(error), select=_first_cell(error), failed=True)
    if isinstance(step, Reply):
        return replace(step, message="\n".join([step.message, *step.cautions]), cautions=())
    return step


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


def _first_cell(error: XlratingError) -> Area | None:
    for problem in error.problems if isinstance(error, TableError) else ():
        if problem.location.sheet and problem.location.row:
            return Area(problem.location.sheet, problem.location.row, problem.location.column or 1)
    return None
