"""A chart that a file holds twice, as on a backup sheet, so that no game counts twice."""

from collections import Counter
from typing import NamedTuple

from xlrating.errors import Problem, TableError
from xlrating.event.entry import Entry
from xlrating.event.section import Section

Played = set[tuple[str, str, float, int]]
"""Each side of each game: the player, the opponent, the points, and which of their games it is."""


class SheetSection(NamedTuple):
    """A section, with the name of the sheet that it was read from. A text has none."""

    section: Section
    sheet: str

    def __str__(self) -> str:
        row = self.section.entries[0].row
        where = f'row {row} of "{self.sheet}"' if self.sheet else f"line {row}"
        return f"the chart at {where}"


def without_copies(charts: list[SheetSection]) -> list[SheetSection]:
    """Keep the fullest copy of each section, and ask about copies that disagree."""
    if len(charts) < 2:
        return charts
    sections = [chart.section for chart in charts]
    games = [_games(section) for section in sections]
    kept: list[int] = []
    holders: dict[object, int] = {}
    for index in sorted(range(len(sections)), key=lambda index: -len(games[index])):
        section = sections[index]
        shared = Counter(holders[game] for game in games[index] if game in holders)
        fuller, count = shared.most_common(1)[0] if shared else (index, 0)
        if count > len(games[index]) / 2 and _may_be_one(section, sections[fuller]):
            same_ratings = _ratings(section).items() <= _ratings(sections[fuller]).items()
            if count == len(games[index]) and same_ratings:
                continue
            if section.name == sections[fuller].name:
                raise _question(charts[fuller], charts[index])
        kept.append(index)
        holders.update(dict.fromkeys(games[index], index))
    return [charts[index] for index in sorted(kept)]


def _person(entry: Entry) -> str:
    """A copy may be sorted and numbered afresh."""
    return entry.name.casefold() or entry.member_id or f"{entry.number} {entry.record.rating}"


def _games(section: Section) -> Played:
    people = {entry.number: _person(entry) for entry in section.entries}
    met = Counter(
        (people[entry.number], people.get(game.opponent, ""), game.outcome.points)
        for entry in section.entries
        for game in entry.rated_games
    )
    return {(*game, repeat) for game, count in met.items() for repeat in range(count)}


def _ratings(section: Section) -> dict[str, float | None]:
    return {_person(entry): entry.record.rating for entry in section.entries}


def _may_be_one(section: Section, fuller: Section) -> bool:
    """Side games have few of the section's players. Another event has another day or control."""
    facts = (section.end_date, fuller.end_date), (section.kind, fuller.kind)
    if any(mine and theirs and mine != theirs for mine, theirs in facts):
        return False
    return len(_ratings(section).keys() & _ratings(fuller).keys()) > len(fuller.entries) / 2


def _question(one: SheetSection, other: SheetSection) -> TableError:
    text = (
        f"Is {other} a copy of {one}? They share most of their games, but not every result and "
        'rating. Delete the copy; or, if they are two sections, put a row like "Section: Reserve" '
        "above one of them."
    )
    return TableError([Problem(text)])
