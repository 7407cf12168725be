"""The .xlam file: its VBA and its Chess tab, generated from the functions and the menu."""

import re
from collections.abc import Iterator
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory
from typing import Any
from xml.etree.ElementTree import Element, SubElement, tostring

from pyopenvba import ExcelFile

from xlrating.commands.catalog import MENU, MenuItem
from xlrating.functions import FUNCTIONS, USCF_WORKBOOK
from xlrating.functions.declaration import WorksheetFunction
from xlrating.hosts.excel.location import ADDIN_NAME
from xlrating.hosts.excel.registry import DEFENDER_ADVICE
from xlrating.hosts.excel.server import (
    CATEGORY,
    CHANGES_MODULE,
    HOST_MODULE,
    UDF_MODULE,
    dll_name,
    vba_name,
)
from xlrating.workbook.status import MAKE_ROOM
from xlrating.xlsx.package import Parts, read_parts, write_parts
from xlrating.xlsx.part_editing import attach

_RIBBON_PART = "customUI/customUI.xml"
_RIBBON_NAMESPACE = "http://schemas.microsoft.com/office/2006/01/customui"
# By an item's key or a submenu's label. Each is the name of a control of Excel 2016.
_ICONS = {
    "New event": "FileNew",
    "New event from a list": "TableInsertExcel",
    "open_results": "FileOpen",
    "lookup": "RefreshAll",
    "pair": "MacroPlay",
    "undo_pairing": "Undo",
    "fix_round": "Refresh",
    "swap": "PasteTranspose",
    "move": "Cut",
    "rename": "NameManager",
    "room": "SheetRowsInsert",
    "post": "FilePrint",
    "report": "FileSendAsAttachment",
    "why": "TraceError",
    "copies": "Copy",
    "upgrade": "FileSaveAs",
    "doctor": "Help",
}
_PLAIN_ICON = "MacroPlay"
_LONGEST_HELP = 255

FORM = "QuestionForm"
_FORM_CLASS_IDS = "{063ECF75-11DC-415E-9737-8817B3CF1D4E}{F34A62A5-5386-420A-ABCD-58A873DDA49F}"
# Each control's kind, its name, and its left, top, width and height in points.
FORM_CONTROLS = (
    ("TextBox", "PromptBox", (12, 12, 420, 144)),
    ("ListBox", "ChoiceList", (12, 168, 420, 156)),
    ("TextBox", "AnswerBox", (12, 168, 420, 20)),
    ("CommandButton", "OkButton", (276, 336, 72, 24)),
    ("CommandButton", "CancelButton", (360, 336, 72, 24)),
)


def build_addin() -> bytes:
    """Make the file. It holds no path, so one version always gives the same bytes."""
    sources = modules()
    with TemporaryDirectory() as folder:
        path = Path(folder, ADDIN_NAME)
        with ExcelFile.create_new(path) as file:
            form = file.add_form(FORM, caption="xlrating", width=444, height=372)
            for kind, name, (left, top, width, height) in FORM_CONTROLS:
                form.add_control(kind, name, left=left, top=top, width=width, height=height)
            # pyOpenVBA gives a form two random class IDs, so that no two files would be alike.
            header = re.sub(r"\{.*\}", _FORM_CLASS_IDS, file.get_module(FORM))
            sources[FORM] = header + sources[FORM]
            project = file.vba_project()
            for name, source in sources.items():
                if name in file.module_names():
                    file.set_module(name, source)
                else:
                    project.add_module(name, source)
            project.delete_module("Module1")
            file.save()
        return write_parts(_with_ribbon(read_parts(path.read_bytes())))


def modules() -> dict[str, str]:
    """The source of each module, by name. It is ASCII, which every code page reads alike."""
    names = {
        "addin_name": ADDIN_NAME,
        "udf_module": UDF_MODULE,
        "changes_module": CHANGES_MODULE,
        "host_module": HOST_MODULE,
        "defender_advice": DEFENDER_ADVICE,
        "make_room": MAKE_ROOM,
        "dll32": dll_name(32),
        "dll64": dll_name(64),
    }
    lines = {
        path.stem: Template(path.read_text("ascii")).substitute(names).splitlines()
        for path in sorted(Path(__file__).with_name("vba").iterdir())
    }
    lines["Catalog"] = ["Option Explicit", "Option Private Module", *_catalog()]
    lines["Wrappers"] = ["Option Explicit", *map(_wrapper, FUNCTIONS.values())]
    return {name: "\n".join([*source, ""]).replace("\n", "\r\n") for name, source in lines.items()}


def _catalog() -> Iterator[str]:
    stems = dict.fromkeys("".join(name.partition("_")[:2]) for name in FUNCTIONS)
    yield f"Public Const NAME_STEMS As String = {_literal(' '.join(stems))}"
    yield f"Public Const FUNCTION_NAMES As String = {_literal(' '.join(FUNCTIONS))}"
    yield "\nPublic Sub DescribeFunctions()"
    for function in FUNCTIONS.values():
        arguments = (_literal(each.help[:_LONGEST_HELP]) for each in function.arguments.values())
        yield f"    Application.MacroOptions Macro:=\"'{ADDIN_NAME}'!{function.name}\", _"
        yield f"        Description:={_literal(function.summary[:_LONGEST_HELP])}, _"
        yield f"        Category:={_literal(CATEGORY)}, ArgumentDescriptions:=Array( _"
        yield "        " + ", _\n        ".join(arguments) + ")"
    yield "End Sub"


def _wrapper(function: WorksheetFunction[Any]) -> str:
    # All Optional, so that the function judges a skipped argument, as it does in other hosts.
    parameters = ", ".join(f"Optional {vba_name(name)}" for name in function.arguments)
    values = ", ".join(f"Plain({vba_name(name)})" for name in function.arguments)
    call = f'Ask("{function.name}", Array({values}))'
    if function is USCF_WORKBOOK:
        call = f"AskByChanges(Array({values}))"
    return (
        f"\nPublic Function {function.name}({parameters})\n"
        f"    {function.name} = {call}\n"
        "End Function"
    )


def _literal(text: str) -> str:
    """A text as an expression of VBA, in ASCII alone."""
    quoted = '"' + text.replace('"', '""') + '"'
    return re.sub("[^ -~]", lambda letter: f'" & ChrW({ord(letter[0])}) & "', quoted)


def _with_ribbon(addin: Parts) -> dict[str, bytes]:
    """The parts of an add-in, with the tab added."""
    parts = dict(addin)
    attach(
        parts,
        "",
        _RIBBON_PART,
        tostring(_custom_ui(), encoding="unicode"),
        type_uri="http://schemas.microsoft.com/office/2006/relationships/ui/extensibility",
        content_type="application/xml",
    )
    return parts


def _custom_ui() -> Element:
    root = Element("customUI", xmlns=_RIBBON_NAMESPACE)
    tabs = SubElement(SubElement(root, "ribbon"), "tabs")
    tab = SubElement(tabs, "tab", id="xlrating", label="Chess")
    submenus: dict[str, Element] = {}
    for item in MENU:
        if item.starts_group or item is MENU[0]:
            group = SubElement(tab, "group", id=f"group_{item.key}")
        if not item.submenu:
            SubElement(group, "button", _button(item) | _large(item.key))
            continue
        if item.submenu not in submenus:
            naming = {"id": f"menu_{item.key}", "label": item.submenu}
            submenus[item.submenu] = SubElement(group, "menu", naming | _large(item.submenu))
        SubElement(submenus[item.submenu], "button", _button(item))
    return root


def _button(item: MenuItem) -> dict[str, str]:
    return {
        "id": item.key,
        "label": item.label,
        "supertip": item.hint,
        "onAction": "ChessTab.ChooseItem",
    }


def _large(name: str) -> dict[str, str]:
    return {"size": "large", "imageMso": _ICONS.get(name, _PLAIN_ICON)}
