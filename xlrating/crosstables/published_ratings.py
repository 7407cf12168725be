"""The ratings in what US Chess publishes, which names each system by a letter or two."""

from collections.abc import Sequence

from xlrating.errors import InputError
from xlrating.event.entry import Published, Record
from xlrating.event.kind import Kind, System
from xlrating.event.section import Section

Ratings = dict[str, tuple[Record, Published | None]]
"""A player's ratings before and after the event, by the letters of their system."""

KINDS = {
    "R": Kind(),
    "D": Kind(dual=True),
    "Q": Kind(System.QUICK),
    "B": Kind(System.BLITZ),
    "OR": Kind(online=True),
    "OQ": Kind(System.QUICK, online=True),
    "OB": Kind(System.BLITZ, online=True),
}


def assign_ratings(section: Section, ratings: Sequence[Ratings], stated: str = "") -> None:
    """Set the entries' records and the section's kind. The ratings shown outweigh the heading."""
    systems = {system for player in ratings for system in player}
    dual = systems == {"R", "Q"} or (stated == "D" and systems <= {"R"})
    if not dual and (len(systems) > 1 or not systems <= KINDS.keys()):
        raise InputError(
            f"The section has ratings marked {' and '.join(sorted(systems))}, which is not one of "
            "US Chess's systems. Use the crosstable of one section, as published."
        )
    main = "R" if dual else next(iter(systems), stated)
    section.kind = KINDS.get("D" if dual else main)
    for entry, player in zip(section.entries, ratings, strict=True):
        entry.record, entry.published = player.get(main) or (Record(None, 0), None)
        if dual:
            entry.quick, entry.published_quick = player.get("Q") or (Record(None, 0), None)
