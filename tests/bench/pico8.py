#!/usr/bin/env python3
"""How soon a PICO-8 cart at PICO-8's limits shows its first frame."""

import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from support import SPRAT

TARGET_MS = 50
ROUNDS = 15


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


def main():
    with tempfile.TemporaryDirectory(prefix="sprat-bench-") as folder:
        write_largest_cart(cart := Path(folder) / "largest.p8")
        ms = first_frame_ms(cart)
    print(f"The largest cart's first frame: {ms:.1f} ms, target {TARGET_MS}"
          + "  over" * (ms > TARGET_MS))


if __name__ == "__main__":
    main()
