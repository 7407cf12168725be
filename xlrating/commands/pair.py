"""Pair next round, and Undo pairing."""

from collections.abc import Sequence

from xlrating.commands.catalog import ASK
from xlrating.commands.dialog import Asking, Question, Reply, Request, Step
from xlrating.commands.room import with_room
from xlrating.commands.sources import workbook_of
from xlrating.errors import InputError, Stops, refuse_if_stopped
from xlrating.event.section import Event, Game, Section
from xlrating.pairing.edits import EventEdits
from xlrating.pairing.next_round import NothingToPairError, next_round, rows_to_undo, unfinished
from xlrating.tables.cells.values import quoted
from xlrating.tables.event import InputEvent, read_event
from xlrating.tables.game_list import GameRow
from xlrating.tables.table import key_of
from xlrating.wording import counted, first_few
from xlrating.workbook.templates import event_tables

_ALL = "all"
_MOST_CHOICES = 12
_PairedRows = tuple[Section, list[GameRow]]


def run(request: Request) -> Step:
    workbook = workbook_of(request)
    event = read_event(event_tables(workbook))
    if request.options["section"] == ASK and event.sections:
        return _which(event.sections, "Pair")
    sections = _chosen(event, request.options["section"])
    edits = EventEdits(event)
    if request.options["undo"]:
        step = _undo(request, _undoable(event, sections), edits)
    else:
        step = _pair(request, sections, edits)
    if isinstance(step, Question):
        return step
    return Reply("\n".join(step), with_room(workbook, edits.writes()), select=edits.first_result())


def _which(sections: Sequence[Section], action: str) -> Question:
    wholes = dict.fromkeys(section.group_of or section.name for section in sections)
    groups = [section.name for section in sections if section.group_of]
    names = first_few([*wholes, *groups], _MOST_CHOICES)
    return Question("section", Asking.TEXT, f"{action} which section? Type {names} or {_ALL}.")


def _chosen(event: Event, name: str | None) -> list[Section]:
    """The section of that name, or all the groups that were cut from it, or every section."""
    refuse_if_stopped(Stops.PAIRING, event.problems)
    if not event.sections:
        raise InputError("There is nobody to pair. Type the players on Entries.")
    key = key_of(name)
    named = [one for one in event.sections if key in (key_of(one.name), key_of(one.group_of))]
    if key and not named and key != _ALL:
        known = ", ".join(section.name for section in event.sections)
        raise InputError(f"There is no section {quoted(name)} with players. Choose from: {known}.")
    return named if key and named else event.sections


def _pair(request: Request, sections: Sequence[Section], edits: EventEdits) -> list[str] | Question:
    """Sections that are still playing wait, unless the director says to go on."""
    refuse_if_stopped(Stops.PAIRING, Event(list(sections)).all_problems())
    done: list[str] = []
    playing: dict[str, str] = {}
    idle: list[str] = []
    for section in sections:
        try:
            missing = unfinished(section)
            if missing and not request.options["yes"]:
                playing[section.name] = missing
                continue
            games = next_round(section)
        except NothingToPairError as reason:
            idle.append(f"{section.name}: {reason}")
            continue
        edits.write_numbers(section)
        edits.add_games(section, games)
        done.append(_summary(section, games))
    if done:
        return done + [f"{name} was not paired. {why}" for name, why in playing.items()] + idle
    if playing:
        ask = "Pair anyway, with each unfinished game counted as a draw for now (rule 28Q)?"
        return Question("yes", Asking.YES_OR_NO, "\n".join([*playing.values(), ask]))
    raise InputError("\n".join(["Nothing was paired.", *idle]))


def _summary(section: Section, games: list[Game]) -> str:
    played = [game for game in games if game.black]
    if section.round_robin:
        players, rounds = len(section.entries), games[-1].round
        return f"{section.name}: {players} players, scheduled for {counted(rounds, 'round')}."
    boards = counted(len(played) // section.games_per_round, "board")
    summary = f"{section.name}: paired round {section.round_of(played[0])} on {boards}."
    names = {entry.number: entry.name for entry in section.entries}
    if not games[-1].black:
        summary += f" {names[games[-1].white]} has the bye."
    met = {frozenset((g.white, g.black)) for g in section.games if g.score and g.score.white.rated}
    if again := {game.board for game in played if frozenset((game.white, game.black)) in met}:
        summary += (
            f" No round without a rematch exists, so it has {counted(len(again), 'such board')}."
        )
    return summary


def _undoable(event: InputEvent, sections: Sequence[Section]) -> list[_PairedRows]:
    # A row that cannot be read may hold a result.
    refuse_if_stopped(Stops.STANDINGS, event.game_problems)
    found = [(section, rows_to_undo(section, event.game_rows(section))) for section in sections]
    return [(section, rows) for section, rows in found if rows]


def _undo(request: Request, undoable: list[_PairedRows], edits: EventEdits) -> list[str] | Question:
    if not undoable:
        raise InputError(
            "There is no pairing to undo. A round that has a result stays; to take it back, "
            "clear its results first."
        )
    # One click in a menu must not take back a round that another section is playing.
    if request.workbook and len(undoable) > 1 and request.options["section"] is None:
        return _which([section for section, _ in undoable], "Undo the pairing of")
    done = []
    for section, rows in undoable:
        edits.clear_games(row.row for row in rows)
        what = "the schedule" if section.round_robin else f"round {rows[0].round}"
        if section.group_of and (section.round_robin or rows[0].round == 1):
            edits.ungroup(section)
            what += f", and put its players back into {section.group_of}"
        done.append(f"{section.name}: took back {what}.")
    return done
