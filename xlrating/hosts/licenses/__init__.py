"""The license texts that must go with any copy of a library.

A text file here is the license in the source of a library whose wheel leaves it out.
"""

import re
from collections.abc import Iterable
from importlib.metadata import Distribution
from pathlib import Path

from xlrating.errors import FileError

_LICENSE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)


def license_texts(libraries: Iterable[Distribution]) -> str:
    """Each library's licenses, under its name and version."""
    return "".join(titled(f"{each.name} {each.version}", _license_of(each)) for each in libraries)


def titled(title: str, text: str) -> str:
    """One section of a file of licenses."""
    return f"{title}\n{'=' * len(title)}\n\n{text.strip()}\n\n\n"


def _license_of(library: Distribution) -> str:
    paths = [Path(file.locate()) for file in library.files or [] if _LICENSE_FILE.match(file.name)]
    paths.append(Path(__file__).with_name(f"{library.name}.txt"))
    texts = [path.read_text("utf-8", errors="replace") for path in paths if path.is_file()]
    if not texts:
        raise FileError(f"{library.name} comes with no license text, so it cannot be passed on.")
    return "\n".join(dict.fromkeys(texts))
