"""Pair next round, Fix this round, and Undo pairing."""

from collections.abc import Iterable, Iterator, Sequence

from xlrating.commands.catalog import ASK
from xlrating.commands.changes import Unanswered, event_command
from xlrating.commands.dialog import Asking, Question, Request
from xlrating.errors import InputError, Stops, refuse_if_stopped
from xlrating.event.entry import Entry
from xlrating.event.section import Event, Game, Section
from xlrating.pairing.boards import Hall
from xlrating.pairing.edits import EventEdits
from xlrating.pairing.next_round import (
    NothingToPairError,
    SectionRound,
    latest_rounds,
    rounds_due,
)
from xlrating.pairing.posted_round import (
    describe_boards,
    entries_in,
    fix_round,
    forfeits_in,
    rows_to_undo,
)
from xlrating.tables.attendance import NOT_HERE
from xlrating.tables.cells.values import quoted
from xlrating.tables.entry_columns import EntryColumn
from xlrating.tables.event import InputEvent
from xlrating.tables.table import key_of
from xlrating.wording import counted

_ALL = "all"
_NO_SCHEDULE = "sections with no schedule"


# Each answer as the command line and as a dialog have it. The first is the default.
_ANSWERS = {
    "no_shows": {"withdraw": "Withdraw them", "keep": "Keep them in"},
    "latecomers": {"pair": "Pair them in that round", "wait": "Wait for the next round"},
    "forfeits": {"pair": "Pair them again", "keep": "Keep their forfeit wins"},
}


@event_command
def run(request: Request, edits: EventEdits) -> Iterable[str]:
    if request.options["undo"] and request.options["fix"]:
        raise InputError("Give either --fix or --undo, not both.")
    refuse_if_stopped(Stops.PAIRING, edits.event.problems)
    command = _Pairing(request, edits)
    if request.options["undo"]:
        return command.undo()
    refuse_if_stopped(Stops.PAIRING, Event(command.sections).all_problems())
    return command.fix() if request.options["fix"] else command.pair()


class _Pairing:
    """The three actions, on the chosen sections and schedule. Each gives its message's lines."""

    def __init__(self, request: Request, edits: EventEdits) -> None:
        self.request = request
        self.event = event = edits.event
        self.edits = edits
        self.hall = Hall(event.sections)
        self.sections = _chosen_sections(event, request.options["section"])
        self.schedule = key_of(request.options["schedule"])
        known = dict.fromkeys(entry.schedule for one in self.sections for entry in one.entries)
        if self.schedule not in map(key_of, [*known, "", _NO_SCHEDULE]):
            raise InputError(
                f"There is no schedule {quoted(request.options['schedule'])}. The column Schedule "
                f"on Entries has: {', '.join(filter(None, known)) or 'nothing'}."
            )

    def pair(self) -> list[str]:
        """Sections that are still playing wait, unless the director says to go on."""
        anyway = self.request.options["yes"] or self.request.options.get("anyway")
        due, idle = self._rounds_due()
        playing = [round for round in due if round.unfinished and not anyway]
        ready = [round for round in due if anyway or not round.unfinished]
        withdrawals = list(self._withdraw_no_shows(ready))
        done = []
        for round in ready:
            try:
                games = round.paired(self.hall)
            except NothingToPairError as reason:
                idle.append(f"{round}: {reason}")
            else:
                self._add(round.section, games)
                done.append(_summary(round, games))
        if done:
            waits = [f"{round} was not paired. " + "\n".join(round.unfinished) for round in playing]
            return done + withdrawals + waits + idle
        if playing:
            lines = [line for round in playing for line in round.unfinished]
            ask = "Pair anyway, with each unfinished game counted as a draw for now (rule 28Q)?"
            raise Unanswered(Question("anyway", Asking.YES_OR_NO, "\n".join([*lines, ask])))
        raise InputError("\n".join(["Nothing was paired.", *idle]))

    def fix(self) -> Iterator[str]:
        """Pair those who are left without an opponent, and change no other board."""
        rounds = [round for round in self._latest_rounds() if round.section.swiss]
        fixable = [round for round in rounds if fix_round(round, Hall([round.whole]))]
        self._narrow_down(fixable, "Fix the round of")
        forfeits = [
            round.section.describe(game) for round in fixable for game in forfeits_in(round)
        ]
        ask = "Pair the winners of these forfeits again?"
        again = bool(forfeits) and self._agrees("forfeits", ask, *dict.fromkeys(forfeits))
        for round in fixable:
            if fix := fix_round(round, self.hall, pair_forfeits=again):
                self._add(round.section, fix.added, fix.removed)
                yield f"{round}: fixed round {round.number}. No other board has changed."
                yield from describe_boards(round.section, fix.added)
        if not self.edits.changes_games:
            raise InputError(
                "No Swiss round in play has two players left to pair. For a no-show, first type "
                "the forfeit on Games, or the round under Out. Type a latecomer on Entries."
            )

    def undo(self) -> Iterator[str]:
        """Take back the last round, or a whole schedule, as long as it has no result."""
        # A row that cannot be read may hold a result.
        refuse_if_stopped(Stops.STANDINGS, self.event.game_problems)
        found = [(r, rows_to_undo(r, self.event.game_rows(r.whole))) for r in self._latest_rounds()]
        undoable = [(round, rows) for round, rows in found if rows]
        if not undoable:
            raise InputError(
                "There is no pairing to undo. A round that has a result stays; to take it back, "
                "clear its results first."
            )
        self._narrow_down([round for round, _ in undoable], "Undo the pairing of")
        for round, rows in undoable:
            section = round.section
            self.edits.clear_games(row.row for row in rows)
            what = "the schedule" if section.round_robin else f"round {rows[0].round}"
            if section.group_of and (section.round_robin or rows[0].round == 1):
                self.edits.ungroup(section)
                what += f", and put its players back into {section.group_of}"
            yield f"{round}: took back {what}."
            out = (entry for entry in section.entries if entry.withdrawn_from == round.number)
            if no_shows := list(filter(round.last_forfeited, out)):
                yield f"Still Out after a forfeit: {_names(no_shows)}. Clear Out to bring one back."

    def _latest_rounds(self) -> list[SectionRound]:
        return [
            r for section in self.sections for r in latest_rounds(section) if self._is_chosen(r)
        ]

    def _rounds_due(self) -> tuple[list[SectionRound], list[str]]:
        """The rounds that have players to pair, and for each of the others why it has none."""
        every = [round for section in self.sections for round in rounds_due(section)]
        if not self.schedule and any(round.schedule for round in every):
            raise _which_schedule(every, "Pair which schedule?")
        due = list(filter(self._is_chosen, every))
        posted = [round for round in due if round.is_posted and not round.why_idle]
        lines = (f"{round}, round {round.number}: {_names(round.waiting)}" for round in posted)
        if posted and not self._agrees(
            "latecomers", "These have no game in a posted round:", *lines
        ):
            every = [r for section in self.sections for r in rounds_due(section, join_late=False)]
            due = list(filter(self._is_chosen, every))
        idle = [f"{round}: {round.why_idle}" for round in due if round.why_idle]
        if not due:
            idle = [f"The merge waits for {round}, round {round.number}." for round in every]
        return [round for round in due if not round.why_idle], idle

    def _withdraw_no_shows(self, rounds: Sequence[SectionRound]) -> Iterator[str]:
        rounds = [round for round in rounds if round.no_shows]
        if rounds and self._agrees(
            "no_shows",
            "These lost their last game by forfeit, and may have left (rule 28P):",
            *(f"{round}: {_names(round.no_shows)}" for round in rounds),
            "To withdraw only some, cancel and type the round under their Out.",
        ):
            for round in rounds:
                yield f"{round}: withdrew {_names(round.no_shows)}. Clear Out to bring one back."
                for entry in round.no_shows:
                    entry.withdrawn_from = round.number
                    self.edits.set_entry(entry, EntryColumn.OUT, round.number)

    def _agrees(self, option: str, *lines: str) -> bool:
        """Whether the director takes the default answer to a question, asking it if need be."""
        answers, answer = _ANSWERS[option], self.request.options[option]
        if not answer and not self.request.options["yes"]:
            choices = list(answers.values())
            raise Unanswered(Question(option, Asking.CHOICE, "\n".join(lines), choices=choices))
        default, other = answers
        words = {label: word for word, label in answers.items()}
        word = words.get(answer) or (answer or default).lower()
        if word not in (default, other):
            flag = option.replace("_", "-")
            raise InputError(f"--{flag}: {quoted(answer)} is neither {default} nor {other}.")
        return word == default

    def _is_chosen(self, round: SectionRound) -> bool:
        """A schedule's own round, or that of a section in which the schedules have merged."""
        if round.schedule or self.schedule in ("", key_of(_NO_SCHEDULE)):
            return self.schedule in ("", key_of(round.schedule or _NO_SCHEDULE))
        return any(key_of(entry.schedule) == self.schedule for entry in round.section.entries)

    def _narrow_down(self, rounds: Sequence[SectionRound], action: str) -> None:
        """One click in a menu must not change a round that another section is playing."""
        sections = list({round.whole.name: round.whole for round in rounds}.values())
        if self.request.workbook and len(sections) > 1 and not self.request.options["section"]:
            raise _which_section(sections, f"{action} which section?")
        if not self.schedule and len({round.schedule for round in rounds} - {""}) > 1:
            raise _which_schedule(rounds, f"{action} which schedule?")

    def _add(self, section: Section, games: Sequence[Game], old: Sequence[Game] = ()) -> None:
        self.edits.write_first_boards(self.hall)
        self.edits.write_numbers(section)
        self.edits.replace_games(section, old, games)


def _chosen_sections(event: InputEvent, name: str | None) -> list[Section]:
    """The section of that name, or all the groups that were cut from it, or every section."""
    sections = [section for section in event.sections if section.has_standings]
    if not sections:
        raise InputError("There is nobody to pair. Type the players on Entries.")
    if name == ASK:
        raise _which_section(sections, "Pair which section?")
    key = key_of(name)
    named = [one for one in sections if key and key in (key_of(one.name), key_of(one.group_of))]
    if key and not named and key != _ALL:
        known = ", ".join(section.name for section in sections)
        raise InputError(f"There is no section {quoted(name)} to pair. Choose from: {known}.")
    return named or sections


def _which_section(sections: Sequence[Section], text: str) -> Unanswered:
    wholes = dict.fromkeys(section.group_of or section.name for section in sections)
    groups = [section.name for section in sections if section.group_of]
    return Unanswered(Question("section", Asking.CHOICE, text, choices=[*wholes, *groups, _ALL]))


def _which_schedule(rounds: Sequence[SectionRound], text: str) -> Unanswered:
    """Those that are ready come first."""
    in_order = sorted(rounds, key=lambda round: bool(round.why_idle or round.unfinished))
    names = dict.fromkeys(round.schedule or _NO_SCHEDULE for round in in_order)
    return Unanswered(Question("schedule", Asking.CHOICE, text, choices=list(names)))


def _names(entries: Sequence[Entry]) -> str:
    return ", ".join(entry.name or str(entry) for entry in entries)


def _summary(round: SectionRound, games: Sequence[Game]) -> str:
    """The boards, who has the bye, how many are not here, and any rematch."""
    section = round.section
    if section.round_robin:
        players, rounds = len(entries_in(section, games)), counted(games[-1].round, "round")
        return f"{round}: {players} players, scheduled for {rounds}."
    entries = {entry.number: entry for entry in section.entries}
    boards = {game.board: game for game in games if game.black}
    sentences = [f"{round}: paired round {round.number} on {counted(len(boards), 'board')}."]
    sentences += describe_boards(section, (game for game in games if not game.black))
    absent = len({game.white for game in games if game.why == NOT_HERE})
    absent += sum(not entry.withdrawn_from for entry in section.absent)
    if absent:
        sentences.append(f"Not marked as here: {counted(absent, 'player')}.")
    sentences += [
        f"Board {board} is a rematch, as no pairing avoids one."
        for board, game in boards.items()
        if any(result.opponent == game.black for result in entries[game.white].rated_games)
    ]
    return " ".join(sentences)
