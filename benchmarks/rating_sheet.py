"""The rating sheet in LibreOffice: how close it comes to USCF_SECTION, and what a result costs."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks import crosstables
from benchmarks.crosstables import RealSection
from benchmarks.synthetic import swiss
from tests.hosts.office import Book, running_office
from xlrating.functions import USCF_SECTION
from xlrating.locations import address
from xlrating.workbook.catalog import build
from xlrating.workbook.sheets.rating_sheet import PLAYERS, ROUNDS

SHEET = "Rating sheet"


def fits(section: RealSection) -> bool:
    players = section["players"]
    has_re_entry = any(player["no"] != player["person"] for player in players)
    return len(players) <= PLAYERS and len(players[0]["rounds"]) <= ROUNDS and not has_re_entry


def paste_chart(book: Book, chart: Sequence[Sequence[Any]]) -> None:
    """Replace the sheet's players with those of a wall chart."""
    headings = book.rows(SHEET, "A6:P6")[0]
    records = crosstables.by_heading(list(chart))
    records = [record | {"Name": f"Player {record['No']}"} for record in records]
    records += [{"No": number} for number in range(len(records) + 1, PLAYERS + 1)]
    book.paste(SHEET, "A7", [[record.get(heading) for heading in headings] for record in records])


def column_of(book: Book, heading: str) -> list[Any]:
    header, *rows = book.rows(SHEET, f"R6:AF{6 + PLAYERS}")
    return [row[header.index(heading)] for row in rows]


def differences(book: Book, sections: Sequence[RealSection]) -> Iterator[float | None]:
    """For each rated player, how far the sheet is from USCF_SECTION; None if it shows nothing."""
    # A real section comes with its kind, and not with a time control.
    kind_cell = address(6, book.rows(SHEET)[5].index("Points 9") + 2)
    for section in sections:
        chart, kind = crosstables.wall_chart(section), crosstables.kind_of(section)
        book.paste(SHEET, "B4", [[section["date"]]])
        book.paste(SHEET, kind_cell, [[kind]])
        paste_chart(book, chart)
        expected = crosstables.by_heading(USCF_SECTION(chart, section["date"], kind))
        for player, shown in zip(expected, column_of(book, "New rating"), strict=False):
            if player["New rating"]:
                yield abs(shown - player["New rating"]) if isinstance(shown, float) else None


def main() -> None:
    folder = crosstables.folder_from_command_line(__doc__)
    sections = list(filter(fits, crosstables.load(folder / "sections.jsonl")))
    with TemporaryDirectory() as scratch, running_office() as office:
        path = Path(scratch, "sheet.xlsx")
        path.write_bytes(build("rating_sheet"))
        with office.open(path) as book:
            for players in 30, PLAYERS:
                chart = swiss(players, ROUNDS)
                paste_chart(book, chart)
                edits = [book.type(SHEET, "P7", result) for result in ("", chart[1][-1]) * 5]
                best = min(edits, key=lambda edit: edit.seconds)
                print(f"{players} players: {best.seconds * 1000:.0f} ms", Counter(best.calls))
            found = Counter(differences(book, sections))
    near = found[0] + found[1]
    print(f"{len(sections)} sections, {found.total()} players, {found[None]} with no figure")
    print(f"The same: {found[0] / found.total():.2%}; within a point: {near / found.total():.2%}")
    print("Further off:", {points: count for points, count in found.items() if (points or 0) > 1})


if __name__ == "__main__":
    main()
