"""Look up ratings: fill in what US Chess knows of each ID."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from typing import NamedTuple

from xlrating.commands.dialog import Asking, Progress, Question, Reply, Request, Step
from xlrating.commands.room import with_room
from xlrating.commands.sources import workbook_of
from xlrating.errors import InputError, Stops, refuse_if_stopped
from xlrating.event.entry import Entry
from xlrating.event.kind import Kind
from xlrating.event.section import Event, Section
from xlrating.limits import MAX_LOOKUPS
from xlrating.lookup.cache import Cache
from xlrating.lookup.filling import Filling
from xlrating.lookup.members import DatedEvent, Member, ask_about
from xlrating.lookup.service import (
    KEY_SOURCE,
    KeyNeededError,
    MalformedAnswerError,
    Pause,
    Service,
    ServiceError,
)
from xlrating.report.requirements import MEMBER_ID
from xlrating.tables.cells.values import date_order, read_date, tried
from xlrating.tables.entry_columns import EntryColumn
from xlrating.tables.event import read_event
from xlrating.tables.event_details import find_details, read_timing
from xlrating.tables.game_list import GameColumn, required_games_header
from xlrating.tables.input_tables import Role, input_table, input_tables
from xlrating.tables.players import EntryTable, read_entry_table
from xlrating.workbook.templates import CLUB, EVENT, template_of
from xlrating.xlsx.workbook import Workbook

_MALFORMED = "The answer is not of the shape that US Chess publishes"
_MALFORMED_IN_A_ROW = 3
"""So many from the start mean that the service has changed, and the rest are not asked for."""

Answers = dict[str, Member | MalformedAnswerError | None]


class Inquiry(NamedTuple):
    """A player to look up, in which rating system, and before which event."""

    entry: Entry
    kind: Kind
    target: DatedEvent


def run(request: Request) -> Step:
    workbook = workbook_of(request)
    table, players = _players_of(workbook)
    wanted = [player for player in players if MEMBER_ID.fullmatch(player.entry.member_id)]
    ids = list(dict.fromkeys(player.entry.member_id for player in wanted))
    if not ids:
        raise InputError(
            f"Nobody on {table.header.table.sheet} has an ID. Type the eight digits under ID."
        )
    if len(ids) > MAX_LOOKUPS:
        raise InputError(f"{len(ids):,} IDs are over the limit of {MAX_LOOKUPS:,} for a look-up.")
    cache = Cache()
    service = Service(cache, request.options["key"] or "")
    months = {player.target.first_day.replace(day=1) for player in wanted}
    other_month = bool(months - {date.today().replace(day=1), date.max.replace(day=1)})
    try:
        answers = _ask_all(service, cache, ids, other_month)
    except KeyNeededError:
        if request.options["key"] is not None:
            raise
        ask = f"US Chess asks for a key. Get one at {KEY_SOURCE}, and give it. It is not stored."
        return Question("key", Asking.TEXT, ask)
    if isinstance(answers, Progress):
        return answers
    filling = Filling(table)
    _fill(filling, players, answers, service)
    message = f"Found {filling.filled} of the {len(players)} players."
    if any(player.target.last_day == date.max for player in wanted):
        message += " There is no date yet, so the ratings are those of today."
    edits = with_room(workbook, filling.writes())
    return Reply(message, edits, cautions=[*filling.doubts, *dict.fromkeys(filling.differences)])


def _ask_all(
    service: Service, cache: Cache, ids: Sequence[str], other_month: bool
) -> Answers | Progress:
    """A step goes on where the last one paused. Only the final step reads all that is kept."""
    bookmark = " ".join(ids)
    first, start = range(min(len(ids), _MALFORMED_IN_A_ROW)), cache.get(bookmark) or 0
    answers: Answers = {}
    for done in dict.fromkeys([*first, *range(start, len(ids)), *range(start)]):
        try:
            answers[ids[done]] = ask_about(service, ids[done], other_month=other_month)
        except MalformedAnswerError as error:
            answers[ids[done]] = error
        except Pause as pause:
            cache.put(bookmark, done)
            return Progress(f"Looked up {done} of {len(ids)}{pause}", done / len(ids))
        if done == first[-1]:
            _refuse_if_all_malformed(service, answers)
    cache.forget(bookmark)
    return answers


def _refuse_if_all_malformed(service: Service, answers: Answers) -> None:
    if all(isinstance(answer, MalformedAnswerError) for answer in answers.values()):
        for member_id in answers:
            service.forget(member_id)
        fault = next(iter(answers.values()))
        raise ServiceError(f"{_MALFORMED}: {fault}. A later release of xlrating may read it.")


def _fill(filling: Filling, players: Sequence[Inquiry], answers: Answers, service: Service) -> None:
    """Whoever is left in doubt is asked about again next time, since a renewal may have come."""
    for entry, kind, target in players:
        if entry.member_id not in answers:
            filling.doubt(entry, EntryColumn.ID, "not looked up, since an ID has eight digits.")
        elif isinstance(answer := answers[entry.member_id], MalformedAnswerError):
            filling.doubt(entry, EntryColumn.ID, f"nothing was filled in. {_MALFORMED}: {answer}.")
            service.forget(entry.member_id)
        elif not filling.fill(entry, answer, kind, target):
            service.forget(entry.member_id)


def _players_of(workbook: Workbook) -> tuple[EntryTable, list[Inquiry]]:
    """The list of players, and what is wanted for each. A doubtful date or system is refused."""
    template = template_of(workbook)
    if template not in (EVENT, CLUB):
        raise InputError(
            "This is not the workbook of an event or a club. Make one with New event (xlrating "
            "new). If it is from an earlier release, use Upgrade workbook (xlrating new --from)."
        )
    table = read_entry_table(input_table(workbook, Role.ENTRIES))
    details = find_details(input_table(workbook, Role.EVENT))
    usual_kind = read_timing(details)[1] or Kind()
    refuse_if_stopped(Stops.RATINGS, details.problems)
    if template is CLUB:
        # A season follows one rating of each member.
        kind, season = replace(usual_kind, dual=False), _season(workbook)
        return table, [Inquiry(entry, kind, season) for entry in table.entries]

    tables = input_tables(workbook)
    event = read_event(tables)
    settings = (tables.event.sheet, tables.sections.sheet)
    refuse_if_stopped(
        Stops.RATINGS, (p for p in event.all_problems() if p.location.sheet in settings)
    )
    by_row = {entry.row: section for section in event.sections for entry in section.entries}
    wanted = []
    for entry in table.entries:
        # A player who is in no section yet may be waiting for a rating to choose one by.
        section = by_row.get(entry.row) or Section([], kind=usual_kind)
        wanted.append(Inquiry(entry, section.kind or Kind(), _dated_event(event, section)))
    return table, wanted


def _dated_event(event: Event, section: Section) -> DatedEvent:
    first_day = section.start_date or event.start_date
    last_day = section.end_date or event.end_date or first_day or date.max
    return DatedEvent(event.name, min(first_day or last_day, last_day), last_day)


def _season(workbook: Workbook) -> DatedEvent:
    """A club's ratings are those at the start of its season, before the first game in its log."""
    log = input_table(workbook, Role.GAMES)
    header = required_games_header(log, GameColumn.DATE)
    cells = {header.cell(row, GameColumn.DATE) for row in log.rows_below(header.row)}
    read = partial(read_date, day_first=tried(date_order, cells))
    day = min(filter(None, (tried(read, cell) for cell in cells)), default=date.max)
    return DatedEvent("", day, day)
