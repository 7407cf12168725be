"""The templates by name, and the files in workbook_templates/."""

from collections.abc import Callable, Iterator, Mapping

from xlrating.tables.cells.values import Rows
from xlrating.tables.input_tables import Role
from xlrating.workbook import examples
from xlrating.workbook.capacity import Capacity
from xlrating.workbook.sheets import calculator, club, event, rating_sheet, wall_chart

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
