"""Real sections with US Chess's published ratings, as wall charts.

The folder holds `sections.jsonl` and `recent.jsonl`, one section a line. It is not part of the
project. A section, in one rating system, has `date`, `system`, `dual`, `match` and `players`. A
player has `no`, `person` (shared by re-entries), `rating`, `games` and `rounds`, and the answers
`post`, `post_exact`, `post_games`, `norm` and `group`.
"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from xlrating.crosstables.chart_range import read_wall_chart
from xlrating.event.section import Event
from xlrating.tables.cells.settings import read_kind
from xlrating.tables.cells.values import read_date

DEFAULT_FOLDER = Path(__file__).resolve().parents[2] / "shared" / "crosstables"
FRACTIONS_SINCE = "2014-09-01"

RealSection = dict[str, Any]

_MIRROR = {"W": "L", "D": "D", "L": "W"}
_ONE_SIDED = {"W": "N", "D": "R", "L": "S"}


def folder_from_command_line(description: str | None) -> Path:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("folder", nargs="?", type=Path, default=DEFAULT_FOLDER)
    folder: Path = parser.parse_args().folder
    if not (folder / "sections.jsonl").exists():
        parser.error(f"{folder} holds no sections.jsonl")
    return folder


def load(path: Path) -> list[RealSection]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def kind_of(section: RealSection) -> str:
    flags = [flag for flag in ("dual", "match") if section[flag]]
    return ", ".join([*section["system"].split("-"), *flags])


def wall_chart(section: RealSection) -> list[list[object]]:
    """The inputs alone: nothing that was published after the event."""
    players = section["players"]
    rounds = [f"R{number + 1}" for number in range(len(players[0]["rounds"]))]
    rows = [
        [p["no"], "", p["person"], p["rating"], p["games"], *_results(p, players)] for p in players
    ]
    return [["No", "Name", "ID", "Rating", "Games", *rounds], *rows]


def event_of(section: RealSection) -> Event:
    read = read_wall_chart(wall_chart(section)).section
    read.kind = read_kind(kind_of(section))
    return Event([read], end_date=read_date(section["date"]))


def _results(player: dict[str, Any], players: list[dict[str, Any]]) -> Iterator[str]:
    """The data has W, D and L where the crosstable printed N, R and S."""
    for cell in player["rounds"]:
        code, opponent = cell[0], int(cell[1:])
        if code in _MIRROR:
            replies = players[opponent - 1]["rounds"]
            if replies.count(f"{_MIRROR[code]}{player['no']}") != player["rounds"].count(cell):
                code = _ONE_SIDED[code]
        yield f"{code}{opponent}"


def people(section: RealSection) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each person with a rated game and a published rating, with the index of their first row."""
    players = section["players"]
    played = {p["person"] for p in players if any(cell[0] in _MIRROR for cell in p["rounds"])}
    for index, player in enumerate(players):
        if player["no"] == player["person"] and player["no"] in played and player["post"]:
            yield index, player


def by_heading(table: list[list[Any]]) -> list[dict[str, Any]]:
    return [dict(zip(table[0], row, strict=True)) for row in table[1:]]
