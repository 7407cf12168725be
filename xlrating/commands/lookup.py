"""Look up ratings: fill in what US Chess knows of each ID."""

from collections.abc import Sequence
from datetime import date

from xlrating.commands.dialog import Asking, Progress, Question, Reply, Request, Step
from xlrating.commands.room import with_room
from xlrating.commands.sources import workbook_of
from xlrating.errors import InputError
from xlrating.limits import MAX_LOOKUPS
from xlrating.lookup.answers import ask_about
from xlrating.lookup.cache import Cache
from xlrating.lookup.filling import Filling
from xlrating.lookup.members import Member
from xlrating.lookup.players import Inquiry, players_of
from xlrating.lookup.service import (
    KEY_SOURCE,
    KeyWantedError,
    OddAnswerError,
    Pause,
    Service,
    ServiceError,
)
from xlrating.report.requirements import MEMBER_ID
from xlrating.tables.charts.columns import Column

_ODD = "The answer is not of the shape that US Chess publishes"
_ODD_IN_A_ROW = 3
"""So many from the start mean that the service has changed, and the rest are not asked for."""

Answers = dict[str, Member | OddAnswerError | None]


def run(request: Request) -> Step:
    workbook = workbook_of(request)
    table, players = players_of(workbook)
    wanted = [player for player in players if MEMBER_ID.fullmatch(player.entry.member_id)]
    ids = list(dict.fromkeys(player.entry.member_id for player in wanted))
    if not ids:
        raise InputError(
            f"Nobody on {table.table.sheet} has an ID. Type the eight digits under ID."
        )
    if len(ids) > MAX_LOOKUPS:
        raise InputError(f"{len(ids):,} IDs are over the limit of {MAX_LOOKUPS:,} for a look-up.")
    cache = Cache()
    service = Service(cache, request.options["key"] or "")
    months = {player.occasion.first_day.replace(day=1) for player in wanted}
    other_month = bool(months - {date.today().replace(day=1), date.max.replace(day=1)})
    try:
        answers = _ask_all(service, cache, ids, other_month)
    except KeyWantedError:
        if request.options["key"] is not None:
            raise
        ask = f"US Chess asks for a key. Get one at {KEY_SOURCE}, and give it. It is not stored."
        return Question("key", Asking.TEXT, ask)
    if isinstance(answers, Progress):
        return answers
    filling = Filling(table)
    _fill(filling, players, answers, service)
    message = f"Found {filling.filled} of the {len(players)} players."
    if any(player.occasion.last_day == date.max for player in wanted):
        message += " There is no date yet, so the ratings are those of today."
    edits = with_room(workbook, filling.writes())
    return Reply(message, edits, cautions=[*filling.doubts, *dict.fromkeys(filling.differences)])


def _ask_all(
    service: Service, cache: Cache, ids: Sequence[str], other_month: bool
) -> Answers | Progress:
    """A step goes on where the last one paused. Only the final step reads all that is kept."""
    bookmark = " ".join(ids)
    first, start = range(min(len(ids), _ODD_IN_A_ROW)), cache.get(bookmark) or 0
    answers: Answers = {}
    for done in dict.fromkeys([*first, *range(start, len(ids)), *range(start)]):
        try:
            answers[ids[done]] = ask_about(service, ids[done], other_month=other_month)
        except OddAnswerError as error:
            answers[ids[done]] = error
        except Pause as pause:
            cache.put(bookmark, done)
            return Progress(f"Looked up {done} of {len(ids)}{pause}", done / len(ids))
        if done == first[-1]:
            _refuse_if_all_odd(service, answers)
    cache.forget(bookmark)
    return answers


def _refuse_if_all_odd(service: Service, answers: Answers) -> None:
    if all(isinstance(answer, OddAnswerError) for answer in answers.values()):
        for member_id in answers:
            service.forget(member_id)
        fault = next(iter(answers.values()))
        raise ServiceError(f"{_ODD}: {fault}. A later release of xlrating may read it.")


def _fill(filling: Filling, players: Sequence[Inquiry], answers: Answers, service: Service) -> None:
    """Whoever is left in doubt is asked about again next time, since a renewal may have come."""
    for entry, kind, occasion in players:
        if entry.member_id not in answers:
            filling.doubt(entry, Column.ID, "not looked up, since an ID has eight digits.")
        elif isinstance(answer := answers[entry.member_id], OddAnswerError):
            filling.doubt(entry, Column.ID, f"nothing was filled in. {_ODD}: {answer}.")
            service.forget(entry.member_id)
        elif not filling.fill(entry, answer, kind, occasion):
            service.forget(entry.member_id)
