"""The players for a new event, from a sign-up list, an earlier event or a club's season."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from xlrating.crosstables.delimited import SEPARATORS, split_at
from xlrating.crosstables.layouts import NoResultsError
from xlrating.crosstables.web_page import is_web_page, transcribe_page
from xlrating.errors import FileError, Stops, TableError, refuse_if_stopped
from xlrating.event.entry import NO_BACKGROUND, Entry, Published, Record, same_person
from xlrating.event.section import Event, Section
from xlrating.rating.event import RatedSection, RatedTable, Run, rate_sections
from xlrating.rating.floors import HIGHEST_PERSONAL_FLOOR, standing_floor
from xlrating.rating.formulas import nearest
from xlrating.rating.section import RatedPlayer, uses_quick_records
from xlrating.reading import read_opened
from xlrating.reading.containers import OpenedFile, open_file, text_in, tidy_text
from xlrating.reading.sign_ups import SignUps, find_sign_ups
from xlrating.tables.cells.values import Cell, Rows, quoted
from xlrating.tables.columns import HEADER_SEARCH_ROWS, Column
from xlrating.tables.entry_columns import EntryColumn
from xlrating.tables.input_tables import Role
from xlrating.tables.writing import HEADINGS, ByHeading, rows_for, table_of
from xlrating.wording import first_few
from xlrating.workbook.templates import EVENT, template_of

DUPLICATE = "Duplicate"
"""The heading of the column that points out who may have signed up twice."""
_LASTING = (
    EntryColumn.TEAM,
    EntryColumn.GRADE,
    EntryColumn.STATE,
    EntryColumn.EXPIRES,
    EntryColumn.AGE,
    EntryColumn.BIRTH_DATE,
)
_MOST_NAMED = 30
_NAME, _ID, _SECTION = EntryColumn.NAME.heading, EntryColumn.ID.heading, EntryColumn.SECTION.heading


class EntryList(NamedTuple):
    """The rows of an Entries sheet, header first, and what the director should be told of them."""

    rows: Rows
    notes: list[str]


def entries_from(path: Path) -> EntryList:
    """Read the players of any file that lists some. Results give them their new ratings."""
    file = open_file(path)
    try:
        found = read_opened(file)
    except TableError as refusal:
        lists = _sign_up_lists(file)
        holds_no_results = isinstance(refusal, NoResultsError)
        if any(holds_no_results or one.asks_for_byes_by_round() for one in lists.values()):
            return _from_sign_ups(lists, path)
        if holds_no_results:
            raise FileError(
                f"{path} has no column of players' names. Head one Name, or two First name and "
                "Last name."
            ) from None
        raise
    if not isinstance(found, Event):
        return _from_season(found[0], file)
    has_games = any(entry.rated_games for section in found.sections for entry in section.entries)
    lists = {} if has_games else _sign_up_lists(file)
    return _from_sign_ups(lists, path) if lists else _from_event(found)


def _sign_up_lists(file: OpenedFile) -> dict[str, SignUps]:
    """The list on each sheet that has one. A text counts as one sheet."""
    path, content, workbook = file
    if not content:
        return {}
    if workbook:
        sheets = {} if template_of(workbook) is EVENT else workbook.sheets
        return {name: found for name, rows in sheets.items() if (found := find_sign_ups(rows))}
    text = tidy_text(text_in(content, path))
    readings = filter(None, map(find_sign_ups, _ways_to_split(text)))
    best = max(readings, key=lambda found: len(found.headings), default=None)
    return {"": best} if best else {}


def _ways_to_split(text: str) -> Iterator[Rows]:
    if is_web_page(text):
        yield transcribe_page(text).rows
        return
    lines = text.split("\n")
    heading = "\n".join(lines[:HEADER_SEARCH_ROWS])
    likeliest = max(SEPARATORS, key=heading.count)
    for separator in SEPARATORS:
        try:
            yield split_at(lines, separator)
        except TableError:
            # Only the right separator pairs the quotation marks, so only its complaint counts.
            if separator == likeliest:
                raise


def _from_sign_ups(lists: dict[str, SignUps], path: Path) -> EntryList:
    """Sheets with the same headings are one list, and each names its players' section."""
    fullest = max(lists.values(), key=lambda one: (len(one.fields), len(one.rows)))
    alike = {sheet: one for sheet, one in lists.items() if one.fields == fullest.fields}
    players: list[ByHeading] = []
    for sheet, one in alike.items():
        section = {_SECTION: sheet} if len(alike) > 1 else {}
        players += [section | _by_heading(cells) for cells in one.players()]
    if not players:
        raise FileError(f"{path} has a header row, but no players under it. Type them in.")
    notes = _left_out("columns", fullest.left_out())
    notes += _left_out("sheets", [sheet for sheet in lists if sheet not in alike])
    return _entry_list(players, notes)


def _from_event(event: Event) -> EntryList:
    sections = _carried_over(event)
    header, *rows = rows_for(Event(sections))[Role.ENTRIES]
    blank: ByHeading = {EntryColumn.NUMBER.heading: ""}
    if len(sections) == 1:
        blank[_SECTION] = ""
    players = [dict(zip(map(str, header), row, strict=True)) | blank for row in rows]
    entries = [entry for section in sections for entry in section.entries]
    own = {heading for entry in entries for heading in entry.own_columns}
    notes = _left_out(
        "columns", sorted(heading for heading in own if not EntryColumn.named(heading))
    )
    if any(entry.estimated for entry in entries):
        systems = {section.kind.name for section in sections if section.kind}
        notes.insert(0, _about_estimates(systems))
    return _entry_list(players, notes)


def _from_season(season: RatedTable, file: OpenedFile) -> EntryList:
    leaderboard = find_sign_ups(season.table)
    if leaderboard is None or not leaderboard.rows:
        raise FileError(f"{file.path} lists no players. Name a sign-up list, an event or a season.")
    # The leaderboard leaves out what the club's own list says of its members.
    listed = (cells for one in _sign_up_lists(file).values() for cells in one.players())
    details: dict[Cell, dict[Column[Any], Cell]] = defaultdict(dict)
    for cells in listed:
        details[cells[EntryColumn.NAME]] |= {
            column: cells[column] for column in _LASTING if column in cells
        }
    players = []
    for cells in leaderboard.players():
        cells[EntryColumn.ESTIMATE] = "" if cells[EntryColumn.RATING] == "Unr" else "yes"
        players.append(_by_heading(cells | details[cells[EntryColumn.NAME]]))
    return _entry_list(players, [_about_estimates({season.system})])


def _by_heading(cells: dict[Column[Any], Cell]) -> ByHeading:
    return {column.heading: cell for column, cell in cells.items()}


def _about_estimates(systems: set[str]) -> str:
    note = "The new ratings are carried over, and marked as estimates."
    if systems - {"regular"}:
        note += f" They are {' or '.join(sorted(systems))} ratings, as each section was rated."
    return note


def _left_out(what: str, names: Sequence[str]) -> list[str]:
    return [f"Left out these {what}: {_listed(map(quoted, names))}."] if names else []


def _listed(items: Iterable[str]) -> str:
    return first_few(list(dict.fromkeys(items)), _MOST_NAMED)


def _entry_list(players: list[ByHeading], notes: list[str]) -> EntryList:
    if repeated := _mark_duplicates(players):
        notes.append(
            f"May be listed twice (see the column {DUPLICATE}): {_listed(repeated)}. "
            "Every row is kept, so delete any that is not wanted."
        )
    return EntryList(table_of(players, HEADINGS[Role.ENTRIES]), notes)


def _mark_duplicates(players: list[ByHeading]) -> list[str]:
    """Mark each row that repeats an earlier one's ID or name, and return those rows' names."""
    first_with: dict[tuple[str, str], ByHeading] = {}
    repeated = []
    for player in players:
        member_id, name = str(player.get(_ID) or ""), str(player.get(_NAME) or "")
        words = sorted(name.casefold().replace(",", " ").split())
        keys = {"ID": member_id if member_id.isdigit() else "", "name": " ".join(words)}
        for what, key in keys.items():
            first = first_with.setdefault((what, key), player)
            if key and first is not player and DUPLICATE not in player:
                player[DUPLICATE] = f"Same {what} as {first.get(_NAME)}, above"
                repeated.append(name)
    return repeated


_GROUP = re.compile(r"quad\b.{0,4}|small swiss", re.IGNORECASE)


@dataclass(slots=True)
class _Returner:
    """A person on their way into the next event."""

    entry: Entry
    system: str = ""
    """The rating system of the entry's plain rating, once a section has given it a new one."""

    def take_result(self, player: RatedPlayer, run: Run) -> None:
        old = player.entries[0]
        if uses_quick_records(run.section, run.kind):
            self.entry.quick = _new_record(player, old.published_quick)
        elif self.system in ("", run.kind.name):
            self.system, self.entry.record = run.kind.name, _new_record(player, old.published)
            self.entry.monthly_rating, self.entry.background = None, NO_BACKGROUND
        self.entry.estimated = True


def _carried_over(event: Event) -> list[Section]:
    """Each person once, with no number, byes or results, in the section that they first played."""
    refuse_if_stopped(Stops.RATINGS, event.all_problems())
    sections: dict[str, Section] = {}
    by_id: dict[str, _Returner] = {}
    # A dual-rated section comes twice, and not all of its players need have an ID.
    by_entry: dict[int, _Returner] = {}
    for rated in sorted(rate_sections(event), key=_turn):
        name = _lasting_name(rated.run.section)
        for player in rated.players:
            old = player.entries[0]
            returner = by_entry.get(id(old))
            if old.identity in by_id and same_person(by_id[old.identity].entry, old):
                returner = by_id[old.identity]
            if returner is None:
                returner = by_id[old.identity] = by_entry[id(old)] = _Returner(_fresh(old))
                section = sections.setdefault(name, Section([], name, rated.run.kind))
                section.entries.append(returner.entry)
            if player.calculation.opponents:
                returner.take_result(player, rated.run)
    return list(sections.values())


def _turn(rated: RatedSection) -> tuple[bool, int]:
    """Regular sections come first, so that a blitz side event cannot take the plain rating."""
    return rated.run.kind.name != "regular", rated.run.rules.day.toordinal()


def _fresh(old: Entry) -> Entry:
    return replace(old, number=0, results=[], withdrawn_from=None, outdated=True)


def _lasting_name(section: Section) -> str:
    """Quads are cut afresh each time."""
    return section.group_of or ("Quads" if _GROUP.fullmatch(section.name) else section.name)


def _new_record(player: RatedPlayer, published: Published | None) -> Record:
    """The rating that US Chess published, or else ours, with all that is known to lie behind it."""
    old, new = player.record, replace(player.new_record, rating=player.new_rating)
    if published:
        new.rating = nearest(published.rating)
        if published.games is not None or not new.established:
            new.games = published.games
    if old.peak and new.established:
        new.peak = max(old.peak, new.rating or 0)
    # A floor that was not typed is kept only where the new rating no longer shows it.
    from_the_rating = standing_floor(replace(new, floor=None), player.calculation.rules)
    evident = max(HIGHEST_PERSONAL_FLOOR, from_the_rating)
    if not old.floor and (new.floor or 0) <= evident:
        new.floor = None
    return new
