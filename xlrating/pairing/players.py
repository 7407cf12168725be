"""What the pairing rules need to know of each player, including the color that is due (29E).

A history has a letter for each round: `W`, `B`, or `x` where no game was played (29E1).
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from math import inf
from operator import attrgetter

from xlrating.event.entry import Entry
from xlrating.event.result import Color, Outcome, Result
from xlrating.event.section import Section
from xlrating.event.team_names import team_key

ACCELERATED_ROUNDS = 2
NO_GAME = "x"


@dataclass(slots=True, eq=False)
class PairingPlayer:
    """A player as the pairing of one round sees them."""

    entry: Entry
    rating: int
    """0 is unrated."""
    score: float
    """With any points that are added for pairing only (28R1)."""
    colors: str
    due: Color | None
    """None also where colors are no reason to switch, as in two-game rounds."""
    team: str
    rank: int = 0
    """From 0, by score, rating and number (29A)."""

    def __str__(self) -> str:
        return self.entry.name or f"No. {self.entry.number}"


Pair = tuple[PairingPlayer, PairingPlayer]


def by_rank(players: Iterable[PairingPlayer]) -> list[PairingPlayer]:
    return sorted(players, key=attrgetter("rank"))


def in_rank(one: PairingPlayer, other: PairingPlayer) -> Pair:
    """The two as a board, the higher-ranked first."""
    return (one, other) if one.rank < other.rank else (other, one)


def opponents_on(boards: Iterable[Pair]) -> dict[PairingPlayer, PairingPlayer]:
    return {one: other for board in boards for one, other in (board, board[::-1])}


class Round:
    """The round to pair. `index` is that of its first game in `Entry.results`."""

    def __init__(self, section: Section, index: int) -> None:
        self.section = section
        self.index = index
        self.options = section.pairing_options
        self.games_each = 2 if self.options.double else section.games_per_round
        """The games that each pairing plays."""
        self.number = index // self.games_each + 1
        planned = section.planned_rounds or section.rounds // self.games_each
        self.later_indexes = range(
            index + self.games_each, planned * self.games_each, self.games_each
        )
        self.is_last = self.number == planned and self.number >= section.merge_round
        self.is_accelerated = self.options.accelerated and self.number <= ACCELERATED_ROUNDS
        self.meetings = self._count_meetings()
        """For each player's number, the number of the opponent in each game so far."""

    def is_within(self, size: int, limit: int) -> bool:
        """Whether a switch of this size keeps to the limit, if limits are in force (29E5h)."""
        return size <= limit or not self.options.rating_limits

    def players(self) -> list[PairingPlayer]:
        """Everyone who is free to play, in order of rank."""
        players = [self._player(entry) for entry in free_in(self.section, self.index)]
        if self.is_accelerated:
            self._accelerate(players)
        players.sort(key=lambda player: (-player.score, -player.rating, player.entry.number))
        for rank, player in enumerate(players):
            player.rank = rank
        return players

    def _player(self, entry: Entry) -> PairingPlayer:
        earlier = entry.results[: self.index]
        score = sum([result.outcome.points for result in earlier if result])
        colors = "".join(map(_color_letter, earlier[:: self.games_each]))
        colors = colors.ljust(self.number - 1, NO_GAME)
        due = due_color(colors) if self.games_each == 1 else None
        team = "" if self.options.ignore_teams else team_key(entry.team)
        return PairingPlayer(entry, _rating(entry), score, colors, due, team)

    def _count_meetings(self) -> dict[int, list[int]]:
        """A forfeit is no meeting (27A1).

        A re-entry has met the first entry's opponents, but not their own re-entries (28S1, 28S2).
        """
        people = [[row.number for row in rows] for rows in self.section.people()]
        rows_of = {number: rows for rows in people for number in rows}
        meetings = {number: [n for n in rows if n != number] for number, rows in rows_of.items()}
        games = {
            (index // self.games_each, entry.number, result.opponent)
            if entry.number < result.opponent
            else (index // self.games_each, result.opponent, entry.number)
            for entry in self.section.entries
            for index, result in enumerate(entry.results)
            if result and result.outcome.rated and result.opponent in rows_of
        }
        for _, one, other in games:
            for player, opponent in (one, other), (other, one):
                for row in rows_of[opponent]:
                    meetings[player].append(row)
                    if row != opponent:
                        meetings[row].append(player)
        return meetings

    def _accelerate(self, players: Sequence[PairingPlayer]) -> None:
        """Add a win to the top half of round 1's field, rounded up to an even size (28R1)."""
        starters = sorted(
            (-_rating(entry), entry.number)
            for entry in self.section.entries
            if not entry.house and self._started(entry)
        )
        half = len(starters) // 2
        if top_half := starters[: half + half % 2]:
            for player in players:
                if (-player.rating, player.entry.number) <= top_half[-1]:
                    player.score += self.games_each

    def _started(self, entry: Entry) -> bool:
        if first := entry.results and entry.results[0]:
            return first.outcome not in (Outcome.HALF_BYE, Outcome.UNPAIRED)
        return self.number == 1 and entry.withdrawn_from != 1


def free_in(section: Section, index: int) -> list[Entry]:
    """Those who have no result in that round and have not withdrawn, house players too."""
    round = index // section.games_per_round + 1
    return [
        entry
        for entry in section.entries
        if not any(entry.results[index : index + 1]) and round < (entry.withdrawn_from or inf)
    ]


def _rating(entry: Entry) -> int:
    """The published rating, or a higher one that the director assigns (28E). 0 is unrated."""
    return entry.pairing_rating or round(entry.listed_rating or 0)


def _color_letter(result: Result | None) -> str:
    if result is None or result.color is None or not result.outcome.rated:
        return NO_GAME
    return "W" if result.color is Color.WHITE else "B"


class Clash(IntEnum):
    """The harm to one of two opponents when both are due the same color."""

    NONE = 0
    NO_ALTERNATION = 1
    """29E5a"""
    IMBALANCE = 2
    """29E5b"""
    THREE_IN_A_ROW = 3
    """29E5f"""


@lru_cache(maxsize=4096)
def imbalance(history: str) -> int:
    """How many more games were played with one color than with the other."""
    return abs(history.count("W") - history.count("B"))


@lru_cache(maxsize=4096)
def due_color(history: str) -> Color | None:
    """The color played less often, or else the opposite of the last one (29E3)."""
    played = history.replace(NO_GAME, "")
    if not played:
        return None
    return Color(max("WB", key=played.count) if imbalance(played) else played[-1]).opposite


def color_of_higher(higher: str, lower: str) -> Color | None:
    """The color of the higher-ranked of two players; None if neither has played (29E4)."""
    due, other_due = due_color(higher), due_color(lower)
    if due is None or due is not other_due:
        return due or (other_due and other_due.opposite)
    if imbalance(higher) != imbalance(lower):  # steps 1 and 2
        return due if imbalance(higher) > imbalance(lower) else due.opposite
    for own, other in zip(reversed(higher), reversed(lower), strict=True):  # steps 3 and 4
        if own != other:
            return Color(other) if own == NO_GAME else Color(own).opposite
    return due  # step 5


@lru_cache(maxsize=4096)
def clash_of(higher: str, lower: str) -> Clash:
    """The harm to whoever is denied a due color, in a game between these two histories."""
    due = due_color(higher)
    if due is None or due is not due_color(lower):
        return Clash.NONE
    denied = lower if color_of_higher(higher, lower) is due else higher
    if denied.replace(NO_GAME, "").endswith(2 * due.opposite.value):
        return Clash.THREE_IN_A_ROW
    return Clash.IMBALANCE if imbalance(denied) else Clash.NO_ALTERNATION
