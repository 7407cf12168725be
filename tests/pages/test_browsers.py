"""The posted page as its readers meet it: on a phone, by keyboard, in the hall and on paper."""

import re
import time
from contextlib import suppress

import pytest

from tests.desk import Desk, invented
from tests.pages import browsers
from tests.pages.browsers import DOWN, ENTER, ESCAPE, TAB
from tests.pages.events import five_players, posted, scholastic

PHONE, HALL = (360, 740), (1920, 1080)
MARKUP = '<img src=x onerror="document.title=1"> & $title </style><script>document.title=1</script>'
MANUAL_TIMER = """() => {
    window.setInterval = (turn) => { window.turn = turn; };
    addEventListener("beforeunload", () => { window.isLeaving = true; });
}"""


@pytest.fixture(scope="module", params=[browsers.chromium, browsers.firefox])
def browser(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("browser")) as browser:
        browser.send("script.addPreloadScript", functionDeclaration=MANUAL_TIMER)
        yield browser


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    desk = scholastic(120, "Maximiliana Featherstonehaugh-Example")
    return posted(desk, tmp_path_factory.mktemp("large"))


def titles(browser):
    return browser.shown("main h2")


def test_names_stay_text(browser, tmp_path):
    browser.open(posted(scholastic(name=MARKUP), tmp_path), "#pairings?find=img")
    found = browser.value("[document.title, document.images.length, document.scripts.length]")
    assert found == [MARKUP, 0, 1]
    assert browser.shown("#players h2") == [MARKUP]


def test_a_parent_types_part_of_a_name(browser, tmp_path):
    desk = five_players()
    desk.type("Entries", {"No": 2}, Name="Ángel Østby", Team="Elm")
    desk.type("Entries", {"No": 1}, Team="Elm")
    browser.open(posted(desk, tmp_path), size=PHONE)
    browser.press(TAB + "ost ange")
    browser.reload()
    # A draw with a player rated 20 less costs about 0.03 of a K near 28.
    assert browser.shown("#players article") == [
        "Ángel Østby Open · 1980 Round 2 Board 2 Plays White Against P3 Score ½ Place 4 of 5 "
        "Team Elm, place 1 of 1 New rating about 1979 (-1)"
    ]
    browser.value("document.querySelector('#find').focus()")
    browser.press("x")
    assert browser.shown("search :is(p, article)") == ["No player has that name."]


def test_choices_are_made_by_keyboard_and_survive_a_reload(browser, large):
    browser.open(large)
    assert titles(browser) == ["Pairings Upper: Round 2", "Pairings Lower K-3: Round 2"]
    assert browser.shown(".note") == []
    browser.press(TAB * 3 + ENTER)
    browser.press(TAB * 7 + DOWN * 2)
    browser.reload()
    assert browser.value("location.hash") == "#by-name/Lower%20K-3"
    assert titles(browser) == ["Pairings by name Round 2"]
    assert browser.shown("tbody td:nth-child(2)") == ["Lower K-3"] * 60


@pytest.mark.parametrize(
    ("address", "shown"),
    [
        ("#standings/Lower%20K-3", "Standings Lower K-3: so far"),
        ("#Standings/upper", "Standings Upper: so far"),
        ("#no-such-list/Upper", "Pairings Upper: Round 2"),
    ],
)
def test_a_link_opens_on_its_list(browser, large, address, shown):
    browser.open(large, address)
    assert browser.shown("main h2, #nothing") == [shown]


def test_an_empty_choice_says_so(browser, tmp_path):
    desk = scholastic()
    desk.type("Games", {"Section": "Upper"}, Result="1")
    browser.open(posted(desk, tmp_path), "#result-slips/Upper")
    assert browser.shown("main h2, #nothing") == ["Nothing to show here yet."]


def test_with_no_script_everything_shows_and_a_link_still_leads_there(browser, tmp_path):
    page = posted(scholastic(), tmp_path)
    html = re.sub("<script>.*</script>", "", page.read_text("utf-8"), flags=re.DOTALL)
    page.write_text(html, "utf-8")
    browser.open(page, "#standings/Lower%20K-3")
    assert len(titles(browser)) == html.partition("<main>")[2].count("<h2>")
    assert browser.shown(":target h2") == ["Standings Lower K-3: so far"]
    assert browser.shown("input, select, button") == []


def test_a_phone_never_scrolls_sideways(browser, large):
    browser.open(large, "#all-lists", PHONE)
    assert browser.value("document.documentElement.scrollWidth") <= PHONE[0]
    spilling = "cell => cell.scrollWidth > cell.clientWidth + 1"
    cells = f"[...document.querySelectorAll('td')].filter({spilling})"
    assert browser.value(f"{cells}.map(cell => cell.textContent)") == []


def test_the_halls_screen_shows_every_row_under_its_headings(browser, large):
    readable = """[...document.querySelectorAll('.by-name tbody tr')].filter(row => {
        const head = row.closest('table').tHead.getBoundingClientRect();
        const foot = document.querySelector('footer').getBoundingClientRect();
        const box = row.getBoundingClientRect();
        return head.top >= -1 && box.top >= head.bottom - 1 && box.bottom <= foot.top + 1;
    }).map(row => row.sectionRowIndex)"""
    browser.open(large, "#by-name?hall", HALL)
    rows = browser.value(readable)
    while len(rows) < 120:
        next_screen(browser)
        assert browser.value("scrollY") > 0
        rows += browser.value(readable)
    assert rows == list(range(120))
    next_screen(browser)
    assert browser.value("scrollY") == 0


def test_the_new_round_appears_by_itself_and_the_screen_can_be_stopped(browser, tmp_path):
    desk = Desk(invented(4))
    browser.open(posted(desk, tmp_path), "#by-name?hall", PHONE)
    assert browser.shown("main h2, #stop") == ["Pairings Open: Entries", "Stop"]
    desk.pair()
    posted(desk, tmp_path)
    for _ in range(3):
        next_screen(browser)
    assert (titles(browser), browser.shown("nav")) == (["Pairings by name Round 1"], [])
    browser.press(ESCAPE)
    assert browser.value("[location.hash, document.activeElement.id]") == ["#by-name", "hall"]


def next_screen(browser):
    """Lets the timer fire, and waits for the page if that reloads it."""
    with suppress(RuntimeError):  # A page that is replaced gives no answer.
        browser.value("turn()")
    for _ in range(200):
        with suppress(RuntimeError):
            if browser.value("!window.isLeaving && document.readyState === 'complete'"):
                return
        time.sleep(0.05)
    pytest.fail("The page did not load again.")


def test_this_rounds_paper_fills_its_pages(browser, large):
    browser.open(large, "#this-round")
    sheets = browser.printed()
    lists = [sheet for sheet in sheets if "White signs" not in sheet]
    assert [sheet.count("White signs") for sheet in sheets[len(lists) :]] == [10] * 6
    # 60 boards, and 120 names twice, at over 30 rows a page.
    assert len(lists) <= 10
    assert all(
        re.match(r"\s*(Pairings|Maximiliana).*Round 2.*Board", sheet, re.DOTALL) for sheet in lists
    )
    assert "".join(lists).count("vs.") == 240
    assert "Write the result" in "".join(lists)
