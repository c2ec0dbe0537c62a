#!/usr/bin/env python3
"""Times a whole frame of each of Tumble's levels, over the run that takes every shell."""

import subprocess
import sys
import tempfile
from pathlib import Path

from support import BUILD, ROOT

sys.path.append(str(ROOT / "tests/tumble"))
from tumble import LEVELS, as_lua, cart_with, holds  # noqa: E402

TARGET_MS = 1
WARMING_FRAMES = 10
RUN = """
require("tumble.main")
local moves, screens, start = %s, require("tumble.screens"), _init
function btn() return moves:byte(screens.age) end
function _init()
  start()
  screens.go("play", %d)
end"""


def main():
    times = []
    for number, level in enumerate(LEVELS, 1):
        frames = sum(count for _, count in holds("shells", level)) - WARMING_FRAMES
        with tempfile.TemporaryDirectory(prefix="sprat-bench-") as folder:
            cart = cart_with(RUN % (as_lua("shells", level), number), Path(folder))
            command = [BUILD / "tests/bench/time-frame", cart, str(frames)]
            times.append(float(subprocess.check_output(command)) / 1000)
        print(f"Tumble's {level} takes {times[-1]:.2f} ms a frame, against {TARGET_MS}")
    return int(max(times) > TARGET_MS)


if __name__ == "__main__":
    sys.exit(main())
