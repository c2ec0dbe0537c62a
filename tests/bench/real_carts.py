#!/usr/bin/env python3
"""Times PICO-8's arithmetic, and other people's carts, in Sprat and in fake-08.

SPRAT_PEERS is as for peers.py, and must name `fake-08`; its command also takes a number of frames.
The carts are those that the lists in $SPRAT_TEST_DATA/pico8 name, in $SPRAT_CARTS as
OWNER+NAME/PATH. Each runs 600 frames with no input. A cart is busy if the peer spends over three
empty frames on it. Give parts of names as arguments to time only those.
"""

import csv
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from peers import read_peers
from support import BUILD

FRAMES, ROUNDS, BUSY_FRAMES, MEAN_TARGET = 600, 3, 3, 2.5
FLOORS = {"fractal": 0.6, "project": 0.8, "vectors": 0.8}


def frame_us(command, folder):
    """Returns None for a cart that the player cannot run."""
    try:
        done = subprocess.run(command, cwd=folder, capture_output=True, timeout=20)
        has_failed = done.returncode or b"error" in (done.stdout + done.stderr).lower()
        return None if has_failed else float(done.stdout.split()[-1])
    except (subprocess.TimeoutExpired, ValueError, IndexError):
        return None


def compare(peer, folder, *arguments):
    """Returns the least of each player's interleaved times."""
    players = ([BUILD / "tests/bench/time-frame"], peer)
    rounds = [[frame_us([*player, *arguments], folder) for player in players]
              for _ in range(ROUNDS)]
    return [None if None in times else min(times) for times in zip(*rounds)]


def listed_carts(data):
    for name in ("carts.tsv", "more-carts.tsv"):
        with open(data / "pico8" / name, encoding="utf-8") as file:
            for row in csv.DictReader(file, delimiter="\t"):
                path = Path(os.environ["SPRAT_CARTS"], row["repo"].replace("/", "+"), row["path"])
                if row["role"] != "include" and path.exists():
                    yield path


def show(name, ours, theirs, floor):
    print(f"{name[-44:]:44}{ours:9.0f}{theirs:9.0f}{theirs / ours:7.2f}{floor:7.1f}"
          + "  short" * (theirs / ours < floor), flush=True)
    return theirs / ours


def main():
    peer = read_peers().get("fake-08")
    if not peer or not {"SPRAT_TEST_DATA", "SPRAT_CARTS"} <= set(os.environ):
        print("Nothing is compared without SPRAT_PEERS, SPRAT_TEST_DATA and SPRAT_CARTS.")
        return 0
    data, speeds = Path(os.environ["SPRAT_TEST_DATA"]), []
    print(f"{'µs a frame':44}{'Sprat':>9}{'fake-08':>9}{'speed':>7}{'floor':>7}")
    with tempfile.TemporaryDirectory(prefix="sprat-bench-") as folder:
        short = [show(name, *compare(peer, folder, data / f"bench/{name}.p8"), floor) < floor
                 for name, floor in FLOORS.items()]
        busy_us = BUSY_FRAMES * compare(peer, folder, data / "bench/empty.p8")[1]
        for path in listed_carts(data):
            if sys.argv[1:] and not any(part in str(path) for part in sys.argv[1:]):
                continue
            if (frame_us([*peer, path, str(FRAMES)], folder) or 0) > busy_us:
                ours, theirs = compare(peer, folder, path, str(FRAMES))
                if ours and theirs:
                    speeds.append(show(f"{path.parent.name}/{path.name}", ours, theirs, 1))
    mean = statistics.geometric_mean(speeds)
    print(f"{len(speeds)} busy carts: geometric mean {mean:.2f} (target {MEAN_TARGET}), "
          f"slowest {min(speeds):.2f}")
    return int(any(short) or mean < MEAN_TARGET or min(speeds) < 1)


if __name__ == "__main__":
    sys.exit(main())
