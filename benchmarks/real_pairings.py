"""Our pairer in the form that the replay of real rounds asks for.

score_pairings.py benchmarks.real_pairings:pair pairings.jsonl
"""

from typing import Any

from xlrating.event.entry import Entry, Record
from xlrating.event.result import BY_CODE, Color, Outcome, Result
from xlrating.event.section import PairingOptions, Section
from xlrating.pairing.swiss import pair_round

Players = list[dict[str, Any]]


def pair(
    players: Players, round: int, rounds: int, top_down: bool = False
) -> list[tuple[int, int]]:
    options = PairingOptions(top_down=top_down)
    section = Section(list(map(_entry, players)), planned_rounds=rounds, pairing_options=options)
    return [(game.white, game.black) for game in pair_round(section, round)]


def pair_top_down(players: Players, round: int, rounds: int) -> list[tuple[int, int]]:
    return pair(players, round, rounds, top_down=True)


def _entry(player: dict[str, Any]) -> Entry:
    results: list[Result | None] = [
        Result(BY_CODE[code], opponent, Color(color) if color else None)
        for code, opponent, color in player["rounds"]
    ]
    results.append(None if player["present"] else Result(Outcome.UNPAIRED))
    return Entry(
        player["no"],
        member_id=str(player["person"]),
        results=results,
        record=Record(player["rating"]),
        team=player["team"] or "",
    )
