"""What the posted page holds, read from its HTML. test_browsers.py opens it."""

import re
from html import unescape

from tests.desk import Desk, invented
from tests.pages.events import PRIVATE, five_players, games, numbered, posted, scholastic
from xlrating.cli import main
from xlrating.commands.menu import choose
from xlrating.pages.catalog import pages_of
from xlrating.pages.page import SCORE
from xlrating.pages.view import EventView
from xlrating.reading import read_workbook_file


def lists_in(page):
    return re.findall(r'data-list="(.*?)"', page)


def parts(page, name, tag="tr"):
    """The text of each row, or other element, of one list."""
    markup = page.partition(f'data-list="{name}">')[2].partition('<div id="')[0]
    found = re.findall(
        rf'<{tag}(?![^>]*"(?:title|headings)")[^>]*>(.*?)(?=<{tag}|</table|<p id="nothing"|$)',
        markup,
        re.DOTALL,
    )
    return [" ".join(unescape(re.sub("<.*?>", " ", part)).split()) for part in found]


def html_of(desk, folder):
    return posted(desk, folder).read_text(encoding="utf-8")


def test_every_list_is_there_with_nothing_private_and_nothing_to_fetch(tmp_path):
    page = html_of(scholastic(), tmp_path)
    assert lists_in(page) == [
        "pairings", "by-name", "by-school", "wall-chart", "standings", "teams", "awards",
        "ratings", "awards-ceremony", "result-slips", "table-cards",
    ]  # fmt: skip
    assert re.search(r"March 8, 2025.*Updated \w+ \w+ \d+, \d+:\d\d", page)
    assert not [secret for secret in PRIVATE.values() if secret in page]
    assert not re.search(r'2015|\bage\b|src=|href="[^#]|url\(|@import|fetch\(', page)


def test_pairings_have_the_scores_that_the_round_was_paired_on(tmp_path):
    assert parts(html_of(five_players(), tmp_path), "pairings") == [
        "1 P5 score 1 · 1950 0-1 P1 score 1 · 1990",
        "2 P2 score ½ · 1980 P3 score 0 · 1970",
        "P4 score ½ · 1960 Bye, ½ point",
    ]


def test_one_list_has_everyone_by_last_name_and_each_school_its_own(tmp_path):
    entries = [
        {"No": 1, "Name": "Al Young", "Rating": 900, "Section": "A", "Team": "St. Mary's"},
        {"No": 2, "Name": "Zed Ángel", "Rating": 800, "Section": "A"},
        {"No": 1, "Name": "Bo de Luca", "Rating": 700, "Section": "B", "Team": "St Marys"},
        {"No": 2, "Name": "Al Young", "Rating": 600, "Section": "B", "Team": "Elm"},
    ]
    desk = Desk(
        entries, [["A", "Swiss", 3], ["B", "Swiss", 3]], games((1, 7, 1, 2, ""), section="A")
    )
    page = html_of(desk, tmp_path)
    assert parts(page, "by-name") == [
        "Ángel, Zed 800 A round 1 7 Black vs. Al Young",
        "de Luca, Bo St Marys B Not paired yet",
        "Young, Al St Marys A round 1 7 White vs. Zed Ángel",
        "Young, Al Elm B Not paired yet",
    ]
    assert [row.split()[0] for row in parts(page, "by-school")] == ["Young,", "de", "Young,"]
    assert len(parts(page, "by-school", "section")) == 2


def test_a_slip_is_for_a_game_with_no_result_and_a_card_for_every_board(tmp_path):
    page = html_of(five_players(), tmp_path)
    assert parts(page, "result-slips", "article") == [
        "Board 2 Open, round 2 P2 won White P3 won Black Draw White signs Black signs"
    ]
    assert parts(page, "table-cards", "article") == [
        "Open 1 White, round 2 P5 Black P1",
        "Open 2 White, round 2 P2 Black P3",
    ]


def test_a_two_game_round_has_two_slips_and_one_card(tmp_path):
    desk = Desk(numbered(2), [["Open", "Swiss", 3, "double"]], games((1, 1, 1, 2, "")))
    page = html_of(desk, tmp_path)
    assert [slip.partition(" won")[0] for slip in parts(page, "result-slips", "article")] == [
        "Board 1 Open, round 1, game 1 P1",
        "Board 1 Open, round 1, game 2 P2",
    ]
    assert len(parts(page, "table-cards", "article")) == 1


def test_a_quads_round_moves_on_with_its_results_and_ends_on_the_standings(tmp_path):
    desk = Desk(invented(4), [["Quads", "quads"]])
    desk.pair()
    desk.type("Games", {"Round": 1}, Result="1")
    page = html_of(desk, tmp_path)
    assert parts(page, "by-name")[0] == "P1 1990 Quad 1 1 Black vs. P3"
    assert 'data-first-list="pairings"' in page
    desk.finish()
    assert 'data-first-list="standings"' in html_of(desk, tmp_path)


def test_a_parents_estimate_includes_an_extra_game(tmp_path):
    entries = [{**entry, "Rating": 1500} for entry in numbered(2, "Open")]
    sections = [["Open", "Swiss", 3], ["Extra", "extra games"]]
    desk = Desk(entries, sections, games((1, 1, 1, 2, "=")))
    desk.add("Games", {"Section": "Extra", "White": "P1", "Black": "P2", "Result": "1"})
    # At 1500, one game has K = 800 / (16.6 + 1), so an even game is worth 23 points, less 1.5 since
    # the second pass counts the opponent 23 points away.
    assert re.findall("about [^<]*", html_of(desk, tmp_path)) == [
        "about 1521 (+21)",
        "about 1479 (-21)",
    ]


def test_a_parent_is_told_how_a_finished_game_went(tmp_path):
    page = html_of(five_players(), tmp_path)
    assert re.findall("<dt>(Play.*?)<dd>(.*?)<", page) == [
        ("Played", "Black"), ("Plays", "White"), ("Plays", "Black"), ("Played", "White"),
    ]  # fmt: skip
    assert re.findall("<dt>Result<dd>(.*?)<", page) == ["Won", "Lost"]


def test_a_guest_who_plays_only_an_extra_game_is_found(tmp_path):
    entries = [*numbered(2, "Open"), {"Name": "Gus Guest", "Rating": 1990, "Section": "Extra"}]
    sections = [["Open", "Swiss", 3], ["Extra", "extra games"]]
    desk = Desk(entries, sections, games((1, 1, 1, 2, "=")))
    desk.add("Games", {"Section": "Extra", "White": "P1", "Black": "Gus Guest", "Result": "1"})
    assert re.findall('data-letters="(.*?)"', html_of(desk, tmp_path)) == ["p1", "p2", "gusguest"]


def test_nobody_has_a_place_before_the_first_result(tmp_path):
    desk = Desk(invented(4))
    desk.pair()
    assert (
        re.findall("<dt>(.*?)<", html_of(desk, tmp_path))
        == ["Round 1", "Plays", "Against", "Score"] * 4
    )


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
    assert lists_in((tmp_path / "page.html").read_text("utf-8")) == [
        "wall-chart",
        "standings",
        "ratings",
    ]
    assert main(["post", str(chart), "-o", str(chart), "--force"]) == 1
    assert main(["post", str(chart), "-o", str(tmp_path / "event.xlsx")]) == 1
    assert "End its name with .html" in capsys.readouterr().err


def test_a_clubs_leaderboard_is_posted_without_its_notes(tmp_path):
    club = tmp_path / "club.xlsx"
    assert main(["new", "club", str(club), "--example"]) == 0
    assert main(["post", str(club), "-o", str(tmp_path / "club.html")]) == 0
    page = (tmp_path / "club.html").read_text("utf-8")
    assert (lists_in(page), ">Rank<" in page, ">Note<" in page) == (["ratings"], True, False)


def test_the_menu_posts_a_club_as_the_command_line_does(tmp_path):
    club, by_menu, by_command = (tmp_path / name for name in ("club.xlsx", "a.html", "b.html"))
    assert main(["new", "club", str(club), "--example"]) == 0
    assert main(["post", str(club), "-o", str(by_command)]) == 0
    assert not choose("post", read_workbook_file(club), {"output": by_menu}).failed
    rows = parts(by_menu.read_text("utf-8"), "ratings")
    assert rows
    assert rows == parts(by_command.read_text("utf-8"), "ratings")


def test_a_bye_booked_ahead_counts_on_no_sheet_yet():
    desk = Desk([{**entry, "Byes": 4, "Team": "Elm"} for entry in invented(4)])
    desk.pair()
    desk.finish()
    totals = {}
    for page in pages_of(EventView(desk.event)):
        for listing in (one for one in page.listings if SCORE in one.headings):
            rows = [listing.rows[index] for index in listing.shaded] or listing.rows
            totals[page.topic.value] = sum(row[listing.headings.index(SCORE)] for row in rows)
    assert totals == {"Wall chart": 2, "Standings": 2, "Teams": 2, "Ratings": 2}
