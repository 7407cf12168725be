"""The columns of a wall chart that describe the players."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from xlrating.errors import InputError, Problem, Stops
from xlrating.event.entry import Entry, History, Published, Record
from xlrating.limits import MAX_ROUNDS
from xlrating.tables.cells.dates import date_order, read_expiry
from xlrating.tables.cells.ratings import (
    MissingCountError,
    PrintedRating,
    games_behind,
    read_games,
    read_rating,
)
from xlrating.tables.cells.values import (
    Cell,
    Rows,
    as_number,
    cell_at,
    is_blank,
    quoted,
    read_flag,
    read_text,
    read_whole,
    remembered,
    text_of,
    tried,
)
from xlrating.tables.charts.background_cells import BACKGROUND, read_backgrounds
from xlrating.tables.charts.body import ChartBody
from xlrating.tables.charts.column_checks import doubtful_columns
from xlrating.tables.charts.columns import TEAMS, Column
from xlrating.tables.charts.header import Header

_HISTORIES = {
    History.MIXED: ("", "mixed", "0", "no", "none"),
    History.ALL_WINS: ("all wins", "wins", "w"),
    History.ALL_LOSSES: ("all losses", "losses", "l"),
}


class RecordColumns(NamedTuple):
    """The columns that hold a player's record in one rating system."""

    rating: Column
    games: Column
    peak: Column
    floor: Column
    history: Column


PLAIN = RecordColumns(Column.RATING, Column.GAMES, Column.PEAK, Column.FLOOR, Column.HISTORY)
QUICK = RecordColumns(
    Column.QUICK_RATING,
    Column.QUICK_GAMES,
    Column.QUICK_PEAK,
    Column.QUICK_FLOOR,
    Column.QUICK_HISTORY,
)


def read_entries(
    rows: Rows, header: Header, indexes: Sequence[int]
) -> tuple[list[Entry], list[Problem]]:
    """The players in these rows of a list, with the problems of their cells and of the headings.

    A bad cell reads as blank, and a missing number as 0. Nothing is raised.
    """
    body = ChartBody(rows, header, indexes)
    entries = read_players(body)
    if not body.has(Column.NUMBER):
        for entry in entries:
            entry.number = 0
    return entries, [*doubtful_columns(body), *cell_problems(body, entries)]


def cell_problems(body: ChartBody, entries: list[Entry]) -> list[Problem]:
    """The problems of the cells read so far, each worded with its player and heading."""
    if not body.problems:
        return []
    headings = {position: column.heading for column, position in body.header.columns.items()}
    headings |= {position: f"round {number}" for number, position in body.header.rounds.items()}
    by_row = {entry.row: entry for entry in entries}
    return [
        replace(
            bad, text=f"{by_row[bad.location.row]}, {headings[bad.location.column - 1]}: {bad.text}"
        )
        for bad in body.problems
    ]


def read_players(body: ChartBody) -> list[Entry]:
    """The entries, as yet without results. With no column of numbers, the rows are counted."""
    if body.has(Column.NUMBER):
        numbers = body.read(Column.NUMBER, _read_player_number)
    else:
        numbers = list(range(1, len(body) + 1))
    listed = body.read(Column.RATING, read_rating)
    live = body.read(Column.LIVE_RATING, read_rating)
    starts = body.read(Column.START_RATING, read_rating)
    names, ids = _read_names(body), body.read(Column.ID, _read_id)
    records = _read_records(body, PLAIN, listed, live, starts)
    entries = list(map(Entry, numbers, names, ids, [[] for _ in numbers], records))
    for entry, row in zip(entries, body.row_numbers, strict=True):
        entry.row = row
    if body.has(Column.STATE):
        for entry, state in zip(entries, body.read(Column.STATE, text_of), strict=True):
            entry.state = state
    _mark_outdated(body, entries, listed, live)
    if body.has(Column.QUICK_RATING):
        quick = body.read(Column.QUICK_RATING, read_rating)
        records = _read_records(body, QUICK, quick, quick, starts)
        for entry, record in zip(entries, records, strict=True):
            entry.quick = record
    if body.has(Column.POST):
        for entry, published in zip(entries, body.read(Column.POST, _read_post), strict=True):
            entry.published = published
            # A crosstable shows the rating that the event was rated from.
            entry.outdated &= published is None
    if body.has(Column.EXPIRES):
        _read_expiry_dates(body, entries)
    if body.has(*BACKGROUND):
        read_backgrounds(body, entries, starts)
    _read_event_columns(body, entries)
    _read_own_columns(body, entries)
    if body.problems:
        _weigh_id_problems(body, entries)
    return entries


def _mark_outdated(
    body: ChartBody, entries: list[Entry], listed: list[PrintedRating], live: list[PrintedRating]
) -> None:
    """A table with neither `Live rating` nor `Estimate` is taken to hold the latest ratings."""
    if body.has(Column.LIVE_RATING):
        for entry, monthly, latest in zip(entries, listed, live, strict=True):
            entry.monthly_rating = monthly.rating
            # The monthly list has no decimals, so a rating with them is live.
            whole = monthly.rating is not None and monthly.rating.is_integer()
            entry.outdated = whole and latest.rating is None
    if body.has(Column.ESTIMATE):
        flags = body.read(Column.ESTIMATE, read_flag)
        for entry, flag, latest in zip(entries, flags, live, strict=True):
            entry.estimated = flag and entry.record.rating is not None and latest.rating is None
            entry.outdated |= entry.estimated


def _read_event_columns(body: ChartBody, entries: list[Entry]) -> None:
    if column := next(filter(body.has, TEAMS), None):
        for entry, team in zip(entries, body.read(column, read_text), strict=True):
            entry.team = team
    if body.has(Column.OUT):
        for entry, first in zip(entries, body.read(Column.OUT, _read_out), strict=True):
            entry.withdrawn_from = first


def _read_out(cell: Cell) -> int | None:
    text = re.sub(r"(?i)^(round|rd|r)\.? ?(?=\d)", "", text_of(cell))
    return read_whole(text, "the first round missed", 1, MAX_ROUNDS) if text else None


def _read_own_columns(body: ChartBody, entries: list[Entry]) -> None:
    """Team, School and Club count among them, since only one of the three names the team."""
    teams = [body.position(column) for column in TEAMS if body.has(column)]
    for position in body.unread_positions() + teams:
        if heading := tried(text_of, cell_at(body.headings, position)):
            for entry, cell in zip(entries, body.cells(position), strict=True):
                if cell is not None and (text := tried(text_of, cell)):
                    entry.own_columns[heading.lower()] = text


def _weigh_id_problems(body: ChartBody, entries: list[Entry]) -> None:
    """An unreadable ID bears on ratings only where it may hide a re-entry."""
    names = Counter(entry.name.casefold() for entry in entries)
    entered_once = {entry.row for entry in entries if names[entry.name.casefold()] == 1}
    for index, problem in enumerate(body.problems):
        if (
            problem.location.column == body.position(Column.ID) + 1
            and problem.location.row in entered_once
        ):
            body.problems[index] = replace(problem, stops=Stops.REPORT)


@remembered
def _read_id(cell: Cell) -> str:
    text = text_of(cell)
    if text.isdigit() or not text:
        return text
    # Cut to a few digits, two IDs would pass for one player re-entered.
    if re.fullmatch(r"\d([.,]\d{0,6})?e\+\d+", text, re.IGNORECASE):
        raise InputError(
            f"{quoted(cell)} is an ID that has lost digits. Type it in again, as Text."
        )
    number = as_number(re.sub(r"[,. ](?=\d{3}\b)", "", text))
    return text if number is None or number % 1 else f"{number:.0f}"


def _read_names(body: ChartBody) -> list[str]:
    names = body.read(Column.NAME, read_text)
    if not body.has(Column.LAST_NAME):
        return names
    firsts = body.read(Column.FIRST_NAME, text_of)
    return [
        f"{first} {last}".strip() if first or not name else name
        for name, first, last in zip(
            names, firsts, body.read(Column.LAST_NAME, text_of), strict=True
        )
    ]


def _read_post(cell: Cell) -> Published | None:
    """Only the audit reads it, so a doubtful cell must not stop the rating."""
    after = tried(read_rating, cell)
    return Published(after.rating, after.games) if after and after.rating else None


def _read_expiry_dates(body: ChartBody, entries: list[Entry]) -> None:
    """Pairing programs print the month first, and words such as Life. No rating depends on it."""
    cells = body.read(Column.EXPIRES, lambda cell: cell)
    day_first = bool(date_order(cells))
    for entry, cell in zip(entries, cells, strict=True):
        if cell:
            entry.expires = tried(lambda cell: read_expiry(cell, day_first), cell)


@remembered
def _read_player_number(cell: Cell) -> int:
    """0 stands for a missing number."""
    return 0 if is_blank(cell) else read_whole(cell, "a player's number", lowest=1)


def _read_records(
    body: ChartBody,
    columns: RecordColumns,
    listed: list[PrintedRating],
    live: list[PrintedRating],
    starts: list[PrintedRating],
) -> list[Record]:
    unreadable = {bad.location.row for bad in body.problems}
    records: list[Record] = []
    for monthly, latest, start, games, peak, floor, history in zip(
        listed,
        live,
        starts,
        body.read(columns.games, read_games),
        body.read(columns.peak, read_peak),
        body.read(columns.floor, read_floor),
        body.read(columns.history, read_history),
        strict=True,
    ):
        printed = monthly if latest.rating is None else _latest(monthly, latest, games)
        try:
            # Beside a start rating, the count is the start's own.
            if printed.rating or not start.rating:
                games = games_behind(printed, games)
        except InputError as error:
            if body.row_numbers[len(records)] not in unreadable:
                missing = isinstance(error, MissingCountError)
                blamed = (columns.rating, Column.LIVE_RATING) if missing else (columns.games,)
                position = body.position(*blamed, columns.rating, Column.LIVE_RATING)
                body.note(len(records), position, str(error), Stops.RATINGS)
        records.append(Record(printed.rating, games, peak, floor, history))
    return records


def _latest(monthly: PrintedRating, live: PrintedRating, games: int | None) -> PrintedRating:
    """A live rating with no count of its own takes that of the monthly one."""
    if live.games is None and games is None and not live.uncounted:
        return monthly._replace(rating=live.rating)
    return live


def read_peak(cell: Cell) -> float | None:
    """A peak rating. None if it is provisional, since only an established one earns a floor."""
    printed = read_rating(cell)
    established = Record(printed.rating, printed.games).established and not printed.uncounted
    return printed.rating if established else None


def read_floor(cell: Cell) -> int | None:
    """A floor. None is blank, or 0."""
    if text_of(cell) in ("", "0"):
        return None
    return read_whole(cell, "a floor", 100, 2200)


def read_history(cell: Cell) -> History:
    """Whether the earlier games were all wins, all losses, or mixed, which a blank means."""
    text = text_of(cell).lower().replace("-", " ").replace("_", " ").strip()
    for history, spellings in _HISTORIES.items():
        if text in spellings:
            return history
    raise InputError(f'{quoted(cell)} is not a history. Type "all wins", "all losses" or nothing.')
