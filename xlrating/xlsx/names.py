"""A workbook's defined names."""

from xlrating.xlsx.package import Parts, part_xml, workbook_part
from xlrating.xlsx.part_editing import add_child, child_called, children, editing
from xlrating.xlsx.references import read_area
from xlrating.xlsx.workbook import Area

PRINT_AREA = "_xlnm.Print_Area"
_BEFORE_THE_NAMES = ("sheets", "functionGroups", "externalReferences")


def definitions(parts: Parts) -> dict[tuple[str, str], str]:
    """Each name's formula, by the sheet that owns the name (or `""`) and the name."""
    owners = {str(index): tab for index, tab in enumerate(_tabs(parts))}
    workbook = part_xml(parts, workbook_part(parts))
    found = {}
    for name in workbook.iterfind("{*}definedNames/{*}definedName"):
        owner = owners.get(name.get("localSheetId", ""), "")
        found[owner, name.get("name", "")] = name.text or ""
    return found


def named_areas(parts: Parts) -> dict[str, Area]:
    """The workbook's names that stand for one rectangle, in lower case."""
    tabs = {tab.lower(): tab for tab in _tabs(parts)}
    areas = {}
    for (owner, name), formula in definitions(parts).items():
        area = read_area(formula.strip().removeprefix("="))
        if not owner and area and area.sheet.lower() in tabs:
            areas[name.lower()] = area._replace(sheet=tabs[area.sheet.lower()])
    return areas


def define_name(parts: dict[str, bytes], name: str, formula: str, sheet: str = "") -> None:
    """Let a name stand for a formula, in the whole workbook or on one sheet alone."""
    owner = str(_tabs(parts).index(sheet)) if sheet else ""
    with editing(parts, workbook_part(parts)) as workbook:
        names = child_called(workbook, "definedNames", after=_BEFORE_THE_NAMES)
        for entry in children(names):
            is_namesake = entry.getAttribute("name").lower() == name.lower()
            if is_namesake and entry.getAttribute("localSheetId") == owner:
                break
        else:
            entry = add_child(names, "definedName", {"name": name})
            if owner:
                entry.setAttribute("localSheetId", owner)
        assert entry.ownerDocument
        entry.childNodes.clear()
        entry.appendChild(entry.ownerDocument.createTextNode(formula))


def _tabs(parts: Parts) -> list[str]:
    workbook = part_xml(parts, workbook_part(parts))
    return [tab.get("name", "") for tab in workbook.iterfind("{*}sheets/{*}sheet")]
