"""The words that say what a prize is for, under For or in the prize's name."""

import re
from collections.abc import Collection
from math import inf

from xlrating.errors import InputError
from xlrating.event.prize import (
    EACH_GRADE,
    FEMALE,
    Condition,
    Contest,
    Eligibility,
    Grades,
    OwnColumn,
    RatingClass,
    Terms,
    Unrated,
    ordinal,
)
from xlrating.tables.cells.values import Cell, as_number, quoted, text_of, tried

WORDS_OF_FOR = (
    "Place, U1800, Class B, Unrated, Grade 3, Each grade, Team, Upset, 3 points, 3+ points, "
    "By hand, or a column of your own that marks the players, as in Senior or Sex=F"
)
_EVERYONE = ("", "all", "any", "everyone", "open", "overall")
_CLASSES = {
    "senior master": RatingClass(2400, named=True),
    "master": RatingClass(2200, named=True),
    "expert": RatingClass(2000, 2200, named=True),
    **{
        letter: RatingClass(1800 - 200 * step, 2000 - 200 * step, named=True)
        for step, letter in enumerate("abcdefghij")
    },
}
_CLASS = re.compile(
    r"(?:class )?((?:senior )?master|expert|[a-j])(?:(?<=..)s)?(?: class)?"
    r"( (?:and|or|&) (?:below|under|lower))?"
)
_UNDER = re.compile(r"(?:u|under|below|<)[ -]?(\d{3,4})", re.ASCII)
_AND_UNDER = re.compile(r"(\d{3,4}) (?:and|or|&) (?:below|under|lower)", re.ASCII)
_FROM_TO = re.compile(r"(\d{1,4}) ?(?:-|to) ?(\d{3,4})", re.ASCII)
_AND_UP = re.compile(r"(\d{3,4}) ?(?:\+|(?:and|or|&) (?:up|over|above))", re.ASCII)
_GRADE = r"(k|kinder[a-z]*|\d\d?)(?:st|nd|rd|th)?"
_GRADES = re.compile(
    rf"(grades? ?|gr\.? ?)?{_GRADE}(?: ?(?:-|to) ?{_GRADE})?([ -]grader?s?)?", re.ASCII
)

_NUMBERS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_ORDINALS = [
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth",
    "eleventh", "twelfth",
]  # fmt: skip
_NUMBER = rf"(?:\d{{1,3}}|{'|'.join(_NUMBERS)})"
_ORDINAL_WORD = re.compile(rf"\b(?:{'|'.join(_ORDINALS)})\b")
_SCORE = rf"(?<![\w.])({_NUMBER}(?:\.[05]| ?½| 1/2)?|½)"
_POINTS = re.compile(
    rf"(at least )?{_SCORE}( ?\+| or more)?[ -]?(?:points?|pts?\.?)(?!\w)"
    r"( ?\+| (?:or|and) (?:more|up|better|above))?"
)
_CONTESTS = {
    Contest.BY_HAND: re.compile(r"\bby hand\b"),
    Contest.TEAM: re.compile(r"\b(?:(?:school|club) )?teams?\b(?! ?=)|^(?:school|club)s?$"),
    Contest.UPSET: re.compile(r"\b(?:(?:biggest|largest|greatest|best) )?upsets?\b"),
    Contest.POINTS: _POINTS,
    Contest.PLACE: re.compile(r"\bplaces?\b"),
}
_EXCEPT = re.compile(r"\b(?:except|excluding|but not|not)\b", re.IGNORECASE)

# The 3rd of "3rd grade" is no place, but that of "3rd Grade 5" is.
_PLACE = re.compile(r"\b(\d{1,3})(?:st|nd|rd|th)\b(?![ -]grade(?!s? (?:k|\d\d?)\b))", re.ASCII)
_LAST_NUMBER = re.compile(r"(?:^|place |prize |#)(\d\d?)$", re.ASCII)
_FIRST = re.compile(r"\b(?:champ|champions?|winners?|top|best|highest|biggest|largest)\b")
_SECOND = re.compile(r"\brunners?[ -]?up\b")
_ANY_ORDINAL = rf"(?:\d{{1,3}}(?:st|nd|rd|th)|{'|'.join(_ORDINALS)})"
_RUN = re.compile(
    rf"\b(?:top|best|first) ({_NUMBER})\b(?![-+.½]| ?(?:points?|pts))"
    rf"|\b({_ANY_ORDINAL}) ?(?:-|to|through|thru) ?({_ANY_ORDINAL})\b(?! grade)",
    re.IGNORECASE | re.ASCII,
)
_FILLER = re.compile(
    r"\$[\d,.]+|[():!#*]|(?<!\S)-(?!\S)|\b(?:places?|prizes?|troph(?:y|ies)|medals?|plaques?"
    r"|ribbons?|cups?|awards?|cash|overall|individuals?|players?|finishers?|scorers?|scores?|clear"
    r"|(?:each )?(?:section|quad|group)|for|in|of|the|with)\b"
)
_NOT_BY_SCORE = re.compile(r"\b(?:game|brillian|sportsman|door|raffle)")
_PLURAL = re.compile(r"\b(troph)ies\b|\b(team|school|medal|place|plaque|player|upset)s\b", re.I)


def read_terms(cell: Cell, own_headings: Collection[str]) -> Terms:
    """What a prize is for: who may win it, beside any of Team, Upset, 3 points and the like."""
    text = text_of(cell)
    if open_to := _eligibility(text, own_headings):
        return Terms(open_to=open_to)
    words, *left_out = _EXCEPT.split(text, 1)
    words, each_grade = EACH_GRADE.subn(" ", words.lower().strip(" ,("))
    contest, points, or_more = Contest.PLACE, 0.0, False
    for candidate, pattern in _CONTESTS.items():
        if match := pattern.search(words):
            contest, words = candidate, pattern.sub(" ", words, 1)
            if contest is Contest.POINTS:
                points, or_more = _number(match[2]), bool(match[1] or match[3] or match[4])
            break
    rest = " ".join(words.split()).strip(" ,")
    open_to = _eligibility(_capitalized(rest), own_headings)
    if open_to is None or (left_out and contest is not Contest.TEAM):
        raise InputError(f"{quoted(cell)} does not say who can win. Type {WORDS_OF_FOR}.")
    if contest is Contest.TEAM and (open_to.alternatives or each_grade):
        raise InputError(
            f"{quoted(cell)}: a team prize is for all the teams of its section. Type Team, or "
            "Team except Lincoln; or By hand."
        )
    names = re.split("[;,]", left_out[0].strip(" )")) if left_out else []
    teams = tuple(name.strip() for name in names if name.strip())
    return Terms(contest, open_to, bool(each_grade), points, or_more, teams)


def _number(text: str) -> float:
    for number, word in enumerate(_NUMBERS):
        text = text.replace(word, str(number))
    return as_number(text) or 0


def _capitalized(words: str) -> str:
    return re.sub(r"\b(?!or\b|and\b|to\b)[a-z]", lambda letter: letter[0].upper(), words)


def terms_in_name(name: str, own_headings: Collection[str], *, is_run: bool) -> Terms | None:
    """What a name such as `2nd`, `Top U1200` or `1st place team` says. None is not clear."""
    words = _in_figures(_RUN.sub(" top ", name) if places_in(name) is not None else name)
    rest = _SECOND.sub(" ", _FIRST.sub(" ", _PLACE.sub(" ", words)))
    is_ranked = is_run or rest != words or bool(re.search(r"\bplaces?\b", words))
    rest = " ".join(_FILLER.sub(" ", rest).split()).strip(" ,.")
    if len(_PLACE.findall(words)) > 1:
        return None
    if (is_ranked and rest in _EVERYONE) or (rest.isdecimal() and _LAST_NUMBER.search(words)):
        return Terms()
    # A club champion is a player, and the top club is a team.
    if rest in _EVERYONE or ("champ" in words and rest in ("school", "club")):
        return None
    return tried(lambda rest: read_terms(rest, own_headings), _capitalized(rest))


def other_contest_in(name: str) -> str:
    """The words for For that a name hints at, if the best score is unlikely to be meant."""
    words = name.lower()
    for contest in Contest.TEAM, Contest.UPSET, Contest.POINTS:
        if match := _CONTESTS[contest].search(words):
            return match[0] if contest is Contest.POINTS else contest.value
    return Contest.BY_HAND.value if _NOT_BY_SCORE.search(words) else ""


def place_in(name: str) -> float:
    """The place that a prize's name gives. With none, it comes after all that have one."""
    words = _in_figures(name)
    if match := _PLACE.search(words):
        return int(match[1])
    if _SECOND.search(words):
        return 2
    if _FIRST.search(words):
        return 1
    match = _LAST_NUMBER.search(words)
    return int(match[1]) if match else inf


def places_in(name: str) -> int | None:
    """How many places a name such as `Top 5` or `6th-10th` stands for."""
    if not (match := _RUN.search(name)):
        return None
    # In "1st team (top 4 players)", the four are not places.
    before, after = _in_figures(name[: match.start()]), _in_figures(name[match.end() :])
    if _FIRST.search(before) or _PLACE.search(f"{before} {after}"):
        return None
    if match[1]:
        return int(_number(match[1].lower()))
    return int(place_in(match[3]) - place_in(match[2])) + 1


def run_name(name: str) -> str:
    """What is left to call each place of a run by: `place team` of `Top 3 teams`."""
    rest = re.sub(rf"(?i)^(?:top|best|{_ANY_ORDINAL}(?![ -]grade))\b", "", _RUN.sub("", name))
    rest = _PLURAL.sub(lambda match: f"{match[1]}y" if match[1] else match[2], rest)
    rest = re.sub(r"(?i)\b(?:trophy|medal|plaque|team)\b", lambda word: word[0].lower(), rest)
    return " ".join(["place", *re.sub(r"(?i)\bplace\b", "", rest).split()])


def _in_figures(name: str) -> str:
    """In lower case, with `third` as `3rd`."""
    return _ORDINAL_WORD.sub(lambda word: ordinal(_ORDINALS.index(word[0]) + 1), name.lower())


def read_eligibility(cell: Cell, own_headings: Collection[str]) -> Eligibility:
    """A class of players. `own_headings` are those of the director's own columns, in lower case."""
    found = _eligibility(text_of(cell), own_headings)
    if found is None:
        raise InputError(
            f"{quoted(cell)} does not say which players. Type U1800, 1600-1799, Class B, Unrated, "
            "Grades K-3, or the heading of a column of your own that marks them."
        )
    return found


def _eligibility(text: str, own_headings: Collection[str]) -> Eligibility | None:
    """`/` joins alternatives, and a comma conditions that must all hold."""
    words = text.lower()
    if whole := _condition(words, own_headings):
        return Eligibility(text, ((whole,),))
    if words in _EVERYONE:
        return Eligibility(text)
    alternatives = []
    for alternative in re.split("/| or ", words):
        parts = re.split(",| and ", alternative)
        conditions = [found for part in parts if (found := _condition(part.strip(), own_headings))]
        if len(conditions) < len(parts):
            return None
        kinds = [type(found) for found in conditions if not isinstance(found, OwnColumn)]
        kinds = [RatingClass if kind is Unrated else kind for kind in kinds]
        if len(set(kinds)) < len(kinds):
            raise InputError(
                f"{quoted(text)} asks for both at once. For either, put / between them, "
                "as in U1200/Unrated."
            )
        alternatives.append(tuple(conditions))
    return Eligibility(text, tuple(alternatives))


def _condition(words: str, own_headings: Collection[str]) -> Condition | None:
    if words in ("unrated", "unr", "unr."):
        return Unrated()
    if words == "rated":
        return RatingClass()
    if found := _rating_class(words) or _grades(words):
        return found
    if words in FEMALE and not {words, f"{words}s", words.removesuffix("s")} & {*own_headings}:
        words = next((f"{name}=f" for name in ("sex", "gender") if name in own_headings), words)
    heading, _, value = (part.strip() for part in words.partition("="))
    if heading not in own_headings:
        heading = heading.removesuffix("s") if heading.endswith("s") else f"{heading}s"
    if heading in ("team", "school", "club") and not value:
        return None
    if heading and heading in own_headings and not re.search("[,/]", value):
        return OwnColumn(heading, value)
    return None


def _rating_class(words: str) -> RatingClass | None:
    if match := _UNDER.fullmatch(words):
        return RatingClass(below=int(match[1]))
    if (match := _FROM_TO.fullmatch(words)) and int(match[1]) <= int(match[2]):
        return RatingClass(int(match[1]), int(match[2]) + 1)
    if match := _AND_UNDER.fullmatch(words):
        return RatingClass(below=int(match[1]) + 1)
    if match := _AND_UP.fullmatch(words):
        return RatingClass(int(match[1]))
    if match := _CLASS.fullmatch(words):
        found = _CLASSES[match[1]]
        return RatingClass(below=found.below, named=True) if match[2] else found
    return None


def _grades(words: str) -> Grades | None:
    match = _GRADES.fullmatch(words)
    # A bare 3 or 1-3 might be places.
    if not match or not (match[1] or match[4] or match[2].startswith("k")):
        return None
    lowest, highest = (0 if g.startswith("k") else int(g) for g in (match[2], match[3] or match[2]))
    return Grades(lowest, highest) if lowest <= highest <= 12 else None
