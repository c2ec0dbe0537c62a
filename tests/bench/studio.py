#!/usr/bin/env python3
"""The CPU time of a studio frame at 1080p, with the 99th percentile as a share of the 2 ms that one
may take, and how the studio's work grows with the number of a cart's files."""

import subprocess

from support import BUILD

TARGET_MS = 2
FILE_COUNTS = (400, 4000)
STEPS = ("open", "edit, save, and look for changes", "add a sound", "a key in the SFX editor",
         "open the mixing desk", "a key in the mixing desk", "look for a bookmark", "run")


def measure(*arguments):
    output = subprocess.check_output([BUILD / "tests/studio_frames", *arguments], text=True)
    return [line.split("\t") for line in output.splitlines()]


def main():
    print(f"{'':48}{'median ms':>10}{'99% ms':>8}{'worst':>7}{'share':>7}")
    for scene, *times in measure():
        median, slow, worst = map(float, times)
        share = slow / TARGET_MS
        print(f"{scene:48}{median:10.2f}{slow:8.2f}{worst:7.2f}{share:7.2f}"
              + "  over" * (share > 1))
    few, many = (map(float, measure(str(count))[0]) for count in FILE_COUNTS)
    print(f"\n{'ms, with so many files':48}{FILE_COUNTS[0]:10}{FILE_COUNTS[1]:8}{'ratio':>7}")
    for step, short, long in zip(STEPS, few, many):
        print(f"{step:48}{short:10.2f}{long:8.2f}{long / short:7.1f}")


if __name__ == "__main__":
    main()
