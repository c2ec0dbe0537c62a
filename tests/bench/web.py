#!/usr/bin/env python3
"""The exported page: its size, its first frame, the cost of a frame, and its memory.

The page and the native program play the same replay of the game, with its sound. The native time
is the least CPU time of its rounds, beyond that of a run of one frame. The page has only a wall
clock, so each ten frames count at the least that they took in any round. Memory is that of the
two WebAssembly instances.
"""

import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from support import ROOT, SPRAT

sys.path.append(str(ROOT / "tests/ports"))
from browser import Browser  # noqa: E402

GAME = ROOT / "carts/curious-fishing.cart"
FRAMES, ROUNDS = 2000, 5


def run(*command):
    subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL)


def native_ms(*options):
    def once():
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        run(SPRAT, "run", GAME, "--headless", *options)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return 1000 * (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)
    return min(once() for _ in range(ROUNDS))


def show(name, value, target):
    print(f"{name:40}{value:9.2f}{target:9.2f}" + "  over" * (value > target))


def measure(name, page, replay, native):
    browser = Browser(name)
    waits, times = [], []
    try:
        browser.resize(512, 512)
        for _ in range(ROUNDS):
            browser.open(page.as_uri())
            browser.wait("probe.isReady && !!probe.source")
            browser.click("#cover")
            waits.append(browser.wait("probe.views && probe.firstFrameMs - probe.tapMs"))
        # These rounds share the page's compiled code, which the browser improves as a game goes on.
        for _ in range(ROUNDS):
            browser.value(f"probe.dropReplay({replay.read_text()!r})")
            browser.wait("probe.isReady")
            browser.value(f"probe.rush({FRAMES}, false)")
            memory = browser.wait("probe.rushed?.memory")
            assert not browser.value("probe.failure()")
            times.append(browser.value("probe.rushed.batchesMs"))
    finally:
        browser.close()
    show(f"{name}: tap to first frame, median ms", statistics.median(waits), 300)
    show(f"{name}: a frame, against the native one", sum(map(min, zip(*times))) / native, 2.5)
    show(f"{name}: memory, MiB", memory / 2**20, 64)


def main():
    with tempfile.TemporaryDirectory(prefix="sprat-bench-") as name:
        folder = Path(name)
        run(ROOT / "run", "export", GAME, "-o", folder / "game.html")
        run(SPRAT, "new", folder / "small")
        run(SPRAT, "export", folder / "small.cart", "-o", folder / "small.html")
        replay = folder / "a.replay"
        run(SPRAT, "run", GAME, "--headless", "--monkey", "--frames", FRAMES, "--record", replay)
        native = native_ms("--replay", replay) - native_ms("--frames", 1)
        print(f"{'':40}{'measured':>9}{'target':>9}")
        for page, target in ("game", 1000), ("small", 650):
            show(f"{page}.html, KB", (folder / f"{page}.html").stat().st_size / 1000, target)
        for browser in "chromium", "firefox":
            measure(browser, folder / "game.html", replay, native)


if __name__ == "__main__":
    main()
