"""Whatever `xlrating recalc` stores is what a real spreadsheet program calculates."""

# ruff: noqa: SIM905

import random
import re
from math import isclose

import pytest

from tests.xlsx.small_books import book, saved
from xlrating.workbook.catalog import EXAMPLES, build
from xlrating.xlsx.calculation.functions import BUILTINS
from xlrating.xlsx.editing import calculate
from xlrating.xlsx.references import spell_cells
from xlrating.xlsx.sheet_xml import SheetXml
from xlrating.xlsx.sheets import unpacked
from xlrating.xlsx.workbook import Area

COLUMNS = {
    "A": [1, 2, 3, 5, 8, 1400],
    "B": ["Ann Lee", "ann lee", "Bo", "K-3", " Zoë  Ng ", "Strauß"],
    "C": [4.35, -2.5, 0, None, "=0.1+0.2", 0.3],
    "D": ["Rating", 1300, "1300", '=""', None, 2],
    "E": [True, "=1/0", "=#N/A", "1-0", "3.5", 45000.75],
    "F": ["Fee", 10, 20, 20, None, None],
    "G": ["Section", "Open", "K-3", "open", None, '=""'],
}
CELLS = {f"{c}{n}": v for c, column in COLUMNS.items() for n, v in enumerate(column, 1)}
NAMES = {"Nums": "Main!$A$1:$A$6", "Whole": "Other!$2:$1048576"}
OPERANDS = {
    "v": [*CELLS, *"0 1 2 -1 2.5 1.005 C1*100 1-0.9 1/3 1E20 TRUE FALSE A2>1".split(), '""', '"b"'],
    "n": "A1 A2 A3 A4 A6 C1 C2 C3 C4 E6 F2 F3 1 2 0 -1 2.5 1.005 C1*100 1941/7".split(),
    "k": "0 1 1 2 2 3 -1 7 A2 C4".split(),
    "t": ["B1", "B2", "B3", "B5", "G2", "G3", "A6", "C4", '"n"', '" "', '"Lee"', '""'],
    "r": [*(f"{c}1:{c}6" for c in COLUMNS), "Nums", "F1:F6", "A1:A6*2", "{3;1;2;2;9;4}"],
    "w": [*(f"{c}:{c}" for c in COLUMNS), "A1:C6", "F1:G6", "A1:G1", "A2", "C4", "B1"],
    "c": [
        *CELLS,
        *'20 0 "" "<>" "=" ">2" "<=20" "<>20" "=20" "open" "<>Open" "*n*" "?*" "*" "K-?"'.split(),
        *'">"&A2 "1300" ">=0.3" "<b" "B?" "1*" "[A]*" "A.*" "*e" "*.*" "<>*n*" TRUE'.split(),
    ],
}
# A small letter stands for an operand of that kind.
FORMS = """
v+v v-v v*v v/v n^k -v v% v&v v=v v<>v v<v n>n n<=n v>=v t=t n-n -n^k ROUND(v,k) ROUND(n,k) SUM(r)
SUM(w,v) SUMPRODUCT(r) SUMPRODUCT(r,r) SUMPRODUCT((r>n)*r) SUMPRODUCT(--(r=v)) SUMPRODUCT(LEN(r))
MAX(r) MAX(v,v) MIN(w) MIN(r,n) COUNT(r) COUNT(w) COUNT(v) COUNTA(r) COUNTA(w) COUNTA(v) IF(v,v,v)
IF(v,v) IF(v,,v) IF(v,v,v)&"" IFERROR(v,v) IFERROR(n/k,v) AND(v,v) AND(r) OR(v,v) OR(r>n) NOT(v)
TRUE() FALSE() ISBLANK(v) ISTEXT(v) ISNUMBER(v) ISERROR(v) ISBLANK(IF(v,v,v)) LEN(v) MID(t,k,k)
LEFT(v) LEFT(t,k) RIGHT(t,k) TRIM(v) UPPER(v) UPPER(t) VALUE(v) VALUE(t) VALUE(MID(t,k,k))
MATCH(v,r,0) MATCH(c,r,0) MATCH(v,w,0) MATCH(TRUE,r>n,0) VLOOKUP(v,w,k,0) VLOOKUP(c,B1:G6,k,FALSE)
VLOOKUP(v,C1:G6,k,FALSE)&"" VLOOKUP(n,A1:G6,k,) ISNUMBER(VLOOKUP(n,A1:G6,3,0)) COUNTIF(R,c)
COUNTIF(w,c) INDEX(r,k) INDEX(w,k,k) SUM(INDEX(A1:C6,k,k)) INDEX(r,k)&"" SUM(A1:INDEX(Nums,k))
COUNTA(INDEX(Whole,1,1):INDEX(Whole,k,k)) COUNTA(Whole) ROW(INDEX(Whole,k,1))
COUNTA(INDEX(Whole,0,k)) ROW() ROW(R) ROWS(w) ROWS(r) COLUMN() COLUMN(R)
r+n r&t r=v IF(r>n,r,v) IF(ISTEXT(r),r&"",IF(ISNUMBER(r),r,""))
IFERROR(1/r,v) LEN(r) ROUND(r,k) MATCH(r,r,0) COUNTIF(R,r) SUM(IF(r>n,r,0)) MAX(IF(r>n,r,""))
COUNT(1/r) COUNTA(r&"") ISBLANK(r) VLOOKUP(r,A1:G6,2,0) IF(v,r,r) 0.5^A6 SUMPRODUCT(B1:B6*2,B1:B6)
""".split()
OPERANDS["R"] = [f"{c}1:{c}6" for c in COLUMNS]
TRIES = 12
HEIGHT = 3


def random_formulas(seed, tries):
    chance = random.Random(seed)

    def operand(letter):
        return chance.choice(OPERANDS[letter[0]])

    filled = [re.sub(r"\b[vnktrwcR]\b", operand, form) for form in FORMS for _ in range(tries)]
    return list(dict.fromkeys(filled))


def compare(office, folder, formulas):
    """The formulas that recalc calculates, and those for which LibreOffice has another answer.

    Each is entered twice: in one cell, and as an array formula three rows high.
    """
    cells = dict(CELLS)
    for index, formula in enumerate(formulas):
        top = 10 + HEIGHT * index
        cells[f"J{top}"] = cells[f"K{top}:K{top + HEIGHT - 1}"] = f"={formula}"
    workbook = book(cells, NAMES)
    workbook.create_sheet("Other")
    for row in [["Title"], ["No", "Name"], [1, "Ann", None, 4]]:
        workbook["Other"].append(row)
    path = folder / "formulas.xlsx"
    path.write_bytes(saved(workbook))
    with office.open(path) as opened:
        theirs = opened.rows("Main", f"J1:K{9 + HEIGHT * len(formulas)}")
    calculation = calculate(path.read_bytes())
    ours = stored_rows(calculation.content)["Main"]
    left_alone = {str(problem.location) for problem in calculation.left_alone}
    calculated, different = [], []
    for index, formula in enumerate(formulas):
        top = 10 + HEIGHT * index
        for column, (letter, height) in enumerate([("J", 1), ("K", HEIGHT)]):
            if f"Main!{letter}{top}" not in left_alone:
                calculated.append(formula)
                rows = range(top - 1, top - 1 + height)
                pairs = [(ours[row][9 + column], theirs[row][column]) for row in rows]
                if not all(agree(*pair) for pair in pairs):
                    different.append((letter, formula, pairs))
    return calculated, different


def stored_rows(content):
    file = unpacked(content)
    return {name: file.as_stored(SheetXml(name, file.xml(name))) for name in file}


def agree(ours, theirs):
    if isinstance(ours, str) or isinstance(theirs, str):
        # LibreOffice saves its own error 502 as #VALUE!.
        return ours == ("#VALUE!" if theirs == "Err:502" else theirs)
    return isclose(ours, theirs, rel_tol=1e-14)


@pytest.fixture(scope="module")
def comparison(plain_office, tmp_path_factory):
    return compare(plain_office, tmp_path_factory.mktemp("recalc"), random_formulas(1, TRIES))


def test_every_answer_is_libreoffices(comparison):
    _, different = comparison
    assert different == []


def test_every_function_and_operator_was_compared(comparison):
    calculated, _ = comparison
    used = set(re.findall(r"[A-Z][A-Z.]*(?=\()|<>|<=|>=|[-+*/^&=<>]", " ".join(calculated)))
    assert {*BUILTINS, "INDEX", "ROW", "ROWS", "COLUMN"} - used == set()


@pytest.mark.parametrize("template", EXAMPLES)
def test_every_cell_of_each_example(office, tmp_path, template):
    path = tmp_path / "example.xlsx"
    path.write_bytes(build(template, EXAMPLES[template]()))
    different = []
    with office.open(path) as opened:
        for sheet, rows in stored_rows(path.read_bytes()).items():
            cells = spell_cells(Area(sheet, 1, 1, len(rows), max(map(len, rows))))
            for number, pair in enumerate(zip(rows, opened.rows(sheet, cells), strict=True), 1):
                for ours, theirs in zip(*pair, strict=False):
                    if not agree("" if ours is None else ours, theirs):
                        different.append((sheet, number, ours, theirs))
    assert different == []
