"""The examples in the manual run, and give what it says."""

import doctest
import io
import re
import shlex
import shutil
from pathlib import Path

import openpyxl
import pytest

from docs import reference
from xlrating.cli import main
from xlrating.xlsx.editing import recalculate

PROJECT = Path(__file__).resolve().parents[1]
PAGES = [PROJECT / "README.md", *sorted((PROJECT / "docs").glob("*.md"))]
FORMULA = re.compile(r'`(=[A-Z][^`]+)`\s+gives\s+("[^"]*"|\d+(?:\.\d+)?)')
BLOCK = re.compile(r"^```(\w+) ?(\S*)\n(.*?)^```", re.MULTILINE | re.DOTALL)

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def text_of(page):
    return page.read_text(encoding="utf-8")


def pages_with(mark):
    pages = [page for page in PAGES if re.search(mark, text_of(page))]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


def test_the_function_reference_is_current():
    assert text_of(reference.PAGE) == reference.page(), "run: python docs/reference.py"


@pages_with(FORMULA)
def test_formulas_give_their_printed_answers(page):
    examples = FORMULA.findall(text_of(page))
    book, file = openpyxl.Workbook(), io.BytesIO()
    for formula, _ in examples:
        book.active.append([formula])
    book.save(file)
    sheet = openpyxl.load_workbook(io.BytesIO(recalculate(file.getvalue())), data_only=True).active
    for (formula, printed), (value,) in zip(examples, sheet.values, strict=True):
        decimals = len(printed.partition(".")[2])
        shown = f'"{value}"' if isinstance(value, str) else f"{value:.{decimals}f}"
        assert (formula, shown) == (formula, printed)


@pages_with("```(console|pycon)")
def test_transcripts_print_what_the_page_shows(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for language, name, body in BLOCK.findall(text_of(page)):
        if name:
            Path(name).write_text(body, encoding="utf-8")
        elif language == "pycon":
            example = doctest.DocTestParser().get_doctest(body, {}, page.name, None, 0)
            assert doctest.DocTestRunner().run(example).failed == 0
        elif language == "console":
            for command, shown in re.findall(r"\$ xlrating (.*)\n((?:(?!\$ ).*\n)*)", body):
                assert main(shlex.split(command)) == 0
                printed = capsys.readouterr().out or "\n"
                assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), (
                    printed
                )


@pages_with(r"```sh\nxlrating|```python")
def test_commands_and_scripts_succeed(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    example = PROJECT / "workbook_templates" / "swiss_example.xlsx"
    shutil.copy(example, example.name)
    if "new swiss event.xlsx" not in text_of(page):
        shutil.copy(example, "event.xlsx")
    for language, _, body in BLOCK.findall(text_of(page)):
        if language == "python":
            exec(body, {})
            assert main(["rate", "edited.xlsx"]) == 0
        elif language == "sh":
            for command in re.findall(r"^xlrating (.*)", body, re.MULTILINE):
                assert main(shlex.split(command, comments=True)) == 0, command


@each_page
def test_links_lead_somewhere(page):
    broken = []
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", text_of(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if link.endswith("../releases"):
            continue  # A page of the repository's site, and no file.
        if not target.exists() or (anchor and anchor not in anchors_of(target)):
            broken.append(link)
    assert broken == []


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", text_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_readmes_example_rates(monkeypatch, capsys):
    monkeypatch.chdir(PROJECT)
    command = re.search(r"run\.py xlrating (rate .*)", text_of(PROJECT / "README.md"))[1]
    assert main(shlex.split(command)) == 0
    assert "New rating" in capsys.readouterr().out
