"""What a new event starts with, from a sign-up list, an earlier event or a club's season."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from xlrating.crosstables.contacts import is_contact_detail
from xlrating.crosstables.delimited import SEPARATORS, split_at
from xlrating.crosstables.layouts import NoResultsError
from xlrating.crosstables.web_page import is_web_page, transcribe_page
from xlrating.errors import FileError, TableError
from xlrating.event.section import Event
from xlrating.rating.event import RatedTable
from xlrating.reading import read_opened
from xlrating.reading.containers import OpenedFile, open_file, text_in, tidy_text
from xlrating.reading.next_event import carried_over, lasting_settings
from xlrating.reading.not_coming import heads_attendance, out_cells
from xlrating.reading.sign_ups import (
    ONE_ROW_EACH,
    ByColumn,
    SignUps,
    find_sign_ups,
    heads_private_details,
)
from xlrating.tables.cells.values import Cell, Rows, is_blank, quoted, text_or_blank, whole_in
from xlrating.tables.columns import HEADER_SEARCH_ROWS
from xlrating.tables.entry_columns import EntryColumn
from xlrating.tables.event import InputEvent
from xlrating.tables.input_tables import InputTables, Role, input_tables
from xlrating.tables.table import key_of
from xlrating.tables.writing import HEADINGS, ByHeading, rows_for, table_of
from xlrating.workbook.templates import EVENT, template_of

DUPLICATE = "Duplicate"
"""The heading of the column that points out who may have signed up twice."""
_LASTING = (
    EntryColumn.TEAM, EntryColumn.GRADE, EntryColumn.STATE, EntryColumn.EXPIRES, EntryColumn.AGE,
    EntryColumn.BIRTH_DATE, EntryColumn.LAST_NAME,
)  # fmt: skip
_NAME, _ID = EntryColumn.NAME.heading, EntryColumn.ID.heading
_SECTION, _OUT = EntryColumn.SECTION.heading, EntryColumn.OUT.heading
_OF_ONE_EVENT = re.compile(
    r"\b(paid|pay\w*|fees?|owes?|due|amount|balance|order|check\w*|time\w*|date|duplicate|list)\b",
    re.IGNORECASE,
)
_NO_NAME = re.compile(
    r"[\W\d]*|.*[:@].*|(rating|rtg|uscf|id|grade|total|section)\b.*\d.*", re.IGNORECASE | re.DOTALL
)
_RATING_IN_A_NAME = re.compile(r"\b\d{3,}\b")


@dataclass
class EntryList:
    players: list[ByHeading]
    notes: list[str]
    """What the director should be told of them."""
    contact_columns: list[str]
    """The headings under which the file has contact details."""
    settings: dict[Role, Rows] = field(default_factory=dict)
    """The other input tables of an earlier event."""

    @property
    def rows(self) -> Rows:
        """The rows of Entries, header first."""
        return table_of(self.players, HEADINGS[Role.ENTRIES])


def entries_from(path: Path, *, with_contacts: bool = False) -> EntryList:
    """Read the players of any file that lists some. Results give them their new ratings."""
    file = open_file(path)
    try:
        found = read_opened(file)
    except TableError as refusal:
        lists = _sign_up_lists(file)
        holds_no_results = isinstance(refusal, NoResultsError)
        if any(holds_no_results or one.asks_for_byes_by_round() for one in lists.values()):
            return _from_sign_ups(lists, path, with_contacts)
        if holds_no_results:
            raise FileError(
                f"{path} has no column of players' names. Head one Name, or two First name and "
                "Last name."
            ) from None
        raise
    if not isinstance(found, Event):
        return _from_season(found[0], file)
    has_games = any(entry.rated_games for section in found.sections for entry in section.entries)
    if lists := {} if has_games else _sign_up_lists(file):
        return _from_sign_ups(lists, path, with_contacts)
    return _from_event(found, file, with_contacts)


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


def _from_sign_ups(lists: dict[str, SignUps], path: Path, with_contacts: bool) -> EntryList:
    """Sheets with the same headings are one list, and each names its players' section."""
    fullest = max(lists.values(), key=lambda one: (len(one.fields), len(one.rows)))
    alike = {sheet: one for sheet, one in lists.items() if one.fields == fullest.fields}
    sections = [sheet for sheet in alike if not heads_attendance(sheet)]
    players: list[ByHeading] = []
    own: list[dict[str, Cell]] = []
    for sheet, one in alike.items():
        for player in one.players():
            players.append(_by_heading(player.cells))
            own.append(player.own)
            if len(alike) > 1 and heads_attendance(sheet):
                player.own[sheet] = "yes"
            elif len(sections) > 1:
                players[-1].setdefault(_SECTION, sheet)
    if not players:
        raise FileError(f"{path} has a header row, but no players under it. Type them in.")
    spellings: dict[str, Cell] = {}
    for cells in (cells for cells in players if key_of(cells.get(_SECTION))):
        cells[_SECTION] = spellings.setdefault(key_of(cells[_SECTION]), cells[_SECTION])
    # A section may be called Waitlist, and a name may end in (withdrawn).
    telling = [
        {_NAME: cells[_NAME], _SECTION: cells.get(_SECTION)} | others
        for cells, others in zip(players, own, strict=True)
    ]
    for cells, others, out in zip(players, own, out_cells(telling), strict=True):
        # A list's own Out may name the round, as ours does.
        cells[_OUT] = whole_in(others.get(_OUT)) or out
    _question_what_is_no_name(players, path)
    notes = _left_out("sheets", [sheet for sheet in lists if sheet not in alike])
    return _entry_list(players, own, notes, with_contacts)


def _question_what_is_no_name(players: list[ByHeading], path: Path) -> None:
    """A few such rows may be remarks or totals. More mean that the list was misread."""
    has_ratings = any(EntryColumn.RATING.heading in player for player in players)
    odd = [
        player
        for player in players
        if (name := str(player[_NAME]))
        and (_NO_NAME.fullmatch(name) or (not has_ratings and _RATING_IN_A_NAME.search(name)))
    ]
    if len(odd) > max(1, len(players) / 4):
        raise FileError(
            f"{path} has {quoted(odd[0][_NAME])} and others like it where names should be. "
            + ONE_ROW_EACH
        )
    for player in odd:
        player[_OUT] = player[_OUT] or "A player?"


def _from_event(event: Event, file: OpenedFile, with_contacts: bool) -> EntryList:
    sections = carried_over(event)
    entries = [entry for section in sections for entry in section.entries]
    header, *rows = rows_for(Event(sections))[Role.ENTRIES]
    spellings: dict[str, str] = {}
    if isinstance(event, InputEvent) and file.workbook and template_of(file.workbook) is EVENT:
        settings = lasting_settings(input_tables(file.workbook))
        typed = map(text_or_blank, event.entry_table.header.unknown.values())
        spellings = {heading.lower(): heading for heading in typed}
    else:
        details = lasting_settings(InputTables.of(rows_for(event)))[Role.EVENT]
        settings = {Role.EVENT: details}
    blank: ByHeading = {EntryColumn.NUMBER.heading: ""}
    if len(sections) == 1 and len(settings.get(Role.SECTIONS, ())) <= 2:
        blank[_SECTION] = ""
    players = [dict(zip(map(str, header), row, strict=True)) | blank for row in rows]

    used = dict.fromkeys(key for entry in entries for key in entry.own_columns)
    headings = {key: spellings.get(key, key.capitalize()) for key in used if not _is_ours(key)}
    stale = {key for key in headings if _OF_ONE_EVENT.search(key) or heads_attendance(key)}
    own: list[dict[str, Cell]] = [
        {headings[key]: entry.own_columns.get(key) for key in headings if key not in stale}
        for entry in entries
    ]
    notes = _left_out("columns of the earlier event", sorted(headings[key] for key in stale))
    if any(entry.estimated for entry in entries):
        notes.insert(0, _about_estimates({one.kind.name for one in sections if one.kind}))
    found = _entry_list(players, own, notes, with_contacts)
    found.settings = settings
    return found


def _from_season(season: RatedTable, file: OpenedFile) -> EntryList:
    leaderboard = find_sign_ups(season.table)
    if leaderboard is None or not leaderboard.rows:
        raise FileError(f"{file.path} lists no players. Name a sign-up list, an event or a season.")
    # The leaderboard leaves out what the club's own list says of its members.
    listed = (cells for one in _sign_up_lists(file).values() for cells, _ in one.players())
    details: dict[Cell, ByColumn] = defaultdict(dict)
    for cells in listed:
        details[cells[EntryColumn.NAME]] |= {key: cells[key] for key in _LASTING if key in cells}
    players = []
    for cells, _ in leaderboard.players():
        cells[EntryColumn.ESTIMATE] = "" if cells[EntryColumn.RATING] == "Unr" else "yes"
        players.append(_by_heading(cells | details[cells[EntryColumn.NAME]]))
    return _entry_list(players, [{}] * len(players), [_about_estimates({season.system})], False)


def _by_heading(cells: ByColumn) -> ByHeading:
    return {column.heading: cell for column, cell in cells.items()}


def _about_estimates(systems: set[str]) -> str:
    note = "The new ratings are carried over, and marked as estimates."
    if systems - {"regular"}:
        note += f" They are {' or '.join(sorted(systems))} ratings, as each section was rated."
    return note


def _left_out(what: str, names: Sequence[str]) -> list[str]:
    return [f"Left out these {what}: {_listed(map(quoted, names))}."] if names else []


def _listed(items: Iterable[str]) -> str:
    return ", ".join(dict.fromkeys(items))


def _entry_list(
    players: list[ByHeading],
    own: Sequence[Mapping[str, Cell]],
    notes: list[str],
    with_contacts: bool,
) -> EntryList:
    """Add the list's own columns to each player, and point out the repeats."""
    headings = dict.fromkeys(heading for cells in own for heading in cells)
    private = set(filter(heads_private_details, headings))
    # Under one of our headings, a column that was not taken for ours would now be.
    renamed = {one: f"{one} (list)" if _is_ours(one) else one for one in headings}
    contact_columns = []
    for player, cells in zip(players, own, strict=True):
        for heading, cell in cells.items():
            if is_blank(cell):
                continue
            is_private = heading in private or is_contact_detail(text_or_blank(cell))
            if is_private:
                contact_columns.append(heading)
            if with_contacts or not is_private:
                player[renamed[heading]] = cell
    if contact_columns and not with_contacts:
        notes.append(f"Left out the contact details under {_listed(map(quoted, contact_columns))}.")
    if repeated := _mark_duplicates(players):
        notes.append(
            f"May be listed twice (see the column {DUPLICATE}): {_listed(repeated)}. "
            "Every row is kept, so delete any that is not wanted."
        )
    return EntryList(players, notes, list(dict.fromkeys(contact_columns)))


def _is_ours(heading: str) -> bool:
    return EntryColumn.named(heading) not in (None, EntryColumn.NOTES)


def _mark_duplicates(players: list[ByHeading]) -> list[str]:
    """Mark each row that repeats an earlier one's ID or name, and return those rows' names."""
    first_with: dict[tuple[str, str], ByHeading] = {}
    repeated = []
    for player in (player for player in players if player.get(_OUT) != 1):
        member_id, name = str(player.get(_ID) or ""), str(player.get(_NAME) or "")
        words = sorted(name.casefold().replace(",", " ").split())
        keys = {"ID": member_id if member_id.isdigit() else "", "name": " ".join(words)}
        for what, key in keys.items():
            first = first_with.setdefault((what, key), player)
            if key and first is not player and DUPLICATE not in player:
                player[DUPLICATE] = f"Same {what} as {first.get(_NAME)}, above"
                repeated.append(name)
    return repeated
