"""The standings of a section as MUIR, US Chess's ratings site, serves them in JSON."""

from typing import Any

from xlrating.crosstables.json_values import Object, objects_at, value_at
from xlrating.crosstables.msa import assign_ratings
from xlrating.errors import FileError, InputError, Problem, TableError
from xlrating.event.checks import check_size
from xlrating.event.entry import Entry, Published, Record
from xlrating.event.result import NOT_PAIRED, Color, Outcome, Result
from xlrating.event.section import Event, Section
from xlrating.locations import Location
from xlrating.tables.cells.ratings import read_games, read_rating
from xlrating.tables.cells.values import quoted, read_whole, text_of
from xlrating.tables.chart_results import section_problems
from xlrating.tables.entry_columns import read_total

_OUTCOMES = {
    "win": Outcome.WIN,
    "draw": Outcome.DRAW,
    "loss": Outcome.LOSS,
    "winforfeit": Outcome.FORFEIT_WIN,
    "drawforfeit": Outcome.FORFEIT_DRAW,
    "forfeit": Outcome.FORFEIT_LOSS,
    "byefull": Outcome.FULL_BYE,
    "byehalf": Outcome.HALF_BYE,
    "unpaired": Outcome.UNPAIRED,
    "winasym": Outcome.ONE_SIDED_WIN,
    "drawasym": Outcome.ONE_SIDED_DRAW,
    "lossasym": Outcome.ONE_SIDED_LOSS,
    "notreported": Outcome.UNPAIRED,
    "reportnoresult": Outcome.UNPAIRED,
}
_COLORS = {"white": Color.WHITE, "black": Color.BLACK}


def read_muir(pages: list[Any]) -> Event:
    """Read one section's standings. A long section comes in several pages."""
    players = _players(pages)
    check_size(len(players), 0)
    section, totals, ratings, problems = Section([]), [], [], []
    for row, player in enumerate(players, 1):
        entry = Entry(0, row=row)
        try:
            _read_player(player, entry)
            totals.append(read_total(value_at(player, "score")))
            ratings.append(dict(map(_read_rating, objects_at(player, "ratings"))))
        except TableError:
            raise
        except InputError as error:
            problems.append(Problem(f"{entry}: {error}", Location(row=row)))
        section.entries.append(entry)
    if not problems:
        assign_ratings(section, ratings)
        _count_earlier_games(section)
        rounds = section.rounds
        for entry in section.entries:
            entry.results += [NOT_PAIRED] * (rounds - len(entry.results))
        problems = section_problems(section, totals)
    if problems:
        raise TableError(_labeled(problems))
    section.problems = _labeled(section.problems)
    return Event([section])


def _labeled(problems: list[Problem]) -> list[Problem]:
    return [problem.labeled(f"item {problem.location.row}") for problem in problems]


def _players(pages: list[Any]) -> list[Object]:
    if all(isinstance(page, dict) and "roundOutcomes" in page for page in pages):
        pages = [{"items": pages}]
    if not all(isinstance(page, dict) for page in pages):
        pages = []
    players = [player for page in pages for player in objects_at(page, "items")]
    if not any("roundOutcomes" in player for player in players):
        raise FileError(
            "This JSON is not the standings of a section from US Chess's ratings site, nor a "
            "SwissSys tournament. Save the section's standings, or export the crosstable as text."
        )
    if pages[0].get("hasPreviousPage") or pages[-1].get("hasNextPage"):
        raise FileError(
            f"These standings are one part of the section, with {len(players)} of its players. "
            "Paste all of its pages into one file, in order."
        )
    return players


def _read_player(player: Object, entry: Entry) -> None:
    first, last = value_at(player, "firstName"), value_at(player, "lastName")
    entry.name = f"{text_of(first)} {text_of(last)}".strip()
    entry.number = read_whole(value_at(player, "ordinal"), "the ordinal", lowest=1)
    entry.member_id = text_of(value_at(player, "memberId"))
    entry.state = text_of(value_at(player, "stateRep"))
    rounds = objects_at(player, "roundOutcomes")
    results = {}
    for played in rounds:
        number = read_whole(value_at(played, "roundNumber"), "a round", lowest=1)
        results[number] = _read_result(played)
    if len(results) < len(rounds):
        raise InputError("a round is listed twice. Save the standings again.")
    latest = max(results, default=0)
    check_size(0, latest)
    entry.results = [results.get(n, NOT_PAIRED) for n in range(1, latest + 1)]


def _read_result(played: Object) -> Result:
    word = text_of(value_at(played, "outcome"))
    outcome = _OUTCOMES.get(word.lower())
    if outcome is None:
        raise InputError(f"{quoted(word)} is not an outcome that is known. Save the page again.")
    if outcome.bye:
        return Result(outcome)
    opponent = read_whole(value_at(played, "opponentOrdinal") or 0, "an opponent")
    return Result(outcome, opponent, _COLORS.get(text_of(value_at(played, "color")).lower()))


def _read_rating(rating: Object) -> tuple[str, tuple[Record, Published | None]]:
    before, after = _finest(rating, "preRating"), _finest(rating, "postRating")
    games = read_games(value_at(rating, "postProvisionalGameCount")) or None
    system = text_of(value_at(rating, "ratingSystem", "ratingSource")).upper()
    record = Record(before, None if before else 0)
    return system, (record, Published(after, games) if after else None)


def _finest(rating: Object, key: str) -> float | None:
    """With its decimals, where those are given."""
    return read_rating(value_at(rating, f"{key}Decimal") or value_at(rating, key)).rating


def _count_earlier_games(section: Section) -> None:
    """Only the count after the event is given, and only while the rating is provisional."""
    for entries in section.people():
        played = sum(len(entry.rated_games) for entry in entries)
        for entry in entries:
            for record, after in (
                (entry.record, entry.published),
                (entry.quick, entry.published_quick),
            ):
                if record and record.rating and after and after.games:
                    record.games = max(0, after.games - played)
