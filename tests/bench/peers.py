#!/usr/bin/env python3
"""Times fixed loads in Sprat and in other players, in one run.

The loads are carts in $SPRAT_TEST_DATA/bench, named as in LOADS, whose code is also standard Lua.
SPRAT_PEERS names the players as `name=command`, parted by semicolons. A command takes the path of
a .p8 and prints the CPU microseconds of one frame, as time_frame.c does. Each time is the least of
several interleaved runs, less an empty frame's. Name some loads as arguments to time only those.
"""

import os
import shlex
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from support import BUILD

ROUNDS = 9
MEAN_TARGET = 3.5

# Name: the least speed over the faster peer's, and calls in a frame.
LOADS = {"empty": (0, 0), "cls": (1, 100), "pset": (1, 4000), "line": (1.5, 500),
         "rectfill": (3, 500), "circfill": (2, 300), "spr": (2.5, 1000), "sspr": (3, 100),
         "map": (8, 8), "print": (4, 200), "tline": (2, 256), "fillp": (15, 200),
         "entity": (1.2, 500), "game": (2, 1)}
IN_MEAN = list(LOADS)[1:]
SETUPS = {"": "", "swapped": "pal(3,12) palt(14,true)\n", "clipped": "clip(5,5,99,99)\n"}
LOADS.update({f"{base} {change}": LOADS[base]
              for base in ("spr", "sspr", "map") for change in SETUPS if change})
# retro8 lacks tline and ignores fillp, so its time for them would be that of doing less.
UNABLE = {("retro8", "tline"), ("retro8", "fillp")}


def write_carts(folder, name):
    """Returns the load as a native cart and as a .p8."""
    base, _, change = name.partition(" ")
    source = Path(os.environ["SPRAT_TEST_DATA"], "bench", f"{base}.p8").read_text()
    body = "__lua__\n" + SETUPS[change] + source.partition("__lua__\n")[2]
    native, p8 = folder / f"{name}.cart", folder / f"{name}.p8"
    native.write_text("sprat cart 1\n" + body)
    p8.write_text("pico-8 cartridge // http://www.pico-8.com\nversion 43\n" + body)
    return native, p8


def measure(names, peers, folder):
    """Returns microseconds a frame, by player and load."""
    timer, commands = BUILD / "tests/bench/time-frame", {}
    for name in names:
        native, p8 = write_carts(folder, name)
        commands["native", name], commands[".p8", name] = [timer, native], [timer, p8]
        commands.update({(peer, name): [*command, p8] for peer, command in peers.items()
                         if (peer, name) not in UNABLE})
    rounds = [{key: float(subprocess.check_output(command, cwd=folder).split()[-1])
               for key, command in commands.items()} for _ in range(ROUNDS)]
    return {key: min(times[key] for times in rounds) for key in commands}


def read_peers():
    entries = filter(None, os.environ.get("SPRAT_PEERS", "").split(";"))
    return {name.strip(): shlex.split(command)
            for name, command in (entry.split("=", 1) for entry in entries)}


def main():
    peers = read_peers()
    if not peers or "SPRAT_TEST_DATA" not in os.environ:
        print("Nothing is compared without both SPRAT_PEERS and SPRAT_TEST_DATA.")
        return 0
    names = sys.argv[1:] or list(LOADS)[1:]
    with tempfile.TemporaryDirectory(prefix="sprat-bench-") as folder:
        frame_us = measure(["empty", *names], peers, Path(folder))

    players, speeds, short = ["native", ".p8", *peers], {"native": {}, ".p8": {}}, False
    print(f"{'ns a call':14}" + "".join(f"{title:>9}" for title in
                                        (*players, "speed", "as .p8", "floor")))
    for name in names:
        floor, calls = LOADS[name][:2]
        # The game is a whole frame, so nothing is taken off.
        ns = {player: (frame_us[player, name] - frame_us[player, "empty"] * (name != "game"))
              * 1000 / calls for player in players if (player, name) in frame_us}
        for form, speed in speeds.items():
            speed[name] = min(ns[peer] for peer in peers if peer in ns) / ns[form]
        short |= speeds["native"][name] < floor
        print(f"{name:14}" + "".join(f"{ns[p]:9.0f}" if p in ns else f"{'-':>9}" for p in players)
              + f"{speeds['native'][name]:9.2f}{speeds['.p8'][name]:9.2f}{floor:9.1f}"
              + "  short" * (speeds["native"][name] < floor))
    if set(IN_MEAN) <= set(names):
        native, p8 = (statistics.geometric_mean(speed[name] for name in IN_MEAN)
                      for speed in speeds.values())
        print(f"Geometric mean down to the game: {native:.2f} (target {MEAN_TARGET}); "
              f"as .p8, {p8:.2f}")
        short |= native < MEAN_TARGET
    return int(short)


if __name__ == "__main__":
    sys.exit(main())
