"""The crosstable that US Chess sends the director: a line for each player, and no header."""

import re
from collections.abc import Sequence

from xlrating.errors import InputError, Problem, TableError
from xlrating.event.checks import check_size
from xlrating.event.entry import Entry, Published, Record
from xlrating.event.section import Event, Section
from xlrating.locations import Location
from xlrating.tables.cells.ratings import games_behind, read_rating
from xlrating.tables.cells.results import read_result
from xlrating.tables.chart_results import section_problems
from xlrating.tables.entry_columns import read_total
from xlrating.tables.table import InputTable
from xlrating.tables.titles import read_titles

_BEGINNING = re.compile(r"\W?(\d{8}) (\d{1,5}) (?=\D)", re.ASCII)
_RATING = r"\d{1,4}(?:\ ?\*|\ ?[/P]\ ?\d{1,3})?|unr\w*\.?|new"
_RESULT = r"[A-Z](?:-{1,4}\ ?\d{0,4}|\d{4})(?=\ )"
_REST = re.compile(
    rf"""(?P<name>.+?)(?:\ (?P<state>[A-Z]{{2}}))?(?:\ (?P<before>{_RATING}))?\ (?P<after>{_RATING})
        (?P<results>(?:\ {_RESULT})+)\ (?P<total>\d*\.\d)\W*""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_SIGNATURE = re.compile(r"\d{8}\s+\d{1,5}\s+\D.{0,80}\s[WDL]--+\d", re.ASCII)
# The older ones have a heading of boxes. These are the facts in it that are the event's own.
_BOXED_FACT = re.compile(r"\b(EVENT|BEG\. DATE|END\. DATE) +: +([^|]{1,60})")
_LONGEST_LINE = 1000


def is_mailed(lines: Sequence[str]) -> bool:
    """Whether any line is a player's in this layout."""
    return any("--" in line and _SIGNATURE.match(line.lstrip(" |")) for line in lines)


def read_mailed(lines: Sequence[str]) -> Event:
    """Read the crosstable. A section begins wherever the numbers start again."""
    sections: list[Section] = []
    totals: list[list[float | None]] = []
    problems = []
    for row, line in enumerate(lines, 1):
        text = " ".join(line[:_LONGEST_LINE].split()).removeprefix("| ")
        if not (begins := _BEGINNING.match(text)):
            continue
        entry = Entry(int(begins[2]), member_id=begins[1], row=row)
        if entry.number == 1 or not sections:
            sections.append(Section([]))
            totals.append([])
        sections[-1].entries.append(entry)
        check_size(len(sections[-1].entries), 0)
        try:
            totals[-1].append(_read_player(text[begins.end() :], entry))
        except InputError as error:
            problems.append(Problem(f"{entry}: {error}", Location(row=row)))
    if not sections:
        problems.append(Problem("No line of the crosstable can be read. Copy it again."))
    if problems:
        raise TableError(problems)
    heading = lines[: sections[0].entries[0].row - 1]
    facts = _BOXED_FACT.findall("\n".join(heading))
    rows = facts or [line.split("\t") for line in heading]
    titles = read_titles(InputTable("", rows), range(1, len(rows) + 1))
    problems += titles.problems
    for section, printed in zip(sections, totals, strict=True):
        problems += section_problems(section, printed)
        titles.describe(section)
    if problems:
        raise TableError(problems)
    return titles.event(sections)


def _read_player(text: str, entry: Entry) -> float | None:
    """Fill in the entry, and return the total. `1540*` is established, `1234/10` provisional."""
    found = _REST.fullmatch(text)
    if found is None:
        raise InputError(
            "the line does not hold a name, two ratings, the results and a total. Copy it again."
        )
    entry.name, entry.state = found["name"], found["state"] or ""
    before = read_rating((found["before"] or "").rstrip("* "))
    after = read_rating(found["after"].rstrip("* "))
    entry.record = Record(before.rating, games_behind(before, None))
    entry.published = Published(after.rating, after.games) if after.rating else None
    entry.results = [read_result(cell) for cell in re.findall(_RESULT, f"{found['results']} ")]
    return read_total(found["total"])
