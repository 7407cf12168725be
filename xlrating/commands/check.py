"""Check installation: run a small event of invented players in the spreadsheet program itself."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from xlrating.commands.dialog import Document, Host, Reply, Step, Verdict
from xlrating.commands.menu import choose
from xlrating.commands.private_files import private_folder, stack_of, write_log
from xlrating.errors import XlratingError
from xlrating.functions import FUNCTIONS
from xlrating.tables.cells.values import Cell, Rows
from xlrating.xlsx.workbook import Area

_PLAYERS = {"Ada Invented": 1800, "Zoë Invented": 1600, "Cy Invented": 1400, "Di Invented": 1200}
_CALLS = {
    "USCF_EXPECT": (1500, 1600),
    "USCF_NE": (1500, 30),
    "USCF_K": (1500, 30, 4),
    "USCF_BONUS": (1500, 30, 1600, 1),
    "USCF_NEWRATING": (1500, 30, 1600, 1),
    "USCF_FLOOR": (1941,),
}
_FORMULAS_FROM = Area("Start", 1, 12)
"""Free cells, beside the instructions."""


def check_installation(host: Host) -> Reply:
    """Time each step up to the first that fails, and write them to a log."""
    verdicts = list(host.diagnose())
    stack: list[str] = []
    with TemporaryDirectory(dir=private_folder(), ignore_cleanup_errors=True) as folder:
        step, began = "", perf_counter()
        try:
            for next_step in _small_event(host, Path(folder)):
                if step:
                    verdicts.append(Verdict(True, f"{step}: {perf_counter() - began:.1f} s"))
                step, began = next_step, perf_counter()
        except Exception as error:
            verdicts.append(Verdict(False, f"{step}: {error}"))
            stack = stack_of(error)
    lines = list(map(str, verdicts))
    log = write_log("check.log", [host.name, *lines, *stack])
    if all(verdict.ok for verdict in verdicts):
        return Reply("All is well.", cautions=[*lines, f"The log is {log}"])
    advice = f"Restart the program, and check again. If that does not help, report it with {log}"
    return Reply("Something is wrong.", cautions=[*lines, advice], failed=True)


def _small_event(host: Host, folder: Path) -> Iterator[str]:
    """Yield each step's name as it begins, and an empty name at the end."""
    new, saved = folder / "xlrating check.xlsx", folder / "xlrating check, saved.xlsx"
    yield "Make a workbook"
    _succeeded(choose("new_swiss", None, {"output": new}, host.adapt))
    yield "Open it"
    with closing(host.open(new)) as document:
        yield "Type four players"
        _type_column(document, "Entries", "Name", list(_PLAYERS))
        _type_column(document, "Entries", "Rating", list(_PLAYERS.values()))
        yield "Pair round 1"
        document.apply(_succeeded(choose("pair", document.read(), {})).edits)
        yield "Type the results"
        _type_column(document, "Games", "Result", [1, 1])
        _check_standings(document)
        yield "Call the six functions"
        _check_functions(document)
        yield "Save a copy"
        before = dict(document.read().sheets)
        document.save_copy(saved)
    yield "Open the copy and compare"
    with closing(host.open(saved)) as document:
        after = dict(document.read().sheets)
    for sheet, rows in before.items():
        _expect(f"the saved sheet {sheet}", _filled(after[sheet]), _filled(rows))
    yield ""


def _check_standings(document: Document) -> None:
    sheets = document.read().sheets
    winners = _column(sheets["Games"], "White")[:2]
    standings = (_column(sheets["Standings"], heading) for heading in ("Name", "Score"))
    scores = {name: score for name, score in zip(*standings, strict=True) if name in _PLAYERS}
    _expect("Standings", scores, {name: int(name in winners) for name in _PLAYERS})


def _check_functions(document: Document) -> None:
    sheet, top, column, _, _ = _FORMULAS_FROM
    for row, (name, arguments) in enumerate(_CALLS.items(), top):
        document.type(Area(sheet, row, column), f"={name}({','.join(map(str, arguments))})")
    cells = _filled(document.read().sheets[sheet])
    for row, (name, arguments) in enumerate(_CALLS.items(), top):
        _expect(name, cells.get((row, column)), round(FUNCTIONS[name](*arguments), 6))


def _type_column(document: Document, sheet: str, heading: str, values: Sequence[object]) -> None:
    header, column = _find(document.read().sheets[sheet], heading)
    for row, value in enumerate(values, header + 1):
        document.type(Area(sheet, row, column), str(value))


def _column(rows: Rows, heading: str) -> list[Cell]:
    header, column = _find(rows, heading)
    return [row[column - 1] for row in rows[header:]]


def _find(rows: Rows, heading: str) -> tuple[int, int]:
    for position, cell in _filled(rows).items():
        if cell == heading:
            return position
    raise XlratingError(f"A sheet has no heading {heading}, so the workbook is not calculating.")


def _filled(rows: Rows) -> dict[tuple[int, int], Cell]:
    """The values by row and column. Numbers are rounded, as a file does to their last digits."""
    return {
        (y, x): round(cell, 6) if isinstance(cell, float) else cell
        for y, row in enumerate(rows, 1)
        for x, cell in enumerate(row, 1)
        if cell not in (None, "")
    }


def _succeeded(step: Step) -> Reply:
    if not isinstance(step, Reply):
        raise XlratingError(f"It did not finish: {step.text}")
    if step.failed:
        raise XlratingError(step.message)
    return step


def _expect(what: str, found: object, expected: object) -> None:
    if found != expected:
        raise XlratingError(f"{what} shows {found!s:.200}, and should show {expected!s:.200}.")
