"""Results as they are typed: on a wall chart, beside a rating, or in a list of games."""

import re
from contextlib import suppress
from functools import lru_cache

from xlrating.errors import InputError
from xlrating.event.result import BY_CODE, BYES, FORFEITED, PLAYED, Color, Outcome, Result
from xlrating.event.section import Score
from xlrating.tables.cells.values import Cell, as_number, quoted, text_of

DIAGONAL = Result(Outcome.UNPAIRED)
"""Where a player meets himself in a round-robin grid. Tell it from `U` with `is`."""

BYE_ADVICE = "a bye may be worth 1, ½ or 0. Type B for a full point, H for a half or U for none."

_SIGNS = {"+": Outcome.WIN, "=": Outcome.DRAW, "-": Outcome.LOSS}
_WORDS = {
    Outcome.WIN: ("win", "won"),
    Outcome.DRAW: ("draw", "drew"),
    Outcome.LOSS: ("loss", "lost"),
    Outcome.UNPAIRED: ("out", "wd", "w/d", "withdrawn", "withdrew", "unpaired"),
}
_NAMED = {word: outcome for outcome, words in _WORDS.items() for word in words}
_BYE_FILLER = re.compile(r"[-() ]|points?|pts?\.?")
_BYE_WORDS = {"full": 1.0, "one": 1.0, "half": 0.5, "zero": 0.0}
_OUTCOME_FIRST = re.compile(
    r"(?:-?(?P<code>[wdlxzfbhunrs])[ -]*|(?P<sign>[-+=]) ?)(?P<opponent>\d{1,6})?"
    r" ?(?:\(?(?P<color>[wb])\)?)?",
    re.ASCII,
)
_OPPONENT_FIRST = re.compile(
    r"(?P<opponent>\d{1,6}) ?"
    r"(?:: ?(?P<code>[wdlxzf])|(?P<color>[wb]) ?(?P<points>[10½=]|0?[.,]5|1/2))",
    re.ASCII,
)


@lru_cache(maxsize=1 << 17)
def read_result(cell: Cell) -> Result | None:
    """One round of a wall chart. None is not played yet."""
    typed = text_of(cell)
    text = typed.lower()
    if not text:
        return None
    if not text.strip("*"):
        return DIAGONAL
    # WinTD's unplayed rounds have dashes on both sides, so this is no one-sided win.
    if not text.strip("-") or text == "-n-":
        return Result(Outcome.UNPAIRED)
    if named := _NAMED.get(text) or ("bye" in text and _bye(text)):
        return Result(named)
    match = _OUTCOME_FIRST.fullmatch(text) or _OPPONENT_FIRST.fullmatch(text)
    if match is None:
        raise InputError(_advice(typed))
    parts = match.groupdict()
    if parts["code"]:
        outcome = BY_CODE[parts["code"].upper()]
    else:
        outcome = _SIGNS[parts["sign"]] if "sign" in parts else _played(parts["points"])
    color = Color(parts["color"].upper()) if parts["color"] else None
    return Result(outcome, int(parts["opponent"] or 0), color)


def _bye(text: str) -> Outcome | None:
    """`1/2 bye`, `half-point bye`, `bye (1)`."""
    value = _BYE_FILLER.sub("", text.replace("bye", "", 1))
    points = _BYE_WORDS.get(value, as_number(value))
    return None if points is None else BYES.get(points)


def _played(points: str) -> Outcome:
    return _SIGNS.get(points) or PLAYED[as_number(points) or 0.0]


def _advice(typed: str) -> str:
    if text_of(typed).lower() == "bye":
        return BYE_ADVICE
    if re.match(r"\d{4}-\d\d-\d\d", typed):
        return (
            "the spreadsheet has turned this result into a date. Format the cell as Text, and "
            "type W, D or L and the opponent's number, as in W12."
        )
    if as_number(typed) is not None:
        return (
            f"{quoted(typed)} may be an opponent, a score, or a result that lost its sign. "
            "Type W, D or L and the opponent's number, as in W12."
        )
    return (
        f"{quoted(typed)} is not a result. Type W, D or L and the opponent's number, as in W12; "
        "X or F for a forfeit; B, H or U for a bye."
    )


def read_points(cell: Cell) -> float | None:
    """The points from one rated game. None is a blank or an unplayed game."""
    number = as_number(cell)
    if number in PLAYED:
        return number
    if text_of(cell).lower() in ("", "bye"):
        return None
    with suppress(InputError):
        # A lone dash may mean a loss or no game.
        if number is None and text_of(cell) != "-" and (result := read_result(cell)):
            if not result.outcome.rated:
                return None
            if not result.opponent:
                return result.outcome.points
    raise InputError(
        f"{quoted(cell)} is not a result. Type 1, ½ or 0; W, D or L; or U for an unplayed game."
    )


_NO_COLORS = "no colors"
_RULED = "ruled"

_NOT_YET = ("", "*", "-", "?")
_SPELLINGS = {
    "1-0": ("1", "+", "white"),
    "½-½": ("½", "=", "d", "draw", "drawn", "=-="),
    "0-1": ("0", "black"),
    "1f-0f": ("x", "1f", "1x", "+/-", "+-", "+:-", "+--", "x-f", "1x-0f"),
    "0f-1f": ("f", "0f", "-/+", "-+", "-:+", "--+", "f-x", "0f-1x"),
    "0f-0f": ("ff", "-/-", "-:-", "f-f"),
    "½f-½f": ("z", "z-z"),
}
_IN_FULL = {short: full for full, shorts in _SPELLINGS.items() for short in shorts}
_HALF = re.compile(r"1/2|0?[.,]50?(?!\d)")
_SCORE = re.compile(r"([10½])(f?)[-:]([10½*])(f{0,2})")
_REMARK = re.compile(r"\(?(nocolou?rs?|ruled)\)?")
_POINTS = {"1": 1.0, "½": 0.5, "0": 0.0}
_POINT_SIGNS = {points: sign for sign, points in _POINTS.items()}
_ONE_SIDED = {outcome.points: outcome for outcome in Outcome if outcome.one_sided}


def read_score(cell: Cell) -> Score | None:
    """How a game between two players ended. None is still playing."""
    text = _HALF.sub("½", text_of(cell).lower().replace(" ", ""))
    if text in _NOT_YET:
        return None
    remarks = _REMARK.findall(text)
    text = _REMARK.sub("", text)
    match = _SCORE.fullmatch(_IN_FULL.get(text, text))
    outcomes = match and _outcomes(match, ruled=_RULED in remarks)
    if not outcomes:
        raise InputError(_score_advice(cell))
    return Score(*outcomes, colors_known=all(remark == _RULED for remark in remarks))


def _outcomes(match: re.Match[str], ruled: bool) -> tuple[Outcome, Outcome] | None:
    white, black = _POINTS[match[1]], _POINTS.get(match[3])
    forfeit = match[2] or match[4]
    if ruled and not forfeit:
        return _ONE_SIDED[white], Outcome.UNPAIRED if black is None else _ONE_SIDED[black]
    if black is None:
        return None
    if forfeit:
        return (FORFEITED[white], FORFEITED[black]) if white + black <= 1 else None
    return (PLAYED[white], PLAYED[black]) if white + black == 1 else None


def _score_advice(cell: Cell) -> str:
    if re.match(r"\d{4}-\d\d-\d\d", text_of(cell)):
        return (
            "the spreadsheet has turned this result into a date. Type 1, 0 or d, with White's "
            "score first."
        )
    if read_two_scores(cell):
        return (
            f"{quoted(cell)} is not a game's result, but that of two. Give each game a row; or, "
            "for a Swiss of two-game rounds, type double under Pairing on Sections."
        )
    return (
        f"{quoted(cell)} is not a game's result. Type White's score: 1, 0, or d for a draw. For a "
        "forfeit, type X if White won it, F if White lost it, or 0F-0F."
    )


_TWO_GAMES = re.compile(r"(2|1½|1|½|0)(f?)[-:](2|1½|1|½|0)(f?)")
_TWO_GAME_SIGNS = {2.0: "2", 1.5: "1½", **_POINT_SIGNS}
_BOTH_GAMES = {
    "2": ("1-0", "0-1"),
    "1½": ("1-0", "½-½"),
    "1": ("1-0", "1-0"),
    "½": ("0-1", "½-½"),
    "0": ("0-1", "1-0"),
}
"""The two results behind a score. Its owner has White first, and 1-1 is taken as a win each."""


def read_two_scores(cell: Cell) -> tuple[Score, Score] | None:
    """Both games of a round, from `2-0`, `1½-½` or `1-1`. None for a cell in no such form."""
    text = re.sub(r"1[.,]50?(?!\d)", "1½", text_of(cell).lower().replace(" ", ""))
    text, remark = _HALF.sub("½", text), _REMARK.search(text)
    text = _REMARK.sub("", text)
    match = _TWO_GAMES.fullmatch({"2": "2-0", "1½": "1½-½"}.get(text, text))
    if not match or (as_number(match[1]) or 0) + (as_number(match[3]) or 0) != 2:
        return None
    is_forfeit = match[2] or match[4]
    if (remark and remark[1] == _RULED) or (is_forfeit and match[1] not in ("2", "0")):
        return None
    suffix = "f" if is_forfeit else remark[0] if remark else ""
    first, second = (read_score(result + suffix) for result in _BOTH_GAMES[match[1]])
    return (first, second) if first and second else None


def spell_scores(first: Score | None, second: Score | None) -> str:
    """The score of a two-game round, that of the first game's White first. Empty until it ends."""
    if not (first and second):
        return ""
    if first.white.forfeit and (first.white, first.black) == (second.black, second.white):
        return spell_score(first)
    points = first.white.points + second.black.points, first.black.points + second.white.points
    return "-".join(_TWO_GAME_SIGNS[total] for total in points)


def read_bye(cell: Cell) -> Outcome | None:
    """What a player with no opponent scored. None is not said."""
    text = text_of(cell).upper()
    if text in _NOT_YET:
        return None
    if text in BY_CODE and not BY_CODE[text].rated:
        return BY_CODE[text]
    points = 0.5 if text in ("=", "D") else as_number(text)
    if points is None or points not in BYES:
        raise InputError(
            "this row has only one player. Add the other, or type 1, ½ or 0 for a bye."
        )
    return BYES[points]


def spell_score(score: Score | None) -> str:
    """What `read_score` reads back, as short as a director would type it."""
    if score is None:
        return ""
    white, black = _POINT_SIGNS[score.white.points], _POINT_SIGNS[score.black.points]
    if score.white.forfeit:
        return {"10": "X", "01": "F"}.get(white + black, f"{white}F-{black}F")
    text = f"{white}-{black if score.black.rated else '*'}"
    if score.white.one_sided or score.black.one_sided:
        text += f" {_RULED}"
    return text if score.colors_known else f"{text} {_NO_COLORS}"
