#!/usr/bin/env python3
"""Times --loop and a mock-up against plainer runs of Sprat, and counts the cores in use.

Each time is the least CPU time of several interleaved runs. Cores are counted as the threads that
are ready to run, on average, so that other work does not hide them. That needs Linux.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.dont_write_bytecode = True
from render import SPRAT, time_run  # noqa: E402

ROOT = Path(__file__).resolve().parents[2]
GAME = ROOT / "carts/curious-fishing.cart"
ROUNDS = 5
LOOP_TARGET, MOCKUP_TARGET, CORES_TARGET = 2.5, 1.05, 0.8


def least(*commands):
    runs = [[time_run([SPRAT, *command])[1] for command in commands] for _ in range(ROUNDS)]
    return [min(times) for times in zip(*runs)]


def busy_threads(command):
    counts = []
    with subprocess.Popen([SPRAT, *command], stdout=subprocess.DEVNULL) as child:
        while child.poll() is None:
            try:
                counts.append(sum(path.read_text().split()[2] == "R"
                                  for path in Path(f"/proc/{child.pid}/task").glob("*/stat")))
            except OSError:  # a thread has just ended
                continue
            time.sleep(0.004)
    return statistics.mean(counts) if child.returncode == 0 else 0


def loop_cost(folder):
    ratios = {}
    for song in sorted(ROOT.glob("music/*.song")):
        plain, looped = least(*(["render", song, "-o", folder / "a.wav", *options]
                                for options in ([], ["--loop"])))
        ratios[song.stem] = looped / plain
    print("--loop in plain renders:", ", ".join(f"{name} {ratios[name]:.2f}" for name in ratios),
          f"(target: under {LOOP_TARGET})")
    return max(ratios.values()) < LOOP_TARGET


def mockup_cost(folder):
    replay = folder / "minute.replay"
    time_run([SPRAT, "run", GAME, "--headless", "--frames", "3600", "--press", "10:o,40:o",
              "--save-dir", folder, "--record", replay])
    played, mocked = least(
        ["run", GAME, "--headless", "--replay", replay, "--wav", folder / "a.wav"],
        ["render", GAME, "--replay", replay, "-o", folder / "a.rpp"])
    print(f"a minute's mock-up takes {mocked * 1000:.0f} ms, which is "
          f"{mocked / played:.2f} headless plays (target: {MOCKUP_TARGET} or less)")
    return mocked / played <= MOCKUP_TARGET


def core_use(folder):
    cores = min(len(os.sched_getaffinity(0)), 4)
    ok = True
    for name, command in (("--all", [GAME, "--all"]),
                          ("--stems", [ROOT / "music/music_boss.song", "--stems"])):
        for ending in "flac", "ogg":
            busy = busy_threads(["render", *command, "--format", ending, "-o", folder / ending])
            print(f"{name} as {ending}: {busy:.2f} cores "
                  f"(target: {CORES_TARGET * cores:.1f} or more)")
            ok &= busy >= CORES_TARGET * cores
    return ok


def main():
    with tempfile.TemporaryDirectory(prefix="sprat-bench-") as scratch:
        return int(not all([each(Path(scratch)) for each in (loop_cost, mockup_cost, core_use)]))


if __name__ == "__main__":
    sys.exit(main())
