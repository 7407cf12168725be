"""Columns of contact details, which are never taken from a file."""

import re

from xlrating.event.section import Event
from xlrating.tables.cells.values import Cell
from xlrating.tables.columns import heading_words

_HEADING = re.compile(
    r"e ?mail|phone|\b(?:tel|cell|mobile|fax|whatsapp|contact|emergency|address|addr|street|zip"
    r"|zipcode|postal|postcode|ip|parents?|guardians?|mother|father|mom|dad)\b"
)
_DETAIL = re.compile(r"\w@\w[\w-]{0,60}\.\w|\b\d{3}\)?[ .-]\d{3}[ .-]\d{4}\b|(?<!\d)\d{10,11}\b")


def heads_contact_details(heading: Cell) -> bool:
    """Whether a heading is that of an address, a telephone number, or someone to call."""
    return bool(_HEADING.search(heading_words(heading)))


def is_contact_detail(text: str) -> bool:
    """Whether a text holds an email address or a telephone number."""
    return bool(_DETAIL.search(text))


def drop_contact_details(event: Event) -> None:
    """Take them out of the director's own columns, which would otherwise reach a new workbook."""
    entries = [entry for section in event.sections for entry in section.entries]
    headings = {heading for entry in entries for heading in entry.own_columns}
    private = set(filter(heads_contact_details, headings))
    for entry in entries:
        for heading, text in list(entry.own_columns.items()):
            if heading in private or is_contact_detail(text):
                del entry.own_columns[heading]
