"""What the examples hold. Every player, school and ID is invented.

They are paired by the real pairer, and their results are drawn by seeded lot.
"""

import random
from contextlib import suppress
from datetime import date
from typing import Any

from xlrating.event.result import PLAYED
from xlrating.event.section import Event, Game, Score, Section
from xlrating.pairing.boards import Hall
from xlrating.pairing.next_round import NothingToPairError, next_round
from xlrating.rating.formulas import expectancy
from xlrating.tables.cells.values import Cell, Rows
from xlrating.tables.columns import Column
from xlrating.tables.event import read_event
from xlrating.tables.event_details import Detail
from xlrating.tables.input_tables import InputTables, Role
from xlrating.tables.writing import HEADINGS, ByHeading, game_rows, table_of

_FIRST_NAMES = "Ada Ben Cleo Dev Elsa Finn Gus Hana Ivo June Kai Lena Milo Nia Otto Pia Quinn Rosa"
_LAST_NAMES = (
    "Rookwood Bishopp Castleton Knightley Pawnsey Gambitt Fianchetto Tempo Skewer Forkner "
    "Zugzwang Endgame Stalemate Checkley Outpost Pinner Luft Battery Windmill Blitzer Patzer "
    "Desperado Zwischenzug"
)
REPORT_DETAILS: dict[Column[Any], Cell] = {
    Detail.AFFILIATE: "A9900001",
    Detail.CITY: "Exampleton",
    Detail.STATE: "MO",
    Detail.ZIP_CODE: "63000",
    Detail.CHIEF_TD: "99000000",
}


def invented_name(person: int) -> str:
    """A different name for each number."""
    firsts, lasts = _FIRST_NAMES.split(), _LAST_NAMES.split()
    generation = person // (len(firsts) * len(lasts))
    name = f"{firsts[person % len(firsts)]} {lasts[person % len(lasts)]}"
    return f"{name} {generation + 1}" if generation else name


def invented_id(person: int) -> str:
    return str(99_000_001 + person)


_SCHOOLS = ("Rook Hill School", "Knight Valley School", "Bishop Lake School", "Pawn Creek School")
_DRAWN = 0.15


class InventedEvent:
    """An event that is played out as a director would type it."""

    def __init__(self, name: str, time_control: str, seed: int = 1) -> None:
        details: dict[Column[Any], Cell] = {
            Detail.NAME: f"{name} (invented players)",
            Detail.TIME_CONTROL: time_control,
            Detail.FIRST_DAY: date(2026, 3, 28),
            **REPORT_DETAILS,
        }
        self.chance = random.Random(seed)
        self.records: dict[Role, list[ByHeading]] = {role: [] for role in Role}
        for detail, entry in details.items():
            self.add(Role.EVENT, detail.heading, entry)

    def add(self, role: Role, *cells: Cell, **more: Cell) -> None:
        """Type a row, from its first column and then by heading."""
        self.records[role].append(dict(zip(HEADINGS[role], cells, strict=False)) | more)

    def enter(self, section: str, rating: Cell, **more: Cell) -> ByHeading:
        """Sign the next invented player up."""
        person = len(self.records[Role.ENTRIES])
        entry = {"Name": invented_name(person), "ID": invented_id(person), "Rating": rating}
        self.records[Role.ENTRIES].append({**entry, "Section": section, **more})
        return self.records[Role.ENTRIES][-1]

    def play(self, rounds: int = 1) -> None:
        """Pair each section's next rounds, or its whole schedule, and type the results."""
        for _ in range(rounds):
            sections = self.event().sections
            hall = Hall(sections)
            for section in sections:
                with suppress(NothingToPairError):
                    self._play_section(section, hall)
            for row in self.records[Role.SECTIONS]:
                row["First board"] = hall.first_boards.get(str(row["Name"]))

    def tables(self) -> dict[Role, Rows]:
        return {role: table_of(self.records[role], HEADINGS[role]) for role in Role}

    def event(self) -> Event:
        return read_event(InputTables.of(self.tables()))

    def _play_section(self, section: Section, hall: Hall) -> None:
        ratings = {entry.number: entry.listed_rating or 500 for entry in section.entries}
        games = [self._played(game, ratings) for game in next_round(section, hall)]
        self.records[Role.GAMES] += map(dict, game_rows(section, games))
        for entry in section.entries:
            self.records[Role.ENTRIES][entry.row - 2].update(No=entry.number, Section=section.name)

    def _played(self, game: Game, ratings: dict[int, float]) -> Game:
        if not game.black:
            return game
        luck = expectancy(ratings[game.white], [ratings[game.black]]) - self.chance.random()
        white = PLAYED[0.5 if abs(luck) < _DRAWN / 2 else float(luck > 0)]
        return game._replace(score=Score(white, white.opposite))


def scholastic() -> dict[Role, Rows]:
    """Three sections, with team prizes and medals, a bye, a late entry and a no-show."""
    day = InventedEvent("City Scholastic", "G/25;d5")
    day.add(Role.EVENT, Detail.SCHOLASTIC.heading, "yes")
    for name, grades, players, top in (
        ("K-3", (1, 2, 3), 14, 900), ("K-6", (4, 5, 6), 16, 1300), ("K-12", (7, 9, 11), 11, 1800),
    ):  # fmt: skip
        day.add(Role.SECTIONS, name, "Swiss", 4, **{"Team size": 3})
        for _ in range(players):
            team, grade = day.chance.choice(_SCHOOLS), day.chance.choice(grades)
            day.enter(name, day.chance.randint(top - 700, top), Team=team, Grade=grade)
    day.add(Role.PRIZES, None, "Trophy", Places=3)
    day.add(Role.PRIZES, "K-3", "Top player", For="Each grade")
    day.add(Role.PRIZES, "K-3", "Top unrated")
    day.add(Role.PRIZES, "K-3", "Medal", For="2.5+ points")
    day.add(Role.PRIZES, "K-6", "Top U900")
    for prize, dollars in ("1st", 60), ("2nd", 40), ("Top U1400", 25):
        day.add(Role.PRIZES, "K-12", prize, dollars)
    day.add(Role.PRIZES, "Whole event", "Top 3 teams")
    day.add(Role.PRIZES, "Whole event", "Biggest upset")
    entries = day.records[Role.ENTRIES]
    entries[3]["Rating"] = entries[9]["Rating"] = "Unr"
    entries[17]["Rating"] = f"{entries[17]['Rating']}P12"
    entries[20]["Byes"] = "3"
    day.play()
    day.enter("K-6", 987, Team=_SCHOOLS[0], Grade=5, Byes="1")
    day.play()
    forfeited = next(game for game in reversed(day.records[Role.GAMES]) if game["Board"])
    forfeited["Result"] = "1F-0F"
    next(entry for entry in entries if entry["Name"] == forfeited["Black"])["Out"] = 3
    day.play(2)
    return day.tables()


def quads() -> dict[Role, Rows]:
    """Fourteen entries: two quads and a small Swiss."""
    day = InventedEvent("Saturday Quads", "G/75;d5")
    day.add(Role.SECTIONS, "Quads", "quads")
    for _ in range(13):
        day.enter("Quads", day.chance.randint(700, 1950))
    day.enter("Quads", "Unr", Age=12)
    day.add(Role.PRIZES, None, "1st", 40)
    day.play(3)
    return day.tables()


def round_robin() -> dict[Role, Rows]:
    """A club championship of six."""
    day = InventedEvent("Club Final", "G/90;+30")
    day.add(Role.SECTIONS, "Championship", "round robin")
    for _ in range(6):
        day.enter("Championship", day.chance.randint(1750, 2200))
    for prize in ("1st", 150), ("2nd", 75), ("Champion", None, "Place"):
        day.add(Role.PRIZES, "Championship", *prize)
    day.play()
    return day.tables()
