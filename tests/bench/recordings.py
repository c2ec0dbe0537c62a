#!/usr/bin/env python3
"""What a cart with ten five-minute Oggs costs to start, and to play with a crossfade each second.

Times are the least CPU time of several runs, and memory is the peak resident size.
"""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from support import SPRAT

ROUNDS, PLAYED_SECONDS = 5, 20
TARGET_MS, TARGET_MIB = 100, 80
CART = """sprat cart 1
include: *.ogg
__lua__
function _update60() music("track" .. flr(t()) % 10, {fade = 0.5}) end
"""


def measure(cart, frames):
    child = subprocess.Popen([SPRAT, cart, "--headless", "--frames", str(frames)])
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    assert child.returncode == 0
    return (usage.ru_utime + usage.ru_stime) * 1000, usage.ru_maxrss / 1024


def main():
    with tempfile.TemporaryDirectory(prefix="sprat-bench-") as name:
        folder = Path(name)
        subprocess.run(["sox", "-R", "-n", "-r", "44100", "-c", "2", "-C", "5",
                        folder / "track0.ogg", "synth", "300", "pinknoise", "brownnoise", "vol",
                        "0.3"], check=True)
        for number in range(1, 10):
            shutil.copy(folder / "track0.ogg", folder / f"track{number}.ogg")
        (folder / "album.cart").write_text(CART)
        start_ms, _ = min(measure(folder / "album.cart", 1) for _ in range(ROUNDS))
        play_ms, mib = min(measure(folder / "album.cart", 60 * PLAYED_SECONDS)
                           for _ in range(ROUNDS))
        print(f"files  {10 * (folder / 'track0.ogg').stat().st_size / 2 ** 20:6.1f} MiB")
        print(f"start  {start_ms:6.1f} ms, target {TARGET_MS}" + "  over" * (start_ms > TARGET_MS))
        print(f"memory {mib:6.1f} MiB, target {TARGET_MIB}" + "  over" * (mib > TARGET_MIB))
        print(f"play   {(play_ms - start_ms) / PLAYED_SECONDS / 10:6.1f}% of a core")


if __name__ == "__main__":
    main()
