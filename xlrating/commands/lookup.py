"""Look up ratings: fill in what US Chess knows of each ID."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import partial

from xlrating.commands.dialog import Asking, Progress, Question, Reply, Request, Step
from xlrating.commands.room import fitted
from xlrating.commands.sources import workbook_of
from xlrating.errors import InputError, Stops, refuse_if_stopped
from xlrating.event.kind import Kind
from xlrating.event.section import Event, Section
from xlrating.limits import MAX_LOOKUPS
from xlrating.lookup.fetching import Fetching, Paused
from xlrating.lookup.filling import Filling, Inquiry
from xlrating.lookup.members import DatedEvent
from xlrating.lookup.service import KEY_SOURCE, KeyNeededError
from xlrating.report.requirements import MEMBER_ID
from xlrating.tables.cells.values import date_order, read_date, tried
from xlrating.tables.event import read_event
from xlrating.tables.event_details import find_details, read_timing
from xlrating.tables.game_list import GameColumn, required_games_header
from xlrating.tables.input_tables import Role, input_table, input_tables
from xlrating.tables.players import EntryTable, read_entry_table
from xlrating.wording import counted
from xlrating.workbook.templates import CLUB, EVENT, template_of
from xlrating.xlsx.workbook import Workbook

REPLACE, KEEP = "replace", "keep"


def run(request: Request) -> Step:
    workbook, options = workbook_of(request), request.options
    table, players = _players_of(workbook)
    wanted = [player for player in players if MEMBER_ID.fullmatch(player.entry.member_id)]
    ids = list(dict.fromkeys(player.entry.member_id for player in wanted))
    if not ids:
        raise InputError(
            "No player of a rated section has an ID. Type the eight digits on "
            f"{table.header.table.sheet}, under ID."
        )
    if len(ids) > MAX_LOOKUPS:
        raise InputError(f"{len(ids):,} IDs are over the limit of {MAX_LOOKUPS:,} for a look-up.")
    months = {player.target.first_day.replace(day=1) for player in wanted}
    other_month = bool(months - {date.today().replace(day=1), date.max.replace(day=1)})
    fetching = Fetching(ids, options["key"] or "", other_month=other_month)
    try:
        answers = fetching.run(histories=not options["monthly"])
    except KeyNeededError:
        if options["key"] is not None:
            raise
        ask = f"US Chess asks for a key. Get one at {KEY_SOURCE}, and give it. It is not stored."
        return Question("key", Asking.TEXT, ask)
    if isinstance(answers, Paused):
        return Progress(answers.text, answers.share, "monthly" if answers.can_pair else "")

    filling = Filling(table, replaces_ratings=options["ratings"] == REPLACE)
    in_doubt = [one for one in players if not filling.fill(one, answers.get(one.entry.member_id))]
    if filling.other_ratings and options["ratings"] is None:
        return _ask_to_replace(filling.other_ratings)
    reply = _reply(filling, players, fetching.why_no_history, options["ratings"] == REPLACE)
    step = fitted(request, workbook, reply)
    if isinstance(step, Reply):
        # A renewal, or a new membership, may have come by the next look-up.
        for player in in_doubt:
            fetching.service.forget(player.entry.member_id)
    return step


def _ask_to_replace(changes: Sequence[str]) -> Question:
    lines = [
        f"The typed rating is not the monthly one for {counted(len(changes), 'player')}. The "
        "monthly one decides sections, pairings and prizes (28C). Replace the typed ones?",
        *changes,
    ]
    return Question("ratings", Asking.CHOICE, "\n".join(lines), choices=(REPLACE, KEEP))


def _reply(
    filling: Filling, players: Sequence[Inquiry], why_no_history: str, replaced: bool
) -> Reply:
    sentences = [f"Found {filling.filled} of the {len(players)} players."]
    if any(player.target.last_day == date.max for player in players):
        sentences.append("There is no date yet, so the ratings are those of today.")
    if replaced and filling.other_ratings:
        sentences.append(f"Replaced {counted(len(filling.other_ratings), 'typed rating')}.")
    if filling.without_history:
        sentences.append(
            f"The live rating is still missing for {counted(filling.without_history, 'player')}. "
            f"Pairing does not need it; look up again for closer estimates. {why_no_history}"
        )
    if filling.findings:
        sentences.append(f"See the column Look-up for {counted(len(filling.findings), 'player')}:")
    findings = sorted(filling.findings, key=lambda finding: not finding.stops)
    cautions = [*map(str, findings), *dict.fromkeys(filling.notes)]
    return Reply(" ".join(map(str.strip, sentences)), filling.writes(), cautions=cautions)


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
    sections = [*event.listed, *event.sections]
    by_row = {e.row: section for section in sections for e in (*section.entries, *section.absent)}
    # A player who is in no section yet may be waiting for a rating to choose one by.
    undecided = Section([], kind=usual_kind, rated=any(section.rated for section in sections))
    wanted = []
    for entry in table.entries:
        section = by_row.get(entry.row, undecided)
        if section.rated:
            target, is_unpaired = _dated_event(event, section), not section.latest_round
            wanted.append(Inquiry(entry, section.kind or Kind(), target, is_unpaired))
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
