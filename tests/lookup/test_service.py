import copy
import os
import random
import stat
from itertools import islice

import pytest

from tests.lookup.desk import ANN, event, look_up, row, steps
from tests.lookup.stand_in import monthly, section, serving
from xlrating.commands.dialog import Question

KEY = "invented-key"


def crowd(server, count):
    ids = [str(int(ANN) + n) for n in range(count)]
    for member_id in ids:
        played = [section("2024-03-02", R=(1500.4, 1523.47, 20))]
        held = {"R": {"rating": 1500, "floor": 130, "gamesPlayed": 16}}
        server.add(member_id, "Ann Alder", held, played, [monthly("2024-03-01", R=1500)])
    return event(*({"ID": member_id, "Team": "Hill"} for member_id in ids), day=None)


def paths(server):
    return [path for _, path, _ in server.requests]


def kept(tmp_path):
    return list((tmp_path / "cache" / "xlrating" / "lookup").iterdir())


def test_a_crowd_is_asked_about_once_each_and_under_the_rate(server):
    desk = crowd(server, 60)
    *progress, reply = steps(desk)
    assert reply.message.startswith("Found 60 of the 60 players.")
    assert len(set(paths(server))) == len(paths(server)) == 120
    times = [sent for sent, _, _ in server.requests]
    assert min(later - earlier for earlier, later in zip(times, times[100:], strict=False)) > 60
    shares = [step.share for step in progress]
    assert shares == sorted(shares)
    assert len(progress) >= (times[-1] - times[0]) / 1.2, "each step takes about a second"
    assert any("waiting" in step.text for step in progress)


def test_only_ids_are_sent(server):
    look_up(crowd(server, 1))
    assert paths(server) == [
        f"/api/v1/members/{ANN}",
        f"/api/v1/members/{ANN}/sections?Offset=0&Size=100",
    ]
    sent = {name for _, _, headers in server.requests for name in headers}
    assert sent == {"Accept", "Accept-Encoding", "Connection", "Host", "User-Agent"}


def test_a_stopped_run_goes_on_where_it_was(server):
    desk = crowd(server, 20)
    stopped = steps(desk)
    assert 0 < list(islice(stopped, 2))[-1].share < 1
    stopped.close()
    assert "Rating" not in row(desk)
    look_up(desk)
    assert (len(paths(server)), row(desk, 19)["Games"]) == (40, 20)


def test_answers_are_private_and_soon_forgotten(server, tmp_path):
    desk = crowd(server, 1)
    look_up(desk)
    assert stat.S_IMODE(kept(tmp_path)[0].parent.stat().st_mode) == 0o700
    for file in kept(tmp_path):
        os.utime(file, (file.stat().st_mtime - 4 * 3600,) * 2)
    look_up(desk)
    assert len(paths(server)) == 4


def test_a_kept_answer_that_was_cut_short_is_asked_for_again(server, tmp_path):
    look_up(crowd(server, 1))
    for file in kept(tmp_path):
        file.write_bytes(file.read_bytes()[:9])
    look_up(desk := crowd(server, 1))
    assert row(desk)["Live rating"] == 1523.47


@pytest.mark.parametrize(
    ("status", "headers", "wait"), [(429, {}, 20), (429, {"Retry-After": 47}, 47), (503, {}, 1)]
)
def test_a_refusal_is_waited_out(server, status, headers, wait):
    server.canned = [(status, headers, b"")]
    look_up(desk := crowd(server, 1))
    assert server.requests[1][0] - server.requests[0][0] >= wait
    assert row(desk)["Live rating"] == 1523.47


@pytest.mark.parametrize(
    ("canned", "message"),
    [
        ([(429, {}, b"")] * 5, "keeps refusing"),
        ([(429, {"Retry-After": 86400}, b"")], "Try again later"),
        ([(500, {}, b"")] * 5, "error 500"),
        ([(200, {}, b"<html>Sign in</html>")], "not JSON"),
        ([(200, {}, b"null")], "not JSON"),
        ([(200, {}, b'{"data": {}}')], 'not of the shape that US Chess publishes: "id" is missing'),
    ],
)
def test_a_failure_is_named_and_loses_nothing(server, canned, message):
    server.canned = list(canned)
    reply = look_up(desk := crowd(server, 1))
    assert (reply.failed, reply.edits) == (True, ())
    assert message in reply.message
    assert not look_up(desk).failed


def test_with_no_network_it_says_so(server):
    desk = crowd(server, 1)
    server.shutdown()
    server.server_close()
    assert "US Chess cannot be reached" in look_up(desk).message


def test_a_python_that_knows_no_https_says_so(server, monkeypatch):
    monkeypatch.setenv("XLRATING_API_URL", server.address.replace("http", "https"))
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.delattr("http.client.HTTPSConnection")
    assert "No secure connection" in look_up(crowd(server, 1)).message


def test_a_key_is_asked_for_and_never_kept(server, tmp_path):
    server.key = KEY
    desk = crowd(server, 1)
    question = look_up(desk)
    assert isinstance(question, Question)
    assert "asks for a key" in question.text
    assert "did not accept the key" in look_up(desk, key="another").message
    assert "no key has" in look_up(desk, key="a\nb").message
    reply = look_up(desk, **{question.option: f" {KEY}\n"})
    assert row(desk)["Rating"] == 1500
    assert KEY not in repr([reply, desk.workbook, [file.read_text() for file in kept(tmp_path)]])


def test_a_key_comes_from_the_environment_and_follows_no_redirect(server, monkeypatch):
    monkeypatch.setenv("XLRATING_API_KEY", KEY)
    with serving() as elsewhere:
        server.canned = [(302, {"Location": f"{elsewhere.address}/api/v1/members/{ANN}"}, b"")]
        assert "redirected" in look_up(crowd(server, 1)).message
    assert (server.requests[0][2]["X-Api-Key"], elsewhere.requests) == (KEY, [])


def test_pages_that_never_end_are_given_up(server):
    desk = crowd(server, 1)
    server.canned = [server.answer(f"/api/v1/members/{ANN}", {})]
    server.canned += [(200, {}, b'{"items": [{}], "offset": 0, "hasNextPage": true}')] * 2
    assert "do not follow one another" in look_up(desk).message


def places_in(value):
    keys = value if isinstance(value, dict) else range(len(value)) if type(value) is list else ()
    for key in keys:
        yield value, key
        yield from places_in(value[key])


@pytest.mark.parametrize("seed", range(60))
def test_one_spoiled_answer_stops_nobody_else(server, seed):
    chance = random.Random(seed)
    desk = crowd(server, 2)
    desk.type("Event", {"Detail": "Last day"}, Entry="2024-03-09")
    answers = [server.members[ANN], server.sections[ANN], server.lists[ANN]]
    spoilers = [None, "", "x\ud800", -1, 1e300, float("nan"), 10**30, True, [], [None], {}]
    parent, key = chance.choice([place for answer in answers for place in places_in(answer)])
    parent[key] = copy.deepcopy(chance.choice(spoilers))
    assert not look_up(desk).failed
    assert row(desk, 1)["Live rating"] == 1523.47
    assert row(desk).get("Live rating") in (None, 1523.47, 1523, 1500)
