"""The three ways in which a call to one of our functions is stored in a file.

| Spelling            | Saved by                       |
|---------------------|--------------------------------|
| `USCF_K(…)`         | LibreOffice, and our templates |
| `[1]!USCF_K(…)`     | Excel with our add-in          |
| `_xldudf_USCF_K(…)` | Excel with xlwings Lite        |
"""

import re
from collections.abc import Callable
from html import unescape
from pathlib import PurePath
from urllib.parse import quote

from xlrating.functions import FUNCTIONS
from xlrating.xlsx.package import (
    SPREADSHEET,
    Parts,
    Relationship,
    part_text,
    part_xml,
    pointed_to,
    relationships,
    workbook_part,
)
from xlrating.xlsx.part_editing import (
    OFFICE_RELATIONSHIPS,
    add_child,
    attach,
    child_called,
    children,
    detach,
    editing,
    free_name,
    relate,
)

LITE_PREFIX = "_xldudf_"

# Text in a formula, whose quotation marks may still be escaped for XML.
_TEXT = r'(?:"|&quot;|&#34;).*?(?:"|&quot;|&#34;)'
_SHEET = r"'(?:[^']|'')*'!"
_CALL = re.compile(
    rf"(?<![\w.])(?:\[\d+\]!|{_SHEET}|[\w.]+\.xlam!|{LITE_PREFIX}|_xludf\.)?"
    rf"({'|'.join(FUNCTIONS)})\(|{_TEXT}|{_SHEET}",
    re.IGNORECASE | re.DOTALL,
)
_LINK_NUMBER = re.compile(rf"(?<![\w\[\]])\[(\d+)\](?![\]:,])|{_TEXT}", re.DOTALL)
_FORMULA_ELEMENT = re.compile(
    r"(<(?:\w+:)?(?:f|formula[12]?|definedName|calculatedColumnFormula|totalsRowFormula)"
    r"(?:\s[^>]*)?(?<!/)>)([^<]+)"
)
_HOLDS_FORMULAS = re.compile(r"(/worksheets/|/tables/|/charts/)[^/]*\.xml$")


def respelled(formula: str, prefix: str = "") -> str:
    """The formula with this prefix, and no other, before each call to one of our functions."""
    if "_" not in formula:
        return formula  # Each of their names has one, and most formulas do not.
    return _CALL.sub(lambda call: f"{prefix}{call[1].upper()}(" if call[1] else call[0], formula)


def formulas_in(xml: str) -> list[str]:
    """The formulas of a part: those of its cells, rules, names or charts."""
    return [unescape(formula) for _, formula in _FORMULA_ELEMENT.findall(xml)]


def prefix_in(parts: Parts) -> str:
    """What stands before the calls to our functions in a workbook."""
    for name in filter(_HOLDS_FORMULAS.search, parts):
        xml = part_text(parts, name)
        # Only a formula with an underscore can call one, and most sheets have none.
        for formula in formulas_in(xml) if "_" in xml else ():
            for call in _CALL.finditer(formula) if "_" in formula else ():
                if call[1]:
                    return formula[call.start() : call.start(1)]
    return ""


def spelled_bare(original: Parts) -> dict[str, bytes]:
    """The workbook as LibreOffice saves it: no prefix, and no link to our Excel add-in."""
    parts = dict(original)
    edit_formulas(parts, respelled)
    while number := _addin_link(parts):
        _unlink(parts, number)
    return parts


def spelled_for_lite(original: Parts) -> dict[str, bytes]:
    """The workbook as Excel saves it with xlwings Lite."""
    parts = spelled_bare(original)
    edit_formulas(parts, lambda formula: respelled(formula, LITE_PREFIX))
    return parts


def spelled_for_excel(original: Parts, addin: PurePath) -> dict[str, bytes]:
    """The workbook as Excel saves it: each call names a link, which holds the add-in's path."""
    parts = spelled_bare(original)
    prefix = f"[{len(_links(parts)) + 1}]!"
    if edit_formulas(parts, lambda formula: respelled(formula, prefix)):
        _link(parts, addin)
    return parts


def edit_formulas(parts: dict[str, bytes], edit: Callable[[str], str]) -> bool:
    """Pass each formula, as its XML spells it, through `edit`. Returns whether any changed."""
    changed = False
    for name in [workbook_part(parts), *filter(_HOLDS_FORMULAS.search, parts)]:
        old = part_text(parts, name)
        new = _FORMULA_ELEMENT.sub(lambda element: element[1] + edit(element[2]), old)
        parts[name] = new.encode()
        changed = changed or new != old
    return changed


def _links(parts: Parts) -> list[tuple[str, Relationship]]:
    return pointed_to(parts, workbook_part(parts), "{*}externalReferences/{*}externalReference")


def _addin_link(parts: Parts) -> int | None:
    """The number of a link to an add-in that gives the workbook our functions and no others."""
    for number, (_, link) in enumerate(_links(parts), 1):
        paths = [file.target.lower() for file in relationships(parts, link.target)]
        names = part_xml(parts, link.target).iterfind(".//{*}definedName")
        provided = {name.get("name", "").upper() for name in names}
        is_addin = any(path.endswith(".xlam") for path in paths)
        if is_addin and provided and provided <= set(FUNCTIONS):
            return number
    return None


def _unlink(parts: dict[str, bytes], number: int) -> None:
    def renumbered(found: re.Match[str]) -> str:
        """Links are known by their places in a list, so the later ones move up."""
        is_later_link = found[1] and int(found[1]) > number
        return f"[{int(found[1]) - 1}]" if is_later_link else found[0]

    workbook = workbook_part(parts)
    detach(parts, workbook, _links(parts)[number - 1][1])
    with editing(parts, workbook) as root:
        [references] = root.getElementsByTagNameNS("*", "externalReferences")
        references.removeChild(children(references)[number - 1])
        if not children(references):
            root.removeChild(references)
    edit_formulas(parts, lambda formula: _LINK_NUMBER.sub(renumbered, formula))


def _link(parts: dict[str, bytes], addin: PurePath) -> None:
    workbook, name = workbook_part(parts), free_name(parts, "xl/externalLinks/externalLink{}.xml")
    path = re.sub("[ %#]", lambda sign: quote(sign[0]), str(addin))
    file = relate(
        parts,
        name,
        f"{OFFICE_RELATIONSHIPS}/externalLinkPath",
        Target=f"file:///{path}" if addin.is_absolute() else path,
        TargetMode="External",
    )
    names = "".join(f'<definedName name="{function}"/>' for function in FUNCTIONS)
    key = attach(
        parts,
        workbook,
        name,
        f'<externalLink xmlns="{SPREADSHEET}">'
        f'<externalBook xmlns:r="{OFFICE_RELATIONSHIPS}" r:id="{file}">'
        f'<sheetNames><sheetName val="Sheet1"/></sheetNames><definedNames>{names}</definedNames>'
        '<sheetDataSet><sheetData sheetId="0"/></sheetDataSet></externalBook></externalLink>',
        type_uri=f"{OFFICE_RELATIONSHIPS}/externalLink",
        content_type="application/vnd.openxmlformats-officedocument.spreadsheetml.externalLink+xml",
    )
    with editing(parts, workbook) as root:
        references = child_called(root, "externalReferences", after=("sheets", "functionGroups"))
        add_child(references, "externalReference", {"xmlns:r": OFFICE_RELATIONSHIPS, "r:id": key})
