#!/usr/bin/env python3
"""Times the drawing functions, as multiples of a call that draws nothing (`mid`).

Each figure is the least CPU time of several interleaved runs, less that of a run with empty
frames. It includes the Lua loop. Name some loads as arguments to time only those.
"""

import os
import resource
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
SPRAT = Path(os.environ.get("SPRAT_BUILD", HERE.parents[1] / "build")) / "sprat"
FRAMES = 20
ROUNDS = 9

# The load's name in drawing.lua: calls in a frame, and the most that one should cost.
LOADS = {
    "cls": (10000, 3.7),
    "pset": (20000, 1.3),
    "line": (5000, 6.1),
    "rectfill": (8000, 4.7),
    "fillp": (8000, 11.5),
    "circfill": (4000, 9.3),
    "spr": (8000, 4.2),
    "spr_swapped": (8000, 4.2),
    "sspr": (1000, 73),
    "sspr_swapped": (1000, 73),
    "map": (300, 199),
    "map_swapped": (200, 199),
    "tline": (2000, 24.6),
    "print": (4000, 9.1),
}
BARE_CALLS = 20000


def cpu_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def time_load(folder, name, calls):
    cart = folder / "load.cart"
    cart.write_text("sprat cart 1\ninclude: drawing.lua\n__lua__\n"
                    f"local load = require('drawing').{name}\n"
                    f"function _update60() load({calls}) end\n")
    before = cpu_seconds()
    subprocess.run([SPRAT, "run", cart, "--headless", "--frames", str(FRAMES)], check=True)
    return cpu_seconds() - before


def main():
    names = sys.argv[1:] or list(LOADS)
    calls = {"nothing": 1, "call": BARE_CALLS, **{name: LOADS[name][0] for name in names}}
    with tempfile.TemporaryDirectory(prefix="sprat-bench-") as folder:
        shutil.copy(HERE / "drawing.lua", folder)
        rounds = [{name: time_load(Path(folder), name, count) for name, count in calls.items()}
                  for _ in range(ROUNDS)]
    best = {name: min(times[name] for times in rounds) for name in calls}
    each = {name: (best[name] - best["nothing"]) / (calls[name] * FRAMES) for name in calls}
    print(f"Drawing, in bare calls of {each['call'] * 1e9:.0f} ns")
    print(f"{'':14}{'cost':>7}{'target':>8}")
    for name in names:
        ratio, target = each[name] / each["call"], LOADS[name][1]
        print(f"{name:14}{ratio:7.1f}{target:8.1f}{'' if ratio <= target else '  over'}")


if __name__ == "__main__":
    main()
