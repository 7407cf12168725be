"""A section, which is the unit of rating, and the event that holds it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import Enum

from xlrating.errors import Problem
from xlrating.event.entry import Entry
from xlrating.event.game import Game
from xlrating.event.kind import Kind
from xlrating.event.prize import Prize
from xlrating.event.tiebreaks import Tiebreak
from xlrating.locations import Location
from xlrating.pairing.options import PairingOptions

USUAL_TEAM_SIZE = 4


class Format(Enum):
    """How a section is paired."""

    SWISS = "Swiss"
    QUADS = "quads"
    ROUND_ROBIN = "round robin"
    DOUBLE_ROUND_ROBIN = "double round robin"
    MATCH = "match"


_ROUND_ROBINS = Format.QUADS, Format.ROUND_ROBIN, Format.DOUBLE_ROUND_ROBIN, Format.MATCH


@dataclass(slots=True)
class Section:
    entries: list[Entry]
    name: str = ""
    kind: Kind | None = None
    """None where the source names neither a time control nor a rating system."""
    time_control: str = ""
    start_date: date | None = None
    end_date: date | None = None
    format: Format = Format.SWISS
    grid: bool = False
    """The results have a column for each opponent, so the order of the rounds is unknown."""
    group_of: str = ""
    """For a quad or a small Swiss, the section of quads that it was cut from."""
    games_per_round: int = 1
    """With 2, each round of the event takes two places in `Entry.results`."""
    planned_rounds: int = 0
    """The rounds announced, of which some may be still to pair. 0 is not stated."""
    games: list[Game] = field(default_factory=list)
    """By round and board, where the source lists them. Only these show a game in progress."""
    pairing_options: PairingOptions = field(default_factory=PairingOptions)
    tiebreaks: Sequence[Tiebreak] = ()
    """Empty is the order of the rulebook."""
    team_size: int = USUAL_TEAM_SIZE
    prizes: list[Prize] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    """Those that the reader found. Check them with `refuse_if_stopped` before any use."""
    row: int = field(default=0, compare=False)
    """Its row on Sections, if it has one."""

    @property
    def round_robin(self) -> bool:
        """Whether everyone is to meet everyone, as in a quad or a match too."""
        return self.format in _ROUND_ROBINS

    @property
    def swiss(self) -> bool:
        return self.format is Format.SWISS

    @property
    def rounds(self) -> int:
        return max([len(entry.results) for entry in self.entries], default=0)

    @property
    def latest_round(self) -> int:
        """The last round in which `games` has a pairing; 0 before the first."""
        paired = (game for game in reversed(self.games) if game.black)
        return next(map(self.round_of, paired), 0)

    @property
    def still_playing(self) -> list[Game]:
        """The games that are paired and have no result."""
        return [game for game in self.games if game.black and game.score is None]

    def has_begun(self, round: int) -> bool:
        """Whether any game of this round has a result. A bye is no game."""
        return any(game.black and game.score for game in self.games if self.round_of(game) == round)

    def round_of(self, game: Game) -> int:
        """The round of the event, which is not `game.round` where a round has two games."""
        return (game.round - 1) // self.games_per_round + 1

    def indexes_of(self, round: int) -> range:
        """The indexes in `Entry.results` that a round of the event takes."""
        return range((round - 1) * self.games_per_round, round * self.games_per_round)

    def describe(self, game: Game) -> str:
        """A game for a message: `Open, round 2, board 3, Ann against Bo`."""
        names = {entry.number: entry.name or str(entry) for entry in self.entries}
        board = f"board {game.board}, " if game.board else ""
        players = f"{names[game.white]} against {names[game.black]}"
        return f"{self.name}, round {self.round_of(game)}, {board}{players}"

    def people(self) -> list[list[Entry]]:
        """The entries of each person: more than one after a re-entry."""
        people: dict[str | int, list[Entry]] = {}
        for entry in self.entries:
            person = (entry.member_id and entry.identity) or entry.number
            if person in people:
                people[person].append(entry)
            else:
                people[person] = [entry]
        return list(people.values())


@dataclass(slots=True)
class Event:
    sections: list[Section]
    name: str = ""
    start_date: date | None = None
    end_date: date | None = None
    rules_2001: bool = False
    """The source asks for the 2001 approximating formulas in place of the rules of its date."""
    problems: list[Problem] = field(default_factory=list)
    """Those that are in no one section."""
    # What follows serves only the rating report.
    detail_cells: dict[str, Location] = field(default_factory=dict, compare=False)
    """By its label, the cell of each detail that has one."""
    affiliate_id: str = ""
    city: str = ""
    state: str = ""
    zip_code: str = ""
    chief_td_id: str = ""
    assistant_td_id: str = ""
    other_td_ids: tuple[str, ...] = ()
    scholastic: bool = False

    @property
    def is_dated(self) -> bool:
        """Whether the event or any of its sections has a first or a last day."""
        parts: list[Event | Section] = [self, *self.sections]
        return any(part.start_date or part.end_date for part in parts)

    def all_problems(self) -> list[Problem]:
        """The event's own problems and its sections', each once."""
        of_sections = [problem for section in self.sections for problem in section.problems]
        return list(dict.fromkeys(self.problems + of_sections))
