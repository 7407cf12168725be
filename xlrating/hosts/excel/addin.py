"""The .xlam file: its VBA and its Chess tab, generated from the functions and the menu."""

from collections.abc import Iterator
from dataclasses import dataclass
from importlib.resources import files
from itertools import groupby
from pathlib import Path, PureWindowsPath
from string import Template
from tempfile import TemporaryDirectory
from typing import Any
from xml.etree.ElementTree import Element, SubElement, tostring
from zipfile import BadZipFile

from pyopenvba import ExcelFile
from pyopenvba.exceptions import PyOpenVBAError
from pyopenvba.interpreter import Interpreter

from xlrating.commands.catalog import MENU, MenuItem
from xlrating.errors import FileError
from xlrating.functions import FUNCTIONS, USCF_WORKBOOK
from xlrating.functions.declaration import WorksheetFunction
from xlrating.hosts.excel.location import ADDIN_NAME
from xlrating.hosts.excel.registry import DEFENDER_ADVICE
from xlrating.hosts.excel.server import (
    CATEGORY,
    CHANGES_MODULE,
    HOST_MODULE,
    UDF_MODULE,
    Launch,
    vba_name,
)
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
    "room": "SheetRowsInsert",
    "post": "FilePrint",
    "report": "FileSendAsAttachment",
    "why": "TraceError",
    "upgrade": "FileSaveAs",
    "doctor": "Help",
}
_PLAIN_ICON = "MacroPlay"

_LONGEST_HELP = 255
_PIECES_PER_LINE = 40  # A line of VBA holds 1,023 characters.
_HIDDEN = ["Option Explicit", "Option Private Module"]


@dataclass(frozen=True)
class Addin:
    """The settings that differ from one computer's add-in to another's."""

    launch: Launch
    made_folders: int = 0
    """How many of the folders around the file were made for it, and go when it does."""

    def build(self) -> bytes:
        """Make the file. The same settings, functions and menu always give the same bytes."""
        sources = modules(self.launch, self.made_folders)
        with TemporaryDirectory() as folder:
            path = Path(folder, ADDIN_NAME)
            with ExcelFile.create_new(path) as file:
                file.set_module("ThisWorkbook", sources.pop("ThisWorkbook"))
                project = file.vba_project()
                for name, source in sources.items():
                    project.add_module(name, source)
                project.delete_module("Module1")
                file.save()
            return write_parts(_with_ribbon(read_parts(path.read_bytes())))


def read_addin(path: Path) -> Addin:
    """Read back the settings of an installed add-in."""
    vba = Interpreter()
    try:
        with ExcelFile(path) as file:
            vba.add_module(file.get_module("Settings"))
        names = ("PythonFolder", "ServerCommand", "Dll32", "Dll64", "MadeFolders")
        *launch, made_folders = (_joined(str(vba.run(name))) for name in names)
        return Addin(Launch(*launch), int(made_folders))
    except OSError as error:
        raise FileError(f"Cannot read {path}: {error.strerror}. Close Excel first.") from error
    except (PyOpenVBAError, BadZipFile, KeyError, ValueError) as error:
        raise FileError(
            f"{path} is damaged, or was not made by xlrating. Delete it or move it elsewhere, "
            "then install xlrating again."
        ) from error


def _joined(text: str) -> str:
    """VBA holds a rare letter as two halves."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16")


def modules(launch: Launch, made_folders: int) -> dict[str, str]:
    """The source of each module, by name. It is ASCII, which every code page reads alike."""
    names = {
        "addin_name": ADDIN_NAME,
        "udf_module": UDF_MODULE,
        "changes_module": CHANGES_MODULE,
        "host_module": HOST_MODULE,
        "defender_advice": DEFENDER_ADVICE,
        "dll32": PureWindowsPath(launch.dll32).name,
        "dll64": PureWindowsPath(launch.dll64).name,
    }
    lines = {
        "ThisWorkbook": _from_file("ThisWorkbook.cls", names),
        "Bridge": _from_file("Bridge.bas", names),
        "Changes": _from_file("Changes.bas", names),
        "ChessTab": _from_file("ChessTab.bas", names),
        "Repair": _from_file("Repair.bas", names),
        "Typing": _from_file("Typing.bas", names),
        "Settings": [*_HIDDEN, *_settings(launch, made_folders)],
        "Catalog": [*_HIDDEN, *_catalog()],
        "Wrappers": ["Option Explicit", *map(_wrapper, FUNCTIONS.values())],
    }
    return {name: "\n".join([*source, ""]).replace("\n", "\r\n") for name, source in lines.items()}


def _from_file(file: str, names: dict[str, str]) -> list[str]:
    source = (files(__package__) / "vba" / file).read_text("ascii")
    return Template(source).substitute(names).splitlines()


def _settings(launch: Launch, made_folders: int) -> Iterator[str]:
    yield _constant("PythonFolder", launch.folder)
    yield _constant("ServerCommand", launch.command)
    yield _constant("Dll32", launch.dll32)
    yield _constant("Dll64", launch.dll64)
    yield _constant("MadeFolders", str(made_folders))


def _catalog() -> Iterator[str]:
    stems = dict.fromkeys("".join(name.partition("_")[:2]) for name in FUNCTIONS)
    yield f"Public Const NAME_STEMS As String = {_literal(' '.join(stems))}"
    yield _constant("FunctionNames", " ".join(FUNCTIONS))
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


def _constant(name: str, text: str) -> str:
    """A function, because a Const cannot call ChrW."""
    return f"\nPublic Function {name}() As String\n    {name} = {_literal(text)}\nEnd Function"


def _literal(text: str) -> str:
    """Any text as an expression of VBA, in ASCII alone."""
    pieces = []
    for is_plain, letters in groupby(text, lambda letter: " " <= letter <= "~"):
        run = "".join(letters)
        if is_plain:
            pieces.append('"' + run.replace('"', '""') + '"')
        else:
            pieces += [f"ChrW({unit})" for unit in memoryview(run.encode("utf-16-le")).cast("H")]
    starts = range(0, len(pieces), _PIECES_PER_LINE)
    return " & _\n        ".join(" & ".join(pieces[at : at + _PIECES_PER_LINE]) for at in starts)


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
