"""The columns that describe a player, on Entries, on a club's list or on a wall chart."""

import re
from collections.abc import Collection, Mapping, Sequence
from datetime import date
from functools import lru_cache, partial
from typing import Any, NamedTuple

from xlrating.errors import InputError, Stops
from xlrating.event.entry import History, Published, Record, name_key
from xlrating.event.result import BYES, Outcome
from xlrating.limits import MAX_ROUNDS
from xlrating.tables.cells.ratings import PrintedRating, read_games, read_rating
from xlrating.tables.cells.values import (
    Cell,
    as_number,
    is_blank,
    quoted,
    read_date,
    read_expiry,
    read_flag,
    read_number,
    read_text,
    read_whole,
    remembered,
    text_of,
    tried,
    whole_in,
)
from xlrating.tables.columns import YES_OR_NO, Column, Columns, Look, heading_words, optional

_ADULT = 26
_LAST_GRADE = 12
_GRADE = re.compile(r"(?:grade|gr\.?)? ?(.+?)(?:(?<=\d)(?:st|nd|rd|th))?[ -]?(?:grader?|gr\.?)?")
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_CARDINALS = "one two three four five six seven eight nine ten eleven twelve"
_GRADES = {
    **dict.fromkeys(("pre-k", "prek", "pre k", "pk", "tk", "preschool", "-1"), -1),
    **dict.fromkeys(("k", "kg", "kinder", "kindergarten"), 0),
    **{f"{grade:0{width}}": grade for grade in range(_LAST_GRADE + 1) for width in (1, 2)},
    **{word: grade for grade, word in enumerate(_ORDINALS.split(), 1)},
    **{word: grade for grade, word in enumerate(_CARDINALS.split(), 1)},
    "freshman": 9,
    "sophomore": 10,
    "junior": 11,
    "senior": 12,
}
_NO_GRADE = ("", "-", "n/a", "none", "adult", "college")
_HISTORIES = {
    History.MIXED: ("", "mixed", "0", "no", "none"),
    History.ALL_WINS: ("all wins", "wins", "w"),
    History.ALL_LOSSES: ("all losses", "losses", "l"),
}
_BYE_FILLER = re.compile(r"\b(rounds?|rds?|r(?=\d)|and|none|no)|[,;&/ ]", re.IGNORECASE)
_BYE = re.compile(r"([HUBZ]?)(\d{1,3})(?:-(\d{1,3}))?([HUBZ]?)", re.ASCII)
# SwissSys marks a zero-point bye with z.
_BYE_CODES = {"": Outcome.HALF_BYE, "Z": Outcome.UNPAIRED} | {
    bye.code: bye for bye in BYES.values()
}
EVERY_ROUND = range(1, MAX_ROUNDS + 1)
# Messages get printed and posted, so one about an age or a birth date does not repeat the cell.
_UNCERTAIN = "this cannot be read with certainty."


@remembered
def _read_player_number(cell: Cell) -> int:
    """0 stands for a missing number."""
    return 0 if is_blank(cell) else read_whole(cell, "a player's number", lowest=1)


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


@remembered
def read_grade(cell: Cell) -> int | None:
    """A grade at school: `Pre-K` is -1, `K` is 0, and `3`, `3rd` and `Grade 3` are 3."""
    text = text_of(cell).lower().removesuffix(".0")
    if text in _NO_GRADE:
        return None
    if (match := _GRADE.fullmatch(text)) and match[1] in _GRADES:
        return _GRADES[match[1]]
    raise InputError(f"this is not a grade. Type Pre-K, K, or 1 to {_LAST_GRADE}.")


def spell_grade(grade: int | None) -> str | int:
    """The cell that reads back as this grade."""
    return "" if grade is None else {-1: "Pre-K", 0: "K"}.get(grade, grade)


@remembered
def read_byes(cell: Cell) -> Mapping[int, Outcome]:
    """Rounds such as `1, 4`, for half a point each. `4U` is for no point, and `4B` for one."""
    if re.search(r"(?<![\d/])1/2(?![\d/])", text_of(cell)):
        raise InputError(f"{quoted(cell)} may mean a half, or two rounds. Type only rounds: 1, 2.")
    byes: dict[int, Outcome] = {}
    for word in _BYE_FILLER.sub(" ", text_of(cell)).upper().split():
        match = _BYE.fullmatch(word)
        rounds = range(int(match[2]), int(match[3] or match[2]) + 1) if match else range(0)
        outcome = _BYE_CODES.get(match[1] + match[4]) if match else None
        if not (outcome and rounds and rounds[0] in EVERY_ROUND and rounds[-1] in EVERY_ROUND):
            raise InputError(
                f"{quoted(cell)} is not a list of rounds. Type them like 1, 4; or 4U for a bye "
                "that scores nothing."
            )
        for round in rounds:
            if byes.setdefault(round, outcome) is not outcome:
                raise InputError(f"{quoted(cell)} gives round {round} two values. Keep one.")
    return byes


def _spell_byes(byes: Mapping[int, Outcome]) -> str:
    return ", ".join(f"{round}{bye.code}".removesuffix("H") for round, bye in byes.items())


@remembered
def _read_out(cell: Cell) -> int | None:
    text = re.sub(r"(?i)^(round|rd|r)\.? ?(?=\d)", "", text_of(cell))
    if text and whole_in(text) not in EVERY_ROUND:
        raise InputError(
            f"{quoted(cell)} is not the first round missed. Type that round's number, which is 1 "
            "for someone who is not coming; or clear the cell."
        )
    return whole_in(text)


def read_avoid(cell: Cell, names: Collection[str] = ()) -> tuple[str, ...]:
    """Requests with `;` or `,` between them. A comma may also stand in one of these `name_key`s."""
    requests = []
    for part in read_text(cell).split(";"):
        requests += [part] if name_key(part) in names else part.split(",")
    return tuple(request.strip() for request in requests if name_key(request))


def _read_mark(cell: Cell, word: str) -> bool:
    """Yes or no. The column's own word is a yes too."""
    try:
        return read_text(cell).lower() == word or read_flag(cell)
    except InputError:
        raise InputError(
            f"{quoted(cell)} is neither yes nor no. Type yes or nothing; or, if the column holds "
            "something else, change its heading."
        ) from None


@remembered
def _read_here(cell: Cell) -> range:
    """A round's number marks that round alone, so there is nothing to clear for the next."""
    if (round := whole_in(cell)) and round in EVERY_ROUND:
        return range(round, round + 1)
    try:
        return (
            EVERY_ROUND
            if text_of(cell).lower() in ("here", "✓", "✔") or read_flag(cell)
            else range(0)
        )
    except InputError:
        raise InputError(
            f"{quoted(cell)} is not a round. Type its number, or x for every round."
        ) from None


def _spell_here(rounds: range) -> Cell:
    return "x" if len(rounds) > 1 else next(iter(rounds), None)


def _read_small_number(cell: Cell, what: str) -> int:
    return 0 if is_blank(cell) else read_whole(cell, what, 0, 9999)


def read_peak(cell: Cell) -> float | None:
    """A peak rating. None if it is provisional, since only an established one earns a floor."""
    printed = read_rating(cell)
    established = Record(printed.rating, printed.games).established and not printed.uncounted
    return printed.rating if established else None


def read_floor(cell: Cell) -> int | None:
    """A floor. None is blank, or 0."""
    return None if text_of(cell) in ("", "0") else read_whole(cell, "a floor", 100, 2200)


def read_history(cell: Cell) -> History:
    """Whether the earlier games were all wins, all losses, or mixed, which a blank means."""
    text = text_of(cell).lower().replace("-", " ").replace("_", " ").strip()
    for history, spellings in _HISTORIES.items():
        if text in spellings:
            return history
    raise InputError(f'{quoted(cell)} is not a history. Type "all wins", "all losses" or nothing.')


def _read_age(cell: Cell) -> float | None:
    try:
        return _ADULT if text_of(cell).lower() == "adult" else read_number(cell, "an age", 0, 120)
    except InputError:
        raise InputError(f'{_UNCERTAIN} Type the years, or "adult".') from None


def read_day(cell: Cell, day_first: bool | None = None) -> date | None:
    """A date, or None for a blank."""
    return None if is_blank(cell) else read_date(cell, day_first)


def read_birth_date(cell: Cell, day_first: bool | None = None) -> date | None:
    try:
        return read_day(cell, day_first)
    except InputError:
        fix = "Type the date as year-month-day, with four digits for the year."
        raise InputError(f"{_UNCERTAIN} {fix}") from None


def read_expires(cell: Cell, day_first: bool | None = None) -> date | None:
    """Pairing programs print the month first, and a dash or zeros for no date."""
    return read_expiry(cell, bool(day_first)) if text_of(cell).strip("-0/?. ") else None


def _read_post(cell: Cell) -> Published | None:
    """Only the audit reads it, so a doubtful cell must not stop the rating."""
    after = tried(read_rating, cell)
    return Published(after.rating, after.games) if after and after.rating else None


def read_total(cell: Cell) -> float | None:
    """A printed score. None is blank."""
    return None if is_blank(cell) else read_number(cell, "a score", 0, 2 * MAX_ROUNDS)


_RATINGS, _PAIRING, _REPORT = Stops.RATINGS, Stops.PAIRING, Stops.REPORT
_PAIRING_AND_AWARDS = Stops.PAIRING | Stops.AWARDS
_GAMES_HINT = "Rated games before this event, if under 50. Blank is established."
_PEAK_HINT = "The highest established rating ever held, such as 1941. It sets the floor."


def _rating(heading: str, spellings: str, hint: str) -> Column[PrintedRating]:
    return Column(heading, read_rating, spellings, _RATINGS, hint)


def _history(heading: str, needs: Column[Any] | None = None) -> Column[History]:
    hint = "Only if every rated game so far was won, or lost."
    return Column(
        heading, read_history, "", _RATINGS, hint, ("all wins", "all losses"), width=10, needs=needs
    )


def _rating_date(rating: Column[PrintedRating]) -> Column[date | None]:
    system = rating.heading
    hint = f"The date of the {system} rating, such as 2026-03-28. Blank is current."
    return Column(
        f"{system} date", read_day, "", _RATINGS, hint, width=11.5, look=Look.DATE, needs=rating
    )


class EntryColumn(Columns):
    # fmt: off
    NUMBER = Column(
        "No", _read_player_number,
        "# num number nr pair pairno pair# pairnum pairing pairing# pairingno pairingnumber "
        "plr plr# seed sno startno startnumber",
        width=6, printed=True,
    )
    NAME = Column(
        "Name", read_text, "names player players fullname student",
        width=26, look=Look.WORDS, printed=True,
    )
    LAST_NAME = Column(
        "Last name", read_text, "last surname familyname",
        width=16, look=Look.WORDS, in_template=False, field="last_name",
    )
    FIRST_NAME = Column(
        "First name", read_text, "first givenname",
        width=16, look=Look.WORDS, in_template=False, needs=LAST_NAME,
    )
    ID = Column(
        "ID", _read_id,
        "memberid id# uscf# uscfno uscfnumber memid idno idnumber member# membernumber",
        _REPORT | _RATINGS, width=11, look=Look.CODE, printed=True,
    )
    RATING = Column(
        "Rating", read_rating, "rtg rtng rate uscf uschess pre regular oldrating",
        width=9.5, printed=True,
    )
    SECTION = Column(
        "Section", read_text, "sec sect sectionname quad",
        width=14, look=Look.WORDS, printed=True, field="section",
    )
    TEAM = Column(
        "Team", read_text, "teamname teamcode", _PAIRING_AND_AWARDS,
        width=22, look=Look.WORDS, printed=True,
    )
    SCHOOL = Column("School", read_text, "schoolname", _PAIRING_AND_AWARDS, in_template=False)
    CLUB = Column("Club", read_text, "clubname", _PAIRING_AND_AWARDS, in_template=False)
    GRADE = Column(
        "Grade", read_grade, "gr grd gradelevel schoolgrade", Stops.AWARDS,
        width=8.5, printed=True, field="grade", spell=spell_grade,
    )
    BYES = Column(
        "Byes", read_byes, "bye byerounds byerequests byesrequested requestedbyes",
        _PAIRING_AND_AWARDS, "The rounds asked off, for half a point each: 1, 4.",
        width=8, look=Look.CODE, printed=True, field="byes", spell=_spell_byes,
    )
    OUT = Column(
        "Out", _read_out, "", _PAIRING, "The first round that a withdrawn player misses.",
        width=7, printed=True, field="withdrawn_from",
    )
    HERE = Column(
        "Here", _read_here, "", _PAIRING,
        "The number of tonight's round, or x for every round. Once anyone is marked, only those "
        "who are marked are paired.", width=7, printed=True, field="here", spell=_spell_here,
    )
    SCHEDULE = Column(
        "Schedule", read_text, "", _PAIRING,
        "Such as 2-day. Schedules are paired apart until the Merge round on Sections.",
        width=11, look=Look.CODE, field="schedule",
    )
    AVOID = Column(
        "Avoid", read_avoid, "", _PAIRING,
        "Names or IDs not to meet, with ; between, or a family's name.",
        width=12, look=Look.WORDS, field="avoid", spell="; ".join,
    )
    HOUSE = Column(
        "House", partial(_read_mark, word="house"), "", Stops.NOTHING,
        "Yes for a player who plays only to even the field.", YES_OR_NO, field="house",
    )
    FIXED_BOARD = Column(
        "Fixed board", partial(_read_small_number, what="a board"), "", _PAIRING,
        "The board at which this player always sits.", field="fixed_board",
    )
    PAIRING_RATING = Column(
        "Pairing rating", partial(_read_small_number, what="a rating"), "", _PAIRING,
        in_template=False, field="pairing_rating",
    )
    LATE = Column(
        "Late", partial(_read_mark, word="late"), "", Stops.NOTHING,
        in_template=False, field="late",
    )
    QUICK_RATING = _rating(
        "Quick rating", "quick qrating quickrtg qrtg",
        "For a dual-rated event: 1523, 1234P12 or Unr.",
    )
    LIVE_RATING = _rating(
        "Live rating", "live latestrating",
        "The latest rating, if not the monthly one. 1523.47 is best.",
    )
    GAMES = Column(
        "Games", read_games, "ratedgames priorgames previousgames gamecount", _RATINGS, _GAMES_HINT
    )
    PEAK = Column("Peak", read_peak, "peakrating", _RATINGS, _PEAK_HINT)
    FLOOR = Column("Floor", read_floor, "ratingfloor", _RATINGS, "Such as 1700.")
    HISTORY = _history("History")
    AGE = Column(
        "Age", optional(_read_age), "", _RATINGS,
        'An unrated player\'s age, such as 9, or "adult". It is never printed.',
    )
    BIRTH_DATE = Column(
        "Birth date", read_birth_date, "dob born birthday dateofbirth", _RATINGS,
        "In place of an age, such as 2017-03-28. It is never printed.", width=11.5, look=Look.DATE,
    )
    START_RATING = _rating(
        "Start rating", "startingrating initialrating",
        "Where an unrated player starts, if you know it, such as 1300.",
    )
    STATE = Column(
        "State", read_text, "st", _REPORT, "For the report, such as MO.",
        width=8, look=Look.CODE, field="state",
    )
    EXPIRES = Column(
        "Expires", read_expires, "exp exp1 expiry expiration expdate expirydate expirationdate",
        Stops.NOTHING, "For the report: the last day of the membership, such as 2026-03-31.",
        width=11.5, look=Look.DATE, field="expires",
    )
    NOTES = Column(
        "Notes", read_text, "", Stops.NOTHING, "Anything. It is never printed.",
        width=24, look=Look.WORDS,
    )
    LOOKUP = Column(
        "Look-up", read_text, "", Stops.NOTHING, "What the look-up found wrong in this row.",
        width=60, look=Look.REMARK, in_template=False, field="lookup",
    )
    FIDE = _rating(
        "FIDE", "fiderating fidertg fideelo", "An unrated player's FIDE rating, such as 1850."
    )
    FIDE_DATE = _rating_date(FIDE)
    CFC = _rating("CFC", "cfcrating", "An unrated player's Canadian rating, such as 1600.")
    CFC_DATE = _rating_date(CFC)
    QUICK_GAMES = Column(
        "Quick games", read_games, "qgames", _RATINGS, _GAMES_HINT, needs=QUICK_RATING
    )
    QUICK_PEAK = Column("Quick peak", read_peak, "qpeak", _RATINGS, _PEAK_HINT, needs=QUICK_RATING)
    QUICK_FLOOR = Column(
        "Quick floor", read_floor, "qfloor", _RATINGS, "Such as 1700.", needs=QUICK_RATING
    )
    QUICK_HISTORY = _history("Quick history", QUICK_RATING)
    ESTIMATE = Column(
        "Estimate", read_flag, "", Stops.NOTHING,
        "Yes, if the rating is carried over from an event that is not yet official.", YES_OR_NO,
        width=10,
    )
    POST = Column("Post", _read_post, "postrating postrtg postrtng", _RATINGS, in_template=False)
    TOTAL = Column(
        "Total", read_total, "tot pts points score totalpts totalpoints totalscore finalscore",
        in_template=False,
    )
    # fmt: on

    @classmethod
    def named(cls, heading: Cell) -> Column[Any] | None:
        return None if heading is None else _column_named(str(heading))

    @classmethod
    def resembled_by(cls, heading: Cell) -> Column[Any] | None:
        """A heading may also give itself away by one word, as `Rating floor 2026` does."""
        words = heading_words(heading)
        if len(words) > _LONGEST_HEADING or _NOT_AN_INPUT.search(words):
            return None
        telling = (_TELLING_WORDS[word] for word in words.split() if word in _TELLING_WORDS)
        meant = super().resembled_by(heading) or next(telling, None)
        return None if meant in (cls.NOTES, cls.POST, cls.TOTAL, cls.LOOKUP) else meant

    @classmethod
    def in_row(cls, cells: Sequence[Cell]) -> list[Column[Any] | None]:
        """A row that holds a game, or names nothing of a player, is no header."""
        found = super().in_row(cells)
        if {cls.NUMBER, *OF_A_PLAYER}.isdisjoint(found):
            return []
        others = (cell for cell, column in zip(cells, found, strict=True) if column is None)
        return [] if any(_GAME.fullmatch(str(cell)) for cell in others) else found


ENTRY_COLUMNS = frozenset(EntryColumn.ALL)
OF_A_PLAYER: set[Column[Any]] = {EntryColumn.NAME, EntryColumn.LAST_NAME, EntryColumn.RATING}
TEAMS = (EntryColumn.TEAM, EntryColumn.SCHOOL, EntryColumn.CLUB)
"""The first of these that a table has names the players' teams."""


class RecordColumns(NamedTuple):
    """The columns that hold a player's record in one rating system."""

    rating: Column[PrintedRating]
    games: Column[int | None]
    peak: Column[float | None]
    floor: Column[int | None]
    history: Column[History]


PLAIN = RecordColumns(
    EntryColumn.RATING, EntryColumn.GAMES, EntryColumn.PEAK, EntryColumn.FLOOR, EntryColumn.HISTORY
)
QUICK = RecordColumns(
    EntryColumn.QUICK_RATING,
    EntryColumn.QUICK_GAMES,
    EntryColumn.QUICK_PEAK,
    EntryColumn.QUICK_FLOOR,
    EntryColumn.QUICK_HISTORY,
)

_GAME = re.compile(r" *[WDLwdl][ -]*\d+[WBwb]? *")
_ROUND = re.compile(
    r"(?:r|rd|rnd|round|game)#?(\d{1,4})(?:result)?|(\d{1,3})(?:(?:st|nd|rd|th)?(?:rd|rnd|round)?)",
    re.ASCII,
)
# `Current USCF rating` and `Age (years)` say no more than `Rating` and `Age`.
_FILLER = re.compile(
    r"\b(uscf|us chess|players?|s|current|official|published|monthly|supplement|reg|regular|pre"
    r"|event|tournament|years|yrs)\b|^(uscf|uschess|players?|regular|pre)(?=\w)"
)
_TELLING_WORDS: dict[str, Column[Any]] = {
    "floor": EntryColumn.FLOOR,
    "peak": EntryColumn.PEAK,
    "age": EntryColumn.AGE,
    "birth": EntryColumn.BIRTH_DATE,
    "dob": EntryColumn.BIRTH_DATE,
    "games": EntryColumn.GAMES,
    "live": EntryColumn.LIVE_RATING,
    "quick": EntryColumn.QUICK_RATING,
    "fide": EntryColumn.FIDE,
    "cfc": EntryColumn.CFC,
    "bye": EntryColumn.BYES,
    "byes": EntryColumn.BYES,
    "avoid": EntryColumn.AVOID,
    "withdrawn": EntryColumn.OUT,
    "withdraw": EntryColumn.OUT,
    "withdrew": EntryColumn.OUT,
    "wd": EntryColumn.OUT,
}
_NOT_AN_INPUT = re.compile(
    r"\b(new|post\w*|change|perf\w*|group|class|prize|won|lost|drawn|played|title|fed\w*|online"
    r"|blitz|club|local|opp\w*|avg|average|place)\b|^(fide|cfc) ?(id|no|num|#)|^member(ship)?$"
)
_LONGEST_HEADING = 40


@lru_cache(maxsize=1024)
def _column_named(heading: str) -> Column[Any] | None:
    words, known = heading_words(heading), EntryColumn.BY_SPELLING
    return known.get(words.replace(" ", "")) or known.get(_FILLER.sub("", words).replace(" ", ""))


@remembered
def round_named(heading: Cell) -> int | None:
    """The number of the round that a wall chart's heading names."""
    match = _ROUND.fullmatch(heading_words(heading).replace(" ", ""))
    return int(match[1] or match[2]) if match else None
