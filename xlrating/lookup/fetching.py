"""Asking about many members in short steps: all their records first, and then the histories."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from xlrating.lookup.cache import Cache
from xlrating.lookup.members import Member, read_member
from xlrating.lookup.service import (
    KEY_SOURCE,
    KeyNeededError,
    MalformedAnswerError,
    NoAnswerError,
    Part,
    Pause,
    Service,
    ServiceError,
)

_SAMPLE = 3
"""If so many records from the start are all amiss, the fault is likely the service's."""

Answer = Member | NoAnswerError | None
"""None is an unknown ID."""


class Paused(NamedTuple):
    text: str
    share: float
    can_pair: bool
    """The monthly ratings are all in."""


class Fetching:
    """One step of a look-up. The cache carries the answers from each step to the next."""

    def __init__(self, ids: Sequence[str], key: str, *, other_month: bool) -> None:
        """An event in an `other_month` than this one needs the monthly lists too."""
        self._cache = Cache()
        self.service = Service(self._cache, key)
        self._ids = ids
        self._parts = [part for part in Part if other_month or part is not Part.MONTHLY_LISTS]
        self.why_no_history = ""
        """Set where the service gave the records, but failed with the histories."""

    def run(self, *, histories: bool) -> dict[str, Answer] | Paused:
        """Without `histories`, those that are already kept are still used."""
        parts = self._parts if histories else self._parts[:-1]
        requests = [(part, member_id) for part in parts for member_id in self._ids]
        bookmark = " ".join([*(part.name for part in parts), *self._ids])
        done, start = 0, self._cache.get(bookmark) or 0
        try:
            self._check_service()
            # What comes before the bookmark is read again only by the last step.
            for done in [*range(start, len(requests)), *range(start)]:
                if not (self.why_no_history and requests[done][0] is Part.HISTORY):
                    self._fetch(*requests[done])
        except Pause as pause:
            self._cache.put(bookmark, done)
            return self._paused(requests[done][0], done, len(requests), str(pause))
        self._cache.forget(bookmark)
        self.service.go_offline()
        answers = {member_id: self._answer(member_id) for member_id in self._ids}
        if all(isinstance(answer, NoAnswerError) for answer in answers.values()):
            self._give_up(f"{answers[self._ids[0]]} Try again later.")
        return answers

    def _give_up(self, cause: str) -> None:
        """The answers so far are all amiss, so the next look-up must ask again."""
        for member_id in self._ids:
            self.service.forget(member_id)
        raise ServiceError(cause)

    def _paused(self, part: Part, done: int, total: int, wait: str) -> Paused:
        count = f"{done % len(self._ids)} of {len(self._ids)}"
        if part is not Part.HISTORY:
            return Paused(f"Monthly ratings: {count}{wait}", done / total, can_pair=False)
        text = f"You can stop now, and pair. Live ratings: {count}{wait}"
        return Paused(text, done / total, can_pair=True)

    def _fetch(self, part: Part, member_id: str) -> None:
        try:
            with suppress(NoAnswerError):
                if self.service.ask(member_id, Part.RECORD) is not None:
                    self.service.ask(member_id, part)
        except ServiceError as error:
            if part is not Part.HISTORY or isinstance(error, KeyNeededError):
                raise
            self.why_no_history = error.cause

    def _check_service(self) -> None:
        """Refuse if the service has changed, before every ID is taken for a wrong one."""
        faults: list[NoAnswerError | None] = []
        for member_id in self._ids[:_SAMPLE]:
            try:
                if (record := self.service.ask(member_id, Part.RECORD)) is not None:
                    read_member(member_id, record, None, None)
                    return
                faults.append(None)
            except NoAnswerError as error:
                faults.append(error)
        if all(isinstance(fault, MalformedAnswerError) for fault in faults):
            self._give_up(f"{faults[0]} A later release of xlrating may read it.")
        if not any(faults) and not self.service.has_members():
            self._give_up(
                f"US Chess finds neither {self._ids[0]} nor its own list of members, so the "
                f"service may have moved. Try with a key from {KEY_SOURCE}, or a later release."
            )

    def _answer(self, member_id: str) -> Answer:
        try:
            if (record := self.service.ask(member_id, Part.RECORD)) is None:
                return None
            lists = None
            if Part.MONTHLY_LISTS in self._parts:
                lists = self.service.ask(member_id, Part.MONTHLY_LISTS)
            member = read_member(member_id, record, lists, None)
        except NoAnswerError as error:
            return error
        try:
            history = self.service.ask(member_id, Part.HISTORY)
            return read_member(member_id, record, lists, history)
        except NoAnswerError as error:
            return replace(member, why_no_history=str(error))
