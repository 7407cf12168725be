"""The wall charts of one sheet, with what their titles say, as an event."""

from collections.abc import Sequence

from xlrating.errors import Problem, TableError
from xlrating.event.section import Event, Section
from xlrating.tables.cells.values import Rows
from xlrating.tables.charts.body import ChartBody
from xlrating.tables.charts.column_checks import stray_results
from xlrating.tables.charts.layout import Block, section_groups
from xlrating.tables.charts.section import read_section
from xlrating.tables.charts.titles import read_titles


def read_charts(rows: Rows, blocks: Sequence[Block]) -> Event:
    """The event in a sheet's charts. The first one's titles serve for those that have none."""
    charts = [block for block in blocks if block.header.rounds]
    charts = [chart for chart in charts if chart.players] or charts[:1]
    problems = unread_results(rows, blocks)
    all_titles = [read_titles(rows, chart.titles) for chart in charts]
    sections: list[Section] = []
    for chart, titles in zip(charts, all_titles, strict=True):
        problems += titles.problems
        title = titles.section or (titles.lines[-1] if titles.lines and len(charts) > 1 else "")
        for name, players in section_groups(rows, chart.header, chart.players).items():
            try:
                section = read_section(rows, chart.header, players)
            except TableError as error:
                problems += error.problems
                continue
            section.name = name or title
            all_titles[0].describe(section)
            titles.describe(section)
            sections.append(section)
    if problems:
        raise TableError(dict.fromkeys(problems))
    return all_titles[0].event(sections)


def unread_results(rows: Rows, blocks: Sequence[Block]) -> list[Problem]:
    """The problems of tables that hold games though no heading names a round."""
    lists = [block for block in blocks if not block.header.rounds]
    bodies = (ChartBody(rows, block.header, block.players) for block in lists)
    return [problem for body in bodies for problem in stray_results(body)]
