"""A second opinion on a Swiss round, written from the rulebook. It imports nothing of xlrating.

It is given a wall chart and the rows that `USCF_PAIR` returned for it, with the default options.
"""

import re
from dataclasses import dataclass
from itertools import combinations
from operator import le

POINTS = {"W": 1, "X": 1, "B": 1, "D": 0.5, "H": 0.5, "Z": 0.5}
OTHER = {"W": "B", "B": "W"}
LIMIT = 200  # 29E5b


@dataclass(eq=False)
class Player:
    name: str
    number: int
    rating: int
    team: str
    score: float
    colors: str
    """A letter a round, with x for no game."""
    met: set
    codes: str
    """Of every round, later ones too."""

    @property
    def rank(self):
        return -self.score, -self.rating, self.number

    @property
    def played(self):
        return self.colors.replace("x", "")

    @property
    def lopsided(self):
        return abs(self.played.count("W") - self.played.count("B"))

    @property
    def due(self):
        if self.lopsided:
            return min("WB", key=self.played.count)
        return OTHER.get(self.played[-1:])


def read_player(row, round):
    """From the columns No, Name, Rating, Team and the rounds, whose cells are like `W12b`."""
    number, name, rating, team, *cells = row
    cells = [re.fullmatch(r"([A-Z]?)(\d*)([wb]?)", cell).groups() for cell in cells]
    past = cells[: round - 1]
    return Player(
        name,
        int(number),
        0 if rating == "Unr" else int(rating),
        team,
        score=sum(POINTS.get(code, 0) for code, _, _ in past),
        colors="".join(c.upper() if c and code in "WDL" else "x" for code, _, c in past),
        met={int(opponent) for code, opponent, _ in past if opponent and code in "WDL"},
        codes="".join(code for code, _, _ in cells),
    )


def in_rank(players):
    return sorted(players, key=lambda player: player.rank)


def denied(one, other):
    """Which of the two does not get the color that is due, if either (29E4)."""
    if one.due is None or one.due != other.due:
        return None
    if one.lopsided != other.lopsided:
        return min(one, other, key=lambda player: player.lopsided)
    for mine, theirs in zip(one.colors[::-1], other.colors[::-1], strict=True):
        if mine != theirs:
            my_color = OTHER[mine] if mine != "x" else theirs
            return other if my_color == one.due else one
    return in_rank([one, other])[1]


def color_faults(boards):
    """How many players get a third color running, an imbalance, and any color that is not due."""
    losers = [loser for board in boards if (loser := denied(*board))]
    thirds = sum(loser.played.endswith(2 * OTHER[loser.due]) for loser in losers)
    return thirds, sum(loser.lopsided > 0 for loser in losers), len(losers)


def have_met(one, other):
    return other.number in one.met


def are_teammates(one, other):
    return bool(one.team) and one.team == other.team


def is_barred(one, other):
    return have_met(one, other) or are_teammates(one, other)


def faults(boards):
    """All that is wrong with these boards, the gravest kind first (27A)."""
    rematches = sum(have_met(*board) for board in boards)
    return rematches, sum(are_teammates(*board) for board in boards), *color_faults(boards)


def can_pair(players, barred=is_barred):
    """Whether they can all be paired, by trying every way."""
    if not players:
        return True
    teams = [player.team for player in players if player.team]
    if barred is is_barred and 2 * max(map(teams.count, teams), default=0) > len(players):
        return False
    choices = {a: [b for b in players if b is not a and not barred(a, b)] for a in players}
    one = min(players, key=lambda player: len(choices[player]))
    rests = ([p for p in players if p not in (one, other)] for other in choices[one])
    return any(can_pair(rest, barred) for rest in rests)


def by_halves(players):
    players = in_rank(players)
    half = len(players) // 2
    return list(zip(players[:half], players[half:], strict=False))


class PairedRound:
    def __init__(self, chart, round, rows):
        self.number = round
        self.rounds = len(chart[0]) - 4
        self.named = {row[1]: read_player(row, round) for row in chart[1:]}
        rows = [row for row in rows[1:] if row[1]]
        self.why = {tuple(self.named[n] for n in (r[2], r[4]) if n): r[5] for r in rows}
        self.boards = [board for board in self.why if len(board) == 2]
        self.opponent = dict(self.boards) | {black: white for white, black in self.boards}
        self.playing = in_rank(self.opponent)

    def group(self, score):
        return [player for player in self.playing if player.score == score]

    def own_boards(self, score):
        """Those on which both players have this score."""
        return [(a, b) for a, b in self.boards if a.score == b.score == score]

    def natural_boards(self, score):
        return by_halves(player for board in self.own_boards(score) for player in board)

    def switched(self, one, other):
        """The two boards as they would be if these players changed places."""
        return [(one, self.opponent[other]), (other, self.opponent[one])]

    def missed_switches(self):
        """Each two players of one score whose switch would spare someone a third color running,
        or else an imbalance, with no new rematch or game between teammates (29E5b, 29E5f).
        """
        for one, other in combinations(self.playing, 2):
            if one.score == other.score and self._may_switch(one, other):
                now = [(one, self.opponent[one]), (other, self.opponent[other])]
                then = self.switched(one, other)
                before, after = color_faults(now)[:2], color_faults(then)[:2]
                if after < before and all(map(le, self._meetings(then), self._meetings(now))):
                    yield "third color" if after[0] < before[0] else "imbalance", one, other

    def is_plus_two(self, player):
        return 2 * player.score - (self.number - 1) >= 2

    def _meetings(self, boards):
        """Rematches, games of teammates, and those of them that are below plus-two (28N1)."""
        trailing = [board for board in boards if not any(map(self.is_plus_two, board))]
        return *faults(boards)[:2], faults(trailing)[1]

    def _may_switch(self, one, other):
        if self.opponent[one] is other:
            return False
        if one.rating and other.rating:
            return abs(one.rating - other.rating) <= LIMIT
        # No limit holds for an unrated player (29E5g), who is not made to play down (29D1c).
        return all(a.rating or a.score <= b.score for a, b in self.switched(one, other))

    def wrong_colors(self):
        """The boards whose colors are not those of 29E4."""
        for white, black in self.boards:
            loser = denied(white, black)
            due = {white: "W", black: "B"}
            if any(p.due and (p.due == color) == (p is loser) for p, color in due.items()):
                yield white, black
