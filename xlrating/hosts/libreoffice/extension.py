"""The extension file (.oxt): the functions and the menu, with all the code that they need.

LibreOffice learns of both from configuration files, which it reads without starting Python. So the
extension costs other workbooks nothing.
"""

import re
import zlib
from collections.abc import Iterable, Iterator
from importlib import import_module
from importlib.metadata import distribution
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple
from xml.sax.saxutils import escape

from xlrating import __version__
from xlrating.commands.catalog import MENU, MenuItem
from xlrating.functions import FUNCTIONS
from xlrating.functions.declaration import WorksheetFunction
from xlrating.hosts.libreoffice import (
    FUNCTIONS_SERVICE,
    IDENTIFIER,
    LIBRARIES,
    MENU_SERVICE,
    OLDEST_VERSION,
    SERVICES,
    WATCHER_SERVICE,
)
from xlrating.hosts.licenses import license_texts

_FOR_OTHER_HOSTS = re.compile(r"xlrating/(__main__|cli|hosts/(excel|lite|udfs|conversion))\b")
_MEDIA_TYPES = {
    "functions.idl": "uno-typelibrary;type=RDB",
    "xlrating.components": "uno-components",
    "functions.xcu": "configuration-data",
    "menu.xcu": "configuration-data",
    "events.xcu": "configuration-data",
    "xlrating/": "basic-library",
}
_ON_OPENING = f"""\
' Starts the watcher for a workbook that we made, or whose calls have Excel's names, which Calc does
' not know. This is Basic, so that no other workbook starts Python.
Sub OnOpening(event)
    book = event.Source
    If Not book.supportsService("com.sun.star.sheet.SpreadsheetDocument") Then Exit Sub
    names = " " & Join(book.NamedRanges.ElementNames) & Join(book.ExternalDocLinks.ElementNames)
    If InStr(names, " xlrating_") > 0 Or InStr(names, "xlrating.xlam") > 0 Then
        CreateUnoService("{WATCHER_SERVICE}").documentEventOccured(event)
    End If
End Sub
"""
_BASIC_MODULE = f"""\
<script:module xmlns:script="http://openoffice.org/2000/script" script:name="Events"
 script:language="StarBasic">{escape(_ON_OPENING)}</script:module>
"""
_BASIC_ENTRY = '<library:element library:name="Events"/>'
_BASIC_LIBRARY = """\
<library:library xmlns:library="http://openoffice.org/2000/library" library:name="xlrating"
 library:readonly="true">{modules}</library:library>
"""
_DESCRIPTION = """\
<description xmlns="http://openoffice.org/extensions/description/2006"
 xmlns:d="http://openoffice.org/extensions/description/2006"
 xmlns:l="http://libreoffice.org/extensions/description/2011">
 <identifier value="{identifier}"/>
 <version value="{version}"/>
 <display-name><name lang="en">xlrating: US Chess ratings</name></display-name>
 <dependencies>
  <l:LibreOffice-minimal-version value="{oldest}" d:name="LibreOffice {oldest}"/>
 </dependencies>
</description>
"""
# Calc fills in an argument of this type itself, and does not show it.
_WORKBOOK = "::com::sun::star::beans::XPropertySet"
_CONFIGURATION = """\
<oor:component-data xmlns:oor="http://openoffice.org/2001/registry"
 oor:package="org.openoffice.Office" oor:name="{name}">
{content}</oor:component-data>
"""


def extension_parts() -> dict[str, bytes]:
    """The files to zip."""
    parts = _contents()
    oldest = ".".join(map(str, OLDEST_VERSION))
    description = _DESCRIPTION.format(identifier=IDENTIFIER, version=_version(parts), oldest=oldest)
    return parts | {"description.xml": description.encode()}


def extension_version() -> str:
    """The version that LibreOffice lists for the extension."""
    return _version(_contents())


def _version(parts: dict[str, bytes]) -> str:
    """The version ends in a checksum of the code, so that any other copy shows as out of date."""
    return f"{__version__}.{zlib.crc32(b''.join(parts.values()))}"


def _contents() -> dict[str, bytes]:
    libraries = [distribution(name) for name in LIBRARIES]
    texts = {
        "META-INF/manifest.xml": _manifest(),
        "xlrating.components": _components(),
        "functions.idl": _function_types(),
        "functions.xcu": _function_help(),
        "menu.xcu": _menu(),
        "events.xcu": _events(),
        "xlrating/script.xlb": _BASIC_LIBRARY.format(modules=_BASIC_ENTRY),
        "xlrating/dialog.xlb": _BASIC_LIBRARY.format(modules=""),
        "xlrating/Events.xba": _BASIC_MODULE,
        "LICENSES.txt": license_texts([distribution("xlrating"), *libraries]),
    }
    parts = {name: text.encode() for name, text in texts.items()}
    for package in ("xlrating", *LIBRARIES):
        parts |= {f"pythonpath/{name}": path.read_bytes() for name, path in _files_of(package)}
    parts["component.py"] = parts.pop("pythonpath/xlrating/hosts/libreoffice/component.py")
    return parts


def _files_of(package: str) -> Iterator[tuple[str, Path]]:
    """A package's files but the compiled ones, since LibreOffice may have another Python."""
    folder = Path(import_module(package).__path__[0])
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder.parent).as_posix()
        is_compiled = path.suffix in (".pyc", ".so", ".pyd")
        if path.is_file() and not is_compiled and not _FOR_OTHER_HOSTS.match(name):
            yield name, path


class _MenuEntry(NamedTuple):
    title: str
    url: str
    submenu: str = ""


def _manifest() -> str:
    entries = "".join(
        f'<m:file-entry m:full-path="{path}" m:media-type="application/vnd.sun.star.{kind}"/>\n'
        for path, kind in _MEDIA_TYPES.items()
    )
    return f'<m:manifest xmlns:m="http://openoffice.org/2001/manifest">\n{entries}</m:manifest>'


def _components() -> str:
    services = "".join(
        f'<implementation name="{name}"><service name="{name}"/></implementation>\n'
        for name in SERVICES
    )
    return (
        '<components xmlns="http://openoffice.org/2010/uno-components">\n'
        f'<component loader="com.sun.star.loader.Python" uri="component.py">\n{services}'
        "</component></components>"
    )


def _events() -> str:
    macro = "vnd.sun.star.script:xlrating.Events.OnOpening?language=Basic&location=application"
    bindings = _group("Bindings", [_node("OnLoadFinished", BindingURL=macro)])
    return _CONFIGURATION.format(name="Events", content=_group("ApplicationEvents", [bindings]))


def _function_types() -> str:
    """The functions' signatures, in UNO's interface language."""
    methods = "".join(map(_signature, FUNCTIONS.values()))
    return f"module org {{ module xlrating {{ interface XFunctions {{\n{methods}}}; }}; }};\n"


def _function_help() -> str:
    """The functions' names and help texts, as a configuration file."""
    functions = _group("AddInFunctions", map(_function_node, FUNCTIONS.values()))
    addin = _group("AddInInfo", [_node(FUNCTIONS_SERVICE, functions)])
    return _CONFIGURATION.format(name="CalcAddIns", content=addin)


def _menu() -> str:
    """The Chess menu, as a configuration file."""
    shown_in = "com.sun.star.sheet.SpreadsheetDocument,com.sun.star.frame.StartModule"
    chess = _node(IDENTIFIER, _submenu(_menu_entries()), Title="~Chess", Context=shown_in)
    content = _group("AddonUI", [_group("OfficeMenuBar", [chess])])
    return _CONFIGURATION.format(name="Addons", content=content)


def _menu_entries() -> Iterator[_MenuEntry]:
    for submenu, items in groupby(MENU, key=lambda item: item.submenu):
        if submenu:
            yield _MenuEntry(submenu, "", _submenu(map(_entry, items)))
            continue
        for item in items:
            if item.starts_group:
                yield _MenuEntry("", "private:separator")
            yield _entry(item)


def _entry(item: MenuItem) -> _MenuEntry:
    return _MenuEntry(item.label, f"service:{MENU_SERVICE}?{item.key}")


def _submenu(entries: Iterable[_MenuEntry]) -> str:
    """LibreOffice orders the entries by their nodes' names."""
    nodes = (
        _node(f"entry{position:02}", entry.submenu, Title=entry.title, URL=entry.url)
        for position, entry in enumerate(entries)
    )
    return _group("Submenu", nodes)


def _signature(function: WorksheetFunction[Any]) -> str:
    """An argument of type `any` can be left out and is the fastest, but gets a lone blank as 0."""
    parameters = [f"[in] {_WORKBOOK} workbook"]
    for position, argument in enumerate(function.arguments.values()):
        kind = "sequence<sequence<string> >" if argument.blank_is_not_zero else "any"
        parameters.append(f"[in] {kind} argument{position}")
    answer = "sequence<sequence<any> >" if function.returns_table else "any"
    return f" {answer} {function.name}({', '.join(parameters)});\n"


def _function_node(function: WorksheetFunction[Any]) -> str:
    parameters = (
        _node(f"argument{position}", DisplayName=name, Description=argument.help)
        for position, (name, argument) in enumerate(function.arguments.items())
    )
    return _node(
        function.name,
        _group("Parameters", parameters),
        DisplayName=function.name,
        CompatibilityName=function.name,  # The name in .xlsx files.
        Description=function.summary,
        Category="Add-In",  # An extension cannot make a category of its own.
    )


def _node(name: str, *groups: str, **properties: str) -> str:
    content = "".join(_property(key, value) for key, value in properties.items())
    return f'<node oor:name="{name}" oor:op="replace">\n{content}{"".join(groups)}</node>\n'


def _group(name: str, nodes: Iterable[str]) -> str:
    return f'<node oor:name="{name}">\n{"".join(nodes)}</node>\n'


def _property(name: str, value: str) -> str:
    can_be_translated = name in ("DisplayName", "CompatibilityName", "Description", "Title")
    language = ' xml:lang="en-US"' if can_be_translated else ""
    return f' <prop oor:name="{name}"><value{language}>{escape(value)}</value></prop>\n'
