"""Invented events that are ready to report."""

import random
from dataclasses import replace
from datetime import date

from benchmarks.synthetic import swiss
from xlrating.crosstables.chart_range import read_wall_chart
from xlrating.event.result import Color, Outcome, Result
from xlrating.event.section import Event
from xlrating.tables.cells.settings import read_time_control

DAY = date(2026, 3, 28)


def reportable(*sections, time_control="G/60;d5"):
    for section in sections:
        section.time_control = section.time_control or time_control
        section.kind = read_time_control(section.time_control).kind()
        section.start_date = section.end_date = DAY
    return Event(
        list(sections),
        "Invented Open",
        DAY,
        DAY,
        affiliate_id="A9999999",
        city="Sampleville",
        state="KS",
        zip_code="00501",
        chief_td_id="99000901",
    )


def random_event(seed):
    """It holds only what a report can: no game counts, and no opponent in a forfeit."""
    chance = random.Random(seed)
    sections = []
    for number in range(chance.randint(1, 3)):
        chart = swiss(chance.randint(4, 15), chance.randint(1, 5), chance.randrange(10**6))
        section = read_wall_chart(chart).section
        section.name = f"Group {number}"
        section.time_control = chance.choice(["G/5;d0", "G/15;+5", "G/45;d5", "40/90,SD/30;d5"])
        for entry in section.entries:
            entry.record.games = None if entry.record.rating else 0
            entry.member_id = f"0{number}{entry.number:06}"
            entry.name = chance.choice(["=1+1", "O'Sample, Ann", "@x", "+SUM(A1)"])
            entry.state = chance.choice(["", "KS", "MO"])
        _vary_games(section.entries, chance)
        sections.append(section)
    event = reportable(*sections)
    event.scholastic = chance.random() < 0.5
    event.assistant_td_id = chance.choice(["", "99000902"])
    event.other_td_ids = ("99000903", "09900904")[: chance.randint(0, 2)]
    return event


def _vary_games(entries, chance):
    unplayed = [outcome for outcome in Outcome if not outcome.rated]
    for entry in entries:
        for index, result in enumerate(entry.results):
            if result.opponent > entry.number:
                mine = replace(result, color=chance.choice([*Color, None]))
                theirs = mine.mirrored(entry.number)
                if entry.number > 2 and chance.random() < 0.2:
                    mine, theirs = Result(chance.choice(unplayed)), Result(chance.choice(unplayed))
                entry.results[index], entries[result.opponent - 1].results[index] = mine, theirs
