"""Write functions.md from the functions' own declarations: python docs/reference.py"""

import re
from collections.abc import Iterator
from pathlib import Path

from xlrating.functions import FUNCTIONS

PAGE = Path(__file__).with_name("functions.md")
GROUPS = {
    "USCF_NEWRATING": "One player's rating",
    "USCF_SECTION": "A whole section",
    "USCF_EXPLAIN": "More about one player",
    "USCF_SYSTEM": "Events and seasons",
    "ELO_NEWRATING": "Classic Elo and FIDE",
    "USCF_WORKBOOK": "For the workbooks only",
}
"""Each heading, by the function that comes first under it."""
INTRODUCTION = """\
<!-- Made by docs/reference.py. Do not edit. -->
# Worksheet functions

The [templates](templates.md) have these wired in. Arguments in square brackets may be left out, and
each is explained where it first appears. Input that cannot be right gives `#VALUE!`, and **Chess > Why this
error?** says why. A function that returns a table fills the cells that it needs; in Excel 2016 and
2019, select a block first and finish with Ctrl+Shift+Enter.

## Shared arguments

| Argument | What to give |
|---|---|
| `rating` | As printed: `1523`, `1523.47`, `1234P12` or `1234/12`. `Unr`, blank or 0 is unrated. `700P` asks for its count |
| `games` | Blank takes the count after the `P`, or else means established. 0 beside a plain rating is refused, since a look-up of an empty cell gives 0; type a start rating as `1300P0` |
| `opponents`, `results` | Rows or columns of equal length. A result is `1`, `0.5`, `½`, `=`, `0`, `W`, `D` or `L`; or give one total, if no opponent is a bye. A game with no result yet, or with `B`, `H`, `X`, `F`, `U` or `bye` as its result or its opponent, is left out |
| `opponent_ids` | Tells who was met more than once, which can rule out the bonus. Without it, all are different people |
| `rules` | Blank is the newest rules. A date picks the rules in force that day. `2001` is the [approximating formulas](rating-system.md#the-2001-formulas). Other years are refused, since rules change in mid-year |
| `kind` | Words with commas: `regular`, `quick`, `blitz`, `dual` (the regular rating of a dual-rated event; its other rating is `quick, dual`), `online`, `match`, `half` (half K, before 2006), and `bonus=12` to set the bonus threshold |
| `floor` | The player's rating floor; see `USCF_FLOOR`. Blank is the one that the rating itself earns |
| `history` | `all wins` or `all losses`, if every earlier game was |
| `table` | A [wall chart](wall-chart.md) with its header row. A pasted crosstable's heading stands in for a blank `rules` or `kind` |

In optional arguments, 0 is the same as blank. Filled down past the last player, a function of one
player shows nothing.
"""  # noqa: E501


def page() -> str:
    return "\n".join([INTRODUCTION, *_sections()])


def _sections() -> Iterator[str]:
    explained: set[str] = set()
    for name, function in FUNCTIONS.items():
        if name in GROUPS:
            yield f"## {GROUPS[name]}\n"
        arguments = function.arguments
        names = [f"[{key}]" if argument.optional else key for key, argument in arguments.items()]
        own = [f"- `{key}`: {one.help}" for key, one in arguments.items() if _is_own(name, key)]
        new = [line for line in own if line not in explained]
        explained.update(new)
        parts = [f"### {name}", f"`{name}({', '.join(names)})`", function.summary, function.details]
        yield "\n\n".join(filter(None, [*parts, "\n".join(new)])) + "\n"


def _is_own(function: str, argument: str) -> bool:
    """Whether the argument needs more than the introduction says."""
    if function == "USCF_WORKBOOK":
        return False
    # In these, `games` is a list of games, and `rules` also takes Elo.
    if function in ("USCF_WALLCHART", "USCF_SEASON", "USCF_HISTORY") and argument != "kind":
        return True
    return not re.search(rf"^\| [^|]*`{argument}`", INTRODUCTION, re.MULTILINE)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
