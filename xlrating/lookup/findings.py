"""The one finding under Look-up that is a mistake: a wrong ID. It uses no network."""

import re

from xlrating.event.entry import Entry, same_name

WRONG_ID = "Wrong ID:"
_OWNER = re.compile(r"is the ID of (.+?), so ")


def of_another_member(entry: Entry, name: str) -> str:
    """`wrong_id` reads the name back out of these words, in saved workbooks too."""
    return (
        f"{WRONG_ID} {entry.member_id} is the ID of {name}, so nothing was filled in. Fix the ID; "
        "or, if this is that player, type that name."
    )


def wrong_id(entry: Entry) -> str:
    """What the look-up found wrong with the ID, until the ID or the name is put right."""
    finding = entry.lookup
    if not (finding.startswith(WRONG_ID) and entry.member_id in re.findall(r"\d{8}", finding)):
        return ""
    owner = _OWNER.search(finding)
    if owner and same_name(entry.name, owner[1], shortened=True):
        return ""
    return f"{finding.removeprefix(WRONG_ID).strip()} If all is well, clear the cell under Look-up."
