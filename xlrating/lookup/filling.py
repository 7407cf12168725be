"""Putting what US Chess knows into a list of players, and saying where it differs.

Blanks are filled. Live ratings, expiry dates and estimates are refreshed. All else stays as typed,
unless the director agrees to have the monthly ratings replace those that were typed.
"""

from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple

from xlrating.crosstables.msa import KINDS
from xlrating.errors import Problem, Stops
from xlrating.event.entry import ESTABLISHED_GAMES, Entry, same_name
from xlrating.event.kind import Kind
from xlrating.lookup.fetching import Answer
from xlrating.lookup.findings import WRONG_ID, of_another_member, wrong_id
from xlrating.lookup.members import DatedEvent, Member, RatingsBefore
from xlrating.lookup.service import NoAnswerError
from xlrating.rating.formulas import nearest
from xlrating.report.requirements import MEMBER_ID
from xlrating.tables.cells.ratings import PrintedRating, format_rating, read_games, read_rating
from xlrating.tables.cells.values import (
    Cell,
    Value,
    is_blank,
    read_flag,
    text_of,
    text_or_blank,
    tried,
)
from xlrating.tables.columns import Column
from xlrating.tables.entry_columns import PLAIN, QUICK, EntryColumn, RecordColumns, read_floor
from xlrating.tables.players import EntryTable
from xlrating.xlsx.workbook import Write, writes_of

_LETTERS = {kind.name: letters for letters, kind in KINDS.items() if not kind.dual}
_BAD_STANDING = {"Inactive": "inactive", "Suspended": "suspended", "Revoked": "revoked"}
_NOT_IN_USE = {"Deceased": "that of a member who has died", "DuplicateId": "a duplicate of another"}


class Inquiry(NamedTuple):
    """A player to look up, in which rating system, and before which event."""

    entry: Entry
    kind: Kind
    target: DatedEvent
    is_unpaired: bool = False
    """The player's section has no pairing yet, so the rating may still change."""


class Filling:
    """The cells to write into one table, with what the director should know."""

    def __init__(self, table: EntryTable, *, replaces_ratings: bool) -> None:
        self.table = table
        self._replaces_ratings = replaces_ratings
        self.filled = 0
        """How many players were found."""
        self.without_history = 0
        self.other_ratings: list[str] = []
        """A line for each unpaired player whose typed rating is not the monthly one."""
        self.notes: list[str] = []
        """What concerns no one player."""
        self.findings: list[Problem] = []
        """Wrong IDs are those that stop the report."""
        self._found: list[str] = []
        self._cells: dict[Column[Any], dict[int, Value]] = {}

    def fill(self, player: Inquiry, answer: Answer) -> bool:
        """Fill in the player's row. False is a doubt that may yet be settled, as by a renewal."""
        entry, self._found, is_settled = player.entry, [], False
        if not MEMBER_ID.fullmatch(entry.member_id):
            self._found.append("Not looked up, since an ID has eight digits.")
        elif answer is None:
            self._found.append(f"{WRONG_ID} US Chess has no member {entry.member_id}. Check it.")
        elif isinstance(answer, NoAnswerError):
            # What was known to be wrong is still so.
            self._found.append(entry.lookup if wrong_id(entry) else f"Not filled in. {answer}")
        elif not same_name(entry.name, answer.name, shortened=True):
            self._found.append(of_another_member(entry, answer.name))
        else:
            self.filled += 1
            is_settled = self._in_good_standing(entry, answer, player.target)
            self.without_history += answer.changes is None
            if answer.why_no_history:
                self._found.append(f"No live rating. {answer.why_no_history}")
                is_settled = False
            self._fill_details(entry, answer)
            self._fill_ratings(player, answer)
        if found := " ".join(self._found):
            stops = Stops.REPORT if found.startswith(WRONG_ID) else Stops.NOTHING
            self.findings.append(self.table.problem(entry, EntryColumn.LOOKUP, found, stops))
        if found != entry.lookup:
            self._put(entry, EntryColumn.LOOKUP, found)
        return is_settled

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
        if state := _NOT_IN_USE.get(member.status):
            self._found.append(f"{WRONG_ID} US Chess lists {entry.member_id} as {state}.")
        elif standing := _BAD_STANDING.get(member.status):
            self._found.append(f"US Chess lists the ID as {standing}.")
        elif member.expires and member.expires < last_day:
            cause = f"The membership does not last beyond {member.expires}. Have it renewed."
            self._found.append(cause)
        else:
            return member.status == "Active"
        return False

    def _fill_ratings(self, player: Inquiry, member: Member) -> None:
        entry, kind, target, _ = player
        held = member.ratings_before(_LETTERS[kind.name], target)
        carried = bool(tried(read_flag, self.table.cell(entry, EntryColumn.ESTIMATE)))
        if held.live.rating is None:
            # An estimate stands until US Chess has rated the event that it came from.
            if not carried:
                self._fill_unrated(entry, member, kind, target)
            return
        if member.changes is None:
            # With no live rating to go beside, the count of games goes with the monthly one.
            games = held.live.games if held.monthly == held.live.rating else None
            if not carried:
                self._fill_monthly(player, held, games)
            return
        if carried:
            self._put(entry, EntryColumn.RATING, held.monthly or "Unr")
        kept = not carried and self._fill_monthly(player, held, None)
        listed = self._typed_rating(entry, EntryColumn.RATING)
        counted = bool(kept and listed and (listed.games or listed.uncounted))
        self._fill_record(entry, held, EntryColumn.LIVE_RATING, PLAIN, carried, counted)
        if kind.dual:
            quick = member.ratings_before(_LETTERS[kind.quick_side.name], target)
            if quick.live.rating is not None:
                self._fill_record(entry, quick, EntryColumn.QUICK_RATING, QUICK, carried, False)
            elif not carried:
                self._offer_unrated(entry, EntryColumn.QUICK_RATING)
        if carried:
            self._put(entry, EntryColumn.ESTIMATE, "")
        if held.same_day:
            self.notes.append(
                f"{held.same_day} ended on this event's last day, so it is taken for this event, "
                "and the live ratings are those before it."
            )

    def _fill_monthly(self, player: Inquiry, held: RatingsBefore, games: int | None) -> bool:
        """Returns whether a typed rating stays."""
        entry, column = player.entry, EntryColumn.RATING
        cell, listed = self.table.cell(entry, column), self._typed_rating(entry, column)
        typed = listed and listed.rating and nearest(listed.rating)
        monthly: Value = held.monthly or "Unr"
        differs = held.monthly and typed != held.monthly and not is_blank(cell)
        if differs and player.is_unpaired:
            self.other_ratings.append(f"{entry}: {text_or_blank(cell)} to {text_of(monthly)}")
        if is_blank(cell) or (differs and player.is_unpaired and self._replaces_ratings):
            has_count = games and is_blank(self.table.cell(entry, EntryColumn.GAMES))
            self._put(entry, column, f"{text_of(monthly)}P{games}" if has_count else monthly)
            return False
        # Either of the two that US Chess holds is a fair thing to have typed.
        if typed != nearest(held.live.rating or 0):
            self._offer(entry, column, monthly, typed or "Unr")
        return True

    def _fill_unrated(self, entry: Entry, member: Member, kind: Kind, target: DatedEvent) -> None:
        self._offer_unrated(entry, EntryColumn.RATING)
        if not is_blank(self.table.cell(entry, EntryColumn.LIVE_RATING)):
            self._offer_unrated(entry, EntryColumn.LIVE_RATING)
        others = {
            name: member.ratings_before(letters, target) for name, letters in _LETTERS.items()
        }
        quick = others.pop(kind.quick_side.name) if kind.dual else None
        if quick and quick.live.rating and member.changes is not None:
            self._fill_record(entry, quick, EntryColumn.QUICK_RATING, QUICK, False, False)
        rated = [
            f"{n} {nearest(held.live.rating)}" for n, held in others.items() if held.live.rating
        ]
        if rated and is_blank(self.table.cell(entry, EntryColumn.START_RATING)):
            self._found.append(
                f"Has no {kind.name} rating, but US Chess will start from {', '.join(rated)}. "
                "For a closer estimate, type one under Start rating."
            )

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
            self._found.append(cause)

    def _put(self, entry: Entry, column: Column[Any], value: Value) -> None:
        if self.table.cell(entry, column) != value:
            self._cells.setdefault(column, {})[entry.row] = value


def _filled_width(row: Sequence[Cell]) -> int:
    return max((at for at, cell in enumerate(row, 1) if not is_blank(cell)), default=0)
