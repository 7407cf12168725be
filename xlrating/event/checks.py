"""Making a section whole: both sides of every game, and one record for each person."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import fields, replace
from math import inf
from typing import NamedTuple, TypeVar

from xlrating.errors import Problem, Stops, TableError
from xlrating.event.entry import Background, Entry, Record, same_person
from xlrating.event.result import Result
from xlrating.event.section import Format, Section
from xlrating.event.standings import rounds_begun
from xlrating.limits import MAX_ENTRIES, MAX_ROUNDS
from xlrating.locations import Location
from xlrating.wording import first_few

_MOST_NAMED = 6

Facts = TypeVar("Facts", Record, Background)
Implied = dict[tuple[int, int], Result]
"""Results for cells that are blank or lack a color, by player number and round index."""


class SourceColumns(NamedTuple):
    """The columns of a table that problems point at, counted from 1. 0 is none."""

    number: int = 0
    member_id: int = 0
    rounds: Sequence[int] = ()

    def of_result(self, index: int) -> int:
        """The column that `Entry.results[index]` came from."""
        return self.rounds[index] if index < len(self.rounds) else self.number

    def at_result(self, entry: Entry, index: int, cause: str) -> Problem:
        """A problem with `entry.results[index]`."""
        return entry.problem(cause, index + 1, self.of_result(index))


NO_COLUMNS = SourceColumns()


def check_size(entries: int, rounds: int) -> None:
    """Refuse a section that is over the limits."""
    for count, limit, what in (entries, MAX_ENTRIES, "entries"), (rounds, MAX_ROUNDS, "rounds"):
        if count > limit:
            text = f"A section holds at most {limit:,} {what}, and this one has more. Split it."
            raise TableError([Problem(text)])


def reconcile(section: Section, columns: SourceColumns = NO_COLUMNS) -> list[Problem]:
    """Fill in, in place, what the section implies, and return all that is wrong in it.

    Every reader of a section calls this. A club's log has no sections, and holds each game once.
    """
    rounds = section.rounds
    check_size(len(section.entries), rounds)
    problems = []
    by_number: dict[int, Entry] = {}
    for entry in section.entries:
        if len(entry.results) < rounds:
            entry.results += [None] * (rounds - len(entry.results))
        if (first := by_number.setdefault(entry.number, entry)) is not entry:
            cause = f"{first} has the same number. Give each row its own."
            problems.append(entry.problem(cause, column=columns.number))
    if problems:
        return problems
    ids = {entry.member_id.lstrip("0").upper() for entry in section.entries}
    for entries in section.people() if len(ids) < len(section.entries) else ():
        if len(entries) > 1:
            problems += _dispute_shared_id(entries, columns)
            problems += _merge_re_entries([e for e in entries if not e.id_disputed], columns)
    if not section.grid:
        implied: Implied = {}
        round_problems = list(_mirror_rounds(by_number, implied, columns))
        if not (round_problems and _is_grid(section)):
            for (number, index), result in implied.items():
                by_number[number].results[index] = result
            return problems + (round_problems or list(_unfinished_rounds(section, columns)))
    section.grid, section.format = True, Format.ROUND_ROBIN
    return problems + list(_mirror_grid(by_number, columns))


def missing_results(section: Section) -> dict[int, list[Entry]]:
    """The players with no result in a round before the latest, by the number of that round."""
    missing: dict[int, list[Entry]] = {}
    for schedule in section.schedules().values() or [section]:
        unfinished = [entry for entry in schedule.entries if not all(entry.results)]
        if section.grid or not unfinished:
            continue
        for round in range(1, rounds_begun(schedule) // section.games_per_round):
            indexes = section.indexes_of(round)
            present = [entry for entry in unfinished if round < (entry.withdrawn_from or inf)]
            if blank := [e for e in present if not all(e.results[indexes.start : indexes.stop])]:
                missing.setdefault(round, []).extend(blank)
    return missing


def _unfinished_rounds(section: Section, columns: SourceColumns) -> Iterator[Problem]:
    """A list of games shows who is still playing, so its reader can point at the very game."""
    if section.games:
        return
    for round, entries in missing_results(section).items():
        players = first_few(entries, _MOST_NAMED, " and ")
        text = (
            f"Round {round} has no result for {players}, though a later round has begun. "
            "Type it in, or U for a player who was not paired."
        )
        # One blank alone cannot hide a game.
        stops = Stops.AWARDS if len(entries) > 1 else Stops.NOTHING
        column = columns.of_result(section.indexes_of(round).start)
        yield Problem(text, Location(row=entries[0].row, column=column), stops)


def _dispute_shared_id(entries: list[Entry], columns: SourceColumns) -> list[Problem]:
    """Siblings, or a made-up ID, must not pass for one player re-entered."""
    first, *later = entries
    strangers = [entry for entry in later if not same_person(first, entry)]
    for entry in strangers:
        entry.id_disputed = True
    cause = (
        f"has the ID of {first}. Correct one of the IDs, or clear it; or, if this is the same "
        "player re-entered, type the same name."
    )
    stops = Stops.RATINGS | Stops.REPORT
    return [entry.problem(cause, column=columns.member_id, stops=stops) for entry in strangers]


def _mirror_rounds(
    by_number: dict[int, Entry], implied: Implied, columns: SourceColumns
) -> Iterator[Problem]:
    """Check each result against the opponent's in that round, and note what it implies."""
    for number, entry in by_number.items():
        for index, result in enumerate(entry.results):
            if result is None:
                continue
            opponent = by_number.get(result.opponent)
            if opponent is None or opponent is entry:
                if result.opponent or result.outcome.rated:
                    yield columns.at_result(entry, index, _no_opponent(entry, result))
                continue
            reply = opponent.results[index] or implied.get((opponent.number, index))
            if reply and reply.opponent == number and reply.outcome is result.outcome.opposite:
                if reply.color and not result.color:
                    implied[number, index] = replace(result, color=reply.color.opposite)
            elif reply is None and not result.outcome.bye:
                implied[opponent.number, index] = result.mirrored(number)
            elif cause := _conflict(entry, result, opponent, reply, opponent.results[index]):
                yield columns.at_result(entry, index, cause)


def _no_opponent(entry: Entry, result: Result) -> str:
    if not result.opponent:
        cause = f"{result} names no opponent. Add the opponent's number, as in {result}12."
    elif result.opponent == entry.number:
        cause = f"{result} names the player's own number. Type the opponent's."
    else:
        cause = (
            f"{result} names No. {result.opponent}, who is not listed. "
            "Correct the number, or add the missing player."
        )
    return cause


def _conflict(
    entry: Entry, result: Result, opponent: Entry, reply: Result | None, typed: Result | None
) -> str:
    """Why two cells that are not mirror images cannot both be right; `""` where they can."""
    outcome = result.outcome
    if outcome.bye and (reply is None or reply.outcome.rated):
        return (
            f"{result} is a bye, yet it names an opponent. If B means Black, type the result "
            f"instead: W{result.opponent}, D{result.opponent} or L{result.opponent}."
        )
    assert reply is not None
    mutual = reply.opponent == entry.number
    if outcome.one_sided or (mutual and reply.outcome.one_sided and outcome.rated):
        return ""
    # Real crosstables record forfeits loosely. Only two claims to one point cannot stand.
    if not outcome.rated and not (
        mutual and reply.outcome.forfeit and outcome.points + reply.outcome.points > 1
    ):
        return ""
    if typed is None:
        return (
            f"{result} names {opponent}, whom No. {reply.opponent} also names in this round. "
            "Correct one of the two."
        )
    return f"{result} disagrees with {opponent}, who has {reply}. Correct one of the two cells."


def _is_grid(section: Section) -> bool:
    """Whether each column belongs to one opponent and each game stands in both players' rows."""
    for column in zip(*(entry.results for entry in section.entries), strict=True):
        if len({result.opponent for result in column if result and result.opponent}) > 1:
            return False
    met = Counter(
        (entry.number, result.opponent) for entry in section.entries for result in entry.rated_games
    )
    return len(met) > 2 and all(met[opponent, player] == n for (player, opponent), n in met.items())


def _mirror_grid(by_number: dict[int, Entry], columns: SourceColumns) -> Iterator[Problem]:
    games: dict[tuple[int, int], list[tuple[int, Result]]] = {}
    for entry in by_number.values():
        for index, result in enumerate(entry.results):
            if (
                result is None
                or result.outcome.bye
                or not (result.opponent or result.outcome.rated)
            ):
                continue
            if result.opponent == entry.number or result.opponent not in by_number:
                yield columns.at_result(entry, index, _no_opponent(entry, result))
            else:
                games.setdefault((entry.number, result.opponent), []).append((index, result))
    for (number, other), cells in games.items():
        entry, opponent = by_number[number], by_number[other]
        replies = [reply for _, reply in games.get((other, number), [])]
        for game, (index, result) in enumerate(cells):
            if game >= len(replies):
                _put_anywhere(opponent, result.mirrored(number))
            elif replies[game].outcome is not result.outcome.opposite and (
                cause := _conflict(entry, result, opponent, replies[game], replies[game])
            ):
                yield columns.at_result(entry, index, cause)


def _put_anywhere(entry: Entry, result: Result) -> None:
    """In a grid the column carries no meaning, so any blank will do."""
    if None in entry.results:
        entry.results[entry.results.index(None)] = result
    else:
        entry.results.append(result)


def _merge_re_entries(entries: list[Entry], columns: SourceColumns) -> Iterator[Problem]:
    """Give all the lines of one person the facts that any of them holds."""
    first, *later = entries
    numbers = {entry.number for entry in entries}
    for entry in later:
        try:
            first.record = _merged_records(first.record, entry.record)
            first.background = _merged(first.background, entry.background)
            if entry.quick:
                first.quick = _merged_records(first.quick or Record(), entry.quick)
        except _Disagreement as disagreement:
            yield entry.problem(
                f"has the ID of {first}, so is the same player re-entered, but a different "
                f"{disagreement}. Correct the ID or the {disagreement}.",
                column=columns.member_id,
            )
    for entry in entries:
        entry.record, entry.quick, entry.background = first.record, first.quick, first.background
        for index, result in enumerate(entry.results):
            if result and result.outcome.rated and result.opponent in numbers - {entry.number}:
                cause = f"{result} is against a player with the same ID. Correct one of the IDs."
                yield columns.at_result(entry, index, cause)


class _Disagreement(Exception):
    pass


def _merged_records(one: Record, other: Record) -> Record:
    """A line with no rating says nothing of the game count."""
    rated, rest = (other, one) if one.rating is None else (one, other)
    return _merged(rated, rest if rest.rating else replace(rest, games=None))


def _merged(one: Facts, other: Facts) -> Facts:
    filled = {}
    for fact in fields(one):
        mine, theirs = getattr(one, fact.name), getattr(other, fact.name)
        if mine == fact.default:
            filled[fact.name] = theirs
        elif theirs not in (mine, fact.default):
            raise _Disagreement(fact.name.replace("_", " "))
    return replace(one, **filled)
