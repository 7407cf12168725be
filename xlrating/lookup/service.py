"""The client of US Chess's ratings service, version 1. It sends only IDs, and the key if any."""

import json
import os
import re
import time
from collections import defaultdict
from dataclasses import asdict, dataclass, field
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
_TIMEOUT = 15
_PAGE_SIZE = 100
_MOST_PAGES = 100
_MOST_BYTES = 5_000_000
_THIS_COMPUTER = re.compile(r"http://(127\.0\.0\.1|localhost)(:\d+)?(/.*)?")


class ServiceError(XlratingError):
    """The service gives no answer that can be used."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"{cause} Nothing was changed, and the answers so far are kept.")


class KeyNeededError(ServiceError):
    """The service wants a key, and none was given."""


class MalformedAnswerError(InputError):
    """One member's answer is not of the published shape."""


class Pause(Exception):
    """The time for one step is used up. Its text is a clause on the wait, if there is one."""


@dataclass
class _Pace:
    """What one step must know of the steps before it. Times are in seconds of the epoch."""

    sent: list[float] = field(default_factory=list)
    refusals: int = 0
    resume: float = 0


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
        self._deadline: float | None = None
        self._asked: dict[str, list[str]] = defaultdict(list)

    def member(self, member_id: str) -> Any:
        """The member's record, or None for an unknown ID."""
        return self._get(member_id, "")

    def items(self, member_id: str, listing: str) -> list[Any]:
        """Every page of the member's `sections` or `rating-supplements`, in no stated order."""
        items: list[Any] = []
        for _ in range(_MOST_PAGES):
            page = self._get(member_id, f"/{listing}?Offset={len(items)}&Size={_PAGE_SIZE}")
            if page is None and not items:
                return []
            if not isinstance(page, dict) or not isinstance(page.get("items"), list):
                raise MalformedAnswerError(f'the {listing} have no "items"')
            if page.get("offset", len(items)) != len(items):
                break
            items += page["items"]
            if not page.get("hasNextPage"):
                return items
            if not page["items"]:
                break
        raise MalformedAnswerError(f"the pages of {listing} do not follow one another to an end")

    def forget(self, member_id: str) -> None:
        """Have the next look-up ask about this member again."""
        for url in self._asked.pop(member_id, ()):
            self._cache.forget(url)

    def _get(self, member_id: str, path: str) -> Any:
        url = f"{self._address}/api/v1/members/{member_id}{path}"
        self._asked[member_id].append(url)
        while (kept := self._cache.get(url)) is None:
            self._await_turn()
            try:
                self._ask(url)
            finally:
                self._cache.put(self._address, asdict(self._pace))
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

    def _ask(self, url: str) -> None:
        """Put the answer in the cache, or note how long to wait for it."""
        headers = {"Accept": "application/json", "User-Agent": f"xlrating/{__version__}"}
        request = Request(url, headers=headers | ({"X-Api-Key": self._key} if self._key else {}))
        try:
            with self._opener.open(request, timeout=_TIMEOUT) as response:
                answer = _parsed(response.read(_MOST_BYTES))
        except HTTPError as refusal:
            refusal.close()
            if refusal.code != HTTPStatus.NOT_FOUND:
                self._refused(refusal.code, refusal.headers.get("Retry-After", ""))
                return
            answer = None
        except (OSError, HTTPException, ValueError) as error:
            raise _unreachable(getattr(error, "reason", None) or error) from None
        self._pace.refusals = 0
        self._cache.put(url, {"answer": answer})

    def _refused(self, status: int, retry_after: str) -> None:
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
        passing = busy or status >= HTTPStatus.INTERNAL_SERVER_ERROR
        self._pace.refusals += 1
        if not passing or wait > _LONGEST_WAIT or self._pace.refusals >= _MOST_REFUSALS:
            self._pace.refusals = 0
            what = "keeps refusing so many requests" if busy else f"answers with error {status}"
            raise ServiceError(f"US Chess {what}. Try again later.")
        self._pace.resume = time.time() + wait


def _parsed(body: bytes) -> Any:
    try:
        answer = json.loads(body)
    except (ValueError, RecursionError):
        answer = None
    if answer is None:
        raise ServiceError(
            "The answer is not of the shape that US Chess publishes: it is not JSON data. On a "
            "guest network, sign in with a browser and try again."
        )
    return answer


def _unreachable(reason: object) -> ServiceError:
    # A Python that was built without ssl knows no https, and some come with no certificates.
    if re.search("unknown url type|CERTIFICATE", str(reason)):
        return ServiceError(
            f"No secure connection to US Chess can be made from this Python ({reason}). Sign in "
            "to the network if it asks, or run xlrating lookup from the command line."
        )
    return ServiceError(f"US Chess cannot be reached ({reason}). Check the network and try again.")
