"""Putting what US Chess knows into a list of players, and saying where it differs.

Blanks are filled. Live ratings, expiry dates and estimates are refreshed. All else stays as typed.
"""

from collections.abc import Sequence
from datetime import date
from typing import Any

from xlrating.crosstables.msa import KINDS
from xlrating.errors import Stops
from xlrating.event.entry import ESTABLISHED_GAMES, Entry, same_name
from xlrating.event.kind import Kind
from xlrating.lookup.members import DatedEvent, Member, RatingsBefore
from xlrating.rating.formulas import nearest
from xlrating.tables.cells.ratings import PrintedRating, format_rating, read_games, read_rating
from xlrating.tables.cells.values import Cell, Value, is_blank, read_flag, text_of, tried
from xlrating.tables.columns import Column
from xlrating.tables.entry_columns import PLAIN, QUICK, EntryColumn, RecordColumns, read_floor
from xlrating.tables.players import EntryTable
from xlrating.xlsx.workbook import Write, writes_of

_LETTERS = {kind.name: letters for letters, kind in KINDS.items() if not kind.dual}
_BAD_STANDING = {
    "Inactive": "inactive",
    "Suspended": "suspended",
    "Revoked": "revoked",
    "Deceased": "that of a member who has died",
    "DuplicateId": "a duplicate of another",
}


class Filling:
    """The cells to write into one table, with what the director should know."""

    def __init__(self, table: EntryTable) -> None:
        self.table = table
        self.filled = 0
        """How many players were found."""
        self.doubts: list[str] = []
        """About IDs and memberships, which check-in should settle."""
        self.differences: list[str] = []
        self._cells: dict[Column[Any], dict[int, Value]] = {}

    def doubt(self, entry: Entry, column: Column[Any], cause: str) -> None:
        self.doubts.append(self._remark(entry, column, cause))

    def fill(self, entry: Entry, member: Member | None, kind: Kind, target: DatedEvent) -> bool:
        """Fill in the entry's row. False is a doubt that may yet be settled, as by a renewal."""
        if member is None:
            self.doubt(
                entry, EntryColumn.ID, f"US Chess has no member {entry.member_id}. Check the ID."
            )
            return False
        if not same_name(entry.name, member.name, shortened=True):
            self.doubt(
                entry,
                EntryColumn.ID,
                f"{entry.member_id} is the ID of {member.name}, so nothing was filled in. Fix "
                "the ID; or, if this is that player, type that name.",
            )
            return True
        self.filled += 1
        self._fill_details(entry, member)
        self._fill_ratings(entry, member, kind, target)
        return self._in_good_standing(entry, member, target)

    def writes(self) -> list[Write]:
        """A column that the table lacks is added after its last."""
        header = self.table.header
        rows = range(header.row, header.table.last_row + 1)
        width = max(map(_filled_width, header.table.cells_of(rows)))
        cells: dict[tuple[int, int], Value] = {}
        for column in (column for column in EntryColumn.ALL if column in self._cells):
            if column in header:
                number = header.columns[column]
            else:
                number = width = width + 1
                cells[header.row, number] = column.heading
            cells.update({(row, number): value for row, value in self._cells[column].items()})
        return writes_of(header.table.sheet, cells)

    def _fill_details(self, entry: Entry, member: Member) -> None:
        if not entry.name and EntryColumn.NAME in self.table.header:
            self._offer(entry, EntryColumn.NAME, member.name, None)
        elif not entry.name:
            self._offer(entry, EntryColumn.FIRST_NAME, member.first_name, None)
            self._offer(entry, EntryColumn.LAST_NAME, member.last_name, None)
        if member.state:
            self._offer(entry, EntryColumn.STATE, member.state, entry.state.upper())
        if member.expires and member.expires != entry.expires:
            self._put(entry, EntryColumn.EXPIRES, member.expires.isoformat())

    def _in_good_standing(self, entry: Entry, member: Member, target: DatedEvent) -> bool:
        last_day = date.today() if target.last_day == date.max else target.last_day
        if standing := _BAD_STANDING.get(member.status):
            self.doubt(entry, EntryColumn.ID, f"US Chess lists the ID as {standing}.")
        elif member.expires and member.expires < last_day:
            cause = f"the membership does not last beyond {member.expires}. Have it renewed."
            self.doubt(entry, EntryColumn.ID, cause)
        else:
            return member.status == "Active"
        return False

    def _fill_ratings(self, entry: Entry, member: Member, kind: Kind, target: DatedEvent) -> None:
        held = member.ratings_before(_LETTERS[kind.name], target)
        carried = bool(tried(read_flag, self.table.cell(entry, EntryColumn.ESTIMATE)))
        if held.live.rating is None:
            # An estimate stands until US Chess has rated the event that it came from.
            if not carried:
                self._fill_unrated(entry, member, kind, target)
            return
        listed = self._typed_rating(entry, EntryColumn.RATING)
        typed = listed and listed.rating and nearest(listed.rating)
        # Either of the two that US Chess holds is a fair thing to have typed.
        if carried or typed != nearest(held.live.rating):
            self._offer(entry, EntryColumn.RATING, held.monthly or "Unr", typed or "Unr", carried)
        counted = not carried and listed is not None and (listed.games or listed.uncounted)
        self._fill_record(entry, held, EntryColumn.LIVE_RATING, PLAIN, carried, bool(counted))
        if kind.dual:
            quick = member.ratings_before(_LETTERS[kind.quick_side.name], target)
            if quick.live.rating is not None:
                self._fill_record(entry, quick, EntryColumn.QUICK_RATING, QUICK, carried, False)
            elif not carried:
                self._offer_unrated(entry, EntryColumn.QUICK_RATING)
        if carried:
            self._put(entry, EntryColumn.ESTIMATE, "")
        if held.same_day:
            self.differences.append(
                f"{held.same_day} ended on this event's last day, so it is taken for this event, "
                "and the live ratings are those before it."
            )

    def _fill_unrated(self, entry: Entry, member: Member, kind: Kind, target: DatedEvent) -> None:
        self._offer_unrated(entry, EntryColumn.RATING)
        if not is_blank(self.table.cell(entry, EntryColumn.LIVE_RATING)):
            self._offer_unrated(entry, EntryColumn.LIVE_RATING)
        others = {
            name: member.ratings_before(letters, target) for name, letters in _LETTERS.items()
        }
        if kind.dual and (quick := others.pop(kind.quick_side.name)).live.rating:
            self._fill_record(entry, quick, EntryColumn.QUICK_RATING, QUICK, False, False)
        rated = [
            f"{n} {nearest(held.live.rating)}" for n, held in others.items() if held.live.rating
        ]
        if rated and is_blank(self.table.cell(entry, EntryColumn.START_RATING)):
            cause = (
                f"has no {kind.name} rating, but US Chess will start from {', '.join(rated)}. "
                "For a closer estimate, type one under Start rating."
            )
            self.differences.append(self._remark(entry, EntryColumn.RATING, cause))

    def _offer_unrated(self, entry: Entry, column: Column[Any]) -> None:
        typed = self._typed_rating(entry, column)
        self._offer(entry, column, "Unr", typed and (typed.rating or "Unr"))

    def _fill_record(
        self,
        entry: Entry,
        held: RatingsBefore,
        live_column: Column[Any],
        columns: RecordColumns,
        carried: bool,
        counted: bool,
    ) -> None:
        """The live rating, its games and the floor. `counted` is a P beside the monthly rating."""
        rating, games = held.live.rating, held.live.games
        typed = self._typed_rating(entry, live_column)
        moved = typed is None or typed.rating != rating or typed.games not in (None, games)
        # A count belongs to the live rating beside it, and is refreshed with it.
        stale = carried or (moved and not is_blank(self.table.cell(entry, live_column)))
        if moved:
            self._put(entry, live_column, format_rating(rating))
        typed_games = tried(read_games, self.table.cell(entry, columns.games))
        if games:
            self._offer(entry, columns.games, games, typed_games, stale)
        elif typed_games is None and counted:
            self._put(entry, columns.games, ESTABLISHED_GAMES)
        elif typed_games is not None and typed_games < ESTABLISHED_GAMES:
            self._offer(entry, columns.games, ESTABLISHED_GAMES, typed_games, stale)
        if held.floor:
            typed_floor = tried(read_floor, self.table.cell(entry, columns.floor))
            self._offer(entry, columns.floor, held.floor, typed_floor, carried)

    def _remark(self, entry: Entry, column: Column[Any], cause: str) -> str:
        return str(self.table.problem(entry, column, cause, Stops.NOTHING))

    def _typed_rating(self, entry: Entry, column: Column[Any]) -> PrintedRating | None:
        return tried(read_rating, self.table.cell(entry, column))

    def _offer(
        self, entry: Entry, column: Column[Any], value: Value, typed: object, refresh: bool = False
    ) -> None:
        """Fill a blank. Say so where the cell reads as another value, or else `refresh` it."""
        cell = self.table.cell(entry, column)
        if is_blank(cell) or refresh:
            self._put(entry, column, value)
        elif typed != value:
            shown = tried(text_of, cell) or cell
            cause = f"{column.heading} is left as {shown}, but US Chess has {text_of(value)}."
            self.differences.append(self._remark(entry, column, cause))

    def _put(self, entry: Entry, column: Column[Any], value: Value) -> None:
        if self.table.cell(entry, column) != value:
            self._cells.setdefault(column, {})[entry.row] = value


def _filled_width(row: Sequence[Cell]) -> int:
    return max((at for at, cell in enumerate(row, 1) if not is_blank(cell)), default=0)
