#!/usr/bin/env python3
"""The share of a core that the game takes in a window, with its music playing.

Under Xvfb the program itself scales and copies each picture. That cost is measured with a cart
that only changes one pixel, and taken off.
"""

import resource
import subprocess
import tempfile
from pathlib import Path

from desktop import Desktop
from support import ROOT, SPRAT

FRAMES = 600
TARGET_PERCENT = 5
IDLE_CART = "sprat cart 1\n__lua__\nfunction _update60() pset(0, 0, pget(0, 0) + 1) end\n"


def percent_of_a_core(desktop, cart, *arguments):
    environment = {**desktop.environment, "SDL_AUDIODRIVER": "dummy", "SDL_VIDEODRIVER": "x11",
                   "SDL_RENDER_DRIVER": "software", "SDL_FRAMEBUFFER_ACCELERATION": "0",
                   "XDG_DATA_HOME": desktop.environment["HOME"]}
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([SPRAT, cart, "--scale", "3", "--frames", str(FRAMES), *arguments],
                   env=environment, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return 100 * seconds / (FRAMES / 60)


def main():
    with tempfile.TemporaryDirectory(prefix="sprat-bench-") as name:
        folder, game = Path(name), ROOT / "carts/curious-fishing.cart"
        (folder / "idle.cart").write_text(IDLE_CART)
        desktop = Desktop(folder)
        try:
            display = percent_of_a_core(desktop, folder / "idle.cart")
            print(f"The software display takes {display:.1f}% of a core")
            print(f"{'':14}{'% more':>8}{'target':>8}")
            for scene, arguments in (("title", []), ("first level", ["--press", "5:o"])):
                more = percent_of_a_core(desktop, game, *arguments) - display
                print(f"{scene:14}{more:8.1f}{TARGET_PERCENT:8.1f}"
                      + "  over" * (more > TARGET_PERCENT))
        finally:
            desktop.close()


if __name__ == "__main__":
    main()
