"""The text crosstable of US Chess's MSA site: two or three lines a player, with `|` between."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from xlrating.errors import InputError, Problem, TableError
from xlrating.event.checks import check_size
from xlrating.event.entry import Entry, Published, Record
from xlrating.event.kind import Kind, System
from xlrating.event.result import Color, Outcome, Result
from xlrating.event.section import Event, Format, Section
from xlrating.locations import Location
from xlrating.tables.cells.ratings import games_behind, read_rating
from xlrating.tables.cells.results import DIAGONAL, read_result
from xlrating.tables.cells.values import quoted, read_whole, text_or_blank, tried
from xlrating.tables.chart_results import has_diagonal, section_problems
from xlrating.tables.entry_columns import read_total
from xlrating.tables.titles import Titles, days_in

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


_SIGNATURE = re.compile(r"\|[^|]{0,20}/ ?(rtg \(pre-|o?[rqb]:[^|]{0,20}-)>", re.IGNORECASE)
_TABLE_LINE = re.compile(r"(\d{1,6}|\w{0,3}|pair) ?\|", re.IGNORECASE)
_RATING_LINE = re.compile(r"(?:(\w*) ?/ ?)?(?:(O?[RQB]): ?([^>]*)-> ?(.*))?")
_COLORS = {color.value: color for color in Color}


class _TableLine(NamedTuple):
    number: int
    fields: list[str]


@dataclass(slots=True)
class _SectionText:
    heading: str
    line: int
    rounds: int
    players: list[list[_TableLine]] = field(default_factory=list)

    def fact(self, pattern: str) -> str:
        """Find a fact in the heading: the last, since the whole event's summary comes first."""
        found = re.findall(pattern, self.heading, re.IGNORECASE | re.MULTILINE)
        return str(found[-1]) if found else ""


def is_msa(lines: Sequence[str]) -> bool:
    """Whether any line is the heading or a rating line of this crosstable."""
    return any("|" in line and _SIGNATURE.search(" ".join(line.split())) for line in lines)


def read_msa(lines: Sequence[str]) -> Event:
    """Read each section of a crosstable, with or without the headings above it."""
    problems: list[Problem] = []
    tables = list(_tables(lines))
    sections = [_read_section(table, problems) for table in tables]
    if problems or not tables:
        raise TableError(problems or [Problem("The crosstable has no players. Copy all of it.")])
    event_name = tables[0].fact(r"^event\s+(.{1,99}?) ?\(\d{12}\)")
    return Titles([event_name]).event(sections)


def _tables(lines: Sequence[str]) -> Iterator[_SectionText]:
    """Gather the lines of each section. The rules of hyphens may be lost in a spreadsheet."""
    table, prose = None, list[str]()
    for number, line in enumerate(lines, 1):
        text = text_or_blank(line)
        if not _TABLE_LINE.match(text):
            if text.strip("-"):
                prose.append(text)
            continue
        fields = [part.strip() for part in text.removesuffix("|").split("|")]
        fields += [""] * (3 - len(fields))
        begins_player = fields[0].isdigit() and fields[2][:1].isdigit()
        is_first_player = begins_player and fields[0] == "1"
        if table is None or fields[0].lower() == "pair" or (is_first_player and table.players):
            yield from filter(None, [table])
            table = _SectionText("\n".join(prose), number, len(fields) - 3)
        prose = []
        if begins_player:
            table.players.append([])
            check_size(len(table.players), len(fields) - 3)
        if fields[0].lower() not in ("pair", "num") or table.players:
            table.players = table.players or [[]]
            table.players[-1].append(_TableLine(number, fields))
    yield from filter(None, [table])
    # A heading at the very end is a section whose players were not copied.
    cut_short = _SectionText("\n".join(prose), len(lines), 0)
    if cut_short.fact(r"rating sys:"):
        yield cut_short


def _read_section(table: _SectionText, problems: list[Problem]) -> Section:
    section = Section([], table.fact(r"^section \d+ - (.*)"))
    known = len(problems)
    totals, ratings = [], []
    for first, *others in table.players:
        entry = Entry(0, first.fields[1], row=first.number)
        try:
            entry.number = read_whole(first.fields[0], "a player's number", lowest=1)
            totals.append(read_total(first.fields[2]))
            ratings.append(_read_details(entry, first, others, table.rounds))
            problems += _read_results(entry, first, others[0])
        except InputError as error:
            problems.append(Problem(f"{entry}: {error}", Location(row=entry.row)))
        section.entries.append(entry)
    stated = table.fact(r"rounds?, (\d{1,6}) players")
    if not section.entries or int(stated or 0) > len(section.entries):
        count = f"{len(section.entries)} of its {stated}" if stated else "none of its"
        problems.append(
            Problem(f"The section shows {count} players. Copy all of it.", Location(row=table.line))
        )
    section.grid = has_diagonal(section)
    if len(problems) == known:
        try:
            assign_ratings(section, ratings, table.fact(r"rating sys: ?(\w+)").upper())
        except InputError as error:
            problems.append(Problem(str(error), Location(row=table.line)))
        problems += [*_lost_quick_lines(section), *section_problems(section, totals)]
    _describe(section, table)
    return section


def _lost_quick_lines(section: Section) -> Iterator[Problem]:
    """A text that ends one line early would make its last player unrated in quick."""
    *others, last = section.entries
    if last.rated_games and not last.published_quick and any(e.published_quick for e in others):
        yield Problem(
            f"{last}: the line with Q: is missing. Copy all of the table.", Location(row=last.row)
        )


def _read_details(
    entry: Entry, first: _TableLine, others: list[_TableLine], rounds: int
) -> Ratings:
    if not others or any(len(line.fields) != rounds + 3 for line in (first, *others)):
        raise InputError("a line is missing, cut short or broken in two. Copy the table again.")
    entry.state = others[0].fields[0]
    ratings: Ratings = {}
    for line in others:
        text = line.fields[1].upper()
        if text.startswith("ORIG"):
            continue
        match = _RATING_LINE.fullmatch(text)
        if match is None or match[2] in ratings:
            raise InputError(f"{quoted(text)} is not this player's ID and rating. Copy it again.")
        entry.member_id = entry.member_id or match[1] or ""
        if match[2]:
            before, after = read_rating(match[3]), read_rating(match[4])
            published = Published(after.rating, after.games) if after.rating else None
            ratings[match[2]] = Record(before.rating, games_behind(before, None)), published
    return ratings


def _read_results(entry: Entry, first: _TableLine, second: _TableLine) -> Iterator[Problem]:
    for text, letter in zip(first.fields[3:], second.fields[3:], strict=True):
        try:
            # Some old events have the word BYE spread over the code and the opponent.
            result = Result(Outcome.FULL_BYE) if text == "B YE" else read_result(text)
        except InputError as error:
            yield Problem(
                f"{entry}, round {len(entry.results) + 1}: {error}", Location(row=entry.row)
            )
            result = None
        if result and result is not DIAGONAL and (color := _COLORS.get(letter.upper())):
            result = Result(result.outcome, result.opponent, color)
        entry.results.append(result)


def _describe(section: Section, table: _SectionText) -> None:
    if days := tried(days_in, table.fact(r"date\(s\)\s*(.{1,80})")):
        section.start_date, section.end_date = min(days), max(days)
    section.time_control = table.fact(r"^time control: ?(.*)")
    style = table.fact(r"tnmt type: ?(\w)").upper()
    if style == "R":
        section.format = Format.ROUND_ROBIN
    if section.kind and style == "M":
        section.kind = replace(section.kind, match=True)
