"""A section, which is the unit of rating, its games, and the event that holds it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from enum import Enum
from math import inf
from typing import NamedTuple

from xlrating.errors import Problem
from xlrating.event.entry import Entry
from xlrating.event.kind import Kind
from xlrating.event.prize import Eligibility, Prize
from xlrating.event.result import Color, Outcome, Result
from xlrating.event.tiebreaks import Tiebreak
from xlrating.locations import Location

PLUS_TWO = 2
NEVER = inf


@dataclass(frozen=True, slots=True)
class PairingOptions:
    double: bool = False
    """Each pairing plays two games, one with each color."""
    top_down: bool = False
    """Of equal repairs, board 1 chooses first (29E6b). Otherwise the smallest is made (29E6a)."""
    accelerated: bool = False
    """The top half is paired with a point added in rounds 1 and 2 (28R1)."""
    first_color: Color = Color.WHITE
    """The top player's color in round 1, from the coin toss (29E2)."""
    teammates_meet_from: float = PLUS_TWO
    """The plus score from which teammates meet rather than leave their group (28N1 to 28N3)."""
    ignore_teams: bool = False
    rating_limits: bool = True
    """Without them, a switch for colors may be of any size (29E5h)."""
    spare_newcomers: bool = False
    """The bye goes up a group rather than to a player who has never had a rated game (28L5)."""


class Score(NamedTuple):
    """How a game ended for each side."""

    white: Outcome
    black: Outcome
    colors_known: bool = True


class Game(NamedTuple):
    """Players go by their numbers in the section."""

    round: int
    """Counted from 1, along `Entry.results`."""
    board: int
    """0 where there is none, as for a bye."""
    white: int
    black: int
    """0 for a bye."""
    score: Score | None = None
    """None is still playing."""
    why: str = ""
    """Why the pairing is not the natural one."""
    row: int = 0
    """The row of the source, counted from 1, for messages."""


def games_of(entries: Sequence[Entry]) -> list[Game]:
    """The results of a wall chart as a list of games, each once."""
    by_number = {entry.number: entry for entry in entries}
    games = []
    for entry in entries:
        for index, result in enumerate(entry.results):
            if result is None:
                continue
            opponent = by_number.get(result.opponent)
            reply = opponent.results[index] if opponent else None
            if reply and _are_one_game(entry.number, result, reply):
                if _has_white(entry.number, result, reply):
                    score = Score(result.outcome, reply.outcome, result.color is not None)
                    games.append(Game(index + 1, 0, entry.number, result.opponent, score))
            else:
                # Only a rated result needs its opponent, for whom it does not count.
                black = result.opponent if result.outcome.rated else 0
                score = Score(result.outcome, Outcome.UNPAIRED, colors_known=False)
                games.append(Game(index + 1, 0, entry.number, black, score))
    return sorted(games, key=lambda game: (game.round, not game.black))


def _are_one_game(player: int, result: Result, reply: Result) -> bool:
    outcomes = result.outcome, reply.outcome
    both_forfeit = all(outcome.forfeit for outcome in outcomes)
    return reply.opponent == player and (both_forfeit or all(outcome.rated for outcome in outcomes))


def _has_white(player: int, result: Result, reply: Result) -> bool:
    """Where the colors are unknown, the lower number is listed first."""
    if result.color is reply.color:
        return player < result.opponent
    return result.color is Color.WHITE or reply.color is Color.BLACK


USUAL_TEAM_SIZE = 4
USUAL_TEAM_MINIMUM = 2


class Format(Enum):
    """How a section is paired."""

    SWISS = "Swiss"
    QUADS = "quads"
    ROUND_ROBIN = "round robin"
    DOUBLE_ROUND_ROBIN = "double round robin"
    MATCH = "match"
    EXTRA_GAMES = "extra games"
    """Rated games between players of any section, with no rounds, standings or prizes."""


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
    """With 2, each round of the event takes two of `Entry.results`."""
    planned_rounds: int = 0
    """The rounds announced, of which some may be still to pair. 0 is not stated."""
    games: list[Game] = field(default_factory=list)
    """By round and board, where the source lists them. Only these show a game in progress."""
    pairing_options: PairingOptions = field(default_factory=PairingOptions)
    tiebreaks: Sequence[Tiebreak] = ()
    """Empty is the order of the rulebook."""
    team_size: int = USUAL_TEAM_SIZE
    team_minimum: int = USUAL_TEAM_MINIMUM
    prizes: list[Prize] = field(default_factory=list)
    rated: bool = True
    first_board: int = 0
    """0 is not chosen yet."""
    merge_round: int = 0
    """The first round in which all schedules are paired together. 0 is none."""
    open_to: Eligibility | None = None
    """Who may enter, where that is typed."""
    absent: list[Entry] = field(default_factory=list)
    """Those who signed up, but have not come and are in no game. They are not among `entries`."""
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
    def has_standings(self) -> bool:
        return self.format is not Format.EXTRA_GAMES

    @property
    def takes_attendance(self) -> bool:
        """Whether anyone is marked as here, so that only those who are get paired."""
        return any(entry.here for entry in self.entries)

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

    def schedules(self) -> dict[str, "Section"]:
        """Each schedule as a section of its own, until they merge. Empty where there are none."""
        is_apart = self.swiss and self.merge_round > max(1, self.latest_round)
        if not is_apart or self.game_across_schedules():
            return {}
        names = dict.fromkeys(entry.schedule for entry in self.entries)
        apart = {name: replace(self, entries=[], games=[]) for name in names}
        of_player = {entry.number: apart[entry.schedule] for entry in self.entries}
        for entry in self.entries:
            of_player[entry.number].entries.append(entry)
        for game in self.games:
            of_player[game.white].games.append(game)
        return apart if len(apart) > 1 else {}

    def game_across_schedules(self) -> Game | None:
        """The first game between players of two schedules."""
        schedule = {entry.number: entry.schedule for entry in self.entries}
        played = (game for game in self.games if game.black)
        return next((game for game in played if schedule[game.white] != schedule[game.black]), None)

    def never_came(self, entry: Entry) -> bool:
        """Whether the entry has played no game, has won no point, and is expected no more."""
        missed = Outcome.FORFEIT_LOSS, Outcome.UNPAIRED, Outcome.HALF_BYE
        if any(result and result.outcome not in missed for result in entry.results):
            return False
        if entry.withdrawn_from:
            rounds = entry.withdrawn_from - 1
        else:
            # Where the number of rounds is not stated, a forfeit may be in the last.
            forfeited = any(result and result.outcome.forfeit for result in entry.results)
            rounds = self.planned_rounds or (self.latest_round if forfeited else 0)
            if not rounds or self.latest_round < rounds:
                return False
        count = rounds * self.games_per_round
        return len(entry.results) >= count and all(entry.results[:count])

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
        round = f"round {self.round_of(game)}, " if self.has_standings else ""
        return f"{self.name}, {round}{board}{players}"

    def people(self) -> list[list[Entry]]:
        """The entries of each person: more than one after a re-entry."""
        people: dict[str | int, list[Entry]] = {}
        for entry in self.entries:
            person = (entry.member_id and entry.identity) or entry.number
            people.setdefault(person, []).append(entry)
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
    prizes: list[Prize] = field(default_factory=list)
    """Those for the whole event."""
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
