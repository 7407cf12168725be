"""Every command with its options, and the menu that offers them.

A command is imported only when it runs, so that the others start quickly.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from importlib import import_module
from pathlib import Path

from xlrating.commands.dialog import Asking, Question, Request, Step


@dataclass(frozen=True, slots=True)
class Option:
    name: str
    spelling: str
    """As on the command line: `--date D`, `-o --output OUT`, or `FILE` for a bare value."""
    help: str
    takes: type = str
    """`bool` is a flag, and `list` is any number of words."""
    required: bool = False
    choices: tuple[str, ...] = ()
    default: object = None


@dataclass(frozen=True, slots=True)
class Command:
    name: str
    job: str
    options: tuple[Option, ...] = ()
    function: str = ""
    """What runs it, as `module:name`. The default is `run` in the module of the same name."""

    def run(self, request: Request) -> Step:
        """Carry the request out. An option that it leaves out has its default."""
        module, name = (self.function or f"{__package__}.{self.name}:run").split(":")
        options = {option.name: option.default for option in self.options} | dict(request.options)
        step: Step = getattr(import_module(module), name)(replace(request, options=options))
        return step


@dataclass(frozen=True, slots=True)
class MenuItem:
    key: str
    label: str
    hint: str
    command: str
    """Empty for an item that only works in a spreadsheet, and that `menu.click` carries out."""
    options: Mapping[str, object] = field(default_factory=dict)
    questions: tuple[Question, ...] = ()
    """Asked in this order, before the command runs."""
    needs_workbook: bool = True
    submenu: str = ""
    starts_group: bool = False
    """The menu has a line above it."""

    @property
    def title(self) -> str:
        """For its dialogs."""
        return self.submenu or self.label.removesuffix("…")


ASK = "?"
"""The value of an option that the command should ask for."""
TEMPLATES = ("swiss", "quads", "round_robin", "rating_sheet", "wall_chart", "club", "calculator")


def _flag(name: str, help: str) -> Option:
    return Option(name, f"--{name}", help, bool)


def _one_of(name: str, words: str, help: str) -> Option:
    return Option(name, f"--{name.replace('_', '-')} {words}", help)


_FILE = Option("file", "FILE", "a workbook or a crosstable", Path, required=True)
_WORKBOOK = Option("file", "FILE", "an event workbook, which is changed", Path, required=True)
_FORCE = _flag("force", "overwrite what is there")
_YES = _flag("yes", "take the first choice at each question")
_ERASE = _flag("erase", "go on although cells typed on an output sheet are erased")
_PLAYER = Option("player", "--player NAME", "the player")
_FORMAT = Option(
    "format", "--format F", "table, csv or json", choices=("table", "csv", "json"), default="table"
)
_RATING_OPTIONS = (
    Option("date", "--date D", "the event's last day, which picks the rules"),
    Option("rules", "--rules R", "2001 for the approximating formulas, or the day of the rules"),
    Option("kind", "--kind K", "regular, quick, blitz or dual; and online, match, half, bonus=12"),
)
_PROGRAM = Option(
    "program",
    "PROGRAM",
    "excel (the default on Windows) or libreoffice",
    choices=("excel", "libreoffice"),
)
REPORT_DETAILS = (
    Option("name", "--name NAME", "the event's name"),
    Option("affiliate_id", "--affiliate ID", "the affiliate's ID, like A1234567"),
    Option("city", "--city CITY", "where the event was played"),
    Option("state", "--state ST", "its postal code, like KS"),
    Option("zip_code", "--zip ZIP", "its ZIP code"),
    Option("chief_td_id", "--chief-td ID", "the chief TD's member ID"),
    Option("assistant_td_id", "--assistant-td ID", "the assistant chief TD's member ID"),
)
"""Each is named after the field of `Event` that it sets."""


def _output(placeholder: str, help: str, *, required: bool = True) -> Option:
    return Option("output", f"-o --output {placeholder}", help, Path, required)


_COMMANDS = (
    Command(
        "new",
        "make a workbook, empty or with the players of a sign-up list or an earlier event",
        (
            Option("template", "TEMPLATE", ", ".join(TEMPLATES), required=True, choices=TEMPLATES),
            Option("output", "OUT.xlsx", "TEMPLATE.xlsx if left out", Path),
            Option("entries", "--entries FILE", "take the players from FILE", Path),
            _flag("contacts", "with --entries, also bring the list's contact details"),
            _flag("example", "fill it in with invented players"),
            Option("source", "--from OLD.xlsx", "copy or upgrade all of OLD", Path),
            Option("sections", "--sections NAME", "the sections, or how many", list),
            Option("rounds", "--rounds N", "the number of rounds", int),
            Option("players", "--players N", "room for N players in a section", int),
            _FORCE,
        ),
    ),
    Command(
        "lookup",
        "fill in what US Chess knows of each ID; the only command that uses the network",
        (
            Option("file", "FILE", "an event's or a club's workbook", Path, required=True),
            Option("key", "--key KEY", "your US Chess API key, or set XLRATING_API_KEY"),
            _flag("monthly", "only the monthly ratings, which are enough to pair"),
            _one_of("ratings", "replace|keep", "typed ratings that are not the monthly ones"),
            _YES,
            _ERASE,
        ),
    ),
    Command(
        "pair",
        "number new entries, form quads, and add the next round or a whole schedule to Games",
        (
            _WORKBOOK,
            Option("section", "--section S", "this section alone"),
            _flag("undo", "take back the last round, if it has no result"),
            Option("schedule", "--schedule S", "this schedule alone, before the merge round"),
            _flag("fix", "pair only those left without an opponent in this round"),
            _one_of("no_shows", "withdraw|keep", "those who forfeited the last round"),
            _one_of("forfeits", "pair|keep", "with --fix, those who won by forfeit"),
            _one_of("latecomers", "pair|wait", "those who are missing from a posted round"),
            _flag("yes", "agree to each question: withdraw no-shows, pair during a round"),
            _ERASE,
        ),
    ),
    Command(
        "swap",
        "swap two players in the posted round",
        (_WORKBOOK, _PLAYER, Option("other", "--with NAME", "the other player"), _ERASE),
        "xlrating.commands.changes:swap",
    ),
    Command(
        "move",
        "move a player to another section",
        (
            _WORKBOOK,
            _PLAYER,
            Option("to", "--to SECTION", "the new section"),
            Option("schedule", "--schedule S", "the schedule there, if it has two"),
            _ERASE,
        ),
        "xlrating.commands.changes:move",
    ),
    Command(
        "rename",
        "rename a section on every sheet",
        (
            _WORKBOOK,
            Option("section", "--section S", "its old name"),
            Option("to", "--to NAME", "its new name"),
            _ERASE,
        ),
        "xlrating.commands.changes:rename",
    ),
    Command(
        "room", "fit the output sheets and their printed pages to the event", (_WORKBOOK, _ERASE)
    ),
    Command(
        "post",
        "write one web page with all the sheets, to print, show or publish",
        (_FILE, _output("PAGE.html", "the page to write"), _FORCE),
    ),
    Command(
        "report",
        "write the rating report for US Chess",
        (
            _FILE,
            _output("FOLDER", "where the files go"),
            _FORCE,
            _flag("wintd", "write crosstables for WinTD instead"),
            Option("since", "--since DAY", "for a club, the first day to report"),
            Option("until", "--until DAY", "for a club, the last day; today if left out"),
            *REPORT_DETAILS,
            Option("other_tds", "--other-tds IDS", "more TDs' IDs, with commas"),
            Option("date", "--date D", "the last day of every section"),
            Option("first_day", "--first-day D", "the first day, if it is another"),
            Option("time_control", "--time-control TC", "of every section, like G/60;d5"),
            _flag("scholastic", "mark a scholastic event"),
        ),
    ),
    Command(
        "rate",
        "rate a filled workbook or any crosstable",
        (
            _FILE,
            *_RATING_OPTIONS,
            _FORMAT,
            _output("OUT.xlsx", "also write the event as a workbook", required=False),
            _FORCE,
        ),
    ),
    Command(
        "audit",
        "compare a rated crosstable with our result and explain each difference",
        (_FILE, *_RATING_OPTIONS, _FORMAT),
    ),
    Command(
        "recalc",
        "calculate a workbook that uses the functions, with no spreadsheet program",
        (
            Option("file", "FILE", "an .xlsx or .xlsm workbook", Path, required=True),
            _output("OUT", "write a copy, and leave FILE as it is", required=False),
            _FORCE,
        ),
    ),
    Command(
        "convert",
        "rewrite a workbook's formulas for another spreadsheet program",
        (
            Option(
                "file",
                "FILE",
                "the workbook; leave it out to get the functions on their own, with "
                "`--for lite -o main.py` or `--for libreoffice -o xlrating.oxt`",
                Path,
            ),
            Option(
                "program",
                "--for PROGRAM",
                "excel (on Windows), libreoffice, or lite (Excel on a Mac or the web)",
                required=True,
                choices=("excel", "libreoffice", "lite"),
            ),
            _output("OUT", "the file to write"),
            _FORCE,
        ),
        "xlrating.hosts.conversion:convert",
    ),
    Command(
        "install",
        "put the functions and the menu into Excel or LibreOffice",
        (_PROGRAM,),
        "xlrating.hosts.installing:install",
    ),
    Command("uninstall", "take them out again", (_PROGRAM,), "xlrating.hosts.installing:uninstall"),
    Command(
        "doctor",
        "check the installation and say how to fix it",
        (_PROGRAM,),
        "xlrating.hosts.installing:doctor",
    ),
)
COMMANDS = {command.name: command for command in _COMMANDS}


def _save_as(name: str) -> Question:
    return Question("output", Asking.FILE_TO_SAVE, "Save the new workbook as", f"{name}.xlsx")


def _new(template: str, name: str) -> MenuItem:
    """The menu item for an empty workbook."""
    return MenuItem(
        f"new_{template}",
        f"{name}…",
        "An empty workbook.",
        "new",
        {"template": template},
        (_save_as(name),),
        needs_workbook=False,
        submenu="New event",
    )


def _example(key: str, template: str, name: str, hint: str) -> MenuItem:
    options = {"template": template, "example": True}
    return replace(_new(template, name), key=key, hint=hint, options=options)


def _from_list(template: str, name: str) -> MenuItem:
    source = Question("entries", Asking.FILE_TO_OPEN, "Choose the sign-up list or an earlier event")
    return replace(
        _new(template, name),
        key=f"new_{template}_from_list",
        hint="A workbook with the players of a sign-up list, an earlier event or a club season.",
        options={"template": template, "contacts": ASK},
        questions=(source, _save_as(name)),
        submenu="New event from a list",
    )


MENU = (
    _new("swiss", "Swiss"),
    _new("quads", "Quads"),
    _new("round_robin", "Round robin"),
    _new("rating_sheet", "Rating sheet"),
    _new("wall_chart", "Wall chart"),
    _new("club", "Club season"),
    _new("calculator", "Calculator"),
    _example("new_example", "swiss", "Example", "A finished scholastic with invented players."),
    _example(
        "new_rating_sheet_example",
        "rating_sheet",
        "Rating sheet example",
        "A section of invented players, with a formula for each step of each rating.",
    ),
    _from_list("swiss", "Swiss"),
    _from_list("quads", "Quads"),
    _from_list("round_robin", "Round robin"),
    _from_list("rating_sheet", "Rating sheet"),
    _from_list("club", "Club season"),
    MenuItem(
        "open_results",
        "Open results…",
        "Any crosstable as an event workbook.",
        "rate",
        {"format": None},
        (Question("file", Asking.FILE_TO_OPEN, "Choose the crosstable"), _save_as("Results")),
        needs_workbook=False,
    ),
    MenuItem(
        "lookup",
        "Look up ratings",
        "Fills in what US Chess knows of each ID. Sends only the IDs.",
        "lookup",
        starts_group=True,
    ),
    MenuItem("pair", "Pair next round", "Pairs each section that is ready.", "pair"),
    MenuItem(
        "pair_section",
        "Pair one section…",
        "Pairs the next round of one section, and leaves the others.",
        "pair",
        {"section": ASK},
    ),
    MenuItem(
        "undo_pairing",
        "Undo pairing",
        "Takes back the last round, if it has no result.",
        "pair",
        {"undo": True},
    ),
    MenuItem(
        "fix_round",
        "Fix this round",
        "After no-shows or arrivals, pairs those left without an opponent. No other board changes.",
        "pair",
        {"fix": True},
        starts_group=True,
    ),
    MenuItem("swap", "Swap two players…", "Exchanges their seats in the posted round.", "swap"),
    MenuItem("move", "Move a player…", "Puts a player into another section.", "move"),
    MenuItem("rename", "Rename a section…", "Changes its name on every sheet.", "rename"),
    MenuItem("room", "Make room", "Fits the sheets and their printed pages to the event.", "room"),
    MenuItem(
        "post",
        "Print or post…",
        "Every section's pages at once, for the printer, a screen or the club's site.",
        "post",
        questions=(Question("output", Asking.FILE_TO_SAVE, "Save the page as", "event.html"),),
        starts_group=True,
    ),
    MenuItem(
        "report",
        "Rating report…",
        "Writes the three files to upload to US Chess.",
        "report",
    ),
    MenuItem(
        "why",
        "Why this error?",
        "The reason that the selected formula was refused.",
        "",
        needs_workbook=False,
        starts_group=True,
    ),
    MenuItem(
        "copies",
        "Go back to a copy…",
        "After a crash or a slip, opens the workbook as it was just after a pairing.",
        "",
        needs_workbook=False,
    ),
    MenuItem(
        "upgrade",
        "Upgrade workbook…",
        "Copies a workbook of an earlier release into a new one, whole.",
        "new",
        questions=(
            Question("source", Asking.FILE_TO_OPEN, "Choose the old workbook"),
            _save_as("Upgraded"),
        ),
        needs_workbook=False,
    ),
    MenuItem(
        "doctor",
        "Check installation",
        "Runs a small event, to see whether everything works.",
        "",
        needs_workbook=False,
    ),
)
