"""A sign-up list as it comes from a form, turned into the cells of the Entries sheet."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple
from unicodedata import normalize

from xlrating.crosstables.contacts import heads_contact_details
from xlrating.errors import FileError
from xlrating.event.checks import check_size
from xlrating.event.result import Outcome
from xlrating.locations import column_letters
from xlrating.reading.not_coming import heads_attendance
from xlrating.tables.cells.ratings import read_rating
from xlrating.tables.cells.values import (
    Cell,
    Rows,
    cell_at,
    is_blank,
    quoted,
    text_of,
    tried,
    whole_in,
)
from xlrating.tables.columns import HEADER_SEARCH_ROWS, Column, heading_words
from xlrating.tables.entry_columns import (
    TEAMS,
    EntryColumn,
    read_byes,
    read_grade,
    round_named,
    spell_grade,
)
from xlrating.tables.writing import table_of


class FormField(NamedTuple):
    """A column of a sign-up list that the Entries sheet has a place for."""

    position: int
    column: Column[Any]
    rank: int
    """Of two that ask for the same, the higher is taken."""
    player: int = 1
    """Which player it is about, on a form that takes several children."""
    round: int = 0
    """For a column that asks for a bye in one round."""


# The first that fits a heading decides, so `Section (by grade)` is no grade. None is of no use.
_WORDINGS: list[tuple[str, Column[Any] | None]] = [
    (r"\bbyes?\b", EntryColumn.BYES),
    (r"\b(chess com|lichess|chesskid|online|blitz|nwsrs|cxr|user ?name|district|fee|paid)\b", None),
    (r"\b(fide|cfc) (id|no|num\w*|#)", None),
    (r"\bexp(ir\w+)?\b", EntryColumn.EXPIRES),
    (
        r"\b(uscf|us chess|member\w*)\b.*(\b(id|number|no)\b|#)|\b(id|number) .*\buscf\b",
        EntryColumn.ID,
    ),
    (r"\b(section|division)\b", EntryColumn.SECTION),
    (r"\bschedule\b", EntryColumn.SCHEDULE),
    (r"\bfide\b", EntryColumn.FIDE),
    (r"\bquick\b.*\brating\b", EntryColumn.QUICK_RATING),
    (r"\b(rating|elo)\b|\b(uscf|us chess)$", EntryColumn.RATING),
    (r"\bgrade\b", EntryColumn.GRADE),
    (r"\b(birth\w*|dob|born)\b", EntryColumn.BIRTH_DATE),
    (r"\bage\b(?! group)|\bhow old\b", EntryColumn.AGE),
    (r"\bteam\b", EntryColumn.TEAM),
    (r"\bschool\b", EntryColumn.SCHOOL),
    (r"\bclub\b", EntryColumn.CLUB),
    (r"\b(event|tournament|form|product|ticket|item|middle|nick|preferred) name\b", None),
    (r"\bfull name\b|\bfirst\b.*\blast\b|\blast\b.*\bfirst\b", EntryColumn.NAME),
    (r"\b(first|given) ?name\b|\bname first$", EntryColumn.FIRST_NAME),
    (r"\b(last|family) ?name\b|\bsurname\b|\bname last$", EntryColumn.LAST_NAME),
    (r"\bname\b|^(participant|child|entrant|attendee)$", EntryColumn.NAME),
]
_NOT_FOR_ENTRIES = {
    EntryColumn.NUMBER, EntryColumn.POST, EntryColumn.TOTAL, EntryColumn.NOTES, EntryColumn.OUT,
    EntryColumn.LOOKUP,
}  # fmt: skip
_YES_OR_NO = re.compile(r"(do|does|is|are|have|has|will|would|can|may|i|how did)\b")
_SOMEONE_ELSE = re.compile(
    r"\b(coach|captain|teacher|payer|billing|buyer|purchaser|card\w*|volunteer|chaperone|signature"
    r"|sibling|registrant|submit\w+|pick ?up|responsible|accompanying|medical|allerg\w+"
    r"|password)\b"
)
_THE_PLAYER = r"(?:player|student|child|participant|entrant|attendee)"
_ORDINALS = {"second": 2, "2nd": 2, "third": 3, "3rd": 3, "fourth": 4, "4th": 4}
_WHICH_PLAYER = re.compile(
    rf"\b{_THE_PLAYER} #? ?([1-9])\b|\b({'|'.join(_ORDINALS)}) {_THE_PLAYER}", re.IGNORECASE
)
_WHICH_ROUND = re.compile(r"\b(?:round|rd|r) ?([1-9]\d?)\b")
# What follows the question, and any long remark in brackets, explains and does not ask.
_EXPLANATION = re.compile(
    r"\([^() ]* [^() ]* [^()]*\)"
    r"|(?:\?|\n|(?<=\w{4})\. |\bas (?:it|on|registered|shown|listed)\b)[^\[]*"
)
_LONGEST_QUESTION = 400


def heads_private_details(heading: Cell) -> bool:
    """Whether a column is about how to reach someone, or about someone other than the player."""
    words = heading_words(_EXPLANATION.sub(" ", str(heading)[:_LONGEST_QUESTION]))
    return heads_contact_details(words) or bool(_SOMEONE_ELSE.search(words))


def fields_in(headings: Sequence[Cell]) -> list[FormField]:
    """The columns of a header row that are of use, in their order."""
    fields = (_field(position, cell) for position, cell in enumerate(headings) if cell)
    return [field for field in fields if field]


def _field(position: int, heading: Cell) -> FormField | None:
    question = normalize("NFKC", str(heading)[:_LONGEST_QUESTION])
    words = heading_words(_EXPLANATION.sub(" ", question))
    if heads_private_details(question) or heads_attendance(question):
        return None
    player = 1
    if which := _WHICH_PLAYER.search(words):
        player = _player_meant(which)
        words = words.replace(which[0], "player")
    if round := round_named(words):
        return (
            None if whole_in(heading) else FormField(position, EntryColumn.BYES, 0, player, round)
        )
    column = EntryColumn.named(words) or _column_worded(words)
    if column is None or column in _NOT_FOR_ENTRIES:
        return None
    if _YES_OR_NO.match(words) and column is not EntryColumn.BYES:
        # It may go on to ask for the number, which only the answers can show.
        is_number = column in (EntryColumn.ID, EntryColumn.RATING)
        return FormField(position, column, -1, player) if is_number else None
    # A plain `Name` or `ID` may be the parent's, or the form's own.
    rank = 1 if re.search(rf"\b({_THE_PLAYER}|uscf|us chess)", words) else 0
    rounds = _WHICH_ROUND.findall(words) if column is EntryColumn.BYES else []
    return FormField(position, column, rank, player, int(rounds[0]) if len(rounds) == 1 else 0)


def _player_meant(which: re.Match[str]) -> int:
    return int(which[1]) if which[1] else _ORDINALS[which[2].casefold()]


def _column_worded(words: str) -> Column[Any] | None:
    return next((column for wording, column in _WORDINGS if re.search(wording, words)), None)


ByColumn = dict[Column[Any], Cell]

_NAMES = (EntryColumn.NAME, EntryColumn.FIRST_NAME, EntryColumn.LAST_NAME)
_NAME = EntryColumn.NAME.heading
ONE_ROW_EACH = "Give each player one row, under headings such as Name and Rating."
_LIST_TITLES = ("entries", "entry list", "entrants", "participants", "roster")
_FACT = re.compile(r"([^\W\d][^:=,]{0,40}?) *[:=][, ]*(.*)")
_MAY_MEAN_OTHERWISE = (EntryColumn.HOUSE, EntryColumn.LATE, EntryColumn.HERE)
"""A school's column House may hold the names of its houses."""
_WIDEST_FORM = 300
_NOTHING = re.compile(
    r"|-+|n|no|na|n/a|0|false|unchecked|none\b.*|no (byes?|id|rating|school|team|thank)\b\D*"
    r"|(i )?(do not|don.t) (have|need|want)\D*",
    re.IGNORECASE,
)
_TICK = re.compile(r"y|yes\b.*|x|h|true|checked|✓|✔|1|½|0?\.5|(half\W?point )?bye", re.IGNORECASE)
_AROUND_ROUNDS = re.compile(
    r"\([^()]*\)|(?:[-@]|\bat\b)? ?\d\d?(?::\d\d ?(?:[ap]m)?| ?[ap]m)\b|(?<=\d)(?:st|nd|rd|th)\b"
    r"|(?:half|1/2|½)\W?(?:point|pt)|\b(?:byes?|in|for|please|yes|only)\b|\.$",
    re.IGNORECASE,
)


class SignUp(NamedTuple):
    """One player of a list."""

    cells: ByColumn
    own: dict[str, Cell]
    """The list's other columns, by heading."""


@dataclass(frozen=True, slots=True)
class SignUps:
    """A table with a row for each sign-up."""

    headings: Sequence[Cell]
    rows: Rows
    """Those under the header."""
    fields: list[FormField]

    def players(self) -> Iterator[SignUp]:
        """Each player's cells. One that cannot be read stays as it was typed."""
        numbers = sorted({field.player for field in self.fields})
        fields = {n: [field for field in self.fields if field.player == n] for n in numbers}
        own = {number: self._own_columns(number) for number in numbers}
        part: dict[str, Cell] = {}
        for row in self.rows:
            label, *rest = (cell for cell in row if cell)
            if not rest and heads_attendance(label):
                # A row such as `Waiting list` speaks for the rows below it.
                part = {_text(label): "yes"}
                continue
            for number in numbers:
                cells = _cells(row, fields[number])
                # A family of one may still answer the questions about a second child.
                if cells[EntryColumn.NAME] or (number == numbers[0] and any(cells.values())):
                    others = {heading: cell_at(row, at) for heading, at in own[number].items()}
                    yield SignUp(cells, others | part)

    def _own_columns(self, player: int) -> dict[str, int]:
        """Where each column stands that is not one of ours, and is not about another child."""
        taken = {field.position for field in self.fields}
        width = min(_WIDEST_FORM, max(map(len, [self.headings, *self.rows])))
        found: dict[str, int] = {}
        for at in (at for at in range(width) if at not in taken):
            heading = _text(cell_at(self.headings, at)) or f"Column {column_letters(at + 1)}"
            if which := _WHICH_PLAYER.search(heading):
                if _player_meant(which) == player:
                    rest = heading.replace(which[0], "").replace("()", "").removeprefix("'s")
                    found[rest.strip(" -:") or heading] = at
            else:
                found[heading if heading not in found else f"{heading} {at + 1}"] = at
        return found

    def asks_for_byes_by_round(self) -> bool:
        """Whether its columns such as `Round 1` hold ticks, where a wall chart's hold results."""
        positions = [field.position for field in self.fields if field.round]
        texts = {_text(cell_at(row, at)) for row in self.rows for at in positions}
        return bool(texts) and all(_NOTHING.fullmatch(t) or _TICK.fullmatch(t) for t in texts)


def find_sign_ups(rows: Rows) -> SignUps | None:
    """The table under the row that names the most columns of use, a player's name among them."""
    rows = _records_as_table(rows) or rows
    headers = [fields_in(row[:_WIDEST_FORM]) for row in rows[:HEADER_SEARCH_ROWS]]
    named = [at for at, fields in enumerate(headers) if any(f.column in _NAMES for f in fields)]
    if not named:
        return None
    top = max(named, key=lambda index: len({field.column for field in headers[index]}))
    body = [row for row in rows[top + 1 :] if any(row) and row != rows[top]]
    check_size(len(body), 0)
    fields = [checked for field in headers[top] if (checked := _by_content(field, body))]
    return SignUps(rows[top], body, _best_of(fields))


def _records_as_table(rows: Rows) -> Rows | None:
    """The table of a list with lines such as `Rating: 1523` under each name. None for any other."""
    if sum(len([cell for cell in row if cell]) > 2 for row in rows[:HEADER_SEARCH_ROWS]) > 1:
        return None
    lines = [", ".join(filter(None, map(_text, row))) for row in rows if any(row)]
    facts = [_FACT.fullmatch(line) for line in lines]
    labels = Counter(fact[1] for fact in facts if fact)
    if not any(count > 1 and _field(0, label) for label, count in labels.items()):
        return None
    records: list[dict[str, Cell]] = []
    for line, fact in zip(lines, facts, strict=True):
        label, value = fact.groups() if fact else (_NAME, line)
        if _heads_names(line):
            records.clear()  # All above a heading is titles.
        elif _heads_names(label):
            records.append({_NAME: value})
        elif records and label in records[-1]:
            raise FileError(f"{quoted(line)} is not under a name of its own. {ONE_ROW_EACH}")
        elif records:
            records[-1][label] = value
    if records and len(records[0]) == 1:
        raise FileError(f"Is {quoted(records[0][_NAME])} a title or a player? {ONE_ROW_EACH}")
    return table_of(records, [_NAME])


def _heads_names(text: str) -> bool:
    return EntryColumn.named(text) is EntryColumn.NAME or heading_words(text) in _LIST_TITLES


def _by_content(field: FormField, body: Rows) -> FormField | None:
    """`USCF` may head IDs as well as ratings, and a form's own `ID` counts the replies."""
    if field.column in _MAY_MEAN_OTHERWISE:
        filled = [cell for row in body if (cell := cell_at(row, field.position))]
        unread = sum(tried(field.column.read, cell) is None for cell in filled)
        return None if unread > len(filled) / 2 else field
    if field.column not in (EntryColumn.ID, EntryColumn.RATING):
        return field
    numbers = [number for row in body if (number := whole_in(cell_at(row, field.position)))]
    if field.rank < 0 and not numbers:
        return None
    ids = sum(number > 999_999 for number in numbers)
    if field.column is EntryColumn.RATING:
        return field._replace(column=EntryColumn.ID) if ids > len(numbers) / 2 else field
    return None if numbers and not ids and field.rank < 1 else field


def _best_of(fields: list[FormField]) -> list[FormField]:
    """One column for each fact of each player, and every column of byes."""
    names = _players_names([field for field in fields if field.column in _NAMES])
    facts = [field for field in fields if field.column not in (*_NAMES, EntryColumn.BYES)]
    # A team goes before a school or a club.
    facts.sort(key=lambda field: (field.column in TEAMS[1:], -field.rank))
    best: dict[tuple[int, Column[Any]], FormField] = {}
    for field in names + facts:
        column = EntryColumn.TEAM if field.column in TEAMS else field.column
        best.setdefault((field.player, column), field._replace(column=column))
    return [*best.values(), *(field for field in fields if field.column is EntryColumn.BYES)]


def _players_names(names: list[FormField]) -> list[FormField]:
    """Where some names are said to be the player's, the others are not."""
    sure = [name for name in names if name.rank] or names
    # But after `Player's first name`, a plain `Last name` is.
    after_first = {name.position + 1 for name in sure if name.column is EntryColumn.FIRST_NAME}
    lasts = [name for name in names if name.column is EntryColumn.LAST_NAME]
    return sure + [name for name in lasts if name.position in after_first]


def _cells(row: Sequence[Cell], fields: list[FormField]) -> ByColumn:
    cells: ByColumn = {}
    for field in fields:
        typed = cell_at(row, field.position)
        cells[field.column] = _TIDIERS.get(field.column, _as_typed)(typed)
    whole, first, last = (_text(cells.pop(column, None)) for column in _NAMES)
    if first and last:
        whole = f"{first} {last}"
    elif last not in whole:
        whole = f"{whole} {last}".strip()
    cells[EntryColumn.NAME] = whole or first
    if last != cells[EntryColumn.NAME]:
        cells[EntryColumn.LAST_NAME] = last
    cells[EntryColumn.BYES] = _byes(
        row, [field for field in fields if field.column is EntryColumn.BYES]
    )
    return cells


def _text(cell: Cell) -> str:
    text = tried(text_of, cell)
    return str(cell) if text is None else text


def _as_typed(cell: Cell) -> Cell:
    return _text(cell) if isinstance(cell, str) else cell


def _unless_nothing(cell: Cell) -> str:
    return "" if _NOTHING.fullmatch(_text(cell)) else _text(cell)


def _member_id(cell: Cell) -> str:
    digits = re.sub(r"(?i)uscf|id|[-#:, ]|\.0+$", "", _text(cell))
    return digits if re.fullmatch(r"[0-9]{8}", digits) else _unless_nothing(cell)


def _rating(cell: Cell) -> Cell:
    printed = tried(read_rating, cell)
    if printed is None:
        return _unless_nothing(cell) or "Unr"
    is_provisional = printed.games is not None or printed.uncounted
    if is_blank(cell) or is_provisional:
        return _text(cell)
    return printed.rating or "Unr"


def _grade(cell: Cell) -> Cell:
    grade = tried(read_grade, cell)
    return _as_typed(cell) if grade is None else spell_grade(grade)


_TIDIERS: dict[Column[Any], Callable[[Cell], Cell]] = {
    EntryColumn.ID: _member_id,
    EntryColumn.RATING: _rating,
    EntryColumn.QUICK_RATING: _rating,
    EntryColumn.GRADE: _grade,
    EntryColumn.TEAM: _unless_nothing,
    EntryColumn.SECTION: _text,
    EntryColumn.SCHEDULE: _text,
    EntryColumn.AVOID: _unless_nothing,
}


def _listed_byes(text: str) -> Mapping[int, Outcome] | None:
    """A bye that is said to score nothing must not pass for the usual half point."""
    if re.search(r"zero|\b0\b|full", text, re.IGNORECASE):
        return None
    return tried(read_byes, _AROUND_ROUNDS.sub(" ", text))


def _byes(row: Sequence[Cell], fields: list[FormField]) -> str:
    """The rounds asked for, as `1, 4`, from a list of them or from a tick under each."""
    rounds: list[str] = []
    unread: list[str] = []
    for field in fields:
        if not (text := _unless_nothing(cell_at(row, field.position))):
            continue
        if field.round and _TICK.fullmatch(text):
            rounds.append(str(field.round))
        elif byes := _listed_byes(text):
            rounds.append(str(EntryColumn.BYES.spell(byes)))
        else:
            unread.append(text)
    # A plain Yes says nothing more once the rounds are named, but alone it needs an answer.
    return ", ".join(rounds + [text for text in unread if not (rounds and _TICK.fullmatch(text))])
