#!/usr/bin/env python3
"""What a small cart's first frame costs, beyond an empty program linked to the same libraries.

The cart is the one that `sprat new` makes. Times are medians of interleaved runs on the wall
clock, and memory is the peak resident size.
"""

import re
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from support import SPRAT

ROUNDS = 200
TARGET_MS, TARGET_MIB = 3, 2


def build_empty_program(folder):
    headers = subprocess.check_output(["objdump", "-p", SPRAT], text=True)
    libraries = [f"-l:{name}" for name in re.findall(r"NEEDED +(\S+)", headers)]
    subprocess.run(["cc", "-x", "c", "-", "-o", folder / "empty", "-Wl,--no-as-needed", *libraries],
                   input=b"int main(void) { return 0; }", check=True)
    return folder / "empty"


def milliseconds(command):
    start = time.perf_counter()
    subprocess.run(command, check=True)
    return (time.perf_counter() - start) * 1000


def peak_mib(command):
    return int(subprocess.run(["time", "-f", "%M", *command], check=True,
                              capture_output=True).stderr) / 1024


def main():
    with tempfile.TemporaryDirectory(prefix="sprat-bench-") as name:
        folder = Path(name)
        subprocess.run([SPRAT, "new", folder / "small"], check=True, capture_output=True)
        commands = ([build_empty_program(folder)],
                    [SPRAT, "run", folder / "small.cart", "--headless", "--frames", "1"])
        print(f"{'':6}{'empty':>8}{'sprat':>8}{'more':>8}{'target':>8}")
        for unit, measure, rounds, target in (("ms", milliseconds, ROUNDS, TARGET_MS),
                                              ("MiB", peak_mib, 9, TARGET_MIB)):
            samples = [[measure(command) for command in commands] for _ in range(rounds)]
            empty, sprat = map(statistics.median, zip(*samples))
            print(f"{unit:6}{empty:8.2f}{sprat:8.2f}{sprat - empty:8.2f}{target:8.2f}"
                  + "  over" * (sprat - empty > target))


if __name__ == "__main__":
    main()
