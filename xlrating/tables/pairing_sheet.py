"""Another program's or a director's own pairing sheets, with or without a list of players."""

import re
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import pairwise

from xlrating.errors import InputError, Problem, Stops, TableError
from xlrating.event.checks import check_size, reconcile
from xlrating.event.entry import Entry, Record
from xlrating.event.result import NOT_PAIRED, Color
from xlrating.event.section import Event, Section
from xlrating.tables.cells.ratings import games_behind, read_rating
from xlrating.tables.cells.values import Rows, cell_at, is_blank, text_of, tried
from xlrating.tables.charts.columns import Column
from xlrating.tables.charts.header import Header
from xlrating.tables.charts.layout import Block
from xlrating.tables.charts.player_cells import read_entries
from xlrating.tables.charts.titles import read_titles
from xlrating.tables.entries import number_in_order
from xlrating.tables.games import ROUND_TITLE, GameRow, GamesHeader, Side, read_games
from xlrating.tables.seating import Roster, Seating
from xlrating.tables.table import InputTable, key_of

_SECTION_TITLE = re.compile(r"\bsection ?: ?([^,]+)|([^,]+) section\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class _SectionRows:
    """One section's rows on one sheet."""

    table: InputTable
    header: GamesHeader
    rows: list[GameRow] = field(default_factory=list)

    def sides(self) -> Iterator[tuple[GameRow, Color, Side]]:
        for row in self.rows:
            for color, side in zip(Color, (row.white, row.black), strict=True):
                if side:
                    yield row, color, side


@dataclass(frozen=True, slots=True)
class _Listed:
    entry: Entry
    section: str
    sheet: str


def read_pairing_sheets(
    sheets: Mapping[str, Rows],
    layouts: Mapping[str, Sequence[Block]],
    headers: Mapping[str, GamesHeader],
) -> Event:
    """The event in the sheets that have `headers`. Any sheet may list the players."""
    problems: list[Problem] = []
    listed: list[_Listed] = []
    for name, rows in sheets.items():
        listed += _lists_on(InputTable(name, rows), layouts[name], headers.get(name), problems)
    by_section: dict[str, list[_SectionRows]] = {}
    spellings: dict[str, str] = {}
    on_sheets = [
        _games_on(InputTable(name, sheets[name]), header, problems)
        for name, header in headers.items()
    ]
    apart = _are_sections([games for sheet in on_sheets for games in sheet.values()], listed)
    for sheet in on_sheets:
        for name, games in sheet.items():
            name = name or (games.table.sheet if apart else "")
            by_section.setdefault(spellings.setdefault(key_of(name), name), []).append(games)

    first_sheet, first_header = next(iter(headers.items()))
    titles = read_titles(sheets[first_sheet], range(first_header.row))
    problems += InputTable(first_sheet, ()).on_sheet(titles.problems)
    sections = []
    for name, lists in (by_section or {"": []}).items():
        sections.append(_section(name, lists, listed, alone=len(by_section) < 2))
        titles.describe(sections[-1])
        sections[-1].problems[:0] = problems
    event = titles.event(sections)
    if any(problem.stops is Stops.EVERYTHING for problem in event.all_problems()):
        raise TableError(event.all_problems())
    return event


def _lists_on(
    table: InputTable, blocks: Sequence[Block], games: GamesHeader | None, problems: list[Problem]
) -> Iterator[_Listed]:
    """From each table that has ratings, down to the next header of either kind."""
    headers: dict[int, Header | None] = {block.header.row: block.header for block in blocks}
    if games:
        headers[games.row] = None
    for start, stop in pairwise([*sorted(headers), len(table.rows)]):
        header = headers[start]
        if header is None or Column.RATING not in header.columns:
            continue
        names = [header.columns.get(column) for column in (Column.NAME, Column.LAST_NAME)]
        indexes = [
            index
            for index in range(start + 1, stop)
            if any(at is not None and cell_at(table.rows[index], at) for at in names)
        ]
        entries, found = read_entries(table.rows, header, indexes)
        problems += table.on_sheet(found)
        section = ""
        for entry in entries:
            section = (
                tried(text_of, header.cell(table.rows[entry.row - 1], Column.SECTION)) or section
            )
            yield _Listed(entry, key_of(section), table.sheet)


def _games_on(
    table: InputTable, header: GamesHeader, problems: list[Problem]
) -> dict[str, _SectionRows]:
    """By section. A blank round or section repeats the one above, or that of a title row."""
    titles: dict[int, str] = {}
    indexes = []
    for index, row in enumerate(table.rows):
        named = sum(not is_blank(cell_at(row, header.player_column(color))) for color in Color)
        text = "" if named == 2 else ", ".join(cell for cell in row if isinstance(cell, str))[:300]
        if ROUND_TITLE.search(text) or _SECTION_TITLE.search(text):
            titles[index] = text
        elif index > header.row and row != table.rows[header.row]:
            has_result = not all(is_blank(cell_at(row, at)) for at in header.results)
            indexes += [index] if named == 2 or (named and has_result) else []
    rows, found = read_games(table, header, indexes)
    problems += found
    by_index = {row.at: row for row in rows}
    by_section: dict[str, _SectionRows] = {}
    section, round = "", 0
    for index in sorted({*titles, *by_index}):
        if index in by_index:
            game = by_index[index]
            section, round = game.section or section, game.round or round
            games = by_section.setdefault(section, _SectionRows(table, header))
            games.rows.append(game._replace(round=round))
            continue
        if title := _SECTION_TITLE.search(ROUND_TITLE.sub(",", titles[index])):
            section, round = (title[1] or title[2]).strip(" -:"), 0
        if title := ROUND_TITLE.search(titles[index]):
            round = int(title[1])
    return by_section


def _are_sections(lists: Sequence[_SectionRows], listed: Sequence[_Listed]) -> bool:
    """Whether sheets are sections, and not rounds: each lists its own players, or shares none."""
    sheets = {games.table.sheet for games in lists}
    if len(sheets) < 2 or sheets <= {one.sheet for one in listed}:
        return len(sheets) > 1
    names = [{side.name.casefold() for *_, side in games.sides()} for games in lists]
    return all("" not in some for some in names) and sum(map(len, names)) == len(
        set().union(*names)
    )


def _section(name: str, lists: list[_SectionRows], listed: list[_Listed], alone: bool) -> Section:
    sheets = {games.table.sheet for games in lists}
    own = [one.entry for one in listed if not alone and one.section == key_of(name)]
    own = own or [one.entry for one in listed if not alone and one.sheet in sheets]
    section = Section(deepcopy(own or [one.entry for one in listed]), name)
    if not listed:
        _gather_players(section, lists)
    section.problems += number_in_order(section.entries)
    check_size(len(section.entries), 0)
    seating = Seating(section, Roster(section.entries))
    for games in lists:
        section.problems += seating.add(games.table, games.header, games.rows)
    seating.finish()
    # A line in the list with no rating and no game is a title or a note.
    section.entries = [
        entry
        for entry in section.entries
        if seating.taken[entry.number] or (alone and entry.record.rating)
    ]
    section.problems += [Problem(found.text, stops=found.stops) for found in reconcile(section)]
    for entry in section.entries:
        for place in set(range(len(entry.results))) - seating.taken[entry.number]:
            entry.results[place] = NOT_PAIRED
    return section


def _gather_players(section: Section, lists: list[_SectionRows]) -> None:
    """With no list of players, each name in the games is one, with the rating beside it."""
    by_name: dict[str, Entry] = {}
    rated: set[str] = set()
    for games in lists:
        games.rows[:] = map(_by_names_alone, games.rows)
        for row, color, side in games.sides():
            name = side.name.casefold()
            new = Entry(len(by_name) + 1, side.name, record=Record(None, 0), row=row.at + 1)
            entry = by_name.setdefault(name, new)
            if side.rating and (fault := _take_rating(entry, side.rating, name in rated)):
                position = games.header.ratings.get(color, games.header.player_column(color))
                section.problems.append(games.table.problem(row.at, position, *fault))
            rated.update([name] if side.rating else [])
    section.entries = list(by_name.values())
    if not rated:
        text = (
            "The pairings give no ratings. Add the columns White rating and Black rating, "
            "or a list of the players with the headings Name and Rating."
        )
        section.problems.append(Problem(text, stops=Stops.RATINGS))


def _by_names_alone(row: GameRow) -> GameRow:
    white, black = (
        side and Side(0, side.name or str(side.number), side.rating)
        for side in (row.white, row.black)
    )
    return row._replace(white=white, black=black)


def _take_rating(entry: Entry, cell: str, has_one: bool) -> tuple[str, Stops] | None:
    """Returns what is wrong with the cell, if anything is."""
    try:
        printed = read_rating(cell)
        if not has_one:
            entry.record = Record(printed.rating)
            entry.record.games = games_behind(printed, None)
    except InputError as error:
        return str(error), Stops.RATINGS
    if printed.rating != entry.record.rating:
        cause = "has another rating above. Give the rating from before the event each time"
        return f"{entry.name} {cause}, and tell namesakes apart.", Stops.EVERYTHING
    return None
