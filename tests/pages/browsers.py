"""Chromium and Firefox, driven by WebDriver BiDi. They open only the tests' own files."""

import base64
import json
import os
import re
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager
from urllib.request import ProxyHandler, build_opener

from websockets.sync.client import connect

from tests.hosts.office import unavailable

TAB, ENTER, ESCAPE, DOWN = "\ue004", "\ue007", "\ue00c", "\ue015"
CHROMIUM_FLAGS = [
    "--headless", "--disable-gpu", "--no-first-run", "--disable-background-networking",
    "--disable-component-update", "--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND",
]  # fmt: skip
FIREFOX_PREFERENCES = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "datareporting.policy.dataSubmissionEnabled": False,
}


class Browser:
    def __init__(self, socket):
        self._socket = socket
        self._context = None

    def send(self, method, **parameters):
        self._socket.send(json.dumps({"id": 1, "method": method, "params": parameters}))
        while "id" not in (answer := json.loads(self._socket.recv(timeout=120))):
            pass
        if answer["type"] == "error":
            raise RuntimeError(answer["message"])
        return answer["result"]

    def _in_tab(self, method, **parameters):
        return self.send(method, context=self._context, **parameters)

    def open(self, file, address="", size=(1366, 768)):
        """In a new tab, so that nothing is left of the page before."""
        earlier = self._context
        self._context = self.send("browsingContext.create", type="tab")["context"]
        if earlier:
            self.send("browsingContext.close", context=earlier)
        self._in_tab("browsingContext.navigate", url=file.as_uri() + address, wait="complete")
        self._in_tab("browsingContext.setViewport", viewport={"width": size[0], "height": size[1]})

    def reload(self):
        self._in_tab("browsingContext.reload", wait="complete")

    def value(self, expression):
        """Of JavaScript, two frames on, when the page has dealt with any event."""
        frame = "new Promise(requestAnimationFrame)"
        script = f"{frame}.then(() => {frame}).then(() => JSON.stringify(({expression}) ?? null))"
        target = {"context": self._context}
        answer = self.send("script.evaluate", expression=script, target=target, awaitPromise=True)
        assert answer["type"] == "success", answer["exceptionDetails"]["text"]
        return json.loads(answer["result"]["value"])

    def shown(self, selector):
        """The text of each of these elements that is not hidden."""
        visible = f"[...document.querySelectorAll({selector!r})].filter(e => e.checkVisibility())"
        return [" ".join(text.split()) for text in self.value(f"{visible}.map(e => e.innerText)")]

    def press(self, keys):
        actions = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self._in_tab(
            "input.performActions", actions=[{"type": "key", "id": "keys", "actions": actions}]
        )

    def picture(self):
        return base64.b64decode(self._in_tab("browsingContext.captureScreenshot")["data"])

    def pdf(self):
        margins = dict.fromkeys(("top", "right", "bottom", "left"), 1.27)
        return base64.b64decode(self._in_tab("browsingContext.print", margin=margins)["data"])

    def printed(self):
        """The text of each sheet of paper."""
        command = ["pdftotext", "-layout", "-", "-"]
        text = subprocess.run(command, input=self.pdf(), capture_output=True, check=True).stdout
        return text.decode().split("\f")[:-1]


@contextmanager
def chromium(folder):
    flags = [*CHROMIUM_FLAGS, f"--user-data-dir={folder}/profile"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags.append("--no-sandbox")
    options = {"webSocketUrl": True, "goog:chromeOptions": {"args": flags}}
    with _started(["chromedriver", "--port=0"], r"successfully on port (\d+)", folder) as port:
        request = json.dumps({"capabilities": {"alwaysMatch": options}}).encode()
        with build_opener(ProxyHandler({})).open(
            f"http://127.0.0.1:{port}/session", request
        ) as reply:
            address = json.load(reply)["value"]["capabilities"]["webSocketUrl"]
        with connect(address, max_size=None, proxy=None) as socket:
            yield Browser(socket)


@contextmanager
def firefox(folder):
    lines = (
        f'user_pref("{name}", {json.dumps(to)});\n' for name, to in FIREFOX_PREFERENCES.items()
    )
    (folder / "user.js").write_text("".join(lines))
    command = ["firefox-esr", "--headless", "--profile", folder, "--remote-debugging-port=0"]
    with (
        _started(command, r"listening on (ws://\S+)\n", folder) as address,
        connect(f"{address}/session", max_size=None, proxy=None) as socket,
    ):
        browser = Browser(socket)
        browser.send("session.new", capabilities={})
        yield browser


@contextmanager
def _started(command, announcement, folder):
    """Runs a program until the block ends, and gives the address that it announces."""
    if not (shutil.which(command[0]) and shutil.which("pdftotext")):
        unavailable(f"{command[0]} or pdftotext is not installed; see .ci/browsers.sh")
    log = folder / "log.txt"
    with log.open("w") as output:
        environment = os.environ | {"HOME": str(folder)}
        process = subprocess.Popen(
            command, stdout=output, stderr=output, env=environment, start_new_session=True
        )
    try:
        deadline = time.monotonic() + 120
        while not (found := re.search(announcement, log.read_text())):
            assert process.poll() is None, log.read_text()
            assert time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        yield found[1]
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()
