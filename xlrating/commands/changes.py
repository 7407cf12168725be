"""Everyday changes in one step: Swap two players, Move a player, and Rename a section."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from xlrating.commands.dialog import Asking, Question, Reply, Request, Step
from xlrating.commands.room import fitted
from xlrating.commands.sources import workbook_of
from xlrating.errors import InputError, Stops, refuse_if_stopped
from xlrating.event.entry import Entry, name_key
from xlrating.event.section import Section
from xlrating.pairing.edits import EventEdits
from xlrating.pairing.posted_round import (
    byes_for_opponents,
    describe_boards,
    entries_in,
    open_games,
    swapped,
)
from xlrating.tables.cells.values import quoted, text_of
from xlrating.tables.columns import Column
from xlrating.tables.entry_columns import EntryColumn
from xlrating.tables.event_details import SectionColumn
from xlrating.tables.game_list import GameColumn
from xlrating.tables.prizes import PrizeColumn
from xlrating.tables.quads import is_group, renamed_group
from xlrating.tables.table import Header, InputTable, find_header, key_of
from xlrating.workbook.templates import event_tables

Chosen = TypeVar("Chosen")
Change = Callable[[Request, EventEdits], Iterable[str]]
"""It makes its edits, and gives the lines of its message."""


class Unanswered(Exception):
    """A change cannot go on until the director has answered."""

    def __init__(self, question: Question) -> None:
        self.question = question


def event_command(change: Change) -> Callable[[Request], Step]:
    """The command that reads an event workbook and makes this change to it."""

    def run(request: Request) -> Step:
        workbook = workbook_of(request)
        edits = EventEdits(event_tables(workbook))
        try:
            message = "\n".join(change(request, edits))
        except Unanswered as unanswered:
            return unanswered.question
        select, changed = edits.first_result(), edits.changes_games
        reply = Reply(message, edits.writes(), select=select, pairings_changed=changed)
        return fitted(request, workbook, reply)

    return run


@event_command
def swap(request: Request, edits: EventEdits) -> Iterator[str]:
    """Two players change seats. If they are opponents, that reverses their colors."""
    event = edits.event
    refuse_if_stopped(Stops.STANDINGS, event.problems + event.game_problems)
    seated = [
        (section, entry)
        for section in event.sections
        for entry in entries_in(section, open_games(section))
    ]
    if not seated:
        raise InputError("No game is waiting for its result, so there is nobody to swap.")
    section, one = _pick_player(request, "player", seated, "Swap which player?")
    refuse_if_stopped(Stops.STANDINGS, section.problems)
    games = open_games(section, one)
    others = [(section, entry) for entry in entries_in(section, games) if entry is not one]
    _, other = _pick_player(request, "other", others, f"Swap {one.name or one} with whom?")

    before, after = swapped(section, games, one, other)
    edits.write_numbers(section)
    edits.replace_games(section, before, after)
    yield after[0].why
    yield from describe_boards(section, after)


@event_command
def move(request: Request, edits: EventEdits) -> Iterator[str]:
    """A player who has played keeps the old row, as withdrawn, and gains a second one."""
    event = edits.event
    refuse_if_stopped(Stops.STANDINGS, event.problems + event.game_problems)
    paired = [section for section in event.sections if section.has_standings]
    everyone = [(s, entry) for s in paired for entry in s.entries if not entry.withdrawn_from]
    section, entry = _pick_player(request, "player", everyone, "Move which player?")
    refuse_if_stopped(Stops.STANDINGS, section.problems)
    if section.round_robin and section.latest_round:
        raise InputError(
            f"{section.name} has its whole schedule. Choose Undo pairing first; or, if play has "
            "begun, type the round under Out and add a second row on Entries."
        )
    small_swisses = [one for one in paired if one.group_of and one.swiss and one.latest_round]
    closed = {section.name, section.group_of, *(one.group_of for one in paired if one.latest_round)}
    targets = {
        one.name: one
        for one in (*event.listed, *small_swisses)
        if one.name not in closed and (one.swiss or (one.round_robin and not one.latest_round))
    }
    target = _pick(request, "to", targets, f"Move {entry.name or entry} to which section?")
    yield f"Moved {entry.name or entry} to {target.name}."

    own = [game for game in section.games if entry.number in (game.white, game.black)]
    if any(game.black and game.score for game in own):
        removed = [game for game in open_games(section, entry) if game in own]
        out = max(section.round_of(game) for game in own if game not in removed) + 1
        row = edits.enter_again(entry, out)
        yield f"The games played stay in {section.name}, where that row is now Out."
    else:
        removed, row = own, entry.row
    header = event.entry_table.header
    edits.set(header, row, EntryColumn.SECTION, target.name)
    edits.set(header, row, EntryColumn.NUMBER, "")
    if (schedule := _schedule_in(target, entry, request)) != entry.schedule:
        edits.set(header, row, EntryColumn.SCHEDULE, schedule)
    byes = byes_for_opponents(removed, entry)
    edits.replace_games(section, removed, byes)
    yield from describe_boards(section, byes)
    if byes or target.still_playing:
        yield "To pair anyone who is left without a game, choose Fix this round."


@event_command
def rename(request: Request, edits: EventEdits) -> Iterator[str]:
    """The quads that were cut from a section are renamed with it."""
    event, prizes = edits.event, edits.tables.prizes
    listed = {section.name: section for section in event.listed}
    section = _pick(request, "section", listed, "Rename which section?")
    if request.options["to"] is None:
        raise Unanswered(Question("to", Asking.TEXT, f"What is the new name of {section.name}?"))
    name = " ".join(request.options["to"].split())
    others = {key_of(one.name) for one in event.listed if one is not section}
    if not key_of(name) or name == section.name:
        raise InputError("Nothing was renamed. Give a new name, with a letter or a digit in it.")
    if key_of(name) in others or (is_group(name) and not is_group(section.name)):
        raise InputError(f"{quoted(name)} is another section's name, or a quad's. Choose another.")

    columns: list[tuple[Header, Column[Any]]] = [
        (event.sections_header, SectionColumn.NAME),
        (event.entry_table.header, EntryColumn.SECTION),
        (event.games_header, GameColumn.SECTION),
        (
            find_header(prizes, PrizeColumn, PrizeColumn.PRIZE) or Header(prizes),
            PrizeColumn.SECTION,
        ),
    ]
    for header, column in columns:
        for row in header.filled_rows([column]):
            old = text_of(header.cell(row, column))
            is_it = key_of(old) == key_of(section.name)
            if new := name if is_it else renamed_group(old, section, name):
                edits.set(header, row, column, new)
    if not edits.writes():
        raise InputError(f"No sheet names {section.name}. Type the name on Sections.")
    yield f"{section.name} is now {name}."


def _schedule_in(section: Section, entry: Entry, request: Request) -> str:
    """The player's own, unless the section has only others."""
    schedules = {other.schedule: other.schedule for other in section.entries}
    if not schedules or entry.schedule in schedules:
        return entry.schedule
    if len(schedules) == 1:
        return next(iter(schedules))
    return _pick(request, "schedule", schedules, f"In which schedule of {section.name}?")


def _pick(request: Request, option: str, choices: Mapping[str, Chosen], text: str) -> Chosen:
    """The command line is never asked, since `--yes` would take whatever comes first."""
    if not choices:
        raise InputError(f"{text} There is nothing to choose from.")
    answer = request.options.get(option)
    if answer is None and request.workbook:
        raise Unanswered(Question(option, Asking.CHOICE, text, choices=list(choices)))
    for label, chosen in choices.items():
        if key_of(label) == key_of(answer):
            return chosen
    flag = "--with" if option == "other" else f"--{option}"
    cause = f"{quoted(answer)} is not among the choices." if answer else text
    raise InputError(f"{cause} Give {flag} one of: {'; '.join(choices)}.")


def _pick_player(
    request: Request, option: str, players: Sequence[tuple[Section, Entry]], text: str
) -> tuple[Section, Entry]:
    """By name, with the one in the selected cell first. A name alone will do, if it is unique."""
    answer = name_key(request.options[option] or "")
    named = [(section, entry) for section, entry in players if name_key(entry.name) == answer]
    if answer and len(named) == 1:
        return named[0]
    selected = None
    if request.workbook and request.selection:
        sheet, row, column, _, _ = request.selection
        selected = InputTable(sheet, request.workbook.sheets.get(sheet, ())).cell(row, column)
    in_order = sorted(players, key=lambda p: (p[1].name != selected, p[1].name.casefold()))
    labels = {f"{e.name} ({section.name}, No. {e.number})": (section, e) for section, e in in_order}
    return _pick(request, option, labels, text)
