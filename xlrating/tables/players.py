"""Reading the players of a table: a list of entries, or the left part of a wall chart."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from difflib import get_close_matches
from functools import partial
from itertools import islice
from typing import Any

from xlrating.errors import InputError, Problem, Stops, TableError, in_order
from xlrating.event.entry import Background, Entry, Record, name_key, sentence
from xlrating.tables.cells.ratings import PrintedRating, games_behind
from xlrating.tables.cells.values import Cell, date_order, is_blank, quoted, text_or_blank, whole_in
from xlrating.tables.columns import HEADER_SEARCH_ROWS, Column
from xlrating.tables.entry_columns import (
    ENTRY_COLUMNS,
    OF_A_PLAYER,
    PLAIN,
    QUICK,
    TEAMS,
    EntryColumn,
    RecordColumns,
    read_avoid,
    read_birth_date,
    read_day,
    read_expires,
)
from xlrating.tables.table import Header, InputTable, TableReader, key_of, possible_headers

BACKGROUND: Sequence[Column[Any]] = (
    EntryColumn.AGE, EntryColumn.BIRTH_DATE, EntryColumn.GRADE, EntryColumn.FIDE, EntryColumn.CFC,
    EntryColumn.START_RATING,
)  # fmt: skip
# A prize may go by any of these, as by a column of the director's own.
_ALSO_OWN: Sequence[Column[Any]] = (
    *TEAMS, EntryColumn.HOUSE, EntryColumn.LATE, EntryColumn.SCHEDULE, EntryColumn.NOTES,
)  # fmt: skip
_VITAL: set[Column[Any]] = {
    EntryColumn.NUMBER, EntryColumn.LAST_NAME, EntryColumn.ID, EntryColumn.RATING,
    EntryColumn.SECTION,
    *(column for column in EntryColumn.ALL if column.stops is Stops.RATINGS),
}  # fmt: skip
"""The columns that bear on ratings, so that a misspelled heading must stop them."""


@dataclass(frozen=True, slots=True)
class EntryTable:
    """The entries of a table, with the problems of their cells and of the headings."""

    header: Header
    entries: list[Entry] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    @property
    def own_headings(self) -> set[str]:
        """Those of the director's own columns, in lower case, even if they mark nobody yet."""
        also = (self.header.cell(self.header.row, column) for column in _ALSO_OWN)
        headings = map(text_or_blank, [*self.header.unknown.values(), *also])
        return {heading.lower() for heading in headings if heading}

    def cell(self, entry: Entry, column: Column[Any]) -> Cell:
        return self.header.cell(entry.row, column)

    def problem(
        self, entry: Entry, column: Column[Any], cause: str, stops: Stops | None = None
    ) -> Problem:
        """A problem in one of the entry's cells."""
        return self.header.problem(entry.row, column, sentence(entry, cause), stops)


def entry_header(table: InputTable) -> Header | None:
    """The header of a list of players. A heading such as `Round 1` is the director's own there."""
    found = (header for header in possible_headers(table, EntryColumn) if len(header.columns) > 1)
    return next(map(with_unheaded_numbers, found), None)


def with_unheaded_numbers(header: Header) -> Header:
    """Whole numbers under a blank heading, just left of the known columns, are the players'."""
    at = min(at for column, at in header.columns.items() if column in ENTRY_COLUMNS) - 1
    table = header.table
    if EntryColumn.NUMBER not in header and at and is_blank(table.cell(header.row, at)):
        first_rows = list(islice(first_rows_under(header), 2))
        if first_rows and all(whole_in(table.cell(row, at)) for row in first_rows):
            header.columns[EntryColumn.NUMBER] = at
    return header


def first_rows_under(header: Header) -> Iterator[int]:
    """The filled rows close below the header."""
    below = header.table.rows_below(header.row)[:HEADER_SEARCH_ROWS]
    return (row for row in below if any(header.table.row(row)))


def read_entry_table(table: InputTable, *needed: Column[Any], rated: bool = True) -> EntryTable:
    """Raises a `TableError` only for a lost heading: Name, any `needed`, or Rating if `rated`."""
    header = entry_header(table) or Header(table, table.first_row)
    name = EntryColumn.LAST_NAME if EntryColumn.LAST_NAME in header else EntryColumn.NAME
    require_headings(header, *needed, name)
    if rated:
        require_headings(header, EntryColumn.RATING)
    rows = header.filled_rows([*OF_A_PLAYER, EntryColumn.ID])
    listed = read_entries(header, rows)
    # Numbers and sections may be filled down through unused rows.
    telling = header.columns.keys() - {EntryColumn.NUMBER, EntryColumn.SECTION, EntryColumn.NOTES}
    named = {entry.row for entry in listed.entries if entry.name}
    others = [row for row in table.rows_below(header.row) if row not in named]
    for row in header.filled_rows(telling, others):
        text = "This row has no name. Type the player's, or clear the row."
        listed.problems.append(header.problem(row, name, text, Stops.NOTHING))
    return listed


def require_headings(header: Header, *needed: Column[Any]) -> None:
    """Raise a `TableError` if the header lacks one of these columns."""
    for column in needed:
        if column not in header:
            text = f"No column is headed {column.heading}. Put that heading back, or add it."
            raise TableError([header.problem(header.row, None, text)])


def read_entries(header: Header, rows: Sequence[int]) -> EntryTable:
    """The players in these rows. A bad cell reads as blank, and nothing is raised."""
    reader = TableReader(header, rows)
    entries = read_players(reader)
    problems = [*doubtful_headings(reader), *cell_problems(reader, entries)]
    return EntryTable(header, entries, in_order(problems))


def number_in_order(entries: Sequence[Entry]) -> list[Problem]:
    """Count the players from the top where none has a number. Otherwise each needs one."""
    if not any(entry.number for entry in entries):
        for number, entry in enumerate(entries, 1):
            entry.number = number
    return [
        entry.problem("the row has no number. Type one.") for entry in entries if not entry.number
    ]


def doubtful_headings(reader: TableReader) -> Iterator[Problem]:
    """Headings that are given twice or may be misspelled, and teams that are not read."""
    header = reader.header
    yield from header.problems
    yield from reader.doubtful_headings(EntryColumn, _VITAL)
    read, *unread = [column for column in TEAMS if column in header] or [EntryColumn.TEAM]
    for column in unread:
        if column in reader.used and read not in reader.used:
            text = (
                f"Teams are read from {read.heading}, which is empty. Move these cells there; or, "
                "if they are no teams, change this heading."
            )
            yield header.problem(header.row, column, text, Stops.NOTHING)


def cell_problems(reader: TableReader, entries: list[Entry]) -> list[Problem]:
    """The problems of the cells read so far, each named after its player."""
    if not reader.problems:
        return []
    by_row = {entry.row: entry for entry in entries}
    by_number = {at: column for column, at in reader.header.columns.items()}
    names = Counter(entry.name.casefold() for entry in entries)
    problems = []
    for problem in reader.problems:
        entry, column = by_row[problem.location.row], by_number.get(problem.location.column)
        rated = entry.record.rating or (entry.quick and entry.quick.rating)
        # Age and grade bear on the rating of an unrated player alone, and an unreadable ID only
        # where it may hide a re-entry.
        if column in (EntryColumn.AGE, EntryColumn.BIRTH_DATE) and rated:
            problem = replace(problem, stops=Stops.NOTHING)
        if column is EntryColumn.GRADE and not rated:
            problem = replace(problem, stops=problem.stops | Stops.RATINGS)
        if column is EntryColumn.ID and names[entry.name.casefold()] == 1:
            problem = replace(problem, stops=Stops.REPORT)
        problems.append(replace(problem, text=f"{entry}, {problem.text}"))
    return problems


def read_players(reader: TableReader, unread: Sequence[Column[Any]] = ()) -> list[Entry]:
    """The entries, as yet without results. One that has no number has 0."""
    header = reader.header
    numbers = reader.values(EntryColumn.NUMBER)
    listed = reader.values(EntryColumn.RATING)
    live = reader.values(EntryColumn.LIVE_RATING)
    starts = reader.values(EntryColumn.START_RATING)
    names, ids = _read_names(reader), reader.values(EntryColumn.ID)
    records = _read_records(reader, PLAIN, listed, live, starts)
    entries = list(map(Entry, numbers, names, ids, [[] for _ in numbers], records))
    for entry, row in zip(entries, reader.rows, strict=True):
        entry.row = row

    def fill(attribute: str, values: Sequence[object]) -> None:
        for entry, value in zip(entries, values, strict=True):
            setattr(entry, attribute, value)

    for column in header.columns:
        if column.field and column not in unread and column in reader.used:
            fill(column.field, reader.values(column, _parser(reader, column, names)))
    if team := next((column for column in TEAMS if column in header), None):
        fill("team", reader.values(team))
    if EntryColumn.QUICK_RATING in header:
        quick = reader.values(EntryColumn.QUICK_RATING)
        fill("quick", _read_records(reader, QUICK, quick, quick, starts))
    _mark_outdated(reader, entries, listed, live)
    if not reader.used.isdisjoint(BACKGROUND):
        _read_backgrounds(reader, entries, starts)
    if EntryColumn.PAIRING_RATING in header:
        _check_pairing_ratings(reader, entries)
    if EntryColumn.SCHEDULE in reader.used:
        spellings: dict[str, str] = {}
        fill("schedule", [spellings.setdefault(key_of(e.schedule), e.schedule) for e in entries])
    if EntryColumn.AVOID in reader.used:
        _check_requests(reader, entries)
    _read_own_columns(reader, entries)
    return entries


def _parser(
    reader: TableReader, column: Column[Any], names: list[str]
) -> Callable[[Cell], Any] | None:
    """The parser of a column in which one cell's meaning depends on other rows."""
    if column is EntryColumn.AVOID:
        return partial(read_avoid, names=set(map(name_key, names)))
    if column is EntryColumn.EXPIRES:
        return partial(read_expires, day_first=date_order(reader.cells(column)))
    return None


def _read_names(reader: TableReader) -> list[str]:
    names = reader.values(EntryColumn.NAME)
    if EntryColumn.LAST_NAME not in reader.header:
        return names
    firsts, lasts = reader.values(EntryColumn.FIRST_NAME), reader.values(EntryColumn.LAST_NAME)
    return [
        f"{first} {last}".strip() if first or not name else name
        for name, first, last in zip(names, firsts, lasts, strict=True)
    ]


def _read_records(
    reader: TableReader,
    columns: RecordColumns,
    listed: list[PrintedRating],
    live: list[PrintedRating],
    starts: list[PrintedRating],
) -> list[Record]:
    unreadable = {problem.location.row for problem in reader.problems}
    records: list[Record] = []
    for row, monthly, latest, start, games, peak, floor, history in zip(
        reader.rows,
        listed,
        live,
        starts,
        reader.values(columns.games),
        reader.values(columns.peak),
        reader.values(columns.floor),
        reader.values(columns.history),
        strict=True,
    ):
        printed = monthly if latest.rating is None else _latest(monthly, latest, games)
        try:
            # Beside a start rating, the count is the start's own.
            if printed.rating or not start.rating:
                games = games_behind(printed, games)
        except InputError as error:
            if row not in unreadable:
                suspects: list[Column[Any]] = [columns.rating, EntryColumn.LIVE_RATING]
                if games is not None:
                    suspects.insert(0, columns.games)
                blamed = next(column for column in suspects if column in reader.header)
                reader.row(row).refuse(blamed, f"{blamed.heading}: {error}", Stops.RATINGS)
        if floor and printed.rating and floor > printed.rating + 0.5:
            text = (
                f"{columns.floor.heading}: {floor} is above the rating, {printed.rating:g}, and "
                "no rating is below its floor. Correct one of the two."
            )
            reader.row(row).refuse(columns.floor, text)
        records.append(Record(printed.rating, games, peak, floor, history))
    return records


def _latest(monthly: PrintedRating, live: PrintedRating, games: int | None) -> PrintedRating:
    """A live rating with no count of its own takes that of the monthly one."""
    if live.games is None and games is None and not live.uncounted:
        return PrintedRating(live.rating, monthly.games, monthly.uncounted)
    return live


def _mark_outdated(
    reader: TableReader,
    entries: list[Entry],
    listed: list[PrintedRating],
    live: list[PrintedRating],
) -> None:
    """A table with neither `Live rating` nor `Estimate` is taken to hold the latest ratings."""
    if EntryColumn.LIVE_RATING in reader.header:
        for entry, monthly, latest in zip(entries, listed, live, strict=True):
            entry.monthly_rating = monthly.rating
            # The monthly list has no decimals, so a rating with them is live.
            whole = monthly.rating is not None and monthly.rating.is_integer()
            entry.outdated = whole and latest.rating is None
    if EntryColumn.ESTIMATE in reader.used:
        flags = reader.values(EntryColumn.ESTIMATE)
        for entry, flag, latest in zip(entries, flags, live, strict=True):
            entry.estimated = flag and entry.record.rating is not None and latest.rating is None
            entry.outdated |= entry.estimated
    if EntryColumn.POST in reader.used:
        for entry, published in zip(entries, reader.values(EntryColumn.POST), strict=True):
            entry.published = published
            # A crosstable shows the rating that the event was rated from.
            entry.outdated &= published is None


def _read_backgrounds(
    reader: TableReader, entries: list[Entry], starts: list[PrintedRating]
) -> None:
    """Give each unrated entry what is known of the player's strength."""

    def dates(column: Column[date | None], read: Callable[..., date | None]) -> list[date | None]:
        return reader.values(column, partial(read, day_first=date_order(reader.cells(column))))

    for entry, start, age, born, fide, fide_date, cfc, cfc_date in zip(
        entries,
        starts,
        reader.values(EntryColumn.AGE),
        dates(EntryColumn.BIRTH_DATE, read_birth_date),
        reader.values(EntryColumn.FIDE),
        dates(EntryColumn.FIDE_DATE, read_day),
        reader.values(EntryColumn.CFC),
        dates(EntryColumn.CFC_DATE, read_day),
        strict=True,
    ):
        grade = entry.grade
        unrated = [record for record in (entry.record, entry.quick) if record and not record.rating]
        is_known = age or born or fide.rating or cfc.rating or start.rating or grade is not None
        if unrated and is_known:
            games = start.games or max(record.games or 0 for record in unrated)
            entry.background = Background(
                age, born, fide.rating, fide_date, cfc.rating, cfc_date, start.rating, games, grade
            )


def _check_pairing_ratings(reader: TableReader, entries: list[Entry]) -> None:
    for entry in entries:
        if 0 < entry.pairing_rating < (published := round(entry.listed_rating or 0)):
            text = (
                f"Pairing rating: {entry.pairing_rating} is below the published {published}, "
                "which rule 28E1 forbids. Raise or delete it."
            )
            reader.row(entry.row).refuse(EntryColumn.PAIRING_RATING, text)


def _check_requests(reader: TableReader, entries: list[Entry]) -> None:
    """A request that keeps nobody apart is a slip, or names someone who has not entered."""
    names = {name_key(entry.name): entry for entry in entries}
    known = Counter(key for entry in entries for key in entry.keys)
    asked = Counter(key for entry in entries for key in set(map(name_key, entry.avoid)))
    slips = (
        (entry, request, key)
        for entry in entries
        for request, key in zip(entry.avoid, map(name_key, entry.avoid), strict=True)
        if asked[key] == 1 and known[key] <= (key in entry.keys)
    )
    for count, (entry, request, key) in enumerate(slips):
        if key.isdecimal() and 0 < int(key[:9]) <= len(entries) and known["0"]:
            continue  # Some players have yet to be numbered.
        # Looking for a like name is slow, and only the first few problems are read.
        others = [name for name in names if names[name] is not entry] if count < 20 else []
        alike = [name for name in others if set(key.split()) <= set(name.split())]
        alike = alike or get_close_matches(key[:80], others, n=1, cutoff=0.8)
        fix = (
            "Type a player's full name or ID, or the same word beside each of those to keep apart."
        )
        guess = f"Is it {quoted(names[alike[0]].name)}? " if alike else ""
        text = f"Avoid: {quoted(request)} is no other player, and is in no other row. {guess}{fix}"
        stops = Stops.PAIRING if alike else Stops.NOTHING
        reader.row(entry.row).refuse(EntryColumn.AVOID, text, stops)


def _read_own_columns(reader: TableReader, entries: list[Entry]) -> None:
    header, columns = reader.header, reader.unread_columns()
    for column in reader.used.intersection(_ALSO_OWN):
        columns[header.columns[column]] = reader.cells(column)
    for at, cells in sorted(columns.items()):
        if heading := text_or_blank(header.table.cell(header.row, at)).lower():
            for entry, cell in zip(entries, cells, strict=True):
                if cell is not None and (text := text_or_blank(cell)):
                    entry.own_columns[heading] = text
