"""Small invented files, and plain views of what is read from them."""

import textwrap

import pytest

from xlrating.errors import Stops, TableError, refuse_if_stopped
from xlrating.reading.containers import read_text


def event_in(text):
    return read_text(textwrap.dedent(text).lstrip("\n"))


def section_in(text):
    (section,) = event_in(text).sections
    return section


def problems_in(text):
    with pytest.raises(TableError) as caught:
        refuse_if_stopped(Stops.EVERYTHING, event_in(text).all_problems())
    return [str(problem) for problem in caught.value.problems]


def results_of(section):
    """A line for each entry, like `W2w H ?`, where `?` is not played yet."""
    return [" ".join(str(result or "?") for result in entry.results) for entry in section.entries]


def games_of(section):
    """Each rated game as the player's number, the result code and the opponent's number."""
    return sorted(
        (entry.number, result.outcome.code, result.opponent)
        for entry in section.entries
        for result in entry.results
        if result and result.outcome.rated
    )


def cells_of(text):
    """Rows as a spreadsheet hands them over: numbers as floats, and blanks as None."""

    def cell(typed):
        return float(typed) if typed.replace(".", "").isdigit() else typed or None

    return [list(map(cell, line.split(","))) for line in textwrap.dedent(text).strip().split("\n")]


MSA = """\
Section 1 - OPEN
Section Date(s)\t\t2024-05-04 thru 2024-05-05
Processed\t\tReceived: 2024-06-01   Entered: 2024-06-01   Rated: 2024-06-02
Stats\t\t2 Rounds, \xa03 Players;   K Factor: F   Rating Sys: D    Tnmt Type: S
Time Control: G/30;d5
-----------------------------------------------------------
 Pair | Player Name                     |Total|Round|Round|
 Num  | USCF ID / Rtg (Pre->Post)       | Pts |  1  |  2  |
-----------------------------------------------------------
    1 | ANN INVENTED                    |2.0  |W   2|W   3|
   KS | 99000001 / R: 1500   ->1521     |N:3  |W    |B    |
      |            Q: 1400P12->1450P14  |     |     |     |
-----------------------------------------------------------
    2 | BO WITH A VERY LONG INVENTED NAME JR|1.0  |L   1|B    |
   12 | 99000002 / R:  900P4 -> 905P5   |     |B    |     |
      |            Q: Unrated-> 890P5   |     |     |     |
-----------------------------------------------------------
    3 | CY INVENTED                     |0.5  |H    |L   1|
      | 99000003 / R: 1300   ->1291     |     |     |W    |
      |            Q: 1250   ->1240     |     |     |     |
-----------------------------------------------------------
"""
