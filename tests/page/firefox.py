"""Headless Firefox, driven through Marionette, its own WebDriver server."""

import base64
import json
import os
import pathlib
import shutil
import socket
import subprocess
import tempfile

import harness
from browser import PATIENCE, Browser

PREFERENCES = {"marionette.port": 0, "network.dns.disabled": True, "general.smoothScroll": False}
KEY_CHARACTERS = {"Tab": "\ue004", "Enter": "\ue006", "Escape": "\ue00c", "End": "\ue010", "Home": "\ue011"}
KEY_CHARACTERS.update(ArrowLeft="\ue012", ArrowUp="\ue013", ArrowRight="\ue014", ArrowDown="\ue015")
WATCH_ERRORS = "window.errors = [], addEventListener('error', event => window.errors.push(event.message))"


class Firefox(Browser):
    program = shutil.which("firefox-esr") or shutil.which("firefox")

    def __init__(self):
        self.profile = pathlib.Path(tempfile.mkdtemp(prefix="ticktree-browser-"))
        lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in PREFERENCES.items()]
        (self.profile / "user.js").write_text("".join(lines))
        self.process = subprocess.Popen(
            [self.program, "--headless", "--marionette", "--no-remote", "--profile", self.profile],
            env={**os.environ, "HOME": str(self.profile)},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        port = self.profile / "MarionetteActivePort"
        harness.wait_until(lambda: port.exists() and port.read_text(), "Firefox to listen", PATIENCE)
        self.connection = socket.create_connection(("127.0.0.1", int(port.read_text())), PATIENCE)
        self.answers = self.connection.makefile("rb")
        self.receive()  # its greeting
        self.call("WebDriver:NewSession")

    def close(self):
        self.answers.close()
        self.connection.close()
        self.process.terminate()
        self.process.wait()
        shutil.rmtree(self.profile, ignore_errors=True)

    def receive(self):
        """A message is its length, a colon, and JSON."""
        length = b""
        while (byte := self.answers.read(1)) != b":":
            if not byte:
                raise RuntimeError("Firefox ended")
            length += byte
        return json.loads(self.answers.read(int(length)))

    def call(self, command, **parameters):
        request = json.dumps([0, 1, command, parameters]).encode()
        self.connection.sendall(b"%d:%b" % (len(request), request))
        _, _, error, result = self.receive()
        if error:
            raise RuntimeError(f"{command} {parameters}: {error['message']}")
        return result

    def errors(self):
        """Since the page was loaded. An error before that leaves it without its footer."""
        return self.evaluate("window.errors")

    def requests(self):
        return set(self.evaluate("[location.href, ...performance.getEntriesByType('resource').map(it => it.name)]"))

    def open(self, path, view="", width=1400):
        """Firefox makes no window narrower than about 500 pixels."""
        self.call("WebDriver:SetWindowRect", width=width, height=1000)
        if view:  # or Marionette may not wait for the page
            self.call("WebDriver:Navigate", url="about:blank")
        self.call("WebDriver:Navigate", url=self.address_of(path, view))
        self.evaluate(WATCH_ERRORS)

    def reload(self):
        self.call("WebDriver:Refresh")
        self.evaluate(WATCH_ERRORS)

    def evaluate(self, expression):
        return self.call("WebDriver:ExecuteScript", script=f"return ({expression})", args=[])["value"]

    def act(self, kind, *actions):
        if kind == "key":
            source = {"type": kind}
        else:
            source = {"type": "pointer", "parameters": {"pointerType": kind}}
        self.call("WebDriver:PerformActions", actions=[{"id": kind, "actions": actions, **source}])

    def move_to(self, x, y):
        self.act("mouse", {"type": "pointerMove", "x": x, "y": y})

    def click_at(self, x, y, times, device="mouse"):
        self.call("WebDriver:ReleaseActions")  # or this would count as a double click with the last
        click = [{"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]
        self.act(device, {"type": "pointerMove", "x": x, "y": y}, *click * times)

    def tap_at(self, x, y):
        self.click_at(x, y, 1, "touch")

    def press(self, *keys):
        self.type(KEY_CHARACTERS[key] for key in keys)

    def type(self, text):
        self.act("key", *({"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")))

    def print(self):
        """Returns a PDF on A4."""
        return base64.b64decode(self.call("WebDriver:Print", page={"width": 21, "height": 29.7})["value"])

    def screenshot(self, path):
        path.write_bytes(base64.b64decode(self.call("WebDriver:TakeScreenshot", full=True)["value"]))
