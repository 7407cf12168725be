"""The extension file (.oxt): the functions and the menu, with all the code that they need."""

import re
import zlib
from collections.abc import Iterator
from importlib import import_module
from importlib.metadata import distribution
from pathlib import Path

from xlrating import __version__
from xlrating.hosts.libreoffice.declarations import function_help, function_types, menu
from xlrating.hosts.libreoffice.names import (
    FUNCTIONS_SERVICE,
    IDENTIFIER,
    LIBRARIES,
    MENU_SERVICE,
    OLDEST_VERSION,
)
from xlrating.hosts.licenses import license_texts

_FOR_OTHER_HOSTS = re.compile(r"xlrating/(__main__|cli|hosts/(excel|lite|udfs|conversion))\b")
_MANIFEST = """\
<m:manifest xmlns:m="http://openoffice.org/2001/manifest">
 <m:file-entry m:full-path="functions.idl"
  m:media-type="application/vnd.sun.star.uno-typelibrary;type=RDB"/>
 <m:file-entry m:full-path="xlrating.components"
  m:media-type="application/vnd.sun.star.uno-components"/>
 <m:file-entry m:full-path="functions.xcu"
  m:media-type="application/vnd.sun.star.configuration-data"/>
 <m:file-entry m:full-path="menu.xcu"
  m:media-type="application/vnd.sun.star.configuration-data"/>
</m:manifest>
"""
_COMPONENTS = f"""\
<components xmlns="http://openoffice.org/2010/uno-components">
 <component loader="com.sun.star.loader.Python" uri="component.py">
  <implementation name="{FUNCTIONS_SERVICE}"><service name="{FUNCTIONS_SERVICE}"/></implementation>
  <implementation name="{MENU_SERVICE}"><service name="{MENU_SERVICE}"/></implementation>
 </component>
</components>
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
    """It ends in a checksum of the code, so that any older copy is seen to be out of date."""
    return f"{__version__}.{zlib.crc32(b''.join(parts.values()))}"


def _contents() -> dict[str, bytes]:
    libraries = [distribution(name) for name in LIBRARIES]
    texts = {
        "META-INF/manifest.xml": _MANIFEST,
        "xlrating.components": _COMPONENTS,
        "functions.idl": function_types(),
        "functions.xcu": function_help(),
        "menu.xcu": menu(),
        "LICENSES.txt": license_texts([distribution("xlrating"), *libraries]),
    }
    parts = {name: text.encode() for name, text in texts.items()}
    for package in ("xlrating", *LIBRARIES):
        parts |= {f"pythonpath/{name}": path.read_bytes() for name, path in _files_of(package)}
    parts["component.py"] = parts.pop("pythonpath/xlrating/hosts/libreoffice/component.py")
    return parts


def _files_of(package: str) -> Iterator[tuple[str, Path]]:
    """Without what is compiled, since LibreOffice's Python may be another version."""
    folder = Path(import_module(package).__path__[0])
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder.parent).as_posix()
        is_compiled = path.suffix in (".pyc", ".so", ".pyd")
        if path.is_file() and not is_compiled and not _FOR_OTHER_HOSTS.match(name):
            yield name, path
