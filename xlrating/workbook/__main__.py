"""`python -m xlrating.workbook FOLDER` rebuilds the ready-made workbooks."""

import sys
from pathlib import Path

from xlrating.saving import save
from xlrating.workbook.catalog import ready_made
from xlrating.xlsx.package import read_parts


def stale(folder: Path) -> dict[Path, bytes]:
    """The files that are missing or differ in more than their time stamps, as they should be."""

    def timeless(content: bytes) -> object:
        return read_parts(content) | {"docProps/core.xml": b""}

    built = {folder / name: content for name, content in ready_made()}
    return {
        path: content
        for path, content in built.items()
        if not path.exists() or timeless(path.read_bytes()) != timeless(content)
    }


if __name__ == "__main__":
    files = stale(Path(sys.argv[1] if sys.argv[1:] else "workbook_templates"))
    save(files, overwrite=True)
    print(*files or ["All are current."], sep="\n")
