"""The templates by name. `python -m xlrating.workbook.catalog` rebuilds workbook_templates/."""

import sys
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from xlrating.saving import save
from xlrating.tables.cells.values import Rows
from xlrating.tables.input_tables import Role
from xlrating.workbook import examples
from xlrating.workbook.capacity import Capacity
from xlrating.workbook.sheets import calculator, club, event, rating_sheet, wall_chart
from xlrating.xlsx.package import read_parts

Tables = Mapping[Role, Rows]
"""What a workbook starts out holding. Each table begins with its header row."""

BUILDERS: dict[str, Callable[[Tables, Capacity], bytes]] = {
    "swiss": event.SWISS.build,
    "quads": event.QUADS.build,
    "round_robin": event.ROUND_ROBIN.build,
    "rating_sheet": rating_sheet.build,
    "wall_chart": wall_chart.build,
    "club": club.build,
    "calculator": calculator.build,
}
EXAMPLES: dict[str, Callable[[], Tables]] = {
    "swiss": examples.scholastic,
    "quads": examples.quads,
    "round_robin": examples.round_robin,
    "rating_sheet": rating_sheet.example,
    "wall_chart": wall_chart.example,
    "club": club.example,
    "calculator": calculator.example,
}


def build(template: str, tables: Tables | None = None, capacity: Capacity | None = None) -> bytes:
    """A template's workbook, with live formulas and stored values.

    A column whose heading the template does not know is the director's own, and is kept.
    """
    return BUILDERS[template](tables or {}, capacity or Capacity())


def ready_made() -> Iterator[tuple[str, bytes]]:
    """Each template blank and with its example, by file name."""
    for template in BUILDERS:
        yield f"{template}.xlsx", build(template)
        yield f"{template}_example.xlsx", build(template, EXAMPLES[template]())


def stale(folder: Path) -> dict[Path, bytes]:
    """The files that are missing or differ in more than their time stamps, as they should be."""

    def timeless(content: bytes) -> object:
        return read_parts(content) | {"docProps/core.xml": b""}

    built = {folder / name: content for name, content in ready_made()}
    return {
        path: content
        for path, content in built.items()
        if not path.exists() or timeless(path.read_bytes()) != timeless(content)
    }


if __name__ == "__main__":
    files = stale(Path(sys.argv[1] if sys.argv[1:] else "workbook_templates"))
    save(files, overwrite=True)
    print(*files or ["All are current."], sep="\n")
