"""Four whole events through the Chess menu, from the sign-up list to the rating report.

The players are invented. The higher rating wins, but for a draw on every fifth board.
"""

import csv
from collections import Counter
from html import escape
from itertools import product

import pytest

from tests.hosts.libreoffice.director import Director
from xlrating.rating.event import rate_event
from xlrating.reading import read_file
from xlrating.workbook.status import MAKE_ROOM

FIRST_NAMES = ["Zoë", "Ben", "Cleo", "Dev", "Eli", "Fay", "Gus", "Hana", "Ivo", "June", "Kai"]
LAST_NAMES = "Invented Sample Example Fictive Madeup Notreal Pretend Standin Mock Dummy Token"
NAMES = [f"{first} {last}" for last, first in product(LAST_NAMES.split(), FIRST_NAMES)]
SCHOOLS = ["Alder School", "Birch School", "Cedar School", "Dogwood School", "Elm School"]
DETAILS = {
    "Name": "Invented Event",
    "Last day": "2026-03-28",
    "Affiliate ID": "A9900001",
    "City": "Nowhere",
    "State": "KS",
    "ZIP code": "66002",
    "Chief TD's ID": "99000999",
}
WHITE_SCORES = {"1": [1], "d": [0.5], "0": [0], "2-0": [1, 1], "1-1": [1, 0], "0-2": [0, 0]}


def sign_up(number, section, **more):
    first, last = NAMES[number].split()
    ids = {"USCF ID": 99000100 + number, "Rating": 400 + 13 * number}
    return {"First Name": first, "Last Name": last, **ids, "Section": section, **more}


class Event(Director):
    """An event in a real LibreOffice, which is checked after every round."""

    def __init__(self, office, folder):
        self.office, self.folder = office, folder

    def start(self, sign_ups, time_control, answers=()):
        with (self.folder / "sign-ups.csv").open("w", newline="", encoding="utf-8") as file:
            export = csv.DictWriter(file, sign_ups[0])
            export.writeheader()
            export.writerows(sign_ups)
        files = [self.folder / "sign-ups.csv", self.folder / "event.xlsx"]
        self.office.click("New event from a list", "Swiss…", answers=[*files, *answers])
        self.book = self.office.front_book()
        for label, text in {**DETAILS, "Time control": time_control}.items():
            self.type("Event", self.row_of("Event", "Detail", label), Entry=text)

    def click(self, label, *answers):
        return self.office.click(label, answers=answers)[-1]

    def pair(self, *answers):
        message = self.click("Pair next round", *answers)
        self.check_sheets(["Pairings"])
        paired = {game[color] for game in self.playing().values() for color in ("White", "Black")}
        assert paired <= {cell for row in self.book.rows("Pairings") for cell in row}
        return message

    def play(self, win="1", draw="d", loss="0"):
        entries = self.records("Entries").values()
        strength = {entry["Name"]: float(entry["Rating"] or 0) for entry in entries}
        games = self.records("Games")
        for game in (games[row] for row in self.playing()):
            white_wins = strength[game["White"]] > strength[game["Black"]]
            game["Result"] = draw if game["Board"] % 5 == 0 else win if white_wins else loss
        self.paste("Games", min(games), "Result", [game["Result"] for game in games.values()])

    def check_sheets(self, sheets):
        """Turn to each sheet, as a director would. None may ask for Make room."""
        for sheet in sheets:
            self.book.select(sheet, "A1")
            assert MAKE_ROOM not in str(self.book.rows(sheet, "A1:B3")), sheet

    def finish(self, unrated=()):
        """Write the report, and check that it has the games that were typed and our ratings."""
        self.check_sheets(self.book.sheet_names()[:-1])
        assert "No mistakes found." in str(self.book.rows("Games", "A1:B2")), self.mistakes()
        (folder := self.folder / "report").mkdir()
        message = self.click("Rating report…", folder)
        assert "Upload all three files" in message, message
        report = read_file(folder)

        ids = {entry["Name"]: entry["ID"] for entry in self.records("Entries").values()}
        typed = Counter(
            (ids[game[player]], ids[game[opponent]], score if player == "White" else 1 - score)
            for game in self.records("Games").values()
            for score in WHITE_SCORES.get(game["Result"], [])
            for player, opponent in (("White", "Black"), ("Black", "White"))
            if game["Section"] not in unrated
        )
        assert Counter(reported_games(report)) == typed
        # The heading "New rating" takes two rows.
        shown = [(ids[name], new) for name, new in self.listed("Ratings", "Name", "rating")]
        assert sorted(reported_ratings(report)) == sorted(shown)
        return report

    def mistakes(self):
        return [row for row in self.book.rows("Mistakes") if any(row)]

    def scores(self):
        return dict(self.listed("Standings", "Name", "Score"))

    def rounds_of(self, name):
        games = [game for game in self.records("Games").values() if game["Black"] != "bye"]
        return [game["Round"] for game in games if name in (game["White"], game["Black"])]


def reported_games(report):
    for section in report.sections:
        ids = {entry.number: entry.member_id for entry in section.entries}
        for entry in section.entries:
            for result in entry.rated_games:
                yield entry.member_id, ids[result.opponent], result.outcome.points


def reported_ratings(report):
    for rated in rate_event(report):
        header, *rows = rated.table
        section = next(each for each in report.sections if each.name == rated.section)
        ids = {entry.number: entry.member_id for entry in section.entries}
        yield from ((ids[row[0]], row[header.index("New rating")]) for row in rows)


@pytest.fixture
def event(desktop, tmp_path):
    yield (event := Event(desktop, tmp_path))
    event.book.close()


def test_a_scholastic_of_120_with_a_section_that_is_not_rated(event, tmp_path):
    sections = ["Beginners"] * 25 + ["Primary"] * 30 + ["Elementary"] * 34 + ["High school"] * 31
    children = [
        sign_up(n, section, School=SCHOOLS[n % 5], **{"Parent email": f"parent{n}@example.org"})
        for n, section in enumerate(sections)
    ]
    for beginner in children[:25]:
        beginner.update({"USCF ID": "", "Rating": ""})
    event.start(children, "G/30;d5", answers=[True])
    for row in event.records("Sections"):
        event.type("Sections", row, Rounds=4)
    event.change("Sections", "Beginners", Rate_as="not rated")
    event.add("Prizes", Section="High school", Prize="Champion", For="Place")
    event.add("Prizes", Section="Primary", Prize="Team trophy", For="Team", Places=3)
    never_came, late = NAMES[30], NAMES[120]
    event.change("Entries", never_came, Out=1, ID="")

    assert event.pair().count("paired round 1") == 4
    boards = [game["Board"] for game in event.playing().values()]
    assert len(set(boards)) == len(boards) == 12 + 14 + 17 + 15
    event.click("Print or post…", page := tmp_path / "page.html")
    # One child arrives late, and another not at all.
    event.add("Entries", Name=late, ID="99000500", Rating="1205", Section="Elementary")
    row = event.row_of("Games", "Section", "Elementary")
    event.type("Games", row, Result="X")
    others = event.playing()
    event.click("Fix this round", "Pair them again")
    assert others.items() <= event.playing().items()
    event.play()
    for round in 2, 3, 4:
        answers = ["Withdraw them"] if round == 2 else []
        assert event.pair(*answers).count(f"paired round {round}") == 4
        assert f"Round {round}" in page.read_text(encoding="utf-8")
        event.play()

    assert (event.rounds_of(late), event.rounds_of(never_came)) == ([1, 2, 3, 4], [])
    posted = page.read_text(encoding="utf-8")
    assert (escape(late) in posted, never_came in posted, "example.org" in posted) == (1, 0, 0)
    awards = list(event.listed("Awards", "Prize", "Name"))
    assert len(awards) == 4, event.book.rows("Awards")
    report = event.finish(unrated=["Beginners"])
    assert [len(section.entries) for section in report.sections] == [30 - 1, 34 + 1 - 1, 31]


def test_an_open_with_two_schedules_and_a_reentry(event):
    players = [sign_up(60 + n, "Open", Schedule=["3-day", "2-day"][n % 3 == 0]) for n in range(31)]
    event.start(players, "G/60;d10 in rounds 1-2, then 40/100,SD/30;d10")
    event.change("Sections", "Open", Rounds=5, Merge_round=3)
    event.change("Entries", NAMES[62], Byes="4")

    assert "paired round 1" in event.pair("3-day")
    event.play()
    loser = min(event.scores().keys() & {NAMES[61], NAMES[64]}, key=event.scores().get)
    old_row = event.row_of("Entries", "Name", loser)
    again = {key: event.records("Entries")[old_row][key] for key in ("Name", "ID", "Rating")}
    event.type("Entries", old_row, Out=2)
    event.add("Entries", **again, Section="Open", Schedule="2-day")
    for schedule, round in ("3-day", 2), ("2-day", 1), ("2-day", 2):
        assert f"paired round {round}" in event.pair(schedule)
        event.play()
    event.click("Rename a section…", "Open", "Championship")
    for round in 3, 4, 5:
        assert f"Championship: paired round {round}" in event.pair()
        event.play()

    assert (event.rounds_of(loser).count(1), 4 in event.rounds_of(NAMES[62])) == (2, False)
    event.finish()


def test_a_club_swiss_of_four_weeks_with_extra_games(event):
    event.start([sign_up(70 + n, "Tuesdays") for n in range(14)], "G/75;d5")
    event.change("Sections", "Tuesdays", Rounds=4)
    event.add("Sections", Name="Extra", Format="extra games")
    members = {entry["Name"]: row for row, entry in event.records("Entries").items()}
    for week in 1, 2, 3, 4:
        here = [name for n, name in enumerate(members) if (n + week) % 4]
        for name in here:
            event.type("Entries", members[name], Here=week)
        assert f"paired round {week}" in event.pair()
        if week == 2:
            white, black = (game["White"] for game in list(event.playing().values())[:2])
            event.book.select("Entries", event.cell("Entries", members[white], "Name"))
            number = int(event.records("Entries")[members[black]]["No"])
            event.click("Swap two players…", True, f"{black} (Tuesdays, No. {number})")
            assert [game["White"] for game in event.playing().values()][:2] == [black, white]
        event.play()
        games = [game for game in event.records("Games").values() if game["Round"] == week]
        seated = {g[color] for g in games if g["Result"] != "U" for color in ("White", "Black")}
        assert seated - {"bye"} == set(here)
        scores = event.scores()
        event.add("Games", Section="Extra", White=here[0], Black=here[week], Result="d")
        assert event.scores() == scores
    assert len(event.finish().sections) == 2


def test_a_blitz_night_of_two_game_rounds(event):
    event.start([sign_up(90 + n, "Blitz" if n else "Novice") for n in range(11)], "G/5;d0")
    event.change("Sections", "Blitz", Rounds=4, Pairing="double")
    event.click("Move a player…", f"{NAMES[90]} (Novice, No. 1)", "Blitz")
    for round in 1, 2, 3, 4:
        assert f"paired round {round} on 5 boards" in event.pair()
        assert len(event.playing()) == 5
        event.play("2-0", "1-1", "0-2")
    # Each board gives two points, and so does the bye.
    assert sum(event.scores().values()) == 4 * (5 * 2 + 2)
    event.finish()
