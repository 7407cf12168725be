"""The Player sheet, to show a parent: one player's games, tiebreak sums and rating."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from xlrating.errors import Stops
from xlrating.event.entry import Entry, History
from xlrating.event.standings import rounds_begun, tiebreak_order
from xlrating.pages.page import Content, Heading, Listing, Page, Topic
from xlrating.pages.rounds import BYES
from xlrating.pages.view import EventView, SectionView
from xlrating.rating.event import RatedSection
from xlrating.rating.floors import ABSOLUTE_FLOOR, earned_floor
from xlrating.tables.cells.ratings import format_rating
from xlrating.tables.cells.values import Value
from xlrating.tables.table import key_of
from xlrating.wording import points_text

CHOOSE = "Type a player's name or ID, or a section and number such as Open 12."
LAST_PASS = (
    "US Chess rates everyone twice, the second time against the opponents' ratings from the first "
    "time: what each opponent counts as. New ratings are estimates."
)
_NOT_RATED = "This section is not rated."
_STANDARD = "Rating before + K × (points − expected points) + bonus."
_SPECIAL = "With few earlier games: about the rating that would expect these points."


class RatingInputs(NamedTuple):
    """The arguments that make the sheet's formulas give the same new rating as Ratings."""

    rated_games: Value = 0
    by_standard_formula: Value = 0
    shown_rating: Value = ""
    """An unrated player's start is not shown, because it would tell the age."""
    old_rating: Value = ""
    old_games: Value = ""
    history: Value = ""
    points_won: Value = ""
    rules: Value = ""
    kind: Value = ""
    peak: Value = ""
    other_floor: Value = ""
    """The floor that applies, whether earned, given or absolute."""
    how_it_adds_up: Value = ""


class RatedGame(NamedTuple):
    """One game's row in the ranges that the formulas take. Each field is named after its range."""

    opponents: float
    results: float
    opponent_numbers: int


@dataclass(frozen=True, slots=True)
class PlayerSummary:
    message: str = ""
    """For the director: how to choose a player, or why there is no page."""
    page: Page | None = None
    inputs: RatingInputs = field(default_factory=RatingInputs)
    games: Sequence[RatedGame] = field(default_factory=list)


def player_summary(event_view: EventView, choice: str) -> PlayerSummary:
    """The summary of the player named by `choice`, which is what the director typed."""
    found = _matches(event_view, choice) if choice else []
    if not found:
        return PlayerSummary(f"Nobody matches. {CHOOSE}" if choice else CHOOSE)
    if len(found) > 1:
        names = ", ".join(f"{view.section.name} {entry.number}" for view, entry in found[:5])
        return PlayerSummary(f"{len(found)} entries match. Type one of: {names}.")
    [(view, entry)] = found
    if problems := view.stopping(Stops.STANDINGS):
        return PlayerSummary(str(problems[0]))
    rated = view.ratings[0] if view.ratings else None
    listings = [_games(view, entry, rated), _tiebreaks(view, entry)]
    who = f"{entry.name}, No. {entry.number} in {view.section.name}"
    page = Page(Topic.PLAYER, view.section.name, who, listings, [LAST_PASS] if rated else [])
    if rated is None:
        why = view.stopping(Stops.RATINGS)[0] if view.section.rated else _NOT_RATED
        return PlayerSummary(str(why), page)
    return PlayerSummary("", page, *_rating_inputs(rated, entry))


def _matches(event_view: EventView, choice: str) -> list[tuple[SectionView, Entry]]:
    """Those with this name, ID, number or section and number; failing that, a part of a name."""
    key = key_of(choice)
    everyone = [(view, entry) for view in event_view.sections for entry in view.listed]

    def is_named(view: SectionView, entry: Entry) -> bool:
        section, _, number = choice.rpartition(" ")
        if number == str(entry.number) and key_of(section) in ("", key_of(view.section.name)):
            return True
        return key in (key_of(entry.name), entry.member_id)

    exact = [(view, entry) for view, entry in everyone if is_named(view, entry)]
    return exact or [(view, entry) for view, entry in everyone if key in key_of(entry.name)]


def _games(view: SectionView, entry: Entry, rated: RatedSection | None) -> Listing:
    rows: list[list[Value]] = []
    for index, result in enumerate(entry.results[: rounds_begun(view.section)]):
        if result is None:
            continue
        opponent = view.entries.get(result.opponent)
        who = str(opponent) if opponent else BYES.get(result.outcome, "Forfeit")
        if opponent and result.outcome.forfeit:
            who += ", forfeit"
        facts = [f"With {result.color.name.title()}."] if result.color else []
        if opponent:
            rating, score = view.rating(opponent), view.scores[opponent.number]
            facts.append(f"Rating {rating}, score" if view.section.rated else "Score")
            facts.append(f"{points_text(score)}.")
        if opponent and rated and result.outcome.rated:
            # An unrated child may still be at the start, whose decimals would tell the birthday.
            decimals = 0 if opponent.listed_rating is None else 1
            facts.append(f"Counts as {rated.player(opponent).interim:.{decimals}f}.")
        points = points_text(result.outcome.points)
        rows.append([index // view.section.games_per_round + 1, who, points, " ".join(facts)])
    opponents = Heading("Opponent", Content.NAME), Heading("Points"), Heading("", Content.WORDS)
    headings = [Heading("Round"), *opponents]
    return Listing(headings, rows, "Games")


def _tiebreaks(view: SectionView, entry: Entry) -> Listing:
    standing = next(one for one in view.standings if one.entry.number == entry.number)
    rows: list[list[Value]] = [
        [tiebreak.value, points_text(total.value), str(total)]
        for tiebreak, total in zip(tiebreak_order(view.section), standing.sums, strict=False)
    ]
    headings = [Heading("Tiebreak", Content.NAME), Heading("Value"), Heading("Sum", Content.WORDS)]
    place = f", place {standing.place}" if standing.place else ""
    return Listing(headings, rows, f"Score {points_text(standing.score)}{place}")


def _rating_inputs(rated: RatedSection, entry: Entry) -> tuple[RatingInputs, list[RatedGame]]:
    last, player = rated.last_pass(entry), rated.player(entry)
    numbers = [rated.players[index].entries[0].number for index in player.calculation.opponents]
    games = list(map(RatedGame, last.games.opponents, player.points, numbers))
    record = player.record
    peak = record.peak or (record.rating if record.established else None) or ABSOLUTE_FLOOR
    is_standard = bool(games) and not last.calculation.special
    inputs = RatingInputs(
        rated_games=len(games),
        by_standard_formula=int(is_standard),
        shown_rating=record.rating or "Unrated",
        old_rating=format_rating(last.rating, 0) if last.earlier_games == 0 else last.rating,
        old_games="" if last.earlier_games is None else last.earlier_games,
        history="" if last.history is History.MIXED else last.history.value,
        points_won=last.games.score,
        rules=2001 if last.rules.approximate else last.rules.day.isoformat(),
        kind=str(last.kind),
        peak=peak if earned_floor(peak, last.rules) <= last.floor else ABSOLUTE_FLOOR,
        other_floor=last.floor,
        how_it_adds_up=(_STANDARD if is_standard else _SPECIAL) if games else "",
    )
    return inputs, games
