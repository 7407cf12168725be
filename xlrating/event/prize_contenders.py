"""Who competes for each kind of prize, best first: players, teams and upsets."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from xlrating.event.entry import Entry, name_key, same_name
from xlrating.event.prize import Contest, Eligibility, Prize
from xlrating.event.standings import Departure, Standing, tiebreak_order
from xlrating.event.team_names import team_key, team_spellings
from xlrating.event.teams import Ranking, combined_teams, team_tiebreak_order
from xlrating.event.tiebreaks import Tiebreak
from xlrating.rating.formulas import nearest

_REENTERED = "re-entered, so that row wins nothing."


@dataclass(frozen=True, eq=False, slots=True)
class Contender:
    """A player or a team."""

    name: str
    score: float
    merit: float
    """What decides: the score or, for an upset, the gap between the ratings."""
    tiebreaks: dict[Tiebreak, float] = field(default_factory=dict)
    entry: Entry | None = None
    """None is a team."""
    team: str = ""
    """A player's, in its commonest spelling."""
    barred: str = ""
    """Why the player wins nothing, as a sentence without its subject."""
    upset: str = ""
    """The game, in a sentence."""

    def is_in(self, open_to: Eligibility) -> bool:
        return self.entry is None or open_to.admits(self.entry)

    def is_level_with(self, other: "Contender") -> bool:
        return (self.merit, self.tiebreaks) == (other.merit, other.tiebreaks)

    def __str__(self) -> str:
        return str(self.entry or self.name)


def contenders(
    contest: Contest, rankings: Sequence[Ranking], prizes: Iterable[Prize]
) -> list[Contender]:
    """Those of one section, or of the whole event. `prizes` says which teams are left out."""
    if contest is Contest.TEAM:
        order = team_tiebreak_order(section for section, _ in rankings)
        return [
            Contender(one.name, one.score, one.score, dict(zip(order, one.tiebreaks, strict=True)))
            for one in combined_teams(rankings, prizes)
        ]
    if contest is Contest.UPSET:
        upsets = [upset for ranking in rankings for upset in _upsets(ranking)]
        return sorted(upsets, key=lambda upset: -upset.merit)
    players = [player for ranking in rankings for player in _players(ranking)]
    if contest is Contest.BY_HAND:
        return players + contenders(Contest.TEAM, rankings, [])
    return players


def _players(ranking: Ranking) -> Iterator[Contender]:
    section, ranked = ranking
    order, teams = tiebreak_order(section), team_spellings(section.entries)
    for one in ranked:
        entry, tiebreaks = one.entry, dict(zip(order, one.tiebreaks, strict=False))
        team = teams.get(team_key(entry.team), "")
        yield Contender(entry.name, one.score, one.score, tiebreaks, entry, team, _why_barred(one))


def _upsets(ranking: Ranking) -> Iterator[Contender]:
    """Each player's best win over a higher rating. A forfeit or an unrated player makes none."""
    section, _ = ranking
    rated = {e.number: (nearest(e.listed_rating), e) for e in section.entries if e.listed_rating}
    for player in _players(ranking):
        if not (player.entry and player.entry.number in rated):
            continue
        wins = (game for game in player.entry.rated_games if game.outcome.points == 1)
        beaten = [rated[game.opponent] for game in wins if game.opponent in rated]
        rating, opponent = max(beaten, key=lambda found: found[0], default=(0, None))
        if opponent and (gap := rating - rated[player.entry.number][0]) > 0:
            margin = f", rated {gap} higher" if section.rated else ""
            upset = f"Beat {opponent.name or opponent}{margin}."
            yield replace(player, merit=gap, tiebreaks={}, upset=upset)


def _why_barred(standing: Standing) -> str:
    if standing.departure is Departure.WITHDREW:
        return "withdrew, and wins nothing (32C1)."
    if standing.departure is Departure.REENTERED:
        return _REENTERED
    return "is a house player, and wins nothing." if standing.entry.house else ""


def named(name: str, among: Sequence[Contender]) -> list[Contender]:
    """Those whom a name, a number or an ID may mean. A whole name goes before a part of one."""
    key = name_key(name)
    exact = [one for one in among if key and key in _labels(one)]
    found = exact or [
        one for one in among if key and one.name and same_name(name, one.name, shortened=False)
    ]
    # Of a re-entry's two rows, the one still playing is meant; of two sections, either.
    playing = [one for one in found if one.barred != _REENTERED]
    people = {(one.entry and one.entry.identity) or id(one): one for one in playing or found}
    return list(people.values())


def _labels(contender: Contender) -> list[str]:
    entry = contender.entry
    numbers = [str(entry.number), f"No. {entry.number}", entry.member_id] if entry else []
    return [name_key(label) for label in (contender.name, *numbers)]
