"""How large an event a workbook is asked to hold, and the limits on that."""

from collections.abc import Sequence
from dataclasses import dataclass

from xlrating.errors import InputError

MOST_PLAYERS = 10_000
"""In all. The sheets of a larger event would not fit into memory."""
MOST_SECTIONS = 99
"""The rating report numbers its sections with two digits."""
_MOST_CHART_CELLS = 300_000


@dataclass(frozen=True, slots=True)
class Capacity:
    """None is the template's default, or as much as its tables need."""

    players: int | None = None
    """In each section."""
    rounds: int | None = None
    sections: Sequence[str] = ()

    def check(self, template: str, **most: int) -> None:
        """Refuse a number that is past the template's limit, or that it has no use for."""
        asked = {"players": self.players, "rounds": self.rounds}
        for option, count in (asked | {"sections": len(self.sections) or None}).items():
            if count is None:
                continue
            if option not in most:
                raise InputError(f"--{option} does not apply to {template}. Leave it out.")
            least = 2 if option == "players" else 1
            if not least <= count <= most[option]:
                raise InputError(
                    f"--{option}: {template} takes from {least} to {most[option]:,}, not {count:,}."
                )


def check_size(players: int, rounds: int) -> None:
    """Refuse an event whose sheets would not fit into memory."""
    if players > MOST_PLAYERS or players * rounds > _MOST_CHART_CELLS:
        raise InputError(
            f"A workbook holds up to {MOST_PLAYERS:,} players in all, and {_MOST_CHART_CELLS:,} "
            f"players times rounds. This one would have {players:,} players."
        )
