"""What xlrating keeps for one user, in a folder that no other user can open."""

import os
from pathlib import Path


def private_folder() -> Path:
    """Make the folder if it is not there. On Windows, all of LOCALAPPDATA is private."""
    home = os.environ.get("XDG_DATA_HOME") or os.environ.get("LOCALAPPDATA")
    folder = Path(home or Path.home() / ".local/share", "xlrating")
    folder.mkdir(parents=True, exist_ok=True)
    if os.name == "posix":
        folder.chmod(0o700)
    return folder
