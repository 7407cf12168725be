"""Running a function in the Windows Python that .ci/windows-python.sh sets up under wine."""

import os
import pickle
import shutil
import subprocess
import sys
import traceback
from pathlib import Path
from tempfile import TemporaryDirectory

PROJECT = Path(__file__).resolve().parents[3]
HOME = PROJECT / ".hosts" / "windows"
NOT_READY = "there is no Windows Python: run .ci/windows-python.sh"
NO_PIPES = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
"""Wine's background services would hold a pipe open."""


def is_ready():
    return (HOME / "ready").exists() and shutil.which("wine") is not None


def on_windows(function, *arguments):
    """The function's module must import there, where pytest is not installed."""
    with TemporaryDirectory() as folder:
        job = Path(folder, "job")
        job.write_bytes(pickle.dumps((function, arguments)))
        command = ["wine", HOME / "python" / "python.exe", "-I", "-m", __name__, windows_path(job)]
        settings = environment(HOME / "prefix")
        subprocess.run(command, env=settings, timeout=300, check=True, **NO_PIPES)
        failure, answer = pickle.loads(job.read_bytes())
    assert not failure, failure
    return answer


def environment(prefix):
    """For wine, with no screen and none of this machine's settings for Python."""
    inherited = {name: os.environ[name] for name in ("PATH", "HOME", "USER") if name in os.environ}
    return inherited | {
        "WINEPREFIX": str(prefix),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
        "LC_ALL": "C.UTF-8",
    }


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


def _work(job):
    try:
        function, arguments = pickle.loads(job.read_bytes())
        job.write_bytes(pickle.dumps(("", function(*arguments))))
    except Exception:
        job.write_bytes(pickle.dumps((traceback.format_exc(), None)))


if __name__ == "__main__":
    _work(Path(sys.argv[1]))
