"""A private X display with a window manager, for tests and benchmarks of the real window."""

import os
import struct
import subprocess
import time

from PIL import Image

PATIENCE_SECONDS = 60


def wait_for(condition, what):
    """Returns the condition's first true value. No test depends on how long that takes."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(0.03)
    return value


class Desktop:
    WIDTH, HEIGHT = 800, 600

    def __init__(self, folder):
        self.framebuffer = folder / "Xvfb_screen0"
        self.server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", f"{self.WIDTH}x{self.HEIGHT}x24", "-fbdir",
             folder, "-nolisten", "tcp", "-nocursor", "-noreset"],
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        self.name = ":" + self.server.stdout.readline().strip()
        self.environment = {**os.environ, "DISPLAY": self.name, "HOME": str(folder)}
        ready = folder / "ready"
        self.manager = subprocess.Popen(["openbox", "--startup", f"touch '{ready}'"],
                                        env=self.environment, stderr=subprocess.DEVNULL)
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
        return Image.frombytes("RGB", (self.WIDTH, self.HEIGHT),
                               data[header[0] + 12 * header[19]:], "raw", "BGRX")
