"""The one reading of an event workbook, which its sheets and every command share."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from xlrating.errors import Problem, Stops, TableError, located
from xlrating.event.checks import SourceColumns, reconcile
from xlrating.event.entry import Entry
from xlrating.event.section import Event, Format, Section
from xlrating.event.team_names import unify_spellings
from xlrating.pairing.round_robin import seeding
from xlrating.tables import quads
from xlrating.tables.attendance import LATE_ENTRY, Attendance
from xlrating.tables.cells.values import quoted
from xlrating.tables.entry_checks import (
    check_entries,
    check_memberships,
    check_settings,
    check_teams,
)
from xlrating.tables.entry_columns import EntryColumn
from xlrating.tables.event_details import (
    STOPS_RATING,
    SectionColumn,
    find_details,
    read_event_details,
    read_sections,
)
from xlrating.tables.game_list import GameColumn, GameRow, read_games, required_games_header
from xlrating.tables.input_tables import InputTables
from xlrating.tables.players import EntryTable, read_entry_table, require_headings
from xlrating.tables.prizes import add_prizes
from xlrating.tables.seating import Roster, Seating, seat_extra_games
from xlrating.tables.table import Header, InputTable, RowReader, key_of, required_header

UNNAMED_SECTION = "Open"


@dataclass(kw_only=True)
class InputEvent(Event):
    """An event with where it stands in its workbook, for the commands that write to it.

    A header has no columns where its headings are lost, which is a problem that stops everything.
    """

    entry_table: EntryTable
    games_header: Header
    sections_header: Header
    listed: list[Section] = field(default_factory=list)
    """A section for each row of Sections, even one that has no entries or is cut into quads."""
    game_problems: list[Problem] = field(default_factory=list)
    """Those of the rows of Games that cannot be read."""
    rows_by_section: dict[str, list[GameRow]] = field(default_factory=lambda: defaultdict(list))

    def game_rows(self, section: Section) -> list[GameRow]:
        """The section's rows of Games, even those whose players are no longer entered."""
        return self.rows_by_section[key_of(section.name)]


def read_event(tables: InputTables) -> InputEvent:
    """The event that the input tables describe, with every problem in them. It never raises.

    A problem of the whole event is also among each section's. Sections with no entries are left
    out. Entries with no number or group yet have the ones that pairing would give them.
    """
    details = find_details(tables.event)
    event = InputEvent(
        [],
        entry_table=EntryTable(Header(tables.entries)),
        games_header=Header(tables.games),
        sections_header=Header(tables.sections),
    )
    read_event_details(details, event)
    try:
        _Reading(tables, event, details).run()
    except TableError as error:
        event.sections = []
        event.problems += error.problems
    event.problems = list(dict.fromkeys(details.problems + event.problems))
    for section in event.sections:
        section.problems = list(dict.fromkeys(event.problems + section.problems))
    return event


class _Reading:
    def __init__(self, tables: InputTables, event: InputEvent, details: RowReader) -> None:
        self.tables = tables
        self.event = event
        self.entry_table = read_entry_table(tables.entries, EntryColumn.NUMBER, rated=False)
        event.entry_table = self.entry_table
        event.games_header = required_games_header(tables.games, GameColumn.ROUND)
        self.listed = self._listed(details) or self._implied(details)
        event.listed = list(self.listed.values())
        self.sections = dict(self.listed)
        """By the `key_of` each name: those listed, and the groups that are cut from them."""
        if any(section.rated for section in self.listed.values()):
            require_headings(self.entry_table.header, EntryColumn.RATING)

    def run(self) -> None:
        self._sort_games()
        self._sort_entries()
        self._set_aside_the_absent()
        for parent in self.listed.values():
            if parent.format is Format.QUADS and not quads.is_group(parent.name):
                self._cut_into_groups(parent)
        self._hand_out_problems()
        sections = list(self._in_order())
        # Extra games name the players of other sections, who must have their numbers by then.
        for section in sorted(sections, key=lambda section: not section.has_standings):
            if section.has_standings:
                self._fill(section)
            else:
                self._fill_extra_games(section)
            _waive_problems(section, self.tables.entries.sheet)
        for section in sections:
            if section.entries:
                self.event.sections.append(section)
            else:
                self.event.problems += section.problems
        add_prizes(self.event, self.tables.prizes, self.entry_table.own_headings, self.event.listed)
        check_teams(self.event, self.entry_table)
        unify_spellings(entry for section in self.event.sections for entry in section.entries)

    def _listed(self, details: RowReader) -> dict[str, Section]:
        needed = SectionColumn.NAME, SectionColumn.FORMAT
        try:
            header = required_header(self.tables.sections, SectionColumn, *needed)
        except TableError as error:
            self.event.problems += error.problems
            return {}
        self.event.sections_header = header
        return read_sections(header, self.event, details, self.entry_table.own_headings)

    def _implied(self, details: RowReader) -> dict[str, Section]:
        """Where Sections lists none, each name on Entries is a Swiss."""
        names = {key_of(e.section): e.section for e in self.entry_table.entries if e.section}
        rows = [[name] for name in names.values() or [UNNAMED_SECTION]]
        header = Header(InputTable(self.tables.sections.sheet, rows), 0, {SectionColumn.NAME: 1})
        sections = read_sections(header, self.event, details, ())
        for section in sections.values():
            section.row = 0
        return sections

    def _section_called(self, name: str) -> Section | None:
        if not name:
            listed = self.event.listed
            main = [section for section in listed if section.has_standings] or listed
            return main[0] if len(main) == 1 else None
        key = key_of(name)
        if key not in self.sections and (group := quads.group_called(name, self.listed.values())):
            self.sections[key] = group
        return self.sections.get(key)

    def _unknown_section(self, name: str) -> str:
        known = ", ".join(section.name for section in self.listed.values())
        fault = f"there is no section {quoted(name)}" if name else "the section is missing"
        return f"{fault}. Type one of: {known}; or add it on {self.tables.sections.sheet}."

    def _sort_entries(self) -> None:
        names = dict.fromkeys(entry.section for entry in self.entry_table.entries)
        sections = {name: self._section_called(name) for name in names}
        seated = self._seated_in_one_section() if sections.get("", True) is None else {}
        for entry in self.entry_table.entries:
            section = sections[entry.section]
            if not (section or entry.section):
                section = seated.get((entry.number, entry.name.casefold()))
            if section:
                section.entries.append(entry)
            elif entry.withdrawn_from != 1 or entry.number:
                cause, stops = self._unknown_section(entry.section), Stops.PAIRING | Stops.REPORT
                problem = self.entry_table.problem(entry, EntryColumn.SECTION, cause, stops)
                self.event.problems.append(problem)

    def _seated_in_one_section(self) -> dict[tuple[int, str], Section]:
        """By number and name. Adding a second section must not unseat those who have no Section."""
        found: dict[tuple[int, str], dict[str, Section]] = defaultdict(dict)
        for section in self.sections.values():
            for row in self.event.game_rows(section) if section.has_standings else ():
                for side in filter(None, (row.white, row.black)):
                    found[side.number, side.name.casefold()][section.name] = section
        return {player: own.popitem()[1] for player, own in found.items() if len(own) == 1}

    def _sort_games(self) -> None:
        event, header = self.event, self.event.games_header

        def has_two_games(name: str) -> bool:
            section = self._section_called(name)
            return bool(section and section.games_per_round == 2)

        rows, event.game_problems = read_games(header, has_two_games=has_two_games)
        names = dict.fromkeys(row.section for row in rows)
        sections = {name: self._section_called(name) for name in names}
        lists = {name: event.game_rows(section) for name, section in sections.items() if section}
        for row in rows:
            if row.section in lists:
                lists[row.section].append(row)
            else:
                text = f"This game's row: {self._unknown_section(row.section)}"
                event.problems.append(header.problem(row.row, GameColumn.SECTION, text))

    def _set_aside_the_absent(self) -> None:
        """Those who are Out from the start, or unmarked where others are Here, and in no game."""
        families: dict[str, list[Section]] = defaultdict(list)
        for section in self.sections.values():
            families[section.group_of or section.name].append(section)
        for family in families.values():
            takes_attendance = any(section.takes_attendance for section in family)
            rows = [row for section in family for row in self.event.game_rows(section)]
            for section in family:
                section.absent = _absent(section.entries, rows, takes_attendance)
                gone = {entry.row for entry in section.absent}
                section.entries = [entry for entry in section.entries if entry.row not in gone]

    def _cut_into_groups(self, parent: Section) -> None:
        """A group that has its players and games is closed, so a latecomer moves nobody."""
        if self.event.game_rows(parent) or not parent.entries:
            return
        closed, wishes = set(self.listed), []
        for key, section in self.sections.items():
            if section.group_of == parent.name and section.format is Format.QUADS:
                quads.seat_named(parent, section, self.event.game_rows(section))
            if section.entries and self.event.game_rows(section):
                closed.add(key)
            elif section.group_of == parent.name:
                wishes.append(section)
        if formed := quads.cut(parent, wishes, closed, self.entry_table):
            for section in (parent, *wishes):
                section.entries = []
            self.sections.update((key_of(group.name), group) for group in formed)
        elif closed > self.listed.keys():
            cause = (
                "is in no group. Undo a group's pairing and pair again; or type a small Swiss as "
                "the Section, or 1 under Out."
            )
            parent.problems += [
                self.entry_table.problem(entry, EntryColumn.SECTION, cause, Stops.REPORT)
                for entry in parent.entries
            ]
        for wish in wishes:
            wish.problems += parent.problems

    def _hand_out_problems(self) -> None:
        """Each problem goes to the section of its row, so that it stops no other."""
        event, of_entries, of_games = self.event, {}, {}
        for section in self.sections.values():
            of_entries.update({entry.row: section for entry in section.entries})
            if event.game_problems:
                of_games.update({row.row: section for row in event.game_rows(section)})
        entry_rows = {entry.row for entry in self.entry_table.entries}
        for problem in self.entry_table.problems:
            if problem.location.row in of_entries:
                of_entries[problem.location.row].problems.append(problem)
            elif problem.location.row not in entry_rows:
                event.problems.append(problem)
        for problem in event.game_problems:
            of_games.get(problem.location.row, event).problems.append(problem)

    def _in_order(self) -> Iterator[Section]:
        for listed in self.listed.values():
            own = [section for section in self.sections.values() if section.group_of == listed.name]
            yield from sorted(own, key=quads.group_order)
            yield listed

    def _fill(self, section: Section) -> None:
        """Number the section's entries, and give them their games and byes."""
        rows = self.event.game_rows(section)
        roster = Roster(section.entries, self.entry_table.entries)
        _number(section, rows)
        section.entries.sort(key=lambda entry: entry.number)
        section.problems += self._conflicts(section)
        section.problems += check_memberships(
            self.event, section, section.entries, self.entry_table
        )
        if len({entry.number for entry in section.entries}) < len(section.entries):
            return

        header = self.event.games_header
        seating = Seating(section, roster)
        for row in rows:
            if not row.round and row.white:
                text = "This game has no round. Type its number."
                section.problems.append(header.problem(row.row, GameColumn.ROUND, text))
        if section.games_per_round > 1:
            rows = sorted(rows, key=lambda row: (row.round, row.part, row.white or ()))
        section.problems += seating.add(header, [row for row in rows if row.round])
        seating.finish()
        attendance = Attendance(section, seating.taken, self.entry_table, header)
        section.problems += attendance.book_absences()
        # Where a row could not be read, its players would seem to have no game.
        if not any(problem.stops is Stops.EVERYTHING for problem in section.problems):
            of_games = list(attendance.check())
            section.problems += [*check_entries(section, self.entry_table), *of_games]
            section.problems += check_settings(section, self.event.sections_header)

    def _fill_extra_games(self, section: Section) -> None:
        """Its players bring along the problems of their rows on Entries."""
        rows, everyone = self.event.game_rows(section), self.entry_table.entries
        players = seat_extra_games(section, self.event.games_header, rows, everyone)
        their_rows = {entry.row for entry in players}
        section.problems += (p for p in self.entry_table.problems if p.location.row in their_rows)
        section.problems += self._conflicts(section)
        section.problems += check_memberships(self.event, section, players, self.entry_table)

    def _conflicts(self, section: Section) -> list[Problem]:
        columns = self.entry_table.header.columns
        pointed_at = SourceColumns(columns[EntryColumn.NUMBER], columns.get(EntryColumn.ID, 0))
        return located(reconcile(section, pointed_at), self.tables.entries.sheet)


def _absent(entries: list[Entry], rows: list[GameRow], takes_attendance: bool) -> list[Entry]:
    missing = [
        entry
        for entry in entries
        if entry.withdrawn_from == 1
        or (takes_attendance and not (entry.here or entry.number or 1 in entry.byes))
    ]
    sides = {side for row in rows for side in (row.white, row.black) if side} if missing else ()
    in_games = {side.number or side.name.casefold() for side in sides}
    return [
        entry for entry in missing if in_games.isdisjoint((entry.number, entry.name.casefold()))
    ]


def _waive_problems(section: Section, entries_sheet: str) -> None:
    """Drop the problems of those who never came, and let none stop what the section lacks."""
    no_shows = {entry.row for entry in section.entries if section.never_came(entry)}
    kept = []
    for problem in section.problems:
        is_of_entry = problem.location.sheet == entries_sheet
        if not (section.has_standings or is_of_entry):
            # With no entries, the section's problems become the event's, whose ratings stand.
            can_stop = STOPS_RATING if section.entries else Stops.REPORT
        elif problem.stops is Stops.EVERYTHING:
            can_stop = Stops.EVERYTHING
        elif is_of_entry and problem.location.row in no_shows:
            continue
        else:
            can_stop = Stops.EVERYTHING if section.rated else ~STOPS_RATING
        kept.append(replace(problem, stops=problem.stops & can_stop))
    section.problems = kept


def _number(section: Section, rows: list[GameRow]) -> None:
    """Number by rating those who have no number (28A). Late entries follow the rest (28B)."""
    new = sorted((entry for entry in section.entries if not entry.number), key=seeding)
    if new:
        # Pasted rounds leave No blank, and then only its unplayed rounds mark a late entry.
        missed = Counter(row.white.name for row in rows if row.white and row.why == LATE_ENTRY)
        new.sort(key=lambda entry: missed[entry.name])
        # A number that a game still holds is never given to someone else.
        in_games = [side.number for row in rows for side in (row.white, row.black) if side]
        last = max(entry.number for entry in (*section.entries, *section.absent))
        for number, entry in enumerate(new, max([last, *in_games]) + 1):
            entry.number, entry.number_is_tentative = number, True
