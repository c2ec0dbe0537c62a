#!/usr/bin/env python3
"""The CPU time of a studio frame at 480x270, as a share of the 2 ms that one may take."""

import subprocess

from support import BUILD

TARGET_MS = 2


def main():
    print(f"{'':40}{'median ms':>10}{'99% ms':>8}{'share':>7}")
    for line in subprocess.check_output([BUILD / "tests/studio_frames"], text=True).splitlines():
        scene, median, worst = line.split("\t")
        share = float(median) / TARGET_MS
        print(f"{scene:40}{float(median):10.2f}{float(worst):8.2f}{share:7.2f}"
              + "  over" * (share > 1))


if __name__ == "__main__":
    main()
