#!/usr/bin/env python3
"""Times a frame of Curious Fishing, headless, and sees whether its memory stays flat.

Each time is the least CPU time of several runs, less that of a run that only starts the cart.
"""

import resource
import subprocess
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True
sys.path[:0] = [str(Path(__file__).resolve().parents[1] / name) for name in ("cli", "game")]
from fishing import (CART, TITLE_SCREEN, Player, opening, presses_of, read_levels,  # noqa: E402
                     save_text)
from support import SPRAT  # noqa: E402

FRAMES = 900
ROUNDS = 3
OPENINGS, UNDOS = 50, 256
TARGET_MS = 1.0
MONKEY_SEED, EARLY_MINUTES, LATE_MINUTES, GROWTH_TARGET = 1, 6, 60, 1.15


def scenes(levels):
    """Yields a name, the level to resume and a player, with every level already solved."""
    yield "title", levels[0], Player()
    yield "level select", levels[14], Player().tap("down", "o").hold("right", FRAMES)
    yield "full aquarium", levels[0], Player().tap("down", "down", "o").hold("o", FRAMES)
    yield "credits", levels[0], Player().tap("up", "o")
    yield "title, Arabic", levels[0], Player()
    yield "credits, Arabic", levels[0], Player().tap("up", "o")
    for number in (1, 16, 20, 23, 30):
        level, player = levels[number - 1], Player().tap("o")
        for press in presses_of(level):
            player.play(press).wait(FRAMES // len(level.solution) - 2)
        yield f"level {number}", level, player


def cpu_ms(save, player):
    with tempfile.TemporaryDirectory(prefix="sprat-bench-") as folder:
        Path(folder, "curious-fishing.store").write_text(save)
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run([SPRAT, "run", CART, "--headless", "--save-dir", folder,
                        *player.arguments()], check=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime) * 1000


def time_frames(levels):
    start_ms = min(cpu_ms(save_text(), Player()) for _ in range(ROUNDS))
    print(f"Curious Fishing starts in {start_ms:.0f} ms")
    print(f"{'':16}{'ms a frame':>10}{'target':>8}")
    for name, level, player in scenes(levels):
        player.wait(max(0, FRAMES - player.frame))
        save = save_text(level, levels, settings='"language"="ar"' * name.endswith("Arabic"))
        frame_ms = (min(cpu_ms(save, player) for _ in range(ROUNDS)) - start_ms) / player.frame
        print(f"{name:16}{frame_ms:10.2f}{TARGET_MS:8.2f}{'  over' * (frame_ms > TARGET_MS)}")

    player, save = Player(), save_text(levels[21], levels)
    for _ in range(OPENINGS):
        player.tap("o").pause_and_choose(TITLE_SCREEN)
    busy_ms, idle_ms = (min(cpu_ms(save, run) for _ in range(ROUNDS))
                        for run in (player, Player().wait(player.frame)))
    print(f"Opening and leaving level 22 adds {(busy_ms - idle_ms) / OPENINGS:.1f} ms")


def time_longest_attempt(levels):
    level = levels[21]
    save = save_text(level, levels, (level.solution[:5] + "-" * 5) * 2000)
    idle = opening().wait(30 + 2 * UNDOS)
    short_ms, long_ms, undoing_ms = (
        min(cpu_ms(*run) for _ in range(ROUNDS))
        for run in ((save_text(level, levels), idle), (save, idle),
                    (save, opening().wait(30).tap(*["x"] * UNDOS))))
    print(f"With 20,000 presses saved, resuming adds {long_ms - short_ms:.0f} ms over 25 frames, "
          f"and an undo {(undoing_ms - long_ms) / UNDOS:.1f} ms")


def peak_mib(minutes):
    done = subprocess.run(["time", "-f", "%M", SPRAT, "run", CART, "--headless", "--monkey",
                           "--seed", str(MONKEY_SEED), "--frames", str(minutes * 3600)],
                          check=True, capture_output=True, text=True)
    return int(done.stderr.split()[-1]) / 1024


def weigh_monkey_runs():
    early, late = peak_mib(EARLY_MINUTES), peak_mib(LATE_MINUTES)
    print(f"Peak memory under --monkey: {early:.1f} MiB after {EARLY_MINUTES} minutes of play, "
          f"{late:.1f} after {LATE_MINUTES}: {late / early:.2f} times, against {GROWTH_TARGET}"
          + "  over" * (late / early > GROWTH_TARGET))


def main():
    levels = read_levels()
    time_frames(levels)
    time_longest_attempt(levels)
    weigh_monkey_runs()


if __name__ == "__main__":
    main()
