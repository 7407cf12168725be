"""The club and the calculator, whose tables have hardly changed."""

from xlrating.tables.details import Detail
from xlrating.tables.input_tables import Role
from xlrating.tables.score_card import CARD_HEADINGS
from xlrating.workbook.format_1.new_tables import (
    LABEL,
    Migration,
    all_headings,
    carry_details,
    new_row,
    positions,
)
from xlrating.workbook.format_1.old_tables import OldWorkbook


def carry_club(old: OldWorkbook, migration: Migration) -> None:
    """Carry the members, the log and the players who are picked for the chart."""
    carry_details(old.tables["details"], migration)
    for role, table in (Role.ENTRIES, old.tables["players"]), (Role.GAMES, old.tables["games"]):
        headings = all_headings(table)
        migration.headings[role] = [headings[at] for at, cell in enumerate(table.rows[0]) if cell]
        migration.rows[role] += [new_row(table, index, headings) for index in table.filled_rows()]
    if picked := old.tables.get("followed"):
        migration.followed += [new_row(picked, at, {0: "Name"}) for at in picked.filled_rows()]


def carry_calculator(old: OldWorkbook, migration: Migration) -> None:
    """Carry the card. Its one sheet has no room for a director's own rows, so they stay behind."""
    carry_details(old.tables["details"], migration)
    labels = [detail.value for detail in Detail]
    details = migration.rows[Role.EVENT]
    details[:] = [row for row in details if row.cells[LABEL] in labels]
    games = old.tables["games"]
    headings = positions(games, **{heading: heading for heading in CARD_HEADINGS})
    migration.headings[Role.GAMES] = CARD_HEADINGS
    migration.rows[Role.GAMES] += [new_row(games, at, headings) for at in range(1, len(games.rows))]
