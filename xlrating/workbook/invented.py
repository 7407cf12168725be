"""The names and IDs of the examples' players, all of them invented."""

from xlrating.tables.details import Detail

_FIRST_NAMES = "Ada Ben Cleo Dev Elsa Finn Gus Hana Ivo June Kai Lena Milo Nia Otto Pia Quinn Rosa"
_LAST_NAMES = (
    "Rookwood Bishopp Castleton Knightley Pawnsey Gambitt Fianchetto Tempo Skewer Forkner "
    "Zugzwang Endgame Stalemate Checkley Outpost Pinner Luft Battery Windmill Blitzer Patzer "
    "Desperado Zwischenzug"
)
REPORT_DETAILS = {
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
