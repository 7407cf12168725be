"""The Player sheet, on which one player's new rating is worked out in live cells."""

from xlrating.pages.page import Topic
from xlrating.pages.player import RatedGame, RatingInputs
from xlrating.workbook.blocks import looks, workings
from xlrating.workbook.blocks.book import Book
from xlrating.workbook.blocks.looks import Look
from xlrating.workbook.contents import contents
from xlrating.workbook.event.output_sheets import FIRST_ROW, add_output_sheet
from xlrating.workbook.room import PLAYER_NAME

_FIRST_STEP = FIRST_ROW + 3
_GAMES = "old_rating,old_games,opponents,results,rules,kind,opponent_numbers"
_HUNDREDTHS = Look("0.00")
# Each step: its label, the input that must be above 0 for it to apply, its formula, its look and
# what it means. The names are those of `RatingInputs` and `RatedGame`.
_STEPS = (
    ("Rating before", "rated_games", "shown_rating", looks.WHOLE, "Where the event is rated from."),
    ("Points", "rated_games", "points_won", looks.SCORE, "In rated games: no byes or forfeits."),
    (
        "Expected points", "by_standard_formula", "USCF_EXPECT(old_rating,opponents)", _HUNDREDTHS,
        "What that rating usually scores against these opponents.",
    ),
    (
        "Effective games", "by_standard_formula", "USCF_NE(old_rating,old_games,rules)",
        _HUNDREDTHS, "How many games the old rating weighs as.",
    ),
    (
        "K", "by_standard_formula", "USCF_K(old_rating,old_games,rated_games,rules,kind)",
        _HUNDREDTHS, "Rating points for each point above or below the expected.",
    ),
    (
        "Bonus", "by_standard_formula", f"USCF_BONUS({_GAMES},history)", _HUNDREDTHS,
        "For a result well above the expected.",
    ),
    (
        "Floor", "rated_games", "MAX(USCF_FLOOR(peak,rules),other_floor)", looks.WHOLE,
        "The rating cannot fall below this.",
    ),
    (
        "New rating", "rated_games", f"USCF_NEWRATING({_GAMES},D{_FIRST_STEP + 6},history)",
        looks.WHOLE.strong, "",
    ),
)  # fmt: skip


def add_player_sheet(book: Book) -> None:
    """With nobody chosen, it calls no function."""
    sheet = add_output_sheet(book, Topic.PLAYER, _FIRST_STEP + len(_STEPS) + 1)
    sheet.put(FIRST_ROW, 2, "Player", looks.WORDS.strong)
    sheet.put(FIRST_ROW, 3, None, looks.LEFT_TEXT.typed)
    book.define(PLAYER_NAME, sheet.area(FIRST_ROW, 3))
    for row, name in enumerate(RatingInputs._fields):
        book.define(name, workings.contents_head(contents.RATING_INPUTS, row))
    for column, name in zip(contents.RATED_GAMES, RatedGame._fields, strict=True):
        book.define(name, workings.contents_head(column, 0, contents.HEAD_HEIGHT))

    has_answered = f'{workings.failure(Topic.PLAYER)}=""'
    for column, heading in enumerate(("", "The new rating", "Value", "Meaning"), 2):
        look = looks.PLAIN if column == 4 else looks.WORDS
        sheet.put(_FIRST_STEP - 1, column, heading, look.heading._replace(size=11))
    for row, (label, needs, formula, look, meaning) in enumerate(_STEPS, _FIRST_STEP):
        sheet.put(row, 3, label, looks.WORDS._replace(bold=look.bold))
        sheet.formula(row, 4, f'IF({has_answered},IF({needs}>0,{formula},""),"")', look)
        sheet.put(row, 5, meaning, looks.HINT)
    sheet.formula(row, 5, f'IF({has_answered},how_it_adds_up&"","")', looks.HINT)
    sheet.when(sheet.area(_FIRST_STEP, 2, len(_STEPS), 4), "1=1", looks.RULED)
