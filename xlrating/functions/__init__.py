"""The worksheet functions, each under its worksheet name: cell values in, cell values out.

All that this package imports is in the standard library, because it also runs inside LibreOffice
and in a browser.
"""

from xlrating.functions.declaration import FUNCTIONS as FUNCTIONS
from xlrating.functions.elo import *
from xlrating.functions.pairing import *
from xlrating.functions.player import *
from xlrating.functions.season import *
from xlrating.functions.section import *
from xlrating.functions.standings import *
from xlrating.functions.wall_chart import *
from xlrating.functions.workbook import *

# The order in which hosts and the manual list them: what a director types most comes first.
_BY_USE = [
    "USCF_NEWRATING", "USCF_EXPECT", "USCF_K", "USCF_NE", "USCF_BONUS", "USCF_FLOOR",
    "USCF_SECTION", "USCF_CHECK", "USCF_STANDINGS", "USCF_PAIR", "USCF_PRIZES", "USCF_TEAMS",
    "USCF_RANGE", "USCF_EXPLAIN", "USCF_NEEDED", "USCF_PERFORMANCE", "USCF_NORM", "USCF_INPUTS",
    "USCF_SYSTEM", "USCF_QUADS", "USCF_SCHEDULE", "USCF_WALLCHART", "USCF_SEASON", "USCF_HISTORY",
    "ELO_NEWRATING", "ELO_EXPECT", "ELO_K", "FIDE_CHANGE",
]  # fmt: skip
_ORDER = {name: index for index, name in enumerate(_BY_USE)}
# What only a template needs is not in that list, and comes last.
for _name in sorted(FUNCTIONS, key=lambda name: _ORDER.get(name, len(_ORDER))):
    FUNCTIONS[_name] = FUNCTIONS.pop(_name)
