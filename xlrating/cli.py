"""The command line, made from the declarations in `commands/catalog.py`."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from time import monotonic
from typing import Any

from xlrating import __version__
from xlrating.commands.catalog import COMMANDS, Command, Option
from xlrating.commands.dialog import Asking, Progress, Question, Reply, Request
from xlrating.commands.outputs import save_edits, save_files
from xlrating.errors import InputError, XlratingError
from xlrating.hosts.excel.location import tied_to_addin
from xlrating.tables.cells.values import printable

_SECONDS_BETWEEN_REPORTS = 2


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    if arguments is None:
        # The process is ours. Looking for cycles among its many small objects takes a tenth of it.
        gc.set_threshold(100_000)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            # Redirected output would otherwise take the system's code page, which lacks most names.
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        parser = _parser()
        options = vars(parser.parse_args(arguments))
        status = 0
        if name := options.pop("command"):
            status = _run(COMMANDS[name], options)
        else:
            parser.print_help()
        sys.stdout.flush()
    except XlratingError as error:
        _tell(str(error))
        return 1
    except MemoryError:
        _tell("There is not enough memory for this. Close other programs, or split the event.")
        return 1
    except KeyboardInterrupt:
        _tell("Stopped.")
        return 130
    except OSError as error:
        # A broken pipe means that the reader has seen enough.
        if not isinstance(error, BrokenPipeError):
            _tell(f"Cannot write {error.filename or 'the output'}: {error.strerror}.")
        _drop_unwritten_output()
        return 1
    return status


def _run(command: Command, options: dict[str, Any]) -> int:
    request = Request(options, on_progress=_ProgressLines())
    step = _reply_to(request, command, options)
    cautions = list(step.cautions)
    if step.edits:
        cautions += save_edits(step, options["file"], erase=bool(options.get("erase")))
    save_files(step, request, tied_to_addin)
    if step.message:
        print(_safe(step.message))
    for caution in cautions:
        _tell(caution)
    return int(step.failed)


def _reply_to(request: Request, command: Command, options: dict[str, Any]) -> Reply:
    """Run the command until it replies. The answers to its questions go into its `options`."""
    takes_defaults, on_stop = options.get("yes"), ""
    while True:
        try:
            step = command.run(request)
        except KeyboardInterrupt:
            if not on_stop or options[on_stop]:
                raise
            options[on_stop] = True
            continue
        if isinstance(step, Reply):
            return step
        if isinstance(step, Progress):
            on_stop = step.on_stop
            request.on_progress(step)
        elif step.choices and takes_defaults:
            options[step.option] = step.choices[0]
        else:
            options[step.option] = _answer(step, command)


class _ProgressLines:
    """Prints a long job's progress every few seconds, and a short job's not at all."""

    def __init__(self) -> None:
        self._last = monotonic()

    def __call__(self, progress: Progress) -> None:
        if monotonic() - self._last >= _SECONDS_BETWEEN_REPORTS:
            _tell(f"{progress.text}: {progress.share:.0%}")
            self._last = monotonic()


def _answer(question: Question, command: Command) -> object:
    """Ask at the terminal. A script cannot be asked, so it is told which option answers."""
    text = "\n".join([question.text, *(f"  {choice}" for choice in question.choices)])
    if not (sys.stdin and sys.stdin.isatty()):
        spellings = {option.name: option.spelling for option in command.options}
        option = spellings.get(question.option, "--yes")
        raise InputError(f"{text}\nNothing was changed. Answer with {option}.")
    answer: object = None
    with suppress(EOFError):
        if question.asking is Asking.YES_OR_NO:
            answer = input(f"{_safe(text)} [y/N] ").strip().lower() in ("y", "yes")
        elif question.asking is Asking.CHOICE:
            answer = _pick(question)
        else:
            answer = input(f"{_safe(text)} ").strip()
    if not answer:
        raise InputError("Nothing was changed.")
    return answer


def _pick(question: Question) -> str | None:
    numbered = {str(number): choice for number, choice in enumerate(question.choices, 1)}
    lines = [f"{number:>3}. {choice}" for number, choice in numbered.items()]
    answer = input(_safe("\n".join([question.text, *lines, "Type a number [1]:"])) + " ")
    return numbered.get(answer.strip() or "1")


def _safe(text: str) -> str:
    """Without the control characters by which a name could steer the terminal."""
    return "\n".join(map(printable, text.split("\n")))


def _tell(text: str) -> None:
    with suppress(OSError):
        print(_safe(text), file=sys.stderr, flush=True)


def _drop_unwritten_output() -> None:
    """Python flushes once more on its way out, and would fail again."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="xlrating", description="US Chess ratings inside the spreadsheet."
    )
    parser.add_argument("--version", action="version", version=f"xlrating {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", dest="command")
    for name, command in COMMANDS.items():
        job = command.job
        own = commands.add_parser(name, help=job, description=f"{job[0].upper()}{job[1:]}.")
        for option in command.options:
            _add_option(own, option)
    return parser


def _add_option(parser: argparse.ArgumentParser, option: Option) -> None:
    words = option.spelling.split()
    if option.takes is bool:
        parser.add_argument(*words, dest=option.name, action="store_true", help=option.help)
        return
    settings: dict[str, Any] = {"metavar": words.pop(), "help": option.help}
    settings["default"] = option.default
    settings |= {"nargs": "+"} if option.takes is list else {"type": option.takes}
    if option.choices:
        settings |= {"choices": option.choices, "type": str.lower}
    if words:
        settings |= {"dest": option.name, "required": option.required}
    elif not option.required:
        settings["nargs"] = "?"
    parser.add_argument(*words or [option.name], **settings)
