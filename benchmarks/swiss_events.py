"""Invented Swiss events, paired by xlrating round by round, for benchmarks and property tests."""

import random
from collections.abc import Iterator
from dataclasses import dataclass

from benchmarks.synthetic import DRAW_SHARE, UNRATED_SHARE
from xlrating.event.entry import Entry, Record
from xlrating.event.result import FORFEITED, PLAYED, Color, Outcome, Result
from xlrating.event.section import Game, Section
from xlrating.pairing.swiss import pair_round


@dataclass(frozen=True)
class Field:
    players: int
    rounds: int
    school: float = 0
    """The share of the players who are from one school."""
    draws: float = DRAW_SHARE
    mishaps: float = 0
    """How often a player takes a bye, withdraws, enters late or forfeits."""


def invented_section(field: Field, chance: random.Random) -> Section:
    ratings = sorted(min(2700, max(100, chance.gauss(1400, 400))) for _ in range(field.players))
    entries = []
    for number, rating in enumerate(reversed(ratings), 1):
        record = Record(None if chance.random() < UNRATED_SHARE else round(rating))
        results = _absences(field, chance)
        entries.append(Entry(number, f"Invented {number}", results=results, record=record))
    for entry in chance.sample(entries, round(field.school * field.players)):
        entry.team = "Invented School"
    return Section(entries, planned_rounds=field.rounds)


def _absences(field: Field, chance: random.Random) -> list[Result | None]:
    results: list[Result | None] = [None] * field.rounds
    round = chance.randrange(field.rounds)
    absences = [
        (Outcome.HALF_BYE, [round]),
        (Outcome.UNPAIRED, range(round)),
        (Outcome.UNPAIRED, range(round + 1, field.rounds)),
    ]
    for outcome, rounds in absences:
        if chance.random() < field.mishaps:
            for missed in rounds:
                results[missed] = Result(outcome)
    return results


def play(field: Field, seed: int = 0) -> Iterator[tuple[Section, int, list[Game]]]:
    """The section as it stands before each round, with that round's number and pairings."""
    chance = random.Random(seed)
    section = invented_section(field, chance)
    for round in range(1, field.rounds + 1):
        games = pair_round(section, round)
        yield section, round, games
        for game in games:
            _record(game, section, field, chance)


def _record(game: Game, section: Section, field: Field, chance: random.Random) -> None:
    white, black = section.entries[game.white - 1], section.entries[game.black - 1]
    if not game.black:
        white.results[game.round - 1] = Result(Outcome.FULL_BYE)
        return
    lead = (white.record.rating or 800) - (black.record.rating or 800)
    points = 0.5 if chance.random() < field.draws else float(lead + chance.gauss(0, 280) > 0)
    outcomes = FORFEITED if chance.random() < field.mishaps / 2 else PLAYED
    result = white.results[game.round - 1] = Result(outcomes[points], game.black, Color.WHITE)
    black.results[game.round - 1] = result.mirrored(game.white)


def cells(section: Section) -> list[list[object]]:
    """The section as a wall chart."""
    header = ["No", "Name", "Rating", "Team", *(f"R{n + 1}" for n in range(section.rounds))]
    return [list(header)] + [
        [float(entry.number), entry.name, entry.record.rating or "Unr", entry.team]
        + [str(result or "") for result in entry.results]
        for entry in section.entries
    ]
