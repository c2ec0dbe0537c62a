#!/usr/bin/env python3
"""Times turned sprites against a routine made of `tline`, and opening and drawing large maps.

Each figure is the least CPU time of several runs, less that of a cart that does nothing.
"""

import json
import resource
import shutil
import subprocess
import tempfile
from pathlib import Path

from support import FROZEN, SPRAT

SHOTS = """local shots = {}
for i = 1, 2000 do shots[i] = {rnd(128), rnd(128), rnd(1), 0.4 + rnd(0.7)} end
for i = 0, 63 do sset(40 + i %% 8, i // 8, i %% 5) end mset(1, 1, 5)
local function by_hand(_, x, y, turns, scale)
  local across, down, reach = cos(turns) / scale / 8, sin(turns) / scale / 8, ceil(5.7 * scale)
  for row = -reach, reach do
    tline(x - reach, y + row, x + reach, y + row, 1.5 - reach * across + row * down,
          1.5 + row * across + reach * down, across, -down)
  end
end
local draw = %s
function _update60()
  for i = 1, #shots do local s = shots[i] draw(5, s[1], s[2], s[3] + t(), s[4]) end
end"""
DRAW = "local m = tilemap.open('a') function _update60() for _ = 1, 50 do m:draw(-3, -3) end end"


def write_maps(folder, side):
    cells = [i * 7 % 9 for i in range(side * side)]
    size = {"width": side, "height": side, "tilewidth": 8, "tileheight": 8}
    (folder / "a.tmj").write_text(json.dumps({
        **size, "tilesets": [{"firstgid": 1, "source": "tiles.tsx"}],
        "layers": [{"type": "tilelayer", "data": cells}]}))
    (folder / "a.tmx").write_text(
        "<map " + " ".join(f'{key}="{value}"' for key, value in size.items()) +
        '><tileset firstgid="1" source="tiles.tsx"/><layer><data encoding="csv">' +
        ",".join(map(str, cells)) + "</data></layer></map>")


def milliseconds(folder, code, frames, header=""):
    (folder / "a.cart").write_text(f"sprat cart 1\n{header}\n__lua__\n{code}\n")
    times = []
    for _ in range(3):
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        subprocess.run([SPRAT, folder / "a.cart", "--headless", "--frames", str(frames)],
                       check=True)
        times.append(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)
    return min(times) * 1000


def main():
    with tempfile.TemporaryDirectory(prefix="sprat-bench-") as name:
        folder = Path(shutil.copytree(FROZEN / "v1-maps", name, dirs_exist_ok=True))
        idle = milliseconds(folder, "", 1)
        hand, built_in = (milliseconds(folder, SHOTS % draw, 60) - idle
                          for draw in ("by_hand", "gfx.sprite"))
        print(f"gfx.sprite is {hand / built_in:.1f} times as fast as tline (target 4)")
        drawing = []
        for side in 20, 1000:
            write_maps(folder, side)
            opening = {ending: milliseconds(folder, DRAW, 0, f"include: a.{ending}") - idle
                       for ending in ("tmx", "tmj")}
            drawing.append(milliseconds(folder, DRAW, 60, "include: a.tmx") - idle - opening["tmx"])
        for ending, time in opening.items():
            print(f"A 1,000x1,000 .{ending} opens in {time:.0f} ms (target 100)")
        print(f"Drawing it costs {drawing[1] / drawing[0]:.1f} times a 20x20 map (target 1.2)")


if __name__ == "__main__":
    main()
