"""The pages that tell players where to sit.

Saved workbooks have a fixed format for each column of Pairings, so every list keeps to their order.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace

from xlrating.errors import Stops
from xlrating.event.section import Game
from xlrating.pages.names import last_name_first, name_order
from xlrating.pages.page import BLANK, NAME, NUMBER, Content, Heading, Listing, Page, Topic
from xlrating.pages.ratings import brief_ratings
from xlrating.pages.rounds import Round, boards_of
from xlrating.pages.standings import brief_standings
from xlrating.pages.view import SectionView
from xlrating.pairing.round_robin import QUAD
from xlrating.tables.cells.values import Value

KEY = "Write the result with White's score first: 1-0, 0-1 or ½-½."
TWO_GAME_KEY = "Colors are for the first game. Write the score of both, left player first: 1½-½."
BOARD, POINTS, RESULT, PLAYS = map(Heading, ("Board", "Pts", "Result", "Plays"))
WHITE, BLACK, OPPONENT = (Heading(text, Content.NAME) for text in ("White", "Black", "Opponent"))
_MEMBER_ID = Heading("ID")
_WHY = Heading("Why", Content.WORDS, private=True)

RoundListings = Callable[[SectionView, Round], dict[str, Listing]]
"""Lays out a round of a Swiss. Each listing gets a page, whose title ends in its key."""


def sheet_listings(view: SectionView, round: Round) -> dict[str, Listing]:
    """The round by board, and again by name."""
    return {"": _by_board(view, round), ", by name": _by_name(view, round)}


def pairing_pages(view: SectionView, listings: RoundListings) -> Iterator[Page]:
    """A Swiss's latest round or a round robin's schedule. Until it is paired, a check-in list."""
    section = view.section
    if section.latest_round and (problems := view.stopping(Stops.STANDINGS)):
        yield Page(Topic.PAIRINGS, section.name, stopped_by=problems)
        return
    key = KEY if section.games_per_round == 1 else TWO_GAME_KEY
    for round in view.rounds:
        if not round.number:
            if not any(entry.rated_games for entry in round.section.entries):
                yield Page(Topic.PAIRINGS, section.name, round.title, [_check_in(view, round)])
        elif section.round_robin:
            yield Page(Topic.PAIRINGS, section.name, "", _round_robin(view), [key])
        else:
            for ending, listing in listings(view, round).items():
                yield Page(Topic.PAIRINGS, section.name, round.title + ending, [listing], [key])


def _check_in(view: SectionView, round: Round) -> Listing:
    """With those who are not yet marked as here."""
    expected = (entry for entry in view.section.absent if entry.withdrawn_from != 1)
    entries = [*view.by_name(round), *(e for e in expected if round.schedule in ("", e.schedule))]
    rows = [
        [last_name_first(entry), view.rating(entry), entry.public_id]
        for entry in sorted(entries, key=name_order)
    ]
    return Listing([NAME, view.rating_heading, _MEMBER_ID], rows)


def _round_robin(view: SectionView) -> list[Listing]:
    """The whole schedule. A quad has its players, standings and ratings on the same page."""
    section, rating = view.section, view.rating_heading
    boards = list(boards_of(section, section.games))
    rows = [
        [section.round_of(game), game.board or "", *_game_cells(view, game, result, "")]
        for game, result in boards
    ]
    headings = [Heading("Round"), Heading("Bd"), WHITE, rating, RESULT, BLANK, BLACK, rating, _WHY]
    even_rounds = [n for n, (game, _) in enumerate(boards) if section.round_of(game) % 2 == 0]
    games = Listing(headings, rows, shaded=even_rounds)
    if len(section.entries) > QUAD:
        return [games]
    rows = [[*view.players[entry.number], entry.public_id] for entry in view.listed]
    players = Listing([NUMBER, NAME, rating, _MEMBER_ID], rows, "Players")
    return [players, replace(games, caption="Games"), brief_standings(view), *brief_ratings(view)]


def _by_board(view: SectionView, round: Round) -> Listing:
    rows: list[list[Value]] = []
    for game, result in boards_of(view.section, round.games):
        white_score = round.score_before(view.entries[game.white])
        black_score = round.score_before(view.entries[game.black]) if game.black else ""
        rows.append([game.board or "", white_score, *_game_cells(view, game, result, black_score)])
    rating = view.rating_heading
    return Listing([BOARD, POINTS, WHITE, rating, RESULT, POINTS, BLACK, rating, _WHY], rows)


def _game_cells(view: SectionView, game: Game, result: str, black_score: str) -> list[Value]:
    _, *white = view.players[game.white]
    if not game.black:
        return [*white, "", "", result, "", game.why]
    _, *black = view.players[game.black]
    return [*white, result, black_score, *black, game.why]


def _by_name(view: SectionView, round: Round) -> Listing:
    rows: list[list[Value]] = []
    for entry in view.by_name(round):
        row = [round.score_before(entry), last_name_first(entry), view.rating(entry)]
        if seat := round.seats.get(entry.number):
            _, name, rating = view.players[seat.opponent]
            rows.append([*row, seat.board, seat.color, f"vs. {name}", rating])
        else:
            rows.append([*row, "", "", round.why_unseated(entry), ""])
    heading = view.rating_heading
    return Listing([POINTS, NAME, heading, BOARD, PLAYS, OPPONENT, heading], rows)
