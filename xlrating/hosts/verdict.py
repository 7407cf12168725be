"""What a check of an installation has to say."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Verdict:
    ok: bool
    text: str
    """What is so, in plain words. Where something is wrong, also how to fix it."""
