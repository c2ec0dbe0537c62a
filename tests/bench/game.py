#!/usr/bin/env python3
"""Times a frame of Curious Fishing: its update and drawing, headless.

Each figure is the least CPU time of several runs, less that of a run that only starts the cart.
"""

import resource
import subprocess
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True
sys.path[:0] = [str(Path(__file__).resolve().parents[1] / name) for name in ("cli", "game")]
from fishing import CART, TITLE_SCREEN, Player, read_levels, save_text  # noqa: E402
from support import SPRAT  # noqa: E402

FRAMES = 900
ROUNDS = 3
OPENINGS = 50
TARGET_MS = 1.0


def scenes(levels):
    """Yields a name, the level to resume and a player, with every level already solved."""
    yield "title", levels[0], Player()
    yield "level select", levels[14], Player().tap("down", "o").hold("right", FRAMES)
    yield "full aquarium", levels[0], Player().tap("down", "down", "o").hold("o", FRAMES)
    yield "credits", levels[0], Player().tap("up", "o")
    yield "title, Arabic", levels[0], Player()
    yield "credits, Arabic", levels[0], Player().tap("up", "o")
    for number in (1, 17, 20, 22, 30):
        level, player = levels[number - 1], Player().tap("o")
        for press in level.solution:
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


def main():
    levels = read_levels()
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


if __name__ == "__main__":
    main()
