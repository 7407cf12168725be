"""A tournament's games in PGN, as pairing sheets. Only the tags are read, and never the moves."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from xlrating.crosstables.layouts import Transcript, joined
from xlrating.errors import Problem, TableError
from xlrating.event.section import Event
from xlrating.tables.cells.settings import timed_kind
from xlrating.tables.cells.values import read_date, tried

_FIRST_TAG = re.compile(r'^ *\[(?:Event|White|Site) +"', re.MULTILINE)
# Comments are matched too, so that a tag quoted in one is passed over.
_TAG_OR_COMMENT = re.compile(
    r'\[ *(\w+) *"((?:[^"\n]|"(?! *\])){0,255})" *\]|\{[^{}]*\}|^[;%].*', re.MULTILINE
)
_ROUND_IN_NAME = re.compile(r"\W{0,5}\b(?:round|rd)\.? ?\d.*", re.IGNORECASE)
_PERIOD = re.compile(r"(?:(\d{1,3})/)?(\d{1,6})(?:([+d])(\d{1,3}))?", re.ASCII)
_HEADER = "Round", "White", "Black", "Result", "White rating", "Black rating"


class _TaggedGame(NamedTuple):
    line: int
    tags: dict[str, str]

    def tag(self, *names: str) -> str:
        """The first of these tags that is filled in. PGN writes `?` or `-` for what is unknown."""
        values = (self.tags.get(name, "") for name in names)
        return next((value for value in values if value.strip("?-. ")), "")

    @property
    def round(self) -> int:
        """0 is unknown. What follows a stop, as in `3.12`, is the board."""
        digits = re.match(r"[0-9]{1,4}", self.tag("round"))
        return int(digits[0]) if digits else 0


def is_pgn(text: str) -> bool:
    """Whether the text holds games in PGN."""
    return bool(_FIRST_TAG.search(text, 0, 2000))


def read_pgn(text: str) -> Event:
    """Read the games of each `Event` or `Section` tag as a section."""
    sections: dict[str, list[_TaggedGame]] = defaultdict(list)
    for game in _games(text):
        sections[game.tag("section") or _event_name(game)].append(game)
    if not sections:
        raise TableError([Problem("The PGN has no game whose tags can be read. Export it again.")])
    return joined({name: _read_section(games) for name, games in sections.items()})


def _games(text: str) -> Iterator[_TaggedGame]:
    """A game ends where one of its tags comes again."""
    game, position, line = None, 0, 1
    for found in _TAG_OR_COMMENT.finditer(text):
        if not found[1]:
            continue
        name = found[1].lower()
        if game is None or name in game.tags:
            yield from filter(None, [game])
            line += text.count("\n", position, found.start())
            game, position = _TaggedGame(line, {}), found.start()
        game.tags[name] = re.sub(r"\\(.)", r"\1", found[2]).strip()
    yield from filter(None, [game])


def _event_name(game: _TaggedGame) -> str:
    return _ROUND_IN_NAME.sub("", game.tag("event"))


def _read_section(games: list[_TaggedGame]) -> Event:
    sheet = Transcript()
    sheet.add(_HEADER)
    in_rounds = _has_rounds(games)
    for game in sorted(games, key=lambda game: game.round):
        players = [game.tag("white"), game.tag("black")]
        ratings = [game.tag("whiteuscf", "whiteelo"), game.tag("blackuscf", "blackelo")]
        result = game.tags.get("result", "?")
        round = game.round if in_rounds else ""
        sheet.add([round, *players, result, *ratings], f"line {game.line}")
    event = sheet.read()
    days = [day for game in games if (day := tried(read_date, game.tag("date")))]
    controls = dict.fromkeys(_time_control(game.tag("timecontrol")) for game in games)
    event.name = _event_name(games[0])
    event.start_date, event.end_date = min(days, default=None), max(days, default=None)
    for section in event.sections:
        section.start_date, section.end_date = event.start_date, event.end_date
        section.time_control = " or ".join(filter(None, controls))
        section.kind = timed_kind(section.time_control)
    return event


def _has_rounds(games: list[_TaggedGame]) -> bool:
    """Whether the rounds can be used: each game has one, and no round holds a return game."""
    pairings = {(game.round, game.tag("white"), game.tag("black")) for game in games}
    return all(
        number and (number, black, white) not in pairings for number, white, black in pairings
    )


def _time_control(tag: str) -> str:
    """Turn PGN's seconds, as in `40/5400+30:1800+30`, into minutes. Other text stays as it is."""
    periods = [found for part in tag.split(":") if (found := _PERIOD.fullmatch(part))]
    # Many write minutes against the standard, and no rated game is shorter than three.
    if not periods or int(periods[0][2]) < 180:
        return tag
    spelled = ",".join(f"{period[1] or 'G'}/{int(period[2]) // 60}" for period in periods)
    return f"{spelled};{periods[0][3] or 'd'}{periods[0][4] or 0}"
