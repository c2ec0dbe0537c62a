"""Drives Chromium and Firefox through WebDriver BiDi, with their own networking off."""

import base64
import json
import os
import re
import shutil
import signal
import subprocess
import tempfile
import time
import urllib.request
from pathlib import Path

import websocket

PROBE = (Path(__file__).parent / "probe.js").read_text()
WAIT_SECONDS = int(os.environ.get("SPRAT_WAIT_SECONDS", 40))

CHROMIUM_FLAGS = """
    --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --disable-breakpad --no-pings --no-proxy-server
    --autoplay-policy=document-user-activation-required
""".split() + ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"]

FIREFOX_PREFERENCES = {
    "app.normandy.enabled": False,
    "app.update.enabled": False,
    "browser.download.alwaysOpenPanel": False,  # it would take the focus from the page
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "toolkit.telemetry.enabled": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "privacy.reduceTimerPrecision": False,
    "dom.w3c_touch_events.enabled": 1,
}

# WebDriver's characters for the keys that type nothing.
KEYS = {"Left": "\ue012", "Up": "\ue013", "Right": "\ue014", "Down": "\ue015", "Enter": "\ue006",
        "Escape": "\ue00c", "Space": " ", "Backspace": "\ue003"}


class Browser:
    """One tab. `context` is the tab, or the frame that enter_frame() has chosen."""

    def __init__(self, name):
        self.name, self.serial = name, 0
        self.scratch = tempfile.TemporaryDirectory(prefix="sprat-browser-",
                                                   ignore_cleanup_errors=True)
        self.downloads = Path(self.scratch.name) / "downloads"
        self.downloads.mkdir()
        self.process = None
        try:
            getattr(self, f"start_{name}")()
            self.tab = self.context = self.send("browsingContext.create", type="tab")["context"]
            self.send("browsingContext.activate", context=self.tab)
            self.send("script.addPreloadScript", functionDeclaration=f"() => {{ {PROBE} }}")
        except BaseException:
            self.close()
            raise

    def launch(self, command, pattern, **environment):
        log = Path(self.scratch.name) / "log"
        with log.open("w") as out:
            self.process = subprocess.Popen(
                command, stdout=out, stderr=out, start_new_session=True,
                env={**os.environ, "HOME": self.scratch.name, **environment})
        return wait_for(lambda: re.search(pattern, log.read_text()), log.read_text)[1]

    def connect(self, address):
        self.socket = websocket.create_connection(address, suppress_origin=True, timeout=120,
                                                  http_no_proxy=["127.0.0.1", "localhost"])

    def start_chromium(self):
        port = self.launch(["chromedriver", "--port=0"], r"successfully on port (\d+)")
        flags = [*CHROMIUM_FLAGS, f"--user-data-dir={self.scratch.name}/profile"]
        options = {"binary": shutil.which("chromium"),
                   "args": flags + ["--no-sandbox"] * (os.geteuid() == 0),
                   "prefs": {"download.default_directory": str(self.downloads)}}
        wanted = {"webSocketUrl": True, "goog:chromeOptions": options}
        request = json.dumps({"capabilities": {"alwaysMatch": wanted}}).encode()
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"http://127.0.0.1:{port}/session", request) as answer:
            self.connect(json.load(answer)["value"]["capabilities"]["webSocketUrl"])

    def start_firefox(self):
        profile = Path(self.scratch.name) / "profile"
        profile.mkdir()
        preferences = {**FIREFOX_PREFERENCES, "browser.download.folderList": 2,
                       "browser.download.dir": str(self.downloads)}
        (profile / "user.js").write_text("".join(
            f"user_pref({json.dumps(key)}, {json.dumps(value)});\n"
            for key, value in preferences.items()))
        # Firefox plays only into a device, so it gets a sound server with one that goes nowhere.
        sound_socket = f"{self.scratch.name}/sound"
        script = 'pulseaudio -n --exit-idle-time=-1 --use-pid-file=no -L module-null-sink ' \
                 '-L "module-native-protocol-unix auth-anonymous=1 socket=$0" & exec "$@"'
        address = self.launch(
            ["sh", "-c", script, sound_socket, shutil.which("firefox-esr") or "firefox",
             "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"],
            r"BiDi listening on (\S+)", PULSE_SERVER=f"unix:{sound_socket}",
            XDG_RUNTIME_DIR=self.scratch.name, MOZ_CRASHREPORTER_DISABLE="1",
            MOZ_REMOTE_SETTINGS_DEVTOOLS="1")
        self.connect(f"{address}/session")
        self.send("session.new", capabilities={})

    def close(self):
        if self.process:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
        self.scratch.cleanup()

    def send(self, method, /, **parameters):
        self.serial += 1
        self.socket.send(json.dumps({"id": self.serial, "method": method, "params": parameters}))
        while (answer := json.loads(self.socket.recv())).get("id") != self.serial:
            pass
        if "error" in answer:
            raise RuntimeError(f"{method}: {answer['error']}: {answer['message']}")
        return answer["result"]

    def resize(self, width, height, ratio=1, touch=False):
        """Firefox has no switch for a touch screen, and learns of one from the first tap."""
        self.send("browsingContext.setViewport", context=self.tab, devicePixelRatio=ratio,
                  viewport={"width": width, "height": height})
        if self.name == "chromium":
            session = self.send("goog:cdp.getSession", context=self.tab)["session"]
            self.send("goog:cdp.sendCommand", method="Emulation.setTouchEmulationEnabled",
                      params={"enabled": touch, "maxTouchPoints": 5}, session=session)

    def open(self, address):
        self.context = self.tab
        self.send("input.releaseActions", context=self.tab)
        self.send("browsingContext.navigate", context=self.tab, url=address, wait="complete")

    def enter_frame(self):
        def frames():
            return self.send("browsingContext.getTree", root=self.tab)["contexts"][0]["children"]
        self.context = wait_for(frames, lambda: "no frame")[0]["context"]

    def value(self, expression, context=None):
        """Evaluates it, waits for any promise, and returns the result through JSON."""
        result = self.send(
            "script.evaluate", target={"context": context or self.context}, awaitPromise=True,
            expression=f"(async () => JSON.stringify(await ({expression}) ?? null))()")
        if result["type"] != "success":
            raise RuntimeError(f"{expression}: {result['exceptionDetails']['text']}")
        return json.loads(result["result"]["value"])

    def wait(self, expression):
        return wait_for(lambda: self.value(expression), lambda: (expression[:200], self.value(
            "[probe.lines.slice(-9), probe.errors, probe.failure(), probe.fault()]")))

    def act(self, *sources):
        self.send("input.performActions", context=self.context, actions=list(sources))

    def keys(self, steps):
        """As "z +Left -Left": a press and a release, or only one of them."""
        actions = []
        for step in steps.split():
            key = KEYS.get(step.lstrip("+-"), step.lstrip("+-"))
            kinds = {"+": ["keyDown"], "-": ["keyUp"]}.get(step[0], ["keyDown", "keyUp"])
            actions += [{"type": kind, "value": key} for kind in kinds]
        self.act({"type": "key", "id": "keys", "actions": actions})

    def place(self, element, across=0.5, down=0.5):
        """A point within the element."""
        box = self.value(f"document.querySelector('{element}').getBoundingClientRect()")
        return round(box["x"] + across * box["width"]), round(box["y"] + down * box["height"])

    def point(self, device, *steps):
        """`device` is "mouse" or a finger's name. A step is a place, "down" or "up"."""
        actions = [{"type": f"pointer{step.title()}", "button": 0} if isinstance(step, str)
                   else {"type": "pointerMove", "x": step[0], "y": step[1]} for step in steps]
        self.act({"type": "pointer", "id": device, "actions": actions,
                  "parameters": {"pointerType": "mouse" if device == "mouse" else "touch"}})

    def click(self, element, *shares, device="mouse"):
        self.point(device, self.place(element, *shares), "down", "up")

    def choose_file(self, element, path):
        node = self.send("script.evaluate", target={"context": self.context}, awaitPromise=False,
                         expression=f"document.querySelector('{element}')")["result"]
        self.send("input.setFiles", context=self.context, files=[str(path)],
                  element={"sharedId": node["sharedId"]})

    def screenshot(self):
        return base64.b64decode(
            self.send("browsingContext.captureScreenshot", context=self.tab)["data"])


def wait_for(find, describe):
    deadline = time.monotonic() + WAIT_SECONDS
    while not (found := find()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting: {describe()}")
        time.sleep(0.04)
    return found
