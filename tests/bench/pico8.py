#!/usr/bin/env python3
"""How soon a PICO-8 cart starts, and how fast its frames are beside another player's.

The first needs no other files: its cart is made here, at PICO-8's limits. For the second, name a
folder of .p8 files that draw a fixed load in SPRAT_PICO8_LOADS, and in SPRAT_PICO8_PEER a command
that takes a cart's path and prints the CPU microseconds of one of its frames. Sprat's frames
include mixing the sound and making the picture, as a player's do.
"""

import os
import resource
import shlex
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from support import SPRAT

TARGET_MS, TARGET_SPEED = 50, 2
ROUNDS, FRAMES = 15, 200


def write_largest_cart(path):
    code = "".join(f"function f{i}(a,b)\n if (a.x>b) a.x+=a.dx*b/{i + 2} ?'n'..b\nend\n"
                   for i in range(340)) + "function _draw() cls(1) end\n"
    code += "--" + "x" * (65535 - len(code) - 2)
    path.write_text(f"pico-8 cartridge\nversion 43\n__lua__\n{code}\n"
                    + "__gfx__\n" + ("5a" * 64 + "\n") * 128
                    + "__map__\n" + ("5a" * 128 + "\n") * 32)


def first_frame_ms(cart):
    times = []
    for _ in range(ROUNDS):
        start = time.perf_counter()
        subprocess.run([SPRAT, "run", cart, "--headless", "--frames", "1"], check=True)
        times.append((time.perf_counter() - start) * 1000)
    return statistics.median(times)


def cpu_us(cart, frames):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([SPRAT, "run", cart, "--headless", "--frames", str(frames),
                    "--record", os.devnull], check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime) * 1e6


def compare(loads, peer):
    print(f"\n{'µs a frame':12}{'sprat':>8}{'peer':>8}{'speed':>8}")
    speeds = []
    for cart in sorted(loads.resolve().glob("*.p8")):
        rounds = [(cpu_us(cart, 10), cpu_us(cart, 10 + FRAMES),
                   float(subprocess.check_output([*peer, cart]).split()[-1]))
                  for _ in range(ROUNDS)]
        short, long, theirs = map(min, zip(*rounds))
        ours = (long - short) / FRAMES
        speeds.append(theirs / ours)
        print(f"{cart.stem:12}{ours:8.0f}{theirs:8.0f}{speeds[-1]:8.1f}")
    mean = statistics.geometric_mean(speeds)
    print(f"Geometric mean {mean:.2f}, target {TARGET_SPEED}" + "  short" * (mean < TARGET_SPEED))


def main():
    with tempfile.TemporaryDirectory(prefix="sprat-bench-") as folder:
        write_largest_cart(cart := Path(folder) / "largest.p8")
        ms = first_frame_ms(cart)
    print(f"The largest cart's first frame: {ms:.1f} ms, target {TARGET_MS}"
          + "  over" * (ms > TARGET_MS))
    loads, peer = os.environ.get("SPRAT_PICO8_LOADS"), os.environ.get("SPRAT_PICO8_PEER")
    if loads and peer:
        compare(Path(loads), shlex.split(peer))
    else:
        print("Frames are not compared, as SPRAT_PICO8_LOADS and SPRAT_PICO8_PEER are not set.")


if __name__ == "__main__":
    main()
