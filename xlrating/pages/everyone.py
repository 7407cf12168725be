"""What only the posted page has: lists of everyone, and each player's facts for a parent."""

from collections.abc import Iterator
from typing import NamedTuple

from xlrating.errors import Stops
from xlrating.event.entry import Entry
from xlrating.event.team_names import team_key, team_spellings
from xlrating.event.teams import team_standings
from xlrating.pages.names import last_name_first, name_order
from xlrating.pages.page import NAME, NOT_READY, Content, Heading, Listing, Page, Topic
from xlrating.pages.pairings import BLACK, BOARD, OPPONENT, PLAYS, RESULT, WHITE
from xlrating.pages.rounds import Round, boards_of
from xlrating.pages.view import EventView, SectionView
from xlrating.rating.formulas import nearest
from xlrating.tables.cells.values import Value
from xlrating.wording import points_text

SECTION = Heading("Section")


class ListedPlayer(NamedTuple):
    view: SectionView
    round: Round
    entry: Entry


def everyone_by_name(event_view: EventView) -> list[ListedPlayer]:
    """The players of all sections, by last name."""
    players = (
        ListedPlayer(view, round, entry)
        for view in event_view.sections
        for round in view.rounds
        for entry in view.by_name(round)
    )
    return sorted(players, key=lambda player: name_order(player.entry))


def by_board(view: SectionView, round: Round) -> dict[str, Listing]:
    """Unlike the sheet's, it has no column of numbers that could be taken for the boards."""

    def side(number: int) -> str:
        entry = view.entries[number]
        about = f"score {round.score_before(entry)}", str(view.rating(entry)) or entry.team
        return f"{entry.name}\n{' · '.join(filter(None, about))}"

    rows: list[list[Value]] = []
    for game, result in boards_of(view.section, round.games):
        rest = [result, side(game.black)] if game.black else ["", result]
        rows.append([game.board or "", side(game.white), *rest])
    return {"": Listing([BOARD, WHITE, RESULT, BLACK], rows)}


def by_name_pages(players: list[ListedPlayer]) -> list[Page]:
    """One list of everyone, once there is a game to find."""
    return [_seating_page("", players)] if any(one.round.number for one in players) else []


def by_school_pages(players: list[ListedPlayer]) -> list[Page]:
    """The same list cut up by team, for the coaches."""
    teams: dict[str, list[ListedPlayer]] = {}
    for player in players if any(one.round.number for one in players) else ():
        teams.setdefault(team_key(player.entry.team), []).append(player)
    names = team_spellings([player.entry for player in players])
    return [_seating_page(names[key], teams[key]) for key in sorted(teams) if key]


def _seating_page(team: str, players: list[ListedPlayer]) -> Page:
    """The round is in the title if it is everyone's, and otherwise under each section."""
    rounds = {player.round.number for player in players}
    shared_round = f"Round {rounds.pop()}" if len(rounds) == 1 and 0 not in rounds else ""
    rows: list[list[Value]] = []
    for view, round, entry in players:
        # Two players of one name are told apart by school or rating.
        rating = view.rating(entry)
        name = f"{last_name_first(entry)}\n{rating if team else entry.team or rating}"
        own_round = f"\nround {round.number}" if round.number and not shared_round else ""
        rows.append([name, view.section.name + own_round, *_seat_cells(view, round, entry)])
    listing = Listing([NAME, SECTION, BOARD, PLAYS, OPPONENT], rows)
    return Page(Topic.PAIRINGS, "", ": ".join(filter(None, (team, shared_round))), [listing])


def _seat_cells(view: SectionView, round: Round, entry: Entry) -> list[Value]:
    if view.stopping(Stops.STANDINGS):
        return ["", "", NOT_READY]
    if seat := round.seats.get(entry.number):
        return [seat.board, seat.color, f"vs. {view.entries[seat.opponent].name}"]
    return ["", "", round.why_unseated(entry)]


def player_facts(
    event_view: EventView, players: list[ListedPlayer]
) -> Iterator[tuple[SectionView, Entry, dict[str, str]]]:
    """What a parent asks about each player, by label. Last come those rated only in extra games."""
    facts = {view: _facts_by_number(view) for view in event_view.sections}
    for view, _, entry in players:
        yield view, entry, facts[view].get(entry.number, {})
    for view in event_view.extra_games:
        for entry in view.section.entries:
            if view.ratings and entry.number not in view.ratings[0].earlier:
                yield view, entry, {"New rating": _new_rating(view, entry)}


def _facts_by_number(view: SectionView) -> dict[int, dict[str, str]]:
    if view.stopping(Stops.STANDINGS):
        return {}
    facts = {
        e.number: _round_facts(view, round, e)
        for round in view.rounds
        for e in round.section.entries
    }
    teams = team_standings(view.section, view.standings)
    team_places = {team.key: f", place {team.place} of {len(teams)}" for team in teams}
    for standing in view.standings:
        entry, own = standing.entry, facts[standing.entry.number]
        own["Score"] = points_text(standing.score)
        if standing.place:
            own["Place"] = f"{standing.place} of {len(view.standings)}"
        if key := team_key(entry.team):
            own["Team"] = entry.team + (team_places.get(key, "") if standing.place else "")
        if view.ratings:
            own["New rating"] = _new_rating(view, entry)
    return facts


def _new_rating(view: SectionView, entry: Entry) -> str:
    """After all of the player's games, with those of a later section or of extra games."""
    rated = view.ratings[0]
    old = rated.player(entry).record.rating
    while later := view.event_view.later_entries.get((id(rated), entry.number)):
        rated, entry = later
    if not (entry.rated_games and (new := rated.player(entry).new_rating)):
        return ""
    return f"about {new} ({Content.CHANGE.spell(new - nearest(old))})" if old else f"about {new}"


def _round_facts(view: SectionView, round: Round, entry: Entry) -> dict[str, str]:
    label = f"Round {round.number or 1}"
    if seat := round.seats.get(entry.number):
        board = f"Board {seat.board}" if seat.board else ""
        result = round.result_of(entry)
        return {
            label: board,
            "Played" if result else "Plays": seat.color,
            "Against": view.entries[seat.opponent].name,
            "Result": result,
        }
    return {label: round.why_unseated(entry)}
