"""What a sign-up list says of who is not coming, as the cell for Out on Entries.

A player who is surely not coming is out from round 1. Where the list leaves a doubt, Out holds the
question, which stops the pairing until the director answers it.
"""

import re
from collections.abc import Mapping, Sequence
from datetime import date
from enum import Enum, auto
from functools import lru_cache

from xlrating.tables.cells.values import Cell, as_number, is_blank, text_or_blank
from xlrating.tables.columns import heading_words

_CANCELED = r"cancel+(?:ed|ation)?|refund(?:ed)?|withdr[ae]wn?|withdrawal|wait(?:ing)? ?list(?:ed)?"
_GONE = (
    rf"{_CANCELED}|dropped(?: out)?|scratch(?:ed)?|no ?show|absent"
    r"|(?:not|no longer|can ?not|can t|won t|will not|unable to)(?: be)? "
    r"(?:attend(?:ing)?|com(?:e|ing)|play(?:ing)?|going|participat(?:e|ing)|make it)"
)
_SAYS_GONE = re.compile(rf"\b(?:{_GONE})\b")
_IS_GONE = re.compile(rf"(?:(?:fully|on|on the|order|registration|entry) )?(?:{_GONE})")
_IS_GONE_IN_A_STATUS = re.compile("out|wd|declined|deleted|removed|void(ed)?|inactive|rejected")
_IS_COMING = re.compile(
    "in|ok|attending|coming|going|playing|present|here|confirmed|registered|entered|enrolled|active"
    "|accepted|approved|complete|completed|paid|checked in|success|succeeded|valid"
)
_YES, _NO = re.compile(r"(y|yes|x|true|checked)\b.*"), re.compile(r"(n|no|false|unchecked)\b.*")

_HEADS_A_NO = re.compile(rf"\b(?:{_GONE}|refunds|drop|wd|inactive|deleted)\b|^out$")
_HEADS_A_YES = re.compile(
    r"\b(attend(ing|ance)?|coming|rsvp|participating)\b"
    r"|^(is |still )?(playing|going|confirmed|active|registered|present)$"
    r"|^(will|are|is|can|do(es)? .*(plan|intend))\b.*"
    r"\b(play|playing|come|participate|compete|competing|make it|be there|join(ing)? us)\b"
)
_HEADS_A_STATUS = re.compile(
    r"((registration|order|attendee|entry|ticket|booking|sign ?up|player|participant) )?status"
)
_HEADS_SOMETHING_ELSE = re.compile(
    r"^(what|which|how|who|school|grade)\b"
    r"|\b(polic\w+|agree|understand|acknowledge|terms|lunch|dinner|banquet|before|rounds?|parents?"
    r"|guests?|blitz|bughouse|simul|side|play(ing)? up|a team)\b"
)
_EXPLANATION = re.compile(r"[?\n(].*", re.DOTALL)


class _Asks(Enum):
    """What a column's heading asks."""

    WHETHER_COMING = auto()
    WHETHER_GONE = auto()
    STATUS = auto()
    ABOUT_SOMETHING_ELSE = auto()
    """It only sounds like one of those, as `Attending the banquet?` does."""
    NOTHING_OF_THE_KIND = auto()


@lru_cache(maxsize=1024)
def _asks(heading: Cell) -> _Asks:
    words = heading_words(_EXPLANATION.sub("", str(heading)))
    if _HEADS_SOMETHING_ELSE.search(words):
        return _Asks.ABOUT_SOMETHING_ELSE
    if _HEADS_A_NO.search(words):
        return _Asks.WHETHER_GONE
    if _HEADS_A_YES.search(words):
        return _Asks.WHETHER_COMING
    return _Asks.STATUS if _HEADS_A_STATUS.fullmatch(words) else _Asks.NOTHING_OF_THE_KIND


def heads_attendance(heading: Cell) -> bool:
    """Whether a column, a sheet or a part of a list is there to say who is coming."""
    return _asks(heading) in (_Asks.WHETHER_COMING, _Asks.WHETHER_GONE, _Asks.STATUS)


def out_cells(players: Sequence[Mapping[str, Cell]]) -> list[Cell]:
    """Out, for each player with these cells, by their headings."""
    # Where others have said that they are coming, a blank may be a no.
    answered = {
        heading
        for cells in players
        for heading, cell in cells.items()
        if cell and _asks(heading) is _Asks.WHETHER_COMING and _is_out(heading, cell) is False
    }
    outs: list[Cell] = []
    for cells in players:
        verdicts = {h: _is_out(h, cell) for h, cell in cells.items() if not is_blank(cell)}
        verdicts |= {heading: None for heading in sorted(answered) if heading not in verdicts}
        doubts = [f"Coming? See {heading}" for heading, out in verdicts.items() if out is None]
        outs.append(1 if any(verdicts.values()) else next(iter(doubts), None))
    return outs


def _is_out(heading: str, cell: Cell) -> bool | None:
    """None is a doubt."""
    answer, asks = heading_words(cell), _asks(heading)
    if asks is _Asks.ABOUT_SOMETHING_ELSE:
        return None if re.fullmatch(_CANCELED, answer) else False
    if _IS_GONE.fullmatch(answer):
        return True
    if asks is _Asks.NOTHING_OF_THE_KIND:
        return None if _SAYS_GONE.search(answer) else False
    if _IS_GONE_IN_A_STATUS.fullmatch(answer):
        return True
    if _IS_COMING.fullmatch(answer):
        return None if asks is _Asks.WHETHER_GONE else False
    agrees = _agrees(cell)
    if agrees is None or asks is _Asks.STATUS:
        return None
    is_out = agrees == (asks is _Asks.WHETHER_GONE)
    # `Yes, but cannot play round 1` must be read by the director.
    return None if not is_out and _SAYS_GONE.search(answer) else is_out


def _agrees(cell: Cell) -> bool | None:
    """Whether a cell answers its heading with a yes. A date says when it happened."""
    text = text_or_blank(cell).lower()
    number = as_number(text.lstrip("$"))
    if isinstance(cell, date) or number == 1 or text in ("✓", "✔") or _YES.fullmatch(text):
        return True
    return False if number == 0 or _NO.fullmatch(text) else None
