"""What a sign-up list says of who is not coming, as the cell for Out on Entries.

A player who is surely not coming is out from round 1. Where the list leaves a doubt, Out holds the
question, which stops the pairing until the director answers it.
"""

import re
from collections.abc import Mapping, Sequence
from datetime import date
from functools import lru_cache

from xlrating.tables.cells.values import Cell, as_number, is_blank, text_or_blank
from xlrating.tables.columns import heading_words

_GONE = (
    r"cancel+(?:ed|ation)?|refund(?:ed)?|withdr[ae]wn?|withdrawal|wait ?list(?:ed)?|waiting list"
    r"|dropped(?: out)?|scratch(?:ed)?|no ?show|absent"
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
    r"\b(attend(ing|ance)?|coming|rsvp|participating)\b|^(is |still )?(playing|going|confirmed"
    r"|active|registered|present)$|^(will|are|is|can) .*\b(play|playing|come|participate)( today)?$"
)
_HEADS_A_STATUS = re.compile(
    r"((registration|order|attendee|entry|ticket|booking|sign ?up|player|participant) )?status"
)
_HEADS_SOMETHING_ELSE = re.compile(
    r"\b(polic\w+|agree|understand|acknowledge|terms|schools?|grade|lunch|dinner|banquet|before"
    r"|rounds?|parents?|guests?|many)\b"
)


@lru_cache(maxsize=1024)
def heads_attendance(heading: Cell) -> bool:
    """Whether a column is there to say who is coming."""
    words = heading_words(heading)
    about = _HEADS_A_NO.search(words) or _HEADS_A_YES.search(words)
    return bool(about or _HEADS_A_STATUS.fullmatch(words)) and not _HEADS_SOMETHING_ELSE.search(
        words
    )


def out_cells(players: Sequence[Mapping[str, Cell]]) -> list[Cell]:
    """Out, for each player with these cells under the list's own headings."""
    # Where others have said that they are coming, a blank may be a no.
    answered = {
        heading
        for cells in players
        for heading, cell in cells.items()
        if cell and _heads_a_yes(heading) and _is_out(heading, cell) is False
    }
    outs: list[Cell] = []
    for cells in players:
        verdicts = {h: _is_out(h, cell) for h, cell in cells.items() if not is_blank(cell)}
        verdicts |= {heading: None for heading in sorted(answered) if heading not in verdicts}
        doubts = [f"Coming? See {heading}" for heading, out in verdicts.items() if out is None]
        outs.append(1 if any(verdicts.values()) else next(iter(doubts), None))
    return outs


def _heads_a_yes(heading: str) -> bool:
    words = heading_words(heading)
    is_yes = _HEADS_A_YES.search(words) and not _HEADS_A_NO.search(words)
    return bool(is_yes) and heads_attendance(heading)


def _is_out(heading: str, cell: Cell) -> bool | None:
    """None is a doubt."""
    answer, asked = heading_words(cell), heading_words(heading)
    if _HEADS_SOMETHING_ELSE.search(asked):
        return False
    if _IS_GONE.fullmatch(answer):
        return True
    if not heads_attendance(heading):
        return None if _SAYS_GONE.search(answer) else False
    if _IS_GONE_IN_A_STATUS.fullmatch(answer):
        return True
    if _IS_COMING.fullmatch(answer):
        return None if _HEADS_A_NO.search(asked) else False
    agrees = _agrees(cell)
    if agrees is None or _HEADS_A_STATUS.fullmatch(asked):
        return None
    is_out = agrees if _HEADS_A_NO.search(asked) else not agrees
    # `Yes, but cannot play round 1` must be read by the director.
    return None if not is_out and _SAYS_GONE.search(answer) else is_out


def _agrees(cell: Cell) -> bool | None:
    """Whether a cell answers its heading with a yes. A date says when it happened."""
    text = text_or_blank(cell).lower()
    number = as_number(text.lstrip("$"))
    if isinstance(cell, date) or number == 1 or text in ("✓", "✔") or _YES.fullmatch(text):
        return True
    return False if number == 0 or _NO.fullmatch(text) else None
