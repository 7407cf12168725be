"""A local server that answers as US Chess's ratings service is specified to."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit


class Clock:
    """Stands in for the module `time`, so that waiting takes none."""

    def __init__(self):
        self.now = 1e9

    def time(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


class StandIn(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.clock = Clock()
        self.members, self.sections, self.lists = {}, {}, {}
        self.key = None
        self.versions = {"v1", "v2"}
        self.failing = {}
        """The status that a path gets, by a part of it."""
        self.page_size = 100
        self.canned = []
        """(status, headers, body) for the next requests, in place of their answers."""
        self.requests = []
        """(time, path, headers) of each."""

    def add(self, member_id, name, ratings, sections=(), lists=(), **more):
        first, last = name.rsplit(" ", 1)
        self.members[member_id] = {
            "id": member_id,
            "firstName": first,
            "lastName": last,
            "stateRep": "KS",
            "expirationDate": "2098-06-30",
            "status": "Active",
            "ratings": [{"ratingSystem": system, **held} for system, held in ratings.items()],
            **more,
        }
        self.sections[member_id], self.lists[member_id] = list(sections), list(lists)

    def answer(self, path, headers):
        self.clock.sleep(0.1)
        self.requests.append((self.clock.now, path, headers))
        if self.canned:
            return self.canned.pop(0)
        if sum(sent > self.clock.now - 60 for sent, _, _ in self.requests[-101:]) > 100:
            return 429, {}, b""
        if self.key and headers["X-Api-Key"] != self.key:
            return 401, {}, b""
        url = urlsplit(path)
        if status := next((s for part, s in self.failing.items() if part in path), None):
            return status, {}, b""
        version, _, member_id, listing, *_ = [*url.path.split("/")[2:], "", ""]
        if version == "v2" and not headers["X-Api-Key"]:
            return 401, {}, b""
        if version not in self.versions or (version, listing) == ("v2", "sections"):
            return 404, {}, b""
        if not member_id:
            return 200, {}, json.dumps({"items": list(self.members.values())[:1]}).encode()
        if member_id not in self.members:
            return 404, {}, b""
        body = self.members[member_id]
        if listing:
            items = {"sections": self.sections, "rating-supplements": self.lists}[listing][
                member_id
            ]
            query = {name: int(value) for name, (value,) in parse_qs(url.query).items()}
            offset, size = query.get("Offset", 0), min(query.get("Size", 10), self.page_size)
            body = {
                "items": items[offset : offset + size],
                "offset": offset,
                "pageSize": size,
                "hasPreviousPage": offset > 0,
                "hasNextPage": offset + size < len(items),
            }
        return 200, {"Content-Type": "application/json"}, json.dumps(body).encode()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        status, headers, body = self.server.answer(self.path, self.headers)
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def serving():
    with StandIn() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def section(day, name="Some Open", first_day=None, number=1, event_ends=None, **systems):
    """A rated section. Each system has (before, after) or (before, after, provisional games)."""
    event_id = day.replace("-", "") + f"{sum(name.encode()):04}"
    records = []
    for system, (before, after, *games) in systems.items():
        record = {"eventId": event_id, "sectionNumber": number, "ratingSource": system}
        record |= {"postRating": round(after), "postRatingDecimal": after}
        record |= {"preRating": round(before), "preRatingDecimal": before} if before else {}
        records.append(record | ({"postProvisionalGameCount": games[0]} if games else {}))
    days = {"startDate": first_day or day, "endDate": day}
    event = {"id": event_id, "name": name, **days, "endDate": event_ends or day}
    return {"sectionNumber": number, **days, "ratingRecords": records, "event": event}


def monthly(day, **systems):
    ratings = [{"source": system, "rating": rating} for system, rating in systems.items()]
    return {"ratingSupplementDate": day, "ratings": ratings}
