"""The pages that tell players where to sit."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from xlrating.errors import Stops
from xlrating.event.entry import Entry
from xlrating.event.result import Outcome
from xlrating.event.section import Game, Section
from xlrating.event.standings import Departure, departures
from xlrating.pages.page import NAME, NUMBER, RATING, Content, Heading, Listing, Page, Topic
from xlrating.pages.ratings import brief_ratings
from xlrating.pages.standings import brief_standings
from xlrating.pages.view import SectionView
from xlrating.pairing.round_robin import QUAD
from xlrating.tables.cells.results import spell_score
from xlrating.tables.cells.values import Value

KEY = "Write the result with White's score first: 1-0, 0-1 or ½-½."
BOARD, ROUND, MEMBER_ID = Heading("Board"), Heading("Round"), Heading("ID")
WHY = Heading("Why", Content.WORDS, private=True)
BYES = {
    Outcome.FULL_BYE: "Bye, 1 point",
    Outcome.HALF_BYE: "Bye, ½ point",
    Outcome.UNPAIRED: "Not paired",
}
_GAME = (
    NUMBER, Heading("White", Content.NAME), RATING, Heading("Result"),
    NUMBER, Heading("Black", Content.NAME), RATING,
)  # fmt: skip


def pairing_pages(view: SectionView) -> Iterator[Page]:
    """A Swiss's latest round or a round robin's schedule. Until it is paired, a check-in list."""
    section = view.section
    latest = section.latest_round
    if not latest:
        if not any(entry.rated_games for entry in section.entries):
            yield Page(Topic.PAIRINGS, section.name, "Entries", [_check_in(view)])
    elif problems := view.stopping(Stops.STANDINGS):
        yield Page(Topic.PAIRINGS, section.name, stopped_by=problems)
    elif section.round_robin:
        yield _schedule_page(view)
    else:
        indexes = section.indexes_of(latest)
        games = [game for game in section.games if game.round - 1 in indexes]
        subject = f"Round {latest}"
        by_name = _by_name(view, games, indexes.start)
        yield Page(Topic.PAIRINGS, section.name, subject, [_by_board(view, games)], [KEY])
        yield Page(Topic.PAIRINGS, section.name, f"{subject}, by name", [by_name], [KEY])


def _check_in(view: SectionView) -> Listing:
    rows = [[*view.players[entry.number][1:], entry.public_id] for entry in view.by_name]
    return Listing([NAME, RATING, MEMBER_ID], rows)


def _schedule_page(view: SectionView) -> Page:
    section = view.section
    rows = [[game.round, *_game_cells(view, game), game.why] for game in section.games]
    even_rounds = [index for index, game in enumerate(section.games) if game.round % 2 == 0]
    games = Listing([ROUND, *_GAME, WHY], rows, shaded=even_rounds)
    if len(section.entries) > QUAD:
        return Page(Topic.PAIRINGS, section.name, "", [games], [KEY])
    rows = [[*cells, view.entries[n].public_id] for n, cells in sorted(view.players.items())]
    players = Listing([NUMBER, NAME, RATING, MEMBER_ID], rows, "Players")
    listings = [players, replace(games, caption="Games"), brief_standings(view)]
    return Page(Topic.PAIRINGS, section.name, "", [*listings, *brief_ratings(view)], [KEY])


def _by_board(view: SectionView, games: Sequence[Game]) -> Listing:
    # The two games of a double round lie together, and byes come last.
    in_order = sorted(games, key=lambda game: (not game.black, game.board))
    rows = [[game.board or "", *_game_cells(view, game), game.why] for game in in_order]
    return Listing([BOARD, *_GAME, WHY], rows)


def _game_cells(view: SectionView, game: Game) -> list[Value]:
    white = view.players[game.white]
    if not game.black:
        return [*white, "", "", BYES.get(game.score.white, "") if game.score else "Bye", ""]
    return [*white, spell_score(game.score) if game.score else "", *view.players[game.black]]


def _by_name(view: SectionView, games: Sequence[Game], index: int) -> Listing:
    first_games = (game for game in reversed(games) if game.black)
    seats = {number: game for game in first_games for number in (game.white, game.black)}
    left = departures(view.section)
    rows: list[list[Value]] = []
    for entry in view.by_name:
        player = view.players[entry.number]
        if game := seats.get(entry.number):
            is_white = game.white == entry.number
            _, *opponent = view.players[game.black if is_white else game.white]
            rows.append([*player, game.board or "", "White" if is_white else "Black", *opponent])
        elif left.get(entry.number) is not Departure.REENTERED:
            rows.append([*player, "", "", _why_unseated(view.section, entry, index), ""])
    seat = BOARD, Heading("Color"), Heading("Opponent", Content.NAME), RATING
    return Listing([NUMBER, NAME, RATING, *seat], rows)


def _why_unseated(section: Section, entry: Entry, index: int) -> str:
    result = entry.results[index] if index < len(entry.results) else None
    if result and result.outcome.points:
        bye = BYES.get(result.outcome, "")
        return f"{bye} a game" if bye and section.games_per_round > 1 else bye
    has_left = entry.withdrawn_from and section.indexes_of(entry.withdrawn_from).start <= index
    return Departure.WITHDREW.value if has_left else BYES[Outcome.UNPAIRED]
