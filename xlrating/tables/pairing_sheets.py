"""Another program's or a director's own pairing sheets, with or without a list of players."""

import re
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import pairwise

from xlrating.errors import InputError, Problem, Stops, TableError, in_order
from xlrating.event.checks import check_size, reconcile
from xlrating.event.entry import Entry, Record
from xlrating.event.result import NOT_PAIRED, Color
from xlrating.event.section import Event, Section
from xlrating.tables.cells.ratings import games_behind, read_rating
from xlrating.tables.cells.values import is_blank
from xlrating.tables.chart_layout import Block
from xlrating.tables.entry_columns import EntryColumn
from xlrating.tables.game_list import ROUND_TITLE, SIDES, GameColumn, GameRow, Side, read_games
from xlrating.tables.players import number_in_order, read_entries
from xlrating.tables.seating import Roster, Seating
from xlrating.tables.table import Header, key_of
from xlrating.tables.titles import read_titles

_SECTION_TITLE = re.compile(r"\bsection ?: ?([^,]+)|([^,]+) section\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class _SectionRows:
    """One section's rows on one sheet."""

    header: Header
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
    layouts: Mapping[str, Sequence[Block]], headers: Mapping[str, Header]
) -> Event:
    """The event in the sheets that have `headers`. Any sheet may list the players."""
    problems: list[Problem] = []
    listed: list[_Listed] = []
    for name, blocks in layouts.items():
        listed += _lists_on(blocks, headers.get(name), problems)
    by_section: dict[str, list[_SectionRows]] = {}
    spellings: dict[str, str] = {}
    on_sheets = [_games_on(header, problems) for header in headers.values()]
    apart = _are_sections([games for sheet in on_sheets for games in sheet.values()], listed)
    for sheet in on_sheets:
        for name, games in sheet.items():
            name = name or (games.header.table.sheet if apart else "")
            by_section.setdefault(spellings.setdefault(key_of(name), name), []).append(games)

    first = next(iter(headers.values()))
    titles = read_titles(first.table, range(1, first.row))
    problems += titles.problems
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
    blocks: Sequence[Block], games: Header | None, problems: list[Problem]
) -> Iterator[_Listed]:
    """From each table that has ratings, down to the next header of either kind."""
    headers: dict[int, Header] = {block.header.row: block.header for block in blocks}
    if games:
        headers[games.row] = games
    for start, stop in pairwise([*sorted(headers), 0]):
        header = headers[start]
        if EntryColumn.RATING not in header:
            continue
        below = range(start + 1, stop or header.table.last_row + 1)
        rows = header.filled_rows([EntryColumn.NAME, EntryColumn.LAST_NAME], below)
        listed, section = read_entries(header, rows), ""
        problems += listed.problems
        for entry in listed.entries:
            section = entry.section or section
            yield _Listed(entry, key_of(section), header.table.sheet)


def _games_on(header: Header, problems: list[Problem]) -> dict[str, _SectionRows]:
    """By section. A blank round or section repeats the one above, or that of a title row."""
    table, titles, game_rows = header.table, dict[int, str](), []
    players = [side.player(header) for side in SIDES.values()]
    results = GameColumn.RESULT, GameColumn.BLACK_RESULT
    for row, cells in enumerate(table.rows, table.first_row):
        named = sum(not is_blank(header.cell(row, column)) for column in players)
        words = [] if named == 2 else [cell for cell in cells if isinstance(cell, str)]
        text = ", ".join(words)[:300]
        if ROUND_TITLE.search(text) or _SECTION_TITLE.search(text):
            titles[row] = text
        elif row > header.row and cells != table.row(header.row):
            has_result = not all(is_blank(header.cell(row, column)) for column in results)
            game_rows += [row] if named == 2 or (named and has_result) else []
    games, found = read_games(header, game_rows)
    problems += in_order(found)
    by_row = {game.row: game for game in games}
    by_section: dict[str, _SectionRows] = {}
    section, round = "", 0
    for row in sorted({*titles, *by_row}):
        if game := by_row.get(row):
            section, round = game.section or section, game.round or round
            by_section.setdefault(section, _SectionRows(header)).rows.append(
                game._replace(round=round)
            )
            continue
        if title := _SECTION_TITLE.search(ROUND_TITLE.sub(",", titles[row])):
            section, round = (title[1] or title[2]).strip(" -:"), 0
        if title := ROUND_TITLE.search(titles[row]):
            round = int(title[1])
    return by_section


def _are_sections(lists: Sequence[_SectionRows], listed: Sequence[_Listed]) -> bool:
    """Whether sheets are sections, and not rounds: each lists its own players, or shares none."""
    sheets = {games.header.table.sheet for games in lists}
    if len(sheets) < 2 or sheets <= {one.sheet for one in listed}:
        return len(sheets) > 1
    names = [{side.name.casefold() for *_, side in games.sides()} for games in lists]
    return all("" not in some for some in names) and sum(map(len, names)) == len(
        set().union(*names)
    )


def _section(name: str, lists: list[_SectionRows], listed: list[_Listed], alone: bool) -> Section:
    sheets = {games.header.table.sheet for games in lists}
    own = [one.entry for one in listed if not alone and one.section == key_of(name)]
    own = own or [one.entry for one in listed if not alone and one.sheet in sheets]
    section = Section(deepcopy(own or [one.entry for one in listed]), name)
    if not listed:
        _gather_players(section, lists)
    section.problems += number_in_order(section.entries)
    check_size(len(section.entries), 0)
    seating = Seating(section, Roster(section.entries))
    for games in lists:
        section.problems += seating.add(games.header, games.rows)
    seating.finish(NOT_PAIRED)
    # A line in the list with no rating and no game is a title or a note.
    section.entries = [
        entry
        for entry in section.entries
        if seating.taken[entry.number] or (alone and entry.record.rating)
    ]
    section.problems += [Problem(found.text, stops=found.stops) for found in reconcile(section)]
    return section


def _gather_players(section: Section, lists: list[_SectionRows]) -> None:
    """With no list of players, each name in the games is one, with the rating beside it."""
    by_name: dict[str, Entry] = {}
    rated: set[str] = set()
    for games in lists:
        games.rows[:] = map(_by_names_alone, games.rows)
        for row, color, side in games.sides():
            name = side.name.casefold()
            new = Entry(len(by_name) + 1, side.name, record=Record(None, 0), row=row.row)
            entry = by_name.setdefault(name, new)
            if side.rating and (fault := _take_rating(entry, side.rating, name in rated)):
                header, columns = games.header, SIDES[color]
                column = columns.rating if columns.rating in header else columns.player(header)
                section.problems.append(header.problem(row.row, column, *fault))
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
