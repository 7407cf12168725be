"""An event as it would be typed into the event workbook: the reverse of reading it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from math import ceil
from typing import Any

from xlrating.event.entry import Entry, History, Record
from xlrating.event.kind import System
from xlrating.event.result import NOT_PAIRED
from xlrating.event.section import Event, Game, Section, games_of
from xlrating.report.rounds import in_rounds
from xlrating.tables.cells.ratings import format_rating
from xlrating.tables.cells.results import read_two_scores, spell_score, spell_scores
from xlrating.tables.cells.settings import timed_kind
from xlrating.tables.cells.values import Cell, Rows, Value
from xlrating.tables.columns import Column, Columns
from xlrating.tables.entry_columns import PLAIN, QUICK, EntryColumn, RecordColumns
from xlrating.tables.event import UNNAMED_SECTION
from xlrating.tables.event_details import (
    DETAIL_HEADINGS,
    NOT_RATED,
    TIEBREAKS,
    Detail,
    Formulas,
    SectionColumn,
)
from xlrating.tables.game_list import BYE, GameColumn
from xlrating.tables.input_tables import Role
from xlrating.tables.prizes import PRIZE_HEADINGS, prize_row
from xlrating.tables.table import key_of

ByHeading = dict[str, Cell]
_ByColumn = dict[Column[Any], Cell]

HEADINGS: dict[Role, Sequence[str]] = {
    Role.EVENT: DETAIL_HEADINGS,
    Role.SECTIONS: [column.heading for column in SectionColumn.IN_TEMPLATE],
    Role.ENTRIES: [column.heading for column in EntryColumn.IN_TEMPLATE if column.printed],
    Role.GAMES: [column.heading for column in GameColumn.IN_TEMPLATE],
    Role.PRIZES: PRIZE_HEADINGS,
}
"""Those that each input table begins with."""


def rows_for(event: Event) -> dict[Role, Rows]:
    """The input tables, header row first, that `read_event` reads back as this event."""
    named = [with_games(section) for section in _with_own_names(event.sections)]
    details = _details(event)
    settings = [_settings(section) for section in named]
    _move_up_what_is_shared(settings, details)
    entries = (_entry(section, entry) for section, entry in _entered(named))
    games = (row for section in named for row in game_rows(section, section.games))
    prizes = {id(prize): prize for section in named for prize in section.prizes}
    return {
        Role.EVENT: [DETAIL_HEADINGS, *_by_heading(details).items()],
        Role.SECTIONS: table_of(map(_by_heading, settings), HEADINGS[Role.SECTIONS]),
        Role.ENTRIES: table_of(map(_by_heading, entries), HEADINGS[Role.ENTRIES]),
        Role.GAMES: table_of(games, HEADINGS[Role.GAMES]),
        Role.PRIZES: [PRIZE_HEADINGS, *map(prize_row, [*prizes.values(), *event.prizes])],
    }


def _entered(sections: Sequence[Section]) -> Iterator[tuple[Section, Entry]]:
    """Each row of Entries. A player of extra games has one only if no other section has them."""
    main = [section for section in sections if section.has_standings]
    rows = [(section, entry) for section in main for entry in (*section.entries, *section.absent)]
    yield from rows
    people = {(entry.name, entry.member_id) for _, entry in rows}
    for section in (section for section in sections if not section.has_standings):
        for entry in (*section.entries, *section.absent):
            if (entry.name, entry.member_id) not in people:
                people.add((entry.name, entry.member_id))
                yield section, replace(entry, number=0)


def table_of(records: Iterable[Mapping[str, Cell]], headings: Sequence[str]) -> Rows:
    """Rows under these headings, followed by any other that a record fills."""
    filled = [
        {heading: cell for heading, cell in record.items() if cell not in (None, "")}
        for record in records
    ]
    header = list(dict.fromkeys([*headings, *(heading for record in filled for heading in record)]))
    return [header, *([record.get(heading) for heading in header] for record in filled)]


def game_rows(section: Section, games: Iterable[Game]) -> Iterator[dict[str, Value]]:
    """Each game as its row of Games, by heading. Two games of a round share one where they can."""
    names = {entry.number: entry.name for entry in section.entries}
    for game, result in _with_results(section, list(games)):
        # The numbers and rounds of extra games are ours alone.
        round, white, black = (
            (section.round_of(game), game.white, game.black) if section.has_standings else (0, 0, 0)
        )
        cells: list[Value] = [
            section.name,
            round or "",
            game.board or "",
            white or "",
            names[game.white],
            black or "",
            names.get(game.black, BYE),
            result,
            game.why,
        ]
        yield dict(zip(HEADINGS[Role.GAMES], cells, strict=True))


def _with_results(section: Section, games: list[Game]) -> Iterator[tuple[Game, str]]:
    """The games that get a row, each with its cell under Result."""
    by_seats = {(game.round, game.white, game.black): game for game in games}
    in_first_row = set()
    for game in games:
        result = game.score.white.code if game.score and not game.black else spell_score(game.score)
        if section.games_per_round == 2 and game.round % 2:
            seats = (game.black, game.white) if game.black else (game.white, 0)
            second = by_seats.get((game.round + 1, *seats))
            if second and (both := _one_cell_for(game, second, result)) is not None:
                in_first_row.add(second)
                result = both
        if game not in in_first_row:
            yield game, result


def _one_cell_for(first: Game, second: Game, first_result: str) -> str | None:
    """None where no cell reads back as both games, as for two draws: 1-1 is a win each."""
    if not first.black or first.score is None:
        return first_result if first.score == second.score else None
    both = spell_scores(first.score, second.score)
    is_forfeit = first.score.white.forfeit and both == first_result
    return both if is_forfeit or read_two_scores(both) == (first.score, second.score) else None


def with_games(section: Section) -> Section:
    """A wall chart's results as games. A run of U to the end of a Swiss is a withdrawal."""
    if section.games or any(entry.byes for entry in section.entries):
        return section
    entries = [replace(entry) for entry in in_rounds(section)]
    for entry in entries if section.swiss else ():
        kept = len(entry.results)
        while kept and entry.results[kept - 1] == NOT_PAIRED:
            kept -= 1
        last_round = ceil(kept / section.games_per_round)
        if 0 < (kept := last_round * section.games_per_round) < len(entry.results):
            entry.withdrawn_from = last_round + 1
            entry.results = entry.results[:kept] + [None] * (len(entry.results) - kept)
    return replace(section, entries=entries, games=games_of(entries))


def _with_own_names(given: Sequence[Section]) -> list[Section]:
    """Rows find their section by name, so no two may share one."""
    named: dict[str, Section] = {}
    for number, section in enumerate(given, 1):
        fallback = UNNAMED_SECTION if len(given) == 1 else ""
        name = section.name if key_of(section.name) else fallback
        while not name or key_of(name) in named:
            name = f"{name or 'Section'} {number}"
        named[key_of(name)] = replace(section, name=name)
    return list(named.values())


def _by_heading(cells: _ByColumn) -> ByHeading:
    return {column.heading: cell for column, cell in cells.items()}


def _declared_cells(declared: type[Columns], source: object) -> _ByColumn:
    """The cell of each column that is declared to hold one of the source's attributes."""
    columns = (column for column in declared.ALL if column.field)
    return {column: column.spell(getattr(source, column.field)) for column in columns}


def _details(event: Event) -> _ByColumn:
    rules = Formulas.OF_2001.value if event.rules_2001 else None
    order = event.sections[0].tiebreaks if event.sections else ()
    tiebreaks = {label: method.value for label, method in zip(TIEBREAKS, order, strict=False)}
    return {**_declared_cells(Detail, event), **_days(event), Detail.RULES: rules, **tiebreaks}


def _days(dated: Event | Section) -> _ByColumn:
    first, last = dated.start_date, dated.end_date
    if first and last:
        first = min(first, last)
    return {Detail.FIRST_DAY: first, Detail.LAST_DAY: last}


def _settings(section: Section) -> _ByColumn:
    kind = section.kind
    if kind and kind.system is System.QUICK and not any(entry.quick for entry in section.entries):
        kind = replace(kind, dual=False)  # Its plain ratings are the quick ones.
    is_implied = kind in (None, timed_kind(section.time_control))
    options = replace(section.pairing_options, double=section.games_per_round == 2)
    return {
        **_declared_cells(SectionColumn, replace(section, pairing_options=options)),
        **_days(section),
        Detail.TIME_CONTROL: section.time_control if kind or not section.rated else None,
        Detail.RATE_AS: (None if is_implied else str(kind)) if section.rated else NOT_RATED,
        SectionColumn.OPEN_TO: section.open_to and section.open_to.text,
    }


def _move_up_what_is_shared(settings: list[_ByColumn], details: _ByColumn) -> None:
    """What all sections share is typed once, so that changing it on Event changes it for all."""
    shared: list[list[Column[Any]]] = [[Detail.TIME_CONTROL], [Detail.FIRST_DAY, Detail.LAST_DAY]]
    for labels in shared:
        of_sections = {tuple(row[label] for label in labels) for row in settings}
        of_event = tuple(details.get(label) for label in labels)
        if len(of_sections) == 1 and (of_event in of_sections or not any(of_event)):
            for row in settings:
                details.update({label: row.pop(label) for label in labels})


def _entry(section: Section, entry: Entry) -> _ByColumn:
    known = entry.background
    cells: _ByColumn = {
        **_declared_cells(EntryColumn, entry),
        EntryColumn.NUMBER: entry.number or None,
        EntryColumn.NAME: entry.name,
        EntryColumn.ID: entry.member_id,
        EntryColumn.SECTION: section.name,
        EntryColumn.TEAM: entry.team,
        EntryColumn.AGE: known.age,
        EntryColumn.BIRTH_DATE: known.birth_date,
        EntryColumn.FIDE: known.fide,
        EntryColumn.FIDE_DATE: known.fide_date,
        EntryColumn.CFC: known.cfc,
        EntryColumn.CFC_DATE: known.cfc_date,
        EntryColumn.ESTIMATE: "yes" if entry.estimated else None,
        **_record_cells(entry.record, PLAIN),
        **(_record_cells(entry.quick, QUICK) if entry.quick else {}),
    }
    if known.start_rating is not None:
        cells[EntryColumn.START_RATING] = format_rating(
            known.start_rating, known.start_games or None
        )
    if entry.record.rating is None:
        cells[EntryColumn.RATING] = "Unr"
    elif not entry.outdated:
        cells[EntryColumn.LIVE_RATING] = cells[EntryColumn.RATING]
        if entry.monthly_rating not in (None, entry.record.rating):
            cells[EntryColumn.RATING] = entry.monthly_rating
    return cells


def _record_cells(record: Record, columns: RecordColumns) -> _ByColumn:
    """The cells that say all of a record."""
    cells: _ByColumn = {columns.peak: record.peak, columns.floor: record.floor}
    if record.history is not History.MIXED:
        cells[columns.history] = record.history.value
    if record.established:
        cells |= {columns.rating: record.rating, columns.games: record.games}
    elif record.rating is not None:
        cells[columns.rating] = format_rating(record.rating, record.games)
    return cells
