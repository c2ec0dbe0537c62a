#!/usr/bin/env python3
"""Times stepping back and jumping in long runs, and saving a large table in every frame."""

import subprocess
import tempfile
from pathlib import Path

from support import BUILD, ROOT

TOOLS = BUILD / "tests/bench"
HALF_FRAME_US = 8333
BUSY = """sprat cart 1
__lua__
local dots = {}
for i = 1, %d do dots[i] = {x = rnd(128), y = rnd(128), dx = rnd(2) - 1} end
function _draw()
  cls()
  for i, dot in ipairs(dots) do
    dot.x = (dot.x + dot.dx) %% 128
    if i %% 50 == 0 then dots[i] = {x = dot.x, y = rnd(128), dx = dot.dx} end
    for j = 1, 8 do pset(dot.x + j, dot.y + sin(dot.x / 99) * j, i) end
  end
end
function _update60() end
"""
SAVER = """sprat cart 1
id: points
__lua__
local points = {}
for i = 1, 5000 do points[i] = {x = rnd(99), y = rnd(99)} end
function _update60()
  points[1].x = rnd(1)
  store.save("points", points)
end
"""


def frame_us(path, text):
    path.write_text(text)
    return float(subprocess.check_output([TOOLS / "time-frame", path]))


def report(name, cart, frames, target_ms):
    step, longest_step, jump, longest_jump, mib, share = map(
        float, subprocess.check_output([TOOLS / "time-steps", cart, str(frames)]).split())
    print(f"{name}: a step back takes {step} ms (at most {longest_step}) and a jump {jump} ms "
          f"(at most {longest_jump}), against {target_ms}"
          + "  over" * (max(longest_step, longest_jump) > target_ms))
    print(f"  snapshots take {mib:.0f} MiB, and add {share:.0f}% to the frames' time")


def main():
    with tempfile.TemporaryDirectory(prefix="sprat-bench-") as folder:
        cart = Path(folder, "load.cart")
        saving_ms = frame_us(cart, SAVER) / 1000
        print(f"Saving 5,000 points takes {saving_ms:.1f} ms, against 4"
              + "  over" * (saving_ms > 4))
        frame_us(cart, BUSY % (2000 * HALF_FRAME_US / frame_us(cart, BUSY % 2000)))
        report("A cart that uses half of each frame, after 2 minutes", cart, 2 * 3600, 300)
    report("Curious Fishing after an hour", ROOT / "carts/curious-fishing.cart", 60 * 3600, 50)


if __name__ == "__main__":
    main()
