#!/usr/bin/env python3
"""Times --loop, a mock-up and the use of several cores, each against a plainer run of Sprat.

Each time is the least of several interleaved runs. The last ratio is by the clock, and needs an
idle machine; the others are of CPU time.
"""

import os
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True
from render import SPRAT, time_run  # noqa: E402

ROOT = Path(__file__).resolve().parents[2]
GAME = ROOT / "carts/curious-fishing.cart"
ROUNDS = 5
LOOP_TARGET, MOCKUP_TARGET, CORES_TARGET = 2.5, 1.05, 0.8
CLOCK, CPU = 0, 1


def least(*commands, rounds=ROUNDS):
    """For each command, its least seconds by the clock and of CPU."""
    runs = [[time_run([SPRAT, *command]) for command in commands] for _ in range(rounds)]
    return [[min(times) for times in zip(*each)] for each in zip(*runs)]


def loop_cost(folder):
    ratios = {}
    for song in sorted(ROOT.glob("music/*.song")):
        plain, looped = least(*(["render", song, "-o", folder / "a.wav", *options]
                                for options in ([], ["--loop"])))
        ratios[song.stem] = looped[CPU] / plain[CPU]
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
    print(f"a minute's mock-up takes {mocked[CPU] * 1000:.0f} ms, which is "
          f"{mocked[CPU] / played[CPU]:.2f} headless plays (target: {MOCKUP_TARGET} or less)")
    return mocked[CPU] / played[CPU] <= MOCKUP_TARGET


def core_use(folder):
    cores = min(len(os.sched_getaffinity(0)), 4)
    ok = True
    for name, command in (("--all", [GAME, "--all"]),
                          ("--stems", [ROOT / "music/music_boss.song", "--stems"])):
        for ending in "flac", "ogg":
            (times,) = least(["render", *command, "--format", ending, "-o", folder / ending],
                             rounds=2)
            print(f"{name} as {ending}: {times[CLOCK]:.2f} s, on {times[CPU] / times[CLOCK]:.2f} "
                  f"cores (target: {CORES_TARGET * cores:.1f} or more)")
            ok &= times[CPU] / times[CLOCK] >= CORES_TARGET * cores
    return ok


def main():
    with tempfile.TemporaryDirectory(prefix="sprat-bench-") as scratch:
        return int(not all([each(Path(scratch)) for each in (loop_cost, mockup_cost, core_use)]))


if __name__ == "__main__":
    sys.exit(main())
