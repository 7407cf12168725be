"""What a new workbook is asked to have room for."""

from collections.abc import Sequence
from dataclasses import dataclass

from xlrating.errors import InputError


@dataclass(frozen=True, slots=True)
class Capacity:
    """None is the template's default, or as much as its tables need."""

    players: int | None = None
    """In each section."""
    rounds: int | None = None
    games: int | None = None
    sections: Sequence[str] = ()

    def check(self, template: str, **most: int) -> None:
        """Refuse what is past the template's limits, or has no limit because it has no use."""
        asked = {"players": self.players, "rounds": self.rounds, "games": self.games}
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
