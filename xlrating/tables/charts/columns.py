"""What the columns of a wall chart are called, in all their usual spellings."""

import re
from difflib import get_close_matches
from enum import Enum
from functools import lru_cache

from xlrating.errors import Stops
from xlrating.tables.cells.values import Cell

HEADER_SEARCH_ROWS = 100
_LONGEST_HEADING = 40


class Column(Enum):
    """Each column's own heading, then its other spellings with spaces and signs left out."""

    NUMBER = (
        "No",
        "# num number nr pair pairno pair# pairnum pairing pairing# pairingno pairingnumber "
        "plr plr# seed sno startno startnumber",
    )
    NAME = "Name", "names player players fullname student"
    FIRST_NAME = "First name", "first givenname"
    LAST_NAME = "Last name", "last surname familyname"
    ID = "ID", "memberid id# uscf# uscfno uscfnumber memid idno idnumber member# membernumber"
    RATING = "Rating", "rtg rtng rate uscf uschess pre regular oldrating"
    GAMES = "Games", "ratedgames priorgames previousgames gamecount"
    LIVE_RATING = "Live rating", "live latestrating"
    ESTIMATE = "Estimate", ""
    PEAK = "Peak", "peakrating"
    FLOOR = "Floor", "ratingfloor"
    HISTORY = "History", ""
    QUICK_RATING = "Quick rating", "quick qrating quickrtg qrtg"
    QUICK_GAMES = "Quick games", "qgames"
    QUICK_PEAK = "Quick peak", "qpeak"
    QUICK_FLOOR = "Quick floor", "qfloor"
    QUICK_HISTORY = "Quick history", ""
    AGE = "Age", ""
    BIRTH_DATE = "Birth date", "dob born birthday dateofbirth"
    GRADE = "Grade", "gr grd gradelevel schoolgrade"
    FIDE = "FIDE", "fiderating fidertg fideelo"
    FIDE_DATE = "FIDE date", ""
    CFC = "CFC", "cfcrating"
    CFC_DATE = "CFC date", ""
    START_RATING = "Start rating", "startingrating initialrating"
    POST = "Post", "postrating postrtg postrtng"
    STATE = "State", "st"
    EXPIRES = "Expires", "exp exp1 expiry expiration expdate expirydate expirationdate"
    SECTION = "Section", "sec sect sectionname quad"
    TEAM = "Team", "teamname teamcode"
    SCHOOL = "School", "schoolname"
    CLUB = "Club", "clubname"
    BYES = "Byes", "bye byerounds byerequests byesrequested requestedbyes"
    OUT = "Out", ""
    TOTAL = "Total", "tot pts points score totalpts totalpoints totalscore finalscore"

    def __init__(self, heading: str, spellings: str) -> None:
        self.heading = heading
        self.spellings = (heading.lower().replace(" ", ""), *spellings.split())

    # Columns are looked up all the time, and an Enum's own hash is written in Python.
    __hash__ = object.__hash__

    @property
    def stops(self) -> Stops:
        """What cannot be worked out while this column is in doubt."""
        return _STOPS.get(self, Stops.RATINGS)


TEAMS = (Column.TEAM, Column.SCHOOL, Column.CLUB)
"""The first of these that a table has names the players' teams."""

_STOPS = {
    **dict.fromkeys(
        (Column.NUMBER, Column.NAME, Column.FIRST_NAME, Column.LAST_NAME), Stops.EVERYTHING
    ),
    **dict.fromkeys((Column.RATING, Column.SECTION, Column.TOTAL), Stops.EVERYTHING),
    **dict.fromkeys(TEAMS, Stops.PAIRING | Stops.AWARDS),
    **dict.fromkeys((Column.BYES, Column.OUT), Stops.PAIRING),
    **dict.fromkeys((Column.STATE, Column.EXPIRES), Stops.REPORT),
    Column.ID: Stops.REPORT | Stops.RATINGS,
    Column.GRADE: Stops.AWARDS,
    Column.ESTIMATE: Stops.NOTHING,
}
_BY_SPELLING = {spelling: column for column in Column for spelling in column.spellings}
_ROUND = re.compile(
    r"(?:r|rd|rnd|round|game)#?(\d{1,4})(?:result)?|(\d{1,3})(?:(?:st|nd|rd|th)?(?:rd|rnd|round)?)",
    re.ASCII,
)
# `Current USCF rating` and `Age (years)` say no more than `Rating` and `Age`.
_FILLER = re.compile(
    r"\b(uscf|us chess|players?|s|current|official|published|monthly|supplement|reg|regular|pre"
    r"|event|tournament|years|yrs)\b|^(uscf|uschess|players?|regular|pre)(?=\w)"
)
_TELLING_WORDS = {
    "floor": Column.FLOOR,
    "peak": Column.PEAK,
    "age": Column.AGE,
    "birth": Column.BIRTH_DATE,
    "dob": Column.BIRTH_DATE,
    "games": Column.GAMES,
    "live": Column.LIVE_RATING,
    "quick": Column.QUICK_RATING,
    "fide": Column.FIDE,
    "cfc": Column.CFC,
}
_NOT_AN_INPUT = re.compile(
    r"\b(new|post\w*|change|perf\w*|group|class|prize|won|lost|drawn|played|title|fed\w*|online"
    r"|blitz|club|local|opp\w*|avg|average|place)\b|^(fide|cfc) ?(id|no|num|#)|^member(ship)?$"
)
_NO_BEARING = {
    Column.NAME, Column.FIRST_NAME, Column.POST, Column.STATE, Column.EXPIRES, Column.TOTAL,
    Column.ESTIMATE, Column.GRADE, Column.BYES, *TEAMS,
}  # fmt: skip


def heading_words(cell: Cell) -> str:
    """A heading in lower case, with single spaces in place of its signs."""
    text = "" if cell is None else str(cell).removesuffix(".0")
    return re.sub(r"(?:[^\w#]|_)+", " ", text[: 4 * _LONGEST_HEADING].lower()).strip()


def meaning_of(cell: Cell) -> Column | int | None:
    """The column, or the number of the round, that a heading names."""
    return None if cell is None else _meaning(str(cell))


@lru_cache(maxsize=1024)
def _meaning(heading: str) -> Column | int | None:
    words = heading_words(heading)
    spelling = words.replace(" ", "")
    if match := _ROUND.fullmatch(spelling):
        return int(match[1] or match[2])
    return _BY_SPELLING.get(spelling) or _BY_SPELLING.get(_FILLER.sub("", words).replace(" ", ""))


@lru_cache(maxsize=1024)
def near_miss(words: str) -> Column | None:
    """The input that an unknown heading may have been meant for."""
    if len(words) > _LONGEST_HEADING or _NOT_AN_INPUT.search(words):
        return None
    spellings = [spelling for spelling in _BY_SPELLING if len(spelling) > 3]
    for spelling in get_close_matches(words.replace(" ", ""), spellings, n=1, cutoff=0.8):
        return None if _BY_SPELLING[spelling] in _NO_BEARING else _BY_SPELLING[spelling]
    return next((_TELLING_WORDS[word] for word in words.split() if word in _TELLING_WORDS), None)
