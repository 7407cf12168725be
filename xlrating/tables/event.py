"""The one reading of an event workbook, which its sheets and every command share."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from xlrating.errors import Problem, Stops, TableError
from xlrating.event.checks import SourceColumns, reconcile
from xlrating.event.entry import Entry
from xlrating.event.section import Event, Format, Section
from xlrating.locations import Location
from xlrating.pairing.round_robin import seeding
from xlrating.report.requirements import membership_problems
from xlrating.tables import quads
from xlrating.tables.attendance import LATE_ENTRY, book_absences, close_gaps, double_entries
from xlrating.tables.cells.values import quoted
from xlrating.tables.charts.columns import Column
from xlrating.tables.details import Details, find_details, read_event_details
from xlrating.tables.entries import EntryTable, read_entry_table
from xlrating.tables.game_checks import GameChecks
from xlrating.tables.games import GameRow, GamesHeader, read_games, required_games_header
from xlrating.tables.input_tables import InputTables
from xlrating.tables.prizes import read_prizes
from xlrating.tables.seating import Roster, Seating
from xlrating.tables.sections import FORMAT, NAME, read_sections
from xlrating.tables.table import InputTable, key_of

UNNAMED_SECTION = "Open"


def read_event(tables: InputTables) -> Event:
    """The event that the input tables describe, with every problem in them. It never raises.

    A problem of the whole event is also among each section's. Sections with no entries are left
    out. Entries with no number or group yet have the ones that pairing would give them.
    """
    details = find_details(tables.event)
    event = read_event_details(details)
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
    def __init__(self, tables: InputTables, event: Event, details: Details) -> None:
        self.tables = tables
        self.event = event
        self.entry_table: EntryTable = read_entry_table(tables.entries, Column.NUMBER)
        self.games_table = tables.games.from_top()
        self.games_header: GamesHeader = required_games_header(self.games_table, "round")
        self.listed = read_sections(tables.sections, event, details) or self._implied(details)
        self.sections = dict(self.listed)
        """By the `key_of` each name: those listed, and the groups that are cut from them."""
        self.rows: dict[str, list[GameRow]] = defaultdict(list)
        """The rows of Games, by their section's key."""

    def run(self) -> None:
        self._sort_entries()
        game_rows, game_problems = read_games(self.games_table, self.games_header)
        self._sort_games(game_rows)
        for parent in self.listed.values():
            if parent.format is Format.QUADS and not quads.is_group(parent.name):
                self._cut_into_groups(parent)
        self._hand_out(self.entry_table.problems, game_problems)
        for section in self._in_order():
            self._fill(section)
            if section.entries:
                self.event.sections.append(section)
            else:
                self.event.problems += section.problems
        self._hand_out_prizes()

    def _implied(self, details: Details) -> dict[str, Section]:
        """Where Sections lists none, each name on Entries is a Swiss."""
        names = map(self.entry_table.section_name, self.entry_table.entries)
        spellings = {key_of(name): name for name in names if name} or {"": UNNAMED_SECTION}
        rows = [[NAME, FORMAT], *([name] for name in spellings.values())]
        return read_sections(InputTable(self.tables.sections.sheet, rows), self.event, details)

    def _section_called(self, name: str) -> Section | None:
        if not name and len(self.listed) == 1:
            return next(iter(self.listed.values()))
        key = key_of(name)
        if key not in self.sections and (group := quads.group_called(name, self.listed.values())):
            self.sections[key] = group
        return self.sections.get(key)

    def _unknown_section(self, name: str) -> str:
        known = ", ".join(section.name for section in self.listed.values())
        fault = f"there is no section {quoted(name)}" if name else "the section is missing"
        return f"{fault}. Type one of: {known}; or add it on {self.tables.sections.sheet}."

    def _sort_entries(self) -> None:
        names = list(map(self.entry_table.section_name, self.entry_table.entries))
        sections = {name: self._section_called(name) for name in dict.fromkeys(names)}
        for entry, name in zip(self.entry_table.entries, names, strict=True):
            if entry.withdrawn_from == 1 and not entry.number:
                continue  # Signed up, but never came.
            if section := sections[name]:
                section.entries.append(entry)
            else:
                cause, stops = self._unknown_section(name), Stops.PAIRING | Stops.REPORT
                problem = self.entry_table.problem(entry, Column.SECTION, cause, stops)
                self.event.problems.append(problem)

    def _sort_games(self, game_rows: list[GameRow]) -> None:
        table, columns = self.games_table, self.games_header.columns
        names = dict.fromkeys(row.section for row in game_rows)
        sections = {name: self._section_called(name) for name in names}
        keys = {name: key_of(section.name) for name, section in sections.items() if section}
        for row in game_rows:
            if row.section in keys:
                self.rows[keys[row.section]].append(row)
            else:
                text = f"This game's row: {self._unknown_section(row.section)}"
                self.event.problems.append(table.problem(row.at, columns.get("section"), text))

    def _cut_into_groups(self, parent: Section) -> None:
        """A group that has its players and games is closed, so a latecomer moves nobody."""
        if self.rows.get(key_of(parent.name)) or not parent.entries:
            return
        closed, wishes = set(self.listed), []
        for key, section in self.sections.items():
            if section.group_of == parent.name and section.format is Format.QUADS:
                quads.seat_named(parent, section, self.rows.get(key, []))
            if section.entries and self.rows.get(key):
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
                self.entry_table.problem(entry, Column.SECTION, cause, Stops.REPORT)
                for entry in parent.entries
            ]
        for wish in wishes:
            wish.problems += parent.problems

    def _hand_out(self, entry_problems: list[Problem], game_problems: list[Problem]) -> None:
        """Each problem goes to the section of its row, so that it stops no other."""
        of_entries, of_games = {}, {}
        for key, section in self.sections.items():
            of_entries.update({entry.row: section for entry in section.entries})
            if game_problems:
                of_games.update({row.at + 1: section for row in self.rows[key]})
        header_row = self.entry_table.header.row + 1
        for problem in entry_problems:
            if problem.location.row in of_entries:
                of_entries[problem.location.row].problems.append(problem)
            elif problem.location.row <= header_row:
                self.event.problems.append(problem)
        for problem in game_problems:
            of_games.get(problem.location.row, self.event).problems.append(problem)

    def _in_order(self) -> Iterator[Section]:
        for listed in self.listed.values():
            own = [section for section in self.sections.values() if section.group_of == listed.name]
            yield from sorted(own, key=quads.group_order)
            yield listed

    def _fill(self, section: Section) -> None:
        """Number the section's entries, and give them their games and byes."""
        rows = self.rows[key_of(section.name)]
        roster = Roster(section.entries, self.entry_table.entries)
        _number(section.entries, rows)
        section.entries.sort(key=lambda entry: entry.number)
        section.problems += self._entry_problems(section)
        if len({entry.number for entry in section.entries}) < len(section.entries):
            return

        table, header = self.games_table, self.games_header
        seating = Seating(section, roster)
        for row in rows:
            if not row.round and row.white:
                text = "This game has no round. Type its number."
                section.problems.append(table.problem(row.at, header.columns["round"], text))
        if section.games_per_round > 1:
            rows = sorted(rows, key=lambda row: (row.round, row.white or ()))
        section.problems += seating.add(table, header, [row for row in rows if row.round])
        seating.finish()
        book_absences(section, seating.taken, self.entry_table)
        # Where a row could not be read, its players would seem to have no game.
        if not any(problem.stops is Stops.EVERYTHING for problem in section.problems):
            checks = GameChecks(table, header, self.entry_table)
            gaps = close_gaps(section, seating.taken, self.entry_table)
            section.problems += checks.stray_round(section) or gaps
            section.problems += double_entries(section, self.entry_table)
            section.problems += [*checks.swiss_games(section), *checks.absent_players(section)]

    def _entry_problems(self, section: Section) -> list[Problem]:
        columns = self.entry_table.header.columns
        pointed_at = SourceColumns(columns[Column.NUMBER] + 1, columns.get(Column.ID, -1) + 1)
        last_day = section.end_date or self.event.end_date or self.event.start_date
        problems = reconcile(section, pointed_at) + membership_problems(section, last_day, columns)
        return self.entry_table.table.on_sheet(problems)

    def _hand_out_prizes(self) -> None:
        headings = self.entry_table.table.rows[self.entry_table.header.row]
        own_headings = [str(heading).strip() for heading in headings if heading]
        prizes, problems = read_prizes(self.tables.prizes, own_headings)
        self.event.problems += problems
        for prize in prizes:
            key = key_of(prize.section)
            if key and self._section_called(prize.section) is None:
                text = f"{prize.name}: {self._unknown_section(prize.section)}"
                problem = Problem(text, Location(row=prize.row), Stops.AWARDS)
                self.event.problems += self.tables.prizes.from_top().on_sheet([problem])
            for section in self.event.sections:
                if key in ("", key_of(section.name), key_of(section.group_of)):
                    section.prizes.append(prize)


def _number(entries: list[Entry], rows: list[GameRow]) -> None:
    """Number by rating those who have no number (28A). Late entries follow the rest (28B)."""
    new = sorted((entry for entry in entries if not entry.number), key=seeding)
    if new:
        # Pasted rounds leave No blank, and then only its unplayed rounds mark a late entry.
        missed = Counter(row.white.name for row in rows if row.white and row.why == LATE_ENTRY)
        new.sort(key=lambda entry: missed[entry.name])
        # A number that a game still holds is never given to someone else.
        in_games = [side.number for row in rows for side in (row.white, row.black) if side]
        last = max(entry.number for entry in entries)
        for number, entry in enumerate(new, max([last, *in_games]) + 1):
            entry.number = number
