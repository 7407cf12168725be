"""Finding the tables of a format 1 workbook, and telling its own text from a director's.

Above each stands an unseen tag, such as `xlrating swiss 1: chart 2`: the template, the format and
the table's name. A table whose tag was deleted is still known by its headings.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from xlrating.errors import FileError, Problem
from xlrating.locations import Location
from xlrating.tables.cells.values import Cell, Rows, cell_at, is_blank, whole_in
from xlrating.tables.entry_columns import EntryColumn, round_named
from xlrating.xlsx.workbook import Area, Workbook

TAG = re.compile(r"xlrating (\w+) (\d{1,6}): ([\w ]{1,40})")
UPGRADE_FIRST = (
    "This workbook is from an earlier release, and was left as it is. Choose Upgrade workbook, or "
    "run xlrating new TEMPLATE NEW.xlsx --from OLD.xlsx, and go on in the new one."
)

_SEARCHED_ROWS, _SEARCHED_COLUMNS = 100, 30
_NAME_IN_EVERY_WORKBOOK = re.compile(r"(event|club|calculator)_all_well_\d+")
_UNDER_A_TABLE = ("Standings", "Step")


class _Shape(NamedTuple):
    """A table's first heading, and others that tell it from a table of the director's own."""

    first: str
    others: tuple[str, ...]
    numbered: bool = False


_DETAILS = _Shape("Detail", ("Your entry",))
_PLAYERS = _Shape("No", ("Name", "Live rating", "Quick history"))
_TABLES = {
    "swiss": {
        "details": _DETAILS,
        "sections": _Shape("Section", ("Rate as", "Round robin")),
        "chart": _PLAYERS._replace(numbered=True),
    },
    "quads": {
        "details": _DETAILS,
        "entries": _Shape("Name", ("Group", "Move to")),
        "quad": _Shape("Round", ("White", "Result", "Swap colours"), numbered=True),
        "swiss": _Shape("Round", ("White", "Result", "Black")),
    },
    "round_robin": {
        "details": _DETAILS,
        "players": _PLAYERS,
        "games": _Shape("Round", ("Board", "White", "Result")),
    },
    "club": {
        "details": _DETAILS,
        "players": _Shape("Name", ("Rating", "Start rating")),
        "games": _Shape("Date", ("Event", "White", "Result")),
    },
    "calculator": {"details": _DETAILS, "games": _Shape("Opponent", ("Rating", "Result"))},
}


@dataclass(frozen=True, slots=True)
class OldTable:
    corner: Area
    """Its first heading's cell."""
    rows: Rows
    """From that cell on, so the headings come first."""

    def cell(self, index: int, heading: str) -> Cell:
        """The cell of `rows[index]` under a heading."""
        if heading not in self.rows[0]:
            raise FileError(f"{self.corner.sheet} has lost its heading {heading}. Put it back.")
        return cell_at(self.rows[index], self.rows[0].index(heading))

    def on_sheet(self, problem: Problem) -> Problem:
        """A problem whose row and column count within the table, moved to count on the sheet."""
        sheet, top, left, *_ = self.corner
        _, row, column, _ = problem.location
        return problem.moved(Location(sheet, row and row + top - 1, column and column + left - 1))

    def filled_rows(self, skipping: int = 0) -> list[int]:
        """The indexes of the rows that hold anything beyond their first `skipping` cells."""
        indexes = range(1, len(self.rows))
        return [index for index in indexes if not all(map(is_blank, self.rows[index][skipping:]))]


@dataclass(frozen=True, slots=True)
class OldWorkbook:
    template: str
    tables: Mapping[str, OldTable]

    def numbered(self, name: str) -> dict[int, OldTable]:
        """The tables `chart 1`, `chart 2`, … by their numbers, in order."""
        found = {}
        for key, table in self.tables.items():
            stem, _, number = key.partition(" ")
            if stem == name and number.isdecimal():
                found[int(number)] = table
        return dict(sorted(found.items()))


def is_format_1(workbook: Workbook) -> bool:
    """Whether this is a workbook that the first release made."""
    return any(_tags(workbook)) or bool(workings_sheets(workbook.names))


def workings_sheets(names: Mapping[str, Area]) -> set[str]:
    """The hidden sheet on which a format 1 workbook calculates. Empty for any other workbook."""
    return {area.sheet for name, area in names.items() if _NAME_IN_EVERY_WORKBOOK.fullmatch(name)}


def find_tables(workbook: Workbook) -> OldWorkbook:
    """The tables of a format 1 workbook. One that has lost any, or has one twice, is refused."""
    tags = list(_tags(workbook))
    if not tags:
        raise FileError(
            "Every table of this workbook has lost the unseen tag in the row above its headings. "
            "Undo the deletion of those rows, or go back to an earlier copy."
        )
    template = tags[0][1][1]
    if template not in _TABLES or any(tag[2] != "1" for _, tag in tags):
        raise FileError("This workbook is from a later release. Install a newer xlrating.")
    tables: dict[str, OldTable] = {}
    for cell, tag in tags:
        if tag[3] in tables or tag[1] != template:
            raise FileError(
                f'The sheet "{cell.sheet}" is a copy, or comes from another workbook, so no '
                "formula reads it. Move its entries to a sheet of this workbook, and delete it."
            )
        if tag[3] != "end":
            tables[tag[3]] = _table_under(workbook, cell, _shape(template, tag[3]))
    _add_untagged(workbook, template, tables)
    for name, shape in _TABLES[template].items():
        if name not in tables and not shape.numbered:
            raise FileError(
                f"This {template} workbook has lost its {name} table. Go back to a copy that has "
                "all its sheets, or paste the entries into a new workbook."
            )
    return OldWorkbook(template, tables)


def _shape(template: str, name: str) -> _Shape | None:
    return _TABLES[template].get(name.partition(" ")[0])


def _tags(workbook: Workbook) -> Iterator[tuple[Area, re.Match[str]]]:
    for sheet, rows in workbook.sheets.items():
        for row, cells in enumerate(rows[:_SEARCHED_ROWS], 1):
            for column, cell in enumerate(cells[:_SEARCHED_COLUMNS], 1):
                if isinstance(cell, str) and (tag := TAG.fullmatch(cell)):
                    yield Area(sheet, row, column), tag


def _table_under(workbook: Workbook, tag: Area, shape: _Shape | None) -> OldTable:
    """Rows may have been inserted between a tag and the headings, and columns before them."""
    corner = shape and _find_headings(workbook, tag.sheet, shape, below=tag.row)
    return _table_at(workbook, corner or tag._replace(row=tag.row + 1))


def _find_headings(workbook: Workbook, sheet: str, shape: _Shape, below: int = 0) -> Area | None:
    for row, cells in enumerate(workbook.sheets[sheet][below:_SEARCHED_ROWS], below + 1):
        if all(heading in cells for heading in (shape.first, *shape.others)):
            return Area(sheet, row, cells.index(shape.first) + 1)
    return None


def _table_at(workbook: Workbook, corner: Area) -> OldTable:
    """A table runs to the end of its sheet, unless a tag or a known title stands under it."""
    rows: list[Sequence[Cell]] = []
    is_last_on_sheet = True
    for cells in workbook.sheets[corner.sheet][corner.row - 1 :]:
        row = cells[corner.column - 1 :]
        if not rows:
            is_last_on_sheet = cell_at(row, 0) not in ("Round", "Detail", "Opponent")
        elif TAG.fullmatch(str(cell_at(row, 0))) or (
            not is_last_on_sheet and cell_at(cells, 0) in _UNDER_A_TABLE
        ):
            break
        rows.append(row)
    return OldTable(corner, rows or [()])


def _add_untagged(workbook: Workbook, template: str, tables: dict[str, OldTable]) -> None:
    tagged_sheets = {table.corner.sheet for table in tables.values()}
    for sheet in workbook.sheets:
        if sheet in tagged_sheets and template != "calculator":
            continue
        for name, shape in _TABLES[template].items():
            corner = None if name in tables else _find_headings(workbook, sheet, shape)
            if corner and shape.numbered:
                name = _lost_number(name, sheet, tables)
            if corner and name:
                tables[name] = _table_at(workbook, corner)
            if corner:
                break


def _lost_number(stem: str, sheet: str, tables: Mapping[str, OldTable]) -> str:
    """The name of a chart or quad that has no tag. Empty if none is missing, as for a copy."""
    titles: Mapping[int, Cell]
    if stem == "quad":
        titles = {int(digits): sheet for digits in re.findall(r"\d{1,4}", sheet)[:1]}
        if not titles:
            raise FileError(f'"{sheet}" has lost the tag that names its quad. Call it "Quad N".')
    else:
        titles = _section_names(tables.get("sections"))
    missing = {number: name for number, name in titles.items() if f"{stem} {number}" not in tables}
    numbers = [number for number, name in missing.items() if name == sheet] or list(missing)
    if len(numbers) > 1:
        raise FileError(
            f'"{sheet}" has lost the tag that names its section. Name the sheet after it.'
        )
    return f"{stem} {numbers[0]}" if numbers else ""


def section_rows(sections: OldTable) -> dict[int, int]:
    """The index of each section's row by its number, wherever the row has been moved."""
    numbers = {
        index: whole_in(cell_at(sections.rows[index], 0)) for index in sections.filled_rows()
    }
    return {number: index for index, number in numbers.items() if number}


def _section_names(sections: OldTable | None) -> dict[int, Cell]:
    if sections is None:
        return {}
    return {number: sections.cell(at, "Name") for number, at in section_rows(sections).items()}


_LABELS = re.compile(
    "Black|Board|Bonus|Change|Date|Detail|Drawn|Effective games|Event|Expect(ancy|ed score)|Formula"
    "|Group|Groups closed|High|How|K|Lost|Low|Move to|Narrow it with|New ratings?|Norm|Note"
    "|Number of players|Games against each|Opponent|Performance|Place|Played|Players to chart"
    "|Print from round|Prov. games|Rank|Rate as|Result|Round( robin)?|Score needed|Standings|Step"
    r"|Swap colours|Time control|(First|Last) day|Value|White|Won|Your entry|Section \d+"
)
_OPENINGS = (
    "  ", "A blank cell takes", "Each row holds", "Estimates, not official", "For more sections,",
    "In any order.", "New rating by score", "New ratings are estimates", "Numbers are drawn",
    "Ratings at the start", "This is the page of Games", "Ties are broken from",
    "Type the numbers,", "W12 won against", "White's score first",
)  # fmt: skip
_FORMULAS = re.compile(
    r'IF\((ISNUMBER\(\w+\),IF\(ISNUMBER\(MATCH\(|OR\(TRIM\(INDEX\(|B\d+="","","(The|For) )'
)
_NAMES = re.compile(r"list_\d+|rating_floor|new_rating")
_COLUMNS_OF_NUMBERS = (1, 2, 5, 11)
_EXAMPLES_WIDTH = 7
_LAST_LINE_OF_START = re.compile(r"xlrating [\d.]+, workbook format 1\.")


def is_template_label(cell: Cell) -> bool:
    """Whether this is one of the template's headings, labels or hints."""
    text = str(cell)
    return bool(_LABELS.fullmatch(text) or TAG.fullmatch(text)) or text.startswith(_OPENINGS)


def is_template_value(cell: Cell, column: int) -> bool:
    """Whether this is a label, a heading of a wall chart, or the number of a seat or a round."""
    if isinstance(cell, str):
        return is_template_label(cell) or bool(EntryColumn.named(cell) or round_named(cell))
    return type(cell) is float and cell.is_integer() and column in _COLUMNS_OF_NUMBERS


def is_template_formula(text: str) -> bool:
    """Whether this is one of the few that did not read the hidden sheet."""
    return bool(_FORMULAS.match(text))


def is_template_name(name: str) -> bool:
    """Whether this is one of the few defined names that were not on the hidden sheet."""
    return bool(_NAMES.fullmatch(name))


def instructions(sheet: str, rows: Rows) -> Area:
    """What the template wrote on Start or on the calculator's examples. Elsewhere, just A1."""
    for number, row in enumerate(rows, 1):
        if any(_LAST_LINE_OF_START.match(str(cell)) for cell in row[:2]):
            return Area(sheet, 1, 1, number, 2)
        if "Printed" in row and "Calculated" in row:
            return Area(sheet, 1, 1, len(rows), _EXAMPLES_WIDTH)
    return Area(sheet, 1, 1)
