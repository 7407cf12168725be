"""The client of US Chess's ratings service. It sends only IDs, and the key if any."""

import json
import os
import re
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from enum import Enum
from http import HTTPStatus
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import HTTPRedirectHandler, ProxyHandler, Request, build_opener

from xlrating import __version__
from xlrating.errors import InputError, XlratingError
from xlrating.lookup.cache import Cache

ADDRESS = "https://ratings-api.uschess.org"
ADDRESS_VARIABLE = "XLRATING_API_URL"
KEY_VARIABLE = "XLRATING_API_KEY"
KEY_SOURCE = "ratings.uschess.org/portal"

# No quota is published. The 101st request in a minute has been refused, for about 20 seconds.
REQUESTS_A_MINUTE = 90
USUAL_WAIT = 25
WORKING_SECONDS = 1.0
_LONGEST_WAIT = 300
_MOST_REFUSALS = 5
_TRIES_AFTER_AN_ERROR = 3
_MOST_FAILURES_IN_A_ROW = 4
"""So many mean that the service is down, and not that it has trouble with one member."""
_TIMEOUT = 15
_PAGE_SIZE = 100
_MOST_PAGES = 100
_MOST_BYTES = 5_000_000
_THIS_COMPUTER = re.compile(r"http://(127\.0\.0\.1|localhost)(:\d+)?(/.*)?")

_FIELDS_IN_USE = {
    "id", "firstName", "lastName", "stateRep", "expirationDate", "status",
    "ratings", "ratingSystem", "rating", "gamesPlayed", "floor",
    "items", "offset", "hasNextPage", "ratingSupplementDate", "source",
    "startDate", "endDate", "sectionNumber", "event", "name", "ratingRecords", "ratingSource",
    "preRating", "preRatingDecimal", "postRating", "postRatingDecimal", "postProvisionalGameCount",
}  # fmt: skip
"""No other part of an answer is kept on disk."""
MALFORMED = "The answer is not of the shape that US Chess publishes"


class Part(Enum):
    """What can be asked about a member, in the order of need. Each value ends a path."""

    RECORD = ""
    MONTHLY_LISTS = "/rating-supplements"
    HISTORY = "/sections"


class ServiceError(XlratingError):
    """The service gives no answer that can be used."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"{cause} Nothing was changed, and the answers so far are kept.")
        self.cause = cause


class KeyNeededError(ServiceError):
    """The service wants a key, and none was given."""


class NoAnswerError(InputError):
    """The service gives no answer about one member that can be used."""


class MalformedAnswerError(NoAnswerError):
    def __init__(self, cause: str) -> None:
        super().__init__(f"{MALFORMED}: {cause}.")


class Pause(Exception):
    """The time for one step is used up. Its text is a clause on the wait, if there is one."""


@dataclass
class _Pace:
    """What one step must know of the steps before it. Times are in seconds of the epoch."""

    sent: list[float] = field(default_factory=list)
    refusals: int = 0
    resume: float = 0
    failed: list[str] = field(default_factory=list)
    """The addresses that ended in a server's error, since the last one that did not."""


class _NoRedirects(HTTPRedirectHandler):
    """Neither the key nor an ID goes on to another address."""

    def redirect_request(self, *_: Any) -> None:
        return None


class Service:
    """Answers from the cache, or else from the network for about a second; then raises `Pause`."""

    def __init__(self, cache: Cache, key: str) -> None:
        self._address = os.environ.get(ADDRESS_VARIABLE, ADDRESS).rstrip("/")
        local = _THIS_COMPUTER.fullmatch(self._address)
        if not (local or self._address.startswith("https://")):
            raise InputError(f"{ADDRESS_VARIABLE} is not an https:// address. Fix it or unset it.")
        self._key = (key or os.environ.get(KEY_VARIABLE, "")).strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise InputError(f"The key holds a sign that no key has. Copy it from {KEY_SOURCE}.")
        self._opener = build_opener(_NoRedirects, ProxyHandler({} if local else None))
        self._cache = cache
        self._pace = _Pace(**self._cache.get(self._address) or {})
        self._offline = False
        self._deadline: float | None = None
        self._asked: dict[str, list[str]] = defaultdict(list)

    def ask(self, member_id: str, part: Part) -> Any:
        """The member's record, or the items of all pages of a list. None is not found."""
        # Version 2 needs a key, and has no history.
        version = 2 if self._key and part is not Part.HISTORY else 1
        url = f"{self._address}/api/v{version}/members/{member_id}{part.value}"
        if part is Part.RECORD:
            return self._get(member_id, url)
        items: list[Any] = []
        for _ in range(_MOST_PAGES):
            page = self._get(member_id, f"{url}?Offset={len(items)}&Size={_PAGE_SIZE}")
            if page is None and not items:
                return None
            if not isinstance(page, dict) or not isinstance(page.get("items"), list):
                raise MalformedAnswerError('a list has no "items"')
            if page.get("offset", len(items)) != len(items):
                break
            items += page["items"]
            if not page.get("hasNextPage"):
                return items
            if not page["items"]:
                break
        raise MalformedAnswerError("the pages of a list do not follow one another to an end")

    def has_members(self) -> bool:
        """Whether the list of members is there. If not, "not found" says nothing about an ID."""
        url = f"{self._address}/api/v{2 if self._key else 1}/members?Size=1"
        with suppress(NoAnswerError):
            if self._get("", url) is None:
                self.forget("")
                return False
        # It is asked at each step, but the answer is of a stranger, who need not be kept.
        self._cache.put(url, {"answer": {}})
        return True

    def go_offline(self) -> None:
        """From now on, what is not kept is not found."""
        self._offline = True

    def forget(self, member_id: str) -> None:
        """Have the next look-up ask about this member again."""
        for url in self._asked.pop(member_id, ()):
            self._cache.forget(url)

    def _get(self, member_id: str, url: str) -> Any:
        self._asked[member_id].append(url)
        while (kept := self._cache.get(url)) is None:
            if self._offline:
                return None
            self._await_turn()
            try:
                self._request(url)
            finally:
                self._cache.put(self._address, asdict(self._pace))
        if "status" in kept:
            raise NoAnswerError(f"US Chess answers with error {kept['status']} for {member_id}.")
        return kept["answer"]

    def _await_turn(self) -> None:
        now, pace = time.time(), self._pace
        self._deadline = self._deadline or now + WORKING_SECONDS
        pace.sent = [sent for sent in pace.sent if now - 60 < sent <= now]
        turn = pace.sent[0] + 60 if len(pace.sent) >= REQUESTS_A_MINUTE else now
        turn = max(turn, min(pace.resume, now + _LONGEST_WAIT))
        time.sleep(max(0, min(turn, self._deadline) - now))
        if turn >= self._deadline:
            why = "US Chess is busy" if pace.refusals else "US Chess takes few requests a minute"
            raise Pause(f"; {why}, so waiting {turn - now:.0f} s" if turn > now + 2 else "")
        pace.sent.append(time.time())

    def _request(self, url: str) -> None:
        """Put the answer in the cache, or note how long to wait for it."""
        headers = {"Accept": "application/json", "User-Agent": f"xlrating/{__version__}"}
        request = Request(url, headers=headers | ({"X-Api-Key": self._key} if self._key else {}))
        try:
            with self._opener.open(request, timeout=_TIMEOUT) as response:
                answer = _parsed(response.read(_MOST_BYTES))
        except HTTPError as refusal:
            refusal.close()
            if refusal.code != HTTPStatus.NOT_FOUND:
                self._refused(url, refusal.code, refusal.headers.get("Retry-After", ""))
                return
            answer = None
        except (OSError, HTTPException, ValueError) as error:
            raise _unreachable(getattr(error, "reason", None) or error) from None
        self._pace.refusals, self._pace.failed = 0, []
        self._cache.put(url, {"answer": answer})

    def _refused(self, url: str, status: int, retry_after: str) -> None:
        if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
            if self._key:
                raise ServiceError(f"US Chess did not accept the key. Check it at {KEY_SOURCE}.")
            raise KeyNeededError("US Chess asks for a key.")
        if status < HTTPStatus.BAD_REQUEST:
            raise ServiceError(
                "The request was redirected, which is never followed. On a guest network, "
                "sign in with a browser and try again."
            )
        busy = status == HTTPStatus.TOO_MANY_REQUESTS
        wait = int(retry_after) if re.fullmatch("[0-9]{1,9}", retry_after) else None
        if wait is None:
            wait = USUAL_WAIT if busy else 2**self._pace.refusals
        self._pace.refusals += 1
        tries = _TRIES_AFTER_AN_ERROR if status >= HTTPStatus.INTERNAL_SERVER_ERROR else 1
        if wait <= _LONGEST_WAIT and self._pace.refusals < (_MOST_REFUSALS if busy else tries):
            self._pace.resume = time.time() + wait
            return
        self._pace.refusals = 0
        if busy or wait > _LONGEST_WAIT:
            raise ServiceError("US Chess keeps refusing so many requests. Try again later.")
        self._give_up(url, status)

    def _give_up(self, url: str, status: int) -> None:
        """Go on to the next member, unless the last few have failed too."""
        self._cache.put(url, {"status": status})
        if status >= HTTPStatus.INTERNAL_SERVER_ERROR:
            self._pace.failed.append(url)
        if len(self._pace.failed) >= _MOST_FAILURES_IN_A_ROW:
            while self._pace.failed:
                self._cache.forget(self._pace.failed.pop())
            raise ServiceError(f"US Chess answers with error {status}. Try again later.")


def _parsed(body: bytes) -> Any:
    try:
        answer = json.loads(body, object_hook=_fields_in_use)
    except (ValueError, RecursionError):
        answer = None
    if answer is None:
        raise ServiceError(
            "The answer is not of the shape that US Chess publishes: it is not JSON data. On a "
            "guest network, sign in with a browser and try again."
        )
    return answer


def _fields_in_use(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if name in _FIELDS_IN_USE}


def _unreachable(reason: object) -> ServiceError:
    # A Python that was built without ssl knows no https, and some come with no certificates.
    if re.search("unknown url type|CERTIFICATE", str(reason)):
        return ServiceError(
            f"No secure connection to US Chess can be made from this Python ({reason}). Sign in "
            "to the network if it asks, or run xlrating lookup from the command line."
        )
    return ServiceError(f"US Chess cannot be reached ({reason}). Check the network and try again.")
