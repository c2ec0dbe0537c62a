"""A private X display with a window manager, for tests and benchmarks of the real window."""

import os
import struct
import subprocess
import tempfile
import time
from pathlib import Path

from PIL import Image
from support import SPRAT, SpratTest

PATIENCE_SECONDS = 60


def wait_for(condition, what):
    """Returns the condition's first true value. No test depends on how long that takes, so a file
    that it reads need not exist at first."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            if value := condition():
                return value
        except FileNotFoundError:
            if time.monotonic() > deadline:
                raise
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(0.03)


class Desktop:
    def __init__(self, folder, width=800, height=600):
        self.size = (width, height)
        self.framebuffer = folder / "Xvfb_screen0"
        self.server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", f"{width}x{height}x24", "-fbdir",
             folder, "-nolisten", "tcp", "-nocursor", "-noreset"],
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        self.name = ":" + self.server.stdout.readline().strip()
        self.environment = {**os.environ, "DISPLAY": self.name, "HOME": str(folder)}
        ready = folder / "ready"
        self.manager = subprocess.Popen(["openbox", "--startup", f"touch '{ready}'"],
                                        env=self.environment, stdout=subprocess.DEVNULL,
                                        stderr=subprocess.DEVNULL)
        wait_for(ready.exists, "the window manager")

    def close(self):
        for process in (self.manager, self.server):
            process.terminate()
            process.communicate()

    def run(self, *command):
        return subprocess.run(list(map(str, command)), env=self.environment, capture_output=True,
                              text=True, timeout=PATIENCE_SECONDS).stdout.strip()

    def xdotool(self, *arguments):
        return self.run("xdotool", *arguments)

    def picture(self):
        """The whole display. Xvfb keeps it in a file, after an XWD header and colour table."""
        data = self.framebuffer.read_bytes()
        header = struct.unpack_from(">25I", data)
        return Image.frombytes("RGB", self.size, data[header[0] + 12 * header[19]:], "raw", "BGRX")


class WindowTest(SpratTest):
    """Runs sprat on a display that the class shares."""

    DISPLAY_SIZE = (800, 600)

    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory(prefix="sprat-desktop-")
        cls.addClassCleanup(scratch.cleanup)
        cls.desktop = Desktop(Path(scratch.name), *cls.DISPLAY_SIZE)
        cls.addClassCleanup(cls.desktop.close)

    def setUp(self):
        super().setUp()
        # Drivers keep memory until the program ends, which is no leak of Sprat's.
        self.environment.update(DISPLAY=self.desktop.name, SDL_AUDIODRIVER="dummy",
                                ASAN_OPTIONS="exitcode=99:detect_leaks=0", SDL_VIDEODRIVER="x11",
                                SDL_RENDER_DRIVER="software", SDL_FRAMEBUFFER_ACCELERATION="0")
        self.data = self.folder / "data/sprat"

    def spawn(self, *command):
        with open(self.folder / "log", "w") as log:
            self.process = subprocess.Popen(list(map(str, command)), cwd=self.folder,
                                            env=self.environment, stdout=log, stderr=log)
        self.addCleanup(self.process.wait)
        self.addCleanup(self.process.kill)

    def launch(self, *arguments, program=SPRAT):
        self.spawn(program, *arguments)
        wait_for(lambda: self.desktop.xdotool("getactivewindow", "getwindowpid")
                 == str(self.process.pid), "the window")
        # As it takes the focus, SDL asks which modifiers are down now, and gives them to any older
        # keys that are still waiting. So it gets time to do that before any key.
        time.sleep(0.3)

    def keys(self, names):
        self.desktop.xdotool("key", "--delay", 40, *names.split())

    def log(self):
        return (self.folder / "log").read_text()

    def wait_for_log(self, text):
        wait_for(lambda: text in self.log(), f"{text!r} in the output")

    def finish(self, key="ctrl+q", status=0):
        self.keys(key)
        self.assertEqual(self.process.wait(PATIENCE_SECONDS), status, self.log())
