"""School teams in an individual Swiss: the best few players of each, added up."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from xlrating.errors import Stops
from xlrating.event.entry import Entry
from xlrating.event.prize import Contest, Prize
from xlrating.event.section import Event, Section
from xlrating.event.standings import Departure, Standing, posted_standings, tiebreak_order
from xlrating.event.team_names import ask_if_one_team, near_matches, team_key, team_spellings
from xlrating.event.tiebreaks import Tiebreak

Ranking = tuple[Section, Sequence[Standing]]
"""A section with its `posted_standings`."""


@dataclass(slots=True)
class TeamStanding:
    name: str
    players: list[Standing]
    """Those who count, best first."""
    place: int | None = None
    """Shared by teams that no tiebreak separates. None is before the first result."""

    @property
    def key(self) -> str:
        return team_key(self.name)

    @property
    def score(self) -> float:
        return sum(player.score for player in self.players)

    @property
    def tiebreaks(self) -> list[float]:
        """The sums of the players' own, in the section's order."""
        columns = zip(*(player.tiebreaks for player in self.players), strict=True)
        return [round(sum(column), 2) for column in columns]


def has_teams(section: Section) -> bool:
    return any(team_key(entry.team) for entry in section.entries)


def team_standings(section: Section, ranked: Sequence[Standing] = ()) -> list[TeamStanding]:
    """The teams of one section. `ranked` is its `posted_standings`, if the caller has them."""
    return combined_teams([(section, ranked or posted_standings(section))], section.prizes)


def combined_teams(rankings: Sequence[Ranking], prizes: Iterable[Prize]) -> list[TeamStanding]:
    """Best first, by each team's best players in any of the sections.

    The points of a player who withdrew still count, and a re-entry counts once. A team that is too
    small, or that one of the prizes leaves out, is not listed.
    """
    sections = [section for section, _ in rankings if has_teams(section)]
    if not sections:
        return []
    size, minimum = sections[0].team_size, sections[0].team_minimum
    left_out = {team_key(name) for prize in prizes for name in prize.terms.teams_left_out}
    players = [one for _, ranked in rankings for one in ranked if _plays_for_a_team(one)]
    if not team_tiebreak_order(sections):
        players = [replace(one, tiebreaks=[]) for one in players]
    names = team_spellings(one.entry for one in players)
    members: dict[str, dict[object, Standing]] = {key: {} for key in names}
    for one in sorted(players, key=_merit, reverse=True):
        # Someone who plays in two sections counts once too.
        members[team_key(one.entry.team)].setdefault(one.entry.identity or id(one), one)
    teams = [
        TeamStanding(names[key], list(found.values())[:size])
        for key, found in sorted(members.items())
        if len(found) >= minimum and key not in left_out
    ]
    teams.sort(key=_merit, reverse=True)
    if any(one.place for one in players):
        places: dict[tuple[float, ...], int] = {}
        for place, team in enumerate(teams, 1):
            team.place = places.setdefault(_merit(team), place)
    return teams


def team_tiebreak_order(sections: Iterable[Section]) -> Sequence[Tiebreak]:
    """Empty where the sections break ties in different ways, since those cannot be added up."""
    orders = {tuple(tiebreak_order(section)) for section in sections if has_teams(section)}
    return orders.pop() if len(orders) == 1 else ()


def _plays_for_a_team(standing: Standing) -> bool:
    if standing.departure is Departure.REENTERED or standing.struck or standing.entry.house:
        return False
    return bool(team_key(standing.entry.team))


def _merit(standing: Standing | TeamStanding) -> tuple[float, ...]:
    return standing.score, *standing.tiebreaks


def has_team_prize(prizes: Iterable[Prize]) -> bool:
    return any(prize.terms.contest is Contest.TEAM for prize in prizes)


def team_doubts(event: Event) -> Iterator[tuple[Section, Entry, str, Stops]]:
    """Each team's name that is nearly another's: its first player, the cause, and what it stops.

    The same doubt comes for each section that it concerns. It stops the first pairing of a section
    that has both names, since they decide who is kept apart.
    """
    everyone = [entry for section in event.sections for entry in section.entries]
    if not (matches := list(near_matches(everyone))):
        return
    first = {entry.team: entry for entry in reversed(everyone)}
    teams = [(section, team_spellings(section.entries).keys()) for section in event.sections]
    for name, other in matches:
        with_it = [section for section, keys in teams if team_key(name) in keys]
        with_both = [s for s, keys in teams if keys >= {team_key(name), team_key(other)}]
        prizes = [*event.prizes, *(prize for section in with_both for prize in section.prizes)]
        stops = Stops.AWARDS if has_team_prize(prizes) else Stops.NOTHING
        if unpaired := [section for section in with_both if _is_yet_to_keep_apart(section)]:
            stops |= Stops.PAIRING
        for section in unpaired or with_it:
            yield section, first[name], ask_if_one_team(name, other), stops


def _is_yet_to_keep_apart(section: Section) -> bool:
    return section.swiss and not (section.latest_round or section.pairing_options.ignore_teams)
