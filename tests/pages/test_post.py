import os
import re
import shutil
import subprocess
from html import unescape

import pytest

from tests.desk import Desk, invented
from tests.hosts.office import unavailable
from xlrating.cli import main
from xlrating.commands.menu import choose
from xlrating.pages.catalog import pages_of
from xlrating.pages.page import SCORE
from xlrating.pages.view import EventView
from xlrating.reading import read_workbook_file

MARKUP = '<img src=x onerror="document.title=1"> & </style><script>document.title=1</script>'
PRIVATE = {"Birth date": "2015-04-17", "Phone": "555-0199", "Notes": "owes the fee"}
SHEETS = ["Pairings"] * 4 + [
    sheet for sheet in ("Wall chart", "Standings", "Teams", "Awards", "Ratings") for _ in range(2)
]


def scholastic(players=12, name="Ann Alder"):
    """Two sections, with round 2 on the boards."""
    entries = invented(players)
    for index, entry in enumerate(entries):
        entry |= {"Section": ("Upper", "Lower")[index % 2], "Team": f"School {index % 3}"}
    entries[0] |= {"Name": name, "Rating": None, **PRIVATE}
    sections = [("Upper", "Swiss", 4), ("Lower", "Swiss", 4)]
    desk = Desk(entries, sections, details=[("Name", name), ("Last day", "2025-03-08")])
    desk.rows("Prizes").extend([["Prize", "Amount", "For"], ["1st", 100.0], ["Cup"]])
    desk.pair()
    desk.finish()
    desk.pair()
    return desk


def posted(desk, folder):
    reply = choose("post", desk.workbook, {"output": folder / "event.html"})
    assert not reply.failed, reply.message
    return reply.open


def titles(page):
    return re.findall(r"<h2>(.*?) <span>", page)


@pytest.fixture
def chromium(tmp_path):
    if not (shutil.which("chromium") and shutil.which("pdftotext")):
        unavailable("chromium or pdftotext is not installed; see .ci/browsers.sh")

    def run(*arguments):
        command = ["chromium", "--headless", f"--user-data-dir={tmp_path}/profile"]
        command += ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
        command += ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"]
        done = subprocess.run([*command, *arguments], capture_output=True, timeout=120, check=True)
        return done.stdout.decode()

    return run


def measured(chromium, page, width, script):
    """What the script returns, given the page's `document` in a frame of this width."""
    frame = page.with_name("frame.html")
    report = f"document.body.textContent = (document => {{ {script} }})(this.contentDocument)"
    frame.write_text(
        f'<iframe src="{page.name}" width={width} height=800 onload="{report}"></iframe>'
    )
    shown = chromium("--allow-file-access-from-files", "--dump-dom", frame.as_uri())
    return unescape(re.search("<body>(.*)</body>", shown, re.DOTALL)[1])


def test_every_sheet_is_there_and_nothing_private(tmp_path):
    page = posted(scholastic(), tmp_path).read_text(encoding="utf-8")
    assert titles(page) == SHEETS
    assert "March 8, 2025" in page
    assert "share 1st $100" in page
    assert not [secret for secret in PRIVATE.values() if secret in page]
    assert not re.search(r"2015|\bage\b|<script|src=|href=|url\(|@import", page)


def test_a_mistake_is_told_to_the_director_alone(tmp_path):
    desk = scholastic()
    desk.type("Entries", {"Name": "Ann Alder"}, Birth_date="2015-14-17")
    reply = choose("post", desk.workbook, {"output": tmp_path / "event.html"})
    page = reply.open.read_text(encoding="utf-8")
    assert "Entries!" in reply.message
    assert (page.count("Not ready yet"), "2015" in page) == (1, False)


def test_an_empty_event_is_refused(tmp_path):
    reply = choose("post", Desk([]).workbook, {"output": tmp_path / "event.html"})
    assert (reply.failed, list(tmp_path.iterdir())) == (True, [])


def test_any_crosstable_can_be_posted_but_not_over_itself(tmp_path, capsys):
    chart = tmp_path / "chart.html"
    chart.write_text("No,Name,Rating,R1\n1,Ann Alder,1500,W2\n2,Ben Birch,1400,L1\n")
    assert main(["post", str(chart), "-o", str(tmp_path / "page.html")]) == 0
    assert titles((tmp_path / "page.html").read_text("utf-8")) == [
        "Wall chart",
        "Standings",
        "Ratings",
    ]
    assert main(["post", str(chart), "-o", str(chart), "--force"]) == 1
    assert main(["post", str(chart), "-o", str(tmp_path / "event.xlsx")]) == 1
    assert "End its name with .html" in capsys.readouterr().err


def test_a_clubs_leaderboard_is_posted_without_its_notes(tmp_path):
    club = tmp_path / "club.xlsx"
    assert main(["new", "club", str(club), "--example"]) == 0
    assert main(["post", str(club), "-o", str(tmp_path / "club.html")]) == 0
    page = (tmp_path / "club.html").read_text("utf-8")
    assert (titles(page), ">Rank<" in page, ">Note<" in page) == (["Ratings"], True, False)


def test_the_menu_posts_a_club_as_the_command_line_does(tmp_path):
    club, by_menu, by_command = (tmp_path / name for name in ("club.xlsx", "a.html", "b.html"))
    assert main(["new", "club", str(club), "--example"]) == 0
    assert main(["post", str(club), "-o", str(by_command)]) == 0
    assert not choose("post", read_workbook_file(club), {"output": by_menu}).failed
    assert by_menu.read_bytes() == by_command.read_bytes()


def test_a_bye_booked_ahead_counts_on_no_sheet_yet():
    desk = Desk([{**entry, "Byes": 4, "Team": entry["Name"]} for entry in invented(4)])
    desk.pair()
    desk.finish()
    totals = {}
    for page in pages_of(EventView(desk.event)):
        for listing in (one for one in page.listings if SCORE in one.headings):
            rows = [listing.rows[index] for index in listing.shaded] or listing.rows
            totals[page.topic.value] = sum(row[listing.headings.index(SCORE)] for row in rows)
    assert totals == {"Wall chart": 2, "Standings": 2, "Teams": 2, "Ratings": 2}


def test_in_a_browser_names_stay_text(tmp_path, chromium):
    page = posted(scholastic(name=MARKUP), tmp_path)
    script = "return [document.title, document.images.length, document.scripts.length].join('|')"
    assert measured(chromium, page, 800, script) == f"{MARKUP}|0|0"


def test_a_phone_never_scrolls_sideways_and_a_button_picks_a_sheet(tmp_path, chromium):
    page = posted(scholastic(name="Maximiliana Featherstonehaugh-Example"), tmp_path)
    script = """
        const fits = box => box.scrollWidth <= box.clientWidth;
        const all = [document.documentElement, ...document.querySelectorAll('.pairings .listing')];
        const fitting = all.every(fits);
        for (const label of document.querySelectorAll('label'))
            if (['Standings', 'Lower'].includes(label.textContent)) label.click();
        const shown = [...document.querySelectorAll('h2')].filter(title => title.offsetHeight);
        return [fitting, ...shown.map(title => title.textContent)].join('|')
    """
    assert measured(chromium, page, 375, script) == "true|Standings Lower: so far"


def test_a_halls_screen_rolls_down_to_the_last_row(tmp_path, chromium):
    script = """
        document.getElementById('roll').click();
        const [rolling] = document.getAnimations(), main = document.querySelector('main');
        rolling.currentTime = 0.99 * rolling.effect.getTiming().duration;
        const bottom = element => element.getBoundingClientRect().bottom;
        return Math.round(Math.abs(bottom(main) - bottom(main.firstChild)))
    """
    assert measured(chromium, posted(scholastic(), tmp_path), 1920, script) == "0"


def test_each_sheet_is_printed_on_pages_of_its_own(tmp_path, chromium):
    page, pdf = posted(scholastic(players=100), tmp_path), tmp_path / "event.pdf"
    chromium(f"--print-to-pdf={pdf}", "--no-pdf-header-footer", page.as_uri())
    text = subprocess.run(
        ["pdftotext", "-layout", pdf, "-"], capture_output=True, check=True
    ).stdout
    heading = r"^ *(Pairings|Wall chart|Standings|Teams|Awards|Ratings) +(Upper|Lower)(.*)"
    found = [re.findall(heading, sheet, re.MULTILINE) for sheet in text.decode().split("\f")[:-1]]
    assert len(found) > len(SHEETS), "some sheets run over, and repeat their title"
    assert [len(on_page) for on_page in found] == [1] * len(found)
    assert [topic for topic, *_ in dict.fromkeys(on_page[0] for on_page in found)] == SHEETS
